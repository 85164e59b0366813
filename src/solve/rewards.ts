// A name that only ever goes into the goals as part of a sum need not be part of a position: whatever is added to it is
// a reward on the way. So `wants least turns` has finitely many positions, though the count has no bound.
import { add, divide, multiply, type Site } from "../ir/arithmetic.js";
import { RangeAnalysis } from "../ir/bounds/range-analysis.js";
import { overlaps } from "../ir/liveness.js";
import { constant, inSlot, set, type Game, type Operation, type Step, type StepOf, type Term } from "../ir/program.js";
import { slotsWritten, termsOf } from "../ir/steps.js";
import { isLabel, same, type Value } from "../ir/values.js";
import { allSteps, argsOf, slotsRead } from "../ir/walk.js";

/** For each such slot, what one more of it is worth to each player from some point on. */
export type Weights = ReadonlyMap<number, readonly Value[]>;

export interface Rewarded {
  readonly steps: readonly Step[];
  /** At each choice, by its slot. */
  readonly weights: ReadonlyMap<number, Weights>;
}

type WeightsAtExits = ReadonlyMap<number, Weights | undefined>;
type Rewritten = [steps: Step[], before: Weights | undefined];

interface Linear {
  readonly parts: readonly (readonly [slot: number, factor: Value])[];
  readonly rest: Term;
}

class Rewarder {
  readonly weights = new Map<number, Weights>();
  /** Whether a slot has proved not to be a plain total, so that all must be done again. */
  demoted = false;

  constructor(
    private readonly totals: Set<number>,
    private readonly rewards: readonly number[],
    private readonly site: Site,
  ) {}

  /** Works backward. Weights that are not known yet, at the end of a loop's first turn, agree with any. */
  block(steps: readonly Step[], after: Weights | undefined, exits: WeightsAtExits): Rewritten {
    const rewritten: Step[][] = [];
    let weights = after;
    for (const step of steps.toReversed()) {
      const [own, before] = this.step(step, weights, exits);
      rewritten.push(own);
      weights = before;
    }
    return [rewritten.toReversed().flat(), weights];
  }

  private step(step: Step, after: Weights | undefined, exits: WeightsAtExits): Rewritten {
    if (step.do === "set" && this.totals.has(step.slot)) return this.total(step, after);
    this.demote(slotsRead(termsOf(step)));
    if (step.do === "choose" && after) this.weights.set(step.slot, after);
    if (step.do === "leave") return [[step], exits.get(step.label)];
    if (step.do === "if") {
      const [[yes, ifYes], [no, ifNo]] = [this.block(step.yes, after, exits), this.block(step.no, after, exits)];
      return [[{ ...step, yes, no }], this.agreed(ifYes, ifNo)];
    }
    if (step.do !== "block" && step.do !== "loop") return [[step], after];
    const inner = new Map(exits).set(step.label, after);
    const atEnd = step.do === "loop" ? this.block(step.body, undefined, inner)[1] : after;
    const [body, before] = this.block(step.body, atEnd, inner);
    return [[{ ...step, body }], step.do === "loop" ? this.agreed(atEnd, before) : before];
  }

  private total({ slot, value }: StepOf<"set">, after: Weights | undefined): Rewritten {
    const [{ site }, { parts, rest }, own] = [this, this.linear(value), after?.get(slot)];
    if (!after || !own) return [[], after];
    const before = new Map(after);
    before.delete(slot);
    for (const [part, factor] of parts) {
      const sum = own.map((weight, player) =>
        add(site, before.get(part)?.[player] ?? 0, multiply(site, weight, factor)),
      );
      if (sum.some((weight) => weight !== 0)) before.set(part, sum);
      else before.delete(part);
    }
    const earned = own.flatMap((weight, player): Step[] => {
      if (weight === 0 || (rest.op === "value" && rest.value === 0)) return [];
      const [reward, amount] = [this.rewards[player]!, weight === 1 ? rest : this.term("*", rest, constant(weight))];
      return [set(reward, this.term("+", inSlot(reward), amount))];
    });
    return [earned, before];
  }

  private term(op: Operation, ...args: Term[]): Term {
    return { op, args, span: this.site.span };
  }

  private linear(term: Term): Linear {
    if (term.op === "slot" && this.totals.has(term.slot)) return { parts: [[term.slot, 1]], rest: constant(0) };
    const read = slotsRead([term]);
    if (!overlaps(read, this.totals)) return { parts: [], rest: term };
    const [a, b] = argsOf(term) as [Term, Term?];
    const scaled = (of: Term, by: Value): Linear => {
      const { parts, rest } = this.linear(of);
      return {
        parts: parts.map(([slot, factor]) => [slot, multiply(this.site, factor, by)]),
        rest: this.term("*", rest, constant(by)),
      };
    };
    if (term.op === "+" || term.op === "-") {
      const [left, right] = [this.linear(a), term.op === "+" ? this.linear(b!) : scaled(b!, -1)];
      return { parts: [...left.parts, ...right.parts], rest: { ...term, op: "+", args: [left.rest, right.rest] } };
    }
    const isNumber = (side: Term | undefined): side is Extract<Term, { op: "value" }> =>
      side?.op === "value" && !isLabel(side.value);
    if (term.op === "*" && isNumber(a)) return scaled(b!, a.value);
    if (term.op === "*" && isNumber(b)) return scaled(a, b.value);
    if (term.op === "/" && isNumber(b) && b.value !== 0) return scaled(a, divide(this.site, 1, b.value));
    this.demote(read);
    return { parts: [], rest: term };
  }

  /** A slot must be worth the same whichever way the trial goes on. */
  private agreed(a: Weights | undefined, b: Weights | undefined): Weights | undefined {
    if (!a || !b) return a ?? b;
    this.demote([...a.keys(), ...b.keys()].filter((slot) => !same(a.get(slot) ?? [], b.get(slot) ?? [])));
    return a;
  }

  private demote(slots: Iterable<number>): void {
    for (const slot of slots) this.demoted = this.totals.delete(slot) || this.demoted;
  }
}

/**
 * Rewrites some steps to add to the `rewards`, one slot for each player, whatever goes towards that player's goal. More
 * is then always better. The slots after those are used in working it out.
 */
export function withRewards(
  steps: readonly Step[],
  { players }: Game,
  ranges: RangeAnalysis,
  rewards: readonly number[],
  site: Site,
): Rewarded {
  const goals = players.map(({ goal }, at) => set(rewards.at(-1)! + 1 + at, inSlot(goal)));
  const all = allSteps([...steps, ...goals]);
  const isNumber = (slot: number): boolean =>
    [ranges.slots[slot]].every((bounds) => !bounds?.label && !bounds?.item && !bounds?.held);
  const totals = new Set(all.flatMap(slotsWritten).filter(isNumber));
  for (const step of all) if (step.do !== "set") for (const slot of slotsWritten(step)) totals.delete(slot);
  const atEnd = new Map(
    goals.map(({ slot }, at) => [slot, players.map(({ sign }, player) => (player === at ? sign : 0))]),
  );
  for (;;) {
    const rewarder = new Rewarder(totals, rewards, site);
    const [rewritten] = rewarder.block([...steps, ...goals], atEnd, new Map());
    if (!rewarder.demoted) return { steps: rewritten, weights: rewarder.weights };
  }
}
