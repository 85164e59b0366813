// A table's result columns: which they are, their headings, and their cells.
import { compare } from "../../math/fraction.js";
import { fold } from "../../source/words.js";
import { readBand } from "../cells/band-text.js";
import { holdsCodes, isBareDie, readCell, targetIn, type CellValue } from "../cells/cells.js";
import { DAMAGE_MEND, dateReadings, oddsOfTime, onlyReading } from "../cells/damage.js";
import { readHeadings, readOdds } from "../cells/headings.js";
import { faultAt, type Diagnostics } from "../diagnostics.js";
import { cellAt, columnsOf, leadingNumber, type GridRow } from "../grid.js";
import { namesRowNumber, namesWeight, noResult } from "../locate/keys.js";
import type { NormalisedTable } from "../locate/normalise.js";

export function mendedHeadings(
  header: GridRow | undefined,
  written: readonly string[],
  diagnostics: Diagnostics,
): readonly string[] {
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
    throw faultAt(
      header,
      `The heading "${damaged[0]}" is a date or time that a spreadsheet made out of odds such as 1-2 or 3:1, and no one reading puts the columns in order.`,
      DAMAGE_MEND,
    );
  diagnostics.warn(
    header,
    `A spreadsheet turned odds in the headings into dates or times. They are read as ${mended.join(", ")}.`,
  );
  return mended;
}

/** The columns that hold results, leaving out remarks and a column that only restates each row's chance. */
export function resultColumns({ header, rows, by }: NormalisedTable, diagnostics: Diagnostics): number[] {
  // An empty column of a two-way table still counts: without it, its odds would fall to the column before.
  const picks = header && {
    ...header,
    cells: header.cells.map((cell) => ((readOdds(cell) ?? readBand(cell)) ? cell : "")),
  };
  const all = columnsOf(picks ? [picks, ...rows] : rows).filter((at) => at > 0);
  const isRemarks = (at: number): boolean =>
    /^(?:notes?|comments?|remarks?)$/i.test(cellAt(header, at)) ||
    (cellAt(header, at) === "" && rows.some((row) => cellAt(row, at) === ""));
  const isChances = (at: number): boolean => {
    // Beside rolls, "Count" and "Chance of rout" are results, whatever they total.
    if (by === "rolls" && /^(?:count|copies)|of (?!roll|result|outcome|occur)/i.test(cellAt(header, at))) return false;
    // A chance too small for a percentage counts for nothing, and each of the others may have been rounded.
    const cells = rows.map((row) => cellAt(row, at)).filter((cell) => !/^<|^(?:about )?1 in /.test(cell));
    const total = cells.reduce((sum, cell) => sum + leadingNumber(cell.replace(/^>|^about /, "")), 0);
    const slack = 2 + 0.05 * cells.filter((cell) => cell.endsWith("%")).length;
    return namesWeight(cellAt(header, at)) && (Math.abs(total - 100) < slack || Math.abs(total - 1) < 0.02);
  };
  const isNumbering = (at: number): boolean => by === "weights" && namesRowNumber(cellAt(header, at));
  // A wide table often prints its rolls down both sides.
  const repeatsRolls = (at: number): boolean =>
    header !== undefined && [header, ...rows].every((row) => fold(cellAt(row, at)) === fold(cellAt(row, 0)));
  const isLeftOut = (at: number): boolean => isRemarks(at) || isChances(at) || isNumbering(at) || repeatsRolls(at);
  const kept = all.filter((at) => !isLeftOut(at));
  for (const at of all.filter((column) => kept.length > 0 && cellAt(header, column) === "" && isRemarks(column))) {
    const row = rows.find((each) => cellAt(each, at) !== "");
    const text = cellAt(row, at);
    if (/^\d+$/.test(text))
      throw faultAt(
        row,
        `"${text}" has no heading, so it could be a result of its own or part of "${cellAt(row, at - 1)},${text}".`,
        "Head its column, or put a cell that has a comma in it in quotes.",
      );
    diagnostics.warn(row, "This row has words in a column with gaps and no heading, which is taken as notes.");
  }
  return kept.length > 0 ? kept : all.slice(0, 1);
}

