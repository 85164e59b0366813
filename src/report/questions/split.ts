// How a `split` is shown: figures for each group of trials.
import { sum } from "simple-statistics";
import { groupChance, isSettled, PROVED, SIMULATED } from "../../result/basis.js";
import type { FigureResult, InputDetails, Result, SplitCase, SplitGroup, SplitResult } from "../../result/result.js";
import { listed } from "../../source/words.js";
import {
  aside,
  chanceCell,
  figureCell,
  heading,
  inputCells,
  paragraph,
  tableOf,
  valueCell,
  type ChartBlock,
  type ReportBlock,
  type TableBlock,
  type TableCell,
} from "../blocks.js";
import type { Palette } from "../charts/colours.js";
import { sweepCharts } from "../charts/sweep.js";
import { isUnbounded, varies, wayOf } from "../data/figures.js";
import { byFigure, heightOf } from "../data/order.js";
import { allNumbers } from "../data/rows.js";
import { figureTexts, shortFigureText } from "../text/figures.js";
import { percentText } from "../text/numbers.js";
import {
  bestValue,
  figurePhrase,
  formulaText,
  inputTitles,
  isUnknown,
  joined,
  namesOf,
  own,
  resultPhrase,
  resultTitle,
  rowText,
  settingClause,
  settingText,
  titleOf,
} from "../text/values.js";
import { briefOf, type QuestionView } from "./view.js";

const [MOST_FIGURES, MOST_LISTED] = [3, 3];
/** Rarer groups hold the extremes, but say little of how the game goes. */
const COMMON = 0.01;
const [MOST_CASES_DRAWN, MOST_OPEN_ROWS] = [3, 25];
/** A simulated group as rare as this has a margin wide enough to swamp a chart. */
const RARE = 0.001;

interface Level {
  readonly group: SplitGroup;
  readonly figure: FigureResult;
}

const figuresOf = (levels: readonly Level[]): FigureResult[] => levels.map(({ figure }) => figure);

/** A list has commas of its own, so a sentence quotes it. */
const groupPhrase = (group: SplitGroup): string =>
  Array.isArray(group.value) ? `“${rowText(group)}”` : rowText(group);

function changeText(levels: readonly Level[], by: string): string {
  const told = (some: readonly Level[]): string[] =>
    figureTexts(figuresOf(some)).map(
      (text, at) => `${text} when ${at === 0 ? by : "it"} is ${groupPhrase(some[at]!.group)}`,
    );
  const figures = figuresOf(levels);
  if (levels.length <= MOST_LISTED) return `is ${listed(told(levels))}`;
  if (figures.some(({ shows }) => shows === "yesno" || shows === "label"))
    return `changes with ${by}, between ${listed([...new Set(figures.map(shortFigureText))], "and", 6)}`;
  const way = levels.every(({ group }) => typeof group.value === "number") ? wayOf(figures) : 0;
  if (way !== 0) return `${way > 0 ? "rises" : "falls"} from ${told([levels[0]!, levels.at(-1)!]).join(" to ")}`;
  const rising = levels.toSorted((a, b) => Number(bestValue(a.figure)) - Number(bestValue(b.figure)));
  const ends = [rising[0]!, rising.at(-1)!];
  const doubt = figuresOf(ends).some(isUnbounded) ? ", though some of that may be the simulation's noise" : "";
  return `runs from ${told(ends).join(" to ")}${doubt}`;
}

