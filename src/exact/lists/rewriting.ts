// What the rewrites of lists share.
import { NOTHING, type Bounds } from "../../ir/bounds/bounds.js";
import type { RangeAnalysis } from "../../ir/bounds/range-analysis.js";
import { type Ahead } from "../../ir/liveness.js";
import { withoutDead } from "../../ir/passes/dead-steps.js";
import {
  constant,
  inSlot,
  ONE,
  set,
  when,
  ZERO,
  type Operation,
  type Step,
  type StepOf,
  type Term,
} from "../../ir/program.js";
import { allSteps } from "../../ir/walk.js";
import type { Span } from "../../source/span.js";
import { isFused } from "../fusion.js";

export type NewSlot = (bounds?: Bounds) => number;

export class Rewriting {
  /** Whether a fault may now be met that no trial would meet, or not first. */
  speculated = false;
  /** The slots whose lists may be read by position. */
  ordered = new Set<number>();

  /** Only a `bold` rewrite may take a step that can fault sooner than it is written, or where a trial would skip it. */
  constructor(
    readonly ranges: RangeAnalysis,
    readonly newSlot: NewSlot,
    readonly bold: boolean,
  ) {}

  isList(slot: number): boolean {
    return (this.ranges.slots[slot] ?? NOTHING).item !== undefined;
  }
}

export const wholeIn = (term: Term | undefined): number | undefined =>
  term?.op === "value" && Number.isInteger(term.value) ? (term.value as number) : undefined;

/** One addend of a linear combination of terms. */
export type Part = readonly [term: Term, times: number];

/** Within these, no sum of up to 32 parts can overflow. */
const MOST_TIMES = 2 ** 7;
export const LARGEST_PART = 2 ** 40;

export function partsOf(term: Term, times = 1): Part[] {
  if (term.op === "+" || term.op === "-")
    return [...partsOf(term.args[0]!, times), ...partsOf(term.args[1]!, term.op === "+" ? times : -times)];
  const list = term.op === "sum" ? term.args[0]! : undefined;
  if (list?.op === "list") return list.args.flatMap((item) => partsOf(item, times));
  const factors = term.op === "*" ? term.args : [];
  const at = factors.findIndex((factor) => Math.abs(times * (wholeIn(factor) ?? Infinity)) <= MOST_TIMES);
  return at < 0 ? [[term, times]] : partsOf(factors[1 - at]!, times * wholeIn(factors[at])!);
}

export function sumOfParts(first: Term, parts: readonly Part[], span: Span): Term {
  const apply = (op: "+" | "*", ...args: Term[]): Term => ({ op, args, span });
  return parts.reduce((sum, [part, times]) => apply("+", sum, apply("*", constant(times + 0), part)), first);
}

const FOLDED: Partial<Record<Operation, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "<=": (a, b) => Number(a <= b),
  min: Math.min,
  max: Math.max,
};

/** Makes terms and loops that stand at one place in the source. */
export class Writer {
  constructor(readonly span: Span) {}

  apply(op: Operation, ...args: Term[]): Term {
    const [a, b] = args.map(wholeIn);
    if (FOLDED[op] && a !== undefined && b !== undefined) return constant(FOLDED[op](a, b));
    return (op === "*" && a === 1) || (op === "+" && a === 0) ? args[1]! : { op, args, span: this.span };
  }

  sum(terms: readonly Term[]): Term {
    return terms.reduce((sum, term) => this.apply("+", sum, term));
  }

  increase(slot: number, amount: Term): Step {
    return set(slot, this.apply("+", inSlot(slot), amount));
  }

  /** A loop that moves its counter on by one for as long as a test holds. */
  counted(counter: number, test: Term, turn: readonly Step[], turns = Infinity): Step {
    const body = [when(test, [], [{ do: "leave", label: MADE_LOOP }]), this.increase(counter, ONE), ...turn];
    return { do: "loop", label: MADE_LOOP, counter: { slot: counter, turns }, body, span: this.span };
  }

  /** Takes a turn so many times. */
  repeated(counter: number, times: Term, turn: readonly Step[]): Step[] {
    const test = this.apply("<", inSlot(counter), ZERO);
    return [set(counter, this.apply("-", ZERO, times)), this.counted(counter, test, turn, wholeIn(times))];
  }
}

/** Such a loop is left only from its own first step, so they can all have one label. */
const MADE_LOOP = -4;

const spare = new WeakSet<Step>();

/** Marks a step that may be dropped if nothing reads its slot, even though it could fault. */
export const asSpare = <S extends Step>(step: S): S => (spare.add(step), step);

const isSpare = (step: Step): step is StepOf<"set"> =>
  step.do === "set" && (step.value.op === "slot" || step.value.op === "value" || spare.has(step));

/** Drops the copies and spare steps that nothing reads, and gives what is then needed before the rest. */
export function withoutUnread(steps: readonly Step[], ahead: Ahead): { steps: Step[]; needed: Set<number> } {
  const fused = allSteps(steps).filter(isFused);
  const untouched = new Set(allSteps(fused));
  return withoutDead(steps, ahead, (step) => isSpare(step) && !untouched.has(step));
}
