// Finds the tables on a page, and turns each upright: one column of rolls or weights, and its results beside it.
import { byStart, firstOverlap, joined, type Band } from "../math/band.js";
import { fold } from "../source/words.js";
import { readBands } from "./band-text.js";
import { dateReadings } from "./damage.js";
import { cellAt, columnsOf, commonest, filled, isAside, type GridRow, type Page, type Reading } from "./grid.js";
import { rollsNamedIn } from "./roll.js";

/** In every row, and in the header, the first cell is the key and the rest are results. */
export interface Upright {
  readonly by: "rolls" | "weights" | "labels" | "position";
  readonly header?: GridRow;
  readonly rows: readonly GridRow[];
  /** The prose above it, nearest first. */
  readonly above: readonly string[];
  readonly names: readonly string[];
  readonly delimiter?: string;
}

const ROLL_WORD =
  /^(?:(?:modified |mod\.? |die |dice )?(?:rolls?|throw|score|die|dice|dr|range|total|wurf|w[üu]rfel|d[ée]s?|jet|tirada|dado)\b.*|#|no\.?)$/;
const WEIGHT_WORD =
  /^(?:%|(?:weights?|weighting|chances?|probability|prob\.?|percent(?:age)?|per cent|frequency|freq\.?|likelihood|share|odds|pct)(?: ?(?:in )?\(?%\)?)?|% ?chance)$/;
const FROM_WORD = /(?:^|[ _(])(?:from|min|minimum|low|lower|start|von|de)(?:$|[ _.)])/;
const TO_WORD = /(?:^|[ _(])(?:to|max|maximum|high|upper|end|bis|à)(?:$|[ _.)])/;

const namesRoll = (cell: string): boolean =>
  cell.length < 40 && (ROLL_WORD.test(fold(cell)) || rollsNamedIn(cell).length > 0);
export const namesWeight = (cell: string): boolean => WEIGHT_WORD.test(fold(cell));
const isBand = (cell: string): boolean => cell.length < 60 && Boolean(readBands(cell) ?? dateReadings(cell));
const isWeight = (cell: string): boolean => /^-?[\d.,]*\d ?%?$|^\d+ ?\/ ?\d+$/.test(cell);
const isKey = (cell: string): boolean => isBand(cell) || isWeight(cell);
const bandsIn = (cells: readonly string[]): Band[] => cells.flatMap((cell) => readBands(cell, true) ?? []);
const column = (rows: readonly GridRow[], at: number): string[] => rows.map((row) => cellAt(row, at));
const tiles = (bands: readonly Band[]): boolean => !firstOverlap(bands.toSorted(byStart)) && joined(bands).length === 1;

function turned(rows: readonly GridRow[], keyRow: GridRow): GridRow[] {
  const ordered = [keyRow, ...rows.filter((row) => row !== keyRow)];
  return columnsOf(rows).map((at) => ({ line: keyRow.line, cells: column(ordered, at) }));
}

/** The row of rolls or chances, where a table is laid sideways. */
function sidewaysKey(rows: readonly GridRow[], reading: Reading): GridRow | undefined {
  const [first, ...others] = columnsOf(rows);
  if (rows.length < 2 || others.length < 2) return undefined;
  const downwards = column(rows, first!).filter(isBand);
  const rest = (row: GridRow): string[] => others.map((at) => cellAt(row, at)).filter(Boolean);
  const labelled = rows.find((row) => {
    const [label, cells] = [cellAt(row, first!), rest(row)];
    if (cells.length < 2 || !cells.every(isKey) || isBand(label)) return false;
    return namesRoll(label) || namesWeight(label) || (row === rows[0] && tiles(bandsIn(cells)));
  });
  if (labelled) return downwards.length === 0 ? labelled : undefined;
  const across = filled(rows[0]!);
  if (!across.every(isBand) || !tiles(bandsIn(across)) || cellAt(rows[0], first!) === "") return undefined;
  if (downwards.length < rows.length || !tiles(bandsIn(downwards))) return rows[0];
  throw reading.fault(
    rows[0],
    "The rolls could run across the first row or down the first column.",
    "Head them with the die, such as d6.",
  );
}

/** The column that holds the rolls or weights. */
function keyColumn(rows: readonly GridRow[]): number | undefined {
  const keyed = columnsOf(rows).map((at) => ({
    at,
    cells: column(rows, at),
    count: column(rows, at).filter(isKey).length,
  }));
  const candidates = keyed.filter(
    ({ count }) => count > 0 && 2 * count >= Math.max(...keyed.map((other) => other.count)),
  );
  const headed = (names: (cell: string) => boolean): number | undefined =>
    candidates.find(({ cells }) => names(cells[cells.findIndex(isKey) - 1] ?? ""))?.at;
  const rowNumbers = (cell: string): boolean => /^(?:#|no\.?|id)$/i.test(cell);
  const leading =
    candidates[0]?.at === keyed[0]?.at && candidates[0]?.cells.some((cell) => isBand(cell) && !isWeight(cell))
      ? candidates[0].at
      : undefined;
  return (
    headed((cell) => namesRoll(cell) && !rowNumbers(cell)) ??
    leading ??
    headed((cell) => FROM_WORD.test(fold(cell))) ??
    headed(namesWeight) ??
    candidates[0]?.at
  );
}

interface Found {
  header?: GridRow;
  rows: GridRow[];
  key: number;
  above: GridRow[];
}

/** Whether a row's rolls carry on from a table's, so that what stood between them was no new header. */
function carriesOn(table: Found | undefined, row: GridRow): table is Found {
  const [ours, theirs] = [bandsIn(column(table?.rows ?? [], table?.key ?? 0)), bandsIn([cellAt(row, table?.key ?? 0)])];
  return (
    ours.length > 0 &&
    theirs.length > 0 &&
    theirs[0]!.from > ours.reduce((most, { to }) => Math.max(most, to), -Infinity)
  );
}

function passOver(row: GridRow, table: Found, reading: Reading): void {
  const [key, adjacent] = [cellAt(row, table.key), row.line === table.rows.at(-1)!.line + 1];
  const sentence = key.split(" ").length > 2 && !/^\d/.test(key);
  if (isAside(filled(row)[0]!) || (key === "" && filled(row).length === 1 && !adjacent)) return;
  if (
    (adjacent && !sentence && row.cells.length > 1 && (filled(row).length > 1 || key === "")) ||
    (/^\d\S*$/.test(key) && (adjacent || row.cells.length > 1))
  )
    throw reading.fault(
      row,
      key === "" ? "This row has a result but no roll." : `"${key}" is not a roll or a band of rolls.`,
      "Write it as 7, 1-3, 11+ or 2 or less. Set notes apart with a blank line.",
    );
  if (adjacent && (filled(row).length > 1 || /^\d/.test(key)))
    reading.warn(row, `"${filled(row).join(" ")}" is taken as a note, not a row.`);
}

/** Cuts a page at its prose into runs of rows with several cells. */
function runsOf(rows: readonly GridRow[]): { prose: GridRow[]; wide: GridRow[] }[] {
  const runs = [{ prose: [] as GridRow[], wide: [] as GridRow[] }];
  for (const row of rows.filter((each) => filled(each).length > 0)) {
    const { wide } = runs.at(-1)!;
    const lone =
      filled(row).length === 1 &&
      !(row.cells.length > 1 && (row.marked === "header" || (wide.length > 0 && isKey(filled(row)[0]!))));
    if ((lone || row.marked === "header") && wide.length > 0) runs.push({ prose: [], wide: [] });
    runs.at(-1)![lone ? "prose" : "wide"].push(row);
  }
  return runs;
}

function findTables(page: Page, reading: Reading): Found[] {
  const tables: Found[] = [];
  let between: GridRow[] = [];
  const flush = (): void => {
    for (const row of tables.length > 0 ? between : []) passOver(row, tables.at(-1)!, reading);
  };
  for (const { prose, wide } of runsOf(page.rows)) {
    between.push(...prose);
    const steady = wide.filter((row) => row.cells.length >= commonest(wide.map(({ cells }) => cells.length)));
    const across = sidewaysKey(steady, reading);
    if (across) between.push(...wide.filter((row) => !steady.includes(row) && row.line < across.line));
    const rows = across ? turned(steady, across) : wide;
    const key = across ? 0 : keyColumn(rows);
    for (const row of rows) {
      const last = tables.at(-1);
      if (key === undefined || !isKey(cellAt(row, key)) || (isAside(filled(row)[0]!) && key !== columnsOf([row])[0]))
        between.push(row);
      else if (
        last?.key === key &&
        (between.length === 0 || (!across && between.every(({ marked }) => marked !== "title") && carriesOn(last, row)))
      ) {
        between = between.filter(({ cells }) => cells.join() !== last.header?.cells.join());
        flush();
        last.rows.push(row);
        between = [];
      } else {
        const headed = (each: GridRow): boolean =>
          filled(each).length > 1 ||
          (each.cells.length > 1 && (namesRoll(cellAt(each, key)) || cellAt(each, key) === ""));
        const header =
          between.at(-1) &&
          headed(between.at(-1)!) &&
          between.at(-1)!.cells.length >=
            Math.min(row.cells.length, commonest(rows.map(({ cells }) => cells.length))) - 1
            ? between.pop()
            : undefined;
        if (header && /^\d[^a-z]*[a-z]?[^a-z]*$/i.test(cellAt(header, key)) && !namesRoll(cellAt(header, key)))
          throw reading.fault(
            header,
            `"${cellAt(header, key)}" is not a roll or a band of rolls.`,
            "Write it as 7, 1-3, 11+ or 2 or less.",
          );
        const above = between;
        between = between.filter(
          ({ line }) => line === (last?.rows.at(-1)!.line ?? 0) + 1 && line + 1 !== (header ?? row).line,
        );
        flush();
        tables.push({ header, rows: [row], key, above });
        between = [];
      }
    }
  }
  flush();
  return tables;
}

/** The columns at which sets of rolls start: more than one where a table is folded, or tables stand side by side. */
function foldsOf({ header, rows, key }: Found, columns: readonly number[]): number[] {
  const keys = (at: number): string[] => column(rows, at).filter(Boolean);
  const follows = (at: number, earlier: number): boolean =>
    bandsIn(keys(at))[0]?.from === (bandsIn(keys(earlier)).at(-1)?.to ?? NaN) + 1;
  const starts = [key];
  for (const at of key === columns[0] ? columns.slice(2, -1) : []) {
    if (!keys(at).every(isBand) || keys(at).length === 0 || columns.indexOf(at) - columns.indexOf(starts.at(-1)!) < 2)
      continue;
    const title = fold(cellAt(header, at));
    const repeated = title !== "" && (title === fold(cellAt(header, key)) || /^\d*d(?:\d+|%)$/.test(title));
    if (
      repeated ||
      (title === "" && follows(at, starts.at(-1)!) && columns.length % columns.indexOf(starts[1] ?? at) === 0)
    )
      starts.push(at);
  }
  return starts;
}

/** Joins separate From and To columns into one of bands. */
function withEndsJoined(table: Pick<Upright, "header" | "rows">): Pick<Upright, "header" | "rows"> {
  const { header, rows } = table;
  const [from, to] = [0, 1].map((at) => column(rows, at).map((cell) => (cell === "00" ? 100 : Number(fold(cell))))) as [
    number[],
    number[],
  ];
  const named = FROM_WORD.test(fold(cellAt(header, 0))) && TO_WORD.test(fold(cellAt(header, 1)));
  const chained =
    from.every((start, at) => at === 0 || start === to[at - 1]! + 1) &&
    from.some((start, at) => to[at]! > start) &&
    rows.length > 1 &&
    from.some((start, at) => at > 0 && start > from[at - 1]! + 1);
  if (columnsOf(rows).length < 3 || !(named || chained)) return table;
  const band = ([start, end]: readonly string[]): string =>
    !end || start === end ? start! : /^\d+\+$/.test(end) ? `${start}+` : `${start} to ${end}`;
  const title = `${cellAt(header, 0)} ${cellAt(header, 1)}`;
  return {
    header: header && { ...header, cells: [title, ...header.cells.slice(2)] },
    rows: rows.map((row) => ({ ...row, cells: [band(row.cells), ...row.cells.slice(2)] })),
  };
}

function refuseRagged({ header, rows }: Found, reading: Reading, delimiter: string | undefined): void {
  const usual =
    header && filled(header).length > 1
      ? Math.max(
          header.cells.length,
          Math.min(...rows.slice(0, 1000).map(({ cells }) => cells.length)) - (delimiter === "," ? Infinity : 0),
        )
      : commonest(rows.map(({ cells }) => -cells.length)) * -1;
  const long = rows.find((row) => row.cells.slice(usual).some(Boolean));
  if (!long) return;
  const mend =
    delimiter === "," ? 'If a cell has a comma in it, as 1,5 or 13, 14 do, put it in quotes: "13, 14".' : undefined;
  throw reading.fault(
    long,
    `This row has ${long.cells.length} cells, but the ${header ? "header has" : "others have"} ${usual}.`,
    mend,
  );
}

function keyedBy(
  header: GridRow | undefined,
  rows: readonly GridRow[],
  first: boolean,
  reading: Reading,
): Upright["by"] {
  const [title, keys] = [cellAt(header, 0), column(rows, 0)];
  if (keys.some((key) => isBand(key) && !isWeight(key) && !/^\d+\.$/.test(key))) return "rolls";
  if (namesWeight(title) || (keys.every((key) => key.endsWith("%")) && rollsNamedIn(title).length === 0))
    return "weights";
  if (first || namesRoll(title)) return "rolls";
  throw reading.fault(
    rows[0],
    `The numbers${title && ` under "${title}"`} could be rolls or weights.`,
    "Head their column with the die, such as d6, or with Weight or %.",
  );
}

export function uprightTables(page: Page, reading: Reading): Upright[] {
  return findTables(page, reading).flatMap((found) => {
    refuseRagged(found, reading, page.delimiter);
    const columns = columnsOf(found.header ? [found.header, ...found.rows] : found.rows);
    const starts = foldsOf(found, columns);
    const parts = starts.map((start, at) => {
      const own = [
        start,
        ...columns.filter(
          (other) => other !== start && (at === 0 || other > start) && other < (starts[at + 1] ?? Infinity),
        ),
      ];
      const cut = (row: GridRow): GridRow => ({ line: row.line, cells: own.map((other) => cellAt(row, other)) });
      return withEndsJoined({
        header: found.header && cut(found.header),
        rows: found.rows.map(cut).filter((row) => filled(row).length > 0),
      });
    });
    const alike = parts.every(
      ({ header }) => fold(header?.cells.slice(1).join() ?? "") === fold(parts[0]!.header?.cells.slice(1).join() ?? ""),
    );
    const folded = alike || !firstOverlap(bandsIn(parts.flatMap(({ rows }) => column(rows, 0))).toSorted(byStart));
    const above = found.above.map((row) => filled(row).join(", ")).toReversed();
    const titles = found.above
      .filter(({ marked }) => marked === "title")
      .map((row) => row.cells[0]!)
      .toReversed();
    const names = [
      ...new Set([
        ...titles,
        ...above.filter((text) => text.length <= 80 && !text.endsWith(".")),
        ...(page.name ? [page.name] : []),
      ]),
    ];
    return (folded ? [{ header: parts[0]!.header, rows: parts.flatMap(({ rows }) => rows) }] : parts).map(
      ({ header, rows }) => ({
        by: keyedBy(header, rows, found.key === columns[0], reading),
        header,
        rows,
        above: [...above, ...(page.name ? [page.name] : [])],
        names: folded ? names : [cellAt(header, 1), ...names],
        delimiter: page.delimiter,
      }),
    );
  });
}
