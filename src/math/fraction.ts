/** An exact number of any size, in lowest terms with `bottom` above zero. */
export interface Fraction {
  readonly top: bigint;
  readonly bottom: bigint;
}

export function bitLength(n: bigint): number {
  const hex = n.toString(16);
  return (hex.length - 1) * 4 + 32 - Math.clz32(parseInt(hex.charAt(0), 16));
}

const LONG = 1n << 128n;

/** Lehmer's method (Knuth, TAOCP 4.5.2, algorithm L): most of Euclid's steps are taken on the leading bits alone. */
export function gcd(first: bigint, second: bigint): bigint {
  let a = first < 0n ? -first : first;
  let b = second < 0n ? -second : second;
  if (a < b) [a, b] = [b, a];
  while (b > LONG) {
    const shift = BigInt(bitLength(a) - 50);
    let [x, y] = [Number(a >> shift), Number(b >> shift)];
    let [p, q, r, s] = [1, 0, 0, 1];
    while (y + r !== 0 && y + s !== 0) {
      const quotient = Math.floor((x + p) / (y + r));
      if (quotient !== Math.floor((x + q) / (y + s))) break;
      [p, q, r, s, x, y] = [r, s, p - quotient * r, q - quotient * s, y, x - quotient * y];
    }
    [a, b] = q === 0 ? [b, a % b] : [BigInt(p) * a + BigInt(q) * b, BigInt(r) * a + BigInt(s) * b];
  }
  while (b !== 0n) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

export function fraction(top: bigint, bottom = 1n): Fraction {
  const common = bottom < 0n ? -gcd(top, bottom) : gcd(top, bottom);
  return { top: top / common, bottom: bottom / common };
}

/** Reads digits with an optional sign and decimal point. */
export function fromDecimal(text: string): Fraction {
  const [whole = "", decimals = ""] = text.split(".");
  return fraction(BigInt(whole + decimals), 10n ** BigInt(decimals.length));
}

export const add = (a: Fraction, b: Fraction): Fraction =>
  fraction(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom);

export const subtract = (a: Fraction, b: Fraction): Fraction => add(a, { top: -b.top, bottom: b.bottom });

export const multiply = (a: Fraction, b: Fraction): Fraction => fraction(a.top * b.top, a.bottom * b.bottom);

export const divide = (a: Fraction, b: Fraction): Fraction => fraction(a.top * b.bottom, a.bottom * b.top);

export function compare(a: Fraction, b: Fraction): number {
  const difference = a.top * b.bottom - b.top * a.bottom;
  return difference === 0n ? 0 : difference > 0n ? 1 : -1;
}

export function floor({ top, bottom }: Fraction): Fraction {
  return { top: top / bottom - (top % bottom < 0n ? 1n : 0n), bottom: 1n };
}

function wholeRoot(n: bigint): bigint | undefined {
  if (n < 2n) return n;
  let root = 1n << BigInt((bitLength(n) + 1) >> 1);
  for (let next = (root + n / root) >> 1n; next < root; next = (root + n / root) >> 1n) root = next;
  return root * root === n ? root : undefined;
}

/** The square root, where it is a fraction. */
export function squareRoot(square: Fraction): Fraction | undefined {
  const bottom = wholeRoot(square.bottom);
  const top = bottom === undefined ? undefined : wholeRoot(square.top);
  return top === undefined || bottom === undefined ? undefined : { top, bottom };
}

/** top / bottom to full precision, even where either is too long for a float. */
export function quotient(top: bigint, bottom: bigint): number {
  const [roughTop, roughBottom] = [Number(top), Number(bottom)];
  if (Number.isSafeInteger(roughTop) && Number.isSafeInteger(roughBottom)) return roughTop / roughBottom;
  if (top < 0n) return -quotient(-top, bottom);
  const shift = bitLength(bottom) - bitLength(top) + 80;
  const scaled = shift >= 0 ? (top << BigInt(shift)) / bottom : top / (bottom << BigInt(-shift));
  return (Number(scaled) / 2 ** 80) * 2 ** (80 - shift);
}

export const toNumber = (value: Fraction): number => quotient(value.top, value.bottom);

export const toText = ({ top, bottom }: Fraction): string => (bottom === 1n ? `${top}` : `${top}/${bottom}`);

/** The first continued-fraction convergent within `tolerance` of a float, as [top, bottom]. */
export function simplest(value: number, tolerance: number): [number, number] {
  let [top, bottom, oldTop, oldBottom] = [Math.floor(value), 1, 1, 0];
  let rest = value - top;
  while (Math.abs(top / bottom - value) > tolerance && rest > 0 && bottom < 1e15) {
    const term = Math.floor(1 / rest);
    rest = 1 / rest - term;
    [top, bottom, oldTop, oldBottom] = [term * top + oldTop, term * bottom + oldBottom, top, bottom];
  }
  return [top, bottom];
}

export const remainder = (a: Fraction, b: Fraction): Fraction => subtract(a, multiply(b, floor(divide(a, b))));
