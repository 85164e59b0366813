import { fold, listed } from "../source/words.js";
import { readCell, type Cell } from "./cells.js";
import { cellAt, columnsOf, commonest, filled, isAside, type GridRow, type Page, type Reading } from "./grid.js";
import { picked, readPages } from "./pages.js";

export interface DataSheet {
  readonly fields: readonly { readonly key: string; readonly heading: string }[];
  readonly rows: readonly { readonly line: number; readonly cells: readonly Cell[] }[];
}

interface Found {
  readonly header: GridRow;
  readonly rows: GridRow[];
  readonly names: readonly string[];
  readonly delimiter?: string;
  readonly skipped: GridRow[];
}

const isValue = (cell: string): boolean => /^[-+−]?\d*(?:[.,]?\d+|d\d+(?:[-+]\d+)?) ?[+%]?$/i.test(cell);
const hasValue = (row: GridRow): boolean => row.cells.some(isValue);
const isSentence = (text: string): boolean => isAside(text) || /[.:!]$|: /.test(text) || text.split(" ").length > 5;

function findSheets({ rows: all, name, delimiter }: Page): Found[] {
  const rows = all.filter((row) => filled(row).length > 0);
  const width = Math.max(1, commonest(rows.map((row) => filled(row).length).filter((count) => count > 1)));
  const found: Found[] = [];
  let above: GridRow[] = [];
  rows.forEach((row, at) => {
    const [sheet, next, count] = [found.at(-1), rows[at + 1], filled(row).length];
    const apart = row.line > (sheet?.rows.at(-1) ?? sheet?.header ?? row).line + (sheet?.rows.length ? 1 : 2);
    const wordsOnly = !hasValue(row) && !isSentence(filled(row).at(-1)!) && next !== undefined;
    // A title with a comma in it has cells too, but then the true header, which is wider or as wide, comes next.
    const outdone =
      next &&
      !hasValue(next) &&
      filled(next).length >= count &&
      rows[at + 2] &&
      hasValue(rows[at + 2]!) &&
      (filled(next).length > count || next.line > row.line + 1);
    const heads = sheet
      ? count > 1 && wordsOnly && apart && sheet.rows.some(hasValue) && hasValue(next) && count >= filled(next).length
      : next &&
        !outdone &&
        count >= Math.min(width, filled(next).length) - Number(cellAt(row, columnsOf([next])[0]!) === "") &&
        (count > 1 || width === 1 || (filled(next).length === 2 && cellAt(row, columnsOf([next])[0]!) === "")) &&
        (width > 1 || next.line === row.line + 1);
    if (sheet && fold(row.cells.join()) === fold(sheet.header.cells.join()) && above.length === 0) return;
    if ((row.marked === "header" && next) || (heads && row.marked !== "title")) {
      const names = [...above.map((text) => filled(text).join(", ")).toReversed(), ...(name ? [name] : [])];
      found.push({ header: row, rows: [], names, delimiter, skipped: [] });
      above = [];
      return;
    }
    const first = filled(row)[0]!;
    const columns = sheet ? filled(sheet.header).length : 0;
    const thin = count === 1 && columns > 1 && (columns > 2 || apart || row.cells.length === 1 || isSentence(first));
    const remark =
      /^(?:(?:grand )?totals?|sum|average|notes?|source):?$/i.test(first) ||
      (!hasValue(row) && (count < columns || apart) && filled(row).some(isSentence) && (apart || isSentence(first)));
    if (sheet && !thin && !remark) {
      sheet.skipped.push(...above);
      sheet.rows.push(row);
      above = [];
    } else {
      if (sheet && !apart && !isSentence(first)) sheet.skipped.push(row);
      else above.push(row);
    }
  });
  return found.filter((sheet) => sheet.rows.length > 0);
}

/** `Cost (pts)` is the field `cost_pts`. */
function fieldKey(heading: string, position: number): string {
  const key = fold(heading)
    .replace(/'/g, "")
    .replace(/[^\p{L}\p{M}\p{N}_]+/gu, " ")
    .trim()
    .replace(/ /g, "_");
  return key === "" ? (position === 0 ? "name" : `column_${position + 1}`) : key.replace(/^(?=\d)/, "_");
}

function sheetOf({ header, rows, delimiter, skipped }: Found, reading: Reading): DataSheet {
  const long = rows.find((row) => row.cells.slice(header.cells.length).some(Boolean));
  if (long)
    throw reading.fault(
      long,
      `This row has ${long.cells.length} cells, but the header has ${header.cells.length}.`,
      delimiter === "," ? 'If a cell has a comma in it, put it in quotes: "1,5".' : undefined,
    );
  const columns = columnsOf([header, ...rows]);
  if (
    filled(header).slice(1).some(isValue) &&
    columns.slice(1).every((at) => isValue(cellAt(header, at)) === isValue(cellAt(rows[0], at)))
  )
    throw reading.fault(
      header,
      "This sheet has no header: its first row holds values.",
      "Add a row of headings above it, such as Unit, Cost.",
    );
  const fields = columns.map((at, position) => ({
    heading: cellAt(header, at),
    key: fieldKey(cellAt(header, at), position),
  }));
  const twice = fields.find(({ key }, at) => fields.findIndex((other) => other.key === key) < at);
  if (twice)
    throw reading.fault(header, `Two columns would both be the field ${twice.key}.`, "Give each its own heading.");
  const nameless = rows.find((row) => cellAt(row, columns[0]!) === "");
  if (nameless)
    throw reading.fault(nameless, `This row has nothing under "${fields[0]!.heading}", so its record has no name.`);
  for (const row of skipped)
    reading.warn(row, `"${filled(row).join(" ")}" is taken as a heading or a note, not a record.`);
  const cellOf = (row: GridRow, at: number): Cell => {
    const text = cellAt(row, at);
    return { ...readCell(text.replace(/^(\d+) ?\+$/, "$1"), row, cellAt(header, at), delimiter, reading), text };
  };
  return { fields, rows: rows.map((row) => ({ line: row.line, cells: columns.map((at) => cellOf(row, at)) })) };
}

/** Reads a sheet with one record a row. */
export async function readDataSheet(
  file: string,
  bytes: Uint8Array,
  pick: string | undefined,
): Promise<{ sheet: DataSheet; warnings: string[] }> {
  const { found, warnings } = await readPages(file, bytes, false, (pages, reading) => {
    const all = pages.flatMap(findSheets);
    const wide = all.filter(({ header }) => header.cells.length > 1);
    const sheets = picked(wide.length > 0 && pick === undefined ? wide : all, pick, reading);
    if (sheets.length === 0)
      throw reading.fault(
        undefined,
        "No records were found here.",
        "A data sheet needs a row of headings, and then one record a row.",
      );
    if (sheets.length === 1) return sheetOf(sheets[0]!, reading);
    const names = sheets.map(({ names: [name], header }) => (name ? `"${name}"` : `one at line ${header.line}`));
    throw reading.fault(
      undefined,
      `This file holds several tables: ${listed(names)}.`,
      `Pick one by its heading or sheet, as "${file}#Heading".`,
    );
  });
  return { sheet: found, warnings };
}
