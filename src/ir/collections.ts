import { fault } from "../source/fault.js";
import { LIMITS } from "../source/limits.js";
import { plural, thousands } from "../source/words.js";
import {
  add,
  divide,
  multiply,
  needCount,
  needNumber,
  needWhole,
  order,
  quote,
  rounded,
  subtract,
  type Site,
} from "./arithmetic.js";
import { DistinctValues } from "./value-index.js";
import { inOrder, isBag, same, type Bag, type List, type Value } from "./values.js";

export function checkLength(site: Site, length: number): number {
  if (length <= LIMITS.items) return length;
  throw fault(
    site.span,
    `This list would have ${thousands(length)} items, and the limit is ${thousands(LIMITS.items)}.`,
  );
}

export function rangeLength(site: Site, from: Value, to: Value, step: Value): number {
  if (needNumber(site, step) === 0) throw fault(site.span, "A range cannot have a step of zero.");
  return Math.max(0, (rounded(site, divide(site, subtract(site, to, from), step), "floor") as number) + 1);
}

export function range(site: Site, from: Value, to: Value, step: Value): List {
  const length = checkLength(site, rangeLength(site, from, to, step));
  return Array.from({ length }, (_, at) => add(site, from, multiply(site, step, at)));
}

export function join(site: Site, first: List, second: List): List {
  checkLength(site, first.length + second.length);
  return [...first, ...second];
}

/** Where a position, counted from 1, falls in an array. */
export function offsetOf(site: Site, list: List, position: Value): number {
  const at = needWhole(site, position, "A position in a list");
  if (at >= 1 && at <= list.length) return at - 1;
  const reason = `Position ${at} is outside ${site.subject ?? "the list"}, which has ${plural(list.length, "item")}.`;
  throw fault(site.span, reason, at < 1 ? "Positions start at 1." : undefined);
}

export function extreme(site: Site, list: List, sign: 1 | -1): Value {
  if (list.length === 0)
    throw fault(site.span, `An empty list has no ${sign > 0 ? "highest" : "lowest"} item.`, "Test its len first.");
  let best = needNumber(site, list[0]!);
  for (let at = 1; at < list.length; at++) if (sign * order(site, list[at]!, best) > 0) best = list[at]!;
  return best;
}

/** How often each value occurs, most first. */
export function setsIn(list: List): List {
  const [values, sizes] = [list.toSorted(inOrder), [] as number[]];
  values.forEach((value, at) => sizes.push(at > 0 && same(value, values[at - 1]!) ? sizes.pop()! + 1 : 1));
  return sizes.sort((a, b) => b - a);
}

export function longestRun(site: Site, list: List): number {
  const values = list.map((item) => needWhole(site, item, "Each item of a run")).sort((a, b) => a - b);
  let [run, longest] = [0, 0];
  values.forEach((value, at) => {
    if (value !== values[at - 1]) run = value - 1 === values[at - 1] ? run + 1 : 1;
    longest = Math.max(longest, run);
  });
  return longest;
}

/** Each of the `others` takes out the first item that equals it. */
export function without(list: List, others: List): List {
  const [distinct, owed] = [new DistinctValues(), [] as number[]];
  for (const other of others) {
    const at = distinct.numberOf(other);
    owed[at] = (owed[at] ?? 0) + 1;
  }
  return list.filter((item) => {
    const at = distinct.numberOf(item);
    return (owed[at] = (owed[at] ?? 0) - 1) < 0;
  });
}

export function sizeOf(collection: Value): number {
  if (!isBag(collection)) return (collection as List).length;
  let size = 0;
  for (const count of collection.counts) size += count;
  return size;
}

function tokenCount(site: Site, token: Value, count: Value): number {
  const what = `The number of ${quote(site, token)} tokens in ${site.subject ?? "a bag"}`;
  if (needCount(site, count, what) <= LIMITS.tokens) return count as number;
  throw fault(
    site.span,
    `${what} would be ${thousands(count as number)}, and the limit is ${thousands(LIMITS.tokens)}.`,
  );
}

const isCount = (count: Value): boolean =>
  Number.isInteger(count) && (count as number) >= 0 && (count as number) <= LIMITS.tokens;

/** A token listed twice has its counts added. */
export function makeBag(site: Site, entries: readonly (readonly [token: Value, count: Value])[]): Bag {
  const tokens: Value[] = [];
  const counts: number[] = [];
  for (const [token, written] of entries.toSorted((a, b) => inOrder(a[0], b[0]))) {
    const count = isCount(written) ? (written as number) : tokenCount(site, token, written);
    const total =
      tokens.length > 0 && same(tokens.at(-1)!, token) ? counts.pop()! + count : (tokens.push(token), count);
    counts.push(isCount(total) ? total : tokenCount(site, token, total));
  }
  return { tokens, counts };
}

export function countOf({ tokens, counts }: Bag, token: Value): number {
  return (
    counts[typeof token === "number" ? tokens.indexOf(token) : tokens.findIndex((other) => same(other, token))] ?? 0
  );
}

export function withCount(site: Site, { tokens, counts }: Bag, token: Value, written: Value): Bag {
  const count = isCount(written) ? (written as number) : tokenCount(site, token, written);
  const at = tokens.findIndex((other) => same(other, token));
  if (at >= 0) return { tokens, counts: counts.with(at, count) };
  return makeBag(site, [...tokens.map((other, index) => [other, counts[index]!] as const), [token, count]]);
}

/** The one form of a bag's contents: it no longer tells which kinds of token have run out. */
export function withoutSpent(bag: Bag): Bag {
  const { tokens, counts } = bag;
  if (!counts.includes(0)) return bag;
  return { tokens: tokens.filter((_, at) => counts[at]! > 0), counts: counts.filter((count) => count > 0) };
}

export function tokensIn(site: Site, bag: Bag): List {
  checkLength(site, sizeOf(bag));
  return bag.tokens.flatMap((token, at) => Array.from({ length: bag.counts[at]! }, () => token));
}

/** Checks that a bag can give what is asked of it, and gives the number to draw. */
export function drawCount(site: Site, left: number, wanted: Value): number {
  const count = needCount(site, wanted, "The number of tokens to draw");
  if (count <= left) return checkLength(site, count);
  const state = left === 0 ? "it is empty" : `it holds only ${thousands(left)}`;
  const reason = `This draws ${plural(count, "token")} from ${site.subject ?? "the bag"}, but ${state}.`;
  throw fault(site.span, reason, "Test what is left with len before drawing.");
}
