import type { Links } from "../math/graph.js";

/** The end of a trial. */
export const OVER = 0;
export const NOBODY = -1;

/** A game's positions and the moves between them, in typed arrays. A position that is not followed has no moves. */
export interface Graph extends Links {
  readonly players: number;
  /** The player who picks a position's move, or `NOBODY` where chance does. */
  readonly owner: Int8Array;
  /**
   * The chances of a position's moves run on from its `odds` in `chance`, so that positions with the same ones can share
   * them. For a player's move, it is the chance under careless play.
   */
  readonly chance: Float64Array;
  readonly odds: Uint8Array | Int32Array;
  /** Where in `gains` a move's rewards start. They are all zero at 0. */
  readonly gain: Int32Array;
  readonly gains: Float64Array;
}

export const chanceOf = ({ chance, odds, first }: Graph, node: number, move: number): number =>
  chance[odds[node]! + move - first[node]!]!;
