// Reads a sheet with one record a row, such as a roster.
import { OddsError } from "../../source/fault.js";
import { fold, listed, plural, suggestion } from "../../source/words.js";
import { holdsCodes, isBareDie, readCell, type CellValue } from "../cells/cells.js";
import { DAMAGE_MEND, isDamaged, isSheetError, UNCALCULATED } from "../cells/damage.js";
import { measured, withoutMarks } from "../cells/units.js";
import { Diagnostics, faultAt } from "../diagnostics.js";
import { shortRow } from "../formats/aligned.js";
import { hiddenHeadings, pagesInSight, withColumnsHidden, withRowsHidden, type SheetUsed } from "../formats/hidden.js";
import { readPages } from "../formats/pages.js";
import { groupsOf } from "../formats/records.js";
import { cellAt, columnOf, columnsOf, filled, type GridRow, type Page } from "../grid.js";
import { findSheets, headedColumns, isValue, type FoundSheet } from "../locate/find-sheets.js";
import { picked } from "../pick.js";
import { facesIn, listsFaces } from "./face-lists.js";
import { fieldKey } from "./field-key.js";

export interface Field {
  readonly key: string;
  readonly heading: string;
  /** Whether the analysis never reads it, so that it must stay out of what is handed to others. */
  readonly unread?: boolean;
}

/** In a column that lists faces, as `4,5,6`, a cell has its `faces` too. */
export type SheetCell = CellValue & { readonly faces?: readonly number[] };

export interface DataSheet {
  readonly fields: readonly Field[];
  readonly rows: readonly { readonly line: number; readonly cells: readonly SheetCell[] }[];
}

export interface SheetRequest {
  /** The column that names the records, where that is not the first. With null they need no names, as in a log of plays. */
  readonly by?: string | null;
  /** Whether the analysis names a column. A hidden one is read only then. */
  readonly names?: (field: Field) => boolean;
}

type NamedBy = SheetRequest["by"];

/** A sheet that has been found, with the page that it is on as the file has it. */
type PlacedSheet = FoundSheet & { readonly page: Page; readonly shown: readonly number[]; readonly line: number };

/** Headings that repeat are numbered from the left: `range`, `range_2`. A column with none never takes another's name. */
function fieldsOf(header: GridRow, columns: readonly number[]): DataSheet["fields"] {
  const written = new Set(header.cells.filter(Boolean).map((heading) => fieldKey(heading, 1)));
  const keys = new Map(columns.map((at, position) => [at, fieldKey(cellAt(header, at), position)]));
  if (written.has("name") && !/[\p{L}\p{N}]/u.test(cellAt(header, columns[0]!))) keys.set(columns[0]!, "column_1");
  const taken = new Set<string>();
  for (const at of columns.toSorted((a, b) => a - b)) {
    let key = keys.get(at)!;
    for (let count = 2; taken.has(key) || (key !== keys.get(at) && written.has(key)); count++)
      key = `${keys.get(at)}_${count}`;
    keys.set(at, key);
    taken.add(key);
  }
  return columns.map((at) => ({ heading: cellAt(header, at), key: keys.get(at)! }));
}

/** A rule that reads one of two columns with the same heading may have meant the other. */
function warnOfRepeats(header: GridRow, fields: DataSheet["fields"], diagnostics: Diagnostics): void {
  const headed = fields.filter(({ heading }) => /[\p{L}\p{N}]/u.test(heading));
  for (const twins of groupsOf(headed, ({ heading }) => fieldKey(heading, 1)).values())
    if (twins.length > 1 && twins.some(({ unread }) => !unread))
      diagnostics.warn(
        header,
        `${twins.length} columns are headed "${twins[0]!.heading}". From the left, they are the fields ${listed(twins.map(({ key }) => key).sort())}.`,
      );
}

const unnamed = ({ line }: GridRow): string => `Line ${line}`;

