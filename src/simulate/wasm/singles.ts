// Numbers and labels in lanes. A fraction is a top and a bottom that need not be in lowest terms; most bottoms are constants.
import { fromFraction, isLabel, isRatio, labelId, labelValue, type Value } from "../../ir/values.js";
import type { Comparison } from "../../math/comparison.js";
import { fraction, gcd } from "../../math/fraction.js";
import { Unfit } from "./encode.js";
import {
  checked,
  compareInts,
  compareProducts,
  denied,
  floorOf,
  minus,
  plus,
  plusOne,
  select,
  times,
} from "./integers.js";
import { isConstant, Lanes, LEAST, MOST, type Int, type Mask } from "./lanes.js";

/** Label n is this less n, so that sorting from the highest puts labels last and in order of mention. */
const FIRST_LABEL = -16_385;
export const MOST_LABELS = 16_000;

export interface Single {
  readonly is: "single";
  readonly top: Int;
  /** Above zero. */
  readonly bottom: Int;
  /** Whether it may be a label. If so it is whole, and its numbers lie above all labels. */
  readonly label: boolean;
}

/** A whole number or label as a lane holds it. */
export const encoded = (value: number): number => (isLabel(value) ? FIRST_LABEL - labelId(value) : value);

export function decoded(top: number, bottom: number, label: boolean): Value {
  if (label && top <= FIRST_LABEL) return labelValue(FIRST_LABEL - top);
  return bottom === 1 ? top : fromFraction(fraction(BigInt(top), BigInt(bottom)))!;
}

export const leastCommon = (a: number, b: number): number => (a * b) / Number(gcd(BigInt(a), BigInt(b)));

export const whole = (lanes: Lanes, top: Int, label = false): Single => ({
  is: "single",
  top,
  bottom: lanes.constant(1),
  label,
});

/** Some values over one bottom. */
export interface Encoding {
  readonly tops: readonly number[];
  readonly bottom: number;
  readonly label: boolean;
}

export function encodingOf(values: readonly Value[]): Encoding {
  if (!values.every((value) => typeof value === "number" || isRatio(value))) throw new Unfit();
  const bottom = values.reduce<number>(
    (sofar, value) => (isRatio(value) && sofar <= MOST ? leastCommon(sofar, value.bottom) : sofar),
    1,
  );
  const label = values.some(isLabel);
  const clashes = (value: Value): boolean => isRatio(value) || (!isLabel(value) && (value as number) <= FIRST_LABEL);
  if (bottom > MOST || (label && values.some(clashes))) throw new Unfit();
  const tops = values.map((value) =>
    isRatio(value) ? value.top * (bottom / value.bottom) : isLabel(value) ? encoded(value) : value * bottom,
  );
  return { tops, bottom, label };
}

export function singleOf(lanes: Lanes, value: Value): Single {
  const { tops, bottom, label } = encodingOf([value]);
  return { is: "single", top: lanes.constant(tops[0]!), bottom: lanes.constant(bottom), label };
}

export const heldSingle = (lanes: Lanes, value: Single): Single => ({
  ...value,
  top: lanes.held(value.top),
  bottom: lanes.held(value.bottom),
});

export const isLabelIn = (lanes: Lanes, { top, label }: Single): Mask =>
  label ? compareInts(lanes, top, "<=", lanes.constant(FIRST_LABEL)) : lanes.known(false);

export function asNumber(lanes: Lanes, value: Single): Single {
  return value.label ? whole(lanes, checked(lanes, value.top, FIRST_LABEL + 1)) : value;
}

export function asWhole(lanes: Lanes, value: Single): Int {
  if (value.bottom.high === 1) return asNumber(lanes, value).top;
  const { top, bottom } = heldSingle(lanes, value);
  const floor = lanes.held(floorOf(lanes, top, bottom));
  lanes.bailIf(compareInts(lanes, times(lanes, floor, bottom), "!=", top));
  return floor;
}

/** A value's top as it is stored over a fixed bottom, which its own must divide, or among labels. */
export function storedAs(lanes: Lanes, value: Single, bottom: number, label: boolean): Int {
  if (!isConstant(value.bottom) || bottom % value.bottom.low !== 0 || (label && bottom > 1)) throw new Unfit();
  if (label) return value.label ? value.top : checked(lanes, value.top, FIRST_LABEL + 1);
  return times(lanes, asNumber(lanes, value).top, lanes.constant(bottom / value.bottom.low));
}

