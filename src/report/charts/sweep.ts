import { extent, max } from "simple-statistics";
import { figureBasis, figureInterval } from "../../result/basis.js";
import type { Case, FigureResult, QuestionAxis, Result, SweepResult } from "../../result/result.js";
import { listed, thousands } from "../../source/words.js";
import type { ChartBlock } from "../blocks.js";
import { inOrderOf } from "../data/order.js";
import { placesOf } from "../data/rows.js";
import { isShare } from "../text/conditions.js";
import { shortFigureText } from "../text/figures.js";
import { trendText } from "../text/trend.js";
import {
  axisTexts,
  bestValue,
  inputText,
  inputTitle,
  isPercentInput,
  joined,
  namesOf,
  own,
  titleOf,
} from "../text/values.js";
import { LONE_LINE, namedColour, PLAIN, type Palette } from "./colours.js";
import { lineLayers, type ChartSubject } from "./distributions.js";
import { gridChart, heat } from "./grid.js";
import { keyFor, layer, places, plot, rowAxis, type ChartAxis, type ChartWords, type Mark } from "./plot.js";

const [MOST_LINES, MOST_ROWS] = [5, 40];

/** Any question with figures at the values of some inputs can be drawn as a sweep. */
type Sweep = Pick<SweepResult, "over" | "cases">;

interface SweptFigure extends ChartSubject {
  readonly shows: FigureResult["shows"];
  readonly samples: readonly { readonly inputs: Case["inputs"]; readonly figure: FigureResult }[];
}

function numbersOf({ samples }: SweptFigure): number[] {
  return samples.map(({ figure }) => bestValue(figure)).filter((value) => typeof value === "number");
}

const estimateNote = (group: readonly SweptFigure[], more = ""): string =>
  group.some(({ samples }) => samples.some(({ figure }) => !figure.exact))
    ? `Some values are simulated only${more}.`
    : "";

/** Figures share a chart where they share a scale: chances, or numbers of much the same size. */
function lineGroups(figures: readonly SweptFigure[]): SweptFigure[][] {
  const size = (figure: SweptFigure): number => max(numbersOf(figure).map(Math.abs));
  const groups: SweptFigure[][] = [];
  for (const figure of figures) {
    const alike = (other: SweptFigure): boolean =>
      other.shows === figure.shows &&
      (isShare(figure.shows) || Math.max(size(other), size(figure)) <= 3 * Math.min(size(other), size(figure)));
    const group = groups.find((each) => each.length < MOST_LINES && each.every(alike));
    if (group) group.push(figure);
    else groups.push([figure]);
  }
  return groups;
}

/** For an input whose values are numbers. */
export function inputAxis(axis: QuestionAxis, result: Result): ChartAxis {
  const [title, values] = [inputTitle(axis.name, result), axis.values.map(Number)];
  const [low, high] = extent(values);
  const margin = (high - low) * 0.03 || 1;
  const whole = values.every(Number.isInteger);
  const ticks = whole && values.length <= 12 && high - low < 14 ? values : undefined;
  return { title, whole, ticks, percent: isPercentInput(axis.name, result), domain: [low - margin, high + margin] };
}

/** A dot for each figure, in a row for each named choice. Those have nothing between them for a line to pass through. */
function rowChart(group: readonly SweptFigure[], sweep: Sweep, result: Result, palette: Palette): ChartBlock {
  const all = inOrderOf(group[0]!.name, sweep, result).over[0]!;
  const axis = { ...all, values: all.values.slice(0, MOST_ROWS) };
  const [{ title, labels }, placeOf] = [axisTexts(axis, result), placesOf(axis.values)];
  const colours = lineColours(group, palette);
  const spots = group.flatMap(({ samples, title: what }, line) =>
    samples.flatMap(({ inputs, figure }) => {
      const [row, x] = [placeOf(own(inputs, axis.name)), bestValue(figure)];
      if (row < 0 || typeof x !== "number") return [];
      const y = row + (line - (group.length - 1) / 2) * 0.14;
      const description = `${what}, ${title} ${labels[row]}: ${shortFigureText(figure)}`;
      return [{ mark: { x, y, colour: colours[line]!, description }, interval: figureInterval(figure) }];
    }),
  );
  const strokes = spots.flatMap(({ mark: { y, colour }, interval }) =>
    interval ? { x: interval.low, x2: interval.high, y, colour } : [],
  );
  const cut =
    axis.values.length < all.values.length && `These are the first ${MOST_ROWS} of ${thousands(all.values.length)}.`;
  return plot({
    ...wordsFor(group, sweep, result),
    note: joined(estimateNote(group, "; strokes are their 95% intervals"), cut),
    x: measureAxis(
      group,
      strokes.flatMap(({ x, x2 }) => [x, x2]),
    ),
    y: { ...rowAxis(title, labels), grid: true },
    height: Math.max(60, labels.length * (labels.length > 12 ? 19 : 28)),
    key:
      group.length > 1
        ? keyFor(
            group.map((each) => each.title),
            colours,
          )
        : undefined,
    layers: [
      layer(
        "circle",
        spots.map(({ mark }) => mark),
        { size: 80 },
      ),
      layer("rule", strokes, { strokeWidth: 1.5 }),
    ],
  });
}

const lineColours = (group: readonly SweptFigure[], palette: Palette): string[] =>
  group.length > 1 ? palette.coloursOf(group.map(({ title }) => title)) : [namedColour(group[0]!.title) ?? LONE_LINE];

