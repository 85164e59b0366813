import alea from "seedrandom/lib/alea.js";

/** The general routines make random numbers this many at a time, 16 bits each. */
const BUFFERED = 256;
/** Dice with up to this many sides take 16 random bits, and are thrown again at most 1 time in 16. */
export const SMALL_DIE = 4096;

/** Four words of state for each of some generators. The one state to avoid is all zeros. */
export function seedWords(key: string, generators: number): number[] {
  const source = alea(key);
  const words: number[] = [];
  while (words.length < 4 * generators) {
    const [a, b, c, d] = [source.int32(), source.int32(), source.int32(), source.int32()];
    words.push((a | b | c | d) === 0 ? 1 : a, b, c, d);
  }
  return words;
}

/** xoshiro128++ (Blackman and Vigna, 2019), run in bulk so that its state stays in registers. */
export class Stream {
  readonly state = new Int32Array(4);
  private readonly words = new Int32Array(BUFFERED / 2);
  private readonly buffer = new Uint16Array(this.words.buffer);
  /** The next unused number in the buffer. */
  private at = BUFFERED;

  /** Starts some streams afresh, each on its own sequence for that key. */
  static seed(key: string, streams: readonly Stream[]): void {
    const words = seedWords(key, streams.length);
    streams.forEach((stream, at) => {
      stream.state.set(words.slice(4 * at, 4 * at + 4));
      stream.at = BUFFERED;
    });
  }

  static seeded(key: string): Stream {
    const stream = new Stream();
    Stream.seed(key, [stream]);
    return stream;
  }

  private refill(): void {
    const { state, words } = this;
    let a = state[0]!;
    let b = state[1]!;
    let c = state[2]!;
    let d = state[3]!;
    for (let word = 0; word < BUFFERED / 2; word++) {
      const sum = (a + d) | 0;
      words[word] = (((sum << 7) | (sum >>> 25)) + a) | 0;
      const shifted = b << 9;
      c ^= a;
      d ^= b;
      b ^= c;
      a ^= d;
      c ^= shifted;
      d = (d << 11) | (d >>> 21);
    }
    state[0] = a;
    state[1] = b;
    state[2] = c;
    state[3] = d;
  }

  private next(): number {
    if (this.at === BUFFERED) {
      this.refill();
      this.at = 0;
    }
    return this.buffer[this.at++]!;
  }

  /** A whole number from 0 to below `limit`, with no bias: multiply and reject (Lemire, 2019), or reject alone. */
  below(limit: number): number {
    if (limit <= SMALL_DIE) {
      for (;;) {
        const product = this.next() * limit;
        if ((product & 0xffff) >= limit || (product & 0xffff) >= 0x10000 % limit) return product >> 16;
      }
    }
    const span = limit <= 2 ** 32 ? 2 ** 32 : 2 ** 53;
    for (;;) {
      let number = this.next() * 0x10000 + this.next();
      if (span > 2 ** 32) number += (this.next() * 32 + (this.next() & 31)) * 2 ** 32;
      if (number < span - (span % limit)) return number % limit;
    }
  }
}

/** A short key that stands for a seed and a set-up, since seeding takes time for every character. */
export function seedFor(seed: string, setup: string): string {
  const source = alea(JSON.stringify([seed, setup]));
  return [0, 1, 2].map(() => source.int32().toString(36)).join(",");
}
