// A table's keys are the cells that say how likely each row is: its rolls, or its weights.
import { byStart, firstOverlap, joined, type Band } from "../../math/band.js";
import { fold } from "../../source/words.js";
import { readBands } from "../cells/band-text.js";
import { dateReadings } from "../cells/damage.js";
import { faultAt } from "../diagnostics.js";
import { cellAt, columnOf, columnsOf, filled, leadingNumber, type GridRow } from "../grid.js";
import { rollsNamedIn } from "../roll-tables/roll.js";

const ROLL_WORD =
  /^(?:(?:modified |mod\.? |die |dice )?(?:rolls?|throw|faces?|pips|score|die|dice|dr|range|total|wurf|w[üu]rfel|d[ée]s?|jet|tirada|dado)(?!\p{L}).*|#|no\.?)$/u;
const WEIGHT_WORD =
  /^(?:%|(?:weights?|weighting|chances?|probability|prob\.?|percent(?:age)?|per cent|frequency|freq\.?|likelihood|share|odds|pct|count|copies)(?: ?(?:in )?\(?%\)?)?|% ?chance|(?:chance|probability) of .*)$/;
const FROM_WORD = /(?:^|[ _(])(?:from|min|minimum|low|lower|start|von|de)(?:$|[ _.)])/;
const TO_WORD = /(?:^|[ _(])(?:to|max|maximum|high|upper|end|bis|à)(?:$|[ _.)])/;

export const namesRoll = (cell: string): boolean =>
  cell.length < 40 && (ROLL_WORD.test(fold(cell)) || rollsNamedIn(cell).length > 0);
/** As "Veteran roll" does, though "Damage roll" may be over results. */
export const mentionsRoll = (cell: string): boolean => namesRoll(cell) || /\broll$/i.test(cell);
export const namesWeight = (cell: string): boolean => WEIGHT_WORD.test(fold(cell));
/** A heading that can only be over keys, as "Range" or "Roll again" need not be. */
export const headsKeys = (cell: string): boolean => namesWeight(cell) || /^(?:\d*d\d+|roll|die|dice)$/i.test(cell);
export const namesFrom = (cell: string): boolean => FROM_WORD.test(fold(cell));
export const namesTo = (cell: string): boolean => TO_WORD.test(fold(cell));
export const namesRowNumber = (cell: string): boolean => /^(?:#|no\.?|id)$/i.test(cell);

export const isBand = (cell: string): boolean =>
  cell.length < 60 && /\d/.test(cell) && Boolean(readBands(cell) ?? dateReadings(cell));
const isWeight = (cell: string): boolean => cell.length < 60 && /^-?[\d.,]*\d ?%?$|^\d+ ?\/ ?\d+$/.test(cell);
export const isKey = (cell: string): boolean => isWeight(cell) || isBand(cell);
/** A band that could not be a weight, such as 1-3 or 11+. */
export const isSurelyBand = (cell: string): boolean => !isWeight(cell) && !/^\d+\.$/.test(cell) && isBand(cell);

export const bandsIn = (cells: readonly string[]): Band[] => cells.flatMap((cell) => readBands(cell, true) ?? []);
export const overlap = (bands: readonly Band[]): boolean => firstOverlap(bands.toSorted(byStart)) !== undefined;
/** Whether bands run forwards and follow one another with no gap or overlap. */
export const tiles = (bands: readonly Band[]): boolean =>
  bands.every(({ from, to }) => from <= to) && !overlap(bands) && joined(bands).length === 1;

const SUMMARY_WORD =
  /^\W*(?:(?:weighted |overall )?(?:averages?|avg|ave|av|mean)|median|expect(?:ed|ation)|exp|ev|e\[|std|st\.? ?dev|sd|standard dev\w*|variance|min(?:imum)?|max(?:imum)?)(?!\p{L})/iu;

/** Figures that the designer has worked out from the rows above, as "Average, 2.4, 4.2". */
export function isSummary(row: GridRow): boolean {
  const [label = "", ...figures] = filled(row);
  return (
    SUMMARY_WORD.test(label) &&
    figures.every((cell) => /^[~≈]? ?[-+−]?[\d.,]*\d(?:e[-+]?\d+)? ?%?$|^[-–—]$/i.test(cell))
  );
}

export const totalsHundred = (cells: readonly string[]): boolean =>
  cells.every((cell) => cell.endsWith("%")) &&
  Math.abs(cells.reduce((sum, cell) => sum + leadingNumber(cell), 0) - 100) < 2;

/** Unlike a span, this allows for a gap or an overlap, which is then reported as one. */
export function endsOf(cells: readonly string[]): string {
  const bands = bandsIn(cells).toSorted(byStart);
  return `${bands[0]?.from}..${bands.at(-1)?.to}`;
}

/** Whether two columns share out the same rolls, or 100% each. */
function areCases(one: readonly string[], other: readonly string[]): boolean {
  const both = [one, other].map((cells) => cells.filter((cell) => isSurelyBand(cell) || /^\d+$|\d ?%$/.test(cell)));
  const banded = both.every((keys) => keys.some(isSurelyBand)) && both.some((keys) => tiles(bandsIn(keys)));
  return both.every(totalsHundred) || (banded && endsOf(both[0]!) === endsOf(both[1]!));
}

export function notARoll(row: GridRow | undefined, key: string): Error {
  return faultAt(
    row,
    key === "" ? "This row has a result but no roll." : `"${key}" is not a roll or a band of rolls.`,
    "Write it as 7, 1-3, 11+ or 2 or less. Set notes apart with a blank line.",
  );
}

export const noResult = (row: GridRow, key: string): Error =>
  faultAt(row, `The row for ${key} has no result.`, 'Write one, such as "no effect" or -.');

export const isPlainHeader = ({ cells }: GridRow): boolean =>
  (cells.some(headsKeys) || (cells.some(namesFrom) && cells.some(namesTo))) && !cells.some(isKey);

/** Enough rows to tell what a column holds. */
const SAMPLE = 2000;

/** The column that holds the rolls or weights. */
export function keyColumn(allRows: readonly GridRow[]): number | undefined {
  const rows = allRows.slice(0, SAMPLE);
  // Where there is a plain header, a result such as 2d6 below it must not pass for a heading.
  const header = rows.find(isPlainHeader);
  const columns = columnsOf(rows).map((at) => {
    const cells = columnOf(rows, at);
    const headings = cells.slice(0, Math.max(0, cells.findIndex(isKey))).filter(Boolean);
    const heading = header ? cellAt(header, at) : (headings.at(-1) ?? "");
    return { at, cells, heading, keys: cells.filter(isKey).length };
  });
  const most = columns.reduce((count, { keys }) => Math.max(count, keys), 0);
  const headedAsKey = ({ heading }: { heading: string }): boolean => namesWeight(heading) || /^\d*d\d+$/i.test(heading);
  const candidates = columns.filter(
    (column) => column.keys > 0 && (2 * column.keys >= most || (column === columns[0] && headedAsKey(column))),
  );
  const headed = (names: (cell: string) => boolean): number | undefined =>
    candidates.find(({ heading }) => names(heading))?.at;
  const [first] = candidates;
  const bandsLead = first !== undefined && first === columns[0] && first.cells.some(isSurelyBand);
  // Under "Loss, Chance" the bands are results, for a table of nothing but rolls and their chances says nothing.
  const weightsOfPair = columns.length === 2 ? headed(namesWeight) : undefined;
  return (
    headed((cell) => /^\d*d\d+$/i.test(cell)) ??
    headed((cell) => namesRoll(cell) && !namesRowNumber(cell)) ??
    weightsOfPair ??
    (bandsLead ? first.at : undefined) ??
    candidates.find(({ heading, cells }) => mentionsRoll(heading) && cells.some(isSurelyBand))?.at ??
    headed(namesFrom) ??
    headed(namesWeight) ??
    // Beside the bands of several tables, a column of plain numbers holds their results.
    candidates.find(({ cells }, at) => areCases(cells, candidates[at + 1]?.cells ?? []))?.at ??
    first?.at
  );
}
