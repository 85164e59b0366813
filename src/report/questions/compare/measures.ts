// The cases of a comparison, in groups, and the figures and means that its tables list.
import { isProof, isSettled, outputBasis, withinRounding } from "../../../result/basis.js";
import type { CompareResult, OutputResult, Result } from "../../../result/result.js";
import { listed } from "../../../source/words.js";
import { cellText, figureCell, type TableCell } from "../../blocks.js";
import type { ChartSubject } from "../../charts/distributions.js";
import { figuresNamed, varies } from "../../data/figures.js";
import { grouped, type Side } from "../../data/rows.js";
import { sideCells, summaryCells } from "../../side-by-side.js";
import { isShare } from "../../text/conditions.js";
import { figureTexts, summaryFigure } from "../../text/figures.js";
import { inputText, isUnknown, keyOf, own, titleOf } from "../../text/values.js";

export type ComparedCase = CompareResult["cases"][number];

/** The cases of a comparison, one group of them for each combination of the other inputs. */
export function comparedGroups({ cases, over, axis }: CompareResult): ComparedCase[][] {
  const others = over.filter(({ name }) => name !== axis.name);
  return grouped(cases, ({ inputs }) => others.map(({ name }) => keyOf(own(inputs, name))).join());
}

/** Only exact odds can be known to be the same. A rare result counts as much as a common one. */
export function sameOdds({ exact: a }: OutputResult, { exact: b }: OutputResult): boolean {
  if (!a || !b) return false;
  const [first, second] = [a, b].map(({ rows }) => new Map(rows.map((row) => [keyOf(row.value), row.chance])));
  return [...first!.keys(), ...second!.keys()].every((key) => {
    const [was, now] = [first!.get(key) ?? 0, second!.get(key) ?? 0];
    return withinRounding(was, now) || Math.abs(was - now) <= a.unresolved + b.unresolved;
  });
}

export interface ComparedOutput extends ChartSubject {
  readonly sides: readonly Side[];
}

/** A figure or a mean, with a cell for each case. */
export interface ComparedMeasure {
  readonly title: string;
  readonly cells: readonly TableCell[];
  readonly ofChances: boolean;
  readonly subtracts: boolean;
  /** By more than rounding and the luck of a simulation. */
  readonly moves: boolean;
}

export function outputsOf(group: readonly ComparedCase[], labels: readonly string[]): ComparedOutput[] {
  return Object.entries(group[0]?.outputs ?? {}).map(([name, first]) => ({
    name,
    title: titleOf(name, first),
    sides: group.flatMap((each, at) => {
      const output = own(each.outputs, name);
      return output ? [{ label: labels[at]!, output }] : [];
    }),
  }));
}

export const caseLabels = (group: readonly ComparedCase[], axis: string, result: Result): string[] =>
  group.map(({ name, inputs }) => inputText(axis, name ?? own(inputs, axis), result));

/** `written` is the caption or name as the file has it. */
export function figureMeasures(group: readonly ComparedCase[]): (ComparedMeasure & { readonly written: string })[] {
  return Object.entries(group[0]?.figures ?? {}).map(([name, { shows, caption }]) => {
    const figures = figuresNamed(name, group);
    return {
      title: titleOf(name, { caption }),
      written: caption ?? name,
      cells: figureTexts(figures).map((text, at) => figureCell(figures[at], text)),
      ofChances: isShare(shows),
      subtracts: shows !== "yesno",
      moves: figures.some(isUnknown) || varies(figures),
    };
  });
}

export function measuresOf(group: readonly ComparedCase[], outputs: readonly ComparedOutput[]): ComparedMeasure[] {
  const figures = figureMeasures(group);
  const means = outputs
    .filter(({ sides }) => sides.some(({ output }) => output.summary))
    .map(({ title, sides }) => {
      const means = sides.flatMap(({ output }) => summaryFigure(output, "mean") ?? []);
      const moves = means.length < sides.length || varies(means);
      return { title: `${title} (mean)`, cells: summaryCells(sides, "mean"), ofChances: false, subtracts: true, moves };
    });
  // A mean that was also asked for as a figure need not be given twice.
  const key = ({ cells }: ComparedMeasure): string =>
    cells.map((cell) => (typeof cell === "string" ? cell : (cell.value?.toPrecision(12) ?? cell.text))).join("|");
  return [...figures, ...means.filter((mean) => !figures.some((figure) => key(figure) === key(mean)))];
}

/** Says what does not move. Only exact fractions prove "no change at all"; otherwise none "was seen". */
export function unchangedText(titles: readonly string[], group: readonly ComparedCase[]): string {
  const sure = group.every(
    ({ figures, outputs }) =>
      Object.values(figures).every((figure) => isSettled(figure) && !figure.exact!.cutOff) &&
      Object.values(outputs).every((output) => isProof(outputBasis(output))),
  );
  return `No change ${sure ? "at all" : "was seen"} in ${listed(titles)}.`;
}

/** Their titles, or past a few their number. */
export const steadyTitles = (titles: readonly string[], others: boolean): string[] =>
  titles.length > 3
    ? [`${others ? "the other" : "any of the"} ${titles.length} figures`]
    : titles.map((title) => `“${title}”`);

export function measureCells({ cells, ofChances, subtracts }: ComparedMeasure): TableCell[] {
  return sideCells(subtracts ? cells : cells.map(cellText), ofChances);
}
