// How finely a slice is worked out: in fractions or floats, and how far an endless tail is followed.
import { Interpreter } from "../ir/interpret.js";
import { inputsOf } from "../ir/liveness.js";
import { isList, toFloat, type Value } from "../ir/values.js";
import { hasCode, OddsError } from "../source/fault.js";
import { LIMITS } from "../source/limits.js";
import { Budget, FULL_BUDGET, TooLarge } from "./budget.js";
import type { Spread } from "./dice/die.js";
import { NeedsValues } from "./loops/moments.js";
import type { Prepared } from "./passes/pipeline.js";
import { freshExits, presentState } from "./states/region.js";
import { Stages } from "./states/stages.js";
import { UNRESOLVED, type Pass } from "./states/states.js";
import { FLOATS, FRACTIONS, NeedsFloats, type Weights } from "./states/weights.js";
import { NEVER, onlyMoments, tallyOf, type ExactTally } from "./tally.js";

const MOST_UNRESOLVED = 1e-12;
/** Well inside that, yet short of where a stake that doubles on every other throw passes 2^53. */
const FIRST_CUT_OFF = 1e-14;
const LAST_CUT_OFF = 1e-120;
/** Each deeper pass cuts off this much later, until one is so deep that the next squares it. */
const [DEEPER, DEEP] = [1e-8, 1e-40];

/** The cost of a fraction of 1,000 bits, which takes about as much memory as the state that it weighs. */
const LONG_FRACTION = 2;

export interface Passed {
  readonly tallies: ReadonlyMap<number, ExactTally>;
  readonly unresolved: number;
}

/**
 * Whether the chance not followed might move a mean by much of the tolerance to which figures compare. That is judged
 * against how much the tally varies, so that a tiny chance is worked out as finely as a large one.
 */
function hasLongTail({ values, chances, unresolved }: ExactTally): boolean {
  if (unresolved === 0 || values.some(isList)) return false;
  const numbers = values.map(toFloat);
  const usual = numbers[chances.indexOf(chances.reduce((a, b) => Math.max(a, b), 0))]!;
  let [farthest, varies] = [0, 0];
  numbers.forEach((number, at) => {
    const gap = Math.abs(number - usual);
    [farthest, varies] = [Math.max(farthest, gap), varies + gap * chances[at]!];
  });
  return numbers.length === 1 || farthest * unresolved > 1e-11 * varies;
}

/**
 * A chain's search takes no heed of chances, so it follows a doubling stake until that overflows. Turn by turn, the
 * same fault is met only if it comes before the cut-off.
 */
export function unrolledOnOverflow<T>(prepared: Prepared, work: (prepared: Prepared) => T): T {
  try {
    return work(prepared);
  } catch (overflow) {
    if (!hasCode(overflow, "overflow")) throw overflow;
    try {
      return work({ ...prepared, unrolls: true });
    } catch (error) {
      throw error instanceof TooLarge ? overflow : error;
    }
  }
}

/** Only the work done bounds the memory that long fractions take, so those get no more than the usual work. */
function fractionsWithin(budget: Budget): Weights<bigint> {
  if (budget.room === 1) return FRACTIONS;
  const cost = (total: bigint): number => {
    const usual = FRACTIONS.cost(total);
    if (usual > LONG_FRACTION && budget.spent > FULL_BUDGET) throw new NeedsFloats();
    return usual;
  };
  return { ...FRACTIONS, cost };
}

/** Gives why fractions will not do, where they will not. */
export function inFractions(prepared: Prepared): Passed | NeedsFloats {
  try {
    return carry(fractionsWithin(prepared.budget), prepared);
  } catch (error) {
    if (error instanceof NeedsFloats) return error;
    throw error;
  }
}

/** The mean and spread alone of what some loops count, unless a tail would be cut off, which those cannot show. */
export function moments(prepared: Prepared): Passed | undefined {
  try {
    const exact = inFractions(prepared);
    const passed = exact instanceof NeedsFloats ? carry(FLOATS, prepared) : exact;
    const found = [...passed.tallies].map(([tally, standIn]) => [tally, onlyMoments(standIn)] as const);
    return passed.unresolved === 0 ? { ...passed, tallies: new Map(found) } : undefined;
  } catch (error) {
    if (error instanceof NeedsValues) return undefined;
    throw error;
  }
}

