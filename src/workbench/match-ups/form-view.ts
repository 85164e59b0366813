// The form on the page. It is drawn afresh after every change, as one menu can change the rest of its sentence.
import { listed } from "../../source/words.js";
import { SheetEditor } from "../sheets/sheet-editor.js";
import { button, crossButton, div, make, textInput } from "../ui/dom.js";
import { isFight } from "./analysis.js";
import { cellsIn, type Form, type Role, type Step, type Tweak } from "./form.js";
import { needOf, NEW_TWEAKS, SEQUENCES, stepOf, stepsFor } from "./guess.js";
import { menu, Sentences, type Part, type Section, type Sentence } from "./sentences.js";
import { unusedKeywords, type Sheets } from "./sheets.js";

const TWEAK_NAMES: Readonly<Record<Tweak["is"], string>> = {
  modifier: "Modifier",
  reroll: "Reroll",
  natural: "Natural roll",
};

export class FormView {
  readonly element = div("attack-form");
  private form!: Form;
  private sheets!: Sheets;
  /** By the place of their step. They outlast a drawing, so that typing in one is not broken off. */
  private readonly charts = new Map<number, SheetEditor>();

  constructor(private readonly changed: (form: Form) => void) {}

  show(form: Form, sheets: Sheets): void {
    [this.form, this.sheets] = [structuredClone(form), sheets];
    const { element } = this;
    const stops = (): HTMLElement[] => [...element.querySelectorAll<HTMLElement>("select, input, button")];
    const focused = stops().indexOf(document.activeElement as HTMLElement);
    const sentences = new Sentences(this.form, sheets);
    const unused = unusedKeywords(form, sheets);
    const parts = [
      make("h2", {}, "The report"),
      ...this.report(sentences),
      make("h2", {}, "The attack"),
      this.guesses(),
      div(
        "choices",
        "Start from:",
        ...SEQUENCES.map((name) => this.action(name, () => (this.form.steps = stepsFor(name, sheets)))),
      ),
      make("ol", {}, ...sentences.sections().map((section) => this.section(section))),
      div("choices", this.adder("Add a roll by the attacker", "attacker"), this.adder("Add a save", "target")),
      unused.length > 0 &&
        make(
          "p",
          { class: "unused" },
          `No step uses these keywords, so they count for nothing: ${listed(unused, "and", 60)}.`,
        ),
    ];
    element.replaceChildren(...parts.filter((part) => part !== false));
    stops()[focused]?.focus();
  }

  /** Makes a change to the copy of the form that is on show. */
  private edit(change: () => unknown): void {
    change();
    this.changed(this.form);
  }

  private action(text: string, change: () => unknown): HTMLElement {
    return button(text, () => this.edit(() => [change(), (this.form.guessed = false)]), { class: "small" });
  }

  private adder(text: string, by: Role): HTMLElement {
    const { steps } = this.form;
    const name = `${by === "attacker" ? "Roll" : "Save"} ${steps.length + 1}`;
    // The attacker's rolls come before the saves.
    const at = by === "attacker" ? steps.findLastIndex((step) => step.by === by) + 1 : steps.length;
    return this.action(text, () => steps.splice(at, 0, stepOf(name, by, needOf("amount", this.sheets, by))));
  }

  private guesses(): HTMLElement | false {
    const columns = [...new Set(cellsIn(this.form).map(({ column }) => column))];
    const found =
      columns.length > 0
        ? `These columns were guessed from their headings: ${listed(columns, "and", 20)}.`
        : "No heading could be guessed.";
    return this.form.guessed && make("p", { class: "guessed" }, `${found} Check each sentence against your rules.`);
  }

