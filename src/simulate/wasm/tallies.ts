// Counting what the lanes record: a window of counts for a tally's usual numbers, and one hash table for all else.
import type { StepOf, Term } from "../../ir/program.js";
import { assemble } from "../../ir/records.js";
import type { Value } from "../../ir/values.js";
import { control, i32, I32, ORIGIN, Unfit, v, type Bytes } from "./encode.js";
import { checked, compareInts, select } from "./integers.js";
import { isConstant, Lanes, type Int } from "./lanes.js";
import { itemAtPosition } from "./lists.js";
import { ENTRIES, ENTRY_BYTES, HASH_TABLE, KEY, LANES, MESSAGES, ROW_BYTES, USED } from "./memory.js";
import { asSingle } from "./numbers.js";
import { decoded, heldSingle } from "./singles.js";
import { Terms } from "./terms.js";

/** How to read a tally's counts back. */
export interface TallyLayout {
  readonly tally: number;
  readonly window?: { readonly address: number; readonly low: number; readonly size: number };
  /** The value that some 16-bit parts stand for. */
  readonly valueOf: (parts: readonly number[]) => Value;
}

const WINDOW = 1024;
/** Up to so many values are counted by comparing, with no lane taken out. */
const FEW_VALUES = 3;
/** A key's first part says whose it is. */
const MOST_PARTS = LANES - 1;

const increment = (address: Bytes, offset: number, by: Bytes): Bytes =>
  i32.store(address, offset, i32.add(i32.load(address, offset), by));

function countInTable(lanes: Lanes, owner: number, parts: readonly Bytes[]): void {
  if (parts.length > MOST_PARTS) throw new Unfit();
  const hash = lanes.temporary(lanes.all(owner));
  parts.forEach((part, at) => {
    lanes.emit(v.store(ORIGIN, KEY + at * ROW_BYTES, part));
    hash.set(v.mul(v.add(hash.get, v.load(ORIGIN, KEY + at * ROW_BYTES)), lanes.all(0x9e37)));
    hash.set(v.xor(hash.get, v.shrU(hash.get, i32.of(7))));
  });
  lanes.emit(v.store(ORIGIN, KEY + MOST_PARTS * ROW_BYTES, hash.get));
  const waiting = lanes.scalar(v.bitmask(lanes.active.get));
  lanes.when(waiting.get, () =>
    lanes.loop((nextLane) => {
      const lane = lanes.scalar(i32.shl(i32.trailingZeros(waiting.get), i32.of(1))).get;
      const start = lanes.row((at) => (at === 0 ? owner : 0));
      const key = lanes.temporary(
        parts.reduce((sofar, _, at) => v.loadLane(lane, KEY + at * ROW_BYTES, sofar, at + 1), start),
      ).get;
      const entry = lanes.scalar(
        i32.shl(i32.load16(lane, KEY + MOST_PARTS * ROW_BYTES), i32.of(Math.log2(ENTRY_BYTES))),
      );
      lanes.block((found) =>
        lanes.loop((probe) => {
          entry.set(i32.and(i32.add(entry.get, i32.of(ENTRY_BYTES)), i32.of(ENTRIES * ENTRY_BYTES - 1)));
          lanes.when(i32.load(entry.get, HASH_TABLE + ROW_BYTES), () => {
            probe(v.any(v.xor(key, v.load(entry.get, HASH_TABLE))));
            found();
          });
          lanes.emit(v.store(entry.get, HASH_TABLE, key), increment(ORIGIN, USED, i32.of(1)));
          lanes.emit(i32.store(i32.shl(i32.load(ORIGIN, USED), i32.of(2)), USED, entry.get));
        }),
      );
      lanes.emit(increment(entry.get, HASH_TABLE + ROW_BYTES, i32.of(1)));
      waiting.set(i32.and(waiting.get, i32.sub(waiting.get, i32.of(1))));
      nextLane(waiting.get);
    }),
  );
  lanes.when(i32.gt(i32.load(ORIGIN, USED), i32.of(ENTRIES / 2 - LANES)), () =>
    lanes.emit(control.callHost(MESSAGES.full)),
  );
}

