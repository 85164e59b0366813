// A run of games by one set of players, in which some of them may learn. It is a job that any thread can do.
import { setParameters, type Program } from "../ir/program.js";
import { toFloat } from "../ir/values.js";
import { NO_MOMENTS, pooled, type Moments } from "../math/moments.js";
import { ScriptSimulator } from "../simulate/js/generate.js";
import { Stream } from "../simulate/stream.js";
import { drill } from "./drill.js";
import { untaught, type Learnt } from "./judge.js";
import type { Layout } from "./look-ahead.js";
import { Players, type Cast, type Umpire } from "./players.js";
import { Survey } from "./scales.js";
import { Study, type Studied } from "./study.js";

/** It ends when either is used up. */
export interface Allowance {
  readonly games: number;
  readonly work: number;
}

export interface Bout {
  readonly program: Program;
  readonly layout: Layout;
  /** The same for every bout of one program, so that a thread can keep what it compiled. */
  readonly id: number;
  readonly seed: string;
  readonly cast: Cast;
  readonly allowance: Allowance;
  /** Who learns, and which stretch of their whole practice this is, from 0 to 1. */
  readonly learning?: { readonly players: readonly number[]; readonly from: number; readonly to: number };
  /** A player, and the one choice at which it keeps to the habit. */
  readonly habitAt?: readonly [player: number, choice: number];
  readonly studies?: boolean;
  /** For a program with parameters: their values in many set-ups, of which each game takes one at random. */
  readonly setUps?: readonly (readonly number[])[];
}

export interface Outcome extends Allowance {
  readonly judges: Cast["judges"];
  /** For each player, what was earned in the games that ended. More is better. */
  readonly earned: readonly Moments[];
  /** The games that were broken off, as they did not end. */
  readonly stalled: number;
  /** For each player, whether each choice ever offered several options. */
  readonly met: readonly (readonly boolean[])[];
  readonly studied?: readonly (readonly Studied[])[];
}

class Stalled extends Error {}
const STALLED = new Stalled();
const SURVEY: Allowance = { games: 400, work: 3e6 };
/** About how much work is done between pauses. */
const SLICE = 300_000;

let last:
  | { readonly id: number; readonly program: Program; readonly players: Players; readonly simulator: ScriptSimulator }
  | undefined;

class Table {
  games = 0;
  stalled = 0;
  /** How much of the present allowance is used up. */
  done = 0;
  readonly earned: Moments[];
  readonly program: Program;
  readonly players: Players;
  readonly simulator: ScriptSimulator;

  constructor(private readonly bout: Bout) {
    const { id, layout, program } = bout;
    this.program = last?.id === id ? last.program : program;
    this.players = last?.id === id ? last.players : new Players(layout);
    this.simulator =
      last?.id === id ? last.simulator : new ScriptSimulator({ ...program, adviser: this.players }, false);
    // One that faults or is given up is left in mid-game, so it must not be used again.
    last = undefined;
    this.earned = Array.from({ length: layout.players }, () => NO_MOMENTS);
  }

  *play({ games, work }: Allowance, umpire: Partial<Umpire>): Generator<void> {
    const { players, simulator, earned } = this;
    const [firstGame, firstWork] = [this.games, players.work];
    players.hear({
      ...umpire,
      begin: () => {
        const { setUps } = this.bout;
        if (setUps) setParameters(this.program, setUps[players.stream.below(setUps.length)]);
        umpire.begin?.();
      },
      end: (amounts) => {
        this.games++;
        amounts.forEach((value, player) => {
          const amount = toFloat(value);
          earned[player] = pooled(earned[player]!, { count: 1, mean: amount, squares: 0 });
          players.seats[player]?.pupil?.learn(amount);
        });
      },
      stalled: () => {
        throw STALLED;
      },
    });
    simulator.seed(`${this.bout.seed}/${this.games}`);
    for (this.done = 0; this.done < 1; yield) {
      const played = this.games - firstGame;
      const slice =
        played === 0 ? 1 : Math.ceil(Math.min(played, games / 200, (SLICE * played) / (players.work - firstWork)));
      try {
        simulator.play(slice);
      } catch (error) {
        if (error !== STALLED) throw error;
        this.breakOff();
      }
      this.done = Math.max((this.games - firstGame) / games, (players.work - firstWork) / work);
    }
  }

  /** A game that will not end is as bad as any, for every player. */
  private breakOff(): void {
    const { seats, earned } = this.players;
    seats.forEach((seat, player) => seat?.pupil?.learn(earned[player]! + seat.judge.least));
    this.stalled++;
    this.simulator.seed(`${this.bout.seed}/${++this.games}`);
  }
}

/** Gives a judge to each learner who has none, after some games that show how the numbers in a position vary. */
function* withJudges(table: Table, { cast, seed, layout }: Bout, learners: readonly number[]): Generator<void, Cast> {
  const { players } = table;
  const novices = learners.filter((player) => !cast.judges[player]);
  if (novices.length === 0) return cast;
  const blank = untaught(new Survey().scales(), Stream.seeded(seed));
  players.seatCast(
    { ...cast, judges: cast.judges.map((learnt, player) => (novices.includes(player) ? blank : learnt)) },
    seed,
  );
  const seats = novices.map((player) => players.seats[player]!);
  for (const { judge } of seats) judge.survey = new Survey();
  const habits = layout.choices.some(({ habit }) => habit);
  const begin = (): void => {
    for (const seat of seats)
      [seat.way, seat.tries] = habits && table.games % 2 === 0 ? ["habit", 200] : ["careless", 0];
  };
  yield* table.play(SURVEY, { begin });
  const judges = [...cast.judges];
  seats.forEach(({ judge }, at) => {
    const novice = (): Learnt => untaught(judge.survey!.scales(), players.stream);
    judges[novices[at]!] = { ...novice(), mix: layout.choices.some(({ mixes }) => mixes) ? novice() : undefined };
    judge.survey = undefined;
  });
  return { ...cast, judges };
}

export function* playBout(bout: Bout): Generator<void, Outcome> {
  const { id, seed, layout, program, allowance, learning, habitAt, studies } = bout;
  const table = new Table(bout);
  const { players, simulator } = table;
  const learners = learning?.players ?? [];
  const cast = yield* withJudges(table, bout, learners);
  players.seatCast(cast, seed, learners);
  if (habitAt) players.seats[habitAt[0]]!.habitAt = habitAt[1];
  const habits = layout.choices.some(({ habit }) => habit);
  const [study, before] = [studies ? new Study(layout, program.labels) : undefined, players.work];
  yield* table.play(allowance, {
    begin:
      learning &&
      (() => drill(players, learners, habits, 1 - learning.from - (learning.to - learning.from) * table.done)),
    weighed: study && ((choice) => study.note(choice)),
    wantsHabits: studies,
  });
  last = { id, program: table.program, players, simulator };
  return {
    judges: players.seats.map((seat, player) =>
      learners.includes(player) ? { ...seat!.judge.learnt, mix: seat!.mixer?.judge.learnt } : undefined,
    ),
    games: table.games,
    work: players.work - before,
    earned: table.earned,
    stalled: table.stalled,
    met: players.met,
    studied: study?.found,
  };
}
