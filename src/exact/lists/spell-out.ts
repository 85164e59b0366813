// Rewrites the many ways of making a list into the few that the folds know.
import { effectsOf, effectsOfAll, overlaps, type Ahead } from "../../ir/liveness.js";
import { EMPTY, grouped, inSlot, set, type Apply, type Step, type StepOf, type Term } from "../../ir/program.js";
import { changedOwnTerms, changedSteps, changedTerm, countUses, type Uses } from "../../ir/rewrite.js";
import { withBlocks } from "../../ir/steps.js";
import { allSteps, isSlot, opensList, sameTerm, slotsRead } from "../../ir/walk.js";
import { LIMITS } from "../../source/limits.js";
import { onlyAddsTo } from "./builders.js";
import { withoutUnread, type Rewriting } from "./rewriting.js";

/** A shorter list of rolls is as quickly listed. */
const FEWEST_ROLLS = 3;
/** A longer rule is worth more as a region, which is remembered. */
const MOST_OPENED = 12;

/** The steps before a place that are there only to make an item of a list, last first. */
function stepsFor(item: Term, steps: readonly Step[], place: number, uses: Uses): Step[] {
  const [own, { reads }] = [[] as Step[], countUses([set(-1, item)])];
  const passed = new Set<number>();
  for (let at = place - 1; at >= 0 && effectsOf(steps[at]!).escapes.size === 0; at--) {
    const step = steps[at]!;
    const effects = effectsOf(step);
    const inside = [...effects.writes].some((slot) => reads[slot]) ? countUses([step]) : undefined;
    const isOwn = (slot: number): boolean =>
      (reads[slot] ?? 0) + (inside!.reads[slot] ?? 0) === (uses.reads[slot] ?? 0);
    const moves = inside && !effects.records && !overlaps(effects.reads, passed) && !overlaps(effects.writes, passed);
    if (moves && [...effects.writes].every(isOwn)) {
      own.push(step);
      inside.reads.forEach((count, slot) => (reads[slot] = (reads[slot] ?? 0) + count));
    } else for (const slot of effects.writes) passed.add(slot);
  }
  return own;
}

/** `[d6, d8, d10 + 1]` is built item by item, each with its own rolls. */
function withListsBuilt(cx: Rewriting, block: readonly Step[], uses: () => Uses): readonly Step[] {
  let steps = block;
  for (const original of block) {
    if (original.do !== "set" && original.do !== "record" && original.do !== "if") continue;
    const [built, moved] = [[] as Step[], new Set<Step>()];
    const isRolled = (term: Term): boolean => term.op === "list" && term.args.length >= FEWEST_ROLLS;
    const build = (term: Term): Term | undefined => {
      // Only one way of a pick is worked out.
      if (term.op === "pick") return term;
      if (!isRolled(term) || (original.do === "record" && term === original.value)) return undefined;
      const items = (term as Apply).args;
      const rolls = items.map((item) => stepsFor(item, steps, steps.indexOf(original), uses()).reverse());
      if (rolls.filter((own) => effectsOfAll(own).chance).length < FEWEST_ROLLS) return undefined;
      const slot = cx.newSlot(cx.ranges.bounds(term));
      built.push(
        set(slot, EMPTY),
        ...items.map((value, at) => grouped([...rolls[at]!, { do: "append", slot, value }])),
      );
      for (const step of rolls.flat()) moved.add(step);
      return inSlot(slot);
    };
    const step = steps.includes(original) ? changedOwnTerms(original, build) : original;
    if (step !== original)
      steps = steps.flatMap((each) => (each === original ? [...built, step] : moved.has(each) ? [] : [each]));
  }
  return steps;
}

/** Has `xs = xs + [x]` add an item, wherever the loops round it cannot take the list past its limit. */
function appending(step: Step, list: number, times = 1): Step {
  if (step.do !== "set") {
    const turns = step.do === "loop" ? (step.counter?.turns ?? Infinity) : 1;
    return withBlocks(step, (block) => block.map((inner) => appending(inner, list, times * turns)));
  }
  const [first, added] = step.slot === list && step.value.op === "join" ? step.value.args : [];
  const item = isSlot(first, list) && added?.op === "list" && added.args.length === 1 ? added.args[0] : undefined;
  return item && times ** 2 <= LIMITS.items ? { do: "append", slot: list, value: item } : step;
}

