// Making lists. Each slot, and each term that makes a list, has an array that is refilled in place. One that holds lists
// owns an array for each of those rows too, so a row is copied whenever it is put in or handed over as a value.
import { allPlain, allWhole, itemOf, within, type Bounds } from "../../ir/bounds/bounds.js";
import type { Apply, Term } from "../../ir/program.js";
import { sortedList, isList, type List } from "../../ir/values.js";
import { slotsRead } from "../../ir/walk.js";
import { LIMITS } from "../../source/limits.js";
import { hasRows, lengthOf, variable, type Code } from "./code.js";
import { writeBag } from "./write-bags.js";
import { fieldOfRow } from "./write-lookups.js";
import { operation, writeName, writeValue } from "./write-terms.js";
import { writeTest } from "./write-tests.js";

export interface ListView {
  /** Only its first so many items count. */
  readonly array: string;
  readonly length: string;
  readonly bounds: Bounds;
  /** Whether its items are arrays that will be refilled. */
  readonly ownsRows: boolean;
}

/** A value, or a list that is still to be copied. */
type Item = string | ListView;

/** Longer lists are sorted by the general routine, as insertion grows with the square. */
export const MOST_INSERTED = 40;
const MOST_UNROLLED = 8;

export function slotList(code: Code, slot: number): ListView {
  const bounds = code.ranges.slots[slot]!;
  return { array: variable(slot), length: lengthOf(slot), bounds, ownsRows: hasRows(bounds) };
}

/** A view of an array that is all in use. */
export function viewOf(code: Code, value: string, bounds: Bounds): ListView {
  const array = code.name(value);
  return { array, length: `${array}.length`, bounds, ownsRows: false };
}

/** The list as a value, which may be kept. */
export const wholeList = ({ array, length, ownsRows }: ListView): string =>
  `${array}.slice(0, ${length})${ownsRows ? ".map((row) => row.slice())" : ""}`;

/** The same for one of its items. */
export const keptItem = ({ ownsRows }: ListView, item: string): string => (ownsRows ? `${item}.slice()` : item);

export function forItems(code: Code, list: ListView, body: (item: string, at: string) => void): void {
  code.charge(list.length, list.bounds.length);
  code.upTo(list.length, (at) => body(`${list.array}[${at}]`, at));
}

/** Checks the position in an `item` or `withItem`, and gives its place in the array. */
export function writePosition(code: Code, term: Apply, list: ListView, position: string): string {
  const whole = allWhole(code.ranges.bounds(term.args[1]!)) ? "" : ` || !Number.isInteger(${position})`;
  if (!code.ranges.safe(term))
    code.line(
      `if (${position} < 1 || ${position} > ${list.length}${whole}) ${operation(code, term, [wholeList(list), position, "0"])};`,
    );
  return `${position} - 1`;
}

export function putItem(code: Code, list: ListView, at: string, item: Item): void {
  const place = `${list.array}[${at}]`;
  if (!list.ownsRows) return code.line(`${place} = ${typeof item === "string" ? item : wholeList(item)};`);
  const from = typeof item === "string" ? viewOf(code, item, itemOf(list.bounds)) : item;
  const row = code.hold(`${at} < ${list.array}.length ? ${place} : (${place} = [])`);
  forItems(code, from, (value, column) => code.line(`${row}[${column}] = ${keptItem(from, value)};`));
  // Setting an array's length is a call into the JavaScript engine, which `pop` is not.
  code.line(`while (${row}.length > ${from.length}) ${row}.pop();`);
}

export function pushItem(code: Code, list: ListView, item: Item): void {
  putItem(code, list, list.length, item);
  code.line(`${list.length} = (${list.length} + 1) | 0;`);
}

export const writeItemFor = (code: Code, list: ListView, term: Term): Item =>
  list.ownsRows ? writeList(code, term) : code.hold(writeValue(code, term));

function pushAll(code: Code, list: ListView, from: ListView): void {
  // A list may be joined to itself.
  forItems(code, { ...from, length: code.hold(from.length) }, (item) =>
    pushItem(code, list, list.ownsRows ? item : keptItem(from, item)),
  );
}

export function copyList(code: Code, list: ListView, from: ListView): void {
  if (from.array === list.array) return;
  forItems(code, from, (item, at) => putItem(code, list, at, list.ownsRows ? item : keptItem(from, item)));
  code.line(`${list.length} = ${from.length};`);
}

