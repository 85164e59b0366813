import { allLabels, allPlain, itemOf, type Bounds } from "../../ir/bounds/bounds.js";
import type { Program } from "../../ir/program.js";
import { RangeAnalysis } from "../../ir/bounds/range-analysis.js";
import { inOrder, type Value } from "../../ir/values.js";
import { ITEMS_PER_STEP } from "../../source/limits.js";
import { Pile } from "./pile.js";

/** A bag with no more kinds of token than this has a local variable for each count. */
const MOST_LOCAL_TOKENS = 16;

/**
 * The text of one generated function. Only numbered names and number literals are written into it; everything else,
 * and so all of a designer's text, is handed to it as data.
 */
export class Code {
  readonly ranges: RangeAnalysis;
  readonly data: unknown[] = [];
  /** The lines that name the data. */
  readonly constants: string[] = [];
  /** Run before the first trial of each call. */
  readonly opening: string[] = [];
  lines: string[] = [];
  /** How many random words are made inline, and the one, if any, whose low half is still unused. */
  words = 0;
  halfWord: { readonly bits: string; alsoRemakeIf(condition: string): void } | undefined;
  /** The slots that hold a top and a bottom. */
  readonly fractions = new Set<number>();
  private readonly blanks: string[] = [];
  private readonly dataNames = new Map<object, string>();
  private readonly piles = new Map<number, Pile>();
  private temporaries = 0;

  /** Where code is `shared`, its numbers are data too, so that a sweep's cells reuse one compiled function. */
  constructor(
    readonly program: Program,
    readonly shared: boolean,
    /** Where the code is to note each throw, for the replay. */
    readonly throws?: Value[],
  ) {
    this.ranges = new RangeAnalysis(program);
  }

  line(text: string): void {
    this.lines.push(text);
  }

  /** A place in a line for text that is only known later. */
  blank(): { readonly mark: string; readonly fill: (text: string) => void } {
    const at = this.blanks.push("") - 1;
    return { mark: `@${at}@`, fill: (text) => void (this.blanks[at] = text) };
  }

  /** Some text, with its blanks filled. */
  filled(text: string): string {
    return text.replace(/@(\d+)@/g, (_, at: string) => this.blanks[Number(at)]!);
  }

  /** Collects the lines that some work writes. */
  apart<T>(work: () => T): [T, string] {
    const outer = this.lines;
    this.lines = [];
    const result = work();
    const text = this.lines.join("\n");
    this.lines = outer;
    return [result, text];
  }

  /** Keeps the lines that some work writes only if it gives a result. */
  attempt<T>(work: () => T | undefined): T | undefined {
    const [result, text] = this.apart(work);
    if (result !== undefined && text) this.line(text);
    return result;
  }

  braces(head: string, work: () => void): void {
    if (head === "") return work();
    // A branch or loop may run any number of times, so no half word passes into or out of it.
    const { halfWord } = this;
    this.halfWord = undefined;
    this.line(`${head} {`);
    work();
    this.line("}");
    this.halfWord = halfWord;
  }

  /** A loop from 0 to below a count. */
  upTo(count: string, body: (at: string) => void): void {
    const at = this.hold("0");
    this.braces(`for (; ${at} < ${count}; ${at} = (${at} + 1) | 0)`, () => body(at));
  }

  /** A new variable, holding an expression. */
  hold(expression: string): string {
    const name = `t${this.temporaries++}`;
    this.line(`let ${name} = ${expression};`);
    return name;
  }

  /** An expression for a throw, which is noted if that is wanted. */
  told(expression: string): string {
    if (!this.throws) return expression;
    const name = this.hold(expression);
    this.line(`${this.object(this.throws)}.push(${name});`);
    return name;
  }

  /** A name for an expression, so that it can be repeated. */
  name(expression: string): string {
    return /^[\w.]+$/.test(expression) ? expression : this.hold(expression);
  }

  number(value: number): string {
    if (!this.shared || !Number.isInteger(value)) return value < 0 ? `(${value})` : `${value}`;
    const name = `k${this.data.push(value) - 1}`;
    this.constants.push(`const ${name} = data[${this.data.length - 1}]${value === (value | 0) ? " | 0" : ""};`);
    return name;
  }

  object(value: object): string {
    let name = this.dataNames.get(value);
    if (!name) {
      this.dataNames.set(value, (name = `k${this.data.push(value) - 1}`));
      this.constants.push(`const ${name} = data[${this.data.length - 1}];`);
    }
    return name;
  }

  /** A list that is refilled in place, so that trials allocate nothing. */
  scratch(): string {
    const name = `t${this.temporaries++}`;
    this.opening.push(`const ${name} = [];`);
    return name;
  }

  /** Counts a long list or a great many dice towards the trial's steps. */
  charge(count: string, most: number): void {
    if (most >= ITEMS_PER_STEP) this.line(`steps += ${count} >> ${Math.log2(ITEMS_PER_STEP)};`);
  }

  /** A slot that only ever holds labels keeps their numbers, without the half, as whole numbers are quicker to test. */
  holdsLabel(slot: number): boolean {
    return this.program.slots[slot] === "single" && allLabels(this.ranges.slots[slot]!);
  }

  holdsFraction(slot: number): boolean {
    return this.fractions.has(slot);
  }

  pileOf(slot: number): Pile {
    return this.piles.get(slot) ?? this.piles.set(slot, new Pile()).get(slot)!;
  }

  /** The tokens of a bag whose counts are held in local variables. */
  tokensOf(slot: number): readonly number[] | undefined {
    const token = itemOf(this.ranges.slots[slot]!);
    const local =
      this.program.slots[slot] === "bag" && allPlain(token) && token.few && token.few.length <= MOST_LOCAL_TOKENS;
    return local && token.few.length > 0 ? token.few.toSorted(inOrder) : undefined;
  }
}

// A slot's variables. A list is an array, of which only the first so many items count.
export const variable = (slot: number): string => `v${slot}`;
export const lengthOf = (slot: number): string => `n${slot}`;
export const bottomOf = (slot: number): string => `b${slot}`;
export const countOf = (slot: number, kind: number): string => `c${slot}_${kind}`;

/** Whether every item of a list is a list. */
export function hasRows(list: Bounds): boolean {
  const { item, label, low, high } = itemOf(list);
  return item !== undefined && !label && low > high;
}

/** With a buffer of its own an array never moves, so its address is built into the machine code. */
export const wholeArray = (length: number): Int32Array => new Int32Array(new ArrayBuffer(4 * length));

/** Small whole numbers go in a typed array, which needs no check of what it holds. */
export function packed(values: readonly Value[]): object {
  if (!values.every((value): value is number => value === ((value as number) | 0))) return values;
  const array = wholeArray(values.length);
  array.set(values);
  return array;
}
