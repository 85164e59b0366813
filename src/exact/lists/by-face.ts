// Joins dice and cards to all their readings, in a block that the engine takes face by face.
import { allWhole, itemOf } from "../../ir/bounds/bounds.js";
import { aheadOf, effectsOf, effectsOfAll, inputsOf, overlaps, type Ahead } from "../../ir/liveness.js";
import { grouped, inSlot, NO_LABEL, set, ZERO, type Draw, type Roll, type Step, type Term } from "../../ir/program.js";
import { visitTerms } from "../../ir/rewrite.js";
import { termsOf } from "../../ir/steps.js";
import { allSteps, argsOf, opensList, slotsRead } from "../../ir/walk.js";
import type { Span } from "../../source/span.js";
import type { Sweep } from "../fusion.js";
import { builderAt, turnsOf } from "./builders.js";
import { Fold, type ItemOrder } from "./fold.js";
import { withReadingsFolded } from "./readers.js";
import { partsOf, Writer, type Rewriting } from "./rewriting.js";
import { isDealt, Scope } from "./scope.js";

/** A pool, the last hands from one deck, or a list whose every item is rolled by itself. */
interface ListSource {
  readonly steps: readonly Step[];
  readonly lists: readonly { readonly slot: number; readonly size?: Term; readonly inOrder: boolean }[];
}

/** Listing its hands is as quick for a deck of fewer kinds, and the ways of a larger deck overflow a float. */
const [FEWEST_KINDS, MOST_CARDS] = [5, 1000];

export const isPool = (step: Step): step is Roll => step.do === "roll" && step.read === "pool";
export const isHand = (step: Step): step is Draw => step.do === "draw" && step.count !== undefined;

const isSafeCount = ({ ranges }: Rewriting, term: Term): boolean =>
  !ranges.termMayFault(term) && allWhole(ranges.bounds(term));

function poolOf(cx: Rewriting, roll: Roll): ListSource {
  const [{ count, keep, adds }, writer] = [roll, new Writer(roll.span)];
  const kept = !keep
    ? count
    : keep.how.startsWith("k")
      ? writer.apply("min", count, keep.count)
      : writer.apply("max", writer.apply("-", count, keep.count), ZERO);
  const sound = [count, keep?.count ?? ZERO].every((term) => isSafeCount(cx, term));
  // A pool's labels stand in the order of its die, which is not the order of dealing.
  const inOrder = !itemOf(cx.ranges.slots[roll.slot]!).label;
  return { steps: [roll], lists: [{ slot: roll.slot, size: adds || !sound ? undefined : kept, inOrder }] };
}

function handsOf(cx: Rewriting, steps: readonly Step[], first: number, ahead: Ahead): ListSource | undefined {
  const { bag } = steps[first] as Draw;
  const [deck, draws] = [cx.ranges.slots[bag]!, [] as Draw[]];
  if (deck.length > MOST_CARDS || (itemOf(deck).few?.length ?? Infinity) < FEWEST_KINDS) return undefined;
  for (const step of steps.slice(first)) {
    const { reads, writes } = effectsOf(step);
    if (!reads.has(bag) && !writes.has(bag)) continue;
    if (!isHand(step) || step.bag !== bag || slotsRead([step.count!]).has(bag)) break;
    draws.push(step);
  }
  if (draws.length === 0 || aheadOf(steps.slice(steps.indexOf(draws.at(-1)!) + 1), ahead).after.has(bag))
    return undefined;
  const sizeOf = (count: Term): Term | undefined => (isSafeCount(cx, count) ? count : undefined);
  return { steps: draws, lists: draws.map(({ slot, count }) => ({ slot, size: sizeOf(count!), inOrder: false })) };
}

