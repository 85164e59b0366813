// Lists whose items take more than one row: lists of lists, and lists of fractions that each have their own bottom.
import { isList, type List } from "../../ir/values.js";
import { Unfit, type Bytes } from "./encode.js";
import { checked, compareInts, plus, times } from "./integers.js";
import { isConstant, LEAST, MOST, type Int, type Lanes } from "./lanes.js";
import {
  constantItems,
  constantListAmong,
  itemAtPosition,
  itemsOfSingle,
  joinedItems,
  LARGEST_CAPACITY,
  MOST_SELECTED,
  Rows,
  selectedFrom,
  USUAL_CAPACITY,
  type Items,
  type ListView,
} from "./lists.js";
import { asNumber, encodingOf, heldSingle, type Single } from "./singles.js";

export type Entry = Single | ListView;

/** What is on each shelf: a list of up to `width` of the items or, with no width, one of them. */
export interface Stock {
  readonly items: Items;
  readonly width?: number;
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

export function stockOf(entry: Entry): Stock {
  if (entry.is === "list") return { items: entry.items, width: entry.length.high };
  return { items: isConstant(entry.bottom) ? itemsOfSingle(entry) : FRACTIONS };
}

export const needsShelves = ({ items, width }: Stock): boolean => width !== undefined || items.bottom === 0;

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

export function constantShelves(lanes: Lanes, lists: List): Shelved {
  if (!lists.every(isList)) throw new Unfit();
  return {
    is: "shelved",
    length: lanes.constant(lists.length),
    items: constantItems(encodingOf(lists.flat())),
    width: lists.reduce((most, { length }) => Math.max(most, length), 0),
    entry: (position) => constantListAmong(lanes, lists, position),
  };
}

export class Shelves {
  /** For each shelf, its list's length or its fraction's bottom. */
  private readonly heads: Rows;
  private readonly rows: Rows;
  private readonly stock: Stock;

  /** Where the lists might be too long for their rows, one that is so bails out. */
  constructor(
    private readonly lanes: Lanes,
    readonly capacity: number,
    { items, width }: Stock,
  ) {
    const room = Math.min(USUAL_CAPACITY, Math.floor(LARGEST_CAPACITY / capacity));
    if (width === undefined ? items.label : items.bottom === 0) throw new Unfit();
    this.stock = width === undefined ? { items: FRACTIONS } : { items, width: Math.min(width, room) };
    this.heads = new Rows(lanes, capacity);
    this.rows = new Rows(lanes, capacity * (this.stock.width ?? 1));
  }

  view(length: Int): Shelved {
    return { is: "shelved", length, ...this.stock, entry: (position) => this.read(this.lanes.held(position)) };
  }

  write(position: Int, entry: Entry): void {
    const [{ lanes, heads, rows }, { items, width }, place] = [this, this.stock, this.lanes.held(position)];
    if ((entry.is === "single") !== (width === undefined)) throw new Unfit();
    if (entry.is === "single") {
      const { top, bottom } = heldSingle(lanes, asNumber(lanes, entry));
      rows.write(place, checked(lanes, top, LEAST, MOST).code);
      return heads.write(place, checked(lanes, bottom, 1, MOST).code);
    }
    const list = { ...entry, length: lanes.held(checked(lanes, entry.length, 0, width)) };
    if (!this.isAmongFew(place)) rows.copy(list, items, this.startOf(place));
    else
      lanes.count(lanes.constant(this.capacity), (shelf) => {
        const here = lanes.held(compareInts(lanes, place, "==", shelf));
        lanes.within(here, () => rows.copy(list, items, this.startOf(shelf)));
      });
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

  private read(position: Int): Entry {
    const [{ lanes, rows }, { items, width }] = [this, this.stock];
    const head = lanes.held(lanes.int(this.heads.read(position), width === undefined ? 1 : 0, width ?? MOST));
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
    return times(this.lanes, shelf, this.lanes.constant(this.stock.width!));
  }
}

/** Shelves that are only needed within one step, with room for so many items of any of some lists. */
export function shelvesFor(lanes: Lanes, length: number, lists: readonly AnyList[]): Shelves {
  const stocks: readonly Stock[] = lists.filter((list) => list.length.high > 0);
  const widths = stocks.flatMap(({ width }) => width ?? []);
  const stock =
    widths.length > 0 && stocks.every(({ width }) => width !== undefined)
      ? { items: joinedItems(stocks.map(({ items }) => items)), width: Math.max(...widths) }
      : { items: { ...FRACTIONS, label: stocks.some(({ items }) => items.label) } };
  return new Shelves(lanes, Math.max(1, Math.min(length, USUAL_CAPACITY)), stock);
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
