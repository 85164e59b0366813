// What is known of each slot, on a walk through the steps that follow a fold.
import { allWhole, itemOf, type Bounds } from "../../ir/bounds/bounds.js";
import { set, ZERO, type Step, type Term } from "../../ir/program.js";
import { changedTerm } from "../../ir/rewrite.js";
import { effectsOf } from "../../ir/liveness.js";
import { sortedList, same, type List } from "../../ir/values.js";
import { argsOf, slotsRead } from "../../ir/walk.js";
import type { Fold, Stream } from "./fold.js";

/** A term of more parts than this is not carried from slot to slot, as it could double with each. */
const MOST_PARTS = 24;

const partsIn = (term: Term): number => argsOf(term).reduce((parts, arg) => parts + partsIn(arg), 1);

/** Only numbers and labels are dealt. */
export const isDealt = ({ item, held }: Bounds): boolean => !item && !held;

export class Scope {
  constructor(
    private readonly fold: Fold,
    readonly streams = new Map<number, Stream>(),
    /** Slots that hold a sum of the fold's totals, or a list of such sums. */
    readonly sums = new Map<number, Term>(),
    /** What slots have come to hold, in terms of what they all held at the fold; null where that cannot be said. */
    private readonly values = new Map<number, Term | null>(),
  ) {}

  fork(): Scope {
    return new Scope(this.fold, new Map(this.streams), new Map(this.sums), new Map(this.values));
  }

  forget(slots: Iterable<number>): void {
    for (const slot of slots) {
      this.streams.delete(slot);
      this.sums.delete(slot);
      this.values.set(slot, null);
    }
  }

  /** Notes the constants that the steps before the fold leave. */
  recall(steps: readonly Step[]): void {
    for (const step of steps) {
      for (const slot of effectsOf(step).writes) this.values.delete(slot);
      if (step.do === "set" && step.value.op === "value") this.values.set(step.slot, step.value);
    }
  }

  assign(slot: number, value: Term): void {
    const known = this.atFold(value);
    this.forget([slot]);
    if (known && partsIn(known) <= MOST_PARTS) this.values.set(slot, known);
  }

  /** A term as it can be worked out before the first face, if it can. */
  known(term: Term): Term | undefined {
    const known = this.atFold(term);
    return known && this.fold.dares(this.fold.cx.ranges.termMayFault(known)) ? known : undefined;
  }

  /** The list that a term makes of the fold's own, if it makes one. */
  streamOf(term: Term): Stream | undefined {
    if (term.op === "slot") return this.streams.get(term.slot);
    if (term.op === "value" || term.op === "pick") return undefined;
    const { fold } = this;
    if (term.op === "sorted") {
      const stream = this.streamOf(term.args[0]!);
      return stream && { ...stream, inOrder: fold.way !== "as added" && !itemOf(stream.bounds).label };
    }
    const [a, b] = term.op === "join" || term.op === "without" ? (this.both(term.args) ?? []) : [];
    if (!a || !b) return undefined;
    const bounds = fold.cx.ranges.bounds(term);
    if (term.op === "join") {
      if (!fold.dares(!fold.cx.ranges.safe(term))) return undefined;
      const [size, from] = [a.size && b.size && fold.apply("+", a.size, b.size), [...a.from, ...b.from]];
      return { shown: fold.apply("+", a.shown, b.shown), size, inOrder: false, from, bounds };
    }
    fold.byCount = true;
    for (const stream of [a, b]) fold.needs(stream);
    return { shown: fold.apply("max", fold.apply("-", a.shown, b.shown), ZERO), inOrder: a.inOrder, from: [], bounds };
  }

  /** Two lists that are read together, of which one may be an ordinary list. */
  both(terms: readonly Term[]): [Stream, Stream] | undefined {
    if (this.fold.way === "as added") return undefined;
    const streams = terms.map((term) => this.streamOf(term));
    if (!streams.some(Boolean)) return undefined;
    const [a, b] = streams.map((stream, at) => stream ?? this.given(terms[at]!));
    return a && b && [a, b];
  }

  private given(term: Term): Stream | undefined {
    const { fold } = this;
    const [known, bounds] = [this.known(term), fold.cx.ranges.bounds(term)];
    // The readings so far may count on whole faces.
    const alike = allWhole(itemOf(bounds)) || !allWhole(fold.cx.ranges.slots[fold.face]!);
    if (!known || !alike || !isDealt(itemOf(bounds))) return undefined;
    const [items, list] = [fold.held(known), fold.cx.newSlot(bounds)];
    fold.given.push({ steps: [set(list, items)], list });
    const falls = known.op === "value" ? same(known.value, sortedList(known.value as List)) : known.op === "sorted";
    return fold.dealt(bounds, falls && !itemOf(bounds).label, fold.apply("len", items));
  }

  private atFold(term: Term): Term | undefined {
    for (const slot of slotsRead([term]))
      if (this.values.get(slot) === null || this.streams.has(slot) || this.fold.results.has(slot)) return undefined;
    return changedTerm(term, (part) => (part.op === "slot" ? (this.values.get(part.slot) ?? undefined) : undefined));
  }
}
