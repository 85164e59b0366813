// Lists and bags, and the built-in functions that have no chance in them.
import { add, floor } from "../math/fraction.js";
import { fault } from "../source/fault.js";
import { LIMITS } from "../source/limits.js";
import { memo } from "../source/memo.js";
import type { Span } from "../source/span.js";
import { fold } from "../source/words.js";
import { entriesOf } from "../tables/cells/entries.js";
import { NoAnswer } from "./game.js";
import {
  arithmetic,
  Bag,
  equal,
  exactly,
  FromCell,
  fromExact,
  isList,
  isNumber,
  isRule,
  isUnit,
  nameOf,
  order,
  same,
  toNum,
  toWhole,
  type Num,
  type Unit,
  type Value,
} from "./values.js";

type List = readonly Value[];

const keywords = memo<readonly string[], string, List>();
const ranks = memo<readonly string[], string, number>();

/** A label's place among some labels. Anything else comes before them all. */
const rankOf = (value: Value, labels: readonly string[]): number =>
  typeof value === "string" ? ranks(labels, value, () => labels.findIndex((text) => fold(text) === value)) : -1;

/** The order of a bag: numbers rising, then labels by first mention. Lists go item by item, and records by their rows. */
export function rising(a: Value, b: Value, labels: readonly string[], at: Span): number {
  if (isList(a) && isList(b)) {
    const unlike = a.findIndex((item, place) => place < b.length && !same(item, b[place]!));
    return unlike < 0 ? a.length - b.length : rising(a[unlike]!, b[unlike]!, labels, at);
  }
  if (isUnit(a) && isUnit(b)) {
    if (a.row === b.row && !same(a, b)) throw new NoAnswer("the order of two copies of one row");
    return a.row - b.row;
  }
  if (isRule(a) || isRule(b)) throw new NoAnswer("the order of rules");
  if (typeof a !== "string" && typeof b !== "string") return order(a, b, at);
  return rankOf(a, labels) - rankOf(b, labels);
}

/** The order of a pool: numbers from the highest down, and then labels in the order given. */
export function highestFirst(items: List, labels: readonly string[], at: Span): Value[] {
  const hasLabel = (a: Value, b: Value): boolean => typeof a === "string" || typeof b === "string";
  return items.toSorted((a, b) => (hasLabel(a, b) ? rising(a, b, labels, at) : rising(b, a, labels, at)));
}

/** Whatever is gone through as a list: a bag's tokens in order, or a cell's keywords. */
export function itemsOf(value: Value, labels: readonly string[], at: Span): List {
  if (isList(value)) return value;
  if (typeof value === "string")
    return keywords(labels, value, () => entriesOf(labels[rankOf(value, labels)] ?? value).map(fold));
  if (!(value instanceof Bag)) throw fault(at, "This needs a list.");
  if (sizeOf(value) > LIMITS.items) throw new NoAnswer("too many tokens to list");
  return value.entries
    .toSorted(([a], [b]) => rising(a, b, labels, at))
    .flatMap(([token, count]) => Array.from({ length: count }, () => token));
}

export const sizeOf = ({ entries }: Bag): number => entries.reduce((size, [, count]) => size + count, 0);
export const countOf = ({ entries }: Bag, token: Value): number =>
  entries.find(([other]) => same(other, token))?.[1] ?? 0;

export function withCount({ entries }: Bag, token: Value, count: number): Bag {
  const others = entries.filter(([other]) => !same(other, token));
  return new Bag(count === 0 ? others : [...others, [token, count]]);
}

export const bagOf = (entries: Bag["entries"]): Bag =>
  entries.reduce((bag, [token, count]) => withCount(bag, token, countOf(bag, token) + count), new Bag([]));

/** Where an index points in a list, counted from 0. A label names a record, and so does a number from a cell. */
export function placeIn(list: List, index: Value, at: Span): number {
  const units = list.filter(isUnit);
  const idOf = ({ sheet, row }: Unit): Value | undefined => {
    const cell = sheet?.rows[row]!.cells[0];
    return cell?.kind === "number" ? fromExact(cell.value) : undefined;
  };
  const sheet = units[0]?.sheet;
  const isId = index instanceof FromCell && sheet?.rows.some(({ cells }) => cells[0]!.kind === "number");
  if (typeof index !== "string" && !isId) {
    if (toWhole(index, at, 1) > list.length) throw fault(at, "This position is outside the list.");
    return toWhole(index, at) - 1;
  }
  const named = units.filter((unit) => same((isId ? idOf(unit) : nameOf(unit)) ?? "", index));
  if (named.length > 1 && named.every((unit) => same(unit, named[0]!)))
    throw new NoAnswer("a name that alike units share");
  if (named.length !== 1) throw fault(at, "This does not name just one record.");
  return list.indexOf(named[0]!);
}

