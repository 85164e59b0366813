import type { Operation, Step, Term } from "../program/program.js";
import { allSteps } from "../program/walk.js";
import { effectsOf } from "./liveness.js";
import { visitTerms } from "./rewrite.js";
import { withBlocks } from "./slice.js";

const BLIND_TO_ORDER: ReadonlySet<Term["op"]> = new Set<Operation>([
  "sum",
  "least",
  "greatest",
  "sorted",
  "len",
  "bagOf",
]);

/** The slots whose lists may be read by position. */
export function slotsReadInOrder(steps: readonly Step[]): Set<number> {
  const ordered = new Set<number>();
  const copies: [from: number, to: number][] = [];
  for (const step of allSteps(steps)) {
    visitTerms(step, (term, parent) => {
      if (term.op !== "slot") return;
      const first = parent && "args" in parent && parent.args[0] === term;
      if (
        parent &&
        (BLIND_TO_ORDER.has(parent.op) || (parent.op === "count" && first) || (parent.op === "in" && !first))
      )
        return;
      if (!parent && step.do === "set") copies.push([term.slot, step.slot]);
      else if (parent || step.do !== "append" || term.slot !== step.slot) ordered.add(term.slot);
    });
  }
  for (let size = -1; size < ordered.size;) {
    size = ordered.size;
    for (const [from, to] of copies) if (ordered.has(to)) ordered.add(from);
  }
  return ordered;
}

/** Keeps a list sorted as it is built, where nothing reads its order, so that all its orders are one state. */
export function withOrderForgotten(steps: readonly Step[], ordered: ReadonlySet<number>, loop?: Step): Step[] {
  return steps.flatMap((step): Step[] => {
    if (step.do !== "append")
      return [withBlocks(step, (block) => withOrderForgotten(block, ordered, step.do === "loop" ? step : loop))];
    if (ordered.has(step.slot) || loop?.do !== "loop" || !effectsOf(loop).chance) return [step];
    return [
      step,
      { do: "set", slot: step.slot, value: { op: "sorted", args: [{ op: "slot", slot: step.slot }], span: loop.span } },
    ];
  });
}
