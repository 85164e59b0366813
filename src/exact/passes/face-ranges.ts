// Dice of many sides that are only set against numbers, a table's bands or each other need not be followed face by face.
import { allWhole, numbers, within } from "../../ir/bounds/bounds.js";
import { isFixedDie } from "../../ir/dice.js";
import { effectsOf, effectsOfAll, liveBefore, withBlocksAhead, type Ahead, type Live } from "../../ir/liveness.js";
import {
  constant,
  inSlot,
  NO_LABEL,
  set,
  ZERO,
  type Apply,
  type Roll,
  type Step,
  type StepOf,
  type Term,
} from "../../ir/program.js";
import { changedSteps } from "../../ir/rewrite.js";
import { allSteps, isSlot, slotsRead } from "../../ir/walk.js";
import { isComparison } from "../../math/comparison.js";
import { MANY_SIDES } from "../dice/rolls.js";
import { isFused } from "../fusion.js";
import { LARGEST_PART, partsOf, sumOfParts, wholeIn, Writer, type Part, type Rewriting } from "../lists/rewriting.js";

/** With its other arguments fixed, each of these only rises or only falls with one of them. */
const MONOTONE: ReadonlySet<string> = new Set(["+", "-", "*", "floor", "ceil", "round", "min", "max", "number"]);

class Ranger {
  constructor(
    private readonly cx: Rewriting,
    private readonly total: number,
    private readonly changing: Live,
  ) {}

  /** The argument that moves with the face, where it does so one way only and the others are fixed. */
  private moving({ args }: Apply): number {
    const fixed = (arg: Term): boolean =>
      !this.cx.ranges.bounds(arg).label &&
      [...slotsRead([arg])].every((slot) => slot !== this.total && !this.changing.has(slot));
    const at = args.findIndex((arg) => !fixed(arg));
    return at >= 0 && args.slice(at + 1).every(fixed) && this.isMonotone(args[at]!) ? at : -1;
  }

  private isMonotone(term: Term): boolean {
    if (term.op === "value" || term.op === "pick") return false;
    if (term.op === "slot") return term.slot === this.total;
    return MONOTONE.has(term.op) ? this.moving(term) >= 0 : ["/", "clamp"].includes(term.op) && this.moving(term) === 0;
  }

  /** Terms that only rise or only fall, and that settle a term's value between them. */
  witnesses(term: Term): Term[] | undefined {
    if (term.op === "value" || term.op === "slot" || term.op === "pick") return undefined;
    const [at, { args, span, lookup }] = [this.moving(term), term];
    const test = (op: "<" | ">", other: Term): Term => ({ op, args: [args[at]!, other], span });
    if (at < 0) return undefined;
    if (term.op === "==" || term.op === "!=") return [test("<", args[1 - at]!), test(">", args[1 - at]!)];
    if (isComparison(term.op) || ["floor", "ceil", "round", "min", "max", "clamp"].includes(term.op)) return [];
    if (at !== 0 || !allWhole(this.cx.ranges.bounds(args[0]!))) return undefined;
    if (term.op === "between") return [test("<", args[1]!), test(">", args[2]!)];
    const bands = term.op === "lookup" && lookup!.bands.map((band, place) => ({ ...band, result: place }));
    return bands ? [{ ...term, lookup: { ...lookup!, bands } }] : undefined;
  }
}

/** Counting the ways of a total takes twice as long with each die. */
const MOST_JOINED = 8;

/** Both sides of a comparison count, as their difference. */
function sidesOf(term: Term): Part[] {
  if (term.op === "value" || term.op === "slot" || term.op === "pick") return [];
  return isComparison(term.op) ? [...partsOf(term.args[0]!), ...partsOf(term.args[1]!, -1)] : partsOf(term);
}

/**
 * Joins the last of some rolls to those that every later reading combines it with in the same way. They are all of fixed
 * plain dice. Such a roll is as likely to lie so far above its least as below its most, so one that is taken away is added.
 */
