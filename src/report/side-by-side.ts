// Tables of one output under several set-ups, or of several dice or tables, each set against the first.
import { outputBasis, reachOf, withinRounding } from "../result/basis.js";
import type { OutputResult } from "../result/result.js";
import { differenceCell, figureCell, tableOf, valueCell, type TableBlock, type TableCell } from "./blocks.js";
import type { ChartSubject } from "./charts/distributions.js";
import {
  allResults,
  chancesOf,
  countedTrials,
  labelsOf,
  practiceReachOf,
  shareInterval,
  type Side,
} from "./data/rows.js";
import { momentText, summaryFigure } from "./text/figures.js";
import { chanceText, differenceText, marginText } from "./text/numbers.js";
import { bestRows, joined, rowText } from "./text/values.js";

const MOST_ACROSS = 6;
const MOST_OPEN = 12;
const MOST_WITH_CHANGES = 4;

/** Headings for values set side by side, each after the first followed by its difference. */
export function sideHeadings(labels: readonly string[], change = "Change"): string[] {
  return labels.flatMap((label, at) => (at === 0 ? [label] : [label, change]));
}

type NumberCell = Exclude<TableCell, string> & { readonly value: number };

const isNumberCell = (cell: TableCell | undefined): cell is NumberCell =>
  typeof cell === "object" && cell.value !== undefined;

/** The difference of two estimates is no surer than they are. */
function changeCell(first: NumberCell, cell: NumberCell, ofChances: boolean, unit = " pts"): TableCell {
  const value = cell.value - first.value;
  if (first.margin === undefined && cell.margin === undefined) {
    // A text such as "<0.0001%" shows that its value was rounded or cut off, so the change is rough too.
    const bounded = [first, cell].some(({ text }) => /^(?:[<>]|about|just|all but)/.test(text));
    if (withinRounding(cell.value, first.value))
      return { value: 0, text: bounded || cell.text !== first.text ? "about 0" : "0" };
    const rough = bounded && (Number.isInteger(value) || [first, cell].every(({ text }) => text.startsWith("<")));
    return rough
      ? { value, text: `about ${differenceText(Math.round(value), ofChances, unit)}` }
      : differenceCell(value, ofChances, unit);
  }
  const margin = Math.hypot(first.margin ?? 0, cell.margin ?? 0);
  const known = margin > 0 && margin < Infinity;
  // To the first figure of its margin, past which it is noise.
  const step = 10 ** Math.floor(Math.log10(margin));
  const rounded = Number((known ? Math.round(value / step) * step : value).toPrecision(known ? 12 : 2));
  const text = differenceText(rounded, ofChances, "").replace(/\.0$/, "");
  const points = ofChances && !text.includes(" in ") ? unit : "";
  return { value, margin, text: known ? `${text} ${marginText(margin, ofChances, unit)}` : `about ${text}${points}` };
}

/** Each cell, and after the first its difference from the first. */
export function sideCells(cells: readonly TableCell[], ofChances: boolean, unit?: string): TableCell[] {
  const [first] = cells;
  return cells.flatMap((cell, at) => {
    if (at === 0) return [cell];
    return [cell, isNumberCell(first) && isNumberCell(cell) ? changeCell(first, cell, ofChances, unit) : ""];
  });
}

/** Writes the chance of some of an output's results, with its margin where it is simulated. */
export function shareCells(output: OutputResult, decimals = 1): (chance: number) => TableCell {
  const [basis, trials] = [outputBasis(output), countedTrials(output)];
  const reaches = new Map([[0, 0]]);
  for (const row of output.simulated?.rows ?? [])
    reaches.set(row.chance, Math.max(reaches.get(row.chance) ?? 0, practiceReachOf(output, row)));
  // Under practised play, only the chance of a single result has a margin that is known.
  const unknown = output.practised ? 1 : 0;
  return (value) => ({
    value,
    text: chanceText(value, basis, decimals),
    margin: output.exact
      ? outputBasis(output).blur
      : reachOf(value, shareInterval(value, trials, reaches.get(value) ?? unknown)),
  });
}

/** Explains a table's columns of changes. Past four sides they would not fit across a page, and are dropped instead. */
export function withChangeNote(table: TableBlock, labels: readonly string[], ofChances: boolean): TableBlock {
  if (labels.length <= MOST_WITH_CHANGES)
    return { ...table, note: joined(changeNote(labels[0] ?? "", ofChances), table.note) };
  const second = table.headings.length - 2 * (labels.length - 1);
  const kept = <T>(cells: readonly T[]): T[] => cells.filter((_, at) => at < second || (at - second) % 2 === 0);
  return { ...table, headings: kept(table.headings), rows: table.rows.map(kept) };
}

export function changeNote(first: string, ofChances: boolean): string {
  return `Each change is measured from the first, “${first}”${ofChances ? "; “pts” are percentage points" : ""}.`;
}

export function summaryCells(sides: readonly Side[], measure: "mean" | "sd" | "median"): TableCell[] {
  return sides.map(({ output }) => {
    if (!output.summary) return "";
    return figureCell(summaryFigure(output, measure), momentText(output, measure)) || momentText(output, measure);
  });
}

export function sideTable({ name, title, keyTitle }: ChartSubject, sides: readonly Side[]): TableBlock {
  const results = allResults(sides);
  const columns = sides.map(({ output }) =>
    bestRows(output).length > 0 ? chancesOf(bestRows(output), results).map(shareCells(output)) : undefined,
  );
  const rows = results.map((result, at) => {
    const cells = columns.map((column) => column?.[at] ?? "no result");
    return [valueCell(result), ...sideCells(cells, true)];
  });
  const note = sides.some(({ output }) => !output.exact) ? "Some of these chances are simulated only." : undefined;
  const table = (headings: readonly string[], cells: TableBlock["rows"]): TableBlock =>
    tableOf(name, `Table: ${title}`, headings, cells, { note, mostOpen: MOST_OPEN });
  const labels = labelsOf(sides);
  if (sides.length <= MOST_ACROSS || results.length >= sides.length)
    return withChangeNote(table(["Result", ...sideHeadings(labels)], rows), labels, true);
  // The longer way runs down the page.
  const turned = labels.map((label, side) => [label, ...results.map((_, at) => columns[side]?.[at] ?? "no result")]);
  return table([keyTitle ?? "Compared", ...results.map(rowText)], turned);
}
