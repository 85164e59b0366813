// Records with named fields, as JSON and BattleScribe hold them, laid out as a sheet.
import { fold } from "../../source/words.js";
import { faultAt } from "../diagnostics.js";
import { MOST_CELLS, repeatedIn, type Page } from "../grid.js";

export interface FileRecord {
  readonly line: number;
  /** Its cells, by their headings. */
  readonly cells: ReadonlyMap<string, string>;
  /** The name of what it belongs to, as a weapon does to a unit. */
  readonly owner?: string;
}

/** Every heading, in the order that they first come. */
export const headingsOf = (records: readonly FileRecord[]): string[] => [
  ...new Set(records.flatMap(({ cells }) => [...cells.keys()])),
];

/** Where records share a name, each takes its owner's too, so that the bare name cannot pick the wrong one. */
function distinctNames(records: readonly FileRecord[], heading: string): string[] {
  const written = records.map(({ cells, owner }) => cells.get(heading) || (owner ?? ""));
  const repeated = repeatedIn(written.map(fold));
  const owned = records.map(({ owner }, at) => {
    const name = written[at]!;
    return owner && repeated.has(fold(name)) && fold(owner) !== fold(name) ? `${name} (${owner})` : name;
  });
  const [still, counts] = [repeatedIn(owned.map(fold)), new Map<string, number>()];
  return owned.map((name, at) => {
    if (records[at]!.owner === undefined || !still.has(fold(name))) return name;
    counts.set(fold(name), (counts.get(fold(name)) ?? 0) + 1);
    return `${name} (${counts.get(fold(name))})`;
  });
}

/** The first heading is over the records' names. */
export function recordRows(records: readonly FileRecord[], headings: readonly string[]): Page["rows"] {
  if (records.length * headings.length > MOST_CELLS)
    throw faultAt(records[0], "These records span over 20,000,000 cells, which is the limit.");
  const names = distinctNames(records, headings[0]!);
  return [
    { line: records[0]!.line, cells: headings, marked: "header" },
    ...records.map(({ line, cells }, row) => ({
      line,
      cells: headings.map((heading, at) => (at === 0 ? names[row]! : (cells.get(heading) ?? ""))),
    })),
  ];
}

export function groupsOf<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key)!.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
