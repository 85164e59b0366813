// Roll tables side by side, with no code. They are a document like any other, so drafts and links keep them.
import type { AnalysisDocument } from "../documents/document.js";
import { copyLink } from "../documents/sharing.js";
import { JobRunner } from "../live/job-runner.js";
import { addTooltips, unfinishedInPrint } from "../live/report-view.js";
import { MOST_BANDS, type Comparison, type TypedTable } from "../protocol/worker-messages.js";
import { TableCard } from "../tables/table-card.js";
import { notice, showError } from "../ui/dialogs.js";
import { button, copy, div, make, textInput } from "../ui/dom.js";
import { topBar, type Workbench } from "./workbench.js";

export class TablesScreen {
  readonly element: HTMLElement;
  doc?: AnalysisDocument;
  private readonly adding = this.waysToAdd();
  private readonly list = div("table-cards");
  private readonly report = make("article", { class: "report", "aria-label": "Comparison" });
  private readonly status = make("span", { class: "save-status" });
  private readonly runner: JobRunner;
  private cards: TableCard[] = [];
  /** Absent while it is out of date. */
  private comparison?: Comparison;

  constructor(private readonly bench: Workbench) {
    this.runner = new JobRunner(bench.pool);
    addTooltips(this.report);
    const give = (label: string, use: (comparison: Comparison) => void, kind = "quiet"): HTMLElement =>
      button(label, () => this.withComparison(use), { class: kind });
    const copied = (contents: Record<string, string>): void => {
      copy(contents);
      notice("Copied the tables and their comparison.");
    };
    const bar = topBar(
      bench,
      make("b", {}, "Compare tables"),
      this.status,
      give("Copy for a spreadsheet", ({ copies }) => copied({ "text/plain": copies.cells })),
      give("Copy for a rulebook", ({ copies }) => copied({ "text/plain": copies.markdown, "text/html": copies.html })),
      button("Copy link", () => void copyLink(this.doc!, bench.pool), { class: "quiet" }),
      give("Use in an analysis", ({ source }) => bench.openText({ text: source }), "primary"),
    );
    this.element = div(
      "tables-screen",
      unfinishedInPrint(),
      bar,
      make("main", {}, this.adding, this.list, this.report),
    );
  }

  private get tables(): readonly TypedTable[] {
    return this.doc?.contents.tables ?? [];
  }

  open(doc: AnalysisDocument): void {
    this.doc = doc;
    this.adding.prepend(this.bench.pasteBox.element);
    document.body.prepend(this.element);
    document.title = "Compare tables – Oddsmith";
    this.report.replaceChildren();
    doc.writeAddress();
    this.lay();
    this.work();
  }

  close(): void {
    this.doc?.leave();
    this.runner.stop();
    this.doc = undefined;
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

  private change(tables: readonly TypedTable[]): void {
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
      const offer = button("Put it back", () => doc === this.doc && this.change(this.tables.toSpliced(at, 0, table)));
      notice(`Removed “${table.title}”.`, { offer });
    };
    return (this.cards[at] = new TableCard({
      changed: (table) => this.change(this.tables.with(at, table)),
      copy: () => this.add([{ ...this.tables[at]!, title: `${this.tables[at]!.title}, changed` }]),
      remove,
    }));
  }

  private work(): void {
    const { tables } = this;
    this.runner.ask({ kind: "compare", tables }).then((comparison) => {
      // The report code has already escaped the designer's text.
      this.report.innerHTML = comparison.html;
      if (tables !== this.tables) return this.work();
      const filled = tables.map((table, at) => {
        const { rows } = comparison.tables[at]!;
        return rows && rows.length <= MOST_BANDS ? { ...table, rows } : table;
      });
      if (tables.length > 0) this.doc!.change({ tables: filled, text: comparison.source });
      this.lay(comparison);
    }, showError);
  }

  private withComparison(use: (comparison: Comparison) => void): void {
    if (!this.comparison) return notice("The tables are still being worked out. Try again in a moment.");
    if (this.tables.length === 0) return notice("Add a table first.");
    if (this.comparison.tables.some(({ fault }) => fault)) return notice("Mend or remove the table at fault first.");
    use(this.comparison);
  }
}
