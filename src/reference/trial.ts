// One trial of a whole file: its statements and outputs in order, and then the goals and what each figure measures.
import type { Expression, Item, Output } from "../syntax/tree.js";
import { expressionsIn, expressionsWithin, isPlayed, keysReadBy, namesSet, someExpression } from "../syntax/walk.js";
import type { Module } from "./game.js";
import { variable, type Interpreter, type Scope } from "./interpreter.js";
import { Bag, toNum, type Value } from "./values.js";

/** What a figure or question takes from each trial, from the names as they stand at its end. */
export interface Measure {
  readonly values: readonly Expression[];
  readonly given?: Expression;
  /** A mean or its like cannot be taken of labels. */
  readonly needs?: string;
  /** Whether the first value only names a group of trials, and so may be anything. */
  readonly grouped?: boolean;
}

export interface Played {
  /** What each output and measure recorded. One whose `given` failed has no entry. */
  readonly records: ReadonlyMap<Output | Measure, Value>;
  readonly tracks: ReadonlyMap<string, readonly Value[]>;
  readonly goals: readonly Value[];
}

/** An output with `given` is worked out only in the trials that count, unless something else depends on it. */
function isAlwaysWorkedOut(
  { name, value, sets, given }: Output,
  later: readonly Item[],
  { names, module }: Scope,
): boolean {
  const isOwnName = (node: Expression): boolean => node.kind === "name" && node.name.key === name.key;
  const isBag = (node: Expression): boolean => node.kind === "name" && names.get(node.name.key)?.get() instanceof Bag;
  const draws = (node: Expression): boolean =>
    node.kind === "call" &&
    (node.name.key === "draw" || module.declared.has(node.name.key) || names.has(node.name.key)) &&
    node.args.some(isBag);
  return (
    someExpression(value, draws) || (sets && [...expressionsIn(later), ...expressionsWithin([given!])].some(isOwnName))
  );
}

export function playTrial(interpreter: Interpreter, main: Module, measures: readonly Measure[]): Played {
  const scope: Scope = { module: main, names: new Map() };
  const records = new Map<Output | Measure, Value>();
  /** The names of outputs that this trial was not counted in. Figures of such a name take on its condition. */
  const uncounted = new Set<string>();

  const played = main.file.items.filter(isPlayed);
  played.forEach((item, at) => {
    if (item.kind !== "output") return void interpreter.run([item], scope);
    const { name, value, sets, given, span } = item;
    const later = given ? played.slice(at + 1) : [];
    const workOut = (): Value => {
      const found = interpreter.value(value, scope);
      if (sets) interpreter.set(name, found, scope, span);
      return found;
    };
    const early = !given || isAlwaysWorkedOut(item, later, scope) ? workOut() : undefined;
    if (!given || interpreter.value(given, scope)) records.set(item, interpreter.result(early ?? workOut(), span));
    else if (!namesSet(later).some(({ key }) => key === name.key)) uncounted.add(name.key);
  });

  interpreter.tracking = false;
  const goals = main.file.items.flatMap((item) =>
    item.kind === "player" ? [interpreter.value(item.goal, scope)] : [],
  );
  for (const measure of measures) {
    const { values, given, needs, grouped } = measure;
    if (uncounted.size > 0 && [...keysReadBy(given ? [...values, given] : values)].some((key) => uncounted.has(key)))
      continue;
    // Each figure has its own dice, and its own copy of every bag.
    const own = { module: main, names: new Map([...scope.names].map(([key, held]) => [key, variable(held.get())])) };
    if (given && !interpreter.value(given, own)) continue;
    const found = values.map((node) => interpreter.result(interpreter.value(node, own), node.span));
    if (needs === "number") found.forEach((value, at) => (grouped && at === 0) || toNum(value, values[at]!.span));
    records.set(measure, found.length > 1 ? found : found[0]!);
  }
  return { records, tracks: interpreter.tracks, goals };
}
