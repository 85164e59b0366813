// Copy coalescing (Chaitin, 1981): a value and its copy share one slot, wherever they are never both needed once they
// differ. Every call of a rule copies its arguments, so there are many.
//
//   %2 = %1                  %1 append 5
//   %2 append 5        →     record 0: %1
//   record 0: %2
import { effectsOfAll, liveBefore, withExit, type Live, type LiveAtExits } from "../liveness.js";
import type { Step } from "../program.js";
import { countUses, renamed } from "../rewrite.js";
import { slotsWritten, withBlocks } from "../steps.js";
import { allSteps } from "../walk.js";
import type { Pass } from "./pass.js";

const sourceOf = (step: Step): number | undefined =>
  step.do === "set" && step.value.op === "slot" ? step.value.slot : undefined;

/** For each of some slots, the others that are still needed when it is written, or the other way about. */
function interference(steps: readonly Step[], slots: ReadonlySet<number>): Map<number, Set<number>> {
  const clashes = new Map([...slots].map((slot) => [slot, new Set<number>()]));
  const visit = (block: readonly Step[], after: Live, exits: LiveAtExits): void => {
    let live = after;
    for (const step of block.toReversed()) {
      const before = new Set([...liveBefore([step], live, exits)].filter((slot) => slots.has(slot)));
      if (step.do === "if") for (const way of [step.yes, step.no]) visit(way, live, exits);
      else if ("body" in step) visit(step.body, step.do === "loop" ? before : live, withExit(exits, step.label, live));
      // Only a `set` is sure to have read all that it needs before it writes.
      const needed = step.do === "set" ? live : [...live, ...before];
      for (const slot of slotsWritten(step).filter((written) => slots.has(written)))
        for (const other of needed) {
          if (other === slot || other === sourceOf(step)) continue;
          clashes.get(slot)!.add(other);
          clashes.get(other)!.add(slot);
        }
      live = before;
    }
  };
  visit(steps, new Set(), new Map());
  return clashes;
}

/**
 * Merges the two slots of each copy for which that is `wanted` and safe. The original's slot is the one that stays.
 * Where no original `mayChange` once it is copied, every merge is safe, and the costly search for clashes is skipped.
 */
function coalesced(
  steps: readonly Step[],
  wanted: (to: number, from: number) => boolean,
  mayChange: (from: number) => boolean = () => true,
): readonly Step[] {
  const copies = allSteps(steps).flatMap((step) =>
    step.do === "set" && step.value.op === "slot" && wanted(step.slot, step.value.slot)
      ? [[step.slot, step.value.slot] as const]
      : [],
  );
  if (copies.length === 0) return steps;
  const clashes = interference(copies.some(([, from]) => mayChange(from)) ? steps : [], new Set(copies.flat()));
  const merged = new Map<number, number>();
  const home = (slot: number): number => (merged.has(slot) ? home(merged.get(slot)!) : slot);
  for (const copy of copies) {
    const [to, from] = copy.map(home) as [number, number];
    if (to === from || [...clashes.get(to)!].some((other) => home(other) === from)) continue;
    merged.set(to, from);
    for (const other of clashes.get(to)!) clashes.get(from)!.add(other);
  }
  const withoutIdle = (block: readonly Step[]): Step[] =>
    block
      .filter((step) => step.do !== "set" || sourceOf(step) !== step.slot)
      .map((step) => withBlocks(step, withoutIdle));
  return withoutIdle(renamed(steps, new Map([...merged.keys()].map((slot) => [slot, home(slot)]))));
}

/** Merges only slots that are each set once, so that what is known of the original still holds. The slots to `keep` stay. */
export function withoutCopies(steps: readonly Step[], keep?: ReadonlySet<number>): readonly Step[] {
  const { writes } = countUses(steps);
  const looped = effectsOfAll(allSteps(steps).filter((step) => step.do === "loop")).writes;
  const wanted = (to: number, from: number): boolean => writes[to] === 1 && writes[from] === 1 && !keep?.has(to);
  return coalesced(steps, wanted, (from) => looped.has(from));
}

/** The simulator copies a list item by item, while copying anything else costs it nothing. */
export const COPIES: Pass = {
  name: "copies",
  run: ({ steps, slots, ...rest }) => ({
    ...rest,
    slots,
    steps: coalesced(steps, (to, from) => slots[to] === "list" && slots[from] === "list"),
  }),
};
