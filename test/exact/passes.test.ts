import { describe, expect, test } from "vitest";
import { Budget } from "../../src/exact/budget.js";
import { slotsReadInOrder, withOrderForgotten } from "../../src/exact/passes/forget-order.js";
import { withListsFolded } from "../../src/exact/lists/fold-lists.js";
import { Rewriting } from "../../src/exact/lists/rewriting.js";
import { NOTHING_AHEAD } from "../../src/ir/liveness.js";
import { withSumsHoisted } from "../../src/exact/passes/hoist.js";
import { withAlikeMerged } from "../../src/exact/passes/merge-alike.js";
import { withoutCopies } from "../../src/ir/passes/copies.js";
import { sliced, stepsNeeded } from "../../src/ir/passes/dead-steps.js";
import { ANYTHING } from "../../src/ir/bounds/bounds.js";
import { RangeAnalysis } from "../../src/ir/bounds/range-analysis.js";
import { printProgram } from "../../src/ir/print.js";
import type { Step } from "../../src/ir/program.js";
import { compiled } from "../support/compile.js";

type Pass = (steps: readonly Step[], ranges: RangeAnalysis, newSlot: (bounds?) => number) => readonly Step[];

/** The lines of a rule's program once its copies are gone and a pass has been over it. */
async function after(pass: Pass, source: string) {
  const program = await compiled(source);
  const ranges = new RangeAnalysis(program);
  const steps = pass(withoutCopies(program.steps), ranges, (bounds = ANYTHING) => ranges.slots.push(bounds) - 1);
  return printProgram({ ...program, steps }, ({ fused }) => fused?.by).split("\n");
}
const nothing: Pass = (steps) => steps;

describe("copies", () => {
  test("a name that is set once reads its roll directly", async () => {
    expect(await after(nothing, "a = d6\nb = a\noutput b + 1")).toEqual(["%0 = roll face 1 d 6", "record 0: %0 + 1"]);
  });

  test("a name that changes keeps its own slot", async () => {
    expect(await after(nothing, "a = d6\na += 1\noutput a")).toContain("%1 = %0");
  });
});

describe("slicing", () => {
  const toLast: Pass = (steps) => sliced(steps, stepsNeeded(steps, new Set([steps.at(-1)!])));

  test("drops the dice that an output does not read", async () => {
    expect(await after(toLast, "a = d6\nb = d8\noutput b")).toEqual(["%2 = roll face 1 d 8", "record 0: %2"]);
  });

  test("keeps an earlier draw from the same bag", async () => {
    const lines = await after(toLast, "cup = bag(1..3)\na = draw(cup)\nb = draw(cup)\noutput b");
    expect(lines.filter((line) => line.includes("draw"))).toHaveLength(2);
  });
});

describe("folding lists", () => {
  const folded: Pass = (steps, ranges, newSlot) =>
    withListsFolded(new Rewriting(ranges, newSlot, true), steps, NOTHING_AHEAD);

  test("a pool's sum and count, which are only added together, are one total in a sweep of its faces", async () => {
    const lines = await after(folded, "p = pool(5d6)\noutput sum(p) + count(p == 6)");
    expect(lines).toContain("faces");
    expect(lines.at(-1)).toMatch(/^record 0: %\d+$/);
  });

  test("a list that is only counted is never built", async () => {
    expect((await after(folded, "xs = [d6 for i in 1..9]\noutput count(xs > 2)")).join()).not.toContain("append");
  });

  test("leaves a pool that is recorded whole", async () => {
    expect(await after(folded, "output pool(3d6)")).toEqual(["%0 = roll pool 3 d 6", "record 0: %0"]);
  });
});

describe("merging alike tokens", () => {
  const merged: Pass = (steps, ranges) => withAlikeMerged(steps, ranges, [], new Budget(1e6), true);

  test("a deck that is only asked for aces has two kinds", async () => {
    expect((await after(merged, "deck = bag(1..13)\noutput count(draw(deck, 5) == 1)"))[0]).toBe(
      "%0 = bag(1: 1, 2: 12)",
    );
  });

  test("a die of several sizes that is only asked for high faces has two kinds in each", async () => {
    const steps = await after(merged, "n = if flip(50%) then 4 else 6\noutput d(n) >= 4");
    expect(steps.join()).toContain("[1, 2, 3, [1, 1, 1, 4], 5, [1, 1, 1, 4, 4, 4]]");
  });

  test("a deck that is added up keeps them all", async () => {
    expect((await after(merged, "deck = bag(1..4)\noutput sum(draw(deck, 2))"))[0]).toBe(
      "%0 = bag(1: 1, 2: 1, 3: 1, 4: 1)",
    );
  });
});

describe("hoisting", () => {
  test("adds up two dice before the third is rolled", async () => {
    expect(await after(withSumsHoisted, "a = d6\nb = d6\nc = d6\noutput a + b + c")).toEqual([
      "%0 = roll face 1 d 6",
      "%2 = roll face 1 d 6",
      "%6 = %0 + %2",
      "%4 = roll face 1 d 6",
      "record 0: %6 + %4",
    ]);
  });

  test("leaves a sum whose dice are read again", async () => {
    expect((await after(withSumsHoisted, "a = d6\nb = d6\nc = d6\noutput (a + b) * c + a")).at(-1)).toBe(
      "record 0: ((%0 + %2) * %4) + %0",
    );
  });
});

describe("forgetting order", () => {
  const forgotten: Pass = (steps) => withOrderForgotten(steps, slotsReadInOrder(steps));
  const rolls = "xs = [d6 for i in 1..3]\n";

  test("a list that is only searched for its highest stays sorted", async () => {
    expect(await after(forgotten, `${rolls}output max(xs)`)).toContain("  %0 = sorted(%0)");
  });

  test("a list that is read by position keeps its order", async () => {
    expect((await after(forgotten, `${rolls}output xs[1]`)).join()).not.toContain("sorted");
  });
});
