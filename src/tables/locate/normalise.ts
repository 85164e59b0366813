// Brings each table on a page to one form: one column of rolls or weights, and its results beside it.
import { byStart } from "../../math/band.js";
import { fold } from "../../source/words.js";
import { readOdds } from "../cells/headings.js";
import { faultAt, type Diagnostics } from "../diagnostics.js";
import { cellAt, columnOf, columnsOf, filled, type GridRow, type Page } from "../grid.js";
import { rollsNamedIn } from "../roll-tables/roll.js";
import { findTables, type FoundTable } from "./find-tables.js";
import {
  bandsIn,
  endsOf,
  isBand,
  isKey,
  isSurelyBand,
  mentionsRoll,
  namesFrom,
  namesRoll,
  namesTo,
  namesWeight,
  overlap,
  tiles,
  totalsHundred,
} from "./keys.js";
import { checkShape } from "./table-shape.js";

/** In every row, and in the header, the first cell is the key and the rest are results. */
export interface NormalisedTable {
  readonly by: "rolls" | "weights" | "labels" | "position";
  readonly header?: GridRow;
  readonly rows: readonly GridRow[];
  /** The prose above it, nearest first. */
  readonly above: readonly string[];
  /** The prose of earlier sections, which may be about something else. */
  readonly earlier?: readonly string[];
  readonly names: readonly string[];
  /** The last heading above it, which it may share with earlier tables. */
  readonly heading?: string;
  /** Whether it is one of several columns of bands that share their results. */
  readonly isCase?: boolean;
  readonly delimiter?: string;
  /** Whether it may be no roll table at all, but a roster, a list of modifiers or numbered notes. */
  readonly doubtful?: boolean;
  /** Throws its faults of shape. They wait until it is wanted, so that one table cannot spoil another. */
  readonly check?: () => void;
}

/** `title` is what stands over its own columns, where tables are side by side. */
type TablePart = Pick<NormalisedTable, "header" | "rows"> & { readonly title?: string };

/** The columns at which sets of rolls start: more than one where a table is folded, or tables stand side by side. */
function foldStarts({ header, rows, key }: FoundTable, columns: readonly number[]): number[] {
  const keysAt = (position: number): string[] => columnOf(rows, columns[position]!).filter(Boolean);
  const titleAt = (position: number): string => fold(cellAt(header, columns[position] ?? -1));
  // How many results stand before the keys.
  const lead = columns.indexOf(key);
  const starts = [lead];
  for (let position = lead + 2; position < columns.length - Number(lead === 0); position++) {
    const [keys, previous, title] = [keysAt(position), starts.at(-1)!, titleAt(position)];
    if (position - previous < Math.max(2, lead + 1) || keys.length === 0 || !keys.every(isKey)) continue;
    const [bands, result] = [bandsIn(keys), lead === 0 ? 1 : -1];
    const setApart =
      columns[position - lead]! > columns[position - lead - 1]! + 1 ||
      (titleAt(lead + result) !== "" && titleAt(lead + result) === titleAt(position + result));
    const climbs =
      bands.length === keys.length && bands.every(({ from }, at) => at === 0 || from > bands[at - 1]!.from);
    const looksLikeKeys = namesWeight(titleAt(lead))
      ? namesWeight(title)
      : climbs && (keys.some(isSurelyBand) || mentionsRoll(title) || columnOf(rows, key).join() === keys.join());
    const headedAsRolls = title !== "" && (title === titleAt(lead) || /^\d*d(?:\d+|%)$/.test(title));
    const dividesEvenly = columns.length % (starts[1] ?? position) === 0;
    const follows = (): boolean => bands[0]?.from === (bandsIn(keysAt(previous)).at(-1)?.to ?? NaN) + 1;
    const folds =
      headedAsRolls ||
      (title === "" && dividesEvenly && follows()) ||
      (climbs && mentionsRoll(title) && keys.some(isSurelyBand) && tiles(bands));
    if ((setApart && looksLikeKeys) || (lead === 0 && keys.every(isBand) && folds)) starts.push(position);
  }
  return starts.map((position) => columns[position]!);
}

/** Whether two unnamed columns are the ends of bands: each row starts just after the last one ended. */
function areEnds(rows: readonly GridRow[]): boolean {
  const numbersAt = (at: number): number[] =>
    columnOf(rows, at).map((cell) => (cell === "00" ? 100 : Number(fold(cell))));
  const [from, to] = [numbersAt(0), numbersAt(1)];
  return (
    from.every((start, at) => at === 0 || start === to[at - 1]! + 1) &&
    from.some((start, at) => at > 0 && start > from[at - 1]! + 1)
  );
}

