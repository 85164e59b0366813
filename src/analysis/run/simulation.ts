// The simulator's jobs for some set-ups: one for each batch of trials.
import { bandBefore } from "../../math/band.js";
import { SETS } from "../../math/intervals.js";
import { batchCount, batchSize, Sample } from "../../simulate/sample.js";
import { seedFor } from "../../simulate/stream.js";
import type { Work } from "./queue.js";
import type { Runner } from "./runner.js";
import type { Prepared } from "./set-ups.js";

export function simulationOf(
  prepared: readonly Prepared[],
  shared: boolean,
  runner: Pick<Runner, "options" | "placed" | "warnings">,
): Work {
  const starts = [0];
  for (const { observations, trials, practised } of prepared) {
    starts.push(starts.at(-1)! + batchCount(trials));
    for (const observation of observations)
      observation.sample = new Sample(observation.tally, trials, practised ? SETS : 0);
  }
  const seeds = prepared.map(({ scenario }) => seedFor(runner.options.seed, scenario.key));
  const spans = starts.map((start) => ({ from: start, to: start }));
  const ends = starts.slice(1);
  for (let at = prepared.length - 2; at >= 0; at--)
    if (prepared[at]!.id === prepared[at + 1]!.id) ends[at] = ends[at + 1]!;
  const placeOf = (index: number): number => bandBefore(spans, index);
  return {
    count: starts.at(-1)!,
    placed: (index, error) => runner.placed(error, prepared[placeOf(index)]!.scenario),
    programs: shared && !prepared.every(({ values }) => values) ? "mixed" : "one",
    endOfProgram: (index) => ends[placeOf(index)]!,
    jobAt: (index) => {
      const at = placeOf(index);
      const [{ program, trials, id, values, practised }, batch] = [prepared[at]!, index - starts[at]!];
      return {
        kind: "simulate",
        program,
        id,
        values,
        shared: shared && !values,
        seed: `${seeds[at]}/${batch}`,
        trials: batchSize(trials, batch),
        practised: practised && { layout: practised.layout, cast: practised.casts[batch % SETS]! },
      };
    },
    finish: (index, done) => {
      if (!("histograms" in done)) return;
      const at = placeOf(index);
      const { observations, backEnds } = prepared[at]!;
      for (const backEnd of done.backEnds) backEnds.add(backEnd);
      observations.forEach(({ sample }, tally) => sample!.add(index - starts[at]!, done.histograms[tally]!));
      if (done.lanesRefused && observations.length > 0)
        runner.warnings.add(
          "The fast simulator cannot run here, as it needs WebAssembly with SIMD, so a slower one played the trials. The figures are as sound, but this seed gives other trials where the fast one runs.",
        );
    },
  };
}
