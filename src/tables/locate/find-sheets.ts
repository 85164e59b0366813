// Tells a page's data sheets from the titles, totals and notes around them.
import { fold } from "../../source/words.js";
import { measured, withoutMarks } from "../cells/units.js";
import {
  cellAt,
  commonest,
  filled,
  filledIn,
  isAside,
  isTotal,
  leadingNumber,
  withGroups,
  type GridRow,
  type Page,
} from "../grid.js";

export interface FoundSheet {
  readonly header: GridRow;
  readonly rows: GridRow[];
  readonly names: readonly string[];
  readonly delimiter?: string;
  /** Lines left out that might have been meant as part of it. */
  readonly skipped: GridRow[];
  /** Records that might have been meant as the header of another sheet. */
  readonly headerLike: GridRow[];
}

const VALUE = /^[-+−]?(?:\d*d\d+(?: ?[-+] ?\d+)?|[.,]?\d[\d.,]*) ?[+%]?$/i;
const PLACEHOLDER = /^(?:\P{L}*|n\/?a|none|nil|tb[acd]|x|yes|no|true|false)$/iu;

export const isValue = (cell: string): boolean =>
  cell.length < 40 && (VALUE.test(withoutMarks(cell)) || measured(cell) !== undefined);
const hasValue = (row: GridRow): boolean => row.cells.some(isValue);
const isSentence = (text: string): boolean => isAside(text) || /[.:!]$|: /.test(text) || text.split(" ").length > 5;
const isSame = (a: GridRow, b: GridRow): boolean =>
  a.cells.every((cell, at) => fold(cell) === fold(cellAt(b, at))) && filled(a).length === filled(b).length;
const follows = (row: GridRow, earlier: GridRow): boolean => row.line - (row.hiddenAbove ?? 0) === earlier.line + 1;

/** How many of a record's values have a word above them; none unless they all do. */
function valuesHeadedBy(row: GridRow, record: GridRow | undefined): number {
  if (!record || hasValue(row)) return 0;
  const headings = record.cells.flatMap((cell, at) => (at > 0 && isValue(cell) ? [cellAt(row, at)] : []));
  return headings.some((heading) => heading !== "" && PLACEHOLDER.test(heading)) ? 0 : headings.filter(Boolean).length;
}

/** The longest run of headings in a row. Working figures may stand beside that, past an empty cell. */
export function headedColumns({ cells }: GridRow): [from: number, to: number] {
  let [best, from]: [[number, number], number] = [[0, 0], 0];
  for (const [at, cell] of cells.entries()) {
    if (cell === "" || (at === from && isValue(cell))) from = at + 1;
    else if (at + 1 - from > best[1] - best[0]) best = [from, at + 1];
  }
  return best;
}

/** Whether a row heads the next within its own run of headings, whatever stands beside the two. */
function headsItsColumns(row: GridRow, next: GridRow): boolean {
  const [from, to] = headedColumns(row);
  const within = (each: GridRow): GridRow => ({ ...each, cells: each.cells.slice(from, to) });
  const [header, record] = [within(row), within(next)];
  const hasFigures = [row, next].some(
    ({ cells }) => cells.slice(0, from).some(isValue) || cells.slice(to).some(isValue),
  );
  const setApart = cellAt(next, from - 1) === "" && (cellAt(next, to) === "" || filled(header).length > 2);
  return (
    hasFigures && setApart && next.line - row.line <= 2 + (next.hiddenAbove ?? 0) && valuesHeadedBy(header, record) > 0
  );
}

/** Whether a row is a page's first header, given the two rows after it and the usual number of cells. */
function isFirstHeader(row: GridRow, [next, third]: readonly GridRow[], width: number): boolean {
  if (!next) return false;
  if (width === 1) return follows(next, row);
  if (headsItsColumns(row, next)) return true;
  if (third && filled(row).every(isValue) && headsItsColumns(next, third)) return false;
  // The column of names may have no heading.
  const blankCorner = cellAt(row, next.cells.findIndex(Boolean)) === "";
  const [count, nextCount] = [filled(row).length + Number(blankCorner), filled(next).length];
  // Some other columns may have none, too.
  const headsMost = count > 1 && nextCount <= 2 * count && follows(next, row) && valuesHeadedBy(row, next) > 0;
  if (!headsMost && count < Math.max(2, Math.min(width, nextCount))) return false;
  // A title with commas in it has cells too, but then the true header comes next.
  const headed = valuesHeadedBy(next, third);
  if (headed === 0 || nextCount < filled(row).length) return true;
  return nextCount === filled(row).length && follows(next, row) && headed < 2;
}

/** Whether a row set apart from a sheet heads another. */
function isLaterHeader(row: GridRow, next: GridRow | undefined, sheet: FoundSheet): boolean {
  const [last, cells] = [sheet.rows.at(-1), filled(row)];
  const sharesHeading = row.cells.some(
    (cell, at) => at > 0 && cell !== "" && fold(cell) === fold(cellAt(sheet.header, at)),
  );
  if (!last || !next || (follows(row, last) && !sharesHeading) || cells.length < Math.max(2, filled(next).length))
    return false;
  // A roll table's heading starts with its die, which would otherwise pass for a record's value.
  const headsRolls =
    /^\d*d(?:\d+|%)$/i.test(cells[0]!) && !cells.slice(1).some(isValue) && /^\d[^d]*$/i.test(filled(next)[0]!);
  return headsRolls || (!isSentence(cells.at(-1)!) && valuesHeadedBy(row, next) > 0);
}

