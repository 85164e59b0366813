// Rows of values packed into typed arrays, for the millions of positions that a game may have.
import { DistinctValues } from "./value-index.js";
import { itemsIn, type List, type Value } from "./values.js";

const SMALL = 2 ** 28;

/** Gives each value a 32-bit code: small whole numbers and labels stand for themselves, and the rest are numbered. */
export class Codes {
  private readonly others = new DistinctValues();
  /** How many items the numbered values hold between them. */
  bulk = 0;

  constructor(others: List = []) {
    for (const value of others) this.others.numberOf(value);
  }

  get numbered(): List {
    return this.others.values;
  }

  of(value: Value): number {
    if (typeof value === "number" && value < SMALL && value > -SMALL) return (value * 4) | 0;
    const known = this.others.values.length;
    const number = this.others.numberOf(value);
    if (number === known) this.bulk += 8 + itemsIn(value);
    return 2 * number + 1;
  }

  valueAt(code: number): Value {
    return code & 1 ? this.others.values[code >> 1]! : code & 2 ? code / 4 : code >> 2;
  }
}

/** Memory is not taken up until it is written, so a long array grows in great strides, which leave few old copies behind. */
const roomAfter = (length: number): number => Math.max(2 * length, length < 2 ** 15 ? 0 : Math.min(32 * length, 2 ** 24));

export function grown<T extends Int32Array | Float64Array | Int8Array>(array: T, length = roomAfter(array.length)): T {
  const longer = new (array.constructor as new (length: number) => T)(length);
  longer.set(array);
  return longer;
}

/** Numbers distinct rows of codes in order of arrival. An open-addressed hash table. */
export class StateTable {
  size = 0;
  rows: Int32Array;
  /** Pairs of a hash and a row's number plus one, so that a miss reads no row. */
  private buckets = new Int32Array(32);

  constructor(readonly width: number) {
    this.rows = new Int32Array(8 * width);
  }

  /** Without `adds`, a new row gives −1. */
  numberOf(row: Int32Array, adds = true): number {
    const { width, buckets, rows } = this;
    let hash = 0;
    for (let at = 0; at < width; at++) {
      hash = Math.imul(hash ^ row[at]!, 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    let bucket = (hash << 1) & (buckets.length - 1);
    for (; buckets[bucket + 1] !== 0; bucket = (bucket + 2) & (buckets.length - 1)) {
      if (buckets[bucket] !== hash) continue;
      const number = buckets[bucket + 1]! - 1;
      let at = 0;
      while (at < width && rows[number * width + at] === row[at]) at++;
      if (at === width) return number;
    }
    if (!adds) return -1;
    if ((this.size + 1) * width > rows.length) this.rows = grown(rows);
    for (let at = 0; at < width; at++) this.rows[this.size * width + at] = row[at]!;
    buckets[bucket] = hash;
    buckets[bucket + 1] = ++this.size;
    if (this.size * 3 > buckets.length) this.rehash();
    return this.size - 1;
  }

  private rehash(): void {
    const [old, buckets] = [this.buckets, new Int32Array(2 * this.buckets.length)];
    for (let at = 0; at < old.length; at += 2) {
      if (old[at + 1] === 0) continue;
      let bucket = (old[at]! << 1) & (buckets.length - 1);
      while (buckets[bucket + 1] !== 0) bucket = (bucket + 2) & (buckets.length - 1);
      buckets[bucket] = old[at]!;
      buckets[bucket + 1] = old[at + 1]!;
    }
    this.buckets = buckets;
  }
}
