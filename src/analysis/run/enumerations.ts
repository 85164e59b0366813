// The exact engine's jobs for some set-ups, and what is noted of their results.
import type { Enumeration } from "../../exact/enumerate.js";
import { bulkOf, tooManyValues } from "../../simulate/counter.js";
import { LIMITS } from "../../source/limits.js";
import type { Job } from "./jobs.js";
import type { Work } from "./queue.js";
import type { Runner } from "./runner.js";
import { runsOf, type Prepared } from "./set-ups.js";

/** The share of its budget that a set-up gets once a run has found nothing in it small enough to enumerate. */
const SECOND_CHANCE = 1 / 8;
/** So many set-ups are sure to be worth other threads. */
const MANY_SET_UPS = 200;

/** Whether a set-up has exact odds for everything that is not just for the simulator. */
export const hasExactOdds = ({ observations }: Prepared): boolean =>
  observations.every(({ exact, tally }) => exact ?? tally.simulatedOnly);

export class Enumerations {
  /** For each set-up that was too large throughout, by its key: the budget that it had. */
  private readonly tooLarge = new Map<string, number>();

  constructor(private readonly runner: Pick<Runner, "placed" | "warnings">) {}

  workFor(prepared: readonly Prepared[], budget: number, atEnd?: () => void): Work {
    const budgetOf = ({ scenario, values }: Prepared): number =>
      (this.tooLarge.get(scenario.key) ?? 0) >= budget ? budget * SECOND_CHANCE : values ? budget / 2 : budget;
    const runs = runsOf(prepared);
    const jobs = runs.map((run): Job => {
      const setUps = run.map((each) => ({ values: each.values, known: each.enumeration, work: budgetOf(each) }));
      return { kind: "enumerate", program: run[0]!.program, id: run[0]!.id, setUps };
    });
    return {
      count: jobs.length,
      programs: prepared.every(({ values }) => values) ? "one" : "mixed",
      heavy: prepared.length >= MANY_SET_UPS,
      warmsSlowly: true,
      jobAt: (index) => jobs[index]!,
      placed: (index, error, within) => this.runner.placed(error, runs[index]![within]!.scenario),
      finish: (index, done) => {
        if ("enumerations" in done) runs[index]!.forEach((each, at) => this.note(each, done.enumerations[at]!, budget));
        if (index === jobs.length - 1) atEnd?.();
      },
    };
  }

  private note(setUp: Prepared, { tallies, faultsRuledOut }: Enumeration, budget: number): void {
    const { scenario, program, practised, values, observations } = setUp;
    setUp.faultsRuledOut = faultsRuledOut || practised !== undefined;
    if (practised) return;
    const asked = tallies.filter((_, at) => !program.tallies[at]!.simulatedOnly);
    if (asked.length > 0 && !asked.some(Boolean) && !values && !this.tooLarge.has(scenario.key))
      this.tooLarge.set(scenario.key, budget);
    observations.forEach((observation, at) => {
      const exact = tallies[at] ?? setUp.tallies[at] ?? null;
      // What can come out only one way has nothing to hide beyond the cut-off.
      const constant = exact?.values.length === 1 && observation.reach.constant && exact.counted > 1 - 1e-9;
      observation.exact = constant ? { ...exact, unresolved: 0 } : exact;
      const bulk = observation.exact?.values.reduce<number>((sum, value) => sum + bulkOf(value), 0) ?? 0;
      if (bulk > LIMITS.distinctValues && !observation.tally.momentsOnly) throw tooManyValues(observation.tally);
    });
    if (!faultsRuledOut && !values && hasExactOdds(setUp))
      this.runner.warnings.add(
        "A part of the file that no result depends on is too large to enumerate, so only simulation looked for faults in it.",
      );
  }
}
