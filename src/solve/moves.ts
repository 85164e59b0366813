import { grown, holding, type Spares } from "../ir/arrays.js";

/** How many targets, and how many lists of chances, are remembered. A power of two. */
const RECENT = 1024;

/** The moves of a `Graph`, taken down one position at a time, in order. */
export class Moves {
  count = 0;
  /** How many chances are kept. */
  chances = 0;
  first = new Int32Array(64);
  odds: Uint8Array | Int32Array = new Uint8Array(64);
  target = new Int32Array(256);
  gain = new Int32Array(256);
  chance = new Float64Array(256);
  /** The first move of the position in hand. */
  private start = 0;
  /** By a position's low bits, the last move that led to it. */
  private readonly lastTo = new Int32Array(RECENT);
  /** By its hash, where a list of chances was last put. */
  private readonly lastLike = new Int32Array(RECENT);

  add(to: number, gain: number, chance: number): void {
    const at = this.chances + this.count - this.start;
    if (this.count === this.target.length) [this.target, this.gain] = [grown(this.target), grown(this.gain)];
    if (at === this.chance.length) this.chance = grown(this.chance);
    // Most games earn on few moves, and memory that is never written is not taken up.
    if (gain !== 0) this.gain[this.count] = gain;
    this.chance[at] = chance;
    this.target[this.count++] = to;
  }

  /** Adds to a like move of the position in hand, if one is found at once. */
  merge(to: number, gain: number, chance: number): void {
    const like = this.lastTo[to & (RECENT - 1)]!;
    if (like >= this.start && like < this.count && this.target[like] === to && this.gain[like] === gain)
      this.chance[this.chances + like - this.start]! += chance;
    else {
      this.lastTo[to & (RECENT - 1)] = this.count;
      this.add(to, gain, chance);
    }
  }

  /** Gives a position the moves that have been added since the last. */
  close(node: number): void {
    const { chance, chances, start } = this;
    const length = this.count - start;
    const hash = (length * 61 + chance[chances]! * 1e9 + chance[chances + length - 1]! * 3e8) & (RECENT - 1);
    let kept = this.lastLike[hash]!;
    let at = 0;
    if (kept + length <= chances) while (at < length && chance[kept + at] === chance[chances + at]) at++;
    if (at < length) {
      kept = this.lastLike[hash] = chances;
      this.chances += length;
    }
    if (node + 1 === this.first.length) [this.first, this.odds] = [grown(this.first), grown(this.odds)];
    this.odds = holding(this.odds, kept);
    this.odds[node] = kept;
    this.first[node + 1] = this.start = this.count;
  }

  /** Gives every position a new number. `oldOf` undoes `numbers`. No more can then be added. */
  renumber(numbers: Int32Array, oldOf: Int32Array, spares: Spares): void {
    const { first: old, target: targets, gain: gains } = this;
    const size = numbers.length;
    const [first, target] = [spares.take(Int32Array, size + 1), new Int32Array(this.count)];
    const gain = new Int32Array(this.count);
    for (let node = 0, at = 0; node < size; first[++node] = at)
      for (let move = old[oldOf[node]!]!, end = old[oldOf[node]! + 1]!; move < end; move++, at++) {
        target[at] = numbers[targets[move]!]!;
        if (gains[move] !== 0) gain[at] = gains[move]!;
      }
    spares.give(old, size + 1);
    spares.give(targets, this.count);
    [this.first, this.target, this.gain, this.odds] = [first, target, gain, spares.renumbered(this.odds, numbers)];
  }

  /** Leaves the positions from `node` up to `size` with no moves, until they are closed. */
  leaveOpen(node: number, size: number): void {
    while (size >= this.first.length) [this.first, this.odds] = [grown(this.first), grown(this.odds)];
    this.first.fill(this.count, node, size + 1);
  }
}
