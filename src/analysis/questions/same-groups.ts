// Whether trials fall into a split's groups in the same way in two set-ups.
import { DistinctValues } from "../../ir/value-index.js";
import type { Interval } from "../../math/intervals.js";
import { blurOf } from "../../result/basis.js";
import { rowMargins } from "../figures/margins.js";
import { bestChances } from "../figures/outputs.js";
import { TOLERANCE } from "../figures/quantity.js";
import type { Observation } from "../run/workload.js";

/** 95% margins are stretched this much, so that luck does not part one of many like groups. */
const STRETCH = 3;
/** A sample all but never misses a group that it should meet this many times. */
const SURELY_MET = 40;

/** What the chance of each group can be, by its number in the index. */
function boundsOf(observation: Observation, index: DistinctValues): ((group: number) => Interval) | undefined {
  const [{ exact, sample }, found] = [observation, bestChances(observation)];
  if (!found) return undefined;
  const places = new Map(found.values.map((value, at) => [index.numberOf(value), at]));
  const margins = exact ? [] : rowMargins(sample!);
  const slack = blurOf(observation) + (exact?.unresolved ?? 0);
  return (group) => {
    const at = places.get(group);
    if (at === undefined) return { low: 0, high: slack + (exact ? 0 : SURELY_MET / sample!.counted) };
    const chance = found.chances[at]!;
    const { low, high } = margins[at] ?? { low: chance * (1 - TOLERANCE), high: chance * (1 + TOLERANCE) };
    return { low: chance - STRETCH * (chance - low) - slack, high: chance + STRETCH * (high - chance) + slack };
  };
}

/** Whether some group is surely likelier in one than in the other. */
export function groupsDiffer(a: Observation, b: Observation): boolean {
  const index = new DistinctValues();
  const [first, second] = [boundsOf(a, index), boundsOf(b, index)];
  if (!first || !second) return false;
  return [...index.values.keys()].some(
    (group) => first(group).low > second(group).high || second(group).low > first(group).high,
  );
}
