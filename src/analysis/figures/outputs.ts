import type { ExactTally } from "../../exact/tally.js";
import { holdsFraction, plainValue, writtenValue } from "../../ir/shown.js";
import type { Value } from "../../ir/values.js";
import { fraction, toText } from "../../math/fraction.js";
import { Z_95, type Interval } from "../../math/intervals.js";
import type { ExactRow, OutputResult, OutputSummary, PlainValue, ResultRow } from "../../result/result.js";
import { textOf } from "../../source/span.js";
import type { Output } from "../../syntax/tree.js";
import type { Observation } from "../run/workload.js";
import { bounded, isPractised, marginOf, rowMargins } from "./margins.js";
import { bestNumber, percentile, type Naming, type Statistic } from "./statistics.js";

export function shownValue(value: Value, { tally, labels }: Naming): Pick<ResultRow, "value" | "text"> {
  const plain = plainValue(value, tally.display, labels);
  return holdsFraction(value) ? { value: plain, text: writtenValue(value, tally.display, labels) } : { value: plain };
}

type Chances = Pick<ExactTally, "values" | "chances" | "weights">;

export function exactRows({ values, chances, weights }: Chances, naming: Naming): ExactRow[] {
  const total = weights?.reduce((sum, weight) => sum + weight, 0n);
  return values.map((value, at) => ({
    ...shownValue(value, naming),
    chance: chances[at]!,
    ...(weights && total ? { fraction: toText(fraction(weights[at]!, total)) } : {}),
  }));
}

/** A tally's values and chances from the better engine, if either has them. */
export function bestChances({ exact, sample }: Pick<Observation, "exact" | "sample">): Chances | undefined {
  if (exact || !sample?.histogram) return exact ?? undefined;
  const { values, counts } = sample.histogram;
  return { values, chances: counts.map((count) => count / sample.counted) };
}

/** The chance of yes from the better engine, unless no trial was counted. */
export function chanceOfYes(observation: Pick<Observation, "exact" | "sample">): number | undefined {
  const best = bestChances(observation);
  return best?.values.length ? (best.chances[best.values.indexOf(1)] ?? 0) : undefined;
}

export function showsOf(values: readonly PlainValue[]): OutputResult["shows"] {
  const all = (test: (value: PlainValue) => boolean): boolean => values.every(test);
  if (all((value) => typeof value === "number")) return "number";
  if (all((value) => typeof value === "boolean")) return "yesno";
  if (all((value) => typeof value === "string")) return "label";
  if (!all((value) => typeof value === "object")) return "mixed";
  const isPair = (list: PlainValue): boolean =>
    typeof list === "object" && list.length === 2 && list.every((item) => typeof item !== "object");
  return all(isPair) ? "pair" : "list";
}

function summaryOf(observation: Observation): OutputSummary {
  const margin = (statistic: Statistic): Interval | undefined => bounded(marginOf(statistic, observation, Z_95));
  const median = percentile(50n);
  return {
    mean: bestNumber({ is: "mean" }, observation),
    sd: bestNumber({ is: "sd" }, observation),
    median: bestNumber(median, observation)!,
    low: bestNumber(percentile(5n), observation)!,
    high: bestNumber(percentile(95n), observation)!,
    margins: observation.exact
      ? undefined
      : { mean: margin({ is: "mean" }), sd: margin({ is: "sd" }), median: margin(median) },
  };
}

export function outputResult(
  output: Pick<Output, "value" | "caption">,
  observation: Observation,
  labels: readonly string[],
): OutputResult {
  const { tally, exact, sample, agree } = observation;
  const naming = { tally, labels };
  const histogram = sample?.histogram;
  const margins = histogram ? rowMargins(sample) : [];
  const result = {
    exact: exact && { unresolved: exact.unresolved, counted: exact.counted, rows: exactRows(exact, naming) },
    simulated: !histogram
      ? null
      : {
          counted: sample.counted / sample.trials,
          rows: histogram.counts.map((count, at) => ({
            ...shownValue(histogram.values[at]!, naming),
            count,
            chance: count / sample.counted,
            ...margins[at]!,
          })),
        },
  };
  const values = ((result.exact ?? result.simulated)?.rows ?? []).map((row) => row.value);
  const shows = showsOf(values);
  const halves =
    output.value.kind === "list" && output.value.items.length === 2
      ? output.value.items.map((item) => textOf(item.span))
      : ["first", "second"];
  return {
    ...result,
    agree,
    roughness: observation.roughness,
    shows,
    caption: output.caption,
    given: tally.given,
    practised: isPractised(observation) || undefined,
    parts: shows === "pair" ? [halves[0]!, halves[1]!] : undefined,
    summary: shows === "number" && values.length > 0 ? summaryOf(observation) : undefined,
  };
}

/** The trials behind chances that are only simulated. Under practised play their number does not give the margin. */
export function trialsBehind({ exact, sample }: Observation): number | undefined {
  return exact || sample?.bySet.length ? undefined : sample?.counted;
}