export function sourceAt(cx: Rewriting, steps: readonly Step[], at: number, ahead: Ahead): ListSource | undefined {
  const step = steps[at]!;
  if (!("slot" in step) || !isDealt(itemOf(cx.ranges.slots[step.slot]!))) return undefined;
  if (isPool(step)) return poolOf(cx, step);
  if (isHand(step)) return handsOf(cx, steps, at, ahead);
  const builder = cx.bold && opensList(step) ? builderAt(steps, at) : undefined;
  const turns = builder?.chance ? turnsOf(steps, builder, ahead) : undefined;
  return turns && builder && { steps: turns, lists: [{ slot: builder.list, size: builder.size, inOrder: false }] };
}

/** The places of the later steps whose lists are read together with those of a source. */
export function tiedTo(cx: Rewriting, steps: readonly Step[], first: number): number[] {
  const origins = new Map<number, readonly number[]>();
  const ties: (readonly number[])[] = [];
  const originsOf = (slots: Iterable<number>): number[] => [...slots].flatMap((slot) => origins.get(slot) ?? []);
  const decks = new Map<number, number>();
  for (let at = first; at < steps.length; at++) {
    const outer = steps[at]!;
    if (isHand(outer) && !decks.has(outer.bag)) decks.set(outer.bag, at);
    if (isPool(outer) || isHand(outer) || opensList(outer))
      origins.set((outer as Roll).slot, [isHand(outer) ? decks.get(outer.bag)! : at]);
    else if (originsOf(effectsOf(outer).reads).length > 0)
      for (const step of allSteps([outer])) {
        const { reads, writes, chance } = effectsOf(step);
        if (step.do === "loop" && !chance) ties.push(originsOf([...reads].filter((slot) => !writes.has(slot))));
        visitTerms(step, (term) => {
          if (term.op === "pairs" || term.op === "join" || term.op === "without")
            ties.push(originsOf(slotsRead([term])));
        });
        if (step.do === "set") origins.set(step.slot, cx.isList(step.slot) ? originsOf(reads) : []);
      }
  }
  const tied = new Set([first]);
  for (const place of tied) for (const tie of ties) if (tie.includes(place)) for (const other of tie) tied.add(other);
  return [...tied].slice(1).sort((a, b) => a - b);
}

/** Whether a source can be moved to a place, past the steps that stay. */
function canMove(
  fold: Fold,
  steps: readonly Step[],
  source: ListSource,
  place: number,
  staying: (step: Step) => boolean,
): boolean {
  const inputs = inputsOf(source.steps);
  const { writes } = effectsOfAll(source.steps);
  const [first, last] = [source.steps[0]!, source.steps.at(-1)!].map((step) => steps.indexOf(step)) as [number, number];
  const crossed = (from: number, to: number): Step[] => steps.slice(from, to).filter(staying);
  // A list's opening step depends on nothing, so only the steps after it count on the way down.
  const working = source.steps[0]!.do === "set" ? steps.indexOf(source.steps[1]!) : first;
  const [down, up] = [effectsOfAll(crossed(working, place)), effectsOfAll(crossed(place, last))];
  if (overlaps(inputs, down.writes) || overlaps(inputs, up.writes) || down.escapes.size > 0) return false;
  if (overlaps(writes, down.writes) || overlaps(writes, up.writes)) return false;
  // A slot that it writes may hold something else until then.
  if (overlaps(writes, effectsOfAll(crossed(place, first)).reads)) return false;
  const risky = source.steps.some((step) => !("bag" in step) && (step.do !== "roll" || fold.cx.ranges.mayFault(step)));
  return fold.dares(last > place && (risky || up.escapes.size > 0));
}

/** The operations that the counted loops among some steps apply: to any list, or to one of some. */
export function loopReadings(steps: readonly Step[], lists?: ReadonlySet<number>): Set<string> {
  const found = new Set<string>();
  for (const loop of allSteps(steps))
    if (loop.do === "loop" && loop.counter && (!lists || overlaps(lists, effectsOf(loop).reads)))
      for (const step of allSteps(loop.body)) visitTerms(step, ({ op }) => found.add(op));
  return found;
}

