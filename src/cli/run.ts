import { join } from "node:path";
import { analyseTree } from "../analysis/analyse.js";
import { checkOptions } from "../analysis/options.js";
import type { Result } from "../analysis/result.js";
import { diskReader } from "../node/files.js";
import { openAnalysis } from "../node/library.js";
import { Pool } from "../node/pool.js";
import { analysisName } from "../node/shipped.js";
import { OddsError } from "../source/fault.js";
import { complain, print, printJson, STATUS } from "./console.js";
import { DEFAULT_OUT, save, show, statusOf, writeReport } from "./deliver.js";
import { optionsOf, type Flags } from "./flags.js";
import { withProgress } from "./progress.js";
import { allFilesMeant } from "./targets.js";

/** A name for each report, different from the others and from the index even where letter case is ignored. */
function reportNames(paths: readonly string[], several: boolean): string[] {
  const taken = new Set(several ? ["index"] : []);
  const own = new Set(paths.map((path) => analysisName(path).toLowerCase()));
  return paths.map((path) => {
    let name = analysisName(path);
    for (let copy = 2; taken.has(name.toLowerCase()) || (copy > 2 && own.has(name.toLowerCase())); copy++)
      name = `${analysisName(path)}-${copy}`;
    taken.add(name.toLowerCase());
    return name;
  });
}

/** Among several files, a fault with no place of its own must say which it came from. */
export function inFile(error: unknown, file: string): unknown {
  return error instanceof OddsError && !error.file && !error.reason.includes(file)
    ? new OddsError({ file, reason: error.reason, mend: error.mend })
    : error;
}

export async function run(targets: string[], flags: Flags): Promise<number> {
  const options = optionsOf(flags);
  checkOptions(options);
  let status: number = STATUS.done;
  const note = (error: unknown): void => void (status = Math.max(status, complain(error)));
  const paths = allFilesMeant(targets, note);
  const several = targets.length > 1 || paths.length > 1;
  const names = reportNames(paths, several);
  const [results, reports] = [[] as Result[], [] as { file: string; result: Result }[]];
  const helpers = new Pool(options.threads);
  for (const [at, path] of paths.entries()) {
    try {
      const { file, id } = openAnalysis(path);
      const result = await withProgress((onProgress) =>
        analyseTree(file, { id, reader: diskReader(), helpers }, { ...options, onProgress }),
      );
      if (results.push(result) > 1 && !flags.json) print("");
      status = Math.max(status, statusOf(result));
      await show(result, flags);
      if (!flags.report) continue;
      await writeReport(result, names[at]!, flags);
      reports.push({ file: `${names[at]}.html`, result });
    } catch (error) {
      note(several ? inFile(error, path) : error);
    }
  }
  await helpers.close();
  if (flags.json && results.length > 0) printJson(several ? results : results[0]);
  if (several && reports.length > 0) {
    const { renderIndex } = await import("../report/render.js");
    if (!flags.json) print("");
    save("Index of the reports", join(flags.out ?? DEFAULT_OUT, "index.html"), renderIndex(reports), flags);
  }
  return status;
}
