// How a `tabulate` is shown: the closest table that takes one roll.
import { max, min } from "simple-statistics";
import { bandText, holds } from "../../math/band.js";
import { blurOf, isProof, PROVED, SIMULATED, UNPROVED, withinRounding, type Basis } from "../../result/basis.js";
import type { OutputResult, Result, TabulateResult } from "../../result/result.js";
import { listed, plural } from "../../source/words.js";
import { bandCell, chanceCell, folded, tableOf, valueCell, type ReportBlock, type TableBlock } from "../blocks.js";
import { INK, PLAIN, type Palette } from "../charts/colours.js";
import { groupedChart, seriesOf } from "../charts/distributions.js";
import { sideCharts } from "../charts/side-by-side.js";
import { allNumbers, distinct, likeliestRows, type Side, shareReach } from "../data/rows.js";
import { sideCells } from "../side-by-side.js";
import { chanceText, minused, SMALLEST_PERCENT } from "../text/numbers.js";
import {
  heldRows,
  inputText,
  inputTitle,
  keyOf,
  namesOf,
  own,
  resultPhrase,
  resultTitle,
  rowText,
  settingText,
  valueText,
} from "../text/values.js";
import { briefBands, type QuestionView } from "./view.js";

const MOST_BANDS_TOLD = 4;
const LONGEST_RARE = 70;
const LONGEST_OPEN = 100;
const MOST_DRAWN = 24;
const MOST_RESULTS_ACROSS = 8;

type TabledColumn = TabulateResult["columns"][number];

/** A result as the procedure shows it, so that 3/2 stays a fraction. */
function tabledText({ results }: TabledColumn, value: TabledColumn["tooRare"][number]): string {
  return rowText(results.find((row) => keyOf(row.value) === keyOf(value)) ?? { value });
}

const columnBasis = ({ unresolved = 0, roughness }: TabledColumn, exact: boolean): Basis =>
  exact ? { simulated: false, unresolved, blur: blurOf({ roughness }) } : SIMULATED;

function fitText(columns: readonly TabledColumn[], exact: boolean, title: string): string {
  const same = (column: TabledColumn): boolean =>
    isProof(columnBasis(column, exact)) &&
    column.distance < 1e-12 &&
    column.results.every(({ chance, tabled }) => withinRounding(chance, tabled));
  if (columns.every(same)) return `gives exactly the odds of ${title}`;
  const [share, several] = [Math.max(0, 1 - max(columns.map(({ distance }) => distance))), columns.length > 1];
  if (!exact && share === 1) return `matches the odds of ${title} as far as the simulation shows`;
  const least = several && 1 - share >= SMALLEST_PERCENT ? "at least " : "";
  const blur = exact ? max(columns.map((column) => blurOf(column))) : 0;
  return `matches ${least}${exact ? "" : "about "}${chanceText(share, { ...UNPROVED, blur })} of the odds of ${title}${several ? " in each case" : ""}`;
}

function tabulateAnswer({ columns, on, exact, result: subject }: TabulateResult, result: Result): string {
  const title = resultPhrase(subject, result);
  if (columns.every(({ results }) => results.length === 0))
    return `${title} was not counted in any trial, or its odds are not known, so there is nothing to put in a table.`;
  const rare = [
    ...new Set(columns.flatMap((column) => column.tooRare.map((value) => `“${tabledText(column, value)}”`))),
  ];
  const several = columns.length > 1;

  const fit = fitText(columns, exact, title);
  const named = rare.join().length > LONGEST_RARE ? plural(rare.length, "result") : listed(rare);
  const left =
    rare.length > 0
      ? ` ${named} ${rare.length > 1 ? "are" : "is"} too rare for a row${several ? " in at least one case" : ""}.`
      : "";
  const [first] = columns;
  const bands =
    first && !several && first.rows.length <= MOST_BANDS_TOLD
      ? ` (${first.rows.map((row) => `${minused(bandText(row))}: ${tabledText(first, row.value)}`).join("; ")})`
      : "";
  return `One roll of ${valueText(on)} ${fit}${bands}.${left}`;
}

/** One input's values stand bare, so that a table read back can pick its column `by` that input. */
function columnLabel({ over }: TabulateResult, { inputs }: TabledColumn, result: Result): string {
  const [name = "", ...others] = namesOf(over);
  return others.length > 0 ? settingText(namesOf(over), inputs, result) : inputText(name, own(inputs, name), result);
}

/** The die, its bands, and nothing else but results. Rows are cut wherever any column changes. */
function rulebookTable(question: TabulateResult, title: string, labels: readonly string[]): TableBlock {
  const { columns, on } = question;
  const starts = [...new Set(columns.flatMap(({ rows }) => rows.map(({ from }) => from)))].sort((a, b) => a - b);
  const rows = starts.map((from) => {
    const found = columns.map((column) => column.rows.find((row) => holds(row, from)));
    const cells = found.map((row, at) =>
      row ? valueCell({ value: row.value, text: tabledText(columns[at]!, row.value) }) : "",
    );
    return [bandCell({ from, to: min(found.map((row) => row?.to ?? Infinity)) }), ...cells];
  });
  const headings = [valueText(on), ...labels];

  return tableOf(`tabulate ${question.result}`, title, headings, rows, { look: "rulebook", mostOpen: LONGEST_OPEN });
}