/** Joins separate From and To columns into one of bands. */
function withEndsJoined(part: TablePart): TablePart {
  const { header, rows } = part;
  const named = namesFrom(cellAt(header, 0)) && namesTo(cellAt(header, 1));
  if (columnsOf(rows).length < 3 || !(named || areEnds(rows))) return part;
  // A table that is open at the bottom and leaves its last To empty is open at the top too.
  const openEnded = cellAt(rows[0], 0) === "";
  const bandOf = (row: GridRow): string => {
    const [start, end] = [cellAt(row, 0), cellAt(row, 1)];
    if (start === "") return `${end} or less`;
    if (/^\d+\+$/.test(end) || (end === "" && openEnded && row === rows.at(-1))) return `${start}+`;
    return end === "" || start === end ? start : `${start} to ${end}`;
  };
  return {
    header: header && { ...header, cells: [`${cellAt(header, 0)} ${cellAt(header, 1)}`, ...header.cells.slice(2)] },
    rows: rows.map((row) => ({ ...row, cells: [bandOf(row), ...row.cells.slice(2)] })),
  };
}

/** The table cut at its folds, each part with its keys first. */
function partsOf(table: FoundTable, columns: readonly number[]): TablePart[] {
  const starts = foldStarts(table, columns);
  const edges = starts.map((start) => columns[columns.indexOf(start) - columns.indexOf(table.key)]!);
  return starts.map((start, at) => {
    const [from, end] = [edges[at]!, edges[at + 1] ?? Infinity];
    const hasTo = namesFrom(cellAt(table.header, start)) && namesTo(cellAt(table.header, start + 1));
    const keys = hasTo ? [start, start + 1] : [start];
    const own = [...keys, ...columns.filter((other) => !keys.includes(other) && from <= other && other < end)];
    const cut = (row: GridRow): GridRow => ({ line: row.line, cells: own.map((other) => cellAt(row, other)) });
    const part = withEndsJoined({
      header: table.header && cut(table.header),
      rows: table.rows.map(cut).filter((row) => filled(row).length > 0),
    });
    const upper = table.above.at(-1);
    return { ...part, title: upper && filled(upper).length === starts.length ? filled(cut(upper))[0] : undefined };
  });
}

/** The least and greatest of some bands, as "1..6", provided that they follow on from one another. */
function spanOf(cells: readonly string[]): string | undefined {
  const bands = cells.every(isBand) ? bandsIn(cells).toSorted(byStart) : [];
  return bands.length > 0 && tiles(bands) ? `${bands[0]!.from}..${bands.at(-1)!.to}` : undefined;
}

const isNever = (cell: string): boolean => /^(?:[-–—]|n\/a)?$/i.test(cell);

/** Under "Result, Green, Veteran", each column of bands or percentages makes a table of its own with the same results. */
function partsByCase({ header, rows }: TablePart): TablePart[] | undefined {
  const corner = cellAt(header, 0);
  if (!header || header.cells.length < 3 || corner === "") return undefined;
  const keysAt = (at: number): string[] => columnOf(rows, at).filter((cell) => !isNever(cell));
  const keys = keysAt(0);
  const holdsKeys = (at: number): boolean => {
    const [heading, cells] = [cellAt(header, at), keysAt(at)];
    if (heading === "" || fold(heading) === fold(corner) || namesRoll(heading) !== namesRoll(corner)) return false;
    if (totalsHundred(keys)) return totalsHundred(cells) && namesWeight(heading) === namesWeight(corner);
    if (!cells.some(isSurelyBand) || !cells.every(isBand)) return false;
    if (namesRoll(heading) && spanOf(cells) && rollsNamedIn(heading).length > 0) return true;
    return endsOf(cells) === endsOf(keys) && (spanOf(keys) ?? spanOf(cells)) !== undefined;
  };
  const others = columnsOf(rows).slice(1);
  const cases = others.filter(holdsKeys);
  const results = others.filter((at) => !cases.includes(at));
  if (cases.length === 0 || results.length === 0) return undefined;
  const never = (row: GridRow): boolean => [0, ...cases].every((at) => isNever(cellAt(row, at)));
  return [0, ...cases].map((key) => {
    const cut = (row: GridRow): GridRow => ({ line: row.line, cells: [key, ...results].map((at) => cellAt(row, at)) });
    return { header: cut(header), rows: rows.filter((row) => !isNever(cellAt(row, key)) || never(row)).map(cut) };
  });
}

