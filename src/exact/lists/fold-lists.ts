// Tries each way of doing without a list that has chance in it, so that its orders or its rolls are never listed.
import { aheadOf, effectsOf, effectsOfAll, withBlocksAhead, type Ahead } from "../../ir/liveness.js";
import { NO_LABEL, ONE, set, type Roll, type Step } from "../../ir/program.js";
import { withBlocks } from "../../ir/steps.js";
import { allSteps, opensList } from "../../ir/walk.js";
import type { Span } from "../../source/span.js";
import { isFused } from "../fusion.js";
import { slotsReadInOrder } from "../passes/forget-order.js";
import { builderAt, builtDieByDie, withDeckMapped, withPoolMapped, type Builder } from "./builders.js";
import { foldedByFace, isHand, isPool, loopReadings, sourceAt, tiedTo } from "./by-face.js";
import { Fold } from "./fold.js";
import { withReadingsFolded } from "./readers.js";
import { type Rewriting } from "./rewriting.js";
import { Scope } from "./scope.js";
import { askedInBranches, spelledOut } from "./spell-out.js";

const makesList = (step: Step): boolean => isPool(step) || isHand(step) || opensList(step);

/** A fold's steps are written out at each place that adds an item, but come to no more than this. */
const MOST_STEPS = 2000;

/**
 * Replaces each `append` with the steps that read its item. `inOrder` says that the list's order is that of the appends,
 * and `extremes` that `max` and `min` are folded too, though a sweep of the faces finds them sooner.
 */
function foldedAsAdded(
  cx: Rewriting,
  steps: readonly Step[],
  { list, first, last, size }: Builder,
  ahead: Ahead,
  { inOrder, extremes, span }: { inOrder: boolean; extremes: boolean; span: Span },
): Step[] | undefined {
  const [before, building] = [steps.slice(0, first), steps.slice(first, last + 1)];
  const all = allSteps(building);
  const fold = new Fold(cx, "as added", span, { chance: !all.some(isFused), extremes });
  const [scope, bounds] = [new Scope(fold), cx.ranges.slots[list]!];
  fold.admit(bounds);
  scope.recall(before);
  scope.forget(effectsOfAll(building).writes);
  scope.streams.set(list, { shown: ONE, size, inOrder, from: [], bounds });
  const later = withReadingsFolded(fold, scope, steps.slice(last + 1), ahead, [list]);
  const each = [...fold.each, ...fold.closing];
  const places = all.filter((step) => step.do === "append" && step.slot === list).length;
  if (!later || places * allSteps(each).length > MOST_STEPS) return undefined;
  const read = (block: readonly Step[]): Step[] =>
    block.flatMap((step) =>
      step.do === "append" && step.slot === list ? [set(fold.face, step.value), ...each] : [withBlocks(step, read)],
    );
  cx.speculated ||= fold.speculates;
  return [...before, ...fold.start, ...read(building), ...fold.end, ...later];
}

class Folder {
  constructor(
    private readonly cx: Rewriting,
    private readonly span: Span,
  ) {}

  block(original: readonly Step[], ahead: Ahead): readonly Step[] {
    // A player sees the dice themselves, and none sooner or later than they are thrown, so nothing moves past a choice.
    const parts: (readonly Step[])[] = [];
    for (let [end, later] = [original.length, ahead]; end > 0;) {
      const choice = original.findLastIndex((step, at) => at < end && effectsOf(step).chooses);
      const start = Math.min(choice + 1, end - 1);
      const part = original.slice(start, end);
      parts.push(this.inside(start === choice ? part : this.between(part, later), later));
      if ((end = start) > 0) later = aheadOf(parts.at(-1)!, later);
    }
    return parts.reverse().flat();
  }

