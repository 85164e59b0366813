// Finds the steps that some others depend on, so that the rest can be dropped:
//
//   %1 = roll sum 2 d 6            %1 = roll sum 2 d 6
//   %2 = %1 * 2              →     record 0: %1
//   record 0: %1
import { fileUnder } from "../../source/multimap.js";
import { RangeAnalysis } from "../bounds/range-analysis.js";
import {
  effectsOf,
  NOTHING_AHEAD,
  overlaps,
  throughBranches,
  withExit,
  type Ahead,
  type Live,
  type LiveAtExits,
} from "../liveness.js";
import type { Step } from "../program.js";
import { slotsWritten, stepsInside, termsOf, withBlocks } from "../steps.js";
import { allSteps, slotsRead } from "../walk.js";
import type { Pass } from "./pass.js";

/** Where things stand in a program, so that one output's slice need not go over all the steps of the others. */
class Outline {
  /** The steps that hold each, and the places of the outermost. One step may stand in several places. */
  readonly parents = new Map<Step, Step[]>();
  readonly places = new Map<Step, number[]>();
  /** The outermost steps that can leave. */
  readonly leaving: readonly Step[];
  /** For each slot, the places of the outermost steps that write it, in order. */
  private readonly writers = new Map<number, number[]>();

  constructor(steps: readonly Step[]) {
    for (const step of allSteps(steps)) for (const inner of stepsInside(step)) fileUnder(this.parents, inner, step);
    steps.forEach((step, at) => {
      fileUnder(this.places, step, at);
      for (const slot of effectsOf(step).writes) fileUnder(this.writers, slot, at);
    });
    this.leaving = steps.filter((step) => effectsOf(step).escapes.size > 0);
  }

  writerBefore(slot: number, place: number): number | undefined {
    const places = this.writers.get(slot) ?? [];
    let [low, high] = [0, places.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (places[middle]! < place) low = middle + 1;
      else high = middle;
    }
    return places[low - 1];
  }
}

const outlines = new WeakMap<readonly Step[], Outline>();

/** The steps that some root steps depend on, with the roots themselves, and the slots that those need to begin with. */
function slice(
  steps: readonly Step[],
  roots: ReadonlySet<Step>,
  ahead: Ahead,
): { kept: Set<Step>; needed: Set<number> } {
  const outline = outlines.get(steps) ?? outlines.set(steps, new Outline(steps)).get(steps)!;
  const [kept, holdsRoot] = [new Set<Step>(), new Set(roots)];
  for (const step of holdsRoot) for (const parent of outline.parents.get(step) ?? []) holdsRoot.add(parent);
  // What each loop was last found to need. Starting from there keeps nested loops from being gone through afresh.
  const atHead = new Map<Step, Set<number>>();

  const sweep = (block: readonly Step[], after: Live, exits: LiveAtExits): Set<number> =>
    block.reduceRight((live, step) => back(step, live, exits), new Set(after));

  /** What is live before a step. It may change the set of what is live after. */
  const back = (step: Step, after: Set<number>, exits: LiveAtExits): Set<number> => {
    const { writes, escapes } = effectsOf(step);
    if (!holdsRoot.has(step) && escapes.size === 0 && !overlaps(writes, after)) return after;
    kept.add(step);
    let live = after;
    if (step.do === "leave") live = new Set(exits.get(step.label));
    else if (step.do === "if") throughBranches(step, live, (way, later) => sweep(way, later, exits));
    else if (step.do === "block") live = sweep(step.body, live, withExit(exits, step.label, live));
    else if (step.do === "loop") {
      const [inner, head] = [withExit(exits, step.label, live), atHead.get(step) ?? new Set<number>()];
      for (let size = -1; size < head.size;) {
        size = head.size;
        for (const slot of sweep(step.body, head, inner)) head.add(slot);
      }
      atHead.set(step, head);
      live = new Set(head);
    } else for (const slot of slotsWritten(step)) live.delete(slot);
    return slotsRead(termsOf(step), live);
  };

  // Of the outermost steps, only those that hold a root or last wrote a live slot are looked at.
  const due = new Uint8Array(steps.length);
  const mark = (place: number | undefined): void => {
    if (place !== undefined) due[place] = 1;
  };
  for (const step of [...holdsRoot, ...outline.leaving]) outline.places.get(step)?.forEach(mark);
  let live = new Set(ahead.after);
  for (const slot of live) mark(outline.writerBefore(slot, steps.length));
  for (let at = due.lastIndexOf(1); at >= 0; at = due.lastIndexOf(1, at)) {
    due[at] = 0;
    live = back(steps[at]!, live, ahead.exits);
    const { reads, writes, escapes } = effectsOf(steps[at]!);
    for (const slot of escapes.size > 0 ? live : [...reads, ...writes])
      if (live.has(slot)) mark(outline.writerBefore(slot, at));
  }
  return { kept, needed: live };
}

export const stepsNeeded = (steps: readonly Step[], roots: ReadonlySet<Step>): Set<Step> =>
  slice(steps, roots, NOTHING_AHEAD).kept;

export function sliced(steps: readonly Step[], kept: ReadonlySet<Step>): Step[] {
  const isWhole = (step: Step): boolean => stepsInside(step).every((inner) => kept.has(inner) && isWhole(inner));
  // A step that loses nothing stays the same object, and so keeps what is remembered of it.
  return steps
    .filter((step) => kept.has(step))
    .map((step) => (isWhole(step) ? step : withBlocks(step, (block) => sliced(block, kept))));
}

/** Drops those of the steps that are `spare` whose results nothing goes on to read. */
export function withoutDead(
  steps: readonly Step[],
  ahead: Ahead,
  spare: (step: Step) => boolean,
): { steps: Step[]; needed: Set<number> } {
  const { kept, needed } = slice(steps, new Set(allSteps(steps).filter((step) => !spare(step))), ahead);
  return { steps: sliced(steps, kept), needed };
}

/** A question leaves many dead steps, as it records only its own figures. Throws stay, as a seed must repeat them. */
export const DEAD_STEPS: Pass = {
  name: "dead steps",
  run(program) {
    const ranges = new RangeAnalysis(program);
    const counters = new Set(
      allSteps(program.steps).map((step) => (step.do === "loop" ? step.counter?.slot : undefined)),
    );
    const spare = (step: Step): boolean =>
      (step.do === "if" || ((step.do === "set" || step.do === "append") && !counters.has(step.slot))) &&
      !ranges.mayFault(step);
    return { ...program, steps: withoutDead(program.steps, NOTHING_AHEAD, spare).steps };
  },
};
