// Dice of several sizes grow alike only from their highest faces down. To deal them upwards, that dealing is run in reverse.
import type { Pass } from "../states/states.js";
import { DEALT, type Deal, type Dealer, type FaceOrder } from "./dealer.js";

export const reversed = (order: FaceOrder): FaceOrder => ({
  faces: order.faces.toReversed(),
  rising: !order.rising,
  rankOf: (face) => order.faces.length - 1 - order.rankOf(face),
});

/**
 * The same deals as another dealer's, from its last rank to its first. A path through its states weighs the same from
 * either end. Each state here is one more than there, as it sets out from where the other has dealt everything.
 */
export function backwards<W>({ weights, budget }: Pass<W>, dealer: Dealer<W>, ranks: number): Dealer<W> {
  const idle: readonly Deal<W>[] = [{ next: DEALT, shown: 0, ways: weights.one }];
  const byRank: Deal<W>[][][] = [];
  let arrivals = dealer.starts.map(({ next, ways }) => ({ state: next, from: DEALT, ways }));
  for (let rank = 0; rank < ranks; rank++) {
    const into: Deal<W>[][] = [];
    for (const { state, from, ways } of arrivals) {
      const deals = state === DEALT ? idle : dealer.deals(state, rank, 0);
      budget.keep(deals.length / 2);
      for (const deal of deals)
        (into[deal.next] ??= []).push({ next: from, shown: deal.shown, ways: weights.times(ways, deal.ways) });
    }
    byRank.push(into);
    arrivals = into.flatMap((_, state) => ({ state, from: state + 1, ways: weights.one }));
  }
  return {
    turns: 1,
    bases: dealer.bases,
    total: dealer.total,
    unresolved: dealer.unresolved,
    starts: [{ next: DEALT + 1, shown: 0, ways: weights.one }],
    deals: (state, rank) => byRank[ranks - 1 - rank]![state - 1]!,
  };
}
