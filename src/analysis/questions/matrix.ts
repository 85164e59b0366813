import { plainValue } from "../../ir/shown.js";
import { same, type List } from "../../ir/values.js";
import type { MatrixGrid } from "../../result/result.js";
import { textOf } from "../../source/span.js";
import type { QuestionOf } from "../../syntax/tree.js";
import { workloadOf } from "../figures/evaluate.js";
import { measureOf } from "../figures/formula.js";
import { bestChances, exactRows, trialsBehind } from "../figures/outputs.js";
import type { Observation } from "../run/workload.js";
import type { Scenario } from "../scenario.js";
import type { Asked, Subject } from "./question.js";

/** The most boxes that a grid can have, from what is known of its row, its column and the pair of them. */
function boxesIn([row, column, pair]: readonly Observation[]): number {
  return pair!.exact?.unresolved === 0 ? pair!.exact.values.length : row!.reach.values * column!.reach.values;
}

function gridOf(observation: Observation, mostBoxes: number, { inputs, book }: Scenario): MatrixGrid {
  const { values = [], chances = [], weights } = bestChances(observation) ?? {};
  const [triples, labels] = [values as readonly List[], book.labels.texts];
  const [rowDisplay = {}, columnDisplay = {}, display = {}] = observation.tally.display.items ?? [];
  const cells: MatrixGrid["cells"][number][] = [];
  const boxes = new Map<string, number>();
  // The triples are sorted, so each box's results stand together.
  for (let start = 0, end = 0; start < triples.length; start = end) {
    const [row, column] = triples[start]!;
    while (end < triples.length && same(triples[end]![0]!, row!) && same(triples[end]![1]!, column!)) end++;
    const chance = chances.slice(start, end).reduce((sum, part) => sum + part, 0);
    const within = {
      values: triples.slice(start, end).map((triple) => triple[2]!),
      chances: chances.slice(start, end).map((part) => part / chance),
      weights: weights?.slice(start, end),
    };
    const rows = exactRows(within, { tally: { ...observation.tally, display }, labels });
    for (const result of rows) {
      const name = result.text ?? String(result.value);
      boxes.set(name, (boxes.get(name) ?? 0) + result.chance);
    }
    cells.push({
      row: plainValue(row!, rowDisplay, labels),
      column: plainValue(column!, columnDisplay, labels),
      chance,
      rows,
    });
  }
  const [{ roughness }, trials] = [observation, trialsBehind(observation)];
  if (observation.exact?.unresolved !== 0 && cells.length < mostBoxes)
    return { inputs, cells, roughness, trials, partial: true, boxes: {} };
  const rounded = [...boxes].map(([name, count]) => [name, Number(count.toPrecision(12))] as const);
  return { inputs, cells, roughness, trials, boxes: Object.fromEntries(rounded) };
}

export function askMatrix(question: QuestionOf<"matrix">, { base, formulas }: Subject): Asked<"matrix"> {
  const { row, column, result, span } = question;
  const measure = formulas.add(measureOf([row, column, result], "any", span));
  const scenarios = base.spread(question);
  const edges = [[row], [column], [row, column]].map((values) => formulas.add(measureOf(values, "any", span)));
  const workload = workloadOf(span, scenarios, [measure, ...edges]);
  return {
    scenarios,
    async answer(runner) {
      await runner.run(workload);
      const grids = scenarios.map((scenario) => {
        const mostBoxes = boxesIn(edges.map((edge) => workload.found(scenario, edge)));
        return gridOf(workload.found(scenario, measure), mostBoxes, scenario);
      });
      const exact = scenarios.every((scenario) => workload.found(scenario, measure).exact);
      const names = { result: textOf(result.span), row: textOf(row.span), column: textOf(column.span) };
      if (!exact) runner.warnings.noteTooLarge(names.result);
      return { names, cells: grids[0]!.cells, boxes: grids[0]!.boxes, grids, exact };
    },
  };
}
