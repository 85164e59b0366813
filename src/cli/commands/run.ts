import { checkOptions } from "../../analysis/options.js";
import { analysisName } from "../../node/shipped.js";
import { ThreadPool } from "../../node/thread-pool.js";
import { Watcher } from "../../node/watch.js";
import type { Result } from "../../result/result.js";
import type { Comparer } from "../against.js";
import { checkRoomFor, openPage, savePage, show, workbenchBeside, writeExports, writeReport } from "../deliver.js";
import { optionsOf, type Flags } from "../flags.js";
import { allFilesMeant, withAnalysis } from "../paths.js";
import { analysed } from "../running.js";
import { complain, STATUS, statusOf, stoppingAtPauses } from "../status.js";
import { keepingFigures } from "../stopping.js";
import { print, printJson, remark } from "../terminal/console.js";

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

interface Outcome {
  status: number;
  /** The report, or the index of several. */
  page?: string;
}

/** Runs every file once. A fault in one does not stop the others. */
async function runAll(
  targets: readonly string[],
  flags: Flags,
  comparer: Comparer | undefined,
  watcher?: Watcher,
): Promise<Outcome> {
  const outcome: Outcome = { status: STATUS.done };
  const note = (error: unknown): void => void (outcome.status = Math.max(outcome.status, complain(error)));
  const paths = allFilesMeant(targets, note);
  const several = targets.length > 1 || paths.length > 1;
  const names = reportNames(paths, several);
  for (const path of [...paths, ...targets.flatMap((target) => [target, `${target}.odds`])]) watcher?.add(path);
  const helpers = new ThreadPool(optionsOf(flags).threads);
  let compare: ReturnType<Comparer> | undefined;
  try {
    if (flags.report) checkRoomFor(several ? [...names, "index"] : names, flags);
    compare = comparer?.({ flags, several, helpers, watcher });
  } catch (error) {
    note(error);
    await helpers.close();
    return outcome;
  }
  const results: Result[] = [];
  const reports: { file: string; result: Result }[] = [];
  for (const [at, path] of paths.entries())
    await withAnalysis(path, several, async ({ file, id }) => {
      const { result, earlier } = await keepingFigures(
        { path, file },
        flags,
        results,
        async ({ keep, ...watching }) => {
          const found = await analysed(file, id, helpers, flags, watcher, watching);
          if (!compare) return { result: found, earlier: undefined };
          await keep({ result: found, missing: [`What changed from ${flags.against}`] });
          return compare(found, path);
        },
      );
      if (results.push(result) > 1 && !flags.json) print("");
      const status = await statusOf(result);
      outcome.status = Math.max(outcome.status, status);
      await show(result, flags, earlier);
      if (flags.report) {
        outcome.page = await writeReport(result, names[at]!, flags, { indexed: several, path, earlier });
        reports.push({ file: `${names[at]}.html`, result });
      }
      await writeExports(result, names[at]!, flags, earlier);
    }).catch((error: unknown) => watcher?.signal.aborted || note(error));
  await helpers.close();
  if (watcher?.signal.aborted) return outcome;
  if (flags.json && results.length > 0) printJson(several ? results : results[0]);
  if (!several || reports.length === 0) return outcome;
  const { renderIndex } = await import("../../report/html/index-page.js");
  if (!flags.json) print("");
  return {
    ...outcome,
    page: await savePage("Index of the reports", "index", renderIndex(reports, workbenchBeside(flags)), flags),
  };
}

export async function main(targets: string[], flags: Flags): Promise<number> {
  checkOptions(optionsOf(flags));
  const comparer = flags.against === undefined ? undefined : (await import("../against.js")).comparerFor(flags.against);
  for (let toOpen = flags.open; ;) {
    const watcher = flags.watch ? new Watcher() : undefined;
    const batch = await runAll(targets, flags, comparer, watcher);
    if (toOpen && (batch.page ?? batch.status < STATUS.fault)) {
      await openPage(batch.page);
      toOpen = false;
    }
    if (!watcher) return batch.status;
    if (!watcher.signal.aborted) remark("Watching for changes. Ctrl-C stops.");
    await stoppingAtPauses(() => watcher.changed);
    remark("\nA file changed: running again.");
  }
}
