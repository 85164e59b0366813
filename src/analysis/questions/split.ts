// Each measure is recorded together with its group, so one run answers for every group.
import type { Ended, Measure, Rulebook } from "../../compile/index.js";
import { tallyWithin, type ExactTally } from "../../exact/tally.js";
import type { Value } from "../../ir/values.js";
import type { EndedShare, Inputs, SplitCase } from "../../result/result.js";
import { tooManyGroups } from "../../simulate/counter.js";
import { fault } from "../../source/fault.js";
import { LIMITS } from "../../source/limits.js";
import { textOf } from "../../source/span.js";
import type { Expression, QuestionOf } from "../../syntax/tree.js";
import { measuresOf, statisticOf } from "../figures/evaluate.js";
import { Findings } from "../figures/findings.js";
import { measureOf, type Figure, type Formulas, type Measured } from "../figures/formula.js";
import { rowMargins } from "../figures/margins.js";
import { bestChances, chanceOfYes, exactRows } from "../figures/outputs.js";
import { exactStatistic } from "../figures/statistics.js";
import type { Runner } from "../run/runner.js";
import { Workload } from "../run/workload.js";
import type { Scenario } from "../scenario.js";
import { aftersUnder, endedAbout } from "../tracks/ended.js";
import type { Asked, Subject } from "./question.js";
import { groupsDiffer } from "./same-groups.js";

/** The share of trials that may be left out, so that a long thin tail of groups is no fault. */
const MOST_LEFT_OUT = 0.001;
/** A group must be this many times likelier than what the exact engine cut off, for its figures to be trusted. */
const CLEAR_OF_CUT_OFF = 1e6;

/** The places of the groups to show, in order. */
function placesShown(chances: readonly number[], unresolved: number, by: Expression): number[] {
  const likeliest = chances.map((_, at) => at).sort((a, b) => chances[b]! - chances[a]!);
  const beyond = likeliest.slice(LIMITS.groups).reduce((sum, at) => sum + chances[at]!, 0);
  if (beyond > MOST_LEFT_OUT) throw tooManyGroups(by.span);
  return likeliest
    .slice(0, LIMITS.groups)
    .filter((at) => chances[at]! >= unresolved * CLEAR_OF_CUT_OFF)
    .sort((a, b) => a - b);
}

const isCertain = (exact: ExactTally | null): boolean => exact?.values.length === 1 && exact.unresolved === 0;

/** The inputs of one set-up that another does not share. */
const apartFrom = (other: Scenario, { inputs }: Scenario): Inputs =>
  Object.fromEntries(
    Object.entries(inputs).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(other.inputs[name])),
  );

class Split {
  readonly workload: Workload;
  private readonly groups: Measure;
  private readonly ended: readonly Ended[];
  /** For each measure, the same recorded with its group. */
  private readonly joint = new Map<Measure, Measure>();

  constructor(
    private readonly question: QuestionOf<"split">,
    private readonly figures: readonly Figure[],
    private readonly formulas: Formulas,
    book: Rulebook,
  ) {
    this.workload = new Workload(question.span);
    this.groups = formulas.add(measureOf([question.by], "any", question.by.span, undefined, true));
    const about = { kind: "ended", of: this.groups, condition: question.by, grouped: true } as const;
    this.ended = aftersUnder(book, question.by).map((lookBack) => ({ ...about, lookBack }));
  }

  want(scenario: Scenario): void {
    const setUps = this.setUpsOf(scenario);
    for (const at of setUps) this.workload.want(at, this.groups);
    for (const ended of this.ended) this.workload.want(setUps[0]!, ended);
    for (const [{ measure }, at] of measuresOf(this.figures, scenario)) {
      const values = [this.question.by, ...measure.values];
      if (!this.joint.has(measure)) this.joint.set(measure, this.formulas.add({ ...measure, values, grouped: true }));
      this.workload.want(at, measure);
      this.workload.want(at, this.joint.get(measure)!);
    }
  }

