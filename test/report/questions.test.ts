// What a report says of find, expect, luck, tabulate and fit. Every expected figure is worked out by hand.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { analyse, analyseFile, type Result } from "../../src/index.js";
import { cellText, type TableBlock } from "../../src/report/blocks.js";
import { renderReport } from "../../src/report/html/render.js";
import { answerText } from "../../src/report/questions/index.js";
import { repeatCommand } from "../../src/report/sections/appendix.js";
import { reportSections } from "../../src/report/sections/index.js";
import { readRollTables } from "../../src/tables/roll-tables/roll-table.js";

const OPTIONS = { engine: "exact", threads: 1 } as const;
const BAG = `input red = 3 in 1..9 "Red units"
input blue = 2 in 1..3 "Blue units"
cup = bag("Red": red, "Blue": blue)
output winner = draw(cup)
ask wins = chance(winner == "Red") "Red wins"
ask size = red + blue "Tokens"
`;
const TABLE = `table losses on d10 {
  1..5: 0
  6..10: 2
}
ask average = mean(losses()) "Losses"
`;

const folder = mkdtempSync(join(tmpdir(), "oddsmith-report-"));
afterAll(() => rmSync(folder, { recursive: true }));

const run = (source: string): Promise<Result> => analyse(source, OPTIONS);
const answerOf = (result: Result): string => answerText(result.questions[0]!, result);
const tablesOf = (result: Result): TableBlock[] =>
  reportSections(result).flatMap(({ blocks }) => blocks.filter((block) => block.kind === "table"));

function gridOf(result: Result, name: string): string[][] {
  const { headings, rows } = tablesOf(result).find((table) => table.name === name)!;
  return [[...headings], ...rows.map((row) => row.map(cellText))];
}

