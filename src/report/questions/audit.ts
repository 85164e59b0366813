// How an `audit` is shown: the totals of a playtest log against their odds.
import { max } from "simple-statistics";
import type { AuditResult, AuditTotal } from "../../result/audit.js";
import { SIMULATED, UNPROVED } from "../../result/basis.js";
import type { Inputs, Result } from "../../result/result.js";
import { capitalised, listed, plural } from "../../source/words.js";
import { aside, tableOf, type ChartBlock, type ReportBlock, type TableBlock, type TableCell } from "../blocks.js";
import { INK, PLAIN } from "../charts/colours.js";
import { BELOW_ZERO } from "../charts/grid.js";
import { chanceAxis, layer, plot } from "../charts/plot.js";
import { chanceText, numberText, percentText, SMALLEST_PERCENT } from "../text/numbers.js";
import { joined, resultPhrase, resultTitle, settingClause, settingText, valueText } from "../text/values.js";
import { briefOf, type BriefTable, type QuestionView } from "./view.js";

const [MOST_DRAWN, MOST_OPEN_ROWS] = [6, 25];

interface NamedTotal extends AuditTotal {
  readonly group: string;
  /** Whether it is one group of several. */
  readonly partial: boolean;
}

function totalsOf({ groups, overall, by }: AuditResult): NamedTotal[] {
  return [...groups, ...(overall ? [overall] : [])].flatMap((group) =>
    Object.values(group.outputs).map((total) => ({
      ...total,
      group: group.name,
      partial: by !== undefined && group !== overall,
    })),
  );
}

const setUpText = (inputs: Inputs, result: Result): string => settingText(Object.keys(inputs), inputs, result);

const tailOf = ({ atLeast, atMost }: AuditTotal): number => Math.min(atLeast, atMost);

/** Those that are out of line come first. */
const furthestFirst = (totals: readonly NamedTotal[]): NamedTotal[] =>
  totals.toSorted(
    (a, b) =>
      Number(a.verdict === "in line") - Number(b.verdict === "in line") ||
      tailOf(a) - tailOf(b) ||
      b.observed - a.observed,
  );

const totalTitle = ({ output, label }: AuditTotal, result: Result): string =>
  resultTitle(output, result) + (label === undefined ? "" : `: ${valueText(label)}`);

/** The chance of a tail. The rarest totals were dropped, so a tiny one is never called impossible. */
function tailText(chance: number, exact: boolean): string {
  if (chance < SMALLEST_PERCENT && (!exact || chance < 1e-20)) return exact ? "next to never" : "too rare to measure";
  if (chance > 1 - 1e-12) return exact ? "100%" : "about 100%";
  return (exact ? "" : "about ") + chanceText(chance, exact ? UNPROVED : SIMULATED);
}

const biasText = ({ detectable, counts }: AuditTotal): string =>
  counts === "sum"
    ? `${numberText(Number(detectable!.toPrecision(2)))} a play`
    : `${percentText(detectable!, detectable! < 0.1 ? 1 : 0).replace("%", "")} percentage points`;

function totalText(total: NamedTotal, result: Result): string {
  const { observed, expected, plays, exact, counts, atLeast, atMost } = total;
  const seen = counts === "sum" ? `totals ${numberText(observed)}` : `came up ${plural(observed, "time")}`;
  const whose = total.partial ? ` for ${valueText(total.group)}` : "";
  const facts = `“${totalTitle(total, result)}”${whose} ${seen} in ${plural(plays, "play")}, against ${exact ? "" : "about "}${numberText(expected)} expected.`;
  const chance = tailText(tailOf(total), exact);
  const often = /\d/.test(chance) ? `has a chance of ${chance}` : exact ? "next to never happens" : `is ${chance}`;
  return tailOf(total) < 0.5 ? `${facts} A total so ${atLeast < atMost ? "high" : "low"} ${often}.` : facts;
}

function leftOutText({ leftOut, file }: AuditResult): string[] {
  return [true, false].flatMap((proved) => {
    const lines = leftOut.filter((play) => play.proved === proved).map(({ line }) => String(line));
    const [many, cannot] = [lines.length > 1, proved ? "cannot" : "can hardly"];
    const named = `${many ? "Lines" : "Line"} ${listed(lines, "and", 6)} of ${valueText(file)}`;
    return lines.length > 0
      ? [`${named} ${cannot} have happened under these rules, and ${many ? "are" : "is"} left out.`]
      : [];
  });
}

