// How far a formula may be out because the mixes that it rests on stop short of best play.
import { toNumber, fraction } from "../../math/fraction.js";
import type { Interval } from "../../math/intervals.js";
import { blurOf } from "../../result/basis.js";
import type { Observation } from "../run/workload.js";
import type { Scenario } from "../scenario.js";
import { measuresIn, statisticOf, type Read } from "./evaluate.js";
import type { Findings } from "./findings.js";
import type { Formula } from "./formula.js";
import { moved } from "./interval.js";
import { floatOf, isAmount } from "./quantity.js";
import { bestNumber, type Statistic } from "./statistics.js";

const PARTS = 1e12;

function blurred(statistic: Statistic, observation: Observation): Interval | undefined {
  const value = bestNumber(statistic, observation);
  if (!observation.roughness || value === null) return undefined;
  if (statistic.is !== "percentile")
    return { low: value - blurOf(observation, value), high: value + blurOf(observation, value) };
  // A percentile goes in steps, so it is its rank that is in doubt.
  const at = (side: number): number => {
    const share = Math.min(1, Math.max(0, toNumber(statistic.share) + side * blurOf(observation)));
    const rank = fraction(BigInt(Math.round(share * PARTS)), BigInt(PARTS));
    return bestNumber({ is: "percentile", share: rank }, observation) ?? value;
  };
  return { low: at(-1), high: at(1) };
}

/** How far down and up best play might take a formula. Nothing where it rests on no rough mixes. */
export function blurReach(findings: Findings, formula: Formula, scenario: Scenario): Interval | undefined {
  const rough = measuresIn(formula, scenario).filter((pair) => findings.observation(...pair).roughness);
  if (rough.length === 0) return undefined;
  const exactly = findings.exact(formula, scenario) !== undefined;
  const valueOf = (instead?: Read): number => {
    const value = exactly
      ? findings.exact(formula, scenario, instead)
      : findings.simulated(formula, scenario, undefined, instead);
    return isAmount(value) ? floatOf(value) : NaN;
  };
  if (Number.isNaN(valueOf())) return undefined;
  const reach = moved(valueOf, rough, (measured, at) =>
    blurred(statisticOf(measured, at), findings.observation(measured, at)),
  );
  return reach ?? { low: Infinity, high: Infinity };
}
