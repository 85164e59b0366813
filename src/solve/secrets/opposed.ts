// Whether two players' goals are opposed: on every way through the game, more for one is less for the other, in one ratio.
import type { Links } from "../../math/graph.js";
import { OVER, type Graph } from "../graph.js";

/** For each position that can lead to one of the `ends`, a move that starts it on the way there. The rest have −1. */
export function movesTowards(
  { size, first, target }: Links,
  ends: readonly number[],
): { order: number[]; moves: Int32Array } {
  const starts = new Int32Array(size + 1);
  for (let move = 0; move < first[size]!; move++) starts[target[move]! + 1]!++;
  for (let node = 0; node < size; node++) starts[node + 1]! += starts[node]!;
  const [into, from, filled] = [new Int32Array(first[size]!), new Int32Array(first[size]!), starts.slice()];
  for (let node = 0; node < size; node++)
    for (let move = first[node]!; move < first[node + 1]!; move++) {
      from[filled[target[move]!]!] = node;
      into[filled[target[move]!]!++] = move;
    }
  const moves = new Int32Array(size).fill(-1);
  const order = [...ends];
  for (const node of ends) moves[node] = first[node]!;
  for (const node of order)
    for (let at = starts[node]!; at < starts[node + 1]!; at++) {
      if (moves[from[at]!]! >= 0) continue;
      moves[from[at]!] = into[at]!;
      order.push(from[at]!);
    }
  return { order, moves };
}

const ROUNDING = 1e-10;

/** Each position is given what one way to the end earns. Any other move then changes the two goals by some amounts. */
export function areOpposed(graph: Graph, ours: number, theirs: number): boolean {
  const { size, first, target, gain, gains } = graph;
  const { order, moves } = movesTowards(graph, [OVER]);
  const [a, b] = [ours, theirs].map((player) => {
    const earned = new Float64Array(size);
    for (const node of order.slice(1))
      earned[node] = gains[gain[moves[node]!]! + player]! + earned[target[moves[node]!]!]!;
    const noise =
      ROUNDING *
      gains.reduce((most, each, at) => (at % graph.players === player ? Math.max(most, Math.abs(each)) : most), 0);
    return (node: number, move: number): number => {
      const change = gains[gain[move]! + player]! + earned[target[move]!]! - earned[node]!;
      return Math.abs(change) > noise ? change : 0;
    };
  });
  let ratio: number | undefined;
  for (const node of order)
    for (let move = first[node]!; move < first[node + 1]!; move++) {
      if (moves[target[move]!]! < 0) continue;
      const gained = a!(node, move);
      const lost = -b!(node, move);
      if (gained === 0 && lost === 0) continue;
      ratio ??= lost / gained;
      if (!(ratio > 0 && ratio < Infinity && Math.abs(lost / gained - ratio) <= 1e-7 * ratio)) return false;
    }
  return true;
}
