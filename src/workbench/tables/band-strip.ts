import { MOST_BANDS, type Die } from "../protocol/worker-messages.js";
import { div, make } from "../ui/dom.js";
import { stretchesOf, withEdge, type Rows, type Stretch } from "./bands.js";

const KEY_STEPS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
/** In pixels: how near to an edge a press on the strip itself takes hold of it. */
const GRIP = 12;

const nearest = (places: readonly number[], to: number): number =>
  places.reduce((best, place, at) => (Math.abs(place - to) < Math.abs(places[best]! - to) ? at : best), 0);

/** A table's bands in a row, each as wide as its chance, with a handle hanging from each edge. */
export class BandStrip {
  readonly element = div("strip");
  private rows: Rows = [];
  private die: Die = [];
  /** Where each roll ends, from 0 to 1. */
  private ends: number[] = [];
  private stretches: Stretch[] = [];
  private bands: HTMLElement[] = [];
  private handles: HTMLElement[] = [];
  /** `offset` is how far from its edge the pointer took hold. */
  private drag?: { readonly edge: number; readonly offset: number };

  constructor(private readonly changed: (rows: Rows, gesture?: object) => void) {
    const { element } = this;
    new ResizeObserver(() => requestAnimationFrame(() => this.hang())).observe(element);
    element.addEventListener("pointerdown", (event) => this.grab(event));
    element.addEventListener("pointermove", ({ clientX }) => {
      const { drag } = this;
      if (drag) this.move(drag.edge, nearest(this.places(), clientX - drag.offset));
    });
    element.addEventListener("lostpointercapture", ({ target }) => {
      if (target !== element) return;
      this.drag = undefined;
      this.hang();
    });
  }

  /** With no die, it stays as it was but cannot be moved. */
  show(rows: Rows, die: Die | undefined): void {
    this.element.inert = !die;
    this.element.classList.toggle("idle", !die);
    if (!die) return;
    let sum = 0;
    [this.rows, this.die, this.ends] = [rows, die, die.map(({ chance }) => (sum += chance))];
    this.stretches = stretchesOf(rows, die);
    this.element.hidden = this.stretches.length > MOST_BANDS || rows.length === 0;
    if (this.element.hidden) return;
    // They are kept where they can be, so that the focus is not lost.
    if (this.bands.length !== this.stretches.length) {
      this.bands = this.stretches.map(() => make("span", {}, make("span")));
      this.handles = this.stretches.slice(1).map((_, edge) => this.handle(edge));
      this.element.replaceChildren(...this.bands, ...this.handles);
    }
    this.stretches.forEach(({ row, first, last }, at) => {
      const [band, handle, result] = [this.bands[at]!, this.handles[at], rows[row]?.result ?? ""];
      band.firstChild!.textContent = band.title = result;
      band.classList.toggle("gap", row < 0);
      band.style.width = `${100 * (this.ends[last]! - (this.ends[first - 1] ?? 0))}%`;
      if (!handle) return;
      handle.hidden = row < 0 || this.stretches[at + 1]!.row < 0;
      handle.style.left = `${100 * this.ends[last]!}%`;
      handle.title = handle.ariaLabel = `Highest roll for ${result}`;
      handle.ariaValueMin = `${die[first]!.roll}`;
      handle.ariaValueMax = `${die[this.stretches[at + 1]!.last - 1]?.roll}`;
      handle.ariaValueNow = `${die[last]!.roll}`;
    });
    this.hang();
  }

  /** Where each roll ends, across the window. */
  private places(): number[] {
    const { left, width } = this.element.getBoundingClientRect();
    return this.ends.map((end) => left + end * width);
  }

  /** Each handle hangs just low enough to be clear of the others. They hold still during a drag. */
  private hang(): void {
    if (this.drag || this.element.hidden) return;
    const [places, size] = [this.places(), Math.max(0, ...this.handles.map(({ offsetWidth }) => offsetWidth))];
    const taken: number[] = [];
    this.handles.forEach((handle, edge) => {
      const place = places[this.stretches[edge]!.last]!;
      const lane = [...taken, -Infinity].findIndex((last) => place - last >= size);
      taken[lane] = place;
      handle.style.setProperty("--lane", `${lane}`);
    });
    this.element.style.setProperty("--lanes", `${taken.length}`);
  }

  private grab({ target, clientX, pointerId, button }: PointerEvent): void {
    const places = this.places();
    const edges = this.handles.map((_, edge) => places[this.stretches[edge]!.last]!);
    const held = this.handles.indexOf(target as HTMLElement);
    const edge = held < 0 ? nearest(edges, clientX) : held;
    const offset = clientX - edges[edge]!;
    if (button !== 0 || this.handles[edge]?.hidden !== false || (held < 0 && Math.abs(offset) > GRIP)) return;
    this.drag = { edge, offset };
    this.element.setPointerCapture(pointerId);
  }

  private handle(edge: number): HTMLElement {
    const handle = make("i", { role: "slider", tabindex: "0" });
    handle.addEventListener("keydown", (event) => {
      if (!KEY_STEPS[event.key]) return;
      event.preventDefault();
      this.move(edge, this.stretches[edge]!.last + KEY_STEPS[event.key]!);
    });
    return handle;
  }

  private move(edge: number, last: number): void {
    if (this.handles[edge]?.hidden !== false) return;
    const rows = withEdge(this.rows, this.die, edge, last);
    if (rows !== this.rows) this.changed(rows, this.drag);
  }
}
