// The one reader of roll tables: file (pages) → tables located and normalised → bands, roll and results.
import type { Band } from "../../math/band.js";
import { fold } from "../../source/words.js";
import { readBands } from "../cells/band-text.js";
import { targetIn, type CellValue } from "../cells/cells.js";
import { readOdds } from "../cells/headings.js";
import { faultAt, type Diagnostics } from "../diagnostics.js";
import { hiddenHeadings, pagesInSight, withColumnsHidden, type SheetUsed } from "../formats/hidden.js";
import { readPages } from "../formats/pages.js";
import { cellAt, columnsOf, filled, type Page } from "../grid.js";
import { bareLists } from "../locate/bare-list.js";
import { headsCopy } from "../locate/copies.js";
import { normalisedTables, type NormalisedTable } from "../locate/normalise.js";
import { picked } from "../pick.js";
import { mendedHeadings, resultColumns, resultsOf } from "./results.js";
import { rollTyped } from "./roll.js";
import { bandsAndRoll } from "./row-bands.js";

export interface RollTable {
  readonly title?: string;
  /** The last heading above it, which it may share with other tables. */
  readonly heading?: string;
  /** Whether it is titled and headed as the Compare screen copies a table, so that its title is surely its name. */
  readonly copied?: boolean;
  /** In the language's own notation. */
  readonly roll: string;
  /** Whether its bands were made from weights or percentages. */
  readonly weighted?: boolean;
  /** One for each result column; empty where there was none. */
  readonly headings: readonly string[];
  readonly rows: readonly {
    readonly line: number;
    readonly bands: readonly Band[];
    readonly label?: string;
    readonly results: readonly CellValue[];
  }[];
}

/** A table that has been found, with the page that it is on as the file has it. */
type PlacedTable = NormalisedTable & { readonly page: Page; readonly shown: readonly number[] };

export interface TableRequest {
  readonly file: string;
  readonly bytes: Uint8Array;
  /** The heading, sheet or column after `#`. */
  readonly pick?: string;
  /** The roll, as typed after `on` or `--die`. */
  readonly roll?: string;
  /** How else than by `on` or `--die` a roll is given, for the messages that ask for one. */
  readonly rollGiven?: string;
  /** Whether a roll may run past the table's ends. */
  readonly clamp?: boolean;
  /** Whether gaps and overlaps are let through, to be mended where the table is going. */
  readonly unchecked?: boolean;
  /** Whether its rows may be labels, as it is looked up and not rolled on. */
  readonly lookup?: boolean;
}

/** A two-column list of labels and their values. `whole` is whether the page is wanted, and no one table in it. */
function lookupTable({ rows, delimiter, name }: Page, whole: boolean): NormalisedTable[] {
  const wide = rows.filter((row) => filled(row).length > 1);
  const columns = columnsOf(wide);
  const cut = wide.map((row) => ({ line: row.line, cells: columns.map((at) => cellAt(row, at)) }));
  const body = cut.slice(1);
  // Beside a column of targets such as 4+, which look like rolls, the first column is what is looked up.
  const numbered =
    whole &&
    columns.length === 2 &&
    body.every((row) => readBands(cellAt(row, 0))) &&
    body.some((row) => targetIn(cellAt(row, 1)));
  if (cut.length < 2 || (!numbered && body.some((row) => readBands(cellAt(row, 0))))) return [];
  const headed = !/^[-+−]?\d|^d\d/i.test(cellAt(cut[0], 1)) || cut[0]!.cells.length > 2;
  const header = headed ? cut.shift() : undefined;
  return [{ by: numbered ? "rolls" : "labels", header, rows: cut, above: [], names: name ? [name] : [], delimiter }];
}

/** Leaves out what may be no roll table, where the file has others that surely are. */
function withoutDoubtful(tables: readonly PlacedTable[], diagnostics: Diagnostics): readonly PlacedTable[] {
  if (tables.every(({ doubtful }) => doubtful)) return tables;
  for (const { header, rows, names } of tables.filter(({ doubtful }) => doubtful))
    diagnostics.warn(
      header ?? rows[0],
      `${names[0] ? `"${names[0]}"` : "This"} is left out, as it has no column of rolls.`,
    );
  return tables.filter(({ doubtful }) => !doubtful);
}

/** The tables of a page, with a hidden column only where that is the one picked. */
function tablesInSight(page: Page, pick: string | undefined, find: (page: Page) => NormalisedTable[]): PlacedTable[] {
  const headers = page.hiddenColumns?.length && pick !== undefined ? page.rows : [];
  const shown = hiddenHeadings(page, headers).flatMap(([at, text]) => (fold(text) === fold(pick!) ? [at] : []));
  return find(withColumnsHidden(page, shown)).map((table) => ({ ...table, page, shown }));
}

