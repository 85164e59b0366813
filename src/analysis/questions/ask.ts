import { fault } from "../../source/fault.js";
import type { Question } from "../../syntax/tree.js";
import { askCompare } from "./compare.js";
import { askMatrix } from "./matrix.js";
import type { Asked, Subject } from "./question.js";
import { askSweep } from "./sweep.js";

export function ask(question: Question, subject: Subject): Asked {
  switch (question.kind) {
    case "compare":
      return askCompare(question, subject);
    case "sweep":
      return askSweep(question, subject);
    case "matrix":
      return askMatrix(question, subject);
    default:
      throw fault(question.span, `${question.kind} is not available yet.`);
  }
}
