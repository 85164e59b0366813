// Has players practise for each set-up that needs it, and keeps what they learnt for as long as it can be used.
import type { Program } from "../../ir/program.js";
import type { Allowance } from "../../practice/bout.js";
import { carriedOver } from "../../practice/judge.js";
import { playKey, practicable, type Layout, type Practicable } from "../../practice/look-ahead.js";
import type { Cast, Way } from "../../practice/players.js";
import type { Estimate } from "../../result/players.js";
import type { Progress } from "../../result/progress.js";
import { seedFor } from "../../simulate/stream.js";
import type { RunnerOptions } from "../run/runner.js";
import { roundTrials } from "../run/trial-cost.js";
import { accountsOf, type Account } from "./account.js";
import { ladderOf, skillToUse, type Foothold, type Stage } from "./ladder.js";
import { scaled, Squad, type Scores } from "./squad.js";

/** Where each round ends. The ladder has a rung for those that are 1 divided by a power of 4. */
const ROUNDS = [1 / 256, 1 / 64, 1 / 16, 1 / 8, 1 / 4, 3 / 8, 1 / 2, 5 / 8, 3 / 4, 7 / 8, 1];
const isRung = (done: number): boolean => Number.isInteger(Math.log2(done) / 2);
/** The share of the whole practice that a set-up gets at least and at most, once it starts from another's. */
const [LEAST_SHARE, MOST_SHARE] = [1 / 64, 1 / 3];
/** The work of a whole set-up's trials. */
const TRIAL_WORK = 7e8;

/** A set-up with its players ready. */
export interface Practised {
  readonly program: Program;
  readonly layout: Layout;
  /** One for each set. */
  readonly casts: readonly Cast[];
  /** How many trials are worth their time, since the luck of practice soon outweighs that of the dice. */
  readonly trials: number;
  /** The work of one game, roughly in tens of nanoseconds. */
  readonly perGame: number;
  /** For each player who practised, where an account was asked for. */
  readonly accounts?: readonly (Account | undefined)[];
}

interface Trained extends Omit<Practised, "program" | "layout"> {
  readonly squad: Squad;
  /** How they did against each other in the end. */
  readonly scores: Scores;
  readonly ladders: readonly (readonly Foothold[] | undefined)[];
}

/** Whole practices, from one analysis to the next, so that a change which cannot affect play costs none. */
const kept = new Map<string, Trained>();
const [MOST_KEPT, MOST_KEPT_IN_RUN] = [4, 12];

function keep(store: Map<string, Trained>, key: string, trained: Trained, most: number): void {
  store.delete(key);
  store.set(key, trained);
  if (store.size > most) store.delete(store.keys().next().value!);
}

export interface Coaching extends Pick<RunnerOptions, "seed" | "effort" | "helpers" | "signal" | "whilePausing"> {
  /** Hears how much of one set-up's practice is done. */
  readonly report?: (done: number, ladders?: Progress["ladders"]) => void;
}

export class Coach {
  private readonly carried = new Map<string, Trained>();
  /** For each mix of skills, the first set-up that had it. Later ones start from what was learnt there. */
  private readonly firsts = new Map<string, { readonly key: string; readonly trained: Trained }>();

  constructor(private readonly options: Coaching) {}

  /**
   * The program must have a choice in it. `among` is how many set-ups are asked for along with it.
   * One with parameters is practised over all its `setUps` at once.
   */
  async practise(
    program: Program,
    among: number,
    explains = false,
    setUps?: Practicable["setUps"],
  ): Promise<Practised & Trained> {
    const { seed, effort } = this.options;
    const game = { ...practicable(program), setUps };
    const { players } = program.game!;
    const [skills, play] = [players.map(({ plays }) => plays).join(), playKey(game)];
    const [first, key] = [this.firsts.get(skills), JSON.stringify([seed, effort, skills, play])];
    const whole = !first || first.key === key;
    const learners = [...players.keys()].filter((player) => players[player]!.plays === "practised");
    const squad = (): Squad => new Squad(game, players, learners, seedFor(seed, play), this.options);
    let trained = whole ? (first?.trained ?? kept.get(key)) : this.carried.get(key);
    trained ??= await (whole ? this.fromNothing(squad()) : this.fromAnother(squad(), first.trained, among));
    if (explains && !trained.accounts) {
      const again = trained.squad.coachedBy(this.options);
      trained = { ...trained, accounts: await accountsOf(again, trained.ladders) };
    }
    if (whole) this.firsts.set(skills, { key, trained });
    keep(whole ? kept : this.carried, key, trained, whole ? MOST_KEPT : MOST_KEPT_IN_RUN);
    return { ...trained, program: game.played, layout: game.layout };
  }

  /** A player's goal in a game that is like one already practised, and starts from what was learnt there. */
  async goalIn(program: Program, player: number): Promise<Estimate> {
    const { squad, scores } = await this.practise(program, 16);
    return squad.goal(player, scores);
  }

  private async fromNothing(squad: Squad): Promise<Trained> {
    const whole = squad.allowance();
    const stages: Stage[] = [];
    for (const [round, to] of ROUNDS.entries()) {
      await squad.practise(whole, ROUNDS[round - 1] ?? 0, to);
      if (isRung(to)) stages.push({ games: squad.games, judges: squad.judges, scores: await squad.match(whole) });
      const ladders = squad.learners.map((player) => ({
        player: squad.players[player]!.name,
        shows: squad.players[player]!.yesno ? ("chance" as const) : ("number" as const),
        rungs: stages.map(({ games, scores }) => ({ games, value: squad.goal(player, scores).value })),
      }));
      this.options.report?.(0.7 * to, ladders);
    }
    return this.tested(squad, stages, whole, 1);
  }

  private async fromAnother(squad: Squad, first: Trained, among: number): Promise<Trained> {
    const share = Math.max(LEAST_SHARE, Math.min(MOST_SHARE, 2 / among));
    const { games, work } = squad.allowance();
    // A small game costs little, and what it remembered of each position is gone.
    const allowance = { games: games * Math.max(share, 1 / 8), work: work * share };
    squad.judges = first.squad.judges.map((judges) => judges.map((learnt) => learnt && carriedOver(learnt)));
    // It starts at nearly the full pace, as the best tactics here may be the opposite of those that it has learnt.
    await squad.practise(allowance, 1 / 20, 1);
    const tests = scaled(allowance, 2);
    const last = { games: squad.games, judges: squad.judges, scores: await squad.match(tests) };
    return this.tested(squad, [last], tests, share);
  }

  /** Sets each player against careless play and the habit, and has them play the best of the three. */
  private async tested(squad: Squad, stages: readonly Stage[], allowance: Allowance, share: number): Promise<Trained> {
    const ladders = squad.players.map((): Foothold[] | undefined => undefined);
    for (const player of squad.learners) ladders[player] = await ladderOf(squad, player, stages, allowance);
    const ways = ladders.map((ladder): Way => {
      const uses = ladder ? skillToUse(squad, ladder) : "practised";
      return uses === "practised" ? "judge" : uses;
    });
    const { scores } = stages.at(-1)!;
    const perGame = scores.reduce((sum, { work, games }) => sum + work / games, 0) / scores.length;
    const trials = roundTrials((TRIAL_WORK * share * this.options.effort) / perGame);
    return { squad, scores, ladders, trials, perGame, casts: squad.judges.map((judges) => ({ judges, ways })) };
  }
}
