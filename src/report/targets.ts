// A condition on figures, in words and in colours.
import type { ConditionResult, FigureResult, Figures, Target, Verdict } from "../analysis/result.js";
import { listed } from "../source/words.js";
import type { Cell } from "./blocks.js";
import { own, titleOf, writtenText } from "./captions.js";
import { bestValue, shortFigureText, valueText } from "./wording.js";

export const VERDICTS: Readonly<Record<Verdict, { readonly label: string; readonly colour: string }>> = {
  yes: { label: "Met", colour: "#1f77b4" },
  no: { label: "Missed", colour: "#d55e00" },
  close: { label: "Too close to call", colour: "#9a9da1" },
};

export const verdictCell = (verdict: Verdict): Cell => ({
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

export const isShare = (shows: FigureResult["shows"] | undefined): boolean => shows === "chance" || shows === "points";

export const targetsOn = (name: string, { targets }: ConditionResult): Target[] =>
  targets.filter(({ figure }) => figure === name);

const ROUNDING = 1e-9;

function meets(figure: FigureResult, { test, value }: Target): boolean {
  const gap = Number(bestValue(figure) ?? NaN) - value;
  if (Math.abs(gap) <= ROUNDING) return test === "==" || test === "<=" || test === ">=";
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

export const quotedTitle = (name: string, figures: Figures): string => `“${titleOf(name, own(figures, name))}”`;

/** "“Red wins” is at least 75%", with "to be" or no verb where the sentence needs it. */
export function conditionText(condition: ConditionResult, figures: Figures, verb: "is" | "to be" | "" = "is"): string {
  if (condition.targets.length === 0)
    return [`“${valueText(condition.where)}”`, verb, "true"].filter(Boolean).join(" ");
  return listed(
    figuresIn(condition, figures).map((name) =>
      [quotedTitle(name, figures), verb, boundsText(name, condition, figures)].filter(Boolean).join(" "),
    ),
  );
}

/** The values of a condition's figures, in the order that it names them. */
export function readingText(condition: ConditionResult, figures: Figures): string {
  const read = figuresIn(condition, figures).flatMap((name) => own(figures, name) ?? []);
  return listed(read.map(shortFigureText), "and", 4);
}
