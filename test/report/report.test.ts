import { beforeAll, describe, expect, it } from "vitest";
import type { FigureResult, Result } from "../../src/result/result.js";
import { analyse } from "../../src/index.js";
import { answerText } from "../../src/report/questions/index.js";
import { cellText, type ChartBlock, type TableBlock } from "../../src/report/blocks.js";
import { renderIndex } from "../../src/report/html/index-page.js";
import { chartSvg } from "../../src/report/charts/svg.js";
import { renderReport } from "../../src/report/html/render.js";
import { reportSections } from "../../src/report/sections/index.js";
import { crossCheckText } from "../../src/report/text/cross-check.js";
import { numberText, percentText } from "../../src/report/text/numbers.js";
import { figureText } from "../../src/report/text/figures.js";
import { valueText } from "../../src/report/text/values.js";

const run = (source: string): Promise<Result> => analyse(source, { trials: 20_000, threads: 1 });
const blocksOf = (result: Result) => reportSections(result).flatMap(({ blocks }) => blocks);
const chartsOf = (result: Result): ChartBlock[] => blocksOf(result).filter((block) => block.kind === "chart");
const tablesOf = (result: Result): TableBlock[] => blocksOf(result).filter((block) => block.kind === "table");
const textsOf = (table: TableBlock | undefined): string[][] => table?.rows.map((row) => row.map(cellText)) ?? [];
const answersOf = (result: Result): string[] => result.questions.map((question) => answerText(question, result));

function fillOf(svg: string, description: string): string | undefined {
  const tag = svg.match(/<path [^>]*>/g)?.find((each) => each.includes(`aria-label="${description}`));
  return tag?.match(/ fill="(#\w+)"/)?.[1];
}

describe("wording", () => {
  it.each([
    [0.6, "60.0%"],
    [0, "0%"],
    [1, "100%"],
    [1 / 216, "0.46%"],
    [1 / 7776, "0.013%"],
    [0.9996, "99.96%"],
    [1e-9, "1 in 1 billion"],
    [1 - 1e-9, ">99.9999%"],
  ])("gives the chance %d as %s", (chance, text) => expect(percentText(chance)).toBe(text));

  it("never rounds a chance to none or all", () => {
    for (let edge = 0.02; edge > 1e-15; edge *= 0.93) {
      for (const decimals of [0, 1, 2]) {
        expect(percentText(edge, decimals)).not.toMatch(/^0(\.0*)?%/);
        expect(percentText(1 - edge, decimals)).not.toMatch(/^100/);
      }
    }
  });

  it("writes numbers and values for reading", () => {
    expect([20211 / 10010, 3.5, 12000, 1 / 3, 2.999].map(numberText)).toEqual([
      "2.02",
      "3.5",
      "12,000",
      "0.333",
      "2.999",
    ]);
    expect(valueText([1, "Red", true])).toBe("1, Red, yes");
    expect(valueText("a\u001b[2J")).toBe("a\uFFFD[2J");
  });

  it.each<[Partial<FigureResult>, string]>([
    [{ exact: { value: 0.6, fraction: "3/5" } }, "60.0%, 3 in 5"],
    [{ exact: { value: 14 / 715, fraction: "14/715" } }, "2.0%, about 1 in 51"],
    [{ exact: { value: 0, fraction: "0" } }, "0%, never"],
    [
      { exact: { value: 1, fraction: `${"9".repeat(20)}/1${"0".repeat(20)}` } },
      ">99.9999%, fails 1 in 100 quintillion",
    ],
    [{ exact: { value: null } }, "never happens"],
    [{ exact: { value: -0.19 }, shows: "points" }, "−19.0 points"],
    [{ exact: { value: 1 }, shows: "yesno" }, "yes"],
    [{ simulated: { value: null, low: null, high: null } }, "not seen"],
    [{ simulated: { value: 0.60012, low: 0.599, high: 0.601 } }, "about 60.0% (simulated only), 59.9% to 60.1%"],
    [
      { simulated: { value: 41.2345, low: 41.1, high: 41.4 }, shows: "number" },
      "about 41.2 (simulated only), 41.1 to 41.4",
    ],
  ])("puts %j in words", (parts, text) => {
    expect(figureText({ exact: null, simulated: null, agree: null, shows: "chance", formula: "", ...parts })).toBe(
      text,
    );
  });
});