/** Lists are pooled where their counts stand in the same sums, as many times each, and nowhere else. */
function pooledLists({ lists, each, closing }: Fold): number[] {
  const uses = new Map(lists.map(({ shown }) => [shown, [] as number[]]));
  let sums = 0;
  const note = (term: Term): void => {
    const sum = sums++;
    for (const [part, times] of partsOf(term))
      if (part.op === "slot") uses.get(part.slot)?.push(sum, times);
      else argsOf(part).forEach(note);
  };
  for (const step of allSteps([...each, ...closing])) termsOf(step).forEach(note);
  const keys = lists.map(({ shown }) => uses.get(shown)!.join());
  return keys.map((key) => keys.indexOf(key));
}

function fusedBlock(fold: Fold, sources: readonly ListSource[]): Step {
  const all = [...sources, ...fold.given.map(({ steps, list }) => ({ steps, lists: [{ slot: list }] }))];
  const lists = all.flatMap((source) => source.lists.map(({ slot }) => inSlot(slot)));
  const { face, way, ranked, byCount, losers, span } = fold;
  const byDie = !byCount && losers.size === 0;
  // A die that comes later on the same face is as good as a lower one.
  const [loser] = !byCount && losers.size === 1 && lists.length === 2 ? losers : [];
  const inTurn = byDie || loser === 1 ? "forwards" : loser === 0 ? "backwards" : undefined;
  const pooled = lists.length > 1 ? pooledLists(fold) : undefined;
  const sweep: Sweep = { face, lists: fold.lists, pooled, rising: way === "rising", ranked, byDie, inTurn };
  const dealing = [
    set(face, fold.apply("greatest", lists[0]!)),
    ...lists.map((list, at) =>
      set(fold.lists[at]!.shown, { op: "count", test: "==", args: [list, inSlot(face)], span }),
    ),
  ];
  return {
    do: "block",
    label: NO_LABEL,
    fused: { by: "faces", sweep },
    body: [...all.map(({ steps }) => grouped(steps)), grouped([...dealing, ...fold.each, ...fold.closing])],
  };
}

export function foldedByFace(
  cx: Rewriting,
  steps: readonly Step[],
  sources: readonly ListSource[],
  ahead: Ahead,
  span: Span,
): Step[] | undefined {
  const moved = new Set(sources.flatMap((source) => source.steps));
  const lists = sources.flatMap((source) => source.lists);
  const [slots, staying] = [new Set(lists.map(({ slot }) => slot)), (step: Step): boolean => !moved.has(step)];
  const start = steps.indexOf(sources[0]!.steps[0]!);
  const place = steps.findIndex((step, at) => at > start && staying(step) && overlaps(slots, effectsOf(step).reads));
  const tangled = (source: ListSource): boolean => overlaps(slots, inputsOf(source.steps));
  if (place < 0 || slots.size < lists.length || sources.some(tangled)) return undefined;
  const [before, later] = [steps.slice(0, place).filter(staying), steps.slice(place).filter(staying)];
  const asked = cx.bold ? loopReadings(later) : new Set();
  // A loop that asks for one face after another most often counts upwards.
  const ways: ItemOrder[] = asked.has("count") || asked.has("in") ? ["rising", "falling"] : ["falling"];
  for (const way of ways) {
    const fold = new Fold(cx, way, span, { chance: false, extremes: true });
    if (!sources.every((source) => canMove(fold, steps, source, place, staying))) return undefined;
    const scope = new Scope(fold);
    scope.recall(before);
    scope.forget(effectsOfAll([...moved]).writes);
    for (const { slot, size, inOrder } of lists)
      scope.streams.set(slot, fold.dealt(cx.ranges.slots[slot]!, inOrder, size));
    const rest = withReadingsFolded(fold, scope, later, ahead, [...slots]);
    if (!rest) continue;
    cx.speculated ||= fold.speculates;
    return [...before, ...fold.start, fusedBlock(fold, sources), ...fold.end, ...rest];
  }
  return undefined;
}
