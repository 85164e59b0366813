import { max, min } from "simple-statistics";
import type { Interval } from "../math/intervals.js";
import { bounded, isSettled, withinRounding } from "./basis.js";
import type { FigureResult, Figures, PlainValue, QuestionBase } from "./result.js";

export interface SensitivityRow {
  readonly input: string;
  readonly present: PlainValue;
  /** The highest less the lowest of the first figure, the present setting included. Null where that is not known. */
  readonly swing: number | null;
  /** Where the swing rests on simulation or rough mixes, and the samples bound it: the least and the most that it can be. */
  readonly margin?: Interval;
  /** The input has no range, so its step was assumed. */
  readonly assumed?: true;
  /** The other values, with every other input as it stands. */
  readonly tried: readonly { readonly value: PlainValue; readonly figures: Figures }[];
}

export interface SensitivityResult extends QuestionBase {
  readonly kind: "sensitivity";
  /** At the present setting. */
  readonly figures: Figures;
  /** Largest swing first. */
  readonly rows: readonly SensitivityRow[];
  /** Inputs that could not be moved, or with a `value`, that could not be moved there. */
  readonly leftOut: readonly { readonly input: string; readonly value?: PlainValue; readonly reason: string }[];
}

export interface Swing {
  readonly size: number;
  readonly low: number;
  readonly high: number;
  readonly exact: boolean;
}

/** How far apart some figures lie, of the many that they are `among`. Those with no value are passed over. */
export function swingOf(figures: readonly FigureResult[], among: number): Swing | undefined {
  const numbers = figures.filter(({ exact, simulated }) => typeof (exact ?? simulated)?.value === "number");
  if (numbers.length < 2 || figures.some(({ exact, simulated }) => !exact && !simulated)) return undefined;
  const bounds = numbers.map((figure) => bounded(figure, among));
  const gap = (upper: number[], lower: number[]): number => {
    const [top, bottom] = [max(upper), min(lower)];
    return Number.isFinite(top - bottom) && withinRounding(top, bottom) ? 0 : Math.max(0, top - bottom);
  };
  const values = bounds.map(({ value }) => value);
  const [lows, highs] = [bounds.map(({ low }) => low.value), bounds.map(({ high }) => high.value)];
  const exact = numbers.every(isSettled);
  return { size: gap(values, values), low: gap(lows, highs), high: gap(highs, lows), exact };
}

/** Sorts the largest first, and leaves ties in their order. */
export function largestFirst(a: number | null | undefined, b: number | null | undefined): number {
  const [first, second] = [a ?? -1, b ?? -1];
  return withinRounding(first, second) ? 0 : second - first;
}
