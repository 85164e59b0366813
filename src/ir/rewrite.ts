// Changing and counting the terms of some steps.
import { inSlot, NO_LABEL, type Choose, type Show, type Step, type Term } from "./program.js";
import { slotsWritten, termsOf, withBlocks, withTerms } from "./steps.js";
import { allSteps, argsOf } from "./walk.js";

type Change = (term: Term) => Term | undefined;

/** Replaces the outermost parts of a term for which `change` gives something. */
export function changedTerm(term: Term, change: Change): Term {
  const replacement = change(term);
  if (replacement || term.op === "value" || term.op === "slot") return replacement ?? term;
  const args = term.args.map((arg) => changedTerm(arg, change));
  return args.every((arg, at) => arg === term.args[at]) ? term : ({ ...term, args } as Term);
}

/** Changes a step's own terms. */
export function changedOwnTerms(step: Step, change: Change): Step {
  let changed = false;
  const rebuilt = withTerms(step, (term) => {
    const next = changedTerm(term, change);
    changed ||= next !== term;
    return next;
  });
  return changed ? rebuilt : step;
}

export function changedSteps(steps: readonly Step[], change: Change): Step[] {
  return steps.map((step) => withBlocks(changedOwnTerms(step, change), (block) => changedSteps(block, change)));
}

/** Some steps with other slots in place of those that they write. */
export function renamed(steps: readonly Step[], slots: ReadonlyMap<number, number>): Step[] {
  const to = (slot: number): number => slots.get(slot) ?? slot;
  const read: Change = (term) => (term.op === "slot" && slots.has(term.slot) ? inSlot(to(term.slot)) : undefined);
  return steps.map((original) => {
    const step = withBlocks(changedOwnTerms(original, read), (block) => renamed(block, slots));
    if (step.do === "draw") return { ...step, slot: to(step.slot), bag: to(step.bag) };
    if (step.do === "loop" && step.counter)
      return { ...step, counter: { ...step.counter, slot: to(step.counter.slot) } };
    return "slot" in step ? { ...step, slot: to(step.slot) } : step;
  });
}

/** Calls `visit` for every part of a step's own terms, with the term that holds it. */
export function visitTerms(step: Step, visit: (term: Term, parent: Term | undefined) => void): void {
  const walk = (terms: readonly Term[], parent: Term | undefined): void => {
    for (let at = 0; at < terms.length; at++) {
      visit(terms[at]!, parent);
      walk(argsOf(terms[at]!), terms[at]);
    }
  };
  walk(termsOf(step), undefined);
}

export interface Uses {
  readonly reads: number[];
  readonly writes: number[];
}

/** How many times each slot is read and written. */
export function countUses(steps: readonly Step[]): Uses {
  const uses: Uses = { reads: [], writes: [] };
  for (const step of allSteps(steps)) {
    for (const slot of slotsWritten(step)) uses.writes[slot] = (uses.writes[slot] ?? 0) + 1;
    visitTerms(step, (term) => {
      if (term.op === "slot") uses.reads[term.slot] = (uses.reads[term.slot] ?? 0) + 1;
    });
  }
  return uses;
}

/** The same steps with no `show`, and none of the blocks that mark who sees what. `choosing` gives what becomes of a choice. */
export function inPlainSight(
  steps: readonly Step[],
  choosing: (step: Choose) => Step[] = (step) => [{ ...step, secrets: undefined, views: undefined }],
  showing: (step: Show) => readonly Step[] = () => [],
): Step[] {
  const plain = (block: readonly Step[]): Step[] => inPlainSight(block, choosing, showing);
  return steps.flatMap((step): readonly Step[] => {
    if (step.do === "show") return showing(step);
    if (step.do === "choose") return choosing(step);
    return step.do === "block" && step.label === NO_LABEL ? plain(step.body) : [withBlocks(step, plain)];
  });
}
