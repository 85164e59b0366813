import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { BUILT } from "./files.js";

export type LastWords = readonly (readonly [stream: "stdout" | "stderr", text: string])[];
export type Sighting = "watching" | "interrupted" | "released";

/**
 * A thread that answers Ctrl-C however busy the main one is: it prints the last words that it was left, and ends the
 * process. Nothing else may listen for the signal until it is released.
 */
export class Lookout {
  /** Settles once it is watching, or has failed to start. The system then ends the process with nothing said. */
  readonly ready: Promise<void>;
  private readonly gone: Promise<void>;
  private readonly released = new Int32Array(new SharedArrayBuffer(4));
  private readonly thread: Worker;

  /** `exit` is called after the last words, if the main thread is free soon enough. If not, the signal ends it. */
  constructor(words: LastWords, exit: () => void) {
    this.thread = new Worker(join(BUILT, "lookout.js"), { workerData: this.released, execArgv: [] });
    const sighted = (wanted: Sighting): Promise<void> =>
      new Promise((done) => {
        this.thread.on("message", (sighting: Sighting) => sighting === wanted && done());
      });
    const ended = new Promise<void>((done) => this.thread.on("error", () => {}).on("exit", () => done()));
    this.ready = Promise.race([sighted("watching"), ended]);
    this.gone = Promise.race([sighted("released"), ended]);
    void sighted("interrupted").then(exit);
    this.leave(words);
  }

  leave(words: LastWords): void {
    this.thread.postMessage(words);
  }

  /** Never settles if Ctrl-C came first. */
  async release(): Promise<void> {
    Atomics.store(this.released, 0, 1);
    Atomics.notify(this.released, 0);
    await this.gone;
  }
}
