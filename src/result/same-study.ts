// Whether two results are versions of one study, so that one may be set against the other unasked.
import { fold } from "../source/words.js";
import type { Result } from "./result.js";

/** A result to set others against. One that was `chosen` by name is compared however little it shares. */
export type Baseline = Result & { readonly chosen?: true };

/** Under another title, this share of all the names must be in both. Any two studies may have a `hits`. */
const MOSTLY = 2 / 3;

const recorded = ({ figures, outputs, tracks, players, questions }: Result): string[] => [
  ...Object.keys({ ...figures, ...outputs, ...tracks, ...players }),
  ...(Object.keys({ ...figures, ...outputs }).length > 0 ? [] : questions.map(({ text }) => text)),
];

const named = (result: Result): string[] => [...recorded(result), ...result.inputDetails.map(({ name }) => name)];

const units = ({ sheets }: Result): string[] => sheets.flatMap(({ rows }) => rows.map(([name = ""]) => name));

export function sameStudy(earlier: Baseline, later: Result): boolean {
  if (earlier.chosen) return true;
  /** The share that both have, of all that either has. Nothing where one has none. */
  const shared = (namesOf: (result: Result) => string[]): number | undefined => {
    const [ours, theirs] = [new Set(namesOf(earlier).map(fold)), new Set(namesOf(later).map(fold))];
    if (ours.size === 0 || theirs.size === 0) return undefined;
    return [...ours].filter((name) => theirs.has(name)).length / new Set([...ours, ...theirs]).size;
  };
  if (shared(recorded) === 0 || shared(units) === 0) return false;
  return earlier.title === later.title || (shared(named) ?? 0) >= MOSTLY;
}
