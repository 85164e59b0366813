// The passes for the lanes alone. They may move a check, or lose its wording: a group that fails one is played again by the
// machine, from the program as it was. They never change the order of throws.
import { DEAD_STEPS } from "../../../ir/passes/dead-steps.js";
import { runPasses, type Pass } from "../../../ir/passes/pass.js";
import { SPLIT_THE_REST } from "../../../ir/passes/split-records.js";
import { constant, set, UNSET, type Loop, type Program, type Step, type Term } from "../../../ir/program.js";
import { effectsOf, inputsOf } from "../../../ir/liveness.js";
import { ROW } from "../../../ir/records.js";
import { changedSteps, changedTerm } from "../../../ir/rewrite.js";
import { allSteps } from "../../../ir/walk.js";
import { memoOf } from "../../../source/memo.js";
import { preparedToSimulate } from "../../prepare.js";
import { withDecksAsLists } from "./decks.js";
import { withFlags } from "./filters.js";
import { measured } from "./lengths.js";
import { standIn } from "./nodes.js";
import { Numbering } from "./numbering.js";
import { withRunningReadings } from "./readings.js";
import { withRemovalsInPlace } from "./removals.js";
import { withTuplesAsRecords } from "./tuples.js";

function numbered(program: Program): Program {
  const { steps: given, standIns } = measured(program);
  const numbering = new Numbering(program, standIns);
  const { steps, slotCount } = numbering.drafts.placed(numbering.apart(() => numbering.steps(given)));
  // Work that has been moved may read a slot before it is set, and must not find there what an earlier trial left.
  const unset = [...inputsOf(steps)].map((slot) => {
    const shape = program.slots[slot] ?? "single";
    const known = shape === "single" ? numbering.ranges.slots[slot] : undefined;
    return set(slot, constant((known && standIn(known)) ?? UNSET[shape]));
  });
  return {
    ...program,
    steps: [...unset, ...steps],
    slots: Array.from({ length: slotCount }, (_, slot) => program.slots[slot] ?? "single"),
  };
}

const PASSES: readonly Pass[] = [
  { name: "flags", run: withFlags },
  { name: "running readings", run: withRunningReadings },
  { name: "value numbering", run: numbered },
  DEAD_STEPS,
  { name: "removals in place", run: withRemovalsInPlace },
];

const loopsIn = (steps: readonly Step[]): Loop[] => allSteps(steps).filter((step) => step.do === "loop");

/** Whether a program works things out in loops between its dice, as a game's rules do. Others would not repay the passes. */
const ponders = ({ steps }: Program): boolean =>
  loopsIn(steps).some(
    (outer) => effectsOf(outer).chance && loopsIn(outer.body).some((inner) => !effectsOf(inner).chance),
  );

/** The lanes hold no record with fields of its own, so a record is its row. */
const asRows = (steps: readonly Step[]): Step[] =>
  changedSteps(steps, function plain(term): Term | undefined {
    return term.op === "field" && term.fields![0] === ROW ? changedTerm(term.args[0]!, plain) : undefined;
  });

function prepared(program: Program): Program {
  return preparedToSimulate({ ...program, steps: asRows(program.steps), records: undefined });
}

/** The optimised program, and the plain one for where that has outgrown the lanes. */
export const versionsOf = memoOf((given: Program): ReadonlySet<Program> => {
  const split = runPasses(given, [{ name: "decks", run: withDecksAsLists }, SPLIT_THE_REST]);
  const [plain, tupled] = [prepared(split), runPasses(split, [{ name: "tuples", run: withTuplesAsRecords }])];
  const best = tupled === split ? plain : prepared(runPasses(tupled, [SPLIT_THE_REST]));
  return new Set([ponders(best) ? runPasses(best, PASSES) : best, plain]);
});
