// Roll tables side by side, with no code. They are a document like any other, so drafts and links keep them.
import { listed } from "../../source/words.js";
import type { AnalysisDocument } from "../documents/document.js";
import { copyLink } from "../documents/sharing.js";
import { DownloadMenu } from "../live/download-menu.js";
import { JobRunner } from "../live/job-runner.js";
import { addTooltips, unfinishedInPrint } from "../live/report-view.js";
import { addTakers } from "../live/taking.js";
import { MOST_BANDS, type Comparison, type TypedTable } from "../protocol/worker-messages.js";
import { CHANGED, TableCard } from "../tables/table-card.js";
import { clearNotice, notice, showError } from "../ui/dialogs.js";
import { button, copy, div, make, textInput } from "../ui/dom.js";
import { History } from "../ui/history.js";
import { topBar, type Workbench } from "./workbench.js";

type Tables = readonly TypedTable[];

function copied(what: string, contents: Record<string, string>): void {
  notice(copy(contents) ? `Copied ${what}.` : "The browser would not copy that. Press the button again.");
}

export class TablesScreen {
  readonly element: HTMLElement;
  doc?: AnalysisDocument;
  private readonly adding = this.waysToAdd();
  private readonly list = div("table-cards");
  private readonly report = make("article", { class: "report", "aria-label": "Comparison" });
  private readonly status = make("span", { class: "save-status" });
  private readonly runner: JobRunner;
  private readonly history = new History<Tables>((tables) => this.goBackTo(tables));
  private cards: TableCard[] = [];
  /** Absent while it is out of date. */
  private comparison?: Comparison;
  /** What a button asked for while the comparison was out of date. */
  private waiting?: (comparison: Comparison) => void;

  constructor(private readonly bench: Workbench) {
    this.runner = new JobRunner(bench.pool);
    addTooltips(this.report);
    const give = (label: string, use: (comparison: Comparison) => void, kind = "quiet"): HTMLElement =>
      button(label, () => this.withAllSound(use), { class: kind });
    const all = "the tables and their comparison";
    const { undo, redo } = this.history;
    undo.className = redo.className = "quiet";
    const downloads = new DownloadMenu(bench.pool, {
      analysis: () => this.doc!.contents,
      finished: () => new Promise((done) => this.withAllSound(({ result }) => done(result && { result }))),
    });
    const bar = topBar(
      bench,
      make("b", {}, "Compare tables"),
      this.status,
      undo,
      redo,
      give("Copy for a spreadsheet", ({ copies }) => copied(all, { "text/plain": copies.cells })),
      give("Copy for a rulebook", ({ copies }) =>
        copied(all, { "text/plain": copies.markdown, "text/html": copies.html }),
      ),
      button("Copy link", () => void copyLink(this.doc!, bench.pool), { class: "quiet" }),
      downloads.element,
      give("Use in an analysis", ({ source }) => bench.openText({ text: source }), "primary"),
    );
    this.element = div(
      "tables-screen",
      unfinishedInPrint(),
      bar,
      make("main", {}, this.adding, this.list, this.report),
    );
    addEventListener("keydown", (event) => this.hearUndo(event));
    addEventListener("beforeinput", (event) => this.hearUndo(event));
    addEventListener("beforeunload", () => this.settle());
  }

  private get tables(): Tables {
    return this.doc?.contents.tables ?? [];
  }

  open(doc: AnalysisDocument): void {
    this.doc = doc;
    this.adding.prepend(this.bench.pasteBox.element);
    document.body.prepend(this.element);
    document.title = "Compare tables – Oddsmith";
    this.report.replaceChildren();
    this.history.clear();
    doc.writeAddress();
    this.lay();
    this.work();
  }

  close(): void {
    this.settle();
    this.doc?.leave();
    this.runner.stop();
    this.doc = this.waiting = undefined;
    this.element.remove();
  }

  /** Gives a way to take them out again. One that has been edited since is left, and it then says false. */
  add(tables: readonly TypedTable[]): () => boolean {
    const titled = tables.map((table, at) => ({
      ...table,
      title: table.title || `Table ${this.tables.length + at + 1}`,
    }));
    const { doc } = this;
    this.change([...this.tables, ...titled]);
    return () => {
      if (doc !== this.doc) return false;
      const all = titled.every((table) => this.tables.includes(table));
      const rest = this.tables.filter((table) => !titled.includes(table));
      if (rest.length === 0) doc!.change({ text: "" });
      this.change(rest);
      return all;
    };
  }

  /** Says whether the text was cells for the rows that it was pasted into. */
  pasteIntoRows(text: string, target: Element): boolean {
    return this.doc !== undefined && this.cards.some(({ rows }) => rows.paste(text, target));
  }

