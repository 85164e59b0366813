// Amounts written with a unit, as rosters give moves, ranges and costs.
import { fold } from "../../source/words.js";

/** Each unit's spellings. */
const UNITS = [
  `"|”|″|''|in|ins|inch|inches`,
  "'|′|ft|foot|feet",
  "yd|yds|yards?",
  "mm",
  "cm",
  "m|metres?|meters?",
  "km",
  "hex|hexes",
  "sq|squares?",
  "pts?|points?",
  "gp|gold",
  "gc|crowns?",
  "cr|credits?",
  "lbs?",
  "kg",
  String.raw`\$`,
  "£",
  "€",
].map((spellings) => new RegExp(`^(?:${spellings})$`));

const AMOUNT = /^([$£€]?) ?([-+]?(?:\d*d\d+(?: ?[-+] ?\d+)?|[.,]?\d+(?:[.,]\d+)*)) ?([^\d.]*)\.?$/;

/** A number without the marks that do not change it: a footnote's, as in `4*`, and the plus of `4+` or `20+"`. */
export const withoutMarks = (cell: string): string =>
  cell.length > 40
    ? cell
    : cell
        .replace(/ ?[*†‡⁰¹²³⁴-⁹]+$/, "")
        .replace(/^(\d+) ?\+(?= ?(?:["”″'′]+|\p{L}{2,}\.?)?$)|^(\d+["”″]) ?\+$/u, "$1$2");

/** `6"`, `$4` or `2D6 cm` as its amount and a number that stands for its unit. */
export function measured(cell: string): { amount: string; unit: number } | undefined {
  if (cell.length > 40 || !/\d/.test(cell)) return undefined;
  const [, before = "", amount, after = ""] = AMOUNT.exec(fold(withoutMarks(cell))) ?? [];
  if (!amount || (before === "") === (after === "")) return undefined;
  const unit = UNITS.findIndex((spellings) => spellings.test(before + after));
  return unit < 0 ? undefined : { amount, unit };
}
