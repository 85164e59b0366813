// The files that an analysis names: finding them, among those attached to it and then in storage, and naming new ones.
import { strFromU8, strToU8 } from "fflate";
import type { FileWanted } from "../../compile/index.js";
import { fault } from "../../source/fault.js";
import { fold } from "../../source/words.js";
import { splitPick } from "../../tables/pick.js";
import type { Linked } from "../documents/link.js";
import {
  fromBase64,
  toBase64,
  type Analysis,
  type Attached,
  type PackedFile,
  type PageReader,
} from "../protocol/analysis.js";
import { beside, freePath, isRules, lastName, OWN, SHIPPED_ID, type Storage } from "./storage.js";

const ATTACHED_ID = "attached/";

export function readerFor(storage: Storage): PageReader {
  return async ({ home, attached = {} }, { path, kind, namedBy }) => {
    if (namedBy === undefined) throw fault(undefined, "In the workbench, a sheet is named in the analysis itself.");
    const naming =
      namedBy === home ? "" : namedBy.startsWith(ATTACHED_ID) ? namedBy.slice(ATTACHED_ID.length) : undefined;
    if (naming === undefined) return storage.read({ path, kind, namedBy });
    const name = beside(naming, path);
    if (Object.hasOwn(attached, name)) return { id: ATTACHED_ID + name, name, bytes: attached[name]! };
    return storage.read({ path: naming === "" ? path : name, kind, namedBy: home });
  };
}

const NAMING = /(?:^[ \t]*(use)|\bfrom)[ \t]*["“]([^"”\n]+\.[^"”\n]+)["”]/gim;

/** Found in the text and not by the parser, so that a rule with a fault in it still keeps its files. */
export function filesNamedIn(text: string): Omit<FileWanted, "namedBy">[] {
  const named = text.replace(/^\s*#.*/gm, "").matchAll(NAMING);
  return [...named].map(([, use, path]) => ({ kind: use ? "rules" : "sheet", path: splitPick(path!)[0] }));
}

/** The edits that make a text, whose own path is `naming`, follow some files to new names in the same folders. */
export function renamings(text: string, naming: string, renamed: ReadonlyMap<string, string>): Edit[] {
  return [...text.matchAll(NAMING)].flatMap(({ 0: whole, 2: quoted, index }) => {
    const [written] = splitPick(quoted!);
    const path = beside(naming, written);
    const to = index + whole.length - 1 - quoted!.length + written.length;
    return renamed.has(path) ? { from: to - lastName(path).length, to, insert: lastName(renamed.get(path)!) } : [];
  });
}

export interface Edit {
  readonly from: number;
  readonly to: number;
  readonly insert: string;
}

interface NamedFiles {
  /** By their paths from the analysis. Shipped rules are left out, as they are found from anywhere. */
  readonly found: ReadonlyMap<string, PackedFile>;
  readonly missing: readonly string[];
}

/** `hidden` tells where another file of that path would be found in place of a shipped rule, which then counts too. */
export async function namedFiles(
  analysis: Analysis,
  read: PageReader,
  hidden?: (path: string) => Promise<boolean>,
): Promise<NamedFiles> {
  const [found, missing] = [new Map<string, PackedFile>(), new Set<string>()];
  const waiting = [{ text: analysis.text, id: analysis.home, path: "" }];
  for (const naming of waiting)
    for (const wanted of filesNamedIn(naming.text)) {
      const path = beside(naming.path, wanted.path);
      if (found.has(path)) continue;
      const file = await read(analysis, { ...wanted, namedBy: naming.id }).catch(() => void missing.add(path));
      if (!file || (wanted.kind === "rules" && file.id.startsWith(SHIPPED_ID) && !(await hidden?.(path)))) continue;
      found.set(path, file);
      if (wanted.kind === "rules") waiting.push({ text: strFromU8(fromBase64(file.bytes)), id: file.id, path });
    }
  return { found, missing: [...missing] };
}

export const attachedOf = (files: Iterable<readonly [string, PackedFile]>): Attached =>
  Object.fromEntries([...files].map(([path, { bytes }]) => [path, bytes]));

/** A file keeps its name unless the analysis has another by it. A name that we `madeUp` avoids stored files too. */
export function freeName(
  storage: Storage,
  { home = OWN, text = "", attached = {} }: Partial<Linked>,
  file: string,
  madeUp: boolean,
): Promise<string> {
  const used = [...filesNamedIn(text).map(({ path }) => path), ...Object.keys(attached)].map(fold);
  // With the server stopped, a clash is left for Save to settle.
  const stored = (name: string): Promise<boolean> =>
    storage.has(beside(home.startsWith(OWN) ? home : OWN, name)).catch(() => false);
  return freePath(file, (name) => used.includes(fold(name)) || (madeUp && stored(name)));
}

/** A copy to attach, or undefined if the same file is already beside the analysis: a copy would hide later changes. */
export async function copyOf(
  storage: Storage,
  { home }: Linked,
  path: string,
  bytes: Uint8Array,
): Promise<string | undefined> {
  const [packed, kind] = [toBase64(bytes), isRules(path) ? "rules" : "sheet"] as const;
  const stored = await storage.read({ path, kind, namedBy: home }).catch(() => undefined);
  return stored?.id === beside(home, path) && stored.bytes === packed ? undefined : packed;
}

export interface Renamed {
  /** New paths by old. */
  readonly paths: ReadonlyMap<string, string>;
  readonly attached: Attached;
}

/** The rules among the files follow the new names. The analysis itself is left to the caller. */
export async function renamedApart(
  attached: Attached,
  clashes: readonly string[],
  stored: (path: string) => Promise<boolean>,
): Promise<Renamed> {
  const paths = new Map<string, string>();
  const taken = (path: string): boolean | Promise<boolean> =>
    Object.hasOwn(attached, path) || [...paths.values()].includes(path) || stored(path);
  for (const path of clashes) paths.set(path, await freePath(path, taken));
  const following = (path: string, bytes: string): string => {
    const text = isRules(path) ? strFromU8(fromBase64(bytes)) : "";
    const edits = renamings(text, path, paths);
    const edited = edits.reduceRight(
      (rest, { from, to, insert }) => rest.slice(0, from) + insert + rest.slice(to),
      text,
    );
    return edits.length > 0 ? toBase64(strToU8(edited)) : bytes;
  };
  const files = Object.entries(attached).map(
    ([path, bytes]) => [paths.get(path) ?? path, following(path, bytes)] as const,
  );
  return { paths, attached: Object.fromEntries(files) };
}
