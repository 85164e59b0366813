import {
  armiesCall,
  checkCombinations,
  Compiler,
  hasNamesakes,
  kindText,
  onlyYesNo,
  outerNames,
  type Overrides,
  type Rulebook,
  type Settable,
  type Settled,
} from "../compile/index.js";
import type { Inputs } from "../result/result.js";
import { fault } from "../source/fault.js";
import type { Axis, Clauses, Expression, Name } from "../syntax/tree.js";

/** An analysis with one value for each input. */
export class Scenario {
  /** The same for the same values, however they were arrived at. */
  readonly key: string;
  readonly inputs: Inputs;
  readonly compiler: Compiler;
  private readonly spreads = new Map<Clauses, Scenario[]>();

  constructor(
    readonly book: Rulebook,
    readonly overrides: Overrides,
  ) {
    const compiler = (this.compiler = new Compiler(book, overrides));
    const declared = [...book.inputs.values()].map((input) => [input.item.name.text, compiler.valueOf(input)] as const);
    const fields = [...overrides.inputs]
      .filter(([key]) => key.includes("."))
      .map(([key, value]) => [compiler.settable(key).name, value] as const);
    const all = [...declared, ...fields.toSorted(([a], [b]) => (a < b ? -1 : 1))];
    this.inputs = Object.fromEntries(all.map(([name, settled]) => [name, this.compiler.plain(settled)]));
    // Two records may share a name, so a record goes by its row.
    const rowOf = (name: string): unknown => overrides.inputs.get(compiler.settable(name).key)?.value ?? 0;
    const ambiguous = ({ kind }: Settled): boolean => kind.is === "record" && hasNamesakes(kind.sheet);
    this.key = JSON.stringify([
      all.map(([name, settled]) => [name, ambiguous(settled) ? rowOf(name) : 0, compiler.written(settled)]),
      overrides.refit?.bands,
      ...(overrides.column ? [overrides.column.key] : []),
    ]);
  }

  /** A field that was set belongs to its record, and does not follow the input to another. */
  changed(key: string, value: Settled): Scenario {
    const input = this.book.inputs.get(key);
    const moves =
      input !== undefined && this.compiler.written(this.compiler.valueOf(input)) !== this.compiler.written(value);
    const kept = [...this.overrides.inputs].filter(([other]) => !(moves && other.startsWith(`${key}.`)));
    return new Scenario(this.book, { ...this.overrides, inputs: new Map(kept).set(key, value) });
  }

  /** Makes several settings at once. Fields come after their records. */
  changedAll(settings: readonly (readonly [key: string, value: Settled])[]): Scenario {
    const records = settings.some(([key, { kind }]) => kind.is === "record" || key.includes("."));
    if (!records)
      return new Scenario(this.book, { ...this.overrides, inputs: new Map([...this.overrides.inputs, ...settings]) });
    return this.setInTurn(
      settings.map(([key, value]) => [this.compiler.settable(key), value] as const),
      (_, __, value) => value,
    );
  }

  /** Makes some settings in the order that the inputs are declared, then fields, and armies last, as each may limit the next. */
  setInTurn<T>(
    settings: readonly (readonly [Settable, T])[],
    read: (at: Scenario, settable: Settable, given: T) => Settled,
  ): Scenario {
    const keys = [...this.book.inputs.keys()];
    const rank = ([{ key, input }]: readonly [Settable, T]): number =>
      !input ? keys.length : armiesCall(input) ? keys.length + 1 : keys.indexOf(key);
    return settings
      .toSorted((a, b) => rank(a) - rank(b))
      .reduce<Scenario>((at, [settable, given]) => at.changed(settable.key, read(at, settable, given)), this);
  }

  /** An input whose value or range is worked out from others can be put out of range by them. */
  checked(all = false): this {
    for (const input of this.book.inputs.values()) {
      const { name, value } = input.item;
      const derived = outerNames(input.item).some(
        ({ key }) =>
          this.book.inputs.has(key) ||
          input.module.topLevel.has(key) ||
          input.module.declared.get(key)?.item.kind === "data",
      );
      const settled = this.compiler.valueOf(input);
      if (all || settled.army || (derived && settled.kind.is !== "record"))
        this.compiler.allowed({ key: name.key, name: name.text, input }, settled, value.span);
    }
    return this;
  }

