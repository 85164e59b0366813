import { readdirSync, readFileSync, type Dirent } from "node:fs";
import { basename, join } from "node:path";
import { questionIn, titleIn } from "../workbench/storage/storage.js";
import { SHIPPED } from "./files.js";

export interface Shipped {
  readonly name: string;
  readonly path: string;
  readonly cookbook: boolean;
  readonly title: string;
  readonly question?: string;
}

export const isAnalysis = (name: string): boolean => /\.odds$/i.test(name);
export const analysisName = (path: string): string => basename(path).replace(/\.odds$/i, "");

/** Empty for a folder that cannot be read. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The `.odds` files directly in a folder, in the same order on every machine. */
export function analysesIn(folder: string): string[] {
  const names = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => isAnalysis(entry.name) && !entry.isDirectory() && !entry.name.startsWith("."),
  );
  return names.map((entry) => join(folder, entry.name)).sort();
}

export function shippedAnalyses(): Shipped[] {
  return [SHIPPED, join(SHIPPED, "examples")].flatMap((folder) =>
    analysesIn(folder).map((path) => {
      const [name, text] = [analysisName(path), readFileSync(path, "utf8")];
      return { name, path, cookbook: folder !== SHIPPED, title: titleIn(text) ?? name, question: questionIn(text) };
    }),
  );
}
