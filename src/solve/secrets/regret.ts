// Plans for a stage that is too large for linear programming: predictive counterfactual regret minimisation, with the sides
// taking turns and later rounds counting for more (Farina, Kroer and Sandholm, 2021).
import {
  earnings,
  forBoth,
  gapOf,
  otherThan,
  planBy,
  sequenceCount,
  SIDES,
  type Both,
  type Decision,
  type Plan,
  type Side,
  type Stage,
} from "./stage.js";

/** Shares below these are tried as 0, which makes for cards that can be used. */
const CRUMBS = [1e-2, 1e-3, 1e-5];

class Learner {
  readonly plan: Plan;
  readonly average: Float64Array;
  private readonly regrets: Float64Array;
  /** The regrets as they would stand if the last round were played again. */
  private readonly foreseen: Float64Array;
  private readonly values: Float64Array;

  constructor(
    private readonly stage: Stage,
    private readonly side: Side,
    leans: number,
  ) {
    const decisions = stage.decisions[side];
    const blank = (): Float64Array => new Float64Array(sequenceCount(decisions));
    this.average = blank();
    this.regrets = blank();
    this.values = blank();
    this.foreseen = blank().fill(1);
    if (leans < 0) for (const { first, count } of decisions) this.foreseen[first + count - 1] = 10 * count;
    this.plan = planBy(decisions, this.foreseen);
  }

  learn(against: Plan, weight: number): void {
    const { stage, side, regrets, foreseen, plan, average } = this;
    const decisions = stage.decisions[side];
    const values = earnings(stage, side, against, stage.worths[side], this.values);
    for (let at = decisions.length - 1; at >= 0; at--) {
      const { parent, first, count } = decisions[at]!;
      let total = 0;
      let weighted = 0;
      let even = 0;
      for (let option = first; option < first + count; option++) {
        total += foreseen[option]!;
        weighted += foreseen[option]! * values[option]!;
        even += values[option]! / count;
      }
      const value = total > 0 ? weighted / total : even;
      for (let option = first; option < first + count; option++) {
        const regret = values[option]! - value;
        regrets[option] = Math.max(0, regrets[option]! + regret);
        foreseen[option] = Math.max(0, regrets[option]! + regret);
      }
      values[parent]! += value;
    }
    planBy(decisions, foreseen, plan);
    for (let at = 0; at < plan.length; at++) average[at]! += weight * plan[at]!;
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
    look = Math.ceil(1.2 * look) + 8;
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
