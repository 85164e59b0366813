// Arithmetic on 16-bit lanes. A result is checked for overflow unless the ranges of its operands rule that out.
import { holdsFor, type Comparison } from "../../math/comparison.js";
import { i32, Unfit, v, wide, type Bytes } from "./encode.js";
import {
  allBut,
  narrowedTo,
  isConstant,
  Lanes,
  LEAST,
  magnitude,
  MOST,
  type Int,
  type Local,
  type Mask,
} from "./lanes.js";

const fitsLane = (low: number, high: number): boolean => low >= LEAST && high <= MOST;

function shifted(lanes: Lanes, first: Int, second: Int, way: "add" | "sub"): Int {
  const [low, high] =
    way === "add"
      ? [first.low + second.low, first.high + second.high]
      : [first.low - second.high, first.high - second.low];
  if (low === high) return lanes.constant(low);
  const uniform = first.uniform && second.uniform && i32[way](first.uniform, second.uniform);
  if (fitsLane(low, high) && second.mask)
    return lanes.int(v[way === "add" ? "sub" : "add"](first.code, second.mask), low, high);
  if (fitsLane(low, high)) return lanes.int(v[way](first.code, second.code), low, high, uniform);
  const [a, b] = [lanes.held(first).code, lanes.held(second).code];
  const result = lanes.temporary(v[way](a, b)).get;
  lanes.bailIf({ code: v.xor(result, v[`${way}Sat`](a, b)) });
  return lanes.int(result, low, high, uniform);
}

export const plus = (lanes: Lanes, a: Int, b: Int): Int => shifted(lanes, a, b, "add");
export const minus = (lanes: Lanes, a: Int, b: Int): Int => shifted(lanes, a, b, "sub");
export const plusOne = (lanes: Lanes, a: Int, sign: 1 | -1 = 1): Int => plus(lanes, a, lanes.constant(sign));

export function times(lanes: Lanes, first: Int, second: Int): Int {
  if (isConstant(second) && second.low === 1) return first;
  if (isConstant(first) && first.low === 1) return second;
  const corners = [first.low * second.low, first.low * second.high, first.high * second.low, first.high * second.high];
  const [low, high] = [Math.min(...corners) + 0, Math.max(...corners) + 0];
  if (low === high) return lanes.constant(low);
  const uniform = first.uniform && second.uniform && i32.mul(first.uniform, second.uniform);
  if (fitsLane(low, high)) return lanes.int(v.mul(first.code, second.code), low, high, uniform);
  const [a, b] = [lanes.held(first).code, lanes.held(second).code];
  const result = lanes.temporary(v.narrow(wide.mulLow(a, b), wide.mulHigh(a, b))).get;
  // A product that does not fit has been cut down to one end or the other.
  lanes.bailIf({ code: v.ltU(v.add(result, lanes.all(0x8001)), lanes.all(2)) });
  return lanes.int(result, low, high);
}

/** Floats divide 16-bit numbers exactly. Adding 1.5 · 2^23 leaves a float's whole part in its low bits. */
export function floorOfHalves(lanes: Lanes, top: (half: "low" | "high") => Bytes, bottom: Bytes): Bytes {
  const magic = lanes.row((at) => (at % 2 === 0 ? 0 : 0x4b40));
  const [low, high] = (["low", "high"] as const).map((half) => {
    const quotient = wide.floatFloor(wide.floatDivide(wide.toFloat(top(half)), wide.toFloat(wide[half](bottom))));
    return wide.sub(wide.floatAdd(quotient, magic), magic);
  });
  return v.narrow(low!, high!);
}

/** The divisor must be above zero. */
export function floorOf(lanes: Lanes, top: Int, bottom: Int): Int {
  if (isConstant(bottom) && bottom.low === 1) return top;
  const corners = [top.low, top.high].flatMap((end) =>
    [bottom.low, bottom.high].map((by) => Math.floor(end / Math.max(1, by))),
  );
  const [low, high, bits] = [Math.min(...corners), Math.max(...corners), Math.log2(bottom.low)];
  if (low === high) return lanes.constant(low);
  if (isConstant(bottom) && Number.isInteger(bits) && bits < 15)
    return lanes.int(v.shr(top.code, i32.of(bits)), low, high);
  // A small number is divided by a constant with a multiplication and a shift, where that leaves no doubt.
  for (let shift = 1; isConstant(bottom) && top.low >= 0 && shift < 16; shift++) {
    const factor = Math.ceil(2 ** shift / bottom.low);
    if (top.high * factor <= 0xffff && top.high * (factor * bottom.low - 2 ** shift) < 2 ** shift)
      return lanes.int(v.shrU(v.mul(top.code, lanes.all(factor)), i32.of(shift)), low, high);
  }
  const [a, b] = [lanes.held(top).code, lanes.held(bottom).code];
  return lanes.int(
    floorOfHalves(lanes, (half) => wide[half](a), b),
    low,
    high,
  );
}

export function extremeOf(lanes: Lanes, which: "min" | "max", a: Int, b: Int): Int {
  if (a.high <= b.low || b.high <= a.low) return a.high <= b.low === (which === "min") ? a : b;
  return lanes.int(v[which](a.code, b.code), Math[which](a.low, b.low), Math[which](a.high, b.high));
}

export const COMPARISONS = { "==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge" } as const;