  private between(original: readonly Step[], ahead: Ahead): readonly Step[] {
    let steps = original;
    if (this.cx.bold)
      for (let at = steps.length - 1; at >= 0; at--)
        steps = (isPool(steps[at]!) ? withPoolMapped : askedInBranches)(this.cx, steps, at, ahead) ?? steps;
    const tried = new Set<Step>();
    for (let at = 0; at < steps.length; at++) {
      const step = steps[at]!;
      if (tried.has(step) || !makesList(step)) continue;
      tried.add(step);
      const folded = this.list(steps, at, ahead);
      if (folded) [steps, at] = [folded, -1];
    }
    return steps;
  }

  /** In a fused block only the turns of a list are left to go into, which lie `deeper` by a block or two. */
  private inside(steps: readonly Step[], ahead: Ahead, deeper = 0): readonly Step[] {
    const wanted = (step: Step): boolean => effectsOf(step).chance && allSteps([step]).some(makesList);
    return withBlocksAhead(steps, ahead, wanted, (block, within, step) => {
      const by = step.do === "block" ? step.fused?.by : undefined;
      const left = by === "faces" ? 2 : by ? 1 : deeper;
      return left > 0 ? this.inside(block, within, left - 1) : this.block(block, within);
    });
  }

  private list(steps: readonly Step[], at: number, ahead: Ahead): readonly Step[] | undefined {
    const [{ cx }, step] = [this, steps[at]!];
    if (!cx.bold) return this.byFace(steps, at, ahead);
    if (isHand(step)) return withDeckMapped(cx, steps, at, ahead) ?? this.byFace(steps, at, ahead);
    const built = isPool(step) ? this.dieByDie(steps, at) : steps;
    const builder = built && builderAt(built, at);
    if (!isPool(step) && !builder?.chance) return undefined;
    const asAdded = (extremes: boolean): Step[] | undefined =>
      builder && foldedAsAdded(cx, built, builder, ahead, { inOrder: !isPool(step), extremes, span: this.span });
    return asAdded(false) ?? this.byFace(steps, at, ahead) ?? asAdded(true) ?? this.listed(steps, at, ahead);
  }

  /** Worth a try only for a pool that some loop may go through. */
  private dieByDie(steps: readonly Step[], at: number): Step[] | undefined {
    const roll = steps[at] as Roll;
    const looped = loopReadings(steps.slice(at + 1), new Set([roll.slot])).has("item");
    const built = looped ? builtDieByDie(this.cx, roll) : undefined;
    return built && steps.toSpliced(at, 1, ...built);
  }

  private byFace(steps: readonly Step[], at: number, ahead: Ahead): Step[] | undefined {
    const { cx, span } = this;
    const source = sourceAt(cx, steps, at, ahead);
    if (!source) return undefined;
    const tied = tiedTo(cx, steps, at).flatMap((place) => sourceAt(cx, steps, place, ahead) ?? []);
    const together = tied.length > 0 ? foldedByFace(cx, steps, [source, ...tied], ahead, span) : undefined;
    return together ?? foldedByFace(cx, steps, [source], ahead, span);
  }

  /** A list that must be held, but not in its order, is still best made all at once. */
  private listed(steps: readonly Step[], at: number, ahead: Ahead): Step[] | undefined {
    const source = opensList(steps[at]!) ? sourceAt(this.cx, steps, at, ahead) : undefined;
    if (!source || this.cx.ordered.has(source.lists[0]!.slot)) return undefined;
    const block: Step = { do: "block", label: NO_LABEL, fused: { by: "listed" }, body: source.steps };
    return steps.flatMap((step) =>
      step === source.steps.at(-1) ? [block] : source.steps.includes(step) ? [] : [step],
    );
  }
}

export function withListsFolded(cx: Rewriting, original: readonly Step[], ahead: Ahead): readonly Step[] {
  const steps = cx.bold ? spelledOut(cx, original) : original;
  const all = allSteps(steps);
  const chance = all.find((step) => step.do === "roll" || step.do === "draw" || step.do === "flip");
  if (!chance || !all.some(makesList)) return original;
  if (cx.bold) cx.ordered = slotsReadInOrder(steps);
  return new Folder(cx, chance.span).block(steps, ahead);
}
