import { COPIES } from "../ir/passes/copies.js";
import { DEAD_STEPS } from "../ir/passes/dead-steps.js";
import { runPasses } from "../ir/passes/pass.js";
import { SPLIT_THE_REST } from "../ir/passes/split-records.js";
import type { Program } from "../ir/program.js";
import { memoOf } from "../source/memo.js";

/** The program that both back ends generate their code from. */
export const preparedToSimulate = memoOf((program: Program): Program =>
  runPasses(program, [SPLIT_THE_REST, COPIES, DEAD_STEPS]),
);
