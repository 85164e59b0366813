// The blocks that the exact engine's own passes mark. No other part of Oddsmith makes or reads them.
import type { Block, Step } from "../ir/program.js";

declare module "../ir/program.js" {
  interface Block {
    readonly fused?: Fusion;
  }
}

/** How the exact engine goes through the faces of some pools and hands. */
export interface Sweep {
  /** The slot for the present face. */
  readonly face: number;
  /** For each list: the slot for how many of it show that face, and how many of it matter. */
  readonly lists: readonly { readonly shown: number; readonly depth: number }[];
  /** For each list, the first whose count is only ever added to its own, so that either may show the dice of both. */
  readonly pooled?: readonly number[];
  readonly rising: boolean;
  /** Whether the order of the faces matters. */
  readonly ranked: boolean;
  /** Whether each die counts by itself, so that faces which no step tells apart may be taken as one. */
  readonly byDie: boolean;
  /** Where the sources may deal each face one after another, which is fewer ways than all at once: in which order. */
  readonly inTurn?: "forwards" | "backwards";
}

/**
 * Marks a block whose odds the exact engine finds with no states in between. It holds one of these:
 * - "faces": a block for each source of dice or cards, and then one with the steps to take at each face;
 * - "listed": independent turns that build a list whose order does not matter;
 * - "ranges": plain dice, and then terms that only rise or only fall with the slot that holds their `total`.
 */
export type Fusion =
  | { readonly by: "faces"; readonly sweep: Sweep }
  | { readonly by: "listed" }
  | { readonly by: "ranges"; readonly total: number };

export const isFused = (step: Step): step is Block & { fused: Fusion } =>
  step.do === "block" && step.fused !== undefined;
