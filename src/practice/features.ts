// Turns a position into the network's entries, in WebAssembly. A position is a list of pairs, each an id and a number. Every pair
// adds a few rows of weights to the hidden layer, so going from one position to a like one takes only their differences.
import { control, F64, f64, I32, i32, ORIGIN, v, type Bytes } from "../simulate/wasm/encode.js";
import { AT, ENTRY_BYTES, PAIR_BYTES, ROW_BITS, ROW_BYTES } from "./addresses.js";
import { SCALED } from "./scales.js";

/** A number whose spread is over the first gets a row for its rough value, and over the second none for its very value. */
const [WIDE, VERY_WIDE] = [4, 100];
/** A row for a number's size learns at this share of the usual rate. */
const SIZE_RATE = 0.3;
/** A size beyond this many spreads grows only with its logarithm. */
const FAR = 3;
/** Every whole number up to 16 divides this, so that small fractions hash apart. */
const DIVISIBLE = 720_720;

export const tamed = (size: number): number => Math.sign(size) * (FAR + Math.log(Math.abs(size) - (FAR - 1)));

const [SOURCE, OFFSET, END, TOTAL, ID, HASH, COLUMN, VALUE, SCALE, SIZE] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
export const FEATURE_LOCALS = [I32, I32, I32, I32, I32, I32, F64, F64, F64];
const { get, set, when, select } = control;

const increase = (local: number, by: number): Bytes => set(local, i32.add(get(local), i32.of(by)));

/** Sets `HASH` to what `mixed` in `hash.ts` gives. */
function mix(bits: Bytes): Bytes {
  const folded = (shift: number): Bytes => i32.xor(get(HASH), i32.shrU(get(HASH), i32.of(shift)));
  return [
    set(HASH, bits),
    set(HASH, i32.mul(folded(16), i32.of(0x85ebca6b | 0))),
    set(HASH, i32.mul(folded(13), i32.of(0xc2b2ae35 | 0))),
    set(HASH, folded(16)),
  ];
}

const entry = (hash: Bytes, amount: Bytes, step = amount): Bytes => [
  i32.store(get(END), 0, i32.add(i32.of(AT.rows), i32.mul(i32.shrU(hash, i32.of(32 - ROW_BITS)), i32.of(ROW_BYTES)))),
  f64.storeShort(get(END), 4, amount),
  f64.storeShort(get(END), 8, step),
  increase(END, ENTRY_BYTES),
];

/**
 * Puts a pair in, or with a `sign` of −1 takes it out. A number has a row for its very value and one for its size. One
 * that ranges widely has a row for its rough value too. Every value has a row, even the commonest: otherwise a player
 * who keeps losing would blame whatever is unusual, and stay at home.
 */
function entriesOf(pair: Bytes, sign: 1 | -1): Bytes {
  const [id, value, scale, size] = [get(ID), get(VALUE), get(SCALE), get(SIZE)];
  const [zero, amount] = [f64.of(0), f64.of(sign)];
  const whole = f64.toWhole(select(f64.lt(f64.abs(value), f64.of(2000)), f64.mul(value, f64.of(DIVISIBLE)), value));
  const measured = i32.or(i32.and(id, i32.of(1)), f64.eq(f64.floor(value), value));
  return [
    set(ID, i32.load(pair, 0)),
    set(VALUE, f64.load(pair, 8)),
    mix(i32.add(id, i32.mul(whole, i32.of(0x9e3779b1 | 0)))),
    set(TOTAL, (sign > 0 ? i32.add : i32.sub)(get(TOTAL), get(HASH))),
    // This is `columnOf` and `isNamed` in `scales.ts`.
    set(COLUMN, i32.and(i32.shl(id, i32.of(1)), i32.of(4 * (SCALED - 1)))),
    set(SCALE, select(measured, f64.loadShort(get(COLUMN), AT.scale), zero)),
    when(i32.or(f64.eq(scale, zero), f64.gt(scale, f64.of(1 / VERY_WIDE))), entry(get(HASH), amount)),
    when(
      f64.gt(scale, zero),
      set(SIZE, f64.mul(f64.sub(value, f64.loadShort(get(COLUMN), AT.means)), scale)),
      // WebAssembly has no logarithm, so the host tames it.
      when(
        f64.gt(f64.abs(size), f64.of(FAR)),
        f64.store(ORIGIN, AT.size, size),
        control.callHost(0),
        set(SIZE, f64.load(ORIGIN, AT.size)),
      ),
      entry(id, f64.mul(amount, size), f64.mul(f64.of(SIZE_RATE), size)),
      when(
        f64.lt(scale, f64.of(1 / WIDE)),
        mix(i32.add(i32.xor(id, i32.of(-1)), f64.toWhole(f64.floor(f64.mul(f64.of(3), size))))),
        entry(get(HASH), amount),
      ),
    ),
  ];
}

/** Writes the entries that lead from the position in the sums to the one at the function's argument, and keeps its hash. */
export function features(): Bytes {
  const [next, before] = [i32.add(get(SOURCE), get(OFFSET)), i32.add(i32.of(AT.judged), get(OFFSET))];
  const within = (count: number): Bytes => i32.lt(get(OFFSET), i32.mul(i32.load(ORIGIN, count), i32.of(PAIR_BYTES)));
  const [isNew, isOld] = [within(AT.pairs), within(AT.pairsBefore)];
  return [
    set(END, i32.of(AT.entries)),
    set(TOTAL, i32.load(ORIGIN, AT.hash)),
    control.loop,
    when(
      i32.or(v.any(v.xor(v.load(next, 0), v.load(before, 0))), i32.ne(isNew, isOld)),
      when(isOld, entriesOf(before, -1)),
      when(isNew, entriesOf(next, 1), v.store(before, 0, v.load(next, 0))),
    ),
    increase(OFFSET, PAIR_BYTES),
    control.branch(0, i32.or(isNew, isOld)),
    control.end,
    when(i32.eq(get(END), i32.of(AT.entries)), entry(ORIGIN, f64.of(0))),
    i32.store(ORIGIN, AT.end, get(END)),
    i32.store(ORIGIN, AT.hash, get(TOTAL)),
  ];
}
