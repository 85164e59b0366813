// Where best moves can go round for ever: the maximal end components of the game that is left when only they are made.
import { componentNumbers, componentsOf, subgraph } from "../math/graph.js";
import type { BestPlay } from "./best-play.js";
import { NOBODY } from "./graph.js";

export const NO_CIRCLE = -1;

/**
 * Each position's circle, if there are any. A player who `lingers` stays in one while any best move does.
 * The others, like chance, take any way out that they have.
 */
export function circlesOf(play: BestPlay, lingers: (player: number) => boolean = () => true): Int32Array | undefined {
  if (!play.tiesInCycles) return undefined;
  const { first, target, owner } = play.graph;
  const circle = componentNumbers(play.components);
  const made = (node: number, move: number): boolean => owner[node] === NOBODY || play.isBest(node, move);
  const stays = (node: number): boolean => {
    let [some, all] = [false, true];
    for (let move = first[node]!; move < first[node + 1]!; move++)
      if (made(node, move) && circle[target[move]!] === circle[node]) some = true;
      else if (made(node, move)) all = false;
    return some && (all || (owner[node] !== NOBODY && lingers(owner[node]!)));
  };
  for (let { order } = play.components, before = -1; ;) {
    let left = order;
    for (let count = -1; count !== left.length; left.reverse()) {
      count = left.length;
      left = left.filter((node) => stays(node) || ((circle[node] = NO_CIRCLE), false));
    }
    if (left.length === 0) return undefined;
    const within = subgraph(
      play.graph,
      (node, move) => circle[node] !== NO_CIRCLE && made(node, move) && circle[target[move]!] === circle[node],
    );
    if (within.target.length === before) return circle;
    before = within.target.length;
    const components = componentsOf(within);
    order = components.order;
    circle.set(componentNumbers(components));
  }
}
