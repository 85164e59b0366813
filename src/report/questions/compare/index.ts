// How a `compare` is shown: its cases side by side.
import { chunk } from "simple-statistics";
import type { CompareResult, Result } from "../../../result/result.js";
import { aside, folded, heading, tableOf, type ReportBlock, type TableBlock } from "../../blocks.js";
import type { Palette } from "../../charts/colours.js";
import { titledSideCharts } from "../../charts/side-by-side.js";
import { changeNote, sideHeadings, sideTable, withChangeNote } from "../../side-by-side.js";
import { axisTexts, inputText, inputTitle, namesOf, own, settingText } from "../../text/values.js";
import type { BriefTable, QuestionView } from "../view.js";
import { compareAnswer, comparedTitle, versionKey } from "./answer.js";
import {
  caseLabels,
  comparedGroups,
  figureMeasures,
  measureCells,
  measuresOf,
  outputsOf,
  sameOdds,
  steadyTitles,
  unchangedText,
  type ComparedCase,
  type ComparedMeasure,
  type ComparedOutput,
} from "./measures.js";

const MOST_GROUPS_DRAWN = 3;
const MOST_ABREAST = 6;
const MOST_MEASURES_ABREAST = 3;
const MOST_BRIEF_CASES = 6;

const changes = ({ sides }: ComparedOutput): boolean => sides.some(({ output }) => !sameOdds(sides[0]!.output, output));

/** The cases run across the page while they fit, and down it when they do not. */
function summaryTable(measures: readonly ComparedMeasure[], labels: readonly string[], axis: string): TableBlock {
  const name = `compare ${axis}`;
  const title = axis === "Version" ? "The figures for each version" : `The figures for each value of “${axis}”`;
  const anyChances = measures.some(({ ofChances }) => ofChances);
  const note = changeNote(labels[0] ?? "", anyChances);
  if (labels.length <= 2) {
    const rows = measures.map((measure) => [measure.title, ...measureCells(measure)]);
    return tableOf(name, title, ["Figure", ...sideHeadings(labels)], rows, { note });
  }
  if (labels.length <= MOST_ABREAST) {
    // Changes go under their figures, which keeps the table narrow enough for a phone.
    const rows = measures.flatMap((measure) => {
      const changed = measureCells(measure).filter((_, at) => at > 0 && at % 2 === 0);
      const row = [measure.title, ...measure.cells];
      return changed.every((cell) => cell === "") ? [row] : [row, ["↳ change", "", ...changed]];
    });
    return tableOf(name, title, ["Figure", ...labels], rows, { note });
  }
  const columns = measures.map(measureCells);
  const rows = labels.map((label, at) => [
    label,
    ...columns.flatMap((cells) => (at === 0 ? [cells[0]!, ""] : cells.slice(2 * at - 1, 2 * at + 1))),
  ]);
  const headings = [axis, ...measures.flatMap((measure) => [measure.title, "Change"])];
  return tableOf(name, title, headings, rows, { note, mostOpen: 20 });
}

function steadyTable(axis: string, headings: readonly string[], rows: TableBlock["rows"]): TableBlock[] {
  const title = "Table: the figures that do not move";
  return rows.length > 0 ? [tableOf(`compare ${axis} unchanged`, title, headings, rows, { look: "folded" })] : [];
}

function groupBlocks(
  group: readonly ComparedCase[],
  labels: readonly string[],
  axis: string,
  palette: Palette,
  only: boolean,
): ReportBlock[] {
  const outputs = outputsOf(group, labels);
  const changed = outputs.filter(changes);
  const same = outputs.filter((output) => !changed.includes(output)).map(({ title }) => `“${title}”`);
  const all = measuresOf(group, changed);
  const [measures, steady] = [all.filter(({ moves }) => moves), all.filter(({ moves }) => !moves)];
  const titles = steady.map(({ title }) => title);
  const unchanged = [...same, ...steadyTitles(titles, measures.length > 0)];
  const compact = changed.length > 2 || !only;
  const subjects = changed.map((each) => ({ ...each, name: `compare ${each.name}`, keyTitle: axis }));
  const charts = subjects.flatMap((subject) => {
    // Pairs and lists have too many results to overlay; their tables have the differences.
    if (compact && subject.sides.some(({ output }) => output.shows === "pair" || output.shows === "list")) return [];
    return titledSideCharts(subject, subject.sides, palette, compact ? 1 : 2);
  });
  const size = labels.length > MOST_ABREAST ? MOST_MEASURES_ABREAST : Math.max(1, measures.length);
  const steadyRows = steady.map(({ title, cells }) => [title, ...cells]);
  const tables = subjects.map((subject) => sideTable(subject, subject.sides)).filter(({ rows }) => rows.length > 0);
  return [
    ...chunk(measures, size).map((page) => summaryTable(page, labels, axis)),
    ...charts,
    ...(measures.length > 0 || tables.length > 1 ? tables.map(folded) : tables),
    ...(unchanged.length > 0 ? [aside(unchangedText(unchanged, group))] : []),
    ...steadyTable(axis, ["Figure", ...labels], steadyRows),
  ];
}