const OPPOSITES: Partial<Record<Comparison, "eq" | "gt" | "lt">> = { "!=": "eq", "<=": "gt", ">=": "lt" };

export function compareInts(lanes: Lanes, a: Int, test: Comparison, b: Int): Mask {
  const [least, most] = [a.low - b.high, a.high - b.low];
  const answers = new Set([least, most, Math.min(Math.max(0, least), most)].map((gap) => holdsFor(test, gap)));
  if (answers.size === 1) return lanes.known(answers.has(true));
  if (a.mask && isConstant(b)) return holdsFor(test, 1 - b.low) ? { code: a.mask } : allBut(a.mask);
  const [name, opposite] = [COMPARISONS[test], OPPOSITES[test]];
  const mask = opposite ? allBut(v[opposite](a.code, b.code)) : { code: v[name](a.code, b.code) };
  return { ...mask, uniform: a.uniform && b.uniform && i32[name](a.uniform, b.uniform) };
}

/** Compares two products, in 32 bits if they need them. */
export function compareProducts(
  lanes: Lanes,
  left: readonly [Int, Int],
  test: Comparison,
  right: readonly [Int, Int],
): Mask {
  const small = (pair: readonly Int[]): boolean => pair.reduce((all, each) => all * magnitude(each), 1) <= MOST;
  if (small(left) && small(right)) return compareInts(lanes, times(lanes, ...left), test, times(lanes, ...right));
  const [a, b, c, d] = [...left, ...right].map((each) => lanes.held(each).code) as [Bytes, Bytes, Bytes, Bytes];
  const [low, high] = [wide.mulLow, wide.mulHigh].map((half) => wide[COMPARISONS[test]](half(a, b), half(c, d)));
  return { code: v.narrow(low!, high!) };
}

export function denied(lanes: Lanes, { code, known, uniform, unless }: Mask): Mask {
  if (known !== undefined) return lanes.known(!known);
  return { ...(unless ? { code: unless } : allBut(code)), uniform: uniform && i32.isZero(uniform) };
}

export function both(a: Mask, b: Mask): Mask {
  if (a.known !== undefined || b.known !== undefined) return a.known === true || b.known === false ? b : a;
  if (a.unless && b.unless) return allBut(v.or(a.unless, b.unless));
  return { code: a.unless ? narrowedTo(b.code, a) : narrowedTo(a.code, b) };
}

export function eitherOf(a: Mask, b: Mask): Mask {
  if (a.known !== undefined || b.known !== undefined) return a.known === false || b.known === true ? b : a;
  if (a.unless) return allBut(b.unless ? v.and(a.unless, b.unless) : v.andNot(a.unless, b.code));
  return b.unless ? eitherOf(b, a) : { code: v.or(a.code, b.code) };
}

export function oneIf(lanes: Lanes, { code, known }: Mask): Int {
  return known === undefined ? { ...lanes.int(v.neg(code), 0, 1), mask: code } : lanes.constant(Number(known));
}

export function select(lanes: Lanes, test: Mask, yes: Int, no: Int): Int {
  if (test.known !== undefined) return test.known ? yes : no;
  if (yes.mask && isConstant(no) && no.low === 0) return oneIf(lanes, { code: v.and(yes.mask, test.code) });
  const blend = test.unless ? v.bitselect(no.code, yes.code, test.unless) : v.bitselect(yes.code, no.code, test.code);
  const code = isConstant(no) && no.low === 0 ? narrowedTo(yes.code, test) : blend;
  const [low, high] = [Math.min(yes.low, no.low), Math.max(yes.high, no.high)];
  if (!fitsLane(low, high)) throw new Unfit();
  return lanes.int(code, low, high);
}

/** Bails out unless a number lies within some ends, and gives it with what is then known. */
export function checked(lanes: Lanes, value: Int, low: number, high = Infinity): Int {
  if (value.low >= low && value.high <= high) return value;
  const held = lanes.held(value);
  const beyond = (test: Comparison, end: number): Mask => compareInts(lanes, held, test, lanes.constant(end));
  lanes.bailIf(eitherOf(beyond("<", low), beyond(">", Math.min(high, MOST))));
  const [from, to] = [Math.max(low, held.low), Math.min(high, held.high)];
  return from > to ? lanes.constant(low) : lanes.int(held.code, from, to, held.uniform);
}

/** A running total of up to `most` amounts, each added only in the lanes that have it. */
export class Total {
  private readonly sum: Local;
  private each = { low: 0, high: 0 };

  constructor(
    private readonly lanes: Lanes,
    private readonly most: number,
  ) {
    this.sum = lanes.temporary(v.zero);
  }

  get value(): Int {
    return this.lanes.int(this.sum.get, this.each.low * this.most, this.each.high * this.most);
  }

  add(amount: Int, inside: Mask): void {
    const { lanes, each } = this;
    this.each = { low: Math.min(each.low, amount.low), high: Math.max(each.high, amount.high) };
    const sofar = {
      code: this.sum.get,
      low: Math.max(LEAST, this.each.low * this.most),
      high: Math.min(MOST, this.each.high * this.most + 1),
    };
    this.sum.set(plus(lanes, sofar, select(lanes, inside, amount, lanes.constant(0))).code);
  }

  count(holds: Mask): void {
    this.each = { low: 0, high: 1 };
    this.sum.set(v.sub(this.sum.get, holds.code));
  }
}
