// A sheet as plain texts, and its form as a file.
import Papa from "papaparse";
import { markedAsText } from "../../source/text-mark.js";

export interface Grid {
  readonly headings: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

export const isBlank = (row: readonly string[]): boolean => row.every((cell) => cell.trim() === "");

/**
 * Blank rows are left out, as the roster reader would take one for the end of the sheet. The byte-order mark makes
 * Excel read it as UTF-8.
 */
export function csvOf({ headings, rows }: Grid, delimiter = ","): string {
  const cells = [headings, ...rows.filter((row) => !isBlank(row))].map((row) => row.map(markedAsText));
  return `\uFEFF${Papa.unparse(cells, { delimiter })}\r\n`;
}
