import { bandBefore, bandText, joined } from "../math/band.js";
import { fault } from "../source/fault.js";
import { textOf } from "../source/span.js";
import { capitalised, listed, plural } from "../source/words.js";
import { meets, needCount, needNumber, needWhole, order, quote, type Site } from "./arithmetic.js";
import { pickFor } from "./policy.js";
import type { Apply, Operation } from "./program.js";
import { assemble, readField, setField } from "./records.js";
import {
  describe,
  sortedList,
  isLabel,
  isList,
  isWhole,
  labelValue,
  toFloat,
  type Bag,
  type List,
  type Value,
} from "./values.js";
import * as sums from "./arithmetic.js";
import * as collections from "./collections.js";

export type OperationSite = Site & Pick<Apply, "test" | "lookup" | "fields" | "policy" | "parameter" | "refusal">;

interface Definition {
  readonly work: (site: OperationSite, a: Value, b: Value, c: Value) => Value;
  /** It has any number of arguments, and takes them as one list. */
  readonly variadic?: true;
  /** Its work grows with the collections that it reads or makes, and counts towards a trial's steps. */
  readonly walksItems?: true;
  /** The argument, if any, that is a list whose order makes no difference to it. */
  readonly unordered?: number;
}

function sure({ span, labels, refusal }: OperationSite, test: Value, value: Value): Value {
  if (test !== 0) return 1;
  throw fault(
    span,
    refusal![0].replace("{}", () => describe(value, labels)),
    refusal![1],
  );
}

export function siteOf(
  { span, subject, test, lookup, fields, policy, parameter, refusal }: Apply,
  labels: readonly string[],
): OperationSite {
  return { span, subject, labels, test, lookup, fields, policy, parameter, refusal };
}

function lookUp(site: OperationSite, roll: Value): Value {
  const { bands, labels, clamp, part } = site.lookup!;
  if (isLabel(roll) || bands.length === 0) {
    for (let at = 0; at < labels.length; at++) if (labels[at]![0] === roll) return labels[at]![1];
    const known = labels.length > 0 ? `It has ${listed(labels.map(([label]) => quote(site, label)))}.` : undefined;
    throw fault(site.span, `${capitalised(site.subject!)} has no ${part} for ${quote(site, roll)}.`, known);
  }
  const at = bandBefore(bands, toFloat(roll));
  const band = bands[Math.max(0, at)]!;
  if (at >= 0 && toFloat(roll) <= band.to) return band.result;
  const pastEnd = at < 0 || at === bands.length - 1;
  if (pastEnd && clamp) return band.result;
  const mend =
    part === "record"
      ? undefined
      : pastEnd
        ? `Add a ${part} for it, or write clamp to use the nearest end.`
        : isWhole(roll)
          ? `Add a ${part} for it.`
          : "Round it with floor, ceil or round.";
  const covered = listed(joined(bands).map(bandText));
  throw fault(
    site.span,
    `${capitalised(site.subject!)} has no ${part} for ${quote(site, roll)}: its ${part}s cover ${covered}.`,
    mend,
  );
}

/** The position of the highest odds not above a ratio. */
function oddsColumn(site: Site, ratio: Value, columns: List): number {
  let best = -1;
  for (let at = 0; at < columns.length; at++)
    if (order(site, columns[at]!, ratio) <= 0 && (best < 0 || order(site, columns[at]!, columns[best]!) > 0)) best = at;
  if (best >= 0) return best;
  const odds = (value: Value): string =>
    isWhole(value) ? `${quote(site, value)}:1` : quote(site, value).replace("/", ":");
  const lowest = odds(collections.extreme(site, columns, -1));
  const reason = `Odds of ${odds(ratio)} are below ${lowest}, the first column of ${site.subject}.`;
  throw fault(site.span, reason, "Add a column for them, or use max(…) to raise them to the first.");
}

function countMeeting(site: OperationSite, items: Value, target: Value): number {
  const counts = isList(items) ? undefined : (items as Bag).counts;
  const values = counts ? (items as Bag).tokens : (items as List);
  const matches = site.test === "==" && typeof target === "number";
  let count = 0;
  for (let at = 0, end = values.length; at < end; at++) {
    const copies = counts ? counts[at]! : 1;
    if (matches ? values[at] === target : copies > 0 && meets(site, values[at]!, site.test!, target)) count += copies;
  }
  return count;
}