/** The units in a text such as "6 Levy, Knights x2". A name may itself start with a number, so that is tried first. */
export function army(entries: List, roster: List, at: Span): List {
  const ways = [/^()(.+)$/, /^(\d+)\s+(.+)$/, /^(\d+)\s*[x×*]\s*(.+)$/];
  return (entries as string[]).flatMap((entry) => {
    const [, name, count] = /^(.+?)\s*\(?[x×*]\s*(\d+)\)?$/.exec(entry) ?? [];
    const readings = [...ways.map((way) => way.exec(entry)?.slice(1)), name ? [count, name] : undefined];
    const read = readings.find((each) => each && roster.some((unit) => nameOf(unit as Unit) === each[1]));
    if (!read) throw fault(at, "This is no unit of the sheet.");
    return Array.from({ length: Number(read[0] || 1) }, () => roster[placeIn(roster, read[1]!, at)]!);
  });
}

interface Call {
  readonly args: List;
  /** The first argument as a list. */
  readonly items: () => List;
  readonly labels: readonly string[];
  readonly at: Span;
}

/** Several numbers, or the items of one list. */
const numbersIn = ({ args, items, at }: Call): Num[] =>
  (args.length > 1 || isNumber(args[0]!) ? args : items()).map((item) => toNum(item, at));

function extreme(call: Call, sign: 1 | -1): Num {
  const [first, ...rest] = numbersIn(call);
  if (first === undefined) throw fault(call.at, "This list is empty.");
  return rest.reduce<Num>((best, next) => (sign * order(next, best, call.at) > 0 ? next : best), first);
}

const roundedDown = (value: Value, at: Span): Num => fromExact(floor(exactly(toNum(value, at))));
const negated = (value: Value, at: Span): Num => arithmetic("-", 0, value, at);

export const FUNCTIONS: Readonly<Record<string, (call: Call) => Value>> = {
  floor: ({ args, at }) => roundedDown(args[0]!, at),
  ceil: ({ args, at }) => negated(roundedDown(negated(args[0]!, at), at), at),
  round: ({ args, at }) => fromExact(floor(add(exactly(toNum(args[0]!, at)), { top: 1n, bottom: 2n }))),
  abs: ({ args: [x], at }) => (order(x!, 0, at) < 0 ? negated(x!, at) : toNum(x!, at)),
  clamp({ args: [x, low, high], at }) {
    if (order(low!, high!, at) > 0) throw fault(at, "The low end is above the high end.");
    return toNum(order(x!, low!, at) < 0 ? low! : order(x!, high!, at) > 0 ? high! : x!, at);
  },
  min: (call) => extreme(call, -1),
  max: (call) => extreme(call, 1),
  sum: (call) => numbersIn(call).reduce((total, next) => arithmetic("+", total, next, call.at), 0),
  len: ({ args: [first], items }) => (first instanceof Bag ? sizeOf(first) : items().length),
  sorted: ({ items, labels, at }) => highestFirst(items(), labels, at),
  bag: ({ args, items }) => bagOf(args.length > 0 ? items().map((token) => [token, 1]) : []),
  sets: ({ items }) =>
    bagOf(items().map((item) => [item, 1]))
      .entries.map(([, count]) => count)
      .sort((a, b) => b - a),
  longest_run({ items, at }) {
    const present = new Set(items().map((item) => toWhole(item, at)));
    const runFrom = (start: number): number => (present.has(start) ? 1 + runFrom(start + 1) : 0);
    return [...present].reduce((longest, start) => Math.max(longest, runFrom(start)), 0);
  },
  without: ({ args, items, labels, at }) =>
    itemsOf(args[1]!, labels, at).reduce<List>((left, taken) => {
      const twin = left.findIndex((item) => same(item, taken));
      const place = twin < 0 && isUnit(taken) ? left.findIndex((item) => equal(item, taken)) : twin;
      return place < 0 ? left : left.toSpliced(place, 1);
    }, items()),
  record: ({ args }) => args[0]!,
  reveal: ({ args }) => args[0]!,
  army: ({ args, items, at }) => army(items(), args[1] as List, at),
};
