import { statSync } from "node:fs";
import { analysesIn } from "./shipped.js";

const POLL_MS = 150;

function stampOf(path: string): string {
  try {
    const stats = statSync(path);
    // A folder's own time also moves when a report is written there.
    return stats.isDirectory() ? analysesIn(path).join("\n") : `${stats.mtimeMs} ${stats.size} ${stats.ino}`;
  } catch {
    return "missing";
  }
}

/** Notices when any of some files changes. It polls, as editors that save by renaming defeat the system's own watchers. */
export class Watcher {
  private readonly stamps = new Map<string, string>();
  private readonly controller = new AbortController();
  /** Aborted at the first change. */
  readonly signal = this.controller.signal;
  readonly changed = new Promise<void>((done) => {
    const timer = setInterval(() => {
      if ([...this.stamps].every(([path, stamp]) => stampOf(path) === stamp)) return;
      clearInterval(timer);
      this.controller.abort();
      // A save is given a moment to finish.
      setTimeout(done, POLL_MS);
    }, POLL_MS);
  });

  /** Call this before reading the file, so that no change falls between. */
  add(path: string): void {
    if (!this.stamps.has(path)) this.stamps.set(path, stampOf(path));
  }
}
