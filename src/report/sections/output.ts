import { isProof, outputBasis, PROVED, reachOf, SIMULATED, UNPROVED } from "../../result/basis.js";
import type { ExactRow, OutputResult, PlainValue, Result, ResultRow, SimulatedRow } from "../../result/result.js";
import { plural } from "../../source/words.js";
import {
  aside,
  chanceCell,
  folded,
  heading,
  html,
  paragraph,
  tableOf,
  valueCell,
  type ChartBlock,
  type ReportBlock,
  type TableBlock,
  type TableCell,
} from "../blocks.js";
import { namedColour, PLAIN, type Palette } from "../charts/colours.js";
import {
  atLeastChart,
  distributionChart,
  labelChart,
  likeliestText,
  rowColours,
  seriesOf,
  type ChartSubject,
} from "../charts/distributions.js";
import { gridChart, heat } from "../charts/grid.js";
import { atLeast, binning } from "../data/bins.js";
import { likeliestFirst } from "../data/order.js";
import { countedTrials, distinct, placesOf } from "../data/rows.js";
import { shareCells } from "../side-by-side.js";
import { momentText } from "../text/figures.js";
import { chanceText, percentText } from "../text/numbers.js";
import { bestRows, formulaText, keyOf, resultTitle, rowText, titleOf, valueText } from "../text/values.js";
import { endedTexts, spanText } from "../tracks/summary.js";
import { printedFraction } from "./figures.js";

const WIDEST_PAIR = 60;
const LIKELIEST_PAIRS = 8;

const simulatedCell = (row: SimulatedRow | undefined): TableCell =>
  chanceCell(row?.chance ?? 0, SIMULATED, 2, row && reachOf(row.chance, row));

function marginCell(row: SimulatedRow | undefined): TableCell {
  if (!row) return "";
  const margin = reachOf(row.chance, row);
  return { value: margin, margin, ofMargin: true, text: `±${percentText(margin, 2)}` };
}

function outputTable({ name, title }: ChartSubject, output: OutputResult, colours?: readonly string[]): TableBlock {
  const { exact, simulated } = output;
  const best: readonly ExactRow[] = bestRows(output);
  const seen = new Map(simulated?.rows.map((row) => [keyOf(row.value), row]));
  const known = new Set(best.map((row) => keyOf(row.value)));
  const strays = [...seen.values()].filter((row) => !known.has(keyOf(row.value)));
  const all: ExactRow[] = [...best, ...strays.map((row) => ({ ...row, chance: 0 }))];
  const orMore = output.shows === "number" ? atLeast(best) : undefined;
  const [basis, share] = [outputBasis(output), shareCells(output, 2)];
  const fractions = best.some((row) => printedFraction(row.fraction) !== "");
  const columns: (readonly [string, (row: ExactRow, at: number) => TableCell])[] = [
    ["Result", (row, at) => valueCell(row, colours?.[at])],
  ];
  if (exact) columns.push(["Exact", (row) => chanceCell(row.chance, basis, 2)]);
  if (fractions) columns.push(["Fraction", (row) => printedFraction(row.fraction)]);
  if (simulated) {
    columns.push(["Simulated", ({ value }) => simulatedCell(seen.get(keyOf(value)))]);
    columns.push(["Margin (95%)", ({ value }) => marginCell(seen.get(keyOf(value)))]);
  }
  if (orMore) columns.push(["This or more", (_, at) => (at < orMore.length ? share(orMore[at]!) : "")]);
  const tooLong = best.some((row) => row.fraction !== undefined && printedFraction(row.fraction) === "");
  const headings = columns.map(([text]) => text);
  const rows = all.map((row, at) => columns.map(([, cell]) => cell(row, at)));
  const note = tooLong ? "Fractions that are too long to print are left out." : undefined;
  return tableOf(name, `Table: ${title}`, headings, rows, { note, look: orMore ? undefined : "beside", mostOpen: 8 });
}

function summaryBlocks(output: OutputResult): ReportBlock[] {
  if (!output.summary) return [];
  const { median, low, high } = output.summary;
  const facts = [
    ["Mean", momentText(output, "mean")],
    ["Spread (standard deviation)", momentText(output, "sd")],
    ["Median", valueText(median)],
    ["At least 9 times in 10", spanText(low, high)],
  ];
  const items = facts.map(([term, text]) => `<div><dt>${term}</dt><dd>${text}</dd></div>`);
  return [html(`<dl class="facts">${items.join("")}</dl>`)];
}

const half = (row: ResultRow, at: number): PlainValue => (row.value as readonly PlainValue[])[at]!;

