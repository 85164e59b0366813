// Records with fields of their own: making them, and reading and setting those fields.
import { constant, type Term } from "../../ir/program.js";
import { fault } from "../../source/fault.js";
import { words, type Span } from "../../source/span.js";
import { nearest, suggestion } from "../../source/words.js";
import type { Expression, ExpressionOf, Name } from "../../syntax/tree.js";
import { A_YESNO, covering, isUnseen, kindText, UNSEEN, type Kind, type RecordKind } from "../kinds.js";
import { NO_SHEET } from "../rulebook.js";
import { choose } from "./branches.js";
import { Lowering, operandOf, type Operand, type Settled } from "./lowering.js";
import { needOneKind } from "./needs.js";
import { inTurn } from "./operands.js";
import { columnHasDice, sheetCell } from "./records.js";
import { demandOpen } from "./secrets.js";
import { columnIndex, fieldsSetOn, rowNumbers, rowsOfRecords, setMark, storageOf } from "./sheet-rows.js";

export interface RecordOperand extends Operand {
  readonly kind: RecordKind;
}

function stored(cx: Lowering, { term, kind }: RecordOperand, key: string, holds: Kind, span: Span, value?: Term): Term {
  const { id, column } = storageOf(cx, kind.sheet, key, holds);
  return cx.apply(value ? "withField" : "field", [term, constant(column), ...(value ? [value] : [])], span, {
    fields: [id],
  });
}

export function needRecord(
  { term, kind }: Operand,
  subject: string,
  field: Pick<Name, "text">,
  span: Span,
): RecordOperand {
  if (kind.is === "record") return { term, kind };
  const mend =
    kind.is === "list" ? `Pick one first, as in ${subject}[1].${field.text}, or go through them with for.` : undefined;
  throw fault(span, `Only a record has fields, but ${subject} is ${kindText(kind)}.`, mend);
}

/** Refuses a field that some or all of the records lack. */
export function checkField(
  { sheet, own }: RecordKind,
  { key, text, span }: Pick<Name, "key" | "text"> & { span?: Span },
): void {
  if (own?.get(key)?.sure || columnIndex(sheet, key) >= 0) return;
  const mend = `Give every one of them the field from the start, as in record(${sheet === NO_SHEET ? "…" : "unit"}, ${text}: 0).`;
  if (own?.has(key)) throw fault(span, `Only some of the records that can come here have a field "${text}".`, mend);
  const keys = [...sheet.fields.map((field) => field.key), ...(own?.keys() ?? [])];
  const advice = nearest(text, keys)
    ? suggestion(text, keys)
    : `${suggestion(text, keys) ?? ""} To add one, write record(unit, ${text}: 0).`.trim();
  throw fault(span, `${own || sheet === NO_SHEET ? "This record" : sheet.name} has no field "${text}".`, advice);
}

export function fieldOf(cx: Lowering, record: RecordOperand, field: Name, span: Span): Operand {
  checkField(record.kind, field);
  const [{ sheet }, own] = [record.kind, record.kind.own?.get(field.key)];
  const column = { sheet, at: columnIndex(sheet, field.key) };
  const onSheet = (): Operand => sheetCell(cx, cx.held(rowsOfRecords(cx, record, span)), column, span);
  if (!own) return onSheet();
  const set: Operand = { term: stored(cx, record, field.key, own.kind, span), kind: own.kind };
  if (own.sure) return set;
  const what = `The field "${field.text}"`;
  if (columnHasDice(column))
    return choose(cx, stored(cx, record, setMark(field.key), A_YESNO, span), () => set, onSheet, span, what);
  return { term: set.term, kind: needOneKind(own.kind, cx.apart(onSheet)[0].kind, span, what) };
}