  /** An input that a question varies, and its values. */
  varied({ name, values }: Axis): { settable: Settable; values: readonly Settled[] } {
    const settable = this.compiler.settable(name.text, name.span);
    return { settable, values: this.compiler.valuesToTry(settable, values, name.span) };
  }

  /** Some inputs' values here, as `red = 3, blue = 5`. */
  settings(names: readonly string[]): string {
    const spelt = names.map((name) => this.compiler.settable(name).name);
    return spelt.map((name) => `${name} = ${JSON.stringify(this.inputs[name])}`).join(", ");
  }

  /** This scenario with the inputs after `with`. */
  under({ with: settings }: Clauses): Scenario {
    return this.withSettings(settings, this);
  }

  /**
   * Sets the fields after `with` once more, as their records or values may have moved. `before` had none of them set, so
   * that `with unit.cost = unit.cost + 1` adds just one.
   */
  withFieldsAgain({ with: settings }: Clauses, before: Scenario): Scenario {
    const fields = settings.filter(({ name }) => name.key.includes("."));
    if (fields.every(({ value }) => value.kind === "number")) return this.withSettings(fields, this);
    const inputs = new Map(this.overrides.inputs);
    for (const { key } of fields.map(({ name }) => this.compiler.settable(name.text))) {
      const earlier = before.overrides.inputs.get(key);
      if (inputs.delete(key) && earlier) inputs.set(key, earlier);
    }
    return this.withSettings(fields, new Scenario(this.book, { ...this.overrides, inputs }));
  }

  private withSettings(settings: Clauses["with"], { compiler }: Scenario): Scenario {
    return this.setInTurn(
      settings.map(({ name, value }) => [this.compiler.settable(name.text, name.span), value] as const),
      (at, settable, value) =>
        at.compiler.allowed(settable, compiler.fixed(value, `A value for ${settable.name}`), value.span),
    );
  }

  refuseRepeats(names: readonly Name[]): void {
    const keys = names.map(({ text, span }) => this.compiler.settable(text, span).key);
    const twice = names.find((_, at) => keys.indexOf(keys[at]!) < at);
    if (twice) throw fault(twice.span, `${twice.text} is set twice here.`, "Name each input once.");
  }

  /** Every combination that some clauses pick, with the last input varying fastest. `own` is a question's own input. */
  spread(clauses: Clauses, own?: Axis): Scenario[] {
    const known = this.spreads.get(clauses);
    if (known) return known;
    const start = this.under(clauses);
    const axes = [...clauses.over, ...(own ? [own] : [])];
    const names = [...axes, ...clauses.with].map(({ name }) => name);
    this.refuseRepeats(names);
    const count = axes.reduce((product, axis) => product * start.varied(axis).values.length, 1);
    checkCombinations(count, clauses.span);
    const all = this.combinations(start, axes, clauses);
    const { given } = clauses;
    const picked = given ? all.filter((scenario) => scenario.meets(given)) : all;
    if (picked.length === 0) throw fault(given!.span, "No combination of inputs meets this condition.");
    this.spreads.set(clauses, picked);
    return picked;
  }

  /** Each input's values are read under those before it, as its range may depend on them. */
  private combinations(start: Scenario, axes: readonly Axis[], clauses: Clauses): Scenario[] {
    // A record is chosen before its field is varied, whichever is written first, and then takes the fields after `with`.
    const turned = axes.some((axis, at) =>
      axes.slice(at).some((later) => axis.name.key.startsWith(`${later.name.key}.`)),
    );
    let found = [{ scenario: start, places: [] as number[] }];
    for (const axis of turned ? axes.toReversed() : axes) {
      found = found.flatMap(({ scenario, places }) => {
        const { settable, values } = scenario.varied(axis);
        return values.map((value, place) => ({
          scenario: scenario.changed(settable.key, value),
          places: [...places, place],
        }));
      });
      checkCombinations(found.length, clauses.span);
    }
    if (turned) found.sort((a, b) => a.places.reduce((order, place, at) => place - b.places[at]! || order, 0));
    return found.map(({ scenario }) => scenario.withFieldsAgain(clauses, this).checked());
  }

  meets(condition: Expression): boolean {
    const { value, kind } = this.compiler.fixed(condition, "This given picks among inputs, so it");
    if (!onlyYesNo(kind)) throw fault(condition.span, `given needs a yes/no condition, but this is ${kindText(kind)}.`);
    this.compiler.refuseSuspects();
    return value !== 0;
  }
}
