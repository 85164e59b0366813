import { TEXT_MARK, unmarked } from "../source/text-mark.js";
import { fold } from "../source/words.js";
import { withoutLinks, withoutTags } from "./formats/markup.js";

/** One line of a file, or one row of a spreadsheet. Prose is a row of one cell. */
export interface GridRow {
  readonly line: number;
  readonly cells: readonly string[];
  /** Its cells with each merged cell's value in every place that it covers. Titles and headings do without. */
  readonly merged?: readonly string[];
  /** What the file itself says that the line is. */
  readonly marked?: "title" | "bullet" | "header";
  /** Whether it is hidden by hand, and not by a filter. */
  readonly hidden?: boolean;
  /** How many hidden rows were taken out just above it. */
  readonly hiddenAbove?: number;
}

/** A text file, or one sheet of a workbook. */
export interface Page {
  readonly name?: string;
  readonly rows: readonly GridRow[];
  readonly delimiter?: string;
  readonly hidden?: boolean;
  readonly hiddenColumns?: readonly number[];
  /** The fault of a file that states its roll in a way that cannot be read. It stands unless another roll is given. */
  readonly unknownRoll?: Error;
  /** Set where the format itself says that this is a header and its records. A minor sheet is read only if it is picked. */
  readonly records?: "main" | "minor";
  readonly aliases?: readonly string[];
  /** What to warn of, if its records are read. */
  readonly warnings?: readonly { readonly line?: number; readonly text: string }[];
}

/** Rows are filled out to the farthest cell, so one stray cell could otherwise take gigabytes. */
export const MOST_CELLS = 2e7;

type RowTest = (row: GridRow) => boolean;

export const isWide: RowTest = ({ cells }) => cells.length > 1;
export const cellAt = (row: GridRow | undefined, column: number): string => row?.cells[column] ?? "";
export const columnOf = (rows: readonly GridRow[], column: number): string[] => rows.map((row) => cellAt(row, column));
export const filled = (row: GridRow): string[] => row.cells.filter((cell) => cell !== "");
/** The number that a cell starts with, for telling what a row or column is. Values are read by `readNumber`. */
export const leadingNumber = (cell: string): number => parseFloat(cell.replace(",", "."));
export const filledIn = (row: GridRow): GridRow => (row.merged ? { line: row.line, cells: row.merged } : row);

/** The columns that have anything in them. */
export function columnsOf(rows: readonly GridRow[]): number[] {
  const used = new Set<number>();
  for (const { cells } of rows) for (let at = 0; at < cells.length; at++) if (cells[at] !== "") used.add(at);
  return [...used].sort((a, b) => a - b);
}

/** A cell without its padding, its markup, or the mark that keeps a spreadsheet from reading it as a formula. */
export function cleaned(cell: string): string {
  if (/^[a-z\d+-]*$/i.test(cell)) return cell;
  const text = withoutLinks(withoutTags(cell))
    .replace(/[\u200B\uFEFF\u00AD]/g, "")
    .replace(/[０-９＋－．％]/g, (wide) => wide.normalize("NFKC"))
    .replace(/(?:<br ?\/?>|&nbsp;|\s)+/gi, " ")
    .trim();
  if (text.length > 5000) return text;
  const plain = text.replace(/(\*\*|__)(?=\S)(.+?)\1/g, (whole, mark: string, inner: string) =>
    mark === "__" && inner === "proto" ? whole : inner,
  );
  const bare = plain.replace(/^([*`]|_(?!_))(?=[^\s*])(.+)\1$/, "$2");
  return (cell.startsWith(TEXT_MARK) ? bare : unmarked(bare.replace(/^="(.*)"$/, "$1"))).trim();
}

/** Cuts some rows into runs of those that belong. Any other row ends the run, unless `ends` says that it does not. */
export function runsOf(rows: readonly GridRow[], belongs: RowTest, ends: RowTest = () => true): GridRow[][] {
  const runs: GridRow[][] = [[]];
  for (const row of rows)
    if (belongs(row)) runs.at(-1)!.push(row);
    else if (runs.at(-1)!.length > 0 && ends(row)) runs.push([]);
  return runs.filter((run) => run.length > 0);
}

/** The texts that come more than once. */
export function repeatedIn(texts: readonly string[]): Set<string> {
  const seen = new Set<string>();
  return new Set(texts.filter((text) => seen.size === seen.add(text).size));
}

/** Where headings repeat, the line above may tell them apart, as "Melee" does over "Dice, Hit". */
export function withGroups(header: GridRow, upper: GridRow | undefined): GridRow | undefined {
  if (upper?.line !== header.line - 1 || filled(upper).length < 2) return undefined;
  const repeated = repeatedIn(filled(header).map(fold));
  if (repeated.size === 0) return undefined;
  let group = "";
  const cells = header.cells.map((cell, at) => {
    group = cellAt(upper, at) || group;
    return repeated.has(fold(cell)) ? `${group} ${cell}`.trim() : cell || cellAt(upper, at);
  });
  return { ...header, cells };
}

/** Lines count from 1 and columns from 0, ends included. */
export interface Merge {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

/**
 * Gives rows their `merged` cells: a merged cell holds its value in one corner, but means it in every cell that it covers.
 * A row or column with nothing of its own only makes a cell larger.
 */
export function withMerges(rows: readonly GridRow[], merges: readonly Merge[]): readonly GridRow[] {
  if (merges.length === 0) return rows;
  const used = new Set(columnsOf(rows));
  const merged = new Map<number, string[]>();
  // Sound merges never overlap, so they cover no more cells than the sheet has.
  let budget = rows.length * (rows[0]?.cells.length ?? 0);
  for (const { top, bottom, left, right } of merges) {
    const text = cellAt(rows[top - 1], left);
    for (let line = top; text !== "" && line <= Math.min(bottom, rows.length) && budget > 0; line++) {
      const cells = merged.get(line) ?? [...rows[line - 1]!.cells];
      for (let at = left; at <= Math.min(right, cells.length - 1); at++, budget--) if (used.has(at)) cells[at] ||= text;
      merged.set(line, cells);
    }
  }
  return rows.map((row) => (merged.has(row.line) ? { ...row, merged: merged.get(row.line) } : row));
}

/** The most common of some numbers; the larger on a tie. */
export function commonest(numbers: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** The label of a row that sums up the others. "Total rout" is a result. */
export const isTotal = (text: string): boolean => /^(?:(?:grand |sub-?)?totals?|sum)(?: ?\(.*\))?:?$/i.test(text);

/** Text that says it is a remark, a total or a source, and not a row. */
export const isAside = (text: string): boolean =>
  isTotal(text) || /^(?:totals?|notes?|source)(?:$| ?:)|^(?:note \d|see |n\.?b\b)|^[*†‡#(]\D/i.test(text);