function auditAnswer(question: AuditResult, result: Result): string {
  const { tests, unknown, defaults } = question;
  const totals = furthestFirst(totalsOf(question));
  const [furthest] = totals;
  const titles = listed(unknown.map((name) => resultPhrase(name, result)));
  const notes = joined(
    ...leftOutText(question),
    unknown.length > 0 && `The odds of ${titles} are not known, so are not checked.`,
  );
  if (!furthest) return joined(notes, "That leaves no plays to set against the rules.");
  const subject = notes ? "the rest of the playtest" : "the playtest";
  const allowing = tests > 1 ? `, allowing for the ${tests} totals looked at` : "";
  const verdict =
    furthest.verdict !== "in line"
      ? `${capitalised(subject)} is out of line with the rules${allowing}: check how it was played and logged.`
      : totals.every(({ detectable }) => detectable === null)
        ? `${capitalised(subject)} is too short to show anything amiss: no total could be rare enough.`
        : `${capitalised(subject)} is in line with the rules${allowing}.`;
  const detail = (totals.length > 1 ? "The furthest out: " : "") + totalText(furthest, result);
  const blames = furthest.verdict !== "in line" || question.leftOut.length > 0;
  const assumed =
    blames &&
    Object.keys(defaults).length > 0 &&
    `That takes every play to have had ${settingClause(Object.keys(defaults), defaults, result)}, which the log does not say.`;
  return joined(notes, verdict, detail, assumed);
}

const VERDICTS = { high: "Too high", low: "Too low", "in line": "In line" } as const;

const roughIfNot = (exact: boolean): number | undefined => (exact ? undefined : Infinity);
const numberCell = (value: number): TableCell => ({ value, text: numberText(value) });
const tailCell = (value: number, exact: boolean): TableCell => ({
  value,
  text: tailText(value, exact),
  margin: roughIfNot(exact),
});

function totalChart(total: NamedTotal, grouped: boolean, result: Result): ChartBlock {
  const { bands, observed, atLeast, atMost } = total;
  const step = bands.length > 1 ? bands[1]!.from - bands[0]!.from : 1;
  const marks = bands.map(({ from, to, chance }) => {
    const [middle, beyond] = [(from + to) / 2, atLeast < atMost ? from >= observed : to <= observed];
    return { x: middle - 0.42 * step, x2: middle + 0.42 * step, y: chance, y2: 0, colour: beyond ? BELOW_ZERO : PLAIN };
  });
  const [low, high] = [Math.min(observed, marks[0]!.x), Math.max(observed, marks.at(-1)!.x2)];
  const [top, margin] = [max(bands.map(({ chance }) => chance)), Math.max(step / 3, (high - low) / 12)];
  const title = totalTitle(total, result);
  const seen = { x: observed, y: 1.08 * top, colour: INK, text: `Seen: ${numberText(observed)}` };
  return plot({
    name: `audit ${total.group} ${title}`,
    title: grouped ? `${valueText(total.group)}: ${title}` : title,
    alternative: totalText(total, result),
    x: {
      title: `Total over ${total.plays} ${total.plays === 1 ? "play" : "plays"}`,
      domain: [low - margin, high + margin],
      whole: bands.every(({ from }) => Number.isInteger(from)),
    },
    y: chanceAxis("Chance", top, 1.2),
    key: [
      { label: "By the rules", colour: PLAIN },
      { label: `As ${atLeast < atMost ? "high" : "low"} as seen, or beyond`, colour: BELOW_ZERO },
    ],
    layers: [
      layer("rect", marks),
      layer("rule", [{ x: observed, y: 0, y2: 1.08 * top, colour: INK }], { strokeWidth: 2 }),
      layer("text", [seen], { dy: -8 }),
    ],
  });
}

