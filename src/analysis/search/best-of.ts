// Looks for the points that score highest, within a budget. Few enough are all tried. Otherwise it fits a model to those
// tried so far, with a term for each feature and for pairs that matter, and tries what the model favours. Under noise the
// finalists are then raced by successive halving (Karnin, Koren and Somekh, 2013), all on the same dice.
import { mean, sum } from "simple-statistics";
import { dot, placed, productsOf, promising, Regression, type Sparse } from "../../math/least-squares.js";
import type { Stream } from "../../simulate/stream.js";
import type { Factor, Point } from "./factors.js";

export interface Contest {
  readonly factors: readonly Factor[];
  /** More is better. Points for which `dice` gives the same are to start from the same random numbers. */
  score(points: readonly Point[], trials: number, dice: (point: number) => string): Promise<number[]>;
  /** Of scoring one point. */
  costOf(trials: number): number;
  /** Whether a score is free of noise. */
  readonly exact: boolean;
  readonly budget: number;
  readonly stream: Stream;
  /** Points that are likely to be good. */
  readonly known?: readonly Point[];
  readonly allows?: (point: Point) => boolean;
  /** How many of the best are wanted. */
  readonly places?: number;
  /** How many of them will be scored afresh. A field that is no larger need not be raced. */
  readonly finalists?: number;
}

export interface Ranked {
  readonly point: Point;
  /** Under noise, the winners' scores flatter them. */
  readonly score: number;
}

export interface Ranking {
  /** Best first. */
  readonly ranked: readonly Ranked[];
  /** The key of each point that was tried, and whether that was all of them. */
  readonly tried: ReadonlySet<string>;
  readonly complete: boolean;
}

const [FEWEST_TRIALS, MOST_TRIALS] = [16, 2 ** 17];
const [ROUNDS, MOST_SAMPLED, FINALISTS, MOST_PAIRS] = [4, 1600, 24, 120];
/** Of a budget under noise, the share that goes to the race. */
const RACING = 0.4;
const RIDGE = 0.05;

export const keyOf = (point: Point): string => point.join(" ");
const bestFirst = (a: Ranked, b: Ranked): number => b.score - a.score;
const distinct = (points: readonly Point[]): Point[] => [
  ...new Map(points.map((point) => [keyOf(point), point])).values(),
];

function everyPoint(factors: readonly Factor[], most: number): Point[] | undefined {
  let points: Point[] = [[]];
  for (const factor of factors) {
    const choices = factor.all(most / points.length);
    if (!choices) return undefined;
    points = points.flatMap((point) => choices.map((choice) => [...point, choice]));
  }
  return points;
}

class Searcher {
  private readonly scored = new Map<string, Ranked>();
  private readonly tried = new Set<string>();
  private readonly width: number;
  /** Sets this search's dice apart from every other's. */
  private readonly name: string;
  private calls = 0;

  constructor(private readonly contest: Contest) {
    this.width = 1 + sum(contest.factors.map(({ width }) => width));
    this.name = String(contest.stream.below(2 ** 30));
  }