describe("a report", () => {
  let result: Result;
  let page: string;
  beforeAll(async () => {
    result = await run(`title "Skirmish"
note "Red wins **{red_wins}** of the time."
input red = 3 in 1..4 "Red units"
input blue = 2 in 1..4 "Blue units"
table morale on d6 {
  1..2: "Rout"
  3..6: "Stand"
}
cup = bag("Red": red, "Blue": blue)
output winner = draw(cup)
note "Now the dice."
a, b = d6, d6
output total = a + b
output both = [a, b]
output nerve = morale() given winner == "Red"
output never = a given a > b + 5
ask red_wins = chance(winner == "Red") "Red takes the zone"
toss = if a > b then "Red" else if a < b then "Blue" else "Tie"
compare red in [2, 3]
sweep red_wins over red
sweep red_wins over red, blue given red != blue
matrix toss by a, b`);
    page = await renderReport(result);
  });

  it("runs from the findings, the opening note and the figures to the source", () => {
    const ids = reportSections(result).map(({ id }) => id);
    expect(ids.slice(0, 8)).toEqual([
      "title",
      "findings",
      "contents",
      "note",
      "figures",
      "output-winner",
      "note-2",
      "output-total",
    ]);
    expect(ids.slice(-5)).toEqual(["question-3", "question-4", "tables", "cross-check", "repeat"]);
    expect(page).toContain("Red wins <strong>60.0%</strong> of the time.");
    expect(page.replace(/<[^>]+>/g, "")).toContain("60.0%, 3 in 5");
    expect(page).toContain("--seed 1 --trials 20000");
  });

  it("needs no script or network, and does not depend on the clock", async () => {
    expect(page).not.toMatch(/<script|<link|<img|\ssrc=|url\(|@import/);
    expect(page).toContain('<meta name="generator" content="Oddsmith">');
    expect(await renderReport({ ...result, timing: { exactMs: 987, simulateMs: 654 } })).toBe(page);
  });

  it("gives every chart a text alternative, two titled axes and described marks", async () => {
    const charts = chartsOf(result);
    expect(charts.length).toBeGreaterThan(8);
    for (const svg of await Promise.all(charts.map(chartSvg))) {
      expect(svg).toMatch(/^<svg role="img" aria-label="[^"]{20,}"/);
      expect(svg.match(/role-axis-title/g)).toHaveLength(2);
      expect(svg).toMatch(/<path aria-label="[^"]+: /);
      expect(svg).not.toMatch(/NaN|undefined/);
    }
  });

  it("keeps a table's numbers as numbers", () => {
    const table = tablesOf(result).find(({ name }) => name === "total")!;
    const seven = Object.fromEntries(table.headings.map((heading, at) => [heading, table.rows[5]![at]]));
    expect(seven).toMatchObject({ Result: { value: 7 }, Exact: { value: 1 / 6 }, Fraction: "1/6" });
    expect(seven["This or more"]).toEqual({ value: expect.closeTo(21 / 36, 12), text: "58.33%" });
  });

  it("draws Red in one red wherever it appears", async () => {
    const svgOf = (name: string): Promise<string> => chartSvg(chartsOf(result).find((chart) => chart.name === name)!);
    const red = fillOf(await svgOf("winner-chances"), "Red: 60.0%") ?? "";
    const [r = 0, g = 0, b = 0] = [1, 3, 5].map((at) => parseInt(red.slice(at, at + 2), 16));
    expect(r).toBeGreaterThan(2 * Math.max(g, b));
    expect(fillOf(await svgOf("matrix-toss"), "A 6, B 1: Red")).toBe(red);
    expect(fillOf(await svgOf("compare-winner-chances"), "2, Red")).toBe(red);
  });

  it("says what each question comes to", () => {
    expect(answersOf(result)).toEqual([
      "“Red takes the zone” rises from 50.0% to 60.0% as “Red units” goes from 2 to 3.",
      "“Red takes the zone” rises from 33.3% to 66.7% as “Red units” goes from 1 to 4.",
      "“Red takes the zone” runs from 20.0% (Red units = 1 and Blue units = 4) to 80.0% (Red units = 4 and Blue units = 1).",
      expect.stringMatching(/^Of the 36 boxes, 15 give “(Red|Blue)”, 15 give “(Red|Blue)” and 6 give “Tie”\.$/),
    ]);
  });

  it("gives a comparison's differences, and names what does not change", () => {
    const table = tablesOf(result).find(({ name }) => name === "compare-red-units");
    expect(textsOf(table)).toEqual([["Red takes the zone", "50.0%", "60.0%", "+10.0 pts"]]);
    expect(page).toMatch(/No change at all in “Total”, “Both”/);
  });

  it("explains conditions, blanks and what never happens", () => {
    expect(page).toContain("Counted only when winner is Red: 60.0% of all trials.");
    expect(page).toContain("This never happens.");
    expect(page).toContain("A blank was left out");
  });

  it("prints a table as a rulebook does", () => {
    expect(textsOf(tablesOf(result).find(({ name }) => name === "table-morale"))).toEqual([
      ["1–2", "Rout"],
      ["3–6", "Stand"],
    ]);
    expect(page).toContain("Chances, from the top: 33.3% and 66.7%.");
  });

  it("raises the alarm first when the engines disagree", async () => {
    const failed = { ...result, warnings: ["Look <here>."], crossCheck: { distributions: 2, tests: 9, failed: 1 } };
    const opening = (await renderReport(failed)).split('<section id="note">')[0];
    expect(opening).toContain(`role="alert">${crossCheckText(failed)}`);
    expect(opening).toContain("<li>Look &lt;here&gt;.</li>");
    expect(crossCheckText(failed)).toContain("disagree");
    expect(page).not.toContain('role="alert"');
  });

  it("is listed in an index by its title, opening and figures", () => {
    const index = renderIndex([{ file: "a #1.html", result }]);
    expect(index).toContain('<a href="a%20%231.html">Skirmish</a>');
    expect(index).toContain("<p>Red wins 60.0% of the time.</p>");
    expect(index).toContain("3 in 5");
  });
});

