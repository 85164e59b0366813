// Several sets of players for one game, which practise apart and are tested alike.
import type { Game } from "../../ir/program.js";
import { practiceReach, SETS, wilson, Z_95 } from "../../math/intervals.js";
import type { Allowance, Bout, Outcome } from "../../practice/bout.js";
import type { Practicable } from "../../practice/look-ahead.js";
import type { Cast, Way } from "../../practice/players.js";
import type { Estimate } from "../../result/players.js";
import type { Work } from "../run/queue.js";
import { schedule } from "../run/schedule.js";
import type { Coaching } from "./coach.js";

/** One outcome for each set. */
export type Scores = readonly Outcome[];

/** The judges of each set. */
export type Judges = readonly Cast["judges"][];

/** The whole practice of one player in one set, at an effort of 1. */
const WHOLE: Allowance = { games: 250_000, work: 1.1e9 };
/** A match takes this share of the work of a whole practice, and of its games. */
const [MATCH_WORK, MATCH_GAMES] = [1 / 80, 1 / 12];

export const scaled = ({ games, work }: Allowance, by: number): Allowance => ({ games: games * by, work: work * by });

/** The mean of one number for each set, and its interval. `luck` is the variance that the dice alone give the mean. */
export function estimateOf(values: readonly number[], luck = 0): Estimate {
  const value = values.reduce((a, b) => a + b) / values.length + 0;
  const reach = Math.max(practiceReach(values), Z_95 * Math.sqrt(luck));
  return { value, low: value - reach, high: value + reach };
}

const luckIn = (scores: Scores, player: number): number =>
  scores.reduce((sum, { earned }) => sum + earned[player]!.squares / Math.max(1, earned[player]!.count) ** 2, 0) /
  scores.length ** 2;

/** How much more a player earns in some matches than in others. */
export const gain = (player: number, scores: Scores, over: Scores): Estimate =>
  estimateOf(
    scores.map(({ earned }, set) => earned[player]!.mean - over[set]!.earned[player]!.mean),
    luckIn(scores, player) + luckIn(over, player),
  );

let squads = 0;

export class Squad {
  judges: Judges;
  /** How many practice games each set has played, on average. */
  games = 0;
  private id = squads++;

  constructor(
    readonly game: Practicable,
    readonly players: Game["players"],
    readonly learners: readonly number[],
    private readonly seed: string,
    readonly options: Coaching,
  ) {
    this.judges = Array.from({ length: SETS }, () => players.map(() => undefined));
  }

  /** The same players, in another run. */
  coachedBy(options: Coaching): Squad {
    const { game, players, learners, seed, judges, games, id } = this;
    return Object.assign(new Squad(game, players, learners, seed, options), { judges, games, id });
  }

  /** The whole practice of one set, in which so many players learn. */
  allowance(learners = this.learners.length): Allowance {
    // Players who learn against each other chase a moving target, and take longer.
    return scaled({ games: WHOLE.games, work: WHOLE.work * (learners > 1 ? 2 : 1) }, this.options.effort);
  }

  /** Plays one stretch of the whole practice. */
  async practise(whole: Allowance, from: number, to: number): Promise<void> {
    const { judges, games } = await this.practised(this.learners, whole, from, to, "practice");
    [this.judges, this.games] = [judges, this.games + games];
  }

  /** Whether its players mix their options. */
  get mixes(): boolean {
    return this.game.layout.choices.some(({ mixes }) => mixes);
  }

  /** What the judges would be if some of the players practised on. Against others who stand still, they need not mix. */
  async practised(
    players: readonly number[],
    whole: Allowance,
    from: number,
    to: number,
    name: string,
  ): Promise<{ judges: Judges; games: number }> {
    const replying = players.length < this.learners.length;
    const start = this.judges.map((set) =>
      set.map((learnt, player) =>
        learnt && replying && players.includes(player) ? { ...learnt, mix: undefined } : learnt,
      ),
    );
    const outcomes = await this.bouts(`${name} ${to}`, scaled(whole, to - from), {
      judges: start,
      learning: { players, from, to },
    });
    return {
      judges: outcomes.map(({ judges }, set) => judges.map((learnt, player) => learnt ?? start[set]![player])),
      games: Math.round(outcomes.reduce((sum, { games }) => sum + games, 0) / SETS),
    };
  }

  /** Games in which nobody learns. Every match starts on the same dice. */
  match({ games, work }: Allowance, changes: Changes = {}): Promise<Scores> {
    return this.bouts("match", { games: games * MATCH_GAMES, work: work * MATCH_WORK }, changes);
  }

  /** A player's goal as the file states it. */
  goal(player: number, scores: Scores): Estimate {
    const { sign, yesno } = this.players[player]!;
    const { value, low, high } = estimateOf(
      scores.map(({ earned }) => sign * earned[player]!.mean),
      luckIn(scores, player),
    );
    const limits = this.game.limits[player]!;
    if (!yesno) return { value, low: Math.max(limits.low, low), high: Math.min(limits.high, high) };
    const games = scores.reduce((sum, { earned }) => sum + earned[player]!.count, 0);
    const least = wilson(Math.round(value * games), games);
    return { value, low: Math.max(0, Math.min(low, least.low)), high: Math.min(1, Math.max(high, least.high)) };
  }

  private async bouts(
    name: string,
    allowance: Allowance,
    { judges = this.judges, ways, ...more }: Changes,
  ): Promise<Scores> {
    const { id, game, options } = this;
    const outcomes: Outcome[] = [];
    const work: Work = {
      count: SETS,
      programs: "one",
      heavy: options.helpers?.started && Math.min(allowance.work, 500 * allowance.games) > 1e6,
      jobAt: (set) => ({
        kind: "bout",
        id,
        program: game.practised,
        layout: game.layout,
        setUps: game.setUps,
        seed: `${this.seed}/${set}/${name}`,
        cast: { judges: judges[set]!, ways: this.players.map((_, player) => ways?.get(player) ?? "judge") },
        allowance,
        ...more,
      }),
      finish: (_, done) => {
        if ("outcome" in done) outcomes.push(done.outcome);
      },
    };
    const run = (): Promise<void> => schedule([work], options.helpers, options.signal).then(() => {});
    await (options.whilePausing?.(run) ?? run());
    return outcomes;
  }
}

interface Changes extends Pick<Bout, "learning" | "habitAt" | "studies"> {
  readonly judges?: Judges;
  readonly ways?: ReadonlyMap<number, Way>;
}
