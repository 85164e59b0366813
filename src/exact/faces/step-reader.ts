// A sweep's reader that runs a program's own steps at each face.
import { allWhole } from "../../ir/bounds/bounds.js";
import type { Evaluate, Execute } from "../../ir/interpret.js";
import { effectsOfAll, liveBefore, type Live } from "../../ir/liveness.js";
import type { Step, Term } from "../../ir/program.js";
import { termsOf } from "../../ir/steps.js";
import { ValueIndex } from "../../ir/value-index.js";
import { sortedList, isList, type List, type Value } from "../../ir/values.js";
import { allSteps, argsOf, countersIn, slotsRead } from "../../ir/walk.js";
import { OddsError } from "../../source/fault.js";
import type { Spread } from "../dice/die.js";
import type { Sweep } from "../fusion.js";
import type { Pass } from "../states/states.js";
import type { DiceOrCards } from "./deal-all.js";
import { sweep, type Reader } from "./sweep.js";

/** The largest parts of a term that read the face, and nothing else that varies. */
function questionsIn(term: Term, face: number, varying: Live): Term[] {
  const reads = slotsRead([term]);
  if (!reads.has(face)) return [];
  return [...reads].some((slot) => varying.has(slot))
    ? argsOf(term).flatMap((arg) => questionsIn(arg, face, varying))
    : [term];
}

export class StepReader<W> {
  /** The slots whose values it gives, and those that it starts from. */
  readonly results: readonly number[];
  readonly inputs: readonly number[];
  /** Counters (slots that are only added to) are packed into one mixed-radix total, highest unit first. */
  private readonly digits: { readonly slot: number; readonly unit: number }[] = [];
  /** The other slots, which make up the reader's state. */
  private readonly held: readonly number[];
  private readonly unread: readonly number[];
  private readonly questions: readonly Evaluate[];
  private readonly run: Execute;
  private readonly cost: number;

  constructor(
    private readonly pass: Pass<W>,
    private readonly plan: Sweep,
    steps: readonly Step[],
    after: Live,
  ) {
    const { interpreter, knowledge } = pass;
    const { writes } = effectsOfAll(steps);
    const varying = new Set([...writes, ...plan.lists.map(({ shown }) => shown)]);
    this.results = [...writes].filter((slot) => after.has(slot));
    const needed = [...new Set([...this.results, ...liveBefore(steps, new Set(this.results), new Map())])];
    this.inputs = needed.filter((slot) => slot !== plan.face && (writes.has(slot) || !varying.has(slot)));
    const { slots: bounds } = knowledge.ranges;
    const counters = [...countersIn(steps).keys()].filter((slot) => allWhole(bounds[slot]!));
    this.unread = counters.filter((slot) => !after.has(slot));
    const baseOf = (slot: number): number => 2 * Math.max(0, bounds[slot]!.high - bounds[slot]!.low) + 1;
    let unit = 1;
    for (const slot of counters.filter((each) => after.has(each)).sort((a, b) => baseOf(a) - baseOf(b))) {
      if (unit * baseOf(slot) > Number.MAX_SAFE_INTEGER) break;
      this.digits.unshift({ slot, unit });
      unit *= baseOf(slot);
    }
    const apart = new Set([...this.unread, ...this.digits.map(({ slot }) => slot)]);
    this.held = needed.filter((slot) => writes.has(slot) && !apart.has(slot));
    const all = allSteps(steps);
    this.questions = all
      .flatMap((step) => termsOf(step).flatMap((term) => questionsIn(term, plan.face, varying)))
      .map((term) => interpreter.term(term));
    [this.run, this.cost] = [interpreter.sequence(steps), 1 + all.length / 8];
  }

  /** The chances of its results, from the state in the pass's slots. */
  read(sources: readonly DiceOrCards<W>[]): Spread<W> {
    const { pass, digits, held, results } = this;
    const { slots, weights } = pass;
    const [states, starts] = [new ValueIndex(), digits.map(({ slot }) => slots[slot] as number)];
    states.numberOf(slots, held);
    const { readings, total, unresolved } = sweep(pass, sources, this.reader(states));
    // Readings can give the same results only where they hold something more.
    const index = held.every((slot) => results.includes(slot)) ? undefined : new ValueIndex();
    const rows = index?.rows ?? [];
    const chances: W[] = [];
    const inSlot = (slot: number): Value => slots[slot]!;
    readings.forEach((totals, state) => {
      this.load(states.rows[state]!);
      pass.budget.spend(totals.sums.length);
      totals.sums.forEach((sum, place) => {
        this.unpack(sum, starts);
        const row = index ? index.numberOf(slots, results) : rows.push(results.map(inSlot)) - 1;
        chances[row] =
          row < chances.length ? weights.add(chances[row]!, totals.weights[place]!) : totals.weights[place]!;
      });
    });
    return { values: rows, weights: chances, total, unresolved };
  }

  private unpack(sum: number, starts: readonly number[]): void {
    for (let at = 0, rest = sum; at < this.digits.length; at++) {
      const { slot, unit } = this.digits[at]!;
      const digit = Math.round(rest / unit);
      this.pass.slots[slot] = starts[at]! + digit;
      rest -= digit * unit;
    }
  }

  private load(row: List): void {
    for (let at = 0; at < row.length; at++) this.pass.slots[this.held[at]!] = row[at]!;
  }

  private reader(states: ValueIndex): Reader {
    const { pass, plan, digits, held, unread } = this;
    const { slots, budget, interpreter, knowledge } = pass;
    const unordered = held.filter((slot) => knowledge.ranges.slots[slot]!.item && !knowledge.ordered.has(slot));
    return {
      ...plan,
      depths: plan.lists.map(({ depth }) => depth),
      answersFor: (face) => this.answersFor(face),
      effect: (state, face, shown) => {
        this.load(states.rows[state]!);
        slots[plan.face] = face;
        for (let at = 0; at < shown.length; at++) slots[plan.lists[at]!.shown] = shown[at]!;
        for (let at = 0; at < digits.length; at++) slots[digits[at]!.slot] = 0;
        for (let at = 0; at < unread.length; at++) slots[unread[at]!] = 0;
        interpreter.begin();
        this.run(slots);
        let added = 0;
        let items = 0;
        for (let at = 0; at < digits.length; at++) added += (slots[digits[at]!.slot] as number) * digits[at]!.unit;
        for (let at = 0; at < unordered.length; at++) {
          const list = slots[unordered[at]!]!;
          if (isList(list)) items += (slots[unordered[at]!] = sortedList(list)).length;
        }
        const before = states.rows.length;
        const next = states.numberOf(slots, held);
        if (next === before) budget.keep(1 + (held.length + items) / 8);
        budget.spend(this.cost * (1 + interpreter.steps / 2) + items / 8);
        return { state: next, added };
      },
    };
  }

  private answersFor(face: Value): Value {
    const { slots, budget } = this.pass;
    slots[this.plan.face] = face;
    budget.spend(1 + this.questions.length / 4);
    try {
      return this.questions.map((answer) => answer(slots));
    } catch (error) {
      if (!(error instanceof OddsError)) throw error;
      // The fault may never be reached, so the face just gets an answer that merges it with no other.
      return [[[face]]];
    }
  }
}
