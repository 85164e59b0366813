import { expect, test } from "vitest";
import { RangeAnalysis } from "../../src/ir/bounds/range-analysis.js";
import { allSteps } from "../../src/ir/walk.js";
import { compiled } from "../support/compile.js";

/** The most items that the analysis allows a list called `xs`. */
async function longest(text: string): Promise<number> {
  const program = await compiled(`xs = [d6, d6, d6]\n${text}\noutput len(xs)`);
  const record = allSteps(program.steps).find((step) => step.do === "record");
  return new RangeAnalysis(program).bounds(record.value).high;
}

test.each([
  ["mapped", "repeat 9 { xs = [x + 1 for x in xs] }", 3],
  ["filtered", "while d6 > 1 { xs = [x for x in xs if x != d6] }", 3],
  ["mapped by position", "repeat 9 { xs = [xs[i] for i in 2..len(xs)] }", 3],
  ["made anew, to a rolled length", "while d6 > 1 { xs = [d6 for i in -1..d6] }", 8],
])("a list that is %s in every turn keeps its bound", async (_, text, most) => {
  expect(await longest(text)).toBe(most);
});

test.each([
  ["gains an item", "repeat 9 { xs = [x + 1 for x in xs] + [d6] }", 12],
  ["is doubled", "repeat 5 { xs = [x for x in xs for copy in 1..2] }", 96],
  ["is gone through from before its start", "repeat 9 { xs = [d6 for i in 0..len(xs)] }", 12],
])("a list that %s in every turn is allowed its full length", async (_, text, most) => {
  expect(await longest(text)).toBeGreaterThanOrEqual(most);
});