function checkShape(
  { header, rows, delimiter }: FoundSheet,
  columns: readonly number[],
  by: NamedBy,
  diagnostics: Diagnostics,
): void {
  const commaMend = delimiter === "," ? 'If a cell has a comma in it, put it in quotes: "1,5".' : undefined;
  const long = rows.find((row) => row.cells.slice(header.cells.length).some(Boolean));
  if (long)
    throw faultAt(
      long,
      `This row has ${long.cells.length} cells, but the header has ${header.cells.length}.`,
      commaMend,
    );
  // A short row that ends in a value, where the last column holds words, only lacks its remark.
  const endsInWords = !rows.some((row) => isValue(cellAt(row, header.cells.length - 1)));
  const isShort = ({ cells }: GridRow): boolean =>
    cells.length < header.cells.length &&
    !(endsInWords && cells.length === header.cells.length - 1 && isValue(cells.at(-1)!));
  const short = delimiter === " " ? rows.find(isShort) : undefined;
  if (short) throw shortRow(short, header.cells.length);
  const likeFirstRecord = columns.slice(1).every((at) => isValue(cellAt(header, at)) === isValue(cellAt(rows[0], at)));
  if (likeFirstRecord && filled(header).slice(1).some(isValue))
    throw faultAt(
      header,
      "This sheet has no header: its first row holds values.",
      "Add a row of headings above it, such as Unit, Cost.",
    );
  for (const row of by === null ? [] : rows.filter((each) => cellAt(each, columns[0]!) === "")) {
    const lacks = `This row has nothing under "${cellAt(header, columns[0]!)}"`;
    // Under a name that is merged downwards, it is more likely the rest of that record than one of its own.
    if (row.merged?.[columns[0]!]) throw faultAt(row, `${lacks} but a merged cell.`, "Give each record one row.");
    diagnostics.warn(
      row,
      `${lacks}, so it is a record called "${unnamed(row)}". If another column has the names, put by and its heading after the file's name.`,
    );
  }
  // A stray separator pushes a row's last cell into the padding beyond the headings.
  const lastHeaded = header.cells.findLastIndex(Boolean);
  const pushed = rows.find((row) => row.cells.slice(lastHeaded + 1).some(isValue));
  if (pushed)
    diagnostics.warn(pushed, `This row has a value beyond the last heading. ${commaMend ?? "Has it slipped?"}`);
}

/** A cell that a spreadsheet spoiled is a label, and so a fault only when a number is needed from it. */
function cellOf(row: GridRow, at: number, { header, delimiter }: FoundSheet, diagnostics: Diagnostics): CellValue {
  const [text, heading] = [cellAt(row, at), cellAt(header, at)];
  if (isSheetError(text) && text !== UNCALCULATED) return { is: "label", text };
  if (isDamaged(text)) {
    if (!/date|added|updated|changed|created|revised|time/i.test(heading))
      diagnostics.warn(
        row,
        `"${text}" under "${heading}" may be 1-2 or 3:1 turned into a date or time. ${DAMAGE_MEND}`,
      );
    return { is: "label", text };
  }
  return { ...readCell(withoutMarks(text), row, heading, delimiter), text };
}

/** A column's cells. `6"` is 6 only where the column has no other unit, for 15 cm is not more than 12". */
function columnCells(found: FoundSheet, at: number, holdsNames: boolean, diagnostics: Diagnostics): CellValue[] {
  const { header, rows, delimiter } = found;
  const heading = cellAt(header, at);
  // A large sheet says the same few things many times.
  const firstRows = new Map<string, GridRow>();
  for (const row of rows) if (!firstRows.has(cellAt(row, at))) firstRows.set(cellAt(row, at), row);
  const known = new Map([...firstRows].map(([text, row]) => [text, cellOf(row, at, found, diagnostics)]));
  const cells = [...known.values()];
  // Among numbers an error is a fault when it is used. Among words it would just fail every test.
  const spoilt =
    cells.every(({ is }) => is === "label") && !cells.some(({ text }) => measured(text))
      ? cells.find(({ text }) => isSheetError(text))
      : undefined;
  if (spoilt)
    throw faultAt(
      firstRows.get(spoilt.text),
      `"${spoilt.text}" under "${heading}" is a spreadsheet's error.`,
      "Mend the formula, or type what it should be.",
    );
  if (!cells.some(({ is }) => is === "number") && cells.every(({ text }) => !/^\d+d/i.test(text)) && holdsCodes(cells))
    for (const { text } of cells) if (isBareDie(text)) known.set(text, { is: "label", text });
  const measures = [...(holdsNames ? [] : firstRows)].flatMap(([text, row]) => {
    const measure = measured(text);
    return measure ? [{ ...measure, text, row }] : [];
  });
  const other = measures.find(({ unit }) => unit !== measures[0]!.unit);
  if (other)
    diagnostics.warn(
      other.row,
      `"${heading}" has both ${measures[0]!.text} and ${other.text}, so they are read as labels. Write the column in one unit.`,
    );
  for (const { amount, text, row } of other ? [] : measures)
    known.set(text, { ...readCell(amount, row, heading, delimiter), text });
  return rows.map((row) =>
    holdsNames && cellAt(row, at) === "" ? { is: "label", text: unnamed(row) } : known.get(cellAt(row, at))!,
  );
}

