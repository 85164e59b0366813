// The values to which each input is moved.
import {
  kindText,
  may,
  onlyYesNo,
  PERCENT,
  withoutInputFields,
  type Settable,
  type Settled,
} from "../../../compile/index.js";
import { compareNumbers, isLabel, isWhole, same, toFraction } from "../../../ir/values.js";
import { add, compare, fraction, subtract, toText, type Fraction } from "../../../math/fraction.js";
import { fault, OddsError } from "../../../source/fault.js";
import { makeSource } from "../../../source/span.js";
import { parseValue } from "../../../syntax/parse.js";
import type { Axis } from "../../../syntax/tree.js";
import { Scenario } from "../../scenario.js";

export interface Moves {
  readonly settable: Settable;
  readonly present: Settled;
  readonly values: readonly Settled[];
  /** With no range to go by, the step is a guess, and the rules may not allow it. */
  readonly assumed?: true;
  /** Why there are no values, should there be none. */
  readonly stuck: string;
}

const isNumber = ({ kind, value }: Settled): boolean => kind.is === "single" && !isLabel(value);

function presentValue({ compiler }: Scenario, { input, name }: Settable, axis: Axis): Settled {
  if (input) return compiler.valueOf(input);
  try {
    return compiler.fixed(parseValue(makeSource(name, name)), "A field");
  } catch (error) {
    throw error instanceof OddsError ? fault(axis.name.span, error.reason, error.mend) : error;
  }
}

/** A record that has had a field set is no longer equal to its sheet's row. */
const withNoFieldsSet = ({ book, overrides }: Scenario): Scenario =>
  new Scenario(book, { ...overrides, inputs: withoutInputFields(overrides.inputs) });

function eitherSide(present: Settled, step: Fraction): Fraction[] {
  const middle = toFraction(present.value);
  return [subtract(middle, step), add(middle, step)].sort(compare);
}

/** The nearest below the present value, and the nearest above. */
function neighbours(present: Settled, values: readonly Settled[]): Settled[] {
  const rising = values.toSorted((a, b) => compareNumbers(a.value, b.value));
  return [
    rising.findLast(({ value }) => compareNumbers(value, present.value) < 0),
    rising.find(({ value }) => compareNumbers(value, present.value) > 0),
  ].filter((value) => value !== undefined);
}

export function movesOf(start: Scenario, axis: Axis): Moves {
  const { compiler } = start;
  const settable = compiler.settable(axis.name.text, axis.name.span);
  const { input } = settable;
  const present = presentValue(start, settable, axis);
  const moves = { settable, present, stuck: "It has no other value to take." };
  const read = (value: Fraction): Settled => compiler.readSetting(settable, toText(value));
  const range = !input || axis.values ? undefined : compiler.rangeOf(input);
  if (range) {
    const ends = [range.from, range.to].map(({ value }) => toFraction(value));
    const within = (value: Fraction): boolean => compare(value, ends[0]!) * compare(value, ends[1]!) <= 0;
    const values = eitherSide(present, toFraction(range.step?.value ?? 1))
      .filter(within)
      .map(read);
    return { ...moves, values, stuck: "A step either way would leave its range." };
  }
  if (present.army && !axis.values) return { ...moves, values: [], stuck: "It is an army, with no lists named." };
  if (axis.values ?? (input && (input.item.choices ?? (present.kind.is === "record" && !present.kind.own)))) {
    const { values } = start.varied(axis);
    if (axis.values?.kind === "range" && isNumber(present)) return { ...moves, values: neighbours(present, values) };
    const now = !input ? present : withNoFieldsSet(start).compiler.valueOf(input);
    return { ...moves, values: values.filter(({ value }) => !same(value, now.value)) };
  }
  if (onlyYesNo(present.kind)) return { ...moves, values: [{ ...present, value: Number(present.value === 0) }] };
  if (!isNumber(present))
    return { ...moves, values: [], stuck: `It is ${kindText(present.kind)}, with no choices listed.` };
  const step = fraction(1n, may(present.kind, PERCENT) ? 100n : isWhole(present.value) ? 1n : 10n);
  return { ...moves, values: eitherSide(present, step).map(read), assumed: true };
}
