// What the Compare screen copies: each table under its title, and then the figures that were worked out from them.
import { filled, type GridRow, type Page } from "../grid.js";
import { rollsInHeader } from "../roll-tables/roll.js";

/** The headings that follow the roll. */
export const COPY_HEADINGS = ["Result", "Chance"] as const;
/** Starts the title of a table of figures, which is no roll table however much it looks like one. */
export const WORKED_OUT = "Worked out: ";

const widthOf = (row: GridRow | undefined): number => (row ? filled(row).length : 0);

export const areCopyHeadings = (headings: readonly string[]): boolean =>
  headings.length === 3 && headings.slice(1).join() === COPY_HEADINGS.join() && rollsInHeader(headings[0]!).length > 0;

export const headsCopy = (row: GridRow | undefined): boolean => row !== undefined && areCopyHeadings(filled(row));

/** A page with its worked-out figures blanked, and each copied table's title marked, whatever that looks like. */
export function withCopiesKnown(page: Page): Page {
  const rows = [...page.rows];
  for (const [at, row] of page.rows.entries()) {
    if (widthOf(row) !== 1) continue;
    const [title] = filled(row) as [string];
    const isRemark = title.endsWith(".") && widthOf(rows[at - 1]) === 1 && widthOf(rows[at - 2]) < 2;
    if (title.startsWith(WORKED_OUT)) {
      let end = at + (widthOf(rows[at + 1]) === 0 ? 2 : 1);
      while (widthOf(rows[end]) > 1) end++;
      for (let place = at; place < Math.min(end, rows.length); place++) rows[place] = { ...rows[place]!, cells: [] };
    } else if (headsCopy(rows[at + 1]) && !isRemark) rows[at] = { line: row.line, cells: [title], marked: "title" };
  }
  return { ...page, rows };
}