/** A column's cells, with a ditto mark as the cell above it. */
function textsOf(rows: readonly GridRow[], column: number): string[] {
  let above: string | undefined;
  return rows.map((row) => {
    const text = cellAt(row, column) || "(blank)";
    return (above = /^(?:["”〃]|''|ditto\.?)$/i.test(text) ? (above ?? text) : text);
  });
}

/** "No effect" beside "No Effect" is a slip. Short codes such as Dr and DR may differ, and are left to be refused. */
function speltAlike(texts: readonly string[][], rows: readonly GridRow[], diagnostics: Diagnostics): string[][] {
  const first = new Map<string, string>();
  return texts.map((column) =>
    column.map((text, at) => {
      const earlier = first.get(text.toLowerCase()) ?? first.set(text.toLowerCase(), text).get(text.toLowerCase())!;
      if (earlier === text || !/\p{L}{4}|\p{Ll}{2}/u.test(earlier + " " + text) || /^\d*d\d/i.test(text)) return text;
      diagnostics.warn(rows[at], `"${text}" is taken to be "${earlier}", as letter case never matters.`);
      return earlier;
    }),
  );
}

/** What a chart has in place of a number, where no roll is made. */
const NO_ROLL = /^(?:-+|n\/?a|auto(?:matic)?|impossible)$/;

/** In a table that is looked up, `4+` is the number 4, as in a roster. */
export function resultsOf(
  { header, rows, delimiter }: NormalisedTable,
  columns: readonly number[],
  diagnostics: Diagnostics,
  lookup = false,
): CellValue[][] {
  const blank = rows.find((row) => columns.every((at) => cellAt(row, at) === ""));
  if (blank) throw noResult(blank, cellAt(blank, 0));
  const gappy = rows.find((row) => columns.some((at) => cellAt(row, at) === ""));
  if (gappy)
    diagnostics.warn(gappy, 'An empty cell is read as the result "(blank)". If cells were merged, fill in each one.');
  const written = columns.map((at) => textsOf(rows, at));
  const texts = speltAlike(written, rows, diagnostics);
  const read = columns.map((at, position) =>
    texts[position]!.map((text, row) => ({
      ...readCell((lookup ? targetIn(text) : undefined) ?? text, rows[row]!, cellAt(header, at), delimiter),
      text,
    })),
  );
  const codes = read.some(holdsCodes);
  const isText = (cell: CellValue): boolean => cell.is === "label" || (codes && isBareDie(cell.text));
  const twoWay =
    columns.length > 1 && columns.every((at) => readOdds(cellAt(header, at)) ?? readBand(cellAt(header, at)));
  // A combat table may mix 1 and 2 with its codes, which is a surprise only if 1 is a number in some other column.
  const someNumeric = read.some((cells) => !cells.some(isText));
  // A chart's numbers stay numbers beside its words, which are a fault only when a number is needed from them.
  const words = read.flat().filter(isText);
  const mostlyNumbers = 2 * words.length < read.flat().length || words.every(({ text }) => NO_ROLL.test(fold(text)));
  const isChart = lookup && (mostlyNumbers || texts.flat().some(targetIn));
  const typed = read.map((cells, position) => {
    if (isChart) return cells.map((cell): CellValue => (isText(cell) ? { is: "label", text: cell.text } : cell));
    const odd = cells.filter(isText);
    if (odd.length === 0) return cells;
    if (twoWay ? someNumeric && odd.length < cells.length : 2 * odd.length < cells.length) {
      const where = columns.length > 1 ? ` under "${cellAt(header, columns[position]!)}"` : "";
      diagnostics.warn(
        rows[cells.indexOf(odd[0]!)],
        `"${odd[0]!.text}" is not a number, so every result${where} is read as a label.`,
      );
    }
    return cells.map(({ text }): CellValue => ({ is: "label", text }));
  });
  // D3 and D6 are the usual dice of a wargame.
  const unsure = twoWay ? typed.flat().find(({ is, text }) => is === "dice" && /^D[^36]$/.test(text)) : undefined;
  if (unsure)
    diagnostics.warn(
      header,
      `"${unsure.text}" is read as a die. If it is a combat result, give it two letters, as DL2.`,
    );
  return rows.map((_, row) => typed.map((cells) => cells[row]!));
}
