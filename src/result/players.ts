// What play comes to for each player.
import type { Interval } from "../math/intervals.js";
import type { PlainValue } from "./result.js";

export type Skill = "careless" | "habit" | "practised" | "best";

export interface GoalValue {
  readonly value: number;
  readonly fraction?: string;
}

/** The best option by position, at one place where a choice is made. */
export interface StrategyCard {
  /** All that the player was taken to know and that can still bear on a goal. With secrets, only the file's own names. */
  readonly knows: readonly string[];
  /** The fewest of those that settle the choice. With none, it always goes one way. */
  readonly names: readonly string[];
  /** In a game with secrets: the names that bear on a goal, but that the player does not see here. */
  readonly unseen?: readonly string[];
  /** Where the last of `names` is what has happened so far: whether every such story is listed, or only some. */
  readonly story?: "whole" | "likeliest";
  /** Whether it also covers positions that best play never comes to, however ties are broken. */
  readonly offPath: boolean;
  /** Whether some positions have only one option. */
  readonly forced: boolean;
  /** Where its line is written out several times, as by calls of a rule: which of them this is, from 1. */
  readonly use?: { readonly at: number; readonly of: number };
  /** How often a choice is expected to be made here in one trial. */
  readonly times: number;
  /** How many positions it has in all. Those with only one option are left out. */
  readonly count: number;
  /** Likeliest first. Where there are too many, only the likeliest. */
  readonly positions: readonly {
    /** One for each of `names`. */
    readonly values: readonly PlainValue[];
    /** More than one where they tie or, with `shares`, where they are to be mixed. */
    readonly best: readonly PlainValue[];
    /** In a game with secrets: how often each of `best` is to be taken. Other options may be as good. */
    readonly shares?: readonly number[];
    /** How often it is expected to come up in one trial. */
    readonly times: number;
    /** How much the goal loses, on average, by taking the next best option there. */
    readonly margin?: number;
  }[];
}

/** One `choose` in the file. */
export interface ChoiceResult {
  readonly line: number;
  readonly file: string;
  readonly text: string;
  /** Those offered, with how often each is expected to be taken in one trial. A practised player lists 40 at most. */
  readonly options: readonly { readonly value: PlainValue; readonly times: number }[];
  /**
   * Those of them that are never best, nor tied for it. With secrets, those that the mixes found never take, which may yet be
   * as good. For a practised player, those taken under 1 time in 200 offered.
   */
  readonly unused: readonly PlainValue[];
  /** One for each place where its rule is called, unless best play never has a choice there. A practised player has none. */
  readonly cards: readonly StrategyCard[];
  /** For a practised player: how often a choice of several options is made here in one trial. */
  readonly times?: number;
  /** For a practised player, where it has a habit. */
  readonly habit?: HabitResult;
}

/** How the habit at one choice compares with practised play. */
export interface HabitResult {
  /** The share of these choices at which it takes another option. */
  readonly differs: number;
  /** How much worse the goal is, as played out, when the player keeps to it at this choice alone. */
  readonly loses: Estimate;
  /** What it most often takes in place of what, with the share of all these choices. At most three. */
  readonly swaps: readonly { readonly habit: PlainValue; readonly practised: PlainValue; readonly share: number }[];
}

/** A simulated number, with a 95% interval that allows for the luck of practice. */
export interface Estimate extends Interval {
  readonly value: number;
}

/** The goal under one way of playing, against the same opponents. */
export interface Rung extends Estimate {
  readonly plays: "careless" | "habit" | "practised";
  /** The practice games behind it, in each set of players. */
  readonly games?: number;
}

export interface PracticeResult {
  /** The file asked for it; best play was too large to solve; another player is practised; or secrets leave it no proof. */
  readonly because: "asked" | "too large" | "others" | "no proof";
  /** How many sets of players practised apart, and the games that each played. */
  readonly sets: number;
  readonly games: number;
  /** How the player then plays in every figure. It is not "practised" where that did not beat the habit or careless play. */
  readonly uses: "careless" | "habit" | "practised";
  /** Whether practice surely beat careless play. That is not asked of a player who mixes. */
  readonly learnt: boolean;
  /** Whether secrets make it mix its options. Against a good mix, the ladder may be flat however much skill matters. */
  readonly mixes?: true;
  /** Whether the last rung is surely above the one before, so that more practice may move the figures. */
  readonly climbing: boolean;
  /** Whose further practice `exploitable` measures: the opponents', or the player's own where no other practises. */
  readonly testedBy: "opponents" | "self";
}

/** Something that the file keeps from some player. */
export interface SecretResult {
  readonly name: string;
  readonly line: number;
  /** The players who know it, or may. */
  readonly knownTo: readonly string[];
  /** "at once" is for a choice that is shown as its statement ends. */
  readonly shown: "at once" | "revealed" | "never";
}

/** What secrecy comes to for one player. A goal is `null` where it could not be worked out, and has a margin if practised. */
export interface SecrecyResult {
  /** What this player knows and some other does not, and what it does not know. */
  readonly own: readonly SecretResult[];
  readonly unseen: readonly SecretResult[];
  /** The goal if the others saw all that this player does, and so answered its choices. Only where it has secrets of its own. */
  readonly ifOpen?: GoalValue | Estimate | null;
  /** The goal if nothing were hidden from this player. Only where no other player thinks about its choices. */
  readonly ifAllSeen?: GoalValue | Estimate | null;
}

export interface PlayerResult {
  /** As written, without `most` or `least`. */
  readonly goal: string;
  readonly wants: "most" | "least";
  readonly shows: "chance" | "number";
  /** A result from before there were skills has none, and means "best". */
  readonly plays?: Skill;
  /** Null unless best play is proved, and this player plays it. */
  readonly best: GoalValue | null;
  /** This player picks evenly at random, and the others play their best against that. Null if that has no answer, or `best` is. */
  readonly careless: GoalValue | null;
  readonly choices: readonly ChoiceResult[];
  /** For a practised player: careless play, the habit if every choice has one, and then more and more practice. */
  readonly ladder?: readonly Rung[];
  readonly practice?: PracticeResult;
  /**
   * What the goal loses when only the opponents practise on or, where none practises, what more practice gains. For a solved
   * player in a game with secrets, what it loses to the best reply.
   */
  readonly exploitable?: Estimate;
  /** In a game with secrets. */
  readonly secrecy?: SecrecyResult;
}
