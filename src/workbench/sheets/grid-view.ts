// Draws a grid as boxes to type in. Only the rows in sight exist, so that a long sheet is as quick as a short one.
import { make, textInput } from "../ui/dom.js";
import { cellsAt, type Place } from "./grid-edits.js";
import type { Grid } from "./grid.js";

const ROW_PX = 30;
const SPARE_ROWS = 8;
const [NARROWEST, WIDEST] = [7, 32];

export class GridView {
  private readonly body = make("div", { role: "grid" });
  readonly element = make("div", { class: "sheet-cells", tabindex: "-1" }, this.body);
  /** The cell that has the keyboard, or last had it. Its row is kept even when it is out of sight. */
  current: Place = { line: 0, column: 0 };
  private readonly lines = new Map<number, HTMLElement>();
  private grid: Grid = { headings: [], rows: [] };

  constructor() {
    this.element.style.setProperty("--row", `${ROW_PX}px`);
    this.element.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  get rowsInSight(): number {
    return Math.max(1, Math.floor(Math.min(this.element.clientHeight, innerHeight) / ROW_PX) - 1);
  }

  placeOf(target: EventTarget | null): Place | undefined {
    if (!(target instanceof HTMLInputElement)) return undefined;
    return { line: Number(target.dataset.line), column: Number(target.dataset.column) };
  }

  show(name: string, grid: Grid): void {
    this.grid = grid;
    this.current = this.within(this.current);
    this.body.setAttribute("aria-label", name);
    this.body.setAttribute("aria-rowcount", `${grid.rows.length + 1}`);
    this.body.style.height = `${(grid.rows.length + 1) * ROW_PX}px`;
    const widths = grid.headings.map((heading, at) => {
      const longest = grid.rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), heading.length + 1);
      return Math.max(NARROWEST, Math.min(WIDEST, longest + 3));
    });
    this.body.style.setProperty("--columns", widths.map((width) => `${width}ch`).join(" "));
    this.body.style.width = `${widths.reduce((all, width) => all + width, 6)}ch`;
    this.draw();
  }

  /** Makes a cell the current one, without taking the keyboard. */
  mark(place: Place): void {
    this.current = this.within(place);
    this.draw();
  }

  focus(place: Place): void {
    this.mark(place);
    const box = this.lines.get(this.current.line)?.querySelectorAll("input")[this.current.column];
    box?.focus({ preventScroll: true });
    box?.select();
    box?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  private within({ line, column }: Place): Place {
    const { headings, rows } = this.grid;
    const clamped = (at: number, most: number): number => Math.max(0, Math.min(at, most));
    return { line: clamped(line, rows.length), column: clamped(column, headings.length - 1) };
  }

  private draw(): void {
    const first = Math.max(1, Math.floor(this.element.scrollTop / ROW_PX) - SPARE_ROWS);
    const last = Math.min(this.grid.rows.length, first + this.rowsInSight + 2 * SPARE_ROWS);
    const wanted = new Set([0, this.current.line]);
    for (let line = first; line <= last; line++) wanted.add(line);
    for (const [line, row] of this.lines) if (!wanted.has(line) && this.lines.delete(line)) row.remove();
    // Rows that stay are never moved, as that would take the keyboard from them.
    let above: HTMLElement | undefined;
    for (const line of [...wanted].sort((a, b) => a - b)) {
      const row = this.lines.get(line) ?? this.rowFor(line);
      if (!row.parentNode) this.body.insertBefore(row, above?.nextSibling ?? null);
      this.fill(row, line);
      above = row;
    }
  }

  private rowFor(line: number): HTMLElement {
    // Rows are numbered as the lines of the file are, which is how faults name them.
    const number = make("span", { role: "rowheader" }, `${line + 1}`);
    const row = make("div", { role: "row", "aria-rowindex": `${line + 1}` }, number);
    row.style.top = `${line * ROW_PX}px`;
    this.lines.set(line, row);
    return row;
  }

  private fill(row: HTMLElement, line: number): void {
    const [{ headings }, cells] = [this.grid, cellsAt(this.grid, line)];
    while (row.children.length > headings.length + 1) row.lastChild!.remove();
    for (let at = row.children.length - 1; at < headings.length; at++) {
      const box = textInput({ "data-line": `${line}`, "data-column": `${at}`, autocomplete: "off" });
      row.append(make("span", { role: line === 0 ? "columnheader" : "gridcell" }, box));
    }
    row.classList.toggle("current", line === this.current.line);
    row.querySelectorAll("input").forEach((box, at) => {
      // Setting the same value again would move the caret.
      if (box.value !== (cells[at] ?? "")) box.value = cells[at] ?? "";
      box.tabIndex = line === this.current.line && at === this.current.column ? 0 : -1;
      const label = line === 0 ? `Heading ${at + 1}` : `${headings[at] || `Column ${at + 1}`}, row ${line + 1}`;
      box.setAttribute("aria-label", label);
    });
  }
}
