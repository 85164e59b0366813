// Fractions whose tops and bottoms outgrow a lane, as a score such as damage ÷ wounds + cost ÷ 10 does. Each part is then
// a whole number in four vectors of doubles, which is exact below 2^53.
import type { Comparison } from "../../math/comparison.js";
import { doubles, v, wide, type Bytes } from "./encode.js";
import { both, COMPARISONS, eitherOf } from "./integers.js";
import { isConstant, LEAST, magnitude, MOST, type Int, type Lanes, type Local, type Mask } from "./lanes.js";
import { asNumber, leastCommon, type Single } from "./singles.js";

export interface Big {
  /** Two lanes in each, which are cheap to read again. A constant has none. */
  readonly pairs: readonly Bytes[];
  readonly constant?: number;
  /** The greatest size that it can have. */
  readonly most: number;
}

export interface Wide {
  readonly is: "wide";
  readonly top: Big;
  /** Above zero. */
  readonly bottom: Big;
}

export const EXACT = 2 ** 53 - 1;
/** Each sum of unlike fractions multiplies their bottoms, so a total is reduced once it passes this. */
const LARGE_TOTAL = 2 ** 30;

const made = (lanes: Lanes, most: number, pair: (at: number) => Bytes): Big => ({
  pairs: [0, 1, 2, 3].map((at) => lanes.temporary(pair(at)).get),
  most,
});

function constantPair(lanes: Lanes, value: number): Bytes {
  const words = new Uint16Array(Float64Array.of(value, value).buffer);
  return lanes.row((at) => words[at]!);
}

export const bigConstant = (constant: number): Big => ({ pairs: [], constant, most: Math.abs(constant) });

function bigOf(lanes: Lanes, int: Int): Big {
  if (isConstant(int)) return bigConstant(int.low);
  const most = magnitude(int);
  const { code } = lanes.held(int);
  const halves = [wide.low(code), wide.high(code)].map((half) => lanes.temporary(half).get);
  return made(lanes, most, (at) =>
    doubles.fromWhole(at % 2 === 0 ? halves[at >> 1]! : doubles.upper(halves[at >> 1]!)),
  );
}

export const pairOf = (lanes: Lanes, { pairs, constant }: Big, at: number): Bytes =>
  pairs[at] ?? constantPair(lanes, constant!);

/** A copy that can be set, until the end of the step. */
class BigLocal implements Big {
  readonly pairs: readonly Bytes[];
  readonly most: number;
  private readonly locals: readonly Local[];

  constructor(lanes: Lanes, start: Big) {
    this.locals = [0, 1, 2, 3].map((at) => lanes.temporary(pairOf(lanes, start, at)));
    this.pairs = this.locals.map(({ get }) => get);
    this.most = start.most;
  }

  set(at: number, value: Bytes, where: Bytes): void {
    this.locals[at]!.set(v.bitselect(value, this.pairs[at]!, where));
  }
}

export function widened(lanes: Lanes, value: Single | Wide): Wide {
  if (value.is === "wide") return value;
  const { top, bottom } = asNumber(lanes, value);
  return { is: "wide", top: bigOf(lanes, top), bottom: bigOf(lanes, bottom) };
}

const narrowMask = (pair: (at: number) => Bytes): Mask => ({
  code: v.narrow(v.narrow(pair(0), pair(1)), v.narrow(pair(2), pair(3))),
});

/** A mask of the lanes, as a mask for each pair. */
export function spread(lanes: Lanes, mask: Bytes): readonly Bytes[] {
  const { get } = lanes.temporary(mask);
  const halves = [wide.low(get), wide.high(get)].map((half) => lanes.temporary(half).get);
  return made(lanes, 1, (at) => (at % 2 === 0 ? doubles.lowMask : doubles.highMask)(halves[at >> 1]!)).pairs;
}

const compareBig = (lanes: Lanes, a: Big, test: Comparison, b: Big): Mask =>
  narrowMask((at) => doubles[COMPARISONS[test]](pairOf(lanes, a, at), pairOf(lanes, b, at)));

const isOver = (lanes: Lanes, big: Big, size: number): Mask =>
  narrowMask((at) => doubles.gt(doubles.abs(pairOf(lanes, big, at)), constantPair(lanes, size)));

