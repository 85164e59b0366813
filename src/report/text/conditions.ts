// A condition on figures, in words and in colours.
import { figureBasis, isProof, withinRounding } from "../../result/basis.js";
import type { ConditionResult, FigureResult, Figures, Target, Verdict } from "../../result/result.js";
import { listed } from "../../source/words.js";
import type { TableCell } from "../blocks.js";
import { finerFigureText, shortFigureText } from "./figures.js";
import { inWords } from "./formulas.js";
import { minused, SMALLEST_PERCENT } from "./numbers.js";
import { bestValue, figurePhrase, own, valueText, writtenText } from "./values.js";

export const VERDICTS: Readonly<Record<Verdict, { readonly label: string; readonly colour: string }>> = {
  yes: { label: "Met", colour: "#1f77b4" },
  no: { label: "Missed", colour: "#d55e00" },
  close: { label: "Too close to call", colour: "#9a9da1" },
  unchecked: { label: "Not checked", colour: "#9a9da1" },
};

export const verdictCell = (verdict: Verdict): TableCell => ({
  text: VERDICTS[verdict].label,
  colour: VERDICTS[verdict].colour,
});

const TESTS: Readonly<Record<Target["test"], string>> = {
  "==": "exactly",
  "!=": "anything but",
  "<": "below",
  "<=": "at most",
  ">": "above",
  ">=": "at least",
};

export const isShare = (shows: FigureResult["shows"] | undefined): boolean =>
  shows === "chance" || shows === "points" || shows === "percent";

export const targetsOn = (name: string, { targets }: ConditionResult): Target[] =>
  targets.filter(({ figure }) => figure === name);

const gapTo = (value: number, target: number): number => (withinRounding(value, target) ? 0 : value - target);

function meets(figure: FigureResult, { test, value }: Target): boolean {
  const found = Number(bestValue(figure) ?? NaN);
  // A chance that only rounds to 0 or 1 is still short of it.
  const rounded = figure.shows === "chance" && (value === 0 || value === 1) && !isProof(figureBasis(figure));
  const plainGap = value === 1 && figure.shows === "chance" ? found - value : gapTo(found, value);
  const gap = rounded && found === value ? 0.5 - value : plainGap;
  if (gap === 0) return test === "==" || test === "<=" || test === ">=";
  return test === "!=" || (gap < 0 && test.startsWith("<")) || (gap > 0 && test.startsWith(">"));
}

/** One figure may be within its own bounds where the condition as a whole is missed. */
export function ownVerdict(name: string, figure: FigureResult, condition: ConditionResult, whole: Verdict): Verdict {
  const targets = targetsOn(name, condition);
  const alone = targets.length === condition.targets.length;
  return whole === "no" && !alone && targets.every((target) => meets(figure, target)) ? "yes" : whole;
}

/** The figures that a condition reads. */
export function figuresIn({ targets }: ConditionResult, figures: Figures): string[] {
  return targets.length > 0 ? [...new Set(targets.map(({ figure }) => figure))] : Object.keys(figures);
}

/** "at least 75%", or "between 40% and 60%". */
export function boundsText(name: string, condition: ConditionResult, figures: Figures): string {
  const targets = targetsOn(name, condition);
  const written = ({ value }: Target): string => writtenText(value, isShare(own(figures, name)?.shows));
  const [low, high] = [">=", "<="].map((wanted) => targets.find(({ test }) => test === wanted));
  if (low && high && targets.length === 2) return `between ${written(low)} and ${written(high)}`;
  return listed(targets.map((target) => `${TESTS[target.test]} ${written(target)}`));
}

/** "“Red wins” is at least 75%", with the verb that the sentence needs. */
export function conditionText(
  condition: ConditionResult,
  figures: Figures,
  verb: "is" | "to be" | "should be" = "is",
): string {
  if (condition.targets.length === 0)
    return `“${valueText(inWords(condition.where, (name) => own(figures, name)?.caption))}” ${verb} true`;
  return listed(
    figuresIn(condition, figures).map(
      (name) => `${figurePhrase(name, own(figures, name))} ${verb} ${boundsText(name, condition, figures)}`,
    ),
  );
}

/** A figure's value, with more digits where rounding would put it on or over a bound: 74.96% is not "75.0%". */
export function judgedText(name: string, figure: FigureResult, condition: ConditionResult): string {
  const [text, value] = [shortFigureText(figure), figure.exact?.value];
  if (typeof value !== "number" || !["chance", "percent", "number"].includes(figure.shows)) return text;
  const targets = targetsOn(name, condition);
  const rest = (chance: number): number => Math.min(chance, 1 - chance);
  if (figure.shows === "chance" && rest(value) < SMALLEST_PERCENT) {
    const near = targets.filter(
      (target) => Math.abs(target.value - value) < SMALLEST_PERCENT && rest(target.value) > 0,
    );
    const close = near.some((target) => Math.abs(Math.log(rest(target.value) / rest(value))) < 0.1);
    return (near.length > 0 ? finerFigureText(figure, close ? 7 : 3) : undefined) ?? text;
  }
  const [scale, unit] = isShare(figure.shows) ? [100, "%"] : [1, ""];
  const side = (number: number, target: Target): number => Math.sign(gapTo(number, target.value));
  const misleads = (shown: number): boolean =>
    targets.some((target) => side(shown / scale, target) !== side(value, target));
  const shown = Number(text.replace("−", "-").replace(/[,%]/g, ""));
  if (Number.isNaN(shown) || !misleads(shown)) return text;
  const longer = [2, 3, 4, 5, 6, 7, 8, 9].map((decimals) => (value * scale).toFixed(decimals));
  const enough = longer.find((each) => !misleads(Number(each)));
  return enough === undefined ? text : minused(enough) + unit;
}

/** The values of a condition's figures, in the order that it names them. */
export function conditionValues(condition: ConditionResult, figures: Figures): string {
  const read = figuresIn(condition, figures).flatMap((name) => {
    const figure = own(figures, name);
    return figure ? [judgedText(name, figure, condition)] : [];
  });
  return listed(read, "and", 4);
}
