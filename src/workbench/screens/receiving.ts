// Takes in what is pasted, dropped or picked, and sends it to its screen.
import { OddsError } from "../../source/fault.js";
import { readLink } from "../documents/link.js";
import { namesIn } from "../editor/language.js";
import { suitsMatchUps } from "../match-ups/placing.js";
import { fromBase64 } from "../protocol/analysis.js";
import type { Incoming, RostersRead, TablesRead } from "../protocol/worker-messages.js";
import { Replacer } from "../sheets/replacing.js";
import { copyOf, freeName } from "../storage/named-files.js";
import { lastName } from "../storage/storage.js";
import { notice, showError } from "../ui/dialogs.js";
import { button, div, make } from "../ui/dom.js";
import type { EditorScreen } from "./editor-screen.js";
import { FileTaker } from "./file-taker.js";
import { Intake, type Kind, type Settled } from "./intake.js";
import type { MatchUpsScreen } from "./match-ups-screen.js";
import { HINTS } from "./paste-box.js";
import { recognised, type Recognised } from "./recognising.js";
import type { TablesScreen } from "./tables-screen.js";
import type { Workbench } from "./workbench.js";

/** Takes what was placed out again, and says whether it could. */
type Undo = () => boolean;

/** A sheet that has been placed, and is to be read again as the other kind. */
interface Switch {
  readonly to: Kind;
  readonly undo: Undo;
}

interface Taking {
  /** What stands for it in the paste box. */
  readonly inBox?: string;
  /** Whether it is known to be no newer copy. */
  readonly another?: boolean;
  readonly switching?: Switch;
}

export class Receiver {
  private readonly intake: Intake;
  private readonly replacer: Replacer;
  private readonly files: FileTaker;
  /** One thing is settled at a time, in the order that they came. */
  private queue = Promise.resolve();
  private waiting = 0;

