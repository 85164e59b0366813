// A quick look at many set-ups of one program, for a search. Nothing found here is reported as it stands.
import { enumerateTallies } from "../../exact/enumerate.js";
import { FLOATS } from "../../exact/states/weights.js";
import { tallyOf, type ExactTally } from "../../exact/tally.js";
import type { Program } from "../../ir/program.js";
import { allSteps } from "../../ir/walk.js";
import type { Histogram } from "../../simulate/counter.js";
import { hasChoices } from "../../solve/search.js";
import { faultData, OddsError, type Fault } from "../../source/fault.js";
import { playBatch, programOf, type Batch } from "./batches.js";
import { solutionOf } from "./solving.js";

export interface Survey extends Omit<Batch, "values" | "seed" | "trials"> {
  /** One with no trials is enumerated. */
  readonly setUps: readonly { readonly values: readonly number[]; readonly seed: string; readonly trials: number }[];
  /** For each enumeration. */
  readonly work: number;
  readonly effort: number;
}

export interface Surveyed {
  /** For each set-up, up to the first that met a fault or was too large. */
  readonly tallies: readonly (readonly ExactTally[])[];
  readonly fault?: Fault;
  /** What the enumerations took in all. It is counted, but is roughly in nanoseconds. */
  readonly cost: number;
  /** How many of the simulated ones did not stay on the lanes. */
  readonly leftLanes: number;
}

/** For each unit of the exact engine's work, each step of the program, and each of the solver's positions. */
const [PER_WORK, PER_STEP, PER_POSITION] = [200, 1500, 10_000];

function asTally({ values, counts }: Histogram): ExactTally {
  const total = counts.reduce((a, b) => a + b, 0);
  return tallyOf(FLOATS, { values, weights: counts, total: total || 1, unresolved: 0 });
}

function workedOut(
  program: Program,
  { work, effort }: Survey,
): { tallies: readonly (ExactTally | null)[]; cost: number } {
  const solution = hasChoices(program) ? solutionOf(program, effort) : undefined;
  const steps = allSteps(program.steps).length;
  const cost = solution ? PER_POSITION * solution.explorer.size + 30 * PER_STEP * steps : PER_STEP * steps;
  const known = solution?.tallies();
  if (known?.every(Boolean)) return { tallies: known, cost };
  const enumeration = enumerateTallies(solution ? { ...solution.played(), inFloats: true } : program, work);
  return { tallies: enumeration.tallies, cost: cost + PER_WORK * enumeration.work! };
}

export function* survey(job: Survey): Generator<void, Surveyed> {
  const tallies: ExactTally[][] = [];
  let [cost, leftLanes] = [0, 0];
  try {
    for (const setUp of job.setUps) {
      if (setUp.trials > 0) {
        const counted = yield* playBatch({ ...job, ...setUp });
        tallies.push(counted.histograms.map(asTally));
        leftLanes += Number(counted.leftLanes);
      } else {
        const found = workedOut(programOf({ ...job, ...setUp }), job);
        cost += found.cost;
        if (found.tallies.includes(null)) break;
        tallies.push(found.tallies as ExactTally[]);
      }
      yield;
    }
  } catch (error) {
    if (!(error instanceof OddsError)) throw error;
    return { tallies, cost, leftLanes, fault: faultData(error) };
  }
  return { tallies, cost, leftLanes };
}
