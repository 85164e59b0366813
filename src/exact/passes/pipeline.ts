import { ANYTHING } from "../../ir/bounds/bounds.js";
import { RangeAnalysis } from "../../ir/bounds/range-analysis.js";
import { NOTHING_AHEAD } from "../../ir/liveness.js";
import { withoutCopies } from "../../ir/passes/copies.js";
import { sliced } from "../../ir/passes/dead-steps.js";
import { runPasses, type Pass } from "../../ir/passes/pass.js";
import type { Program, Step } from "../../ir/program.js";
import type { Verifiable } from "../../ir/verify.js";
import { Budget } from "../budget.js";
import { withListsFolded } from "../lists/fold-lists.js";
import { Rewriting, type NewSlot } from "../lists/rewriting.js";
import type { Slice } from "../slices.js";
import { SharedMemos } from "../states/memos.js";
import type { Knowledge } from "../states/states.js";
import { withFacesRanged } from "./face-ranges.js";
import { slotsReadInOrder, withOrderForgotten } from "./forget-order.js";
import { withSumsHoisted, withUpdatesEarly } from "./hoist.js";
import { withAlikeMerged } from "./merge-alike.js";

/** A slice, reshaped to keep its states few, with the budget for enumerating it. */
export interface Prepared extends Knowledge {
  readonly steps: readonly Step[];
  readonly slotCount: number;
  readonly tallies: readonly number[];
  readonly budget: Budget;
  /** Whether a fault in it may be one that no trial meets. */
  readonly speculated: boolean;
  readonly memos?: SharedMemos;
}

/** Takes the `kept` steps of a program through every pass. Unless it is `bold`, it never speculates. */
export function prepare(
  { steps, slots, labels }: Program,
  { kept, tallies }: Slice,
  ranges: RangeAnalysis,
  names: Knowledge["names"],
  budget: Budget,
  bold: boolean,
): Prepared {
  let slotCount = slots.length;
  const newSlot: NewSlot = (bounds = ANYTHING) => {
    ranges.slots[slotCount] = bounds;
    return slotCount++;
  };
  const cx = new Rewriting(ranges, newSlot, bold);
  const pass = (name: string, run: (steps: readonly Step[]) => readonly Step[]): Pass<Verifiable> => ({
    name,
    run: (program) => ({ ...program, steps: run(program.steps) }),
  });
  const buildsLists = [...kept].some((step) => step.do === "append");
  const reshaped = runPasses({ steps: sliced(steps, kept), labels }, [
    pass("single copies", withoutCopies),
    pass("fold lists", (each) => withListsFolded(cx, each, NOTHING_AHEAD)),
    pass("range faces", (each) => withFacesRanged(cx, each, NOTHING_AHEAD)),
    pass("merge alike", (each) => withAlikeMerged(each, ranges, labels, budget, buildsLists)),
    pass("hoist sums", (each) => withSumsHoisted(each, ranges, newSlot)),
    pass("update early", (each) => withUpdatesEarly(each, ranges)),
  ]);
  const ordered = slotsReadInOrder(reshaped.steps);
  const last = runPasses(reshaped, [pass("forget order", (each) => withOrderForgotten(each, ordered))]);
  return { steps: last.steps, slotCount, tallies, budget, labels, ranges, ordered, names, speculated: cx.speculated };
}
