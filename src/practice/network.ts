// A small neural network that knows nothing of the game. It is shown a position pair by pair, and can keep it to learn from.
import type { Stream } from "../simulate/stream.js";
import { AT, ENTRY_BYTES, MOST_KEPT, MOST_PAIRS, PAIR_BYTES } from "./addresses.js";
import { newKernel } from "./kernel.js";
import type { Scales, Survey } from "./scales.js";

/** How far a step of learning goes, shared among a position's rows. The output layer takes a part of that. */
const [RATE, OUTPUT_RATE] = [2, 0.2];
const FIRST_WEIGHTS = 0.1;
/** The work of an entry, where that of a pair is 1. */
const ENTRY_WORK = 3;

/** Addresses, counted in words. */
const word = (address: number): number => address >> 2;
const PAIR_WORDS = word(PAIR_BYTES);

/** As plain data. */
export interface Weights extends Scales {
  readonly weights: Float32Array;
}

export function randomWeights(scales: Scales, stream: Stream): Weights {
  const weights = Float32Array.from(
    { length: word(AT.means - AT.output) },
    () => FIRST_WEIGHTS * (stream.below(2001) / 1000 - 1),
  );
  return { ...scales, weights };
}

export class Network {
  /** Pairs and entries handled so far. */
  work = 0;
  private readonly kernel = newKernel();
  private readonly words = this.kernel.words;
  private readonly floats = this.kernel.floats;
  private readonly doubles = this.kernel.doubles;
  /** Where the next pair goes, in words, and where the room for them ends. */
  private next = word(AT.shown);
  private readonly full = word(AT.judged);

  /** Whether the positions kept so far leave room for one more. */
  static hasRoom(used: number): boolean {
    return used + MOST_PAIRS <= MOST_KEPT;
  }

  load({ weights, means, scale }: Weights): void {
    this.floats.set(weights, word(AT.output));
    this.floats.set(means, word(AT.means));
    this.floats.set(scale, word(AT.scale));
  }

  get saved(): Weights {
    const part = (from: number, to: number): Float32Array => this.floats.slice(word(from), word(to));
    return { weights: part(AT.output, AT.means), means: part(AT.means, AT.scale), scale: part(AT.scale, AT.shown) };
  }

  /** A hash of the position that last went forward. */
  get hash(): number {
    return this.words[word(AT.hash)]!;
  }

  private get entries(): number {
    return (this.words[word(AT.end)]! - AT.entries) / ENTRY_BYTES;
  }

  /** Forgets the position last judged. Rounding builds up from one to the next, so each game must start afresh. */
  clear(): void {
    const { words } = this;
    for (let at = word(AT.sums), end = word(AT.output); at < end; at++) words[at] = 0;
    words[word(AT.hash)] = words[word(AT.pairs)] = 0;
    this.next = word(AT.shown);
  }

  show(id: number, value: number): void {
    const { next } = this;
    if (next === this.full) return;
    this.words[next] = id;
    this.doubles[(next >> 1) + 1] = value;
    this.next = next + 4;
  }

  /** Shows the numbers that a list starts with, under ids that are a `stride` apart. Gives how many there were. */
  showNumbers(id: number, stride: number, items: readonly unknown[], length: number): number {
    const { words, doubles, full } = this;
    let { next } = this;
    let at = 0;
    for (; at < length && next < full; at++, id = (id + stride) | 0, next += 4) {
      const item = items[at];
      if (typeof item !== "number") break;
      words[next] = id;
      doubles[(next >> 1) + 1] = item;
    }
    this.next = next;
    return at;
  }

  /** The result, from 0 to 1, for the position that has been shown. A survey hears its numbers. */
  judge(bias: number, survey: Survey | undefined): number {
    const [first, end] = [word(AT.shown), this.next];
    for (let at = first; survey && at < end; at += PAIR_WORDS) survey.note(this.words[at]!, this.doubles[at / 2 + 1]!);
    this.next = first;
    this.work += (end - first) >> 2;
    return this.forward(AT.shown, (end - first) >> 2, bias);
  }

  /** Keeps the position that was last judged, here or by another, after `used` pairs. Gives where it ends. */
  keep(used: number, { words }: Network = this): number {
    const pairs = words[word(AT.pairs)]!;
    const [from, to] = [word(AT.judged), word(AT.kept) + PAIR_WORDS * used];
    if (words === this.words) words.copyWithin(to, from, from + PAIR_WORDS * pairs);
    else this.words.set(words.subarray(from, from + PAIR_WORDS * pairs), to);
    return used + pairs;
  }

  /** The result for a position that was kept. */
  recall(from: number, to: number, bias: number): number {
    this.clear();
    return this.forward(AT.kept + PAIR_BYTES * from, to - from, bias);
  }

  /** Moves the result that was last recalled up or down. */
  backward(step: number): void {
    const { floats, entries } = this;
    floats[word(AT.error)] = (RATE * step) / (entries + 4);
    floats[word(AT.outputRate)] = OUTPUT_RATE;
    this.kernel.backward(0);
    this.work += ENTRY_WORK * entries;
  }

  private forward(first: number, pairs: number, bias: number): number {
    const { words, floats } = this;
    words[word(AT.pairsBefore)] = words[word(AT.pairs)]!;
    words[word(AT.pairs)] = pairs;
    this.kernel.forward(first);
    this.work += ENTRY_WORK * this.entries;
    const at = word(AT.result);
    return 1 / (1 + Math.exp(-(bias + floats[at]! + floats[at + 1]! + floats[at + 2]! + floats[at + 3]!)));
  }
}