  caseOf(scenario: Scenario, runner: Runner): SplitCase {
    const { by } = this.question;
    const [home, ...others] = this.setUpsOf(scenario) as [Scenario, ...Scenario[]];
    const observation = this.workload.found(home, this.groups);
    const unlike = others.find((other) => groupsDiffer(observation, this.workload.found(other, this.groups)));
    if (unlike) throw this.unlikeGroups(home, unlike);
    const { tally, exact, sample, roughness } = observation;
    if (!exact) runner.warnings.noteTooLarge(textOf(by.span));
    const found = bestChances(observation);
    if (!found && sample) throw tooManyGroups(by.span);
    const { values = [], chances = [], weights } = found ?? {};
    const places = placesShown(chances, exact?.unresolved ?? 0, by);
    const rows = exactRows({ values, chances, weights }, { tally, labels: scenario.book.labels.texts });
    const margins = exact || !found ? [] : rowMargins(sample!);
    const groups = places.map((at) => ({
      ...rows[at]!,
      ...(isCertain(exact) && { fraction: "1" }),
      margin: margins[at],
      roughness,
      ended: this.ended.length > 0 ? this.endedWithin(values[at]!, home) : undefined,
      figures: new Findings(runner, this.within(values[at]!, scenario)).figures(this.figures, scenario),
    }));
    const shown = new Set(places);
    return {
      inputs: scenario.inputs,
      with: others.length === 0 && home.key !== scenario.key ? apartFrom(scenario, home) : undefined,
      groups,
      figures: new Findings(runner, this.workload).figures(this.figures, scenario),
      known: found !== undefined,
      among: tally.given,
      leftOut: chances.reduce((sum, chance, at) => (shown.has(at) ? sum : sum + chance), 0),
    };
  }

  /** The set-ups whose trials the figures measure, as their own `with` and `over` have it. The first gives the groups. */
  private setUpsOf(scenario: Scenario): Scenario[] {
    const measured = new Map(measuresOf(this.figures, scenario).map(([, at]) => [at.key, at]));
    const own = measured.delete(scenario.key) || measured.size === 0 ? [scenario] : [];
    return [...own, ...measured.values()];
  }

  private unlikeGroups(a: Scenario, b: Scenario): Error {
    const { by } = this.question;
    const names = Object.keys({ ...apartFrom(a, b), ...apartFrom(b, a) });
    return fault(
      by.span,
      `These figures are measured with ${a.settings(names)} and also with ${b.settings(names)}. The odds of ${textOf(by.span)} differ between those, so there is no one set of groups.`,
      "Give each set-up a split of its own, or move the with or over from the figure to the split.",
    );
  }

  private endedWithin(group: Value, scenario: Scenario): EndedShare[] {
    return this.ended.flatMap((ended) => {
      const found = this.workload.found(scenario, ended);
      const exact = found.exact && tallyWithin(found.exact, group);
      const share = chanceOfYes({ exact, sample: found.sample?.within(group) ?? null });
      return share === undefined ? [] : [{ ...endedAbout(ended, scenario), share, exact: exact !== null }];
    });
  }

  /** What would have been found, had only one group's trials been counted. */
  private within(group: Value, scenario: Scenario): Workload {
    const workload = new Workload(this.question.span);
    for (const [measured, at] of measuresOf(this.figures, scenario)) {
      const whole = this.workload.found(at, measured.measure);
      const { exact, sample, agree } = this.workload.found(at, this.joint.get(measured.measure)!);
      const [part, seen] = [exact && exactWithin(exact, group, whole.exact, measured, at), sample?.within(group)];
      // What is certain over all the trials is certain in any group that has some, however the groups were found.
      const met = Boolean(part?.values.length || seen?.counted);
      workload.open(at).wanted.set(measured.measure, {
        ...whole,
        exact: met && isCertain(whole.exact) ? whole.exact : part,
        sample: seen ?? null,
        agree,
      });
    }
    return workload;
  }
}

/** A mean that has settled over all the trials has no wild tail in any group, however small a share that group is. */
function exactWithin(
  pairs: ExactTally,
  group: Value,
  exact: ExactTally | null,
  measured: Measured,
  at: Scenario,
): ExactTally {
  const part = tallyWithin(pairs, group);
  if (pairs.unresolved === 0 || !exact || !measured.measure.momentsOnly) return part;
  const whole = exactStatistic(statisticOf(measured, at), exact);
  return whole === undefined ? part : { ...part, unresolved: pairs.unresolved };
}

export function askSplit(question: QuestionOf<"split">, { base, formulas }: Subject): Asked<"split"> {
  const figures = question.figures.map((node) => formulas.figure(node));
  if (question.given && question.over.length === 0)
    throw fault(
      question.given.span,
      "Here given picks among the inputs after over, and there are none.",
      "To count only some trials, put it inside the figure: mean(x given …).",
    );
  const scenarios = base.spread(question);
  const split = new Split(question, figures, formulas, base.book);
  for (const scenario of scenarios) split.want(scenario);
  const { entries } = split.workload;
  return {
    scenarios,
    only: entries.size === 1 ? [...entries.values()][0] : undefined,
    async answer(runner) {
      await runner.run(split.workload);
      const cases = scenarios.map((scenario) => split.caseOf(scenario, runner));
      const by = textOf(question.by.span);
      return { by, groups: cases[0]!.groups, cases };
    },
  };
}
