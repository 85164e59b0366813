// Finds and opens the analyses that a command's arguments name.
import { statSync } from "node:fs";
import { fileFault, realPath } from "../node/files.js";
import { openAnalysis } from "../node/library.js";
import { analysesIn, analysisName, shippedAnalyses, type Shipped } from "../node/shipped.js";
import { fault, faultData, OddsError } from "../source/fault.js";
import { fold, nearest } from "../source/words.js";

export function kindOfPath(path: string): "folder" | "file" | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && (stats.isDirectory() ? "folder" : "file");
  } catch (error) {
    throw fileFault("read", path, error);
  }
}

export function shippedNamed(name: string, what: string): Shipped {
  const all = shippedAnalyses();
  const wanted = fold(name).replace(/^examples[\\/]|\.odds$/g, "");
  const found = all.find((shipped) => shipped.name === wanted);
  if (found) return found;
  const names = all.map((shipped) => shipped.name);
  const near = nearest(analysisName(name), names);
  const mend = near ? `Did you mean "${near}"?` : "See the shipped analyses with oddsmith list.";
  throw fault(undefined, `There is no ${what} called "${name}".`, mend);
}

/** The files meant by a file, a folder or the name of a shipped analysis. The user's own come first. */
export function filesMeant(target: string): string[] {
  const kind = kindOfPath(target);
  if (kind === "file") return [target];
  const files = kind === "folder" ? analysesIn(target) : [];
  if (files.length > 0) return files;
  if (kindOfPath(`${target}.odds`) === "file") return [`${target}.odds`];
  if (kind === "folder") throw fault(undefined, `The folder ${target} has no .odds files in it.`);
  if (/\.odds$/i.test(target)) throw fault(undefined, `Cannot read ${target}: there is no such file.`);
  return [shippedNamed(target, "file, folder or shipped analysis").path];
}

/** The files meant by several targets, each once. A target that means nothing is reported, and the rest go on. */
export function allFilesMeant(targets: readonly string[], onFault: (error: unknown) => void): string[] {
  const files = new Map<string, string>();
  for (const target of targets) {
    try {
      for (const file of filesMeant(target)) if (!files.has(realPath(file))) files.set(realPath(file), file);
    } catch (error) {
      onFault(error);
    }
  }
  return [...files.values()];
}

/** Opens an analysis and works on it. Among several, a later fault with no file of its own is given this one. */
export async function withAnalysis<T>(
  path: string,
  several: boolean,
  work: (opened: ReturnType<typeof openAnalysis>) => Promise<T>,
): Promise<T> {
  // A fault in opening the file names it already.
  const opened = openAnalysis(path);
  try {
    return await work(opened);
  } catch (error) {
    if (!several || !(error instanceof OddsError) || error.file) throw error;
    throw new OddsError({ ...faultData(error), file: path });
  }
}
