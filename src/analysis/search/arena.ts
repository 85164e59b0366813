// Where a search tries out its points.
// `estimates` are quick and rough. `figures` go through the runner like any others, on trials of their own.
import { mean, sum } from "simple-statistics";
import type { ExactTally } from "../../exact/tally.js";
import { setParameters } from "../../ir/program.js";
import { allSteps } from "../../ir/walk.js";
import { SETS } from "../../math/intervals.js";
import type { FigureResult } from "../../result/result.js";
import { seedFor, Stream } from "../../simulate/stream.js";
import { hasChoices } from "../../solve/search.js";
import { fault, OddsError } from "../../source/fault.js";
import { fileUnder } from "../../source/multimap.js";
import type { Span } from "../../source/span.js";
import { asFormula, evaluate, measuresIn, partsIn, statisticOf, workloadOf, type Read } from "../figures/evaluate.js";
import { findingsOf } from "../figures/findings.js";
import type { Figure, Formula } from "../figures/formula.js";
import { floatOf, isAmount } from "../figures/quantity.js";
import { exactStatistic } from "../figures/statistics.js";
import type { Work } from "../run/queue.js";
import type { Runner } from "../run/runner.js";
import type { Template } from "../run/templates.js";
import { costCounter, PER_TRIAL } from "../run/trial-cost.js";
import type { Entry } from "../run/workload.js";
import type { Scenario } from "../scenario.js";
import { keyOf } from "./best-of.js";
import type { Factor, Point } from "./factors.js";
import { Families, type Family, type Part } from "./families.js";

/** A point, and the trials to play it for. Requests with the same `dice` start from the same random numbers. */
export interface Trying {
  readonly point: Point;
  readonly trials: number;
  readonly dice: string;
}

/** Thrown where a point proves too large for the way that points are being tried. The search then starts again. */
class Outgrown extends Error {}

/** In the units of `trial-cost.ts`. */
const [PER_REQUEST, PER_FAMILY_STEP] = [60_000, 100_000];
/** How many times dearer a trial is in JavaScript. */
const OFF_LANES = 3;
/** A point that costs more than this to enumerate is simulated, unless all can be enumerated. */
const DEAREST_EXACT = 4e6;
/** A call is cut into about so many jobs, so that threads end together, but each is within these costs. */
const [JOBS, LEAST_JOB, MOST_JOB] = [16, 3e6, 4e7];
const FEWEST_TRIALS = 800;
const [SAMPLES, SET_UPS_PRACTISED, EXACT_WORK] = [6, 2000, 400_000];

export class Arena {
  /** How points are being tried. */
  way: "enumerated" | "simulated" | "practised" = "enumerated";
  spent = 0;
  /** Whether the exact engine can answer for a point, though perhaps too slowly to search by. */
  private enumerable = false;
  /** Whether so many points have bailed out of the lanes that the rest go straight to JavaScript. */
  private offLanes = false;
  private costs = { enumeration: 0, trial: 0, family: 0 };
  private readonly families: Families;
  private readonly known = new Map<string, number>();
  private readonly formula: Formula;
  /** Whether the figure reads inputs outside its measures, so that each point needs a set-up of its own. */
  private readonly readsInputs: boolean;

  constructor(
    private readonly runner: Runner,
    readonly figure: Figure,
    readonly start: Scenario,
    readonly factors: readonly Factor[],
    private readonly span: Span,
  ) {
    this.formula = asFormula(figure);
    this.readsInputs = partsIn(this.formula, start).some(([{ kind }]) => kind === "fixed");
    this.families = new Families(runner, this.formula, start, factors, {
      isPractised: () => this.way === "practised",
      pointsToPractise: () => this.randomPoints(SET_UPS_PRACTISED, "practice"),
      startAgain: (practised) => this.outgrown(practised ? "practised" : this.way),
    });
  }

  get exact(): boolean {
    return this.way === "enumerated";
  }

  get effort(): number {
    return this.runner.options.effort;
  }

  private get perTrial(): number {
    return this.costs.trial * (this.offLanes ? OFF_LANES : 1);
  }

  stream(use: string): Stream {
    return Stream.seeded(`${seedFor(this.runner.options.seed, this.start.key)}/${use}`);
  }

  costOf(trials: number): number {
    const { enumeration, family } = this.costs;
    return PER_REQUEST + family + (this.exact ? enumeration : this.perTrial * trials);
  }

  /** A game that is quick to play has all the trials that it needs long before a budget is spent. */
  within(budget: number): number {
    return Math.min(budget, budget / 4 + (this.costs.trial * budget) / 1000);
  }

