// A list in lanes is a row of memory for each position, and a length for each lane.
import type { List } from "../../ir/values.js";
import { i32, Unfit, v, type Bytes } from "./encode.js";
import { both, checked, compareInts, eitherOf, plus, plusOne, select, Total } from "./integers.js";
import { isConstant, Lanes, LEAST, MOST, type Int, type Mask } from "./lanes.js";
import { LANES, ROW_BYTES } from "./memory.js";
import {
  asNumber,
  asWhole,
  compareSingles,
  encodingOf,
  heldSingle,
  leastCommon,
  storedAs,
  type Encoding,
  type Single,
} from "./singles.js";
import { gather, readTable, uniformOffset } from "./tables.js";

/** What a list holds: tops from `low` to `high` over one bottom, and perhaps labels. */
export interface Items {
  readonly low: number;
  readonly high: number;
  readonly bottom: number;
  readonly label: boolean;
}

export interface ListView {
  readonly is: "list";
  readonly length: Int;
  readonly items: Items;
  /** The top at a position, counted from 0, which every active lane must have. */
  readonly at: (position: Int) => Bytes;
}

/** A list that may be longer gets room for this many, and one that then outgrows it bails out. */
export const USUAL_CAPACITY = 255;
export const LARGEST_CAPACITY = 4000;
export const MOST_SELECTED = 4;

export function itemAtPosition(lanes: Lanes, { items, at }: ListView, position: Int): Single {
  return {
    is: "single",
    top: lanes.int(at(position), items.low, items.high),
    bottom: lanes.constant(items.bottom),
    label: items.label,
  };
}

export function itemsOfSingle({ top, bottom, label }: Single): Items {
  // What is read from a list is taken to fit a lane, so a larger constant must not pass for an item.
  if (!isConstant(bottom) || top.low < LEAST || top.high > MOST) throw new Unfit();
  return { low: top.low, high: top.high, bottom: bottom.low, label };
}

export function joinedItems(all: readonly Items[]): Items {
  const bottom = all.reduce((sofar, items) => leastCommon(sofar, items.bottom), 1);
  const ends = all.flatMap((items) => [items.low, items.high].map((end) => (end * bottom) / items.bottom));
  return { low: Math.min(0, ...ends), high: Math.max(0, ...ends), bottom, label: all.some(({ label }) => label) };
}

export function forEachItem(
  lanes: Lanes,
  list: ListView,
  work: (item: Single, inside: Mask, position: Int) => void,
): void {
  lanes.positions(list.length, (position, inside) => work(itemAtPosition(lanes, list, position), inside, position));
}

export function selectedFrom(lanes: Lanes, count: number, rowAt: (at: number) => Bytes, position: Int): Bytes {
  const { code } = lanes.held(position);
  let result = rowAt(0);
  for (let at = 1; at < count; at++) result = v.bitselect(rowAt(at), result, v.eq(code, lanes.all(at)));
  return result;
}

/** The rows of one list, and a spare that inactive lanes write to. */
export class Rows {
  private readonly base: number;

  /** A list that only ever holds one value, its `sole` one, is no more than a length. Many a field of a record is so. */
  constructor(
    private readonly lanes: Lanes,
    readonly capacity: number,
    private readonly sole?: number,
  ) {
    if (capacity > LARGEST_CAPACITY) throw new Unfit();
    this.base = lanes.reserve((capacity + 1) * ROW_BYTES);
  }

  view(length: Int, items: Items): ListView {
    return { is: "list", length, items, at: (position) => this.read(position) };
  }

  read(position: Int): Bytes {
    const { lanes, base, sole } = this;
    if (sole !== undefined) return lanes.constant(sole).code;
    if (position.uniform) return v.load(uniformOffset(position.uniform, 4), base);
    const count = Math.min(this.capacity, position.high + 1);
    if (count <= MOST_SELECTED) return selectedFrom(lanes, count, (at) => this.read(lanes.constant(at)), position);
    return gather(lanes, base, this.offsets(position.code));
  }