/** Whether a row totals or averages those above it. "Average" is also a grade of troops, so its numbers must bear it out. */
function sumsUp(row: GridRow, { rows }: FoundSheet, endsSheet: boolean): boolean {
  const first = filled(row)[0]!;
  if (isTotal(first) || /^.+ (?:sub-?)?totals?:?$|^totals? (?:points|pts|costs?|army|for .+):?$/i.test(first))
    return true;
  if (!/^(?:average|avg\.?|mean):?$/i.test(first) || rows.length < 2 || !endsSheet) return false;
  const numberIn = (each: GridRow, at: number): number => leadingNumber(cellAt(each, at));
  const gaps = row.cells.map((_, at) =>
    Math.abs(rows.reduce((sum, each) => sum + numberIn(each, at), 0) / rows.length - numberIn(row, at)),
  );
  return gaps.filter((gap) => gap < 0.051).length > 1 && !gaps.some((gap) => gap > 0.5);
}

/** A record with its merged cells filled in. A name merged downwards is not, as that would count its record twice. */
function recordOf(row: GridRow, { header }: FoundSheet): GridRow {
  const names = Math.max(0, header.cells.findIndex(Boolean));
  return cellAt(row, names) === "" ? row : filledIn(row);
}

/** A record, a note that plainly is one, or a line left out that is worth a warning. */
function roleOf(row: GridRow, next: GridRow | undefined, sheet: FoundSheet): "record" | "note" | "doubtful" {
  const [cells, columns] = [filled(row), filled(sheet.header).length];
  const [first, last] = [cells[0]!, sheet.rows.at(-1)];
  const apart = last ? !follows(row, last) : row.line > sheet.header.line + 2;
  const endsSheet = !next || !hasValue(next) || isTotal(filled(next)[0]!);
  if (row.marked === "title" || /^(?:notes?|source):?$/i.test(first)) return "note";
  const [from, to] = headedColumns(sheet.header);
  // Figures or another list beside the sheet may run on below it.
  const firstWord = sheet.header.cells.findIndex((cell) => cell !== "" && !isValue(cell));
  if (to - from > 1 && !row.cells.slice(Math.max(0, firstWord - 1), to).some(Boolean)) return "note";
  if (cells.length > 1 && last && sumsUp(row, sheet, endsSheet))
    return endsSheet && /^totals?$/i.test(first) ? "note" : "doubtful";
  if (cells.length === 1 && columns > 1) {
    if (isSentence(first) || apart) return "note";
    // With two columns, a name alone is more likely a record with an empty cell than a heading.
    return columns > 2 || row.cells.length === 1 ? "doubtful" : "record";
  }
  const givesUnits = !last && !hasValue(row) && cellAt(row, sheet.header.cells.findIndex(Boolean)) === "";
  if (givesUnits) return "doubtful";
  if (!hasValue(row) && isAside(first)) return "note";
  if (!hasValue(row) && apart && cells.some(isSentence)) return endsSheet ? "note" : "doubtful";
  const closelySet = sheet.rows.length > 1 && follows(last!, sheet.rows.at(-2)!);
  const footer = apart && closelySet && !next && cells.length === 2 && columns > 2;
  return footer ? "doubtful" : "record";
}

export function findSheets({ rows: all, name, delimiter, records, aliases = [] }: Page): FoundSheet[] {
  if (records)
    return [{ header: all[0]!, rows: all.slice(1), names: [name!, ...aliases], skipped: [], headerLike: [] }];
  const rows = all.filter(({ cells }) => cells.some((cell) => /[^-–—=_]/.test(cell)));
  const width = Math.max(1, commonest(rows.map((row) => filled(row).length).filter((count) => count > 1)));
  const found: FoundSheet[] = [];
  /** The notes since the last record, which name the next sheet if there is one. */
  let notes: GridRow[] = [];
  /** The last heading, which every sheet under it goes by. */
  let heading: GridRow | undefined;
  for (const [at, row] of rows.entries()) {
    const [sheet, next] = [found.at(-1), rows[at + 1]];
    const repeatsHeader = sheet && notes.length === 0 && isSame(row, sheet.header);
    if (repeatsHeader) continue;
    const heads = sheet ? isLaterHeader(row, next, sheet) : isFirstHeader(row, rows.slice(at + 1, at + 3), width);
    if ((row.marked === "header" && next) || (heads && row.marked !== "title")) {
      // A name alone in a row, just above a header, was no subheading of the last sheet.
      const lone = sheet?.skipped.at(-1);
      if (lone && notes.length === 0 && follows(row, lone) && filled(lone).length === 1)
        notes.push(sheet!.skipped.pop()!);
      heading =
        notes.findLast(({ marked }) => marked === "title") ?? (heading?.marked ? heading : (notes.at(-1) ?? heading));
      const titlesFirst = notes
        .toReversed()
        .toSorted((a, b) => Number(b.marked === "title") - Number(a.marked === "title"));
      const names = [...titlesFirst, ...(heading ? [heading] : [])].map((note) => filled(note).join(", "));
      if (name) names.push(name);
      const rivals = notes.slice(-1).filter((note) => follows(row, note) && filled(note).length >= filled(row).length);
      const grouped = withGroups(row, notes.at(-1));
      const skipped = grouped ? [] : rivals;
      found.push({ header: grouped ?? row, rows: [], names, delimiter, skipped, headerLike: [] });
      notes = [];
      continue;
    }
    const role = sheet ? roleOf(row, next, sheet) : "note";
    if (!sheet || role === "note") notes.push(row);
    else if (role === "doubtful") sheet.skipped.push(row);
    else {
      for (const note of notes) sheet.skipped.push(note);
      if (valuesHeadedBy(row, next) > 1) sheet.headerLike.push(row);
      sheet.rows.push(recordOf(row, sheet));
      notes = [];
    }
  }
  return found.filter((sheet) => sheet.rows.length > 0);
}
