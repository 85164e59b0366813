// Goes through the steps that follow a fold, and hands it every reading of its lists.
import { aheadOf, aheadWithin, effectsOf, overlaps, type Ahead } from "../../ir/liveness.js";
import type { Step, StepOf, Term } from "../../ir/program.js";
import { changedOwnTerms } from "../../ir/rewrite.js";
import { withBlocks } from "../../ir/steps.js";
import { allSteps } from "../../ir/walk.js";
import { isFused } from "../fusion.js";
import { foldedLoop } from "./fold-loop.js";
import type { Fold } from "./fold.js";
import { folded } from "./readings.js";
import { asSpare, withoutUnread } from "./rewriting.js";
import type { Scope } from "./scope.js";
import { isSumOfTotals, settledAtItsFace, withTotalsKept } from "./totals.js";

class Readers {
  constructor(private readonly fold: Fold) {}

  /** `looped` says that the steps may be taken many times after one fold. */
  block(steps: readonly Step[], scope: Scope, ahead: () => Ahead, looped: boolean): Step[] {
    return steps.flatMap((step, at) => {
      const { reads, writes } = effectsOf(step);
      const touched = overlaps(reads, scope.streams) || overlaps(reads, scope.sums);
      if (step.do === "set") return this.set(step, scope, touched);
      const later = (): Ahead => aheadOf(steps.slice(at + 1), ahead());
      const rewritten = touched && !isFused(step) ? this.step(step, scope, later, looped) : step;
      scope.forget(writes);
      return rewritten;
    });
  }

  private set(step: StepOf<"set">, scope: Scope, touched: boolean): Step {
    const value = touched ? this.term(step.value, scope) : step.value;
    const [stream, sum] = touched ? [scope.streamOf(value), isSumOfTotals(this.fold, value)] : [];
    scope.assign(step.slot, value);
    if (stream) scope.streams.set(step.slot, stream);
    if (sum) scope.sums.set(step.slot, value);
    return stream || sum ? asSpare({ ...step, value }) : value === step.value ? step : { ...step, value };
  }

  private step(step: Step, scope: Scope, ahead: () => Ahead, looped: boolean): Step | Step[] {
    if (step.do === "loop") {
      const { chance, records } = effectsOf(step);
      // A loop with chance in it is moved only if it is then taken as often as before, and is sure to end.
      const moves =
        !chance ||
        (this.fold.takes.chance && !looped && allSteps([step]).every((each) => each.do !== "loop" || each.counter));
      const steps =
        step.counter && moves && !records && this.fold.cx.bold && foldedLoop(this.fold, scope, step, ahead());
      if (steps) return steps;
      scope.forget(effectsOf(step).writes);
    }
    const within = (): Ahead => aheadWithin(step, ahead());
    return withBlocks(
      changedOwnTerms(step, (term) => this.term(term, scope)),
      (block) => this.block(block, scope.fork(), within, looped || step.do === "loop"),
    );
  }

  private term(term: Term, scope: Scope): Term {
    if (term.op === "value") return term;
    if (term.op === "slot") return scope.sums.get(term.slot) ?? term;
    const args = term.args.map((arg) => this.term(arg, scope));
    const rebuilt = args.every((arg, at) => arg === term.args[at]) ? term : { ...term, args };
    const read = (rebuilt.op === "pick" ? undefined : folded(this.fold, scope, rebuilt)) ?? (rebuilt as Term);
    return (read !== term && settledAtItsFace(this.fold, read)) || read;
  }
}

/** The steps that follow a fold, once it has taken their readings. Gives `undefined` if they still need a list in `gone`. */
export function withReadingsFolded(
  fold: Fold,
  scope: Scope,
  later: readonly Step[],
  ahead: Ahead,
  gone: readonly number[],
): Step[] | undefined {
  const rewritten = new Readers(fold).block(later, scope, () => ahead, false);
  const { steps, needed } = withoutUnread(rewritten, ahead);
  if (gone.some((slot) => needed.has(slot))) return undefined;
  return withTotalsKept(fold, steps);
}
