// Things with no order of their own, such as units or lists, are shown highest figure first.
import { mean } from "simple-statistics";
import type {
  Case,
  FigureResult,
  OutputResult,
  PlainValue,
  Result,
  ResultRow,
  SweepResult,
} from "../../result/result.js";
import { fold } from "../../source/words.js";
import { bestRows, bestValue, keyOf, own } from "../text/values.js";
import { figurePoints } from "./figures.js";
import { grouped, placesOf } from "./rows.js";

/** So few are taken in at a glance, and are better left where the designer put them. */
const FEW = 3;

/** Numbers have an order, and so have the rows and the results of a table, which often run from bad to good. */
function hasOrder(values: readonly PlainValue[], { tables }: Result): boolean {
  if (values.length <= FEW || values.some((value) => typeof value === "number")) return true;
  return tables.some(({ rows }) => {
    const texts = new Set(
      rows.flatMap(({ rolls, results }) => [rolls, ...results]).map((text) => fold(text.replace(/["“”]/g, ""))),
    );
    return values.every((value) => typeof value === "string" && texts.has(fold(value)));
  });
}

/** What has no value goes last. */
export function heightOf(figure: FigureResult | undefined): number {
  const value = figure && bestValue(figure);
  return typeof value === "number" ? value : -Number.MAX_VALUE;
}

export function byFigure<Item>(
  items: readonly Item[],
  valueOf: (item: Item) => PlainValue,
  height: (item: Item) => number,
  result: Result,
): readonly Item[] {
  return hasOrder(items.map(valueOf), result) ? items : items.toSorted((a, b) => height(b) - height(a));
}

/** An output with its likeliest results first. */
export function likeliestFirst(output: OutputResult, result: Result): OutputResult {
  const rows = byFigure(
    bestRows(output),
    ({ value }) => value,
    ({ chance }) => chance,
    result,
  );
  const placeOf = placesOf(rows.map(({ value }) => value));
  const sorted = <Part extends { readonly rows: readonly ResultRow[] }>(part: Part | null): Part | null =>
    part && { ...part, rows: part.rows.toSorted((a, b) => placeOf(a.value) - placeOf(b.value)) };
  return { ...output, exact: sorted(output.exact), simulated: sorted(output.simulated) };
}

type Sweep = Pick<SweepResult, "over" | "cases">;

/** A sweep with each input's values in order of one figure's average there. */
export function inOrderOf(name: string, { over, cases }: Sweep, result: Result): Sweep {
  const axes = over.map((axis) => {
    const averages = new Map(
      grouped(cases, ({ inputs }) => keyOf(own(inputs, axis.name))).flatMap((group) => {
        const values = figurePoints(name, group).map(({ value }) => value);
        return values.length > 0 ? [[keyOf(own(group[0]!.inputs, axis.name)), mean(values)] as const] : [];
      }),
    );
    const height = (value: PlainValue): number => averages.get(keyOf(value)) ?? -Number.MAX_VALUE;
    return { ...axis, values: byFigure(axis.values, (value) => value, height, result) };
  });
  const places = axes.map(({ values }) => placesOf(values));
  const order = (a: Case, b: Case): number =>
    axes
      .map((axis, at) => places[at]!(own(a.inputs, axis.name)) - places[at]!(own(b.inputs, axis.name)))
      .find(Boolean) ?? 0;
  return { over: axes, cases: cases.toSorted(order) };
}
