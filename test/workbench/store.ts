import type { Store } from "../../src/workbench/storage/store.js";

/** A browser's local storage, over a map. */
export const storeOf = (items: Map<string, string>): Store => ({
  length: items.size,
  key: (at) => [...items.keys()][at] ?? null,
  getItem: (key) => items.get(key) ?? null,
  setItem: (key, value) => void items.set(key, value),
  removeItem: (key) => void items.delete(key),
});
