// Cells that list several things: a unit's keywords, and an army's units.
import { constant } from "../../ir/program.js";
import { rowOf } from "../../ir/records.js";
import { isLabel, type List, type Value } from "../../ir/values.js";
import { fault, OddsError } from "../../source/fault.js";
import { memo } from "../../source/memo.js";
import { placeText, words, type Span } from "../../source/span.js";
import { fold, suggestion } from "../../source/words.js";
import type { Expression, ExpressionOf } from "../../syntax/tree.js";
import { listInWords, Muster, musterOf } from "../army-text.js";
import { builtinNamed, checkArity } from "../builtins.js";
import { A_YESNO, isUnseen, kindText, LABEL, listOf, may, onlyLabel, recordsIn, type Column } from "../kinds.js";
import { NO_SHEET, type DeclaredInput, type Sheet } from "../rulebook.js";
import { bearersOf, byLabel, knownLabel, labelsOf, spellingsIn } from "./keywords.js";
import type { Lowering, Operand, Settled } from "./lowering.js";
import { lowerAll } from "./operands.js";
import { recordNames, rowNumbers } from "./sheet-rows.js";

type Binary = ExpressionOf<"binary">;

const holding = memo<readonly number[], string, readonly number[]>();

/** Those of some labels that list a keyword. */
function holdersOf(cx: Lowering, among: readonly number[], keyword: string): readonly number[] {
  return holding(among, keyword, () => {
    const listing = new Set(cx.book.labels.listingOf(keyword));
    return among.filter((label) => listing.has(label));
  });
}

export function hasKeyword(cx: Lowering, keyword: Operand, cell: Operand, { left, right, span }: Binary): Operand {
  const known = knownLabel(keyword);
  if (known === undefined)
    return { term: cx.apply("in", [keyword.term, spellingsIn(cx, cell, right.span).term], span), kind: A_YESNO };
  const bearers = bearersOf(cx, cell, cx.book.labels.textOf(known), left.span);
  return { term: cx.apply("in", [cell.term, constant(bearers)], span), kind: A_YESNO };
}

/** A whole cell is tested against a word that some cells have among others. */
export function warnOfKeyword(
  cx: Lowering,
  keyword: Operand,
  cell: Pick<Operand, "kind">,
  { operator, right, span }: Binary,
): void {
  const [{ labels }, known] = [cx.book, knownLabel(keyword)];
  if (known === undefined || cell.kind.is !== "single" || !cell.kind.column) return;
  const missed = holdersOf(cx, labelsOf(cx, cell), labels.textOf(known)).find((label) => label !== known);
  if (missed === undefined) return;
  const [text, field] = [labels.textOf(known), cell.kind.column.sheet.fields[cell.kind.column.at]!.key];
  const doubt = `tests the whole cell, so "${labels.textOf(missed)}" does not count as "${text}".`;
  const mend = `For one keyword among several, write "${text}" in unit.${field}, with no square brackets.`;
  // With == the whole cell can be meant, but a list of cells is only ever a slip for their keywords.
  if (operator === "in" && right.kind === "list") throw fault(span, `This ${doubt}`, mend);
  cx.warnings.add(`${placeText(span)} ${doubt} ${mend}`);
}

const musters = memo<List, Sheet, Muster<Value>>();

export function lowerArmy(cx: Lowering, first: Expression, { args, span }: ExpressionOf<"call">): Operand {
  const [text, roster] = lowerAll(cx, args) as [Operand, Operand];
  if (!may(text.kind, LABEL))
    throw fault(
      first.span,
      `army needs a list of units in words, but ${words(first.span)} is ${kindText(text.kind)}.`,
      'Write army("6 Levy, Spearmen", units).',
    );
  const item = roster.kind.is === "list" ? roster.kind.item : undefined;
  if (item?.is !== "record" || item.sheet === NO_SHEET || roster.term.op !== "value")
    throw fault(
      args[1]!.span,
      `army needs a sheet to take its units from, but ${words(args[1]!.span)} is not one.`,
      'Read one with data units from "units.csv".',
    );
  const all = roster.term.value as List;
  const muster = musters(all, item.sheet, () => {
    const names = recordNames(cx, item.sheet);
    return new Muster(
      item.sheet,
      all.map((record) => [names[(rowOf(record) as number) - 1]!, record] as const),
    );
  });
  const column = text.kind.is === "single" ? text.kind.column : undefined;
  const read = (list: string): Value | undefined => {
    const units = muster.read(list, first.span);
    if (!(units instanceof OddsError)) return units;
    // With no column, any label might be meant, and one that is no army is a fault only if it comes up.
    if (!column && knownLabel(text) === undefined) return undefined;
    const row = column?.sheet.rows.find(({ texts }) => fold(texts[column.at]!) === fold(list));
    throw row ? (muster.read(list, row.cells[column!.at]!.span) as OddsError) : units;
  };
  return {
    term: byLabel(cx, text.term, labelsOf(cx, text), read, `the sheet "${item.sheet.name}"`, span),
    kind: roster.kind,
  };
}

