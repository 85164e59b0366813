// What the reference is handed: the files as they were read, the inputs that differ from them, and the luck.
import type { Fraction } from "../math/fraction.js";
import type { Span } from "../source/span.js";
import type { Data, Expression, File, Input, Rule, Table } from "../syntax/tree.js";
import type { Bag, Value } from "./values.js";

export interface Sheet {
  readonly fields: readonly { readonly key: string }[];
  /** A row's first text is its name. A cell is a number, a label or dice, held as the expression that it spells. */
  readonly rows: readonly { readonly texts: readonly string[]; readonly cells: readonly Expression[] }[];
}

export interface Declared {
  readonly item: Rule | Table | Input | Data;
  readonly module: Module;
  readonly sheet?: Sheet;
}

/** One `.odds` file, and the rules, tables, inputs and sheets that it sees, by their keys. */
export interface Module {
  readonly file: File;
  readonly declared: ReadonlyMap<string, Declared>;
}

export interface Game {
  readonly main: Module;
  /** Every label, in order of first mention, which is the order that labels are sorted in. */
  readonly labels: readonly string[];
  /** The results in tables that say to roll again. */
  readonly rolledAgain: ReadonlySet<Expression>;
  /** The inputs that differ from the file's, by key. A record's field has a key such as `attacker.cost`, and a cell `units[#3].cost`. */
  readonly inputs: ReadonlyMap<string, Value>;
  /** A cell that a question tries in place of the sheet's. */
  readonly cellTried?: (sheet: Sheet, row: number, column: number) => Value | undefined;
}

/** Whatever decides the throws, draws and choices. Each is asked for at its place in the source, and counts from 0. */
export interface Luck {
  die(at: Span, sides: number): number;
  flip(at: Span, chance: Fraction): boolean;
  /** Which kind of token comes out. */
  draw(at: Span, bag: Bag): number;
  /** Only a `Witness` gives `seen`: what the player knew here. Call it once the trial is over. */
  choose(at: Span, player: string, options: readonly Value[], seen?: () => string): number;
}

/** Thrown where the language leaves a result open, and when a trial has used up the steps that it was given. */
export class NoAnswer extends Error {}
