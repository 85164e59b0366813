// One program for many set-ups. Their inputs become its parameters, so it is lowered, studied and compiled just once.
import { extent } from "simple-statistics";
import { onlyYesNo, parameterValues, type Settled, type Varying } from "../../compile/index.js";
import { reachOf, type Reach } from "../../ir/bounds/reach.js";
import type { Program } from "../../ir/program.js";
import { isWhole } from "../../ir/values.js";
import type { Interval } from "../../math/intervals.js";
import { generateLanes } from "../../simulate/wasm/generate.js";
import { hasChoices } from "../../solve/search.js";
import { OddsError } from "../../source/fault.js";
import { fileUnder } from "../../source/multimap.js";
import type { Practised } from "../practice/coach.js";
import type { Scenario } from "../scenario.js";
import { newId } from "./batches.js";
import type { Entry } from "./workload.js";

export interface Template {
  readonly id: number;
  readonly program: Program;
  readonly varying: Varying;
  readonly reaches: readonly Reach[];
  readonly practised?: Practised;
}

export const templateOf = (program: Program, varying: Varying, practised?: Practised): Template => ({
  id: newId(),
  program,
  varying,
  reaches: reachOf(program),
  practised,
});

export const valuesIn = ({ book, compiler }: Scenario, varying: Varying): number[] =>
  parameterValues(varying, (key) => compiler.valueOf(book.inputs.get(key)!).value);

/** Whether an input with these values can be a parameter. A yes/no decides between whole rules, and is better built in. */
export const areWhole = (values: readonly Settled[]): boolean =>
  values.every(({ value, kind }) => kind.is === "single" && isWhole(value) && !onlyYesNo(kind));

export function spanOf(values: readonly Settled[]): Interval {
  const [low, high] = extent(values.map(({ value }) => value as number));
  return { low, high };
}

/** With fewer set-ups, each has so many trials that code of its own repays the making. */
const FEWEST = 40;

const fitsLanes = (program: Program): boolean => generateLanes(program, true) !== undefined;

function sharedBy({ scenario, wanted }: Entry, varying: Varying): Template | undefined {
  const recorded = [...wanted.keys()];
  try {
    const program = scenario.compiler.template(recorded, varying);
    const slower = !fitsLanes(program) && fitsLanes(scenario.compiler.trial(recorded));
    return hasChoices(program) || slower ? undefined : templateOf(program, varying);
  } catch (error) {
    // Some rules make sense only once the numbers are known. If this is a true fault, it is met again.
    if (error instanceof OddsError) return undefined;
    throw error;
  }
}

/** Finds the set-ups of a large question that differ only in whole numbers. */
export function templatesFor(entries: readonly Entry[]): Map<Entry, Template> {
  const plain = entries.filter(
    ({ scenario: { overrides }, explains, program }) => !overrides.refit && !overrides.column && !explains && !program,
  );
  if (plain.length < FEWEST) return new Map();
  const inputs = [...plain[0]!.scenario.book.inputs];
  const valuesOf = (some: readonly Entry[], input: (typeof inputs)[number][1]): Settled[] =>
    some.map(({ scenario }) => scenario.compiler.valueOf(input));
  const numbers = inputs.filter(([, input]) => areWhole(valuesOf(plain, input)));
  const wanted = [...new Set(plain.flatMap((entry) => [...entry.wanted.keys()]))];
  const groups = new Map<string, Entry[]>();
  for (const entry of plain) {
    const { compiler, overrides } = entry.scenario;
    const key = JSON.stringify([
      inputs.map(([, input]) => (numbers.some(([, other]) => other === input) ? 0 : compiler.valueOf(input).value)),
      [...overrides.inputs].flatMap(([name, { value }]) => (name.includes(".") ? [name, value] : [])),
      [...entry.wanted.keys()].map((recorded) => wanted.indexOf(recorded)),
    ]);
    fileUnder(groups, key, entry);
  }
  return new Map(
    [...groups.values()].flatMap((group) => {
      const spans = numbers.map(([key, input]) => [key, spanOf(valuesOf(group, input))] as const);
      const varying = new Map(spans.filter(([, { low, high }]) => low < high));
      const template = group.length >= FEWEST / 4 ? sharedBy(group[0]!, varying) : undefined;
      return template ? group.map((entry) => [entry, template] as const) : [];
    }),
  );
}
