// Turns a sliced program into stages, each of which carries a set of weighted states one piece further.
import type { Site } from "../../ir/arithmetic.js";
import { ONWARD, type Execute } from "../../ir/interpret.js";
import { effectsOf, liveBefore, withExit, type Live, type LiveAtExits } from "../../ir/liveness.js";
import { grouped, unsolved, type Loop, type Step, type StepOf } from "../../ir/program.js";
import { describe, same } from "../../ir/values.js";
import { allSteps, splitAtCounter } from "../../ir/walk.js";
import { listed } from "../../source/words.js";
import { Chance } from "../dice/chance.js";
import { Gathered, type Spread } from "../dice/die.js";
import { Fused } from "../faces/fused.js";
import { isFused } from "../fusion.js";
import { Chain, takeTurn, type Turn } from "../loops/chain.js";
import { MomentChain, NeedsValues } from "../loops/moments.js";
import { advance, pour, type Move } from "./advance.js";
import {
  loopStage,
  outcomesFrom,
  presentState,
  regionOf,
  rememberedOutcomes,
  rememberedStage,
  type Region,
} from "./region.js";
import { States, UNRESOLVED, type Exits, type Outcomes, type Pass, type Stage } from "./states.js";
import { ManyCounts, NeedsFloats } from "./weights.js";

/** How some steps can turn out from the state in the slots. Each outcome adds to its first few slots, and sets the rest. */
export interface Transition<W> {
  readonly outcomes: () => Outcomes<W>;
  readonly counters: readonly Site[];
}

/** Plain steps are this many times cheaper than merging a state. */
const STEPS_PER_UNIT = 4;

/** Solving for a mean and a spread costs about as much as having this many counts for each state. */
const MOST_COUNTS = 4;

const FEW_TURNS = 3;

const isPlain = (step: Step): boolean => !effectsOf(step).chance && !effectsOf(step).records;

const FEW_STEPS = 4;

/** A few sums after a branch are cheaper to take on each of its ways than in a stage of their own. */
function withTailInside(head: Step | undefined, tail: readonly Step[]): [Step | undefined, readonly Step[]] {
  if (head?.do !== "if" || tail.length > FEW_STEPS || tail.some((step) => step.do !== "set")) return [head, tail];
  return [{ ...head, yes: [...head.yes, ...tail], no: [...head.no, ...tail] }, []];
}

export class Stages<W> {
  /** What each `record` step saw. Its `unresolved` is the chance that had been cut off by then. */
  readonly recordings = new Map<number, Spread<W>>();
  private readonly chance: Chance<W>;
  private readonly fused: Fused<W>;

  constructor(private readonly pass: Pass<W>) {
    this.chance = new Chance(pass);
    this.fused = new Fused(pass, this.chance, (steps, after) => this.transition(steps, after, new Map()).outcomes);
  }

  /** The odds of some steps one state at a time, for a caller that follows the states itself. */
  transition(steps: readonly Step[], after: Live, exits: LiveAtExits): Transition<W> {
    const region = regionOf(this.pass, steps, after, exits);
    const outcomes = rememberedOutcomes(this.pass, region, this.sequence(steps, region.after, region.exits));
    return { outcomes, counters: [...region.counters.values()] };
  }

  /** The states that it gives have `after` as their layout, in that order. */
  sequence(steps: readonly Step[], after: Live, exits: LiveAtExits): Stage<W> {
    const stages: Stage<W>[] = [];
    let live = after;
    for (let end = steps.length; end > 0 || stages.length === 0;) {
      let start = end;
      while (start > 0 && isPlain(steps[start - 1]!)) start--;
      const [head, plain] = withTailInside(steps[start - 1], steps.slice(start, end));
      const onward = { tail: this.tail(plain), layout: [...live] };
      live = liveBefore(plain, live, exits);
      stages.push(head ? this.stage(head, live, exits, onward) : this.plainly(onward));
      if (head) live = liveBefore([head], live, exits);
      end = start - 1;
    }
    stages.reverse();
    return stages.length === 1
      ? stages[0]!
      : (states, sinks) => stages.reduce((carried, stage) => stage(carried, sinks), states);
  }

  private tail(steps: readonly Step[]): Execute | undefined {
    if (steps.length === 0) return undefined;
    const { interpreter, budget } = this.pass;
    const run = interpreter.sequence(steps);
    const size = allSteps(steps).length;
    return (slots) => {
      interpreter.begin();
      const left = run(slots);
      if (interpreter.steps > 0 || size > 8)
        budget.spend((size / 4 + interpreter.steps * (1 + size / 8)) / STEPS_PER_UNIT);
      return left;
    };
  }

