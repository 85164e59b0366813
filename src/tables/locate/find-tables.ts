// Tells a page's roll tables from the titles, prose and notes around them.
import type { Band } from "../../math/band.js";
import { readOdds } from "../cells/headings.js";
import {
  cellAt,
  columnOf,
  commonest,
  filled,
  filledIn,
  isTotal,
  withGroups,
  type GridRow,
  type Page,
} from "../grid.js";
import {
  bandsIn,
  headsKeys,
  isBand,
  isKey,
  isSummary,
  keyColumn,
  mentionsRoll,
  namesFrom,
  namesRoll,
  namesWeight,
  tiles,
} from "./keys.js";
import { isValue } from "./find-sheets.js";
import { sidewaysKeys, turned } from "./sideways.js";

export interface FoundTable {
  readonly header?: GridRow;
  readonly rows: GridRow[];
  /** The column of rolls or weights. */
  readonly key: number;
  readonly above: readonly GridRow[];
  /** Lines among or after its rows that are not rows: notes, or else rows gone wrong. */
  readonly strays: { readonly row: GridRow; readonly adjacent: boolean }[];
  /** The highest roll in its first `rowsSeen` rows. */
  highest: number;
  rowsSeen: number;
}

interface RowGroup {
  readonly prose: GridRow[];
  readonly wide: GridRow[];
}

/** Cuts a page at its prose into groups of rows with several cells. */
function rowGroupsOf(rows: readonly GridRow[]): RowGroup[] {
  const groups: RowGroup[] = [{ prose: [], wide: [] }];
  for (const [at, row] of rows.entries()) {
    const cells = filled(row);
    // A single dash in each of several cells is a row of results.
    const blankOrRuled = cells.every((cell) => /^[-–—=_]+$/.test(cell) && (cell.length > 1 || cells.length === 1));
    if (blankOrRuled) continue;
    const inTable = groups.at(-1)!.wide.length > 0;
    const overColumns =
      cellAt(row, 0) === "" && cellAt(rows[at + 1], row.cells.findIndex(Boolean) - 1) !== "" && namesRoll(cells[0]!);
    const sparseRow = row.marked === "header" || overColumns || (inTable && (isKey(cells[0]!) || namesRoll(cells[0]!)));
    const isProse = cells.length === 1 && !(row.cells.length > 1 && sparseRow);
    if (inTable && (isProse || row.marked === "header")) groups.push({ prose: [], wide: [] });
    groups.at(-1)![isProse ? "prose" : "wide"].push(row);
  }
  return groups;
}

/** Whether a row carries on from a table's, so that what stood between them was no new header. */
function carriesOn(table: FoundTable, row: GridRow, between: readonly GridRow[]): boolean {
  if (between.some(({ marked }) => marked === "title")) return false;
  if (namesWeight(cellAt(table.header, table.key)) && !between.some((each) => namesWeight(cellAt(each, table.key))))
    return row.line === between.at(-1)!.line + 1 && between.length === 1;
  for (; table.rowsSeen < table.rows.length; table.rowsSeen++)
    for (const { to } of bandsIn([cellAt(table.rows[table.rowsSeen], table.key)]))
      table.highest = Math.max(table.highest, to);
  const [band] = bandsIn([cellAt(row, table.key)]);
  return band !== undefined && table.highest > -Infinity && band.from > table.highest;
}

/** Whether a row, set apart from a whole run of bands, goes back to a die's lowest rolls and so starts another table. */
function startsAfresh({ header, rows, key }: FoundTable, row: GridRow): boolean {
  const [before, last] = [rows.at(-2), rows.at(-1)!];
  if (!before || row.line - last.line <= last.line - before.line || namesWeight(cellAt(header, key))) return false;
  const [[band], [lowest], [highest]] = [row, rows[0], last].map((each) => bandsIn([cellAt(each, key)])) as [
    Band[],
    Band[],
    Band[],
  ];
  if (!band || !lowest || !highest || band.from >= highest.from || band.from > Math.max(3, lowest.from)) return false;
  return tiles(bandsIn(columnOf(rows, key)));
}

/** "Average" is also a grade of troops, but not under a column of numbers, nor with a roll that is not whole. */
function sumsUp(row: GridRow, table: FoundTable | undefined): boolean {
  if (!table || !isSummary(row)) return false;
  const [label, key] = [row.cells.findIndex(Boolean), cellAt(row, table.key)];
  return columnOf(table.rows, label).every(isValue) || !(isBand(key) || namesWeight(cellAt(table.header, table.key)));
}

/** Whether a column's heading shows it to hold the keys of another table, to the right of the first. */
function standsBeside(header: GridRow | undefined, key: number, at: number): boolean {
  const [title, corner] = [cellAt(header, at), cellAt(header, key)];
  if (at <= key + 1 || title === "") return false;
  const hasGutter = header!.cells.slice(key + 1, at).includes("");
  const repeatsResult = [1, -1].some(
    (step) => cellAt(header, key + step) !== "" && cellAt(header, key + step) === cellAt(header, at + step),
  );
  return mentionsRoll(title) || title === corner || hasGutter || repeatsResult;
}