describe("the answer in a sentence", () => {
  it.each([
    [
      "find smallest red where wins >= 75%",
      "For “Red wins” to be at least 75%, “Red units” must be at least 6 (75.0% at 6; 71.4% at 5).",
    ],
    [
      "find largest blue where wins > 50%",
      "For “Red wins” to be above 50%, “Blue units” can be no more than 2 (60.0% at 2; 50.0% at 3).",
    ],
    [
      "find smallest red where wins >= 90%",
      "For “Red wins” to be at least 90%, no value of “Red units” from 1 to 9 will do.",
    ],
    [
      "find smallest red where wins >= 80% over blue",
      "For “Red wins” to be at least 80%, the smallest value of “Red units” that will do is 4 (Blue units = 1) and 8 (Blue units = 2). In 1 other case, no value tried will do.",
    ],
    // Six would do, but is not tried.
    [
      "find smallest red in [1, 5, 9] where wins >= 75%",
      "For “Red wins” to be at least 75%, the smallest value of “Red units” that will do is 9, of those tried (81.8% at 9; 71.4% at 5).",
    ],
    [
      "find smallest red where wins >= 25%",
      "For “Red wins” to be at least 25%, even the smallest value of “Red units” tried, 1, will do (33.3% at 1).",
    ],
    [
      "find smallest blue where wins < 70%",
      "For “Red wins” to be below 70%, “Blue units” must be at least 2 (60.0% at 2; 75.0% at 1).",
    ],
    [
      "find smallest red where wins >= 50% and wins <= 70%",
      "For “Red wins” to be between 50% and 70%, “Red units” must be at least 2 (50.0% at 2; 33.3% at 1). Not every higher value will do: 5 misses.",
    ],
    // Two thirds would round to the target itself.
    [
      "expect wins >= 66.7% over red in [4]",
      "Missed in 1 of 1 case: “Red wins” should be at least 66.7%, but is 66.67% (Red units = 4).",
    ],
    [
      "expect wins >= 50% and wins <= 75% over blue",
      "Met in all 3 cases: “Red wins” is between 50% and 75% (50.0% to 75.0%).",
    ],
    [
      "expect wins > 50% over blue",
      "Missed in 1 of 3 cases: “Red wins” should be above 50%, but is 50.0% (Blue units = 3).",
    ],
    [
      "expect wins > 50% and size < 5",
      "Missed: “Red wins” should be above 50% and “Tokens” should be below 5, but “Tokens” is 5.",
    ],
    // At 1/4 and 3/4 the variance within is 3/16, of 1/4 in all.
    [
      'luck winner == "Red" over red in [1, 9] with blue = 3',
      "The dice decide 75% of the variation in “Winner is Red”, and the set-up 25%. That is with “Red units” at 1 or 9.",
    ],
    ["tabulate winner on d10", "One roll of d10 gives exactly the odds of “Winner” (1–6: Red; 7–10: Blue)."],
    [
      "tabulate winner on d4 with red = 9, blue = 1",
      "One roll of d4 matches 90.0% of the odds of “Winner” (1–4: Red). “Blue” is too rare for a row.",
    ],
    [
      "sweep wins, size over blue",
      "“Red wins” falls from 75.0% to 50.0% as “Blue units” goes from 1 to 3. “Tokens” rises from 4 to 6.",
    ],
  ])("%s", async (question, sentence) => {
    const result = await run(BAG + question);
    expect(answerOf(result)).toBe(sentence);
    const page = await renderReport(result);
    expect(page).toMatch(/<section id="question-1">\n<h2>.*\n<p class="answer">[^]*<svg role="img"/);
    expect(page).not.toMatch(/NaN|undefined/);
  });

  it("says when a simulation cannot decide", async () => {
    const options = { engine: "simulate", trials: 2000, threads: 1 } as const;
    expect(answerOf(await analyse(`${BAG}expect wins >= 60%`, options))).toMatch(/^Too close to call: /);
    expect(answerOf(await analyse(`${BAG}find smallest red where wins >= 60%`, options))).toMatch(
      /too close to call\.$/,
    );
  });

  it("claims nothing of a case that needs a simulation where none was run", async () => {
    // With n = 1 the mean is 3.5. With n = 2 it is too large to enumerate.
    const result = await run(`input n = 1 in 1..2 "Size"
input goal = 3 in 3..4 "Goal"
first = d6
second = d2
total = first
if n == 2 { total = total + d10000 * d10000 }
ask average = mean(total) "Average"
find largest n where average >= 3
find smallest n where average >= goal over goal
expect average >= 3 over n
expect average >= 4 over n
sweep average over n
compare goal with n = 2
matrix total by first, second with n = 2`);
    expect(result.questions[0]).toMatchObject({ answers: [{ value: null, certain: false }] });
    expect(result.questions[1]).toMatchObject({
      answers: [
        { value: 1, certain: true },
        { value: null, certain: false },
      ],
    });
    const [lone, several, unchecked, missed, sweep, compare, matrix] = result.questions.map((each) =>
      answerText(each, result),
    );
    for (const answer of [lone, compare, matrix]) expect(answer).toMatch(/^Not answered, as .* needs simulation/);
    expect(sweep).toBe("“Average” needs simulation in 1 case, so how it moves with “Size” is not known.");
    expect(several).toMatch(/\. 1 case needs simulation\.$/);
    expect(unchecked).toMatch(/^Not checked in 1 of 2 cases, as it needs simulation: /);
    expect(missed).toMatch(/^Missed in 1 of 2 cases: .* 1 other case is not checked\.$/);
    const page = await renderReport(result);
    expect(page).toContain("2 balance targets: 1 missed, 1 not checked");
    expect(page + result.warnings.join()).not.toMatch(/too close|none will do/i);
  });

  it("says whether a fit was met, missed or cut short", async () => {
    const met = await run(`${TABLE}fit losses where average <= 0.6`);
    expect(answerOf(met)).toBe(
      "Move 1 band edge in the table “Losses”, and “Losses” is at most 0.6 (now 0.6; before, 1).",
    );
    expect(gridOf(met, "fit-losses")).toEqual([
      ["d10", "Result"],
      ["1–7", "0"],
      ["8–10", "2"],
    ]);
    expect(answerOf(await run(`${TABLE}fit losses where average >= 3`))).toMatch(
      /^The table “Losses” has no bands .* nearest miss gives 1\.8\.$/,
    );
    const questions = met.questions.map((question) => ({ ...question, complete: false }));
    expect(answerOf({ ...met, questions })).toContain("the search was cut short");
  });
});

describe("a table made by tabulate", () => {
  it("is cut at the edges of every column, and reads back", async () => {
    const grid = gridOf(await run(`${BAG}tabulate winner on d20 over blue`), "tabulate-winner");
    expect(grid).toEqual([
      ["d20", "1", "2", "3"],
      ["1–10", "Red", "Red", "Red"],
      ["11–12", "Red", "Red", "Blue"],
      ["13–15", "Red", "Blue", "Blue"],
      ["16–20", "Blue", "Blue", "Blue"],
    ]);
    const bytes = new TextEncoder().encode(grid.map((row) => row.join()).join("\n"));
    const { tables } = await readRollTables({ file: "winner.csv", bytes });
    expect(tables).toMatchObject([{ roll: "d20", headings: ["1", "2", "3"], rows: { length: 4 } }]);
  });
});