function figureSentence(
  name: string,
  { groups, figures, leftOut }: SplitCase,
  by: string,
): { text: string; some?: boolean } {
  const title = figurePhrase(name, own(figures, name));
  const all = groups.map((group) => ({ group, figure: own(group.figures, name)! }));
  if (all.some(({ figure }) => isUnknown(figure)))
    return { text: `${title} needs simulation, so how it goes with ${by} is not known.` };
  const levels = all.filter(({ figure }) => bestValue(figure) !== null);
  const [first] = levels;
  const exact = all.every(({ figure }) => isSettled(figure) && !figure.exact!.cutOff);
  if (!first)
    return {
      text: `What ${title} measures ${exact ? "never happens" : "was not seen"} in any group${leftOut > 0 ? " that is listed" : ""}.`,
    };
  const gaps = levels.length < all.length;
  const elsewhere = gaps ? `, and ${exact ? "has no value" : "was not seen"} in any other group` : "";
  if (all.length === 1 && leftOut === 0)
    return {
      text: `${title} is ${shortFigureText(first.figure)}, and ${by} is ${groupPhrase(first.group)} in every trial${first.group.fraction === "1" ? "" : " that was seen"}.`,
    };
  if (levels.length === 1) return { text: `${title} ${changeText(levels, by)}${elsewhere}.` };
  if (!varies(figuresOf(levels))) {
    const wherever = gaps ? "in every group where it has a value" : `whatever ${by} is`;
    return {
      text: levels.every(({ figure }) => isSettled(figure))
        ? `${title} is ${shortFigureText(first.figure)} ${wherever}.`
        : `${title} shows no clear change with ${by}.`,
    };
  }
  const common = levels.filter(({ group }) => group.chance >= COMMON);
  const some = levels.length > MOST_LISTED && common.length < levels.length && varies(figuresOf(common));
  const share = sum(common.map(({ group }) => group.chance));
  return some && share > 0.9
    ? { text: `${title} ${changeText(common, by)}.`, some }
    : { text: `${title} ${changeText(levels, by)}.` };
}

function caseAnswer(each: SplitCase, by: string, result: Result, most = MOST_FIGURES): string {
  if (!each.known) return `Not answered, as it needs simulation: the split by ${by}.`;
  if (each.groups.length === 0) return `No trial was found to have a value for ${by}.`;
  const sentences = Object.keys(each.figures)
    .slice(0, most)
    .map((name) => figureSentence(name, each, by));
  const rare = sentences.some(({ some }) => some) && "That leaves aside values that come up less than 1% of the time.";
  const where = each.with && `The trials are played with ${settingClause(Object.keys(each.with), each.with, result)}.`;
  return joined(...sentences.map(({ text }) => text), where, rare, ...endedSentences(each));
}

/** A lead that "decides" the game may only be its result, if the game was over by then. */
function endedSentences({ groups }: SplitCase): string[] {
  return (groups[0]?.ended ?? []).flatMap(({ turn, exact }, at) => {
    const share = sum(groups.map(({ chance, ended }) => chance * (ended?.[at]?.share ?? 0)));
    const text = exact ? percentText(Math.min(1, share)) : `about ${percentText(Math.min(1, share), 0)}`;
    return share > 0 ? [`Of these trials, ${text} had already ended before turn ${turn}.`] : [];
  });
}

function splitAnswer(question: SplitResult, result: Result, most?: number): string {
  const first = question.cases[0]!;
  const text = caseAnswer(first, resultPhrase(question.by, result), result, most);
  return question.over.length > 0
    ? `${text} That is with ${settingClause(namesOf(question.over), first.inputs, result)}.`
    : text;
}

/** No input's name can have a space in it. */
const AXIS = "split group";

function endedCell({ ended = [] }: SplitGroup, turn: number): TableCell {
  const [most] = ended.filter((each) => each.turn === turn).sort((a, b) => b.share - a.share);
  if (!most) return "";
  return most.exact ? chanceCell(most.share, PROVED) : chanceCell(most.share, SIMULATED, 0);
}

function groupsInOrder({ groups, figures }: SplitCase, result: Result): readonly SplitGroup[] {
  const [name = ""] = Object.keys(figures);
  return byFigure(
    groups,
    ({ value }) => value,
    (group) => heightOf(own(group.figures, name)),
    result,
  );
}