/** Two values' tops over one bottom, which is worked out only if it is wanted. */
function overCommon(lanes: Lanes, first: Single, second: Single): [Int, Int, () => Int] {
  if (isConstant(first.bottom) && isConstant(second.bottom)) {
    const [bottom, label] = [leastCommon(first.bottom.low, second.bottom.low), first.label || second.label];
    return [
      storedAs(lanes, first, bottom, label),
      storedAs(lanes, second, bottom, label),
      () => lanes.constant(bottom),
    ];
  }
  if (first.label || second.label) throw new Unfit();
  const [a, b] = [heldSingle(lanes, first), heldSingle(lanes, second)];
  return [times(lanes, a.top, b.bottom), times(lanes, b.top, a.bottom), () => times(lanes, a.bottom, b.bottom)];
}

/** Joins two numbers by some work on their tops. */
export function combined(lanes: Lanes, a: Single, b: Single, work: (lanes: Lanes, a: Int, b: Int) => Int): Single {
  const [x, y, bottom] = overCommon(lanes, asNumber(lanes, a), asNumber(lanes, b));
  return { is: "single", top: work(lanes, x, y), bottom: bottom(), label: false };
}

export function compareSingles(lanes: Lanes, a: Single, test: Comparison, b: Single): Mask {
  const [x, y] = test === "==" || test === "!=" ? [a, b] : [asNumber(lanes, a), asNumber(lanes, b)];
  if (!x.label && !y.label && !(isConstant(x.bottom) && isConstant(y.bottom)))
    return compareProducts(lanes, [x.top, y.bottom], test, [y.top, x.bottom]);
  const [left, right] = overCommon(lanes, x, y);
  return compareInts(lanes, left, test, right);
}

export function product(lanes: Lanes, first: Single, second: Single): Single {
  const [a, b] = [asNumber(lanes, first), asNumber(lanes, second)];
  return { is: "single", top: times(lanes, a.top, b.top), bottom: times(lanes, a.bottom, b.bottom), label: false };
}

export function reciprocal(lanes: Lanes, value: Single): Single {
  const { top, bottom } = heldSingle(lanes, asNumber(lanes, value));
  // What only ever goes down, as wounds left do, is hardly divided by once it is below zero. That keeps the bottom small.
  const dwindles = top.low === LEAST && top.high > 0 && top.high < MOST;
  if (top.low >= 0 || dwindles) return { is: "single", top: bottom, bottom: checked(lanes, top, 1), label: false };
  const sign = lanes.held(
    select(lanes, compareInts(lanes, top, "<", lanes.constant(0)), lanes.constant(-1), lanes.constant(1)),
  );
  return {
    is: "single",
    top: times(lanes, bottom, sign),
    bottom: checked(lanes, times(lanes, top, sign), 1),
    label: false,
  };
}

export function roundedSingle(lanes: Lanes, value: Single, way: "floor" | "ceil" | "round"): Single {
  if (value.bottom.high === 1) return asNumber(lanes, value);
  const { top, bottom } = heldSingle(lanes, value);
  const lift =
    way === "ceil"
      ? plusOne(lanes, bottom, -1)
      : way === "round"
        ? floorOf(lanes, bottom, lanes.constant(2))
        : undefined;
  return whole(lanes, floorOf(lanes, lift ? plus(lanes, top, lift) : top, bottom));
}

export function remainderOf(lanes: Lanes, first: Single, second: Single): Single {
  const [a, b] = [heldSingle(lanes, first), heldSingle(lanes, second)];
  const quotient = roundedSingle(lanes, product(lanes, a, reciprocal(lanes, b)), "floor");
  const rest = combined(lanes, a, product(lanes, b, quotient), minus);
  const plain = rest.bottom.high === 1 && b.top.low >= 0;
  return plain ? whole(lanes, lanes.int(rest.top.code, 0, b.top.high - 1)) : rest;
}

/** Each side is written with only its own lanes active, so that it cannot bail out for the others. */
export function pickSingle(lanes: Lanes, test: Mask, yes: Single, no: Single): Single {
  if (!isConstant(yes.bottom) || !isConstant(no.bottom)) {
    if (yes.label || no.label) throw new Unfit();
    return {
      is: "single",
      top: select(lanes, test, yes.top, no.top),
      bottom: select(lanes, test, yes.bottom, no.bottom),
      label: false,
    };
  }
  const [bottom, label] = [leastCommon(yes.bottom.low, no.bottom.low), yes.label || no.label];
  const a = lanes.within(test, () => storedAs(lanes, yes, bottom, label));
  const b = lanes.within(denied(lanes, test), () => storedAs(lanes, no, bottom, label));
  return { is: "single", top: select(lanes, test, a, b), bottom: lanes.constant(bottom), label };
}
