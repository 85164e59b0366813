// A fold keeps only the totals that the later steps go on to use: `xs[1] + xs[2]` is one total and not two, and a count
// that is only tested against 2 stops at 3.
import { numbers, within } from "../../ir/bounds/bounds.js";
import { Interpreter } from "../../ir/interpret.js";
import { constant, inSlot, pick, set, ZERO, type Step, type Term } from "../../ir/program.js";
import { changedSteps, changedTerm } from "../../ir/rewrite.js";
import { hasParameter, isSlot, slotsRead } from "../../ir/walk.js";
import { isComparison, MIRRORED } from "../../math/comparison.js";
import type { Fold } from "./fold.js";
import { LARGEST_PART, partsOf, sumOfParts, wholeIn, type Part } from "./rewriting.js";

const isTotal = ({ totals }: Fold, term: Term): boolean =>
  term.op === "slot" && totals.has(term.slot) && within(totals.get(term.slot)!.bounds, -LARGEST_PART, LARGEST_PART);

/** Whether a term is a sum of a fold's totals and whole numbers, or a list of such sums. */
export function isSumOfTotals(fold: Fold, term: Term): boolean {
  if (term.op === "list") return term.args.length > 0 && term.args.every((item) => isSumOfTotals(fold, item));
  const parts = partsOf(term).filter(([part]) => Math.abs(wholeIn(part) ?? Infinity) > LARGEST_PART);
  return parts.length > 0 && parts.length <= 32 && parts.every(([part]) => isTotal(fold, part));
}

/**
 * What is worked out from the count of one face alone, as `max(2 - count(hand == "Forest"), 0)` is, can be worked out as
 * that face is dealt. It is then a total itself, with fewer values than the count, and can be added to others.
 */
export function settledAtItsFace(fold: Fold, term: Term): Term | undefined {
  const [slot, other] = slotsRead([term]);
  const alone = other === undefined && fold.totals.get(slot!)?.alone;
  if (!alone || partsOf(term).every(([part]) => part.op === "slot" || part.op === "value")) return undefined;
  const { ranges } = fold.cx;
  const bounds = ranges.bounds(term);
  if (!within(bounds, -LARGEST_PART, LARGEST_PART) || ranges.termMayFault(term) || hasParameter(term)) return undefined;
  const given = (count: Term): Term => changedTerm(term, (part) => (isSlot(part, slot!) ? count : undefined));
  const ifNone = new Interpreter([]).term(given(ZERO))([]) as number;
  const value = fold.apply("-", given(alone.value), constant(ifNone));
  const gains = numbers(Math.min(0, bounds.low - ifNone), Math.max(0, bounds.high - ifNone));
  const total = fold.total({ amount: pick(alone.here, value, ZERO), bounds: gains, alone: { ...alone, value } });
  return fold.apply("+", constant(ifNone + 0), total);
}

interface Kept {
  readonly slot: number;
  readonly parts: readonly Part[];
  /** Past this, no use tells one value from another. */
  most: number;
}

class Totals {
  readonly kept = new Map<string, Kept>();

  constructor(private readonly fold: Fold) {}

  readonly change = (term: Term): Term | undefined => {
    const { fold } = this;
    if (term.op === "slot") return fold.totals.has(term.slot) ? this.keep([[term, 1]], Infinity) : undefined;
    if (term.op === "value" || term.op === "pick") return undefined;
    const side = term.args.findIndex((arg) => wholeIn(arg) !== undefined);
    if (isComparison(term.op) && side >= 0) {
      const [parts, test] = [partsOf(term.args[1 - side]!), side === 1 ? term.op : MIRRORED[term.op]];
      const most = Math.max(0, wholeIn(term.args[side])! + (test === ">=" || test === "<" ? 0 : 1));
      const grows = ([part, times]: Part): boolean =>
        isTotal(fold, part) && times > 0 && fold.cx.ranges.bounds(part).low >= 0;
      return parts.length > 0 && parts.every(grows)
        ? { ...term, args: term.args.with(1 - side, this.keep(parts, most)) }
        : undefined;
    }
    const parts = partsOf(term);
    const totals = parts.filter(([part]) => isTotal(fold, part));
    if (totals.length < 2 || totals.length > 32) return undefined;
    const others = parts.filter((part) => !totals.includes(part));
    const changed = others.map(([part, times]): Part => [changedTerm(part, this.change), times]);
    return sumOfParts(this.keep(totals, Infinity), changed, term.span);
  };

  private keep(parts: readonly Part[], most: number): Term {
    const key = JSON.stringify(parts);
    if (!this.kept.has(key)) {
      const { ranges, newSlot } = this.fold.cx;
      const ends = parts.map(([part, times]) => [ranges.bounds(part).low * times, ranges.bounds(part).high * times]);
      const [low, high] = [Math.min, Math.max].map((end) => ends.reduce((sum, pair) => sum + end(0, ...pair), 0));
      this.kept.set(key, { slot: newSlot(numbers(low!, high!)), parts, most });
    }
    const kept = this.kept.get(key)!;
    kept.most = Math.max(kept.most, most);
    return inSlot(kept.slot);
  }
}

/** Gives a fold the steps that keep the totals which some later steps use, and has those read them. */
export function withTotalsKept(fold: Fold, later: readonly Step[]): Step[] {
  const totals = new Totals(fold);
  const steps = changedSteps(later, totals.change);
  for (const { slot, parts, most } of totals.kept.values()) {
    const amounts = parts.map(([part, times]) =>
      fold.apply("*", constant(times + 0), fold.totals.get((part as { slot: number }).slot)!.amount),
    );
    const sum = fold.apply("+", inSlot(slot), fold.sum(amounts));
    fold.start.push(set(slot, ZERO));
    fold.each.push(set(slot, most < fold.cx.ranges.slots[slot]!.high ? fold.apply("min", sum, constant(most)) : sum));
  }
  return steps;
}
