// What a report says of each player: the goal under best and careless play, and the choices.
import { FULL_BUDGET } from "../exact/budget.js";
import { enumerate } from "../exact/enumerate.js";
import type { ExactTally } from "../exact/tally.js";
import { sliced, stepsNeeded } from "../ir/passes/dead-steps.js";
import { inSlot, type Program, type Step } from "../ir/program.js";
import { SIDES, type Both, type Side } from "../math/sides.js";
import type { ChoiceResult } from "../result/players.js";
import { OddsError } from "../source/fault.js";
import { BestPlay } from "./best-play.js";
import { choicesOfPlayer, offersUnder } from "./cards.js";
import type { Play } from "./play.js";
import { mixedChoices } from "./secrets/cards.js";
import { MixedPlay } from "./secrets/mixed-play.js";
import { MixedSolution } from "./secrets/solution.js";
import { type Plan } from "./secrets/stage.js";
import { Solution } from "./solve.js";

/** Fractions for a goal are not worth more work than this, since the solver has its value already. */
const WORK = FULL_BUDGET / 8;

export interface GoalOdds {
  readonly value: number;
  /** Where the exact engine could work it out. */
  readonly tally?: ExactTally;
}

export interface Explained {
  readonly players: readonly {
    readonly yesno: boolean;
    readonly best: GoalOdds;
    /** Or why it could not be worked out. */
    readonly careless: GoalOdds | OddsError;
    readonly choices: readonly ChoiceResult[];
    /** In a game with secrets. */
    readonly exploitable?: number;
  }[];
  /** In a game with secrets: how far the mixes may be from best play, as a share of the goal's range. */
  readonly roughness?: number;
  /** Where best play meets a tie: the goals if each went to the last option, and the tallies either way. */
  readonly otherTies?: OtherTies | OddsError;
}

export interface OtherTies {
  readonly goals: readonly number[];
  readonly first: readonly (ExactTally | null)[];
  readonly last: readonly (ExactTally | null)[];
}

/** What only other play meets must not take away the answer under best play. */
function orItsFault<T>(work: () => T): T | OddsError {
  try {
    return work();
  } catch (error) {
    if (error instanceof OddsError) return error;
    throw error;
  }
}

function goalTallies(
  solution: Solution | MixedSolution,
  program: () => Program,
  players: readonly number[],
  effort: number,
): (ExactTally | undefined)[] {
  if (solution.large) return [];
  const [played, { span }] = [program(), solution.game.players[0]!];
  const goals = players.map((player) => inSlot(solution.game.players[player]!.goal));
  const records = goals.map((value, tally): Step => ({ do: "record", tally, value }));
  const all = [...played.steps, ...records];
  const tallies = players.map(() => ({ name: "", display: {}, momentsOnly: true, span }));
  const steps = sliced(all, stepsNeeded(all, new Set(records)));
  return enumerate({ ...played, steps, tallies }, WORK * effort)!.tallies.map((tally) => tally ?? undefined);
}

/** A player's goal under best play. Floats cannot show a chance to be 0 or 1, so there the exact engine is asked. */
export function bestGoal(solution: Solution | MixedSolution, player: number, effort: number): GoalOdds {
  const value = solution.goalUnder(solution.play, player);
  const seemsSure = solution.game.players[player]!.yesno && Math.min(value, 1 - value) < 1e-9;
  return { value, tally: seemsSure ? goalTallies(solution, () => solution.played(), [player], effort)[0] : undefined };
}

function explainMixed(solution: MixedSolution, effort: number): Explained {
  const { game, play, unfolding, exploitable, roughness } = solution;
  const best = goalTallies(solution, () => solution.played(), [...game.players.keys()], effort);
  const players = game.players.map(({ yesno }, player) => {
    const side = unfolding.sides.indexOf(player) as Side | -1;
    const goal = { value: solution.goalUnder(play, player), tally: best[player] };
    if (side === -1) return { yesno, best: goal, careless: goal, choices: [] };
    const careless = orItsFault(() => ({ value: solution.goalUnder(solution.careless(side), player) }));
    return { yesno, best: goal, careless, choices: mixedChoices(solution, side), exploitable: exploitable[side] };
  });
  const otherTies = orItsFault(() => {
    const other = solution.leaning(-1);
    const alike = (plans: Both<Plan>, root: number): boolean =>
      SIDES.every((side) => plans[side].every((chance, at) => Math.abs(chance - play.plans[root]![side][at]!) < 1e-9));
    return other.plans.every(alike) ? undefined : underOtherTies<MixedPlay>(solution, other, effort);
  });
  return { players, roughness, otherTies };
}

export function explain(solution: Solution | MixedSolution, effort: number): Explained {
  if (solution instanceof MixedSolution) return explainMixed(solution, effort);
  const { program, game, explorer, play, visits, reached, pastEdge } = solution;
  const solved = { program, game, explorer, play, visits, pastEdge, reached, ...offersUnder(play) };
  const everyone = [...game.players.keys()];
  const best = goalTallies(solution, () => solution.played(), everyone, effort);
  const found = everyone.map((player) => choicesOfPlayer(solved, player));
  const values = everyone.map((player) => solution.goalUnder(play, player));
  const lastOfTies = (): OtherTies =>
    underOtherTies<BestPlay>(solution, solution.otherwise({ lastOfTies: true }), effort);
  const otherTies = found.some(({ ties }) => ties) ? orItsFault(lastOfTies) : undefined;
  // This comes last, as it uses up the values of `play`.
  const carelessly = (player: number): GoalOdds =>
    solution.withCareless(player, (careless) => {
      const played = (): Program => solution.played(careless, player);
      const tallies = orItsFault(() => goalTallies(solution, played, [player], effort));
      return {
        value: solution.goalUnder(careless, player),
        tally: tallies instanceof OddsError ? undefined : tallies[0],
      };
    });
  const players = everyone.map((player) => ({
    yesno: game.players[player]!.yesno,
    best: { value: values[player]!, tally: best[player] },
    careless: orItsFault(() => carelessly(player)),
    choices: found[player]!.choices,
  }));
  return { players, otherTies };
}

/** A solved game, which can be played in other ways too. */
interface Playable<P extends Play> extends Pick<Solution, "game" | "large" | "goalUnder"> {
  readonly play: P;
  tallies(play: P): (ExactTally | null)[];
  played(play: P): Program;
}

function underOtherTies<P extends Play>(solution: Playable<P>, other: P, effort: number): OtherTies {
  const talliesUnder = (some: P): (ExactTally | null)[] => {
    const own = solution.tallies(some);
    const enumerated =
      own.every(Boolean) || solution.large ? [] : enumerate(solution.played(some), 2 * WORK * effort)!.tallies;
    return own.map((tally, at) => tally ?? enumerated[at] ?? null);
  };
  const goals = solution.game.players.map((_, player) => solution.goalUnder(other, player));
  return { goals, first: talliesUnder(solution.play), last: talliesUnder(other) };
}
