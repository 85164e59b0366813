// Moves a loop that goes through a list, its positions or its faces into the fold of that list.
import { either, numbers, type Bounds } from "../../ir/bounds/bounds.js";
import { aheadOf, effectsOf, effectsOfAll, type Ahead, type Live } from "../../ir/liveness.js";
import {
  constant,
  inSlot,
  ONE,
  pick,
  set,
  when,
  ZERO,
  type Apply,
  type Loop,
  type Step,
  type Term,
} from "../../ir/program.js";
import { changedSteps, changedTerm, renamed } from "../../ir/rewrite.js";
import { slotsWritten, termsOf, withBlocks } from "../../ir/steps.js";
import { allSteps, countersIn, incrementOf, isSlot, slotsRead, splitAtCounter } from "../../ir/walk.js";
import { isComparison } from "../../math/comparison.js";
import type { Fold } from "./fold.js";
import { paceOf } from "./loop-pace.js";
import { countAtFace, folded, signOfItem } from "./readings.js";
import type { Scope } from "./scope.js";

/** How a step changes its slot, where two changes of that sort can be made in either order, and what else it reads. */
function changeOf(step: Step, ordered: Live): [how: string, reads: readonly Term[]] | undefined {
  if (step.do === "append") return ordered.has(step.slot) ? undefined : ["append", [step.value]];
  if (step.do !== "set") return undefined;
  const [{ value, slot }, increment] = [step, incrementOf(step)];
  if (increment) return ["add", [increment.amount]];
  if (value.op === "value") return typeof value.value === "number" ? [`set ${value.value}`, []] : undefined;
  if (value.op !== "max" && value.op !== "min") return undefined;
  const own = value.args.findIndex((arg) => isSlot(arg, slot));
  return own < 0 ? undefined : [value.op, [value.args[1 - own]!]];
}

/** Whether a loop's turns can be taken in any order. `carried` are the slots that pass from one to the next, or beyond. */
function commutes(turn: readonly Step[], carried: Live, ordered: Live): boolean {
  const [ways, read] = [new Map<number, string>(), new Set<number>()];
  for (const step of allSteps(turn)) {
    const change = changeOf(step, ordered);
    slotsRead(change?.[1] ?? termsOf(step), read);
    for (const slot of slotsWritten(step).filter((each) => carried.has(each))) {
      if (!change || (ways.get(slot) ?? change[0]) !== change[0]) return false;
      ways.set(slot, change[0]);
    }
  }
  return effectsOfAll(turn).escapes.size === 0 && [...ways.keys()].every((slot) => !read.has(slot));
}

/** Reads the loop's own names, as `x` in `for x in xs`, straight from its counter or list. */
function withoutLoopNames(turn: readonly Step[], counter: number, outlives: ReadonlySet<number>): readonly Step[] {
  const [first, ...rest] = turn;
  if (first?.do !== "set") return turn;
  const [{ slot, value }, { writes }] = [first, effectsOfAll(rest)];
  const named = isSlot(value, counter) || (value.op === "item" && isSlot(value.args[1], counter));
  if (!named || [slot, ...slotsRead([value])].some((read) => writes.has(read))) return turn;
  const later = withoutLoopNames(
    changedSteps(rest, (term) => (isSlot(term, slot) ? value : undefined)),
    counter,
    outlives,
  );
  // One that can fault stays, in case the rest never reads it.
  return outlives.has(slot) || (value.op === "item" && !value.inRange) ? [first, ...later] : later;
}

/** Rewrites each `leave` in a loop body to store the number of its exit in `left`, and end only that iteration. */
function noting(turn: readonly Step[], loop: Loop, exits: readonly number[], left: number): readonly Step[] {
  const note = (steps: readonly Step[]): Step[] =>
    steps.flatMap((step): Step[] => {
      const exit = step.do === "leave" ? exits.indexOf(step.label) : -1;
      return exit < 0 ? [withBlocks(step, note)] : [set(left, constant(exit + 1)), { do: "leave", label: loop.label }];
    });
  return exits.length === 0 ? turn : [{ do: "block", label: loop.label, body: note(turn) }];
}

/** A test of the present face against one item of a list, such as its highest. */
function againstItem(fold: Fold, scope: Scope, test: Apply, settled: (term: Term) => Term): Term | undefined {
  const side = test.args.findIndex((arg) => isSlot(arg, fold.face));
  const other = side < 0 ? ZERO : test.args[1 - side]!;
  const read =
    other.op === "greatest" || other.op === "least" || other.op === "item" ? folded(fold, scope, other) : undefined;
  const soFar = fold.soFar(other.op === "slot" ? scope.sums.get(other.slot) : read);
  if (soFar) return { ...test, args: test.args.with(1 - side, soFar) };
  const sign = other.op === "item" ? signOfItem(fold, scope, other, settled) : undefined;
  return sign && { ...test, args: side === 0 ? [ZERO, sign] : [sign, ZERO] };
}

