// Inputs: their choices, their limits, and values given for them from outside the file.
import { rangeLength } from "../ir/collections.js";
import { writtenValue } from "../ir/shown.js";
import { compareNumbers, isLabel, isWhole, labelId, same, type List, type Value } from "../ir/values.js";
import { fault, OddsError } from "../source/fault.js";
import { LIMITS } from "../source/limits.js";
import { memo } from "../source/memo.js";
import { makeSource, words, type Span } from "../source/span.js";
import { fold, listed, suggestion, thousands } from "../source/words.js";
import { parseValue } from "../syntax/parse.js";
import type { Expression } from "../syntax/tree.js";
import { expressionsWithin } from "../syntax/walk.js";
import { armiesOf } from "./armies.js";
import { cellNamed, namesCell, rowCalled } from "./cells.js";
import {
  A_LABEL,
  A_WHOLE,
  covering,
  FRACTION,
  isUnseen,
  kindText,
  LABEL,
  may,
  onlyLabel,
  onlyYesNo,
  WHOLE,
  type Column,
  type Kind,
} from "./kinds.js";
import { display } from "./lower/display.js";
import type { Lowering, Settled } from "./lower/lowering.js";
import { inputValue, settle } from "./lower/names.js";
import { checkField } from "./lower/own-records.js";
import { armiesCall, armyFromWords, armyText, asArmy } from "./lower/rosters.js";
import { columnIndex, plainRow } from "./lower/sheet-rows.js";
import type { DeclaredInput, Module, Sheet } from "./rulebook.js";
import { factsOf } from "./sheet-facts.js";

/** An input, a field of a record input, or a cell of a sheet. */
export interface Settable {
  readonly key: string;
  /** As first spelt. */
  readonly name: string;
  /** Where it is the whole of an input. */
  readonly input?: DeclaredInput;
  /** Otherwise, the field that it is, and the sheet that its record is from. */
  readonly field?: string;
  readonly sheet?: Sheet;
}

export interface InputRange {
  readonly from: Settled;
  readonly to: Settled;
  readonly step?: Settled;
}

export const written = (cx: Lowering, settled: Settled): string =>
  settled.army ? armyText(settled) : writtenValue(settled.value, display(cx, settled.kind), cx.book.labels.texts);

export function settableNamed(cx: Lowering, text: string, span?: Span): Settable {
  if (namesCell(text)) return cellNamed(cx.book, text, span);
  const [first = "", ...rest] = text.split(".");
  const input = cx.book.inputs.get(fold(first));
  if (!input) {
    const known = [...cx.book.inputs.values()].map(({ item }) => item.name.text);
    const mend = cx.book.main.topLevel.has(fold(first))
      ? `Declare it with input ${first} = ….`
      : (suggestion(first, known) ?? "This analysis has no inputs.");
    throw fault(span, `There is no input called "${first}".`, mend);
  }
  const { key, text: name } = input.item.name;
  if (rest.length === 0) return { key, name, input };
  const { kind } = inputValue(cx, input);
  if (kind.is !== "record") throw fault(span, `Only a record has fields, but the input ${name} is ${kindText(kind)}.`);
  const field = fold(rest.join("."));
  checkField(kind, { key: field, text: rest.join("."), span });
  return { key: `${key}.${field}`, name: `${name}.${field}`, field, sheet: kind.sheet };
}

export const rangeOf = (cx: Lowering, { item, module }: DeclaredInput): InputRange | undefined =>
  rangeIn(cx, item.choices, module);

function rangeIn(cx: Lowering, choices: Expression | undefined, module: Module): InputRange | undefined {
  if (choices?.kind !== "range") return undefined;
  const number = (node: Expression): Settled => {
    const end = settle(cx, node, "An input's range", module);
    if (end.kind.is !== "single" || isLabel(end.value))
      throw fault(node.span, `A range needs numbers, but ${words(node.span)} is ${kindText(end.kind)}.`);
    return end;
  };
  const range = { from: number(choices.from), to: number(choices.to), step: choices.step && number(choices.step) };
  // Lowering a range with no step says what is wrong with its ends.
  if (
    !range.step &&
    ![choices.from, choices.to].every(
      (end, at) => isWhole([range.from, range.to][at]!.value) && !(end.kind === "number" && end.percent),
    )
  )
    settle(cx, choices, "An input's range", module);
  return range;
}

/** The items of a list that has no chance in it. */
function itemsOf(cx: Lowering, node: Expression, module = cx.book.main): Settled[] {
  const { value, kind } = settle(cx, node, "A list of choices", module);
  if (kind.is !== "list")
    throw fault(
      node.span,
      `After in comes a range or a list, but ${words(node.span)} is ${kindText(kind)}.`,
      "Write in 1..10, or in [3, 7].",
    );
  return (value as List).map((item) => ({ value: item, kind: kind.item }));
}

