// What the Lookout's thread runs. A thread gets no signal events, but a script that is run with `breakOnSigint` is cut
// short by Ctrl-C in any thread, and so this one sleeps inside such a script.
import { writeSync } from "node:fs";
import { runInThisContext } from "node:vm";
import { parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import type { LastWords, Sighting } from "./lookout.js";

/** npm passes on a Ctrl-C that the command has had already, and that must not count as a second. */
const ECHO_MS = 50;
/** How long the main thread has to end the process tidily. */
const GRACE_MS = 150;

const released = workerData as Int32Array;
const tell = (sighting: Sighting): void => parentPort!.postMessage(sighting);
const sleep = (ms: number): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

function isCutShort(work: () => void): boolean {
  Object.assign(globalThis, { work });
  try {
    runInThisContext("work()", { breakOnSigint: true });
    return false;
  } catch {
    return true;
  }
}

function hearsCtrlC(): boolean {
  let heard = false;
  const echoed = isCutShort(() => {
    tell("watching");
    heard = isCutShort(() => Atomics.wait(released, 0, 0));
    if (heard) sleep(ECHO_MS);
  });
  return heard || echoed;
}

/** The streams of `process` go by way of the main thread, which may be busy. */
function write(file: number, text: string): void {
  for (let left = Buffer.from(text); left.length > 0;)
    try {
      left = left.subarray(writeSync(file, left));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") return;
      sleep(5);
    }
}

if (hearsCtrlC()) {
  // Nothing listens for the signal now, so a second one ends the process at once.
  let words: LastWords = [];
  for (let next; (next = receiveMessageOnPort(parentPort!));) words = next.message as LastWords;
  for (const [stream, text] of words) write(stream === "stdout" ? 1 : 2, text);
  tell("interrupted");
  sleep(GRACE_MS);
  process.kill(process.pid, "SIGINT");
} else tell("released");
