import { fault, type OddsError } from "../source/fault.js";
import { ITEMS_PER_STEP, LIMITS } from "../source/limits.js";
import type { Span } from "../source/span.js";
import { thousands } from "../source/words.js";
import { OPERATIONS, siteOf } from "./operations.js";
import type { Apply, Step, StepOf, Term } from "./program.js";
import { itemsIn, same, type List, type Value } from "./values.js";

export type Evaluate = (slots: Value[]) => Value;
/** Gives the label that it leaves, or ONWARD. */
export type Execute = (slots: Value[]) => number;
export const ONWARD = -1;

export function tooManySteps(span: Span): OddsError {
  const reason = `One trial took more than ${thousands(LIMITS.steps)} steps, which is the limit: this loop may never end.`;
  return fault(span, reason, "Check that something in it moves towards its end.");
}

/** Whole numbers of 32 bits, which labels and fractions never are. */
const isSmall = (value: Value): value is number => typeof value === "number" && (value | 0) === value;

/** The commonest operations each have a closure of their own, which the JavaScript engine can optimise apart. */
function quickly(
  { op }: Apply,
  a: Evaluate,
  b: Evaluate,
  general: (x: Value, y: Value) => Value,
): Evaluate | undefined {
  let x: Value, y: Value;
  if (op === "+")
    return (slots) => (((x = a(slots)), (y = b(slots))), isSmall(x) && isSmall(y) ? x + y : general(x, y));
  if (op === "-")
    return (slots) => (((x = a(slots)), (y = b(slots))), isSmall(x) && isSmall(y) ? x - y : general(x, y));
  if (op === "<")
    return (slots) => (((x = a(slots)), (y = b(slots))), isSmall(x) && isSmall(y) ? +(x < y) : general(x, y));
  if (op === ">")
    return (slots) => (((x = a(slots)), (y = b(slots))), isSmall(x) && isSmall(y) ? +(x > y) : general(x, y));
  if (op === "<=")
    return (slots) => (((x = a(slots)), (y = b(slots))), isSmall(x) && isSmall(y) ? +(x <= y) : general(x, y));
  if (op === ">=")
    return (slots) => (((x = a(slots)), (y = b(slots))), isSmall(x) && isSmall(y) ? +(x >= y) : general(x, y));
  if (op === "min")
    return (slots) => (((x = a(slots)), (y = b(slots))), isSmall(x) && isSmall(y) ? (x < y ? x : y) : general(x, y));
  if (op === "max")
    return (slots) => (((x = a(slots)), (y = b(slots))), isSmall(x) && isSmall(y) ? (x > y ? x : y) : general(x, y));
  return op === "==" ? (slots) => +same(a(slots), b(slots)) : undefined;
}

/** Turns terms, and steps with no chance in them, into closures. */
export class Interpreter {
  /** Steps taken since `begin`. */
  steps = 0;
  mostSteps: number = LIMITS.steps;
  private runs = 0;

  constructor(protected readonly labels: readonly string[]) {}

  begin(): void {
    this.steps = 0;
    this.runs++;
  }

  countTurn(loop: Span): void {
    if (++this.steps > this.mostSteps) throw tooManySteps(loop);
  }

  term(term: Term): Evaluate {
    if (term.op === "value") return () => term.value;
    if (term.op === "slot") {
      const { slot } = term;
      return (slots) => slots[slot]!;
    }
    const args = term.args.map((arg) => this.term(arg));
    const { 0: a, 1: b, 2: c } = args as [Evaluate, Evaluate, Evaluate];
    if (term.op === "pick") return (slots) => (a(slots) !== 0 ? b(slots) : c(slots));
    const { work, variadic, walksItems } = OPERATIONS[term.op];
    const site = siteOf(term, this.labels);
    if (variadic)
      return (slots) =>
        work(
          site,
          args.map((arg) => arg(slots)),
          0,
          0,
        );
    if (walksItems) {
      return (slots) => {
        const first = a(slots);
        const second = args.length > 1 ? b(slots) : 0;
        const value = work(site, first, second, args.length > 2 ? c(slots) : 0);
        this.steps += Math.max(itemsIn(first), itemsIn(second), itemsIn(value)) / ITEMS_PER_STEP;
        return value;
      };
    }
    const quick = quickly(term, a, b, (x, y) => work(site, x, y, 0));
    if (quick) return quick;
    if (args.length === 1) return (slots) => work(site, a(slots), 0, 0);
    if (args.length === 2) return (slots) => work(site, a(slots), b(slots), 0);
    return (slots) => work(site, a(slots), b(slots), c(slots));
  }

  sequence(steps: readonly Step[]): Execute {
    const runs = steps.map((step) => this.step(step));
    if (runs.length === 1) return runs[0]!;
    return (slots) => {
      for (let at = 0; at < runs.length; at++) {
        const left = runs[at]!(slots);
        if (left !== ONWARD) return left;
      }
      return ONWARD;
    };
  }

  protected step(step: Step): Execute {
    switch (step.do) {
      case "set": {
        const [slot, value] = [step.slot, this.term(step.value)];
        return (slots) => {
          slots[slot] = value(slots);
          return ONWARD;
        };
      }
      case "append":
        return this.append(step);
      case "if": {
        const [test, yes, no] = [this.term(step.test), this.sequence(step.yes), this.sequence(step.no)];
        return (slots) => (test(slots) !== 0 ? yes(slots) : no(slots));
      }
      case "block": {
        const body = this.sequence(step.body);
        return (slots) => {
          const left = body(slots);
          return left === step.label ? ONWARD : left;
        };
      }
      case "loop":
        return this.loop(step);
      case "leave":
        return () => step.label;
      case "show":
        return () => ONWARD;
      case "roll":
      case "flip":
      case "draw":
      case "choose":
      case "consult":
      case "record":
        throw new Error(`A ${step.do} step needs an engine.`);
    }
  }

  private loop({ body, label, span }: StepOf<"loop">): Execute {
    const turn = this.sequence(body);
    return (slots) => {
      for (;;) {
        const left = turn(slots);
        if (left !== ONWARD) return left === label ? ONWARD : left;
        this.countTurn(span);
      }
    };
  }

  private append({ slot, value }: StepOf<"append">): Execute {
    const item = this.term(value);
    // A list that this same run has already copied is held by nothing else, so it may grow in place.
    let [own, ownedIn]: [Value[], number] = [[], -1];
    return (slots) => {
      if (slots[slot] !== own || ownedIn !== this.runs) own = (slots[slot] as List).slice();
      ownedIn = this.runs;
      own.push(item(slots));
      slots[slot] = own;
      return ONWARD;
    };
  }
}
