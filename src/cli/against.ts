// --against: finds what to set each analysis against, in a file that --json wrote or by running another analysis.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileFault } from "../node/files.js";
import { changeSections } from "../report/changes/index.js";
import { against } from "../result/against.js";
import type { Result } from "../result/result.js";
import type { Baseline } from "../result/same-study.js";
import { decode } from "../source/decode.js";
import { fault } from "../source/fault.js";
import { otherAnalyses, type Batch, type EarlierFor } from "./against-analyses.js";
import { kindOfPath } from "./paths.js";

/** For one batch, gives a way to set each of its results, in order, against the earlier one that goes with it. */
export type Comparer = (
  batch: Batch,
) => (result: Result, path: string) => Promise<{ result: Result; earlier?: Baseline }>;

/** The results in a file that `--json` wrote. */
function readResults(file: string): Result[] {
  const refuse = (reason: string): Error =>
    fault(
      undefined,
      `${file} ${reason}.`,
      "Name an .odds file, or a result from oddsmith run FILE --json > before.json.",
    );
  let [text, parsed]: [string, unknown] = ["", undefined];
  try {
    // Windows PowerShell saves redirected output as UTF-16.
    text = decode(readFileSync(file));
  } catch (error) {
    throw fileFault("read", file, error);
  }
  try {
    parsed = JSON.parse(text);
  } catch {
    throw refuse("is not JSON");
  }
  const results = [parsed].flat() as Result[];
  const formats = results.map((result): unknown => (result as Partial<Result> | null)?.format);
  if (formats.some((format) => typeof format === "number" && format > 1))
    throw fault(undefined, `${file} is from a newer Oddsmith than this one.`);
  try {
    const isResult = (result: Result): boolean => result.format === 1 && changeSections(result, result).length > 0;
    if (results.length > 0 && results.every(isResult)) return results;
  } catch {
    // It has the right format number, but not the shape.
  }
  throw refuse("is not an Oddsmith result");
}

/** Analyses that share a title are paired in order. */
function storedResults(stored: readonly Result[], { several }: Batch): EarlierFor {
  const left = [...stored];
  return async ({ title }) => {
    const at = stored.length === 1 && !several ? 0 : left.findIndex((each) => each.title === title);
    return at < 0 ? undefined : left.splice(at, 1)[0];
  };
}

/** A stored result is read once. Other analyses are found and run afresh for each batch, as they may be edited too. */
export function comparerFor(target: string): Comparer {
  const isStored = kindOfPath(target) === "file" ? !/\.odds$/i.test(target) : /\.json$/i.test(target);
  const stored = isStored ? readResults(target) : undefined;
  return (batch) => {
    const earlierFor = stored ? storedResults(stored, batch) : otherAnalyses(target, batch);
    return async (result, path) => {
      const earlier = await earlierFor(result, path);
      if (earlier)
        return { result: { ...result, against: against(earlier, result) }, earlier: { ...earlier, chosen: true } };
      const warning = `${basename(target)} has no result titled "${result.title}" to set this against.`;
      return { result: { ...result, warnings: [...result.warnings, warning] } };
    };
  };
}