/** Enumerates some tallies in floats, followed far enough. */
export function inFloats(prepared: Prepared, allOrNothing: boolean): Passed {
  for (let cutOff = FIRST_CUT_OFF; ;) {
    const passed = carry(FLOATS, prepared, cutOff);
    const worst = Math.max(...[...passed.tallies.values()].map(({ unresolved }) => unresolved));
    if (worst <= MOST_UNRESOLVED) return deepened(passed, prepared, cutOff, allOrNothing);
    if (cutOff <= LAST_CUT_OFF) {
      // A condition not met even this far out gets no values; one met too rarely to pin down is left unanswered.
      const tallies = new Map<number, ExactTally>();
      for (const [tally, found] of passed.tallies)
        if (found.values.length === 0) tallies.set(tally, { ...NEVER, unresolved: passed.unresolved });
        else if (found.unresolved <= MOST_UNRESOLVED) tallies.set(tally, found);
      return { ...passed, tallies };
    }
    cutOff = Math.max(LAST_CUT_OFF, worst === Infinity ? cutOff ** 3 : (cutOff * MOST_UNRESOLVED) / worst / 8);
  }
}

/**
 * Follows a long tail further, as far-out values move a mean by much more than their chance. The first pass was
 * enough for an answer, so whatever limit a deeper one meets only ends the search.
 */
function deepened(first: Passed, prepared: Prepared, cutOff: number, allOrNothing: boolean): Passed {
  const { budget } = prepared;
  let passed = first;
  // Other slices are waiting on the same budget.
  const most = 3 * budget.spent + 100_000;
  const some = ({ tallies }: Passed, test: (tally: ExactTally) => boolean): boolean => [...tallies.values()].some(test);
  try {
    const further = (depth: number): number => depth * (depth < DEEP ? depth : DEEPER);
    for (let depth = cutOff * DEEPER; depth > LAST_CUT_OFF && some(passed, hasLongTail); depth = further(depth)) {
      if (budget.spent > most) break;
      const deeper = carry(FLOATS, prepared, depth);
      if (some(deeper, ({ values }) => values.length > LIMITS.distinctValues)) break;
      passed = deeper;
    }
  } catch (error) {
    if (!(error instanceof OddsError) && !(error instanceof TooLarge && !allOrNothing)) throw error;
  }
  return passed;
}

/** Follows a slice only to meet its faults. */
export const lookForFaults = (prepared: Prepared): Passed => carry(FLOATS, prepared);

/** Carries the states from the first step to the last. */
function carry<W>(weights: Weights<W>, prepared: Prepared, cutOff = FIRST_CUT_OFF): Passed {
  const { steps, slotCount, labels, budget, tallies } = prepared;
  budget.forget();
  const slots = Array.from({ length: slotCount }, (): Value => 0);
  const manner = [weights.exact, cutOff, prepared.unrolls, prepared.prefersMeans, Boolean(prepared.averaged)].join();
  const sharedMemo = prepared.memos?.sourceFor<W>(steps, manner);
  const interpreter = new Interpreter(labels);
  const pass: Pass<W> = { weights, budget, cutOff, slots, knowledge: prepared, interpreter, sharedMemo };
  const stages = new Stages(pass);
  const exits = freshExits(pass, new Map());
  stages.sequence(steps, new Set(), new Map())(presentState(pass, [...inputsOf(steps)]), exits);
  const unresolved = exits.get(UNRESOLVED)?.chance() ?? 0;
  const unseen: Spread<W> = { values: [], weights: [], total: weights.one, unresolved };
  return {
    tallies: new Map(tallies.map((tally) => [tally, tallyOf(weights, stages.recordings.get(tally) ?? unseen)])),
    unresolved,
  };
}
