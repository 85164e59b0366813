// One dealer for all the dice and cards of a sweep.
import { joined, sizeOfMix, type Handful } from "../dice/handful.js";
import type { Sweep } from "../fusion.js";
import type { Pass } from "../states/states.js";
import { CardDealer, type Hands } from "./deal-cards.js";
import { diceDealer } from "./deal-dice.js";
import { together, type Dealer, type FaceOrder } from "./dealer.js";
import { breadthOf, tailsOf } from "./tails.js";

export type DiceOrCards<W> = Handful<W> | Hands;

export interface Dealing extends Pick<Sweep, "pooled" | "inTurn"> {
  /** For each list, how many of its first dice matter. */
  readonly depths: readonly number[];
}

interface Part<Source> {
  source: Source;
  depths: readonly number[];
}

/** Whether the dice that have begun to show are always alike, so that a state need only count them. */
function growAlike<W>({ weights, budget }: Pass<W>, { kinds, mixes }: Handful<W>, order: FaceOrder): boolean {
  const mix = mixes.at(-1)!;
  budget.spend((kinds.length * order.faces.length) / 8);
  return breadthOf(weights, tailsOf(weights, kinds, order), mix.counts) <= sizeOfMix(mix) + 1;
}

/** Also gives the lists that it shows. One that is pooled with an earlier list shows its dice there. */
export function dealerOf<W>(
  pass: Pass<W>,
  sources: readonly DiceOrCards<W>[],
  order: FaceOrder,
  { depths, pooled, inTurn }: Dealing,
): { dealer: Dealer<W>; lists: readonly number[] } {
  const parts: Part<DiceOrCards<W>>[] = [];
  const pools: Part<Handful<W>>[] = [];
  const lists: number[] = [];
  let list = 0;
  for (const source of sources) {
    const own = depths.slice(list, list + ("deck" in source ? source.sizes.length : 1));
    if ("deck" in source || source.keep || !pooled) parts.push({ source, depths: own });
    else {
      const pool = pools[pooled[list]!];
      const both = pool && joined(pass, pool.source, source);
      // Lists that are dealt in turn do not multiply each other's ways, so they gain only by growing alike.
      if (pool && both && (!inTurn || (both.mixes.length === 1 && growAlike(pass, both, order)))) {
        pool.source = both;
        pool.depths = [Math.max(pool.depths[0]!, depths[list++]!)];
        continue;
      }
      parts.push((pools[pooled[list]!] = { source, depths: own }));
    }
    own.forEach(() => lists.push(list++));
  }
  const dealer = parts
    .map(({ source, depths: own }) =>
      "deck" in source ? new CardDealer(pass, source, order, own) : diceDealer(pass, source, order, own[0]!),
    )
    .reduce((first, second) => together(pass, first, second, inTurn));
  return { dealer, lists };
}
