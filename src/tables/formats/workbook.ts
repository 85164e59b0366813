// The sheets of an .xlsx or .ods workbook, as SheetJS reads them.
import { read, SSF, utils, write, type CellObject, type WorkSheet } from "@e965/xlsx";
import { zipSync, type Unzipped } from "fflate";
import { OddsError } from "../../source/fault.js";
import { UNCALCULATED } from "../cells/damage.js";
import { faultAt, inFile } from "../diagnostics.js";
import { cleaned, MOST_CELLS, withMerges, type Merge, type Page } from "../grid.js";
import type { SheetUsed } from "./hidden.js";
import { withoutEntities, withoutTags } from "./markup.js";
import { looksOf, type Looks, type Run } from "./workbook-looks.js";
import { armyFileIn, partsOf } from "./zip.js";

/** The library's types leave this out. */
const formats = SSF as {
  is_date(code: string): boolean;
  format(code: string, value: number, calendar?: { date1904?: boolean }): string;
};

/** What a format can make of a number that changes its meaning: 3d6, d8+1, D2 and 4+. */
const MEANINGFUL = /^(?:\d*d\d+(?:[-+]\d+)?|[a-z]{1,2}\d+|\d+\+)$/i;
const DAYS_A_YEAR = 366;

const plain = (number: number): string =>
  Number(number.toPrecision(15)).toLocaleString("en", { useGrouping: false, maximumFractionDigits: 20 });

