import { cellAt, filled, isAside, type GridRow, type Page, type Reading } from "./grid.js";
import type { Upright } from "./layout.js";
import { rollsNamedIn, type Roll } from "./roll.js";

const HEADER_WORD = /^(?:results?|outcomes?|effects?|events?|entry|entries|items?|names?|values?)$|\btable\b|:$/i;
const USUAL_SIDES = [4, 6, 8, 10, 12, 20, 100];

function chunksOf(rows: readonly GridRow[]): GridRow[][] {
  const chunks: GridRow[][] = [[]];
  for (const row of rows) {
    if (filled(row).length > 0) chunks.at(-1)!.push({ ...row, cells: [filled(row).join(", ")] });
    else if (chunks.at(-1)!.length > 0) chunks.push([]);
  }
  return chunks.filter((chunk) => chunk.length > 0);
}

/** The lines that are results, leaving out a title set apart above them and notes set apart below. */
function itemsOf(chunks: readonly GridRow[][]): GridRow[] {
  const all = chunks.flat();
  if (all.some(({ marked }) => marked === "bullet")) return all.filter(({ marked }) => marked === "bullet");
  const start = Math.max(
    0,
    chunks.findIndex((chunk) => chunk.length > 1),
  );
  const isNote = (chunk: readonly GridRow[], at: number): boolean =>
    at > 0 && chunk.every((row) => isAside(cellAt(row, 0)) || /\s.*\.$/.test(cellAt(row, 0)));
  return chunks
    .slice(start)
    .filter((chunk, at) => !isNote(chunk, at))
    .flat()
    .filter((row) => !row.marked && !isAside(cellAt(row, 0)));
}

function sectionsOf(rows: readonly GridRow[]): GridRow[][] {
  const sections: GridRow[][] = [[]];
  for (const row of rows) {
    if (row.marked === "title") sections.push([]);
    sections.at(-1)!.push(row);
  }
  return sections;
}

/** Lists of equally likely results, one a line. */
export function bareLists(page: Page, given: Roll | undefined, reading: Reading): Upright[] {
  return sectionsOf(page.rows).flatMap((section): Upright[] => {
    const chunks = chunksOf(section);
    let items = itemsOf(chunks);
    if (items.length < 2) return [];
    const above = (): string[] => [
      ...chunks
        .flat()
        .filter(({ line }) => line < items[0]!.line)
        .map((row) => cellAt(row, 0))
        .toReversed(),
      ...(page.name ? [page.name] : []),
    ];
    const [first, isValue] = [cellAt(items[0], 0), (text: string): boolean => /^[-+−]?\d|^d\d/i.test(text)];
    const sides = (given ?? above().flatMap(rollsNamedIn)[0])?.sides;
    const numbersFollow = items.slice(1).every((row) => isValue(cellAt(row, 0)));
    const marked = items[0]!.marked === "bullet" || chunks.flat().some((row) => row.marked === "header");
    const namesDie =
      rollsNamedIn(first).length > 0 && (!numbersFollow || rollsNamedIn(first)[0]!.sides === items.length - 1);
    if (
      !marked &&
      sides !== items.length &&
      (HEADER_WORD.test(first) || namesDie || (numbersFollow && !isValue(first)) || sides === items.length - 1)
    )
      items = items.slice(1);
    else if (!marked && sides === undefined && !isValue(first)) {
      if (USUAL_SIDES.includes(items.length - 1) && above().length === 0)
        throw reading.fault(
          items[0],
          `"${first}" could be a heading over ${items.length - 1} results, or the first of ${items.length}.`,
          `Name the die with --die, or leave a blank line under a heading.`,
        );
      reading.warn(
        items[0],
        `With no rolls given, this is read as ${items.length} equally likely results, starting with "${first}".`,
      );
    }
    return [
      {
        by: "position",
        rows: items.map((row) => ({ line: row.line, cells: ["", cellAt(row, 0)] })),
        above: above(),
        names: above(),
        delimiter: page.delimiter,
      },
    ];
  });
}
