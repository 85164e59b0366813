import type { RangeAnalysis } from "../../ir/bounds/range-analysis.js";
import type { Interpreter } from "../../ir/interpret.js";
import { ValueIndex } from "../../ir/value-index.js";
import { itemsIn, type List, type Value } from "../../ir/values.js";
import { MOST_HELD, MOST_STATES, TooLarge, type Budget } from "../budget.js";
import type { MemoSource } from "./memos.js";
import { sumOf, type Weights } from "./weights.js";

/** What is known of the steps before a pass, and how it is to treat their loops. */
export interface Knowledge {
  readonly ranges: RangeAnalysis;
  readonly labels: readonly string[];
  /** Slots whose lists are read by position. */
  readonly ordered: ReadonlySet<number>;
  /** The designer's names for slots. */
  readonly names: ReadonlyMap<number, string>;
  /** Whether loops must be followed turn by turn, and not solved as chains. */
  readonly unrolls?: boolean;
  /** Whether a loop whose counters multiply its states should be given up, as only their means are wanted. */
  readonly prefersMeans?: boolean;
  /** Where only means and spreads are wanted: the loops' counters, and all that is worked out from them. */
  readonly averaged?: ReadonlySet<number>;
}

/** What every part of one pass shares. */
export interface Pass<W> {
  readonly weights: Weights<W>;
  readonly budget: Budget;
  /** Unbounded states are followed until less than this chance is left. */
  readonly cutOff: number;
  readonly knowledge: Knowledge;
  readonly interpreter: Interpreter;
  /** Scratch room: a state is loaded here to be worked on. */
  readonly slots: Value[];
  /** Where several set-ups of one program are enumerated in a row. */
  readonly sharedMemo?: MemoSource<W>;
}

/** The label by which chance that is not followed leaves every block and loop. */
export const UNRESOLVED = -2;

/** Weighted states, each holding only the slots of its layout. Equal states merge. */
export class States<W> {
  readonly weights: W[] = [];
  private held = 0;
  private readonly index = new ValueIndex();
  readonly rows: readonly List[] = this.index.rows;

  constructor(
    private readonly pass: Pass<W>,
    readonly layout: readonly number[],
    public total: W = pass.weights.one,
  ) {}

  /** Readies it for weights over another total, and gives what those must be multiplied by. */
  admit(total: W): W {
    const { weights, budget } = this.pass;
    if (this.rows.length === 0) this.total = total;
    if (total === this.total) return weights.one;
    const factor = weights.shortfall(this.total, total);
    if (factor !== weights.one) {
      this.total = weights.times(this.total, factor);
      budget.spend((this.rows.length * weights.cost(this.total)) / 4);
      for (let at = 0; at < this.weights.length; at++) this.weights[at] = weights.times(this.weights[at]!, factor);
    }
    return weights.over(this.total, total);
  }

  /** Adds the state that is now in the pass's slots, and gives its number. */
  add(weight: W): number {
    const number = this.index.numberOf(this.pass.slots, this.layout);
    if (number < this.weights.length) this.weights[number] = this.pass.weights.add(this.weights[number]!, weight);
    else {
      const width = this.widthOf(number);
      this.held += width;
      const { budget } = this.pass;
      if (this.weights.push(weight) > MOST_STATES * budget.room || this.held > MOST_HELD * budget.room)
        throw new TooLarge();
      budget.spend(1 + width / 8);
    }
    return number;
  }

  chance(): number {
    return this.pass.weights.chance(sumOf(this.pass.weights, this.weights), this.total);
  }

  load(number: number): void {
    const { layout, pass } = this;
    const row = this.rows[number]!;
    for (let at = 0; at < layout.length; at++) pass.slots[layout[at]!] = row[at]!;
  }

  /** How many values a state holds, counting those in its lists and bags. */
  widthOf(number: number): number {
    const row = this.rows[number]!;
    let width = row.length;
    for (let at = 0; at < row.length; at++) if (typeof row[at] !== "number") width += 3 + itemsIn(row[at]!);
    return width;
  }
}

/** Where states go when they leave a block or loop, by its label. */
export type Exits<W> = ReadonlyMap<number, States<W>>;

/** Carries states through some steps, and gives those that come out at the end. */
export type Stage<W> = (states: States<W>, exits: Exits<W>) => States<W>;

/** Some of the ways in which a roll, block or loop can turn out: those that go on to one place. */
export interface Ending<W> {
  readonly label: number;
  /** The slots that each row sets. */
  readonly layout: readonly number[];
  readonly rows: readonly List[];
  readonly weights: readonly W[];
}

export interface Outcomes<W> {
  readonly total: W;
  readonly endings: readonly Ending<W>[];
}

export function rowsIn({ endings }: Outcomes<unknown>): number {
  let count = 0;
  for (let at = 0; at < endings.length; at++) count += endings[at]!.rows.length;
  return count;
}
