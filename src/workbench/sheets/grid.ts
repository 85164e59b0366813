// A sheet as plain texts, and its form as a file.
import { csvText } from "../../report/plain-cells.js";
import { markedAsText } from "../../source/text-mark.js";

export interface Grid {
  readonly headings: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

export const isBlank = (row: readonly string[]): boolean => row.every((cell) => cell.trim() === "");

/** Blank rows are left out, as the roster reader would take one for the end of the sheet. */
export function csvOf({ headings, rows }: Grid, delimiter = ","): string {
  const cells = [headings, ...rows.filter((row) => !isBlank(row))].map((row) => row.map(markedAsText));
  return csvText(cells, delimiter);
}
