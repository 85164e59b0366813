// The programs of a search. One serves all the points that differ only in armies and whole numbers.
import { allPractised, parameterValues, type Recorded, type Varying } from "../../compile/index.js";
import type { Program } from "../../ir/program.js";
import { hasChoices } from "../../solve/search.js";
import { fault, OddsError } from "../../source/fault.js";
import { keysReadBy } from "../../syntax/walk.js";
import { measuresIn, partsIn } from "../figures/evaluate.js";
import type { Formula } from "../figures/formula.js";
import { newId, type SetUp } from "../run/batches.js";
import type { Runner } from "../run/runner.js";
import { templateOf, type Template } from "../run/templates.js";
import type { Scenario } from "../scenario.js";
import type { Factor, Point, Setting } from "./factors.js";

/** The points that agree on all that is no parameter. */
export interface Family {
  readonly scenario: Scenario;
  /** One for each set-up that the figure reads, as where it is averaged over another input. */
  readonly parts: readonly Part[];
  /** For each measure that the figure reads, in order: its part, and its tally there. */
  readonly places: readonly (readonly [part: number, tally: number])[];
}

export interface Part {
  readonly template: Template;
  /** The same, to be enumerated in floats. */
  readonly rough: SetUp;
}

/** What making a program needs of the arena that will play it. */
interface Playing {
  readonly isPractised: () => boolean;
  readonly pointsToPractise: () => Point[];
  /** Gives the error that has the search start again, with practised players if so asked. */
  readonly startAgain: (practised: boolean) => Error;
}

const MOST_FAMILIES = 2000;

export class Families {
  private varying: Varying;
  private readonly known = new Map<string, Promise<Family>>();

  constructor(
    private readonly runner: Runner,
    private readonly formula: Formula,
    private readonly start: Scenario,
    private readonly factors: readonly Factor[],
    private readonly arena: Playing,
  ) {
    const clauses = partsIn(formula, start).flatMap(([part]) => (part.kind === "figure" && part.figure.clauses) || []);
    // A figure's own `with` may set or read any input, so only armies are then parameters.
    this.varying = new Map(
      factors.flatMap(({ varying }) => [...varying].filter(([, how]) => "rows" in how || clauses.length === 0)),
    );
    for (const { over, given, with: settings, span: place } of clauses) {
      const read = keysReadBy(
        [given, ...over.map(({ values }) => values), ...settings.map(({ value }) => value)].filter(
          (node) => node !== undefined,
        ),
      );
      const army = [...this.varying.keys()].find(
        (key) => read.has(key) || [...over, ...settings].some(({ name }) => name.key === key),
      );
      if (army)
        throw fault(
          place,
          `This sets or reads ${army}, whose lists are being searched.`,
          "Search for a figure that leaves it as it is.",
        );
    }
  }

  clear(): void {
    this.known.clear();
  }

  scenarioAt(point: Point): Scenario {
    return this.start.changedAll(this.settingsAt(point));
  }

  isParameter({ varying }: Factor): boolean {
    return [...varying.keys()].some((key) => this.varying.has(key));
  }

  private settingsAt(point: Point): Setting[] {
    return this.factors.flatMap((factor, at) => factor.settings(point[at]!));
  }

  valuesAt(point: Point, varying = this.varying): number[] {
    const settings = new Map(this.settingsAt(point));
    return parameterValues(varying, (key) => settings.get(key)!.value);
  }

  of(point: Point): Promise<Family> {
    const key = JSON.stringify(point.filter((_, at) => !this.isParameter(this.factors[at]!)));
    if (this.known.size > MOST_FAMILIES) this.known.clear();
    return this.known.get(key) ?? this.known.set(key, this.newFamily(point)).get(key)!;
  }

  private async newFamily(point: Point): Promise<Family> {
    const scenario = this.scenarioAt(point);
    const setUps: { at: Scenario; recorded: Recorded[] }[] = [];
    const places = measuresIn(this.formula, scenario).map(([{ measure }, at]) => {
      if (!setUps.some((other) => other.at.key === at.key)) setUps.push({ at, recorded: [] });
      const part = setUps.findIndex((other) => other.at.key === at.key);
      return [part, setUps[part]!.recorded.push(measure) - 1] as const;
    });
    const parts: Part[] = [];
    for (const { at, recorded } of setUps) {
      const template = await this.templateFor(at, recorded);
      parts.push({ template, rough: { id: newId(), program: { ...template.program, inFloats: true } } });
    }
    return { scenario, parts, places };
  }

  private async templateFor(scenario: Scenario, recorded: readonly Recorded[]): Promise<Template> {
    const { runner, varying, arena } = this;
    const asked = scenario.compiler.skills;
    const skills = arena.isPractised() ? allPractised(asked) : asked;
    let program: Program;
    try {
      program = scenario.compiler.template(recorded, varying, skills);
    } catch (error) {
      const armies = new Map([...varying].filter(([, how]) => "rows" in how));
      if (!(error instanceof OddsError) || armies.size === varying.size) throw runner.placed(error, scenario);
      // Some rules make sense only once the numbers are known.
      this.varying = armies;
      throw arena.startAgain(false);
    }
    if (!skills.includes("practised") || !hasChoices(program)) return templateOf(program, varying);
    if (!arena.isPractised()) throw arena.startAgain(true);
    const setUps = arena.pointsToPractise().map((point) => this.valuesAt(point));
    const practised = await runner.coach.practise(program, this.known.size, false, setUps);
    return templateOf(practised.program, varying, practised);
  }
}
