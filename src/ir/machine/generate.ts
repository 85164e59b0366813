// Writes a machine's places as one JavaScript function, which runs several times faster than the interpreter's closures.
// It inlines only sums and tests of small whole numbers, and goes to `OPERATIONS` for the rest and for every fault.
import { ITEMS_PER_STEP } from "../../source/limits.js";
import type { Span } from "../../source/span.js";
import type { Interpreter } from "../interpret.js";
import { OPERATIONS, siteOf } from "../operations.js";
import type { Operation, Step, Term } from "../program.js";
import { itemsIn, same, type Value } from "../values.js";

/** What is done at a place that is no stop, and where that leads. */
export type Passage =
  | { readonly steps: readonly Step[]; readonly next: number; readonly exits: ReadonlyMap<number, number> }
  | { readonly test: Term; readonly yes: number; readonly no: number }
  | { readonly turnOf: Span; readonly next: number };

export type Run = (from: number, slots: Value[]) => number;

/** The JavaScript engine does not optimise a function much longer than this, and closures then do better. */
const LONGEST = 60_000;

const testing = (sign: string) => (x: string, y: string) => `(${x}${sign}${y}?1:0)`;
const ON_SMALL: Partial<Record<Operation, (x: string, y: string) => string>> = {
  "+": (x, y) => `${x}+${y}`,
  "-": (x, y) => `${x}-${y}`,
  "<": testing("<"),
  ">": testing(">"),
  "<=": testing("<="),
  ">=": testing(">="),
  min: (x, y) => `(${x}<${y}?${x}:${y})`,
  max: (x, y) => `(${x}>${y}?${x}:${y})`,
};

const small = (name: string): string => `typeof ${name}=="number"&&(${name}|0)===${name}`;

class Writer {
  readonly data: unknown[] = [];
  readonly locals = ["x"];
  private blocks = 0;

  constructor(private readonly labels: readonly string[]) {}

  passage(passage: Passage): string {
    const go = (place: number): string => `{place=${place};continue run}`;
    if ("test" in passage) return `if(${this.term(passage.test)}!==0)${go(passage.yes)}${go(passage.no)}`;
    if ("turnOf" in passage) return `counts.countTurn(${this.held(passage.turnOf)});${go(passage.next)}`;
    const exits = new Map([...passage.exits].map(([label, place]) => [label, go(place)]));
    return this.sequence(passage.steps, exits) + go(passage.next);
  }

  /** Nothing of the designer's goes into the text but whole numbers. */
  private held(value: unknown): string {
    return `k${this.data.push(value) - 1}`;
  }

  private local(): string {
    this.locals.push(`t${this.locals.length}`);
    return this.locals.at(-1)!;
  }

  private sequence(steps: readonly Step[], exits: ReadonlyMap<number, string>): string {
    return steps.map((step) => this.step(step, exits)).join("\n");
  }

  private step(step: Step, exits: ReadonlyMap<number, string>): string {
    switch (step.do) {
      case "set":
        return `s[${step.slot}]=${this.term(step.value)};`;
      case "append": {
        // As in the interpreter, a list that this run has copied may grow in place.
        const [own, slot] = [this.local(), `s[${step.slot}]`];
        return `if(${slot}!==${own})${own}=${slot}.slice();${own}.push(${this.term(step.value)});${slot}=${own};`;
      }
      case "if":
        return `if(${this.term(step.test)}!==0){${this.sequence(step.yes, exits)}}else{${this.sequence(step.no, exits)}}`;
      case "block":
      case "loop": {
        const name = `b${this.blocks++}`;
        const body = this.sequence(step.body, new Map(exits).set(step.label, `break ${name};`));
        return step.do === "block"
          ? `${name}:{${body}}`
          : `${name}:for(;;){${body}counts.countTurn(${this.held(step.span)})}`;
      }
      case "leave":
        return exits.get(step.label)!;
      case "show":
        return "";
      case "roll":
      case "flip":
      case "draw":
      case "choose":
      case "consult":
      case "record":
        throw new Error(`A ${step.do} step needs an engine.`);
    }
  }

  private term(term: Term): string {
    if (term.op === "value") return Number.isInteger(term.value) ? `(${term.value as number})` : this.held(term.value);
    if (term.op === "slot") return `s[${term.slot}]`;
    const args = term.args.map((arg) => this.term(arg));
    const [a, b = "0", c = "0"] = args;
    if (term.op === "pick") return `(${a}!==0?${b}:${c})`;
    const { work, variadic, walksItems } = OPERATIONS[term.op];
    const call = (...given: string[]): string =>
      `${this.held(work)}(${this.held(siteOf(term, this.labels))},${given.join()})`;
    if (variadic) return call(`[${args.join()}]`, "0", "0");
    const quick = ON_SMALL[term.op];
    if (!quick && !walksItems && term.op !== "==" && term.op !== "item") return call(a!, b, c);
    const [x, y] = [this.local(), this.local()];
    const both = `${x}=${a},${y}=${b}`;
    if (quick) return `(${both},${small(x)}&&${small(y)}?${quick(x, y)}:${call(x, y, "0")})`;
    if (term.op === "==") return `(${both},(typeof ${x}=="number"?${x}===${y}:same(${x},${y}))?1:0)`;
    if (term.op === "item") return `(${both},${small(y)}&&${y}>0&&${y}<=${x}.length?${x}[${y}-1]:${call(x, y, "0")})`;
    return `(${both},x=${call(x, y, c)},counts.steps+=Math.max(itemsIn(${x}),itemsIn(${y}),itemsIn(x))/${ITEMS_PER_STEP},x)`;
  }
}

/** Runs a function's body, in which some names are `given`. Gives nothing where it is too long, or the page may compile none. */
export function compiled<T>(body: string, given: Readonly<Record<string, unknown>>): T | undefined {
  if (body.length > LONGEST) return undefined;
  try {
    // oxlint-disable-next-line no-implied-eval -- the text holds only numbered names and numbers.
    const make = new Function(...Object.keys(given), `"use strict";${body}`) as (...values: unknown[]) => T;
    return make(...Object.values(given));
  } catch (error) {
    if (error instanceof EvalError) return undefined;
    throw error;
  }
}

/** `counts` keeps the count of steps. */
export function generated(
  passages: readonly (Passage | undefined)[],
  labels: readonly string[],
  counts: Interpreter,
): Run | undefined {
  const writer = new Writer(labels);
  const cases = passages.flatMap((passage, place) => (passage ? `case ${place}:${writer.passage(passage)}` : []));
  const text = `const [${writer.data.map((_, at) => `k${at}`).join()}]=data;
return (place,s)=>{let ${writer.locals.join()};run:for(;;)switch(place){${cases.join("\n")}\ndefault:return place}}`;
  return compiled<Run>(text, { data: writer.data, counts, same, itemsIn });
}
