// Every built-in function, declared once. The compiler, figures and the editor all go by these two tables.
import { fault } from "../source/fault.js";
import { plural } from "../source/words.js";
import type { ExpressionOf } from "../syntax/tree.js";
import type { Measure } from "./lower/recorded.js";

type Call = ExpressionOf<"call">;

interface Signature {
  readonly takes: readonly [least: number, most: number];
  readonly example: string;
}

interface Builtin extends Signature {
  /** It works on figures too, and so needs its arithmetic in analysis/figures/quantity.ts. */
  readonly onFigures?: true;
  /** It changes a bag that it is handed. */
  readonly draws?: true;
}

const [ONE, SOME] = [
  [1, 1],
  [1, Infinity],
] as const;

const BUILTINS = {
  floor: { takes: ONE, example: "floor(x / 2)", onFigures: true },
  ceil: { takes: ONE, example: "ceil(x / 2)", onFigures: true },
  round: { takes: ONE, example: "round(x / 2)", onFigures: true },
  abs: { takes: ONE, example: "abs(x)", onFigures: true },
  clamp: { takes: [3, 3], example: "clamp(x, low, high)", onFigures: true },
  min: { takes: SOME, example: "min(a, b) or min(list)", onFigures: true },
  max: { takes: SOME, example: "max(a, b) or max(list)", onFigures: true },
  sum: { takes: SOME, example: "sum(list)", onFigures: true },
  len: { takes: ONE, example: "len(list)" },
  sorted: { takes: ONE, example: "sorted(list)" },
  flip: { takes: ONE, example: "flip(30%)" },
  draw: { takes: [1, 2], example: "draw(cup) or draw(cup, 3)", draws: true },
  bag: { takes: [0, 1], example: 'bag("Red": 9, "Blue": 5) or bag(list)' },
  pool: { takes: SOME, example: "pool(5d6) or pool(3d12, d8)" },
  sets: { takes: ONE, example: "sets(pool(5d6))" },
  longest_run: { takes: ONE, example: "longest_run(pool(5d6))" },
  without: { takes: [2, 2], example: "without(ours, theirs)" },
  count: { takes: ONE, example: "count(5d6 >= 4)" },
  record: { takes: ONE, example: "record(wounds: 2) or record(unit, markers: 0)" },
  rating: { takes: [2, 3], example: 'rating(weapon.keywords, "Rapid Fire")' },
  army: { takes: [2, 2], example: 'army("6 Levy, Spearmen", units)' },
  armies: { takes: [2, 3], example: "armies(units.cost, 300)" },
  choose: { takes: SOME, example: 'choose(["Stand", "Run"])' },
  reveal: { takes: ONE, example: "reveal(road == ambush)" },
  after: { takes: [2, 2], example: "after(lead, 1)" },
  reached: { takes: [2, 2], example: "reached(lead, 3)" },
} as const satisfies Record<string, Builtin>;

/** The functions that are about all trials, and what each has a trial record. */
export const MEASURES = {
  chance: { takes: ONE, example: "chance(x > 3)", needs: "yesno", momentsOnly: false },
  mean: { takes: ONE, example: "mean(x)", needs: "number", momentsOnly: true },
  sd: { takes: ONE, example: "sd(x)", needs: "number", momentsOnly: true },
  median: { takes: ONE, example: "median(x)", needs: "number", momentsOnly: false },
  mode: { takes: ONE, example: "mode(x)", needs: "single", momentsOnly: false },
  percentile: { takes: [2, 2], example: "percentile(x, 90)", needs: "number", momentsOnly: false },
} as const satisfies Record<string, Signature & Pick<Measure, "needs" | "momentsOnly">>;

export type BuiltinName = keyof typeof BUILTINS;
export type FigureFunction = {
  [K in BuiltinName]: (typeof BUILTINS)[K] extends { onFigures: true } ? K : never;
}[BuiltinName];
export type MeasureName = keyof typeof MEASURES;

export const BUILTIN_NAMES: readonly string[] = Object.keys(BUILTINS);
export const FUNCTION_NAMES: readonly string[] = [...BUILTIN_NAMES, ...Object.keys(MEASURES)];

export function builtinNamed(key: string): Builtin | undefined {
  return Object.hasOwn(BUILTINS, key) ? BUILTINS[key as BuiltinName] : undefined;
}

export const isMeasure = (key: string): key is MeasureName => Object.hasOwn(MEASURES, key);
export const isFigureFunction = (key: string): key is FigureFunction => builtinNamed(key)?.onFigures === true;

/** Whether a name is a built-in that leaves a bag as it was. */
export const onlyReads = (key: string): boolean => BUILTIN_NAMES.includes(key) && !builtinNamed(key)!.draws;

export function checkArity({ takes, example }: Signature, { name, span }: Call, count: number): void {
  if (count < takes[0] || count > takes[1])
    throw fault(span, `${name.text} cannot take ${plural(count, "value")}.`, `Write ${example}.`);
}