function withField(
  cx: Lowering,
  record: RecordOperand,
  { key, span: place }: Pick<Name, "key" | "span">,
  value: Operand,
  span: Span,
): RecordOperand {
  if (value.kind.is === "bag")
    throw fault(place, "A field cannot hold a bag.", "Give the bag a name of its own, or keep its tokens as a list.");
  const { sheet, own } = record.kind;
  const at = columnIndex(sheet, key);
  let term = stored(cx, record, key, value.kind, span, cx.held(value).term);
  if (at >= 0 && columnHasDice({ sheet, at }))
    term = stored(cx, { ...record, term }, setMark(key), A_YESNO, span, constant(1));
  const kind: RecordKind = { ...record.kind, own: new Map(own).set(key, { kind: value.kind, sure: true }) };
  return { term: cx.shallow({ term, kind }).term, kind };
}

/** A record with one of the fields that it has set to something of the same sort. */
export function withFieldSet(cx: Lowering, record: RecordOperand, field: Name, value: Operand, span: Span): Operand {
  const [{ kind }] = cx.apart(() => fieldOf(cx, record, field, span));
  if (!covering(kind, value.kind))
    throw fault(
      span,
      `The field "${field.text}" holds ${kindText(kind)}, so it cannot be set to ${kindText(value.kind)}.`,
    );
  return withField(cx, record, field, value, span);
}

/** A record that is an input, with fields of its own set from outside. */
export function withOwnFieldsSet(
  cx: Lowering,
  record: Settled,
  fields: ReadonlyMap<string, Settled>,
  span: Span,
): Settled {
  const { term, kind } = [...fields].reduce(
    (sofar, [key, value]) => withField(cx, sofar, { key, span }, operandOf(value), span),
    operandOf(record) as RecordOperand,
  );
  return { value: cx.evaluate([], term), kind };
}

export function lowerCopy(cx: Lowering, node: Expression): RecordOperand {
  const { term, kind } = cx.lower(node);
  if (kind.is === "record" || isUnseen(kind)) return { term, kind: kind as RecordKind };
  const mend =
    kind.is === "list"
      ? `Copy each in turn: [record(unit, markers: 0) for unit in ${words(node.span)}].`
      : "Write each field with its name, as in record(wounds: 2).";
  throw fault(node.span, `record copies a record, but ${words(node.span)} is ${kindText(kind)}.`, mend);
}

export function lowerRecord(cx: Lowering, { base, fields, span }: ExpressionOf<"record">): Operand {
  const blank: RecordOperand = { term: constant(0), kind: { is: "record", sheet: NO_SHEET } };
  const [start, ...values] = inTurn(cx, [
    () => (base ? lowerCopy(cx, base) : blank),
    ...fields.map(
      ([name, value]) =>
        () =>
          demandOpen(cx, cx.lower(value), name.text, value.span),
    ),
  ]);
  if (isUnseen(start!.kind)) return start!;
  // Getting at the original may fault, though only a new field is read.
  const original = cx.held(start!) as RecordOperand;
  return fields.reduce((record, [name], at) => withField(cx, record, name, values[at]!, span), original);
}

export function lowerField(cx: Lowering, { of, field, span }: ExpressionOf<"field">): Operand {
  const record = cx.lower(of);
  if (isUnseen(record.kind)) return { term: constant(0), kind: UNSEEN };
  return fieldOf(cx, needRecord(record, words(of.span), field, span), field, span);
}

/** Two inputs on one row keep their fields apart, so that a changed unit can meet its old self. */
export function withEditedFields(cx: Lowering, { key, span }: Name, record: Settled): Settled {
  if (record.kind.is !== "record") return record;
  const [{ sheet }, fields] = [record.kind, fieldsSetOn(cx.overrides, key)];
  if (record.kind.own) return withOwnFieldsSet(cx, record, fields, span);
  if (fields.size === 0 && !cx.editedCells.get(sheet)?.has(record.value as number)) return record;
  const edited = [
    ...(cx.editedRows.get(sheet) ?? []),
    { row: rowNumbers(cx, sheet)[(record.value as number) - 1]!, fields },
  ];
  cx.editedRows.set(sheet, edited);
  return { value: sheet.rows.length + edited.length, kind: record.kind };
}
