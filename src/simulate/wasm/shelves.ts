// Lists whose items take more than one row: lists of lists, and lists of fractions that each have their own bottom.
import { isList, type List } from "../../ir/values.js";
import { Unfit, type Bytes } from "./encode.js";
import { checked, compareInts, plus, times } from "./integers.js";
import { isConstant, LEAST, MOST, type Int, type Lanes } from "./lanes.js";
import {
  constantItems,
  constantList,
  constantListAmong,
  itemAtPosition,
  itemsOfSingle,
  joinedItems,
  LARGEST_CAPACITY,
  listOfSingles,
  MOST_SELECTED,
  Rows,
  selectedFrom,
  USUAL_CAPACITY,
  type Items,
  type ListView,
} from "./lists.js";
import { asNumber, encodingOf, heldSingle, type Single } from "./singles.js";

export type Entry = Single | AnyList;

/** What is on each shelf: one of the items, or lists around them that are up to so long, from the outermost in. */
export interface Stock {
  readonly items: Items;
  readonly widths: readonly number[];
}

export interface Shelved extends Stock {
  readonly is: "shelved";
  readonly length: Int;
  /** The item at a position, counted from 0, which every active lane must have. */
  readonly entry: (position: Int) => Entry;
}

export type AnyList = ListView | Shelved;

/** A bottom of 0 stands for each one's own. */
const FRACTIONS: Items = { low: LEAST, high: MOST, bottom: 0, label: false };

const widthsIn = (list: AnyList): readonly number[] => (list.is === "list" ? [] : list.widths);

export function stockOf(entry: Entry): Stock {
  if (entry.is !== "single") return { items: entry.items, widths: [entry.length.high, ...widthsIn(entry)] };
  return { items: isConstant(entry.bottom) ? itemsOfSingle(entry) : FRACTIONS, widths: [] };
}

export const needsShelves = ({ items, widths }: Stock): boolean => widths.length > 0 || items.bottom === 0;

export const entryAt = (lanes: Lanes, list: AnyList, position: Int): Entry =>
  list.is === "list" ? itemAtPosition(lanes, list, position) : list.entry(position);

/** A list of one item. */
export function only(lanes: Lanes, entry: Entry): AnyList {
  const [stock, length] = [stockOf(entry), lanes.constant(1)];
  if (entry.is === "single" && !needsShelves(stock))
    return { is: "list", length, items: stock.items, at: () => entry.top.code };
  const held = entry.is === "single" ? heldSingle(lanes, entry) : entry;
  return { is: "shelved", length, ...stock, entry: () => held };
}

export function listOfEntries(lanes: Lanes, entries: readonly Entry[]): AnyList {
  if (!entries.map(stockOf).some(needsShelves)) return listOfSingles(lanes, entries as Single[]);
  return shelvedTogether(
    lanes,
    entries.map((entry) => only(lanes, entry)),
  )[1];
}

export function anyConstantList(lanes: Lanes, lists: List): AnyList {
  if (!lists.some(isList)) return constantList(lanes, lists);
  if (!lists.every(isList)) throw new Unfit();
  if (lists.some((list) => list.some(isList)))
    return listOfEntries(
      lanes,
      lists.map((list) => anyConstantList(lanes, list)),
    );
  return {
    is: "shelved",
    length: lanes.constant(lists.length),
    items: constantItems(encodingOf(lists.flat())),
    widths: [lists.reduce((most, { length }) => Math.max(most, length), 0)],
    entry: (position) => constantListAmong(lanes, lists, position),
  };
}

export class Shelves {
  /** For each shelf, its list's length or its fraction's bottom. */
  private readonly heads: Rows;
  /** The fractions' tops, or the lists end to end. */
  private readonly contents: Rows | Shelves;
  private readonly stock: Stock;

  /** Where the lists might be too long for their rows, one that is so bails out. */
  constructor(
    private readonly lanes: Lanes,
    readonly capacity: number,
    { items, widths }: Stock,
  ) {
    if (items.label && items.bottom === 0) throw new Unfit();
    const room = Math.min(USUAL_CAPACITY, Math.floor((LARGEST_CAPACITY / capacity) ** (1 / (widths.length || 1))));
    const [width, inner] = [Math.min(widths[0] ?? 1, room), { items, widths: widths.slice(1) }];
    const nested = widths.length > 0 && needsShelves(inner) ? new Shelves(lanes, capacity * width, inner) : undefined;
    this.stock = {
      items: items.bottom === 0 ? FRACTIONS : items,
      widths: widths.length > 0 ? [width, ...(nested?.stock.widths ?? [])] : [],
    };
    this.heads = new Rows(lanes, capacity);
    this.contents = nested ?? new Rows(lanes, capacity * width);
  }

