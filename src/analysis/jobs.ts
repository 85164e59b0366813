// The pieces of work that can be sent to another thread, as plain data.
import { enumerate, type Enumeration } from "../exact/enumerate.js";
import type { Program } from "../program/program.js";
import type { Histogram } from "../simulate/counter.js";
import { Simulator } from "../simulate/generate.js";
import { faultData, guardDepth, OddsError, type Fault } from "../source/fault.js";

export type Job =
  | { readonly kind: "enumerate"; readonly program: Program; readonly work: number }
  | {
      readonly kind: "simulate";
      readonly program: Program;
      /** The same for every batch of one program, so that a thread can keep what it compiled. */
      readonly id: number;
      readonly shared: boolean;
      readonly seed: string;
      readonly trials: number;
    };

export type Done =
  { readonly enumeration: Enumeration } | { readonly histograms: readonly Histogram[] } | { readonly fault: Fault };

/** Other threads. The first call starts them. */
export interface Helpers {
  /** How many threads may work at once, counting the caller's. */
  readonly threads: number;
  run(jobs: readonly Job[]): Promise<Done[]>;
}

/** The most work, and the most milliseconds, that one job may keep the caller's thread from answering Ctrl-C. */
const BRIEF_WORK = 600_000;
const BRIEF_MS = 120;
const FIRST_TRIALS = 4;

let last: { readonly id: number; readonly simulator: Simulator } | undefined;

function simulate(
  { program, id, shared, seed, trials }: Extract<Job, { kind: "simulate" }>,
  brief: boolean,
): Done | undefined {
  const again = last?.id === id;
  const simulator = again ? last!.simulator : new Simulator(program, shared);
  // One that faults or is given up keeps half a batch of counts, so it must not be used again.
  last = undefined;
  simulator.seed(seed);
  const deadline = performance.now() + BRIEF_MS;
  // Short calls at first let the JavaScript engine optimise the function whole, and show early if trials are slow.
  for (
    let played = 0, slice = again ? FIRST_TRIALS ** 4 : FIRST_TRIALS;
    played < trials;
    played += slice, slice = Math.min(2 * slice, 16_384)
  ) {
    if (brief && performance.now() > deadline) return undefined;
    simulator.play(Math.min(slice, trials - played));
  }
  last = { id, simulator };
  return { histograms: simulator.take() };
}

function enumerateJob({ program, work }: Extract<Job, { kind: "enumerate" }>, brief: boolean): Done | undefined {
  const cut = brief && work > BRIEF_WORK;
  const enumeration = enumerate(program, cut ? BRIEF_WORK : work, cut);
  return enumeration && { enumeration };
}

/** Does a job. If it must be `brief`, gives nothing for one that proves long. */
export function doJob(job: Job, brief: boolean): Done | undefined {
  try {
    const work = (): Done | undefined => (job.kind === "simulate" ? simulate(job, brief) : enumerateJob(job, brief));
    const span = job.program.tallies[0]?.span;
    return span ? guardDepth(span, work) : work();
  } catch (error) {
    if (error instanceof OddsError) return { fault: faultData(error) };
    throw error;
  }
}

/** Does jobs in order, up to the first fault. */
export function doJobs(jobs: readonly Job[]): Done[] {
  const done: Done[] = [];
  for (const job of jobs) {
    const result = doJob(job, false)!;
    done.push(result);
    if ("fault" in result) break;
  }
  return done;
}