/** The columns, with the one that names the records first. */
function namesFirst(columns: number[], header: GridRow, by: NamedBy): number[] {
  // Working figures to the left, past an empty column, are no names.
  const start = columns.findIndex((at) => at === headedColumns(header)[0]);
  const afterFigures =
    start > 0 &&
    columns[start - 1]! + 1 < columns[start]! &&
    columns.slice(0, start).every((at) => !/\p{L}/u.test(cellAt(header, at)));
  // Nor is an export's row number, which has no heading, where another column is headed Name.
  const named = columns.find((at) => cellAt(header, columns[0]!) === "" && fold(cellAt(header, at)) === "name");
  if (by === undefined && named !== undefined) return [named, ...columns.filter((at) => at !== named)];
  if (typeof by !== "string") return afterFigures ? [...columns.slice(start), ...columns.slice(0, start)] : columns;
  const fields = fieldsOf(header, columns);
  const at = fields.findIndex(({ key, heading }) => key === fold(by) || fold(heading) === fold(by));
  if (at >= 0) return [columns[at]!, ...columns.toSpliced(at, 1)];
  const keys = fields.map(({ key }) => key);
  throw faultAt(header, `There is no column "${by}" to name the records by.`, suggestion(by, keys));
}

/** A hidden column that is read does not take over the naming of the records. */
function hiddenLast(columns: readonly number[], { page, shown }: PlacedSheet): number[] {
  const gone = page.hiddenColumns?.filter((at) => !shown.includes(at)) ?? [];
  const hidden = shown.map((at) => at - gone.filter((other) => other < at).length);
  return columns.toSorted((a, b) => Number(hidden.includes(a)) - Number(hidden.includes(b)));
}

function sheetOf(found: PlacedSheet, { by, names }: SheetRequest, diagnostics: Diagnostics): DataSheet {
  const { header, rows, skipped, headerLike, page } = found;
  const columns = namesFirst(hiddenLast(columnsOf([header, ...rows]), found), header, by);
  checkShape(found, columns, by, diagnostics);
  const fields = fieldsOf(header, columns).map((field, position) =>
    (position === 0 && by !== null) || !names || names(field) ? field : { ...field, unread: true },
  );
  warnOfRepeats(header, fields, diagnostics);
  for (const { line, text } of page.warnings ?? []) diagnostics.warn(line ? { line } : undefined, text);
  // A handout shows the warnings, so they quote no column that it leaves out.
  const unread = columns.filter((_, position) => fields[position]!.unread);
  const quoted = ({ cells }: GridRow): string => cells.filter((cell, at) => cell && !unread.includes(at)).join(" ");
  for (const row of skipped.filter(quoted))
    diagnostics.warn(row, `"${quoted(row)}" is taken as a heading or a note, not a record.`);
  for (const row of headerLike)
    diagnostics.warn(row, `"${quoted(row)}" is taken as a record. If it is a header, put a blank row above it.`);
  const end = page.rows.find((row) => row.line > rows.at(-1)!.line && !row.hidden)?.line ?? Infinity;
  const hidden = page.rows.filter(
    (row) => row.hidden && header.line < row.line && row.line < end && filled(row).length > 0,
  );
  if (hidden.length > 0)
    diagnostics.warn(
      hidden[0],
      `${plural(hidden.length, "hidden row is", "hidden rows are")} left out: ${listed(hidden.map(({ line }) => `${line}`))}. Show a row to have it read.`,
    );
  const lists = listsFaces(columns.map((at) => columnOf(rows, at)));
  const read = columns.map((at, position): SheetCell[] => {
    const [texts, holdsNames] = [columnOf(rows, at), position === 0 && by !== null];
    const labels = (): SheetCell[] => texts.map((text) => ({ is: "label", text }));
    if (lists[position] && !holdsNames)
      return texts.every(facesIn) ? labels().map((cell) => ({ ...cell, faces: facesIn(cell.text) })) : labels();
    // What is amiss in a column that is never read is nobody's concern.
    const { unread: idle } = fields[position]!;
    try {
      return columnCells(found, at, holdsNames, idle ? new Diagnostics(diagnostics.file) : diagnostics);
    } catch (error) {
      if (idle && error instanceof OddsError) return labels();
      throw error;
    }
  });
  return { fields, rows: rows.map(({ line }, at) => ({ line, cells: read.map((cells) => cells[at]!) })) };
}