  view(length: Int): Shelved {
    return { is: "shelved", length, ...this.stock, entry: (position) => this.read(this.lanes.held(position)) };
  }

  write(position: Int, entry: Entry): void {
    const [{ lanes, heads, contents }, [width], place] = [this, this.stock.widths, this.lanes.held(position)];
    if ((entry.is === "single") !== (width === undefined)) throw new Unfit();
    if (entry.is === "single") {
      const { top, bottom } = heldSingle(lanes, asNumber(lanes, entry));
      (contents as Rows).write(place, checked(lanes, top, LEAST, MOST).code);
      return heads.write(place, checked(lanes, bottom, 1, MOST).code);
    }
    const list = { ...entry, length: lanes.held(checked(lanes, entry.length, 0, width)) };
    const fill = (shelf: Int): Int => copyInto(contents, list, this.stock.items, this.startOf(shelf));
    if (!this.isAmongFew(place)) fill(place);
    else
      lanes.count(lanes.constant(this.capacity), (shelf) =>
        lanes.within(lanes.held(compareInts(lanes, place, "==", shelf)), () => fill(shelf)),
      );
    heads.write(place, list.length.code);
  }

  /** Copies a list in from some position on, and gives the length that this then has. */
  copy(list: AnyList, start: Int): Int {
    const { lanes } = this;
    const from = lanes.held(start);
    const length = lanes.held(checked(lanes, plus(lanes, from, list.length), 0, this.capacity));
    lanes.positions(checked(lanes, list.length, 0, this.capacity), (at) =>
      this.write(plus(lanes, from, at), entryAt(lanes, list, at)),
    );
    return length;
  }

  read(position: Int): Entry {
    const [{ lanes, contents: rows }, { items }, [width]] = [this, this.stock, this.stock.widths];
    const head = lanes.held(lanes.int(this.heads.read(position), width === undefined ? 1 : 0, width ?? MOST));
    if (rows instanceof Shelves) {
      const start = lanes.held(this.startOf(position));
      return { ...rows.view(head), entry: (at) => rows.read(lanes.held(plus(lanes, start, at))) };
    }
    if (width === undefined)
      return { is: "single", top: lanes.int(rows.read(position), LEAST, MOST), bottom: head, label: false };
    const on = (shelf: Int, at: Int): Bytes => rows.read(plus(lanes, this.startOf(shelf), at));
    const at = (given: Int): Bytes => {
      const place = lanes.held(given);
      return this.isAmongFew(position) && place.uniform
        ? selectedFrom(lanes, this.capacity, (shelf) => on(lanes.constant(shelf), place), position)
        : on(position, place);
    };
    return { is: "list", length: head, items, at };
  }

  /** Whether it is cheaper to try every shelf than for each lane to go to its own. */
  private isAmongFew({ uniform }: Int): boolean {
    return !uniform && this.capacity <= MOST_SELECTED;
  }

  private startOf(shelf: Int): Int {
    return times(this.lanes, shelf, this.lanes.constant(this.stock.widths[0]!));
  }
}

/** Shelves that are only needed within one step, with room for so many items of any of some lists. */
export function shelvesFor(lanes: Lanes, length: number, lists: readonly AnyList[]): Shelves {
  const filled = lists.filter((list) => list.length.high > 0);
  const [all, depth] = [filled.map(({ items }) => items), Math.max(0, ...filled.map((list) => widthsIn(list).length))];
  const widths = Array.from({ length: depth }, (_, at) => Math.max(...filled.map((list) => widthsIn(list)[at] ?? 0)));
  const fixed = depth > 0 && all.every(({ bottom }) => bottom > 0);
  const items = fixed ? joinedItems(all) : { ...FRACTIONS, label: all.some(({ label }) => label) };
  return new Shelves(lanes, Math.max(1, Math.min(length, USUAL_CAPACITY)), { items, widths });
}

/** Copies a list in from some position on, and gives the length that the whole then has. */
export function copyInto(store: Rows | Shelves, list: AnyList, items: Items, start: Int, blends = true): Int {
  if (store instanceof Shelves) return store.copy(list, start);
  if (list.is !== "list") throw new Unfit();
  return store.copy(list, items, start, blends);
}

/** Some lists end to end, on shelves that have room for the items of `others` too. */
export function shelvedTogether(
  lanes: Lanes,
  lists: readonly AnyList[],
  others: readonly AnyList[] = [],
): [Shelves, Shelved] {
  const most = lists.reduce((sum, { length }) => sum + length.high, 0);
  const shelves = shelvesFor(lanes, most, [...lists, ...others]);
  return [shelves, shelves.view(lists.reduce((start, list) => shelves.copy(list, start), lanes.constant(0)))];
}
