// How far a recorded number can lie from what a sample has shown.
import type { Interval } from "../../math/intervals.js";
import { LIMITS } from "../../source/limits.js";
import { effectsOf } from "../liveness.js";
import type { Apply, Block, Loop, Program, Step, StepOf, Term } from "../program.js";
import { rollTerms, termsOf } from "../steps.js";
import { isBag, isList, isRatio, same, type Value } from "../values.js";
import { allSteps, argsOf, splitAtCounter } from "../walk.js";
import {
  allPlain,
  allWhole,
  ANYTHING,
  boundsOfValue,
  either,
  holding,
  itemOf,
  LARGEST,
  NOTHING,
  numbers,
  unchanged,
  YES_OR_NO,
  type Bounds,
} from "./bounds.js";
import { RangeAnalysis } from "./range-analysis.js";
import { infer, inferDraw, inferRoll } from "./term-bounds.js";
import { lengthOf, multiplies, type Length, type Seen } from "./turns.js";

export interface Reach {
  /** No trial gives anything outside these. */
  readonly limits: Interval;
  /** As far as a rare roll or branch can take it, with the turns that this brings on, but no long run of luck. */
  readonly leap: Interval;
  /** Whether it is proved to have only one value. */
  readonly constant: boolean;
  /** The most distinct values that it can have. */
  readonly values: number;
}

/** Loops are gone through only once where they nest deeper than this, or after so many bounds have been copied. */
const [DEEPEST_REPEATED, MOST_COPIED] = [4, 2_000_000];
const FEW_TURNS = 8;
/** A loop this long is carried to its end even while the one around it is being measured. */
const VERY_LONG = 10_000;

/** The bounds of some slots. */
type State = ReadonlyMap<number, Bounds>;

const joined = (a: State | undefined, b: State): State =>
  a ? new Map([...b].map(([slot, bounds]) => [slot, either(a.get(slot)!, bounds)])) : b;

/** Bounds that have moved from `before` to `after`, once they have moved as far so many `times` more. */
function carriedOn(before: Bounds, after: Bounds, times: number): Bounds {
  if (after === ANYTHING || before === NOTHING || unchanged(before, after)) return after;
  const [low, high, length] = (["low", "high", "length"] as const).map((end) =>
    Number.isFinite(after[end] - before[end])
      ? Math.max(-LARGEST, Math.min(LARGEST, after[end] + (after[end] - before[end]) * times))
      : after[end],
  ) as [number, number, number];
  const [item, held] = (["item", "held"] as const).map(
    (part) => after[part] && carriedOn(before[part] ?? NOTHING, after[part], times),
  );
  return {
    ...after,
    low,
    high,
    length,
    item,
    held,
    few: low === after.low && high === after.high ? after.few : undefined,
  };
}

function strideOf(before: Bounds | undefined, after: Bounds | undefined): number {
  if (!before || !after) return 0;
  const moves = [before.low - after.low, after.high - before.high, after.length - before.length];
  return Math.max(
    ...moves.filter(Number.isFinite),
    strideOf(before.item, after.item),
    strideOf(before.held, after.held),
  );
}

function alike(a: Term, b: Term): boolean {
  if (a.op === "slot" || a.op === "value")
    return a.op === "slot" ? b.op === "slot" && a.slot === b.slot : b.op === "value" && same(a.value, b.value);
  const keyed = "fields" in a || "lookup" in a;
  return a.op === b.op && !keyed && a.args.every((arg, at) => b.args[at] !== undefined && alike(arg, b.args[at]));
}

const grains = new WeakMap<object, number>();

function grainOf(value: Value): number {
  if (typeof value === "number" || isRatio(value)) return typeof value === "number" ? 1 : value.bottom;
  const parts = isList(value) ? value : isBag(value) ? value.tokens : value.held;
  if (!grains.has(value))
    grains.set(
      value,
      parts.reduce<number>((most, part) => Math.max(most, grainOf(part)), 1),
    );
  return grains.get(value)!;
}

