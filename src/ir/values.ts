import type { Fraction } from "../math/fraction.js";
import { shortened } from "../source/words.js";

/** A number that is not whole, in lowest terms. */
export interface Ratio {
  readonly top: number;
  readonly bottom: number;
}

/** Tokens are sorted, and stay listed when their count falls to zero. */
export interface Bag {
  readonly tokens: readonly Value[];
  readonly counts: readonly number[];
}

/**
 * A record whose fields differ from those of its sheet's row, or that has no sheet and so has row 0. Only the fields
 * that differ are listed, in order of id. A record with none is just its row number.
 */
export interface OwnRecord {
  readonly row: number;
  readonly ids: readonly number[];
  readonly held: readonly Value[];
}

/**
 * What a name holds during a trial. Whole numbers are plain numbers, yes and no are 1 and 0, and label n is n + 0.5.
 * True fractions are always boxed, so the halves are free, and numbers and labels can be mixed with no tag.
 */
export type Value = number | Ratio | List | Bag | OwnRecord;
export type List = readonly Value[];

export const labelValue = (id: number): number => id + 0.5;
export const labelId = (label: number): number => label - 0.5;

export const isWhole = (value: Value): boolean => Number.isInteger(value);
export const isLabel = (value: Value): boolean => typeof value === "number" && !Number.isInteger(value);
export const isList = (value: Value): value is List => Array.isArray(value);
export const isRatio = (value: Value): value is Ratio => typeof value === "object" && "top" in value;
export const isBag = (value: Value): value is Bag => typeof value === "object" && "counts" in value;

export const isOwnRecord = (value: Value): value is OwnRecord => typeof value === "object" && "held" in value;
const flattened = (value: Value): List => (isOwnRecord(value) ? [value.row, ...value.ids, ...value.held] : [value]);

export function toFraction(value: Value): Fraction {
  if (isRatio(value)) return { top: BigInt(value.top), bottom: BigInt(value.bottom) };
  return { top: BigInt(value as number), bottom: 1n };
}

/** The value of a fraction, or nothing where it is too long for a trial. */
export function fromFraction(exact: Fraction): number | Ratio | undefined {
  const [top, bottom] = [Number(exact.top), Number(exact.bottom)];
  if (!Number.isSafeInteger(top) || !Number.isSafeInteger(bottom)) return undefined;
  return bottom === 1 ? top : { top, bottom };
}

export function toFloat(value: Value): number {
  return typeof value === "number" ? value : (value as Ratio).top / (value as Ratio).bottom;
}

function sameItems(a: List, b: List): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at] && !same(a[at]!, b[at]!)) return false;
  return true;
}

export function same(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a === "number" || typeof b === "number") return false;
  // Bags are by far the commonest here, and those of one trial share their tokens.
  const { tokens, counts } = a as Bag;
  if (tokens !== undefined && tokens === (b as Bag).tokens) return sameItems(counts, (b as Bag).counts);
  if (isList(a)) return isList(b) && sameItems(a, b);
  if (isRatio(a)) return isRatio(b) && a.top === b.top && a.bottom === b.bottom;
  if (isOwnRecord(a)) return isOwnRecord(b) && sameItems(flattened(a), flattened(b));
  return isBag(b) && sameItems(a.counts, b.counts) && same(a.tokens, b.tokens);
}

export function compareNumbers(a: Value, b: Value): number {
  const rough = toFloat(a) - toFloat(b);
  if (Number.isNaN(rough) && (isOwnRecord(a) || isOwnRecord(b))) return recordsInOrder(a, b);
  if (rough !== 0 || same(a, b)) return rough;
  const [x, y] = [toFraction(a), toFraction(b)];
  return x.top * y.bottom > y.top * x.bottom ? 1 : -1;
}

/** By row, and then field by field. One that is not listed counts as zero, or as empty. */
function recordsInOrder(a: Value, b: Value): number {
  const [x, y] = [a, b].map((record) =>
    isOwnRecord(record) ? record : { row: record as number, ids: [], held: [] },
  ) as [OwnRecord, OwnRecord];
  const orders = [...new Set([...x.ids, ...y.ids])]
    .sort((p, q) => p - q)
    .map((id) => {
      const [ours, theirs] = [x.held[x.ids.indexOf(id)], y.held[y.ids.indexOf(id)]];
      const unset = isList((ours ?? theirs)!) ? [] : 0;
      return inOrder(ours ?? unset, theirs ?? unset) || Number(ours !== undefined) - Number(theirs !== undefined);
    });
  return x.row - y.row || (orders.find((order) => order !== 0) ?? 0);
}

/** The order of results: numbers rising, then labels by first mention; lists item by item. */
export function inOrder(a: Value, b: Value): number {
  if (isList(a) && isList(b)) {
    for (let at = 0; at < a.length && at < b.length; at++) {
      const order = inOrder(a[at]!, b[at]!);
      if (order !== 0) return order;
    }
    return a.length - b.length;
  }
  if (isLabel(a) !== isLabel(b)) return isLabel(a) ? 1 : -1;
  return compareNumbers(a, b);
}

/** The order of a pool: highest first, then labels by first mention. */
export function highestFirst(a: Value, b: Value): number {
  if (isWhole(a) && isWhole(b)) return (b as number) - (a as number);
  return isLabel(a) || isLabel(b) ? inOrder(a, b) : inOrder(b, a);
}

/** The built-in sort takes longer to set up than this many items take to insert. */
const SHORT_LIST = 12;

/** A copy of a list in the order of a pool. */
export function sortedList(list: List): List {
  if (list.length > SHORT_LIST) return list.toSorted(highestFirst);
  const all = list.slice();
  for (let next = 1; next < all.length; next++) {
    const item = all[next]!;
    let at = next;
    for (; at > 0 && all[at - 1] !== item && highestFirst(all[at - 1]!, item) > 0; at--) all[at] = all[at - 1]!;
    all[at] = item;
  }
  return all;
}

/** A value as a fault quotes it. */
export function describe(value: Value, labels: readonly string[]): string {
  if (isLabel(value)) return `"${labels[labelId(value as number)]}"`;
  if (typeof value === "number") return String(value);
  if (isRatio(value)) return `${value.top}/${value.bottom}`;
  if (isOwnRecord(value)) return `record(${value.held.map((field) => describe(field, labels)).join(", ")})`;
  const parts = isList(value)
    ? value.slice(0, 60).map((item) => describe(item, labels))
    : value.tokens.slice(0, 60).map((token, at) => `${describe(token, labels)}: ${value.counts[at]}`);
  const text = shortened(parts.join(", "), 120);
  return isList(value) ? `[${text}]` : `bag(${text})`;
}

export function itemsIn(value: Value): number {
  return typeof value === "number" ? 0 : ((value as List).length ?? (value as Bag).tokens?.length ?? 0);
}