/** The same table the other way about: a line for each set-up, and the band that gives each result. */
function bandTable(question: TabulateResult, title: string, labels: readonly string[], axis: string): TableBlock[] {
  const { columns } = question;
  const values = distinct(columns.flatMap(({ results }) => results.map(({ value }) => value))).flatMap((value) => {
    const column = columns.find(({ rows }) => rows.some((row) => keyOf(row.value) === keyOf(value)));
    return column ? [{ key: keyOf(value), text: tabledText(column, value) }] : [];
  });
  if (values.length > MOST_RESULTS_ACROSS) return [];
  const rows = columns.map((column, at) => [
    labels[at]!,
    ...values.map(({ key }) => {
      const row = column.rows.find(({ value }) => keyOf(value) === key);
      return row ? bandCell(row) : "–";
    }),
  ]);
  const headings = [axis, ...values.map(({ text }) => text)];

  return [tableOf(`bands ${question.result}`, title, headings, rows, { look: "rulebook", mostOpen: LONGEST_OPEN })];
}

function sideOf(
  label: string,
  { results, unresolved = 0 }: TabledColumn,
  part: "chance" | "tabled",
  exact = true,
): Side {
  const rows = results
    .map((row) => ({ value: row.value, text: row.text, chance: row[part] }))
    .filter(({ chance }) => part === "chance" || chance > 0);
  // These are for charts side by side, which draw no intervals.
  const simulated = part === "chance" && !exact;
  const output: OutputResult = {
    exact: !simulated ? { unresolved: part === "chance" ? unresolved : 0, counted: 1, rows } : null,
    simulated: simulated ? { counted: 1, rows: rows.map((row) => ({ ...row, count: 0, low: 0, high: 1 })) } : null,
    agree: null,
    shows: "mixed",
  };
  return { label, output };
}

function closenessTable({ columns, result, exact }: TabulateResult, labels: string[], axis: string): TableBlock {
  const rows = columns.flatMap((column, at) =>
    heldRows(column.results).map((row) => [
      ...(axis === "" ? [] : [labels[at]!]),
      valueCell(row),
      ...sideCells(
        [
          chanceCell(row.chance, columnBasis(column, exact), 1, shareReach(row.chance, column.trials)),
          chanceCell(row.tabled, PROVED),
        ],
        true,
      ),
    ]),
  );
  const headings = [...(axis === "" ? [] : [axis]), "Result", "Whole procedure", "One roll", "Change"];
  const note = exact ? undefined : "The chances of the whole procedure are simulated only.";
  return tableOf(`tabulate ${result} chances`, "Table: how close it comes", headings, rows, { note, look: "folded" });
}

function tabulateBlocks(question: TabulateResult, result: Result, palette: Palette): ReportBlock[] {
  const { columns, over, on } = question;
  const [first] = columns;
  if (!first) return [];
  const subject = resultTitle(question.result, result);
  const title = `${subject}, on one ${valueText(on)}`;
  const about = { name: `tabulate ${question.result}`, title: subject };
  if (over.length === 0) {
    const sides = [
      { ...sideOf("Whole procedure", first, "chance", question.exact), colour: PLAIN },
      { ...sideOf("One roll", first, "tabled"), colour: INK },
    ];
    const charts = allNumbers(first.results)
      ? sideCharts({ ...about, keyTitle: "Played by" }, sides, palette).slice(0, 1)
      : [groupedChart(about, sides.map(seriesOf), likeliestRows(first.results, MOST_DRAWN))];
    return [rulebookTable(question, title, ["Result"]), ...charts, closenessTable(question, [], "")];
  }
  const labels = columns.map((column) => columnLabel(question, column, result));
  const axis = over.length === 1 ? inputTitle(over[0]!.name, result) : "Set-up";
  const full = rulebookTable(question, `${title}: a column for each value of “${axis}”`, labels);
  const friendly = bandTable(question, title, labels, axis);
  const sides = columns.map((column, at) => sideOf(labels[at]!, column, "tabled"));
  const charts = sideCharts({ ...about, keyTitle: axis }, sides, palette).slice(0, 1);
  const shown = friendly.length > 0 ? [...friendly, ...charts, folded(full)] : [full, ...charts];
  return [...shown, closenessTable(question, labels, axis)];
}

export const tabulateView: QuestionView<TabulateResult> = {
  title: (question, result) => `${resultTitle(question.result, result)}, in one roll`,
  answer: tabulateAnswer,
  blocks: tabulateBlocks,
  brief: (question) => (question.columns.length === 1 ? briefBands(rulebookTable(question, "", [])) : undefined),
};