  constructor(
    private readonly bench: Workbench,
    private readonly editor: EditorScreen,
    private readonly tables: TablesScreen,
    private readonly matchUps: MatchUpsScreen,
  ) {
    this.intake = new Intake(bench.pool);
    this.replacer = new Replacer(bench, editor);
    this.files = new FileTaker(bench, editor, matchUps, this.intake, {
      open: (what, text) => this.open(what, text),
      takeSheet: (sheet, taking) => this.takeSheet(sheet, taking),
      later: (work) => this.later(work),
    });
    editor.takeAsTable = (roster) => {
      const sheet = { file: lastName(roster.path), bytes: fromBase64(roster.bytes), pick: roster.pick };
      this.switchKind(sheet, { to: "tables", undo: () => editor.removeRoster(roster) });
    };
    // Left alone, the browser would go to a file that is dropped.
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => this.hear(event, event.dataTransfer), true);
    addEventListener("paste", (event) => this.hear(event, event.clipboardData), true);
  }

  readBox(): void {
    const { text } = this.bench.pasteBox;
    // A second press must not read it twice.
    if (this.waiting === 0) this.takeText(text, text);
  }

  pick(): void {
    const picker = make("input", { type: "file", multiple: "" });
    picker.addEventListener("change", () => this.takeFiles([...picker.files!]));
    picker.click();
  }

  private hear(event: DragEvent | ClipboardEvent, data: DataTransfer | null): void {
    const tableHtml = /<table/i.test(data?.getData("text/html") ?? "") ? data!.getData("text/html") : "";
    const [text, files] = [data?.getData("text/plain") || tableHtml, [...(data?.files ?? [])]];
    if (event.type === "paste" && document.querySelector("dialog")) return;
    if (event instanceof DragEvent && this.editor.doc) this.editor.aimAt(event, files.length > 0);
    // A spreadsheet copies a picture of its cells along with them.
    const ofFiles = files.length > 0 && (text === "" || files.some(({ type }) => !type.startsWith("image/")));
    if (!ofFiles && event.target instanceof Element && event.target.closest(".sheet-editor")) return;
    if (!ofFiles && !this.wants(text, event.target as Element)) return;
    event.preventDefault();
    event.stopPropagation();
    if (ofFiles) this.takeFiles(files);
    else if (!this.tables.pasteIntoRows(text, event.target as Element)) this.takeText(text);
  }

  /** `inBox` is what stands for it in the paste box. */
  private takeText(text: string, inBox = ""): void {
    const { pasteBox } = this.bench;
    const what = this.editor.doc ? ({ is: "sheet" } as const) : recognised(text);
    if (what.is === "sheet") return this.takeCells(text, inBox);
    this.later(async () => {
      // What cannot be opened waits in the box, for the rest of it to be added or the whole to take its place.
      pasteBox.swap(what.is === "link" && text.includes(pasteBox.text.trim()) ? pasteBox.text : inBox, text);
      this.open(what, text);
      pasteBox.swap(text, "");
    });
  }

  private takeCells(text: string, inBox = ""): void {
    const file = `roster.${text.includes("\t") ? "tsv" : "txt"}`;
    this.later(() => this.takeSheet({ file, bytes: new TextEncoder().encode(text), pasted: true }, { inBox }));
  }

  private open(what: Recognised, text: string): void {
    if (what.is === "link") return this.bench.openText(readLink(text));
    if (what.is === "rolls" && this.tables.doc)
      return void this.tables.add(what.rolls.map((roll) => ({ title: roll, roll, rows: [] })));
    if (what.is === "rules" || what.is === "rolls") return this.bench.openDraft(what.text);
    throw new OddsError({ reason: HINTS[what.is] });
  }

  private wants(text: string, target: Element): boolean {
    if (this.editor.doc) return this.editor.wantsCells(text, target);
    if (this.bench.pasteBox.goesOnWith(text, target)) return false;
    return /[\t\n]/.test(text.trim()) || (text.trim() !== "" && !(target instanceof HTMLInputElement));
  }

  private later(work: () => Promise<void>): void {
    this.waiting++;
    this.queue = this.queue
      .then(work)
      .catch(showError)
      .finally(() => this.waiting--);
  }

  private takeFiles(files: readonly File[]): void {
    this.later(() => this.files.take(files));
  }

  /** Until it is settled, text that the designer may have no other copy of waits in the paste box. */
  private async takeSheet(given: Incoming, { inBox = "", another = false, switching }: Taking = {}): Promise<void> {
    const { editor, bench } = this;
    const pasted = given.pasted === true;
    // Tables are written into the analysis, so their file needs no name of its own.
    const file =
      switching?.to === "tables"
        ? given.file
        : await freeName(bench.storage, editor.doc?.contents ?? {}, given.file, pasted);
    const sheet = { ...given, file };
    let kept = inBox;
    const keep = (text: string): void => bench.pasteBox.swap(kept, (kept = text));
    if (pasted && !editor.doc && !switching) keep(new TextDecoder().decode(sheet.bytes));
    const asText = !pasted || switching ? undefined : editor.doc ? "Paste it as text" : "Open it as rules";
    const settled = await this.intake.settle(sheet, {
      taken: namesIn(editor.around()),
      asText,
      mended: keep,
      kind: switching?.to,
    });
    if (!settled) {
      const offer = button("Go back to it", () => this.takeCells(kept, kept));
      if (kept && editor.doc)
        notice("The table that you were mending is kept in the box on the first screen.", { offer });
      return;
    }
    keep("");
    if (typeof settled === "string") return editor.doc ? editor.type(settled) : bench.openDraft(settled);
    const remains = switching && !switching.undo();
    const { roster, tables } = settled;
    // With roll tables beside it, a roster needs an analysis to hold both.
    if (roster && !editor.doc && !switching && (this.matchUps.doc ?? (!tables && suitsMatchUps(roster.sheets))))
      return this.toMatchUps({ ...settled, roster });
    // A newer copy's roll tables are not added again, as the analysis has its own written in.
    if (settled.roster && !another && (await this.replacer.offer(settled.sheet, settled.roster.sheets)) !== "add")
      return;
    // An analysis that was opened only to hold it is no place for tables.
    const compare = !editor.doc || (switching !== undefined && editor.doc.contents.text === "");
    const undo = settled.roster ? await this.placeRoster(settled) : this.placeTables(settled.tables!, compare);
    const parts = [settled.roster, settled.tables].filter((part) => part !== undefined);
    const words = [
      ...parts.map(({ hint }) => (editor.doc ? hint : "Taken for a roll table.")),
      this.plainly(
        parts.flatMap(({ warnings }) => warnings),
        sheet,
      ),
      remains && "What it first gave has been changed, so that is left for you to remove.",
    ];
    const offer = this.switches({ ...settled, sheet: { ...settled.sheet, file: given.file } }, undo);
    notice(words.filter(Boolean).join(" "), { offer });
  }

  private async toMatchUps({ sheet, roster, tables }: Settled & { roster: RostersRead }): Promise<void> {
    const taken = await this.matchUps.take(roster.sheets);
    if (!taken) return;
    const elsewhere = (label: string, to: Kind): HTMLElement =>
      button(label, () => this.switchKind(sheet, { to, undo: () => true }), { class: "quiet" });
    const others = [
      elsewhere("Use it in an analysis", "roster"),
      elsewhere(tables ? "Compare its roll tables" : "It is a roll table", "tables"),
    ];
    notice(`${taken.words} ${this.plainly(roster.warnings, sheet)}`, { offer: div("choices", taken.offer, ...others) });
  }

  /** A roster goes into an analysis, with any roll tables that came in the same file. */
  private async placeRoster({ sheet, roster, tables }: Settled): Promise<Undo> {
    const { editor, bench } = this;
    if (!editor.doc) bench.openText({});
    editor.attach({ [sheet.file]: await copyOf(bench.storage, editor.doc!.contents, sheet.file, sheet.bytes) });
    const both = (part: "source" | "starter"): string => roster![part] + (tables?.[part] ?? "");
    const attached = editor.doc!.contents.attached?.[sheet.file];
    const takeOut = editor.insert({ source: both("source"), starter: both("starter") });
    return () => {
      if (!takeOut()) return false;
      // A sheet that has been edited since exists nowhere else.
      if (editor.doc!.contents.attached?.[sheet.file] === attached) editor.attach({ [sheet.file]: undefined });
      return true;
    };
  }

  private placeTables(read: TablesRead, compare: boolean): Undo {
    if (!compare) return this.editor.insert(read);
    if (!this.tables.doc) this.bench.openText({ name: "tables.odds", tables: [] });
    return this.tables.add(read.typed);
  }

  private switchKind(sheet: Incoming, switching: Switch): void {
    // A second press must not place it twice.
    if (this.waiting === 0) this.later(() => this.takeSheet(sheet, { switching, another: true }));
  }

  /** Buttons that read a sheet again as what it was not taken for. */
  private switches({ sheet, tables, roster }: Settled, undo: Undo): HTMLElement {
    const offer = (label: string, to: Kind): HTMLElement => button(label, () => this.switchKind(sheet, { to, undo }));
    return div(
      "choices",
      tables && offer(roster ? "They are all rosters" : "It is a roster", "roster"),
      roster && offer(tables ? "They are all roll tables" : "It is a roll table", "tables"),
    );
  }

  /** What was pasted has no name that the designer would know. */
  private plainly(warnings: readonly string[], { file, pasted }: Incoming): string {
    return warnings
      .map((text) => (pasted ? text.replace(`${file}: `, "").replace(`${file}:`, "Line ") : text))
      .join(" ");
  }
}
