import { button } from "./dom.js";

const MOST_STEPS = 500;

/** Undo and Redo, as buttons and as keys. */
export class History<State> {
  private past: State[] = [];
  private future: State[] = [];
  private gesture?: object;
  readonly undo = button("Undo", () => this.travel(this.past, this.future), { title: "Ctrl+Z" });
  readonly redo = button("Redo", () => this.travel(this.future, this.past), { title: "Ctrl+Shift+Z" });

  /** `swap` goes to a state, and gives the one that was left. */
  constructor(private readonly swap: (state: State) => State) {
    this.show();
  }

  clear(): void {
    [this.past, this.future, this.gesture] = [[], [], undefined];
    this.show();
  }

  /** Changes in a row with the same `gesture`, such as one drag or one visit to a box, are one step. */
  record(before: State, gesture?: object): void {
    if ((!gesture || gesture !== this.gesture) && this.past.push(before) > MOST_STEPS) this.past.shift();
    [this.future, this.gesture] = [[], gesture];
    this.show();
  }

  /** The button that a key or the browser's own menu asks for. The browser's Undo knows of boxes, but not of rows. */
  buttonFor(event: KeyboardEvent | InputEvent): HTMLElement | undefined {
    if (event instanceof InputEvent) return { historyUndo: this.undo, historyRedo: this.redo }[event.inputType];
    if (event.isComposing || event.altKey || !(event.ctrlKey || event.metaKey)) return undefined;
    return { z: event.shiftKey ? this.redo : this.undo, y: this.redo }[event.key.toLowerCase()];
  }

  private travel(from: State[], to: State[]): void {
    if (from.length > 0) to.push(this.swap(from.pop()!));
    this.gesture = undefined;
    this.show();
  }

  private show(): void {
    this.undo.ariaDisabled = `${this.past.length === 0}`;
    this.redo.ariaDisabled = `${this.future.length === 0}`;
  }
}
