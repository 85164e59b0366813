// Figures that were judged against a condition, as `find`, `expect` and `fit` have them.
import { extent } from "simple-statistics";
import type { Interval } from "../../math/intervals.js";
import { figureInterval } from "../../result/basis.js";
import type {
  ConditionResult,
  FigureResult,
  Figures,
  FindResult,
  PlainValue,
  Result,
  Verdict,
} from "../../result/result.js";
import { listed } from "../../source/words.js";
import { figureCell, type ChartBlock, type TableCell } from "../blocks.js";
import { INK, PLAIN } from "../charts/colours.js";
import { layer, plot, rowAxis, type ChartAxis, type KeyEntry, type Layer, type Mark } from "../charts/plot.js";
import { inputAxis } from "../charts/sweep.js";
import { byFigure, heightOf } from "../data/order.js";
import { labelsOf } from "../data/rows.js";
import { boundsText, figuresIn, isShare, judgedText, ownVerdict, targetsOn, VERDICTS } from "../text/conditions.js";
import { shortFigureText } from "../text/figures.js";
import { bestValue, inputText, inputTitle, keyOf, own, titleOf } from "../text/values.js";

const MOST_ROWS = 40;

export type FindAnswer = FindResult["answers"][number];

export const triedFigures = ({ answers }: FindResult): Figures => answers[0]?.tried[0]?.figures ?? {};

export const placeFound = ({ tried, value }: FindAnswer): number =>
  tried.findIndex((each) => keyOf(each.value) === keyOf(value));

/** A search that needs a simulation, where none was run. */
export const isUnanswered = ({ value, certain }: FindAnswer): boolean => value === null && !certain;

interface JudgedFigure {
  readonly label: string;
  /** Its place on a number line, if it has one. */
  readonly at?: number;
  readonly figure: FigureResult;
  readonly verdict: Verdict;
  /** The answer, to be pointed out. */
  readonly chosen?: boolean;
}

type JudgedPoint = JudgedFigure & { readonly value: number; readonly interval?: Interval };

const DASHED = { strokeWidth: 1.2, strokeDash: [5, 3] };

export function verdictKey(verdicts: readonly Verdict[]): KeyEntry[] {
  return (["yes", "no", "close", "unchecked"] as const)
    .filter((each) => verdicts.includes(each))
    .map((each) => VERDICTS[each]);
}

const dot = ({ label, figure, verdict }: JudgedPoint): Pick<Mark, "colour" | "description"> => ({
  colour: VERDICTS[verdict].colour,
  description: `${label}: ${shortFigureText(figure)}, ${VERDICTS[verdict].label.toLowerCase()}`,
});

function curveLayers(points: readonly JudgedPoint[], levels: readonly number[], x: ChartAxis, y: ChartAxis): Layer[] {
  const spots = points.map((point) => ({ x: point.at!, y: point.value }));
  const chosen = points.filter((point) => point.chosen);
  const late = chosen.some(({ at }) => at! > (x.domain[0] + x.domain[1]) / 2);
  const side = late ? { align: "right", dx: -5 } : { align: "left", dx: 5 };
  const strokes = points.flatMap(({ at, interval }) =>
    interval ? { x: at!, y: interval.low, y2: interval.high, colour: PLAIN } : [],
  );
  const targets = levels.map((level) => ({ x: x.domain[0], x2: x.domain[1], y: level, colour: INK }));
  const dots = points.map((point, at) => ({ ...spots[at]!, ...dot(point) }));
  const labels = chosen.map(({ at, label }) => ({ x: at!, y: y.domain[0], text: label, colour: INK }));
  const course = spots.map((spot) => ({ ...spot, line: 0, colour: PLAIN }));
  const pointers = chosen.map(({ at, value }) => ({ x: at!, y: y.domain[0], y2: value, colour: INK }));
  return [
    layer("line", course),
    layer("rule", targets, DASHED),
    layer("rule", strokes),
    layer("rule", pointers),
    layer("circle", dots, { size: points.length > 80 ? 8 : points.length > 30 ? 22 : 44 }),
    layer("text", labels, { ...side, dy: -10, fontSize: 14, fontWeight: "bold" }),
  ];
}

