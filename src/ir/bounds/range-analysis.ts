import { LIMITS } from "../../source/limits.js";
import type { Loop, Program, Roll, Step, Term } from "../program.js";
import { rollTerms, stepsInside, termsOf } from "../steps.js";
import { argsOf, endsOf, incrementOf, isSlot, opensList } from "../walk.js";
import {
  boundsOfValue,
  either,
  holding,
  itemOf,
  LARGEST,
  NOTHING,
  numbers,
  unchanged,
  widened,
  within,
  YES_OR_NO,
  type Bounds,
} from "./bounds.js";
import { infer, inferDraw, inferRoll, type Inferred } from "./term-bounds.js";

const ROUNDS_BEFORE_WIDENING = 3;

/** Bounds on every slot and term of a program. They let the simulator drop checks, and show what can fault. */
export class RangeAnalysis {
  readonly slots: Bounds[];
  private inferences = new Map<Term, Inferred>();
  /** For each slot: what it is set to outright, and how far its `+=` and `-=` can then move it. */
  private readonly outright: Bounds[];
  private moves = new Map<number, { down: number; up: number; fraction: boolean }>();
  /** For each slot: how many items its `append` steps can add between them. */
  private appended = new Map<number, number>();
  /** The most turns of each loop around the step in hand, outermost first. */
  private readonly turns: number[] = [];
  /** For each list that is always emptied on the way to the step in hand: how many of those loops are around the emptying. */
  private readonly emptiedAt: (number | undefined)[] = [];
  private round = 0;
  private changed = true;

  constructor({ steps, slots }: Program) {
    this.slots = slots.map(() => NOTHING);
    this.outright = slots.map(() => NOTHING);
    for (; this.changed; this.round++) {
      this.changed = false;
      this.inferences = new Map();
      this.moves = new Map();
      this.appended = new Map();
      this.visit(steps, 1);
      for (const slot of this.moves.keys()) this.settle(slot);
    }
  }

  bounds(term: Term): Bounds {
    return term.op === "slot" ? this.slots[term.slot]! : this.inferred(term).bounds;
  }

  /** Whether a term's own operation is sure not to fault, whatever its arguments do. */
  safe(term: Term): boolean {
    return this.inferred(term).safe;
  }

  termMayFault(term: Term): boolean {
    return !this.safe(term) || argsOf(term).some((arg) => this.termMayFault(arg));
  }

  /** Whether a step itself, leaving out those inside it, may fault. */
  mayFault(step: Step): boolean {
    if (termsOf(step).some((term) => this.termMayFault(term))) return true;
    switch (step.do) {
      case "draw":
      case "choose":
      case "consult":
        return true;
      case "loop":
        return (step.counter?.turns ?? Infinity) > LIMITS.steps;
      case "flip":
        return !within({ ...this.bounds(step.chance), fraction: false }, 0, 1);
      case "roll":
        return !this.ofRoll(step).safe;
      case "set":
      case "append":
      case "if":
      case "block":
      case "leave":
      case "show":
      case "record":
        return false;
    }
  }

  private ofRoll(roll: Roll): Inferred {
    return inferRoll(
      roll,
      rollTerms(roll).map((term) => this.bounds(term)),
    );
  }

  private inferred(term: Term): Inferred {
    if (term.op === "slot") return { bounds: this.slots[term.slot]!, safe: true };
    // A long file has a great many constants, and a collection's bounds are remembered already.
    if (term.op === "value") return { bounds: boundsOfValue(term.value), safe: true };
    let inferred = this.inferences.get(term);
    if (!inferred) {
      if (term.op === "pick")
        inferred = { bounds: either(this.bounds(term.args[1]), this.bounds(term.args[2])), safe: true };
      else
        inferred = infer(
          term,
          term.args.map((arg) => this.bounds(arg)),
        );
      this.inferences.set(term, inferred);
    }
    return inferred;
  }

  /** `times` is the most that these steps can run in one trial. */
  private visit(steps: readonly Step[], times: number): void {
    let emptied: number[] | undefined;
    for (const step of steps) {
      if (step.do === "set" && opensList(step)) {
        (emptied ??= []).push(step.slot);
        this.emptiedAt[step.slot] = this.turns.length;
      }
      const increment = incrementOf(step);
      if (increment && step.do === "set") {
        const { low, high, fraction } = this.bounds(increment.amount);
        const [down, up] = increment.sign > 0 ? [-low, high] : [high, -low];
        const move = this.moves.get(step.slot) ?? { down: 0, up: 0, fraction: false };
        move.down += times * Math.max(0, down);
        move.up += times * Math.max(0, up);
        move.fraction ||= fraction;
        this.moves.set(step.slot, move);
        this.settle(step.slot);
      } else if ("slot" in step) {
        this.outright[step.slot] = either(this.outright[step.slot]!, this.written(step, times));
        this.settle(step.slot);
      }
      if (step.do === "loop") {
        const most = Math.min((step.counter?.turns ?? Infinity) + 1, 2 * LIMITS.steps);
        this.turns.push(Math.min(most, this.countedTurns(step)));
        this.visit(step.body, Math.min(times * most, 2 * LIMITS.steps));
        this.turns.pop();
      } else if (step.do === "if") {
        this.visit(step.yes, times);
        this.visit(step.no, times);
      } else this.visit(stepsInside(step), times);
    }
    emptied?.forEach((slot) => (this.emptiedAt[slot] = undefined));
  }

  /** How far a loop that counts by ones can have to go. So one that goes through a list is bounded by the list's length. */
  private countedTurns(loop: Loop): number {
    const [[from, to], [guard, count]] = [endsOf(loop), loop.body];
    if (!from || !to || !isSlot(from, loop.counter!.slot)) return Infinity;
    const way = guard?.do === "if" ? guard.no[0] : undefined;
    const move = count?.do === "set" && isSlot(from, count.slot) ? incrementOf(count) : undefined;
    const leaves = way?.do === "leave" && way.label === loop.label;
    const byOnes = move?.sign === 1 && within(this.bounds(move.amount), 1, 1);
    return leaves && byOnes ? Math.max(0, Math.ceil(this.bounds(to).high - this.bounds(from).low)) : Infinity;
  }

  private written(step: Extract<Step, { slot: number }>, times: number): Bounds {
    switch (step.do) {
      case "set":
        return this.bounds(step.value);
      case "append": {
        const depth = this.emptiedAt[step.slot];
        const since = this.turns.slice(depth).reduce((all, turns) => Math.min(all * turns, times), 1);
        const most = (this.appended.get(step.slot) ?? 0) + since;
        this.appended.set(step.slot, most);
        return holding(this.bounds(step.value), Math.min(most, LIMITS.items));
      }
      case "flip":
        return YES_OR_NO;
      case "consult":
        return numbers(0, LIMITS.items);
      case "choose":
        return itemOf(this.bounds(step.options));
      case "roll":
        return this.ofRoll(step).bounds;
      case "draw":
        return inferDraw(this.slots[step.bag]!, step.count && this.bounds(step.count));
    }
  }

  private settle(slot: number): void {
    const [before, start, move] = [this.slots[slot]!, this.outright[slot]!, this.moves.get(slot)];
    const moved = move
      ? numbers(Math.max(-LARGEST, start.low - move.down), Math.min(LARGEST, start.high + move.up), move.fraction)
      : NOTHING;
    const after = either(before, either(start, moved));
    if (unchanged(before, after)) return;
    this.slots[slot] = this.round >= ROUNDS_BEFORE_WIDENING ? widened(before, after) : after;
    this.changed = true;
  }
}