function wordsFor(group: readonly SweptFigure[], { over, cases }: Sweep, result: Result): ChartWords {
  const first = group[0]!;
  const trends = group.map(({ name }) => trendText(name, cases, namesOf(over), result));
  return {
    name: `sweep ${first.name}`,
    title:
      group.length === 1 ? first.title : first.shows === "chance" ? "The chances together" : "The figures together",
    alternative: `Chart of ${listed(group.map(({ title }) => title))}. ${trends.join(" ")}`,
  };
}

/** `ends` are those of the margins, which it must hold too. */
function measureAxis(group: readonly SweptFigure[], ends: readonly number[]): ChartAxis {
  const { shows, title } = group[0]!;
  if (shows === "yesno") return places("No or yes", ["no", "yes"]);
  const [low, high] = extent([0, ...group.flatMap(numbersOf), ...ends]);
  const measure =
    shows === "chance" ? "Chance" : shows === "points" ? "Difference in chance" : group.length === 1 ? title : "Value";
  return { title: measure, percent: isShare(shows), grid: true, domain: [low * 1.05, high === low ? 1 : high * 1.05] };
}

function lineChart(group: readonly SweptFigure[], question: Sweep, result: Result, palette: Palette): ChartBlock {
  const axis = question.over[0]!;
  const x = inputAxis(axis, result);
  const placeOf = placesOf(axis.values);
  const titles = group.map(({ title }) => title);
  const colours = lineColours(group, palette);
  const intervals: Mark[] = [];
  const points = group.flatMap(({ title, samples }, line) => {
    const figures = new Map(samples.map(({ inputs, figure }) => [placeOf(own(inputs, axis.name)), figure]));
    return axis.values.map((input, place) => {
      const figure = figures.get(place);
      const value = figure && bestValue(figure);
      const mark = { x: Number(input), line, colour: colours[line]! };
      const interval = figure && figureInterval(figure);
      if (interval) intervals.push({ ...mark, y: interval.low, y2: interval.high });
      const description = `${title}, ${x.title} ${inputText(axis.name, input, result)}: ${!figure ? "not tried" : value === null ? "no value" : shortFigureText(figure)}`;
      return { ...mark, y: typeof value === "number" ? value : null, description };
    });
  });
  return plot({
    ...wordsFor(group, question, result),
    note: estimateNote(group, "; upright strokes are their 95% intervals"),
    x,
    y: measureAxis(
      group,
      intervals.flatMap(({ y, y2 }) => [y ?? 0, y2 ?? 0]),
    ),
    height: 210,
    key: group.length > 1 ? keyFor(titles, colours) : undefined,
    layers: [...lineLayers(points, axis.values.length), layer("rule", intervals)],
  });
}

function heatMap(swept: SweptFigure, question: Sweep, result: Result, palette: Palette): ChartBlock {
  const [first, second] = inOrderOf(swept.name, question, result).over as [QuestionAxis, QuestionAxis];
  // A few choices against a run of numbers read best as strips, one above another.
  const strips =
    second.values.length <= 3 &&
    first.values.length > 4 &&
    first.values.length <= 14 &&
    first.values.every((value) => typeof value === "number");
  const [down, across] = strips ? [second, first] : [first, second];
  const [rowOf, columnOf] = [placesOf(down.values), placesOf(across.values)];
  const shades = heat(numbersOf(swept), isShare(swept.shows), across.values.length, namedColour(swept.title));
  const samples = swept.samples.filter(({ figure }) => bestValue(figure) !== null);
  const worded = swept.shows === "yesno" || samples.some(({ figure }) => typeof bestValue(figure) === "string");
  const words = worded ? [...new Set(samples.map(({ figure }) => shortFigureText(figure)))] : [];
  const colours = palette.coloursOf(words);
  const boxes = samples.map(({ inputs, figure }) => {
    const says = shortFigureText(figure);
    const row = rowOf(own(inputs, down.name));
    const column = columnOf(own(inputs, across.name));
    if (!worded) return shades.box(row, column, Number(bestValue(figure)), figureBasis(figure), says);
    return { row, column, says, colour: colours[words.indexOf(says)] ?? PLAIN, text: says };
  });
  const blanks = boxes.length < down.values.length * across.values.length && "A blank was left out, or has no value.";
  return gridChart({
    name: `sweep ${swept.name}`,
    title: swept.title,
    alternative: `Heat map. ${trendText(swept.name, question.cases, namesOf(question.over), result)}`,
    note: joined(!worded && shades.note, blanks, estimateNote([swept])),
    down: axisTexts(down, result),
    across: axisTexts(across, result),
    key: worded ? keyFor(words.slice(0, 20), colours) : shades.key,
    boxes,
  });
}

export function sweptOf({ cases }: Sweep): SweptFigure[] {
  return Object.entries(cases[0]?.figures ?? {}).map(([name, first]): SweptFigure => {
    const samples = cases.flatMap(({ inputs, figures: all }) => {
      const figure = own(all, name);
      return figure ? [{ inputs, figure }] : [];
    });
    const shows = samples.find(({ figure }) => bestValue(figure) !== null)?.figure.shows ?? first.shows;
    return { name, title: titleOf(name, first), shows, samples };
  });
}

export function sweepCharts(sweep: Sweep, result: Result, palette: Palette, figures = sweptOf(sweep)): ChartBlock[] {
  if (sweep.over.length === 2) {
    const known = figures.filter(({ samples }) => samples.some(({ figure }) => bestValue(figure) !== null));
    return known.map((figure) => heatMap(figure, sweep, result, palette));
  }
  const numeric = figures.filter((figure) => sweep.over.length === 1 && numbersOf(figure).length > 0);
  const chart = sweep.over[0]?.values.every((value) => typeof value === "number") ? lineChart : rowChart;
  return lineGroups(numeric).map((group) => chart(group, sweep, result, palette));
}
