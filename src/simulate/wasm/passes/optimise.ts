// The passes for the lanes alone. They may move a check, or lose its wording: a group that fails one is played again by the
// machine, from the program as it was. They never change the order of throws.
import { DEAD_STEPS } from "../../../ir/passes/dead-steps.js";
import { runPasses, type Pass } from "../../../ir/passes/pass.js";
import type { Program } from "../../../ir/program.js";
import { withFlags } from "./filters.js";
import { Numbering } from "./numbering.js";
import { withRunningReadings } from "./readings.js";

function numbered(program: Program): Program {
  const numbering = new Numbering(program);
  const { steps, slotCount } = numbering.drafts.placed(numbering.apart(() => numbering.steps(program.steps)));
  return { ...program, steps, slots: Array.from({ length: slotCount }, (_, slot) => program.slots[slot] ?? "single") };
}

const PASSES: readonly Pass[] = [
  { name: "flags", run: withFlags },
  { name: "running readings", run: withRunningReadings },
  { name: "value numbering", run: numbered },
  DEAD_STEPS,
];

export const optimised = (program: Program): Program => runPasses(program, PASSES);
