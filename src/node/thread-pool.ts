import { availableParallelism } from "node:os";
import { join } from "node:path";
import { getHeapStatistics } from "node:v8";
import type { Worker } from "node:worker_threads";
import type { Piscina } from "piscina";
import { OutOfMemory, type Done, type Helpers, type Job } from "../analysis/run/jobs.js";
import { fault } from "../source/fault.js";
import { BUILT, codeOf, messageOf } from "./files.js";
import { addressSpaceLimited } from "./limits.js";
import type { ProcessPool } from "./process-pool.js";

const MOST_THREADS = Math.max(256, availableParallelism());
/** The heaps that are sure to hold a brief enumeration, and any enumeration. */
const [ROOMY_HEAP, AMPLE_HEAP] = [512 * 2 ** 20, 2048 * 2 ** 20];
const HEAP = getHeapStatistics().heap_size_limit;

function failureOf(cause: unknown): Error {
  if (codeOf(cause) === "ERR_WORKER_OUT_OF_MEMORY") return new OutOfMemory();
  return new Error(`a worker thread stopped (${messageOf(cause)})`, { cause });
}

type Threads = Piscina<readonly Job[], Done[]>;

/** Piscina threads, and processes where memory is short. Neither is loaded until there is work for it. */
export class ThreadPool implements Helpers {
  readonly cramped = HEAP < ROOMY_HEAP;
  private piscina?: Promise<Threads>;
  private processes?: Promise<ProcessPool>;
  private closed = false;
  private limited?: boolean;
  private readonly watched = new WeakSet<Worker>();
  /** How to fail each task that is under way. */
  private readonly waiting = new Set<(cause: unknown) => void>();

  constructor(readonly threads = availableParallelism()) {
    if (!Number.isInteger(threads) || threads < 1 || threads > MOST_THREADS)
      throw fault(undefined, `The number of threads must be a whole number from 1 to ${MOST_THREADS}, not ${threads}.`);
  }

  get started(): boolean {
    return this.piscina !== undefined;
  }

  run(jobs: readonly Job[]): Promise<Done[]> {
    const mayFill = HEAP < AMPLE_HEAP && jobs.some(({ kind }) => kind === "enumerate");
    return mayFill || (this.limited ??= addressSpaceLimited()) ? this.inProcess(jobs) : this.onThread(jobs);
  }

  async close(): Promise<void> {
    this.closed = true;
    (await this.processes)?.close();
    await (await this.piscina)?.destroy();
  }

  private async inProcess(jobs: readonly Job[]): Promise<Done[]> {
    const processes = await (this.processes ??= import("./process-pool.js").then((its) => new its.ProcessPool()));
    return this.closed ? [] : processes.run(jobs);
  }

  private async onThread(jobs: readonly Job[]): Promise<Done[]> {
    const piscina = await (this.piscina ??= this.start());
    if (this.closed) return [];
    return new Promise((done, reject) => {
      const fail = (cause: unknown): void => reject(failureOf(cause));
      this.waiting.add(fail);
      void piscina
        .run(jobs)
        .then(done, fail)
        .finally(() => this.waiting.delete(fail));
      // Piscina does not notice a thread that ends without an error, and its task would wait for ever.
      for (const thread of piscina.threads.filter((each) => !this.watched.has(each))) {
        this.watched.add(thread);
        const died = (code: number): void => this.failAll(`exit code ${code}`);
        thread.once("exit", died).once("error", () => thread.off("exit", died));
      }
    });
  }

  private async start(): Promise<Threads> {
    const { Piscina } = await import("piscina");
    const filename = join(BUILT, "worker.js");
    const piscina: Threads = new Piscina({
      filename,
      minThreads: 0,
      maxThreads: this.threads,
      idleTimeout: Infinity,
      execArgv: [],
    });
    piscina.on("error", (error) => this.failAll(error));
    return piscina;
  }

  private failAll(cause: unknown): void {
    for (const fail of this.waiting) fail(cause);
  }
}
