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
  jobAt(index: number): Job;
  /** Called in the order of the jobs, whenever and wherever they were done. */
  finish(index: number, done: Exclude<Done, { fault: Fault }>): void;
  /** Says in a job's fault which of many it was. */
  placed?(index: number, error: OddsError, within: number): unknown;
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
  private next = 0;
  private finished = 0;
  /** No job from here on is needed. */
  private end: number;
  private readonly handedBack: number[] = [];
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
    return this.handedBack.filter((index) => this.needs(index)).length + Math.max(0, this.end - this.next);
  }

  needs(index: number): boolean {
    return index < this.end;
  }

  take(): number {
    this.began ??= performance.now();
    return this.handedBack.pop() ?? this.next++;
  }

  handBack(index: number): void {
    this.handedBack.push(index);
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
