// A report as data. It can be shown as one page, section by section, or as a file for each table and chart.
import type { TopLevelSpec } from "vega-lite";
import { bandText, type Band } from "../math/band.js";
import { blurOf, figureInterval, isSettled, reachOf, type Basis } from "../result/basis.js";
import type { FigureResult, Inputs, PlainValue, QuestionAxis, Result, ResultRow } from "../result/result.js";
import { printable } from "../source/words.js";
import { shortFigureText } from "./text/figures.js";
import { chanceText, differenceText, minused } from "./text/numbers.js";
import { bestValue, inputText, own, rowText } from "./text/values.js";

export const SHADES = 6;

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Text made safe for HTML or SVG, between tags or between double quotes. */
export function escaped(text: string): string {
  return printable(text.replace(/\r\n?/g, "\n")).replace(/[&<>"]/g, (mark) => ENTITIES[mark]!);
}

/** `text` is for reading and `value` for arithmetic. A chance's value runs from 0 to 1. */
export type TableCell =
  | string
  | {
      readonly text: string;
      readonly value?: number;
      readonly colour?: string;
      /** In a strategy card's grid: the cell's fill, below `SHADES`, and what is shown where `text` is too wide. */
      readonly shade?: number | "tie";
      readonly short?: string;
      /** For an estimate, how far out it may be, and so a difference from it too. Infinite where that is not known. */
      readonly margin?: number;
      /** It is the margin of an estimate before it, or an end of its interval, and has the same `margin`. */
      readonly ofMargin?: true;
    };

interface HtmlBlock {
  readonly kind: "html";
  readonly html: string;
}

export interface TableBlock {
  readonly kind: "table";
  /** Unique within its report and safe as a file's name, once `reportSections` has given it out. */
  readonly name: string;
  readonly title: string;
  readonly headings: readonly string[];
  /** Every row, though a page shows only so many. */
  readonly rows: readonly (readonly TableCell[])[];
  readonly note?: string;
  /** A page shows every row of it, however many. */
  readonly whole?: true;
  /**
   * "beside" shares a line with a chart, "folded" opens on a click, and "rulebook" is ruled and centred.
   * "shaded" is a strategy card's grid, and "small shaded" shares its line. Only a plainly "folded" one is not printed.
   */
  readonly look?: "beside" | "folded" | "folded on screen" | "rulebook" | "shaded" | "small shaded";
}

export interface ChartBlock {
  readonly kind: "chart";
  /** As for a table. */
  readonly name: string;
  readonly title: string;
  /** What the chart shows, for a reader who cannot see it. */
  readonly alternative: string;
  readonly spec: TopLevelSpec;
  /** In pixels. A chart wider than usual takes a line to itself. */
  readonly width: number;
  readonly note?: string;
}

export type ReportBlock = HtmlBlock | TableBlock | ChartBlock;

export interface ReportSection {
  readonly id: string;
  readonly blocks: readonly ReportBlock[];
  /** What it found, in a sentence, for the list that opens the report. */
  readonly finding?: string;
  /** Its finding is a target that was missed, and heads that list. */
  readonly missed?: boolean;
  /** It rests on practised play, which its tables and charts must say once they are taken out of it. */
  readonly practised?: true;
}

export const html = (markup: string): HtmlBlock => ({ kind: "html", html: markup });

export const heading = (text: string, level: 1 | 2 | 3 = 2): HtmlBlock =>
  html(`<h${level}>${escaped(text)}</h${level}>`);

export const paragraph = (text: string, look: "answer" | "aside" | "alarm" | "plain" = "plain"): HtmlBlock =>
  html(`<p class="${look}">${escaped(text)}</p>`);

export const aside = (text: string): HtmlBlock => paragraph(text, "aside");

export const cellText = (cell: TableCell): string => (typeof cell === "string" ? cell : cell.text);

export const shownText = (cell: TableCell): string => (typeof cell === "string" ? cell : (cell.short ?? cell.text));

/** `reach` is the margin of a simulated chance. */
export const chanceCell = (chance: number, basis: Basis, decimals = 1, reach = Infinity): TableCell => ({
  value: chance,
  text: chanceText(chance, basis, decimals),
  margin: basis.simulated ? reach : basis.blur || undefined,
});

/** The cells of an estimate and of the two ends of its interval, with their margin. */
export function withInterval([estimate, ...ends]: readonly TableCell[]): TableCell[] {
  const [value, low, high] = [estimate, ...ends].map((cell) => (typeof cell === "object" ? cell.value : undefined));
  if (typeof estimate !== "object" || value === undefined) return [estimate!, ...ends];
  const margin = reachOf(value, low === undefined || high === undefined ? undefined : { low, high });
  const marked = ends.map((end): TableCell => (typeof end === "object" ? { ...end, margin, ofMargin: true } : end));
  return [{ ...estimate, margin }, ...marked];
}

/** A sum or difference without the stray last digits of floating point: 0.3 less 0.25 is copied as 0.05. */
export const tidied = (number: number): number => Number(number.toPrecision(12));

export function differenceCell(difference: number, ofChances: boolean, unit = " pts"): TableCell {
  return { value: tidied(difference), text: differenceText(difference, ofChances, unit) };
}

export function valueCell(row: Pick<ResultRow, "value" | "text">, colour?: string): TableCell {
  return { value: typeof row.value === "number" ? row.value : undefined, text: rowText(row), colour };
}

export const bandCell = (band: Band): TableCell => minused(bandText(band));

export function inputCell(name: string, value: PlainValue | undefined, result: Result): TableCell {
  const text = inputText(name, value, result);
  return typeof value === "number" ? { value, text } : text;
}

/** `text` stands in for the figure's usual one. */
export function figureCell(figure: FigureResult | undefined, text?: string): TableCell {
  if (!figure) return "";
  const [value, shown] = [bestValue(figure), text ?? shortFigureText(figure)];
  if (typeof value !== "number") return shown;
  if (isSettled(figure) || figure.shows === "yesno" || figure.shows === "label")
    return { value, text: shown, margin: undefined };
  return {
    value,
    text: shown,
    margin: (figure.exact ? 0 : reachOf(value, figureInterval(figure))) + blurOf(figure, value),
  };
}

/** The value of each varied input, as the cells that begin a case's row. */
export const inputCells = (axes: readonly QuestionAxis[], inputs: Inputs, result: Result): TableCell[] =>
  axes.map(({ name }) => inputCell(name, own(inputs, name), result));

/** A table with more than `mostOpen` rows is folded, whatever its `look`. */
export function tableOf(
  name: string,
  title: string,
  headings: TableBlock["headings"],
  rows: TableBlock["rows"],
  { note, look, mostOpen = Infinity }: Pick<TableBlock, "note" | "look"> & { mostOpen?: number } = {},
): TableBlock {
  return { kind: "table", name, title, headings, rows, note, look: rows.length > mostOpen ? "folded" : look };
}

export const folded = (table: TableBlock): TableBlock => ({ ...table, look: "folded" });

export const writtenCell = (text: string): TableCell =>
  /^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(text) ? { value: Number(text), text: minused(text) } : text;

/** A rulebook prints a label without its quotes, and a product with a times sign. */
export const resultCell = (text: string): TableCell =>
  writtenCell(/^["“]([^"“”]*)["”]$/.exec(text)?.[1] ?? text.replaceAll(" * ", " × "));