/** Bails out where a number is larger than some size. */
function atMost(lanes: Lanes, big: Big, most: number): Big {
  if (big.most <= most) return big;
  lanes.bailIf(isOver(lanes, big, most));
  return { ...big, most };
}

function product(lanes: Lanes, a: Big, b: Big): Big {
  if (a.constant === 1 || b.constant === 1) return a.constant === 1 ? b : a;
  if (a.constant !== undefined && b.constant !== undefined) return bigConstant(a.constant * b.constant);
  return made(lanes, a.most * b.most, (at) => doubles.mul(pairOf(lanes, a, at), pairOf(lanes, b, at)));
}

export const timesBig = (lanes: Lanes, a: Big, b: Big): Big => atMost(lanes, product(lanes, a, b), EXACT);

/** What each top is multiplied by to put both over one bottom. Fixed bottoms have a least one, so a running total keeps its own. */
function factors({ bottom: a }: Wide, { bottom: b }: Wide): [Big, Big] {
  if (a.constant === undefined || b.constant === undefined || a.most * b.most > EXACT) return [b, a];
  const common = leastCommon(a.constant, b.constant);
  return [bigConstant(common / a.constant), bigConstant(common / b.constant)];
}

export const wideProduct = (lanes: Lanes, a: Wide, b: Wide): Wide => ({
  is: "wide",
  top: timesBig(lanes, a.top, b.top),
  bottom: timesBig(lanes, a.bottom, b.bottom),
});

/** The same fraction. If a test holds in any active lane, it is put in its lowest terms in all of them. */
function reducedIf(lanes: Lanes, value: Wide, test: Mask): Wide {
  const [top, bottom] = [new BigLocal(lanes, value.top), new BigLocal(lanes, value.bottom)];
  lanes.when(lanes.any(test.code), () =>
    spread(lanes, lanes.active.get).forEach((active, at) => {
      // Euclid's algorithm, which the other lanes sit out.
      const [a, b] = [lanes.temporary(bottom.pairs[at]!), lanes.temporary(v.and(doubles.abs(top.pairs[at]!), active))];
      lanes.loop((again) => {
        const going = lanes.temporary(doubles.gt(b.get, v.zero)).get;
        const whole = doubles.mul(doubles.floor(doubles.divide(a.get, b.get)), b.get);
        const rest = lanes.temporary(v.and(doubles.sub(a.get, whole), going)).get;
        a.set(v.bitselect(b.get, a.get, going));
        b.set(rest);
        again(v.any(going));
      });
      for (const part of [top, bottom]) part.set(at, doubles.divide(part.pairs[at]!, a.get), active);
    }),
  );
  return { is: "wide", top, bottom };
}

/** Reduces a fraction where either part is over some size. A fixed bottom is kept. */
export function reducedPast(lanes: Lanes, value: Wide, size: number): Wide {
  const { top, bottom } = value;
  if (bottom.constant !== undefined || Math.max(top.most, bottom.most) <= size) return value;
  return reducedIf(lanes, value, eitherOf(isOver(lanes, top, size), isOver(lanes, bottom, size)));
}

export function wideSum(lanes: Lanes, first: Wide, way: "add" | "sub", b: Wide): Wide {
  const a = reducedPast(lanes, first, LARGE_TOTAL);
  const [ours, theirs] = factors(a, b);
  const [x, y] = [timesBig(lanes, a.top, ours), timesBig(lanes, b.top, theirs)];
  const top = made(lanes, x.most + y.most, (at) => doubles[way](pairOf(lanes, x, at), pairOf(lanes, y, at)));
  return { is: "wide", top: atMost(lanes, top, EXACT), bottom: timesBig(lanes, a.bottom, ours) };
}

/** A running total, added to in the active lanes. */
export class WideTotal {
  readonly value: Wide & { readonly top: BigLocal; readonly bottom: BigLocal };

  constructor(private readonly lanes: Lanes) {
    const from = (start: number): BigLocal => new BigLocal(lanes, { ...bigConstant(start), most: EXACT });
    this.value = { is: "wide", top: from(0), bottom: from(1) };
  }

