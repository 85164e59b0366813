// Each operation on a list, as a fold.
import { allWhole, either, holding, itemOf, numbers, within, type Bounds } from "../../ir/bounds/bounds.js";
import {
  constant,
  EMPTY,
  inSlot,
  ONE,
  pick,
  set,
  when,
  ZERO,
  type Apply,
  type Operation,
  type Term,
  type Test,
} from "../../ir/program.js";
import { isSlot } from "../../ir/walk.js";
import { holdsFor, type Comparison } from "../../math/comparison.js";
import type { Fold, Stream } from "./fold.js";
import { wholeIn } from "./rewriting.js";
import type { Scope } from "./scope.js";

/** Gives the term that takes an operation's place, or `undefined` where it cannot be folded. */
type Reading = (fold: Fold, stream: Stream, term: Apply, scope: Scope) => Term | undefined;

const counts = ({ bounds }: Stream): Bounds => numbers(0, bounds.length);

/** `amount` for each item, which is not worked out for a face that none shows. */
const forEach = (fold: Fold, { shown }: Stream, amount: Term): Term =>
  pick(shown, fold.apply("*", shown, amount), ZERO);

function lengthOf(fold: Fold, stream: Stream): Term {
  if (stream.size) return fold.held(stream.size);
  fold.needs(stream);
  return fold.total({ amount: stream.shown, bounds: counts(stream) });
}

function countOf(fold: Fold, stream: Stream, test: Test, target: Term | undefined): Term | undefined {
  const meets = target && fold.apply(test, inSlot(fold.face), fold.held(target));
  if (!meets || !fold.dares(!fold.cx.ranges.safe(meets))) return undefined;
  fold.needs(stream);
  // The items of a dealt list that show one face all come together.
  const atOnce = test === "==" && fold.way !== "as added" && stream.shown.op === "slot";
  const alone = atOnce ? { here: meets, value: stream.shown } : undefined;
  return fold.total({ amount: forEach(fold, stream, meets), bounds: counts(stream), alone });
}

const sumOf: Reading = (fold, stream, term) => {
  const [{ ranges }, amount] = [fold.cx, forEach(fold, stream, inSlot(fold.face))];
  if (!fold.dares(!ranges.safe(term))) return undefined;
  fold.needs(stream);
  if (ranges.safe(term)) return fold.total({ amount, bounds: either(ranges.bounds(term), numbers(0, 0)) });
  const slot = fold.result({ ...ranges.bounds(term), fraction: true }, ZERO);
  fold.each.push(fold.increase(slot, amount));
  return inSlot(slot);
};

/** Adds the bounds check. If the position is missing, the original term runs on a dummy list to raise the same fault. */
function checked(fold: Fold, stream: Stream, term: Apply, position: Term, found: Term): Term {
  const size = lengthOf(fold, stream);
  const present = pick(fold.apply("<=", ONE, position), fold.apply("<=", position, size), ZERO);
  const tooShort = wholeIn(position) === 1 ? EMPTY : fold.apply("range", ONE, size, ONE);
  const missing = { ...term, args: [tooShort, ...term.args.slice(1)] };
  if (present.op === "value" || found.op !== "slot" || !fold.totals.has(found.slot))
    return pick(present, found, missing);
  return fold.apply("+", found, pick(present, ZERO, missing));
}

/** The item that comes at some turn, counted from 1. */
function itemAtTurn(fold: Fold, stream: Stream, turn: Term): Term {
  const [before, face, items] = [fold.before(stream), inSlot(fold.face), itemOf(stream.bounds)];
  const here = pick(fold.apply("<", before, turn), fold.apply("<=", turn, fold.apply("+", before, stream.shown)), ZERO);
  fold.ranked = true;
  fold.needs(stream, wholeIn(turn));
  if (allWhole(items))
    return fold.total({ amount: pick(here, face, ZERO), bounds: either(items, numbers(0, 0)), comes: here });
  const slot = fold.result(either(items, numbers(0, 0)), ZERO);
  fold.each.push(when(here, [set(slot, face)]));
  return inSlot(slot);
}

const itemOfList: Reading = (fold, stream, term, scope) => {
  const position = stream.inOrder && allWhole(fold.cx.ranges.bounds(term.args[1]!)) && scope.known(term.args[1]!);
  if (!position || (fold.way === "rising" && !stream.size)) return undefined;
  const turn = fold.way === "rising" ? fold.apply("-", fold.apply("+", stream.size!, ONE), position) : position;
  return checked(fold, stream, term, term.args[1]!, itemAtTurn(fold, stream, fold.held(turn)));
};

const extremeOf: Reading = (fold, stream, term) => {
  const [items, highest] = [itemOf(stream.bounds), term.op === "greatest"];
  if (items.label || !(items.low <= items.high) || !fold.takes.extremes) return undefined;
  const turn = fold.way === "as added" ? undefined : highest === (fold.way === "falling") ? ONE : stream.size;
  if (turn) return checked(fold, stream, term, ONE, itemAtTurn(fold, stream, fold.held(turn)));
  const slot = fold.result(items, constant(highest ? items.low : items.high));
  const better = fold.apply(highest ? "max" : "min", inSlot(slot), inSlot(fold.face));
  fold.needs(stream);
  fold.each.push(set(slot, pick(stream.shown, better, inSlot(slot))));
  return checked(fold, stream, term, ONE, inSlot(slot));
};

const setsOf: Reading = (fold, stream, term) => {
  if (fold.way === "as added") return undefined;
  const slot = fold.result(holding(numbers(1, stream.bounds.length), stream.bounds.length), EMPTY);
  fold.byCount = true;
  fold.needs(stream);
  fold.each.push(when(stream.shown, [{ do: "append", slot, value: stream.shown }]));
  return { op: "sorted", args: [inSlot(slot)], span: term.span };
};

