// Which dice a table is rolled on, and whether its rows fit them.
import { bandText, byStart, D66_ROLLS, firstOverlap, uncovered, type Band } from "../../math/band.js";
import { fold, listed } from "../../source/words.js";
import { faultAt, type Diagnostics } from "../diagnostics.js";
import type { GridRow } from "../grid.js";

export interface TableRoll {
  /** In the language's own notation. */
  readonly text: string;
  /** What it can come to; absent where it is more than plain dice. */
  readonly totals?: readonly Band[];
  /** The sides of a lone plain die. */
  readonly sides?: number;
}

export type PlacedBand = Band & { readonly row: GridRow };

const DICE = /(?<![\p{L}\d])(\d{0,3}) ?[dw](\d{1,9}|%)(?: ?([-+]) ?(\d{1,4})(?![\d ]*[dw]\d))?(?![\p{L}\d])/gu;

function plainRoll(count: number, faces: string, shift: number): TableRoll {
  const sides = faces === "%" || faces === "00" ? 100 : Number(faces);
  const text = `${count === 1 ? "" : count}d${sides}${shift === 0 ? "" : ` ${shift > 0 ? "+" : "-"} ${Math.abs(shift)}`}`;
  if (faces === "66") return { text, totals: count === 1 && shift === 0 ? D66_ROLLS : undefined };
  return {
    text,
    totals: [{ from: count + shift, to: count * sides + shift }],
    sides: count === 1 && shift === 0 ? sides : undefined,
  };
}

export const dieOf = (sides: number): TableRoll => ({
  text: /^66+$/.test(`${sides}`) ? `d(${sides})` : `d${sides}`,
  totals: [{ from: 1, to: sides }],
  sides,
});

const NUMBERS: Readonly<Record<string, number>> = {
  one: 1,
  two: 2,
  three: 3,
  four: 4,
  five: 5,
  six: 6,
  eight: 8,
  ten: 10,
  twelve: 12,
  twenty: 20,
};
const NUMBER = String.raw`(\d{1,3}|${Object.keys(NUMBERS).join("|")})`;
const SIDED = new RegExp(String.raw`\b${NUMBER}[- ]sided(?: di(?:c?e)\b)?`, "g");
const COUNTED = new RegExp(String.raw`\b${NUMBER}( ?[x×] ?| )(?=[dw]\d)`, "g");