function numberText(value: number, { w = "", z = "" }: CellObject, date1904?: boolean): string {
  const code = String(z);
  // The library drops any text beside the format General.
  const shown = /.General|General./.test(code) ? formats.format(code.replaceAll("General", "0"), value) : w;
  if (MEANINGFUL.test(shown)) return shown;
  if (shown.endsWith("%") && !/["\\] ?%/.test(code)) return `${plain(value * 100)}%`;
  if (!formats.is_date(code)) return plain(value);
  if (value >= DAYS_A_YEAR) return formats.format("yyyy-mm-dd", value, { date1904 });
  // A time is stored as a date at the start of the calendar, or on the day before it.
  return formats.format("[hh]:mm:ss", value < 0 ? value - Math.floor(value) : value);
}

/** In a cell that is struck out as a whole, only the runs with a font of their own may not be. */
function cellText(cell: CellObject, struck: boolean, date1904?: boolean): string {
  const { t, v, w, h = "" } = cell;
  if (struck || /<(?:s|su[pb])>/.test(h)) {
    const seen = struck ? h.replace(/(^|<\/span>)(?:[^<]|<br\/>)+/g, "$1") : h;
    return typeof v === "string" ? cleaned(withoutEntities(withoutTags(seen))) : "";
  }
  if (t === "e") return w ?? "#ERROR!";
  return typeof v === "number" ? numberText(v, cell, date1904) : cleaned(String(v ?? ""));
}

/** A sheet as a page, before its merged cells are filled in. */
type Sheet = Page & { readonly name: string; readonly merges: readonly Merge[] };

function sheetOf(name: string, sheet: WorkSheet, looks: Looks, date1904?: boolean): Sheet {
  const texts = [...new Set([...Object.keys(sheet), ...looks.uncalculated])]
    .filter((address) => /^[A-Z]/.test(address))
    .map((address) => ({
      ...utils.decode_cell(address),
      text: looks.uncalculated.has(address)
        ? UNCALCULATED
        : cellText(sheet[address] as CellObject, looks.struck.has(address), date1904),
    }))
    .filter(({ text }) => text !== "");
  const [height, width] = texts.reduce(
    ([rows, columns], { r, c }) => [Math.max(rows, r + 1), Math.max(columns, c + 1)],
    [0, 0],
  );
  if (height * width > MOST_CELLS)
    throw faultAt(
      undefined,
      "A sheet of this workbook spans over 20,000,000 cells, which is the limit.",
      "Delete any stray cell far from the table.",
    );
  const rows = Array.from({ length: height }, (_, at) => ({ line: at + 1, cells: Array<string>(width).fill("") }));
  for (const { r, c, text } of texts) rows[r]!.cells[c] = text;
  const merges = sheet["!merges"]?.map(({ s, e }) => ({ top: s.r + 1, bottom: e.r + 1, left: s.c, right: e.c })) ?? [];
  const within = (runs: readonly Run[], size: number): number[] =>
    runs.flatMap(([from, to]) => Array.from({ length: Math.min(to + 1, size) - from }, (_, at) => from + at));
  // An .xlsx does not say why a row is hidden. It was by hand if no filter could have done it.
  const isFiltered = (at: number): boolean =>
    looks.filters.some(
      ({ rows: [from, to], tests }) =>
        from < at && at <= to && tests.some(({ column, shows }) => !shows.includes(rows[at]!.cells[column] ?? "")),
    );
  const byHand = new Set(within(looks.hiddenRows, height).filter((at) => !isFiltered(at)));
  return {
    name,
    merges,
    rows: rows.map((row, at) => (byHand.has(at) ? { ...row, hidden: true } : row)),
    hidden: looks.hidden,
    hiddenColumns: within(looks.hiddenColumns, width),
  };
}

function sheetsOf(bytes: Uint8Array, file: string): Sheet[] {
  try {
    // An .ods need have no styles, but the library asks for them.
    const parts: Unzipped = { "styles.xml": new Uint8Array(), ...partsOf(bytes, "workbook") };
    const looks = looksOf(parts);
    const { SheetNames, Sheets, Workbook } = read(zipSync(parts, { level: 0 }), { cellNF: true, cellFormula: false });
    // A sheet that the library could not read is missing, which fails here and so is not passed over.
    return SheetNames.flatMap((name, at) =>
      Sheets[name]!["!type"] === "chart" ? [] : sheetOf(name, Sheets[name]!, looks[at]!, Workbook?.WBProps?.date1904),
    );
  } catch (error) {
    const reason = "This is not an .xlsx or .ods workbook that can be read: it is damaged, or another kind of file.";
    throw inFile(
      error instanceof OddsError
        ? error
        : faultAt(undefined, reason, "Save it again, as .xlsx or CSV if it is a spreadsheet."),
      file,
    );
  }
}

export const workbookPages = (bytes: Uint8Array, file: string): Page[] =>
  sheetsOf(bytes, file).map(({ merges, ...page }) => ({ ...page, rows: withMerges(page.rows, merges) }));

/** A new .xlsx that reads as this workbook did. It has only the sheets that were used, and of what is hidden only what was read. */
export function workbookOfUsed(file: string, bytes: Uint8Array, used: readonly SheetUsed[]): Uint8Array {
  // A zipped roster is no workbook, and goes whole as any other file does.
  if (armyFileIn(bytes)) return bytes;
  const book = utils.book_new();
  for (const { name, rows, merges, hidden, hiddenColumns = [] } of sheetsOf(bytes, file)) {
    const uses = used.filter((use) => use.name === name);
    if (uses.length === 0) continue;
    const [columns, lines] = [new Set(hiddenColumns), new Set(rows.flatMap((row) => (row.hidden ? [row.line] : [])))];
    for (const use of uses) for (const at of use.columns) columns.delete(at);
    for (const use of uses) for (const line of use.lines) lines.delete(line);
    const hasSeen = (unseen: ReadonlySet<number>, from: number, to: number): boolean =>
      from <= to && (!unseen.has(from) || hasSeen(unseen, from + 1, to));
    // A merged cell is seen if any part of it is.
    const isSeen = (line: number, at: number): boolean =>
      (!lines.has(line) && !columns.has(at)) ||
      merges.some(
        ({ top, bottom, left, right }) =>
          top === line && left === at && hasSeen(lines, top, bottom) && hasSeen(columns, left, right),
      );
    const sheet = utils.aoa_to_sheet(
      rows.map(({ line, cells }) => cells.map((text, at) => (text !== "" && isSeen(line, at) ? text : null))),
    );
    sheet["!merges"] = merges.map(({ top, bottom, left, right }) => ({
      s: { r: top - 1, c: left },
      e: { r: bottom - 1, c: right },
    }));
    [sheet["!rows"], sheet["!cols"]] = [[], []];
    for (const row of rows) if (row.hidden) sheet["!rows"][row.line - 1] = { hidden: true };
    for (const at of hiddenColumns) sheet["!cols"][at] = { hidden: true };
    utils.book_append_sheet(book, sheet, name);
    utils.book_set_sheet_visibility(book, name, hidden ? 1 : 0);
  }
  return new Uint8Array(write(book, { type: "array", bookType: "xlsx", compression: true }) as ArrayBuffer);
}
