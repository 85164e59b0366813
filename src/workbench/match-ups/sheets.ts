// What the form's sheets offer: which columns hold numbers, and which keywords there are.
import { fold } from "../../source/words.js";
import { entriesOf } from "../../tables/cells/entries.js";
import { rated } from "../../tables/cells/ratings.js";
import type { Grid } from "../sheets/grid.js";
import { cellsIn, type Cell, type Form, type Role } from "./form.js";

/** With one roster, the two are the same. */
export type Sheets = Readonly<Record<Role, Grid>>;

export const ROLES = ["attacker", "target"] as const;

/** What rosters write where a unit has no such number. */
const BLANK = /^(?:|[-–—]+|n\/?a|none|auto)$/i;
const NUMERIC = /^[-+−–$£€]? ?(?:\d|d\d)/i;

export function textsOf(sheets: Sheets, { of, column }: Cell): string[] {
  const at = sheets[of].headings.indexOf(column);
  return at < 0 ? [] : sheets[of].rows.map((row) => (row[at] ?? "").trim());
}

/** The different ways in which a column says that there is no number. */
export const blanksIn = (sheets: Sheets, cell: Cell): string[] => [
  ...new Set(textsOf(sheets, cell).filter((text) => BLANK.test(text))),
];

/** All but the first, which has the names. */
const columnsOf = (sheets: Sheets, of: Role): Cell[] =>
  sheets[of].headings.slice(1).flatMap((column) => (column.trim() ? [{ of, column }] : []));

function holdsNumbers(sheets: Sheets, cell: Cell): boolean {
  const texts = textsOf(sheets, cell).filter((text) => !BLANK.test(text));
  return 2 * texts.filter((text) => NUMERIC.test(text)).length >= texts.length;
}

export const numberColumns = (sheets: Sheets, of: Role): Cell[] =>
  columnsOf(sheets, of).filter((cell) => holdsNumbers(sheets, cell));

export interface Keyword {
  readonly cell: Cell;
  /** Whether any row has a number or dice after it. */
  readonly rated: boolean;
}

const LONGEST_KEYWORD = 40;

export function keywordsOf(sheets: Sheets, of: Role): Keyword[] {
  return columnsOf(sheets, of)
    .filter((cell) => !holdsNumbers(sheets, cell))
    .flatMap((cell) => {
      const found = new Map<string, Keyword>();
      for (const entry of textsOf(sheets, cell).flatMap(entriesOf)) {
        const { name: keyword, rating } = rated(entry);
        if (BLANK.test(keyword) || keyword.length > LONGEST_KEYWORD) continue;
        const before = found.get(fold(keyword));
        found.set(fold(keyword), {
          cell: before?.cell ?? { ...cell, keyword },
          rated: before?.rated || rating !== "",
        });
      }
      return [...found.values()].sort((a, b) => a.cell.keyword!.localeCompare(b.cell.keyword!));
    });
}

/** The keywords that the figures take no account of. What is `handedOut` must quote no column that the rules never read. */
export function unusedKeywords(form: Form, sheets: Sheets, handedOut = false): string[] {
  const keyOf = ({ of, column, keyword = "" }: Cell): string =>
    JSON.stringify([form.files.target ? of : "", column, fold(keyword)]);
  const used = new Set(cellsIn(form).map(keyOf));
  const all = ROLES.flatMap((of) => keywordsOf(sheets, of)).filter(({ cell }) => !used.has(keyOf(cell)));
  const read = new Set(cellsIn(form).map((cell) => keyOf({ ...cell, keyword: "" })));
  const told = all.filter(({ cell }) => !handedOut || read.has(keyOf({ ...cell, keyword: "" })));
  return [...new Set(told.map(({ cell }) => cell.keyword!))];
}

export const missingColumns = (form: Form, sheets: Sheets): Cell[] =>
  cellsIn(form).filter(({ of, column }) => !sheets[of].headings.includes(column));
