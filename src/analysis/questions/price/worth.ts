// What each unit plays like in mixed company, by a regression over games between random lists of unequal cost. A unit's
// coefficient is what one more of it does to the figure, so prices that are in proportion to those make every trade even.
import { probit, sum } from "simple-statistics";
import type { UnitCounts } from "../../../compile/index.js";
import { dot, placed, productsOf, promising, Regression, type Sparse } from "../../../math/least-squares.js";
import type { Estimate } from "../../../result/players.js";
import type { Arena } from "../../search/arena.js";
import { keyOf } from "../../search/best-of.js";
import type { Point } from "../../search/factors.js";
import type { Lists } from "../../search/lists.js";

/** What the two passes may cost at an effort of 1. See `Arena`. */
const BUDGET = 8e9;
const [MOST_MATCH_UPS, MOST_PAIRS, PAIRS_TRIED, MOST_NAMED] = [12_000, 8, 4, 5];
/** A pair must account for this share of what is still unexplained. */
const LEAST_EXPLAINED = 0.003;
/** Each list is bought with from this share of its points up to all of them. */
const POOREST = 0.7;
/** The chance that any unit's margin misses. */
const RISK = 0.01;
/** The games are not quite a straight line in the units, so no margin is narrower than this share of its worth. */
const NARROWEST = 0.02;
/** A pair must add this share to a list's points to be named. */
const NOTABLE = 0.03;

export interface Worths {
  /** For each row of the sheet. */
  readonly worths: readonly (Estimate | null)[];
  readonly pairs: readonly { readonly rows: readonly [number, number]; readonly gain: Estimate }[];
  readonly matchUps: number;
}

interface Games {
  readonly points: readonly Point[];
  readonly results: readonly number[];
}

const around = (value: number, reach: number): Estimate => ({ value, low: value - reach, high: value + reach });

const sumOfSquares = ({ residuals }: Regression): number => sum(residuals.map((each) => each * each));

/** Some terms of the first list, less the same of the second. */
const lead = ([ours, theirs]: Point, terms: (counts: UnitCounts) => Sparse): Sparse => [
  ...terms(ours!),
  ...terms(theirs!).map(([column, value]) => [column, -value] as const),
];

async function played(arena: Arena, costs: readonly number[], budget: number, name: string): Promise<Games> {
  const stream = arena.stream(`worth ${name}`);
  const count = Math.max(20 * costs.length, Math.min(MOST_MATCH_UPS, Math.floor(budget / arena.costOf(32))));
  let trials = 32;
  while (!arena.exact && trials < 4096 && count * arena.costOf(trials + 8) <= budget) trials += 8;
  const all = Array.from({ length: count }, () =>
    (arena.factors as readonly Lists[]).map((lists) =>
      lists.randomAt(costs, lists.armies.limit * (1 - ((1 - POOREST) * stream.below(1001)) / 1000), stream),
    ),
  );
  const values = await arena.estimates(all.map((point, at) => ({ point, trials, dice: `worth ${name} ${at}` })));
  // Where there is no noise, a match-up that comes twice is no more evidence.
  const seen = new Set<string>();
  const kept = [...all.keys()].filter(
    (at) => !Number.isNaN(values[at]) && (!arena.exact || seen.size < seen.add(keyOf(all[at]!)).size),
  );
  return { points: kept.map((at) => all[at]!), results: kept.map((at) => values[at]!) };
}

class Fit {
  readonly regression: Regression;
  private readonly rows: readonly Sparse[];

  /** A unit's column is its share of the points, at these `costs`. The last column is for the figure's usual level. */
  constructor(
    private readonly games: Games,
    private readonly costs: readonly number[],
    private readonly limit: number,
  ) {
    this.rows = games.points.map((point) => [...lead(point, (counts) => this.shares(counts)), [costs.length, 1]]);
    this.regression = new Regression(this.rows, games.results, costs.length + 1, 1e-9);
  }

  /** What a unit does for its points, as a multiple of what the `kept` one does for its own. */
  ratio(row: number, kept: number, z: number): Estimate | null {
    const { regression } = this;
    const [own, scale] = [regression.coefficients[row]!, regression.coefficients[kept]!];
    const unknown = (column: number): boolean => regression.looseness([[column, 1]]) > 1e3;
    if (unknown(row) || unknown(kept) || Math.abs(scale) <= 2 * z * regression.errorOf([[kept, 1]])) return null;
    const error =
      regression.errorOf([
        [row, 1],
        [kept, -own / scale],
      ]) / Math.abs(scale);
    return around(own / scale, z * error);
  }