function countInWindow(lanes: Lanes, owner: number, value: Int): TallyLayout["window"] {
  const size = Math.min(WINDOW, value.high - value.low + 1);
  // Where not all of them fit, it takes those round and above zero.
  const low = Math.max(value.low, Math.min(-WINDOW / 4, value.high - size + 1));
  const address = lanes.reserve(4 * (size + 1));
  if (size <= FEW_VALUES) {
    for (let at = 0; at < size; at++) {
      const hits = v.and(v.eq(value.code, lanes.all(low + at)), lanes.active.get);
      lanes.emit(increment(ORIGIN, address + 4 * at, i32.popCount(v.bitmask(hits))));
    }
    return { address, low, size };
  }
  // An inactive lane, or a number outside the window, goes to a spare count at its end.
  const place = lanes.temporary(
    v.minU(v.or(v.sub(value.code, lanes.all(low)), v.not(lanes.active.get)), lanes.all(size)),
  ).get;
  const [offsets, offset] = [lanes.temporary(v.shl(place, i32.of(2))).get, lanes.local(I32)];
  for (let lane = 0; lane < LANES; lane++) {
    offset.set(v.lane(offsets, lane));
    lanes.emit(increment(offset.get, address, i32.of(1)));
  }
  const outside = { code: v.eq(place, lanes.all(size)) };
  if (size <= value.high - value.low)
    lanes.when(lanes.any(outside.code), () => lanes.within(outside, () => countInTable(lanes, owner, [value.code])));
  return { address, low, size };
}

/** A value's parts, and how to read it from a key's, which are taken off the front. */
interface Keyed {
  readonly parts: readonly Int[];
  readonly read: (parts: number[]) => Value;
}

function keyOf(lanes: Lanes, terms: Terms, term: Term): Keyed {
  if (term.op === "list") {
    const items = term.args.map((arg) => keyOf(lanes, terms, arg));
    return { parts: items.flatMap(({ parts }) => parts), read: (parts) => items.map(({ read }) => read(parts)) };
  }
  if (term.op === "assemble") {
    // Every other argument is a field's column, which is known already.
    const fields = term.args.map((arg): Keyed =>
      arg.op === "value" ? { parts: [], read: () => arg.value } : keyOf(lanes, terms, arg),
    );
    const read = (parts: number[]): Value =>
      assemble(
        term.fields!,
        fields.map((field) => field.read(parts)),
      );
    return { parts: fields.flatMap(({ parts }) => parts), read };
  }
  const given = terms.value(term);
  const value = given.is === "wide" ? asSingle(lanes, given) : given;
  if (value.is === "single") {
    const { top, bottom, label } = heldSingle(lanes, value);
    const fixed = isConstant(bottom) ? bottom.low : undefined;
    return {
      parts: fixed ? [top] : [top, bottom],
      read: (parts) => decoded(parts.shift()!, fixed ?? parts.shift()!, label),
    };
  }
  if (value.is !== "list" || value.length.low >= MOST_PARTS) throw new Unfit();
  const length = lanes.held(checked(lanes, value.length, 0, MOST_PARTS - 1));
  const items = Array.from({ length: length.high }, (_, at) => {
    const has = lanes.held(compareInts(lanes, length, ">", lanes.constant(at)));
    return lanes.held(
      select(
        lanes,
        has,
        lanes.within(has, () => itemAtPosition(lanes, value, lanes.constant(at)).top),
        lanes.constant(0),
      ),
    );
  });
  const read = (parts: number[]): Value => {
    const [size, ...tops] = parts.splice(0, items.length + 1);
    return tops.slice(0, size).map((top) => decoded(top, value.items.bottom, value.items.label));
  };
  return { parts: [length, ...items], read };
}

/** `owner` is the number of this layout among those of the program. */
export function writeLaneRecord(
  lanes: Lanes,
  terms: Terms,
  { tally, value }: StepOf<"record">,
  owner: number,
): TallyLayout {
  const { parts, read } = keyOf(lanes, terms, value);
  const layout = { tally, valueOf: (key: readonly number[]) => read([...key]) };
  // The first time over a group has counted it already.
  lanes.tell(MESSAGES.recorded);
  let window: TallyLayout["window"];
  lanes.when(i32.of(lanes.tells ? 0 : 1), () => {
    if (parts.length === 1) window = countInWindow(lanes, owner, parts[0]!);
    else
      countInTable(
        lanes,
        owner,
        parts.map(({ code }) => code),
      );
  });
  return { ...layout, window };
}