  /** Writes every lane, active or not, at a position that the back end itself is counting. */
  overwrite(position: Int, value: Bytes): void {
    if (this.sole === undefined) this.lanes.emit(v.store(uniformOffset(position.uniform!, 4), this.base, value));
  }

  write(position: Int, value: Bytes): void {
    const { lanes, base, capacity } = this;
    if (this.sole !== undefined) return;
    if (position.uniform) return this.overwrite(position, v.bitselect(value, this.read(position), lanes.active.get));
    const [item, count] = [lanes.temporary(value).get, Math.min(capacity, position.high + 1)];
    const place = lanes.temporary(v.bitselect(position.code, lanes.all(capacity), lanes.active.get)).get;
    if (count <= 2 * MOST_SELECTED)
      return lanes.count(lanes.constant(count), (at) =>
        this.overwrite(at, v.bitselect(item, this.read(at), v.eq(place, at.code))),
      );
    const offsets = lanes.temporary(this.offsets(place)).get;
    for (let lane = 0; lane < LANES; lane++) lanes.emit(v.storeLane(v.lane(offsets, lane), base, item, lane));
  }

  /** Copies a list in from some position on, and gives the length that this then has. */
  copy(list: ListView, { bottom, label }: Items, start: Int, blends = true): Int {
    const { lanes } = this;
    const from = lanes.held(start);
    const length = lanes.held(checked(lanes, plus(lanes, from, list.length), 0, this.capacity));
    if (this.sole !== undefined && list.items.low === list.items.high) return length;
    // A short list is written out up to the most that it might hold, whatever its length, so that too must fit the rows.
    const own = checked(lanes, list.length, 0, this.capacity);
    forEachItem(lanes, { ...list, length: own }, (item, _, at) => {
      const { code } = storedAs(lanes, item, bottom, label);
      if (blends) this.write(from.high === 0 ? at : plus(lanes, from, at), code);
      else this.overwrite(at, code);
    });
    return length;
  }

  /** Sinks a value to its place among the first so many rows, highest first. */
  insert(count: Int, value: Bytes): void {
    const falling = this.lanes.temporary(value);
    this.lanes.count({ ...count, high: isConstant(count) ? count.high : count.high + 1 }, (at) => {
      const above = this.lanes.temporary(this.read(at)).get;
      this.overwrite(at, v.max(above, falling.get));
      falling.set(v.min(above, falling.get));
    });
    this.overwrite(count, falling.get);
  }

  private offsets(position: Bytes): Bytes {
    return v.add(
      v.shl(position, i32.of(4)),
      this.lanes.row((lane) => 2 * lane),
    );
  }
}

/** Rows for a list that is only needed within one step. */
export function scratchFor(lanes: Lanes, { low, high }: Pick<Int, "low" | "high">): Rows {
  return new Rows(lanes, Math.max(1, high <= LARGEST_CAPACITY ? high : Math.max(low, USUAL_CAPACITY)));
}

export function constantItems({ tops, bottom, label }: Encoding): Items {
  const [low, high] = (["min", "max"] as const).map((end) => tops.reduce((a, b) => Math[end](a, b), tops[0] ?? 0)) as [
    number,
    number,
  ];
  if (low < LEAST || high > MOST) throw new Unfit();
  return { low, high, bottom, label };
}

export function constantList(lanes: Lanes, values: List): ListView {
  const encoding = encodingOf(values);
  return {
    is: "list",
    length: lanes.constant(values.length),
    items: constantItems(encoding),
    at: (position) => readTable(lanes, position, encoding.tops).code,
  };
}

/** For each lane, its own one of some constant lists. */
export function constantListAmong(lanes: Lanes, lists: readonly List[], which: Int): ListView {
  const [all, index, starts] = [constantList(lanes, lists.flat()), lanes.held(which), [0]];
  for (const list of lists) starts.push(starts.at(-1)! + list.length);
  const start = lanes.held(readTable(lanes, index, starts));
  const length = lanes.held(
    readTable(
      lanes,
      index,
      lists.map((list) => list.length),
    ),
  );
  return { ...all, length, at: (position) => all.at(plus(lanes, start, position)) };
}

