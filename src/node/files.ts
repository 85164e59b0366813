// Finds, reads and writes files, and turns what goes wrong into faults.
import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { FileRead, FileWanted, Reader } from "../compile/index.js";
import { fault, type OddsError } from "../source/fault.js";
import { LIMITS } from "../source/limits.js";

function findRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

/** The package's own folder, whether this runs from the source or from the build. */
const ROOT = findRoot();
export const SHIPPED = join(ROOT, "analyses");
export const DOCS = join(ROOT, "docs");
export const BUILT = join(ROOT, "dist");

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** A path as a message shows it: from the working folder, where it lies inside. */
export function shownPath(path: string): string {
  return isAbsolute(path) && isInside(path, process.cwd()) ? relative(process.cwd(), path) || "." : path;
}

const CAUSES: ReadonlyMap<unknown, string> = new Map([
  ["ENOENT", "there is no such file or folder"],
  ["ENOTDIR", "a file stands where a folder should be"],
  ["EEXIST", "a file of that name is in the way"],
  ["EISDIR", "it is a folder"],
  ["EACCES", "permission is denied"],
  ["EPERM", "permission is denied"],
  ["EROFS", "the folder is read-only"],
  ["ENOSPC", "the disk is full"],
  ["EDQUOT", "the disk is full"],
  ["EFBIG", "the disk has no room for it"],
  ["EBUSY", "another program has it open"],
  ["ELOOP", "its links go round in a circle"],
  ["ENAMETOOLONG", "the name is too long"],
]);

export const codeOf = (error: unknown): unknown => (error instanceof Error && "code" in error ? error.code : undefined);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const fileFault = (verb: string, path: string, error: unknown): OddsError =>
  fault(undefined, `Cannot ${verb} ${shownPath(path)}: ${CAUSES.get(codeOf(error)) ?? messageOf(error)}.`);

const sheetsRead = new Set<string>();

/** Whether a file is one of the designer's sheets that this process has read. */
export const wasReadAsSheet = (path: string): boolean => sheetsRead.has(realPath(path));

export function readWhole(path: string, kind: FileWanted["kind"]): FileRead {
  const most = kind === "rules" ? LIMITS.sourceBytes : LIMITS.sheetBytes;
  try {
    const stats = statSync(path);
    // A pipe or a device could be read for ever.
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder" : "it is not an ordinary file");
    if (stats.size > most) throw new Error(`it is over ${most / 2 ** 20} MB, which is the limit`);
    const id = realpathSync(path);
    if (kind === "sheet") sheetsRead.add(id);
    return { id, name: shownPath(path), bytes: readFileSync(path) };
  } catch (error) {
    throw fileFault("read", path, error);
  }
}

/** Where a path leads after links, as far as it exists. */
export function realPath(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}

/** Finds a file that an analysis names. It must lie in the naming file's folder, one of `folders`, or the shipped analyses. */
export function locate({ path, kind, namedBy }: FileWanted, folders: readonly string[]): string {
  if (namedBy === undefined) return resolve(path);
  // A file written on Windows may name its neighbours with backslashes.
  const written = path.replaceAll("\\", "/");
  const beside = resolve(dirname(namedBy), written);
  const shipped =
    kind === "rules" && !isAbsolute(written)
      ? [SHIPPED, join(SHIPPED, "examples")].map((folder) => join(folder, written))
      : [];
  const found = [beside, ...shipped].find((candidate) => existsSync(candidate)) ?? beside;
  if ([dirname(namedBy), ...folders, SHIPPED].some((folder) => isInside(realPath(found), realPath(folder))))
    return found;
  const reason = `"${path}" is outside the folders that an analysis may read: its own, the working folder and the shipped analyses.`;
  throw fault(undefined, reason, "Copy the file to one of them.");
}

/** Reads files from disk, telling `onRead` of each, even one that is missing. */
export function diskReader(onRead?: (path: string, wanted: FileWanted) => void): Reader {
  return async (wanted) => {
    const path = locate(wanted, [process.cwd()]);
    onRead?.(path, wanted);
    return readWhole(path, wanted.kind);
  };
}

/**
 * Writes a file whole or not at all. It never waits, so a handler of Ctrl-C cannot run in the middle and leave the
 * draft behind.
 */
export function writeWhole(path: string, contents: string | Uint8Array): void {
  const draft = join(dirname(path), `.oddsmith-${process.pid}.tmp`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, contents, { flush: true });
    renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft, { force: true });
    throw fileFault("write", path, error);
  }
}
