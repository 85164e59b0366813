import { fold, suggestion } from "../source/words.js";
import { faultAt } from "./diagnostics.js";

/** Splits "file.md#Heading" into the file and the table that it picks. A # before the extension is part of the name. */
export function splitPick(path: string): [file: string, pick: string | undefined] {
  const match = /^(.*?\.[a-z\d]{1,8})#(.+)$/is.exec(path);
  return match ? [match[1]!, match[2]] : [path, undefined];
}

/** Those of a file's tables that go by a name: a heading above them, their sheet's, or failing those as `line 12`. */
export function picked<T extends { readonly names: readonly string[]; readonly line: number }>(
  tables: readonly T[],
  pick: string | undefined,
): readonly T[] {
  if (pick === undefined) return tables;
  const bare = (name: string): string =>
    fold(name)
      .replace(/\s*\(.*\)$|:$/, "")
      .replace(/[\s-]+/g, " ");
  const exact = tables.filter(({ names }) => names.some((name) => fold(name) === fold(pick)));
  const alike = tables.filter(({ names }) => names.some((name) => bare(name) === bare(pick)));
  // "Border patrol - 120 points" goes by its first part too.
  const begun = tables.filter(({ names }) => names.some((name) => bare(name.split(/ [-–—] |: /)[0]!) === bare(pick)));
  const placed = tables.filter(({ line }) => fold(pick) === `line ${line}`);
  const opening = tables.filter(({ names }) => names.some((name) => bare(name).startsWith(`${bare(pick)} `)));
  const found = [exact, alike, begun, placed, opening].find((some) => some.length > 0);
  if (found) return found;
  const known = tables.flatMap(({ names }) => names.slice(0, 1));
  throw faultAt(undefined, `No table here is called "${pick}".`, suggestion(pick, known));
}
