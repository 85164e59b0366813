import { byStart, type Band } from "../math/band.js";
import { divide, fromDecimal, type Fraction } from "../math/fraction.js";
import { fold } from "../source/words.js";
import { readBand } from "./band-text.js";

const NUMBER = String.raw`(\d{1,9}(?:[.,]\d{1,4})?)`;
const ODDS = new RegExp(
  String.raw`^(?:>=|≥)? ?${NUMBER}(?: ?(?::|-|/|to) ?${NUMBER})? ?(?:\+|or (?:more|better|higher|greater))?$`,
);

/** The first column of a combat table may take all the odds below the second. */
const WORST_ODDS = /^(?:<=?|≤) ?\d+ ?: ?\d+$|^\d+ ?[-:] ?\d+ or (?:less|worse|lower)$/;

export function readOdds(heading: string): Fraction | undefined {
  if (WORST_ODDS.test(fold(heading))) return fromDecimal("0");
  const [, attack, defence = "1"] = ODDS.exec(fold(heading)) ?? [];
  if (!attack) return undefined;
  const [top, bottom] = [attack, defence].map((text) => fromDecimal(text.replace(",", "."))) as [Fraction, Fraction];
  return bottom.top === 0n ? undefined : divide(top, bottom);
}

/** How a number picks among a table's columns. Headings that tile are ranges; otherwise they are odds. */
export function readHeadings(headings: readonly string[]): { ranges?: Band[]; odds?: Fraction[] } {
  const ranges = headings.map((heading) => readBand(heading));
  if (ranges.every((band) => band !== undefined)) {
    const sorted = ranges.toSorted(byStart);
    if (sorted.every((band, at) => band.from <= band.to && (at === 0 || band.from === sorted[at - 1]!.to + 1)))
      return { ranges };
  }
  const odds = headings.map(readOdds);
  return odds.every((ratio) => ratio !== undefined) ? { odds } : {};
}
