import type { Step, StepOf } from "./program.js";
import { isChance, slotsWritten, stepsInside, termsOf, withBlocks } from "./steps.js";
import { slotsRead } from "./walk.js";

export type Live = ReadonlySet<number>;
/** The slots still needed where each label leads. */
export type LiveAtExits = ReadonlyMap<number, Live>;

/** What a step and all those inside it do. */
export interface Effects {
  readonly reads: ReadonlySet<number>;
  readonly writes: ReadonlySet<number>;
  /** The labels outside it by which it can leave. */
  readonly escapes: ReadonlySet<number>;
  readonly chance: boolean;
  readonly records: boolean;
  /** Whether a player chooses or is shown something, so that no rewrite may move a step past it. */
  readonly chooses: boolean;
}

const known = new WeakMap<Step, Effects>();

/** Most steps' sets are empty, and a long file has many steps. */
const NONE: Live = new Set();
const orNone = (slots: Live): Live => (slots.size === 0 ? NONE : slots);

export const effectsOfAll: (steps: readonly Step[]) => Effects = gathered;

function gathered(steps: readonly Step[]): Effects & Record<"reads" | "writes" | "escapes", Set<number>> {
  const all = {
    reads: new Set<number>(),
    writes: new Set<number>(),
    escapes: new Set<number>(),
    chance: false,
    records: false,
    chooses: false,
  };
  for (let at = 0; at < steps.length; at++) {
    const { reads, writes, escapes, chance, records, chooses } = effectsOf(steps[at]!);
    if (reads !== NONE) for (const slot of reads) all.reads.add(slot);
    if (writes !== NONE) for (const slot of writes) all.writes.add(slot);
    if (escapes !== NONE) for (const label of escapes) all.escapes.add(label);
    all.chance ||= chance;
    all.records ||= records;
    all.chooses ||= chooses;
  }
  return all;
}

export function effectsOf(step: Step): Effects {
  let effects = known.get(step);
  if (effects) return effects;
  const inside = gathered(stepsInside(step));
  const { reads, writes, escapes } = inside;
  for (const slot of slotsWritten(step)) writes.add(slot);
  if (step.do === "leave") escapes.add(step.label);
  else if ("label" in step) escapes.delete(step.label);
  effects = {
    reads: orNone(slotsRead(termsOf(step), reads)),
    writes: orNone(writes),
    escapes: orNone(escapes),
    chance: inside.chance || isChance(step),
    records: inside.records || step.do === "record",
    chooses: inside.chooses || step.do === "choose" || step.do === "show",
  };
  known.set(step, effects);
  return effects;
}

export const overlaps = (a: ReadonlySet<number>, b: Pick<Live, "has">): boolean => {
  for (const slot of a) if (b.has(slot)) return true;
  return false;
};

export const withExit = (exits: LiveAtExits, label: number, live: Live): LiveAtExits => new Map(exits).set(label, live);

/**
 * Takes `live` back through both ways of an `if`, in place. Only the slots that they write can cease to be live, so
 * unless they leave, the others need not be copied for each way.
 */
export function throughBranches(
  step: StepOf<"if">,
  live: Set<number>,
  before: (way: readonly Step[], after: Live) => Live,
): void {
  const { writes, escapes } = effectsOf(step);
  const after = new Set([...(escapes.size > 0 ? live : writes)].filter((slot) => live.delete(slot)));
  for (const way of [step.yes, step.no]) for (const slot of before(way, after)) live.add(slot);
}

/** The slots whose values are needed before some steps, given those needed after. */
export function liveBefore(steps: readonly Step[], after: Live, exits: LiveAtExits): Set<number> {
  let live = new Set(after);
  for (let at = steps.length - 1; at >= 0; at--) {
    const step = steps[at]!;
    if (step.do === "leave") live = new Set(exits.get(step.label));
    else if (step.do === "if") throughBranches(step, live, (way, after) => liveBefore(way, after, exits));
    else if (step.do === "block") live = liveBefore(step.body, live, withExit(exits, step.label, live));
    // Whatever a later turn needs, the first turn needs too, so one look at the body is enough.
    else if (step.do === "loop") live = liveBefore(step.body, new Set(), withExit(exits, step.label, live));
    else for (const slot of slotsWritten(step)) live.delete(slot);
    slotsRead(termsOf(step), live);
  }
  return live;
}

/** The slots that some steps read before they write them. */
export const inputsOf = (steps: readonly Step[]): Set<number> => liveBefore(steps, new Set(), new Map());

/** What is still needed once some steps end, or are left. */
export interface Ahead {
  readonly after: Live;
  readonly exits: LiveAtExits;
}

export const NOTHING_AHEAD: Ahead = { after: NONE, exits: new Map() };

/** What lies ahead of the place just before some steps. */
export const aheadOf = (steps: readonly Step[], { after, exits }: Ahead): Ahead => ({
  after: liveBefore(steps, after, exits),
  exits,
});

/** What lies ahead of the blocks inside a step. */
export function aheadWithin(step: Step, ahead: Ahead): Ahead {
  if (!("label" in step)) return ahead;
  const after = step.do === "loop" ? aheadOf([step], ahead).after : ahead.after;
  return { after, exits: withExit(ahead.exits, step.label, ahead.after) };
}

/** For each choice and `show` among some steps, the slots whose values are needed there. */
export function liveAtChoices(steps: readonly Step[], ahead: Ahead, found = new Map<Step, Live>()): Map<Step, Live> {
  let [later, end] = [ahead, steps.length];
  for (let at = end - 1; at >= 0; at--) {
    const step = steps[at]!;
    if (!effectsOf(step).chooses) continue;
    [later, end] = [aheadOf(steps.slice(at + 1, end), later), at + 1];
    if (step.do === "choose" || step.do === "show") found.set(step, aheadOf([step], later).after);
    const within = aheadWithin(step, later);
    withBlocks(step, (block) => (liveAtChoices(block, within, found), block));
  }
  return found;
}

/** Rebuilds the blocks inside the steps that are `wanted`, knowing what lies ahead of each. */
export function withBlocksAhead(
  steps: readonly Step[],
  ahead: Ahead,
  wanted: (step: Step) => boolean,
  to: (block: readonly Step[], ahead: Ahead, step: Step) => readonly Step[],
): readonly Step[] {
  const rebuilt = [...steps];
  let [later, end] = [ahead, steps.length];
  for (let at = end - 1; at >= 0; at--) {
    const step = steps[at]!;
    if (stepsInside(step).length === 0 || !wanted(step)) continue;
    [later, end] = [aheadOf(rebuilt.slice(at + 1, end), later), at + 1];
    const within = aheadWithin(step, later);
    rebuilt[at] = withBlocks(step, (block) => to(block, within, step));
  }
  return rebuilt;
}
