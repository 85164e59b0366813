// Rows of values packed into typed arrays, for the millions of positions that a game may have.
import { grown, type Spares } from "./arrays.js";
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
    return typeof value === "number" && value < SMALL && value > -SMALL ? (value * 4) | 0 : this.ofOther(value);
  }

  private ofOther(value: Value): number {
    const known = this.others.values.length;
    const number = this.others.numberOf(value);
    if (number === known) this.bulk += 8 + itemsIn(value);
    return 2 * number + 1;
  }

  valueAt(code: number): Value {
    return code & 1 ? this.others.values[code >> 1]! : code & 2 ? code / 4 : code >> 2;
  }
}

/** Rows that differ a little in their last value tend to be looked up together, so they get neighbouring hashes. */
function hashOf(codes: Int32Array, start: number, width: number): number {
  if (width === 0) return 0;
  const end = start + width - 1;
  let hash = Math.imul(codes[end]! & ~60, 0x85ebca6b);
  for (let at = start; at < end; at++) hash = Math.imul(hash + codes[at]!, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return ((hash ^ (hash >>> 16)) + ((codes[end]! & 60) >> 2)) | 0;
}

/** A search steps over those neighbours. It is odd, so it comes to every bucket. */
const STRIDE = 17;

/** Numbers distinct rows of codes in order of arrival. An open-addressed hash table. */
export class StateTable {
  size = 0;
  rows: Int32Array;
  /** A row's number plus one, under the high bits of its hash, so that a miss seldom reads a row. */
  private buckets = new Int32Array(32);

  constructor(readonly width: number) {
    this.rows = new Int32Array(8 * width);
  }

  /** Without `adds`, a new row gives −1. */
  numberOf(row: Int32Array, adds = true): number {
    if (this.buckets.length === 0) this.rehash();
    const { width, buckets, rows } = this;
    const hash = hashOf(row, 0, width);
    const mask = buckets.length - 1;
    let bucket = hash & mask;
    for (; buckets[bucket] !== 0; bucket = (bucket + STRIDE) & mask) {
      if (((buckets[bucket]! ^ hash) & ~mask) !== 0) continue;
      const number = (buckets[bucket]! & mask) - 1;
      let at = 0;
      while (at < width && rows[number * width + at] === row[at]) at++;
      if (at === width) return number;
    }
    if (!adds) return -1;
    if ((this.size + 1) * width > rows.length) this.rows = grown(rows);
    for (let at = 0; at < width; at++) this.rows[this.size * width + at] = row[at]!;
    buckets[bucket] = (hash & ~mask) | ++this.size;
    if (this.size * 2 > mask) this.rehash();
    return this.size - 1;
  }

  /** Gives up the memory by which rows are found. It is filled again if one is looked for. */
  shed(spares: Spares): void {
    spares.give(this.buckets);
    this.buckets = new Int32Array(0);
  }

  private rehash(): void {
    const { rows, width, size } = this;
    const buckets = new Int32Array(2 ** (33 - Math.clz32(size)));
    const mask = buckets.length - 1;
    for (let number = 0; number < size; number++) {
      const hash = hashOf(rows, number * width, width);
      let bucket = hash & mask;
      while (buckets[bucket] !== 0) bucket = (bucket + STRIDE) & mask;
      buckets[bucket] = (hash & ~mask) | (number + 1);
    }
    this.buckets = buckets;
  }
}