/** A table needs all its rows, and without one of its columns of odds it would use the one before. */
function checkHidden({ page, header, rows, shown }: PlacedTable, diagnostics: Diagnostics): number[] {
  const picksColumn = (text: string): boolean => (readOdds(text) ?? readBands(text)) !== undefined;
  const isTwoWay = shown.length === 0 && header?.cells.slice(1).some(picksColumn);
  if (isTwoWay && hiddenHeadings(page, [header]).some(([, text]) => picksColumn(text)))
    throw faultAt(header, "One of this table's columns is hidden.", "Show it, or delete it.");
  const lines = new Set([header, ...rows].map((row) => row?.line));
  const hidden = page.rows.filter(({ hidden, line }) => hidden && lines.has(line));
  if (hidden.length > 0)
    diagnostics.warn(hidden[0], "This row is hidden, but counts, as a roll table needs all its rows.");
  return hidden.map(({ line }) => line);
}

function tablesIn(pages: readonly Page[], request: TableRequest, diagnostics: Diagnostics): [RollTable, SheetUsed][] {
  const { pick } = request;
  const given = request.roll === undefined ? undefined : rollTyped(request.roll);
  // A sheet that is not asked for is not read, so a roster or notes beside the table cannot get in its way.
  const sheets = pages.filter(({ name }) => pick !== undefined && fold(name ?? "") === fold(pick));
  const searched = sheets.length > 0 ? sheets : pagesInSight(pages, pick);
  const firstFound = (...finders: ((page: Page) => NormalisedTable[])[]): PlacedTable[] =>
    finders.reduce<PlacedTable[]>(
      (found, find) => (found.length > 0 ? found : searched.flatMap((page) => tablesInSight(page, pick, find))),
      [],
    );
  const tables = firstFound(
    (page) => (request.lookup ? lookupTable(page, pick === undefined) : []),
    (page) => normalisedTables(page, diagnostics, request.lookup),
    (page) => (page.rows.filter((row) => filled(row).length > 1).length > 1 ? [] : bareLists(page, given, diagnostics)),
  );
  if (tables.length === 0)
    throw faultAt(
      undefined,
      "No table was found here.",
      "A table needs a column of rolls (1-3, 4-6), of weights or of percentages, or one result a line.",
    );
  const byColumn = !tables.some(({ names }) => names.some((name) => fold(name) === fold(pick ?? "")));
  const named = tables.map((table) => ({
    table,
    line: table.rows[0]!.line,
    names: [
      ...table.names,
      ...(table.heading ? [table.heading] : []),
      ...(byColumn ? (table.header?.cells.slice(1) ?? []) : []),
    ],
  }));
  const wanted = picked(named, pick).map(({ table }) => table);
  return withoutDoubtful(wanted, diagnostics).map((table) => {
    if (!given && table.page.unknownRoll) throw table.page.unknownRoll;
    const used = { name: table.page.name, columns: table.shown, lines: checkHidden(table, diagnostics) };
    table.check?.();
    const [roll, bands] = bandsAndRoll(table, given, request, diagnostics);
    const all = resultColumns(table, diagnostics);
    const asked = all.filter((at) => byColumn && pick !== undefined && fold(cellAt(table.header, at)) === fold(pick));
    const columns = asked.length > 0 ? asked : all;
    const results = resultsOf(table, columns, diagnostics, request.lookup);
    const rows = table.rows.map((row, at) => ({
      line: row.line,
      bands: bands[at]!,
      label: table.by === "labels" ? cellAt(row, 0) : undefined,
      results: results[at]!,
    }));
    const written = columns.map((at) => cellAt(table.header, at));
    const read = {
      title: table.names[0],
      heading: table.heading,
      ...(table.heading !== undefined && headsCopy(table.header) && { copied: true }),
      roll: roll.text,
      weighted: table.by === "weights",
      headings: mendedHeadings(table.header, written, diagnostics),
      rows: rows.filter((row) => row.bands.length > 0 || row.label !== undefined),
    };
    return [read, used];
  });
}

export async function readRollTables(
  request: TableRequest,
): Promise<{ tables: RollTable[]; warnings: string[]; used: SheetUsed[] }> {
  const read = (pages: Page[], diagnostics: Diagnostics): [RollTable, SheetUsed][] =>
    tablesIn(pages, request, diagnostics);
  const { found, warnings } = await readPages(request.file, request.bytes, true, read, request.rollGiven);
  return { tables: found.map(([table]) => table), warnings, used: found.map(([, used]) => used) };
}
