// A result as the terminal shows it.
import { chunk, max } from "simple-statistics";
import { cellText, type TableCell } from "../../report/blocks.js";
import { digestOf, type DigestRow } from "../../report/data/bins.js";
import { labelsOf, type Side } from "../../report/data/rows.js";
import { shareCells, sideCells, sideHeadings, summaryCells } from "../../report/side-by-side.js";
import { crossCheckText } from "../../report/text/cross-check.js";
import { basisText, figureText, momentText } from "../../report/text/figures.js";
import { chanceText } from "../../report/text/numbers.js";
import { hasSection } from "../../report/players/shown.js";
import { PRACTICE_NOTE, restsOnPractice, roughNote } from "../../report/text/practice.js";
import { cutText } from "../../report/text/trials.js";
import { settingsJoined, tableChanceTexts, valueText } from "../../report/text/values.js";
import { endedTexts, trackAnswer, trackProviso, turnTable } from "../../report/tracks/summary.js";
import { isProof, outputBasis } from "../../result/basis.js";
import type { OutputResult, PrintedTable, Result, TrackResult } from "../../result/result.js";
import { plural, printable } from "../../source/words.js";
import { bar, bold, columns, dim, ink, prepareWidths } from "./console.js";

const [MOST_TURNS, MOST_RESULTS] = [12, 6];

export function outputLines(name: string, output: OutputResult, result: Result): string[] {
  const { caption, given, exact, simulated, summary } = output;
  const notes = [
    given && `given ${given}`,
    summary && `mean ${momentText(output, "mean")}, spread ${momentText(output, "sd")}`,
    !exact && simulated && basisText(output),
  ];
  const heading = `${bold(caption ?? name)}  ${dim(notes.filter(Boolean).join("; "))}`.trimEnd();
  const [rows, basis] = [digestOf([{ label: name, output }]), outputBasis(output)];
  const absent = isProof(basis) ? "never happens" : (exact ?? simulated) ? "not seen" : "too large to enumerate";
  if (rows.length === 0) return [heading, `  ${absent}`];
  const peak = max(rows.map(({ chances }) => chances[0]!));
  const bars = rows.map(({ text, chances }) => [text, chanceText(chances[0]!, basis), bar(chances[0]! / peak, 30)]);
  return [
    heading,
    ...columns(bars, summary ? "rr" : "lr"),
    ...endedTexts(output.ended, result).map((text) => dim(`  ${text}`)),
  ];
}

/** Each side has a figure and a bar, and after the first its change from the first. */
export function sideBySideLines(sides: readonly Side[]): string[] {
  const rows = digestOf(sides);
  const peak = max([0, ...rows.flatMap(({ chances }) => chances)]);
  const across = (cells: readonly TableCell[], bars: readonly string[] = []): string[] => {
    const [first = "", ...rest] = cells.map(cellText);
    const others = chunk(rest, 2).flatMap(([figure, change], at) => [figure!, bars[at + 1] ?? "", change!]);
    return [first, bars[0] ?? "", ...others];
  };
  const writers = sides.map(({ output }) => shareCells(output));
  const chanceLine = ({ text, chances }: DigestRow): string[] => {
    const cells = chances.map((chance, at) =>
      chance === 0 && isProof(outputBasis(sides[at]!.output)) ? { value: 0, text: "–" } : writers[at]!(chance),
    );
    const bars = chances.map((chance) => bar(chance / peak, sides.length > 3 ? 5 : 12));
    return [text, ...across(sideCells(cells, true, ""), bars)];
  };
  const momentLine = (label: string, part: "mean" | "sd"): string[] => [
    label,
    ...across(sideCells(summaryCells(sides, part), false)),
  ];
  const lines = [["", ...across(sideHeadings(labelsOf(sides), "change"))], ...rows.map(chanceLine)];
  if (sides.some(({ output }) => output.summary)) lines.push(momentLine("mean", "mean"), momentLine("spread", "sd"));
  const [heading, ...body] = columns(lines, `rrl${"rlr".repeat(sides.length)}`);
  return [bold(heading!), ...body];
}