describe("a balance report", () => {
  async function roster(questions: string, cost = "2"): Promise<Result> {
    const rows = `Levy & co,${cost},1\nGuard,${cost},3\nFoot,${cost},2\n`;
    writeFileSync(join(folder, "units.csv"), `Unit,Cost (pts),Power\n${rows}`);
    writeFileSync(
      join(folder, "duel.odds"),
      `data units from "units.csv"
input a = "Guard" in units
input b = "Foot" in units
ours, theirs = a.power / a.cost_pts, b.power / b.cost_pts
ask wins = chance(flip(ours / (ours + theirs))) "Wins"
${questions}`,
    );
    return analyseFile(join(folder, "duel.odds"), OPTIONS);
  }

  it("ranks the units by their average against the others", async () => {
    const result = await roster("sweep wins over a, b");
    expect(gridOf(result, "match-ups-wins")).toEqual([
      ["A", "Guard", "Foot", "Levy & co", "Average"],
      ["Guard", "50.0%", "60.0%", "75.0%", "67.5%"],
      ["Foot", "40.0%", "50.0%", "66.7%", "53.3%"],
      ["Levy & co", "25.0%", "33.3%", "50.0%", "29.2%"],
    ]);
    expect(await renderReport(result)).not.toContain("Levy & co");
  });

  const PRICES = "find largest a.cost_pts in 1..6 where wins >= 50% over a given a.power != 2";

  it.each(["2", "2 pts", "2.0"])("sets fair prices beside ones listed as %s", async (cost) => {
    // Foot has a power of 1 a point, so the fair price is the power.
    const result = await roster(PRICES, cost);
    expect(gridOf(result, "fair-prices").slice(1)).toEqual([
      ["Levy & co", "2", "1", "−1", "too dear"],
      ["Guard", "2", "3", "+1", "too cheap"],
    ]);
    expect(answerOf(result)).toContain("the best bargain is Guard (listed at 2, worth 3)");
    expect(await renderReport(result)).not.toContain("Levy & co");
  });

  it("still gives the prices found in a result stored without its sheets' numbers", async () => {
    const result = await roster(PRICES);
    const sheets = result.sheets.map((sheet) => ({ ...sheet, numbers: undefined }));
    expect(answerOf({ ...result, sheets })).toContain("is 1 (A = Levy & co) and 3 (A = Guard)");
  });

  it("opens with its targets, misses first", async () => {
    const result = await roster('expect wins >= 50% "Fair"\nexpect wins <= 70% over a, b "Close"');
    expect(JSON.stringify(reportSections(result)[1])).toMatch(/Findings.*>Close<.*Missed.*>Fair<.*Met/);
    expect(gridOf(result, "targets").slice(1)).toEqual([
      ["Missed", "Close: “Wins” is at most 70%", "75.0% (A = Guard and B = Levy & co)"],
      ["Met", "Fair: “Wins” is at least 50%", "60.0%"],
    ]);
  });
});

describe("small print", () => {
  it("writes every negative number with a minus sign", async () => {
    const result = await run("output roll = d4 - 9\nask average = mean(roll)");
    const texts = tablesOf(result).flatMap(({ rows }) => rows.flat().map(cellText));
    expect(texts).toEqual(expect.arrayContaining(["−8", "−6.5", "−13/2"]));
    expect(texts.filter((text) => /^-\d/.test(text))).toEqual([]);
  });

  it("gives a figure's condition only where its caption does not", async () => {
    const source = (caption: string): string => `x = d6\noutput y = x given x > 2\nask m = mean(y) "${caption}"`;
    expect(await renderReport(await run(source("Roll")))).toContain('<dd class="aside">when');
    expect(await renderReport(await run(source("Roll when it hits")))).not.toContain('<dd class="aside">when');
  });

  it("keeps a comparison of many cases narrow", async () => {
    const result = await run(`${BAG}ask c = wins / 2\nask e = wins / 3\ncompare red`);
    const widths = tablesOf(result).map(({ headings }) => headings.length);
    expect(Math.max(...widths)).toBe(7);
  });

  it("repeats a table command with its files and die", async () => {
    const result: Result = {
      ...(await run(TABLE)),
      madeBy: "table",
      tableArguments: ["man against orc.csv", "b.xlsx#Melee", "--die", "d10"],
    };
    expect(repeatCommand(result)).toBe('oddsmith table "man against orc.csv" "b.xlsx#Melee" --die d10 --engine exact');
  });
});