function totalsTable(question: AuditResult, result: Result): TableBlock {
  const { by, tests } = question;
  const rows = totalsOf(question).map((total) => [
    ...(by === undefined ? [] : [valueText(total.group)]),
    totalTitle(total, result),
    ...[total.plays, total.observed].map(numberCell),
    { value: total.expected, text: numberText(total.expected), margin: roughIfNot(total.exact) },
    tailCell(total.atLeast, total.exact),
    tailCell(total.atMost, total.exact),
    total.verdict === "in line" && total.detectable === null ? "Cannot tell" : VERDICTS[total.verdict],
    total.detectable === null ? "Too few plays" : { value: total.detectable, text: biasText(total) },
  ]);
  const counts = ["Plays", "Seen", "Expected", "This or more", "This or less"];
  const headings = [...(by === undefined ? [] : [by]), "Result", ...counts, "Verdict", "Smallest error it could spot"];
  const note =
    `A fair playtest would have ${tests > 1 ? "any of these totals" : "this total"} called too high or too low at most one time in 20. ` +
    "The last column is roughly how far play must stray from the rules for so many plays to show it, four times in five. A smaller error could well hide in them.";
  return tableOf("audit totals", "Table: every total", headings, rows, { note, mostOpen: MOST_OPEN_ROWS });
}

function leftOutTable({ leftOut }: AuditResult, result: Result): TableBlock {
  const rows = leftOut.map(({ line, inputs, cells }) => [
    { value: line, text: String(line) },
    setUpText(inputs, result),
    listed(
      Object.entries(cells).map(([name, text]) => `${resultTitle(name, result)}: ${valueText(text)}`),
      "together with",
    ),
  ]);
  const note = "Look for a slip in the log, or a rule that was played otherwise than it is written here.";
  const headings = ["Line", "Set-up", "Logged"];
  return tableOf("audit left out", "Table: plays that are left out", headings, rows, {
    note,
    mostOpen: MOST_OPEN_ROWS,
  });
}

function surprisesTable({ surprises, by, plays }: AuditResult, result: Result): TableBlock {
  const headings = ["Line", ...(by === undefined ? [] : [by]), "Set-up", "Logged", "Chance"];
  const rows = surprises.map(({ line, group, inputs, output, value, way, chance, exact }) => [
    { value: line, text: String(line) },
    ...(by === undefined ? [] : [valueText(group)]),
    setUpText(inputs, result),
    `${resultTitle(output, result)}: ${valueText(value)}`,
    { value: chance, text: joined(tailText(chance, exact), way && `for so ${way === "high" ? "many" : "few"}`) },
  ]);
  const count = numberText(plays);
  const note = plays >= 5 ? `Among ${count} plays, expect one or two with a chance of about 1 in ${count}.` : undefined;
  return tableOf("audit surprises", "Table: the most surprising plays", headings, rows, { note });
}

function auditBlocks(question: AuditResult, result: Result): ReportBlock[] {
  const { unusedColumns, defaults, by } = question;
  const totals = totalsOf(question);
  const drawn = furthestFirst(totals).slice(0, MOST_DRAWN);
  const asides = joined(
    drawn.length < totals.length && `The ${MOST_DRAWN} totals that are furthest out are drawn.`,
    unusedColumns.length > 0 && `Columns that are not used: ${listed(unusedColumns.map(valueText))}.`,
    Object.keys(defaults).length > 0 &&
      `The log does not set these, so every play has ${settingClause(Object.keys(defaults), defaults, result)}.`,
  );
  const tables = [totalsTable, leftOutTable, surprisesTable].map((table) => table(question, result));
  return [
    ...totals.filter((total) => drawn.includes(total)).map((total) => totalChart(total, by !== undefined, result)),
    ...tables.filter(({ rows }) => rows.length > 0),
    ...(asides ? [aside(asides)] : []),
  ];
}

function briefTotals(question: AuditResult, result: Result): BriefTable | undefined {
  const brief = briefOf(totalsTable(question, result), `${question.by === undefined ? "" : "l"}lrrrrrl`);
  return brief && { ...brief, rows: brief.rows.map((row) => row.slice(0, -1)) };
}

export const auditView: QuestionView<AuditResult> = {
  title: ({ file }) => `The playtest in ${file}, against the rules`,
  answer: auditAnswer,
  blocks: auditBlocks,
  brief: briefTotals,
};
