// One output under several set-ups, or several dice or tables, in one chart.
import type { ChartBlock } from "../blocks.js";
import { binChances, binning } from "../data/bins.js";
import { allNumbers, allResults, chancesOf, labelsOf, likeliestRows, type Side } from "../data/rows.js";
import { bestRows, joined, rowText } from "../text/values.js";
import { MOST_COLOURS, Palette, rampColours } from "./colours.js";
import {
  atLeastChart,
  likeliestOfEach,
  overlayChart,
  seriesOf,
  sharesChart,
  type ChartSubject,
  type Series,
} from "./distributions.js";
import { gridChart, heat } from "./grid.js";

const MOST_DRAWN = 40;

const MOST_RESULTS = 20;

/** For when there are more sides or results than colours. */
function crowdedChart(
  subject: ChartSubject,
  series: readonly Series[],
  labels: string[],
  chances: number[][],
  note?: string,
): ChartBlock {
  const shades = heat([0, ...chances.flat()], true, series.length);
  return gridChart({
    name: `${subject.name} chances`,
    title: "Chance of each result",
    alternative: `Grid of ${subject.title}. ${likeliestOfEach(series)}`,
    note: joined(shades.note, note),
    across: { title: subject.keyTitle ?? "Compared", labels: labelsOf(series) },
    down: { title: subject.title, labels },
    key: shades.key,
    boxes: chances.flatMap((column, at) =>
      column.flatMap((chance, row) => (chance === 0 ? [] : shades.box(row, at, chance, series[at]!.basis))),
    ),
  });
}

/** Three or more values of a number are a scale, not labels. */
function sideColours(sides: readonly Side[], palette: Palette): string[] {
  const own = sides.flatMap(({ colour }) => colour ?? []);
  if (own.length === sides.length) return own;
  const labels = labelsOf(sides);
  const scale = labels.length > 2 && labels.every((label) => /^−?[\d.,]+%?$/.test(label));
  if (!scale) return palette.coloursOf(labels);
  return rampColours(labels.map((label) => parseFloat(label.replace("−", "-").replaceAll(",", ""))));
}

/** The overlaid chances and then, for numbers, the at-least curves. */
export function sideCharts(subject: ChartSubject, sides: readonly Side[], palette: Palette): ChartBlock[] {
  const drawn = sides.filter(({ output }) => bestRows(output).length > 0);
  if (drawn.length === 0 || drawn.length > MOST_DRAWN) return [];
  const results = allResults(drawn);
  const plain = drawn.map(seriesOf);
  if (allNumbers(results)) {
    const scale = binning(plain.map(({ rows }) => rows));
    if (drawn.length > MOST_COLOURS) {
      const chances = plain.map(({ rows }) => binChances(scale, rows));
      const labels = scale.bins.map(({ text }) => text);
      return [crowdedChart(subject, plain, labels, chances, scale.note)];
    }
    const colours = sideColours(drawn, palette);
    const series = plain.map((each, at) => ({ ...each, colour: colours[at]! }));
    return [overlayChart(subject, series, scale), atLeastChart(subject, series, scale)];
  }
  if (results.length <= MOST_COLOURS)
    return [sharesChart(subject, plain, results, palette.coloursOf(results.map(rowText)))];
  const shown = likeliestRows(results, MOST_RESULTS);
  const note = shown.length < results.length ? `Only the ${MOST_RESULTS} likeliest results are drawn.` : "";
  const chances = plain.map(({ rows }) => chancesOf(rows, shown));
  return [crowdedChart(subject, plain, shown.map(rowText), chances, note)];
}

/** The first `most` of those charts, titled with the subject, for a section that has several subjects. */
export function titledSideCharts(
  subject: ChartSubject,
  sides: readonly Side[],
  palette: Palette,
  most: number,
): ChartBlock[] {
  const charts = sideCharts(subject, sides, palette).slice(0, most);
  return charts.map((chart, at) => ({ ...chart, title: at === 0 ? subject.title : `${subject.title}: at least` }));
}
