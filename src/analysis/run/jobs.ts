// The pieces of work that can be sent to another thread, as plain data.
import { FULL_BUDGET, MOST_ROOM } from "../../exact/budget.js";
import { enumerate, type Enumeration } from "../../exact/enumerate.js";
import { Siblings } from "../../exact/siblings.js";
import { playBout, type Bout, type Outcome } from "../../practice/bout.js";
import { fault, faultData, guardDepth, OddsError, type Fault } from "../../source/fault.js";
import { playBatch, programOf, type Batch, type Counted, type SetUp } from "./batches.js";
import { survey, type Survey, type Surveyed } from "./survey.js";

/** Some set-ups of one program, each with its budget. */
export interface Enumerating extends Omit<SetUp, "values"> {
  readonly kind: "enumerate";
  readonly setUps: readonly (Pick<SetUp, "values"> & { readonly work: number; readonly known?: Enumeration })[];
}

export type Job =
  | Enumerating
  | (Batch & { readonly kind: "simulate" })
  | (Survey & { readonly kind: "survey" })
  | ({ readonly kind: "bout" } & Bout);

export type Done =
  | { readonly enumerations: readonly Enumeration[] }
  | Counted
  | { readonly surveyed: Surveyed }
  | { readonly outcome: Outcome }
  /** `within` is the place among its job's set-ups of the one that met it. */
  | { readonly fault: Fault; readonly within?: number };

/** What `Helpers.run` rejects with if its thread's memory ran out. The other threads go on. */
export class OutOfMemory extends Error {}

/** Other threads. The first call starts them. */
export interface Helpers {
  /** How many threads may work at once, counting the caller's. */
  readonly threads: number;
  /** Whether even a brief enumeration might fill a thread's memory, which the caller's thread would not survive. */
  readonly cramped?: boolean;
  /** Whether they have been started already, so that calling on them costs little. */
  readonly started?: boolean;
  run(jobs: readonly Job[]): Promise<Done[]>;
}

/** The most work that enumerating may keep the caller's thread from answering Ctrl-C. */
const BRIEF_WORK = 600_000;
const LEAST_WORK = 10_000;

function* bout(job: Bout): Generator<void, Done> {
  return { outcome: yield* playBout(job) };
}

function* surveyed(job: Survey): Generator<void, Done> {
  return { surveyed: yield* survey(job) };
}

/**
 * What one set-up has worked out spares the next some of its budget. So that no answer hangs on the threads, that is
 * shared only within a job.
 */
function* enumerated(job: Enumerating, brief: boolean): Generator<void, Done | "too long"> {
  const enumerations: Enumeration[] = [];
  const siblings = job.setUps.length > 1 ? new Siblings(job.setUps.map(({ values }) => values!)) : undefined;
  for (const { values, work, known } of job.setUps) {
    if (enumerations.length > 0) yield;
    const cut = brief && work > BRIEF_WORK;
    try {
      const program = programOf({ ...job, values });
      const found = known ?? enumerate(program, cut ? BRIEF_WORK : work, cut, siblings);
      if (!found) return "too long";
      enumerations.push(found);
      siblings?.spent(found.work ?? 0);
    } catch (error) {
      if (error instanceof OddsError) return { fault: faultData(error), within: enumerations.length };
      throw error;
    }
  }
  return { enumerations };
}

function slicesOf(job: Job, brief: boolean): Generator<void, Done | "too long"> {
  if (job.kind === "enumerate") return enumerated(job, brief);
  return job.kind === "bout" ? bout(job) : job.kind === "survey" ? surveyed(job) : playBatch(job);
}

/** A job under way. Each call takes it a little further, and the last gives what came of it. */
export type Stepper = () => Done | "going" | "too long";

/** If a job must be `brief`, an enumeration that proves long is given up. */
export function begin(job: Job, brief: boolean): Stepper {
  const slices = slicesOf(job, brief);
  const step: Stepper = () => slices.next().value ?? "going";
  const span = job.program.tallies[0]?.span;
  return () => {
    try {
      return span ? guardDepth(span, step) : step();
    } catch (error) {
      if (error instanceof OddsError) return { fault: faultData(error) };
      throw error;
    }
  };
}

/**
 * Has a helper do jobs, up to the first fault. An enumeration that fills its memory is tried with less and less work,
 * until what was too large is given up in time and the rest is still answered.
 */
export async function withinMemory(helpers: Helpers, jobs: readonly Job[]): Promise<Done[]> {
  try {
    return await helpers.run(jobs);
  } catch (error) {
    if (!(error instanceof OutOfMemory)) throw error;
  }
  if (jobs.length > 1) {
    const done: Done[] = [];
    for (const job of jobs)
      if (!done.some((each) => "fault" in each)) done.push(...(await withinMemory(helpers, [job])));
    return done;
  }
  const [job] = jobs;
  if (job?.kind === "enumerate" && job.setUps.some(({ work }) => work > LEAST_WORK)) {
    const setUps = job.setUps.map((each) => ({ ...each, work: Math.min(each.work, MOST_ROOM * FULL_BUDGET) / 8 }));
    return withinMemory(helpers, [{ ...job, setUps }]);
  }
  throw fault(
    undefined,
    "There is not enough memory for this analysis.",
    "Record fewer different values, or give Node more with --max-old-space-size.",
  );
}

/** Does jobs in order, up to the first fault. */
export function doJobs(jobs: readonly Job[]): Done[] {
  const done: Done[] = [];
  for (const job of jobs) {
    const step = begin(job, false);
    let result = step();
    while (typeof result === "string") result = step();
    done.push(result);
    if ("fault" in result) break;
  }
  return done;
}
