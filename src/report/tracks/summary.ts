// A track in words and as a table, for both the page and the terminal.
import { sum } from "simple-statistics";
import { outputBasis, SIMULATED, UNPROVED } from "../../result/basis.js";
import type {
  EndedShare,
  FigureResult,
  OutputResult,
  Result,
  ResultRow,
  TrackResult,
  TrackTurn,
} from "../../result/result.js";
import { figureCell, tableOf, valueCell, type TableBlock, type TableCell } from "../blocks.js";
import { varies } from "../data/figures.js";
import { allResults, chancesOf, likeliestRows } from "../data/rows.js";
import { shareCells } from "../side-by-side.js";
import { figureTexts, shortFigureText } from "../text/figures.js";
import { chanceText, percentText } from "../text/numbers.js";
import { marked } from "../text/practice.js";
import { bestRows, bestValue, formulaText, joined, resultTitle, rowText, titleOf, valueText } from "../text/values.js";

const MOST_OPEN_ROWS = 12;

const resultsOf = ({ turns }: TrackResult): ResultRow[] =>
  allResults(turns.map(({ output }) => ({ label: "", output })));

export const spanText = (low: number, high: number): string =>
  low === high ? valueText(low) : `${valueText(low)} to ${valueText(high)}`;

function numberSentence(title: string, turns: readonly TrackTurn[]): string {
  const [means, last] = [turns.map(({ mean }) => mean!), turns.length];
  const [first, final] = figureTexts([means[0]!, means.at(-1)!]);
  const level = means.every(({ exact }) => exact) && !varies(means);
  const later = level ? "at every turn shown" : `at turn 1 and ${final} at turn ${last}`;
  const course = `${first} ${last === 1 ? "at turn 1" : later}`;
  const { low, high } = turns.at(-1)!.output.summary!;
  const range = low === high ? valueText(low) : `from ${spanText(low, high)}`;
  return `${title} averages ${course}. ${last === 1 ? "It" : `At turn ${last} it`} is ${range} at least 9 times in 10.`;
}

function shareOf(output: OutputResult, row: ResultRow): string {
  const [chance = 0] = chancesOf(bestRows(output), [row]);
  if (output.exact) return `${chanceText(chance, outputBasis(output))} of trials`;
  if (chance === 0 || chance === 1) return `${chance === 0 ? "none" : "all"} of the trials played`;
  return `about ${percentText(chance)} of trials`;
}

/** Tells the share of "yes" or, for labels, of the one that gains most from the first turn to the last. */
function shareSentence(title: string, track: TrackResult): string {
  const [{ turns, shows }, results] = [track, resultsOf(track)];
  const [first, last] = [turns[0]!.output, turns.at(-1)!.output];
  const [before, after] = [chancesOf(bestRows(first), results), chancesOf(bestRows(last), results)];
  const gains = after.map((chance, at) => chance - before[at]! + chance * 1e-6);
  const most = gains.reduce((best, gain, at) => (gain > gains[best]! ? at : best), 0);
  const row = shows === "yesno" ? { value: true, chance: 0 } : results[most]!;
  const later = turns.length > 1 ? `, and in ${shareOf(last, row)} at turn ${turns.length}` : "";
  return `${title} is ${rowText(row)} in ${shareOf(first, row)} at turn 1${later}.`;
}

const alwaysReached = (reached: FigureResult): boolean => !reached.exact && bestValue(reached) === 1;

export const reachedText = (reached: FigureResult): string =>
  alwaysReached(reached) ? "every trial" : shortFigureText(reached);

function lengthSentence({ turns, goesOn }: TrackResult): string {
  const reached = turns.map((turn) => turn.reached);
  if (reached.at(-1)!.exact?.fraction === "1" && goesOn!.exact?.fraction === "0")
    return `Every trial lasts to turn ${turns.length}, and no longer.`;
  const half = reached.findIndex((figure) => Number(bestValue(figure)) < Number(bestValue(reached[0]!)) / 2);
  const at = half < 0 ? turns.length - 1 : half;
  if (alwaysReached(reached[at]!)) return `Every trial played reached turn ${at + 1}.`;
  return `The chance of reaching turn ${at + 1} is ${shortFigureText(reached[at]!)}.`;
}