export function listOfSingles(lanes: Lanes, singles: readonly Single[]): ListView {
  const [items, length] = [joinedItems(singles.map(itemsOfSingle)), lanes.constant(singles.length)];
  const rows = scratchFor(lanes, length);
  singles.forEach((single, at) =>
    rows.overwrite(lanes.constant(at), storedAs(lanes, single, items.bottom, items.label).code),
  );
  return rows.view(length, items);
}

export function concatenated(lanes: Lanes, lists: readonly ListView[], also: readonly Items[] = []): [Rows, ListView] {
  const items = joinedItems([...lists.map((list) => list.items), ...also]);
  const [low, high] = (["low", "high"] as const).map((end) =>
    lists.reduce((sum, { length }) => sum + length[end], 0),
  ) as [number, number];
  const rows = scratchFor(lanes, { low, high });
  const length = lists.reduce((start, list, at) => rows.copy(list, items, start, at > 0), lanes.constant(0));
  return [rows, rows.view(length, items)];
}

export function sortedList(lanes: Lanes, list: ListView): ListView {
  const rows = scratchFor(lanes, list.length);
  const length = lanes.held(checked(lanes, list.length, 0, rows.capacity));
  forEachItem(lanes, { ...list, length }, ({ top }, inside, at) =>
    rows.insert(at, select(lanes, inside, top, lanes.constant(LEAST)).code),
  );
  return rows.view(length, list.items);
}

/** Takes out the first item that is equal to each of some others. */
export function listWithout(lanes: Lanes, list: ListView, others: ListView): ListView {
  const [rows, copy] = concatenated(lanes, [list]);
  const left = lanes.temporary(copy.length.code);
  const rest = { ...copy, length: lanes.int(left.get, 0, copy.length.high) };
  forEachItem(lanes, others, (given) => {
    const [other, found] = [heldSingle(lanes, given), lanes.temporary(v.zero)];
    forEachItem(lanes, rest, (item, _, at) => {
      found.set(v.or(found.get, v.and(lanes.active.get, compareSingles(lanes, item, "==", other).code)));
      rows.overwrite(at, v.bitselect(rows.read(plusOne(lanes, at)), rows.read(at), found.get));
    });
    left.set(v.add(left.get, found.get));
  });
  return rest;
}

export function countItems(lanes: Lanes, list: ListView, holds: (item: Single, position: Int) => Mask): Int {
  const total = new Total(lanes, list.length.high);
  forEachItem(lanes, list, (item, inside, at) => total.count(both(inside, holds(item, at))));
  return total.value;
}

export function sumOfItems(lanes: Lanes, list: ListView): Single {
  const total = new Total(lanes, list.length.high);
  forEachItem(lanes, list, (item, inside) => total.add(asNumber(lanes, item).top, inside));
  return { is: "single", top: total.value, bottom: lanes.constant(list.items.bottom), label: false };
}

export function extremeItem(lanes: Lanes, list: ListView, which: "min" | "max"): Single {
  const length = checked(lanes, list.length, 1);
  const best = lanes.temporary(lanes.all(which === "min" ? MOST : LEAST));
  forEachItem(lanes, { ...list, length }, (item, inside) => {
    const better = v[which](best.get, asNumber(lanes, item).top.code);
    best.set(inside.known ? better : v.bitselect(better, best.get, inside.code));
  });
  return {
    is: "single",
    top: lanes.int(best.get, list.items.low, list.items.high),
    bottom: lanes.constant(list.items.bottom),
    label: false,
  };
}

/** A position counted from 1, checked against a list's length and counted from 0. */
export function placeIn(lanes: Lanes, length: Int, position: Single, inRange = false): Int {
  const at = lanes.held(asWhole(lanes, position));
  if (!inRange)
    lanes.bailIf(eitherOf(compareInts(lanes, at, "<", lanes.constant(1)), compareInts(lanes, at, ">", length)));
  const [low, high] = [Math.max(1, at.low), Math.min(length.high, at.high)];
  return low > high ? lanes.constant(0) : plusOne(lanes, lanes.int(at.code, low, high, at.uniform), -1);
}