function groupTable(question: SplitResult, result: Result, cases = question.cases): TableBlock {
  const over = cases.length > 1 ? question.over : [];
  const figures = Object.entries(cases[0]!.figures);
  // A column that would hold only noughts is left to the note.
  const shares = cases.flatMap(({ groups }) => groups.flatMap(({ ended = [] }) => ended));
  const endings = [...new Set(shares.filter(({ share }) => share > 0).map(({ turn }) => turn))];
  const rows = cases.flatMap((each) => {
    const setting = inputCells(over, each.inputs, result);
    const ofGroups = groupsInOrder(each, result).map((group) => [
      ...setting,
      valueCell(group),
      figureCell(groupChance(group)),
      ...figures.map(([name]) => figureCell(own(group.figures, name))),
      ...endings.map((turn) => endedCell(group, turn)),
    ]);
    const whole = [...setting, "All trials", "", ...figures.map(([name]) => figureCell(own(each.figures, name)))];
    return ofGroups.length > 0 ? [...ofGroups, [...whole, ...endings.map(() => "")]] : [];
  });

  const leftOut = Math.max(...cases.map((each) => each.leftOut));
  const turns = listed([...new Set(shares.map(({ turn }) => String(turn)))], "or");
  const seen = shares.every(({ exact }) => exact) ? "had ended" : "was seen to end";
  const note = joined(
    endings.length === 0 && shares.some(({ turn }) => turn > 1) && `No trial ${seen} before turn ${turns}.`,
    endings.length > 0 && "A trial that was already over counts with its last value.",
    leftOut > 0 && `The rarest values are left out: together, ${percentText(leftOut)} of trials.`,
  );
  const headings = [
    ...inputTitles(over, result),
    resultTitle(question.by, result),
    "How often",
    ...figures.map(([name, figure]) => titleOf(name, figure)),
    ...endings.map((turn) => `Over before turn ${turn}`),
  ];
  const name = `split ${figures[0]![0]} by ${question.by}`;
  return tableOf(name, "Table: every group", headings, rows, { note, mostOpen: MOST_OPEN_ROWS });
}

/** The groups are drawn as the values of a sweep would be. */
function groupCharts(question: SplitResult, each: SplitCase, result: Result, palette: Palette): ChartBlock[] {
  const common = each.groups.filter(({ chance, margin }) => !margin || chance >= RARE);
  const groups = common.length > 2 ? common : each.groups;
  const rare = groups.length < each.groups.length && "Values seen in under 0.1% of trials are not drawn.";
  if (groups.length < 2) return [];
  const caption = resultTitle(question.by, result);
  const numeric = allNumbers(groups);
  const values = groups.map((group) => (numeric ? group.value : rowText(group)));
  const cases = groups.map(({ figures }, at) => ({ inputs: { [AXIS]: values[at]! }, figures }));
  const axis: InputDetails = { name: AXIS, caption, holds: "label", percent: false, text: "", changed: false };
  const charts = sweepCharts({ over: [{ name: AXIS, values }], cases }, { ...result, inputDetails: [axis] }, palette);
  return charts.map((chart) => ({
    ...chart,
    name: chart.name.replace(/^sweep/, "split"),
    note: joined(chart.note, rare),
  }));
}

function splitBlocks(question: SplitResult, result: Result, palette: Palette): ReportBlock[] {
  const { cases, over } = question;
  const { among } = cases[0]!;
  const drawn = cases.length > MOST_CASES_DRAWN ? cases.slice(0, 1) : cases;
  const blocks = drawn.flatMap((each, at): ReportBlock[] => {
    const charts = groupCharts(question, each, result, palette);
    const table = groupTable(question, result, [each]);
    const beside = charts.length === 1 && table.headings.length <= 4 && table.look === undefined;
    return [
      ...(over.length > 0 ? [heading(settingText(namesOf(over), each.inputs, result), 3)] : []),
      ...(at > 0 ? [paragraph(caseAnswer(each, resultPhrase(question.by, result), result))] : []),
      ...charts,
      ...(table.rows.length > 0 ? [beside ? { ...table, look: "beside" as const } : table] : []),
    ];
  });
  return [
    ...(among === undefined ? [] : [aside(`The groups count only trials where ${formulaText(among, result)}.`)]),
    ...blocks,
    ...(drawn.length < cases.length ? [{ ...groupTable(question, result), title: "Table: every combination" }] : []),
  ];
}

export const splitView: QuestionView<SplitResult> = {
  title: (question, result) => `Split by “${resultTitle(question.by, result)}”`,
  answer: (question, result) => splitAnswer(question, result),
  gist: (question, result) => splitAnswer(question, result, 1),
  blocks: splitBlocks,
  brief(question, result) {
    const table = groupTable(question, result);
    return briefOf(table, `l${"r".repeat(table.headings.length - 1)}`);
  },
};
