import { effectsOf, effectsOfAll, inputsOf } from "../../ir/liveness.js";
import { OPERATIONS } from "../../ir/operations.js";
import { inSlot, set, type Loop, type Step, type Term } from "../../ir/program.js";
import { countUses, visitTerms } from "../../ir/rewrite.js";
import { slotsWritten, termsOf, withBlocks } from "../../ir/steps.js";
import { allSteps, incrementOf, slotsRead, splitAtCounter } from "../../ir/walk.js";

function isBlindToOrder(parent: Term, list: Term): boolean {
  if (parent.op === "value" || parent.op === "slot" || parent.op === "pick") return false;
  return parent.args[OPERATIONS[parent.op].unordered ?? -1] === list;
}

/** Whether the order of a term's lists bears only on the order of the list that it gives. */
const keepsOrder = ({ op }: Term): boolean => op === "join" || op === "without";

/** A loop through a list, whose turns could be taken in any order. */
interface Traversal {
  /** Its reading of the list. */
  readonly item: Term;
  /** The lists that it adds to, whose order follows that one's. */
  readonly builds: readonly number[];
}

/** Turns pass nothing on to each other, or to what follows, except by adding to totals and lists. */
function traversalOf(loop: Loop, reads: readonly number[]): Traversal | undefined {
  const [count, [, turn]] = [loop.counter, splitAtCounter(loop)];
  if (!count || effectsOf(loop).chooses) return undefined;
  const { writes, escapes } = effectsOfAll(turn);
  const [items, builds, otherUses] = [[] as Term[], [] as number[], new Set<number>()];
  for (const step of allSteps(turn)) {
    visitTerms(step, (term, parent) => {
      if (term.op === "slot" && term.slot === count.slot) items.push(parent ?? term);
    });
    const added = step.do === "append" ? step.value : incrementOf(step)?.amount;
    slotsRead(added ? [added] : termsOf(step), otherUses);
    if (step.do === "append") builds.push(step.slot);
    if (!added) for (const slot of slotsWritten(step)) otherUses.add(slot);
  }
  const [item] = items;
  if (escapes.size > 0 || item?.op !== "item" || !item.inRange || items.some((other) => other !== item))
    return undefined;
  const [carried, inside] = [inputsOf(turn), countUses(turn).reads];
  const passesOn = (slot: number): boolean =>
    otherUses.has(slot) && (carried.has(slot) || inside[slot] !== reads[slot]);
  return [...writes].some(passesOn) || inside[count.slot]! + 2 !== reads[count.slot] ? undefined : { item, builds };
}

/** The slots whose lists may be read by position. */
export function slotsReadInOrder(steps: readonly Step[]): Set<number> {
  const ordered = new Set<number>();
  const copies: [from: number, to: number][] = [];
  const traversals = new Map<Term, Traversal>();
  /** The terms that keep order, and whose own order nothing reads. */
  const blind = new Set<Term>();
  let reads: readonly number[] | undefined;
  for (const step of allSteps(steps)) {
    const traversal = step.do === "loop" && step.counter && traversalOf(step, (reads ??= countUses(steps).reads));
    if (traversal) traversals.set(traversal.item, traversal);
    visitTerms(step, (term, parent) => {
      const unread = parent !== undefined && (isBlindToOrder(parent, term) || blind.has(parent));
      if (unread && keepsOrder(term)) blind.add(term);
      else blind.delete(term);
      if (term.op !== "slot" || unread) return;
      const first = parent && "args" in parent && parent.args[0] === term;
      const traversed = first && traversals.get(parent);
      if (traversed) return void copies.push(...traversed.builds.map((built): [number, number] => [term.slot, built]));
      if (step.do === "set" && (!parent || (parent === step.value && keepsOrder(parent))))
        copies.push([term.slot, step.slot]);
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
    if (step.do !== "append" && !(step.do === "set" && step.value.op === "join"))
      return [withBlocks(step, (block) => withOrderForgotten(block, ordered, step.do === "loop" ? step : loop))];
    if (ordered.has(step.slot) || loop?.do !== "loop" || !effectsOf(loop).chance) return [step];
    return [step, set(step.slot, { op: "sorted", args: [inSlot(step.slot)], span: loop.span })];
  });
}