describe("awkward results", () => {
  it("groups a wide distribution without losing any of it", async () => {
    const [chart] = chartsOf(await run("output roll = d1000 - 1"));
    const bars = [...(await chartSvg(chart!)).matchAll(/aria-label="\d+ to \d+: ([\d.]+)%"/g)];
    expect(chart?.note).toContain("grouped");
    expect(bars.length).toBeLessThanOrEqual(200);
    expect(bars.reduce((sum, bar) => sum + Number(bar[1]), 0)).toBeCloseTo(100);
  });

  it("trims a long thin tail and says so", async () => {
    // An exploding d6 passes 27 with four sixes and then a 4 or more: 1 in 2,592.
    expect(chartsOf(await run("output roll = d6!"))[0]?.note).toBe("Not drawn: rare results above 27 (0.039%).");
  });

  it("tells apart labels that are first seen in different charts", async () => {
    const result = await run(
      'output a = d(["Hit", "Miss"])\noutput b = d(["Rout", "Hold"])\noutput c = d(["Hit", "Miss", "Rout", "Hold"])',
    );
    const svg = await chartSvg(chartsOf(result)[2]!);
    expect(new Set(["Hit", "Miss", "Rout", "Hold"].map((label) => fillOf(svg, `${label}: 25.0%`))).size).toBe(4);
  });

  it("owns up to simulated odds", async () => {
    const page = await renderReport(await analyse("output roll = 2d6", { engine: "simulate", trials: 1000 }));
    expect(page).toContain("Simulated only");
    expect(page).toContain("replayed throw for throw");
  });

  it("sets dice side by side", async () => {
    const dice: Result = { ...(await run('output a = 2d6 "2d6"\noutput b = d12 "d12"')), madeBy: "dice" };
    const [summary, every] = tablesOf(dice);
    expect(textsOf(summary)[0]).toEqual(["Mean", "7", "6.5", "−0.5"]);
    expect(textsOf(every)[6]).toEqual(["7", "16.7%", "8.3%", "−8.3 pts"]);
  });

  it("keeps a designer's text as text", async () => {
    const result = await run(`title "</title><script>a</script>"
input mark = "*<u>x</u>*" in ["*<u>x</u>*", "__proto__"] "<u>'] + datum.x + ['"
note "<u>b</u> ![c](http://example.invalid/c.png) [d](javascript:e) {mark}"
output constructor = d(["__proto__", "constructor", "</svg><u>", "$& {x}", mark]) "<u>f</u>"
output __proto__ = d6
ask toString = chance(constructor == mark) "<u>g</u>"
compare mark
sweep toString over mark`);
    const page = await renderReport(result);
    expect(page + renderIndex([{ file: "x.html", result }])).not.toMatch(/<script|<u>|<img|href="javascript|<em>/);
    expect(page).toContain("*&lt;u&gt;x&lt;/u&gt;*</p>");
    expect(page).toContain('<section id="output-proto">');
    for (const label of ["__proto__", "constructor", "&lt;/svg&gt;&lt;u&gt;", "$&amp; {x}"]) {
      expect(page).toContain(`>${label}</text>`);
      expect(page).toContain(`aria-label="${label}: 20.0%"`);
    }
  });
});
