// Where the sheets that a designer brings go: as one roster, or as attackers and targets.
import Papa from "papaparse";
import { unmarked } from "../../source/text-mark.js";
import { fieldKey } from "../../tables/rosters/field-key.js";
import type { Grid } from "../sheets/grid.js";
import { aggression } from "./guess.js";
import { numberColumns } from "./sheets.js";

export interface NamedGrid {
  readonly title: string;
  readonly grid: Grid;
}

export interface Placed {
  readonly attacker: NamedGrid;
  /** With none, the attackers are their own targets. */
  readonly target?: NamedGrid;
}

/** With fewer numbers than this to pick from, there is no attack to build. */
export const suitsMatchUps = (sheets: readonly NamedGrid[]): boolean =>
  sheets.some(({ grid }) => numberColumns({ attacker: grid, target: grid }, "attacker").length > 1);

/** Of several, the likeliest attackers and the likeliest targets. */
export function placed(sheets: readonly NamedGrid[]): Placed {
  const ranked = sheets.toSorted((a, b) => aggression(b.grid) - aggression(a.grid));
  return { attacker: ranked[0]!, target: ranked.length > 1 ? ranked.at(-1) : undefined };
}

/** Reads back a sheet of the form's own. The roster reader would drop a row that is only half typed. */
export function gridOf(csv: string): Grid {
  const [headings = [], ...rows] = Papa.parse<string[]>(csv, { skipEmptyLines: true }).data.map((row) =>
    row.map(unmarked),
  );
  return { headings, rows: rows.map((row) => headings.map((_, at) => row[at] ?? "")) };
}

/** The form goes by headings, so one that would be the same field as an earlier one gets a number. */
export function withHeadingsApart({ headings, rows }: Grid): Grid {
  const taken = new Set<string>();
  const apart = headings.map((heading, at) => {
    let own = heading;
    for (let copy = 2; taken.has(fieldKey(own, at)); copy++) own = `${heading} ${copy}`;
    taken.add(fieldKey(own, at));
    return own;
  });
  return { headings: apart, rows };
}