/** A long game is shown every so many turns, with its first and last. */
export function trackLines(name: string, track: TrackResult): string[] {
  const opening = [
    `${bold(track.caption ?? name)}  ${dim("turn by turn")}`,
    `  ${printable(trackAnswer(name, track))}`,
  ];
  if (track.turns.length === 0) return opening;
  const { headings, rows } = turnTable(name, track, MOST_RESULTS);
  const stride = [1, 2, 5].find((each) => rows.length / each <= MOST_TURNS) ?? 10;
  const shown = rows.filter((_, at) => at === 0 || at === rows.length - 1 || (at + 1) % stride === 0);
  return [
    ...opening,
    ...columns([headings, ...shown.map((row) => row.map(cellText))], "r".repeat(headings.length)),
    dim(`  ${trackProviso(track)}`),
  ];
}

/** The die and the bands as they were read, so that a misread file cannot pass unseen. */
function tableLines(table: PrintedTable): string[] {
  const [{ name, on, rows }, chances] = [table, tableChanceTexts(table)];
  const lines = rows.map(({ rolls, results }, at) => [rolls, results.join(", "), chances[at] ?? ""]);
  return [bold(`${name}, read as a table on ${on}`), ...columns(lines, "rlr")];
}

export async function summaryOf(result: Result, earlier?: Result, reported = false): Promise<string> {
  await prepareWidths(result.sources.map(({ text }) => text).join("") + JSON.stringify([result.sheets, result.tables]));
  const [outputs, figures] = [Object.entries(result.outputs), Object.entries(result.figures)];
  const inputs = Object.entries(result.inputs).map(
    ([name, value]) =>
      `${name} = ${result.inputDetails.find((input) => input.name === name)?.text ?? valueText(value)}`,
  );
  // Questions are a good deal of code, which a quick roll of dice need not load.
  const questions = result.questions.length > 0 ? (await import("./questions.js")).questionsLines(result) : undefined;
  const players = result.players && (await import("./players.js"));
  const rough = roughNote(result);
  const blocks = [
    result.madeBy === "run"
      ? [ink.bold(ink.underline(printable(result.title))), ...(inputs.length > 0 ? [dim(settingsJoined(inputs))] : [])]
      : [],
    ...(result.madeBy === "table" ? result.tables.map(tableLines) : []),
    (result.readings ?? []).map(printable),
    ...(questions?.leading ?? []),
    columns(figures.map(([name, figure]) => [figure.caption ?? name, figureText(figure)])).flatMap((line, at) => [
      line,
      ...endedTexts(figures[at]![1].ended, result).map((text) => dim(`    ${text}`)),
    ]),
    ...(result.madeBy !== "run" && outputs.length > 1
      ? [sideBySideLines(outputs.map(([label, output]) => ({ label, output })))]
      : outputs.map(([name, output]) => outputLines(name, output, result))),
    ...Object.entries(result.tracks ?? {}).map(([name, track]) => trackLines(name, track)),
    ...Object.entries(result.players ?? {})
      .filter(([, player]) => hasSection(player, result))
      .map(([name, player]) => players!.playerLines(name, player, result)),
    ...(questions?.rest ?? []),
    earlier ? (await import("./changes.js")).changeLines(earlier, result, reported) : [],
    restsOnPractice(result) ? [dim(PRACTICE_NOTE)] : [],
    rough ? [dim(rough)] : [],
    result.trialsCut
      ? [
          dim(
            `Simulated with ${plural(result.trials, "trial")}. ${cutText(result, result.trialsCut)} --trials sets another number.`,
          ),
        ]
      : [],
    [dim(crossCheckText(result))],
  ];
  return blocks
    .filter((block) => block.length > 0)
    .map((block) => block.join("\n"))
    .join("\n\n");
}
