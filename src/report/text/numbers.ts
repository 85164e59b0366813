// Numbers and chances in writing. Rounding never makes one look whole, impossible or certain.
import { isProof, type Basis } from "../../result/basis.js";
import { thousands } from "../../source/words.js";

/** Rarer than this, a chance is given as odds. */
export const SMALLEST_PERCENT = 1e-6;
const MOST_DIGITS = 12;
const [NEARLY_NONE, NEARLY_ALL] = ["<0.0001%", ">99.9999%"];
const ILLIONS = ["million", "billion", "trillion", "quadrillion", "quintillion"];

/** A true minus sign in front of a number, as the charts' axes have. */
export const minused = (text: string): string => text.replace(/(?<![\p{L}\p{N}])-(?=\d)/gu, "−");

function powerText(n: number, digits: number): string {
  const [front, power] = n.toExponential(digits - 1).split("e");
  return `${Number(front) === 1 ? "" : `${Number(front)} × `}10^${minused(String(Number(power)))}`;
}

/** "1 in 78 billion". */
export function oneIn(chance: number, digits = 2): string {
  const many = Number((1 / chance).toPrecision(digits));
  if (!Number.isFinite(many)) return "less than 1 in 10^300";
  if (many < 1e6) return `1 in ${thousands(many)}`;
  const step = ILLIONS.findIndex((_, at) => many < 1000 ** (at + 3));
  if (step < 0) return `1 in ${powerText(many, digits)}`;
  return `1 in ${Number((many / 1000 ** (step + 2)).toPrecision(digits))} ${ILLIONS[step]}`;
}

/** "60.0%". It takes 0 and 1 at their word: where they may not be proved, use `chanceText`. */
export function percentText(chance: number, decimals = 1): string {
  if (chance === 0 || chance === 1) return `${chance * 100}%`;
  if (chance < 0) return `−${percentText(-chance, decimals)}`;
  if (chance > 1) {
    const points = Number((chance * 100).toFixed(decimals));
    return `${points === 100 ? numberText(chance * 100) : thousands(points)}%`;
  }
  const edge = Math.min(chance, 1 - chance);
  if (edge < SMALLEST_PERCENT) return chance < 0.5 ? oneIn(chance) : NEARLY_ALL;
  const needed = edge < 0.01 ? Math.min(4, Math.ceil(-Math.log10(edge * 100) - 1e-9) + (chance < 0.5 ? 1 : 0)) : 0;
  return `${(chance * 100).toFixed(Math.max(decimals, needed))}%`;
}

/** A share that is not a chance has no odds. */
export const shareText = (share: number, decimals = 1): string =>
  share !== 0 && Math.abs(share) < SMALLEST_PERCENT ? `${numberText(share * 100)}%` : percentText(share, decimals);

/** The decimals that mean something in a number that may be `blur` out. */
export const decimalsWithin = (blur: number): number => Math.max(0, Math.floor(-Math.log10(blur)));

/** The `usual` text for a value, unless it has digits that the blur swamps, or makes the value look sure. */
export function blurredText(usual: string, value: number, blur: number, unit = ""): string {
  if (!blur) return usual;
  const [decimals, shown] = [decimalsWithin(blur), /^[−+]?[\d,]+\.(\d+)(?:%| points)?$/.exec(usual)?.[1]?.length];
  if (shown !== undefined && shown <= decimals) return usual;
  return `about ${minused(thousands(Number(value.toFixed(decimals)) + 0))}${unit}`;
}

/** A chance that claims no more than its basis shows. */
export function chanceText(chance: number, basis: Basis, decimals = 1): string {
  if (basis.blur) return blurredText(percentText(chance, decimals), 100 * chance, 100 * basis.blur, "%");
  if (isProof(basis) || chance < 0) return percentText(chance, decimals);
  if (basis.simulated) return chance === 0 ? "not seen" : chance >= 1 ? "every trial" : percentText(chance, decimals);
  // So near the cut-off, the part that was not followed may be most of it.
  if (chance <= 100 * basis.unresolved) return NEARLY_NONE;
  return chance >= 1 ? NEARLY_ALL : percentText(chance, decimals);
}

/** Keeps a chance that is known to be neither 0 nor 1 from being rounded to either. */
export const heldOffEnds = (chance: number): number => Math.max(Number.MIN_VALUE, Math.min(1 - Number.EPSILON, chance));

/** "just under 1", for a number too near a whole one to write out. */
export const besideWhole = (whole: number, side: number): string =>
  `just ${side < 0 ? "under" : "over"} ${minused(thousands(whole))}`;

