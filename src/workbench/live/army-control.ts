// The control of an `armies` input: a count for each unit, and the points spent against the limit.
import { sum } from "simple-statistics";
import { valueText } from "../../report/text/values.js";
import type { InputDetails } from "../../result/result.js";
import { div, make } from "../ui/dom.js";

type Army = NonNullable<InputDetails["army"]>;

export class ArmyControl {
  readonly parts: readonly [HTMLElement];
  private readonly boxes: readonly HTMLInputElement[];
  private readonly points = make("output", { class: "points" });
  private readonly refusal = make("p", { class: "refusal", role: "alert", hidden: "" });
  /** The list that the report is for. */
  private reported = "";
  /** Why the list in the boxes was refused. It stays in them to be mended, as a list is often over its limit on the way. */
  private reason?: string;

  constructor(
    title: string,
    private army: Army,
    change: (text: string) => void,
  ) {
    this.boxes = army.units.map(() => make("input", { type: "number", min: "0", step: "1" }));
    const units = army.units.map(({ name, cost }, at) =>
      make("label", {}, this.boxes[at], make("span", {}, valueText(name), " ", make("small", {}, valueText(cost)))),
    );
    const list = div("units", ...units);
    this.parts = [make("div", { class: "army", role: "group", "aria-label": title }, this.points, this.refusal, list)];
    list.addEventListener("input", () => {
      if (!this.isWhole()) return this.refuse("A count is a whole number, 0 or more.");
      if (this.text() === "") return this.refuse("A list needs at least one unit.");
      this.release();
      change(this.text());
    });
  }

  show(text: string, army = this.army): void {
    [this.reported, this.army] = [text, army];
    if (this.reason === undefined)
      for (const [at, box] of this.boxes.entries()) {
        const { count } = army.units[at]!;
        // A box that was emptied for a new count is left so.
        if (Number(box.value) !== count || box !== document.activeElement) box.value = String(count);
      }
    this.showState();
  }

  refuse(reason: string): void {
    this.reason = reason;
    this.showState();
  }

  get refused(): boolean {
    return this.reason !== undefined;
  }

  /** Forgets a refusal, and gives the list that was refused, to be tried again. */
  retry(): string | undefined {
    if (!this.refused || !this.isWhole() || this.text() === "") return undefined;
    this.release();
    return this.text();
  }

  release(): void {
    this.reason = undefined;
    this.showState();
  }

  private isWhole(): boolean {
    return this.boxes.every(({ validity }) => validity.valid);
  }

  private counts(): number[] {
    return this.boxes.map(({ value }) => Number(value));
  }

  /** Even one of a unit is counted, as its name may begin with a number. */
  private text(): string {
    return this.counts()
      .flatMap((count, at) => (count > 0 ? `${count} ${this.army.units[at]!.name}` : []))
      .join(", ");
  }

  private showState(): void {
    const { limit, units } = this.army;
    const spent = Number(sum(this.counts().map((count, at) => count * units[at]!.cost)).toPrecision(12));
    this.points.textContent = `${valueText(spent)} of ${valueText(limit)} points`;
    this.points.classList.toggle("over", spent > limit);
    this.refusal.hidden = !this.refused;
    this.refusal.textContent = this.refused ? `${this.reason} The report is for “${this.reported}”.` : "";
  }
}
