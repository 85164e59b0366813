import type { QuestionResult, Result } from "../../analysis/result.js";
import { capitalised, listed } from "../../source/words.js";
import { answerText } from "../answers.js";
import { type Block, code, heading, html, paragraph } from "../blocks.js";
import { inputTitle, settingText, titleOf } from "../captions.js";
import type { Palette } from "../colours.js";
import { escaped } from "../escape.js";
import { compareBlocks } from "./compare.js";
import { matrixBlocks } from "./matrix.js";
import { sweepBlocks } from "./sweep.js";

function titleAndBody(question: QuestionResult, result: Result, palette: Palette): [string, Block[]] {
  switch (question.kind) {
    case "compare":
      return [`${inputTitle(question.axis.name, result)}, compared`, compareBlocks(question, result, palette)];
    case "sweep": {
      const inputs = listed(question.over.map(({ name }) => `“${inputTitle(name, result)}”`));
      return [`The effect of ${inputs}`, sweepBlocks(question, result, palette)];
    }
    case "matrix":
      return [`${titleOf(question.names.result)}, box by box`, matrixBlocks(question, result, palette)];
    case "find":
    case "expect":
    case "luck":
    case "tabulate":
    case "fit":
      return [capitalised(question.kind), []];
  }
}

export function questionBlocks(question: QuestionResult, result: Result, palette: Palette): Block[] {
  const [title, body] = titleAndBody(question, result, palette);
  const fixed = Object.keys(question.with);
  const terms = [
    ...(fixed.length > 0 ? [`With ${escaped(settingText(fixed, question.with, result))}.`] : []),
    ...(question.given === undefined ? [] : [`Only where ${code(question.given)}.`]),
  ];
  return [
    heading(question.caption ?? title),
    paragraph(answerText(question, result), "answer"),
    ...(terms.length > 0 ? [html(`<p class="aside">${terms.join(" ")}</p>`)] : []),
    ...body,
  ];
}