/** Whole numbers in full, and others to two decimals or three figures, or as many more as show that they are not whole. */
export function numberText(n: number): string {
  const [size, sign] = [Math.abs(n), n < 0 ? "−" : ""];
  if (Number.isSafeInteger(n)) return sign + thousands(size);
  if (size >= 1e15 || size < 1e-6) return sign + powerText(size, 3);
  const whole = Math.round(size);
  // Floating point leaves a whole number about this far out.
  if (Math.abs(size - whole) < Math.max(1e-10, 1e-14 * size)) return sign + thousands(whole);
  const usual = size < 1 ? 2 - Math.floor(Math.log10(size)) : size < 100 ? 2 : 1;
  for (let decimals = usual; decimals <= Math.max(usual, 6); decimals++) {
    const text = size.toFixed(decimals);
    if (Number.isInteger(Number(text))) continue;
    // 2.5 is exactly that, but 2.50 has been rounded.
    const bare = size < 1 || size >= 1000 || Math.abs(Number(text) - size) < 1e-9;
    return sign + (bare ? thousands(Number(text)) : text);
  }
  return besideWhole(Math.round(n), n - Math.round(n));
}

/** To so many figures, for when the usual ones are too few. `rest` is one less the chance, where that is known better. */
export function finerText(value: number, ofChances: boolean, digits: number, rest = 1 - value): string {
  if (!ofChances) {
    const rounded = Number(value.toPrecision(digits));
    if (Number.isInteger(rounded)) return numberText(value);
    return Math.abs(value) < 1e-6 ? minused(powerText(value, digits)) : minused(thousands(rounded));
  }
  if (value > 0 && value < SMALLEST_PERCENT) return oneIn(value, digits - 1);
  if (rest > 0 && rest < SMALLEST_PERCENT) return `all but ${oneIn(rest, digits - 1)}`;
  const text = (value * 100).toPrecision(digits);
  return Number(text) === 100 || value === 0 ? percentText(value) : `${minused(text)}%`;
}

/**
 * Texts for things that stand together, with more digits wherever two that differ would look the same. `finer` gives
 * nothing for one that has no more digits to show.
 */
export function toldApart<Item>(
  items: readonly Item[],
  usual: (item: Item) => string,
  finer: (item: Item, digits: number) => string | undefined,
  differ: (a: Item, b: Item) => boolean,
): string[] {
  const first = items.map((item) => usual(item));
  const clashes = (texts: readonly string[], at: number): boolean =>
    texts.some((text, other) => text === texts[at] && differ(items[at]!, items[other]!));
  const unclear = first.map((_, at) => clashes(first, at));
  for (let digits = 3; digits <= MOST_DIGITS && unclear.includes(true); digits++) {
    const texts = items.map((item, at) => (unclear[at] ? finer(item, digits) : undefined) ?? first[at]!);
    if (!texts.some((_, at) => clashes(texts, at))) return texts;
  }
  return first;
}

/** A difference with its sign. That of two chances is in percentage points, or as odds where it is tiny. */
export function differenceText(difference: number, ofChances: boolean, unit = " points"): string {
  if (difference === 0) return "0";
  const [size, sign] = [Math.abs(difference), difference < 0 ? "−" : "+"];
  if (!ofChances) return sign + numberText(size);
  if (size < SMALLEST_PERCENT) return sign + oneIn(size);
  if (size < 1 && 1 - size < SMALLEST_PERCENT) return `nearly ${sign}100${unit}`;
  return sign + (size >= 1 ? (size * 100).toFixed(1) : percentText(size).slice(0, -1)) + unit;
}

/** "± 0.4 pts", rounded up. */
export function marginText(reach: number, ofChances: boolean, unit = " pts"): string {
  const size = ofChances ? reach * 100 : reach;
  const step = 10 ** (Math.floor(Math.log10(size)) - 1);
  const rounded = size > 0 ? Number((Math.ceil(size / step - 1e-9) * step).toPrecision(2)) : 0;
  return `± ${numberText(rounded)}${ofChances ? unit : ""}`;
}

/** The margin of a chance: "± 0.4 pts", or its ends where that would reach past 0% or 100%. */
export function chanceMarginText(chance: number, reach: number, unit?: string): string {
  if (chance - reach >= 0 && chance + reach <= 1) return marginText(reach, true, unit);
  const [low, high] = [Math.floor((chance - reach) * 1000), Math.ceil((chance + reach) * 1000)];
  return `(${percentText(Math.max(0, low / 1000))} to ${percentText(Math.min(1, high / 1000))})`;
}

/** "3 in 5" where the fraction is short enough to picture, or else the nearest that is. */
export function oddsText(chance: number, fraction?: string): string {
  const [top = NaN, bottom = NaN] = fraction?.split("/").map(Number) ?? [];
  if (bottom <= 100 || (top === 1 && bottom < 1e12)) return `${top} in ${thousands(bottom)}`;
  const edge = Math.min(chance, 1 - chance);
  // The shortest odds that are out by about a point at most, and by less where the chance is small.
  for (let many = 2; edge >= 0.1; many++) {
    const some = Math.round(chance * many);
    if (Math.abs(some / many - chance) <= Math.min(0.012, 0.045 * edge)) return `about ${some} in ${many}`;
  }
  const many = edge < 0.001 ? Number((1 / edge).toPrecision(2)) : Math.round(1 / edge);
  return `about ${thousands(chance < 0.5 ? 1 : many - 1)} in ${thousands(many)}`;
}