/** Puts the larger of two whole numbers first, with no branch, as the order of random dice cannot be predicted. */
export function writeExchange(code: Code, first: string, second: string): void {
  const gap = code.hold(`(${first} - ${second}) | 0`);
  code.line(`${gap} &= ${gap} >> 31;\n${first} = (${first} - ${gap}) | 0;\n${second} = (${second} + ${gap}) | 0;`);
}

export const canExchange = (item: Bounds): boolean => within(item, -LIMITS.sides, LIMITS.sides);

/** Sinks a number to its place among the first so many of an array, which run from the highest. */
export function writeInsertion(code: Code, array: string, length: string, value: string): void {
  const sinking = code.hold(value);
  code.upTo(length, (at) => {
    const above = code.hold(`${array}[${at}]`);
    writeExchange(code, above, sinking);
    code.line(`${array}[${at}] = ${above};`);
  });
  code.line(`${array}[${length}] = ${sinking};`);
}

function sortInPlace(code: Code, list: ListView): void {
  const generally = (): void =>
    copyList(code, list, viewOf(code, `${code.object(sortedList)}(${wholeList(list)})`, list.bounds));
  const item = itemOf(list.bounds);
  if (!allWhole(item)) return generally();
  const short = code.hold(`${list.length} <= ${MOST_INSERTED}`);
  if (!canExchange(item))
    forItems(code, list, (value) => code.line(`${short} &&= Math.abs(${value}) <= ${LIMITS.sides};`));
  code.braces(`if (${short})`, () => forItems(code, list, (value, at) => writeInsertion(code, list.array, at, value)));
  code.braces("else", generally);
}

const isSame = (a: Term, b: Term): boolean =>
  a.op === "slot" ? b.op === "slot" && a.slot === b.slot : a.op === "value" && b.op === "value" && a.value === b.value;

function setItem(code: Code, list: ListView, term: Apply): void {
  const [outer, written, value] = term.args as [Term, Term, Term];
  const row = list.ownsRows && value.op === "withItem" && value.args[0]!;
  const inRow = row && row.op === "item" && isSame(row.args[0]!, outer) && isSame(row.args[1]!, written);
  const position = writeName(code, written);
  if (inRow) {
    const array = `${list.array}[${writePosition(code, row, list, position)}]`;
    return setItem(code, viewOf(code, array, itemOf(list.bounds)), value);
  }
  const item = writeItemFor(code, list, value);
  putItem(code, list, writePosition(code, term, list, position), item);
}

function fillRange(code: Code, list: ListView, term: Apply): void {
  const [from, to, step] = term.args.map((arg) => writeName(code, arg)) as [string, string, string];
  const length = code.hold(`Math.max(0, Math.floor((${to} - ${from}) / ${step}) + 1)`);
  const sound = `${step} !== 0 && ${length} <= ${LIMITS.items} && Math.abs(${to} - ${from}) < ${2 ** 53}`;
  code.line(`if (!(${sound})) ${operation(code, term, [from, to, step])};\n${list.length} = ${length} | 0;`);
  forItems(code, list, (item, at) => code.line(`${item} = ${from} + ${step} * ${at};`));
}

function fillTokens(code: Code, list: ListView, term: Apply): void {
  const bag = writeBag(code, term.args[0]!);
  if (!code.ranges.safe(term)) code.line(`if (${bag.size} > ${LIMITS.items}) ${operation(code, term, [bag.value()])};`);
  code.line(`${list.length} = 0;`);
  bag.forKinds((token, count) => code.upTo(count, () => pushItem(code, list, token)));
  code.charge(list.length, list.bounds.length);
}

function join(code: Code, list: ListView, term: Apply): void {
  const added = term.args[1]!;
  const items = added.op === "list" ? added.args.map((arg) => writeItemFor(code, list, arg)) : undefined;
  const more = items ? undefined : writeList(code, added);
  const length = `${list.length} + ${items?.length ?? more!.length}`;
  if (!code.ranges.safe(term))
    code.line(`if (${length} > ${LIMITS.items}) ${operation(code, { ...term, op: "length" }, [length])};`);
  if (items) for (const item of items) pushItem(code, list, item);
  else pushAll(code, list, more!);
}

