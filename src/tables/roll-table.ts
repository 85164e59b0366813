// The one reader of roll tables: file (pages) → tables found and turned upright (layout) → bands, roll and results.
import { bandText, byStart, firstOverlap, joined, uncovered, type Band } from "../math/band.js";
import { compare } from "../math/fraction.js";
import { fold } from "../source/words.js";
import { readBands } from "./band-text.js";
import { bareLists } from "./bare-list.js";
import { readCell, type Cell } from "./cells.js";
import { bandReadings, DAMAGE_MEND, dateReadings, oddsOfTime, onlyReading } from "./damage.js";
import { cellAt, columnsOf, filled, type GridRow, type Page, type Reading } from "./grid.js";
import { readHeadings } from "./headings.js";
import { namesWeight, uprightTables, type Upright } from "./layout.js";
import { picked, readPages } from "./pages.js";
import {
  checkCover,
  chooseRoll,
  dieOf,
  impliedRoll,
  refuseOverlap,
  rollsInHeader,
  rollTyped,
  type PlacedBand,
  type Roll,
} from "./roll.js";
import { bandsFromWeights } from "./weights.js";

export interface RollTable {
  readonly title?: string;
  /** In the language's own notation. */
  readonly roll: string;
  /** One for each result column; empty where there was none. */
  readonly headings: readonly string[];
  readonly rows: readonly {
    readonly line: number;
    readonly bands: readonly Band[];
    readonly label?: string;
    readonly results: readonly Cell[];
  }[];
}

export interface TableRequest {
  readonly file: string;
  readonly bytes: Uint8Array;
  /** The heading, sheet or column after `#`. */
  readonly pick?: string;
  /** The roll, as typed after `on` or `--die`. */
  readonly roll?: string;
  /** Whether a roll may run past the table's ends. */
  readonly clamp?: boolean;
  /** Whether its rows may be labels, as it is looked up and not rolled on. */
  readonly lookup?: boolean;
}

/** The dice named in the header, or else in the nearest text above that names any. */
function rollsNamed({ header, above }: Upright): Roll[] {
  return [cellAt(header, 0), ...above].map(rollsInHeader).find((rolls) => rolls.length > 0) ?? [];
}

function bandsOfRows({ rows }: Upright, roll: Roll | undefined, reading: Reading): Band[][] {
  const keys = rows.map((row) => cellAt(row, 0));
  const fromZero = roll?.totals?.[0]!.from === 0;
  const percentile =
    !fromZero && (roll?.sides === 100 || /^d(100|%)/i.test(roll?.text ?? "") || keys.some((key) => /99$/.test(key)));
  // On a d10 or d100 the face marked 0 is the highest, when it stands last; a spreadsheet also turns 00 into 0.
  const top = roll?.sides === 10 || percentile ? (percentile ? "100" : "10") : undefined;
  const texts = keys.map((key, at) =>
    top && at === keys.length - 1 && at > 0 && /^0?1\b/.test(keys[0]!) ? key.replace(/(?<!\d)0$/, top) : key,
  );
  const options = texts.map((text, at): Band[][] => {
    const readings = dateReadings(text)
      ? bandReadings(text)!.map((band) => [band])
      : [readBands(text, percentile)].filter((bands) => bands !== undefined);
    if (readings.length > 0 || dateReadings(text)) return readings;
    throw reading.fault(
      rows[at],
      text === "" ? "This row has a result but no roll." : `"${text}" is not a roll or a band of rolls.`,
      "Write it as 7, 1-3, 11+ or 2 or less.",
    );
  });
  const damaged = texts.flatMap((text, at) => (dateReadings(text) ? [at] : []));
  if (damaged.length === 0) return options.map(([only]) => only!);
  const mended = onlyReading(options, (chosen) => {
    const bands = chosen.flat().toSorted(byStart);
    const fits = roll?.totals
      ? uncovered(roll.totals, bands).length === 0 &&
        damaged.every((at) => chosen[at]![0]!.to <= roll.totals!.at(-1)!.to)
      : joined(bands).length === 1;
    return fits && !firstOverlap(bands);
  });
  const first = damaged[0]!;
  if (!mended)
    throw reading.fault(
      rows[first],
      `"${texts[first]}" is a date that a spreadsheet made out of a band such as 1-5, and no one reading of it completes the table.`,
      DAMAGE_MEND,
    );
  for (const at of damaged)
    reading.warn(
      rows[at],
      `A spreadsheet turned a band into the date "${texts[at]}". It is read as ${bandText(mended[at]![0]!)}, which alone completes the table.`,
    );
  return [...mended];
}

