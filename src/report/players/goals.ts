// A solved player's goal and the gaps in it, with no more digits than the solver supports.
import { goalBlur, MIXES_SAME, PROVED, UNPROVED } from "../../result/basis.js";
import type { GoalValue, PlayerResult } from "../../result/players.js";
import type { Result } from "../../result/result.js";
import { blurredText, chanceText, differenceText, numberText } from "../text/numbers.js";

/** Goals that the solver worked out in floating point are the same if they are this close, for their size. */
const SAME = 1e-10;

/** The size of a difference in a goal. */
export const worthText = (gap: number, { shows }: Pick<PlayerResult, "shows">, unit = " points"): string =>
  differenceText(Math.abs(gap), shows === "chance", unit).replace("+", "");

export function solvedGapText(gap: number, player: PlayerResult, result: Result): string {
  const [size, blur] = [Math.abs(gap), 2 * goalBlur(result)];
  return player.shows === "chance"
    ? blurredText(worthText(gap, player), 100 * size, 100 * blur, " points")
    : blurredText(worthText(gap, player), size, blur);
}

/** How much better the first goal is than the second. It is 0 where they cannot be told apart. */
export function goalGap(a: GoalValue, b: GoalValue, { wants, secrecy }: PlayerResult, result: Result): number {
  const gap = (a.value - b.value) * (wants === "most" ? 1 : -1);
  if (a.fraction !== undefined && b.fraction !== undefined) return a.fraction === b.fraction ? 0 : gap;
  const size = Math.max(Math.abs(a.value), Math.abs(b.value));
  const slack = secrecy ? Math.max(MIXES_SAME * Math.max(1, size), 2 * goalBlur(result)) : SAME * size;
  return Math.abs(gap) <= slack ? 0 : gap;
}

export function goalValueText({ value, fraction }: GoalValue, player: PlayerResult, result: Result): string {
  const blur = goalBlur(result);
  if (player.shows === "chance") return chanceText(value, fraction ? PROVED : { ...UNPROVED, blur });
  const dust = player.secrecy && fraction === undefined && Math.abs(value) < MIXES_SAME;
  return blurredText(numberText(dust ? 0 : value), value, blur);
}
