// How each slot is laid out in lanes, and what is known of it at the point that is being written.
import { ANYTHING, itemOf, type Bounds } from "../../ir/bounds/bounds.js";
import { RangeAnalysis } from "../../ir/bounds/range-analysis.js";
import type { Program } from "../../ir/program.js";
import { isLabel, labelValue } from "../../ir/values.js";
import { asCounts, kindsOf, looseTokens, takeFromCounts, takeFromDeck, type BagView } from "./bags.js";
import { Unfit, v, V128 } from "./encode.js";
import { closeGaps } from "./gaps.js";
import { checked, plusOne } from "./integers.js";
import { isConstant, Lanes, LEAST, MOST, type Int, type Local } from "./lanes.js";
import { LARGEST_CAPACITY, Rows, USUAL_CAPACITY, type Items, type ListView } from "./lists.js";
import { ifTooLarge, type Num } from "./numbers.js";
import { Random } from "./random.js";
import { copyInto, needsShelves, Shelves, stockOf, type AnyList, type Entry } from "./shelves.js";
import { encoded, leastCommon, storedAs, type Single } from "./singles.js";
import { bigConstant, EXACT, pairOf, spread, timesBig, widened, type Wide } from "./wide.js";

export type View = Num | AnyList | BagView;

export const isNumber = (value: View): value is Num => value.is === "single" || value.is === "wide";

export const isAnyList = (value: View): value is AnyList => value.is === "list" || value.is === "shelved";

/**
 * What only writing the code reveals of a slot. If a store does not fit what was taken, the guess is widened and the
 * code is written again.
 */
export interface Guess {
  /** 0 where it differs from trial to trial, and is kept beside the top. */
  bottom: number;
  /** A list's length, where it always has the same one. */
  length: number | undefined;
  widened: number;
  /** Where it holds a wide fraction: the greatest sizes of its top and its bottom. */
  wide?: readonly [number, number];
  grown?: number;
}

/** One vector of a slot. */
interface Cell {
  readonly local: Local;
  masked?: Local;
  readonly low: number;
  readonly high: number;
}

interface Storage {
  /** A single's top and any bottom, a list's or deck's length, or a bag's counts. */
  readonly cells: readonly Cell[];
  readonly items: Items;
  readonly rows?: Rows;
  readonly shelves?: Shelves;
  readonly kinds?: readonly number[];
}

/** A wide fraction's top and bottom, in four vectors each. */
type WideCells = readonly (readonly Local[])[];

export type Facts = Map<Cell, Omit<Int, "code">>;

const MOST_WIDENED = 3;

export class Slots {
  /** Whether a guess was wrong. */
  stale = false;
  facts: Facts = new Map();
  private readonly storages = new Map<number, Storage>();
  private readonly wides = new Map<number, WideCells>();

  constructor(
    private readonly lanes: Lanes,
    private readonly program: Program,
    readonly ranges: RangeAnalysis,
    private readonly guesses: Map<number, Guess>,
  ) {}

  read(slot: number): View {
    const guess = this.guesses.get(slot);
    if (guess?.wide) {
      const [top, bottom] = this.wideCells(slot).map((cells, at) => ({
        pairs: cells.map(({ get }) => get),
        most: guess.wide![at]!,
      }));
      return { is: "wide", top: top!, bottom: guess.bottom > 0 ? bigConstant(guess.bottom) : bottom! };
    }
    const [{ lanes }, { cells, items, rows, shelves, kinds }] = [this, this.storage(slot)];
    const [first, second] = cells.map((cell) => this.get(cell)) as [Int, Int?];
    if (kinds) return { is: "counts", kinds, counts: cells.map((cell) => this.get(cell)) };
    if (shelves) return shelves.view(first);
    if (!rows) return { is: "single", top: first, bottom: second ?? lanes.constant(items.bottom), label: items.label };
    const list = rows.view(first, items);
    return this.program.slots[slot] === "bag" ? { is: "deck", tokens: list } : list;
  }

  /** Unless it `blends`, the inactive lanes have no use for what the slot held. */
  write(slot: number, given: View, blends: boolean): void {
    const { lanes } = this;
    const value = isNumber(given) ? ifTooLarge(lanes, given) : given;
    if ((isNumber(value) ? "single" : isAnyList(value) ? "list" : "bag") !== this.program.slots[slot])
      throw new Unfit();
    if (value.is === "wide" || (value.is === "single" && this.guesses.get(slot)?.wide))
      return this.writeWide(slot, widened(lanes, value), blends);
    if (value.is === "single") {
      if (!this.admit(slot, isConstant(value.bottom) ? value.bottom.low : 0)) return;
      const { cells, items } = this.storage(slot);
      const parts =
        cells.length > 1
          ? [value.top, value.bottom].map((part) => lanes.held(part))
          : [storedAs(lanes, value, items.bottom, items.label)];
      return this.put(slot, parts, blends);
    }
    const kinds = isAnyList(value) ? undefined : kindsOf(this.ranges.slots[slot]!);
    if (!isAnyList(value) && kinds) return this.put(slot, asCounts(lanes, value, kinds).counts, blends);
    const list = isAnyList(value) ? value : looseTokens(lanes, value);
    if (this.admit(slot, list.items.bottom, isAnyList(value) && isConstant(list.length) ? list.length.low : undefined))
      this.put(slot, [this.copy(slot, list, lanes.constant(0), blends && !lanes.full)], blends);
  }

