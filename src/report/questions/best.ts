// How a `find best` is shown: the best settings, ranked no further than their margins allow.
import { extent } from "simple-statistics";
import type { BestResult } from "../../result/armies.js";
import { figureInterval } from "../../result/basis.js";
import type { FigureResult, Inputs, Result } from "../../result/result.js";
import { listed, plural, thousands } from "../../source/words.js";
import { figureCell, inputCell, tableOf, type ChartBlock, type TableBlock } from "../blocks.js";
import { LONE_LINE, PLAIN } from "../charts/colours.js";
import { layer, plot, rowAxis } from "../charts/plot.js";
import { figuresNamed } from "../data/figures.js";
import { isShare } from "../text/conditions.js";
import { averageFigureText, figureTexts, sampleText } from "../text/figures.js";
import {
  bestValue,
  detailsOf,
  figurePhrase,
  inputPhrase,
  inputText,
  inputTitle,
  joined,
  own,
  settingText,
  titleOf,
} from "../text/values.js";
import { briefOf, type QuestionView } from "./view.js";

const figuresOf = ({ name, best }: BestResult): FigureResult[] => figuresNamed(name, best);

const isExact = (question: BestResult): boolean => figuresOf(question).every(({ exact }) => exact);

const armiesIn = ({ searched }: BestResult, result: Result): string[] =>
  searched.filter((name) => detailsOf(name, result)?.army);

const nounOf = (question: BestResult, result: Result): "list" | "setting" =>
  question.searched.length === 1 && armiesIn(question, result).length === 1 ? "list" : "setting";

function labelOf({ searched }: BestResult, inputs: Inputs, result: Result): string {
  return searched.length === 1
    ? inputText(searched[0]!, own(inputs, searched[0]!), result)
    : settingText(searched, inputs, result);
}

function searchText(question: BestResult, result: Result): string {
  const { complete, tried, settings, given } = question;
  const noun = nounOf(question, result) === "list" ? "full list" : "setting";
  if (complete)
    return `Every ${noun}${given ? " that meets the condition" : ""} was tried, ${thousands(tried)} in all.`;
  const some =
    settings === null
      ? `${plural(tried, noun)}, of too many to count`
      : `${thousands(tried)} of the ${plural(settings, noun)}${given ? " that there are before the condition" : ""}`;
  return `The search tried ${some}, so a better one may exist.`;
}

function bestAnswer(question: BestResult, result: Result): string {
  const { name, wants, searched, best, complete, tried } = question;
  const [[first], [figure], exact] = [best, figuresOf(question), isExact(question)];
  if (!first || !figure) return `${figurePhrase(name, figure)} had no value in the last trials, so nothing is ranked.`;
  const [noun, level] = [nounOf(question, result), best.filter(({ rank }) => rank === 1).length - 1];
  const label = labelOf(question, first.inputs, result);
  const setting =
    noun === "list"
      ? `“${label}” for ${inputPhrase(searched[0]!, result)}`
      : settingText(searched, first.inputs, result);
  const end = `${wants === "most" ? "highest" : "lowest"}${complete && exact ? "" : " found"}`;
  // A tie that fills the table may go on below it.
  const others = `${level === best.length - 1 && tried > best.length ? "At least " : ""}${plural(level, `other ${noun}`)}`;
  return joined(
    `${armiesIn(question, result).length > 0 ? "Among full lists, the" : "The"} ${end} for ${figurePhrase(name, figure)} is ${averageFigureText(figure)}, with ${setting}.`,
    level > 0 && `${others} ${exact ? `${level > 1 ? "do" : "does"} just as well` : "cannot be told apart from it"}.`,
    searchText(question, result),
  );
}

function rankTable(question: BestResult, result: Result): TableBlock {
  const { name, searched, best } = question;
  const [figures, exact] = [figuresOf(question), isExact(question)];
  const texts = figureTexts(figures);
  const shared = (rank: number): boolean => best.filter((each) => each.rank === rank).length > 1;
  const rows = best.map(({ rank, inputs }, at) => [
    { value: rank, text: `${rank}${shared(rank) ? "=" : ""}` },
    ...searched.map((input) => inputCell(input, own(inputs, input), result)),
    figureCell(figures[at], texts[at]),
    ...(exact ? [] : [figures[at]!.exact ? "exact" : (sampleText(figures[at]!) ?? "")]),
  ]);
  const inputs = searched.map((input) => inputTitle(input, result));
  const headings = ["Rank", ...inputs, titleOf(name, figures[0]), ...(exact ? [] : ["95% interval"])];
  const ties = exact
    ? "A shared rank (=) is a tie."
    : "Those that share a rank (=) cannot be told apart from the first of them, so their order may be luck.";
  const note = joined(
    best.some(({ rank }) => shared(rank)) && ties,
    !exact && "Simulated figures come from fresh trials, which had no part in the search.",
  );
  return tableOf(`best ${name}`, "The ranking", headings, rows, { note: note || undefined, look: "beside" });
}

function rankChart(question: BestResult, result: Result): ChartBlock {
  const figures = figuresOf(question);
  const [labels, texts] = [question.best.map(({ inputs }) => labelOf(question, inputs, result)), figureTexts(figures)];
  const dots = figures.map((figure, y) => ({
    x: Number(bestValue(figure)),
    y,
    colour: question.best[y]!.rank === 1 ? LONE_LINE : PLAIN,
    description: `${labels[y]}: ${texts[y]}`,
  }));
  const margins = figures.flatMap((figure, y) => {
    const interval = figureInterval(figure);
    return interval ? { x: interval.low, x2: interval.high, y, colour: dots[y]!.colour } : [];
  });
  const [low, high] = extent([...dots.map(({ x }) => x), ...margins.flatMap(({ x, x2 }) => [x, x2])]);
  const [{ shows }, title] = [figures[0]!, titleOf(question.name, figures[0])];
  const room = (high - low || Math.abs(high) || 1) * 0.1;
  const [least, most] = shows === "chance" && low >= 0 && high <= 1 ? [0, 1] : [-Infinity, Infinity];
  return plot({
    name: `best ${question.name}`,
    title: `${title}, ${question.wants === "most" ? "highest" : "lowest"} first`,
    alternative: `Chart of the ranking. ${dots.map(({ description }) => description).join("; ")}.`,
    note: joined("Dark dots rank first.", margins.length > 0 && "Strokes are 95% intervals."),
    x: {
      title,
      percent: isShare(shows),
      grid: true,
      domain: [Math.max(least, low - room), Math.min(most, high + room)],
    },
    y: rowAxis(question.searched.length === 1 ? inputTitle(question.searched[0]!, result) : "Setting", labels),
    width: 450,
    height: labels.length * 27,
    layers: [layer("circle", dots, { size: 90 }), layer("rule", margins, { strokeWidth: 2 })],
  });
}

export const bestView: QuestionView<BestResult> = {
  title: ({ searched }, result) =>
    `The search for the best ${listed(searched.map((name) => inputPhrase(name, result)))}`,
  answer: bestAnswer,
  blocks: (question, result) => [
    ...(question.best.length > 1 ? [rankChart(question, result)] : []),
    ...(question.best.length > 0 ? [rankTable(question, result)] : []),
  ],
  brief(question, result) {
    const table = rankTable(question, result);
    const brief = briefOf(table, `l${"l".repeat(question.searched.length)}rl`);
    return brief && { ...brief, note: table.note };
  },
};