/** A list that is added to grows in place, so this stops where anything else reads it, and might keep it. */
function withAppends(block: readonly Step[]): Step[] {
  const steps = [...block];
  steps.forEach((opening, place) => {
    if (!opensList(opening)) return;
    const list = (opening as StepOf<"set">).slot;
    for (let at = place + 1; at < steps.length; at++) {
      const { reads, writes } = effectsOf(steps[at]!);
      if (!reads.has(list) && !writes.has(list)) continue;
      const step = appending(steps[at]!, list);
      if (!onlyAddsTo(step, list)) break;
      steps[at] = step;
    }
  });
  return steps;
}

/** A rule that gives a list is written out, so that dice stand beside their readings. One that rolls must be short. */
function opened(cx: Rewriting, step: Step): readonly Step[] {
  if (step.do !== "block" || effectsOfAll(step.body).escapes.has(step.label)) return [step];
  const gives = step.body.at(-1);
  if (!gives || !("slot" in gives) || !cx.isList(gives.slot)) return [step];
  if (!effectsOf(step).chance) return step.body.flatMap((inner) => opened(cx, inner));
  return allSteps(step.body).length <= MOST_OPENED ? step.body : [step];
}

export function spelledOut(cx: Rewriting, program: readonly Step[]): readonly Step[] {
  let uses: Uses | undefined;
  const spell = (block: readonly Step[]): readonly Step[] => {
    const steps = withAppends(block).map((step) => (effectsOf(step).chance ? withBlocks(step, spell) : step));
    const flat = steps.flatMap((step) => opened(cx, step));
    return withListsBuilt(cx, flat, () => (uses ??= countUses(program)));
  };
  return spell(program);
}

/** Copy propagation: after an opening `xs = list`, where neither changes again, later steps read `list` for `xs`. */
function withoutName(steps: readonly Step[], lists: readonly number[]): readonly Step[] {
  const [first, ...rest] = steps;
  if (first?.do !== "set" || !lists.some((list) => isSlot(first.value, list))) return steps;
  const { writes } = effectsOfAll(rest);
  if (writes.has(first.slot) || overlaps(slotsRead([first.value]), writes)) return steps;
  return [first, ...changedSteps(rest, (term) => (isSlot(term, first.slot) ? first.value : undefined))];
}

/**
 * Where the two ways of a branch leave different lists in a slot, what is asked of it afterwards is asked at the end of
 * each. Each of those lists can then be folded by itself.
 */
export function askedInBranches(cx: Rewriting, steps: readonly Step[], at: number, ahead: Ahead): Step[] | undefined {
  const branch = steps[at]!;
  if (branch.do !== "if" || !effectsOf(branch).chance) return undefined;
  const lists = [...effectsOf(branch).writes].filter((slot) => cx.isList(slot));
  const later = withoutName(steps.slice(at + 1), lists);
  const { reads, writes } = effectsOfAll(later);
  const tested = slotsRead([branch.test]);
  const stillHolds = !overlaps(tested, writes) && !overlaps(tested, effectsOf(branch).writes);
  // Within one way of the branch, a later test of the same thing is already decided.
  const inWay = (term: Term, way: 1 | 2): Term =>
    changedTerm(term, (part) =>
      stillHolds && part.op === "pick" && sameTerm(part.args[0], branch.test) ? inWay(part.args[way], way) : undefined,
    );
  for (const list of lists.filter((slot) => reads.has(slot) && !writes.has(slot))) {
    const [yes, no]: [Step[], Step[]] = [[], []];
    const ask = (term: Term): Term | undefined => {
      const ways = [inWay(term, 1), inWay(term, 2)];
      const slots = slotsRead(ways);
      if (slots.size !== 1 || !slots.has(list) || cx.ranges.bounds(term).item) return undefined;
      const slot = cx.newSlot(cx.ranges.bounds(term));
      yes.push(set(slot, ways[0]!));
      no.push(set(slot, ways[1]!));
      return inSlot(slot);
    };
    const rest = withoutUnread(changedSteps(later, ask), ahead);
    if (rest.needed.has(list)) continue;
    cx.speculated ||= [...yes, ...no].some((step) => cx.ranges.mayFault(step));
    const both: Step = { ...branch, yes: [...branch.yes, ...yes], no: [...branch.no, ...no] };
    return [...steps.slice(0, at), both, ...rest.steps];
  }
  return undefined;
}