function countPairs(site: OperationSite, ours: List, theirs: List): number {
  let count = 0;
  for (let at = 0; at < ours.length && at < theirs.length; at++)
    if (meets(site, ours[at]!, site.test!, theirs[at]!)) count++;
  return count;
}

function between(site: Site, value: Value, from: Value, to: Value): number {
  if (isLabel(value)) return 0;
  if (isWhole(value)) return order(site, from, value) <= 0 && order(site, value, to) <= 0 ? 1 : 0;
  const reason = `A range is a list of whole steps, and ${quote(site, value)} is not whole.`;
  throw fault(
    site.span,
    reason,
    `To test the whole span, write x >= ${quote(site, from)} and x <= ${quote(site, to)}.`,
  );
}

function clamp(site: Site, value: Value, low: Value, high: Value): Value {
  if (order(site, low, high) <= 0)
    return order(site, value, low) < 0 ? low : order(site, value, high) > 0 ? high : value;
  const reason = `The low end, ${quote(site, low)}, is above the high end, ${quote(site, high)}.`;
  throw fault(site.span, reason, "The order is clamp(x, low, high).");
}

function unpack(site: Site, list: List, names: number): List {
  if (list.length === names) return list;
  throw fault(
    site.span,
    `There are ${names} names to set, but the list has ${plural(list.length, "item")}: ${quote(site, list)}.`,
  );
}

function fromCell(site: Site, value: Value): Value {
  if (!isLabel(value) || !site.subject) return needNumber(site, value);
  throw fault(site.span, `This needs a number, but ${site.subject}.`, "Put a number in the cell.");
}

function only(site: Site, count: Value, name: Value, position: Value): Value {
  if (count === 1) return position;
  const reason = `${site.subject} has ${count === 0 ? "no record" : plural(count as number, "record")} called ${quote(site, name)}.`;
  throw fault(
    site.span,
    reason,
    count === 0 ? "Test for it first, with in." : "Pick one by its position, or go through them with for.",
  );
}

/** Checks that a track's line has been passed at least once, so that `after` has a value. */
function reached({ span, subject }: Site, turns: Value): Value {
  if (turns !== 0) return turns;
  throw fault(
    span,
    `Some trials never reach the line that tracks "${subject}", so ${textOf(span)} has no value in them.`,
    `To count only the others, add given reached(${subject}, 1). Or guard it, with reached(${subject}, 1) and …, or with if.`,
  );
}

/** Stands for what a player cannot see. It is like a label, but no file has so many. */
const UNSEEN = labelValue(2 ** 24);

/** A value as a player sees it, who knows all of it or none of it, `except` for the items in some places. */
function masked(value: Value, known: boolean, except: List): Value {
  if (except.length === 0 || !isList(value)) return known ? value : UNSEEN;
  // The length of a list that is not known may be a secret too.
  const seen = known ? value : value.slice(0, Math.max(...(except as number[])));
  return seen.map((item, at) => (except.includes(at + 1) === known ? UNSEEN : item));
}

function parameterNow({ parameter }: OperationSite): number {
  if (parameter!.now === undefined) throw new Error("A parameter was read while its program was being prepared.");
  return parameter!.now;
}

function pairedOff(values: List): [Value, Value][] {
  return Array.from({ length: values.length / 2 }, (_, at) => [values[2 * at]!, values[2 * at + 1]!]);
}

