// Records found and tested by their names.
import { constant, type Lookup, type Term } from "../../ir/program.js";
import { fromFraction, isLabel, toFloat } from "../../ir/values.js";
import { byStart } from "../../math/band.js";
import { fault } from "../../source/fault.js";
import type { Span } from "../../source/span.js";
import type { Expression } from "../../syntax/tree.js";
import {
  A_LABEL,
  A_WHOLE,
  IN_CELL,
  LABEL,
  listOf,
  may,
  onlyLabel,
  recordsIn,
  SOMETIMES_IN_CELL,
  type Kind,
  type RecordKind,
} from "../kinds.js";
import { nameless, nameRepeated, nameUnknown, NO_SHEET, type Sheet } from "../rulebook.js";
import { everyRow, rowsCalled } from "../sheet-facts.js";
import { gatherList, gatherTotal, walkItems, walkList } from "./comprehension.js";
import { Lowering, type Operand } from "./lowering.js";
import { recordLabels, rowNumbers, rowsOfRecords } from "./sheet-rows.js";

export const namesRecord = ({ term, kind }: Operand): boolean =>
  onlyLabel(kind) || (term.op === "value" && isLabel(term.value));

/** A number from a cell names a record, where the records are named by numbers. Anything else is left as it is. */
export function asRecordName(cx: Lowering, index: Operand, { sheet }: RecordKind, span: Span): Operand {
  if (!may(index.kind, IN_CELL) || sheet === NO_SHEET) return index;
  const numberIn = (cell: Expression): number =>
    cell.kind === "number" ? toFloat(fromFraction(cell.value) ?? NaN) : NaN;
  const ids = sheet.rows.map(({ cells }) => numberIn(cells[0]!));
  if (ids.every(Number.isNaN)) {
    const isId = ({ key }: Sheet["fields"][number], at: number): boolean =>
      /(?:^|_)id$/.test(key) &&
      sheet.rows.some(({ cells }, row) => cells[at]!.kind === "number" && numberIn(cells[at]!) !== row + 1);
    const field = sheet.fields.find(isId);
    if (!field || (index.term.op === "value" && isLabel(index.term.value))) return index;
    throw fault(
      span,
      `This number could be a place in the list, or an id from the column "${field.heading}" of ${sheet.file}.`,
      `For an id, write data ${sheet.name} from "…" by ${field.key}. For a place, add 0 to it.`,
    );
  }
  if (may(index.kind, SOMETIMES_IN_CELL))
    throw fault(
      span,
      `This is an id from a cell on some paths, and on others a place in the list.`,
      "Look the record up on each path.",
    );
  const names = recordLabels(cx, sheet).slice(0, ids.length);
  const byId = new Map<number, number>();
  ids.forEach((id, row) => {
    if (!Number.isNaN(id) && (byId.get(id) ?? names[row]) !== names[row]) throw nameRepeated(sheet, `${id}`, span);
    if (!Number.isNaN(id)) byId.set(id, names[row]!);
  });
  const lookup: Lookup = {
    bands: [...byId].map(([id, result]) => ({ from: id, to: id, result })).sort(byStart),
    labels: names.map((name) => [name, name]),
    clamp: false,
    part: "record",
  };
  return {
    term: cx.apply("lookup", [index.term], span, { lookup, subject: `the sheet "${sheet.name}"` }),
    kind: A_LABEL,
  };
}

/** The one of some rows that has a name. */
export function recordNamed(cx: Lowering, rows: readonly number[], sheet: Sheet, label: Term, span: Span): Operand {
  const names = recordLabels(cx, sheet);
  const known = label.op === "value" && isLabel(label.value) && rows === everyRow(sheet);
  const among = known ? rowsCalled(sheet, cx.book.labels.textOf(label.value)) : rows;
  const labels = [...new Set(among)].map((record) => [names[record - 1]!, record] as const);
  const wanted = labels.filter(([name]) => label.op !== "value" || name === label.value);
  const seen = new Set<number>();
  const twice = wanted.find(([name]) => seen.size === seen.add(name).size);
  if (twice) throw nameRepeated(sheet, cx.book.labels.textOf(twice[0]), span);
  if (label.op === "value" && !names.includes(label.value as number))
    throw nameUnknown(sheet, cx.book.labels.textOf(label.value), span);
  const lookup: Lookup = { bands: [], labels, clamp: false, part: "record" };
  const subject = rows.length === sheet.rows.length ? `the sheet "${sheet.name}"` : "this list";
  return { term: cx.apply("lookup", [label], span, { lookup, subject }), kind: { is: "record", sheet } };
}

/** Where in a list the one record with a name stands. */
export function positionNamed(cx: Lowering, list: Operand, name: Operand, subject: string, span: Span): Operand {
  const [{ sheet }, { term: label }] = [recordsIn(list.kind)!, cx.held(name)];
  if (label.op === "value" && !recordLabels(cx, sheet).includes(label.value as number))
    throw nameUnknown(sheet, cx.book.labels.textOf(label.value), span);
  const names = cx.held(recordAsLabel(cx, list, sheet, span));
  const count = cx.apply("count", [names.term, label], span, { test: "==" });
  const items = { from: constant(1), to: cx.apply("len", [names.term], span), kind: A_WHOLE };
  const position = gatherTotal(
    cx,
    walkItems(cx, () => items, span),
    ({ term: at }) => ({
      term: cx.apply(
        "*",
        [at, cx.apply("==", [cx.apply("item", [names.term, at], span, { inRange: true }), label], span)],
        span,
      ),
      kind: A_WHOLE,
    }),
    span,
  );
  return cx.held({ term: cx.apply("only", [count, label, position.term], span, { subject }), kind: A_WHOLE });
}

/** Puts a value for each row in the place of a record, or of each in a list. */
function mapped(cx: Lowering, records: Operand, values: readonly number[], to: Kind, span: Span): Operand {
  const { term, kind } = rowsOfRecords(cx, records, span);
  const one = (record: Term): Term => cx.apply("item", [constant(values), record], span, { inRange: true });
  if (kind.is !== "list") return { term: one(term), kind: to };
  const walk = walkList(cx, cx.held({ term, kind }), span);
  return {
    term: gatherList(cx, (take) => walk((item) => take({ term: one(item.term), kind: to })), span).term,
    kind: listOf(to),
  };
}

export function recordAsLabel(cx: Lowering, operand: Operand, sheet: Sheet, span: Span): Operand {
  if (sheet === NO_SHEET) throw nameless(span);
  return mapped(cx, operand, recordLabels(cx, sheet), A_LABEL, span);
}

/**
 * Readies two sides for == or in. A record equals its name, and the sheet's row that it came from however its fields
 * were set. Two changed copies are equal only if all their fields are.
 */
export function comparableRecords(cx: Lowering, a: Operand, b: Operand, span: Span): [Operand, Operand] {
  const inner = (kind: Kind): Kind => (kind.is === "list" ? kind.item : kind);
  const ready = (side: Operand, other: Operand): Operand => {
    const [kind, theirs] = [inner(side.kind), inner(other.kind)];
    if (kind.is !== "record") return side;
    if (may(theirs, LABEL)) return recordAsLabel(cx, side, kind.sheet, span);
    if (kind.sheet === NO_SHEET || (kind.own && theirs.is === "record" && theirs.own)) return side;
    if (!cx.editedRows.has(kind.sheet)) return rowsOfRecords(cx, side, span);
    return mapped(cx, side, rowNumbers(cx, kind.sheet), { is: "record", sheet: kind.sheet }, span);
  };
  return [ready(a, b), ready(b, a)];
}