  private settle(): void {
    if (this.doc) for (const { rows } of this.cards) rows.settle();
  }

  private hearUndo(event: KeyboardEvent | InputEvent): void {
    const wanted = this.history.buttonFor(event);
    if (!wanted || !this.doc || document.querySelector("dialog")) return;
    // Text that is not yet a table is the browser's to undo.
    if (this.adding.contains(document.activeElement) && (document.activeElement as HTMLInputElement).value) return;
    event.preventDefault();
    this.settle();
    wanted.click();
  }

  private goBackTo(tables: Tables): Tables {
    const left = this.tables;
    // What a notice offers is for the tables as they were.
    clearNotice();
    this.show(tables);
    return left;
  }

  private waysToAdd(): HTMLElement {
    const die = textInput({ placeholder: "2d6", "aria-label": "Die", size: "7" });
    const form = make("form", { class: "choices" }, die, make("button", {}, "Start from this die"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const roll = die.value.trim() || die.placeholder;
      this.add([{ title: roll, roll, rows: [] }]);
      die.value = "";
    });
    const pick = button("Choose files…", () => this.bench.pickFiles());
    return div("adding", pick, form);
  }

  private change(tables: Tables, gesture?: object): void {
    this.history.record(this.tables, gesture);
    this.show(tables);
  }

  private show(tables: Tables): void {
    this.doc!.change({ tables });
    this.lay();
    // Starting afresh at every move would show nothing until a drag stopped.
    if (!this.runner.busy) this.work();
  }

  private lay(worked?: Comparison): void {
    this.comparison = worked;
    this.element.dataset.state = worked ? "done" : "working";
    const { atRisk, edited } = this.doc!;
    this.status.textContent = atRisk ? "This browser will not keep a draft" : edited ? "Draft kept" : "";
    while (this.cards.length > this.tables.length) this.cards.pop()!.element.remove();
    while (this.cards.length < this.tables.length) this.list.append(this.card(this.cards.length).element);
    this.cards.forEach((card, at) => card.show(this.tables[at]!, worked?.tables[at]));
  }

  private card(at: number): TableCard {
    const remove = (): void => {
      const [{ doc }, table] = [this, this.tables[at]!];
      this.change(this.tables.toSpliced(at, 1));
      const putBack = (): void => {
        clearNotice();
        if (doc === this.doc && !this.tables.includes(table)) this.change(this.tables.toSpliced(at, 0, table));
      };
      notice(`Removed “${table.title || `Table ${at + 1}`}”.`, { offer: button("Put it back", putBack) });
    };
    const copyOne = ({ tables: { [at]: table } }: Comparison): void => {
      if (!table?.copies) return notice(`Mend “${table?.title}” first.`);
      copied(`“${table.title}”`, { "text/plain": table.copies.cells, "text/html": table.copies.html });
    };
    return (this.cards[at] = new TableCard({
      changed: (table, gesture) => this.change(this.tables.with(at, table), gesture),
      copy: () => this.withComparison(copyOne),
      duplicate: () => this.add([{ ...this.tables[at]!, title: this.tables[at]!.title + CHANGED }]),
      remove,
    }));
  }

  private work(): void {
    const { tables } = this;
    this.runner.ask({ kind: "compare", tables }).then((comparison) => {
      // The report code has already escaped the designer's text.
      this.report.innerHTML = comparison.html;
      addTakers(this.report);
      if (tables !== this.tables) return this.work();
      const filled = tables.map((table, at) => {
        const { rows, refit, trouble } = comparison.tables[at]!;
        if (table.fittedTo !== undefined && !refit && !trouble) return { ...table, fittedTo: undefined };
        return rows && rows.length <= MOST_BANDS ? { ...table, rows } : table;
      });
      this.doc!.change({ tables: filled, text: comparison.source });
      this.lay(comparison);
      const { waiting } = this;
      this.waiting = undefined;
      waiting?.(comparison);
    }, showError);
  }

  private withComparison(use: (comparison: Comparison) => void): void {
    this.settle();
    if (this.comparison) use(this.comparison);
    else this.waiting = use;
  }

  private withAllSound(use: (comparison: Comparison) => void): void {
    this.withComparison((comparison) => {
      const unsound = comparison.tables.filter(({ trouble }) => trouble).map(({ title }) => `“${title}”`);
      if (comparison.tables.length === 0) notice("Add a table first.");
      else if (unsound.length > 0) notice(`Mend or remove ${listed(unsound)} first.`);
      else use(comparison);
    });
  }
}
