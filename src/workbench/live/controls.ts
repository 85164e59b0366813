import { simplest } from "../../math/fraction.js";
import { titleOf } from "../../report/text/values.js";
import type { InputDetails } from "../../result/result.js";
import { thousands } from "../../source/words.js";
import type { Settings } from "../protocol/analysis.js";
import { button, div, make, textInput } from "../ui/dom.js";
import { ArmyControl } from "./army-control.js";

const STEPS = [1, 10, 100, 1000];

type Change = (text: string) => void;

interface Control {
  readonly parts: readonly [HTMLElement, ...HTMLElement[]];
  show(text: string, army?: InputDetails["army"]): void;
}

function numberOf(text: string): number {
  const [top = 0, bottom = 1] = text.replace("−", "-").split("/").map(parseFloat);
  return top / bottom / (text.includes("%") ? 100 : 1);
}

/** A slider gives floats, and the language wants the number that was meant. */
function settingText(value: number, percent: boolean): string {
  const shown = Number((percent ? value * 100 : value).toFixed(9));
  if (Number(shown.toFixed(6)) === shown) return `${shown}${percent ? "%" : ""}`;
  return simplest(value, 1e-9).join("/");
}

function textBox(change: Change): Control {
  const box = textInput({ spellcheck: "false", autocomplete: "off" });
  let typing = false;
  box.addEventListener("input", () => (typing = true));
  box.addEventListener("blur", () => (typing = false));
  box.addEventListener("change", () => {
    typing = false;
    change(box.value);
  });
  const show = (text: string): void => {
    if (!typing) box.value = text;
  };
  return { parts: [box], show };
}

function slider(input: InputDetails, { from, to, step }: NonNullable<InputDetails["range"]>, change: Change): Control {
  const [min, max] = [String(Math.min(from, to)), String(Math.max(from, to))];
  const track = make("input", { type: "range", min, max, step: String(Math.abs(step)) });
  const box = textBox(change);
  box.parts[0].setAttribute("aria-label", `Type a value for ${input.name}`);
  const show = (text: string): void => {
    track.value = String(numberOf(text));
    track.setAttribute("aria-valuetext", text);
    box.show(text);
  };
  track.addEventListener("input", () => {
    const text = settingText(track.valueAsNumber, input.percent);
    show(text);
    change(text);
  });
  return { parts: [track, ...box.parts], show };
}

function menu(choices: readonly string[], change: Change): Control {
  const options = choices.map((value) => make("option", { value }, value.replace(/^"(.*)"$/s, "$1")));
  const select = make("select", {}, ...options);
  select.addEventListener("change", () => change(select.value));
  const show = (text: string): void => {
    select.value = choices.find((choice) => choice === text || numberOf(choice) === numberOf(text)) ?? text;
  };
  return { parts: [select], show };
}

function toggle(change: Change): Control {
  const box = make("input", { type: "checkbox", role: "switch" });
  box.addEventListener("change", () => change(String(box.checked)));
  return { parts: [box], show: (text) => void (box.checked = /^(?:true|yes)$/i.test(text)) };
}

function controlFor(input: InputDetails, change: Change): Control {
  if (input.army) return new ArmyControl(titleOf(input.name, input), input.army, change);
  if (input.holds === "yesno") return toggle(change);
  if (input.range) return slider(input, input.range, change);
  return input.choices ? menu(input.choices, change) : textBox(change);
}

/** What a control is built from, without what it only shows. */
const shapeOf = ({ army, ...input }: InputDetails): unknown => [
  { ...input, text: "", changed: false },
  army?.units.map(({ name, cost }) => [name, cost]),
];

/** A control for every input. They are rebuilt only when the inputs themselves change, so a drag is never broken. */
export class Controls {
  readonly element = make("div", { class: "controls", role: "group", "aria-label": "Inputs" });
  private shape = "";
  private rows: { readonly name: string; readonly row: HTMLElement; readonly control: Control }[] = [];

  constructor(private readonly set: (name: string, text: string) => void) {}

  show(inputs: readonly InputDetails[]): void {
    const shape = JSON.stringify(inputs.map(shapeOf));
    if (shape !== this.shape) {
      this.shape = shape;
      this.rows = inputs.map((input, at) => {
        const control = controlFor(input, (text) => this.set(input.name, text));
        const label = make("label", { for: (control.parts[0].id = `input-${at}`) }, titleOf(input.name, input));
        label.title = input.name;
        return { name: input.name, control, row: div("control", label, make("div", {}, ...control.parts)) };
      });
      this.element.replaceChildren(...this.rows.map(({ row }) => row));
    }
    for (const [at, { row, control }] of this.rows.entries()) {
      control.show(inputs[at]!.text, inputs[at]!.army);
      row.classList.toggle("changed", inputs[at]!.changed);
    }
  }

  get armies(): Map<string, ArmyControl> {
    return new Map(this.rows.flatMap(({ name, control }) => (control instanceof ArmyControl ? [[name, control]] : [])));
  }

  /** Some settings, with every refused list to be tried again. Lists come last, as a limit may rest on another input. */
  withLists(settings: Settings): Settings {
    const all = new Map(Object.entries(settings));
    for (const [name, control] of this.armies) {
      const text = control.retry() ?? all.get(name);
      all.delete(name);
      if (text !== undefined) all.set(name, text);
    }
    return Object.fromEntries(all);
  }
}

const HINT = "How long players practise, and how much work exact odds and best play may take before they give up.";

/** The workbench's `--effort`: a menu, and an offer of more when something was too large. */
export class EffortControl {
  private readonly menu = make("select", { "aria-label": "Effort" });
  readonly element = make("label", { class: "effort", title: HINT }, "Effort ", this.menu);
  private readonly more = button("", () => this.set(this.next!));
  readonly offer = div("effort-offer", "Some of this has no exact odds at this effort.", this.more);
  private next?: number;

  constructor(private readonly set: (effort: number) => void) {
    this.offer.hidden = true;
    this.menu.addEventListener("change", () => set(Number(this.menu.value)));
  }

  show(effort = 1): void {
    const steps = [...new Set([...STEPS, effort])].sort((a, b) => a - b);
    this.menu.replaceChildren(...steps.map((step) => make("option", { value: String(step) }, `× ${thousands(step)}`)));
    this.menu.value = String(effort);
    this.next = STEPS.find((step) => step > effort);
    this.more.textContent = `Try with effort × ${thousands(this.next ?? effort)}`;
    this.offer.hidden = true;
  }

  /** The page has no flags, so it offers a button wherever a message advises the flag. */
  offerFor(messages: readonly string[]): void {
    this.offer.hidden = this.next === undefined || !messages.some((message) => /--effort(?! will not)/.test(message));
  }
}