function joinedDice(
  cx: Rewriting,
  steps: readonly Step[],
  candidates: readonly Roll[],
  ahead: Ahead,
): { before: Step[]; rolls: Roll[]; total: StepOf<"set">; later: Step[] } | undefined {
  const last = candidates.at(-1)!;
  const [at, total] = [steps.indexOf(last), cx.newSlot()];
  const [countOf, mostOf] = [({ count }: Roll) => wholeIn(count)!, (roll: Roll) => countOf(roll) * wholeIn(roll.die)!];
  let signs: Map<Roll, number> | undefined;
  const later = changedSteps(steps.slice(at + 1), (term) => {
    const parts = sidesOf(term);
    const timesOf = (roll: Roll): number =>
      parts.reduce((sum, [part, times]) => sum + (isSlot(part, roll.slot) ? times : 0), 0);
    const small = ([part]: Part): boolean => within(cx.ranges.bounds(part), -LARGEST_PART, LARGEST_PART);
    const scale = timesOf(last);
    if (scale === 0 || !("span" in term) || parts.length > 16 || !parts.every(small)) return undefined;
    const found = candidates.filter((roll) => Math.abs(timesOf(roll)) === Math.abs(scale));
    if (found.length > 1) signs ??= new Map(found.map((roll) => [roll, timesOf(roll) / scale]));
    const joined = [...(signs ?? [])];
    if (!signs || joined.some(([roll, sign]) => timesOf(roll) !== sign * scale)) return undefined;
    const shift = joined.reduce((sum, [roll, sign]) => sum - (sign < 0 ? countOf(roll) + mostOf(roll) : 0), 0);
    const others = parts.filter(([part]) => !joined.some(([{ slot }]) => isSlot(part, slot)));
    const sum = sumOfParts(constant(scale * shift + 0), [[inSlot(total), scale], ...others], term.span);
    return isComparison(term.op) ? { ...term, args: [sum, ZERO] } : sum;
  });
  const rolls = [...(signs?.keys() ?? [])];
  const dice = rolls.reduce((sum, roll) => sum + countOf(roll), 0);
  if (dice === 0 || dice > MOST_JOINED) return undefined;
  const before = steps.slice(0, at).filter((step) => !rolls.includes(step as Roll));
  const since = [...before.slice(steps.indexOf(rolls[0]!)), ...later];
  const [needed, { writes }] = [liveBefore(since, ahead.after, ahead.exits), effectsOfAll(since)];
  const slots = new Set(rolls.map(({ slot }) => slot));
  if (slots.size < rolls.length || [...slots].some((slot) => needed.has(slot) || writes.has(slot))) return undefined;
  const most = rolls.reduce((sum, roll) => sum + mostOf(roll), 0);
  cx.ranges.slots[total] = numbers(dice, most);
  const sum = new Writer(last.span).sum([...slots].map(inSlot));
  return { before, rolls, total: set(total, sum), later };
}

/** `rolling` leaves the total of its dice in its last step's slot. */
function ranged(
  cx: Rewriting,
  rolling: readonly (Roll | StepOf<"set">)[],
  later: readonly Step[],
  ahead: Ahead,
): Step[] | undefined {
  const total = rolling.at(-1)!.slot;
  const { writes, chooses } = effectsOfAll(later);
  if (writes.has(total) || chooses) return undefined;
  const [ranger, questions] = [new Ranger(cx, total, writes), [] as Step[]];
  const ask = (term: Term): Term => {
    const slot = cx.newSlot(cx.ranges.bounds(term));
    questions.push(set(slot, term));
    return inSlot(slot);
  };
  const rest = changedSteps(later, (term) => {
    const witnesses = slotsRead([term]).has(total) ? ranger.witnesses(term) : undefined;
    return witnesses && [...witnesses, term].map(ask).at(-1);
  });
  if (questions.length === 0 || liveBefore(rest, ahead.after, ahead.exits).has(total)) return undefined;
  const mayFault = questions.some((step) => cx.ranges.mayFault(step));
  if (mayFault && !cx.bold) return undefined;
  cx.speculated ||= mayFault;
  return [{ do: "block", label: NO_LABEL, fused: { by: "ranges", total }, body: [...rolling, ...questions] }, ...rest];
}

/** Puts off a roll until it is read, so that the dice which it is set against are known by then. */
function withRollLate(steps: readonly Step[], roll: Roll): readonly Step[] {
  const from = steps.indexOf(roll);
  const to = steps.findIndex((step, at) => {
    const { reads, writes, escapes } = effectsOf(step);
    return at > from && (reads.has(roll.slot) || writes.has(roll.slot) || escapes.size > 0);
  });
  return to < 0 ? steps : steps.toSpliced(to, 0, roll).toSpliced(from, 1);
}

export function withFacesRanged(cx: Rewriting, block: readonly Step[], ahead: Ahead): readonly Step[] {
  const isWide = (step: Step): step is Roll => {
    if (step.do !== "roll" || step.reroll || step.explode || step.adds || step.keep) return false;
    const count = step.read === "face" || step.read === "sum" ? (wholeIn(step.count) ?? 0) : 0;
    const { item, high } = cx.ranges.bounds(step.die);
    return !item && high > MANY_SIDES && count >= 1 && count <= MOST_JOINED;
  };
  if (!allSteps(block).some(isWide)) return block;
  const inner = (steps: readonly Step[], within: Ahead, step: Step): readonly Step[] =>
    isFused(step) ? steps : withFacesRanged(cx, steps, within);
  let steps = withBlocksAhead(block, ahead, (step) => effectsOf(step).chance, inner);
  const isFixed = (step: Step): step is Roll => isWide(step) && isFixedDie(step) && !cx.ranges.mayFault(step);
  for (const roll of steps.filter(isWide).reverse()) {
    if (!steps.includes(roll)) continue;
    const order = isFixed(roll) ? withRollLate(steps, roll) : steps;
    const [before, later] = [order.slice(0, order.indexOf(roll)), order.slice(order.indexOf(roll) + 1)];
    const near = isFixed(roll) ? before.filter(isFixed).slice(-2 * MOST_JOINED) : [];
    const joined = near.length > 0 ? joinedDice(cx, order, [...near, roll], ahead) : undefined;
    const together = joined && ranged(cx, [...joined.rolls, joined.total], joined.later, ahead);
    const rest = together ?? ranged(cx, [roll], later, ahead);
    if (rest) steps = [...(together ? joined.before : before), ...rest];
  }
  return steps;
}
