// The best mixes of a game with too many picks to list (McMahan, Gordon and Blum, 2003). It solves the game among the few
// picks met so far, searches for each side's best reply to the other's mix, adds those, and goes round again.
import { sum } from "simple-statistics";
import { forBoth, SIDES, type Both, type Side } from "../../../math/sides.js";
import type { Stream } from "../../../simulate/stream.js";
import { fault, OddsError } from "../../../source/fault.js";
import type { Span } from "../../../source/span.js";
import type { Arena, Trying } from "../../search/arena.js";
import { bestOf, keyOf, type Ranking } from "../../search/best-of.js";
import type { Choice, Point } from "../../search/factors.js";
import { Lists } from "../../search/lists.js";
import { bestMixes, mixed } from "./mixes.js";

/** Some picks, and how often each is played. */
export type Mix = readonly { readonly choice: Choice; readonly share: number }[];

/** Under noise there are so many rounds, and a pick is dropped once it has gone unplayed for some. */
const [ROUNDS, MOST_EXACT_ROUNDS, IDLE_ROUNDS] = [14, 60, 5];
/** Early replies are easy to find, so each round has this many times the budget of the one before. */
const GROWTH = 1.12;
/** Of the budget under noise, what goes to the replies. The rest is for the games among the picks that are kept. */
const REPLIES = 0.65;
/** Under noise, a smaller share than this is as likely to be luck. */
const LEAST_SHARE = 0.02;

export const pairOf = (side: Side, own: Choice, other: Choice): Point => (side === 0 ? [own, other] : [other, own]);

export class DoubleOracle {
  /** The picks that are kept, and every one that was tried. */
  readonly picks = forBoth((): Choice[] => []);
  readonly tried = forBoth(() => new Set<string>());
  /** Whether both sides pick from the same. */
  readonly alike: boolean;
  readonly stream: Stream;
  /** Every pick that was ever a best reply, latest first. One that is not played may answer a later mix. */
  readonly proved = forBoth((): Choice[] => []);
  private readonly cells = new Map<string, { mean: number; trials: number }>();
  private calls = 0;

  constructor(
    readonly arena: Arena,
    private readonly span: Span,
  ) {
    this.stream = arena.stream("metagame");
    const [ours, theirs] = arena.factors.map((factor) => (factor instanceof Lists ? factor.armies : undefined));
    this.alike = ours !== undefined && theirs !== undefined && ours.sameAs(theirs);
  }

  /** Gives the two mixes, and each side's last search for a better reply. */
  async solve(budget: number, report: (done: number) => void): Promise<{ mixes: Both<Mix>; replies: Both<Ranking> }> {
    const { arena, picks, stream } = this;
    const { exact } = arena;
    for (const side of SIDES) for (let more = 0; more < 3; more++) this.add(side, arena.factors[side]!.random(stream));
    const [started, played] = [arena.spent, new Map<Choice, number>()];
    for (let round = 0; ; round++) {
      const last = exact ? round === MOST_EXACT_ROUNDS || arena.spent - started > budget : round === ROUNDS;
      const part = (budget * (GROWTH - 1) * GROWTH ** round) / (GROWTH ** (ROUNDS + 1) - 1);
      // The last games settle what is reported, so they get more.
      const { mixes, value } = await this.mixesAmongPicks(part * (1 - REPLIES) * (last ? 2 : 1));
      await arena.favour([mixes[0][0]!.choice, mixes[1][0]!.choice]);
      const share = exact ? budget / 24 : (part * REPLIES) / 2;
      const replies = [await this.reply(0, mixes[1], share), await this.reply(1, mixes[0], share)] as const;
      const gains = SIDES.map((side) => replies[side].ranked[0]!.score - (side === 0 ? value : -value));
      report((arena.spent - started) / budget);
      if (last || (exact && gains.every((gain) => gain <= 1e-10 * Math.max(1, Math.abs(value)))))
        return { mixes, replies };
      for (const side of SIDES) {
        for (const { choice } of mixes[side]) played.set(choice, round);
        const kept = picks[side].filter(
          (choice) => exact || round - (played.get(choice) ?? played.set(choice, round - 1).get(choice)!) < IDLE_ROUNDS,
        );
        picks[side].splice(0, Infinity, ...kept);
      }
      for (const side of SIDES)
        for (const { point } of replies[side].ranked.slice(0, exact ? 2 : 1)) this.add(side, point[0]!);
    }
  }

