import type { QuestionBase, QuestionResult } from "../../result/result.js";
import { textOf } from "../../source/span.js";
import type { Question, QuestionOf } from "../../syntax/tree.js";
import type { Runner } from "../run/runner.js";
import type { Scenario } from "../scenario.js";
import { askAudit } from "./audit/audit.js";
import { askBest } from "./best.js";
import { askCompare, askSweep } from "./compare.js";
import { askExpect, askFind } from "./find.js";
import { askFit } from "./fit/fit.js";
import { askLuck } from "./luck.js";
import { askMatrix } from "./matrix.js";
import { askArmyMetagame } from "./metagame/armies.js";
import { askMetagame } from "./metagame/metagame.js";
import { askArmyPrice } from "./price/armies.js";
import { askPrice } from "./price/price.js";
import { axisOf, type Asked, type Subject } from "./question.js";
import { askSensitivity } from "./sensitivity/sensitivity.js";
import { askSplit } from "./split.js";
import { askTabulate } from "./tabulate.js";

const ASKERS: {
  readonly [K in Question["kind"]]: (
    question: QuestionOf<K>,
    subject: Subject,
  ) => Asked<K> | Asked<K extends "find" ? "best" : never>;
} = {
  compare: askCompare,
  split: askSplit,
  sweep: askSweep,
  matrix: askMatrix,
  find: (question, subject) => ("axis" in question ? askFind(question, subject) : askBest(question, subject)),
  expect: askExpect,
  luck: askLuck,
  tabulate: askTabulate,
  fit: askFit,
  sensitivity: askSensitivity,
  price: (question, subject) => askArmyPrice(question, subject) ?? askPrice(question, subject),
  metagame: (question, subject) => askArmyMetagame(question, subject) ?? askMetagame(question, subject),
  audit: askAudit,
};

function headingOf(question: Question, base: Scenario, over?: QuestionBase["over"]): QuestionBase {
  const start = base.under(question);
  const names = question.with.map(({ name }) => base.compiler.settable(name.text).name);
  return {
    text: textOf(question.span),
    caption: question.caption,
    over: over ?? question.over.map((axis) => axisOf(axis, question, base)),
    given: question.given && textOf(question.given.span),
    with: Object.fromEntries(Object.entries(start.inputs).filter(([name]) => names.includes(name))),
  };
}

export interface Planned extends Omit<Asked<never>, "answer"> {
  answer(runner: Runner): Promise<QuestionResult>;
}

export function ask<K extends Question["kind"]>(
  question: QuestionOf<K> & { readonly kind: K },
  subject: Subject,
): Planned {
  const asked = ASKERS[question.kind as K](question, subject);
  const answer = async (runner: Runner): Promise<QuestionResult> => {
    const found: object = await asked.answer(runner);
    // `Asked<K>` has already checked the rest against the result of this kind.
    const kind = question.kind === "find" && !("axis" in question) ? "best" : question.kind;
    return { kind, ...headingOf(question, subject.base, asked.over), ...found } as QuestionResult;
  };
  return { ...asked, answer };
}
