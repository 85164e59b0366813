// A game under fixed play, one position at a time.
import { reachable, subgraph, type Components, type Links } from "../math/graph.js";
import { chanceOf, type Graph } from "./graph.js";

/** The moves that are made under some play: the one picked or, where none is, all of them by their chances. */
export interface Picked {
  readonly graph: Graph;
  readonly components: Components;
  /** For each position, its move, or −1. */
  readonly picks: Int32Array;
}

export interface Play extends Picked {
  /** For each position, what it is worth to each player from there on. */
  readonly values: Float64Array;
}

/** What a position is worth to a player, by the values of the positions that it leads to. */
export function expectedWorth({ graph, picks, values }: Play, node: number, player: number): number {
  const { first, target, chance, gain, gains, players } = graph;
  const pick = picks[node]!;
  if (pick >= 0) return gains[gain[pick]! + player]! + values[target[pick]! * players + player]!;
  const shift = graph.odds[node]! - first[node]!;
  let sum = 0;
  for (let move = first[node]!, end = first[node + 1]!; move < end; move++)
    sum += chance[move + shift]! * (gains[gain[move]! + player]! + values[target[move]! * players + player]!);
  return sum;
}

/** The same for every player, two at a time, as reading the moves costs more than the sums. */
export function backUp({ graph, picks, values }: Play, node: number): void {
  const { first, target, chance, gain, gains, players } = graph;
  const pick = picks[node]!;
  const start = pick < 0 ? first[node]! : pick;
  const end = pick < 0 ? first[node + 1]! : pick + 1;
  const shift = graph.odds[node]! - first[node]!;
  for (let one = 0; one < players; one += 2) {
    const other = one + 1 < players ? one + 1 : one;
    let ones = 0;
    let others = 0;
    for (let move = start; move < end; move++) {
      const share = pick < 0 ? chance[move + shift]! : 1;
      const to = target[move]! * players;
      const earned = gain[move]!;
      ones += share * (earned === 0 ? values[to + one]! : gains[earned + one]! + values[to + one]!);
      others += share * (earned === 0 ? values[to + other]! : gains[earned + other]! + values[to + other]!);
    }
    values[node * players + one] = ones;
    values[node * players + other] = others;
  }
}

/** Passes a position's visits on to those that it leads to. */
export function passOn({ graph, picks }: Play, node: number, amount: number, visits: Float64Array): void {
  const { first, target } = graph;
  if (picks[node]! >= 0) visits[target[picks[node]!]!]! += amount;
  else
    for (let move = first[node]!; move < first[node + 1]!; move++)
      visits[target[move]!]! += amount * chanceOf(graph, node, move);
}

const makes = ({ graph, picks }: Picked, node: number, move: number): boolean =>
  picks[node]! < 0 ? chanceOf(graph, node, move) > 0 : picks[node] === move;

/** Which positions can come up at all, however seldom. */
export const reachedUnder = (play: Picked): Uint8Array =>
  reachable(play.graph, 1, (node, move) => makes(play, node, move));

/** Only the moves that some play can come to make. */
export function movesMade(play: Picked): Links {
  const reached = reachedUnder(play);
  return subgraph(play.graph, (node, move) => reached[node] === 1 && makes(play, node, move));
}