  add(amount: Wide): void {
    const { lanes, value } = this;
    const next = wideSum(lanes, value, "add", amount);
    spread(lanes, lanes.active.get).forEach((active, at) => {
      for (const part of ["top", "bottom"] as const) value[part].set(at, pairOf(lanes, next[part], at), active);
    });
  }
}

export const wideSize = (lanes: Lanes, { top, bottom }: Wide): Wide => ({
  is: "wide",
  top: made(lanes, top.most, (at) => doubles.abs(pairOf(lanes, top, at))),
  bottom,
});

export function wideReciprocal(lanes: Lanes, value: Wide): Wide {
  const [{ top, bottom }, sign] = [value, constantPair(lanes, -0)];
  lanes.bailIf(narrowMask((at) => doubles.eq(pairOf(lanes, top, at), v.zero)));
  const signed = made(lanes, bottom.most, (at) =>
    v.xor(pairOf(lanes, bottom, at), v.and(pairOf(lanes, top, at), sign)),
  );
  return { is: "wide", top: signed, bottom: wideSize(lanes, value).top };
}

/** Rounding can make two products equal but never swaps them, so only a tie between two large ones is in doubt. */
export function compareWide(lanes: Lanes, a: Wide, test: Comparison, b: Wide): Mask {
  const [x, y] = [product(lanes, a.top, b.bottom), product(lanes, b.top, a.bottom)];
  const differ = (first: Wide, second: Wide): Mask =>
    eitherOf(compareBig(lanes, first.top, "!=", second.top), compareBig(lanes, first.bottom, "!=", second.bottom));
  if (Math.min(x.most, y.most) > EXACT) {
    const doubt = lanes.held(both(both(compareBig(lanes, x, "==", y), isOver(lanes, x, EXACT)), differ(a, b)));
    lanes.when(lanes.any(doubt.code), () =>
      lanes.bailIf(both(doubt, differ(reducedIf(lanes, a, doubt), reducedIf(lanes, b, doubt)))),
    );
  }
  return compareBig(lanes, x, test, y);
}

export function pickWide(lanes: Lanes, test: Mask, yes: Wide, no: Wide): Wide {
  if (test.known !== undefined) return test.known ? yes : no;
  const masks = spread(lanes, test.code);
  const either = (a: Big, b: Big): Big =>
    made(lanes, Math.max(a.most, b.most), (at) => v.bitselect(pairOf(lanes, a, at), pairOf(lanes, b, at), masks[at]!));
  if (yes.bottom.constant === undefined || no.bottom.constant === undefined)
    return { is: "wide", top: either(yes.top, no.top), bottom: either(yes.bottom, no.bottom) };
  const [ours, theirs] = factors(yes, no);
  const top = atMost(lanes, either(product(lanes, yes.top, ours), product(lanes, no.top, theirs)), EXACT);
  return { is: "wide", top, bottom: timesBig(lanes, yes.bottom, ours) };
}

/** Bails out where it does not fit a lane. */
export function narrowed(lanes: Lanes, big: Big): Int {
  if (big.constant !== undefined) return lanes.constant(big.constant);
  const { most } = atMost(lanes, big, MOST);
  const whole = (at: number): Bytes => doubles.toWhole(pairOf(lanes, big, at));
  return lanes.int(
    v.narrow(doubles.lowers(whole(0), whole(1)), doubles.lowers(whole(2), whole(3))),
    Math.max(LEAST, -most),
    most,
  );
}

/** The quotient of two whole numbers below 2^53 is never rounded past a whole number. */
export function roundedWide(lanes: Lanes, value: Wide, way: "floor" | "ceil" | "round"): Int {
  const half: Wide = { is: "wide", top: bigConstant(1), bottom: bigConstant(2) };
  const { top, bottom } = way === "round" ? wideSum(lanes, value, "add", half) : value;
  const quotient = (at: number): Bytes => doubles.divide(pairOf(lanes, top, at), pairOf(lanes, bottom, at));
  return narrowed(
    lanes,
    made(lanes, top.most, (at) => doubles[way === "ceil" ? "ceil" : "floor"](quotient(at))),
  );
}