function compareBlocks(question: CompareResult, result: Result, palette: Palette): ReportBlock[] {
  const { name } = question.axis;
  const axis = comparedTitle(question, result);
  const others = namesOf(question.over).filter((other) => other !== name);
  const groups = comparedGroups(question);
  const labelsOf = (group: readonly ComparedCase[]): string[] => caseLabels(group, name, result);
  if (groups.length <= MOST_GROUPS_DRAWN) {
    return groups.flatMap((group) => [
      ...(others.length > 0 ? [heading(settingText(others, group[0]!.inputs, result), 3)] : []),
      ...versionKey(question, group, result),
      ...groupBlocks(group, labelsOf(group), axis, palette, groups.length === 1),
    ]);
  }
  const lines = groups.flatMap((group) => {
    const setting = others.map((other) => inputText(other, own(group[0]!.inputs, other), result));
    const labels = labelsOf(group);
    const outputs = outputsOf(group, labels);
    const all = question.axis.values.map((value) => labels.indexOf(inputText(name, value, result)));
    return measuresOf(group, outputs).map((each) => ({
      ...each,
      setting,
      cells: all.map((at) => each.cells[at] ?? ""),
    }));
  });
  // A figure that moves anywhere keeps all its rows, so that a gap is not taken for a missing combination.
  const moving = new Set(lines.filter(({ moves }) => moves).map(({ title }) => title));
  const rows = lines
    .filter(({ title }) => moving.has(title))
    .map((line) => [...line.setting, line.title, ...measureCells(line)]);
  const steady = lines
    .filter(({ title }) => !moving.has(title))
    .map((line) => [...line.setting, line.title, ...line.cells]);
  const labels = axisTexts(question.axis, result).labels;
  const front = [...others.map((other) => inputTitle(other, result)), "Figure"];
  const first = groups[0]!;
  const headings = [...front, ...sideHeadings(labels)];
  const table = tableOf(`compare ${axis}`, "Figures at every combination", headings, rows, { mostOpen: 24 });
  return [
    ...(rows.length > 0 ? [withChangeNote(table, labels, true)] : []),
    ...steadyTable(axis, [...front, ...labels], steady),
    heading(`The first combination in full: ${settingText(others, first[0]!.inputs, result)}`, 3),
    ...versionKey(question, first, result),
    ...groupBlocks(first, labelsOf(first), axis, palette, false),
  ];
}

/** The figures that move in a small comparison, a column for each case. */
function figureTable({ axis, cases, over, versionsSet }: CompareResult, result: Result): BriefTable | undefined {
  const measures = figureMeasures(cases);
  if (over.length > 0 || cases.length > MOST_BRIEF_CASES || measures.length === 0) return undefined;
  const moving = measures.filter(({ moves }) => moves);
  const steady = measures.filter(({ moves }) => !moves).map(({ written }) => written);
  const rows = moving.map(({ written, cells }) => [written, ...cells]);
  return {
    rows:
      rows.length > 0
        ? [[versionsSet ? "" : inputTitle(axis.name, result), ...caseLabels(cases, axis.name, result)], ...rows]
        : [],
    note: steady.length > 0 ? unchangedText(steadyTitles(steady, rows.length > 0), cases) : undefined,
    aligns: `l${"r".repeat(cases.length)}`,
  };
}

export const compareView: QuestionView<CompareResult> = {
  title: ({ axis, versionsSet }, result) => `${versionsSet ? "The versions" : inputTitle(axis.name, result)}, compared`,
  answer: compareAnswer,
  blocks: compareBlocks,
  brief: figureTable,
};