/** Writes "two six-sided dice" and "roll 2 D6" as 2d6. In "Table 2 d6" the number is no count. */
function withDiceSpelt(words: string): string {
  return words
    .replace(SIDED, (_, sides: string) => `d${NUMBERS[sides] ?? sides}`)
    .replace(COUNTED, (whole, count: string, gap: string, at: number, all: string) => {
      const before = all.slice(Math.max(0, at - 12), at);
      const counts = gap !== " " || /(?:^|\(|\b(?:roll|throw)(?:s|ing)?:? |\b(?:of|on|use|add) )$/.test(before);
      return counts ? `${NUMBERS[count] ?? count}` : `${whole}, `;
    })
    .replace(/(?<=d\d{1,3})'?s\b/g, "");
}

/** The dice that a header or title names. */
export function rollsNamedIn(text: string): TableRoll[] {
  const words = withDiceSpelt(fold(text.slice(0, 2000)));
  const found = [...words.matchAll(DICE)].map(([, count, faces, sign, amount]) =>
    plainRoll(Number(count || 1), faces!, Number(`${sign ?? ""}${amount ?? 0}`)),
  );
  if (found.every(({ text }) => text === "2d10") && /\bpercentile\b/.test(words)) return [dieOf(100)];
  return [...new Map(found.map((roll) => [roll.text, roll])).values()];
}

/** A roll as typed after `on` or `--die`. */
export function rollTyped(text: string): TableRoll {
  const [roll] = rollsNamedIn(text);
  return roll && /^\d*d(?:\d+|%)(?: ?[-+] ?\d+)?$/i.test(text.trim()) ? roll : { text };
}

/** DF with no count is defensive fire more often than a Fate die. */
const DIE = String.raw`(?:\d*d(?:\d+|%|\(\d+\))|\d+df(?!\p{L}))`;
/** Whatever touches a die is part of it, so that a modifier with no meaning here is refused and not dropped. */
const MODIFIER = String.raw`(?:!+[a-z]?|(?!s\b|d\d)[a-z]{1,3}(?!\p{L}))(?:[<>=]*\d+)?`;
const TERM = String.raw`(?:${DIE}(?:${MODIFIER})*|\d+)`;
const NOTATION = new RegExp(String.raw`(?<![\p{L}\d])${DIE}(?:${MODIFIER})*(?: ?[-+*x×] ?${TERM}(?![\p{L}\d]))*`, "u");
const ARITHMETIC = new RegExp(String.raw`^[-(]*${TERM}\)*(?: ?[-+*] ?[-(]*${TERM}\)*)*$`, "u");
const PLAIN = /^\(?\d*d(?:\d+|%)(?: ?[-+] ?\d+)?\)?$/;

const WORDS = /\b(?:max|min|abs|floor|ceil|round|clamp|count|sum)(?=\()|\b(?:mod|if|then|else|and|or|in)\b/g;

/** Whether a cell is a roll in the language's own words, as max(d6, d8) is, or all in brackets, as (d6 * d6) is. */
export function isFormula(text: string): boolean {
  const rest = text.replace(WORDS, "").replace(new RegExp(`${DIE}(?:${MODIFIER})*`, "gu"), "§");
  return /^[a-z]+\(|^\(.*[-+*/<>=].*\)$/.test(text) && /^[-+*/<>=!(),.\d ]*§[-+*/<>=!(),.\d §]*$/.test(rest);
}

/** A heading that is read back as just this roll. */
export function rollHeading(roll: string): string {
  const text = fold(roll);
  return PLAIN.test(text) || isFormula(text) || /^\w+!?$|^\w+(?: ?[-+] ?\w+)+$/.test(text) ? roll : `(${roll})`;
}

/** A header cell's roll: all of it where it is dice such as 2d6kh1 or d6+d8, so that no part is quietly dropped. */
export function rollsInHeader(cell: string): TableRoll[] {
  const sides = /^d\((\d{1,9})\)$/i.exec(cell)?.[1];
  if (sides) return [dieOf(Number(sides))];
  // Polish, Russian and the Nordic languages have their own letters for a die.
  if (/^[1-9][kкt]\d{1,3}$/i.test(cell)) return rollsNamedIn(cell.replace(/\D/, "d"));
  const text = fold(cell.slice(0, 200)).replace(/(?<![\p{L}\d])(\d*)w(?=\d)/gu, "$1d");
  if (isFormula(text) && !PLAIN.test(text)) return [{ text: text.replace(/^\(([^()]*)\)$/, "$1") }];
  const whole = text.includes("d") && ARITHMETIC.test(text) ? text : NOTATION.exec(text)?.[0];
  if (!whole || PLAIN.test(whole)) return rollsNamedIn(cell);
  // An x multiplies, but d6x6 may as well explode on a 6, and is left to be asked about.
  return [{ text: /d(\d+)x\1\b/.test(whole) ? whole : whole.replace(/×|x(?= ?\d)/g, "*") }];
}

const rollsText = (bands: readonly Band[]): string => listed(bands.map(bandText), "or", 8);

export function refuseOverlap(bands: readonly PlacedBand[]): void {
  const backwards = bands.find(({ from, to }) => from > to);
  if (backwards) {
    const mend =
      backwards.from === 100 ? "On a d100, 00 is 100. For a table from 00 to 99, give the roll as d100-1." : undefined;
    throw faultAt(backwards.row, `This row runs backwards, from ${backwards.from} down to ${backwards.to}.`, mend);
  }
  const overlap = firstOverlap(bands.toSorted(byStart));
  if (!overlap) return;
  const [a, b] = overlap;
  const shared = bandText({ from: b.from, to: Math.min(a.to, b.to) });
  throw faultAt(
    b.row,
    `Rows overlap: ${bandText(a)} (line ${a.row.line}) and ${bandText(b)} (line ${b.row.line}) both have ${shared}.`,
    "Give each roll one row.",
  );
}

export const askFor = ({ rollGiven }: Diagnostics): string =>
  `Give the roll ${rollGiven}, as 2d6, or put it in the header.`;

/** The roll that rows imply when nothing names one. */
export function impliedRoll(bands: readonly PlacedBand[], diagnostics: Diagnostics): TableRoll {
  const sorted = bands.toSorted(byStart);
  const [from, to] = [sorted[0]!.from, sorted.at(-1)!.to];
  if (bands.length === 1)
    throw faultAt(
      sorted[0]!.row,
      "Only one row was found here, and no die is named.",
      `Put each band and its result on a line of its own. ${askFor(diagnostics)}`,
    );
  if (from === 1 && to > 1 && to < Infinity) {
    if (![2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000].includes(to))
      diagnostics.warn(
        undefined,
        `No die is named and the rows run from 1 to ${to}, so it is read as a ${to}-sided die. Is a row missing?`,
      );
    return dieOf(to);
  }
  if ((from === 2 && to === 12) || (from === 3 && to === 18)) {
    diagnostics.warn(
      undefined,
      `No die is named and the rows run from ${from} to ${to}, so the roll is taken to be ${from}d6.`,
    );
    return plainRoll(from, "6", 0);
  }
  const hint = from === 11 && to === 66 ? " It may be a d66." : "";
  throw faultAt(
    sorted[0]!.row,
    `Which dice is this table rolled on? Its rows run from ${sorted[0]!.from === -Infinity ? bandText(sorted[0]!) : from} to ${to === Infinity ? bandText(sorted.at(-1)!) : to}, and no die is named.${hint}`,
    askFor(diagnostics),
  );
}

export function chooseRoll(
  named: readonly TableRoll[],
  bands: readonly PlacedBand[],
  diagnostics: Diagnostics,
): TableRoll {
  if (named.length === 1) return named[0]!;
  const sorted = bands.toSorted(byStart);
  const fitting = named.filter(
    ({ totals }) => totals && uncovered(totals, sorted).length === 0 && bands.every((band) => reaches(totals, band)),
  );
  if (fitting.length === 1) return fitting[0]!;
  const texts = named.map(({ text }) => text);
  const reason = `This table could be rolled on ${listed(texts, "or")}, as the text above it names each.`;
  throw faultAt(bands[0]!.row, reason, askFor(diagnostics));
}

const reaches = (totals: readonly Band[], band: Band): boolean =>
  totals.some(({ from, to }) => from <= band.to && band.from <= to);

export function checkCover(
  { text, totals, sides }: TableRoll,
  bands: readonly PlacedBand[],
  diagnostics: Diagnostics,
): void {
  if (!totals) return;
  const sorted = bands.toSorted(byStart);
  const missing = uncovered(totals, sorted);
  if (missing.length > 0) {
    const before = sorted.findLast(({ to }) => to < missing[0]!.from);
    const after = sorted.find(({ from }) => from > missing[0]!.to);
    const between = before && after ? `: there is a gap between lines ${before.row.line} and ${after.row.line}` : "";
    const fitsSmallerDie = sides !== undefined && sorted[0]!.from === 1 && before && !after;
    const mend =
      sorted[0]!.from === 0 && !after
        ? `For a die numbered from 0, give the roll as ${text}-1.`
        : `Add a row, or widen one.${fitsSmallerDie ? ` If the roll is d${before.to}, give that ${diagnostics.rollGiven}.` : ""}`;
    throw faultAt((after ?? before)?.row, `${text} can roll ${rollsText(missing)}, which has no row${between}.`, mend);
  }
  const overruns = ({ from, to }: Band): boolean =>
    (from < totals[0]!.from && from > -Infinity) || (to > totals.at(-1)!.to && to < Infinity);
  const beyond = sorted.filter((band) => !reaches(totals, band) || overruns(band));
  if (beyond.length > 0)
    diagnostics.warn(
      beyond[0]!.row,
      `${text} alone cannot roll all of ${rollsText(beyond)}. If the table takes a modifier, add it to the roll.`,
    );
}
