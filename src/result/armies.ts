// The answers of the questions that search: `find best`, and `metagame` and `price` over army lists. Every figure in them
// is exact, or comes from trials that had no part in picking what it is a figure of.
import type { Estimate } from "./players.js";
import type { Case, FigureResult, PlainValue, PrintedSheet, QuestionBase } from "./result.js";

export interface BestResult extends QuestionBase {
  readonly kind: "best";
  /** The figure's name, and which way it is wanted. */
  readonly name: string;
  readonly wants: "most" | "least";
  readonly searched: readonly string[];
  /** At most ten, best first. `inputs` has only those searched. Settings that cannot be told apart share a rank, from 1. */
  readonly best: readonly (Case & { readonly rank: number })[];
  /** Whether every setting was tried. */
  readonly complete: boolean;
  /** How many settings were tried, and how many there are before any `given`, where that can be counted. */
  readonly tried: number;
  readonly settings: number | null;
}

export interface ArmyUnit {
  readonly cost: number;
  /** Of the points that this side spends, over its mix. */
  readonly share: number;
  /** Only where doing otherwise is clearly worse. A unit that is merely not in the mix has none. */
  readonly taken?: "always" | "never";
  /** For a unit in every played list or in none: the best list found that does otherwise, and how much worse it fares. */
  readonly otherwise?: { readonly list: PlainValue; readonly loses: Estimate };
}

export interface ArmySide {
  readonly input: string;
  /** How many lists are full, or null where there are too many to count. */
  readonly lists: number | null;
  /** Only the lists that are played, most played first. Each has the other side's best answer to it, and the figure then. */
  readonly mix: readonly {
    readonly value: PlainValue;
    readonly share: number;
    readonly counter: { readonly value: PlainValue; readonly figure: FigureResult };
  }[];
  /** Empty for a side whose input is no army. */
  readonly units: Readonly<Record<string, ArmyUnit>>;
  /** The best other list that was found against the other side's mix, and what it gains on this side's. That may be negative. */
  readonly challenger?: { readonly value: PlainValue; readonly gains: Estimate };
  /** Whether one list is always played, and the best of the others that were found are all clearly worse. */
  readonly dominant: boolean;
}

export interface ArmyMetagame {
  /** The figure under the two mixes, and the same in full. */
  readonly value: number;
  readonly figure: FigureResult;
  /** The first wants the figure high, and the second low. */
  readonly sides: readonly [ArmySide, ArmySide];
  /** Whether both sides pick from the same lists. */
  readonly alike: boolean;
  /** The figure for each pair of played lists: a row for each of the first side's. */
  readonly payoffs: readonly (readonly FigureResult[])[];
  /** Whether every list was tried against the other side's mix. */
  readonly complete: boolean;
  /** How many different lists each side tried. */
  readonly tried: readonly [number, number];
}

export interface ArmyMetagameResult extends QuestionBase, ArmyMetagame {
  readonly kind: "metagame";
  readonly armies: true;
  /** The figure's name. */
  readonly name: string;
}

export interface ArmyPrice {
  readonly was: number;
  /** It differs from `was` only where that lies outside the margin of `worth`. */
  readonly now: number;
  /** The margins of all the units hold together, 99 times in 100. Null where the games could not tell. */
  readonly worth: Estimate | null;
  /** It is worth less in most company, but good players always take it, as one of a pair. So its price stays. */
  readonly onlyInPairs?: true;
}

export interface ArmyPriceResult extends QuestionBase {
  readonly kind: "price";
  readonly armies: true;
  /** The figure's caption, or else its name. */
  readonly figure: string;
  readonly units: readonly string[];
  readonly keeping: string;
  readonly range: { readonly from: number; readonly to: number };
  readonly prices: Readonly<Record<string, ArmyPrice>>;
  /** Units that are clearly worth more together, most first. `gain` is what a list of half each gains, as a share of its points. */
  readonly pairs: readonly { readonly units: readonly [string, string]; readonly gain: Estimate }[];
  /** How many pairs of lists the worths rest on. */
  readonly matchUps: number;
  /** The metagame at the old prices, and at the new. Where no price moves they are the same. */
  readonly before: ArmyMetagame;
  readonly after: ArmyMetagame;
  /** Whether both of those are. */
  readonly complete: boolean;
  /** The whole sheet at the new prices. */
  readonly roster: Pick<PrintedSheet, "name" | "headings" | "rows">;
}