/** The sheets of a page, without its hidden rows, and with only those hidden columns that are named. */
function sheetsInSight(page: Page, { by, names }: SheetRequest): PlacedSheet[] {
  const find = (shown: readonly number[]): PlacedSheet[] =>
    findSheets(withRowsHidden(withColumnsHidden(page, shown))).map((sheet) => ({
      ...sheet,
      page,
      shown,
      line: sheet.header.line,
    }));
  const seen = find([]);
  const isNamed = (field: Field): boolean =>
    [field.key, fold(field.heading)].includes(fold(by ?? "")) || (names?.(field) ?? false);
  // Where a column in sight has the same heading, that is the one meant.
  const taken = new Set(seen.flatMap(({ header }) => header.cells.map(fieldKey)));
  const headers = seen.map(({ header }) => header);
  const shown = hiddenHeadings(page, headers).flatMap(([at, heading]) => {
    const key = fieldKey(heading, at);
    return heading !== "" && !taken.has(key) && isNamed({ key, heading }) ? [at] : [];
  });
  return shown.length > 0 ? find(shown) : seen;
}

/** Leaves out plain lists, and a preamble of pairs such as "Version, 2" above a wider sheet. */
function likelySheets(all: readonly PlacedSheet[], diagnostics: Diagnostics): readonly PlacedSheet[] {
  const wide = all.filter(({ header }) => header.cells.length > 1);
  const [first, second] = wide;
  if (!first || !second) return first ? wide : all;
  const isPreamble =
    filled(first.header).length === 2 &&
    filled(second.header).length > 2 &&
    first.header.marked === undefined &&
    first.header.line < second.header.line &&
    [first.header, ...first.rows].some((row) => /^(?:title|author|version|date|exported)|:$/i.test(filled(row)[0]!));
  if (isPreamble) diagnostics.warn(first.header, `The lines above line ${second.header.line} are taken as a preamble.`);
  return isPreamble ? wide.slice(1) : wide;
}

const cornerOf = ({ header }: FoundSheet): string => filled(header)[0]!;

/** A sheet goes by the heading of its first column too, where that is no other's name. */
function withCorners(all: readonly PlacedSheet[]): PlacedSheet[] {
  const taken = new Set(all.flatMap(({ names }) => names.map(fold)));
  return all.map((sheet) =>
    taken.has(fold(cornerOf(sheet))) ? sheet : { ...sheet, names: [...sheet.names, cornerOf(sheet)] },
  );
}

/** What picks one sheet and no other. */
function pickOf(sheet: PlacedSheet, all: readonly PlacedSheet[]): string {
  const others = new Set(all.flatMap((other) => (other === sheet ? [] : other.names.map(fold))));
  return sheet.names.find((name) => !others.has(fold(name))) ?? `line ${sheet.line}`;
}

const sheetsIn = (pages: readonly Page[], pick: string | undefined, request: SheetRequest): PlacedSheet[] =>
  withCorners(pagesInSight(pages, pick).flatMap((page) => sheetsInSight(page, request)));

/** What picks each of a file's data sheets. */
export async function dataSheetNames(file: string, bytes: Uint8Array): Promise<string[]> {
  const { found } = await readPages(file, bytes, false, (pages, diagnostics) => {
    const all = sheetsIn(pages, undefined, {});
    return likelySheets(all, diagnostics).map((sheet) => pickOf(sheet, all));
  });
  return found;
}

export async function readDataSheet(
  file: string,
  bytes: Uint8Array,
  pick: string | undefined,
  request: SheetRequest = {},
): Promise<{ sheet: DataSheet; warnings: string[]; used: SheetUsed[] }> {
  const { found, warnings } = await readPages(file, bytes, false, (pages, diagnostics) => {
    const all = sheetsIn(pages, pick, request);
    const main = all.filter(({ page }) => page.records !== "minor");
    const sheets = pick === undefined ? likelySheets(main, diagnostics) : picked(all, pick);
    const [only] = sheets;
    if (!only)
      throw faultAt(
        undefined,
        "No records were found here.",
        "A data sheet needs a row of headings, and then one record a row.",
      );
    const used = [{ name: only.page.name, columns: only.shown, lines: [] }];
    if (sheets.length === 1) return { sheet: sheetOf(only, request, diagnostics), used };
    const picks = sheets.map((sheet) => pickOf(sheet, all));
    throw faultAt(
      undefined,
      `This file holds several tables: ${listed(picks.map((name) => `"${name}"`))}.`,
      `Pick one by its heading or sheet, as "${file}#${picks[0]}".`,
    );
  });
  return { ...found, warnings };
}
