// Shows a very large game to be so from a few careless games, long before its positions could be counted. If two positions
// picked at random are seldom the same, there must be a great many (the birthday problem).
import { Explorer, type Limits } from "./explorer.js";
import { OVER } from "./graph.js";
import type { GameMachine } from "./machine.js";

/** The game must seem to have this many times more positions than are allowed. */
const MARGIN = 2;
/** How many like pairs are expected at that size, and how few show it to be passed. */
const [EXPECTED, FEW] = [25, 8];
/** The positions of one game are not independent, so there must be many games. */
const FEWEST_GAMES = 200;
const MOST_MOVES = 150_000;

export function surelyOver(limits: Limits, machine: GameMachine): boolean {
  const explorer = new Explorer(machine, limits);
  const wanted = Math.sqrt(2 * EXPECTED * MARGIN * limits.positions);
  const seen = new Map<number, number>();
  // A fixed sequence (Park and Miller, 1988), so that the answer is the same in every run.
  let state = 1;
  const random = (): number => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  for (let [games, moves, sampled, alike] = [0, 0, 0, 0]; games < FEWEST_GAMES || sampled < wanted; games++) {
    const path = [explorer.randomMove(1, random)];
    while (path.at(-1) !== OVER) {
      if (++moves > MOST_MOVES) return false;
      // One game can fill the memory by itself, as where a list grows with every turn.
      if (explorer.bytes > limits.bytes) return true;
      path.push(explorer.randomMove(path.at(-1)!, random));
    }
    // All games start alike, and may end alike.
    const middle = path.slice(Math.floor(0.4 * path.length), Math.floor(0.85 * path.length));
    for (const node of middle.length > 0 ? middle : [OVER]) {
      alike += seen.get(node) ?? 0;
      seen.set(node, (seen.get(node) ?? 0) + 1);
      sampled++;
    }
    if (alike > FEW * Math.max(1, (sampled / wanted) ** 2)) return false;
  }
  return true;
}
