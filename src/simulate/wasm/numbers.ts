// Arithmetic on numbers of either width. It stays in 16 bits wherever that is sure to do, or as good as sure.
import type { Comparison } from "../../math/comparison.js";
import { v } from "./encode.js";
import { checked, extremeOf, minus, plus } from "./integers.js";
import { isConstant, magnitude, MOST, type Lanes, type Mask } from "./lanes.js";
import {
  asNumber,
  combined,
  compareSingles,
  heldSingle,
  leastCommon,
  pickSingle,
  product,
  reciprocal,
  roundedSingle,
  whole,
  type Single,
} from "./singles.js";
import {
  compareWide,
  narrowed,
  pickWide,
  reducedPast,
  roundedWide,
  widened,
  wideProduct,
  wideReciprocal,
  wideSize,
  wideSum,
  type Wide,
} from "./wide.js";

export type Num = Single | Wide;

/** Over a fixed bottom as small as this, as over none, a top seldom outgrows its lane, whatever its bounds allow. */
const SMALL_BOTTOM = 60;
/** It often does where it is multiplied by a number as large as this, as in `1000 * kills + hits`. */
const LARGE_NUMBER = 1000;

const isLarge = ({ top }: Single): boolean => isConstant(top) && magnitude(top) >= LARGE_NUMBER;

/** A constant that no lane can hold, such as the 99999 that a search for the nearest starts from, is held wide. */
export const ifTooLarge = (lanes: Lanes, value: Num): Num =>
  value.is === "single" && magnitude(value.top) > MOST + 1 ? widened(lanes, value) : value;

/** Whether both are narrow, and their sum or product can be too. */
function fit(a: Num, b: Num, way: "sum" | "product"): a is Single {
  if (a.is === "wide" || b.is === "wide") return false;
  const [x, y, fixed] = [a.bottom.high, b.bottom.high, isConstant(a.bottom) && isConstant(b.bottom)];
  const bottom = fixed && way === "sum" ? leastCommon(x, y) : x * y;
  const top =
    way === "product"
      ? magnitude(a.top) * magnitude(b.top)
      : (magnitude(a.top) * bottom) / x + (magnitude(b.top) * bottom) / y;
  const multipliesLarge = (way === "product" || bottom > 1) && (isLarge(a) || isLarge(b));
  return (fixed && bottom <= SMALL_BOTTOM && !multipliesLarge) || (top <= MOST && bottom <= MOST);
}

export function asSingle(lanes: Lanes, given: Num): Single {
  if (given.is === "single") return given;
  const value = reducedPast(lanes, given, MOST);
  return {
    is: "single",
    top: narrowed(lanes, value.top),
    bottom: checked(lanes, narrowed(lanes, value.bottom), 1),
    label: false,
  };
}

export function sumOf(lanes: Lanes, a: Num, way: "add" | "sub", b: Num): Num {
  if (fit(a, b, "sum")) return combined(lanes, a, b as Single, way === "add" ? plus : minus);
  return wideSum(lanes, widened(lanes, a), way, widened(lanes, b));
}

export function productOf(lanes: Lanes, a: Num, b: Num): Num {
  if (fit(a, b, "product")) return product(lanes, a, b as Single);
  return wideProduct(lanes, widened(lanes, a), widened(lanes, b));
}

export const quotientOf = (lanes: Lanes, a: Num, b: Num): Num =>
  productOf(lanes, a, b.is === "wide" ? wideReciprocal(lanes, b) : reciprocal(lanes, b));

export const roundedOf = (lanes: Lanes, value: Num, way: "floor" | "ceil" | "round"): Single =>
  value.is === "wide" ? whole(lanes, roundedWide(lanes, value, way)) : roundedSingle(lanes, value, way);

export function sizeOf(lanes: Lanes, value: Num): Num {
  if (value.is === "wide") return wideSize(lanes, value);
  const number = asNumber(lanes, value);
  if (isConstant(number.top)) return { ...number, top: lanes.constant(magnitude(number.top)) };
  const top = checked(lanes, number.top, -MOST);
  return { ...number, top: lanes.int(v.abs(top.code), Math.max(0, top.low, -top.high), magnitude(top)) };
}

export function compareOf(lanes: Lanes, a: Num, test: Comparison, b: Num): Mask {
  const narrow = a.is === "single" && b.is === "single";
  if (narrow && (a.label || b.label || !isConstant(a.bottom) || !isConstant(b.bottom) || fit(a, b, "sum")))
    return compareSingles(lanes, a, test, b);
  return compareWide(lanes, widened(lanes, a), test, widened(lanes, b));
}

/** Each side has been written with only its own lanes active. */
export function pickOf(lanes: Lanes, test: Mask, first: Num, second: Num): Num {
  const [yes, no] = [ifTooLarge(lanes, first), ifTooLarge(lanes, second)];
  if (yes.is === "single" && no.is === "single") return pickSingle(lanes, test, yes, no);
  if ([yes, no].some((side) => side.is === "single" && side.label))
    return pickSingle(lanes, test, asSingle(lanes, yes), asSingle(lanes, no));
  return pickWide(lanes, test, widened(lanes, yes), widened(lanes, no));
}

export function extremeNumber(lanes: Lanes, which: "min" | "max", first: Num, second: Num): Num {
  if (fit(first, second, "sum") && isConstant(first.bottom) && isConstant((second as Single).bottom))
    return combined(lanes, first, second as Single, (_, p, q) => extremeOf(lanes, which, p, q));
  const [a, b] = [first, second].map((each) =>
    each.is === "wide" ? each : heldSingle(lanes, asNumber(lanes, each)),
  ) as [Num, Num];
  const test = lanes.held(compareOf(lanes, a, which === "min" ? "<" : ">", b));
  return a.is === "single" && b.is === "single" && isConstant(a.bottom) && isConstant(b.bottom)
    ? pickWide(lanes, test, widened(lanes, a), widened(lanes, b))
    : pickOf(lanes, test, a, b);
}

export const heldNumber = (lanes: Lanes, value: Num): Num => (value.is === "wide" ? value : heldSingle(lanes, value));
