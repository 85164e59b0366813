// Where the parts of one network lie in its WebAssembly memory, in bytes.
import { SCALED } from "./scales.js";

export const HIDDEN = 32;
export const [ROW_BITS, ROW_BYTES] = [13, 4 * HIDDEN];

/** A pair is a 32-bit id and, in its second half, a 64-bit value. */
export const PAIR_BYTES = 16;
/** A position with more pairs than the first is cut short. The second is the room for a game's positions. */
export const [MOST_PAIRS, MOST_KEPT] = [1000, 60_000];

/** An entry is three words: the address of its row, the amount to add, and the size of its next step of learning. */
export const ENTRY_BYTES = 12;

const SIZES = {
  // The numbers that pass in and out.
  result: 16,
  size: 8,
  pairs: 4,
  pairsBefore: 4,
  hash: 4,
  end: 4,
  error: 4,
  outputRate: 4,
  leak: 4,
  one: 76,
  sums: ROW_BYTES,
  // The weights.
  output: ROW_BYTES,
  rows: ROW_BYTES << ROW_BITS,
  means: 4 * SCALED,
  scale: 4 * SCALED,
  // The position that is being shown, the one that is in the sums, and those that are kept to learn from.
  shown: PAIR_BYTES * MOST_PAIRS,
  judged: PAIR_BYTES * MOST_PAIRS,
  kept: PAIR_BYTES * MOST_KEPT,
  // A pair makes three entries at most, and as many again to take out the one before it.
  entries: 6 * ENTRY_BYTES * MOST_PAIRS,
  top: 0,
};

let used = 0;
export const AT = Object.fromEntries(
  Object.entries(SIZES).map(([name, bytes]) => [name, (used += bytes) - bytes]),
) as Readonly<typeof SIZES>;
