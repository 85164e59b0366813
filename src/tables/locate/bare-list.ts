import { faultAt, type Diagnostics } from "../diagnostics.js";
import { cellAt, columnOf, filled, isAside, runsOf, type GridRow, type Page } from "../grid.js";
import { namesInPassing } from "../roll-tables/named-roll.js";
import { rollsNamedIn, type TableRoll } from "../roll-tables/roll.js";
import { bandsIn, isSurelyBand, tiles } from "./keys.js";
import type { NormalisedTable } from "./normalise.js";

const HEADER_WORD = /^(?:results?|outcomes?|effects?|events?|entry|entries|items?|names?|values?)$|\btable\b|:$/i;
const INSTRUCTION = /^(?:roll|throw|pick|choose|draw|use)\b|\b(?:below|following|these|list|random)\b/i;
const USUAL_SIDES = [4, 6, 8, 10, 12, 20, 100];

function chunksOf(rows: readonly GridRow[]): GridRow[][] {
  const lines = rows.map((row) => ({ ...row, cells: [filled(row).join(", ")] }));
  return runsOf(lines, (row) => cellAt(row, 0) !== "");
}

/** The lines that are results, leaving out a title set apart above them and notes set apart below. */
function itemsOf(chunks: readonly GridRow[][]): GridRow[] {
  const all = chunks.flat();
  if (all.some(({ marked }) => marked === "bullet")) return all.filter(({ marked }) => marked === "bullet");
  const start = chunks.findIndex((chunk) => chunk.length > 1);
  const isNote = (chunk: readonly GridRow[], at: number): boolean =>
    at > 0 && chunk.every((row) => isAside(cellAt(row, 0)) || /\s.*\.$/.test(cellAt(row, 0)));
  return chunks
    .slice(Math.max(0, start))
    .filter((chunk, at) => !isNote(chunk, at))
    .flat()
    .filter((row) => !row.marked && !/^(?:notes?|source|n\.?b\.?) ?:|^[*†‡]/i.test(cellAt(row, 0)));
}

function sectionsOf(rows: readonly GridRow[]): GridRow[][] {
  const sections: GridRow[][] = [[]];
  for (const row of rows) {
    if (row.marked === "title") sections.push([]);
    sections.at(-1)!.push(row);
  }
  return sections;
}

const isValue = (text: string): boolean => /^[-+−]?\d|^d\d/i.test(text);

/** Whether a list's first line is surely its heading. `sides` is the size of the die, if one is named. */
function startsWithHeading([first = "", ...rest]: readonly string[], sides: number | undefined): boolean {
  if (sides === rest.length + 1) return false;
  const numbersFollow = rest.every(isValue);
  const [die] = rollsNamedIn(first);
  // "A stray shell does 1d6 hits." is a result, and "Roll a d6." is not.
  const namesDie = die !== undefined && (numbersFollow ? die.sides === rest.length : !namesInPassing(first));
  return sides === rest.length || namesDie || HEADER_WORD.test(first) || (numbersFollow && !isValue(first));
}

/** Asks or warns about a first line that could be a heading or a result. */
function queryFirstLine(items: readonly GridRow[], titled: boolean, diagnostics: Diagnostics): void {
  const first = cellAt(items[0], 0);
  // A sentence among sentences is one of them, unless it tells how to use the rest.
  const isLikeRest = items.every((row) => /[.!?]["”)]?$/.test(cellAt(row, 0))) && !INSTRUCTION.test(first);
  if (!titled && !isLikeRest && USUAL_SIDES.includes(items.length - 1))
    throw faultAt(
      items[0],
      `"${first}" could be a heading over ${items.length - 1} results, or the first of ${items.length}.`,
      `Give the roll ${diagnostics.rollGiven}, or leave a blank line under a heading.`,
    );
  diagnostics.warn(
    items[0],
    `With no rolls given, this is read as ${items.length} equally likely results, starting with "${first}".`,
  );
}

/** Lists of equally likely results, one a line. */
export function bareLists(page: Page, given: TableRoll | undefined, diagnostics: Diagnostics): NormalisedTable[] {
  return sectionsOf(page.rows).flatMap((section): NormalisedTable[] => {
    const chunks = chunksOf(section);
    const [lines, all] = [chunks.flat(), itemsOf(chunks)];
    if (all.length < 2) return [];
    const textAbove = ({ line }: GridRow): string[] => [
      ...lines.flatMap((row) => (row.line < line ? row.cells : [])).toReversed(),
      ...(page.name ? [page.name] : []),
    ];
    const sides = (given ?? textAbove(all[0]!).flatMap(rollsNamedIn)[0])?.sides;
    const marked = all[0]!.marked === "bullet" || lines.some((row) => row.marked === "header");
    const headed = !marked && startsWithHeading(columnOf(all, 0), sides);
    const items = headed ? all.slice(1) : all;
    const above = textAbove(items[0]!);
    const unsure = !marked && !headed && sides === undefined && !isValue(cellAt(items[0], 0));
    const check = (): void => {
      const bands = items.filter((row) => isSurelyBand(cellAt(row, 0)));
      if (bands.length > 1 && tiles(bandsIn(columnOf(items, 0))))
        throw faultAt(bands[0], "These look like rolls, but have no results.", "Write a result beside each.");
      if (unsure) queryFirstLine(items, above.length > 0, diagnostics);
    };
    const rows = items.map((row) => ({ line: row.line, cells: ["", cellAt(row, 0)] }));
    return [{ by: "position", rows, above, names: above, delimiter: page.delimiter, check }];
  });
}
