// Exact odds for any small `.odds` file, by playing the reference down every path, with no merging, slicing or remembering.
import { gameOf } from "../../src/analysis/replay/bridge.js";
import type { Scenario } from "../../src/analysis/scenario.js";
import { NoAnswer, type Luck } from "../../src/reference/game.js";
import { Interpreter } from "../../src/reference/interpreter.js";
import { Witness } from "../../src/reference/knowledge.js";
import { playTrial, type Measure, type Played } from "../../src/reference/trial.js";
import { exactly, isList, isUnit, toNum, type Value } from "../../src/reference/values.js";
import { OddsError } from "../../src/source/fault.js";
import { fold } from "../../src/source/words.js";
import { expectimax, leastFaultChance, type Fork, type Leaf } from "./expectimax.js";
import { Rational } from "./rational.js";

const MOST_STEPS = 5000;

/** The chance of each value (as JSON) among all trials. */
export type Chances = ReadonlyMap<string, Rational>;

/** A path that met no fault, under best play. */
export interface Path extends Played {
  readonly chance: Rational;
  /** What each option was worth, at each choice. */
  readonly worths: readonly (readonly number[])[];
}

export interface Enumerated {
  readonly paths: readonly Path[];
  /** Under the play that makes it least. */
  readonly faultChance: number;
  /** Whether any play at all can meet a fault. If so, no play is known to be best. */
  readonly mayFault: boolean;
  /** For each player. */
  readonly goals: readonly { readonly best: Rational; readonly careless: Rational }[];
}

export function rationalOf(value: Value): Rational {
  const { top, bottom } = exactly(toNum(value, undefined!));
  return new Rational(top, bottom);
}

/** A value as a result's JSON has it, but with labels in lower case. */
export function plain(value: Value): unknown {
  if (isList(value)) return value.map(plain);
  if (isUnit(value)) return fold(value.sheet!.rows[value.row]!.texts[0]!);
  return typeof value === "string" ? value : rationalOf(value).float;
}

/** Paths that give no value are left out. */
export function chancesOf(paths: readonly Path[], valueOn: (path: Path) => Value | undefined): Chances {
  const chances = new Map<string, Rational>();
  for (const path of paths) {
    const value = valueOn(path);
    if (value === undefined) continue;
    const key = JSON.stringify(plain(value));
    chances.set(key, path.chance.plus(chances.get(key) ?? new Rational(0)));
  }
  return chances;
}

export const totalOf = (chances: Chances): Rational =>
  [...chances.values()].reduce((a, b) => a.plus(b), new Rational(0));

/**
 * Gives nothing for a file with too many paths, or one that the language leaves open. An expectimax takes everything to be
 * seen, so a game with secrets is left to brute-force.ts.
 */
export function everyPath(scenario: Scenario, measures: readonly Measure[], mostPaths: number): Enumerated | undefined {
  const game = gameOf(scenario);
  const players = game.main.file.items.filter((item) => item.kind === "player");
  const leaves: Leaf<Played>[] = [];
  const waiting: (readonly number[])[] = [[]];
  while (waiting.length > 0) {
    const path = [...waiting.pop()!];
    const forks: Fork[] = [];
    const fork = (count: number, weightOf: (way: number) => bigint, player?: number): number => {
      if (forks.length === path.length) {
        // The ways on one path multiply to a fair guess at the whole tree, which spares going through most of it.
        const guess = forks.reduce((product, { weights }) => product * weights.length, count);
        if (guess > 4 * mostPaths || leaves.length + waiting.length + count > mostPaths)
          throw new NoAnswer("too many paths");
        for (let other = 1; other < count; other++) waiting.push([...path, other]);
        path.push(0);
      }
      return path[forks.push({ weights: Array.from({ length: count }, (_, way) => weightOf(way)), player }) - 1]!;
    };
    const luck: Luck = {
      die: (_, sides) => fork(sides, () => 1n),
      flip: (_, { top, bottom }) => (bottom === 1n ? top === 1n : fork(2, (way) => (way ? top : bottom - top)) === 1),
      draw: (_, { entries }) => fork(entries.length, (way) => BigInt(entries[way]![1])),
      choose(at, who, options) {
        const player = players.findIndex(({ name }) => fold(name.text) === who);
        if (player < 0) throw new OddsError({ reason: "There is no such player." });
        return fork(options.length, () => 1n, player);
      },
    };
    try {
      const witness = players.length > 0 ? new Witness(game, luck, MOST_STEPS) : undefined;
      const trial = playTrial(witness ?? new Interpreter(game, luck, MOST_STEPS), game.main, measures);
      if (witness?.choseBlind) return undefined;
      leaves.push({ path, forks, trial, goals: trial.goals.map(rationalOf) });
    } catch (error) {
      if (error instanceof NoAnswer) return undefined;
      if (!(error instanceof OddsError)) throw error;
      leaves.push({ path, forks, trial: undefined! });
    }
  }
  const mayFault = leaves.some(({ goals }) => !goals);
  const signs = players.map(({ wants }) => (wants === "least" ? -1 : 1));
  const best = mayFault ? undefined : expectimax(leaves, signs);
  return {
    mayFault,
    faultChance: mayFault ? leastFaultChance(leaves) : 0,
    paths: (best?.reached ?? []).map(([trial, chance, worths]) => ({ ...trial, chance, worths })),
    goals: (best?.goals ?? []).map((goal, player) => ({
      best: goal,
      careless: expectimax(leaves, signs, player).goals[player]!,
    })),
  };
}
