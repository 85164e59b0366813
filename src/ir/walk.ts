// These run thousands of times before the JavaScript engine optimises anything, and until then a loop with an index is
// several times as fast as `for…of`.
import type { Apply, Loop, Step, Term } from "./program.js";
import { slotsWritten, stepsInside, termsOf } from "./steps.js";
import { isList, same } from "./values.js";

const NONE: readonly never[] = [];

export function argsOf(term: Term): readonly Term[] {
  return term.op === "value" || term.op === "slot" ? NONE : term.args;
}

export const isSlot = (term: Term | undefined, slot: number): boolean => term?.op === "slot" && term.slot === slot;

export const hasParameter = (term: Term): boolean => term.op === "parameter" || argsOf(term).some(hasParameter);

const DETAILS = ["test", "lookup", "policy", "parameter", "refusal", "fields", "inRange"] as const;

/** Whether two terms are written alike, wherever they stand. */
export function sameTerm(a: Term, b: Term): boolean {
  if (a === b) return true;
  if (a.op === "slot") return isSlot(b, a.slot);
  if (a.op === "value") return b.op === "value" && same(a.value, b.value);
  return (
    a.op === b.op &&
    a.args.length === b.args.length &&
    a.args.every((arg, at) => sameTerm(arg, b.args[at]!)) &&
    DETAILS.every((detail) => (a as Apply)[detail] === (b as Apply)[detail])
  );
}

/** A loop's body, split after the steps that test and move its counter. With no counter there are none. */
export function splitAtCounter({ body, counter }: Loop): [head: readonly Step[], rest: readonly Step[]] {
  const end = counter ? body.findIndex((step) => step.do === "set" && step.slot === counter.slot) + 1 : 0;
  return [body.slice(0, end), body.slice(end)];
}

/** The two sides of a counted loop's test: its counter, and what that counts up to. Any other loop has none. */
export function endsOf(loop: Loop): readonly Term[] {
  const [[guard]] = splitAtCounter(loop);
  return guard?.do === "if" && guard.test.op === "<" ? guard.test.args : NONE;
}

/** Whether a step sets a slot to the empty list. */
export const opensList = (step: Step): boolean =>
  step.do === "set" && step.value.op === "value" && isList(step.value.value) && step.value.value.length === 0;

/** Every step within some others, each before those inside it. */
export function allSteps(steps: readonly Step[], found: Step[] = []): Step[] {
  for (let at = 0; at < steps.length; at++) {
    found.push(steps[at]!);
    allSteps(stepsInside(steps[at]!), found);
  }
  return found;
}

export function slotsRead(terms: readonly Term[], found = new Set<number>()): Set<number> {
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at]!;
    if (term.op === "slot") found.add(term.slot);
    else if (term.op !== "value") slotsRead(term.args, found);
  }
  return found;
}

/** The amount of a step of the form `x = x + amount` or `x = x − amount`. */
export function incrementOf(step: Step): { readonly amount: Term; readonly sign: 1 | -1 } | undefined {
  if (step.do !== "set" || (step.value.op !== "+" && step.value.op !== "-")) return undefined;
  const [left, right] = step.value.args as [Term, Term];
  if (left.op !== "slot" || left.slot !== step.slot || slotsRead([right]).has(step.slot)) return undefined;
  return { amount: right, sign: step.value.op === "+" ? 1 : -1 };
}

/** The slots that some steps only add to, each with one of the steps that do so. */
export function countersIn(steps: readonly Step[]): Map<number, Apply> {
  const counters = new Map<number, Apply>();
  const otherUses = new Set<number>();
  for (const step of allSteps(steps)) {
    const increment = incrementOf(step);
    slotsRead(increment ? [increment.amount] : termsOf(step), otherUses);
    if (increment && step.do === "set") counters.set(step.slot, step.value as Apply);
    else for (const slot of slotsWritten(step)) otherUses.add(slot);
  }
  for (const slot of otherUses) counters.delete(slot);
  return counters;
}
