// What a program asks of practised players as it runs. `practice/` writes the questions into it, and answers them.
import type { List, Value } from "./values.js";

export const MIXING_DIE = 4096;

interface Questions {
  /** A trial begins, or ends. `earned` lists what each player has gained towards the goal so far. */
  begin(): number;
  end(earned: List): number;
  /** Whether the player's habit is wanted at the choice that follows, and then which option that takes. */
  wantsHabit(player: number): number;
  habit(option: Value): number;
  /** A choice opens. Gives how many of its options are to be weighed. */
  open(choice: number, player: number, options: List, earned: Value, mixes: number): number;
  /** Weighs the next option, by the position just shown, the place where that stands, and what was earned on the way. */
  weigh(place: number, earned: Value): number;
  /** The place of the option to take, counted from 1. A player who mixes goes by `luck`, a throw of the `MIXING_DIE`. */
  pick(luck: number): number;
}

export type Asking = keyof Questions;

/** A position is shown to it piece by piece, so that the generated code need make no copy. */
export interface Adviser extends Questions {
  /** The steps that its trials have taken. */
  steps: number;
  show(column: number, value: Value): void;
  showList(column: number, items: List, length: number): void;
  showTokens(column: number, token: Value, count: number): void;
}
