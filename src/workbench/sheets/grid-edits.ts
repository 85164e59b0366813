// The changes that can be made to a grid. Each shares the rows that it leaves alone, so a long history is cheap.
import Papa from "papaparse";
import { unmarked } from "../../source/text-mark.js";
import type { Grid } from "./grid.js";

/** Line 0 has the headings. */
export interface Place {
  readonly line: number;
  readonly column: number;
}

type Cells = readonly string[];

export const cellsAt = ({ headings, rows }: Grid, line: number): Cells => (line === 0 ? headings : rows[line - 1]!);

const sameCells = (a: Cells, b: Cells): boolean =>
  a === b || (a.length === b.length && a.every((cell, at) => cell === b[at]));

export const sameGrid = (a: Grid, b: Grid): boolean =>
  sameCells(a.headings, b.headings) &&
  a.rows.length === b.rows.length &&
  a.rows.every((row, at) => sameCells(row, b.rows[at]!));

/** Lays a block of cells over a grid, which grows to hold all of it. */
export function withBlock({ headings, rows }: Grid, { line, column }: Place, block: readonly Cells[]): Grid {
  const width = block.reduce((most, cells) => Math.max(most, column + cells.length), headings.length);
  const before = [headings, ...rows];
  const lines = Array.from({ length: Math.max(before.length, line + block.length) }, (_, at) => {
    const [old = [], fresh] = [before[at], block[at - line]];
    if (!fresh && old.length >= width) return old;
    return Array.from({ length: Math.max(width, old.length) }, (_, to) => fresh?.[to - column] ?? old[to] ?? "");
  });
  return { headings: lines[0]!, rows: lines.slice(1) };
}

export const withRowBelow = ({ headings, rows }: Grid, line: number): Grid => ({
  headings,
  rows: rows.toSpliced(
    line,
    0,
    headings.map(() => ""),
  ),
});

export const withoutRow = ({ headings, rows }: Grid, line: number): Grid => ({
  headings,
  rows: rows.toSpliced(line - 1, 1),
});

export function withoutColumn({ headings, rows }: Grid, column: number): Grid {
  return { headings: headings.toSpliced(column, 1), rows: rows.map((row) => row.toSpliced(column, 1)) };
}

/** The cells that a spreadsheet put on the clipboard. */
export function blockOf(copied: string): string[][] {
  const text = copied.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: "\t", newline: "\n" });
  // Quotes that do not pair are inch or ditto marks, and must not swallow the cells after them.
  const unpaired = errors.length > 0 || data.some((row) => row.some((cell) => cell.includes("\t")));
  const rows = unpaired || text === "" ? text.split("\n").map((line) => line.split("\t")) : data;
  return rows.map((row) => row.map((cell) => unmarked(cell.replaceAll("\n", " "))));
}