/** An abstract run of the program in order, with one explosion of each die. Each loop goes on as it began. */
class ShortRun implements Seen {
  readonly recorded = new Map<number, Bounds>();
  /** Whether nothing was cut short, so that its bounds hold for every trial. */
  whole = true;
  private readonly slots: Bounds[] = [];
  private readonly grains: number[] = [];
  private readonly lastSet: Term[] = [];
  /** For each block or loop that is under way, the ways in which it has been left. */
  private readonly exits = new Map<number, { readonly step: Step; state?: State }>();
  private readonly lengths = new Map<Loop, Length>();
  /** Open-ended loops within each other are all measured first, or each would lengthen the others without end. */
  private phase: "outside" | "measuring" | "carrying" = "outside";
  private depth = 0;
  private copied = 0;

  private get hurried(): boolean {
    return this.depth >= DEEPEST_REPEATED || this.copied > MOST_COPIED;
  }

  /** Says whether it can come to their end. */
  run(steps: readonly Step[], inBranch: boolean): boolean {
    let seldom = inBranch;
    return steps.every((step) => {
      const goesOn = this.step(step, seldom);
      seldom ||= effectsOf(step).escapes.size > 0;
      return goesOn;
    });
  }

  bounds(term: Term): Bounds {
    if (term.op === "value") return boundsOfValue(term.value);
    if (term.op === "slot") return this.slots[term.slot] ?? NOTHING;
    const args = term.args.map((arg) => this.bounds(arg));
    return term.op === "pick" ? either(args[1]!, args[2]!) : this.related(term, infer(term, args).bounds);
  }

  /** Two ways of taking losses, whose plain bounds would grow with every turn, as they forget that a value is read twice. */
  private related({ op, args: [a, b, c] }: Apply, plain: Bounds): Bounds {
    if (op === "withCount" && (c?.op === "+" || c?.op === "-")) {
      const [count, change] = [c.args[0]!, this.bounds(c.args[1]!)];
      if (!alike(count, { ...c, op: "countOf", args: [a!, b!] })) return plain;
      return {
        ...plain,
        length: Math.min(LARGEST, this.bounds(a!).length + Math.max(0, c.op === "+" ? change.high : -change.low)),
      };
    }
    const taken = b?.op === "slot" ? this.lastSet[b.slot] : b;
    if (op !== "-" || taken?.op !== "min" || !taken.args.some((arg) => alike(arg, a!))) return plain;
    // The value may have changed since the least was taken, so this is no proof.
    this.whole = false;
    return numbers(Math.max(0, plain.low), Math.max(0, plain.high), plain.fraction);
  }

  grain(term: Term): number {
    if (term.op === "value" || term.op === "slot")
      return term.op === "value" ? grainOf(term.value) : (this.grains[term.slot] ?? 1);
    if (term.op === "lookup") {
      const { bands, labels } = term.lookup!;
      return grainOf([...bands.map(({ result }) => result), ...labels.map(([, result]) => result)]);
    }
    const parts = argsOf(term)
      .slice(term.op === "pick" ? 1 : 0)
      .map((arg) => this.grain(arg));
    if (term.op !== "/") return parts.reduce((a, b) => (term.op === "*" ? a * b : Math.max(a, b)), 1);
    const { low, high } = this.bounds(term.args[1]!);
    return parts[0]! * parts[1]! * Math.max(1, -low, high);
  }

  private put(step: Extract<Step, { slot: number }>, bounds: Bounds): true {
    const fine = bounds.fraction || bounds.item ? termsOf(step).map((term) => this.grain(term)) : [];
    this.grains[step.slot] = Math.max(this.grains[step.slot] ?? 1, ...fine);
    this.slots[step.slot] = bounds;
    return true;
  }

