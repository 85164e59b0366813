// The outcomes of the blocks that the passes have marked as fused.
import { drawCount, sizeOf } from "../../ir/collections.js";
import { settleDice, type Dice } from "../../ir/dice.js";
import { inputsOf, type Live } from "../../ir/liveness.js";
import { inSlot, type Block, type Draw, type Roll, type Step, type StepOf, type Term } from "../../ir/program.js";
import { rollTerms, stepsInside, termsOf } from "../../ir/steps.js";
import { DistinctValues } from "../../ir/value-index.js";
import type { Bag, List } from "../../ir/values.js";
import type { Chance } from "../dice/chance.js";
import { spreadOfDie } from "../dice/die.js";
import { handfulOf } from "../dice/handful.js";
import { listHandful } from "../dice/pool.js";
import { spreadOfRanges } from "../dice/sums.js";
import type { Sweep } from "../fusion.js";
import type { Outcomes, Pass } from "../states/states.js";
import type { DiceOrCards } from "./deal-all.js";
import { StepReader } from "./step-reader.js";
import { TurnDice, type OutcomesOf } from "./turn-dice.js";

export class Fused<W> {
  constructor(
    private readonly pass: Pass<W>,
    private readonly chance: Chance<W>,
    private readonly outcomesOf: OutcomesOf<W>,
  ) {}

  outcomes({ body, fused }: Block, after: Live): () => Outcomes<W> {
    switch (fused!.by) {
      case "faces":
        return this.faces(body, fused!.sweep, after);
      case "listed":
        return this.listed(body);
      case "ranges":
        return this.ranges(body, fused!.total, after);
    }
  }

  private faces(body: readonly Step[], plan: Sweep, after: Live): () => Outcomes<W> {
    const { pass, chance } = this;
    const sources = body.slice(0, -1).map(stepsInside);
    // The first steps only stand for the dealing, so that the other passes see what depends on what.
    const steps = stepsInside(body.at(-1)!).slice(1 + plan.lists.length);
    const reader = new StepReader(pass, plan, steps, after);
    const makers = sources.map((source) => this.source(source));
    const termsFor = (source: readonly Step[]): readonly Term[] =>
      source[0]!.do === "set" ? [...inputsOf(source)].map(inSlot) : source.flatMap(termsOf);
    return chance.remembered([...reader.inputs.map(inSlot), ...sources.flatMap(termsFor)], () => {
      const spread = reader.read(makers.map((make) => make()));
      return chance.outcomes(reader.results, spread.values as List[], spread);
    });
  }

  /** A roll's dice, for the state in the pass's slots. */
  private settled(roll: Roll): () => Dice {
    const site = this.chance.site(roll);
    const terms = rollTerms(roll).map((term) => this.pass.interpreter.term(term));
    const values = (): List => terms.map((term) => term(this.pass.slots));
    return () => settleDice(site, roll, values());
  }

  private source(steps: readonly Step[]): () => DiceOrCards<W> {
    const { pass, chance } = this;
    const [first] = steps;
    if (first!.do === "roll") {
      const [site, settle] = [chance.site(first), this.settled(first)];
      return () => {
        const dice = settle();
        const die = spreadOfDie(pass, site, { ...dice, count: dice.count || 1 });
        return handfulOf(pass, die, dice, first.keep !== undefined);
      };
    }
    if (first!.do === "draw") {
      const draws = (steps as readonly Draw[]).map((draw) => ({
        site: { ...chance.site(draw), subject: draw.subject },
        count: pass.interpreter.term(draw.count!),
      }));
      return () => {
        const deck = pass.slots[first.bag] as Bag;
        let left = sizeOf(deck);
        const sizes = draws.map(({ site, count }) => left - (left -= drawCount(site, left, count(pass.slots))));
        return { deck, sizes };
      };
    }
    const turns = new TurnDice(pass, steps, this.outcomesOf);
    return () => turns.handful(turns.counted());
  }

  /** Lists that are made of the same dice are worked out once, whatever led to those. */
  private listed(body: readonly Step[]): () => Outcomes<W> {
    const { pass, chance } = this;
    const turns = new TurnDice(pass, body, this.outcomesOf);
    const [mixes, known] = [new DistinctValues(), [] as Outcomes<W>[]];
    return chance.remembered([...inputsOf(body)].map(inSlot), () => {
      const counts = turns.counted();
      return (known[mixes.numberOf(counts)] ??= chance.setting(turns.list, listHandful(pass, turns.handful(counts))));
    });
  }

  private ranges(body: readonly Step[], total: number, after: Live): () => Outcomes<W> {
    const { pass, chance } = this;
    const rolls = body.filter((step) => step.do === "roll");
    const questions = body.filter((step): step is StepOf<"set"> => step.do === "set" && step.slot !== total);
    const answers = questions.map(({ value }) => pass.interpreter.term(value));
    const wanted = questions.flatMap(({ slot }, at) => (after.has(slot) ? [at] : []));
    const layout = wanted.map((at) => questions[at]!.slot);
    const throws = rolls.map((roll) => this.settled(roll));
    return chance.remembered([...rolls.flatMap(rollTerms), ...[...inputsOf(body)].map(inSlot)], () => {
      const dice = throws.map((settle) => settle()).flatMap(({ count, sides }) => Array<number>(count).fill(sides));
      const ranges = spreadOfRanges(pass, dice, (sum) => {
        pass.slots[total] = sum;
        return answers.map((answer) => answer(pass.slots));
      });
      const rows = ranges.values.map((all) => wanted.map((at) => (all as List)[at]!));
      return chance.outcomes(layout, rows, ranges);
    });
  }
}
