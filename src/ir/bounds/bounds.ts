import { isBag, isLabel, isList, isOwnRecord, isRatio, toFloat, type Value } from "../values.js";

/** What is certain of every value that a slot or term can have. */
export interface Bounds {
  /** The span of its numbers; `low` is above `high` where it has none. */
  readonly low: number;
  readonly high: number;
  readonly fraction: boolean;
  readonly label: boolean;
  /** Every whole number and label that it can be, where they are few. */
  readonly few?: readonly number[];
  /** For a list or bag: its items, and the most that it can hold. */
  readonly item?: Bounds;
  readonly length: number;
  /** For a record with fields of its own: all that they hold. It is boxed, so `fraction` is set too. */
  readonly held?: Bounds;
}

export const LARGEST = Number.MAX_SAFE_INTEGER;
const FEW = 24;

export const NOTHING: Bounds = { low: Infinity, high: -Infinity, fraction: false, label: false, few: [], length: 0 };

const ANY_SINGLE: Bounds = { low: -LARGEST, high: LARGEST, fraction: true, label: true, length: LARGEST };

/** For a value of which nothing is known, at any depth: no operation on it is safe that could fault. */
export const ANYTHING: Bounds = { ...ANY_SINGLE, item: ANY_SINGLE };

export function numbers(low: number, high: number, fraction = false): Bounds {
  if (!(low <= high)) return NOTHING;
  const few: number[] | undefined = !fraction && high - low < FEW ? [] : undefined;
  for (let at = 0; few && at <= high - low; at++) few.push(low + at);
  return { low, high, fraction, label: false, few, length: 0 };
}

export const YES_OR_NO = numbers(0, 1);

export const holding = (item: Bounds, length: number): Bounds => ({ ...NOTHING, item, length });
export const itemOf = (bounds: Bounds): Bounds => (bounds === ANYTHING ? bounds : (bounds.item ?? NOTHING));

/** Whether every value is a plain whole number. */
export const allWhole = (bounds: Bounds): boolean => !bounds.fraction && !bounds.label && !bounds.item;

/** Whether every value is an unboxed number, so that `===` compares them. */
export const allPlain = (bounds: Bounds): boolean => !bounds.fraction && !bounds.item;

export const allLabels = (bounds: Bounds): boolean => bounds.label && bounds.low > bounds.high && allPlain(bounds);

export const within = (bounds: Bounds, low: number, high: number): boolean =>
  allWhole(bounds) && bounds.low >= low && bounds.high <= high;

export function either(a: Bounds, b: Bounds): Bounds {
  if (a === b || b === NOTHING) return a;
  if (a === NOTHING) return b;
  if (a === ANYTHING || b === ANYTHING) return ANYTHING;
  const few = a.few && b.few && [...a.few, ...b.few.filter((value) => !a.few!.includes(value))];
  return {
    low: Math.min(a.low, b.low),
    high: Math.max(a.high, b.high),
    fraction: a.fraction || b.fraction,
    label: a.label || b.label,
    few: few && few.length <= FEW ? few : undefined,
    item: a.item || b.item ? either(itemOf(a), itemOf(b)) : undefined,
    length: Math.max(a.length, b.length),
    held: a.held && b.held ? either(a.held, b.held) : (a.held ?? b.held),
  };
}

/** Whether a join added nothing to what it started from. */
export function unchanged(before: Bounds, after: Bounds): boolean {
  if (before === after || after === ANYTHING) return before === after;
  const alike = (["low", "high", "fraction", "label", "length"] as const).every((key) => before[key] === after[key]);
  if (!alike || before.few?.length !== after.few?.length || !before.item !== !after.item) return false;
  if (before.held ? !after.held || !unchanged(before.held, after.held) : after.held) return false;
  return !before.item || unchanged(before.item, after.item!);
}

/** Sends whatever is still growing to its limit, so that the search for bounds ends. */
export function widened(before: Bounds, after: Bounds): Bounds {
  if (before === NOTHING || after === ANYTHING || unchanged(before, after)) return after;
  const moved = after.low < before.low || after.high > before.high;
  return {
    ...after,
    low: after.low < before.low ? -LARGEST : after.low,
    high: after.high > before.high ? LARGEST : after.high,
    few: moved ? undefined : after.few,
    held: after.held && widened(before.held ?? NOTHING, after.held),
    item: after.item && widened(itemOf(before), after.item),
    length: after.length > before.length ? LARGEST : after.length,
  };
}

const ofCollections = new WeakMap<object, Bounds>();

export function boundsOfValue(value: Value): Bounds {
  if (isLabel(value)) return { ...NOTHING, label: true, few: [value as number] };
  if (typeof value === "number") return numbers(value, value);
  if (isRatio(value)) return numbers(Math.floor(toFloat(value)), Math.ceil(toFloat(value)), true);
  if (isOwnRecord(value))
    return { ...numbers(value.row, value.row, true), held: value.held.map(boundsOfValue).reduce(either, NOTHING) };
  let bounds = ofCollections.get(value);
  if (!bounds) {
    const items = isList(value) ? value : value.tokens;
    const length = isBag(value) ? value.counts.reduce((sum, count) => sum + count, 0) : items.length;
    bounds = holding(
      items.reduce<Bounds>((all, item) => either(all, boundsOfValue(item)), NOTHING),
      length,
    );
    ofCollections.set(value, bounds);
  }
  return bounds;
}
