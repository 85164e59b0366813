// A figure in words, claiming no more than was proved.
import { compare, fraction, subtract, toNumber } from "../../math/fraction.js";
import type { Interval } from "../../math/intervals.js";
import {
  blurOf,
  exactFigure,
  figureBasis,
  figureInterval,
  isProof,
  parsedFraction,
  simulatedFigure,
} from "../../result/basis.js";
import type { FigureResult, OutputResult } from "../../result/result.js";
import { varies } from "../data/figures.js";
import {
  besideWhole,
  blurredText,
  chanceText,
  differenceText,
  finerText,
  numberText,
  oddsText,
  oneIn,
  percentText,
  shareText,
  SMALLEST_PERCENT,
  toldApart,
} from "./numbers.js";
import { marked, PRACTISED } from "./practice.js";
import { bestRows, bestValue, isUnknown, valueText } from "./values.js";

type Shows = FigureResult["shows"];

/** A value in its figure's own terms: a percentage, points, yes or no. It takes the value at its word. */
export function shownAs(shows: Shows, value: number | string): string {
  if (typeof value === "string") return valueText(value);
  if (shows === "chance") return percentText(value);
  if (shows === "percent") return shareText(value);
  if (shows === "points") return differenceText(value, true);
  if (shows === "yesno") return valueText(value !== 0);
  return shows === "label" ? valueText(value) : numberText(value);
}

/** A sample this small says too little of a chance for any bound to be worth giving. */
const LOOSEST_BOUND = 0.01;

/** All that a sample says of a chance that it saw in no trial, or in every one. */
function boundText(value: number, interval: Interval | undefined): string {
  const edge = interval && (value === 0 ? interval.high : 1 - interval.low);
  const seen = value === 0 ? "not seen" : "every trial";
  if (!edge) return seen;
  if (edge > LOOSEST_BOUND) return `${seen} (few played)`;
  // Rounded outwards, so that it stays a bound. A long run of nines is hard to read.
  const bound = Math.max(value === 0 ? SMALLEST_PERCENT : 1e-4, 10 ** Math.ceil(Math.log10(edge)));
  return `${value === 0 ? "<" : ">"}${Number((100 * (value === 0 ? bound : 1 - bound)).toFixed(6))}%`;
}

/** "59.9% to 60.1%". */
export function intervalText(shows: Shows, { low, high }: Interval): string {
  const ofChances = shows === "chance";
  if (ofChances && low <= 0 !== high >= 1)
    return low <= 0 ? `up to ${percentText(high)}` : `${percentText(low)} or more`;
  const ends = toldApart(
    [low, high],
    (end) => shownAs(shows, end),
    (end, digits) => (shows === "points" || shows === "percent" ? undefined : finerText(end, ofChances, digits)),
    (a, b) => a !== b,
  );
  return [...new Set(ends)].join(" to ");
}

const isLopsided = (value: number, { low, high }: Interval): boolean =>
  Math.max(value - low, high - value) > Math.max(3 * Math.min(value - low, high - value), Math.abs(value) / 2);

/** Leaves off the digits that the interval shows to be noise. */
function estimateText(shows: Shows, value: number, interval: Interval | undefined): string {
  const { low, high } = interval ?? { low: value, high: value };
  if (shows === "yesno") return low <= 0 && high >= 1 ? "too close to call" : shownAs(shows, value);
  if (shows === "label") return shownAs(shows, value);
  const reach = (high - low) / 2;
  if (shows === "chance")
    return value === 0 || value === 1
      ? boundText(value, interval)
      : `about ${percentText(value, reach > 0.005 ? 0 : 1)}`;
  if (shows === "percent") return `about ${shareText(value, reach > 0.005 ? 0 : 1)}`;
  if (shows === "points" || !(reach > 0)) return `about ${shownAs(shows, value)}`;
  const place = Math.max(-12, Math.round(Math.log10(Math.min(reach, Math.abs(value) / 10 || reach))));
  const rounded = place > 0 ? Math.round(value / 10 ** place) * 10 ** place : Number(value.toFixed(-place));
  // A whole number that the interval rules out would mislead.
  const shown = Number.isInteger(rounded) && (rounded < low || rounded > high) ? value : rounded;
  // Where a rare result that was not seen could swamp it, "about" alone would be false.
  const range = isLopsided(value, { low, high }) ? ` (${intervalText(shows, { low, high })})` : "";
  return `about ${numberText(shown)}${range}`;
}

function exactNumberText({ fraction: text, cutOff }: NonNullable<FigureResult["exact"]>, value: number): string {
  const [usual, whole] = [numberText(value), Math.round(value)];
  if (text?.includes("/") && usual === numberText(whole) && Number.isSafeInteger(whole))
    return besideWhole(whole, compare(parsedFraction(text), fraction(BigInt(whole))));
  return cutOff && value === 0 ? "about 0" : usual;
}

/** A figure's value alone, to stand in a sentence or a table. */
export function shortFigureText(figure: FigureResult): string {
  const { exact, shows } = figure;
  const [value, basis] = [bestValue(figure), figureBasis(figure)];
  if (isUnknown(figure)) return "not worked out";
  if (value === null) return isProof(basis) ? "never happens" : "not seen";
  if (typeof value === "string") return valueText(value);
  if (!exact) return estimateText(shows, value, figureInterval(figure));
  if (shows === "chance" && value <= 1) return chanceText(value, basis);
  if (shows === "number") return blurredText(exactNumberText(exact, value), value, blurOf(figure, value));
  if (basis.blur && shows !== "yesno" && shows !== "label") {
    const unit = shows === "points" ? " points" : "%";
    return blurredText(shownAs(shows, value), 100 * value, 100 * blurOf(figure, value), unit);
  }
  const rough = (shows === "points" || shows === "percent") && Number.isInteger(value) && !isProof(basis);
  return (rough ? "about " : "") + shownAs(shows, value);
}

