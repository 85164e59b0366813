// What a tab remembers through a reload, beside its address.
import type { Draft } from "./drafts.js";

export interface TabState {
  readonly draft: string;
  readonly file?: Draft["file"];
  /** The draft itself, where the browser's store would not take it. */
  readonly atRisk?: Draft;
}

const KEY = "oddsmith.reloading";

export function writeTabState(state: TabState, address?: string): void {
  try {
    history.replaceState(state, "", address);
  } catch {
    // Some browsers limit how much history is written, and how often. The draft does not depend on it.
  }
}

/**
 * Keeps a second copy as the page is left. If the address changes just after a reload has begun, the browser loads the
 * earlier address and drops the state, so the tab would show the text from before the last edit.
 */
export function setTabStateAside(): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(history.state));
  } catch {
    // The store is blocked or full. The draft is still listed on the first screen.
  }
}

/** Call it once, as the page starts. */
export function restoreTabState(): void {
  try {
    const copy = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (copy && visit?.type === "reload") history.replaceState(JSON.parse(copy), "");
  } catch {
    // As above.
  }
}