function barLayers(points: readonly JudgedPoint[], levels: readonly number[], end: number): Layer[] {
  const bars = points.map((point, at) => ({ x: 0, x2: point.value, y: at - 0.3, y2: at + 0.3, ...dot(point) }));
  const strokes = points.flatMap(({ interval }, y) =>
    interval ? { x: interval.low, x2: interval.high, y, colour: INK } : [],
  );
  const targets = levels.map((x) => ({ x, y: -0.5, y2: points.length - 0.5, colour: INK }));
  // The figures stand in a column at the far end, where no dashed line can cross them.
  const texts = points.map(({ figure }, y) => ({ x: end, y, text: shortFigureText(figure), colour: INK }));
  return [
    layer("rect", bars),
    layer("rule", strokes, { strokeWidth: 1.5 }),
    layer("rule", targets, DASHED),
    layer("text", texts, { align: "right", fontSize: 12 }),
  ];
}

/** A curve along `across` if that is a number line, or else a bar for each. No chart if there are no numbers. */
export function targetChart(
  name: string,
  condition: ConditionResult,
  judged: readonly JudgedFigure[],
  across: ChartAxis | string,
): ChartBlock[] {
  const points = judged.flatMap((each) => {
    const value = bestValue(each.figure);
    return typeof value === "number" && each.figure.shows !== "yesno"
      ? [{ ...each, value, interval: figureInterval(each.figure) }]
      : [];
  });
  if (points.length === 0 || (typeof across === "string" && points.length > MOST_ROWS)) return [];
  const { figure } = points[0]!;
  const [title, percent] = [titleOf(name, figure), isShare(figure.shows)];
  const levels = targetsOn(name, condition).map(({ value }) => value);
  const ends = points.flatMap(({ value, interval }) => [value, interval?.low ?? value, interval?.high ?? value]);
  const [low, high] = extent([0, ...levels, ...ends]);
  const span = high - low || 1;
  const scale = (room: number): ChartAxis => ({
    title: percent ? "Chance" : "Value",
    percent,
    domain: [low < 0 ? low - span * 0.05 : 0, high + span * room],
    ticks: percent && low === 0 && high * (1 + room) > 1 && high <= 1 ? [0, 0.25, 0.5, 0.75, 1] : undefined,
  });
  const bounds = boundsText(name, condition, { [name]: figure });
  const said = listed(points.map((point) => dot(point).description!));

  const about = {
    name: `target ${name}`,
    title,
    alternative: `Chart of ${title} against its target. ${said}.`,
    note: levels.length > 0 ? `The target, ${bounds}, is dashed.` : undefined,
    key: verdictKey(points.map(({ verdict }) => verdict)),
  };
  if (typeof across !== "string") {
    const y = { ...scale(0.08), grid: true };
    return [plot({ ...about, x: across, y, height: 210, layers: curveLayers(points, levels, across, y) })];
  }
  const x = scale(points.every((point) => point.figure.exact) ? 0.26 : 0.5);
  const y = rowAxis(across, labelsOf(points));
  const height = Math.max(48, points.length * (points.length > 8 ? 21 : 30));
  return [plot({ ...about, x, y, height, layers: barLayers(points, levels, x.domain[1]) })];
}

type JudgedCase = Pick<JudgedFigure, "verdict" | "chosen"> & { readonly value?: PlainValue; readonly figures: Figures };

/** A chart for each figure of a condition, along the values of one input. */
export function judgedCharts(
  condition: ConditionResult,
  name: string,
  cases: readonly JudgedCase[],
  result: Result,
): ChartBlock[] {
  const axis = { name, values: cases.flatMap(({ value }) => (value === undefined ? [] : [value])) };
  const numeric = cases.length > 2 && axis.values.every((value) => typeof value === "number");
  const across = numeric ? inputAxis(axis, result) : inputTitle(name, result);
  return figuresIn(condition, cases[0]?.figures ?? {}).flatMap((figureName) => {
    const ordered = byFigure(
      cases,
      ({ value = 0 }) => value,
      ({ figures }) => heightOf(own(figures, figureName)),
      result,
    );
    const readings = ordered.flatMap(({ value, figures, verdict: whole, chosen }) => {
      const figure = own(figures, figureName);
      if (!figure) return [];
      const verdict = ownVerdict(figureName, figure, condition, whole);
      return [{ label: inputText(name, value, result), at: Number(value), figure, verdict, chosen }];
    });
    return targetChart(figureName, condition, readings, across);
  });
}

export const figureHeadings = (condition: ConditionResult, figures: Figures): string[] =>
  figuresIn(condition, figures).map((name) => titleOf(name, own(figures, name)));

export const figureCells = (condition: ConditionResult, figures: Figures): TableCell[] =>
  figuresIn(condition, figures).map((name) => {
    const figure = own(figures, name);
    const cell = figureCell(figure);
    return figure && typeof cell !== "string" ? { ...cell, text: judgedText(name, figure, condition) } : cell;
  });