/** The chance that it fails. A float loses that near 1, where a fraction keeps it. */
function restOf({ exact }: FigureResult, value: number): number {
  if (exact?.fraction !== undefined) return toNumber(subtract(fraction(1n), parsedFraction(exact.fraction)));
  return 1 - value > (exact?.cutOff ? 1e-10 : 1e-13) ? 1 - value : 0;
}

/** To so many figures, if it has them. */
export function finerFigureText(figure: FigureResult, digits: number): string | undefined {
  const [{ shows, exact }, value] = [figure, bestValue(figure)];
  if (typeof value !== "number" || shows === "yesno" || shows === "label") return undefined;
  if (exact && Math.abs(value) / 10 ** digits < blurOf(figure, value)) return undefined;
  const [about, rest] = [exact ? "" : "about ", shows === "chance" ? restOf(figure, value) : 1];
  if (shows === "chance" && (value <= 100 * Number.MIN_VALUE || rest === 0)) return undefined;
  if (shows !== "chance" && numberText(value) === numberText(Math.round(value))) return undefined;
  if (shows === "percent") return `${about}${finerText(value * 100, false, digits)}%`;
  if (shows !== "points") return about + finerText(value, shows === "chance", digits, rest);
  return `${about}${value > 0 ? "+" : ""}${finerText(value * 100, false, digits)} points`;
}

/** For figures that stand in one sentence or row: those that differ look different. */
export const figureTexts = (figures: readonly FigureResult[]): string[] =>
  toldApart(figures, shortFigureText, finerFigureText, (a, b) => varies([a, b]));

/** A chance as odds, where that adds something. */
export function figureOdds(figure: FigureResult): string | undefined {
  const { shows, exact } = figure;
  if (shows !== "chance" || typeof exact?.value !== "number" || exact.value < 0 || exact.value > 1) return undefined;
  // A chance that was rounded for its blur gains nothing from odds.
  if (figure.roughness && shortFigureText(figure).startsWith("about")) return undefined;
  if (exact.fraction === "0" || exact.fraction === "1") return exact.fraction === "0" ? "never" : "always";
  if (exact.value === 0) return "too rare to measure";
  if (exact.value < SMALLEST_PERCENT) return undefined;
  const rest = restOf(figure, exact.value);
  if (rest >= SMALLEST_PERCENT) return oddsText(exact.value, exact.fraction);
  return rest > 0 ? `fails ${oneIn(rest)}` : "any failure is too rare to measure";
}

/** What a simulated figure's sample shows, beyond its short text. */
export function sampleText(figure: FigureResult): string | undefined {
  const [{ shows }, value, interval] = [figure, bestValue(figure), figureInterval(figure)];
  if (typeof value !== "number" || shows === "yesno" || shows === "label") return undefined;
  if (!interval) return "margin not known";
  if (shows === "chance" && (value === 0 || value === 1)) return value === 0 ? "not seen" : "seen in every trial";
  const told = interval.low === interval.high || (shows === "number" && isLopsided(value, interval));
  return told ? undefined : intervalText(shows, interval);
}

/** What a figure with no exact value rests on. */
export const basisText = ({ practised }: Pick<FigureResult, "practised">): string =>
  practised ? PRACTISED : "simulated only";

export function figureText(figure: FigureResult): string {
  const short = shortFigureText(figure);
  if (bestValue(figure) === null)
    return figure.exact?.cutOff ? `${short} (the rarest trials were not followed)` : marked(short, figure);
  const [text, more] = figure.exact
    ? [short, figureOdds(figure)]
    : [`${short} (${basisText(figure)})`, sampleText(figure)];
  return more === undefined ? text : `${text}, ${more}`;
}

/** An average that nobody asked for by name has no card to give its margin, so it carries its own. */
export function averageFigureText(figure: FigureResult): string {
  const more = figure.exact ? undefined : sampleText(figure);
  return shortFigureText(figure) + (more === undefined ? "" : ` (${more})`);
}

/** An output's mean, spread or median, as if it had been asked for. Nothing where it has none. */
export function summaryFigure(output: OutputResult, measure: "mean" | "sd" | "median"): FigureResult | undefined {
  const value = output.summary?.[measure];
  if (typeof value !== "number") return undefined;
  if (!output.exact) return simulatedFigure("number", value, output.summary?.margins?.[measure]);
  const cutOff = (measure !== "median" && output.exact.unresolved > 0) || undefined;
  return { ...exactFigure("number", { value, cutOff }), roughness: output.roughness };
}

/** A mean or a spread, which is null where the far tail still moves it. A simulated mean has its margin. */
export function momentText(output: OutputResult, measure: "mean" | "sd" | "median"): string {
  const figure = summaryFigure(output, measure);
  if (!figure) return "may be infinite";
  const [text, rows] = [shortFigureText(figure), bestRows(output)];
  if (measure !== "mean") return text;
  if (!output.exact || output.roughness) return averageFigureText(figure);
  // The mean of several results lies strictly between them, however it rounds.
  const ends = rows.length > 1 ? [rows[0]!, rows.at(-1)!].map(({ value }) => Number(value)) : [];
  const end = ends.findIndex((value) => Number.isSafeInteger(value) && numberText(value) === text);
  return end < 0 ? text : besideWhole(ends[end]!, end === 0 ? 1 : -1);
}
