// Unlike dice become alike as faces are ruled out: a d12 that shows no 12 or 11 is a d10. Such dice are counted together.
import type { Spread } from "../dice/die.js";
import { BLANK } from "../dice/handful.js";
import type { Weights } from "../states/weights.js";
import type { FaceOrder } from "./dealer.js";

/** A die that shows no earlier rank than this one, with its weights in lowest terms. */
export interface Tail<W> {
  /** The first kind of die that comes to this, under which all that do are counted. */
  readonly place: number;
  /** The weight of this rank, and what those of the `next` are multiplied by. */
  readonly here: W;
  readonly onward: W;
  readonly next?: Tail<W>;
  readonly total: W;
  /** Whether it has a face to show, and not just a blank. */
  readonly shows: boolean;
}

export interface Tails<W> {
  /** For each rank and one past the last, the tail of each kind of die. */
  readonly byRank: readonly (readonly Tail<W>[])[];
  /** For each kind, what the weights of its first tail are multiplied by. */
  readonly scales: readonly W[];
}

export function tailsOf<W>(weights: Weights<W>, kinds: readonly Spread<W>[], order: FaceOrder): Tails<W> {
  const [{ zero, one }, end] = [weights, order.faces.length];
  const ranked = kinds.map((die) => {
    const at = Array<W>(end + 1).fill(zero);
    die.values.forEach((face, place) => {
      const rank = face === BLANK ? end : order.rankOf(face);
      at[rank] = weights.add(at[rank]!, die.weights[place]!);
    });
    return at;
  });
  const blank: Tail<W> = { place: 0, here: one, onward: zero, total: one, shows: false };
  const byRank = [kinds.map(() => blank)];
  const scales: W[] = ranked.map((at) => at[end]!);
  for (let rank = end - 1; rank >= 0; rank--) {
    const byNext: Tail<W>[][] = [];
    const tails = byRank.at(-1)!.map((next, place): Tail<W> => {
      const [weight, later] = [ranked[place]![rank]!, scales[place]!];
      const unit = (scales[place] = weights.unit(weight, later));
      const here = unit === zero ? zero : weights.over(weight, unit);
      const onward = unit === zero ? zero : weights.over(later, unit);
      const known = (byNext[next.place] ??= []);
      const alike = known.find((tail) => weights.same(tail.here, here) && weights.same(tail.onward, onward));
      if (alike) return alike;
      const total = weights.add(here, weights.times(onward, next.total));
      return known[known.push({ place, here, onward, next, total, shows: here !== zero || next.shows }) - 1]!;
    });
    byRank.push(tails);
  }
  return { byRank: byRank.reverse(), scales };
}

/** The most states that so many dice of each kind can be in as one rank is dealt. */
export function breadthOf<W>({ zero }: Weights<W>, { byRank }: Tails<W>, counts: readonly number[]): number {
  const begun = counts.map(() => false);
  let most = 1;
  for (const tails of byRank) {
    const sizes = counts.map(() => 1);
    tails.forEach(({ place, here, shows }, kind) => {
      begun[kind] ||= here !== zero;
      if (begun[kind] && shows) sizes[place]! += counts[kind]!;
    });
    const states = sizes.reduce((product, size) => product * size, 1);
    most = Math.max(most, states);
  }
  return most;
}
