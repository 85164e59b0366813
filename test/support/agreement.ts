// Sets both engines against the naive enumerator.
import { analyse, OddsError, type Result } from "../../src/browser.js";
import type { Enumerated } from "./naive-enumerator.js";
import { Rational } from "./naive-values.js";

const TRIALS = 2000;
/** A fault this likely is missed by the simulator less than once in 10^17 runs. */
const SURE_TO_BE_SEEN = 0.02;
/** By Chernoff's bound, a sound count passes this less than once in 10^10. */
const MOST_SURPRISE = 24;

async function attempt(text: string, engine: "exact" | "simulate"): Promise<Result | OddsError> {
  try {
    return await analyse(text, { trials: TRIALS, engine });
  } catch (error) {
    if (error instanceof OddsError) return error;
    throw error;
  }
}

const keyOf = (value: unknown): string => JSON.stringify(value).replaceAll("true", "1").replaceAll("false", "0");

function surprise(count: number, chance: number): number {
  const part = (seen: number, expected: number): number => (seen === 0 ? 0 : seen * Math.log(seen / expected));
  return part(count, TRIALS * chance) + part(TRIALS - count, TRIALS * (1 - chance));
}

function exactSlip(result: Result, name: string, chances: ReadonlyMap<string, Rational>): string | undefined {
  const counted = [...chances.values()].reduce((a, b) => a.plus(b), new Rational(0));
  const wanted = [...chances]
    .map(([key, chance]) => `${key}: ${chance.over(counted).toString()}`)
    .toSorted()
    .join("; ");
  const exact = result.outputs[name]!.exact;
  const found = exact?.rows
    .map((row) => `${keyOf(row.value)}: ${row.fraction?.replace(/\/1$/, "")}`)
    .toSorted()
    .join("; ");
  if (found !== wanted) return `${name} is enumerated as ${found}, not ${wanted}`;
  return Math.abs(exact!.counted - counted.float) < 1e-12 ? undefined : `${name} is counted with the wrong chance`;
}

function simulatedSlip(result: Result, name: string, chances: ReadonlyMap<string, Rational>): string | undefined {
  const counts = new Map(result.outputs[name]!.simulated!.rows.map((row) => [keyOf(row.value), row.count]));
  const odd = [...counts.keys(), ...chances.keys()].find(
    (key) => !(surprise(counts.get(key) ?? 0, chances.get(key)?.float ?? 0) < MOST_SURPRISE),
  );
  return (
    odd &&
    `${name} is ${odd} in ${counts.get(odd) ?? 0} of ${TRIALS} trials, with chance ${chances.get(odd)?.toString() ?? 0}`
  );
}

/** Words for the first way in which an engine differs from the naive answer, if any does. */
export async function disagreement(text: string, { outputs, faultChance }: Enumerated): Promise<string | undefined> {
  for (const engine of ["exact", "simulate"] as const) {
    const result = await attempt(text, engine);
    if (result instanceof OddsError) {
      if (faultChance === 0) return `${engine} refuses a sound program: ${result.message}`;
    } else if (faultChance > (engine === "exact" ? 0 : SURE_TO_BE_SEEN)) return `${engine} misses a fault`;
    else if (faultChance === 0)
      for (const [name, chances] of outputs) {
        const slip = (engine === "exact" ? exactSlip : simulatedSlip)(result, name, chances);
        if (slip) return slip;
      }
  }
  return undefined;
}