  async search(): Promise<Ranking> {
    const { contest, tried } = this;
    const { factors, budget, exact, allows = () => true, known = [] } = contest;
    // A race needs a round for each halving.
    const affordable = budget / contest.costOf(2 * FEWEST_TRIALS) / (exact ? 1 : 10);
    const all = everyPoint(factors, contest.allows ? Math.max(affordable, 20_000) : affordable)?.filter(allows);
    if (all && !exact && all.length <= (contest.finalists ?? 0)) {
      // A few trials still show a fault, or that the game needs practice.
      await this.scores(all, FEWEST_TRIALS);
      return { ranked: all.map((point) => ({ point, score: 0 })), tried, complete: true };
    }
    if (all && all.length <= affordable)
      return { ranked: exact ? await this.scores(all, 0) : await this.raced(all, budget), tried, complete: true };

    const exploring = budget * (exact ? 0.5 : 1 - RACING);
    const trials = this.trialsFor(exploring / MOST_SAMPLED);
    const size = Math.max(8, Math.floor(Math.min(MOST_SAMPLED, exploring / contest.costOf(trials)) / ROUNDS));
    const random = (): Point =>
      all?.[contest.stream.below(all.length)] ?? factors.map((factor) => factor.random(contest.stream));
    const corners = factors.flatMap((factor, at) =>
      factor.corners(contest.stream).map((choice) => random().with(at, choice)),
    );
    const starts = distinct([...known, ...corners.filter(allows).slice(0, 2 * size)]);
    await this.scores(starts, trials * (size > starts.length ? 2 : 1));
    let favourites = [...this.scored.values()]
      .sort(bestFirst)
      .slice(0, FINALISTS / 3)
      .map(({ point }) => point);
    for (let round = 0; round < ROUNDS; round++) {
      const next = (at: number): Point =>
        favourites.length > 0 && at % 4 < Math.min(3, 1 + 2 * round) ? this.nearOneOf(favourites) : random();
      await this.scores(
        [...favourites.filter((point) => !tried.has(keyOf(point))), ...this.untried(size, next)],
        trials,
      );
      favourites = this.favoured(round === ROUNDS - 1 && (exact || size > FINALISTS) ? FINALISTS : FINALISTS / 3);
    }
    if (!exact) {
      // The model can miss a point that is unlike the rest, so those that scored best race too.
      const proved = [...this.scored.values()].sort(bestFirst).map(({ point }) => point);
      const keys = new Set(starts.map(keyOf));
      const field = [
        ...favourites,
        ...proved.slice(0, 4),
        ...proved.filter((point) => keys.has(keyOf(point))).slice(0, 6),
      ];
      return { ranked: await this.raced(distinct(field), budget * RACING), tried, complete: false };
    }
    await this.scores(favourites, 0);
    await this.climb(budget - tried.size * contest.costOf(0));
    return { ranked: [...this.scored.values()].sort(bestFirst), tried, complete: false };
  }

  /** The most trials that one point can have for some cost. */
  private trialsFor(cost: number): number {
    let trials = FEWEST_TRIALS;
    while (!this.contest.exact && trials < MOST_TRIALS && this.contest.costOf(1.25 * trials) <= cost)
      trials = 8 * Math.ceil((1.25 * trials) / 8);
    return trials;
  }

  private async scores(points: readonly Point[], trials: number, sameDice = false): Promise<Ranked[]> {
    const call = `${this.name}/${this.calls++}`;
    const scores = await this.contest.score(points, trials, (at) => (sameDice ? call : `${call}/${at}`));
    for (const point of points) this.tried.add(keyOf(point));
    const ranked = points
      .map((point, at) => ({ point, score: scores[at]! }))
      .filter(({ score }) => Number.isFinite(score));
    for (const each of ranked) this.scored.set(keyOf(each.point), each);
    return ranked.sort(bestFirst);
  }

  private nearOneOf(points: readonly Point[]): Point {
    const { factors, stream } = this.contest;
    // The earlier are the better, and are picked more often.
    const point = points[stream.below(1 + stream.below(points.length))]!;
    const changed = [stream.below(factors.length), stream.below(factors.length)];
    return point.map((choice, at) => (changed.includes(at) ? factors[at]!.near(choice, stream) : choice));
  }

  private untried(count: number, next: (at: number) => Point): Point[] {
    const found = new Map<string, Point>();
    for (let at = 0; found.size < count && at < (this.contest.allows ? 30 : 4) * count; at++) {
      const point = next(at);
      if (!this.tried.has(keyOf(point)) && (this.contest.allows?.(point) ?? true)) found.set(keyOf(point), point);
    }
    return [...found.values()];
  }