  private step(step: Step, inBranch: boolean): boolean {
    switch (step.do) {
      case "set":
        this.put(step, this.bounds(step.value));
        this.lastSet[step.slot] = step.value;
        return true;
      case "append": {
        const list = this.slots[step.slot] ?? NOTHING;
        return this.put(step, holding(either(itemOf(list), this.bounds(step.value)), list.length + 1));
      }
      case "roll": {
        const args = rollTerms(step).map((term) => this.bounds(term));
        if (step.explode || step.adds?.once === false) this.whole = false;
        return this.put(step, inferRoll(step, args, 2).bounds);
      }
      case "flip":
        return this.put(step, YES_OR_NO);
      case "consult":
        return this.put(step, numbers(0, LIMITS.items));
      case "choose":
        return this.put(step, itemOf(this.bounds(step.options)));
      case "draw":
        return this.put(step, inferDraw(this.slots[step.bag] ?? NOTHING, step.count && this.bounds(step.count)));
      case "show":
        return true;
      case "if":
        return this.branch(step);
      case "block":
        return this.within(step, () => (this.run(step.body, inBranch) ? this.saved(step) : undefined));
      case "loop":
        return this.loop(step, inBranch);
      case "record":
        this.recorded.set(step.tally, either(this.recorded.get(step.tally) ?? NOTHING, this.bounds(step.value)));
        return true;
      case "leave": {
        const exit = this.exits.get(step.label)!;
        exit.state = joined(exit.state, this.saved(exit.step));
        return false;
      }
    }
  }

  private saved(step: Step): State {
    this.copied += effectsOf(step).writes.size;
    return new Map(Array.from(effectsOf(step).writes, (slot) => [slot, this.slots[slot] ?? NOTHING]));
  }

  private restore(state: State | undefined): boolean {
    for (const [slot, bounds] of state ?? []) this.slots[slot] = bounds;
    return state !== undefined;
  }

  private branch(step: StepOf<"if">): boolean {
    const before = this.saved(step);
    const yes = this.run(step.yes, true) ? this.saved(step) : undefined;
    this.restore(before);
    return this.restore(this.run(step.no, true) ? joined(yes, this.saved(step)) : yes);
  }

  /** Goes on from the end of some work, or from wherever it left the step. */
  private within(step: Block | Loop, work: () => State | undefined): boolean {
    const [outer, exit] = [this.exits.get(step.label), { step } as { step: Step; state?: State }];
    this.exits.set(step.label, exit);
    const end = work();
    if (outer) this.exits.set(step.label, outer);
    return this.restore(end ? joined(exit.state, end) : exit.state);
  }

  private loop(loop: Loop, inBranch: boolean): boolean {
    const known = loop.counter?.turns ?? Infinity;
    if (known < Infinity || this.phase !== "outside") return this.within(loop, () => this.turns(loop, known, inBranch));
    const before = this.saved(loop);
    this.phase = "measuring";
    this.loop(loop, inBranch);
    this.restore(before);
    this.phase = "carrying";
    const goesOn = this.loop(loop, inBranch);
    this.phase = "outside";
    return goesOn;
  }

  /** A count that is sure to move by much in each turn needs fewer of them. */
  private paced(loop: Loop, length: Length, top: State): Length {
    const [slot, exits] = [length.runner?.slot, [...this.exits.values()].map((exit) => [exit, exit.state] as const)];
    if (slot === undefined || !top.has(slot) || this.hurried) return length;
    const from = top.get(slot)!.high;
    this.restore(top);
    this.slots[slot] = numbers(from, from);
    this.depth++;
    const { low, high } = this.run(loop.body, true) ? this.slots[slot] : numbers(from, from);
    this.depth--;
    for (const [exit, state] of exits) exit.state = state;
    return { ...length, turns: length.turns / (low > high ? 1 : Math.max(1, low - from, from - high)) };
  }

