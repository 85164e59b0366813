import type { Result } from "../result/result.js";
import { Findings } from "./figures/findings.js";
import type { Plan } from "./plan.js";
import { Runner, type RunnerOptions } from "./run/runner.js";
import { Workload } from "./run/workload.js";
import type { EndedShares } from "./tracks/ended.js";

export interface ExactSoFar extends Pick<Result, "outputs" | "figures" | "warnings"> {
  /** The outputs and figures that only the simulation can answer. */
  readonly missing: readonly string[];
}

/** The exact outputs and figures of a workload whose simulation is still under way. It leaves no mark on the run. */
export function exactSoFar(
  { base, outputs, formulas }: Plan,
  running: Workload,
  ended: EndedShares,
  options: RunnerOptions,
): ExactSoFar {
  const workload = new Workload(running.span);
  for (const { scenario, wanted } of running.entries.values())
    for (const [recorded, found] of wanted)
      workload.open(scenario).wanted.set(recorded, { ...found!, sample: null, agree: null });
  const runner = new Runner({ ...options, engine: "exact" }, base);
  const [findings, figures] = [new Findings(runner, workload), [...formulas.figures.values()]];
  const missing: string[] = [];
  const exactOf = <T extends { exact: unknown; caption?: string }>(all: Record<string, T>): Record<string, T> => {
    const entries = Object.entries(all);
    missing.push(...entries.flatMap(([name, { exact, caption }]) => (exact ? [] : [caption ?? name])));
    return Object.fromEntries(entries.filter(([, { exact }]) => exact));
  };
  return {
    outputs: exactOf(ended.added(findings.outputs(outputs, base), outputs, workload)),
    figures: exactOf(ended.added(findings.figures(figures, base), figures, workload)),
    warnings: runner.warnings.all,
    missing,
  };
}
