// Looks for the prices that bring every unit's field nearest to 50%.
import { sum } from "simple-statistics";
import type { Prices } from "./price-list.js";

/** Up to this many combinations, none is passed over unless it is shown to be worse. */
const MOST_COMBINATIONS = 100_000;
/** Sums of squares this close are a tie. */
const TIE = 1e-13;
const ROUNDS = 12;
const SCALES = [0.8, 0.9, 0.95, 1.05, 1.1, 1.25];

export interface Market {
  readonly was: Prices;
  /** Lowest first. */
  readonly offered: readonly number[];
  readonly kept: number;
  /** One unit's field less 50%, under each list of prices. NaN where it has none. */
  edges(unit: number, lists: readonly Prices[]): Promise<number[]>;
}

interface Scored {
  readonly prices: Prices;
  readonly squares: number;
}

class Search {
  best: Scored;
  private readonly units: readonly number[];
  private readonly free: readonly number[];

  constructor(private readonly market: Market) {
    this.units = market.was.map((_, unit) => unit);
    this.free = this.units.filter((unit) => unit !== market.kept);
    this.best = { prices: this.nearest(market.was), squares: Infinity };
  }

  get combinations(): number {
    return this.market.offered.length ** this.free.length;
  }

  /**
   * Moves every price at once, by how far its field is from the kept unit's. Moves of one price at a time are slow to
   * find the scale, as only one unit pulls on it. A negative gain suits a figure that a higher price raises.
   */
  async relax(gain: number): Promise<void> {
    const { market } = this;
    let [wanted, last] = [this.best.prices, Infinity];
    for (let round = 0, setbacks = 0; round < ROUNDS && setbacks < 3; round++) {
      const [prices, edges] = [this.nearest(wanted), [] as number[]];
      for (const unit of this.units) edges.push(...(await market.edges(unit, [prices])));
      const squares = sum(edges.map((edge) => edge ** 2));
      if (Number.isNaN(squares)) return;
      this.offer({ prices, squares });
      if (squares > last) [gain, setbacks] = [gain / 2, setbacks + 1];
      last = squares;
      wanted = wanted.map((price, unit) => price * Math.exp(gain * (edges[unit]! - edges[market.kept]!)));
    }
  }

  /** Tries the cheap moves first, and ends only once every price has been through its whole range to no advantage. */
  async descend(): Promise<void> {
    const nudges = (from: Prices, units: readonly number[]): Prices[] =>
      units.flatMap((unit) => [-1, 1].map((by) => this.stepped(from, [unit], by)));
    const moves: ((from: Prices) => Prices[])[][] = [
      this.free.map((unit) => (from) => nudges(from, [unit])),
      [
        (from) => [-1, 1].map((by) => this.stepped(from, this.free, by)),
        (from) => SCALES.map((scale) => this.nearest(from.map((price) => price * scale))),
      ],
      this.free.map(
        (unit, at) => (from) => nudges(from, [unit]).flatMap((one) => nudges(one, this.free.slice(at + 1))),
      ),
      this.free.map((unit) => (from) => this.market.offered.map((price) => from.with(unit, price))),
    ];
    for (let level = 0; level < moves.length;) {
      const before = this.best;
      for (const move of moves[level]!) await this.consider(move(this.best.prices));
      level = this.best === before ? level + 1 : 0;
    }
  }

  async tryAll(): Promise<void> {
    const { was, offered } = this.market;
    await this.consider(
      this.free.reduce((lists, unit) => lists.flatMap((list) => offered.map((price) => list.with(unit, price))), [was]),
    );
  }

  /** A sum of squares only grows, so a list is dropped as soon as some of its units make it worse than the best. */
  private async consider(lists: readonly Prices[]): Promise<void> {
    const moved = this.units.map((unit) => lists.filter((list) => list[unit] !== this.best.prices[unit]).length);
    let open = lists.map((prices): Scored => ({ prices, squares: 0 }));
    // A unit whose own price stays has the fewest new match-ups.
    for (const unit of this.units.toSorted((a, b) => moved[a]! - moved[b]!)) {
      const still = open.map(({ prices }) => prices);
      const edges = await this.market.edges(unit, still);
      open = open
        .map(({ prices, squares }, at) => ({ prices, squares: squares + edges[at]! ** 2 }))
        .filter(({ squares }) => squares <= this.best.squares + TIE);
    }
    for (const scored of open) this.offer(scored);
  }

  private offer(scored: Scored): void {
    const change = ({ prices }: Scored): number =>
      sum(prices.map((price, unit) => Math.abs(price - this.market.was[unit]!)));
    const gain = this.best.squares - scored.squares;
    if (gain > TIE || (gain >= -TIE && change(scored) < change(this.best) - 1e-9)) this.best = scored;
  }

  private nearest(wanted: Prices): Prices {
    const { was, offered, kept } = this.market;
    return wanted.map((price, unit) =>
      unit === kept ? was[unit]! : offered.reduce((a, b) => (Math.abs(b - price) < Math.abs(a - price) ? b : a)),
    );
  }

  private stepped(from: Prices, units: readonly number[], by: number): Prices {
    const { offered } = this.market;
    return from.map((price, unit) => (units.includes(unit) ? (offered[offered.indexOf(price) + by] ?? price) : price));
  }
}

export async function fairPrices(market: Market): Promise<{ prices: Prices; complete: boolean }> {
  const search = new Search(market);
  const start = search.best.prices;
  await search.relax(1);
  if (search.best.prices.every((price, unit) => price === start[unit])) await search.relax(-1);
  // Even where every combination follows, a good list to beat rules most of them out early.
  await search.descend();
  const complete = search.combinations <= MOST_COMBINATIONS;
  if (complete) await search.tryAll();
  return { prices: search.best.prices, complete };
}
