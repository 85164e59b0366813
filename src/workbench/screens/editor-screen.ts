// The editor beside its live report.
import { isolateHistory } from "@codemirror/commands";
import { Transaction } from "@codemirror/state";
import { titleOf } from "../../report/text/values.js";
import { listed } from "../../source/words.js";
import type { AnalysisDocument } from "../documents/document.js";
import { editsFor, stillMeant } from "../documents/input-values.js";
import type { Linked } from "../documents/link.js";
import { save } from "../documents/saving.js";
import { copyLink } from "../documents/sharing.js";
import { Editor } from "../editor/editor.js";
import { looksLikeCells, placed } from "../editor/placing.js";
import { reference } from "../editor/reference.js";
import { LiveReport } from "../live/live-report.js";
import { showManual } from "../manual/manual.js";
import type { Attached } from "../protocol/analysis.js";
import type { Snippet } from "../protocol/worker-messages.js";
import { dataLinesIn, redirection, type NamedRoster } from "../sheets/named-rosters.js";
import { SheetPanel } from "../sheets/sheet-panel.js";
import { renamings, type Renamed } from "../storage/named-files.js";
import { choose, clearNotice, notice, showError } from "../ui/dialogs.js";
import { button, div, make } from "../ui/dom.js";
import { topBar, type Workbench } from "./workbench.js";

const TYPING_LULL_MS = 220;

export class EditorScreen {
  readonly element: HTMLElement;
  doc?: AnalysisDocument;
  /** Hears that a roster is to be read again as a roll table. */
  takeAsTable?: (roster: NamedRoster) => void;
  private readonly name = make("b");
  private readonly saveStatus = make("span", { class: "save-status" });
  /** No passing notice may take its place. */
  private readonly risk = make(
    "div",
    { class: "at-risk", role: "alert", hidden: "" },
    "This browser has no room for the whole draft. Save before you leave.",
  );
  private readonly editor = new Editor((text) => this.edited(text));
  private readonly live: LiveReport;
  private readonly sheets: SheetPanel;
  private saving = false;
  /** The settings that the designer last chose to save without. */
  private declined = "";

