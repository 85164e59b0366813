// A cell that lists several things, read as a list of labels.
import type { Term } from "../../ir/program.js";
import { isLabel, labelValue, type List, type Value } from "../../ir/values.js";
import { fault } from "../../source/fault.js";
import { memo, memoOf } from "../../source/memo.js";
import { placeText, type Span } from "../../source/span.js";
import { fold, nearest } from "../../source/words.js";
import { entriesOf } from "../../tables/cells/entries.js";
import { rated, spellingsOf } from "../../tables/cells/ratings.js";
import { A_LABEL, listOf } from "../kinds.js";
import type { Lowering, Operand } from "./lowering.js";
import { columnValues, editsIn, writtenValues } from "./sheet-rows.js";

export const knownLabel = ({ term }: Operand): number | undefined =>
  term.op === "value" && isLabel(term.value) ? (term.value as number) : undefined;

const labelsAmong = memoOf((values: List): readonly number[] => [...new Set(values.filter(isLabel) as number[])]);

/** Every label that an operand may be: those of its column where it has one, and otherwise any at all. */
export function labelsOf(cx: Lowering, { kind }: Pick<Operand, "kind">): readonly number[] {
  const { labels } = cx.book;
  if (kind.is !== "single" || !kind.column) return labels.texts.map((_, id) => labelValue(id));
  return labelsAmong((editsIn(cx, kind.column).length > 0 ? columnValues : writtenValues)(cx, kind.column));
}

/** What some work gives for a label, as a look-up where the label is only known in play. */
export function byLabel(
  cx: Lowering,
  label: Term,
  among: readonly number[],
  work: (text: string) => Value | undefined,
  subject: string,
  span: Span,
): Term {
  const known = label.op === "value" && isLabel(label.value) ? [label.value as number] : among;
  const labels = known.flatMap((each) => {
    const result = work(cx.book.labels.textOf(each));
    return result === undefined ? [] : [[each, result] as const];
  });
  return cx.apply("lookup", [label], span, { lookup: { bands: [], labels, clamp: false, part: "record" }, subject });
}

/** A cell's keywords, as a list of labels. */
export function keywordsOf(cx: Lowering, cell: Operand, span: Span): Operand {
  const entries = (text: string): Value => entriesOf(text).map((entry) => cx.book.labels.make(entry));
  return {
    term: byLabel(cx, cell.term, labelsOf(cx, cell), entries, "this list of keywords", span),
    kind: listOf(A_LABEL),
  };
}

/** Every label that is `in` a cell: its keywords, with their ratings and without. */
export function spellingsIn(cx: Lowering, cell: Operand, span: Span): Operand {
  const spellings = (text: string): Value =>
    entriesOf(text)
      .flatMap(spellingsOf)
      .map((each) => cx.book.labels.valueOf(each));
  return {
    term: byLabel(cx, cell.term, labelsOf(cx, cell), spellings, "this list of keywords", span),
    kind: listOf(A_LABEL),
  };
}

/** A keyword may have lost its last bearer, so one that no row has is a fault only if it is all but spelt as another. */
function doubtAbsent(cx: Lowering, { kind }: Operand, keyword: string, span: Span): void {
  const column = kind.is === "single" ? kind.column : undefined;
  const cells = column ? column.sheet.rows.map(({ texts }) => texts[column.at]!) : [...cx.book.labels.inCells];
  const names = new Set(cells.flatMap(entriesOf).map((entry) => rated(entry).name));
  const { name } = rated(keyword);
  if ([...names].some((other) => fold(other) === fold(name))) return;
  const absent = column
    ? `No row of ${column.sheet.file} has "${keyword}" under "${column.sheet.fields[column.at]!.heading}"`
    : `No sheet has the keyword "${keyword}"`;
  const near = nearest(name, names, name.length < 10 ? 1 : 2);
  if (near !== undefined) throw fault(span, `${absent}.`, `Did you mean "${near}"?`);
  cx.warnings.add(`${placeText(span)}: ${absent}, so it never applies.`);
}

const bearing = memo<readonly number[], string, readonly number[]>();

/** The labels that a cell may be, and that have a keyword. */
export function bearersOf(cx: Lowering, cell: Operand, keyword: string, span: Span): readonly number[] {
  const [{ labels }, among] = [cx.book, labelsOf(cx, cell)];
  const bearers = bearing(among, keyword, () => {
    const all = new Set(labels.bearersOf(keyword));
    return among.filter((label) => all.has(label));
  });
  // Where a cell could be any label, the keyword as it is asked for is one of them.
  const isAsked = (label: number): boolean =>
    !labels.inCells.has(labels.textOf(label)) && label === labels.valueOf(keyword);
  const fromSheet = cell.kind.is === "single" && cell.kind.cells !== undefined;
  if (fromSheet && (cell.kind.column ? bearers.length === 0 : bearers.every(isAsked)))
    doubtAbsent(cx, cell, keyword, span);
  return bearers;
}
