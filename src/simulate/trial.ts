// One trial at a time on the machine. `play` tells such a trial, the replay checks one, and the lanes hand over to one.
import { drawCount, sizeOf } from "../ir/collections.js";
import { nothingToChoose, settleDice, settleFlip, type Dice } from "../ir/dice.js";
import type { Evaluate } from "../ir/interpret.js";
import { END, Machine } from "../ir/machine/machine.js";
import type { Choose, Draw, Flip, Program, Roll, Step } from "../ir/program.js";
import { isChance, termsOf } from "../ir/steps.js";
import { same, type Bag, type List, type Value } from "../ir/values.js";
import { ITEMS_PER_STEP } from "../source/limits.js";
import type { Stream } from "./stream.js";
import { kindAt, throwDice } from "./throws.js";

/** Whatever decides a trial's throws, draws and choices. Places count from 0. */
export interface Luck {
  die(step: Roll, dice: Dice): number;
  flip(step: Flip, hits: number, of: number): boolean;
  /** The place of a kind of token, in a bag that has something left. */
  draw(step: Draw, bag: Bag): number;
  choose(step: Choose, options: List, slots: List): number;
}

/** Hears of each roll, flip, draw, choice and record once it is done, and of each `set` that has something to tell. */
export type Watcher = (step: Step, value: Value, slots: List) => void;

export function luckOf(stream: Stream): Luck {
  return {
    die: (_, { sides }) => stream.below(sides),
    flip: (_, hits, of) => stream.below(of) < hits,
    draw: (_, bag) => kindAt(bag.counts, stream.below(sizeOf(bag))),
    choose: (_, options) => stream.below(options.length),
  };
}

/** A back end's account of one trial's throws: for a die, the place of its face; for a flip, 1 or 0; for a draw, the token. */
export interface Thrown {
  readonly throws: Value[];
  /** How the back end writes a token. */
  readonly codeOf: (token: Value) => Value;
}

/** Goes through a back end's throws, and then takes `later` ones. If it `keeps` those, they are added to the account. */
export function luckFrom(
  { throws, codeOf }: Thrown,
  later: Luck,
  keeps = false,
): Luck & { readonly unused: () => number } {
  let used = 0;
  const next = (fresh: () => Value): Value => (keeps ? (throws[used++] ??= fresh()) : (throws[used++] ?? fresh()));
  return {
    die: (step, dice) => next(() => later.die(step, dice)) as number,
    flip: (step, hits, of) => next(() => Number(later.flip(step, hits, of))) === 1,
    draw(step, bag) {
      const code = next(() => codeOf(bag.tokens[later.draw(step, bag)]!));
      return bag.tokens.findIndex((token) => same(codeOf(token), code));
    },
    choose: (step, options, slots) => later.choose(step, options, slots),
    unused: () => throws.length - used,
  };
}

export class TrialRunner {
  readonly machine: Machine;
  private readonly terms = new Map<Step, Evaluate[]>();

  constructor(
    private readonly program: Program,
    tells = false,
  ) {
    const stopsAt = (step: Step): boolean =>
      isChance(step) ||
      step.do === "record" ||
      (step.do === "set" && (step.choice !== undefined || (tells && !!step.tell)));
    this.machine = new Machine(program, stopsAt);
  }

  /** Gives the slots as the trial ends. */
  play(luck: Luck, watch: Watcher): List {
    const { machine } = this;
    const slots: Value[] = [];
    machine.interpreter.begin();
    for (let place = machine.run(machine.start, slots); place !== END;) {
      const { step, next } = machine.stops[place]!;
      if (!this.terms.has(step))
        this.terms.set(
          step,
          termsOf(step).map((term) => machine.interpreter.term(term)),
        );
      const value = this.outcome(
        step,
        this.terms.get(step)!.map((term) => term(slots)),
        slots,
        luck,
      );
      if ("slot" in step) slots[step.slot] = value;
      watch(step, value, slots);
      place = machine.run(next, slots);
    }
    return slots;
  }

  /** `values` are those of the step's own terms. */
  private outcome(step: Step, values: List, slots: Value[], luck: Luck): Value {
    if (!("span" in step) || step.do === "loop" || step.do === "show") return values[0]!;
    const site = { span: step.span, labels: this.program.labels };
    switch (step.do) {
      case "roll": {
        const dice = settleDice(site, step, values);
        this.machine.interpreter.steps += Math.floor(dice.count / ITEMS_PER_STEP);
        return throwDice(site, step, dice, values, () => luck.die(step, dice));
      }
      case "flip":
        return Number(luck.flip(step, ...settleFlip(site, values[0]!)));
      case "choose": {
        const options = values[1] as List;
        if (options.length === 0) throw nothingToChoose(step);
        return options[luck.choose(step, options, slots)]!;
      }
      case "consult": {
        const adviser = this.program.adviser!;
        step.shows.forEach(({ column }, at) => adviser.show(column, values[step.args.length + at]!));
        return (adviser[step.asks] as (...args: List) => number).apply(adviser, values.slice(0, step.args.length));
      }
      case "draw": {
        const counts = [...(values[0] as Bag).counts];
        const bag = (slots[step.bag] = { tokens: (values[0] as Bag).tokens, counts });
        const length = drawCount({ ...site, subject: step.subject }, sizeOf(bag), values[1] ?? 1);
        const drawn = Array.from({ length }, () => {
          const kind = luck.draw(step, bag);
          counts[kind]!--;
          return bag.tokens[kind]!;
        });
        return step.count ? drawn : drawn[0]!;
      }
    }
  }
}
