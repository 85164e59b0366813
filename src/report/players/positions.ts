// A strategy card's positions, made ready to be read: named in the designer's words, and cut down to what matters.
import type { StrategyCard } from "../../result/players.js";
import type { PlainValue, Result } from "../../result/result.js";
import { grouped, includesValue } from "../data/rows.js";
import { spaced } from "../text/formulas.js";
import { detailsOf, keyOf, outputNamed, valueText } from "../text/values.js";

export type Position = Pick<StrategyCard["positions"][number], "values" | "best">;

/** `title` heads a column, and `phrase` stands in a sentence. */
interface Name {
  readonly title: string;
  readonly phrase: string;
}

export interface Positions {
  readonly names: readonly Name[];
  readonly positions: readonly Position[];
}

const LONGEST_SPLIT = 8;
/** Stands for an item past the end of a list. */
const NO_ITEM = "none";

export const isMix = ({ shares = [] }: StrategyCard["positions"][number]): boolean => shares.length > 1;

/** A share of the decisions on a card. One that is reached only through a tie has none, so this avoids 0 / 0. */
export const shareOf = (times: number, card: StrategyCard): number => (times > 0 ? times / card.times : 0);

export function nameOf(name: string, result: Result): Name {
  const caption = outputNamed(name, result)?.caption ?? detailsOf(name, result)?.caption;
  const title = valueText(caption ?? spaced(name));
  return { title, phrase: caption === undefined && !title.includes(" ") ? title : `“${title}”` };
}

export function ordinal(n: number): string {
  const teen = n % 100 > 10 && n % 100 < 14;
  return `${n}${(!teen && ["th", "st", "nd", "rd"][n % 10]) || "th"}`;
}

/** A rule and its caller may use one name for two things. */
export function namesOf({ names }: StrategyCard, result: Result): Name[] {
  return names.map((name, at) => {
    const { title, phrase } = nameOf(name, result);
    const before = names.slice(0, at).filter((other) => other === name).length;
    const mark = before === 0 ? "" : ` (the ${ordinal(before + 1)} of that name)`;
    return { title: title + mark, phrase: phrase + mark };
  });
}

export function compareValues(a: PlainValue, b: PlainValue): number {
  if (typeof a === "object" && typeof b === "object")
    return a.length - b.length || (a.map((item, at) => compareValues(item, b[at]!)).find(Boolean) ?? 0);
  if (typeof a === "number" && typeof b === "number") return a - b;
  if (typeof a === "number" || typeof b === "number") return typeof a === "number" ? 1 : -1;
  const [first, second] = [valueText(a), valueText(b)];
  return first < second ? -1 : Number(first > second);
}

/** The positions that share each value of one name, lowest first. */
export function byValue(positions: readonly Position[], column: number): { value: PlainValue; group: Position[] }[] {
  return grouped(positions, ({ values }) => keyOf(values[column]))
    .map((group) => ({ value: group[0]!.values[column]!, group }))
    .sort((a, b) => compareValues(a.value, b.value));
}

/** The options that are best in every one of some positions. */
export function bestInAll([first, ...rest]: readonly Position[]): PlainValue[] {
  return (first?.best ?? []).filter((option) => rest.every(({ best }) => includesValue(best, option)));
}

/** The card without one name, or undefined if the choice depends on that name. */
function without({ names, positions }: Positions, column: number): Positions | undefined {
  const merged = grouped(positions, ({ values }) => keyOf(values.toSpliced(column, 1))).map((group) => ({
    values: group[0]!.values.toSpliced(column, 1),
    best: bestInAll(group),
  }));
  return merged.every(({ best }) => best.length > 0)
    ? { names: names.toSpliced(column, 1), positions: merged }
    : undefined;
}

/** Where only some items of a list matter, as the second highest die of a pool, they take its place. */
export function itemised(whole: Positions): Positions {
  return whole.names.reduceRight((card, { title, phrase }, column) => {
    const lists = card.positions.map(({ values }) => values[column]!);
    if (!lists.every((list) => typeof list === "object")) return card;
    const length = Math.max(...lists.map((list) => list.length));
    if (length > LONGEST_SPLIT) return card;
    const places = Array.from({ length }, (_, at) => `${ordinal(at + 1)} of`);
    const items = places.map((place) => ({ title: `${place} ${title}`, phrase: `the ${place} ${phrase}` }));
    let split: Positions = {
      names: card.names.toSpliced(column, 1, ...items),
      positions: card.positions.map(({ values, best }, row) => ({
        values: values.toSpliced(column, 1, ...places.map((_, at) => lists[row]![at] ?? NO_ITEM)),
        best,
      })),
    };
    for (let at = length - 1; at >= 0; at--) split = without(split, column + at) ?? split;
    return split.positions.length < card.positions.length ? split : card;
  }, whole);
}
