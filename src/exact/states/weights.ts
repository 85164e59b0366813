import { bitLength, gcd, quotient } from "../../math/fraction.js";

/** Thrown where fractions will not do, so that the pass is begun again in floating point. */
export class NeedsFloats extends Error {}

/** The case of that where what a loop counts has no end of values, or more than a mean needs. */
export class ManyCounts extends NeedsFloats {}

/**
 * The arithmetic of a pass. A chance is a weight over a total that many weights share, and is reduced only at the end.
 * In floating point everything divides evenly, so common totals stay at 1.
 */
export interface Weights<W> {
  readonly exact: boolean;
  readonly zero: W;
  readonly one: W;
  of(whole: number): W;
  /** Weights and their total, given as whole numbers. */
  shares(weights: readonly bigint[], total: bigint): [W[], W];
  add(a: W, b: W): W;
  times(a: W, b: W): W;
  /** a / b, where that leaves no remainder. */
  over(a: W, b: W): W;
  power(base: W, exponent: number): W;
  /** The least factor that makes a weight divisible by a total. */
  shortfall(weight: W, total: W): W;
  /** What to divide two weights by, so that all pairs in the same ratio come to the `same`. */
  unit(a: W, b: W): W;
  /** In floating point, to within rounding. */
  same(a: W, b: W): boolean;
  chance(weight: W, total: W): number;
  /** How much dearer than usual sums are over this total. Throws NeedsFloats where it has grown too long. */
  cost(total: W): number;
}

const MOST_BITS = 8000;
const SHORT = 1n << 256n;

export const FRACTIONS: Weights<bigint> = {
  exact: true,
  zero: 0n,
  one: 1n,
  of: BigInt,
  shares: (weights, total) => [[...weights], total],
  add: (a, b) => a + b,
  times: (a, b) => a * b,
  over: (a, b) => a / b,
  power(base, exponent) {
    if (exponent > 64 && (bitLength(base) - 1) * exponent > MOST_BITS) throw new NeedsFloats();
    return base ** BigInt(exponent);
  },
  shortfall(weight, total) {
    const rest = weight % total;
    return rest === 0n ? 1n : total / gcd(total, rest);
  },
  unit: (a, b) => (b === 1n ? b : gcd(a, b)),
  same: (a, b) => a === b,
  chance: quotient,
  cost(total) {
    if (total < SHORT) return 1;
    const bits = bitLength(total);
    if (bits > MOST_BITS) throw new NeedsFloats();
    return 1 + bits / 1000;
  },
};

export const FLOATS: Weights<number> = {
  exact: false,
  zero: 0,
  one: 1,
  of: (whole) => whole,
  shares: (weights, total) => [weights.map((weight) => quotient(weight, total)), 1],
  add: (a, b) => a + b,
  times: (a, b) => a * b,
  over: (a, b) => a / b,
  power: (base, exponent) => base ** exponent,
  shortfall: () => 1,
  unit: (a, b) => a + b,
  same: (a, b) => Math.abs(a - b) <= 16 * Number.EPSILON * a,
  chance: (weight, total) => weight / total,
  cost: () => 1,
};

export function sumOf<W>(weights: Weights<W>, parts: readonly W[]): W {
  let sum = weights.zero;
  for (const part of parts) sum = weights.add(sum, part);
  return sum;
}

/** The least total that two others both divide. */
export function commonTotal<W>(weights: Weights<W>, a: W, b: W): W {
  return a === b ? a : weights.times(a, weights.shortfall(a, b));
}
