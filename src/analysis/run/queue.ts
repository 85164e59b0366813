import { OddsError, type Fault } from "../../source/fault.js";
import type { Done, Job } from "./jobs.js";

export interface Work {
  readonly count: number;
  /** Whether the jobs share a few programs, there are many to compile, or one is too long to copy lightly. */
  readonly programs: "one" | "mixed" | "long";
  /** Whether its jobs are known to be worth other threads, so that their pace need not be seen first. */
  readonly heavy?: boolean;
  /** Whether a thread's first jobs are so slow that it should not join in near the end. */
  readonly warmsSlowly?: boolean;
  /** Where the jobs that share a job's compiled program end, if there are several. */
  endOfProgram?(index: number): number;
  jobAt(index: number): Job;
  /** Called in the order of the jobs, whenever and wherever they were done. */
  finish(index: number, done: Exclude<Done, { fault: Fault }>): void;
  /** Says in a job's fault which of many it was. */
  placed?(index: number, error: OddsError, within: number): unknown;
}

/** Some jobs that share a program, of which those from `next` on are still to be taken. */
interface Stretch {
  next: number;
  readonly end: number;
  readonly handedBack?: boolean;
}

/** Hands out the jobs of some work, and takes in their results in order, so that timing cannot change a fault. */
export class Queue {
  /** The failure of the earliest job, once all before it are done. */
  failure?: { readonly error: unknown };
  /** From the start of the first job to the end of the last. */
  ms = 0;
  /** How long a job is expected to take. */
  msPerJob = Infinity;
  private began?: number;
  /** The first job of the programs that no thread has begun. */
  private next = 0;
  private finished = 0;
  /** No job from here on is needed. */
  private end: number;
  private begun: Stretch[] = [];
  private readonly early = new Map<number, Done>();

  constructor(readonly work: Work) {
    this.end = work.count;
  }

  get over(): boolean {
    return this.finished >= this.end;
  }

  /** Whether a job has met a fault, though an earlier one may yet meet another. */
  get doomed(): boolean {
    return this.failure !== undefined || this.end < this.work.count;
  }

  get waiting(): number {
    const left = ({ next, end }: Stretch): number => Math.max(0, Math.min(end, this.end) - next);
    return this.begun.reduce((sum, stretch) => sum + left(stretch), left({ next: this.next, end: this.end }));
  }

  needs(index: number): boolean {
    return index < this.end;
  }

  /**
   * The next job for a thread whose last was `after`. Each thread must compile a program for itself, so it keeps to the one
   * that it has, and joins in another's only when none is left to begin.
   */
  take(after = -1): number {
    this.began ??= performance.now();
    this.begun = this.begun.filter(({ next, end }) => next < end && this.needs(next));
    const own = after < 0 ? undefined : this.work.endOfProgram?.(after);
    let stretch = this.begun.find(({ end, handedBack }) => handedBack || end === own);
    if (!stretch && this.needs(this.next)) {
      stretch = { next: this.next, end: this.work.endOfProgram?.(this.next) ?? this.next + 1 };
      this.next = stretch.end;
      this.begun.push(stretch);
    }
    return (stretch ?? this.begun[0]!).next++;
  }

  handBack(index: number): void {
    this.begun.unshift({ next: index, end: index + 1, handedBack: true });
    this.msPerJob = Infinity;
  }

  give(index: number, done: Done): void {
    if (!this.needs(index)) return;
    if ("fault" in done) this.end = index + 1;
    this.early.set(index, done);
    try {
      for (; !this.over && this.early.has(this.finished); this.early.delete(this.finished++))
        this.finish(this.finished, this.early.get(this.finished)!);
    } catch (error) {
      this.fail(error);
    }
    this.ms = performance.now() - this.began!;
  }

  fail(error: unknown): void {
    this.failure ??= { error };
    this.end = 0;
  }

  private finish(index: number, done: Done): void {
    if (!("fault" in done)) return this.work.finish(index, done);
    const error = new OddsError(done.fault);
    throw this.work.placed?.(index, error, done.within ?? 0) ?? error;
  }
}