  private report(sentences: Sentences): HTMLElement[] {
    const { form } = this;
    const shows = menu("The heat map shows", form, "shows", [
      ["damage", "damage"],
      ["kills", "kills"],
      ["value", "value for the points"],
    ]);
    const fight = make("input", { type: "checkbox" });
    [fight.checked, fight.disabled] = [isFight(form), form.files.target !== undefined];
    fight.addEventListener("change", () => this.edit(() => (form.fight = fight.checked)));
    const costs = isFight(form)
      ? ["A whole row costs", sentences.cost("attacker"), "."]
      : [
          "A whole row of the attackers costs",
          sentences.cost("attacker"),
          ", and one of the targets",
          sentences.cost("target"),
          ".",
        ];
    const why = fight.disabled
      ? " (This needs one roster, in which every unit both attacks and defends.)"
      : form.costs.attacker
        ? ""
        : " (For prices, pick the column of costs.)";
    return [
      make(
        "label",
        { class: "fight" },
        fight,
        make("b", {}, " Is the roster balanced?"),
        ` Fight to the finish, and find fair prices.${why}`,
      ),
      ...(isFight(form) ? [] : [this.sentence(["The heat map shows", shows, "."], false)]),
      this.sentence(costs),
    ];
  }

  private section({ title, sentence, tweaks, tweaked, step }: Section): HTMLElement {
    const { steps } = this.form;
    const kinds = (["modifier", "reroll", "natural"] as const).slice(0, step ? 3 : 2);
    const removal = (label: string, change: () => unknown): HTMLElement =>
      crossButton(label, () => this.edit(() => [change(), (this.form.guessed = false)]));
    const name =
      step &&
      this.part({
        label: "Name of the step",
        said: title,
        type: (text) => (step.name = text.replace(/\s+/g, " ").trim() || title),
      });
    return make(
      "li",
      { "aria-label": title },
      make(
        "header",
        {},
        name ?? make("b", {}, title),
        step && removal(`Remove ${title}`, () => steps.splice(steps.indexOf(step), 1)),
      ),
      this.sentence(sentence),
      step && this.chart(step),
      ...tweaked.map((each, at) =>
        div(
          "tweak",
          this.sentence(each),
          removal("Remove this line", () => tweaks.splice(at, 1)),
        ),
      ),
      div(
        "choices",
        ...kinds.map((kind) => this.action(`+ ${TWEAK_NAMES[kind]}`, () => tweaks.push({ ...NEW_TWEAKS[kind] }))),
      ),
    );
  }

  private chart(step: Step): HTMLElement | false {
    if (step.need.is !== "chart") return false;
    const at = this.form.steps.indexOf(step);
    const editor =
      this.charts.get(at) ??
      new SheetEditor(({ headings, rows }) =>
        this.edit(() => Object.assign(this.form.steps[at]!.need, { cells: [headings, ...rows] })),
      );
    const [headings = [], ...rows] = step.need.cells;
    this.charts.set(at, editor);
    editor.show(`${step.name} chart`, { headings, rows });
    return editor.element;
  }

  /** Where it `guides` the attack, a change shows that the designer has looked at the guesses. */
  private sentence(sentence: Sentence, guides = true): HTMLElement {
    const spaced = sentence.flatMap((part) => [
      typeof part === "string" && /^[.,:]/.test(part) ? "" : " ",
      this.part(part, guides),
    ]);
    return make("p", {}, ...spaced);
  }

  private part(part: Part, guides = true): HTMLElement | string {
    if (typeof part === "string") return part;
    const edit = (change: () => void): void => this.edit(() => [change(), (this.form.guessed &&= !guides)]);
    if ("options" in part) {
      const select = make(
        "select",
        { "aria-label": part.label },
        ...part.options.map(({ text }) => make("option", {}, text)),
      );
      select.selectedIndex = part.picked;
      select.addEventListener("change", () => edit(part.options[select.selectedIndex]!.pick));
      return select;
    }
    const size = String(Math.max(2, part.said.length));
    const box = textInput({
      "aria-label": part.label,
      value: part.said,
      size,
      "aria-invalid": String(part.fault !== undefined),
    });
    // The focus moves on only after this event, and must find the form still there.
    box.addEventListener("change", () => setTimeout(() => edit(() => part.type(box.value))));
    return box;
  }
}