/** A d66 with its tens down the side and its units across, as one column. */
function withSquareUnrolled(part: TablePart, above: readonly string[]): TablePart {
  const { header, rows } = part;
  const isFaces = (cells: readonly string[]): boolean => cells.join() === "1,2,3,4,5,6";
  if (!header || !isFaces(header.cells.slice(1)) || !isFaces(columnOf(rows, 0))) return part;
  if ([cellAt(header, 0), ...above].flatMap(rollsNamedIn)[0]?.text !== "d66") return part;
  return {
    header: { line: header.line, cells: ["d66", ""] },
    rows: rows.flatMap(({ line, cells: [tens, ...results] }) =>
      results.map((result, at) => ({ line, cells: [`${tens}${at + 1}`, result] })),
    ),
  };
}

/** Whether parts are one folded table, and not several that stand side by side. */
function areOneTable(parts: readonly TablePart[]): boolean {
  const headings = new Set(parts.map(({ header }) => fold(header?.cells.slice(1).join() ?? "")));
  // Under the same headings an overlap is a slip in one table, unless each part starts afresh or has dice of its own.
  const starts = new Set(parts.map(({ rows }) => bandsIn([cellAt(rows[0], 0)])[0]?.from));
  const dice = new Set(parts.map(({ header }) => rollsNamedIn(cellAt(header, 0))[0]?.text));
  const corners = new Set(parts.map(({ header }) => fold(cellAt(header, 0))));
  if (parts.length > 1 && [...corners].every(namesWeight)) return false;
  const apart = parts.length > 1 && (starts.size < parts.length || dice.size > 1 || corners.size > 1);
  return (headings.size === 1 && !apart) || !overlap(bandsIn(parts.flatMap(({ rows }) => columnOf(rows, 0))));
}

/** Gives `undefined` where plain numbers could be either. */
function keyedBy({ header, rows }: TablePart, keysLead: boolean): "rolls" | "weights" | undefined {
  const [title, keys] = [cellAt(header, 0), columnOf(rows, 0)];
  if (keys.some(isSurelyBand)) return "rolls";
  // In the corner of a combat table, "Odds" names the columns.
  const headings = header?.cells.slice(1) ?? [];
  if (/^odds$/i.test(title) && headings.length > 1 && headings.every(readOdds)) return "rolls";
  const percentages = keys.every((key) => key.endsWith("%")) && rollsNamedIn(title).length === 0;
  if (percentages || namesWeight(title)) return "weights";
  return keysLead || mentionsRoll(title) || (namesFrom(title) && namesTo(title)) ? "rolls" : undefined;
}

function mayBeNoRollTable({ header, rows }: TablePart, keysLead: boolean, above: readonly string[]): boolean {
  const [title, keys] = [cellAt(header, 0), columnOf(rows, 0)];
  // 3+, 5+ and 6+ are scores to beat, as only one band can be open at the top.
  if (keys.filter((key) => key.endsWith("+")).length > 1 && (!keysLead || rollsNamedIn(title).length === 0))
    return true;
  // A roster's Range or Dice is no column of rolls.
  const surelyRolls = keysLead || keys.some(isSurelyBand) || rollsNamedIn(title).length > 0;
  if (namesWeight(title) || (namesRoll(title) && surelyRolls)) return false;
  const listsModifiers = keys.some((key) => key.startsWith("+")) && keys.every((key) => /^[-+−–]|^0$/.test(key));
  const listsNotes = /^(?:foot)?notes?:?$/i.test(above[0] ?? "") && !keys.some(isSurelyBand);
  return listsModifiers || listsNotes || (!keysLead && !tiles(bandsIn(keys)));
}

const USUAL_SPANS = ["1..6", "1..10", "0..9", "1..20", "2..12", "3..18"];

/** A fire table may have strengths down the side and the die's faces across the top. */
function refuseEitherWay({ header, rows }: TablePart, above: readonly string[]): void {
  const [corner = "", ...headings] = header?.cells ?? [];
  const named =
    corner === "" ? above.some((text) => rollsNamedIn(text).length > 0) : namesRoll(corner) || /^\dd$/i.test(corner);
  if (named || headings.length < 2 || !USUAL_SPANS.includes(spanOf(headings) ?? "")) return;
  throw faultAt(
    header ?? rows[0],
    "The rolls could run across the first row or down the first column.",
    `In the corner, write the die, such as d6, if they run down, or "${corner || "Strength"} \\ d6" if they run across.`,
  );
}

