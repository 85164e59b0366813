import type { Draft, Drafts } from "./drafts.js";
import { linkTo, type Linked } from "./link.js";

/** What a tab remembers through a reload, beside its address. */
export interface Bookmark {
  readonly draft: string;
  readonly file?: Draft["file"];
}

const ADDRESS_AFTER_MS = 300;

/** The analysis on the bench. Every change reaches its draft at once, and the page's address soon after. */
export class Paper {
  /** Whether an edit exists only on the screen, because the browser would not keep it. */
  atRisk = false;
  private id: string;
  private keptAt?: number;
  /** The text as opened or last saved. Unknown for a draft. */
  private clean?: string;
  private addressDue?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly drafts: Drafts,
    public contents: Linked,
    public file?: Draft["file"],
    draft?: Draft,
  ) {
    this.id = draft?.id ?? crypto.randomUUID();
    this.keptAt = draft?.at;
    this.clean = draft ? undefined : contents.text;
  }

  get edited(): boolean {
    return this.contents.text !== this.clean;
  }

  change(changes: Partial<Linked>): void {
    this.contents = { ...this.contents, ...changes };
    this.keep();
    clearTimeout(this.addressDue);
    this.addressDue = setTimeout(() => this.writeAddress(), ADDRESS_AFTER_MS);
  }

  /** `text` is what was written, which later typing may already have passed. */
  saved(home: string, text: string, file: Draft["file"]): void {
    [this.clean, this.file] = [text, file];
    this.change({ home, name: home.replace(/^.*\//, "") });
    this.writeAddress();
  }

  writeAddress(): void {
    this.leave();
    // Where the draft has fallen behind, a reload must go by the address instead.
    const bookmark: Bookmark | null = this.atRisk ? null : { draft: this.id, file: this.file };
    history.replaceState(bookmark, "", linkTo(this.contents));
  }

  /** Stops it writing to an address that has moved on. */
  leave(): void {
    clearTimeout(this.addressDue);
  }

  private keep(): void {
    // Another tab has written to this draft, so the two part ways.
    if (![undefined, this.keptAt].includes(this.drafts.find(this.id)?.at)) {
      this.id = crypto.randomUUID();
      this.writeAddress();
    }
    this.atRisk = false;
    if (!this.edited) return this.drafts.discard(this.id);
    const at = Date.now();
    if (this.drafts.keep({ format: 1, id: this.id, at, ...this.contents, file: this.file })) this.keptAt = at;
    else this.atRisk = true;
  }
}
