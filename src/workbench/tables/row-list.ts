import type { Die, TypedRow, WorkedTable } from "../protocol/worker-messages.js";
import { crossButton, make, textInput } from "../ui/dom.js";
import { withoutRow, withRollsTyped, type Rows } from "./bands.js";
import { withPasted } from "./pasting.js";

/** How long typing must pause before the other rows give way. On the way to 41-60, a box says 4. */
const PAUSE_MS = 600;
const KEY_STEPS: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1, Enter: 1 };

interface RowView extends Record<keyof TypedRow, HTMLInputElement> {
  readonly element: HTMLElement;
  readonly chance: HTMLElement;
  readonly remove: HTMLElement;
}

/** One stay in a row's rolls. Each reading of the box starts from the rows as they were, so none is lost on the way. */
interface Visit {
  readonly view: RowView;
  readonly before: Rows;
  readonly at: number;
  /** The rows that it last made. */
  made: Rows;
  due?: ReturnType<typeof setTimeout>;
}

/** `typed` is told the same object for all that is typed in one visit to the box. */
export function cell(label: string, typed: (text: string, visit: object) => void): HTMLInputElement {
  const box = textInput({ "aria-label": label, autocomplete: "off" });
  let visit = {};
  box.addEventListener("focus", () => (visit = {}));
  box.addEventListener("input", () => typed(box.value, visit));
  return box;
}

/** Setting the same value again would move the caret. */
export function fill(box: HTMLInputElement, text: string): void {
  if (box.value !== text) box.value = text;
}

/** A table's rows, open to typing and pasting. */
export class RowList {
  readonly element = make("tbody");
  private readonly views: RowView[] = [];
  private rows: Rows = [];
  private die: Die = [];
  private visit?: Visit;

  constructor(private readonly changed: (rows: Rows, gesture?: object) => void) {}

  show(rows: Rows, die: Die, worked?: WorkedTable): void {
    if (rows !== this.visit?.made) this.endVisit();
    [this.rows, this.die] = [rows, die];
    while (this.views.length > rows.length) this.views.pop()!.element.remove();
    while (this.views.length < rows.length) this.insertView(this.views.length);
    rows.forEach(({ rolls, result }, at) => {
      const view = this.views[at]!;
      if (view !== this.visit?.view) fill(view.rolls, rolls);
      fill(view.result, result);
      view.rolls.ariaLabel = `Rolls of row ${at + 1}`;
      view.result.ariaLabel = `Result of row ${at + 1}`;
      view.remove.ariaLabel = `Remove row ${at + 1}`;
      if (!worked) return;
      view.chance.textContent = worked.chances[at] ?? "";
      view.element.classList.toggle("at-fault", !worked.refit && worked.trouble?.rows.includes(at) === true);
    });
  }

  /** Takes in rolls that are still being typed. */
  settle(): void {
    const { visit } = this;
    if (!visit || visit.view.rolls.value === this.rows[this.views.indexOf(visit.view)]!.rolls) return;
    clearTimeout(visit.due);
    const { rows, at } = withRollsTyped(visit.before, this.die, visit.at, visit.view.rolls.value);
    // The box keeps the caret as rows above it come and go.
    while (this.views.indexOf(visit.view) > at) this.views.shift()!.element.remove();
    while (this.views.indexOf(visit.view) < at) this.insertView(0);
    this.changed((visit.made = rows), visit);
  }

  /** Says whether the text was for these rows. */
  paste(text: string, target: Element): boolean {
    const view = this.views.find(({ element }) => element.contains(target));
    if (!view) return false;
    this.settle();
    const column = target === view.rolls ? "rolls" : "result";
    const rows = withPasted(this.rows, this.die, this.views.indexOf(view), column, text);
    if (rows) this.changed(rows);
    return rows !== undefined;
  }

  private endVisit(): void {
    clearTimeout(this.visit?.due);
    this.visit = undefined;
  }

  private typeRolls(view: RowView): void {
    const visit = (this.visit ??= { view, before: this.rows, at: this.views.indexOf(view), made: this.rows });
    clearTimeout(visit.due);
    // "9-" can mean 9 or less, but is more likely to be on its way to 9-12.
    if (!/[-–,]\s*$/.test(view.rolls.value)) visit.due = setTimeout(() => this.settle(), PAUSE_MS);
  }

  private insertView(place: number): void {
    const at = (): number => this.views.indexOf(view);
    const rolls = cell("", () => this.typeRolls(view));
    const result = cell("", (text, visit) =>
      this.changed(this.rows.with(at(), { ...this.rows[at()]!, result: text }), visit),
    );
    const remove = crossButton("", () => this.changed(withoutRow(this.rows, this.die, at())));
    const chance = make("td");
    const element = make("tr", {}, make("td", {}, rolls), make("td", {}, result), chance, make("td", {}, remove));
    const view: RowView = { element, rolls, result, chance, remove };
    const leave = (): void => {
      this.settle();
      this.endVisit();
    };
    rolls.addEventListener("blur", leave);
    for (const column of ["rolls", "result"] as const)
      view[column].addEventListener("keydown", (event) => {
        const step = KEY_STEPS[event.key];
        if (!step || event.isComposing) return;
        event.preventDefault();
        leave();
        const next = this.views[at() + (event.shiftKey ? -step : step)]?.[column];
        next?.focus();
        next?.select();
      });
    this.element.insertBefore(element, this.views[place]?.element ?? null);
    this.views.splice(place, 0, view);
  }
}
