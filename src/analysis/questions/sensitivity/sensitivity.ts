import { checkCombinations, type Settled } from "../../../compile/index.js";
import type { Figures } from "../../../result/result.js";
import { largestFirst, swingOf, type SensitivityResult, type SensitivityRow } from "../../../result/sensitivity.js";
import { fault, OddsError } from "../../../source/fault.js";
import type { Axis, QuestionOf } from "../../../syntax/tree.js";
import { workloadOf } from "../../figures/evaluate.js";
import { findingsOf } from "../../figures/findings.js";
import type { Figure } from "../../figures/formula.js";
import type { Runner } from "../../run/runner.js";
import type { Scenario } from "../../scenario.js";
import type { Asked, Subject } from "../question.js";
import { movesOf, type Moves } from "./moves.js";

type Question = QuestionOf<"sensitivity">;

/** A ranking needs fewer trials than a sweep, whose every value is read: one part in so many. */
const THRIFT = 8;

/** One input at one other value. A step that the designer did not ask for, and that the rules refuse, has a fault. */
interface Step {
  readonly of: Moves;
  readonly value: Settled;
  readonly scenario: Scenario | OddsError;
}

function orFault(error: unknown): OddsError {
  if (error instanceof OddsError) return error;
  throw error;
}

function inputsMoved(question: Question, start: Scenario): Moves[] {
  const { given, span } = question;
  if (given)
    throw fault(
      given.span,
      "sensitivity moves one input at a time, so there are no combinations for given to pick among.",
      "To count only some trials, put it inside the figure: mean(x given …).",
    );
  const named = [...question.inputs, ...question.over];
  const twice = named.find(({ name }, at) => named.findIndex((other) => other.name.key === name.key) < at);
  if (twice) throw fault(twice.name.span, `${twice.name.text} is named twice here.`, "Name each input once.");
  const every = [...start.book.inputs.values()].map(({ item }): Axis => ({ name: item.name }));
  const all = (named.length > 0 ? named : every).map((axis) => movesOf(start, axis));
  for (const [at, { name }] of named.entries())
    if (all[at]!.values.length === 0)
      throw fault(
        name.span,
        `${name.text} cannot be moved. ${all[at]!.stuck}`,
        `Say which values, as in ${name.text} in […].`,
      );
  if (all.every(({ values }) => values.length === 0))
    throw fault(
      span,
      "sensitivity needs an input that it can move.",
      "Declare one with a range, as in input dice = 3 in 1..6.",
    );
  checkCombinations(all.flatMap(({ values }) => values).length, span);
  return all;
}

function stepTo(value: Settled, of: Moves, start: Scenario, question: Question, base: Scenario): Step {
  try {
    const moved = start.changed(of.settable.key, value);
    // Another record takes the fields after `with`, as in a sweep.
    const scenario =
      of.present.kind.is === "record" && !of.settable.field ? moved.withFieldsAgain(question, base) : moved;
    return { of, value, scenario: scenario.checked() };
  } catch (error) {
    return { of, value, scenario: orFault(error) };
  }
}

/** The figures in each scenario. One that is `doubtful` may give a fault instead. */
async function figuresIn(
  [sure, doubtful]: readonly [readonly Scenario[], readonly Scenario[]],
  figures: readonly Figure[],
  question: Question,
  runner: Runner,
): Promise<Map<Scenario, Figures | OddsError>> {
  const found = new Map<Scenario, Figures | OddsError>();
  const run = async (scenarios: readonly Scenario[]): Promise<void> => {
    const findings = await findingsOf(runner, workloadOf(question.span, scenarios, figures), { trials });
    for (const scenario of scenarios) found.set(scenario, findings.figures(figures, scenario));
  };
  // A figure that averages over inputs has many set-ups of its own.
  const each = Math.max(1, workloadOf(question.span, sure.slice(0, 1), figures).entries.size);
  const trials = runner.trialsFor(THRIFT * each * (sure.length + doubtful.length));
  try {
    await run([...sure, ...doubtful]);
  } catch (error) {
    if (doubtful.length === 0 || !(error instanceof OddsError)) throw error;
    await run(sure);
    for (const scenario of doubtful) await run([scenario]).catch((own: unknown) => found.set(scenario, orFault(own)));
  }
  return found;
}

function checkNumbers(figures: readonly Figure[], found: readonly Figures[]): void {
  for (const { name } of figures)
    if (found.some((each) => each[name.text]!.shows === "label"))
      throw fault(
        name.span,
        `sensitivity needs a number, but ${name.text} is a label.`,
        "Measure it with chance(…) or mean(…).",
      );
}

export function askSensitivity(question: Question, { base, formulas }: Subject): Asked<"sensitivity"> {
  const figures = question.figures.map((node) => formulas.figure(node));
  const start = base.spread({ ...question, over: [], given: undefined })[0]!;
  const inputs = inputsMoved(question, start);
  const steps = inputs.flatMap((of) => of.values.map((value) => stepTo(value, of, start, question, base)));
  const scenariosWith = (assumed: true | undefined): Scenario[] =>
    steps.flatMap(({ of, scenario }) => (of.assumed !== assumed || scenario instanceof OddsError ? [] : [scenario]));
  const sure = [start, ...scenariosWith(undefined)];
  return {
    scenarios: sure,
    over: [],
    async answer(runner) {
      const found = await figuresIn([sure, scenariosWith(true)], figures, question, runner);
      const all = [...found.values()].filter((each): each is Figures => !(each instanceof OddsError));
      checkNumbers(figures, all);
      const present = found.get(start) as Figures;
      const [rows, leftOut]: [SensitivityRow[], SensitivityResult["leftOut"][number][]] = [[], []];
      for (const moves of inputs) {
        const input = moves.settable.name;
        const tried: SensitivityRow["tried"][number][] = [];
        if (moves.values.length === 0) leftOut.push({ input, reason: moves.stuck });
        for (const { value: settled, scenario } of steps.filter(({ of }) => of === moves)) {
          const value = start.compiler.plain(settled);
          const outcome = scenario instanceof OddsError ? scenario : found.get(scenario)!;
          if (outcome instanceof OddsError) leftOut.push({ input, value, reason: outcome.reason });
          else tried.push({ value, figures: outcome });
        }
        if (tried.length === 0) continue;
        const first = [present, ...tried.map((each) => each.figures)].map((each) => each[figures[0]!.name.text]!);
        const swing = swingOf(first, all.length);
        const margin =
          swing && !swing.exact && swing.high < Infinity ? { low: swing.low, high: swing.high } : undefined;
        const value = start.compiler.plain(moves.present);
        rows.push({ input, present: value, swing: swing?.size ?? null, margin, assumed: moves.assumed, tried });
      }
      rows.sort((a, b) => largestFirst(a.swing, b.swing));
      return { figures: present, rows, leftOut };
    },
  };
}
