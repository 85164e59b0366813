import { begin, withinMemory, type Helpers } from "./jobs.js";
import { Queue, type Work } from "./queue.js";

/**
 * Work that will be over sooner than this is not worth another thread. Every thread must compile its code afresh, and
 * for a mix of programs that takes far longer than for one. A long program costs each thread much memory, too.
 */
const WORTH_THREADS_MS = { one: 250, mixed: 1500, long: 20_000 };
/** How long the caller's thread works before its pace says anything of the rest. */
const WARM_UP_MS = { one: 30, mixed: 600, long: 2000 };
/** About how long a thread takes to get up to speed with the exact engine. */
const EXACT_WARM_UP_MS = 600;
/** About how long a helper's share of jobs should take. */
const SHARE_MS = 200;
/** A job that cannot pause for longer than this is left to the helpers, where there are any. */
const BRIEF_MS = 250;
/** Helpers wait on the caller's thread for their next share, so it pauses more often for them. */
const PAUSE_EVERY_MS = { alone: 32, helped: 2 };

/** Lets signals and messages be heard. */
export const pause = (): Promise<void> =>
  new Promise((resume) => {
    if (typeof setImmediate === "function") return void setImmediate(resume);
    // A browser holds each timer back by 4 ms, which is longer than the work between two pauses.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(undefined);
  });

/**
 * Gets some queues of jobs done. The caller's thread starts alone, so that small work never waits for threads to start,
 * and is joined by helpers if much remains. Where a job would hold up Ctrl-C it leaves that queue to them, and goes on
 * with the next.
 */
class Schedule {
  private lanes = 0;
  private starting = 0;
  /** The queue that the caller's thread is working on. */
  private own: Queue | undefined;
  private paused = performance.now();
  private wake: () => void = () => {};

  constructor(
    private readonly queues: readonly Queue[],
    private readonly helpers: Helpers | undefined,
    private readonly signal: AbortSignal | undefined,
  ) {}

  async run(): Promise<void> {
    const wake = (): void => this.wake();
    this.signal?.addEventListener("abort", wake);
    try {
      for (this.own of this.queues) await this.workHere(this.own);
      this.own = undefined;
      const left = this.needed().reduce((sum, { waiting }) => sum + waiting, 0);
      // A lane that is still starting will take one of them.
      if (this.helpers) this.openLanes(this.helpers.threads, left - this.starting);
      while (this.needed().some(({ over }) => !over)) await new Promise<void>((resume) => (this.wake = resume));
    } finally {
      this.signal?.removeEventListener("abort", wake);
    }
    this.signal?.throwIfAborted();
    for (const { failure } of this.queues) if (failure) throw failure.error;
  }

  /** A fault in one queue is the one to report, whatever those after it meet, and however much sooner. */
  private needed(): readonly Queue[] {
    if (this.signal?.aborted) return [];
    const doomed = this.queues.findIndex((queue) => queue.doomed);
    return doomed < 0 ? this.queues : this.queues.slice(0, doomed + 1);
  }

  private async workHere(queue: Queue): Promise<void> {
    const { helpers } = this;
    const programs = helpers?.started && queue.work.programs === "mixed" ? "one" : queue.work.programs;
    const handsOver = helpers !== undefined && programs !== "long";
    if (helpers && queue.work.heavy) this.openLanes(helpers.threads - 1, queue.waiting - 1);
    let began: number | undefined;
    for (let [jobs, index] = [0, -1]; queue.waiting > 0 && this.needed().includes(queue); jobs++) {
      index = queue.take(index);
      const job = queue.work.jobAt(index);
      const step = begin(job, handsOver);
      for (let [steps, started, done] = [0, performance.now(), false]; !done; steps++) {
        const before = performance.now();
        const result = helpers?.cramped && job.kind === "enumerate" ? "too long" : step();
        const now = performance.now();
        // A job's first step compiles it, which says nothing of its other steps.
        if (result === "too long" || (handsOver && result === "going" && steps > 0 && now - before > BRIEF_MS)) {
          queue.handBack(index);
          return this.openLanes(helpers!.threads - 1, queue.waiting);
        }
        if (began === undefined) began = started = result === "going" ? now : before;
        if (result !== "going") {
          // The first jobs are slow while code warms up, so later ones count for more.
          queue.msPerJob = jobs === 0 ? now - started : (queue.msPerJob + now - started) / 2;
          queue.give(index, result);
          done = true;
        }
        const msLeft = Math.min(queue.msPerJob, (now - began) / (jobs + 1)) * queue.waiting;
        if (helpers && now - began > WARM_UP_MS[programs] && msLeft > WORTH_THREADS_MS[programs])
          this.openLanes(helpers.threads - 1, queue.waiting - this.starting);
        if (now - this.paused >= PAUSE_EVERY_MS[this.lanes > 0 ? "helped" : "alone"]) await this.pause();
        if (!queue.needs(index) || !this.needed().includes(queue)) break;
      }
    }
  }

  private async pause(): Promise<void> {
    await pause();
    this.paused = performance.now();
  }

  /** Each is a thread to start, so there are no more than jobs for them. */
  private openLanes(most: number, jobs: number): void {
    for (const count = Math.min(most, this.lanes + jobs); this.lanes < count; this.lanes++) {
      void this.lane()
        .catch((error: unknown) => this.queues[0]!.fail(error))
        .finally(() => this.wake());
    }
  }

  /** Each engine is slow until a thread has warmed to it, so helpers keep off the caller's queue while there is another. */
  private forHelpers(): Queue | undefined {
    const open = this.needed().filter(({ waiting }) => waiting > 0);
    const other = open.find((queue) => queue !== this.own);
    const nearlyDone = this.own?.work.warmsSlowly && this.own.msPerJob * this.own.waiting < EXACT_WARM_UP_MS;
    return other ?? (nearlyDone ? undefined : open[0]);
  }

  private async lane(): Promise<void> {
    const helpers = this.helpers!;
    // No job is taken until the thread is up, in case the rest are done by then.
    this.starting++;
    await helpers.run([]);
    this.starting--;
    const last = new Map<Queue, number>();
    for (let queue; (queue = this.forHelpers()); this.wake()) {
      const share = Math.min(SHARE_MS / queue.msPerJob, queue.waiting / (2 * helpers.threads), 256);
      const [from, started] = [queue, performance.now()];
      const indices = Array.from({ length: Math.max(1, Math.floor(share)) }, () =>
        last.set(from, from.take(last.get(from))).get(from)!,
      );
      const jobs = indices.map((index) => from.work.jobAt(index));
      const all = await withinMemory(helpers, jobs);
      queue.msPerJob = (performance.now() - started) / indices.length;
      all.forEach((done, at) => from.give(indices[at]!, done));
    }
    this.lanes--;
  }
}

/** Does some pieces of work, side by side where there are the threads, and says how many milliseconds each took. */
export async function schedule(
  works: readonly Work[],
  helpers: Helpers | undefined,
  signal: AbortSignal | undefined,
): Promise<number[]> {
  const queues = works.map((work) => new Queue(work));
  const together = helpers && helpers.threads > 1 ? [queues] : queues.map((queue) => [queue]);
  for (const some of together) await new Schedule(some, helpers, signal).run();
  return queues.map(({ ms }) => ms);
}