const longestRunOf: Reading = (fold, stream) => {
  const [items, face] = [itemOf(stream.bounds), inSlot(fold.face)];
  if (fold.way === "as added" || !within(fold.cx.ranges.slots[fold.face]!, -1e15, 1e15)) return undefined;
  const [run, longest] = [fold.result(counts(stream), ZERO), fold.result(counts(stream), ZERO)];
  const last = fold.result(either(items, numbers(0, 0)), ZERO);
  const follows = fold.apply("==", face, fold.apply(fold.way === "rising" ? "+" : "-", inSlot(last), ONE));
  fold.byCount = fold.ranked = true;
  fold.needs(stream);
  fold.each.push(
    set(run, pick(stream.shown, fold.apply("+", pick(follows, inSlot(run), ZERO), ONE), ZERO)),
    set(last, pick(stream.shown, face, ZERO)),
    set(longest, fold.apply("max", inSlot(longest), inSlot(run))),
  );
  return inSlot(longest);
};

/** A pair is settled when the second of its dice comes. The first came on this face too, or on a higher one. */
function pairsOf(fold: Fold, [a, b]: readonly [Stream, Stream], test: Comparison): Term | undefined {
  if (fold.way !== "falling" || !a.inOrder || !b.inOrder) return undefined;
  const lead = fold.before(a, b);
  const ours = fold.apply("min", b.shown, fold.apply("max", lead, ZERO));
  const theirs = fold.apply("min", a.shown, fold.apply("max", fold.apply("-", ZERO, lead), ZERO));
  const tied = fold.apply("min", fold.apply("-", a.shown, theirs), fold.apply("-", b.shown, ours));
  const [pairs] = [a, b].map(({ size }) => wholeIn(size) ?? Infinity).sort((x, y) => x - y || 0);
  const loser = test === ">" || test === "<=" ? a : test === "<" || test === ">=" ? b : undefined;
  fold.losers.add(a.from.length === 1 && b.from.length === 1 ? loser?.from[0] : undefined);
  fold.ranked = true;
  for (const stream of [a, b]) fold.needs(stream, pairs);
  const met = [theirs, tied, ours].filter((_, at) => holdsFor(test, at - 1));
  return fold.total({ amount: fold.sum(met), bounds: counts(a) });
}

/** Two lists are the same where they are as long, and every pair ties. */
function sameOf(fold: Fold, streams: readonly [Stream, Stream], test: "==" | "!="): Term | undefined {
  const [a, b] = streams.map((stream) => lengthOf(fold, stream)) as [Term, Term];
  const tied = pairsOf(fold, streams, "==");
  const same = tied && pick(fold.apply("==", a, b), fold.apply("==", tied, a), ZERO);
  return same && (test === "==" ? same : fold.apply("not", same));
}

/** How many of a list show the present face, or whether any does. */
export function countAtFace(fold: Fold, scope: Scope, term: Apply): Term | undefined {
  const [list, asked] = term.op === "in" ? term.args.toReversed() : term.args;
  const stream = fold.way !== "as added" && isSlot(asked, fold.face) && scope.streamOf(list!);
  if (!stream || (term.test ?? "==") !== "==") return undefined;
  fold.byCount = true;
  fold.needs(stream);
  return term.op === "in" ? fold.apply("<=", ONE, stream.shown) : stream.shown;
}

/** Whether the item at a position that a loop moves lies above (1), on (0) or below (−1) the present face. */
export function signOfItem(fold: Fold, scope: Scope, item: Apply, settled: (term: Term) => Term): Term | undefined {
  const { ranges } = fold.cx;
  const whole = allWhole(ranges.bounds(item.args[1]!));
  const stream = fold.way === "falling" && whole && !ranges.slots[fold.face]!.label && scope.streamOf(item.args[0]!);
  if (!stream || !stream.inOrder || !stream.size) return undefined;
  const [position, before] = [settled(item.args[1]!), fold.before(stream)];
  fold.byCount = fold.ranked = true;
  fold.needs(stream);
  const below = fold.apply(">", position, fold.apply("+", before, stream.shown));
  const sign = fold.apply("-", fold.apply("<=", position, before), below);
  return checked(fold, stream, { ...item, args: [EMPTY, position] }, position, sign);
}

const READINGS: Partial<Record<Operation, Reading>> = {
  len: lengthOf,
  count: (fold, stream, { test, args }, scope) =>
    countOf(fold, stream, test!, scope.known(args[1]!) ?? fold.soFar(args[1])),
  in: (fold, stream, { args }, scope) => {
    const count = countOf(fold, stream, "==", scope.known(args[0]!));
    return count && fold.apply(">=", count, ONE);
  },
  sum: sumOf,
  item: itemOfList,
  greatest: extremeOf,
  least: extremeOf,
  sets: setsOf,
  longestRun: longestRunOf,
};

/** What takes the place of an operation on a fold's lists. */
export function folded(fold: Fold, scope: Scope, term: Apply): Term | undefined {
  if (term.op === "pairs") {
    const streams = term.test !== "in" && scope.both(term.args);
    return streams ? pairsOf(fold, streams, term.test as Comparison) : undefined;
  }
  if (term.op === "==" || term.op === "!=") {
    const lists = term.args.every((arg) => fold.cx.ranges.bounds(arg).item);
    const streams = lists && term.args.some((arg) => scope.streamOf(arg)?.inOrder) && scope.both(term.args);
    return streams ? sameOf(fold, streams, term.op) : undefined;
  }
  const reading = READINGS[term.op];
  const stream = reading && scope.streamOf(term.args[term.op === "in" ? 1 : 0]!);
  return stream && reading(fold, stream, term, scope);
}
