import { isSettled } from "../../result/basis.js";
import type { Case, FigureResult, Result } from "../../result/result.js";
import { listed, plural } from "../../source/words.js";
import { extremes, figurePoints, figuresNamed, isUnbounded, varies, wayOf, type FigurePoint } from "../data/figures.js";
import { figureTexts, shortFigureText } from "./figures.js";
import { figurePhrase, inputPhrase, inputText, isUnknown, own, settingPhrase } from "./values.js";

/** Numbers listed out of order are put in order, as a chart's axis has them. */
function alongInput(points: readonly FigurePoint[], input: string): readonly FigurePoint[] {
  const place = ({ inputs }: FigurePoint): number => Number(own(inputs, input));
  if (!points.every(({ inputs }) => typeof own(inputs, input) === "number")) return points;
  const falling = points.every((point, at) => at === 0 || place(point) < place(points[at - 1]!));
  return falling ? points : points.toSorted((a, b) => place(a) - place(b));
}

function steadyText(title: string, across: string, figures: FigureResult[], ends: FigurePoint[]): string {
  const texts = [...new Set(figures.map(shortFigureText))];
  const [only = "not worked out"] = texts;
  if (texts.length <= 1 && only === "never happens")
    return `What ${title} measures never happens, at any value of ${across} tried.`;
  if (texts.length <= 1 && only === "not seen")
    return `What ${title} measures was not seen at any value of ${across} tried.`;
  if (texts.length <= 1 && figures.every(isSettled)) return `${title} is ${only} at every value of ${across} tried.`;
  const edges = [...new Set(ends.map(({ figure }) => shortFigureText(figure)))];
  // A bound such as "<0.02%" is no end of a range, and may even lie past the other.
  const span = edges.find((text) => /^[<>]/.test(text)) ? edges.join(" or ") : edges.join(" to ");
  return `${title} shows no clear change with ${across} (${span || listed(texts, "or", 3)}).`;
}

/** What one figure does across some cases, which are in order where there is one input. `brief` is for one that follows another. */
export function trendText(
  name: string,
  cases: readonly Case[],
  inputs: readonly string[],
  result: Result,
  brief = false,
): string {
  const figures = figuresNamed(name, cases);
  const title = figurePhrase(name, figures[0]);
  const across = listed(inputs.map((input) => inputPhrase(input, result)));
  const unknown = figures.filter(isUnknown).length;
  if (unknown > 0)
    return `${title} needs simulation in ${unknown < cases.length ? plural(unknown, "case") : "every case"}, so how it moves with ${across} is not known.`;
  const points = figurePoints(name, cases);
  const ends = points.length > 0 ? extremes(points) : [];
  if (!varies(figures)) return steadyText(title, across, figures, ends);
  if (!varies(points.map(({ figure }) => figure)) || figures[0]?.shows === "yesno") {
    const texts = [...new Set(figures.map(shortFigureText))];
    return `${title} changes with ${across}, between ${listed(texts, "and", 6)}.`;
  }
  const [low, high] = figureTexts(ends.map(({ figure }) => figure));
  if (low === high) return `${title} changes with ${across}, but by too little to show: it stays ${low}.`;
  const [input = ""] = inputs;
  const line = alongInput(points, input);
  // Names have no order but that of their list, so nothing rises or falls along them.
  const ordered =
    inputs.length === 1 && line.every((point) => ["number", "boolean"].includes(typeof own(point.inputs, input)));
  const way = ordered ? wayOf(line.map(({ figure }) => figure)) : 0;
  if (way !== 0) {
    const pair = [line[0]!, line.at(-1)!];
    const [from, to] = pair.map((point) => inputText(input, own(point.inputs, input), result));
    const [before, after] = figureTexts(pair.map(({ figure }) => figure));
    const trend = `${title} ${way > 0 ? "rises" : "falls"} from ${before} to ${after}`;
    return brief ? `${trend}.` : `${trend} as ${across} goes from ${from} to ${to}.`;
  }
  const [lowAt, highAt] = ends.map((point) =>
    brief && (ordered || inputs.length > 1) ? "" : ` (${settingPhrase(inputs, point.inputs, result)})`,
  );
  const doubt = ends.some(({ figure }) => isUnbounded(figure))
    ? ", though some of that may be the simulation's noise"
    : "";
  return `${title} runs from ${low}${lowAt} to ${high}${highAt}${doubt}.`;
}
