// A list that is built by independent iterations is a pool of dice, with one die for each iteration.
import { ONWARD } from "../../ir/interpret.js";
import { effectsOf, type Live } from "../../ir/liveness.js";
import type { Step, StepOf } from "../../ir/program.js";
import { stepsInside } from "../../ir/steps.js";
import type { List } from "../../ir/values.js";
import { splitAtCounter } from "../../ir/walk.js";
import { inPoolOrder, type Spread } from "../dice/die.js";
import { BLANK, mixed, type Handful } from "../dice/handful.js";
import { UNRESOLVED, type Outcomes, type Pass } from "../states/states.js";
import { sumOf } from "../states/weights.js";

/** The ways in which some steps can end from the state in the pass's slots, remembered by what they read. */
export type OutcomesOf<W> = (steps: readonly Step[], after: Live) => () => Outcomes<W>;

export class TurnDice<W> {
  readonly list: number;
  /** Every kind of die met so far, and its number by its chances and by the outcomes that it came from. */
  private readonly kinds: Spread<W>[] = [];
  private readonly byChances = new Map<string, number>();
  private readonly byOutcomes = new Map<Outcomes<W>, number>();
  private readonly parts: (() => void)[];
  private counts: number[] = [];

  /** The steps start the list, and then each is a turn, a counted loop of turns, or what such a loop needs. */
  constructor(
    private readonly pass: Pass<W>,
    steps: readonly Step[],
    private readonly outcomesOf: OutcomesOf<W>,
  ) {
    this.list = (steps[0] as StepOf<"set">).slot;
    this.parts = steps.map((step, at) => (at === 0 ? this.opening(step) : this.part(step)));
  }

  /** How many there are of each kind of die, from the state in the pass's slots. */
  counted(): readonly number[] {
    this.counts = [];
    for (const part of this.parts) part();
    return Array.from(this.counts, (count) => count ?? 0);
  }

  handful(counts: readonly number[]): Handful<W> {
    const kinds = this.kinds.filter((_, kind) => counts[kind]);
    return mixed(this.pass, kinds, counts.filter(Boolean));
  }

  /** Each item that the list starts with is a die with a single face. */
  private opening(step: Step): () => void {
    const [{ slots, weights }, items] = [this.pass, this.pass.interpreter.term((step as StepOf<"set">).value)];
    return () => {
      for (const item of items(slots) as List)
        this.add(this.kindOf({ values: [item], weights: [weights.one], total: weights.one, unresolved: 0 }));
    };
  }

  private part(step: Step): () => void {
    const { pass } = this;
    if (step.do === "block") return this.turn(stepsInside(step), step);
    const [counting, rest] = step.do === "loop" ? splitAtCounter(step) : [[step], []];
    const count = pass.interpreter.sequence(counting);
    if (step.do !== "loop") return () => void count(pass.slots);
    const turn = this.turn(rest);
    return () => {
      while (count(pass.slots) === ONWARD) turn();
    };
  }

  /** The steps before its first chance are simply taken, so that turns which differ only in those share their odds. */
  private turn(steps: readonly Step[], block?: Step): () => void {
    const { pass } = this;
    const plain = steps.findIndex((step) => step.do !== "set" || effectsOf(step).chance);
    const [first, rest] = block ? [[], [block]] : [steps.slice(0, plain), steps.slice(plain)];
    const [prepare, roll] = [pass.interpreter.sequence(first), this.branched(rest)];
    return () => {
      pass.budget.spend(1);
      pass.interpreter.begin();
      prepare(pass.slots);
      roll();
    };
  }

  /** A branch that opens a turn, as in `if x == 1 then d6 else x`, is taken first too, and for the same reason. */
  private branched(steps: readonly Step[]): () => void {
    const [[branch, ...rest], { interpreter, slots }] = [steps, this.pass];
    if (branch?.do !== "if") return this.rolled(steps);
    const test = interpreter.term(branch.test);
    const ways = [branch.no, branch.yes].map((way) => this.rolled([...way, ...rest]));
    return () => ways[test(slots) === 0 ? 0 : 1]!();
  }

  private rolled(steps: readonly Step[]): () => void {
    const { pass, list } = this;
    const outcomesNow = this.outcomesOf(steps, new Set([list]));
    return () => {
      pass.slots[list] = BLANK;
      const outcomes = outcomesNow();
      if (!this.byOutcomes.has(outcomes)) this.byOutcomes.set(outcomes, this.kindOf(this.dieOf(outcomes)));
      this.add(this.byOutcomes.get(outcomes)!);
    };
  }

  private dieOf({ endings, total }: Outcomes<W>): Spread<W> {
    const { weights } = this.pass;
    const [onward, lost] = [ONWARD, UNRESOLVED].map((label) => endings.find((ending) => ending.label === label));
    const place = onward!.layout.indexOf(this.list);
    const faces = onward!.rows.map((row) => (row[place] as List | undefined)?.[0] ?? BLANK);
    // In floats the ways of many dice are kept in range by making each one's total 1.
    const unit = weights.exact ? weights.one : total;
    const chances = onward!.weights.map((weight) => weights.over(weight, unit));
    const unresolved = lost ? weights.chance(sumOf(weights, lost.weights), total) : 0;
    return { ...inPoolOrder(faces, chances), total: weights.over(total, unit), unresolved };
  }

  private kindOf(die: Spread<W>): number {
    const key = `${JSON.stringify(die.values)} ${die.weights.join()}`;
    if (!this.byChances.has(key)) this.byChances.set(key, this.kinds.push(die) - 1);
    return this.byChances.get(key)!;
  }

  private add(kind: number): void {
    this.counts[kind] = (this.counts[kind] ?? 0) + 1;
  }
}
