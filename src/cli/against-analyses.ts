// --against another analysis, or a folder of them: which one goes with which, and how it is run.
import { check } from "../analysis/analyse.js";
import { diskReader, realPath } from "../node/files.js";
import { openAnalysis } from "../node/library.js";
import { analysisName } from "../node/shipped.js";
import type { ThreadPool } from "../node/thread-pool.js";
import type { Watcher } from "../node/watch.js";
import type { Result } from "../result/result.js";
import { sameStudy } from "../result/same-study.js";
import { OddsError } from "../source/fault.js";
import { fold } from "../source/words.js";
import { optionsOf, type Flags } from "./flags.js";
import { filesMeant, kindOfPath, withAnalysis } from "./paths.js";
import { analysed } from "./running.js";
import { warn } from "./terminal/console.js";

/** One run of all the analyses that the command names. */
export interface Batch {
  readonly flags: Flags;
  readonly several: boolean;
  readonly helpers: ThreadPool;
  readonly watcher?: Watcher;
}

/** Gives the earlier result for the one that the analysis at `path` gave, if there is one. */
export type EarlierFor = (result: Result, path: string) => Promise<Result | undefined>;

/** The settings that the other file will take. An edit may have added an input, or widened its range. */
async function fittingSettings(path: string, flags: Flags): Promise<readonly string[]> {
  const { file, id } = openAnalysis(path);
  // A fault in a setting has no place in the file. Any other is left for the run to report.
  const refusal = (set: readonly string[]): Promise<string | undefined> =>
    check(file, { id, reader: diskReader() }, optionsOf({ ...flags, set })).then(
      () => undefined,
      (error: unknown) => (error instanceof OddsError && error.file === undefined ? error.reason : undefined),
    );
  if (!flags.set || !(await refusal(flags.set))) return flags.set ?? [];
  const kept: string[] = [];
  for (const setting of flags.set) {
    const reason = await refusal([...kept, setting]);
    if (reason) warn(`${path} is run without --set ${setting}. ${reason}`);
    else kept.push(setting);
  }
  return kept;
}

/** Both get the same settings, so that the edit alone is measured. Against itself, the settings are the edit. */
async function runOther(path: string, itself: boolean, { flags, helpers, watcher }: Batch): Promise<Result> {
  const set = itself ? [] : await fittingSettings(path, flags);
  return withAnalysis(path, true, ({ file, id }) => analysed(file, id, helpers, { ...flags, set }, watcher));
}

function hasTitle(path: string, title: string): boolean {
  try {
    return openAnalysis(path).file.items.some((item) => item.kind === "title" && item.text === title);
  } catch (error) {
    // A fault in a file that is not wanted must not stop the rest.
    if (error instanceof OddsError) return false;
    throw error;
  }
}

export function otherAnalyses(target: string, batch: Batch): EarlierFor {
  for (const path of [target, `${target}.odds`]) batch.watcher?.add(path);
  const others = filesMeant(target);
  for (const path of others) batch.watcher?.add(path);
  const inFolder = kindOfPath(target) === "folder" && others[0] !== `${target}.odds`;
  const runs = new Map<string, Promise<Result>>();
  return async (result, path) => {
    const namesake = others.find((each) => fold(analysisName(each)) === fold(analysisName(path)));
    const other = inFolder ? (namesake ?? others.find((each) => hasTitle(each, result.title))) : others[0];
    if (other === undefined) return undefined;
    const itself = realPath(other) === realPath(path);
    const key = JSON.stringify([other, itself]);
    if (!runs.has(key)) runs.set(key, runOther(other, itself, batch));
    const earlier = await runs.get(key)!;
    // One file may be the baseline for several variants, but not for whatever else is in their folder.
    return inFolder || !batch.several || namesake || sameStudy(earlier, result) ? earlier : undefined;
  };
}