const offered = memo<Lowering, Expression, readonly Settled[]>();

export function choicesOf(cx: Lowering, input: DeclaredInput): readonly Settled[] | undefined {
  const [{ choices }, { module }] = [input.item, input];
  return choices && choices.kind !== "range" && !armiesCall(input)
    ? offered(cx, choices, () => itemsOf(cx, choices, module))
    : undefined;
}

const recordCalled = (sheet: Sheet, name: string, span: Span | undefined): Settled => ({
  value: rowCalled(sheet, name, span),
  kind: { is: "record", sheet },
});

/** The column that a field is in, unless its record has no sheet's row to it. */
function columnSet({ sheet, field }: Settable): Column | undefined {
  const at = sheet && field !== undefined ? columnIndex(sheet, field) : -1;
  return at < 0 ? undefined : { sheet: sheet!, at };
}

function sameSort(wanted: Kind, { value, kind }: Settled): boolean {
  if (wanted.is !== "single" || kind.is !== "single") {
    const items = "item" in wanted && "item" in kind && wanted.item.is === "single" && kind.item.is === "single";
    const strays =
      items &&
      [LABEL, WHOLE | FRACTION].some(
        (sort) => may(kind.item, sort) && !may(wanted.item, sort) && !isUnseen(wanted.item),
      );
    return covering(wanted, kind) !== undefined && !strays;
  }
  return isLabel(value) ? may(wanted, LABEL) : !onlyLabel(wanted) && onlyYesNo(wanted) === onlyYesNo(kind);
}

/** Checks a value against an input's kind and limits. A label that names a record becomes that record. */
export function allowed(cx: Lowering, settable: Settable, given: Settled, span: Span | undefined): Settled {
  const { name, input } = settable;
  const armies = input && armiesOf(cx, input);
  if (armies) {
    const army = asArmy(cx, input, given, span);
    armies.check(army, span);
    return army;
  }
  const own = input ? inputValue(cx, input).kind : given.kind.is === "single" ? given.kind : A_WHOLE;
  if (given.kind.is === "record" && (given.value as number) > given.kind.sheet.rows.length) {
    const row = plainRow(cx, given.kind.sheet, given.value as number);
    if (row) return allowed(cx, settable, { ...given, value: row }, span);
    throw fault(
      span,
      `${name} cannot be given a record whose fields were set as inputs.`,
      `Set ${name}'s own fields instead.`,
    );
  }
  const ofRecords = own.is === "list" && own.item.is === "record" ? own.item.sheet : undefined;
  if (ofRecords && given.kind.is === "list" && onlyLabel(given.kind.item)) {
    const records = (given.value as List).map(
      (label) => recordCalled(ofRecords, cx.book.labels.texts[labelId(label as number)]!, span).value,
    );
    return allowed(cx, settable, { value: records, kind: own }, span);
  }
  const named = own.is === "record" && isLabel(given.value);
  const settled = named ? recordCalled(own.sheet, cx.book.labels.texts[labelId(given.value as number)]!, span) : given;
  const text = written(cx, settled);
  const choices = input && choicesOf(cx, input);
  if (choices) {
    const choice = covering(own, settled.kind) && choices.find(({ value }) => same(value, settled.value));
    if (choice) return choice;
    const texts = choices.map((other) => written(cx, other));
    throw fault(
      span,
      `${name} cannot be ${text}: its choices are ${listed(texts)}.`,
      isLabel(settled.value) ? suggestion(text, texts) : undefined,
    );
  }
  if (!sameSort(own, settled))
    throw fault(span, `${name} needs ${kindText(own)}, but ${text} is ${kindText(settled.kind)}.`);
  const range = input && rangeOf(cx, input);
  if (!range) return own.is === "single" && input ? { ...settled, kind: covering(own, settled.kind)! } : settled;
  const ends = [range.from.value, range.to.value].toSorted(compareNumbers) as [Value, Value];
  const limit = words(input.item.choices!.span);
  const numeric = settled.kind.is === "single" && !isLabel(settled.value);
  if (!numeric || compareNumbers(settled.value, ends[0]) < 0 || compareNumbers(settled.value, ends[1]) > 0)
    throw fault(
      span,
      `${name} cannot be ${text}: its range is ${limit}.`,
      limit.includes("%") ? "A percentage needs its % sign." : "To go further, widen the range in the file.",
    );
  if (!range.step && !isWhole(settled.value))
    throw fault(
      span,
      `${name} cannot be ${text}: its range, ${limit}, is whole numbers.`,
      "To allow fractions, give the range a step.",
    );
  return { ...settled, kind: covering(own, settled.kind)! };
}

export function checkCombinations(count: number, span: Span): void {
  if (count <= LIMITS.combinations) return;
  throw fault(
    span,
    `This asks for ${thousands(count)} combinations, and the limit is ${thousands(LIMITS.combinations)}.`,
    "Narrow a range, or give it a step.",
  );
}

