import { allowed, checkCombinations, settableNamed, valuesToTry, written, type Settable } from "../program/inputs.js";
import { kindText, onlyYesNo } from "../program/kinds.js";
import type { Lowering, Settled, Setup } from "../program/lower/lowering.js";
import { display, inputValue, settle } from "../program/lower/names.js";
import { startLowering } from "../program/lower/trial.js";
import type { Rulebook } from "../program/rulebook.js";
import { plainValue } from "../program/shown.js";
import { fault } from "../source/fault.js";
import type { Axis, Clauses, Expression } from "../syntax/tree.js";
import type { Inputs, PlainValue, QuestionAxis } from "./result.js";

/** An input that a question varies, and its values. */
export interface Varied {
  readonly settable: Settable;
  readonly values: readonly Settled[];
}

/** An analysis with one value for each input. */
export class Scenario {
  /** The same for the same values, however they were arrived at. */
  readonly key: string;
  readonly inputs: Inputs;
  readonly cx: Lowering;
  private readonly fixedValues = new Map<Expression, Settled>();
  private readonly spreads = new Map<Clauses, Scenario[]>();

  constructor(
    readonly book: Rulebook,
    readonly setup: Setup,
  ) {
    const cx = (this.cx = startLowering(book, setup));
    const declared = [...book.inputs.values()].map((input) => [input.item.name.text, inputValue(cx, input)] as const);
    const fields = [...setup.inputs]
      .filter(([key]) => key.includes("."))
      .map(([key, value]) => [settableNamed(cx, key).name, value] as const);
    const all = [...declared, ...fields.toSorted(([a], [b]) => (a < b ? -1 : 1))];
    this.inputs = Object.fromEntries(all.map(([name, settled]) => [name, this.plain(settled)]));
    // Two records may share a name, so a record goes by its row.
    const rowOf = (name: string): unknown => setup.inputs.get(settableNamed(cx, name).key)?.value ?? 0;
    const ambiguous = ({ kind }: Settled): boolean =>
      kind.is === "record" && new Set(kind.sheet.rows.map(({ texts }) => texts[0])).size < kind.sheet.rows.length;
    this.key = JSON.stringify([
      all.map(([name, settled]) => [name, ambiguous(settled) ? rowOf(name) : 0, written(cx, settled)]),
      setup.refit?.bands,
    ]);
  }

  plain({ value, kind }: Settled): PlainValue {
    return plainValue(value, display(this.cx, kind), this.book.labels.texts);
  }

  /** The value of something that must be the same in every trial. */
  fixed(node: Expression, what: string): Settled {
    if (!this.fixedValues.has(node)) this.fixedValues.set(node, settle(this.cx, node, what));
    return this.fixedValues.get(node)!;
  }

  changed(changes: Iterable<readonly [key: string, value: Settled]>): Scenario {
    return new Scenario(this.book, { ...this.setup, inputs: new Map([...this.setup.inputs, ...changes]) });
  }

  varied({ name, values }: Axis): Varied {
    const settable = settableNamed(this.cx, name.text, name.span);
    return { settable, values: valuesToTry(this.cx, settable, values, name.span) };
  }

  axisOf({ settable, values }: Varied): QuestionAxis {
    return { name: settable.name, values: values.map((value) => this.plain(value)) };
  }

  /** This scenario with the inputs after `with`. */
  under({ with: settings }: Clauses): Scenario {
    if (settings.length === 0) return this;
    return this.changed(
      settings.map(({ name, value }) => {
        const settable = settableNamed(this.cx, name.text, name.span);
        return [settable.key, allowed(this.cx, settable, this.fixed(value, "A value after with"), value.span)];
      }),
    );
  }

  /** Every combination that some clauses pick, with the last input varying fastest. `own` is a question's own input. */
  spread(clauses: Clauses, own?: Axis): Scenario[] {
    const known = this.spreads.get(clauses);
    if (known) return known;
    const start = this.under(clauses);
    const axes = [...clauses.over, ...(own ? [own] : [])];
    const names = [...axes, ...clauses.with].map(({ name }) => name);
    const twice = names.find((name, at) => names.findIndex((other) => other.key === name.key) < at);
    if (twice) throw fault(twice.span, `${twice.text} is set twice here.`, "Name each input once.");
    const varied = axes.map((axis) => start.varied(axis));
    checkCombinations(
      varied.reduce((count, { values }) => count * values.length, 1),
      clauses.span,
    );
    const combinations = varied.reduce<[string, Settled][][]>(
      (sofar, { settable, values }) =>
        sofar.flatMap((changes) => values.map((value): [string, Settled][] => [...changes, [settable.key, value]])),
      [[]],
    );
    const all = varied.length === 0 ? [start] : combinations.map((changes) => start.changed(changes));
    const { given } = clauses;
    const picked = given ? all.filter((scenario) => scenario.meets(given)) : all;
    if (picked.length === 0) throw fault(given!.span, "No combination of inputs meets this condition.");
    this.spreads.set(clauses, picked);
    return picked;
  }

  private meets(condition: Expression): boolean {
    const { value, kind } = this.fixed(condition, "This given picks among inputs, so it");
    if (!onlyYesNo(kind)) throw fault(condition.span, `given needs a yes/no condition, but this is ${kindText(kind)}.`);
    this.cx.refuseSuspects();
    return value !== 0;
  }
}
