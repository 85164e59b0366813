// Sets a whole run of a game with secrets against the brute force.
import { analyse, OddsError, type Result } from "../../src/browser.js";
import { asResult } from "./agreement.js";
import { goalOf, type GameTree } from "./brute-force.js";

const slip = (what: string, found: number | undefined, wanted: number | undefined): string[] =>
  wanted === undefined || Math.abs(found! - wanted) < 1e-8 + 1e-14 * Math.abs(wanted)
    ? []
    : [`${what} is ${found}, not ${wanted}`];

export function goalSlips({ players }: Result, tree: GameTree): string[] {
  return tree.players.flatMap(({ name }, player) => {
    // A player who never has a choice to weigh may have no section.
    if (!tree.endings.some(({ moves }) => moves.some((move) => move.player === player))) return [];
    const { best, careless, exploitable } = players?.[name] ?? {};
    return [
      ...slip(`the goal of ${name}`, best?.value, goalOf(tree, player)),
      ...(careless ? slip(`the careless goal of ${name}`, careless.value, goalOf(tree, player, player)) : []),
      ...(exploitable ? slip(`the gain against ${name}`, exploitable.value, 0) : []),
    ];
  });
}

/** Words for each way in which they differ. A figure named `average` must be the mean of the first player's goal. */
export async function secretSlips(text: string, tree: GameTree): Promise<string[]> {
  const result = await analyse(text, { trials: 2000 }).catch(asResult);
  if (result instanceof OddsError) return [`a sound game is refused: ${result.message}`];
  const { average } = result.figures;
  return [
    ...result.warnings.filter((warning) => /fault in Oddsmith|disagree/.test(warning)),
    ...(result.crossCheck.failed > 0 || average?.agree === false ? ["the engines disagree"] : []),
    ...(average ? slip("the average", average.exact?.value, goalOf(tree, 0)) : []),
    ...goalSlips(result, tree),
  ];
}
