// The results of several distributions, in one order.
import { sum } from "simple-statistics";
import { wilson, type Interval } from "../../math/intervals.js";
import { reachOf } from "../../result/basis.js";
import type { OutputResult, PlainValue, ResultRow, SimulatedRow } from "../../result/result.js";
import { bestRows, keyOf } from "../text/values.js";

/** Values once each: numbers rising, then the rest as first met. */
export function distinct(values: readonly PlainValue[]): PlainValue[] {
  const once = [...new Map(values.map((value) => [keyOf(value), value])).values()];
  const numbers = once.filter((value) => typeof value === "number").sort((a, b) => a - b);
  return [...numbers, ...once.filter((value) => typeof value !== "number")];
}

export function placesOf(values: readonly PlainValue[]): (value: PlainValue | undefined) => number {
  const positions = new Map(values.map((value, at) => [keyOf(value), at]));
  return (value) => positions.get(keyOf(value)) ?? -1;
}

export interface Side {
  readonly label: string;
  readonly output: OutputResult;
  /** For a side that is not one of the designer's labels. */
  readonly colour?: string;
}

/** Every result that any side has, with its chances added up. */
export function allResults(sides: readonly Side[]): ResultRow[] {
  const found = new Map<string, ResultRow>();
  for (const row of sides.flatMap(({ output }) => bestRows(output))) {
    found.set(keyOf(row.value), { ...row, chance: row.chance + (found.get(keyOf(row.value))?.chance ?? 0) });
  }
  return distinct([...found.values()].map((row) => row.value)).map((value) => found.get(keyOf(value))!);
}

export function chancesOf(rows: readonly ResultRow[], results: readonly ResultRow[]): number[] {
  const chances = new Map(rows.map((row) => [keyOf(row.value), row.chance]));
  return results.map((result) => chances.get(keyOf(result.value)) ?? 0);
}

/** The likeliest rows, in their own order. */
export function likeliestRows<Row extends ResultRow>(rows: readonly Row[], count: number): Row[] {
  const kept = new Set(rows.toSorted((a, b) => b.chance - a.chance).slice(0, count));
  return rows.filter((row) => kept.has(row));
}

/** How many simulated trials an output's rows are shares of. */
export const countedTrials = ({ simulated }: OutputResult): number =>
  sum(simulated?.rows.map(({ count }) => count) ?? []);

/** How far the luck of practice may move one row. Several rows may move together, so theirs are added up. */
export const practiceReachOf = ({ practised }: OutputResult, row: SimulatedRow | undefined): number =>
  practised && row ? reachOf(row.chance, row) : 0;

/** The 95% interval for a share of a simulated output's trials, which reaches at least `reach` either way. */
export function shareInterval(share: number, trials: number, reach: number): Interval {
  const { low, high } = wilson(Math.round(share * trials), trials);
  return { low: Math.max(0, Math.min(low, share - reach)), high: Math.min(1, Math.max(high, share + reach)) };
}

export function grouped<Item>(items: readonly Item[], key: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const own = key(item);
    (groups.get(own) ?? groups.set(own, []).get(own)!).push(item);
  }
  return [...groups.values()];
}

export const labelsOf = (all: readonly { readonly label: string }[]): string[] => all.map(({ label }) => label);

export const includesValue = (values: readonly PlainValue[], value: PlainValue): boolean =>
  values.some((other) => keyOf(other) === keyOf(value));

export const allNumbers = (rows: readonly { readonly value: PlainValue }[]): boolean =>
  rows.every(({ value }) => typeof value === "number");

/** The margin of a share of some trials, if it is known how many. */
export const shareReach = (share: number, trials: number | undefined): number =>
  reachOf(share, trials ? shareInterval(share, trials, 0) : undefined);
