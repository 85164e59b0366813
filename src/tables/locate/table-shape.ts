// Faults in the shape of a table that has been found: lines left out of it, and rows with too many cells.
import { readOdds } from "../cells/headings.js";
import { faultAt, type Diagnostics } from "../diagnostics.js";
import { shortRow } from "../formats/aligned.js";
import { cellAt, commonest, filled, isAside, type GridRow } from "../grid.js";
import { rollsInHeader } from "../roll-tables/roll.js";
import type { FoundTable } from "./find-tables.js";
import { isBand, isKey, isSummary, namesRoll, namesWeight, noResult, notARoll } from "./keys.js";

function checkStray(
  { row, adjacent }: FoundTable["strays"][number],
  table: FoundTable,
  diagnostics: Diagnostics,
): void {
  const [key, cells] = [cellAt(row, table.key), filled(row)];
  if (isAside(cells[0]!) || (key === "" && cells.length === 1 && !adjacent)) return;
  if (row.line > table.rows.at(-1)!.line && isSummary(row)) {
    // "Max" could also stand for the highest roll.
    if (/^m(?:in|ax)/i.test(cells[0]!)) diagnostics.warn(row, `"${cells.join(" ")}" is taken as a note, not a row.`);
    return;
  }
  const isSentence = key.split(" ").length > 2 && !/^\d/.test(key);
  const shapedAsRow = adjacent && !isSentence && row.cells.length > 1 && (cells.length > 1 || key === "");
  const mistypedKey = /^\d\S*$/.test(key) && (adjacent || row.cells.length > 1);
  if (shapedAsRow || mistypedKey) {
    if (isKey(key)) throw noResult(row, key);
    if (!namesWeight(cellAt(table.header, table.key))) throw notARoll(row, key);
    const reason = key === "" ? `"${cells[0]}" has no weight.` : `"${key}" is not a weight or a percentage.`;
    throw faultAt(row, reason, "Give it a number, or 0 for never. Set notes apart with a blank line.");
  }
  const amongRows = row.line < table.rows.at(-1)!.line;
  if ((adjacent && (cells.length > 1 || /^\d/.test(key))) || (amongRows && row.cells.length === 1))
    diagnostics.warn(row, `"${cells.join(" ")}" is taken as a note, not a row.`);
}

function refuseRagged({ header, rows }: FoundTable, delimiter: string | undefined): void {
  const widths = rows.map(({ cells }) => cells.length);
  let usual = -commonest(widths.map((width) => -width));
  if (header && filled(header).length > 1) {
    // Only a comma is likely to have cut a cell in two in every row.
    const narrowest = delimiter === "," ? 0 : widths.reduce((least, width) => Math.min(least, width));
    usual = Math.max(header.cells.length, narrowest);
  }
  const long = rows.find((row) => row.cells.slice(usual).some(Boolean));
  if (!long) return;
  throw faultAt(
    long,
    `This row has ${long.cells.length} cells, but the ${header ? "header has" : "others have"} ${usual}.`,
    delimiter === "," ? 'If a cell has a comma in it, as 1,5 or 13, 14 do, put it in quotes: "13, 14".' : undefined,
  );
}

/** With only spaces between cells, a short row of a two-way table does not say which column it skips. */
function refuseShort({ header, rows }: FoundTable): void {
  const headings = header?.cells.slice(1) ?? [];
  if (headings.length < 2 || !headings.every((heading) => readOdds(heading) ?? isBand(heading))) return;
  const short = rows.find(({ cells }) => cells.length <= headings.length);
  if (short) throw shortRow(short, headings.length + 1);
}

/** Many combat tables have a row of odds for each terrain, and only one of them can be the header. */
function refuseRivalHeaders({ header, above, key }: FoundTable): void {
  const upper = above.at(-1);
  if (!header || upper?.line !== header.line - 1) return;
  const headingsOf = ({ cells }: GridRow): string[] => cells.slice(key + 1).filter(Boolean);
  const picksColumns = (headings: readonly string[]): boolean =>
    headings.length > 1 &&
    headings.every((heading) => readOdds(heading) ?? isBand(heading)) &&
    headings.some((heading, at) => heading !== `${at + 1}`);
  if (![upper, header].map(headingsOf).every(picksColumns)) return;
  throw faultAt(
    header,
    `The columns could be headed by line ${upper.line} or by line ${header.line}.`,
    "Keep one row of headings. In an analysis, shift moves between columns for terrain.",
  );
}

/** A first row whose roll is mistyped would otherwise pass for the header. */
function refuseRowAsHeader(header: GridRow | undefined, key: number): void {
  const corner = cellAt(header, key);
  const mostlyDigits = /^\d/.test(corner) && corner.replace(/[^a-z]/gi, "").length <= 1;
  if (mostlyDigits && !namesRoll(corner) && !/^[1-9]d$/i.test(corner) && rollsInHeader(corner).length === 0)
    throw notARoll(header, corner);
}

/** Under a lone heading such as Result, "1,5" is more likely one and a half than a roll and its result. */
function refuseDecimalCommas({ header, rows, above }: FoundTable): void {
  const heading = above.at(-1);
  const headed = !header && heading?.line === rows[0]!.line - 1 && /^(?:results?|values?)$/i.test(heading.cells.join());
  if (!headed || !rows.every(({ cells }) => /^\d+,\d+$/.test(cells.join()))) return;
  throw faultAt(
    rows[0],
    `"${rows[0]!.cells.join()}" could be a roll and its result, or one number with a decimal comma.`,
    "Head both columns, or put each number in quotes.",
  );
}

export function checkShape(table: FoundTable, delimiter: string | undefined, diagnostics: Diagnostics): void {
  refuseRowAsHeader(table.header, table.key);
  for (const stray of table.strays) checkStray(stray, table, diagnostics);
  refuseRivalHeaders(table);
  refuseRagged(table, delimiter);
  if (delimiter === " ") refuseShort(table);
  if (delimiter === ",") refuseDecimalCommas(table);
}