  /** Gives the bounds at the top of a turn that it has not gone on to take, if there is one. */
  private turns(loop: Loop, count: number, inBranch: boolean): State | undefined {
    const deep = this.hurried;
    const sure = !deep && count > 0 && count < Infinity;
    if (sure) {
      // Its first turn is always taken, so the test of its count cannot end it yet.
      const [head, rest] = splitAtCounter(loop);
      this.run(head, inBranch);
      this.exits.get(loop.label)!.state = undefined;
      this.depth++;
      const goesOn = this.run(rest, inBranch);
      this.depth--;
      if (!goesOn) return undefined;
    }
    const known = count - Number(sure);
    let [before, after] = [this.saved(loop), this.saved(loop)];
    const strides = (): number[] => [...after].map(([slot, bounds]) => strideOf(before.get(slot), bounds));
    const turn = (): void => {
      before = after;
      this.restore(before);
      this.depth++;
      if (this.run(loop.body, inBranch)) after = joined(before, this.saved(loop));
      this.depth--;
    };
    const taken = Math.min(known, deep ? 1 : known <= FEW_TURNS && this.depth === 0 ? known : 2);
    for (let at = 0; at < taken; at++) turn();
    if (taken === known) return after;
    this.whole = false;
    if (known === Infinity && this.phase === "measuring") {
      this.restore(joined(this.exits.get(loop.label)!.state, after));
      const length = this.paced(loop, lengthOf(loop, this, inBranch), after);
      if (length.turns >= (this.lengths.get(loop)?.turns ?? 0)) this.lengths.set(loop, length);
    }
    const { turns, runner, counting, gap = 0 } = this.lengths.get(loop) ?? { turns: known };
    if (known === Infinity && this.phase === "measuring" && turns < VERY_LONG) return after;
    const more = Math.min(known === Infinity ? Math.max(turns, FEW_TURNS) : known - taken, LIMITS.steps);
    // What moves faster out there than it did at first is carried on again, and the third time it has no bound.
    let pace = strides().map(() => 0);
    for (const times of [more, more, LARGEST]) {
      const [now, last] = [strides(), pace];
      const faster = [...after.values()]
        .filter((_, at) => now[at]! > 2 * last[at]!)
        .map((bounds) => bounds.item ?? bounds);
      // Bounds that spread both ways with no product to drive them only show that a loss was taken from nothing.
      const spurious = last.some(Boolean) && faster.some(({ low, high }) => low < 0 && high > 0) && !multiplies(loop);
      if (faster.length === 0 || spurious) break;
      pace = now.map((stride, at) => Math.max(stride, last[at]!));
      after = new Map(
        [...after].map(([slot, bounds], at) => {
          if (slot === runner?.slot) return [slot, either(bounds, runner.mark)];
          // What counts towards the end has no farther to go than that.
          const most = counting?.has(slot) ? Math.min(times, Math.ceil(gap / now[at]!)) : times;
          return [slot, now[at]! > 2 * last[at]! ? carriedOn(before.get(slot)!, bounds, most) : bounds];
        }),
      );
      if (deep) break;
      turn();
    }
    return deep ? after : undefined;
  }
}

/** The reach of each tally. */
export function reachOf(program: Program): Reach[] {
  const [ranges, short] = [new RangeAnalysis(program), new ShortRun()];
  short.run(program.steps, false);
  const records = new Map(
    allSteps(program.steps).flatMap((step) => (step.do === "record" ? [[step.tally, step]] : [])),
  );
  return program.tallies.map((_, tally) => {
    const [record, leap] = [records.get(tally), short.recorded.get(tally) ?? NOTHING];
    const limits = short.whole || !record ? leap : ranges.bounds(record.value);
    const values = allWhole(limits) ? limits.high - limits.low + 1 : Infinity;
    const listed = (allPlain(limits) && limits.few?.length) || Infinity;
    return { limits, leap, constant: values === 1, values: Math.min(values, listed) };
  });
}
