// A block or loop is treated as a rule of the slots that it touches: worked out once for each set of values, and remembered.
import type { Site } from "../../ir/arithmetic.js";
import { ONWARD } from "../../ir/interpret.js";
import { effectsOfAll, liveBefore, type Live, type LiveAtExits } from "../../ir/liveness.js";
import type { Step } from "../../ir/program.js";
import { ValueIndex } from "../../ir/value-index.js";
import { countersIn } from "../../ir/walk.js";
import { advance, asOutcomes, type Move } from "./advance.js";
import { emptyMemo, type Memo } from "./memos.js";
import { rowsIn, States, UNRESOLVED, type Exits, type Outcomes, type Pass, type Stage } from "./states.js";

/** Some steps seen apart from the slots that they never touch. */
export interface Region {
  readonly steps: readonly Step[];
  readonly writes: Live;
  readonly after: Live;
  readonly exits: LiveAtExits;
  /** The slots that it needs on entry, and those of them that are not counters. */
  readonly entry: readonly number[];
  readonly keys: readonly number[];
  /** Slots that it only adds to. They start at zero within, so that they stay out of the keys. */
  readonly counters: ReadonlyMap<number, Site>;
}

export function regionOf<W>(pass: Pass<W>, steps: readonly Step[], after: Live, exits: LiveAtExits): Region {
  const { ranges, labels } = pass.knowledge;
  const { writes, escapes } = effectsOfAll(steps);
  const written = (live: Live): Set<number> => new Set([...live].filter((slot) => writes.has(slot)));
  const inner = new Map([...escapes].map((label) => [label, written(exits.get(label)!)]));
  const entry = liveBefore(steps, written(after), inner);
  const counters = new Map<number, Site>();
  for (const [slot, { span }] of countersIn(steps))
    if (entry.has(slot) && !ranges.slots[slot]!.label) counters.set(slot, { span, labels });
  // A set keeps its order, so the counters come first in every layout made from these.
  const counted = (live: Live): Live => new Set([...counters.keys(), ...live]);
  return {
    steps,
    writes,
    after: counted(written(after)),
    exits: new Map([...inner].map(([label, live]) => [label, counted(live)])),
    entry: [...counted(entry)],
    keys: [...entry].filter((slot) => !counters.has(slot)),
    counters,
  };
}

export function freshExits<W>(pass: Pass<W>, layouts: LiveAtExits): Map<number, States<W>> {
  const exits = new Map<number, States<W>>();
  for (const [label, live] of layouts) exits.set(label, new States(pass, [...live]));
  return pass.weights.exact ? exits : exits.set(UNRESOLVED, new States(pass, []));
}

/** Every way in which a stage can end for some states. */
export function outcomesFrom<W>(pass: Pass<W>, stage: Stage<W>, states: States<W>, layouts: LiveAtExits): Outcomes<W> {
  const exits = freshExits(pass, layouts);
  return asOutcomes(pass, exits.set(ONWARD, stage(states, exits)));
}

/** The state that is now in the pass's slots, as a certainty. */
export function presentState<W>(pass: Pass<W>, layout: readonly number[]): States<W> {
  const states = new States(pass, layout);
  states.add(pass.weights.one);
  return states;
}

type Onward = Pick<Move<never>, "tail" | "layout">;

function memoFor<W>({ sharedMemo }: Pass<W>, { steps, keys, after, exits }: Region): Memo<W> {
  if (!sharedMemo || steps.length !== 1) return emptyMemo();
  return sharedMemo(steps[0]!, JSON.stringify([keys, [...after], [...exits].map(([label, live]) => [label, ...live])]));
}

/** The outcomes of a region for the state that is now in the pass's slots. */
export function rememberedOutcomes<W>(pass: Pass<W>, region: Region, inner: Stage<W>): () => Outcomes<W> {
  const { index, known } = memoFor(pass, region);
  return () => {
    const number = index.numberOf(pass.slots, region.keys);
    if (known[number]) return known[number];
    for (const slot of region.counters.keys()) pass.slots[slot] = 0;
    const entry = presentState(pass, region.entry);
    const outcomes = outcomesFrom(pass, inner, entry, region.exits);
    pass.budget.keep((4 + rowsIn(outcomes)) * (1 + entry.widthOf(0) / 8));
    return (known[number] = outcomes);
  };
}

export function rememberedStage<W>(pass: Pass<W>, region: Region, inner: Stage<W>, onward: Onward): Stage<W> {
  const outcomesOf = rememberedOutcomes(pass, region, inner);
  const move = { ...onward, outcomesOf, counters: [...region.counters.values()] };
  return (states, exits) => advance(pass, states, move, exits);
}

/** Below this many ways in, a loop is always remembered for each. */
const FEW_ENTRIES = 16;

/** Where a loop is entered in many ways, they share most of its states: it is then solved for all of them together. */
export function loopStage<W>(pass: Pass<W>, region: Region, inner: Stage<W>, onward: Onward): Stage<W> {
  const oneByOne = rememberedStage(pass, region, inner, onward);
  const together = (states: States<W>, exits: Exits<W>): States<W> | undefined => {
    // A slot that the loop only reads is carried past it as well as into it.
    const unchanged = states.layout.filter((slot) => !region.writes.has(slot));
    const carried = new States(pass, unchanged);
    const keys = new ValueIndex();
    const groupOf = states.rows.map((_, state) => {
      states.load(state);
      keys.numberOf(pass.slots, region.keys);
      return carried.add(pass.weights.zero);
    });
    if (keys.rows.length <= Math.max(FEW_ENTRIES, 2 * carried.rows.length)) return undefined;
    const groups = carried.rows.map(() => new States(pass, region.entry, states.total));
    groupOf.forEach((group, state) => {
      states.load(state);
      groups[group]!.add(states.weights[state]!);
    });
    carried.weights.fill(pass.weights.one);
    const outcomesOf = (group: number): Outcomes<W> => outcomesFrom(pass, inner, groups[group]!, region.exits);
    return advance(pass, carried, { ...onward, outcomesOf }, exits);
  };
  return (states, exits) =>
    (states.rows.length > FEW_ENTRIES ? together(states, exits) : undefined) ?? oneByOne(states, exits);
}