  private featuresOf(point: Point): Sparse {
    let first = 1;
    return this.contest.factors.flatMap((factor, at) => {
      const own = factor.features(point[at]!).map(([column, value]) => [first + column, value] as const);
      first += factor.width;
      return own;
    });
  }

  /** The points that a model of the scores so far likes best, among those tried and others near them. */
  private favoured(count: number): Point[] {
    const { width, contest } = this;
    const data = [...this.scored.values()];
    if (data.length === 0) return [];
    const usual = mean(data.map(({ score }) => score));
    const results = data.map(({ score }) => score - usual);
    const features = data.map(({ point }) => this.featuresOf(point));
    const { residuals } = new Regression(
      features.map((row) => [[0, 1], ...row]),
      results,
      width,
      RIDGE,
    );
    const pairs = promising(
      features.map((row) => productsOf(row, width)),
      residuals,
      Math.min(MOST_PAIRS, data.length >> 2),
      width,
    );
    const terms = (row: Sparse): Sparse => [[0, 1], ...row, ...placed(productsOf(row, width), pairs)];
    const { coefficients } = new Regression(features.map(terms), results, width + pairs.size, RIDGE);
    const guess = (point: Point): Ranked => ({ point, score: dot(terms(this.featuresOf(point)), coefficients) });
    const keep = (all: readonly Ranked[]): Ranked[] =>
      [...new Map(all.map((each) => [keyOf(each.point), each])).values()].sort(bestFirst).slice(0, count);
    let liked = keep(data.map(({ point }) => guess(point)));
    for (let step = 0; step < 6; step++) {
      const points = liked.map(({ point }) => point);
      const nearby = Array.from({ length: Math.min(60, data.length) }, () => this.nearOneOf(points));
      liked = keep([...liked, ...nearby.filter((point) => contest.allows?.(point) ?? true).map(guess)]);
    }
    const proved = contest.exact ? data.sort(bestFirst).slice(0, count / 2) : [];
    return distinct([...proved, ...liked].map(({ point }) => point));
  }

  /** Tries the neighbours of the best points, until several rounds bring no better. */
  private async climb(budget: number): Promise<void> {
    const { places = 1 } = this.contest;
    const leaders = (): Point[] =>
      [...this.scored.values()]
        .sort(bestFirst)
        .slice(0, Math.max(3, places))
        .map(({ point }) => point);
    const affordable = budget / this.contest.costOf(0);
    const size = Math.max(8, Math.min(200, Math.floor(affordable / 8)));
    for (let left = affordable, idle = 0; left > 0 && idle < 3 && this.scored.size > 0; left -= size) {
      const before = leaders();
      await this.scores(
        this.untried(size, () => this.nearOneOf(before)),
        0,
      );
      idle = leaders()
        .slice(0, places)
        .every((point, at) => point === before[at])
        ? idle + 1
        : 0;
    }
  }

  private async raced(points: readonly Point[], budget: number): Promise<Ranked[]> {
    const places = Math.max(3, this.contest.places ?? 0);
    const rounds = 1 + Math.max(0, Math.ceil(Math.log2(points.length / places)));
    const out: Ranked[][] = [];
    let [running, played] = [points.map((point) => ({ point, score: 0 })), 0];
    for (let round = 0; round < rounds && running.length > 0; round++) {
      const trials = this.trialsFor(budget / rounds / running.length);
      const before = new Map(running.map(({ point, score }) => [point, score]));
      const fresh = await this.scores([...before.keys()], trials, true);
      const pooled = fresh.map(({ point, score }) => ({
        point,
        score: (before.get(point)! * played + score * trials) / (played + trials),
      }));
      played += trials;
      running = pooled.sort(bestFirst);
      out.unshift(running.splice(Math.max(places, Math.ceil(running.length / 2))));
    }
    return [...running, ...out.flat()];
  }
}

export const bestOf = (contest: Contest): Promise<Ranking> => new Searcher(contest).search();
