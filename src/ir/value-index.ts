import { isList, same, type Bag, type List, type OwnRecord, type Ratio, type Value } from "./values.js";

const { imul } = Math;
/** Each part is mixed in by one multiplication, written out each time, as a call is dear until the engine inlines it. */
const ODD = 0x2c1b3c6d;

function hashOf(value: Value): number {
  if (typeof value === "number") return (value * 2) | 0;
  const items = isList(value) ? value : (((value as Bag).counts as List | undefined) ?? (value as OwnRecord).held);
  if (!items) return imul((value as Ratio).top, ODD) ^ (value as Ratio).bottom;
  let hash = items.length;
  for (let at = 0, end = hash; at < end; at++) {
    const item = items[at]!;
    hash = imul((hash << 5) ^ (hash >>> 27) ^ (typeof item === "number" ? item * 2 : hashOf(item)), ODD);
  }
  return hash;
}

/** Numbers distinct rows of values in order of arrival. An open-addressed hash table: no key is built to look one up. */
export class ValueIndex {
  readonly rows: List[] = [];
  private readonly hashes: number[] = [];
  private buckets: number[] = [0, 0, 0, 0, 0, 0, 0, 0];

  /** The number of the row made of `values` at `places`. A new row gets the next number. */
  numberOf(values: List, places: readonly number[]): number {
    const width = places.length;
    let hash = 1;
    for (let at = 0; at < width; at++) {
      const value = values[places[at]!]!;
      hash = imul((hash << 5) ^ (hash >>> 27) ^ (typeof value === "number" ? value * 2 : hashOf(value)), ODD);
    }
    hash = (hash ^ (hash >>> 15)) & 0x3fffffff;
    const { buckets, rows } = this;
    let bucket = hash & (buckets.length - 1);
    for (let entry = buckets[bucket]!; entry !== 0; entry = buckets[bucket]!) {
      if (this.hashes[entry - 1] === hash) {
        const row = rows[entry - 1]!;
        let at = 0;
        while (at < width && (row[at] === values[places[at]!] || same(row[at]!, values[places[at]!]!))) at++;
        if (at === width) return entry - 1;
      }
      bucket = (bucket + 1) & (buckets.length - 1);
    }
    const row = new Array<Value>(width); // oxlint-disable-line no-new-array -- sized exactly, as millions may be kept.
    for (let at = 0; at < width; at++) row[at] = values[places[at]!]!;
    buckets[bucket] = rows.push(row);
    this.hashes.push(hash);
    if (rows.length * 2 > buckets.length) this.grow();
    return rows.length - 1;
  }

  private grow(): void {
    const buckets: number[] = [];
    buckets.length = this.buckets.length * 4;
    buckets.fill(0);
    for (let entry = 0; entry < this.hashes.length; entry++) {
      let bucket = this.hashes[entry]! & (buckets.length - 1);
      while (buckets[bucket] !== 0) bucket = (bucket + 1) & (buckets.length - 1);
      buckets[bucket] = entry + 1;
    }
    this.buckets = buckets;
  }
}

const ONLY = [0];

/** Numbers distinct single values in order of arrival. */
export class DistinctValues {
  readonly values: Value[] = [];
  private readonly index = new ValueIndex();
  private readonly probe: Value[] = [0];

  numberOf(value: Value): number {
    this.probe[0] = value;
    const number = this.index.numberOf(this.probe, ONLY);
    if (number === this.values.length) this.values.push(value);
    return number;
  }
}
