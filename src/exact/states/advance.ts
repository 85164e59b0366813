import { add, type Site } from "../../ir/arithmetic.js";
import { ONWARD, type Execute } from "../../ir/interpret.js";
import type { Live } from "../../ir/liveness.js";
import { ValueIndex } from "../../ir/value-index.js";
import { rowsIn, States, type Exits, type Outcomes, type Pass } from "./states.js";
import { commonTotal } from "./weights.js";

/** One step with chance in it, and the steps without that follow it. */
export interface Move<W> {
  /** The outcomes for the state in the pass's slots, which is the state with that number. */
  readonly outcomesOf: (state: number) => Outcomes<W>;
  /** Slots that outcomes add to, where they set all others. Each is the first of its layout. */
  readonly counters?: readonly Site[];
  readonly tail?: Execute;
  readonly layout: readonly number[];
  /** Where different states can have the very same outcomes: the slots that go past it unchanged, and are needed. */
  readonly bypass?: Pick<Live, "has">;
}

/** With fewer outcomes than this for each state, merging the states first would cost more than it could save. */
const WORTH_MERGING = 8;

/** The states' weights, with those that a move leaves nothing to tell apart gathered on the first of them. */
function merged<W>(
  { weights, slots }: Pass<W>,
  states: States<W>,
  all: readonly Outcomes<W>[],
  bypass: Pick<Live, "has">,
): readonly (W | undefined)[] {
  const layout = states.layout.filter((slot) => bypass.has(slot));
  if (layout.length === states.layout.length) return states.weights;
  const [index, gathered] = [new ValueIndex(), [] as (W | undefined)[]];
  const firsts = new Map<Outcomes<W>, Map<number, number>>();
  all.forEach((outcomes, state) => {
    states.load(state);
    const alike = firsts.get(outcomes) ?? firsts.set(outcomes, new Map()).get(outcomes)!;
    const passing = index.numberOf(slots, layout);
    const first = alike.get(passing) ?? alike.set(passing, state).get(passing)!;
    gathered.push(undefined);
    gathered[first] = weights.add(gathered[first] ?? weights.zero, states.weights[state]!);
  });
  return gathered;
}

/** Takes every state through every outcome of a move. */
export function advance<W>(pass: Pass<W>, states: States<W>, move: Move<W>, exits: Exits<W>): States<W> {
  const { weights, budget, slots } = pass;
  const { counters = [], tail } = move;
  const all: Outcomes<W>[] = [];
  const width = states.rows.length > 0 ? states.widthOf(0) : 0;
  let common = weights.one;
  let last = common;
  let count = 0;
  for (let state = 0; state < states.rows.length; state++) {
    states.load(state);
    const outcomes = move.outcomesOf(state);
    all.push(outcomes);
    if (outcomes.total !== last) common = commonTotal(weights, common, (last = outcomes.total));
    count += rowsIn(outcomes);
    budget.foresee(count * (1 + width / 16));
  }
  const merges = move.bypass && all.length > 1 && count >= WORTH_MERGING * all.length;
  const shares = merges ? merged(pass, states, all, move.bypass) : states.weights;
  if (merges)
    count = all.reduce((sum, outcomes, state) => sum + (shares[state] === undefined ? 1 : rowsIn(outcomes)), 0);
  const total = weights.times(states.total, common);
  const onward = new States(pass, move.layout, total);
  if (all.length > 0) budget.spend(2 + count * (weights.cost(total) + width / 16));
  let sink = onward;
  let sinkLabel = ONWARD;
  let factor = weights.one;
  for (let state = 0; state < all.length; state++) {
    const outcomes = all[state]!;
    const before = shares[state];
    if (before === undefined) continue;
    const share = outcomes.total === common ? before : weights.times(before, weights.over(common, outcomes.total));
    for (let ending = 0; ending < outcomes.endings.length; ending++) {
      const { label, layout, rows, weights: chances } = outcomes.endings[ending]!;
      for (let outcome = 0; outcome < rows.length; outcome++) {
        states.load(state);
        const row = rows[outcome]!;
        for (let at = 0; at < layout.length; at++)
          slots[layout[at]!] = at < counters.length ? add(counters[at]!, slots[layout[at]!]!, row[at]!) : row[at]!;
        const goes = label === ONWARD && tail ? tail(slots) : label;
        if (goes !== sinkLabel) {
          sink = goes === ONWARD ? onward : exits.get(goes)!;
          sinkLabel = goes;
          factor = sink.admit(total);
        }
        const weight = weights.times(share, chances[outcome]!);
        sink.add(factor === weights.one ? weight : weights.times(weight, factor));
      }
    }
  }
  return onward;
}

/** Adds some states to others. */
export function pour<W>(pass: Pass<W>, from: States<W>, into: States<W>): void {
  if (from.rows.length === 0) return;
  const factor = into.admit(from.total);
  pass.budget.spend(from.rows.length);
  for (let state = 0; state < from.rows.length; state++) {
    from.load(state);
    into.add(pass.weights.times(from.weights[state]!, factor));
  }
}

/** The states that left by each label, brought over one total. */
export function asOutcomes<W>({ weights }: Pass<W>, exits: Iterable<readonly [number, States<W>]>): Outcomes<W> {
  const used: (readonly [number, States<W>])[] = [];
  let total = weights.one;
  for (const exit of exits) {
    if (exit[1].rows.length === 0) continue;
    total = used.length === 0 ? exit[1].total : commonTotal(weights, total, exit[1].total);
    used.push(exit);
  }
  const endings = used.map(([label, states]) => {
    const factor = weights.over(total, states.total);
    const scaled =
      factor === weights.one ? states.weights : states.weights.map((weight) => weights.times(weight, factor));
    return { label, layout: states.layout, rows: states.rows, weights: scaled };
  });
  return { total, endings };
}
