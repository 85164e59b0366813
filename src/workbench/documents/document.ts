import type { Attached } from "../protocol/analysis.js";
import { lastName } from "../storage/storage.js";
import { newId } from "../storage/store.js";
import type { Draft, Drafts } from "./drafts.js";
import { fitsLink, linkedPart, linkTo, withinLink, type Linked } from "./link.js";
import { writeTabState } from "./tab-state.js";

const ADDRESS_AFTER_MS = 300;

const controlsOf = ({ inputs, effort }: Partial<Linked>): string => JSON.stringify([inputs, effort]);

/** The analysis in the editor. Every change reaches its draft at once, and the page's address soon after. */
export class AnalysisDocument {
  private id: string;
  private keptAt?: number;
  /** What it held at that time. */
  private kept: string;
  /** As opened or last saved. Unknown for a draft that has edits. */
  private clean?: Linked;
  private addressDue?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly drafts: Drafts,
    public contents: Linked,
    public file?: Draft["file"],
    draft?: Draft,
  ) {
    this.id = draft?.id ?? newId();
    this.keptAt = draft?.at;
    this.kept = JSON.stringify(linkedPart(contents));
    this.clean = !draft ? contents : draft.controlsOnly ? { ...contents, inputs: {}, effort: undefined } : undefined;
  }

  get edited(): boolean {
    const [{ text, attached, tables }, { clean }] = [this.contents, this];
    return (
      text !== clean?.text || attached !== clean.attached || JSON.stringify(tables) !== JSON.stringify(clean.tables)
    );
  }

  /** Whether there is anything for a draft to keep: an edit, or only a control that has moved. */
  get unsaved(): boolean {
    return this.edited || ![controlsOf({ inputs: {} }), controlsOf(this.clean!)].includes(controlsOf(this.contents));
  }

  /** Whether an edit exists only in this tab, because the browser would not keep it. */
  get atRisk(): boolean {
    return this.drafts.atRisk.has(this.id);
  }

  change(changes: Partial<Linked>): void {
    this.contents = { ...this.contents, ...changes };
    this.keep();
    if (this.atRisk && (changes.text ?? changes.attached ?? changes.tables) !== undefined) this.writeTabState();
    clearTimeout(this.addressDue);
    this.addressDue = setTimeout(() => this.writeAddress(), ADDRESS_AFTER_MS);
  }

  /** `written` is what was saved, which later typing may already have passed. `attached` are the files that it still holds. */
  saved(home: string, written: Linked, file: Draft["file"], attached: Attached | undefined): void {
    [this.clean, this.file] = [{ ...written, attached, inputs: {} }, file];
    this.change({ home, name: lastName(home), ...(this.contents.attached === written.attached && { attached }) });
    this.writeAddress();
  }

  /** Another tab has written to the store. If it changed or removed this draft, this tab's version becomes a new one. */
  holdOwn(): void {
    if (this.unsaved && !this.atRisk && this.drafts.stored(this.id)?.at !== this.keptAt) this.keep();
  }

  /** Its file has gone, or it never had one, so even an unedited text is now worth a draft. */
  orphaned(): void {
    this.clean = undefined;
    this.change({});
  }

  writeAddress(attached = withinLink(this.contents.attached)): void {
    this.leave();
    this.writeTabState(fitsLink(this.contents) ? linkTo({ ...this.contents, attached }) : location.pathname);
  }

  /** Stops it writing to an address that has moved on. */
  leave(): void {
    clearTimeout(this.addressDue);
  }

  private writeTabState(address?: string): void {
    writeTabState({ draft: this.id, file: this.file, atRisk: this.drafts.atRisk.get(this.id) }, address);
  }

  private keep(): void {
    // Another tab has written to this draft, so the two part ways.
    if (![undefined, this.keptAt].includes(this.drafts.stored(this.id)?.at)) {
      this.drafts.atRisk.delete(this.id);
      this.id = newId();
      this.writeAddress();
    }
    if (!this.unsaved) return this.drafts.discard(this.id);
    const held = JSON.stringify(linkedPart(this.contents));
    // Only an edit makes a draft newer, and two tabs must never write the same time for one.
    const at = (held === this.kept ? this.keptAt : undefined) ?? Math.max(Date.now(), (this.keptAt ?? 0) + 1);
    const lighter = this.file && !this.edited && { controlsOnly: true, attached: undefined };
    if (this.drafts.keep({ format: 1, id: this.id, at, ...this.contents, file: this.file, ...lighter }))
      [this.keptAt, this.kept] = [at, held];
  }
}
