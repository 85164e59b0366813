import { ValueIndex } from "../../ir/value-index.js";
import { binomials, refuseOverflow, sizeOfMix, type Handful } from "../dice/handful.js";
import type { Pass } from "../states/states.js";
import { backwards, reversed } from "./deal-backwards.js";
import { DEALT, type Deal, type Dealer, type FaceOrder } from "./dealer.js";
import { breadthOf, tailsOf, type Tail, type Tails } from "./tails.js";

/** A state is how many dice are still to be passed over, how many then to be shown, and how many are left of each tail. */
class DiceDealer<W> implements Dealer<W> {
  readonly turns = 1;
  readonly bases: readonly number[];
  readonly total: W;
  readonly unresolved: number;
  readonly starts: readonly Deal<W>[];
  private readonly tails: Tails<W>["byRank"];
  private readonly states = new ValueIndex();
  private readonly places: readonly number[];
  /** The ways of the rank in hand, by tail and by the dice left. */
  private known: W[][][] = [];
  private rank = -1;

  constructor(
    private readonly pass: Pass<W>,
    { mixes, keep, total, unresolved }: Handful<W>,
    { byRank, scales }: Tails<W>,
    rising: boolean,
    depth: number,
  ) {
    const { weights } = pass;
    this.total = total;
    this.unresolved = unresolved;
    this.tails = byRank;
    this.places = Array.from({ length: 2 + scales.length }, (_, at) => at);
    let most = 0;
    this.starts = mixes.map((mix) => {
      const thrown = sizeOfMix(mix);
      refuseOverflow(pass, thrown);
      const kept = keep?.keptOf(thrown) ?? thrown;
      const state = this.places.map(() => 0);
      state[0] = keep?.keepsHighest === rising ? thrown - kept : 0;
      state[1] = Math.min(kept, depth);
      most = Math.max(most, state[1]);
      let ways = mix.weight;
      mix.counts.forEach((count, kind) => {
        state[2 + byRank[0]![kind]!.place]! += count;
        ways = weights.times(ways, weights.power(scales[kind]!, count));
      });
      return this.deal(state, -1, 0, ways);
    });
    this.bases = [most + 1];
  }

  deals(state: number, rank: number): Deal<W>[] {
    const { weights, budget } = this.pass;
    const row = this.states.rows[state - 1] as readonly number[];
    const tails = this.tails[rank]!.filter((_, place) => row[2 + place]! > 0);
    const next = row.map(() => 0);
    const deals: Deal<W>[] = [];
    const endings: number[] = [];
    const choices = tails.map((tail) => this.ways(tail, rank, row[2 + tail.place]!));
    budget.spend(choices.reduce((product, ways) => product * ways.length, 1 / 2));
    const take = (at: number, taken: number, ways: W): void => {
      if (at < choices.length) {
        const options = choices[at]!;
        const left = row[2 + tails[at]!.place]!;
        const to = 2 + tails[at]!.next!.place;
        const others = next[to]!;
        for (let count = 0; count < options.length; count++) {
          if (options[count] === weights.zero) continue;
          next[to] = others + left - count;
          take(at + 1, taken + count, at === 0 ? options[count]! : weights.times(ways, options[count]!));
        }
        next[to] = others;
        return;
      }
      const shown = Math.min(row[1]!, Math.max(0, taken - row[0]!));
      next[0] = Math.max(0, row[0]! - taken);
      next[1] = row[1]! - shown;
      const deal = this.deal(next, rank, shown, ways);
      const same = deal.next === DEALT ? (endings[shown] ??= deals.length) : deals.length;
      deals[same] = same < deals.length ? { ...deal, ways: weights.add(deals[same]!.ways, deal.ways) } : deal;
    };
    take(0, 0, weights.one);
    return deals;
  }

  /** The ways for 0, 1, 2… of so many to show a rank. Those that leave a die with no face to show are zero. */
  private ways({ place, here, onward }: Tail<W>, rank: number, left: number): W[] {
    const { weights } = this.pass;
    if (rank !== this.rank) [this.rank, this.known] = [rank, []];
    const known = (this.known[place] ??= []);
    if (known[left]) return known[left];
    const ways = binomials(this.pass, left, here, here === weights.zero ? 0 : left);
    if (onward !== weights.one)
      for (let count = ways.length - 1, rest = weights.power(onward, left - count); count >= 0; count--) {
        ways[count] = weights.times(ways[count]!, rest);
        rest = weights.times(rest, onward);
      }
    return (known[left] = ways);
  }

  private deal(state: readonly number[], rank: number, shown: number, ways: W): Deal<W> {
    const { weights } = this.pass;
    const tails = this.tails[rank + 1]!;
    for (let at = 0; at < tails.length && state[1]! > 0; at++)
      if (state[2 + at]! > 0 && tails[at]!.shows)
        return { next: this.states.numberOf(state, this.places) + 1, shown, ways };
    let all = ways;
    for (let at = 0; at < tails.length; at++)
      if (state[2 + at]! > 0) all = weights.times(all, weights.power(tails[at]!.total, state[2 + at]!));
    return { next: DEALT, shown, ways: all };
  }
}

/** Only the first `depth` of the kept dice matter. */
export function diceDealer<W>(pass: Pass<W>, handful: Handful<W>, order: FaceOrder, depth: number): Dealer<W> {
  const { weights } = pass;
  const { kinds, mixes, keep } = handful;
  const tails = tailsOf(weights, kinds, order);
  // A dealer that can stop early must start from the end that matters.
  if (order.rising && kinds.length > 1 && !keep && mixes.every((mix) => sizeOfMix(mix) <= depth)) {
    const [falling, { counts }] = [tailsOf(weights, kinds, reversed(order)), mixes.at(-1)!];
    if (breadthOf(weights, falling, counts) < breadthOf(weights, tails, counts))
      return backwards(pass, new DiceDealer(pass, handful, falling, false, depth), order.faces.length);
  }
  return new DiceDealer(pass, handful, tails, order.rising, depth);
}