/** What each operation means. The simulator inlines the common cases and comes here for the rest, and for every fault. */
export const OPERATIONS: Readonly<Record<Operation, Definition>> = {
  "+": { work: sums.add },
  "-": { work: sums.subtract },
  "*": { work: sums.multiply },
  "/": { work: sums.divide },
  mod: { work: sums.remainder },
  floor: { work: (site, a) => sums.rounded(site, a, "floor") },
  ceil: { work: (site, a) => sums.rounded(site, a, "ceil") },
  round: { work: (site, a) => sums.rounded(site, a, "round") },
  abs: { work: (site, a) => (order(site, a, 0) < 0 ? sums.subtract(site, 0, a) : a) },
  min: { work: (site, a, b) => (order(site, a, b) <= 0 ? a : b) },
  max: { work: (site, a, b) => (order(site, a, b) >= 0 ? a : b) },
  clamp: { work: clamp },
  "==": { work: (site, a, b) => (meets(site, a, "==", b) ? 1 : 0) },
  "!=": { work: (site, a, b) => (meets(site, a, "!=", b) ? 1 : 0) },
  "<": { work: (site, a, b) => (order(site, a, b) < 0 ? 1 : 0) },
  "<=": { work: (site, a, b) => (order(site, a, b) <= 0 ? 1 : 0) },
  ">": { work: (site, a, b) => (order(site, a, b) > 0 ? 1 : 0) },
  ">=": { work: (site, a, b) => (order(site, a, b) >= 0 ? 1 : 0) },
  in: { work: (site, a, b) => (meets(site, a, "in", b) ? 1 : 0), walksItems: true, unordered: 1 },
  not: { work: (_, a) => (a === 0 ? 1 : 0) },
  between: { work: between },
  number: { work: fromCell },
  whole: { work: (site, a) => needWhole(site, a, site.subject!) },
  times: { work: (site, a) => needCount(site, a, "The number of times to repeat") },
  reached: { work: reached },
  length: { work: (site, a) => collections.checkLength(site, a as number) },
  unpack: { work: (site, a, b) => unpack(site, a as List, b as number) },
  lookup: { work: lookUp },
  odds: { work: (site, a, b) => oddsColumn(site, a, b as List) },
  list: { work: (_, items) => items, variadic: true },
  range: { work: collections.range, walksItems: true },
  item: { work: (site, a, b) => (a as List)[collections.offsetOf(site, a as List, b)]! },
  withItem: {
    work: (site, a, b, c) => (a as List).with(collections.offsetOf(site, a as List, b), c),
    walksItems: true,
  },
  len: { work: (_, a) => collections.sizeOf(a), unordered: 0 },
  sum: {
    work: (site, a) => (a as List).reduce((total, item) => sums.add(site, total, item), 0),
    walksItems: true,
    unordered: 0,
  },
  least: { work: (site, a) => collections.extreme(site, a as List, -1), walksItems: true, unordered: 0 },
  greatest: { work: (site, a) => collections.extreme(site, a as List, 1), walksItems: true, unordered: 0 },
  sorted: { work: (_, a) => sortedList(a as List), walksItems: true, unordered: 0 },
  count: { work: countMeeting, walksItems: true, unordered: 0 },
  pairs: { work: (site, a, b) => countPairs(site, a as List, b as List), walksItems: true },
  join: { work: (site, a, b) => collections.join(site, a as List, b as List), walksItems: true },
  sets: { work: (_, a) => collections.setsIn(a as List), walksItems: true, unordered: 0 },
  longestRun: { work: (site, a) => collections.longestRun(site, a as List), walksItems: true, unordered: 0 },
  without: { work: (_, a, b) => collections.without(a as List, b as List), walksItems: true, unordered: 1 },
  kept: { work: (_, list, flags) => (list as List).filter((_item, at) => (flags as List)[at]), walksItems: true },
  butLast: { work: (_, list) => (list as List).slice(0, -1), walksItems: true },
  only: { work: only },
  sure: { work: sure },
  masked: { work: (_, value, known, except) => masked(value, known !== 0, except as List) },
  parameter: { work: parameterNow, variadic: true },
  policy: { work: (site, position) => pickFor(site.policy!, position as List), variadic: true },
  field: { work: (site, a, column) => readField(a, site.fields![0]!, column as List) },
  withField: { work: (site, a, column, value) => setField(a, site.fields![0]!, column as List, value) },
  assemble: { work: (site, parts) => assemble(site.fields!, parts as List), variadic: true },
  bag: { work: (site, values) => collections.makeBag(site, pairedOff(values as List)), variadic: true },
  bagOf: {
    work: (site, a) =>
      collections.makeBag(
        site,
        (a as List).map((token) => [token, 1]),
      ),
    walksItems: true,
    unordered: 0,
  },
  tokens: { work: (site, a) => collections.tokensIn(site, a as Bag), walksItems: true },
  countOf: { work: (_, a, b) => collections.countOf(a as Bag, b) },
  withCount: { work: (site, a, b, c) => collections.withCount(site, a as Bag, b, c), walksItems: true },
};
