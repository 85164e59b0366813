// A solved goal as the result gives it: with its fraction, where the exact engine found one.
import { toText } from "../math/fraction.js";
import type { GoalValue } from "../result/players.js";
import type { GoalOdds } from "../solve/explain.js";
import { floatOf, isFraction } from "./figures/quantity.js";
import { exactStatistic } from "./figures/statistics.js";

export function goalValue({ value, tally }: GoalOdds): GoalValue {
  const exact = tally && exactStatistic({ is: "mean" }, tally);
  return isFraction(exact) ? { value: floatOf(exact) + 0, fraction: toText(exact) } : { value };
}