  /** Finds how points can be tried, and then searches. `points` is how many it would take to try them all. */
  async search<T>(points: number, budget: number, work: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        await this.measure(points, budget);
        return await work();
      } catch (error) {
        if (!(error instanceof Outgrown)) throw error;
        this.families.clear();
        this.known.clear();
      }
    }
  }

  /** A swarm takes far longer to play than a usual list, so the cost of a trial follows the points that are in favour. */
  async favour(point: Point): Promise<void> {
    if (this.way !== "simulated") return;
    const { parts } = await this.families.of(point);
    this.costs.trial = (this.costs.trial + sum(parts.map(({ template }) => this.trialCost(template, [point])))) / 2;
  }

  scenarioAt(point: Point): Scenario {
    return this.families.scenarioAt(point);
  }

  /** NaN where the figure has no value, as when its `given` was never met. */
  async estimates(requests: readonly Trying[]): Promise<number[]> {
    const keys = requests.map(({ point }) => (this.exact ? keyOf(point) : undefined));
    const fresh = this.exact
      ? [...new Map(requests.map((each, at) => [keys[at]!, each])).entries()]
          .filter(([key]) => !this.known.has(key))
          .map(([, each]) => each)
      : requests;
    const values = await this.tried(fresh);
    if (!this.exact) return values;
    fresh.forEach(({ point }, at) => this.known.set(keyOf(point), values[at]!));
    return keys.map((key) => this.known.get(key!)!);
  }

  /** Figures that can be reported. With no trials set for the run, they share about so much cost. */
  async figures(points: readonly Point[], budget: number): Promise<FigureResult[]> {
    const { runner, figure } = this;
    const scenarios = points.map((point) => {
      const scenario = this.scenarioAt(point);
      try {
        return scenario.checked();
      } catch (error) {
        throw runner.placed(error, scenario);
      }
    });
    const workload = workloadOf(this.span, scenarios, [figure]);
    const templates = new Map<Entry, Template>();
    for (const [at, scenario] of scenarios.entries()) {
      const { parts, places } = await this.families.of(points[at]!);
      measuresIn(this.formula, scenario).forEach(([, read], place) => {
        const { template } = parts[places[place]![0]]!;
        if (!hasChoices(template.program)) templates.set(workload.open(read), template);
      });
    }
    const count = workload.entries.size;
    const affordable = Math.max(FEWEST_TRIALS, 160 * Math.floor(budget / count / this.perTrial / 160));
    const trials = runner.options.trials ?? Math.min(runner.trialsFor(count), affordable);
    const engine = this.exact || this.enumerable ? undefined : "simulate";
    if (engine) runner.warnings.noteTooLarge(figure.name.text);
    const findings = await findingsOf(runner, workload, { engine, trials, templates, costed: true });
    return scenarios.map((scenario) => findings.figure(figure, scenario));
  }

  private randomPoints(count: number, use: string): Point[] {
    const stream = this.stream(use);
    return Array.from({ length: count }, () => this.factors.map((factor) => factor.random(stream)));
  }

  private async measure(points: number, budget: number): Promise<void> {
    const samples = this.randomPoints(SAMPLES, "samples");
    const { engine } = this.runner.options;
    const { parts } = await this.families.of(samples[0]!);
    const programs = parts.map(({ template }) => template.program);
    const ownProgram = this.factors.some((factor) => !this.families.isParameter(factor));
    const solved = programs.some(hasChoices);
    if (this.exact && engine === "simulate" && !solved) this.way = "simulated";
    this.costs = { enumeration: 0, trial: PER_TRIAL, family: 0 };
    if (this.exact) {
      const before = this.spent;
      await this.tried(samples.map((point) => ({ point, trials: 0, dice: "" })));
      this.costs.enumeration = (this.spent - before) / SAMPLES;
      this.enumerable = engine !== "simulate";
      const dear = this.costs.enumeration > DEAREST_EXACT && points * this.costs.enumeration > budget;
      if (dear && !solved && engine !== "exact") this.way = "simulated";
    }
    // Where the exact engine keeps its own pace, only the simulator's new code for each program is worth counting.
    if (ownProgram && !this.exact) this.costs.family = (PER_FAMILY_STEP * allSteps(programs[0]!.steps).length) / 8;
    if (!solved) this.costs.trial = sum(parts.map(({ template }) => this.trialCost(template, samples)));
  }

  private trialCost({ program, varying, practised }: Template, samples: readonly Point[]): number {
    if (practised) return 10 * practised.perGame;
    const count = costCounter(program);
    const costs = samples.map((point, at) => {
      setParameters(program, this.families.valuesAt(point, varying));
      return count(this.stream(`cost ${at}`));
    });
    return mean(costs);
  }

  private outgrown(way: Arena["way"]): Error {
    if (way !== "enumerated" && this.runner.options.engine === "exact")
      return fault(
        this.span,
        `This search needs simulation, as ${this.figure.name.text} is too large to enumerate.`,
        "Let the simulator run too.",
      );
    this.way = way;
    this.enumerable = false;
    return new Outgrown();
  }

  private async tried(requests: readonly Trying[]): Promise<number[]> {
    const { runner, exact, effort, offLanes } = this;
    let leftLanes = 0;
    const families: Family[] = [];
    const byPart = new Map<Part, number[]>();
    for (const [at, { point }] of requests.entries()) {
      families.push(await this.families.of(point));
      for (const part of families[at]!.parts) fileUnder(byPart, part, at);
    }
    const costs = requests.map(({ trials }) => this.costOf(trials));
    const jobCost = Math.max(LEAST_JOB, Math.min(MOST_JOB, sum(costs) / JOBS));
    const jobs = [...byPart].flatMap(([part, all]) => {
      const runs: number[][] = [];
      let cost = Infinity;
      for (const at of all) {
        // A thread is handed what practised players have learnt with each job, so their jobs are longer.
        if (cost >= jobCost * (part.template.practised ? 4 : 1)) {
          runs.push([]);
          cost = 0;
        }
        runs.at(-1)!.push(at);
        cost += costs[at]!;
      }
      return runs.map((run) => ({ part, run }));
    });
    const found = requests.map((): (readonly ExactTally[])[] => []);
    const seed = seedFor(runner.options.seed, this.start.key);
    const work: Work = {
      count: jobs.length,
      programs: byPart.size > 4 ? "mixed" : "one",
      heavy: runner.options.helpers?.started && jobs.length > 1,
      jobAt: (index) => {
        const { part, run } = jobs[index]!;
        const { id, program } = exact ? part.rough : part.template;
        const { practised } = part.template;
        const setUps = run.map((at) => ({
          values: this.families.valuesAt(requests[at]!.point),
          seed: `${seed}/${requests[at]!.dice}`,
          trials: exact ? 0 : requests[at]!.trials,
        }));
        const seating = practised && { layout: practised.layout, cast: practised.casts[index % SETS]! };
        return {
          kind: "survey",
          id,
          program,
          setUps,
          shared: byPart.size > 4,
          work: EXACT_WORK * effort,
          effort,
          practised: seating,
          offLanes,
        };
      },
      finish: (index, done) => {
        if (!("surveyed" in done)) return;
        const [{ tallies, cost, fault: met }, { run, part }] = [done.surveyed, jobs[index]!];
        this.spent += cost;
        leftLanes += done.surveyed.leftLanes;
        tallies.forEach((each, at) => found[run[at]!]!.push(each));
        if (tallies.length === run.length) return;
        if (met?.code === "needs practice" || met?.code === "has no proof") throw this.outgrown("practised");
        if (met) throw runner.placed(new OddsError(met), this.scenarioAt(requests[run[tallies.length]!]!.point));
        throw this.outgrown(hasChoices(part.template.program) ? "practised" : "simulated");
      },
    };
    if (jobs.length > 0) await runner.work(work, exact ? "exactMs" : "simulateMs");
    this.offLanes ||= this.way === "simulated" && leftLanes > requests.length / 8;
    this.spent += exact ? PER_REQUEST * requests.length : sum(costs);
    return requests.map(({ point }, at) => this.valueFrom(point, families[at]!, found[at]!));
  }

  private valueFrom(
    point: Point,
    { scenario: usual, places }: Family,
    tallies: readonly (readonly ExactTally[])[],
  ): number {
    const scenario = this.readsInputs ? this.scenarioAt(point) : usual;
    const measures = measuresIn(this.formula, scenario);
    const read: Read = (measured, at) => {
      const [part, tally] = places[measures.findIndex(([other, where]) => other === measured && where.key === at.key)]!;
      return exactStatistic(statisticOf(measured, at), tallies[part]![tally]!);
    };
    try {
      const value = evaluate(this.formula, scenario, read, !this.exact);
      return isAmount(value) ? floatOf(value) : NaN;
    } catch (error) {
      throw this.runner.placed(error, this.scenarioAt(point));
    }
  }
}