  constructor(private readonly bench: Workbench) {
    this.live = new LiveReport(bench.pool, {
      controls: (changes) => {
        this.doc?.change(changes);
        this.showSaveStatus();
      },
      fault: (fault) => this.editor.underline(fault),
      goTo: (fault) => {
        this.showPane("rule");
        this.editor.goTo(fault);
      },
      point: (line) => this.editor.point(line),
      lookUp: (place) => showManual(bench, place),
    });
    this.sheets = new SheetPanel(bench, {
      contents: () => this.doc?.contents,
      attach: (files) => this.attach(files),
      redirect: (roster, written, files) => this.redirect(roster, written, files),
      takeAsTable: (roster) => this.takeAsTable?.(roster),
    });
    const pane = make("section", { class: "editor-pane", "aria-label": "Rule" }, this.editor.view.dom);
    const parts = [this.bar(), this.risk, make("main", {}, pane, this.live.element, this.live.drawer.element)];
    this.element = make("div", { class: "editor-screen", hidden: "", "data-pane": "results" }, ...parts);
    addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key.toLowerCase() !== "s" || !this.doc) return;
      event.preventDefault();
      void this.save(event.shiftKey);
    });
    addEventListener("focus", () => void this.lookAtStorage());
    addEventListener("focus", () => this.lookAtSheets());
  }

  open(doc: AnalysisDocument): void {
    [this.doc, this.declined, this.element.hidden] = [doc, "", false];
    this.editor.open(doc.contents.text);
    this.live.open(doc.contents);
    doc.writeAddress();
    this.showSaveStatus();
    if (matchMedia("(pointer: fine)").matches) this.editor.view.focus();
  }

  close(): void {
    this.doc?.leave();
    this.doc = undefined;
    this.live.close();
    this.sheets.forget();
    this.element.hidden = true;
  }

  /** The text, less what is selected. */
  around(): string {
    const { state } = this.editor.view;
    return this.doc ? state.sliceDoc(0, state.selection.main.from) + state.sliceDoc(state.selection.main.to) : "";
  }

  wantsCells(text: string, target: Element): boolean {
    const { state } = this.editor.view;
    return !(target instanceof HTMLInputElement) && looksLikeCells(text, state.sliceDoc(0, state.selection.main.from));
  }

  /** Moves the caret to where something was dropped. Text that is only being moved keeps its selection. */
  aimAt({ clientX: x, clientY: y, dataTransfer }: DragEvent, files: boolean): void {
    const { view } = this.editor;
    if (files || looksLikeCells(dataTransfer?.getData("text/plain") ?? "", ""))
      view.dispatch({ selection: { anchor: view.posAtCoords({ x, y }) ?? view.state.doc.length } });
  }

  type(text: string): void {
    this.editor.view.dispatch(this.editor.view.state.replaceSelection(text));
  }

  /** Gives a way to take the lines out again, which says whether it could. */
  insert({ source, starter }: Pick<Snippet, "source" | "starter">): () => boolean {
    const { view } = this.editor;
    const { from, to } = view.state.selection.main;
    // With nothing recorded yet, a first use is surely what is wanted.
    const lines = /^\s*(?:output|ask|track|player)\s/im.test(this.around()) ? source : source + starter;
    const changes = placed(view.state.doc.toString(), from, to, lines);
    const selection = { anchor: changes.from + changes.insert.length };
    view.dispatch({ changes, selection, scrollIntoView: true, annotations: isolateHistory.of("full") });
    view.focus();
    const { doc } = this;
    return () => doc === this.doc && [changes.insert, source].some((text) => this.takeOut(text));
  }

  /** Has a roster read from another file, which is among `files` or already with the analysis. */
  redirect(roster: NamedRoster, written: string, files: Partial<Attached>): void {
    const { edit, files: rules } = redirection(this.doc!.contents, roster, written);
    this.attach({ ...rules, ...files });
    if (edit) this.editor.view.dispatch({ changes: edit, annotations: isolateHistory.of("full") });
  }

  /** Takes out a roster's `data` line and the hint under it, and says whether it could. Its file stays. */
  removeRoster({ name }: NamedRoster): boolean {
    const { doc } = this.editor.view.state;
    const line = dataLinesIn(doc.toString()).find((each) => each.name === name);
    const lines = line && /^.*\n?(?:# The fields of .*\n?)?/.exec(doc.sliceString(doc.lineAt(line.at).from));
    return lines ? this.takeOut(lines[0]) : false;
  }

  /** A path that is given nothing goes back to the stored file. */
  attach(files: Partial<Attached>): void {
    const all = Object.entries({ ...this.doc!.contents.attached, ...files });
    const kept = all.flatMap(([path, bytes]) => (bytes === undefined ? [] : [[path, bytes] as const]));
    this.change({ attached: kept.length > 0 ? Object.fromEntries(kept) : undefined });
  }

  private takeOut(text: string): boolean {
    const { view } = this.editor;
    const from = view.state.doc.toString().lastIndexOf(text);
    if (from < 0) return false;
    const changes = { from, to: from + text.length };
    view.dispatch({ changes, selection: { anchor: from }, annotations: isolateHistory.of("full") });
    return true;
  }

  private toggleSheets(): void {
    this.live.drawer.toggle("Rosters", this.sheets.element);
    this.lookAtSheets();
  }

  private lookAtSheets(): void {
    if (this.live.drawer.holds(this.sheets.element)) void this.sheets.look();
  }

  private showPane(pane: "rule" | "results"): void {
    this.element.dataset.pane = pane;
  }

  private bar(): HTMLElement {
    const { bench } = this;
    const help = reference((place) => showManual(bench, place));
    const hint = "Choose a roll table or a roster. You can also paste cells straight into the editor.";
    const actions = div(
      "actions",
      button("Rule", () => this.showPane("rule"), { class: "pane rule" }),
      button("Results", () => this.showPane("results"), { class: "pane results" }),
      button("Open…", () => bench.leave(), { class: "quiet" }),
      button("Add a table…", () => bench.pickFiles(), { class: "quiet", title: hint }),
      button("Edit rosters", () => this.toggleSheets(), { class: "quiet" }),
      button("Reference", () => this.live.drawer.toggle("The language in brief", help), { class: "quiet" }),
      button("Manual", () => showManual(bench), { class: "quiet" }),
      button("Copy link", () => void copyLink(this.doc!, bench.pool), { class: "quiet" }),
      button("Save as…", () => void this.save(true), { class: "quiet" }),
    );
    const saver = button("Save", () => void this.save(false), { class: "primary" });
    return topBar(bench, this.name, this.saveStatus, actions, saver);
  }

  private edited(text: string): void {
    const { contents } = this.doc!;
    this.change({ text, inputs: stillMeant(contents.inputs, contents.text, text) });
  }

  private change(changes: Partial<Linked>): void {
    this.doc!.change(changes);
    this.live.change(this.doc!.contents, TYPING_LULL_MS);
    this.showSaveStatus();
    this.lookAtSheets();
  }

  private showSaveStatus(): void {
    if (!this.doc) return;
    const { contents, edited, unsaved, atRisk, file } = this.doc;
    const saved = Object.keys(contents.inputs).length > 0 ? "Saved, but not the controls' values" : "Saved";
    this.name.textContent = contents.name;
    const draft = unsaved ? "Edited; draft kept" : "Not saved yet";
    this.saveStatus.textContent = atRisk ? "Not saved" : file && !edited ? saved : draft;
    document.title = `${edited ? "• " : ""}${contents.name} – Oddsmith`;
    this.risk.hidden = !atRisk;
  }

  /** Another tab or program may have changed the file, or another folder be served, while this tab was out of sight. */
  private async lookAtStorage(): Promise<void> {
    const { doc, bench } = this;
    if (!doc?.file || doc.edited) return;
    const { file, contents } = doc;
    const catalogue = await bench.catalogue().catch(() => undefined);
    const now =
      catalogue?.folder.key === file.folder && (await bench.storage.open(contents.home).catch(() => undefined));
    if (!catalogue || (now && now.version === file.version) || this.doc?.file !== file || this.saving) return;
    if (now) {
      const offer = button("Open the file on disk", () => bench.openFile(contents.home));
      return notice(`${contents.name} has changed on disk.`, { offer });
    }
    doc.orphaned();
    this.showSaveStatus();
    notice(`${contents.name} is not in ${bench.storage.place(catalogue)}. Its text is kept as a draft.`, {
      stays: true,
    });
  }

  /** Says whether to go on and save. */
  private async offerToWriteInputs(doc: AnalysisDocument): Promise<boolean> {
    const settings = JSON.stringify(doc.contents.inputs);
    const moved = settings === this.declined ? [] : await this.live.movedInputs();
    const changes = moved.length > 0 && doc === this.doc ? editsFor(doc.contents.text, moved) : [];
    if (changes.length === 0) return doc === this.doc;
    const values = listed(moved.map((input) => `${titleOf(input.name, input)} to ${input.text}`));
    const [write, leave] = ["Write them in", "Save without them"];
    const body = `You have set ${values}. The file still has its own.`;
    const choice = await choose("Save the controls' values too?", body, [write, leave]);
    if (choice === write) this.editor.view.dispatch({ changes, annotations: isolateHistory.of("full") });
    if (choice === leave) this.declined = settings;
    return choice !== undefined;
  }

  /** It cannot be undone, as the old names now mean the folder's files. */
  private follow(doc: AnalysisDocument, { paths, attached }: Renamed): void {
    if (doc !== this.doc) throw new Error(`${doc.contents.name} was closed before it could be saved.`);
    doc.change({ attached });
    const changes = renamings(doc.contents.text, "", paths);
    this.editor.view.dispatch({ changes, annotations: Transaction.addToHistory.of(false) });
  }

  private async save(rename: boolean): Promise<void> {
    const { doc, bench } = this;
    if (!doc || this.saving) return;
    const { home, attached } = doc.contents;
    this.saving = true;
    const follow = (renamed: Renamed): void => this.follow(doc, renamed);
    const saving = async (): ReturnType<typeof save> =>
      (await this.offerToWriteInputs(doc))
        ? save({ doc, storage: bench.storage, catalogue: await bench.catalogue(), follow }, rename)
        : "cancelled";
    const outcome = await saving().catch(showError);
    this.saving = false;
    if (doc !== this.doc) return;
    if (outcome === "look") return bench.openFile(home);
    if (outcome === "saved") clearNotice();
    this.showSaveStatus();
    // In another place, the files that it names may be other files.
    if (doc.contents.home !== home || doc.contents.attached !== attached) this.live.change(doc.contents);
    this.lookAtSheets();
  }
}
