// What each player knows in a game with secrets, and what that is worth: the same game is played again with fewer of them.
import type { Exposure } from "../compile/index.js";
import type { Program, Secret } from "../ir/program.js";
import { allSteps } from "../ir/walk.js";
import type { Estimate, GoalValue, SecrecyResult, SecretResult } from "../result/players.js";
import { bestGoal } from "../solve/explain.js";
import { OddsError } from "../source/fault.js";
import { placeOf } from "../source/span.js";
import { goalValue } from "./goal-value.js";
import { Coach } from "./practice/coach.js";
import { solutionOf } from "./run/solving.js";
import { Scenario } from "./scenario.js";

const solvedGoal = (program: Program, player: number, effort: number): GoalValue =>
  goalValue(bestGoal(solutionOf(program, effort), player, effort));

/** With a `coach`, the game is practised, and so are the others that it is set beside. */
export async function secrecyOf(
  scenario: Scenario,
  { game, steps }: Program,
  effort: number,
  coach?: Coach,
): Promise<SecrecyResult[]> {
  const { players, secrets = [] } = game!;
  const skills = players.map(({ plays }) => plays);
  const choices = allSteps(steps).filter((step) => step.do === "choose");
  const thinks = (player: number): boolean =>
    ["best", "practised"].includes(skills[player]!) &&
    choices.some(({ player: who }) => who.op !== "value" || who.value === player);
  const goalIf = async (exposure: Exposure): Promise<GoalValue | Estimate | null> => {
    try {
      const program = scenario.compiler.exposed(exposure, skills);
      if (!program) return null;
      return coach ? await coach.goalIn(program, exposure.player) : solvedGoal(program, exposure.player, effort);
    } catch (error) {
      // A game with fewer secrets may have no answer, as where a player who sees the blow coming can always dodge.
      if (error instanceof OddsError) return null;
      throw error;
    }
  };
  const listing = (some: readonly Secret[]): SecretResult[] => {
    const each = some.map(({ name, knownTo, shown, span }): SecretResult => {
      return { name, line: placeOf(span).line, knownTo: knownTo.map((player) => players[player]!.name), shown };
    });
    return [...new Map(each.map((secret) => [JSON.stringify(secret), secret])).values()];
  };
  const found: SecrecyResult[] = [];
  for (const player of players.keys()) {
    const others = [...players.keys()].filter((other) => other !== player);
    const own = secrets.filter(
      ({ knownTo, sure }) => knownTo.includes(player) && others.some((other) => !sure.includes(other)),
    );
    const unseen = secrets.filter(({ sure }) => !sure.includes(player));
    const alone = thinks(player) && !others.some(thinks);
    found.push({
      own: listing(own),
      unseen: listing(unseen),
      ifOpen: own.length > 0 && others.some(thinks) ? await goalIf({ is: "open", player }) : undefined,
      ifAllSeen: unseen.length > 0 && alone ? await goalIf({ is: "sees all", player }) : undefined,
    });
  }
  return found;
}