export const ARMIES_EXAMPLE = 'input red = "5 Veterans" in armies(units.cost, 300)';

export function refuseArmies(_: Lowering, __: Expression, { span }: ExpressionOf<"call">): never {
  throw fault(
    span,
    "armies gives the lists that an input can be, so it belongs on the input's own line.",
    `Write ${ARMIES_EXAMPLE}.`,
  );
}

/** What stands after `in`, where that is `armies(…)`. A rule of the file's own may have that name. */
export function armiesCall({ item: { choices }, module }: DeclaredInput): ExpressionOf<"call"> | undefined {
  const own = ["rule", "table"].includes(module.declared.get("armies")?.item.kind ?? "");
  return choices?.kind === "call" && choices.name.key === "armies" && !own ? choices : undefined;
}

/** The column of prices that an `armies` input names. */
export function pricesOf(input: DeclaredInput): Column {
  const call = armiesCall(input)!;
  checkArity(builtinNamed("armies")!, call, call.args.length);
  const named = call.args[0]!;
  const declared =
    named.kind === "field" && named.of.kind === "name" ? input.module.declared.get(named.of.name.key) : undefined;
  if (named.kind !== "field" || !declared || !("sheet" in declared))
    throw fault(
      named.span,
      `armies needs a sheet and its column of prices, but ${words(named.span)} is not one.`,
      `Write ${ARMIES_EXAMPLE}.`,
    );
  const [{ sheet }, { key, text, span }] = [declared, named.field];
  const keys = sheet.fields.map((field) => field.key);
  if (!keys.includes(key)) throw fault(span, `${sheet.file} has no column called "${text}".`, suggestion(text, keys));
  return { sheet, at: keys.indexOf(key) };
}

const armyOf = (sheet: Sheet, rows: readonly number[]): Settled => ({
  value: rows.toSorted((a, b) => a - b),
  kind: listOf({ is: "record", sheet }),
  army: true,
});

export function armyFromWords(input: DeclaredInput, text: string, span?: Span): Settled {
  const { sheet } = pricesOf(input);
  const rows = musterOf(sheet).read(text, span);
  if (rows instanceof OddsError) throw rows;
  return armyOf(sheet, rows);
}

/** The value of an `armies` input, from a list in words, a list of names or a list of records. It is in the sheet's order. */
export function asArmy(cx: Lowering, input: DeclaredInput, { value, kind }: Settled, span: Span | undefined): Settled {
  const { sheet } = pricesOf(input);
  const item = kind.is === "list" ? kind.item : undefined;
  if (isLabel(value) || (item && onlyLabel(item))) {
    // Each is read alone, or two names could be taken for one that has a comma in it.
    const lists = [value].flat().map((label) => armyFromWords(input, cx.book.labels.textOf(label), span));
    return armyOf(
      sheet,
      lists.flatMap((list) => list.value as readonly number[]),
    );
  }
  if (item && (isUnseen(item) || (item.is === "record" && item.sheet === sheet && !item.own))) {
    // A record whose fields were set as inputs has a number of its own, beyond the sheet's rows.
    const rows = rowNumbers(cx, sheet);
    return armyOf(
      sheet,
      (value as readonly number[]).map((record) => rows[record - 1]!),
    );
  }
  throw fault(
    span,
    `${input.item.name.text} needs a list of units in words, but this is ${kindText(kind)}.`,
    `Write "2 ${sheet.rows[0]!.texts[0]!}".`,
  );
}

/** "6 Spears, 4 Bows, Elephant". */
export const armyText = ({ value, kind }: Settled): string =>
  listInWords(recordsIn(kind)!.sheet, value as readonly number[]);
