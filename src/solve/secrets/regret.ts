// Plans for a stage that is too large for linear programming: predictive counterfactual regret minimisation, with the sides
// taking turns and later rounds counting for more (Farina, Kroer and Sandholm, 2021).
import { forBoth, otherThan, SIDES, type Both, type Side } from "../../math/sides.js";
import { earnings, gapOf, planBy, sequenceCount, type Decision, type Plan, type Stage } from "./stage.js";

/** Shares below these are tried as 0, which makes for cards that can be used. */
const CRUMBS = [1e-2, 1e-3, 1e-5];

class Learner {
  readonly plan: Plan;
  readonly average: Float64Array;
  private readonly regrets: Float64Array;
  /** How often each option is taken at its own decision. */
  private readonly shares: Float64Array;
  /** What each sequence came to in the last round, and what it would in the next if the other side played the same. */
  private readonly values: Float64Array;
  private readonly foreseen: Float64Array;
  /** Where each decision's options start, and its parent. Typed arrays are several times as quick here. */
  private readonly starts: Int32Array;
  private readonly parents: Int32Array;

  constructor(
    private readonly stage: Stage,
    private readonly side: Side,
    leans: number,
  ) {
    const decisions = stage.decisions[side];
    const size = sequenceCount(decisions);
    this.average = new Float64Array(size);
    this.regrets = new Float64Array(size);
    this.values = new Float64Array(size);
    this.foreseen = new Float64Array(size);
    this.shares = new Float64Array(size);
    this.starts = Int32Array.from([...decisions.map(({ first }) => first), size]);
    this.parents = Int32Array.from(decisions, ({ parent }) => parent);
    for (const { first, count } of decisions) {
      this.shares.fill((leans < 0 ? 0.1 : 1) / count, first, first + count);
      if (leans < 0) this.shares[first + count - 1]! += 0.9;
    }
    this.plan = planBy(decisions, this.shares);
  }

  learn(against: Plan, weight: number): void {
    const { stage, side, regrets, shares, foreseen, plan, average, starts, parents } = this;
    const values = earnings(stage, side, against, stage.worths[side], this.values);
    foreseen.set(values);
    for (let at = parents.length - 1; at >= 0; at--) {
      const first = starts[at]!;
      const end = starts[at + 1]!;
      let value = 0;
      let expected = 0;
      for (let option = first; option < end; option++) {
        value += shares[option]! * values[option]!;
        expected += shares[option]! * foreseen[option]!;
      }
      let total = 0;
      for (let option = first; option < end; option++) {
        const regret = Math.max(0, regrets[option]! + values[option]! - value);
        regrets[option] = regret;
        total += shares[option] = Math.max(0, regret + foreseen[option]! - expected);
      }
      values[parents[at]!]! += value;
      for (let option = first; option < end; option++) {
        shares[option] = total > 0 ? shares[option]! / total : 1 / (end - first);
        foreseen[parents[at]!]! += shares[option]! * foreseen[option]!;
      }
    }
    for (let at = 0; at < parents.length; at++)
      for (let option = starts[at]!; option < starts[at + 1]!; option++) {
        plan[option] = plan[parents[at]!]! * shares[option]!;
        average[option]! += weight * plan[option]!;
      }
  }
}

function withoutCrumbs(decisions: readonly Decision[], plan: Plan, least: number): Plan {
  const kept = plan.slice();
  for (const { parent, first, count } of decisions)
    for (let option = first; option < first + count; option++)
      if (plan[option]! < Math.min(least, 1 / count) * plan[parent]!) kept[option] = 0;
  return planBy(decisions, kept);
}

/** Goes on until `isDone` is content with the gap after so many rounds. */
export function learntPlans(stage: Stage, leans: number, isDone: (gap: number, rounds: number) => boolean): Both<Plan> {
  const learners = forBoth((side) => new Learner(stage, side, leans));
  for (let round = 1, look = 16; ; round++) {
    for (const side of SIDES) learners[side].learn(learners[otherThan(side)].plan, round * round);
    if (round < look) continue;
    look = Math.ceil(1.4 * look) + 16;
    const average = forBoth((side) => planBy(stage.decisions[side], learners[side].average));
    const tidied = CRUMBS.map((least) => forBoth((side) => withoutCrumbs(stage.decisions[side], average[side], least)));
    const tried = [...tidied, forBoth((side) => learners[side].plan), average].map((plans) => ({
      plans,
      gap: gapOf(stage, plans),
    }));
    const least = Math.min(...tried.map(({ gap }) => gap));
    const { plans, gap } = tried.find((each) => each.gap <= 2 * least)!;
    if (isDone(gap, round)) return plans;
  }
}
