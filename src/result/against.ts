// What moved between two results. The earlier one may be from any release.
import { fold } from "../source/words.js";
import { exactOrder, PROVED, type Basis } from "./basis.js";
import { measurementsOf, type Measurement } from "./measurements.js";
import type { FigureResult, PlainValue, Result } from "./result.js";

export interface Change {
  /** A figure's name, or an output's with one of its values; in a question, with the inputs of the case. */
  readonly what: string;
  readonly shows: FigureResult["shows"];
  readonly before: number | string | null;
  readonly after: number | string | null;
  /** Chances by their difference, and other numbers by the share of the larger. From 0 to 2. */
  readonly size: number;
  /** Whether the simulation's own noise could account for it. */
  readonly noise: boolean;
  /** What `before` and `after` rest on. */
  readonly bases?: readonly [Basis, Basis];
}

export interface Against {
  /** Largest first, with those inside the noise last. */
  readonly changes: readonly Change[];
  readonly inputs: readonly { readonly name: string; readonly before: PlainValue; readonly after: PlainValue }[];
  readonly added: readonly string[];
  readonly removed: readonly string[];
  readonly unchanged: number;
}

/** Among many figures some always stray two standard errors, so a change must pass this many to count. */
const NOISE_ERRORS = 3.5;

function changeOf(before: Measurement, after: Measurement): Change | undefined {
  const [was, now, shows] = [before.value, after.value, after.shows ?? "number"];
  const error = Math.hypot(before.error, after.error);
  const bases = [before.basis ?? PROVED, after.basis ?? PROVED] as const;
  const change = { what: after.what, shows, before: was, after: now, bases };
  if (typeof was !== "number" || typeof now !== "number")
    return fold(String(was)) === fold(String(now)) ? undefined : { ...change, size: 1, noise: error === Infinity };
  const [gap, larger] = [Math.abs(now - was), Math.max(Math.abs(now), Math.abs(was))];
  if (exactOrder({ ...before, value: was }, { ...after, value: now }) === 0) return undefined;
  if (gap > 0 && gap <= bases[0].unresolved + bases[1].unresolved) return undefined;
  if (gap > 0 && gap <= ((bases[0].blur ?? 0) + (bases[1].blur ?? 0)) * Math.max(1, larger)) return undefined;
  const size = shows === "chance" || shows === "points" || gap === 0 ? gap : gap / (after.outOf ?? larger);
  return { ...change, size, noise: error > 0 && gap <= NOISE_ERRORS * error };
}

/** Finds a measurement. A row that is missing has no chance, as surely as the rest of its output is known. */
function finder(measurements: Map<string, Measurement>): (key: string, known: Measurement) => Measurement {
  const siblings = new Map([...measurements.values()].map((each) => [fold(each.rowOf ?? each.what), each]));
  return (key, known) => {
    const { basis, unseenError = 0 } = siblings.get(fold(known.rowOf ?? known.what)) ?? {};
    return measurements.get(key) ?? { ...known, value: 0, fraction: undefined, basis, error: unseenError };
  };
}

export function against(earlier: Result, later: Result): Against {
  const [before, after] = [measurementsOf(earlier), measurementsOf(later)];
  const wholes = (measurements: Map<string, Measurement>): Map<string, string> =>
    new Map([...measurements.values()].map(({ rowOf, what }) => [fold(rowOf ?? what), rowOf ?? what]));
  const [had, has] = [wholes(before), wholes(after)];
  const changes: Change[] = [];
  const [findBefore, findAfter] = [finder(before), finder(after)];
  let unchanged = 0;
  for (const [key, known] of new Map([...before, ...after])) {
    if (![had, has].every((names) => names.has(fold(known.rowOf ?? known.what)))) continue;
    const change = changeOf(findBefore(key, known), findAfter(key, known));
    if (change) changes.push(change);
    else unchanged++;
  }
  const oldInputs = new Map(Object.entries(earlier.inputs).map(([name, value]) => [fold(name), value]));
  const inputs = Object.entries(later.inputs).flatMap(([name, value]) => {
    const was = oldInputs.get(fold(name));
    if (was === undefined || JSON.stringify(was) === JSON.stringify(value)) return [];
    return [{ name, before: was, after: value }];
  });
  const only = (ours: Map<string, string>, theirs: Map<string, string>): string[] =>
    [...ours].flatMap(([key, name]) => (theirs.has(key) ? [] : [name]));
  changes.sort((a, b) => Number(a.noise) - Number(b.noise) || b.size - a.size);
  return { changes, inputs, added: only(has, had), removed: only(had, has), unchanged };
}