  private copy(slot: number, list: AnyList, start: Int, blends: boolean): Int {
    const { rows, shelves, items } = this.storage(slot);
    return copyInto(shelves ?? rows!, list, items, start, blends);
  }

  private wideCells(slot: number): WideCells {
    if (!this.wides.has(slot))
      this.wides.set(
        slot,
        [0, 1].map(() => [0, 1, 2, 3].map(() => this.lanes.local(V128))),
      );
    return this.wides.get(slot)!;
  }

  private writeWide(slot: number, value: Wide, blends: boolean): void {
    const [{ lanes }, guessed, { bottom }] = [this, this.guesses.has(slot), value];
    if (this.ranges.slots[slot]!.label) throw new Unfit();
    this.admit(slot, bottom.constant ?? 0);
    const guess = this.guesses.get(slot)!;
    const top = guess.bottom > 0 ? timesBig(lanes, value.top, bigConstant(guess.bottom / bottom.constant!)) : value.top;
    const [tops = -1, bottoms = -1] = guess.wide ?? [];
    if (top.most > tops || bottom.most > bottoms) {
      // A running total would grow by a little at each attempt.
      guess.grown = (guess.grown ?? 0) + 1;
      guess.wide =
        guess.grown > MOST_WIDENED ? [EXACT, EXACT] : [Math.max(tops, top.most), Math.max(bottoms, bottom.most)];
      this.stale ||= guessed;
    }
    const masks = blends && !lanes.full ? spread(lanes, lanes.active.get) : undefined;
    // The new top may be the old bottom.
    const pairs = [top, bottom].map((big) => [0, 1, 2, 3].map((at) => lanes.temporary(pairOf(lanes, big, at)).get));
    this.wideCells(slot).forEach((cells, part) =>
      cells.forEach((cell, at) =>
        cell.set(masks ? v.bitselect(pairs[part]![at]!, cell.get, masks[at]!) : pairs[part]![at]!),
      ),
    );
  }

  append(slot: number, list: AnyList): void {
    if (this.admit(slot, list.items.bottom, undefined))
      this.put(slot, [this.copy(slot, list, this.get(this.storage(slot).cells[0]!), true)], true);
  }

  /** Keeps only the items whose flags are set, in each of some lists. */
  keep(slots: readonly number[], flags: ListView): void {
    if (slots.map((slot) => this.admit(slot, 1, undefined)).includes(false)) return;
    const stores = slots.map((slot) => this.storage(slot).shelves ?? this.storage(slot).rows!);
    const length = closeGaps(this.lanes, stores, flags);
    for (const slot of slots) this.put(slot, [length], true);
  }

  /** Drops a list's last item. */
  shorten(slot: number): void {
    if (!this.admit(slot, 1, undefined)) return;
    const length = checked(this.lanes, this.get(this.storage(slot).cells[0]!), 1);
    this.put(slot, [plusOne(this.lanes, length, -1)], true);
  }

  setItem(slot: number, place: Int, item: Entry): void {
    if (!this.admit(slot, stockOf(item).items.bottom, this.guesses.get(slot)?.length)) return;
    const { rows, shelves, items } = this.storage(slot);
    if (shelves) return shelves.write(place, item);
    if (item.is !== "single") throw new Unfit();
    rows!.write(place, storedAs(this.lanes, item, items.bottom, items.label).code);
  }

  /** Takes a token out of a bag. */
  draw(slot: number, random: Random): Single {
    const [{ lanes }, bag] = [this, this.read(slot) as BagView];
    const [token, left] =
      bag.is === "counts"
        ? takeFromCounts(lanes, random, bag)
        : takeFromDeck(lanes, random, this.storage(slot).rows!, bag.tokens);
    this.put(slot, [left].flat(), true);
    return token;
  }

  /** Notes that a slot lies within some ends in the lanes that are now active, if it holds a whole number. */
  narrow(slot: number, low: number, high: number): void {
    const value = this.read(slot);
    if (value.is !== "single" || value.label || value.bottom.high > 1) return;
    const [cell] = this.storage(slot).cells as [Cell];
    const known = this.facts.get(cell) ?? cell;
    const ends = { low: Math.max(low, known.low), high: Math.min(high, known.high) };
    if (ends.low <= ends.high) this.facts.set(cell, { ...this.facts.get(cell), ...ends });
  }

  /** Forgets what was known of some slots, where paths meet or a loop comes round. */
  forget(slots: Iterable<number>): void {
    for (const slot of slots) for (const cell of this.storages.get(slot)?.cells ?? []) this.facts.delete(cell);
  }

