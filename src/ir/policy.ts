import type { Choose, Program } from "./program.js";
import { Codes, StateTable } from "./state-table.js";
import type { List } from "./values.js";

/** Which option a player takes in each position, as plain data. */
export interface Policy {
  /** The positions, one after another, as `Codes` of `numbered` gives them. */
  readonly rows: Int32Array;
  readonly numbered: List;
  /** Counted from 1. */
  readonly picks: Int32Array;
  readonly most: number;
}

const indexes = new WeakMap<Policy, { readonly codes: Codes; readonly table: StateTable; readonly row: Int32Array }>();

/** A position that was too unlikely to be solved gets the first option. */
export function pickFor(policy: Policy, position: List): number {
  const width = position.length;
  if (!indexes.has(policy)) {
    const table = new StateTable(width);
    for (let at = 0; at < policy.picks.length; at++) table.numberOf(policy.rows.subarray(at * width, (at + 1) * width));
    indexes.set(policy, { codes: new Codes(policy.numbered), table, row: new Int32Array(width) });
  }
  const { codes, table, row } = indexes.get(policy)!;
  for (let at = 0; at < width; at++) row[at] = codes.of(position[at]!);
  return policy.picks[table.numberOf(row, false)] ?? 1;
}

/** The best option at a choice, counted from 0, and what each is worth to its player. */
export interface Advice {
  readonly pick: number;
  readonly worths: readonly number[];
  /** Where it comes from a mix, how often it is taken. */
  readonly share?: number;
}

/** A solved program with its choices left in, for `play`. `luck` gives numbers from 0 up to 1, by which to mix. */
export interface Advised {
  readonly program: Program;
  readonly advice: (step: Choose, player: number, slots: List, luck: () => number) => Advice | undefined;
}
