// A sheet that can be typed in and pasted into, with its own undo.
import { button, div, download, make } from "../ui/dom.js";
import { History } from "../ui/history.js";
import { blockOf, sameGrid, withBlock, withoutColumn, withoutRow, withRowBelow, type Place } from "./grid-edits.js";
import { GridView } from "./grid-view.js";
import { csvOf, type Grid } from "./grid.js";

/** A grid to go back to, and where the change to it was made. */
interface Step {
  readonly grid: Grid;
  readonly place: Place;
}

export class SheetEditor {
  readonly element: HTMLElement;
  private readonly view = new GridView();
  private name = "";
  private grid: Grid = { headings: [], rows: [] };
  private readonly history = new History<Step>(({ grid, place }) => {
    const left = { grid: this.grid, place };
    this.report(grid, place);
    return left;
  });
  /** All that is typed in one visit to a cell is one step. */
  private visit = {};
  private readonly tools = {
    addRow: button("Add row", () => this.addRow(), { title: "Below the row that you are in" }),
    removeRow: button("Remove row", () => this.removeRow(), { title: "The row that you are in" }),
    addColumn: button("Add column", () => this.addColumn()),
    removeColumn: button("Remove column", () => this.removeColumn(), { title: "The column that you are in" }),
    undo: this.history.undo,
    redo: this.history.redo,
    download: button("Download CSV", () => this.download()),
  };

  constructor(private readonly changed: (grid: Grid) => void) {
    const { view } = this;
    this.element = make("div", { class: "sheet-editor" }, div("choices", ...Object.values(this.tools)), view.element);
    this.element.addEventListener("keydown", (event) => this.hearKey(event));
    view.element.addEventListener("paste", (event) => this.hearPaste(event));
    view.element.addEventListener("focusin", ({ target }) => {
      this.visit = {};
      view.mark(view.placeOf(target) ?? view.current);
      this.showTools();
    });
    view.element.addEventListener("input", ({ target }) => {
      const place = view.placeOf(target)!;
      this.edit(withBlock(this.grid, place, [[(target as HTMLInputElement).value]]), place, true);
    });
    view.element.addEventListener("beforeinput", (event) => {
      const wanted = this.history.buttonFor(event);
      if (!wanted) return;
      event.preventDefault();
      if (view.placeOf(document.activeElement) && this.element.contains(document.activeElement)) wanted.click();
    });
  }

  /** The grid that it already has keeps its history, whatever it is now called. Any other starts afresh. */
  show(name: string, grid: Grid): void {
    if (!sameGrid(grid, this.grid)) {
      this.history.clear();
      if (name !== this.name) {
        this.view.current = { line: grid.rows.length, column: 0 };
        this.view.element.scrollTo(0, 0);
      }
    }
    [this.name, this.grid] = [name, grid];
    this.view.show(name, grid);
    this.showTools();
  }

  private showTools(): void {
    const { tools, grid, view } = this;
    tools.removeRow.setAttribute("aria-disabled", `${view.current.line === 0}`);
    tools.removeColumn.setAttribute("aria-disabled", `${grid.headings.length < 2}`);
  }

  /** With no `focus`, the caret is left where it is. */
  private report(grid: Grid, focus?: Place): void {
    this.grid = grid;
    this.view.show(this.name, grid);
    if (focus) this.view.focus(focus);
    this.showTools();
    this.changed(grid);
  }

  private edit(grid: Grid, place: Place, typed = false): void {
    if (sameGrid(grid, this.grid)) return;
    this.history.record({ grid: this.grid, place }, typed ? this.visit : undefined);
    this.report(grid, typed ? undefined : place);
  }

  private addRow(): void {
    const { line } = this.view.current;
    this.edit(withRowBelow(this.grid, line), { line: line + 1, column: 0 });
  }

  private removeRow(): void {
    const { current } = this.view;
    if (current.line > 0) this.edit(withoutRow(this.grid, current.line), current);
  }

  private addColumn(): void {
    const place = { line: 0, column: this.grid.headings.length };
    this.edit(withBlock(this.grid, place, [[""]]), place);
  }

  private removeColumn(): void {
    const { current } = this.view;
    if (this.grid.headings.length > 1) this.edit(withoutColumn(this.grid, current.column), current);
  }

  private download(): void {
    const stem = this.name.replace(/^.*\//, "").replace(/\.[a-z]{2,4}$/i, "") || "sheet";
    download(`${stem}.csv`, new Blob([csvOf(this.grid)], { type: "text/csv" }));
  }

  private hearPaste(event: ClipboardEvent): void {
    const [text, { current }] = [event.clipboardData?.getData("text/plain") ?? "", this.view];
    // A word or two goes in at the caret, as in any box.
    if (!/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    this.edit(withBlock(this.grid, current, blockOf(text)), current);
  }

  private hearKey(event: KeyboardEvent): void {
    if (event.isComposing || event.altKey) return;
    const wanted = this.history.buttonFor(event);
    if (wanted) {
      event.preventDefault();
      return wanted.click();
    }
    const to = event.target instanceof HTMLInputElement && this.destination(event, event.target);
    if (!to) return;
    event.preventDefault();
    this.view.focus(to);
  }

  private destination({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent, box: HTMLInputElement): Place | false {
    const [{ line, column }, page] = [this.view.current, this.view.rowsInSight];
    const [lastLine, lastColumn] = [this.grid.rows.length, this.grid.headings.length - 1];
    const [atStart, atEnd] = [box.selectionStart === 0, box.selectionEnd === box.value.length];
    const down = (lines: number): Place => ({ line: line + lines, column });
    const across = (columns: number): Place | false =>
      column + columns >= 0 && column + columns <= lastColumn && { line, column: column + columns };
    switch (key) {
      case "Enter":
        return down(shiftKey ? -1 : 1);
      case "ArrowDown":
      case "ArrowUp":
        return down(key === "ArrowUp" ? -1 : 1);
      case "PageDown":
      case "PageUp":
        return down(key === "PageUp" ? -page : page);
      case "ArrowLeft":
        return !shiftKey && atStart && across(-1);
      case "ArrowRight":
        return !shiftKey && atEnd && across(1);
      // Tab leaves the sheet at the end of a row, so that a long sheet is no trap for the keyboard.
      case "Tab":
        return across(shiftKey ? -1 : 1);
      case "Home":
        return (ctrlKey || metaKey) && { line: 0, column: 0 };
      case "End":
        return (ctrlKey || metaKey) && { line: lastLine, column: lastColumn };
      default:
        return false;
    }
  }
}
