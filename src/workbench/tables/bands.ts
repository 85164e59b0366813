// The bands of a table's typed rows, and how the other rows give way when one of them changes.
import { bandText, byStart, holds, uncovered, type Band } from "../../math/band.js";
import { unmarked } from "../../source/text-mark.js";
import { readBands } from "../../tables/cells/band-text.js";
import type { Die, TypedRow } from "../protocol/worker-messages.js";

export type Rows = readonly TypedRow[];

/** Rolls that follow one another in one band. `first` and `last` are places among the die's rolls. */
export interface Stretch {
  readonly row: number;
  /** Absent for rolls that have no row, whose `row` is −1. */
  readonly band?: Band;
  readonly first: number;
  last: number;
}

/** None, for text that is no band. On a d10 or a d100, 0 is the highest roll. */
export function bandsOf(text: string, die: Die): Band[] {
  const top = die[0]?.roll === 1 && /^10+$/.test(`${die.at(-1)!.roll}`) ? die.at(-1)!.roll : undefined;
  const plain = unmarked(text.trim());
  const bands = readBands(top ? plain.replace(/(^|[1-9]0* ?[-–] ?)0+$/, `$1${top}`) : plain) ?? [];
  return bands.every(({ from, to }) => from <= to) ? bands : [];
}

export const bandsText = (bands: readonly Band[]): string => bands.map(bandText).join(", ");

export const spanOf = (die: Die, first: number, last: number): Band => ({
  from: die[first]!.roll,
  to: die[last]!.roll,
});

export const rollsIn = (die: Die, bands: readonly Band[]): Die =>
  die.filter(({ roll }) => bands.some((band) => holds(band, roll)));

export function stretchesOf(rows: Rows, die: Die): Stretch[] {
  const stretches: Stretch[] = [];
  const placed = rows.flatMap(({ rolls }, row) => bandsOf(rolls, die).map((band) => ({ row, band })));
  die.forEach(({ roll }, at) => {
    const last = stretches.at(-1);
    if (last?.band && holds(last.band, roll)) return void (last.last = at);
    const holder = placed.find(({ band }) => holds(band, roll));
    if (last && !last.band && !holder) last.last = at;
    else stretches.push({ row: -1, ...holder, first: at, last: at });
  });
  return stretches;
}

/** The rows with one or both ends of a stretch's band moved. */
export function withEnds(rows: Rows, die: Die, { row, band }: Stretch, ends: Partial<Band>): Rows {
  const bands = bandsOf(rows[row]!.rolls, die).map((each) => (each.from === band!.from ? { ...each, ...ends } : each));
  return rows.with(row, { ...rows[row]!, rolls: bandsText(bands) });
}

/** The rows with a gap given to the stretch on one side of it. */
export const withGapFilled = (rows: Rows, die: Die, gap: Stretch, heir: Stretch): Rows =>
  withEnds(rows, die, heir, heir.first < gap.first ? { to: die[gap.last]!.roll } : { from: die[gap.first]!.roll });

/** The rows with a new one for a gap, beside the row of the nearest rolls. */
export function withGapRow(rows: Rows, die: Die, gap: Stretch): Rows {
  const before = stretchesOf(rows, die).find(({ last }) => last === gap.first - 1);
  const rolls = bandText(spanOf(die, gap.first, gap.last));
  return rows.toSpliced((before?.row ?? -1) + 1, 0, { rolls, result: "" });
}

/** What is left of a band. A cut end moves in to a roll that the die has, so a d66 goes on from 16 to 21. */
function trimmed(band: Band, taken: readonly Band[], die: Die): Band[] {
  const pieces = uncovered([band], taken).filter(({ to }) => to > -Infinity);
  if (rollsIn(die, [band]).length === 0) return pieces;
  return pieces.flatMap((piece) => {
    const rolls = rollsIn(die, [piece]);
    if (rolls.length === 0) return [];
    return {
      from: piece.from === band.from ? band.from : rolls[0]!.roll,
      to: piece.to === band.to ? band.to : rolls.at(-1)!.roll,
    };
  });
}

