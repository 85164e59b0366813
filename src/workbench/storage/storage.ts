// Where analyses are kept: in the folder that `serve` was started on, or in the browser itself.
import type { FileWanted } from "../../compile/index.js";
import type { Attached, PackedFile } from "../protocol/analysis.js";

const LONGEST_NAME = 200;

export interface CatalogueEntry {
  readonly id: string;
  /** Its path within its folder. */
  readonly name: string;
  readonly title: string;
  /** What it answers, where it says. */
  readonly question?: string;
}

export interface Catalogue {
  /** `key` tells apart folders that were served at one address. */
  readonly folder: { readonly name: string; readonly key: string };
  readonly own: readonly CatalogueEntry[];
  readonly shipped: readonly CatalogueEntry[];
  readonly cookbook: readonly CatalogueEntry[];
}

export interface OpenedFile {
  readonly id: string;
  readonly text: string;
  readonly version: string;
  readonly attached?: Attached;
}

export interface SaveRequest {
  readonly id: string;
  readonly text: string;
  /** The version that the text was edited from, or null for a file that should not exist yet. */
  readonly version: string | null;
  /** To be saved beside it. */
  readonly attached?: Attached;
  /** What to do where another file already has the name of one of those. */
  readonly onClash?: "replace" | "keep";
}

export type SaveResponse =
  /** `attached` are the files that stay with the analysis, having no folder to go to. */
  | { readonly version: string; readonly attached?: Attached }
  /** The version now stored, or null where the file has gone. */
  | { readonly conflict: string | null }
  | { readonly clashes: readonly string[] };

/** Each method throws an OddsError that says why not. */
export interface Storage {
  /** As in "Save in …". */
  place(catalogue: Catalogue): string;
  catalogue(): Promise<Catalogue>;
  open(id: string): Promise<OpenedFile>;
  read(wanted: Required<FileWanted>): Promise<PackedFile>;
  /** Whether a file that was saved under this id could be taken for another. */
  has(id: string): Promise<boolean>;
  save(request: SaveRequest): Promise<SaveResponse>;
  /** Where the designer has no other way to delete a file. */
  remove?(id: string): void;
}

/** How the ids of the designer's own files, and of the shipped ones, begin. */
export const [OWN, SHIPPED_ID] = ["folder/", "shipped/"];
export const COOKBOOK_ID = `${SHIPPED_ID}examples/`;

export const titleIn = (text: string): string | undefined => /^title +["“](.+)["”]/im.exec(text)?.[1];

/** The question that a file answers, which it may ask in a comment on its first line. */
export const questionIn = (text: string): string | undefined => /^# *(.+\?) *(?:\r?\n|$)/.exec(text)?.[1];

/** Why some system would refuse a path. */
export function nameFault(path: string): string | undefined {
  const [mark] = /[<>:"|?*\\\p{Cc}]/u.exec(path) ?? [];
  if (mark) return `A file's name cannot have ${/\p{Cc}/u.test(mark) ? "a control character" : mark} in it.`;
  if (/(?:^|\/)(?:\.|\/|(?:con|prn|aux|nul|com\d|lpt\d)\.)/i.test(path))
    return "That name is kept for the computer's own use.";
  return new TextEncoder().encode(path).length > LONGEST_NAME ? "That name is too long." : undefined;
}

export const isRules = (path: string): boolean => /\.odds$/i.test(path);

export const lastName = (path: string): string => path.replace(/^.*\//, "");

/** The path itself or, where that is taken, the first of roster-2.tsv, roster-3.tsv and so on that is not. */
export async function freePath(path: string, taken: (path: string) => boolean | Promise<boolean>): Promise<string> {
  for (let copy = 1; ; copy++) {
    const free = copy === 1 ? path : path.replace(/(\.[^./]*)?$/, `-${copy}$1`);
    if (!(await taken(free))) return free;
  }
}

/** The path of a file that another names. */
export function beside(naming: string, written: string): string {
  const parts = naming.split("/").slice(0, -1);
  for (const part of written.split(/[\\/]/)) {
    if (part === ".." && (parts.at(-1) ?? "..") !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}
