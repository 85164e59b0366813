// Tells a newer copy of a sheet by its headings, as its file may be called anything.
import { fold } from "../../source/words.js";

const keysOf = (headings: readonly string[]): Set<string> =>
  new Set(headings.map((heading) => fold(heading).replace(/[^\p{L}\p{N}]+/gu, "")).filter(Boolean));

/** A column or two may have come, gone or been renamed, so it is enough that they share two thirds of the longer list. */
export function isNewerCopy(earlier: readonly string[], newer: readonly string[]): boolean {
  const [before, now] = [keysOf(earlier), keysOf(newer)];
  const shared = [...before].filter((key) => now.has(key)).length;
  return shared > 0 && shared * 3 >= Math.max(before.size, now.size) * 2;
}
