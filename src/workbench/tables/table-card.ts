import type { Die, TypedTable, WorkedTable } from "../protocol/worker-messages.js";
import { button, crossButton, div, make } from "../ui/dom.js";
import { BandStrip } from "./band-strip.js";
import { withRowAdded, type Rows } from "./bands.js";
import { cell, fill, RowList } from "./row-list.js";

interface CardListener {
  /** Changes with the same `gesture` are undone together. */
  changed(table: TypedTable, gesture?: object): void;
  copy(): void;
  duplicate(): void;
  remove(): void;
}

/** Ends the title of a duplicate. */
export const CHANGED = ", changed";

const rollsOf = (rows: Rows): string => rows.map(({ rolls }) => rolls).join("\n");

/** One table, with every cell open to typing. */
export class TableCard {
  readonly element: HTMLElement;
  readonly rows = new RowList((rows, gesture) => this.changeRows(rows, gesture));
  private readonly title = cell("Title", (title, visit) => this.listener.changed({ ...this.table, title }, visit));
  private readonly roll = cell("Roll", (roll, visit) => this.changeRoll(roll, visit));
  private readonly strip = new BandStrip((rows, gesture) => this.changeRows(rows, gesture));
  private readonly summary = make("p", { class: "summary" });
  private readonly remarks = make("p", { class: "remarks", role: "status" });
  private readonly offers = div("choices offers");
  private table!: TypedTable;
  /** The last die that was worked out, which lets edits run ahead of the worker. */
  private known?: { readonly roll: string; readonly die: Die };
  private plainVisit?: object;

  constructor(private readonly listener: CardListener) {
    const headings = [this.roll, "Result", "Chance", ""].map((each) => make("th", {}, each));
    const remove = crossButton("Remove this table", () => listener.remove());
    const tools = div(
      "choices",
      button("Add a row", () => this.changeRows(withRowAdded(this.table.rows, this.die))),
      button("Duplicate", () => listener.duplicate()),
      button("Copy", () => listener.copy(), { title: "Copy this table alone, for a spreadsheet or a rulebook" }),
    );
    const table = make("table", {}, make("thead", {}, make("tr", {}, ...headings)), this.rows.element);
    const parts = [this.strip.element, table, this.summary, div("advice", this.remarks, this.offers), tools];
    this.element = make("section", { class: "table-card" }, make("header", {}, this.title, remove), ...parts);
  }

  private get die(): Die {
    return this.known?.roll === this.table.roll ? this.known.die : [];
  }

  /** `worked` is absent until the worker has caught up with the table. */
  show(table: TypedTable, worked?: WorkedTable): void {
    this.table = table;
    if (worked) this.known = { roll: table.roll, die: worked.die };
    fill(this.title, table.title);
    fill(this.roll, table.roll);
    this.rows.show(table.rows, this.die, worked);
    this.strip.show(table.rows, this.die.length > 0 ? this.die : undefined);
    // An offer holds whole rows, and so would take back any edit that was made since.
    this.offers.inert = !worked;
    if (worked) this.advise(worked);
  }

  private advise({ title, trouble, refit, summary = "", warnings }: WorkedTable): void {
    const { table } = this;
    const plain =
      table.rows.length === 0 && "Each roll is its own result. To give them bands and other results, add a row.";
    const leftOut = trouble && `“${title}” is left out until this is settled.`;
    const words = refit ? [refit.words, leftOut] : trouble ? [trouble.reason, leftOut] : [plain, ...warnings];
    this.title.placeholder = title;
    this.summary.textContent = summary;
    this.remarks.textContent = words.filter(Boolean).join(" ");
    this.remarks.classList.toggle("at-fault", trouble !== undefined && !refit);
    this.offers.replaceChildren(
      ...((refit ?? trouble)?.offers ?? []).map(({ label, rows }) =>
        button(label, () => this.listener.changed({ ...table, rows, fittedTo: undefined })),
      ),
    );
  }

  /** Bands that have been changed by hand are meant for the die on show. */
  private changeRows(rows: Rows, gesture?: object): void {
    const fittedTo = rollsOf(rows) === rollsOf(this.table.rows) ? this.table.fittedTo : undefined;
    this.listener.changed({ ...this.table, rows, fittedTo }, gesture);
  }

  /** A table that is named after its die goes on being so. A plain die stays plain, though d2 is on the way to d200. */
  private changeRoll(roll: string, visit: object): void {
    const { title, roll: old, fittedTo = old } = this.table;
    if (this.table.rows.length === 0) this.plainVisit = visit;
    const rows = this.plainVisit === visit ? [] : this.table.rows;
    const changes = {
      roll,
      rows,
      title: [old, old + CHANGED].includes(title) ? roll : title,
      fittedTo: rows.length > 0 && fittedTo !== roll ? fittedTo : undefined,
    };
    this.listener.changed({ ...this.table, ...changes }, visit);
  }
}
