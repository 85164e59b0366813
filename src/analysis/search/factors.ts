// What a search can vary. A factor is one army, or one other input, or several whose ranges hang on each other.
import type { Armies, Settled, Varying } from "../../compile/index.js";
import { isLabel } from "../../ir/values.js";
import type { Sparse } from "../../math/least-squares.js";
import type { Stream } from "../../simulate/stream.js";
import { fault } from "../../source/fault.js";
import type { Axis, Clauses } from "../../syntax/tree.js";
import { keysReadBy } from "../../syntax/walk.js";
import { areWhole, spanOf } from "../run/templates.js";
import type { Scenario } from "../scenario.js";
import { Lists } from "./lists.js";

/** For an army, a count for each unit. Otherwise just the place among the choices. */
export type Choice = readonly number[];
/** A choice for each factor. */
export type Point = readonly Choice[];
export type Setting = readonly [key: string, value: Settled];

const MOST_TIED = 500;

export interface Factor {
  /** The inputs that it sets, as they are spelt. */
  readonly names: readonly string[];
  /** Those of them that can be parameters. */
  readonly varying: Varying;
  /** `null` where there are too many choices to count. */
  readonly count: number | null;
  /** How many features there are. */
  readonly width: number;
  /** Every choice, unless there are more than `most`. */
  all(most: number): readonly Choice[] | undefined;
  random(stream: Stream): Choice;
  /** The extremes, which picking at random seldom hits. */
  corners(stream: Stream): Choice[];
  near(choice: Choice, stream: Stream): Choice;
  /** Numbers from about 0 to 1, by which like choices look alike. */
  features(choice: Choice): Sparse;
  settings(choice: Choice): readonly Setting[];
}

class Listed implements Factor {
  readonly varying: Varying;
  readonly count: number;
  readonly width: number;
  /** Whether neighbours in the list are alike. */
  private readonly ordered: boolean;

  constructor(
    readonly names: readonly string[],
    private readonly choices: readonly (readonly Setting[])[],
  ) {
    const [[key], values] = [choices[0]![0]!, choices.map(([first]) => first![1])];
    this.ordered = names.length === 1 && values.every(({ value, kind }) => kind.is === "single" && !isLabel(value));
    this.varying = new Map(this.ordered && areWhole(values) && !key.includes(".") ? [[key, spanOf(values)]] : []);
    this.count = choices.length;
    this.width = this.ordered ? 1 : Math.min(this.count, 50);
  }

  all(most: number): Choice[] | undefined {
    return this.count <= most ? this.choices.map((_, at) => [at]) : undefined;
  }

  random(stream: Stream): Choice {
    return [stream.below(this.count)];
  }

  corners(): Choice[] {
    return this.ordered ? [[0], [this.count - 1]] : [];
  }

  near([at]: Choice, stream: Stream): Choice {
    if (!this.ordered) return this.random(stream);
    const stride = 1 + stream.below(stream.below(2) ? 1 : Math.ceil(this.count / 4));
    return [Math.max(0, Math.min(this.count - 1, at! + (stream.below(2) ? stride : -stride)))];
  }

  features([at]: Choice): Sparse {
    return this.ordered ? [[0, at! / this.count]] : [[at! % this.width, 1]];
  }

  settings([at]: Choice): readonly Setting[] {
    return this.choices[at!]!;
  }
}

/** The lists that an input goes through, where it is an army and the question names none of its own. */
export function armiesIn({ name, values }: Axis, { compiler }: Scenario): Armies | undefined {
  const { input } = compiler.settable(name.text, name.span);
  return values || !input ? undefined : compiler.armiesOf(input);
}

/** A factor for each input, in order. Those whose ranges read one another are one factor, at the end. */
export function factorsOf(axes: readonly Axis[], clauses: Clauses, start: Scenario): Factor[] {
  const { compiler } = start;
  start.refuseRepeats([...axes, ...clauses.with].map(({ name }) => name));
  const reads = (axis: Axis, other: Axis): boolean => {
    const { input } = compiler.settable(axis.name.text, axis.name.span);
    const read = keysReadBy([axis.values, input?.item.choices].filter((node) => node !== undefined));
    const armies = input && compiler.armiesOf(input);
    if (axis === other) return false;
    return (
      armies?.hangOn(compiler.settable(other.name.text, other.name.span)) ||
      read.has(other.name.key.split("[")[0]!) ||
      axis.name.key.startsWith(`${other.name.key}.`)
    );
  };
  const tied = axes.filter((axis) => axes.some((other) => reads(axis, other) || reads(other, axis)));
  // Lists that hang on another input are listed afresh for each of its values, so they come after it.
  const isArmy = (axis: Axis): number => Number(armiesIn(axis, start) !== undefined);
  tied.sort((a, b) => isArmy(a) - isArmy(b));
  const army = tied.find((axis) => isArmy(axis) && (armiesIn(axis, start)!.fullCount ?? Infinity) > MOST_TIED);
  if (army)
    throw fault(
      army.name.span,
      `The lists for ${army.name.text} hang on another input that is searched here, and are too many to list for each of its values.`,
      "Ask one question for each value of that input, and fix it with with.",
    );
  const free = axes
    .filter((axis) => !tied.includes(axis))
    .map((axis): Factor => {
      const [armies, { key, name, input }] = [armiesIn(axis, start), compiler.settable(axis.name.text, axis.name.span)];
      if (armies) return new Lists(key, name, armies, armies.countsOf(compiler.valueOf(input!)), axis.name.span);
      return new Listed(
        [name],
        start.varied(axis).values.map((value) => [[key, value]]),
      );
    });
  if (tied.length === 0) return free;
  const settables = tied.map(({ name }) => compiler.settable(name.text));
  const choices = start
    .spread({ over: tied, with: [], span: clauses.span })
    .map(({ overrides }) => settables.map(({ key }): Setting => [key, overrides.inputs.get(key)!]));
  return [
    ...free,
    new Listed(
      settables.map(({ name }) => name),
      choices,
    ),
  ];
}
