// Unsaved work, kept in the browser. A draft is a stored format: later releases must still read format 1.
import { isLinked, type Linked } from "./link.js";

export interface Draft extends Linked {
  readonly format: 1;
  readonly id: string;
  /** When it was last kept, in milliseconds. */
  readonly at: number;
  /** The version of the file at `home` that it was edited from, and the key of that file's folder. */
  readonly file?: { readonly folder: string; readonly version: string };
}

type Store = Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">;

const PREFIX = "oddsmith.draft.";

export class Drafts {
  /** The store is fetched on each use, because a browser that blocks it throws even on that. */
  constructor(private readonly store: () => Store) {}

  find(id: string): Draft | undefined {
    try {
      const draft = JSON.parse(this.store().getItem(PREFIX + id) ?? "null") as Draft | null;
      return draft?.format === 1 && isLinked(draft) ? draft : undefined;
    } catch {
      return undefined;
    }
  }

  /** Newest first. */
  all(): Draft[] {
    try {
      return Array.from({ length: this.store().length }, (_, at) => this.store().key(at) ?? "")
        .flatMap((key) => (key.startsWith(PREFIX) ? (this.find(key.slice(PREFIX.length)) ?? []) : []))
        .sort((a, b) => b.at - a.at);
    } catch {
      return [];
    }
  }

  /** Says whether the browser had room for it. */
  keep(draft: Draft): boolean {
    try {
      this.store().setItem(PREFIX + draft.id, JSON.stringify(draft));
      return true;
    } catch {
      return false;
    }
  }

  discard(id: string): void {
    if (this.find(id)) this.store().removeItem(PREFIX + id);
  }
}