/** Every other row gives up the rolls of the `winners`. One with none left goes, and one cut in the middle becomes two. */
export function withClaims(rows: Rows, die: Die, winners: Rows): Rows {
  const taken = winners.flatMap(({ rolls }) => bandsOf(rolls, die)).sort(byStart);
  return rows.flatMap((row) => {
    const bands = winners.includes(row) ? [] : bandsOf(row.rolls, die);
    if (!bands.some((band) => taken.some(({ from, to }) => from <= band.to && band.from <= to))) return row;
    const left = bands.flatMap((band) => trimmed(band, taken, die));
    const parts = bands.length === 1 || left.length === 0 ? left.map((band) => [band]) : [left];
    return parts.map((part) => ({ ...row, rolls: bandsText(part) }));
  });
}

/** Rows that were in the order of their rolls stay so. */
export function inOrder(rows: Rows, before: Rows, die: Die): Rows {
  const start = ({ rolls }: TypedRow): Band => bandsOf(rolls, die)[0] ?? { from: Infinity, to: Infinity };
  const starts = before.map(start).filter(({ from }) => from < Infinity);
  const ordered = starts.every((band, at) => at === 0 || starts[at - 1]!.from <= band.from);
  return ordered ? rows.toSorted((a, b) => byStart(start(a), start(b))) : rows;
}

/** Gaps among the `freed` bands go to a neighbour other than `giver`. With no such neighbour, they get a new row. */
function withFreed(given: Rows, die: Die, freed: readonly Band[], giver?: TypedRow): Rows {
  let rows = given;
  for (const gap of stretchesOf(given, die).filter(({ band }) => !band)) {
    if (rollsIn(die.slice(gap.first, gap.last + 1), freed).length === 0) continue;
    const heir = stretchesOf(rows, die).find(
      ({ row, first, last }) => (last === gap.first - 1 || first === gap.last + 1) && rows[row] !== giver,
    );
    if (heir) rows = withGapFilled(rows, die, gap, heir);
    else if (giver) rows = withGapRow(rows, die, gap);
  }
  return rows;
}

/** The rows once one has been given other rolls, and where that one now is. Text that is no band moves nothing else. */
export function withRollsTyped(before: Rows, die: Die, at: number, rolls: string): { rows: Rows; at: number } {
  const row = { ...before[at]!, rolls };
  const typed = before.with(at, row);
  if (die.length === 0 || bandsOf(rolls, die).length === 0) return { rows: typed, at };
  const freed = bandsOf(before[at]!.rolls, die);
  const rows = inOrder(withFreed(withClaims(typed, die, [row]), die, freed, row), before, die);
  return { rows, at: rows.indexOf(row) };
}

/** A row's rolls go to its neighbours. */
export const withoutRow = (rows: Rows, die: Die, at: number): Rows =>
  withFreed(rows.toSpliced(at, 1), die, bandsOf(rows[at]!.rolls, die));

/** A new row takes any rolls that have none. Or else it takes half of the widest band and its result, so the odds stay. */
export function withRowAdded(rows: Rows, die: Die): Rows {
  const stretches = stretchesOf(rows, die);
  const gap = stretches.find(({ band }) => !band);
  if (gap) return withGapRow(rows, die, gap);
  const [widest] = stretches.sort((a, b) => b.last - b.first - (a.last - a.first));
  if (!widest || widest.first === widest.last) return [...rows, { rolls: "", result: "" }];
  const middle = (widest.first + widest.last) >> 1;
  const added = { ...rows[widest.row]!, rolls: bandText({ ...widest.band!, from: die[middle + 1]!.roll }) };
  return withEnds(rows, die, widest, { to: die[middle]!.roll }).toSpliced(widest.row + 1, 0, added);
}

/** The rows with the edge after a stretch moved, so that it ends at a place. Each side keeps a roll. */
export function withEdge(rows: Rows, die: Die, edge: number, last: number): Rows {
  const [below, above] = stretchesOf(rows, die).slice(edge) as [Stretch, Stretch];
  const at = Math.max(below.first, Math.min(above.last - 1, last));
  if (at === below.last) return rows;
  return withEnds(withEnds(rows, die, above, { from: die[at + 1]!.roll }), die, below, { to: die[at]!.roll });
}