  /** The usual effect of an army's points, over the units by how much of them is bought. */
  get slope(): number {
    const bought = this.games.points.flatMap((point) => point.flatMap((counts) => this.shares(counts)));
    return dot(bought, this.regression.coefficients) / sum(bought.map(([, share]) => share));
  }

  pairs(): Worths["pairs"] {
    const { games, costs, regression, slope } = this;
    const units = costs.length;
    const products = games.points.map((point) => lead(point, (counts) => productsOf(this.shares(counts), units)));
    // A figure that levels off as one side pulls ahead would otherwise pass for units that help each other.
    const bends = (point: Point): Sparse => {
      const [a, b] = point.map((counts) => dot(this.shares(counts), regression.coefficients) / slope) as [
        number,
        number,
      ];
      return [
        [units + 1, a * a - b * b],
        [units + 2, (a - b) ** 2],
        [units + 3, (a - b) ** 3],
      ];
    };
    // Each unit's own square is always there, or a unit of which more does less would seem to help every other.
    let places = new Map(costs.map((_, row) => [row * (units + 1), units + 4 + row]));
    const bent = this.rows.map((row, at) => [...row, ...bends(games.points[at]!)]);
    const fitted = (terms: ReadonlyMap<number, number>): Regression =>
      new Regression(
        bent.map((row, at) => [...row, ...placed(products[at]!, terms)]),
        games.results,
        units + 4 + terms.size,
        1e-6,
      );
    const z = probit(1 - RISK / Math.max(1, (units * (units - 1)) / 2));
    const enough = 1 - Math.max(LEAST_EXPLAINED, z ** 2 / bent.length);
    // Pairs come in one at a time, so that one which is real does not lend its effect to others.
    let fuller = fitted(places);
    for (let more = 0; more < MOST_PAIRS; more++) {
      const others = products.map((row) => row.filter(([pair]) => !places.has(pair)));
      const [best] = [...promising(others, fuller.residuals, PAIRS_TRIED, 0).keys()]
        .map((pair) => new Map(places).set(pair, units + 4 + places.size))
        .map((terms) => ({ terms, fit: fitted(terms) }))
        .sort((a, b) => sumOfSquares(a.fit) - sumOfSquares(b.fit));
      if (!best || sumOfSquares(best.fit) >= enough * sumOfSquares(fuller)) break;
      [places, fuller] = [best.terms, best.fit];
    }
    const found = [...places].flatMap(([pair, place]) => {
      // With half the points in each, the product of their shares is a quarter.
      const gain = fuller.coefficients[place]! / 4 / slope;
      if (pair % (units + 1) === 0 || !(gain > NOTABLE) || fuller.looseness([[place, 1]]) > 1e3) return [];
      const error = fuller.errorOf([[place, 1]]) / 4 / Math.abs(slope);
      return gain - z * error > NOTABLE
        ? [{ rows: [Math.floor(pair / units), pair % units] as const, gain: around(gain, z * error) }]
        : [];
    });
    return found.sort((a, b) => b.gain.value - a.gain.value).slice(0, MOST_NAMED);
  }

  private shares(counts: UnitCounts): Sparse {
    return counts.flatMap((count, row) => (count > 0 ? [[row, (count * this.costs[row]!) / this.limit] as const] : []));
  }
}

/** Both of the arena's factors must be lists from one sheet. `was` are its prices, of which the `kept` one sets the scale. */
export async function worthsIn(arena: Arena, was: readonly number[], kept: number): Promise<Worths> {
  const { limit } = (arena.factors[0] as Lists).armies;
  const budget = arena.within(BUDGET * arena.effort);
  // Lopsided games say little, and bend the line. So the second pass buys its lists at about what the first found fair.
  const first = new Fit(await played(arena, was, budget / 4, "first"), was, limit);
  const fair = was.map(
    (cost, row) => cost * Math.min(3, Math.max(1 / 3, first.regression.coefficients[row]! / first.slope || 1)),
  );
  const games = await played(arena, fair, (3 * budget) / 4, "second");
  const fit = new Fit(games, fair, limit);
  const z = probit(1 - RISK / 2 / Math.max(1, was.length - 1));
  const worths = was.map((_, row) => {
    if (row === kept) return around(was[kept]!, 0);
    const [ratio, scale] = [fit.ratio(row, kept, z), (fair[row]! * was[kept]!) / fair[kept]!];
    return ratio && around(scale * ratio.value, scale * Math.hypot(ratio.high - ratio.value, NARROWEST * ratio.value));
  });
  return { worths, pairs: games.points.length < 10 * was.length ? [] : fit.pairs(), matchUps: games.points.length };
}
