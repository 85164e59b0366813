// Lists that are built up item by item.
import { holding, itemOf, numbers } from "../../ir/bounds/bounds.js";
import { isFixedDie, isSoundDie } from "../../ir/dice.js";
import { aheadOf, effectsOf, effectsOfAll, inputsOf, overlaps, type Ahead } from "../../ir/liveness.js";
import {
  constant,
  EMPTY,
  inSlot,
  ONE,
  set,
  ZERO,
  type Draw,
  type Roll,
  type Step,
  type Term,
} from "../../ir/program.js";
import { changedSteps, countUses } from "../../ir/rewrite.js";
import { stepsInside } from "../../ir/steps.js";
import { allSteps, isSlot, opensList, splitAtCounter } from "../../ir/walk.js";
import { Writer, type Rewriting } from "./rewriting.js";

export interface Builder {
  readonly list: number;
  /** The places in their block of the step that empties it, and of the first and last that add to it. */
  readonly opening: number;
  readonly first: number;
  readonly last: number;
  /** Where it is known before any trial. */
  readonly size?: Term;
  readonly chance: boolean;
}

/** Whether all that a step does with a list is to add items to it. */
export function onlyAddsTo(step: Step, list: number): boolean {
  const { reads, writes } = countUses([step]);
  const appends = allSteps([step]).filter((inner) => inner.do === "append" && inner.slot === list).length;
  return reads[list] === appends && writes[list] === appends;
}

/** The fewest and the most items that some steps add to a list. */
export function itemsAdded(steps: readonly Step[], list: number): [least: number, most: number] {
  let [least, most, sure] = [0, 0, true];
  for (const step of steps) {
    const { writes, escapes } = effectsOf(step);
    if (writes.has(list)) {
      const ways =
        step.do === "if" ? [step.yes, step.no] : [step.do === "loop" ? splitAtCounter(step)[1] : stepsInside(step)];
      const added = step.do === "append" ? [[1, 1]] : ways.map((way) => itemsAdded(way, list));
      const turns = step.do === "loop" ? (step.counter?.turns ?? Infinity) : 1;
      const fixed = turns < Infinity && (step.do !== "loop" || effectsOfAll(ways[0]!).escapes.size === 0);
      least += sure && fixed ? turns * Math.min(...added.map(([fewest]) => fewest!)) : 0;
      most += turns * Math.max(...added.map(([, items]) => items!));
    }
    sure &&= escapes.size === 0;
  }
  return [least, most];
}

/** The list that a step opens, if some steps go on to add to it before anything reads it. */
export function builderAt(steps: readonly Step[], opening: number): Builder | undefined {
  const list = (steps[opening] as { slot: number }).slot;
  const places: number[] = [];
  for (let at = opening + 1; at < steps.length; at++) {
    const { reads, writes, escapes } = effectsOf(steps[at]!);
    if (escapes.size > 0) break;
    if (!reads.has(list) && !writes.has(list)) continue;
    if (!onlyAddsTo(steps[at]!, list)) break;
    places.push(at);
  }
  if (places.length === 0) return undefined;
  const building = places.map((at) => steps[at]!);
  const [[least, most], { chance }] = [itemsAdded(building, list), effectsOfAll(building)];
  const size = least === most ? constant(most) : undefined;
  return { list, opening, first: places[0]!, last: places.at(-1)!, size, chance };
}

/**
 * The steps of a builder whose turns add at most one item each and have nothing else to do with each other, or with
 * what follows. Each is then a die.
 */
export function turnsOf(
  steps: readonly Step[],
  { list, opening, first, last }: Builder,
  ahead: Ahead,
): Step[] | undefined {
  const later = aheadOf(steps.slice(last + 1), ahead).after;
  const isOwn = (step: Step): boolean => [...effectsOf(step).writes].every((slot) => slot === list || !later.has(slot));
  let start = first;
  while (start > opening + 1 && steps[start - 1]!.do === "set" && isOwn(steps[start - 1]!)) start--;
  const own = steps.slice(start, last + 1);
  const sound = own.every((step, at) => {
    if (step.do === "set") return isOwn(step);
    if (!isOwn(step) || (step.do === "loop" ? !step.counter : step.do !== "block" || step.fused)) return false;
    const turn = step.do === "loop" ? splitAtCounter(step)[1] : [step];
    const { writes, escapes, records } = effectsOfAll(turn);
    if (escapes.size > 0 || records) return false;
    const needed = new Set([turn, own.slice(at + 1)].flatMap((part) => [...inputsOf(part)]));
    needed.delete(list);
    return !overlaps(writes, needed) && itemsAdded(turn, list)[1] <= 1;
  });
  return sound ? [steps[opening]!, ...own] : undefined;
}

const isDieByDie = (roll: Roll): boolean => !roll.keep && !roll.adds && isFixedDie(roll) && isSoundDie(roll);

