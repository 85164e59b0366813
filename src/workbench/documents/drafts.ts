// Unsaved work, kept in the browser. A draft is a stored format: later releases must still read format 1.
import { keysUnder, storedAt, type Store } from "../storage/store.js";
import { isLinked, type Linked } from "./link.js";

export interface Draft extends Linked {
  readonly format: 1;
  readonly id: string;
  /** When it was last edited, in milliseconds. */
  readonly at: number;
  /** The version of the file at `home` that it was edited from, and the key of that file's folder. */
  readonly file?: { readonly folder: string; readonly version: string };
  /** Whether it differs from that file only in its controls, and so should follow the file when that changes. */
  readonly controlsOnly?: boolean;
}

const PREFIX = "oddsmith.draft.";
/** In base 64. It is ample for a roster that was pasted. */
const SMALL_FILE = 200_000;

export class Drafts {
  /** Those that the browser would not keep whole. They last as long as the page. */
  readonly atRisk = new Map<string, Draft>();

  constructor(private readonly store: () => Store) {}

  find(id: string): Draft | undefined {
    return this.atRisk.get(id) ?? this.stored(id);
  }

  /** As other tabs see it. */
  stored(id: string): Draft | undefined {
    const draft = storedAt<Draft>(this.store, PREFIX + id);
    return isLinked(draft) ? draft : undefined;
  }

  /** Newest first. */
  all(): Draft[] {
    const ids = new Set([...this.atRisk.keys(), ...keysUnder(this.store, PREFIX)]);
    return [...ids].flatMap((id) => this.find(id) ?? []).sort((a, b) => b.at - a.at);
  }

  /** Says whether the browser had room for its text. Large sheets may be left out, as they came from files. */
  keep(draft: Draft): boolean {
    if (this.write(draft)) {
      this.atRisk.delete(draft.id);
      return true;
    }
    this.atRisk.set(draft.id, draft);
    const small = Object.entries(draft.attached ?? {}).filter(([, bytes]) => bytes.length <= SMALL_FILE);
    return this.write({ ...draft, attached: Object.fromEntries(small) });
  }

  discard(id: string): void {
    this.atRisk.delete(id);
    if (this.stored(id)) this.store().removeItem(PREFIX + id);
  }

  private write(draft: Draft): boolean {
    try {
      this.store().setItem(PREFIX + draft.id, JSON.stringify(draft));
      return true;
    } catch {
      return false;
    }
  }
}