export function trackAnswer(name: string, track: TrackResult): string {
  const { turns, goesOn, shows } = track;
  if (!goesOn) return "This could not be worked out without simulation.";
  if (turns.length === 0)
    return goesOn.exact?.fraction === "0"
      ? "No trial ever gets this far."
      : `${marked("No trial was seen to get this far", goesOn)}.`;
  const title = `“${titleOf(name, track)}”`;
  return `${shows === "number" ? numberSentence(title, turns) : shareSentence(title, track)} ${lengthSentence(track)}`;
}

/** Which trials are counted, and why the turns stop where they do. */
export function trackProviso({ turns, goesOn, stops }: TrackResult): string {
  const [{ reached, output }, last] = [turns[0]!, turns.length];
  const rest = shortFigureText(goesOn!);
  return joined(
    Number(bestValue(reached)) < 1 &&
      `Trials that never reach turn 1 are left out of the values${last > 1 ? `: the chance of reaching it is ${shortFigureText(reached)}` : ""}.`,
    turns.some((turn) => bestValue(turn.reached) !== bestValue(reached)) &&
      "A trial that has ended keeps its last value.",
    stops === "limit"
      ? `Turns are followed to turn ${last}, which is the limit: the chance of going on is ${rest}.`
      : goesOn!.exact?.fraction === "0"
        ? `No trial goes past turn ${last}.`
        : `Turns are followed until under 0.1% of trials go on, which is after turn ${last}.`,
    !output.exact && `${output.practised ? "Under practised play" : "Simulated only"}: these are estimates.`,
  );
}

/** Every trial that is counted reaches turn 1, so there is nothing to say of that. */
export function endedTexts(shares: readonly EndedShare[] = [], result: Result): string[] {
  const telling = shares.filter(({ turn }) => turn > 1);
  const several = new Set(shares.map(({ given }) => given)).size > 1;
  return telling.map(({ track, turn, given, share, exact }) => {
    const trials = several ? `the trials counted when ${formulaText(given, result)}` : "the trials counted";
    if (share === 0) return `Of ${trials}, none ${exact ? "had" : "was seen to have"} ended before turn ${turn}.`;
    const part = share === 1 ? "all" : (exact ? "" : "about ") + chanceText(share, exact ? UNPROVED : SIMULATED);
    return `Of ${trials}, ${part} had ended before turn ${turn}, and go by their last “${resultTitle(track, result)}”.`;
  });
}

/** The results that get a column or a colour, and whether there are others. */
export function mainResults(track: TrackResult, most: number): { rows: ResultRow[]; others: boolean } {
  const all = resultsOf(track);
  const rows = all.length > most ? likeliestRows(all, most - 1) : all;
  // Yes is what the eye follows, so it comes first.
  return {
    rows: track.shows === "yesno" ? rows.toSorted((a, b) => +b.value - +a.value) : rows,
    others: rows.length < all.length,
  };
}

export const labelsFor = ({ rows, others }: ReturnType<typeof mainResults>): string[] => [
  ...rows.map(rowText),
  ...(others ? ["All others"] : []),
];

/** The chance of each of some results at a turn and, if asked, of all the rest. */
export function sharesAt({ output }: TrackTurn, { rows, others }: ReturnType<typeof mainResults>): number[] {
  const [all, named] = [bestRows(output), new Set(rows.map(rowText))];
  const rest = sum(all.flatMap((row) => (named.has(rowText(row)) ? [] : [row.chance])));
  return [...chancesOf(all, rows), ...(others ? [rest] : [])];
}

function numberCells({ mean, quartiles, output: { summary } }: TrackTurn): TableCell[] {
  const [{ low, median, high }, [lower, upper]] = [summary!, quartiles!];
  return [figureCell(mean!), ...[low, lower, median, upper, high].map((value) => valueCell({ value }))];
}

export function turnTable(name: string, track: TrackResult, mostResults: number): TableBlock {
  const [numeric, results] = [track.shows === "number", mainResults(track, mostResults)];
  const rows = track.turns.map((turn, at) => [
    valueCell({ value: at + 1 }),
    figureCell(turn.reached, reachedText(turn.reached)),
    ...(numeric ? numberCells(turn) : sharesAt(turn, results).map(shareCells(turn.output))),
  ]);
  const headings = numeric ? ["Mean", "Very low", "Low", "Median", "High", "Very high"] : labelsFor(results);
  const title = `Table: ${titleOf(name, track)}, turn by turn`;
  const note = numeric
    ? "At least half of the trials lie from Low to High, and nine in ten from Very low to Very high."
    : undefined;
  return tableOf(`${name} turns`, title, ["Turn", "Still going", ...headings], rows, {
    note,
    mostOpen: MOST_OPEN_ROWS,
  });
}
