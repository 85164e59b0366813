// What moved between two results. The earlier one may be from any release.
import { Z_95 } from "../math/intervals.js";
import { fold } from "../source/words.js";
import { exactOrder, PROVED, stretchFor, type Basis } from "./basis.js";
import { ofFigure } from "./measurements/figures.js";
import { measurementsOf } from "./measurements/index.js";
import { AS_WRITTEN, plainName, type Measurement, type Name, type Wording } from "./measurements/measurement.js";
import type { FigureResult, PlainValue, Result } from "./result.js";
import { largestFirst } from "./sensitivity.js";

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

/** One thing as both results have it. It has no `change` where it stayed the same. */
export interface Pair {
  readonly before: Measurement;
  readonly after: Measurement;
  readonly change?: Change;
}

export type Moved = Required<Pair>;

/** All that `Against` is drawn from, with the words for a reader. */
export interface Comparison extends Pick<Against, "inputs"> {
  /** In the later result's order. */
  readonly pairs: readonly Pair[];
  /** Largest first, with those inside the noise last. */
  readonly moved: readonly Moved[];
  /** What only one of the results has. One row stands for a whole output. */
  readonly added: readonly Measurement[];
  readonly removed: readonly Measurement[];
}

/** Among many figures some always stray two standard errors, so a change must pass at least this many to count. */
const NOISE_ERRORS = 3.5;

function changeOf(before: Measurement, after: Measurement, errors = NOISE_ERRORS): Change | undefined {
  const [was, now, shows] = [before.value, after.value, after.shows ?? "number"];
  const error = Math.hypot(before.error, after.error);
  const bases = [before.basis ?? PROVED, after.basis ?? PROVED] as const;
  const change = { what: after.name.what, shows, before: was, after: now, bases };
  if (typeof was !== "number" || typeof now !== "number") {
    if (fold(String(was)) === fold(String(now))) return undefined;
    const close = after.rivals?.includes(String(was)) === true || before.rivals?.includes(String(now)) === true;
    return { ...change, size: 1, noise: close || error === Infinity };
  }
  const [gap, larger] = [Math.abs(now - was), Math.max(Math.abs(now), Math.abs(was))];
  if (exactOrder({ ...before, value: was }, { ...after, value: now }) === 0) return undefined;
  if (gap > 0 && gap <= bases[0].unresolved + bases[1].unresolved) return undefined;
  if (gap > 0 && gap <= ((bases[0].blur ?? 0) + (bases[1].blur ?? 0)) * Math.max(1, larger)) return undefined;
  const size = shows === "chance" || shows === "points" || gap === 0 ? gap : gap / (after.outOf ?? larger);
  return { ...change, size: size * (after.weight ?? 1), noise: error > 0 && gap <= errors * error };
}

/** Whether a figure differs from its earlier self by more than noise. */
export function hasMoved(earlier: FigureResult | undefined, later: FigureResult | undefined): boolean {
  const [before, after] = [earlier, later].flatMap((figure) => (figure ? ofFigure(plainName(""), figure) : []));
  return before !== undefined && after !== undefined && changeOf(before, after)?.noise === false;
}

export const wholeOf = ({ rowOf, name }: Measurement): Name => rowOf ?? name;

const wholeKey = (measurement: Measurement): string => fold(wholeOf(measurement).what);

const wholesOf = (measurements: Map<string, Measurement>): Map<string, Measurement> =>
  new Map([...measurements.values()].map((each) => [wholeKey(each), each]));

/** A row that is missing has no chance, as surely as the rest of its output is known. */
function missingRow(known: Measurement, { basis, unseenError = 0 }: Measurement): Measurement {
  return { ...known, value: 0, fraction: undefined, basis, error: unseenError };
}

const gapOf = ({ before, after }: Change): number => Math.abs(Number(after) - Number(before)) || 0;

function changedInputs(earlier: Result, later: Result): Against["inputs"] {
  const oldInputs = new Map(Object.entries(earlier.inputs).map(([name, value]) => [fold(name), value]));
  return Object.entries(later.inputs).flatMap(([name, value]) => {
    const was = oldInputs.get(fold(name));
    if (was === undefined || JSON.stringify(was) === JSON.stringify(value)) return [];
    return [{ name, before: was, after: value }];
  });
}

export function comparisonOf(earlier: Result, later: Result, wordingOf: (result: Result) => Wording): Comparison {
  const [old, fresh] = [measurementsOf(earlier, wordingOf(earlier)), measurementsOf(later, wordingOf(later))];
  const [had, has] = [wholesOf(old), wholesOf(fresh)];
  const matched = [...fresh, ...[...old].filter(([key]) => !fresh.has(key))].flatMap(([key, known]): Pair[] => {
    const [was, is] = [had.get(wholeKey(known)), has.get(wholeKey(known))];
    if (!was || !is) return [];
    const [before, after] = [old.get(key) ?? missingRow(known, was), fresh.get(key) ?? missingRow(known, is)];
    return [{ before, after }];
  });
  const estimates = matched.filter(({ before, after }) => before.error + after.error > 0).length;
  const errors = Math.max(NOISE_ERRORS, Z_95 * stretchFor(estimates));
  const pairs = matched.map((pair): Pair => ({ ...pair, change: changeOf(pair.before, pair.after, errors) }));
  const moved = pairs
    .filter((pair): pair is Moved => pair.change !== undefined)
    .sort(
      ({ change: a }, { change: b }) =>
        Number(a.noise) - Number(b.noise) || largestFirst(a.size, b.size) || gapOf(b) - gapOf(a),
    );
  const only = (ours: Map<string, Measurement>, theirs: Map<string, Measurement>): Measurement[] =>
    [...ours].flatMap(([key, each]) => (theirs.has(key) || each.incidental ? [] : [each]));
  return { pairs, moved, inputs: changedInputs(earlier, later), added: only(has, had), removed: only(had, has) };
}

export function against(earlier: Result, later: Result): Against {
  const { pairs, moved, inputs, added, removed } = comparisonOf(earlier, later, () => AS_WRITTEN);
  const names = (some: readonly Measurement[]): string[] => some.map((each) => wholeOf(each).what);
  const [changes, unchanged] = [moved.map(({ change }) => change), pairs.length - moved.length];
  return { changes, inputs, added: names(added), removed: names(removed), unchanged };
}