  private moving(outcomesOf: Move<W>["outcomesOf"], onward: Omit<Move<W>, "outcomesOf">): Stage<W> {
    const move = { ...onward, outcomesOf };
    return (states, exits) => advance(this.pass, states, move, exits);
  }

  /** A move with no chance in it. States that it would leave as they are need not be merged again. */
  private plainly(onward: Omit<Move<W>, "outcomesOf">): Stage<W> {
    const stage = this.moving(this.chance.certainty, onward);
    if (onward.tail) return stage;
    return (states, exits) => (same(states.layout, onward.layout) ? states : stage(states, exits));
  }

  /** The outcomes of a step that is a single roll, flip or draw, or a fused block. */
  private source(step: Step, after: Live): (() => Outcomes<W>) | undefined {
    if (step.do === "roll") return this.chance.roll(step, after.has(step.slot));
    if (step.do === "flip") return this.chance.flip(step);
    if (step.do === "draw") return this.chance.draw(step);
    return isFused(step) ? this.fused.outcomes(step, after) : undefined;
  }

  /** The quick way to take a turn, where a loop's body has just one such step. */
  private quickTurn(body: readonly Step[], head: Live, exits: LiveAtExits): Turn<W>["take"] | undefined {
    const at = body.findIndex((step) => !isPlain(step));
    const rest = body.slice(at + 1);
    const live = liveBefore(rest, head, exits);
    const source = at >= 0 && rest.every(isPlain) ? this.source(body[at]!, live) : undefined;
    return source && takeTurn(this.pass, [...live], source, this.tail(body.slice(0, at)), this.tail(rest));
  }

  private stage(step: Step, after: Live, exits: LiveAtExits, onward: Pick<Move<W>, "tail" | "layout">): Stage<W> {
    const { pass } = this;
    const source = this.source(step, after);
    if (source) {
      const { writes } = effectsOf(step);
      const bypass = { has: (slot: number) => after.has(slot) && !writes.has(slot) };
      return this.moving(source, { ...onward, bypass });
    }
    const rest = this.plainly(onward);
    switch (step.do) {
      case "loop": {
        const region = regionOf(pass, [step], after, exits);
        return loopStage(pass, region, this.loop(step, region), onward);
      }
      case "block": {
        const region = regionOf(pass, [step], after, exits);
        const body = this.sequence(step.body, region.after, withExit(region.exits, step.label, region.after));
        return rememberedStage(pass, region, this.leavable(step.label, region.after, body), onward);
      }
      case "record":
        return this.recording(step, rest);
      case "if": {
        const branches = this.branches(step, onward.tail ? after : new Set(onward.layout), exits);
        return onward.tail ? (states, sinks) => rest(branches(states, sinks), sinks) : branches;
      }
      case "choose":
      case "consult":
        throw unsolved();
      case "roll":
      case "flip":
      case "draw":
      case "set":
      case "append":
      case "leave":
      case "show":
        throw new Error(`A ${step.do} step is a source or is plain, and needs no stage of its own.`);
    }
  }

  /** Gathers what leaves by a label with what comes out at the end. */
  private leavable(
    label: number,
    after: Live,
    body: (states: States<W>, exits: Exits<W>) => States<W> | undefined,
  ): Stage<W> {
    const layout = [...after];
    return (states, exits) => {
      const left = new States(this.pass, layout);
      const fell = body(states, new Map(exits).set(label, left));
      if (fell && left.rows.length === 0) return fell;
      if (fell) pour(this.pass, fell, left);
      return left;
    };
  }

  private branches(step: StepOf<"if">, after: Live, exits: LiveAtExits): Stage<W> {
    const { pass } = this;
    const test = this.pass.interpreter.term(step.test);
    const ways = [step.no, step.yes].map((steps) => ({
      layout: [...liveBefore(steps, after, exits)],
      stage: this.sequence(steps, after, exits),
    }));
    return (states, sinks) => {
      const parts = ways.map(({ layout }) => new States(pass, layout, states.total));
      pass.budget.spend(2 + states.rows.length);
      for (let state = 0; state < states.rows.length; state++) {
        states.load(state);
        parts[test(pass.slots) === 0 ? 0 : 1]!.add(states.weights[state]!);
      }
      const taken = ways.flatMap(({ stage }, way) => (parts[way]!.rows.length > 0 ? [stage(parts[way]!, sinks)] : []));
      if (taken.length === 2) pour(pass, taken[1]!, taken[0]!);
      return taken[0] ?? new States(pass, [...after], states.total);
    };
  }