/** Whether a term's list is made item by item, and so needs an array to be made in. */
function isMade(code: Code, term: Apply): boolean {
  if (term.op === "range") return term.args.every((arg) => allWhole(code.ranges.bounds(arg)));
  if (term.op === "field") {
    const { item } = code.ranges.bounds(term.args[0]!);
    return item !== undefined && allWhole(item);
  }
  return ["list", "join", "withItem", "sorted", "tokens"].includes(term.op);
}

/** Makes a list hold a term's value. Only the term's first argument may be that same list, and its others read it. */
function fill(code: Code, list: ListView, term: Term): void {
  const fixed = term.op === "value" && isList(term.value) && term.value.length <= MOST_UNROLLED;
  if (fixed && allPlain(itemOf(list.bounds))) {
    (term.value as List).forEach((item, at) => putItem(code, list, `${at}`, code.number(item as number)));
    return code.line(`${list.length} = ${(term.value as List).length};`);
  }
  if (term.op === "pick") {
    code.braces(`if (${writeTest(code, term.args[0])})`, () => fill(code, list, term.args[1]));
    return code.braces("else", () => fill(code, list, term.args[2]));
  }
  if (term.op === "value" || term.op === "slot" || !isMade(code, term))
    return copyList(code, list, writeList(code, term));
  if (term.op === "range") return fillRange(code, list, term);
  if (term.op === "tokens") return fillTokens(code, list, term);
  if (term.op === "list") {
    term.args.forEach((arg, at) => putItem(code, list, `${at}`, writeItemFor(code, list, arg)));
    return code.line(`${list.length} = ${term.args.length};`);
  }
  if (term.op === "field") {
    const rows = writeList(code, term.args[0]!);
    const read = fieldOfRow(code, term, itemOf(rows.bounds));
    forItems(code, rows, (row, at) => putItem(code, list, at, read(row)));
    return code.line(`${list.length} = ${rows.length};`);
  }
  fill(code, list, term.args[0]!);
  if (term.op === "sorted") sortInPlace(code, list);
  else if (term.op === "join") join(code, list, term);
  else setItem(code, list, term);
}

function made(code: Code, term: Term): ListView {
  const bounds = code.ranges.bounds(term);
  const list = { array: code.scratch(), length: code.hold("0"), bounds, ownsRows: hasRows(bounds) };
  fill(code, list, term);
  return list;
}

function picked(code: Code, [test, ...ways]: readonly [Term, Term, Term], bounds: Bounds): ListView {
  const [array, length, condition] = [code.hold("null"), code.hold("0"), writeTest(code, test)];
  const ownsRows = hasRows(bounds);
  ways.forEach((way, at) =>
    code.braces(at === 0 ? `if (${condition})` : "else", () => {
      const list = writeList(code, way);
      code.line(
        `${array} = ${list.ownsRows && !ownsRows ? wholeList(list) : list.array};\n${length} = ${list.length};`,
      );
    }),
  );
  return { array, length, bounds, ownsRows };
}

export function writeList(code: Code, term: Term): ListView {
  if (term.op === "slot" && code.program.slots[term.slot] === "list") return slotList(code, term.slot);
  const bounds = code.ranges.bounds(term);
  if (term.op === "value" || term.op === "slot") return viewOf(code, writeValue(code, term), bounds);
  if (term.op === "pick") return picked(code, term.args, bounds);
  if (isMade(code, term)) return made(code, term);
  if (term.op === "unpack") {
    const [list, names] = [writeList(code, term.args[0]!), writeName(code, term.args[1]!)];
    code.line(`if (${list.length} !== ${names}) ${operation(code, term, [wholeList(list), names])};`);
    return list;
  }
  if (term.op !== "item") return viewOf(code, writeValue(code, term), bounds);
  const outer = writeList(code, term.args[0]!);
  return viewOf(code, `${outer.array}[${writePosition(code, term, outer, writeName(code, term.args[1]!))}]`, bounds);
}

export function setList(code: Code, slot: number, term: Term): void {
  const list = slotList(code, slot);
  const changed = term.op === "join" || term.op === "withItem" || term.op === "sorted" ? term.args[0] : undefined;
  if ((changed?.op === "slot" && changed.slot === slot) || !slotsRead([term]).has(slot)) fill(code, list, term);
  else copyList(code, list, term.op === "slot" ? list : made(code, term));
}
