// Dice that are thrown together, which need not be alike nor of a fixed number.
import type { Dice } from "../../ir/dice.js";
import type { List } from "../../ir/values.js";
import { TooLarge } from "../budget.js";
import type { Pass } from "../states/states.js";
import { NeedsFloats, sumOf } from "../states/weights.js";
import { anyUnresolved, only, type Spread } from "./die.js";

/** The face of a die that adds nothing to its list, as where a filter drops it. */
export const BLANK: List = [];

/** So many dice of each kind. Its weight multiplies those of their faces. */
export interface Mix<W> {
  readonly counts: readonly number[];
  readonly weight: W;
}

export interface Handful<W> {
  readonly kinds: readonly Spread<W>[];
  readonly mixes: readonly Mix<W>[];
  readonly keep?: Pick<Dice, "keptOf" | "keepsHighest">;
  readonly total: W;
  readonly unresolved: number;
}

/** Past this many dice, the counts of ways overflow a float. */
const MOST_FLOAT_DICE = 600;

export function refuseOverflow<W>({ weights }: Pass<W>, dice: number): void {
  if (!weights.exact && dice > MOST_FLOAT_DICE) throw new TooLarge();
}

export const sizeOfMix = ({ counts }: Mix<unknown>): number => counts.reduce((sum, count) => sum + count, 0);

/** Powers of a weight, times the ways to choose that many of `from` things. */
export function binomials<W>({ weights }: Pass<W>, from: number, weight: W, most = from): W[] {
  const ways = [weights.one];
  for (let taken = 0; taken < Math.min(from, most); taken++)
    ways.push(
      weights.over(weights.times(ways[taken]!, weights.times(weight, weights.of(from - taken))), weights.of(taken + 1)),
    );
  return ways;
}

export function mixed<W>({ weights }: Pass<W>, kinds: readonly Spread<W>[], counts: readonly number[]): Handful<W> {
  return {
    kinds,
    mixes: [{ counts, weight: weights.one }],
    total: kinds.reduce((total, die, at) => weights.times(total, weights.power(die.total, counts[at]!)), weights.one),
    unresolved: kinds.reduce((sum, die, at) => sum + anyUnresolved(die.unresolved, counts[at]!), 0),
  };
}

/** Two handfuls as one, where all their dice are kept. */
export function joined<W>({ weights, budget }: Pass<W>, a: Handful<W>, b: Handful<W>): Handful<W> {
  budget.spend(a.mixes.length * b.mixes.length);
  const mixes = a.mixes.flatMap((ours) =>
    b.mixes.map((theirs) => ({
      counts: [...ours.counts, ...theirs.counts],
      weight: weights.times(ours.weight, theirs.weight),
    })),
  );
  const [total, unresolved] = [weights.times(a.total, b.total), a.unresolved + b.unresolved];
  return { kinds: [...a.kinds, ...b.kinds], mixes, total, unresolved };
}

/** Each chain of dice ends in one that adds no more, and the number of the others is negative binomial. */
function withoutEnd<W>(pass: Pass<W>, last: Spread<W>, again: Spread<W>, count: number): Handful<W> {
  const { weights, cutOff } = pass;
  if (weights.exact) throw new NeedsFloats();
  const goesOn = weights.chance(sumOf(weights, again.weights), again.total);
  const mixes: Mix<W>[] = [];
  for (let added = 0, ways = 1; ; added++) {
    refuseOverflow(pass, count + added);
    mixes.push({ counts: [count, added], weight: weights.of(ways) });
    ways *= (count + added) / (added + 1);
    // The later terms fall at least as fast as these do.
    const ratio = (goesOn * (count + added + 1)) / (added + 2);
    const unresolved = (ways * goesOn ** (added + 1) * (1 - goesOn) ** count) / (1 - ratio);
    if (ratio < 1 && unresolved < cutOff) return { kinds: [last, again], mixes, total: weights.one, unresolved };
  }
}

/** The dice of one roll, given the spread of each. */
export function handfulOf<W>(pass: Pass<W>, die: Spread<W>, dice: Dice, keeps: boolean): Handful<W> {
  const { weights } = pass;
  const [{ count, adds }, keep] = [dice, keeps ? dice : undefined];
  if (!adds || count === 0 || !die.values.some(adds)) return { ...mixed(pass, [die], [count]), keep };
  const [last, again] = [only(die, (face) => !adds(face)), only(die, adds)];
  if (!dice.addsOnce) return { ...withoutEnd(pass, last, again, count), keep };
  const mixes = binomials(pass, count, die.total, last.values.length > 0 ? count : 0).map((weight, ended) => ({
    counts: [ended, count - ended, count - ended],
    weight,
  }));
  return { kinds: [last, again, die], mixes, keep, total: weights.power(die.total, 2 * count), unresolved: 0 };
}
