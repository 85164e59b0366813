// Constant tables, read in each lane by the cheapest of a shuffle, a chain of comparisons and eight loads.
import type { Lookup } from "../../ir/program.js";
import { isLabel, labelValue, type List } from "../../ir/values.js";
import { byStart, joined, type Band } from "../../math/band.js";
import { i32, ORIGIN, Unfit, v, type Bytes } from "./encode.js";
import { checked, compareInts, extremeOf, minus } from "./integers.js";
import { isConstant, Lanes, LEAST, MOST, type Int, type Mask } from "./lanes.js";
import { LANES, ROW_BYTES } from "./memory.js";
import { encoded, heldSingle, roundedSingle, type Single } from "./singles.js";

/** From one number up to the next piece's, a table gives one result. */
export type Piece = readonly [from: number, result: number];

const [MOST_CHAINED, MOST_SHUFFLED] = [7, 64];

/** Loads each lane from its own address. */
export function gather(lanes: Lanes, base: number, offsets: Bytes): Bytes {
  // What an inactive lane holds may be anything.
  const from = lanes.temporary(v.and(offsets, lanes.active.get)).get;
  let result = v.loadSplat(v.lane(from, 0), base);
  for (let lane = 1; lane < LANES; lane++) result = v.loadLane(v.lane(from, lane), base, result, lane);
  return lanes.temporary(result).get;
}

/** The address of a position that is the same in every active lane. With none active it may be anything. */
export const uniformOffset = (position: Bytes, shift: number): Bytes =>
  i32.shl(i32.and(position, i32.of(4095)), i32.of(shift));

/** Reads results that lie within a byte of the lowest, sixteen to a shuffle. A byte's index that is out of range gives 0. */
function shuffledBytes(lanes: Lanes, place: Int, results: readonly number[], low: number): Bytes {
  const { code } = lanes.held(place);
  const parts = Array.from({ length: Math.ceil(results.length / ROW_BYTES) }, (_, part) => {
    const byte = (at: number): number => (results[part * ROW_BYTES + at] ?? low) - low;
    const row = lanes.row((at) => byte(2 * at) + 256 * byte(2 * at + 1));
    return v.swizzle(row, v.add(code, lanes.all(0x8100 - part * ROW_BYTES)));
  });
  const bytes = parts.reduce((all, part) => v.or(all, part));
  return low === 0 ? bytes : v.add(bytes, lanes.all(low));
}

/** The pieces are in order, and the first also takes all below it. */
export function readPieces(lanes: Lanes, key: Int, all: readonly Piece[]): Int {
  const reached = all.filter(
    ([from], at) => (at === 0 || from <= key.high) && !((all[at + 1]?.[0] ?? Infinity) <= key.low),
  );
  const pieces = reached.filter(([, result], at) => result !== reached[at - 1]?.[1]);
  const [low, high] = (["min", "max"] as const).map((end) =>
    pieces.reduce((best, [, result]) => Math[end](best, result), pieces[0]![1]),
  ) as [number, number];
  if (pieces.length === 1) return lanes.constant(low);
  if (low < LEAST || high > MOST) throw new Unfit();
  const [first, last] = [pieces[1]![0] - 1, pieces.at(-1)![0]];
  const inBytes = high - low <= 0xff && last - first < MOST_SHUFFLED;
  const chained =
    pieces.length <= 2 || (pieces.length <= MOST_CHAINED && last - first >= (inBytes ? ROW_BYTES : LANES));
  if (chained) {
    const { code } = lanes.held(key);
    const steps = pieces
      .slice(1)
      .map(([from, result], at) =>
        v.and(v.gt(code, lanes.all(from - 1)), lanes.all((result - pieces[at]![1]) & 0xffff)),
      );
    return lanes.int(
      steps.reduce((sum, step) => v.add(sum, step), lanes.all(pieces[0]![1])),
      low,
      high,
    );
  }
  const [start, end] =
    key.high - key.low < (inBytes ? ROW_BYTES : last - first >= LANES ? 4096 : 0) ? [key.low, key.high] : [first, last];
  let piece = 0;
  const results = Array.from(
    { length: end - start + 1 },
    (_, at) => pieces[(pieces[piece + 1]?.[0] ?? Infinity) <= start + at ? ++piece : piece]![1],
  );
  const inside = extremeOf(lanes, "min", extremeOf(lanes, "max", key, lanes.constant(start)), lanes.constant(end));
  const place = minus(lanes, inside, lanes.constant(start));
  if (inBytes && !place.uniform) return lanes.int(shuffledBytes(lanes, place, results, low), low, high);
  const base = lanes.table(results);
  if (place.uniform && results.length <= 4096)
    return lanes.int(v.loadSplat(uniformOffset(place.uniform, 1), base), low, high);
  if (results.length > LANES) return lanes.int(gather(lanes, base, v.shl(place.code, i32.of(1))), low, high);
  const bytes = v.add(v.mul(place.code, lanes.all(0x0202)), lanes.all(0x0100));
  return lanes.int(v.swizzle(v.load(ORIGIN, base), bytes), low, high);
}

