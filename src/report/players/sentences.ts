// A whole card in words. Every condition is true of just those positions on the card that it is said of.
import type { PlainValue } from "../../result/result.js";
import { listed } from "../../source/words.js";
import { grouped } from "../data/rows.js";
import { keyOf, valueText } from "../text/values.js";
import { byValue, type Position, type Positions } from "./positions.js";

/** Past these, a grid or a table is easier to read. */
const [MOST_CLAUSES, MOST_JOINED, LONGEST_CLAUSE] = [8, 4, 130];

export const optionText = (option: PlainValue): string =>
  typeof option === "number" ? valueText(option) : `“${valueText(option)}”`;

export const optionsText = (options: readonly PlainValue[], joiner = "or"): string =>
  listed(options.map(optionText), joiner);

export const bestText = (best: readonly PlainValue[]): string =>
  optionsText(best) + (best.length > 1 ? " (they tie)" : "");

/** Some of the values that a name takes, given all of them in order: "2 or less, or 5". */
export function valuesText(some: readonly PlainValue[], all: readonly PlainValue[]): string {
  const wanted = new Set(some.map(keyOf));
  const numbers = all.filter((value) => typeof value === "number");
  const runs: number[][] = [];
  numbers.forEach((value, at) => {
    if (!wanted.has(keyOf(value))) return;
    if (at > 0 && runs.at(-1)?.at(-1) === numbers[at - 1]) runs.at(-1)!.push(value);
    else runs.push([value]);
  });
  const ranges = runs.flatMap((run) => {
    const [from, to] = [run[0]!, run.at(-1)!];
    const [lowest, highest] = [from === numbers[0], to === numbers.at(-1)];
    if (run.length > 1 && lowest !== highest) return lowest ? `${valueText(to)} or less` : `${valueText(from)} or more`;
    return run.length > 2 ? `${valueText(from)} to ${valueText(to)}` : run.map(valueText);
  });
  const parts = [...some.filter((value) => typeof value !== "number").map(valueText), ...ranges];
  return parts.some((part) => part.includes(" or ")) ? parts.join(", or ") : listed(parts, "or", Infinity);
}

/** The positions that are `wanted`, as alternatives, each a list of conditions on the names in `order`. */
function clausesFor(card: Positions, order: readonly number[], wanted: (position: Position) => boolean): string[][] {
  const { names, positions } = card;
  if (!positions.some(wanted)) return [];
  if (positions.every(wanted)) return [[]];
  const [column, ...rest] = order as [number, ...number[]];
  const groups = byValue(positions, column);
  const all = groups.map(({ value }) => value);
  const inner = groups.flatMap(({ value, group }) =>
    clausesFor({ names, positions: group }, rest, wanted).map((clause) => ({ value, clause })),
  );
  return grouped(inner, ({ clause }) => keyOf(clause)).map((alike) => {
    const [some, { clause }] = [alike.map(({ value }) => value), alike[0]!];
    return some.length === all.length ? clause : [`${names[column]!.phrase} is ${valuesText(some, all)}`, ...clause];
  });
}

/** One sentence for each answer, or nothing where they would be too many. */
export function cardSentences(card: Positions): string[] | undefined {
  const columns = [...card.names.keys()];
  const turned = columns.map((at) => [...columns.slice(at), ...columns.slice(0, at)]);
  const orders = [columns, ...turned.slice(1), ...turned.map((order) => order.toReversed())];
  const sorted = columns.length === 1 ? byValue(card.positions, 0).flatMap(({ group }) => group) : card.positions;
  const groups = grouped(sorted, ({ best }) => keyOf(best));
  if (groups.length > MOST_CLAUSES + 1) return undefined;
  const answers = groups.map((group) => {
    const members = new Set(group);
    const ways = orders.map((order) =>
      clausesFor(card, order, (position) => members.has(position)).map((clause) => clause.join(" and ")),
    );
    const clauses = ways.reduce((a, b) => (b.join("; or when ").length < a.join("; or when ").length ? b : a));
    return { best: group[0]!.best, clauses, size: group.length };
  });
  const fits = (some: typeof answers): boolean => {
    const clauses = some.flatMap((answer) => answer.clauses);
    return (
      clauses.length <= (columns.length === 1 ? MOST_CLAUSES : MOST_JOINED) &&
      clauses.every((clause) => clause.length <= LONGEST_CLAUSE)
    );
  };
  const said = ({ best, clauses }: (typeof answers)[number]): string =>
    `Choose ${bestText(best)} when ${clauses.join("; or when ")}.`;
  if (columns.length === 1 && fits(answers)) return answers.map(said);
  // The commonest answer goes without its conditions, unless only another will leave the rest short enough.
  const usual = answers
    .toSorted((a, b) => b.size - a.size)
    .find((answer) => fits(answers.filter((other) => other !== answer)));
  return (
    usual && [...answers.filter((other) => other !== usual).map(said), `Otherwise choose ${bestText(usual.best)}.`]
  );
}
