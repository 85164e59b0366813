// One figure across the cases of a question.
import { blurOf, exactOrder, figureInterval, stretchFor, type ExactNumber } from "../../result/basis.js";
import type { Case, FigureResult, Inputs } from "../../result/result.js";
import { bestValue, own } from "../text/values.js";

/** Simulated, with no interval to say how far out it may be. */
export const isUnbounded = (figure: FigureResult): boolean => !figure.exact && !figureInterval(figure);

const isNumber = (figure: FigureResult): boolean => typeof bestValue(figure) === "number";

/** The least or the most that a figure can be, with its margin stretched. At 0 it is the figure itself. */
function edgeOf(figure: FigureResult, stretch: number): ExactNumber {
  const [value, interval] = [Number(bestValue(figure)), figureInterval(figure)];
  const blur = figure.shows === "yesno" ? 0 : Math.sign(stretch) * blurOf(figure, value);
  if (!interval) return blur ? { value: value + blur } : { value, fraction: figure.exact?.fraction };
  return { value: value + blur + stretch * (stretch < 0 ? value - interval.low : interval.high - value) };
}

/** Whether any figure lies clear above one before it, or below where `way` is negative. */
function everMoves(figures: readonly FigureResult[], way: number, stretch: number): boolean {
  let mark: ExactNumber | undefined;
  return figures.some((figure) => {
    if (mark && way * exactOrder(edgeOf(figure, -way * stretch), mark) > 0) return true;
    const far = edgeOf(figure, way * stretch);
    if (!mark || way * exactOrder(far, mark) < 0) mark = far;
    return false;
  });
}

/** Whether figures differ by more than rounding, the luck of a simulation and the blur of rough mixes. */
export function varies(figures: readonly FigureResult[]): boolean {
  if (!figures.every(isNumber)) return new Set(figures.map(bestValue)).size > 1;
  return [1, -1].some((way) => everMoves(figures, way, stretchFor(figures.length)));
}

/** 1 for numbers that end clear above their start and nowhere fall back, -1 for the reverse, and otherwise 0. */
export function wayOf(figures: readonly FigureResult[]): number {
  if (figures.some(isUnbounded)) return 0;
  const ends = [figures[0]!, figures.at(-1)!];
  return [1, -1].find((way) => everMoves(ends, way, 1) && !everMoves(figures, -way, 1)) ?? 0;
}

export interface FigurePoint {
  readonly inputs: Inputs;
  readonly figure: FigureResult;
  readonly value: number;
}

export const figuresNamed = (name: string, cases: readonly Case[]): FigureResult[] =>
  cases.flatMap(({ figures }) => own(figures, name) ?? []);

export function figurePoints(name: string, cases: readonly Case[]): FigurePoint[] {
  return cases.flatMap(({ inputs, figures }) => {
    const figure = own(figures, name);
    const value = figure && bestValue(figure);
    return figure && typeof value === "number" ? [{ inputs, figure, value }] : [];
  });
}

export function extremes(points: readonly FigurePoint[]): [FigurePoint, FigurePoint] {
  const order = (a: FigurePoint, b: FigurePoint): number => exactOrder(edgeOf(a.figure, 0), edgeOf(b.figure, 0));
  return [
    points.reduce((least, next) => (order(next, least) < 0 ? next : least)),
    points.reduce((most, next) => (order(next, most) > 0 ? next : most)),
  ];
}
