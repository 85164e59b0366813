// One stage of a game with secrets, in the sequence form (Koller, Megiddo and von Stengel, 1996). A "sequence" is all that
// one side has chosen so far in the stage, and sequence 0 is nothing yet. A "plan" gives each sequence the chance that its
// side would make all those choices.
import { otherThan, type Both, type Side } from "../../math/sides.js";

/** An information set: the positions that a chooser cannot tell apart. Its options' sequences follow one another. */
export interface Decision {
  readonly parent: number;
  readonly first: number;
  readonly count: number;
}

/** A stage can end in several ways. For each of these lie side by side: both sequences, the dice's chance and a worth. */
export interface Stage {
  /** For each side, parents first. */
  readonly decisions: Both<readonly Decision[]>;
  readonly sequences: Both<Int32Array>;
  readonly weights: Float64Array;
  /** To each side. More is better. */
  readonly worths: Both<Float64Array>;
}

export type Plan = Float64Array;

export function sequenceCount(decisions: readonly Decision[]): number {
  const last = decisions.at(-1);
  return last ? last.first + last.count : 1;
}

/** The plan that takes each option in proportion to some amount, or evenly where all are 0. */
export function planBy(
  decisions: readonly Decision[],
  amounts?: ArrayLike<number>,
  plan: Plan = new Float64Array(sequenceCount(decisions)),
): Plan {
  plan[0] = 1;
  for (const { parent, first, count } of decisions) {
    let total = 0;
    for (let at = first; amounts && at < first + count; at++) total += amounts[at]!;
    for (let at = first; at < first + count; at++)
      plan[at] = plan[parent]! * (total > 0 ? amounts![at]! / total : 1 / count);
  }
  return plan;
}

/** What the endings that come straight after each of a side's sequences are worth, against the other side's plan. */
export function earnings(
  stage: Stage,
  side: Side,
  against: Plan,
  worths = stage.worths[side],
  into?: Float64Array,
): Float64Array {
  const { weights } = stage;
  const ours = stage.sequences[side];
  const theirs = stage.sequences[otherThan(side)];
  const earned = into?.fill(0) ?? new Float64Array(sequenceCount(stage.decisions[side]));
  for (let end = 0; end < weights.length; end++)
    earned[ours[end]!]! += weights[end]! * against[theirs[end]!]! * worths[end]!;
  return earned;
}

export function spreadOf(worths: Float64Array): { low: number; spread: number } {
  let low = Infinity;
  let high = -Infinity;
  for (const worth of worths) {
    low = Math.min(low, worth);
    high = Math.max(high, worth);
  }
  return { low, spread: high - low };
}

const TIE = 1e-12;

export interface Reply {
  readonly plan: Plan;
  /** For each sequence, with best replies from there on, and weighted by how likely the rest make it. The first is the whole. */
  readonly values: Float64Array;
}

/** The best that a side can do against a plan that it knows. */
export function bestReply(stage: Stage, side: Side, against: Plan, lastOfTies = false): Reply {
  const decisions = stage.decisions[side];
  const values = earnings(stage, side, against);
  const taken = new Float64Array(values.length);
  for (let at = decisions.length - 1; at >= 0; at--) {
    const { parent, first, count } = decisions[at]!;
    let best = first;
    for (let option = first + 1; option < first + count; option++) {
      const lead = values[option]! - values[best]!;
      const tie = TIE * Math.abs(values[best]!);
      if (lastOfTies ? lead >= -tie : lead > tie) best = option;
    }
    taken[best] = 1;
    values[parent]! += values[best]!;
  }
  return { plan: planBy(decisions, taken), values };
}

/** What a side would gain by changing to its best reply, as a share of the spread of its worths. */
export function regretOf(stage: Stage, side: Side, plans: Both<Plan>): number {
  const against = plans[otherThan(side)];
  const own = earnings(stage, side, against).reduce((sum, earned, at) => sum + earned * plans[side][at]!, 0);
  const { low, spread } = spreadOf(stage.worths[side]);
  const gain = bestReply(stage, side, against).values[0]! - own;
  // Where all endings are worth the same, what is left is rounding.
  return gain <= 1e-14 * (Math.abs(low) + spread) ? 0 : gain / spread;
}

/** How far two plans are from best play. */
export const gapOf = (stage: Stage, plans: Both<Plan>): number => regretOf(stage, 0, plans) + regretOf(stage, 1, plans);
