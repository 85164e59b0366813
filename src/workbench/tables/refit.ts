// Shares a die's rolls out among a table's rows, as nearly as it can to some chances.
import { sum } from "simple-statistics";
import type { Band } from "../../math/band.js";
import type { Die } from "../protocol/worker-messages.js";
import { bandsText, spanOf, stretchesOf, type Rows } from "./bands.js";

/** How many rolls either side of an edge's own nearest place are tried. */
const REACH = 20;
/** Among fits that are equally near, this prefers the one whose edges move least. */
const TIE_BREAK = 1e-4;

interface Share {
  readonly row: number;
  readonly chance: number;
  /** The band that it had, whose open ends it keeps. */
  readonly band?: Band;
}

interface Fit {
  /** How many rolls have been given out. */
  readonly used: number;
  readonly error: number;
  readonly before?: Fit;
}

export const chanceOf = (rolls: Die): number => sum(rolls.map(({ chance }) => chance));

/** How many rolls are used up after each share, for the least squared error. Each gets a roll if there are enough. */
function edgesFor(shares: readonly Share[], die: Die): number[] {
  const ends = [0];
  for (const { chance } of die) ends.push(ends.at(-1)! + chance);
  const least = Number(die.length >= shares.length);
  let [fits, wanted, near]: [Fit[], number, number] = [[{ used: 0, error: 0 }], 0, 0];
  shares.forEach(({ chance }, at) => {
    const most = die.length - least * (shares.length - 1 - at);
    wanted += chance;
    near += least;
    while (near < most && (ends[near]! < wanted || at === shares.length - 1)) near++;
    const next: Fit[] = [];
    for (let used = Math.max(0, near - REACH); used <= Math.min(most, near + REACH); used++) {
      let best: Fit | undefined;
      for (const before of fits.filter((fit) => fit.used + least <= used)) {
        const off = ends[used]! - ends[before.used]! - chance;
        const error = before.error + off ** 2 + TIE_BREAK * (ends[used]! - wanted) ** 2;
        if (!best || error < best.error) best = { used, error, before };
      }
      if (best) next.push(best);
    }
    fits = next;
  });
  const edges: number[] = [];
  for (let fit = fits.at(-1); fit; fit = fit.before) edges.push(fit.used);
  return edges.reverse();
}

/** A row that gets no roll is left with none written. */
function sharedOut(rows: Rows, shares: readonly Share[], die: Die): Rows {
  const edges = edgesFor(shares, die);
  const bands = rows.map((): Band[] => []);
  shares.forEach(({ row, band }, at) => {
    if (edges[at] === edges[at + 1]) return;
    const { from, to } = spanOf(die, edges[at]!, edges[at + 1]! - 1);
    const [low, high] = [band?.from === -Infinity, band?.to === Infinity];
    bands[row]!.push({ from: low && !high ? -Infinity : from, to: high ? Infinity : to });
  });
  return rows.map((row, at) => ({ ...row, rolls: bandsText(bands[at]!) }));
}

/** Nothing, unless every roll of the old die had a row. */
export function refitted(rows: Rows, old: Die, die: Die): Rows | undefined {
  const stretches = stretchesOf(rows, old);
  if (stretches.some(({ band }) => !band)) return undefined;
  const shares = stretches.map((each) => ({ ...each, chance: chanceOf(old.slice(each.first, each.last + 1)) }));
  return sharedOut(rows, shares, die);
}

export function evened(rows: Rows, die: Die): Rows {
  const shares = rows.map((_, row) => ({ row, chance: 1 / rows.length }));
  return sharedOut(rows, shares, die);
}