function mendedHeadings(header: GridRow | undefined, written: readonly string[], reading: Reading): readonly string[] {
  const options = written.map((text) =>
    oddsOfTime(text) ? [oddsOfTime(text)!] : (dateReadings(text)?.map((pair) => pair.join("-")) ?? [text]),
  );
  const damaged = written.filter((text, at) => options[at]![0] !== text);
  if (damaged.length === 0) return written;
  const mended = onlyReading(options, (headings) => {
    const { ranges, odds } = readHeadings(headings);
    return ranges !== undefined || (odds?.every((ratio, at) => at === 0 || compare(odds[at - 1]!, ratio) < 0) ?? false);
  });
  if (!mended)
    throw reading.fault(
      header,
      `The heading "${damaged[0]}" is a date or time that a spreadsheet made out of odds such as 1-2 or 3:1, and no one reading puts the columns in order.`,
      DAMAGE_MEND,
    );
  reading.warn(
    header,
    `A spreadsheet turned odds in the headings into dates or times. They are read as ${mended.join(", ")}.`,
  );
  return mended;
}

/** The columns that hold results, leaving out remarks and a column that only restates each row's chance. */
function resultColumns({ header, rows, by }: Upright): number[] {
  const all = columnsOf(rows).filter((at) => at > 0);
  const isRemarks = (at: number): boolean =>
    /^(?:notes?|comments?|remarks?)?$/i.test(cellAt(header, at)) && rows.some((row) => cellAt(row, at) === "");
  const isChances = (at: number): boolean => {
    const total = rows.reduce((sum, row) => sum + parseFloat(cellAt(row, at).replace(",", ".")), 0);
    return namesWeight(cellAt(header, at)) && (Math.abs(total - 100) < 2 || Math.abs(total - 1) < 0.02);
  };
  const isNumbering = (at: number): boolean => by === "weights" && /^(?:#|no\.?|id)$/i.test(cellAt(header, at));
  const kept = all.filter((at) => !isRemarks(at) && !isChances(at) && !isNumbering(at));
  return kept.length > 0 ? kept : all.slice(0, 1);
}

function resultsOf({ header, rows, delimiter }: Upright, columns: readonly number[], reading: Reading): Cell[][] {
  const blank = rows.find((row) => columns.every((at) => cellAt(row, at) === ""));
  if (blank)
    throw reading.fault(
      blank,
      `The row for ${cellAt(blank, 0)} has no result.`,
      'Write one, such as "no effect" or -.',
    );
  const gappy = rows.find((row) => columns.some((at) => cellAt(row, at) === ""));
  if (gappy)
    reading.warn(gappy, 'An empty cell is read as the result "(blank)". If cells were merged, fill in each one.');
  const read = columns.map((at) =>
    rows.map((row) => readCell(cellAt(row, at) || "(blank)", row, cellAt(header, at), delimiter, reading)),
  );
  // Beside A1 and EX, D2 is a combat result and not a die.
  const codes = read.some((cells) => cells.some(({ is, text }) => is === "label" && /^[a-z]{1,2}\d?$/i.test(text)));
  const isText = (cell: Cell): boolean => cell.is === "label" || (codes && /^d\d$/i.test(cell.text));
  const typed = read.map((cells, column) => {
    const odd = cells.filter(isText);
    if (odd.length === 1 && cells.length > 2 && /\d/.test(odd[0]!.text) && columns.length === 1)
      reading.warn(
        rows[cells.indexOf(odd[0]!)],
        `"${odd[0]!.text}" is not a number, so every result ${column === 0 ? "" : "in its column "}is read as a label.`,
      );
    return odd.length > 0 ? cells.map(({ text }): Cell => ({ is: "label", text })) : cells;
  });
  return rows.map((_, row) => typed.map((cells) => cells[row]!));
}

function bandsAndRoll(table: Upright, request: TableRequest, reading: Reading): [Roll, Band[][]] {
  const given = request.roll === undefined ? undefined : rollTyped(request.roll);
  const named = rollsNamed(table);
  const stated = given ?? (named.length === 1 ? named[0] : undefined);
  if (table.by === "labels") return [given!, table.rows.map(() => [])];
  if (table.by === "weights") return bandsFromWeights(table, given, reading);
  if (table.by === "position") {
    const roll = stated ?? dieOf(table.rows.length);
    const totals = roll.totals?.flatMap(({ from, to }) =>
      Array.from({ length: Math.min(to - from + 1, 1e6) }, (_, at) => from + at),
    );
    if (totals && totals.length !== table.rows.length)
      throw reading.fault(
        table.rows[0],
        `This list has ${table.rows.length} results, but ${roll.text} has ${totals.length} possible rolls.`,
        "Write the rolls beside the results.",
      );
    if (!roll.sides)
      reading.warn(table.rows[0], `With no rolls given, the results are taken in order for the rolls of ${roll.text}.`);
    return [roll, table.rows.map((_, at) => [{ from: totals?.[at] ?? at + 1, to: totals?.[at] ?? at + 1 }])];
  }
  const bands = bandsOfRows(table, stated, reading);
  const placed = bands.flatMap((some, at) => some.map((band): PlacedBand => ({ ...band, row: table.rows[at]! })));
  refuseOverlap(placed, reading);
  const roll = given ?? (named.length > 0 ? chooseRoll(named, placed, reading) : impliedRoll(placed, reading));
  if (given?.totals && named.length === 1 && named[0]!.text !== given.text && !/[-+]/.test(given.text))
    reading.warn(table.header, `The file names ${named[0]!.text}, but the table is rolled on ${given.text}, as asked.`);
  if (!request.clamp) checkCover(roll, placed, reading);
  return [roll, bands];
}

/** A two-column list of labels and their values. */
function lookupTable({ rows, delimiter, name }: Page): Upright[] {
  const wide = rows.filter((row) => filled(row).length > 1);
  const cut = wide.map((row) => ({ line: row.line, cells: columnsOf(wide).map((at) => cellAt(row, at)) }));
  if (cut.length < 2 || cut.slice(1).some((row) => readBands(cellAt(row, 0)))) return [];
  const headed = !/^[-+−]?\d|^d\d/i.test(cellAt(cut[0], 1)) || cut[0]!.cells.length > 2;
  return [
    {
      by: "labels",
      header: headed ? cut[0] : undefined,
      rows: cut.slice(headed ? 1 : 0),
      above: [],
      names: name ? [name] : [],
      delimiter,
    },
  ];
}

function tablesIn(pages: readonly Page[], request: TableRequest, reading: Reading): RollTable[] {
  const { pick } = request;
  const given = request.roll === undefined ? undefined : rollTyped(request.roll);
  // A sheet that is not asked for is not read, so a roster or notes beside the table cannot get in its way.
  const sheets = pages.filter(({ name }) => pick !== undefined && fold(name ?? "") === fold(pick));
  const searched = sheets.length > 0 ? sheets : pages;
  const firstFound = (...finders: ((page: Page) => Upright[])[]): Upright[] =>
    finders.reduce<Upright[]>((found, find) => (found.length > 0 ? found : searched.flatMap(find)), []);
  const tables = firstFound(
    (page) => (request.lookup ? lookupTable(page) : []),
    (page) => uprightTables(page, reading),
    (page) => (page.rows.filter((row) => filled(row).length > 1).length > 1 ? [] : bareLists(page, given, reading)),
  );
  if (tables.length === 0)
    throw reading.fault(
      undefined,
      "No table was found here.",
      "A table needs a column of rolls (1-3, 4-6), of weights or of percentages, or one result a line.",
    );
  const byColumn = !tables.some(({ names }) => names.some((name) => fold(name) === fold(pick ?? "")));
  const named = tables.map((table) => ({
    table,
    names: [...table.names, ...(byColumn ? (table.header?.cells.slice(1) ?? []) : [])],
  }));
  return picked(named, pick, reading).map(({ table }) => {
    const [roll, bands] = bandsAndRoll(table, request, reading);
    const all = resultColumns(table);
    const asked = all.filter((at) => byColumn && pick !== undefined && fold(cellAt(table.header, at)) === fold(pick));
    const columns = asked.length > 0 ? asked : all;
    const results = resultsOf(table, columns, reading);
    const rows = table.rows.map((row, at) => ({
      line: row.line,
      bands: bands[at]!,
      label: table.by === "labels" ? cellAt(row, 0) : undefined,
      results: results[at]!,
    }));
    const headings = mendedHeadings(
      table.header,
      columns.map((at) => cellAt(table.header, at)),
      reading,
    );
    return {
      title: table.names[0],
      roll: roll.text,
      headings,
      rows: rows.filter((row) => row.bands.length > 0 || row.label !== undefined),
    };
  });
}

export async function readRollTables(request: TableRequest): Promise<{ tables: RollTable[]; warnings: string[] }> {
  const { found, warnings } = await readPages(request.file, request.bytes, true, (pages, reading) =>
    tablesIn(pages, request, reading),
  );
  return { tables: found, warnings };
}
