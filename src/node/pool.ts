import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { Piscina } from "piscina";
import type { Done, Helpers, Job } from "../analysis/jobs.js";
import { fault } from "../source/fault.js";
import { BUILT } from "./paths.js";

const MOST_THREADS = 256;

/** A piscina pool that is not loaded, let alone started, until there is work for it. */
export class Pool implements Helpers {
  private piscina?: Promise<Piscina<readonly Job[], Done[]>>;
  private closed = false;

  constructor(readonly threads = availableParallelism()) {
    if (!Number.isInteger(threads) || threads < 1 || threads > MOST_THREADS)
      throw fault(undefined, `The number of threads must be a whole number from 1 to ${MOST_THREADS}, not ${threads}.`);
  }

  async run(jobs: readonly Job[]): Promise<Done[]> {
    this.piscina ??= import("piscina").then(
      ({ Piscina }) =>
        new Piscina({
          filename: join(BUILT, "worker.js"),
          minThreads: 0,
          maxThreads: this.threads,
          idleTimeout: 60_000,
          execArgv: [],
        }),
    );
    const piscina = await this.piscina;
    try {
      return this.closed ? [] : await piscina.run(jobs);
    } catch (error) {
      throw new Error(`a worker thread stopped (${error instanceof Error ? error.message : String(error)})`, {
        cause: error,
      });
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    await (await this.piscina)?.destroy();
  }
}