/** What a counter gains in one run of a loop. */
const gainsOf = ({ low, high, fraction }: Bounds): Bounds =>
  numbers(Math.min(0, low - high), Math.max(0, high - low), fraction);

/**
 * Gives the steps that take the loop's place, which copy out its results. The loop itself is moved ahead of the steps
 * that came before it, so it is given fresh slots.
 */
export function foldedLoop(fold: Fold, scope: Scope, loop: Loop, ahead: Ahead): Step[] | undefined {
  const { cx } = fold;
  const [[head], written] = splitAtCounter(loop);
  // Slicing drops the count of a loop that never comes round.
  if (head?.do !== "if") return undefined;
  const [counter, { writes }] = [loop.counter!.slot, effectsOf(loop)];
  const exits = [...effectsOfAll(written).escapes];
  const outlives = new Set([...ahead.after, ...exits.flatMap((label) => [...(ahead.exits.get(label) ?? [])])]);
  const entry = aheadOf([loop], ahead).after;
  const inner = scope.fork();
  inner.forget(writes);
  const turn = withoutLoopNames(written, counter, outlives);
  const [first, bound] = [scope.known(inSlot(counter)), inner.known((head.test as Apply).args[1]!)];
  const last = bound && fold.held(bound);
  const carried = new Set([...entry, ...outlives]);
  const pace = paceOf(fold, inner, { counter, first, last, turn, commutes: commutes(turn, carried, cx.ordered) });
  if (!pace || !fold.dares(true)) return undefined;

  // Whatever else it reads must be known before the first face.
  let sound = true;
  const own = new Set([...writes, fold.face, ...fold.lists.map(({ shown }) => shown), ...fold.working]);
  const settle = (term: Term): Term | undefined => {
    const size = term.op === "len" ? inner.streamOf(term.args[0]!)?.size : undefined;
    if (size) return fold.held(size);
    if (term.op === "count" || term.op === "in") return countAtFace(fold, inner, term);
    if (isComparison(term.op)) return againstItem(fold, inner, term as Apply, (part) => changedTerm(part, settle));
    if (term.op !== "slot" || own.has(term.slot)) return undefined;
    const known = inner.known(term);
    sound &&= known !== undefined;
    return known && fold.held(known);
  };
  const left = exits.length > 0 ? fold.result(numbers(0, exits.length), ZERO) : -1;
  const [each, leftover] = [pace.turn, pace.leftover ?? []].map((steps) =>
    noting(changedSteps(steps, settle), loop, exits, left),
  );
  const counters = countersIn(turn);
  const [slots, handedOn] = [new Map<number, number>(), [] as Step[]];
  for (const slot of writes) {
    const bounds = cx.ranges.slots[slot]!;
    const gains = counters.has(slot) && entry.has(slot) && !bounds.label;
    const needed = entry.has(slot) && !gains && (slot !== counter || pace.due);
    const start = needed ? scope.known(inSlot(slot)) : ZERO;
    if (!start || !sound) return undefined;
    const fresh = carried.has(slot)
      ? fold.result(gains ? gainsOf(bounds) : needed ? bounds : either(bounds, numbers(0, 0)), start)
      : cx.newSlot(bounds);
    slots.set(slot, fresh);
    if (cx.ordered.has(slot)) cx.ordered.add(fresh);
    if (outlives.has(slot)) handedOn.push(gains ? fold.increase(slot, inSlot(fresh)) : set(slot, inSlot(fresh)));
  }

  const going = (test: Term): Term => (left < 0 ? test : pick(inSlot(left), ZERO, test));
  if (pace.times) {
    const once = left < 0 ? each! : [when(going(ONE), each!)];
    const turns =
      fold.way === "as added"
        ? once
        : fold.repeated(cx.newSlot(numbers(-cx.ranges.bounds(pace.times).high, 0)), pace.times, once);
    fold.each.push(...renamed(turns, slots));
  } else {
    const more = going(pace.leftover ? fold.apply("<", inSlot(counter), last!) : ONE);
    const [due, once] = [pick(more, changedTerm(pace.due!, settle), ZERO), [fold.increase(counter, ONE), ...each!]];
    const turns =
      fold.way !== "as added" ? [fold.counted(counter, due, each!)] : due === ONE ? once : [when(due, once)];
    fold.each.push(...renamed(turns, slots));
    if (pace.leftover) fold.end.push(...renamed([fold.counted(counter, more, leftover!)], slots));
  }
  fold.loops++;
  const leaves = exits.flatMap((label, at) =>
    label === loop.label ? [] : [when(fold.apply("==", inSlot(left), constant(at + 1)), [{ do: "leave", label }])],
  );
  return [...handedOn, ...leaves];
}
