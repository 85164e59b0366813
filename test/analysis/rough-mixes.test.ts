// Where the mixes stop short of best play, nothing within their blur is called certain.
// The game is solved exactly, and only said to be rough.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Result } from "../../src/index.js";
import { viewOf } from "../../src/report/questions/index.js";
import { shortFigureText } from "../../src/report/text/figures.js";
import { roughNote } from "../../src/report/text/practice.js";
import { against } from "../../src/result/against.js";
import { MixedSolution } from "../../src/solve/secrets/solution.js";
import { run } from "../support/results.js";

// Red wins 50% + bonus / 1000 of the time, and the roughness blurs that by 0.3 points.
const PENNIES = `input bonus = 0 in 0..40
player "Red" wants won
player "Blue" wants not won
r, b = choose("Red", 1..2), choose("Blue", 1..2)
won = r == b or d500 <= bonus
ask wins = chance(won)
`;

const solved = (lines: string, options = {}): Promise<Result> => run(PENNIES + lines, { threads: 1, ...options });
const answer = (result: Result): string => viewOf(result.questions[0]!).answer(result.questions[0]!, result);

beforeEach(() => void vi.spyOn(MixedSolution.prototype, "roughness", "get").mockReturnValue(1e-4));
afterEach(() => void vi.restoreAllMocks());

test.each([
  ["wins >= 50%", "close"],
  ["wins > 50.2%", "close"],
  ["wins == 50.1%", "close"],
  ["not (wins < 49.9%)", "close"],
  ["100 * wins > 49.8", "close"],
  ["median(won + 0) == 0", "close"],
  ["wins > 49.5%", "yes"],
  ["wins <= 100%", "yes"],
  ["wins > 50.5%", "no"],
  ["wins >= 50% and wins > 60%", "no"],
])("expect %s is %s", async (condition, verdict) => {
  for (const engine of ["both", "exact"])
    expect((await solved(`expect ${condition}`, { engine })).questions[0]).toMatchObject({ cases: [{ verdict }] });
});

test("a yes/no figure is too close to call", async () => {
  const { figures } = await solved("ask ahead = wins > 49.9%\nask alive = wins > 40%");
  expect([figures["ahead"]!, figures["alive"]!].map(shortFigureText)).toEqual(["too close to call", "yes"]);
});

test("find is not certain of a value within the blur", async () => {
  const result = await solved("find smallest bonus in [0, 9, 20] where wins >= 51%");
  expect(result.questions[0]).toMatchObject({ answers: [{ value: 9, certain: false }] });
});

test("find best ranks alike what the blur does not part", async () => {
  const result = await solved("find best bonus in [0, 19, 20] for most wins");
  expect(result.questions[0]).toMatchObject({ best: [{ rank: 1 }, { rank: 1 }, { rank: 3 }] });
});

test.each([
  ["compare bonus in [0, 2]", "no clear difference"],
  ["compare bonus in [0, 20]", "rises from about 50% to about 52%"],
  ["sweep wins over bonus in [0, 2]", "no clear change"],
  ["sensitivity wins over bonus in [2]", "by more than its margin"],
  ["split wins by d2", "no clear change"],
  ["matrix r == b by r, b", "about 2 give"],
  ["tabulate r on d6", "matches about 100%"],
])("%s says %j", async (question, words) => {
  const result = await solved(`output won\n${question}`);
  expect(answer(result)).toContain(words);
  expect(roughNote({ ...result, figures: {}, outputs: {} })).toContain("not proved");
});

test("a change within the blur is not reported between two runs", async () => {
  const [before, near, far] = [
    await solved(""),
    await solved("", { inputs: { bonus: 2 } }),
    await solved("", { inputs: { bonus: 20 } }),
  ];
  const moved = (later: Result): string[] => against(before, later).changes.map(({ what }) => what);
  expect(moved(near)).not.toContain("wins");
  expect(moved(far)).toContain("wins");
});
