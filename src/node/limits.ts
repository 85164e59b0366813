import { readFileSync } from "node:fs";

/**
 * Whether `ulimit -v` is set, which Linux enforces. Threads would share that address space, and one that cannot start
 * aborts the process.
 */
export function addressSpaceLimited(): boolean {
  try {
    return /^Max address space +\d/m.test(readFileSync("/proc/self/limits", "utf8"));
  } catch {
    return false;
  }
}
