// What a price question is about: its units, their prices, and the set-up in which each meets each other.
import type { Sheet } from "../../../compile/index.js";
import { fault } from "../../../source/fault.js";
import type { QuestionOf } from "../../../syntax/tree.js";
import { Scenario } from "../../scenario.js";
import { columnOf, EXAMPLE, PriceList, type Prices } from "./price-list.js";

/** Two units, by their places, as the first input and the second. */
export interface Pairing {
  readonly ours: number;
  readonly theirs: number;
  readonly scenario: Scenario;
}

/** The rows, counted from 1, that both inputs go through. */
function rowsOf({ over, span }: QuestionOf<"price">, start: Scenario, sheet: Sheet): number[] {
  if (over.length !== 2)
    throw fault(span, "price needs two inputs after over: the unit on each side.", `Write it as ${EXAMPLE}.`);
  const [ours, theirs] = over.map((axis) => {
    const { input } = start.compiler.settable(axis.name.text, axis.name.span);
    const kind = input && start.compiler.valueOf(input).kind;
    if (kind?.is !== "record" || kind.sheet !== sheet || kind.own)
      throw fault(
        axis.name.span,
        `${axis.name.text} is not a row of ${sheet.name}, so it has no price there.`,
        `Name two inputs such as input ours = "${sheet.rows[0]?.texts[0] ?? "Levy"}" in ${sheet.name}.`,
      );
    return start.varied(axis).values.map(({ value }) => value as number);
  }) as [number[], number[]];
  if (ours.length !== theirs.length || ours.some((row) => !theirs.includes(row)))
    throw fault(
      over[1]!.name.span,
      "Each unit must be met on both sides, but these two inputs go through different units.",
      "Give both the same list after in.",
    );
  if (ours.length < 2) throw fault(span, "One unit has no other to be priced against.", "Give it at least two.");
  return ours;
}

/** The prices that were set as a cell or an input's field, which the question takes no notice of. */
function pricesSet(question: QuestionOf<"price">, base: Scenario): string[] {
  const [[sheet, column], { compiler }] = [columnOf(question, base), base];
  const isPrice = (name: string): boolean => {
    const settable = compiler.settable(name);
    return settable.sheet === sheet && settable.field === sheet.fields[column]!.key;
  };
  const set = question.with.find(({ name }) => isPrice(name.text));
  if (set) throw fault(set.name.span, `${set.name.text} is a price that this sets.`, 'Hold one with keeping "…".');
  return [...base.overrides.inputs.keys()].filter(isPrice);
}

export class Roster extends PriceList {
  readonly pairings: readonly Pairing[];
  /** For each unit, and each that it meets: the places of its pairing and of the same swapped. */
  readonly meetings: readonly (readonly (readonly [number, number])[])[];
  readonly setAside: readonly string[];

  constructor(question: QuestionOf<"price">, base: Scenario) {
    const setAside = pricesSet(question, base);
    const clean = new Scenario(base.book, {
      inputs: new Map([...base.overrides.inputs].filter(([key]) => !setAside.includes(key))),
    });
    const start = clean.under(question);
    super(question, start, rowsOf(question, start, columnOf(question, base)[0]));
    this.setAside = setAside;
    this.pairings = this.pairingsIn(clean);
    const places = new Map(this.pairings.map(({ ours, theirs }, at) => [`${ours} ${theirs}`, at]));
    this.meetings = this.names.map((name, unit) => {
      const met = this.pairings.flatMap(({ ours, theirs }, at) =>
        ours === unit ? [[at, places.get(`${theirs} ${ours}`)] as const] : [],
      );
      if (met.length > 0 && met.every((pair): pair is readonly [number, number] => pair[1] !== undefined)) return met;
      throw fault(
        question.given?.span ?? question.span,
        met.length === 0
          ? `This leaves ${name} with no match-up as the first input.`
          : `This keeps a match-up of ${name} but not the same with the sides swapped.`,
        "Keep each pair both ways round, or drop the given.",
      );
    });
  }

  at(pairing: number, prices: Prices, use: string, read?: Set<number>): Scenario {
    return this.priced(this.pairings[pairing]!.scenario, prices, use, read);
  }

  private pairingsIn(base: Scenario): Pairing[] {
    const inputs = this.question.over.map(({ name }) => base.compiler.settable(name.text).name);
    return base.spread(this.question).flatMap((scenario) => {
      const [ours = -1, theirs = -1] = inputs.map((name) => this.names.indexOf(String(scenario.inputs[name])));
      return ours === theirs || ours < 0 || theirs < 0 ? [] : [{ ours, theirs, scenario }];
    });
  }
}
