import { PROVED, SIMULATED, type Basis } from "../../result/basis.js";
import type { FigureResult, Result } from "../../result/result.js";
import { capitalised, plural, shortened } from "../../source/words.js";
import { escaped, figureCell, html, tableOf, withInterval, type ReportBlock, type TableCell } from "../blocks.js";
import { basisText, figureOdds, sampleText, shortFigureText, shownAs } from "../text/figures.js";
import { clausesInWords } from "../text/formulas.js";
import { chanceText, finerText, minused, shareText } from "../text/numbers.js";
import { marked } from "../text/practice.js";
import { captionsOf, formulaText, inputText, inputTitle, own, titleOf, valueText } from "../text/values.js";
import { endedTexts } from "../tracks/summary.js";

const LONGEST_FRACTION = 24;
const LONGEST_SETTING = 80;
const MOST_CARDS = 6;
const HEADLINE_CARDS = 3;

export const printedFraction = (fraction: string | undefined): string =>
  fraction === undefined || fraction.length > LONGEST_FRACTION ? "" : minused(fraction);

function simulatedCell({ shows }: FigureResult, value: number | string | null | undefined, basis: Basis): TableCell {
  if (value === undefined || value === null) return "";
  if (typeof value === "string") return value;
  if (shows === "number") return { value, text: finerText(value, false, Math.abs(value) < 1000 ? 4 : 7) };
  if (shows === "percent") return { value, text: shareText(value, 2) };
  return { value, text: shows === "chance" && value <= 1 ? chanceText(value, basis, 2) : shownAs(shows, value) };
}

function gloss(figure: FigureResult): string {
  const { exact, shows } = figure;
  if (figure.agree === false) return "the engines disagree";
  if (!exact) return [basisText(figure), sampleText(figure)].filter(Boolean).join(": ");
  if (exact.value === null && exact.cutOff) return "the rarest trials were not followed";
  const rounded = Math.abs(Number(shortFigureText(figure).replace("−", "-")) - Number(exact.value)) > 1e-9;
  const fraction =
    rounded && exact.fraction?.includes("/") && exact.fraction.length <= 5 ? `exactly ${minused(exact.fraction)}` : "";
  return figureOdds(figure) ?? (shows === "number" ? fraction : "");
}

/** The inputs that headline figures are for. Where only so many fit, changed ones come first. */
export function setUpHtml(result: Result, most = Infinity): string {
  const { inputDetails, inputs, figures, otherFiles } = result;
  const ordered = inputDetails.length > most ? inputDetails.toSorted((a, b) => +b.changed - +a.changed) : inputDetails;
  const settings = [
    ...Object.entries(otherFiles).map(([name, file]) => [titleOf(name), `from ${valueText(file)}`]),
    ...ordered.map(({ name }) => [inputTitle(name, result), inputText(name, own(inputs, name), result)]),
  ].map(([title, value]) => `${escaped(title!)}: <b>${escaped(shortened(value!, LONGEST_SETTING))}</b>`);
  if (settings.length === 0) return "";
  const varied = Object.values(figures).some(({ formula }) => clausesInWords(formula, () => undefined));
  const more = settings.length > most ? `; and ${plural(settings.length - most, "more input")}` : "";
  return `<p class="aside">The set-up${varied ? ", unless a figure says otherwise" : ""}. ${settings.slice(0, most).join("; ")}${more}.</p>`;
}

/** A figure in large type, under its caption. */
export function figureCard(name: string, figure: FigureResult, result: Result): string {
  const more = gloss(figure);
  const said = /\b(?:when|if|given|unless|among)\b/i.test(figure.caption ?? "");
  const terms = [
    ...(figure.given === undefined || said ? [] : [`when ${formulaText(figure.given, result)}`]),
    clausesInWords(figure.formula, captionsOf(result)),
    ...endedTexts(figure.ended, result),
  ].flatMap((text) => (text ? `<dd class="aside">${escaped(text)}</dd>` : []));
  // The comma is for a reader who hears the page or copies from it: "60.0%, 3 in 5".
  const rest = more === "" ? "" : `<span class="unseen">, </span><small>${escaped(more)}</small>`;
  const value = `<dd><b>${escaped(shortFigureText(figure))}</b>${rest}</dd>`;
  return `<div><dt>${escaped(titleOf(name, figure))}</dt>${value}${terms.join("")}</div>`;
}

/** Past a screenful, cards bury the first few figures, so the rest are listed. */
function figureLists(result: Result): string {
  const cards = Object.entries(result.figures).map(([name, figure]) => figureCard(name, figure, result));
  const rest = cards.length > MOST_CARDS ? cards.splice(HEADLINE_CARDS) : [];
  const listed = rest.length > 0 ? `\n<dl class="more-figures">\n${rest.join("\n")}\n</dl>` : "";
  return `<dl class="figures">\n${cards.join("\n")}\n</dl>${listed}`;
}

export function figureBlocks(result: Result): ReportBlock[] {
  const figures = Object.entries(result.figures);
  if (figures.length === 0) return [];
  const rows = figures.map(([name, figure]) => [
    marked(titleOf(name, figure), figure),
    figure.exact ? figureCell(figure) : "",
    printedFraction(figure.exact?.fraction),
    ...withInterval([
      simulatedCell(figure, figure.simulated?.value, SIMULATED),
      // The end of an interval is a limit, which claims nothing by being 0 or 1.
      ...[figure.simulated?.low, figure.simulated?.high].map((end) => simulatedCell(figure, end, PROVED)),
    ]),
    capitalised(formulaText(figure.formula, result)),
  ]);
  const headings = ["Figure", "Exact", "Fraction", "Simulated", "95% from", "95% to", "What it measures"];
  const table = tableOf("figures", "How these figures were worked out", headings, rows, { look: "folded" });
  return [html(figureLists(result) + setUpHtml(result)), table];
}
