// What a number rests on, and so what may be claimed of it. The result may be from any release.
import { probit } from "simple-statistics";
import { compare, fraction, type Fraction } from "../math/fraction.js";
import { Z_95, type Interval } from "../math/intervals.js";
import type { PlayerResult } from "./players.js";
import type { FigureResult, OutputResult, Result, SplitGroup } from "./result.js";

/** Only where nothing was simulated and nothing is unresolved does a chance of 0 mean never, and 1 always. */
export interface Basis {
  readonly simulated: boolean;
  /** The chance that was not followed, by which any other may be short. */
  readonly unresolved: number;
  /** Where it rests on mixes that stop short of best play: about how far out a chance may be. */
  readonly blur?: number;
}

export const PROVED: Basis = { simulated: false, unresolved: 0 };
export const SIMULATED: Basis = { simulated: true, unresolved: 0 };
/** Enumerated, but rounded or cut off by an amount too small to know. */
export const UNPROVED: Basis = { simulated: false, unresolved: Number.MIN_VALUE };

/** A figure that is not the goal can move many times as far as the goal does, as the mixes near best play. */
const BLUR_PER_ROUGHNESS = 30;

/** About how far out a number of this size may be. It is 0 unless the number rests on rough mixes. */
export const blurOf = ({ roughness = 0 }: Pick<FigureResult, "roughness">, size = 1): number =>
  BLUR_PER_ROUGHNESS * roughness * Math.max(1, Math.abs(size));

/** Mixes are found only so closely, even where the goal is 0. */
export const MIXES_SAME = 1e-9;

/** What the best reply to a solved player gains, where that is more than rounding. */
export function lostToBestReply({ best, exploitable }: PlayerResult): number {
  return best && exploitable && exploitable.value > MIXES_SAME * Math.max(1, Math.abs(best.value))
    ? exploitable.value
    : 0;
}

/** The true goal lies between what each side's mixes make sure of, so this is how far out it may be. */
export const goalBlur = ({ players = {} }: Result): number =>
  Math.max(0, ...Object.values(players).map(lostToBestReply));

/** Whether a figure is worked out exactly, and rests on no rough mixes. */
export const isSettled = ({ exact, roughness }: FigureResult): boolean => exact !== null && !roughness;

export const isProof = ({ simulated, unresolved, blur }: Basis): boolean => !simulated && unresolved === 0 && !blur;

export const outputBasis = ({ exact, roughness }: OutputResult): Basis =>
  exact ? { simulated: false, unresolved: exact.unresolved, blur: blurOf({ roughness }) || undefined } : SIMULATED;

export function figureBasis({ exact, roughness }: FigureResult): Basis {
  if (!exact) return SIMULATED;
  if (roughness) return { ...UNPROVED, blur: blurOf({ roughness }) };
  if (typeof exact.value !== "number") return exact.cutOff ? UNPROVED : PROVED;
  const rounded = Number.isInteger(exact.value) && exact.fraction?.includes("/");
  return exact.fraction === undefined || rounded ? UNPROVED : PROVED;
}

/** A simulated figure's 95% interval, where there is nothing better and the sample bounds it. */
export function figureInterval({ exact, simulated }: FigureResult): Interval | undefined {
  const { low, high } = exact ? {} : (simulated ?? {});
  return typeof low === "number" && typeof high === "number" ? { low, high } : undefined;
}

/** Wraps an exact number as a figure, so that it can be worded and drawn as one. */
export function exactFigure(shows: FigureResult["shows"], exact: FigureResult["exact"]): FigureResult {
  return { exact, simulated: null, agree: null, shows, formula: "" };
}

/** The same for an estimate, with its 95% interval if it has one. */
export function simulatedFigure(shows: FigureResult["shows"], value: number, margin?: Interval): FigureResult {
  return { ...exactFigure(shows, null), simulated: { value, low: null, high: null, ...margin } };
}

export const groupChance = ({ chance: value, fraction, margin, roughness }: SplitGroup): FigureResult => ({
  ...(margin ? simulatedFigure("chance", value, margin) : exactFigure("chance", { value, fraction })),
  roughness,
});

/** The longer side of an interval, which may be lopsided. */
export const reachOf = (value: number, interval: Interval | undefined): number =>
  interval ? Math.max(value - interval.low, interval.high - value) : Infinity;

/** Among many simulated figures some stray past their margins by luck alone, so the margins are widened for the count. */
export const stretchFor = (count: number): number => (count > 2 ? probit(1 - 0.025 / count) / Z_95 : 1);

export function parsedFraction(text: string): Fraction {
  const [top = "0", bottom = "1"] = text.split("/");
  return fraction(BigInt(top), BigInt(bottom));
}

const ROUNDING = 1e-9;

/** Whether floating point could account for the gap. It is relative, so that tiny chances can differ. */
export const withinRounding = (a: number, b: number): boolean =>
  Math.abs(a - b) <= ROUNDING * Math.max(Math.abs(a), Math.abs(b));

export interface ExactNumber {
  readonly value: number;
  readonly fraction?: string;
}

/** The sign of `a - b`. Where floats cannot tell, the fractions can. */
export function exactOrder(a: ExactNumber, b: ExactNumber): number {
  if (!withinRounding(a.value, b.value)) return Math.sign(a.value - b.value);
  if (a.fraction === undefined || b.fraction === undefined || a.fraction === b.fraction) return 0;
  return compare(parsedFraction(a.fraction), parsedFraction(b.fraction));
}

/** A number, with the least and the most that it can be. */
export interface Bounded {
  readonly value: number;
  readonly low: ExactNumber;
  readonly high: ExactNumber;
}

/** Bounds for a numeric figure that allow for its blur, and hold, at 95%, together with those of the others that it is `among`. */
export function bounded(figure: FigureResult, among: number): Bounded {
  const value = Number((figure.exact ?? figure.simulated)!.value);
  const { low, high } = figureInterval(figure) ?? { low: -Infinity, high: Infinity };
  const edge = (end: number, side: number): ExactNumber => {
    if (isSettled(figure)) return { value, fraction: figure.exact!.fraction };
    return { value: value + (figure.exact ? 0 : (end - value) * stretchFor(among)) + side * blurOf(figure, value) };
  };
  return { value, low: edge(low, -1), high: edge(high, 1) };
}

/** Whether one of Oddsmith's checks of itself failed, so that no figure can be relied on. */
export const failedCheck = ({ crossCheck, replayed }: Result): boolean =>
  crossCheck.failed > 0 || replayed?.agree === false;
