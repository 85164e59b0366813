// Gives a caption to each figure that a question asks for by its formula alone.
import type { FigureResult, Result } from "../result/result.js";
import { capitalised } from "../source/words.js";
import { formulaText } from "./text/values.js";

const isFigure = (value: object): value is FigureResult => "formula" in value && typeof value.formula === "string";

export function withCaptions(result: Result): Result {
  // A figure that has a name goes by that.
  const captions = new Map<string, string | undefined>(
    Object.values(result.figures).map(({ formula }) => [formula, undefined]),
  );
  const captionOf = (formula: string): string | undefined =>
    (captions.has(formula) ? captions : captions.set(formula, capitalised(formulaText(formula, result)))).get(formula);
  const captioned = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(captioned);
    if (isFigure(value) && "exact" in value) return { ...value, caption: value.caption ?? captionOf(value.formula) };
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, captioned(inner)]));
  };
  return { ...result, questions: captioned(result.questions) as Result["questions"] };
}
