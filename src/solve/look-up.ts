// A table of what a solver has worked out, as a term that the engines can read.
import { extent } from "simple-statistics";
import { countOf } from "../ir/collections.js";
import { constant, ONE, ZERO, type Operation, type Term } from "../ir/program.js";
import { Codes, StateTable } from "../ir/state-table.js";
import { DistinctValues } from "../ir/value-index.js";
import { isBag, isList, isWhole, same, type Bag, type List, type Value } from "../ir/values.js";
import type { Span } from "../source/span.js";

/** A policy with no more cells than this is written as a plain table, which the simulator's lanes can read. */
const MOST_CELLS = 30_000;
const MOST_TESTED = 8;

interface Axis {
  readonly size: number;
  readonly placeOf: (value: Value) => number;
  readonly term: Term;
}

/** Something that a policy goes by, and what it is in each of the policy's positions. */
export interface Reading {
  readonly term: Term;
  readonly values: List;
}

export type Applying = (op: Operation, ...args: Term[]) => Term;

export const applyingAt =
  (span: Span): Applying =>
  (op, ...args) => ({ op, args, span });

function distinctOf(values: List): List {
  const distinct = new DistinctValues();
  for (const value of values) distinct.numberOf(value);
  return distinct.values;
}

/** Each engine holds a bag in its own way, so one is read only by its counts. */
export function readingsOf(slot: Term, values: List, ordered: boolean, apply: Applying): Reading[] {
  if (!isBag(values[0]!)) return [{ term: isList(values[0]!) && !ordered ? apply("sorted", slot) : slot, values }];
  const bags = values as readonly Bag[];
  return distinctOf(distinctOf(bags.map(({ tokens }) => tokens)).flat())
    .map((token) => ({ term: apply("countOf", slot, constant(token)), values: bags.map((bag) => countOf(bag, token)) }))
    .filter(({ values: counts }) => counts.some((count) => count !== counts[0]));
}

function axisOf({ term: slot, values: all }: Reading, apply: Applying): Axis | undefined {
  const values = distinctOf(all);
  if (values.every(isWhole)) {
    const [low, high] = extent(values as number[]);
    const term = apply("-", apply("clamp", slot, constant(low), constant(high)), constant(low));
    if (high - low < MOST_CELLS) return { size: high - low + 1, placeOf: (value) => (value as number) - low, term };
  }
  if (values.length > MOST_TESTED) return undefined;
  const term = values.reduce<Term>(
    (sum, value, at) => apply("+", sum, apply("*", apply("==", slot, constant(value)), constant(at))),
    ZERO,
  );
  return { size: values.length, placeOf: (value) => values.findIndex((other) => same(other, value)), term };
}

/** Gives the pick of the row that the readings match, or else 1. Picks are whole numbers from 1. */
export function lookUp(readings: readonly Reading[], picks: Int32Array, span: Span): Term {
  const apply = applyingAt(span);
  if (picks.every((each) => each === picks[0]) || readings.length === 0) return constant(picks[0] ?? 1);
  const axes = readings.flatMap((reading) => axisOf(reading, apply) ?? []);
  const cells = axes.reduce((count, { size }) => count * size, 1);
  if (axes.length === readings.length && cells <= MOST_CELLS) {
    const dense = Array.from({ length: cells }, () => 1);
    for (const [row, each] of picks.entries())
      dense[axes.reduce((cell, axis, at) => cell * axis.size + axis.placeOf(readings[at]!.values[row]!), 0)] = each;
    const cell = axes.reduce<Term>(
      (sofar, { size, term }) => apply("+", apply("*", sofar, constant(size)), term),
      ZERO,
    );
    return { op: "item", args: [constant(dense), apply("+", cell, ONE)], span, inRange: true };
  }
  const [own, positions, probe] = [new Codes(), new StateTable(readings.length), new Int32Array(readings.length)];
  const kept = picks.filter((_, row) => {
    readings.forEach(({ values }, at) => (probe[at] = own.of(values[row]!)));
    return positions.size === positions.numberOf(probe);
  });
  const rows = positions.rows.slice(0, kept.length * readings.length);
  const policy = { rows, numbered: own.numbered, picks: kept, most: kept.reduce((a, b) => Math.max(a, b)) };
  return { op: "policy", args: readings.map(({ term }) => term), span, policy };
}
