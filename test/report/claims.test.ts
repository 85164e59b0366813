// A report claims only what was shown. Expected figures are closed forms: 6^14 is 78,364,164,096, and (6/5)^200 is 6.9e15.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { summaryOf } from "../../src/cli/terminal/summary.js";
import { analyse, analyseFile, type Result } from "../../src/index.js";
import { cellText } from "../../src/report/blocks.js";
import { renderIndex } from "../../src/report/html/index-page.js";
import { renderReport } from "../../src/report/html/render.js";
import { reportSections } from "../../src/report/sections/index.js";
import { answerText } from "../../src/report/questions/index.js";
import { compared } from "../../src/report/changes/comparison.js";
import { changeCells } from "../../src/report/changes/sentences.js";
import { figureText } from "../../src/report/text/figures.js";
import { chanceMarginText, oddsText } from "../../src/report/text/numbers.js";

const exact = (source: string, inputs = {}) => analyse(source, { engine: "exact", threads: 1, inputs });
const simulated = (source: string, trials = 2000) => analyse(source, { engine: "simulate", threads: 1, trials });
const answerOf = (result: Result) => answerText(result.questions[0]!, result);
const blocksOf = (result: Result) => reportSections(result).flatMap(({ blocks }) => blocks);
const rowsOf = (result: Result, name: string) =>
  blocksOf(result).flatMap((block) =>
    block.kind === "table" && block.name === name ? block.rows.map((row) => row.map(cellText)) : [],
  );

