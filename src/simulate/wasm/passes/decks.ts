// A bag in the lanes holds only whole numbers and labels, but a list can hold records, lists and fractions too. So a bag of
// those becomes a list in no order, and a draw becomes a roll for a place in it:
//
//   card = draw(deck)     →     place = d(len(deck));  card = deck[place];  the last card fills the gap
import { itemOf } from "../../../ir/bounds/bounds.js";
import { RangeAnalysis } from "../../../ir/bounds/range-analysis.js";
import { sizeOf, tokensIn } from "../../../ir/collections.js";
import { overlaps } from "../../../ir/liveness.js";
import {
  constant,
  EMPTY,
  inSlot,
  ONE,
  set,
  when,
  ZERO,
  type Draw,
  type Program,
  type Shape,
  type Step,
  type Term,
} from "../../../ir/program.js";
import { visitTerms } from "../../../ir/rewrite.js";
import { withBlocks } from "../../../ir/steps.js";
import type { Bag, List } from "../../../ir/values.js";
import { allSteps, sameTerm, slotsRead } from "../../../ir/walk.js";
import { OddsError } from "../../../source/fault.js";
import { memoOf } from "../../../source/memo.js";
import type { Span } from "../../../source/span.js";
import { luckFrom, TrialRunner, type Luck, type Thrown } from "../../trial.js";
import { LARGEST_CAPACITY } from "../lists.js";
import { applying } from "./editor.js";

class Dealing {
  readonly slots: Shape[];
  /** For each roll that stands for a draw, the list that it picks from. */
  readonly picks = new Map<Step, number>();
  private label: number;

  constructor(
    private readonly program: Program,
    /** For each bag that becomes a list, the shape of its tokens. */
    private readonly decks: ReadonlyMap<number, Shape>,
    private readonly span: Span,
  ) {
    this.slots = program.slots.map((shape, slot) => (decks.has(slot) ? "list" : shape));
    this.label = Math.max(0, ...allSteps(program.steps).map((step) => ("label" in step ? step.label : 0)));
  }

  block(steps: readonly Step[]): Step[] {
    return steps.flatMap((step) => {
      if (step.do === "set" && this.decks.has(step.slot)) return set(step.slot, this.listed(step.value));
      if (step.do === "draw" && this.decks.has(step.bag)) return step.count ? this.hand(step) : this.card(step);
      return withBlocks(step, (inner) => this.block(inner));
    });
  }

  /** A bag's tokens in any order. */
  private listed(bag: Term): Term {
    const [{ span }, { op }] = [this, applying(this.span)];
    if (bag.op === "slot" && this.decks.has(bag.slot)) return bag;
    if (bag.op === "bagOf") return bag.args[0]!;
    if (bag.op === "pick") return { ...bag, args: [bag.args[0], this.listed(bag.args[1]), this.listed(bag.args[2])] };
    if (bag.op === "value" && sizeOf(bag.value) <= LARGEST_CAPACITY)
      return constant(tokensIn({ span, labels: this.program.labels }, bag.value as Bag));
    if (bag.op === "withCount") {
      const [from, token, count] = bag.args as [Term, Term, Term];
      const putsBack = sameTerm(count, op("+", op("countOf", from, token), ONE));
      if (putsBack) return op("join", this.listed(from), op("list", token));
    }
    return op("tokens", bag);
  }

  private card({ slot, bag, span }: Pick<Draw, "slot" | "bag" | "span">): Step[] {
    const [{ op }, deck] = [applying(span), inSlot(bag)];
    const [size, place, last] = [this.newSlot("single"), this.newSlot("single"), this.newSlot(this.decks.get(bag)!)];
    const roll: Step = { do: "roll", slot: place, count: ONE, die: inSlot(size), explode: false, read: "face", span };
    this.picks.set(roll, bag);
    return [
      set(size, op("len", deck)),
      roll,
      set(slot, op("item", deck, inSlot(place))),
      set(last, op("item", deck, inSlot(size))),
      set(bag, op("withItem", deck, inSlot(place), inSlot(last))),
      set(bag, op("butLast", deck)),
    ];
  }

  private hand({ slot, bag, count, span }: Draw): Step[] {
    const [{ op }, label] = [applying(span), ++this.label];
    const [left, card] = [this.newSlot("single"), this.newSlot(this.decks.get(bag)!)];
    const turns = count!.op === "value" && typeof count!.value === "number" ? Math.max(0, count!.value) : Infinity;
    const body: Step[] = [
      when(op("<", inSlot(left), ZERO), [], [{ do: "leave", label }]),
      set(left, op("+", inSlot(left), ONE)),
      ...this.card({ slot: card, bag, span }),
      { do: "append", slot, value: inSlot(card) },
    ];
    return [
      set(left, op("-", ZERO, op("times", count!))),
      set(slot, EMPTY),
      { do: "loop", label, counter: { slot: left, turns }, body, span },
    ];
  }

  private newSlot(shape: Shape): number {
    return this.slots.push(shape) - 1;
  }
}

/** Whether some steps still take one of the lists for a bag, as a loop through its tokens in order does. */
function needsBags(steps: readonly Step[], decks: ReadonlyMap<number, Shape>): boolean {
  let needs = false;
  for (const step of allSteps(steps))
    visitTerms(step, (term) => {
      const ofBag = term.op === "tokens" || term.op === "countOf" || term.op === "withCount";
      needs ||= ofBag && overlaps(slotsRead(term.args.slice(0, 1)), decks);
    });
  return needs;
}

interface Dealt {
  readonly program: Program;
  readonly picks: ReadonlyMap<Step, number>;
}

const dealt = memoOf((program: Program): Dealt | undefined => {
  const draw = program.slots.includes("bag") && allSteps(program.steps).find((step) => step.do === "draw");
  if (!draw) return undefined;
  const decks = new Map<number, Shape>();
  new RangeAnalysis(program).slots.forEach((bounds, slot) => {
    // A record with fields of its own is boxed, and so counts as a fraction here.
    const { item, fraction } = itemOf(bounds);
    if (program.slots[slot] === "bag" && (item || fraction)) decks.set(slot, item ? "list" : "single");
  });
  if (decks.size === 0) return undefined;
  const dealing = new Dealing(program, decks, draw.span);
  const steps = dealing.block(program.steps);
  if (needsBags(steps, decks)) return undefined;
  return { program: { ...program, steps, slots: dealing.slots }, picks: dealing.picks };
});

export const withDecksAsLists = (program: Program): Program => dealt(program)?.program ?? program;

const runnerOf = memoOf((program: Program) => new TrialRunner(program));

class AllTold extends Error {}

function allTold(): never {
  throw new AllTold();
}

const NO_MORE: Luck = { die: allTold, flip: allTold, draw: allTold, choose: allTold };

/**
 * The lanes tell such a draw as a place, which means nothing to the program as it was written. This plays a trial's throws
 * again, and puts the token in the place of each.
 */
export function nameCardsDrawn(written: Program, trial: Thrown): void {
  const { program, picks } = dealt(written) ?? {};
  if (!program || trial.throws.length === 0) return;
  const luck = luckFrom(trial, NO_MORE);
  try {
    runnerOf(program).play(luck, (step, place, slots) => {
      const [deck, unused] = [picks!.get(step), luck.unused()];
      if (deck !== undefined)
        trial.throws[trial.throws.length - unused - 1] = trial.codeOf((slots[deck] as List)[(place as number) - 1]!);
      if (unused === 0) allTold();
    });
  } catch (error) {
    // The program as it was written meets any fault again, and has the right words for it.
    if (!(error instanceof AllTold || error instanceof OddsError)) throw error;
  }
}
