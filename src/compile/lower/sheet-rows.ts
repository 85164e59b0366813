// A sheet as one set-up sees it: its rows, the cells that inputs and questions have changed, and how fields are stored.
import { constant } from "../../ir/program.js";
import { ROW } from "../../ir/records.js";
import type { List, Value } from "../../ir/values.js";
import { memo, memoOf } from "../../source/memo.js";
import type { Span } from "../../source/span.js";
import { A_WHOLE, asOnSheet, recordsIn, type Column, type Kind } from "../kinds.js";
import type { Rulebook, Sheet } from "../rulebook.js";
import { everyRow, hasDice, rowNames } from "../sheet-facts.js";
import type { Lowering, Operand, Overrides, Settled } from "./lowering.js";

/** Something of each row, followed by the same for the records that inputs have added. */
function withAdded<T>(cx: Lowering, sheet: Sheet, ofRows: readonly T[]): readonly T[] {
  const added = cx.editedRows.get(sheet);
  return added ? ofRows.concat(added.map(({ row }) => ofRows[row - 1]!)) : ofRows;
}

/** For each record number, counted from 1, the sheet's row that it stands for. */
export const rowNumbers = (cx: Lowering, sheet: Sheet): readonly number[] => withAdded(cx, sheet, everyRow(sheet));

export const recordNames = (cx: Lowering, sheet: Sheet): readonly string[] => withAdded(cx, sheet, rowNames(sheet));

const rowLabels = memo<Rulebook, Sheet, readonly number[]>();

export function recordLabels(cx: Lowering, sheet: Sheet): readonly number[] {
  const { book } = cx;
  return withAdded(
    cx,
    sheet,
    rowLabels(book, sheet, () => rowNames(sheet).map((name) => book.labels.valueOf(name))),
  );
}

/** The fields that are set on one input. */
export function fieldsSetOn({ inputs }: Overrides, key: string): Map<string, Settled> {
  const edits = [...inputs].filter(([name]) => name.startsWith(`${key}.`));
  return new Map(edits.map(([name, value]) => [name.slice(key.length + 1), value]));
}

/** The sheet's row that a record stands for, unless it has fields of its own. */
export function plainRow(cx: Lowering, sheet: Sheet, record: number): number | undefined {
  const own = cx.editedRows.get(sheet)?.[record - sheet.rows.length - 1];
  return !own ? record : own.fields.size === 0 ? own.row : undefined;
}

export function editOf(cx: Lowering, sheet: Sheet, record: number, column: number): Settled | undefined {
  const [{ key }, added] = [sheet.fields[column]!, cx.editedRows.get(sheet)?.[record - sheet.rows.length - 1]];
  // A cell that is set is seen by every record of its row, but for an input with that field set for itself.
  const edit =
    added?.fields.get(key) ??
    cx.setCells
      .get(sheet)
      ?.get(added?.row ?? record)
      ?.get(key) ??
    cx.editedCells.get(sheet)?.get(record)?.get(key);
  const tried = cx.overrides.column;
  if (edit || tried?.sheet !== sheet || tried.at !== column) return edit;
  return tried.cellAt(rowNumbers(cx, sheet)[record - 1]!);
}

const asWritten = memo<Sheet, number, List>();

/** What a column holds for each row, with 0 for dice, before any field is set. */
export function writtenValues(cx: Lowering, { sheet, at }: Column): List {
  return asWritten(sheet, at, () =>
    sheet.rows.map(({ cells }) => (hasDice(cells[at]!) ? 0 : cx.evaluate([], cx.lower(cells[at]!).term))),
  );
}

/** The records whose cells in a column are set, or tried by `price`, with their values. */
export function editsIn(cx: Lowering, { sheet, at }: Column): (readonly [number, Value])[] {
  const added = (cx.editedRows.get(sheet) ?? []).map((_, index) => sheet.rows.length + index + 1);
  const tried = cx.overrides.column?.sheet === sheet && cx.overrides.column.at === at;
  const edited = [cx.setCells, cx.editedCells].flatMap((cells) => [...(cells.get(sheet)?.keys() ?? [])]);
  return [...(tried ? everyRow(sheet) : new Set(edited)), ...added].flatMap((record) => {
    const edit = editOf(cx, sheet, record, at);
    return edit ? [[record, edit.value] as const] : [];
  });
}

/** What a column holds for each record, with 0 for dice. */
export function columnValues(cx: Lowering, column: Column): List {
  const [written, edits] = [withAdded(cx, column.sheet, writtenValues(cx, column)), editsIn(cx, column)];
  return edits.reduce((values, [record, value]) => values.with(record - 1, value), written);
}

/** How a field is kept: its id, and what it holds for each row until it is set. */
export interface FieldStorage {
  readonly id: number;
  readonly column: List;
  readonly onSheet: boolean;
}

export const columnIndex = (sheet: Sheet, key: string): number => sheet.fields.findIndex((field) => field.key === key);

const fieldsOf = memoOf<Rulebook, [Sheet, string][]>(() => []);

/** A field has the same id in every set-up, since an input's value is worked out in one and used in another. */
function idOf(book: Rulebook, sheet: Sheet, name: string): number {
  const fields = fieldsOf(book);
  return fields.findIndex(([other, key]) => other === sheet && key === name) + 1 || fields.push([sheet, name]);
}

/** A cell's dice are rolled afresh at each reading until the field is set. This hidden field says that it has a value. */
export const setMark = (key: string): string => `${key}?`;

/** A cell with no dice has a value from the start, so setting it to that same value leaves its record equal to what it was. */
function marksAtFirst(cx: Lowering, column: Column): List {
  const { sheet, at } = column;
  const written = sheet.rows.map(({ cells }) => Number(!hasDice(cells[at]!)));
  return editsIn(cx, column).reduce((marks, [record]) => marks.with(record - 1, 1), withAdded(cx, sheet, written));
}

export function storageOf(cx: Lowering, sheet: Sheet, key: string, kind: Kind): FieldStorage {
  const known = cx.storage.get(sheet) ?? cx.storage.set(sheet, new Map()).get(sheet)!;
  const [at, isList] = [columnIndex(sheet, key), kind.is === "list"];
  const name = isList ? `${key}[]` : key;
  if (!known.has(name)) {
    const id = idOf(cx.book, sheet, name);
    const onSheet = at >= 0 && !isList;
    const marked = sheet.fields.findIndex((field) => setMark(field.key) === key);
    const unset = marked >= 0 ? marksAtFirst(cx, { sheet, at: marked }) : [isList ? [] : 0];
    known.set(name, { id, onSheet, column: onSheet ? columnValues(cx, { sheet, at }) : unset });
  }
  return known.get(name)!;
}

/** A record, or a list of them, as it stands on its sheet. */
export function rowsOfRecords(cx: Lowering, { term, kind }: Operand, span: Span): Operand {
  if (!cx.book.hasOwnRecords || kind.is === "bag" || !recordsIn(kind)) return { term, kind };
  if (kind.is === "record" && kind.rows?.length === 1) {
    // Getting at the record may fault, though its row is known.
    if (term.op !== "slot")
      cx.held({ term: cx.apply("field", [term, constant([0])], span, { fields: [ROW] }), kind: A_WHOLE });
    return { term: constant(kind.rows[0]!), kind: asOnSheet(kind) };
  }
  return { term: cx.apply("field", [term, constant([0])], span, { fields: [ROW] }), kind: asOnSheet(kind) };
}