/** All that is said in the terminal, the page's text and tables, and its charts' labels. */
async function wordsOf(result: Result): Promise<string> {
  const page = blocksOf(result).flatMap((block) => {
    if (block.kind === "html") return block.html.includes("<pre>") ? [] : [block.html.replaceAll("&lt;", "<")];
    // The ends of an interval claim nothing, and a one-roll table's own chances are proved.
    if (block.kind === "table") {
      const claims = (at: number) => !/^95%|^One roll/.test(block.headings[at]!);
      return block.rows.flatMap((row) => row.filter((_, at) => claims(at)).map(cellText));
    }
    return [block.note ?? "", ...(JSON.stringify(block.spec).match(/"(?:text|description)":"[^"]*"/g) ?? [])];
  });
  return [await summaryOf(result), ...page].join("\n").replace(/One roll[,:] [^"]*/g, "");
}

const SIXES = "input n = 14 in 10..30\nk = count((n)d6 == 6)\nask all = chance(k == n)\n";
const TURNS = "turns = 0\nrepeat { turns += 1 } until d6 == 6\n";
const SURE = /never|always|certain|(?<![\d.])(?:0|100)(?:\.0+)?%|\de[-+]\d/i;

const folder = mkdtempSync(join(tmpdir(), "oddsmith-claims-"));
afterAll(() => rmSync(folder, { recursive: true }));

describe("never and always", () => {
  const questions =
    'note "{p} and {q}"\ncompare n\nsweep p, q over n\nsweep p, q over n, m\ntabulate x on d6\nmatrix x by a, b';
  const about = (event: string) =>
    `input n = 1 in 1..2\ninput m = 1 in 1..2\na, b = d2, d2\noutput x = ${event}\noutput y = if x then 1 else 2\nask p = chance(x)\nask q = chance(not x)\n${questions}`;

  it("are not said of what was rounded", async () => {
    const words = await wordsOf(await exact(about("count((28 + n + m)d6 >= 2) >= 1")));
    expect(words).toContain("1 in 2.2 × 10^23");
    // That “y” is at least its lowest result is proved, in its curves and once in its table.
    expect(words.replaceAll("1 or more: 100%", "").replace("\n100%\n", "\n")).not.toMatch(SURE);
  });

  it("are not said of what was cut off", async () => {
    const table = 'table far on d6! {\n1..200: "near"\n201+: "far"\n}\n';
    const source = `${table}${TURNS}output late = turns given turns > 100000\nask r = mean(late)\n${about("turns > 100000 + n + m")}`;
    expect(await wordsOf(await exact(source))).not.toMatch(SURE);
  });

  it("are not said of what a simulation did not see", async () => {
    const words = await wordsOf(await simulated(`${about("d100000000 > n + m")}\nluck x over n`));
    expect(words).toContain("a rarer result may exist");
    expect(words).not.toMatch(SURE);
  });

  it("are said of what is proved", async () => {
    const result = await exact("output x = d6\noutput y = x < 7\nask no = chance(x > 6)\nask yes = chance(y)");
    expect(Object.values(result.figures).map(figureText)).toEqual(["0%, never", "100%, always"]);
    expect(rowsOf(result, "x")[0]?.at(-1)).toBe("100%");
    expect(await wordsOf(result)).toContain("Always yes.");
    expect(answerOf(await exact("output x = d6 * 0\nluck x"))).toContain("never varies");
  });
});

it.each([
  [SIXES, "1 in 78 billion"],
  [`${TURNS}ask p = chance(turns > 200)`, "1 in 6.9 quadrillion"],
  ["ask p = chance(count(14d6 == 6) < 14)", ">99.9999%, fails 1 in 78 billion"],
  ["ask m = mean(if d2000 == 1 then 0 else 1)", "0.9995"],
  ["ask m = mean(if d2000 == 1 then 0 else -2)", "−1.999"],
  ["ask m = mean(min(1, count(30d6 >= 2)))", "just under 1"],
  [`${TURNS}ask m = mean(turns)`, "6"],
])("writes %s as %s", async (source, text) => {
  expect(figureText(Object.values((await exact(source)).figures)[0]!)).toBe(text);
});

it("does not call a simulated yes or no that could be either", async () => {
  const { figures } = await simulated("ask even = chance(d2 == 1) > 50%");
  expect(figureText(figures.even!)).toMatch(/^too close to call/);
});

it("gives a range for luck, or nothing, where its margin is wide", async () => {
  const result = await simulated("input n = 1 in 1..3\noutput x = 2d6 + n\nluck x over n");
  const told = (low: number, high: number) =>
    answerOf({ ...result, questions: result.questions.map((each) => ({ ...each, margin: { low, high } })) });
  expect(told(0.7, 0.95)).toContain("The dice decide 70% to 95% of");
  expect(told(0.1, 0.95)).toContain("cannot tell");
});

describe("a trend", () => {
  it("does not rise where it mostly falls", async () => {
    const source = "ask p = chance(d1000 <= (if r == 1 then 495 else if r == 10 then 520 else 520 - 3 * r))";
    expect(answerOf(await simulated(`input r = 1 in 1..10\n${source}\nsweep p over r`, 100_000))).toMatch(/runs from/);
  });

  it("is not found in noise", async () => {
    expect(answerOf(await simulated("input r = 1 in 1..100\nask p = chance(d2 == 1)\nsweep p over r"))).toMatch(
      /no clear change/,
    );
  });

  it.each([
    [
      `${SIXES}sweep all over n in [14, 10, 12]`,
      "falls from 1 in 60 million to 1 in 78 billion as “N” goes from 10 to 14",
    ],
    [`${SIXES}sweep chance(k < n) over n in [10, 14]`, "from all but 1 in 60 million to all but 1 in 78 billion"],
    ["input n = 1 in 1..2\nask p = chance(d10000 <= 5000 + n)\nsweep p over n", "rises from 50.01% to 50.02%"],
    [`${SIXES}sweep mean(min(1, n - k)) over n in [29, 30]`, "too little to show: it stays just under 1"],
    [`${SIXES}expect all <= 0.0000000001%`, "at most 1 in 1 trillion, but is 1 in 78 billion"],
  ])("tells its figures apart: %s", async (source, words) => expect(answerOf(await exact(source))).toContain(words));
});

it("finds that a tiny chance moved since an earlier result", async () => {
  const { moved } = compared(await exact(SIXES, { n: 16 }), await exact(SIXES, { n: 17 }));
  expect(moved.map((each) => changeCells(each).map(cellText))).toEqual([
    ["All", "1 in 2.8 trillion", "1 in 17 trillion", "−1 in 3.4 trillion"],
  ]);
});

describe("a comparison", () => {
  const source = `input n = 7 in [7, 9, 11] "Models"
output share = 4d6 / n
ask luck_out = chance(d3 == 1) "A lucky escape"
ask fixed = mean(share) with n = 7
compare n`;

  it("folds away what does not move", async () => {
    const result = await exact(source);
    expect(rowsOf(result, "compare-models").map(([title]) => title)).toEqual(["Share (mean)", "↳ change"]);
    expect(rowsOf(result, "compare-models-unchanged")[0]).toEqual(["A lucky escape", "33.3%", "33.3%", "33.3%"]);
    expect(await summaryOf(result)).not.toMatch(/33\.3% +33\.3%/);
  });

  it("draws no line through another side's fractions", async () => {
    const chart = blocksOf(await exact(source)).find(
      (block) => "spec" in block && block.name === "compare-share-chances",
    );
    expect(JSON.stringify(chart)).toContain('"type":"circle"');
    expect(JSON.stringify(chart)).not.toContain('"type":"line"');
  });

  it("has headline figures that name their set-up, in the index too", async () => {
    const result = await exact(source, { n: 9 });
    for (const page of [await wordsOf(result), renderIndex([{ file: "a.html", result }])]) {
      expect(page).toContain("The set-up, unless a figure says otherwise. Models: <b>9</b>.");
      expect(page).toContain("with ‘Models’ at 7");
    }
  });
});

it("gives margins to the averages of simulated figures", async () => {
  writeFileSync(join(folder, "units.csv"), "Unit,Power\nLevy,1\nGuard,3\nFoot,2\n");
  writeFileSync(
    join(folder, "duel.odds"),
    `data units from "units.csv"
input a = "Guard" in units
input b = "Foot" in units
output roll = 2d6
sweep chance(flip(a.power / (a.power + b.power))) over a, b`,
  );
  const result = await analyseFile(join(folder, "duel.odds"), { engine: "simulate", trials: 10_000, threads: 1 });
  // Guard wins 3/4 and 3/5: 1.96 × √((3/16 + 6/25) / 10,000) / 2 is 0.64 points.
  expect(answerOf(result)).toMatch(/6[678]\.\d% ± 0\.6\d% for Guard/);
  expect(await summaryOf(result)).toMatch(/mean about [\d.]+ \(6\.\d+ to 7\.\d+\)/);
});

it("links back to an index only where there is one", async () => {
  const result = await exact("ask p = chance(d6 > 1)");
  expect(await renderReport(result, { indexed: true })).toContain('<a href="index.html">');
  expect(await renderReport(result)).not.toContain("index.html");
});

describe("sentences that must not overreach", () => {
  const RATES = 'ask wins = chance(d10 <= (if unit == "A" then 2 else if unit == "B" then 5 else 8))\n';

  it.each(["sweep wins over unit", "compare unit"])("%s finds no rise over names", async (question) => {
    const answer = answerOf(await exact(`input unit = "A" in ["A", "B", "C"]\n${RATES}${question}`));
    expect(answer).toBe("“Wins” runs from 20.0% (Unit = A) to 80.0% (Unit = C).");
  });

  it("gives odds that are within a twentieth of the chance, or of its failing", () => {
    expect(oddsText(0.116)).toBe("about 1 in 9");
    for (let chance = 0.0005; chance < 1; chance += 0.001) {
      const [some, many] = oddsText(chance)
        .match(/[\d,]+/g)!
        .map((text) => Number(text.replace(",", "")));
      expect(Math.abs(some! / many! - chance) / Math.min(chance, 1 - chance), `${chance}`).toBeLessThan(0.051);
    }
  });

  it("keeps a margin between 0% and 100%", () => {
    expect([0.5, 0.97].map((chance) => chanceMarginText(chance, 0.125))).toEqual(["± 13 pts", "(84.5% to 100%)"]);
  });

  it("counts the boxes of a matrix only where it has met them all", async () => {
    const grid = (die: string): string => `a, b = ${die}, ${die}\nmatrix a > b by a, b`;
    expect(answerOf(await simulated(grid("d6")))).toBe("Of the 36 boxes, about 21 give “no” and about 15 give “yes”.");
    for (const result of [await simulated(grid("10d6")), await exact(grid("d6!"))]) {
      expect(answerOf(result)).toMatch(/^The boxes are not counted/);
      expect(result.questions[0]).toHaveProperty("boxes", {});
      expect(await wordsOf(result)).not.toMatch(/Boxes/);
    }
  });
});
