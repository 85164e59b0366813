import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

function findRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

/** The package's own folder, whether this runs from the source or from the build. */
export const ROOT = findRoot();
export const SHIPPED = join(ROOT, "analyses");
export const BUILT = join(ROOT, "dist");

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** A path as a message shows it: from the working folder, where it lies inside. */
export function shownPath(path: string): string {
  return isAbsolute(path) && isInside(path, process.cwd()) ? relative(process.cwd(), path) || "." : path;
}