/** The values that a question gives an input: those after `in`, or else the input's own. */
export function valuesToTry(cx: Lowering, settable: Settable, values: Expression | undefined, span: Span): Settled[] {
  const { name, input } = settable;
  const armies = values || !input ? undefined : armiesOf(cx, input);
  if (armies) {
    const lists = armies.fullLists(LIMITS.combinations);
    if (lists) return lists.map((counts) => armies.settled(counts));
    throw fault(
      span,
      `${name} has over ${thousands(LIMITS.combinations)} full lists, which is too many to go through one by one.`,
      `Search them with find best or metagame, or name a few, as in ${name} in ["2 ${armies.names[0]!}", …].`,
    );
  }
  const [node, module] = values || !input ? [values, cx.book.main] : [input.item.choices, input.module];
  if (!node) {
    const kind = input && inputValue(cx, input).kind;
    if (kind && onlyYesNo(kind)) return [0, 1].map((value) => ({ value, kind }));
    if (kind?.is === "record" && !kind.own) return kind.sheet.rows.map((_, at) => ({ value: at + 1, kind }));
    throw fault(span, `${name} has no range of its own to go through.`, `Say which values, as in ${name} in 1..10.`);
  }
  const range = rangeIn(cx, node, module);
  if (range)
    checkCombinations(
      rangeLength({ span: node.span, labels: [] }, range.from.value, range.to.value, range.step?.value ?? 1),
      span,
    );
  const items = itemsOf(cx, node, module);
  checkCombinations(items.length, span);
  if (items.length === 0) throw fault(node.span, `${words(node.span)} is empty, so there is nothing to try.`);
  const checked = items.map((item) => allowed(cx, settable, item, node.span));
  const twice =
    checked.length < 1000 &&
    checked.find((item, at) => checked.findIndex((other) => same(other.value, item.value)) < at);
  if (twice) throw fault(node.span, `${written(cx, twice)} is listed twice.`);
  return checked;
}

/** A list may be typed with no brackets, and its labels with no quotes. */
function listTyped(text: string, item: Kind): string {
  const inner = text.replace(/^\[(.*)\]$/s, "$1");
  if ((onlyLabel(item) || item.is === "record") && !/["“[]/.test(inner))
    return JSON.stringify(
      inner
        .split(",")
        .map((label) => label.trim())
        .filter(Boolean),
    );
  return /^\[|\.\./.test(text) ? text : `[${text}]`;
}

/** A value as typed after `--set`: a label needs no quotes, and anything else is written as in a file. */
export function readSetting(cx: Lowering, settable: Settable, typed: string): Settled {
  const { name, input } = settable;
  const [own, column] = [input && inputValue(cx, input).kind, columnSet(settable)];
  // A cell is typed as it would be in its sheet.
  const text = column ? typed.trim().replace(/^(\d+)\+$/, "$1") : typed.trim();
  const inWords = column && (text === "-" || factsOf(column).labelled.length === column.sheet.rows.length);
  const bare = text.replace(/^["“](.*)["”]$/s, "$1");
  const label = (): Settled => ({ value: cx.book.labels.make(bare), kind: A_LABEL });
  try {
    // A list is no label, and must not be made one: a new label is taken for a slip.
    if (input && armiesCall(input)) return allowed(cx, settable, armyFromWords(input, bare), undefined);
    const choice = input && choicesOf(cx, input)?.find((other) => fold(written(cx, other)) === fold(bare));
    const numeric = /^[-+−]?[\d.]+(\/\d+|%)?$/.test(text);
    const isText = own
      ? own.is === "record" || onlyLabel(own) || (may(own, LABEL) && !numeric)
      : bare !== text || (inWords && !numeric);
    if (choice ?? isText) return allowed(cx, settable, choice ?? label(), undefined);
    const yesNo = own && onlyYesNo(own) ? ["no", "yes", "off", "on", "0", "1"].indexOf(fold(text)) : -1;
    const spelt = yesNo >= 0 ? String(yesNo % 2 === 1) : own?.is === "list" ? listTyped(text, own.item) : text;
    const node = parseValue(makeSource(name, spelt));
    if (node.kind === "name" && !cx.book.main.declared.has(node.name.key) && input)
      return allowed(cx, settable, label(), undefined);
    for (const part of expressionsWithin([node])) if (part.kind === "label") cx.book.labels.make(part.text);
    return allowed(cx, settable, settle(cx, node, "An input"), undefined);
  } catch (error) {
    if (!(error instanceof OddsError) || (error.file !== undefined && error.file !== name)) throw error;
    throw fault(
      undefined,
      error.file ? `${name} cannot be set to ${text || "nothing"}. ${error.reason}` : error.reason,
      error.mend,
    );
  }
}