  /**
   * Carries round a loop a number or length that is the same in all lanes and moves by the same amount each turn. Gives
   * what must be written at the loop's head and at its end.
   */
  carry(slot: number): { readonly atHead: () => void; readonly atEnd: () => void } | undefined {
    const [cell, other] = this.storages.get(slot)?.cells ?? [];
    const start = cell && !other ? this.get(cell).uniform : undefined;
    if (!cell || !start) return undefined;
    const count = this.lanes.scalar(start);
    return {
      atHead: () => void this.facts.set(cell, { low: cell.low, high: cell.high, uniform: count.get }),
      // Only a guess that was wrong loses it, and then this code is thrown away.
      atEnd: () => count.set(this.get(cell).uniform ?? [null]),
    };
  }

  private get(cell: Cell): Int {
    const { low, high, uniform, mask }: Omit<Int, "code"> = this.facts.get(cell) ?? cell;
    const int = this.lanes.int(uniform ? v.splat(uniform) : cell.local.get, low, high, uniform);
    return mask && !isConstant(int) ? { ...int, mask } : int;
  }

  private put(slot: number, values: readonly Int[], blends: boolean): void {
    const { lanes } = this;
    this.storage(slot).cells.forEach((cell, at) => {
      const { low, high, uniform, mask: test } = values[at]!;
      // The engine drops whichever of a yes/no and its mask is not read.
      if (test) (cell.masked ??= lanes.local(V128)).set(test);
      const [mask, code] = test ? [cell.masked!.get, v.neg(cell.masked!.get)] : [undefined, values[at]!.code];
      const kept = uniform && low !== high ? lanes.scalar(uniform).get : uniform;
      cell.local.set(blends ? lanes.blend(code, cell.local.get) : code);
      const [from, to] = [Math.max(low, cell.low), Math.min(high, cell.high)];
      this.facts.set(cell, from <= to ? { low: from, high: to, uniform: kept, mask } : { low, high, uniform: kept });
    });
  }

  /** Whether a slot, as it is laid out, can take a value. */
  private admit(slot: number, bottom: number, length?: number): boolean {
    const guess = this.guesses.get(slot) ?? this.guesses.set(slot, { bottom, length, widened: 0 }).get(slot)!;
    const common = guess.bottom === 0 || bottom === 0 ? 0 : leastCommon(guess.bottom, bottom);
    if (common === guess.bottom && (guess.length === undefined || guess.length === length)) return true;
    if (common !== guess.bottom) guess.bottom = ++guess.widened > MOST_WIDENED || common > MOST ? 0 : common;
    if (guess.length !== length) guess.length = undefined;
    this.stale = true;
    return false;
  }

  private storage(slot: number): Storage {
    if (!this.storages.has(slot)) this.storages.set(slot, this.laidOut(slot));
    return this.storages.get(slot)!;
  }

  private laidOut(slot: number): Storage {
    const [{ lanes }, bounds, shape] = [this, this.ranges.slots[slot]!, this.program.slots[slot]];
    if (!this.guesses.has(slot)) this.admit(slot, 1);
    const { bottom, length } = this.guesses.get(slot)!;
    const cell = (low: number, high: number): Cell => ({
      local: lanes.local(V128),
      low: Math.max(LEAST, low),
      high: Math.min(MOST, high),
    });
    const widths: number[] = [];
    let innermost = shape === "single" ? bounds : itemOf(bounds);
    for (; shape === "list" && innermost.item && innermost !== ANYTHING; innermost = innermost.item)
      widths.push(innermost.length);
    const items = this.itemsWithin(innermost, bottom);
    if (shape === "single")
      return { items, cells: bottom === 0 ? [cell(LEAST, MOST), cell(1, MOST)] : [cell(items.low, items.high)] };
    const kinds = shape === "bag" ? kindsOf(bounds) : undefined;
    if (kinds) return { items, kinds, cells: kinds.map(() => cell(0, bounds.length)) };
    if (shape === "bag" && bottom !== 1) throw new Unfit();
    const capacity = length ?? (bounds.length <= LARGEST_CAPACITY ? bounds.length : USUAL_CAPACITY);
    const [stock, cells] = [{ items, widths }, [cell(length ?? 0, capacity)]];
    return needsShelves(stock)
      ? { items, cells, shelves: new Shelves(lanes, capacity, stock) }
      : { items, cells, rows: new Rows(lanes, capacity, items.low === items.high ? items.low : undefined) };
  }

  private itemsWithin({ low, high, label, few, item, held }: Bounds, bottom: number): Items {
    if (item || held || (label && bottom !== 1)) throw new Unfit();
    const labels = !label ? [] : (few?.filter(isLabel) ?? [0, this.program.labels.length].map(labelValue));
    const ends = [...(low <= high ? [low * bottom, high * bottom] : []), ...labels.map(encoded)];
    return {
      low: ends.length > 0 ? Math.min(...ends) : 0,
      high: ends.length > 0 ? Math.max(...ends) : 0,
      bottom,
      label,
    };
  }
}
