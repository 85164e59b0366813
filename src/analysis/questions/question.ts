import type { QuestionAxis, QuestionBase, QuestionResult } from "../../result/result.js";
import type { Axis, Output, Question } from "../../syntax/tree.js";
import type { Formulas } from "../figures/formula.js";
import type { Runner } from "../run/runner.js";
import type { Entry } from "../run/workload.js";
import type { Scenario } from "../scenario.js";

/** What a question is asked of. */
export interface Subject {
  readonly base: Scenario;
  readonly formulas: Formulas;
  readonly outputs: readonly Output[];
}

type Own<Result> = Result extends QuestionResult
  ? Omit<Result, "kind" | keyof QuestionBase> & Partial<QuestionBase>
  : never;

/** A question's result without its kind and heading, which `ask` adds. */
export type Answer<K> = Own<Extract<QuestionResult, { kind: K }>>;

/** A question that has been checked, and is ready to be answered. */
export interface Asked<K extends QuestionResult["kind"]> {
  /** In place of the values of the inputs after `over`, where it does not go through them one by one. */
  readonly over?: readonly QuestionAxis[];
  readonly scenarios: readonly Scenario[];
  /** Its one set-up, if that can be played along with the headline's or an earlier question's. */
  readonly only?: Entry;
  answer(runner: Runner): Promise<Answer<K>>;
}

/** An input's values in a question. Where its range depends on another input, they are those of every combination. */
export function axisOf(axis: Axis, question: Question, base: Scenario): QuestionAxis {
  const start = base.under(question);
  const { settable, values } = start.varied(axis);
  const seen = [
    ...values.map((value) => start.compiler.plain(value)),
    ...base.spread(question).map(({ inputs }) => inputs[settable.name]!),
  ];
  return { name: settable.name, values: [...new Map(seen.map((value) => [JSON.stringify(value), value])).values()] };
}
