// `find` and `expect`, which judge a condition in each of several scenarios.
import type { PlainValue } from "../../result/result.js";
import { fault } from "../../source/fault.js";
import { textOf } from "../../source/span.js";
import type { QuestionOf } from "../../syntax/tree.js";
import { workloadOf } from "../figures/evaluate.js";
import type { Scenario } from "../scenario.js";
import { Condition, type Judged } from "./condition.js";
import { axisOf, type Asked, type Subject } from "./question.js";

export function askFind(
  question: Extract<QuestionOf<"find">, { end: "smallest" | "largest" }>,
  { base, formulas }: Subject,
): Asked<"find"> {
  const condition = new Condition(question.where, formulas);
  const scenarios = base.spread(question, question.axis);
  const axis = axisOf(question.axis, question, base);
  if (!axis.values.every((value) => typeof value === "number"))
    throw fault(
      question.axis.name.span,
      `${axis.name} is not a number, so it has no ${question.end}.`,
      `To see every choice, write compare ${axis.name}.`,
    );
  const workload = workloadOf(question.span, scenarios, condition.figures);
  const valueOf = ({ inputs }: Scenario): number => inputs[axis.name] as number;
  const othersOf = ({ inputs }: Scenario): [string, PlainValue][] =>
    Object.entries(inputs).filter(([name]) => name !== axis.name);
  // Every value is tried, since more of something need not always be better. Each search runs from the wanted end.
  const searches = new Map<string, Scenario[]>();
  for (const scenario of scenarios) {
    const key = JSON.stringify(othersOf(scenario));
    (searches.get(key) ?? searches.set(key, []).get(key)!).push(scenario);
  }
  for (const search of searches.values())
    search.sort((a, b) => (question.end === "smallest" ? 1 : -1) * (valueOf(a) - valueOf(b)));
  /** The values too close to call that come before the first sure one. */
  const inDoubt = (search: readonly Scenario[], judged: ReadonlyMap<Scenario, Judged>): Scenario[] => {
    const sure = search.findIndex((scenario) => judged.get(scenario)!.verdict === "yes");
    return search.slice(0, sure < 0 ? undefined : sure).filter((scenario) => judged.get(scenario)!.verdict === "close");
  };
  return {
    scenarios,
    async answer(runner) {
      const judged = await condition.judge(runner, workload, scenarios, (sofar) =>
        [...searches.values()].flatMap((search) => inDoubt(search, sofar)),
      );
      const answers = [...searches.values()].map((search) => {
        const first = search.find((scenario) => judged.get(scenario)!.verdict !== "no");
        const tried = search
          .map((scenario) => ({ value: valueOf(scenario), ...judged.get(scenario)! }))
          .sort((a, b) => a.value - b.value);
        const inputs = Object.fromEntries(othersOf(search[0]!));
        if (first && judged.get(first)!.verdict === "unchecked") return { inputs, value: null, certain: false, tried };
        return { inputs, value: first ? valueOf(first) : null, certain: inDoubt(search, judged).length === 0, tried };
      });
      return { ...condition.described(scenarios), end: question.end, axis, answers };
    },
  };
}

export function askExpect(question: QuestionOf<"expect">, { base, formulas }: Subject): Asked<"expect"> {
  const condition = new Condition(question.where, formulas);
  const scenarios = base.spread(question);
  const workload = workloadOf(question.span, scenarios, condition.figures);
  return {
    scenarios,
    async answer(runner) {
      const judged = await condition.judge(runner, workload, scenarios, (sofar) =>
        scenarios.filter((scenario) => sofar.get(scenario)!.verdict === "close"),
      );
      const cases = scenarios.map((scenario) => ({ inputs: scenario.inputs, ...judged.get(scenario)! }));
      const misses = cases
        .filter(({ verdict }) => verdict === "no")
        .map(({ inputs, figures }) => ({ inputs, figures }));
      const certain = misses.length > 0 || cases.every(({ verdict }) => verdict === "yes");
      const doubt = cases.some(({ verdict }) => verdict === "unchecked")
        ? "cannot be checked without simulation"
        : "is too close to call";
      if (!certain) runner.warnings.add(`"${textOf(question.span)}" ${doubt}.`);
      return { ...condition.described(scenarios), holds: misses.length === 0, certain, misses, cases };
    },
  };
}
