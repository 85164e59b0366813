// A small roster, and its lists by brute force.
import { join } from "node:path";
import { analyseFile, OddsError, type AnalyseOptions, type Result } from "../../src/index.js";
import { folderWith } from "./command.js";

export type Roster = readonly (readonly [name: string, cost: number | string, power: number])[];
/** How many there are of each unit, in the roster's order. */
export type Counts = readonly number[];

export const ROSTER: Roster = [
  ["Grunts", 10, 2],
  ["Spears", 15, 4],
  ["Bows", 25, 6],
  ["Walker", 40, 13],
];

export const POWER = "ask power = mean(sum([u.power for u in red]))";

/** The roster is the sheet `units`, so the source starts on line 2. */
export function runOn(roster: Roster, source: string, options: AnalyseOptions = {}): Promise<Result> {
  const sheet = ["Unit,Cost,Power", ...roster.map(([name, ...rest]) => [`"${name}"`, ...rest].join())].join("\n");
  const folder = folderWith({ "units.csv": sheet, "a.odds": `data units from "units.csv"\n${source}` });
  return analyseFile(join(folder, "a.odds"), { engine: "exact", threads: 1, ...options });
}

export async function faultOn(...args: Parameters<typeof runOn>): Promise<string> {
  const outcome: unknown = await runOn(...args).catch((error: unknown) => error);
  if (outcome instanceof OddsError) return outcome.message;
  throw outcome instanceof Error ? outcome : new Error("This ran without a fault.");
}

export const total = (roster: Roster, counts: Counts, column: 1 | 2): number =>
  counts.reduce((sum, count, row) => sum + count * Number(roster[row]![column]), 0);

export const inWords = (roster: Roster, counts: Counts): string =>
  counts.flatMap((count, row) => (count === 0 ? [] : `${count > 1 ? `${count} ` : ""}${roster[row]![0]}`)).join(", ");

export function fullLists(roster: Roster, limit: number, legal: (counts: Counts) => boolean = () => true): Counts[] {
  const upTo = (cost: number): number[] => [...Array(Math.floor(limit / cost) + 2).keys()];
  const all = roster.reduce<Counts[]>(
    (lists, [, cost]) => lists.flatMap((counts) => upTo(Number(cost)).map((count) => [...counts, count])),
    [[]],
  );
  const allowed = (counts: Counts): boolean => total(roster, counts, 1) <= limit + 1e-9 && legal(counts);
  return all.filter(
    (counts) => counts.some(Boolean) && allowed(counts) && !counts.some((n, row) => allowed(counts.with(row, n + 1))),
  );
}
