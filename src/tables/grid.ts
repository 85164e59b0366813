import { OddsError } from "../source/fault.js";

/** One line of a file, or one row of a spreadsheet. Prose is a row of one cell. */
export interface GridRow {
  readonly line: number;
  readonly cells: readonly string[];
  /** What the file itself says that the line is. */
  readonly marked?: "title" | "bullet" | "header";
}

/** A text file, or one sheet of a workbook. */
export interface Page {
  readonly name?: string;
  readonly rows: readonly GridRow[];
  readonly delimiter?: string;
}

/** The file being read, and what is worth a warning in it. */
export class Reading {
  readonly warnings: string[] = [];

  constructor(readonly file: string) {}

  fault(row: GridRow | undefined, reason: string, mend?: string): OddsError {
    return new OddsError({ file: this.file, line: row?.line, reason, mend });
  }

  warn(row: GridRow | undefined, text: string): void {
    this.warnings.push(`${this.file}${row ? `:${row.line}` : ""}: ${text}`);
  }
}

export const cellAt = (row: GridRow | undefined, column: number): string => row?.cells[column] ?? "";
export const filled = (row: GridRow): string[] => row.cells.filter((cell) => cell !== "");
export const widthOf = (rows: readonly GridRow[]): number =>
  rows.reduce((most, row) => Math.max(most, row.cells.length), 0);
export const columnsOf = (rows: readonly GridRow[]): number[] =>
  Array.from({ length: widthOf(rows) }, (_, column) => column).filter((column) =>
    rows.some((row) => cellAt(row, column) !== ""),
  );

/** A cell without its padding, its bold marks, or the apostrophe that keeps a spreadsheet from reading it as a formula. */
export function cleaned(cell: string): string {
  const text = cell
    .replace(/[\u200B\uFEFF\u00AD]/g, "")
    .replace(/<br\s*\/?>|\s+/gi, " ")
    .trim();
  if (text.length > 5000) return text;
  const plain = text.replace(/(\*\*|__)(?=\S)(.+?)\1/g, (whole, mark: string, inner: string) =>
    mark === "__" && inner === "proto" ? whole : inner,
  );
  return plain
    .replace(/^([*`]|_(?!_))(?=[^\s*])(.+)\1$/, "$2")
    .replace(/^="(.*)"$/, "$1")
    .replace(/^'(?=[-=+@\d])/, "")
    .trim();
}

/** The most common of some numbers; the larger on a tie. */
export function commonest(numbers: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** Text that says it is a remark, a total or a source, and not a row. */
export const isAside = (text: string): boolean =>
  /^(?:(?:grand )?totals?|sum|average|notes?|source|see|n\.?b\.?)(?:$|[\s:.])|^[*†‡#(]\D/i.test(text);