  /** Searches one side's picks, or some of them, for the best against a mix. Scores are the side's own: more is better. */
  async reply(
    side: Side,
    against: Mix,
    budget: number,
    factor = this.arena.factors[side]!,
    known = [...this.picks[side], ...this.proved[side]],
  ): Promise<Ranking> {
    const { arena, stream } = this;
    const trialsAgainst = (share: number, trials: number): number => 8 * Math.ceil((share * trials) / 8);
    const ranking = await bestOf({
      factors: [factor],
      budget,
      stream,
      exact: arena.exact,
      known: known.map((choice) => [choice]),
      costOf: (trials) => sum(against.map(({ share }) => arena.costOf(trialsAgainst(share, trials)))),
      score: async (points, trials, dice) => {
        const requests = points.flatMap(([own], at) =>
          against.map(({ choice, share }, other) => ({
            point: pairOf(side, own!, choice),
            trials: trialsAgainst(share, trials),
            dice: `${dice(at)}/${other}`,
          })),
        );
        const values = await arena.estimates(requests);
        return points.map(
          (_, at) =>
            (side === 0 ? 1 : -1) *
            sum(against.map(({ share }, other) => share * values[at * against.length + other]!)),
        );
      },
    });
    for (const key of ranking.tried) this.tried[side].add(key);
    if (ranking.ranked.length === 0) throw this.noValue();
    const best = ranking.ranked[0]!.point[0]!;
    for (const each of this.alike ? SIDES : [side])
      if (!this.proved[each].some((other) => other.join() === best.join())) this.proved[each].unshift(best);
    return ranking;
  }

  noValue(point?: Point): OddsError {
    const { arena } = this;
    const where = point ? ` with ${arena.scenarioAt(point).settings(arena.factors.flatMap(({ names }) => names))}` : "";
    return fault(
      this.span,
      `A metagame needs a number, but ${arena.figure.name.text} has none${where}.`,
      "Use a figure that every pair of picks has, with no given.",
    );
  }

  private add(side: Side, choice: Choice): void {
    for (const each of this.alike ? SIDES : [side])
      if (!this.picks[each].some((other) => other.join() === choice.join())) this.picks[each].push([...choice]);
  }

  /** Plays the picks against each other, giving most to the pairs that have had least, and solves that game. */
  private async mixesAmongPicks(budget: number): Promise<{ mixes: Both<Mix>; value: number }> {
    const { arena, picks, cells } = this;
    const grid = picks[0].map((ours) => picks[1].map((theirs): Point => [ours, theirs]));
    const had = (point: Point): number => cells.get(keyOf(point))?.trials ?? 0;
    const needs = (level: number): Trying[] =>
      grid
        .flat()
        .flatMap((point, at) =>
          had(point) < level ? { point, trials: level - had(point), dice: `grid ${this.calls} ${at}` } : [],
        );
    let level = 64;
    while (
      !arena.exact &&
      level < 2 ** 18 &&
      sum(needs(1.25 * level).map(({ trials }) => arena.costOf(trials))) <= budget
    )
      level = 8 * Math.ceil((1.25 * level) / 8);
    const requests = needs(level);
    this.calls++;
    (await arena.estimates(requests)).forEach((value, at) => {
      const { point, trials } = requests[at]!;
      if (Number.isNaN(value)) throw this.noValue(point);
      cells.set(keyOf(point), {
        mean: ((cells.get(keyOf(point))?.mean ?? 0) * had(point) + value * trials) / level,
        trials: level,
      });
    });
    const payoffs = grid.map((row) => row.map((point) => cells.get(keyOf(point))!.mean));
    const best = bestMixes(
      payoffs,
      forBoth((side) => [...picks[side].keys()]),
      false,
    );
    if (!best)
      throw fault(
        this.span,
        "Rounding kept the best mixes from being found.",
        "Leave out units that are very nearly alike.",
      );
    const mixes = forBoth((side) => {
      const { shares } = best[side];
      const least = arena.exact ? 0 : Math.min(LEAST_SHARE, Math.max(...shares) / 2);
      const total = sum(shares.filter((share) => share > least));
      const all = picks[side].map((choice, at) => ({ choice, share: shares[at]! > least ? shares[at]! / total : 0 }));
      return all.filter(({ share }) => share > 0).sort((a, b) => b.share - a.share);
    });
    return { mixes, value: sum(mixed(payoffs, best[0].shares).map((each, at) => each * best[1].shares[at]!)) };
  }
}