/** A pool as a list that is built die by die, and so is in no order. */
export function builtDieByDie(cx: Rewriting, roll: Roll): Step[] | undefined {
  if (!isDieByDie(roll)) return undefined;
  const [writer, bounds] = [new Writer(roll.span), cx.ranges.slots[roll.slot]!];
  const [face, counter] = [cx.newSlot(itemOf(bounds)), cx.newSlot(numbers(-bounds.length, 0))];
  const turn: Step[] = [
    { ...roll, slot: face, count: ONE, read: "face" },
    { do: "append", slot: roll.slot, value: inSlot(face) },
  ];
  const count = cx.ranges.mayFault(roll) && roll.count.op !== "value" ? writer.apply("times", roll.count) : roll.count;
  return [set(roll.slot, EMPTY), ...writer.repeated(counter, count, turn)];
}

/** Rewrites `[x + 1 for x in pool(3d6)]` as `[d6 + 1 for i in 1..3]`, if nothing reads the pool or that list's order. */
export function withPoolMapped(cx: Rewriting, steps: readonly Step[], at: number, ahead: Ahead): Step[] | undefined {
  const roll = steps[at] as Roll;
  const pool = roll.slot;
  const place = steps.findIndex((step, later) => later > at && step.do !== "set");
  const loop = steps[place];
  if (loop?.do !== "loop" || !loop.counter || !effectsOf(loop).reads.has(pool) || cx.ordered.has(pool))
    return undefined;
  const [[head, turn], between] = [splitAtCounter(loop), steps.slice(at + 1, place)];
  const { writes } = effectsOfAll([...between, loop]);
  if (writes.has(pool) || overlaps(effectsOf(roll).reads, writes)) return undefined;
  if (!allSteps(turn).some((step) => step.do === "append")) return undefined;
  if (!isDieByDie(roll) || cx.ranges.mayFault(roll)) return undefined;
  const face = cx.newSlot(itemOf(cx.ranges.slots[pool]!));
  const unpooled = (term: Term): Term | undefined => {
    if (term.op === "len" && isSlot(term.args[0], pool)) return roll.count;
    const inHand = term.op === "item" && term.inRange && isSlot(term.args[0], pool);
    return inHand && isSlot(term.args[1], loop.counter!.slot) ? inSlot(face) : undefined;
  };
  const body: Step[] = [...head, { ...roll, slot: face, count: ONE, read: "face" }, ...turn];
  const later = [...changedSteps([...between, { ...loop, body }], unpooled), ...steps.slice(place + 1)];
  return aheadOf(later, ahead).after.has(pool) ? undefined : [...steps.slice(0, at), ...later];
}

/** Rewrites `[rank(c) for c in draw(deck, 5)]` as a draw from a deck of ranks, if nothing else reads the hand or deck. */
export function withDeckMapped(cx: Rewriting, block: readonly Step[], place: number, ahead: Ahead): Step[] | undefined {
  const [draw, before] = [block[place] as Draw, block[place - 1]];
  // A comprehension opens its list before it draws.
  const at = before && opensList(before) && !effectsOf(draw).reads.has((before as Draw).slot) ? place - 1 : place;
  const steps = at < place ? block.toSpliced(at, 2, draw, before!) : block;
  const builder = steps[at + 1] && opensList(steps[at + 1]!) ? builderAt(steps, at + 1) : undefined;
  const loop = builder && builder.first === builder.last ? steps[builder.last]! : undefined;
  if (!builder || loop?.do !== "loop" || effectsOf(loop).chance) return undefined;
  const [own, turn] = [turnsOf(steps, builder, ahead), splitAtCounter(loop)[1]];
  const later = aheadOf(steps.slice(builder.last + 1), ahead).after;
  if (own?.length !== builder.last - at || later.has(draw.slot) || later.has(draw.bag) || cx.ordered.has(builder.list))
    return undefined;
  let through = false;
  const rest = changedSteps(turn, (term) => {
    const inHand = term.op === "item" && term.inRange && isSlot(term.args[0], draw.slot);
    if (!inHand || !isSlot(term.args[1], loop.counter!.slot)) return undefined;
    through = true;
    return ZERO;
  });
  const { reads } = countUses(rest);
  const bound = own.filter((step) => step !== loop && effectsOf(step).reads.has(draw.slot));
  const [deck, last] = [cx.ranges.slots[draw.bag]!, bound[0]];
  const others = [draw.slot, draw.bag, loop.counter!.slot, ...(last?.do === "set" ? [last.slot] : [])];
  const oneEach = itemsAdded(turn, builder.list).every((count) => count === 1);
  if (!through || !oneEach || bound.length !== 1 || others.some((slot) => reads[slot])) return undefined;
  const [writer, faces] = [new Writer(draw.span), itemOf(cx.ranges.slots[builder.list]!)];
  const bag = cx.newSlot(holding(faces, deck.length));
  cx.speculated = true;
  return [
    ...steps.slice(0, at),
    set(draw.slot, writer.apply("tokens", inSlot(draw.bag))),
    ...own,
    set(bag, writer.apply("bagOf", inSlot(builder.list))),
    { ...draw, slot: builder.list, bag },
    ...steps.slice(builder.last + 1),
  ];
}
