// The readings of a list, as steps that take its items as they come, so that the list itself is never held.
import { either, itemOf, LARGEST, NOTHING, numbers, within, type Bounds } from "../../ir/bounds/bounds.js";
import { constant, inSlot, set, when, ZERO, type Step, type Term } from "../../ir/program.js";
import { sameTerm } from "../../ir/walk.js";
import type { Span } from "../../source/span.js";
import { Writer, type Rewriting } from "./rewriting.js";

/** Items come face by face from the highest or from the lowest, or one by one as they are added to their list. */
export type ItemOrder = "falling" | "rising" | "as added";

/** A list, seen as its items come. */
export interface Stream {
  /** How many of its items are the present face. */
  readonly shown: Term;
  /** Where that is known before any has come. */
  readonly size?: Term;
  /** Whether they come in the list's own order or, where the faces rise, in the reverse of that. */
  readonly inOrder: boolean;
  /** The dealt lists whose first items are enough to tell its own. None where all of them are needed. */
  readonly from: readonly number[];
  readonly bounds: Bounds;
}

/** A whole number that is the sum of an amount for each face. */
export interface Total {
  readonly amount: Term;
  readonly bounds: Bounds;
  /** Where it is one item of a list: whether that is the present face. */
  readonly comes?: Term;
  /** Where one face alone decides it: whether that is the present face, and what it then comes to. */
  readonly alone?: { readonly here: Term; readonly value: Term };
}

export class Fold extends Writer {
  /** Steps to take before the first face, at each one, after its other steps, and after the last. */
  readonly start: Step[] = [];
  readonly each: Step[] = [];
  readonly closing: Step[] = [];
  readonly end: Step[] = [];
  readonly face: number;
  /** These slots are never set: `totals.ts` puts others in their place once it has seen how they are used. */
  readonly totals = new Map<number, Total>();
  /** The slots that have no value until the last face. */
  readonly results = new Set<number>();
  /** The slots that it keeps for its own use at each face. */
  readonly working = new Set<number>();
  readonly lists: { readonly shown: number; depth: number }[] = [];
  /** Ordinary lists that are dealt beside the dice. */
  readonly given: { readonly steps: readonly Step[]; readonly list: number }[] = [];
  ranked = false;
  /** Whether some reading needs each face's whole count at once. */
  byCount = false;
  /** Of each two lists that are paired off, the one whose dice lose the ties. None where a tie counts by itself. */
  readonly losers = new Set<number | undefined>();
  speculates = false;
  loops = 0;
  private readonly carried = new Map<Term, Map<Term, Term>>();

  constructor(
    readonly cx: Rewriting,
    readonly way: ItemOrder,
    span: Span,
    /** Whether it takes on loops with chance in them, and the highest and lowest of items that come in any order. */
    readonly takes: { readonly chance: boolean; readonly extremes: boolean },
  ) {
    super(span);
    this.face = cx.newSlot(NOTHING);
  }

  /** Notes another list whose faces are dealt. */
  dealt(bounds: Bounds, inOrder: boolean, size: Term | undefined): Stream {
    const shown = this.cx.newSlot(numbers(0, bounds.length));
    this.admit(bounds);
    // The slots that its size is read from may change later.
    const fixed = size?.op === "value" ? size : size && this.copied(size);
    return { shown: inSlot(shown), size: fixed, inOrder, from: [this.lists.push({ shown, depth: 0 }) - 1], bounds };
  }

  admit(bounds: Bounds): void {
    const { slots } = this.cx.ranges;
    slots[this.face] = either(slots[this.face]!, itemOf(bounds));
  }

  /** Notes that so many of a stream's first items matter. */
  needs({ from }: Stream, depth = Infinity): void {
    for (const list of from) this.lists[list]!.depth = Math.max(this.lists[list]!.depth, depth);
  }

  /** Whether a term may be evaluated early. One that can fault needs a bold rewrite, and makes the fold speculative. */
  dares(mayFault: boolean): boolean {
    this.speculates ||= mayFault;
    return !mayFault || this.cx.bold;
  }

  /** Evaluates a term once, before the first face. */
  held(term: Term): Term {
    return term.op === "value" || term.op === "slot" ? term : this.copied(term);
  }

  private copied(term: Term): Term {
    const slot = this.cx.newSlot(this.cx.ranges.bounds(term));
    this.start.push(set(slot, term));
    return inSlot(slot);
  }

  /** A new accumulator, which starts as `first` and is carried from face to face. */
  result(bounds: Bounds, first: Term): number {
    const slot = this.cx.newSlot(bounds);
    this.results.add(slot);
    this.start.push(set(slot, first));
    return slot;
  }

  total(total: Total): Term {
    for (const [slot, { amount }] of this.totals) if (sameTerm(amount, total.amount)) return inSlot(slot);
    const slot = this.cx.newSlot(total.bounds);
    this.results.add(slot);
    this.totals.set(slot, total);
    return inSlot(slot);
  }

  /**
   * Lets a face be compared with an item that may not have been dealt yet, as in `count(dice == max(dice))`. Gives a slot
   * that holds the item once it is dealt, and until then a sentinel that lies beyond every face still to come.
   */
  soFar(item: Term | undefined): Term | undefined {
    const comes = item?.op === "slot" && this.way !== "as added" && this.totals.get(item.slot)?.comes;
    if (!comes || !within(this.cx.ranges.slots[this.face]!, 1 - LARGEST, LARGEST - 1)) return undefined;
    const slot = this.result(numbers(-LARGEST, LARGEST), constant(this.way === "rising" ? LARGEST : -LARGEST));
    this.byCount = true;
    this.working.add(slot);
    this.each.push(when(comes, [set(slot, inSlot(this.face))]));
    return inSlot(slot);
  }

  /** How many of a stream's items came before the present face, less those of another. */
  before(stream: Stream, less?: Stream): Term {
    const known = this.carried.get(stream.shown) ?? this.carried.set(stream.shown, new Map()).get(stream.shown)!;
    const other = less?.shown ?? ZERO;
    if (!known.has(other)) {
      const slot = this.result(numbers(-(less?.bounds.length ?? 0) + 0, stream.bounds.length), ZERO);
      this.closing.push(this.increase(slot, less ? this.apply("-", stream.shown, other) : stream.shown));
      this.working.add(slot);
      known.set(other, inSlot(slot));
    }
    return known.get(other)!;
  }
}