/** A row with no key of its own: an open end under From, a result of another case, or part of a longer table beside this one. */
function belongsWithoutKey(row: GridRow, key: number, header: GridRow | undefined): boolean {
  const corner = cellAt(header, key);
  if (/^[-–—]$/.test(cellAt(row, key)))
    return corner !== "" && !namesWeight(corner) && filled(row).length > 2 && row.cells.some(isBand);
  if (cellAt(row, key) !== "") return false;
  if (namesFrom(cellAt(header, key))) return isBand(cellAt(row, key + 1));
  const start = row.cells.findIndex(Boolean);
  return (
    start > key && filled(row).length > 1 && row.cells.some((cell, at) => isKey(cell) && standsBeside(header, key, at))
  );
}

/** Takes a table's header off the end of the lines that came before its first row. */
function takeHeader(before: GridRow[], first: GridRow, key: number, usualWidth: number): GridRow | undefined {
  const last = before.at(-1);
  if (!last || last.cells.length < Math.max(2, Math.min(first.cells.length, usualWidth) - 1)) return undefined;
  const corner = cellAt(last, key);
  if (filled(last).length < 2 && corner !== "" && !namesRoll(corner)) return undefined;
  before.pop();
  if (last.cells.length === first.cells.length - 1 && last.cells.every(readOdds))
    return { ...last, cells: ["", ...last.cells] };
  // A two-way table may have its odds on one line, and "Die" alone on the next.
  const upper = before.at(-1);
  const onlyCorner = filled(last).length === 1 && corner !== "";
  if (!onlyCorner || upper?.line !== last.line - 1 || filled(upper).length < Math.max(2, filled(first).length - 1))
    return last;
  before.pop();
  return { ...upper, cells: upper.cells.map((cell, at) => (at === key ? corner : cell)) };
}

/** Where the header lies among the lines before a table: last, unless rows with bad keys or units come between. */
function headerPosition(before: readonly GridRow[], key: number): number {
  const end = before.length - 1;
  // "Die, Odds" over a row of odds is only the top half of a header.
  const asFull = (row: GridRow, below: GridRow): boolean => below.cells.every((cell, at) => !cell || cellAt(row, at));
  if (namesRoll(cellAt(before[end], key))) return end;
  for (let at = end; at >= 0 && filled(before[at]!).length > 1; at--) {
    const row = before[at]!;
    if (before[end]!.line - row.line > end - at || !asFull(row, before[end]!)) break;
    if (headsKeys(cellAt(row, key))) return at;
  }
  const named = before.findLastIndex((row) => cellAt(row, key) !== "");
  return named >= 0 && filled(before[named]!).length > 1 && namesWeight(cellAt(before[named], key)) ? named : end;
}

export function findTables(page: Page): FoundTable[] {
  const tables: FoundTable[] = [];
  /** The lines since the last row of a table. */
  let between: GridRow[] = [];

  const leaveOut = (rows: readonly GridRow[]): void => {
    const table = tables.at(-1);
    for (const row of rows) table?.strays.push({ row, adjacent: row.line === table.rows.at(-1)!.line + 1 });
  };
  const extend = (table: FoundTable, row: GridRow): void => {
    leaveOut(between.filter(({ cells }) => cells.join() !== table.header?.cells.join()));
    table.rows.push(row);
  };
  const start = (row: GridRow, key: number, usualWidth: number): void => {
    const keyless = between.splice(headerPosition(between, key) + 1);
    const own = takeHeader(between, row, key, usualWidth);
    // A folded table repeats its headings on purpose.
    const folded = own && cellAt(own, key) !== "" && own.cells.lastIndexOf(cellAt(own, key)) !== key;
    const header = own && !folded ? (withGroups(own, between.at(-1)) ?? own) : own;
    const lastLine = tables.at(-1)?.rows.at(-1)!.line ?? 0;
    leaveOut(between.filter(({ line }) => line === lastLine + 1 && line + 1 !== (header ?? row).line));
    const strays = keyless.map((each) => ({ row: each, adjacent: true }));
    tables.push({ header, rows: [row], key, above: between, strays, highest: -Infinity, rowsSeen: 0 });
  };

  for (const { prose, wide } of rowGroupsOf(page.rows)) {
    const usualWidth = commonest(wide.map(({ cells }) => cells.length));
    const isFull = ({ cells }: GridRow): boolean => cells.length >= usualWidth;
    const across = sidewaysKeys(wide.filter(isFull));
    const titles = across ? wide.filter((row) => !isFull(row) && row.line < across.line) : [];
    for (const row of [...prose, ...titles]) between.push(row);
    const rows = across ? turned(wide.filter(isFull), across) : wide;
    const key = across ? 0 : keyColumn(rows);
    for (const row of rows) {
      const last = tables.at(-1);
      const header = between.at(-1) ?? last?.header;
      const keyed = key !== undefined && (isKey(cellAt(row, key)) || belongsWithoutKey(row, key, header));
      if (!keyed || (between.every(isSummary) && sumsUp(row, last)) || isTotal(filled(row)[0]!)) {
        between.push(row);
        continue;
      }
      if (
        last?.key === key &&
        (between.length === 0 ? across || !startsAfresh(last, row) : !across && carriesOn(last, row, between))
      )
        extend(last, filledIn(row));
      else start(filledIn(row), key, usualWidth);
      between = [];
    }
  }
  leaveOut(between);
  return tables;
}
