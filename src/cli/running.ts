// What `run`, `dice` and `table` share.
import { analyseTree } from "../analysis/analyse.js";
import type { Watching } from "../analysis/options.js";
import { diskReader } from "../node/files.js";
import { ThreadPool } from "../node/thread-pool.js";
import type { Watcher } from "../node/watch.js";
import type { Result } from "../result/result.js";
import type { File } from "../syntax/tree.js";
import { checkRoomFor, openPage, show, writeExports, writeReport } from "./deliver.js";
import { optionsOf, type Flags } from "./flags.js";
import { statusOf, stoppingAtPauses } from "./status.js";
import { printJson, withProgress } from "./terminal/console.js";

/** Runs an analysis with a progress bar. A watcher is told of each file that is read, and stops the run if one changes. */
export function analysed(
  file: File,
  id: string,
  helpers: ThreadPool,
  flags: Flags,
  watcher?: Watcher,
  watching?: Watching,
): Promise<Result> {
  const host = { id, helpers, whilePausing: stoppingAtPauses, reader: diskReader((read) => watcher?.add(read)) };
  return withProgress((onProgress) =>
    analyseTree(file, host, { ...optionsOf(flags), ...watching, onProgress, signal: watcher?.signal }),
  );
}

/** Runs an analysis that a command made up, as `dice` and `table` do. Its report is written only on request. */
export async function runSideBySide(
  file: File,
  about: Pick<Result, "madeBy" | "title"> & Partial<Result>,
  flags: Flags,
): Promise<number> {
  const { threads } = optionsOf(flags);
  const reported = (flags.out !== undefined || flags.open || flags.handout) && flags.report;
  if (reported) checkRoomFor([about.madeBy], flags);
  const helpers = new ThreadPool(threads);
  const found = await analysed(file, "", helpers, flags).finally(() => helpers.close());
  const result = { ...found, ...about, warnings: [...(about.warnings ?? []), ...found.warnings] };
  await show(result, flags);
  if (flags.json) printJson(result);
  const page = reported ? await writeReport(result, about.madeBy, flags) : undefined;
  await writeExports(result, about.madeBy, flags);
  if (flags.open) await openPage(page);
  return statusOf(result);
}
