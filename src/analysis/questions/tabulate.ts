import type { TabulateResult } from "../../result/result.js";
import { fault } from "../../source/fault.js";
import { textOf } from "../../source/span.js";
import type { QuestionOf } from "../../syntax/tree.js";
import { workloadOf } from "../figures/evaluate.js";
import { measureOf } from "../figures/formula.js";
import { bestChances, trialsBehind, shownValue } from "../figures/outputs.js";
import { rollChances, type RollChance } from "../roll-chances.js";
import type { Observation } from "../run/workload.js";
import type { Scenario } from "../scenario.js";
import { closestEdges } from "./closest-bands.js";
import type { Asked, Subject } from "./question.js";

/** Results times faces: the size of the search. */
const MOST_CELLS = 2e7;

function columnOf(
  observation: Observation,
  faces: readonly RollChance[],
  { inputs, book }: Scenario,
): TabulateResult["columns"][number] {
  const { values = [], chances = [] } = bestChances(observation) ?? {};
  if (values.length * faces.length > MOST_CELLS)
    throw fault(
      observation.tally.span,
      "This has too many results and faces to tabulate: their product is limited to 20,000,000.",
      "Round the result, or use a smaller die.",
    );
  const faceChances = faces.map(({ chance }) => chance);
  const edges = closestEdges(faceChances, chances);
  const bands = edges.map((edge, at) => faces.slice(edges[at - 1] ?? 0, edge));
  const results = values.map((value, at) => ({
    ...shownValue(value, { tally: observation.tally, labels: book.labels.texts }),
    chance: chances[at]!,
    tabled: Number(bands[at]!.reduce((sum, { chance }) => sum + chance, 0).toPrecision(14)),
  }));
  const distance = results.reduce((sum, { chance, tabled }) => sum + Math.abs(chance - tabled), 0) / 2;
  return {
    inputs,
    rows: results.flatMap(({ value }, at) =>
      bands[at]!.length > 0 ? [{ from: bands[at]![0]!.roll, to: bands[at]!.at(-1)!.roll, value }] : [],
    ),
    distance: distance < 1e-13 ? 0 : distance,
    results,
    tooRare: results.filter((_, at) => bands[at]!.length === 0).map(({ value }) => value),
    unresolved: observation.exact?.unresolved || undefined,
    roughness: observation.roughness,
    trials: trialsBehind(observation),
  };
}

export function askTabulate(question: QuestionOf<"tabulate">, { base, formulas }: Subject): Asked<"tabulate"> {
  const { result, on, span } = question;
  const measure = formulas.add(measureOf([result], "any", result.span));
  const scenarios = base.spread(question);
  const workload = workloadOf(span, scenarios, [measure]);
  const rolls = scenarios.map((scenario) => {
    const faces = rollChances(on, scenario, true);
    if (faces && faces.length > 1) return faces;
    throw fault(
      on.span,
      `A table cannot be rolled on ${textOf(on.span)}.`,
      "Use dice that give whole numbers and have a highest roll, such as d100 or 2d6.",
    );
  });
  return {
    scenarios,
    async answer(runner) {
      await runner.run(workload);
      const observations = scenarios.map((scenario) => workload.found(scenario, measure));
      const exact = observations.every((observation) => observation.exact);
      if (!exact) runner.warnings.noteTooLarge(textOf(result.span));
      const columns = observations.map((observation, at) => columnOf(observation, rolls[at]!, scenarios[at]!));
      return { result: textOf(result.span), on: textOf(on.span), exact, columns };
    },
  };
}
