// One trial as it is told, which `play` prints and the workbench shows.
import type { Fault } from "../source/fault.js";
import type { Skill } from "./players.js";

export interface PlayEvent {
  readonly kind: "roll" | "set" | "say" | "choice" | "show" | "output";
  readonly file: string;
  readonly line: number;
  /** The dice as written, the name that is set, or the player who chooses. */
  readonly what: string;
  /** For "say", the words. */
  readonly value: string;
  /** The single throws, where they say more than the value does. */
  readonly throws?: readonly string[];
  /** For a choice: the name that it sets, if it plainly sets one. */
  readonly sets?: string;
  /** For "show": the players who see a secret. With no list it is revealed to all. */
  readonly to?: readonly string[];
  /** For a choice that comes from a mix: how often that option is taken there. */
  readonly share?: number;
  /** For a choice: how it was made. "you" is the player whose seat was taken. */
  readonly by?: Skill | "you";
  /** The player's goal under each option, with best or practised play from then on, and how that goal is shown. */
  readonly options?: readonly { readonly option: string; readonly worth: number }[];
  readonly shows?: "chance" | "number";
}

/** A choice that waits for whoever has taken a seat. */
export interface Asked {
  readonly player: string;
  readonly file: string;
  readonly line: number;
  /** The `choose`, as written. */
  readonly text: string;
  /** The name that it sets, if it plainly sets one. */
  readonly sets?: string;
  /**
   * Each option by name. Its worth is for a hint, and with secrets goes by what the player knows. It is absent where the
   * position was not solved or the other side's mixes never lead there, and where it would give away a secret score.
   */
  readonly options: readonly { readonly option: string; readonly worth?: number }[];
  readonly shows: "chance" | "number";
  readonly wants: "most" | "least";
}

/** One of the seated player's choices, and how much less it was worth than the best on offer. */
export interface Slip {
  /** Which of that player's choices it was, from 1. */
  readonly turn: number;
  readonly line: number;
  readonly taken: string;
  readonly better: string;
  readonly cost: number;
}

export interface Played {
  /** What the options' worths rest on. */
  readonly worthsBy?: "best" | "practised";
  /** With a seat taken: the choice at which the trial has stopped. It then has no outputs or goals yet. */
  readonly asking?: Asked;
  /** With a seat taken: the three choices that cost most, dearest first. */
  readonly slips?: readonly Slip[];
  /** How each player's goal came out. */
  readonly goals?: readonly {
    readonly player: string;
    readonly goal: string;
    readonly wants: "most" | "least";
    readonly shows: "chance" | "number";
    readonly value: string;
  }[];
  readonly events: readonly PlayEvent[];
  /** Each output, in the order written. One whose `given` did not hold has no value. */
  readonly outputs: readonly { readonly name: string; readonly caption?: string; readonly value?: string }[];
  /** Of the outputs and tracks that have one. */
  readonly captions?: readonly { readonly name: string; readonly line: number; readonly caption: string }[];
  /** Whether the file has any `say`, though this trial may not have come to one. */
  readonly says?: true;
  readonly warnings: readonly string[];
  /** What stopped the trial, after the events told. */
  readonly fault?: Fault;
}
