// Puts solved play in the place of each choice, which leaves an ordinary program for both engines.
import { extent } from "simple-statistics";
import { countOf } from "../ir/collections.js";
import {
  constant,
  inSlot,
  ONE,
  set,
  when,
  ZERO,
  type Choose,
  type Operation,
  type Program,
  type Step,
  type Term,
} from "../ir/program.js";
import { Codes, StateTable } from "../ir/state-table.js";
import { withBlocks } from "../ir/steps.js";
import { DistinctValues } from "../ir/value-index.js";
import { isBag, isList, isWhole, same, type Bag, type List, type Value } from "../ir/values.js";
import { LIMITS } from "../source/limits.js";
import { reachedUnder, type Play } from "./cycles.js";
import { Explorer } from "./explorer.js";
import { choicesIn, fewestColumns } from "./grouping.js";
import type { ChoiceStop } from "./machine.js";

/** A policy with no more cells than this is written as a plain table, which the simulator's lanes can read. */
const MOST_CELLS = 30_000;
const MOST_TESTED = 8;

interface Axis {
  readonly size: number;
  readonly placeOf: (value: Value) => number;
  readonly term: Term;
}

/** Something that a policy goes by, and what it is in each of the policy's positions. */
interface Reading {
  readonly term: Term;
  readonly values: List;
}

type Apply = (op: Operation, ...args: Term[]) => Term;

function distinctOf(values: List): List {
  const distinct = new DistinctValues();
  for (const value of values) distinct.numberOf(value);
  return distinct.values;
}

/** Each engine holds a bag in its own way, so one is read only by its counts. */
function readingsOf(slot: Term, values: List, ordered: boolean, apply: Apply): Reading[] {
  if (!isBag(values[0]!)) return [{ term: isList(values[0]!) && !ordered ? apply("sorted", slot) : slot, values }];
  const bags = values as readonly Bag[];
  return distinctOf(distinctOf(bags.map(({ tokens }) => tokens)).flat())
    .map((token) => ({ term: apply("countOf", slot, constant(token)), values: bags.map((bag) => countOf(bag, token)) }))
    .filter(({ values: counts }) => counts.some((count) => count !== counts[0]));
}

function axisOf({ term: slot, values: all }: Reading, apply: Apply): Axis | undefined {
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

/** The place of the option to take, counted from 1. */
function pickTerm(explorer: Explorer, play: Play, nodes: Int32Array): Term {
  const [{ codes, machine }, stop] = [explorer, explorer.stopOf(nodes[0]!) as ChoiceStop];
  const { span, options } = stop.step;
  const apply: Apply = (op, ...args) => ({ op, args, span });
  const wanted = nodes.map((node) => play.graph.first[node]! - play.picks[node]! - 1);
  const { columns, table, answers } = fewestColumns(explorer, nodes, wanted, [...stop.live.keys()]);
  const picks = answers.map((answer) => -answer);
  const readings = columns.flatMap((column, at) => {
    const values = Array.from(picks, (_, row) => codes.valueAt(table.rows[row * columns.length + at]!));
    return readingsOf(inSlot(stop.live[column]!), values, machine.ordered.has(stop.live[column]!), apply);
  });
  if (readings.length === 0) return apply("min", constant(picks[0]!), apply("len", options));
  const axes = readings.flatMap((reading) => axisOf(reading, apply) ?? []);
  const cells = axes.reduce((count, { size }) => count * size, 1);
  let pick: Term;
  if (axes.length === readings.length && cells <= MOST_CELLS) {
    const dense = Array.from({ length: cells }, () => 1);
    for (const [row, each] of picks.entries())
      dense[axes.reduce((cell, axis, at) => cell * axis.size + axis.placeOf(readings[at]!.values[row]!), 0)] = each;
    const cell = axes.reduce<Term>(
      (sofar, { size, term }) => apply("+", apply("*", sofar, constant(size)), term),
      ZERO,
    );
    pick = { op: "item", args: [constant(dense), apply("+", cell, ONE)], span, inRange: true };
  } else {
    const [own, positions, probe] = [new Codes(), new StateTable(readings.length), new Int32Array(readings.length)];
    const kept = picks.filter((_, row) => {
      readings.forEach(({ values }, at) => (probe[at] = own.of(values[row]!)));
      return positions.size === positions.numberOf(probe);
    });
    const rows = positions.rows.slice(0, kept.length * readings.length);
    const policy = { rows, numbered: own.numbered, picks: kept, most: LIMITS.items };
    pick = { op: "policy", args: readings.map(({ term }) => term), span, policy };
  }
  return apply("min", pick, apply("len", options));
}

/** With a `careless` player, that player's choices are rolls. */
export function withPolicy(program: Program, explorer: Explorer, play: Play, careless?: number): Program {
  const reached = reachedUnder(play);
  const decided = choicesIn(explorer, (node) => reached[node] === 1 && play.picks[node]! >= 0);
  const picks = new Map<number, Term>();
  for (const nodes of decided.values())
    picks.set((explorer.stopOf(nodes[0]!) as ChoiceStop).step.slot, pickTerm(explorer, play, nodes));
  const slots = [...program.slots];
  const replaced = ({ slot, options, player, span }: Choose): Step => {
    const take = (place: Term): Step => ({ ...set(slot, { op: "item", args: [options, place], span }), choice: span });
    const best = take(picks.get(slot) ?? ONE);
    if (careless === undefined) return best;
    const thrown = slots.push("single") - 1;
    const die: Term = { op: "len", args: [options], span };
    const roll: Step = { do: "roll", slot: thrown, count: ONE, die, explode: false, read: "face", span };
    return when({ op: "==", args: [player, constant(careless)], span }, [roll, take(inSlot(thrown))], [best]);
  };
  const rewrite = (steps: readonly Step[]): Step[] =>
    steps.map((step) => (step.do === "choose" ? replaced(step) : withBlocks(step, rewrite)));
  return { ...program, steps: [...explorer.machine.opening, ...rewrite(program.steps)], slots, game: undefined };
}