function pairChart(subject: ChartSubject, output: OutputResult, first: string, second: string): ChartBlock | undefined {
  const rows = bestRows(output);
  const [down = [], across = []] = [0, 1].map((at) => distinct(rows.map((row) => half(row, at))));
  if (down.length > WIDEST_PAIR || across.length > WIDEST_PAIR) return undefined;
  const [rowOf, columnOf] = [placesOf(down), placesOf(across)];
  const shades = heat([0, ...rows.map((row) => row.chance)], true, across.length);
  const basis = outputBasis(output);
  const blanks =
    rows.length < down.length * across.length ? ` A blank ${isProof(basis) ? "never happens" : "was not seen"}.` : "";
  return gridChart({
    name: `${subject.name} grid`,
    title: "Chance of each pair",
    alternative: `Grid of ${subject.title}, ${first} against ${second}: ${likeliestText(rows, basis)}.`,
    note: (shades.note + blanks).trim(),
    down: { title: first, labels: down.map(valueText) },
    across: { title: second, labels: across.map(valueText) },
    key: shades.key,
    boxes: rows.map((row) => shades.box(rowOf(half(row, 0)), columnOf(half(row, 1)), row.chance, basis)),
  });
}

function countedText({ counted, rows, unresolved }: NonNullable<OutputResult["exact"]>): string {
  // The share is only a float, which cannot tell all from all but a few.
  if (counted >= 1) return "all trials, or as good as all";
  return `${chanceText(counted, rows.length === 0 && unresolved === 0 ? PROVED : UNPROVED)} of all trials`;
}

function provisos(output: OutputResult, result: Result): ReportBlock[] {
  const { exact, simulated, given } = output;
  const blocks: ReportBlock[] = [];
  if (output.agree === false) blocks.push(paragraph("The simulation and the exact odds disagree here.", "alarm"));
  if (given !== undefined) {
    const trials = countedTrials(output);
    const share = exact ? countedText(exact) : `${plural(trials, "trial")} in this run`;
    blocks.push(aside(`Counted only when ${formulaText(given, result)}: ${share}.`));
  }
  for (const text of endedTexts(output.ended, result)) blocks.push(aside(text));
  if (output.practised) blocks.push(aside("Under practised play: these chances are estimates."));
  else if (!exact && simulated) blocks.push(aside("Simulated only: these chances are estimates."));
  return blocks;
}

function emptyText(output: OutputResult): string {
  const { exact, simulated, roughness } = output;
  if (isProof(outputBasis(output))) return "This never happens.";
  if (roughness) return "This was not seen under the mixes that were found.";
  if (exact) return "This was not seen, though the very rarest trials were not followed.";
  return simulated ? "This was not seen in any trial." : "This could not be worked out.";
}

export function outputBlocks(
  name: string,
  output: OutputResult,
  result: Result,
  palette: Palette,
  title = titleOf(name, output),
): ReportBlock[] {
  const subject = { name, title };
  const rows = bestRows(output);
  const opening = [heading(title), ...provisos(output, result)];
  if (rows.length === 0) return [...opening, paragraph(emptyText(output), "answer")];
  if (rows.length === 1 && isProof(outputBasis(output)) && output.agree !== false) {
    return [...opening, paragraph(`Always ${rowText(rows[0]!)}.`, "answer"), folded(outputTable(subject, output))];
  }
  if (output.shows === "number") {
    const colour = namedColour(title) ?? PLAIN;
    const scale = binning([rows]);
    const label = output.simulated ? (output.exact ? "Exact" : "Simulated") : "";
    return [
      ...opening,
      ...summaryBlocks(output),
      distributionChart(subject, output, scale, colour),
      atLeastChart(subject, [seriesOf({ label, output, colour })], scale),
      outputTable(subject, output),
    ];
  }
  const [first = "", second = ""] = (output.parts ?? ["first", "second"]).map((part) => resultTitle(part, result));
  const grid = output.shows === "pair" ? pairChart(subject, output, first, second) : undefined;
  if (!grid) {
    const sorted = likeliestFirst(output, result);
    return [
      ...opening,
      labelChart(subject, sorted, palette),
      outputTable(subject, sorted, rowColours(bestRows(sorted), palette)),
    ];
  }
  const pairs = rows
    .toSorted((a, b) => b.chance - a.chance)
    .slice(0, LIKELIEST_PAIRS)
    .map((row) => [...[0, 1].map((at) => valueCell({ value: half(row, at) })), shareCells(output)(row.chance)]);
  const headings = [first, second, "Chance"];
  const likeliest = tableOf(`${name} likeliest`, "The likeliest pairs", headings, pairs, { look: "beside" });
  return [...opening, grid, likeliest, folded(outputTable(subject, output))];
}
