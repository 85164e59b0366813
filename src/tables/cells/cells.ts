import { divide, fraction, fromDecimal, simplest, type Fraction } from "../../math/fraction.js";
import { fold } from "../../source/words.js";
import { faultAt } from "../diagnostics.js";
import type { GridRow } from "../grid.js";
import { DAMAGE_MEND, isDamaged, isSheetError } from "./damage.js";

export type CellValue =
  | { readonly is: "number"; readonly value: Fraction; readonly percent: boolean; readonly text: string }
  /** `dice` is in the language's own notation. */
  | { readonly is: "dice"; readonly dice: string; readonly text: string }
  | { readonly is: "label"; readonly text: string };

const NUMBER = /^([-+]?) ?(\d{1,18}(?:[.,]\d{1,25})?|[.,]\d{1,25})( ?%)?$/;
const TERM = String.raw`(?:\d{0,6}d(?:\d{1,9}|%)(?:!|k[hl]\d*|d[hl]\d*|r[or][<>]?\d+)*|\d{1,9})`;
const DICE = new RegExp(`^-?${TERM}(?: ?[-+*] ?${TERM})*$`);

/** A spreadsheet writes 0.00001 as 1E-05. With no sign, 1E2 may be a combat result. */
function withoutExponent(text: string): string {
  if (!/^[-+]?\d(?:[.,]\d+)?e[-+]\d\d$/.test(text)) return text;
  const plain = Number(text.replace(",", ".")).toLocaleString("en", { useGrouping: false, maximumFractionDigits: 20 });
  // The last zero keeps 1.234 from being asked about as thousands.
  return plain.includes(".") ? `${plain}0` : plain;
}

/** `ambiguous` makes the fault for a number that could be read two ways. */
export function readNumber(
  text: string,
  delimiter: string | undefined,
  ambiguous: (readings: string) => Error,
): Extract<CellValue, { is: "number" }> | undefined {
  const spaced = withoutExponent(fold(text));
  const grouped = /^[-+]?[1-9]\d{0,2}(?:(?:,\d{3}){2,}|(?:\.\d{3}){2,}|(?:[ ']\d{3})+)$/.test(spaced);
  const [, sign, digits, percent] = NUMBER.exec(grouped ? spaced.replace(/[,. ']/g, "") : spaced) ?? [];
  if (!digits) return undefined;
  if (!percent && (/^[1-9]\d{0,2},\d{3}$/.test(digits) || (delimiter === ";" && /^[1-9]\d{0,2}\.\d{3}$/.test(digits))))
    throw ambiguous(`${digits.replace(/[.,]/, "")} or ${Number(digits.replace(",", "."))}`);
  const decimal = `${sign}0${digits.replace(",", ".")}`.replace("+", "");
  // A spreadsheet saves a third as fifteen 3s.
  const [top, bottom] = /[.,]\d{12}/.test(digits) ? simplest(Number(decimal), 1e-12) : [];
  const value = top === undefined ? fromDecimal(decimal) : fraction(BigInt(top), BigInt(bottom!));
  return { is: "number", value: percent ? divide(value, fraction(100n)) : value, percent: Boolean(percent), text };
}

/** The number in a roll to meet, such as `4+`. */
export const targetIn = (text: string): string | undefined => /^(\d+) ?\+[⁰¹²³⁴-⁹*†‡]*$/.exec(text)?.[1];

export const isBareDie = (text: string): boolean => /^d\d$/i.test(text);

/** Whether D2 among these cells is a code and not a die: it is beside A1 or EX, and beside D1, which no one rolls. */
export const holdsCodes = (cells: readonly CellValue[]): boolean =>
  cells.some(({ is, text }) => (is === "label" ? /^[a-z]{1,2}\d?$/i : /^d[01]$/i).test(text));

/** The dice that some text spells, in the language's own notation. */
export function diceIn(text: string): string | undefined {
  if (text.length >= 200) return undefined;
  const dice = fold(text)
    .replace(/[x×]/g, "*")
    .replace(/^\+ ?/, "")
    .replace(/(\d)w(?=\d)/g, "$1d");
  return dice.includes("d") && DICE.test(dice) ? dice : undefined;
}

export function readCell(text: string, row: GridRow, heading: string, delimiter: string | undefined): CellValue {
  const place = `"${text}"${heading ? ` under "${heading}"` : ""}`;
  if (isSheetError(text)) throw faultAt(row, `${place} is a spreadsheet's error, not a result.`, DAMAGE_MEND);
  if (isDamaged(text))
    throw faultAt(
      row,
      `${place} looks like a date or time that a spreadsheet made out of something like 1-2 or 3:1.`,
      DAMAGE_MEND,
    );
  // A raised digit after a number is the mark of a footnote.
  const bare = text.replace(/(?<=[\d%]) ?[⁰¹²³⁴-⁹]+$/, "");
  const number = readNumber(bare, delimiter, (readings) =>
    faultAt(row, `${place} could be ${readings}.`, "Write it with no thousands mark, or with fewer decimals."),
  );
  if (number) return { ...number, text };
  const dice = diceIn(bare);
  return dice === undefined ? { is: "label", text } : { is: "dice", dice, text };
}