export const readTable = (lanes: Lanes, position: Int, results: readonly number[]): Int =>
  readPieces(lanes, position, results.length > 0 ? results.map((result, at) => [at, result]) : [[0, 0]]);

/** Pieces that give something for each of some bands, which are in order, and `otherwise` round them. */
export function piecesOf(bands: readonly (Band & { readonly result: number })[], otherwise: number): Piece[] {
  const pieces = bands.flatMap(({ from, to, result }): Piece[] => [
    [from, result],
    [to + 1, otherwise],
  ]);
  return [[-Infinity, otherwise] as const, ...pieces].filter(([from], at, all) => from !== all[at + 1]?.[0]);
}

/** What a look-up gives, where each of its results stands as a number. It bails out where there is none. */
export function lookUpIn(lanes: Lanes, { bands, labels, clamp }: Lookup, key: Single, results: readonly number[]): Int {
  const least = results.reduce((a, b) => Math.min(a, b), 0);
  // Among labels, the lowest band must stop short of them.
  const floor = key.label ? encoded(labelValue(0)) + 1 : -Infinity;
  const numbered = bands.map(({ from, to }, at) => ({
    from: Math.max(floor, clamp && at === 0 ? -Infinity : from),
    to: clamp && at === bands.length - 1 ? Infinity : to,
    result: results[at]!,
  }));
  const named = (key.label ? labels : []).map(([label], at) => ({
    from: encoded(label),
    to: encoded(label),
    result: results[bands.length + at]!,
  }));
  const pieces = piecesOf([...named.toSorted(byStart), ...numbered.filter(({ from, to }) => from <= to)], least - 1);
  if (key.bottom.high === 1) return checked(lanes, readPieces(lanes, key.top, pieces), least);
  // A fraction has a row if the whole numbers either side of it lie in one band.
  const held = heldSingle(lanes, key);
  const [below, above] = (["floor", "ceil"] as const).map((way) => lanes.held(roundedSingle(lanes, held, way).top)) as [
    Int,
    Int,
  ];
  const places = piecesOf(
    numbered.map((band, result) => ({ ...band, result })),
    -1,
  );
  lanes.bailIf(compareInts(lanes, readPieces(lanes, below, places), "!=", readPieces(lanes, above, places)));
  return checked(lanes, readPieces(lanes, below, pieces), least);
}

export function isAmong(lanes: Lanes, value: Single, among: List): Mask {
  const wanted = among.filter(
    (item): item is number =>
      typeof item === "number" &&
      (value.label ? (encoded(item) === item ? item > encoded(labelValue(0)) : true) : !isLabel(item)),
  );
  const bands = joined(wanted.map((item) => ({ from: encoded(item), to: encoded(item) })));
  const found = readPieces(
    lanes,
    value.top,
    piecesOf(
      bands.map((band) => ({ ...band, result: -1 })),
      0,
    ),
  );
  return isConstant(found) ? lanes.known(found.low !== 0) : { code: found.code };
}
