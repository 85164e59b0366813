// A table as a spreadsheet wants it: bare numbers, each estimate with its margin, and text that stays text.
import Papa from "papaparse";
import { markedAsText, TEXT_MARK } from "../source/text-mark.js";
import { printable } from "../source/words.js";
import { cellText, type TableBlock, type TableCell } from "./blocks.js";

/** Of an estimate whose margin is not known. */
const ROUGH_DIGITS = 3;

type FullCell = Exclude<TableCell, string>;

const full = (cell: TableCell | undefined = ""): FullCell => (typeof cell === "string" ? { text: cell } : cell);

/** A spreadsheet may take 12+ for plain 12. In the first column, 2-4 is a band, and an en dash is all that it needs. */
export function plainText(cell: TableCell, column = 1): string {
  const text = printable(cellText(cell));
  if (column === 0 && /^\d+-\d+$/.test(text)) return text.replace("-", "–");
  return /^\d+\+$/.test(text) ? TEXT_MARK + text : markedAsText(text);
}

const isKnown = (margin: number | undefined): margin is number =>
  margin !== undefined && margin > 0 && margin < Infinity;

/** To the second figure of the margin, as measurements are given. */
function roundedFor(margin: number, value: number, round = Math.round): string {
  const step = 10 ** (Math.floor(Math.log10(margin)) - 1);
  return String(Number((round(Number((value / step).toPrecision(15))) * step).toPrecision(15)) + 0);
}

function numberText(value: number, { margin, text }: FullCell): string {
  if (Number.isInteger(value)) return String(value);
  if (isKnown(margin)) return roundedFor(margin, value);
  if (margin !== Infinity && !text.startsWith("about ")) return String(value);
  // Near a whole number, the digits that matter are those of the gap.
  const gap = Math.min(Math.abs(value), Math.abs(1 - value));
  return roundedFor(Math.min(gap, 100) / 10 ** (ROUGH_DIGITS - 2), value);
}

function marginText({ value, margin = 0, text }: FullCell): string {
  if (isKnown(margin)) return roundedFor(margin, margin, Math.ceil);
  return value === undefined || margin !== 0 || text.startsWith("about ") ? "" : "0";
}

/** The headings, and then each row. Margins that the table lacks come last, so that its own columns keep their places. */
export function plainCells({ headings, rows }: TableBlock): string[][] {
  const columns = headings.map((_, at) => rows.map((row) => full(row[at])));
  const own = columns.map((cells, at) => [
    plainText(headings[at]!),
    ...cells.map((cell) => (cell.value === undefined ? plainText(cell, at) : numberText(cell.value, cell))),
  ]);
  const margins = columns.flatMap((cells, at) => {
    const stated = [...cells, ...(columns[at + 1] ?? [])].some(({ ofMargin }) => ofMargin);
    if (stated || !cells.some(({ margin }) => isKnown(margin))) return [];
    // A heading that comes again, such as "Change", is told apart by the one before it.
    const repeated = at > 0 && headings.indexOf(headings[at]!) !== headings.lastIndexOf(headings[at]!);
    return [[plainText(`${repeated ? `${headings[at - 1]}, ` : ""}${headings[at]}: margin`), ...cells.map(marginText)]];
  });
  return [headings, ...rows].map((_, row) => [...own, ...margins].map((column) => column[row]!));
}

/** The byte-order mark makes Excel read it as UTF-8. */
export const csvText = (cells: readonly (readonly string[])[], delimiter = ","): string =>
  `\uFEFF${Papa.unparse([...cells], { delimiter })}\r\n`;

/** As a spreadsheet takes cells from the clipboard. */
export const tabbedText = (cells: readonly (readonly string[])[]): string => csvText(cells, "\t").slice(1);