/** Where the headings are out of step with the columns, the bands of other cases would pass for results. */
function refuseBandsAsResults({ header, rows }: TablePart): void {
  const span = spanOf(columnOf(rows, 0).filter(isBand));
  const holdsRolls = (at: number): boolean => {
    const cells = columnOf(rows, at).filter((cell) => !/^[-–—]?$/.test(cell));
    return at > 0 && cells.some(isSurelyBand) && cells.every(isBand) && spanOf(cells) === span;
  };
  if (span === undefined || !columnsOf(rows).some(holdsRolls)) return;
  throw faultAt(
    header ?? rows[0],
    "Several columns hold bands that cover the same rolls, so they could be rolls or results.",
    "Give the table one row of headings, with one over every column.",
  );
}

function normalise(
  table: FoundTable,
  { name, delimiter }: Page,
  diagnostics: Diagnostics,
  lookup: boolean,
): NormalisedTable[] {
  const columns = columnsOf(table.header ? [table.header, ...table.rows] : table.rows);
  const parts = partsOf(table, columns);
  const single = areOneTable(parts);
  const keysLead = table.key === columns[0];

  const nearestFirst = table.above.toReversed();
  const prose = nearestFirst.map((row) => filled(row).join(", "));
  const titles = nearestFirst.filter(({ marked }) => marked === "title").map((row) => cellAt(row, 0));
  const sheet = name ? [name] : [];
  const names = [
    ...new Set([...titles, ...prose.filter((text) => text.length <= 80 && !text.endsWith(".")), ...sheet]),
  ];

  const sectionStart = nearestFirst.findIndex(({ marked }) => marked === "title");
  const isOwn = (at: number): boolean => sectionStart < 0 || at < sectionStart || nearestFirst[at]!.marked === "title";
  const above = [...prose.filter((_, at) => isOwn(at)), ...sheet];

  const whole = withSquareUnrolled({ header: parts[0]!.header, rows: parts.flatMap(({ rows }) => rows) }, above);
  const cases = single ? partsByCase(whole) : undefined;
  // Tables side by side go by whichever heading tells them apart.
  const resultsDiffer = new Set(parts.map(({ header }) => cellAt(header, 1))).size > 1;
  const ownHeadings = ({ header }: TablePart): string[] =>
    (resultsDiffer ? [1, 0] : [0, 1]).map((at) => cellAt(header, at));
  return (cases ?? (single ? [whole] : parts)).map((part) => {
    const by = lookup && keysLead ? "rolls" : keyedBy(part, keysLead);
    const check = (): void => {
      checkShape(table, delimiter, diagnostics);
      if (by === "rolls" && !lookup) refuseEitherWay(part, above);
      if (by === "rolls" && !keysLead) refuseBandsAsResults(part);
      if (by !== undefined) return;
      const title = cellAt(part.header, 0);
      throw faultAt(
        part.rows[0],
        `The numbers${title && ` under "${title}"`} could be rolls or weights.`,
        "Head their column with the die, such as d6, or with Weight or %.",
      );
    };
    return {
      ...part,
      by: by ?? "rolls",
      above: part.title && !single ? [part.title, ...above.slice(1)] : above,
      earlier: prose.filter((_, at) => !isOwn(at)),
      names:
        single && !cases
          ? names
          : [...(part.title ? [part.title] : []), ...(cases ? [cellAt(part.header, 0)] : ownHeadings(part)), ...names],
      isCase: cases !== undefined,
      delimiter,
      doubtful: by === undefined || (by === "rolls" && !cases && mayBeNoRollTable(part, keysLead, prose)),
      check,
    };
  });
}

/** With `lookup` no die is rolled, so the first column is what is looked up, whatever its heading. */
export function normalisedTables(page: Page, diagnostics: Diagnostics, lookup = false): NormalisedTable[] {
  let heading: string | undefined;
  return findTables(page).flatMap((table) => {
    // Every table under a heading goes by it, so that picking the heading cannot pass over the later ones.
    heading = table.above.findLast(({ marked }) => marked === "title")?.cells[0] ?? heading;
    return normalise(table, page, diagnostics, lookup).map((each) => ({ ...each, heading }));
  });
}
