// The language's values. None is ever changed in place, which is why assigning one makes a copy.
import { holdsFor, type Comparison } from "../math/comparison.js";
import { add, compare, divide, multiply, remainder, subtract, type Fraction } from "../math/fraction.js";
import { fault } from "../source/fault.js";
import { memoOf } from "../source/memo.js";
import type { Span } from "../source/span.js";
import { fold } from "../source/words.js";
import type { Arithmetic, Expression } from "../syntax/tree.js";
import { NoAnswer, type Declared, type Sheet } from "./game.js";

/** A whole number is a plain number, and so are yes and no: 1 and 0. Any other number is an exact fraction. */
export type Num = number | Fraction;
/** A label is its text with the case folded away. A rule or table is its declaration. */
export type Value = Num | string | FromCell | readonly Value[] | Bag | Unit | Declared;

/** A number straight from a sheet's cell. It differs from any other only in that it can name a record. */
export class FromCell {
  constructor(readonly number: Num) {}
}

export class Bag {
  constructor(readonly entries: readonly (readonly [token: Value, count: number])[]) {}
}

/** A record: a row of a sheet, fields of its own, or both. */
export interface Unit {
  readonly sheet?: Sheet;
  readonly row: number;
  /** The cells that were set from outside, as by `--set attacker.cost=5`. */
  readonly edits?: ReadonlyMap<string, Value>;
  /** The fields that were added or set in play. A plain row has none. */
  readonly own?: ReadonlyMap<string, Value>;
}

export const isList = (value: Value): value is readonly Value[] => Array.isArray(value);
export const isUnit = (value: Value): value is Unit => typeof value === "object" && "row" in value;
export const isRule = (value: Value | undefined): value is Declared => typeof value === "object" && "module" in value;
export const isNumber = (value: Value): value is Num | FromCell =>
  typeof value === "number" || value instanceof FromCell || (typeof value === "object" && "top" in value);

export function toNum(value: Value, at: Span): Num {
  if (!isNumber(value)) throw fault(at, "This needs a number.");
  return value instanceof FromCell ? value.number : value;
}

export function toWhole(value: Value, at: Span, least = -Infinity): number {
  const found = toNum(value, at);
  if (typeof found === "number" && found >= least) return found;
  throw fault(at, `This needs a whole number${least > -Infinity ? ` from ${least} up` : ""}.`);
}

export const exactly = (value: Num): Fraction =>
  typeof value === "number" ? { top: BigInt(value), bottom: 1n } : value;

export function fromExact(value: Fraction, at?: Span): Num {
  const top = Number(value.top);
  if (!Number.isSafeInteger(top) || !Number.isSafeInteger(Number(value.bottom)))
    throw fault(at, "This is too large to keep exact.", undefined, "overflow");
  return value.bottom === 1n ? top : value;
}

const EXACTLY = { "+": add, "-": subtract, "*": multiply, "/": divide, mod: remainder };

export function arithmetic(operator: Arithmetic, left: Value, right: Value, at: Span): Num {
  const a = toNum(left, at);
  const b = toNum(right, at);
  if (b === 0 && (operator === "/" || operator === "mod")) throw fault(at, "This divides by zero.");
  if (typeof a === "number" && typeof b === "number" && operator !== "mod") {
    const plain = operator === "+" ? a + b : operator === "-" ? a - b : operator === "*" ? a * b : a / b;
    if (Number.isSafeInteger(plain) && (operator !== "/" || a % b === 0)) return plain + 0;
  }
  return fromExact(EXACTLY[operator](exactly(a), exactly(b)), at);
}

/** Below zero where the first is the smaller. */
export function order(left: Value, right: Value, at: Span): number {
  const a = toNum(left, at);
  const b = toNum(right, at);
  return typeof a === "number" && typeof b === "number" ? a - b : compare(exactly(a), exactly(b));
}

const namesIn = memoOf(({ rows }: Sheet) => rows.map(({ texts }) => fold(texts[0]!)));
export const nameOf = ({ sheet, row }: Unit): string | undefined => sheet && namesIn(sheet)[row];

/** What a field holds, or the cell to work out for it. */
export function fieldOf(
  { sheet, row, edits, own }: Unit,
  key: string,
): Value | { readonly cell: Expression } | undefined {
  const cell = sheet?.rows[row]!.cells[sheet.fields.findIndex((field) => field.key === key)];
  return own?.get(key) ?? edits?.get(key) ?? (cell && (literal(cell) ?? { cell }));
}

/** A cell's value, unless it holds dice. */
const literal = memoOf((cell: Expression): Value | undefined => {
  if (cell.kind === "number") return new FromCell(fromExact(cell.value));
  if (cell.kind === "list") return cell.items.map((item) => toNum(literal(item)!, item.span));
  return cell.kind === "label" ? fold(cell.text) : cell.kind === "yesno" ? Number(cell.value) : undefined;
});

export const isCell = (field: ReturnType<typeof fieldOf>): field is { readonly cell: Expression } =>
  typeof field === "object" && "cell" in field;

/** Whether two values are the same token in a bag. Records go by all their fields. */
export function same(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a instanceof FromCell || b instanceof FromCell)
    return same(a instanceof FromCell ? a.number : a, b instanceof FromCell ? b.number : b);
  if (typeof a !== "object" || typeof b !== "object") return false;
  if (isList(a)) return isList(b) && a.length === b.length && a.every((item, at) => same(item, b[at]!));
  if (!isUnit(a) || !isUnit(b)) return "top" in a && "top" in b && compare(a, b) === 0;
  const alike = (key: string): boolean => {
    const [ours, theirs] = [fieldOf(a, key), fieldOf(b, key)];
    if (ours === undefined || theirs === undefined) throw new NoAnswer("a field that only one record has");
    return !isCell(ours) && !isCell(theirs) && same(ours, theirs);
  };
  return a.sheet === b.sheet && a.row === b.row && [...(a.own?.keys() ?? []), ...(b.own?.keys() ?? [])].every(alike);
}

/** `==`. A record equals its name and the row that it came from. Two changed copies go by all their fields. */
export function equal(a: Value, b: Value): boolean {
  if (isList(a) && isList(b)) return a.length === b.length && a.every((item, at) => equal(item, b[at]!));
  if (isUnit(a) && typeof b === "string") return nameOf(a) === b;
  if (isUnit(b) && typeof a === "string") return nameOf(b) === a;
  if (!isUnit(a) || !isUnit(b) || (a.own && b.own)) return same(a, b);
  if (a.row !== b.row || same(a, b)) return a.row === b.row;
  // A plain row may be the sheet's own, or a unit that just happens not to have been changed yet. Only the kinds tell.
  throw new NoAnswer("a changed copy beside a plain one");
}

export function holds(test: Comparison, a: Value, b: Value, at: Span): boolean {
  return test === "==" || test === "!=" ? equal(a, b) === (test === "==") : holdsFor(test, order(a, b, at));
}

/** A text that two values share only if nobody could tell them apart. */
export function keyOf(value: Value): string {
  const unordered = (entries: Iterable<readonly Value[]>): string => `{${[...entries].map(keyOf).sort().join()}}`;
  if (isList(value)) return `[${value.map(keyOf).join()}]`;
  if (value instanceof Bag) return unordered(value.entries);
  if (value instanceof FromCell) return keyOf(value.number);
  if (isRule(value)) return value.item.name.key;
  if (isUnit(value)) return `#${value.row}${unordered(value.own ?? [])}`;
  return typeof value === "object" ? `${value.top}/${value.bottom}` : JSON.stringify(value);
}