  private recording({ tally, value }: StepOf<"record">, rest: Stage<W>): Stage<W> {
    const { weights, slots, budget } = this.pass;
    const evaluate = this.pass.interpreter.term(value);
    return (states, exits) => {
      const seen = new Gathered(weights);
      budget.spend(states.rows.length);
      for (let state = 0; state < states.rows.length; state++) {
        states.load(state);
        seen.add(evaluate(slots), states.weights[state]!);
      }
      const unresolved = exits.get(UNRESOLVED)?.chance() ?? 0;
      this.recordings.set(tally, { values: seen.values, weights: seen.weights, total: states.total, unresolved });
      return rest(states, exits);
    };
  }

  private loop(loop: Loop, region: Region): Stage<W> {
    const { pass } = this;
    const head = new Set(region.entry);
    const exits = withExit(region.exits, loop.label, region.after);
    const counted = loop.counter !== undefined;
    // A counted loop's test and count stand apart from the rest, which then need not be worked out for each count.
    const [counting, rest] = splitAtCounter(loop);
    // Steps that do not read all that goes round the loop meet the same values again, and are worth remembering.
    // In a few turns that saves little, and it keeps states from merging within a turn.
    const brief = counted && loop.counter.turns <= FEW_TURNS;
    const recurs = regionOf(pass, rest, head, exits).keys.length < head.size - (brief ? 1 : 0);
    const body: readonly Step[] = recurs ? [...counting, grouped(rest)] : loop.body;
    let compiled: Stage<W> | undefined;
    const turn: Stage<W> = (states, sinks) => (compiled ??= this.sequence(body, head, exits))(states, sinks);
    const chainTurn = {
      span: loop.span,
      steering: region.keys,
      take:
        (counted ? undefined : this.quickTurn(loop.body, head, exits)) ??
        takeTurn(pass, [], () => outcomesFrom(pass, turn, presentState(pass, region.entry), exits)),
      layoutOf: (label: number) => (label === ONWARD ? region.entry : [...(exits.get(label) ?? [])]),
      describe: () => this.describe(region.keys),
    };
    return this.leavable(loop.label, region.after, (states, sinks) => {
      const chain = counted || this.pass.knowledge.unrolls ? undefined : this.chain(chainTurn, region, states);
      const found = chain?.explore(this.pass.knowledge.prefersMeans ? MOST_COUNTS : Infinity);
      if (this.pass.knowledge.averaged && !counted && found !== "finite") throw new NeedsValues();
      if (found === "counting" && pass.weights.exact) throw new ManyCounts();
      if (found === "finite") chain!.solve(sinks);
      else this.unroll(turn, states, sinks, !counted);
      return undefined;
    });
  }

  private chain(turn: Turn<W>, { keys, counters }: Region, entry: States<W>): Chain<W> {
    const { averaged } = this.pass.knowledge;
    if (averaged && keys.some((slot) => averaged.has(slot))) throw new NeedsValues();
    return averaged && counters.size > 0
      ? new MomentChain(this.pass, turn, entry, [...counters.keys()])
      : new Chain(this.pass, turn, entry);
  }

  /** Takes turns until no state is left or, where the loop has no bound, until too little chance is left to matter. */
  private unroll(turn: Stage<W>, entry: States<W>, exits: Exits<W>, unbounded: boolean): void {
    const { weights, cutOff } = this.pass;
    const enough = unbounded ? entry.chance() * cutOff : 0;
    for (let states = entry; states.rows.length > 0; states = turn(states, exits)) {
      if (!unbounded || states.chance() > enough) continue;
      if (weights.exact) throw new NeedsFloats();
      return pour(this.pass, states, exits.get(UNRESOLVED)!);
    }
  }

  private describe(slots: readonly number[]): string {
    const { names, labels } = this.pass.knowledge;
    const named = slots.filter((slot) => names.has(slot));
    const facts = named.map((slot) => `${names.get(slot)} is ${describe(this.pass.slots[slot]!, labels)}`);
    return listed(facts, "and", 6);
  }
}
