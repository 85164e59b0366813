// The served folder, and all that the page may do with it. Files go by ids, so no path of this machine reaches a link.
import { createHash } from "node:crypto";
import { existsSync, lstatSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import type { FileWanted } from "../../compile/index.js";
import { decode } from "../../source/decode.js";
import { fault } from "../../source/fault.js";
import { LIMITS } from "../../source/limits.js";
import { makeSource } from "../../source/span.js";
import type { PackedFile } from "../../workbench/protocol/analysis.js";
import {
  beside,
  COOKBOOK_ID,
  nameFault,
  OWN,
  SHIPPED_ID,
  titleIn,
  type Catalogue,
  type CatalogueEntry,
  type OpenedFile,
  type SaveRequest,
  type SaveResponse,
} from "../../workbench/storage/storage.js";
import { isInside, locate, readWhole, realPath, SHIPPED, writeWhole } from "../files.js";
import { analysesIn, analysisName, entriesOf, isAnalysis, shippedAnalyses } from "../shipped.js";

export const SHEET = /\.(?:csv|tsv|tab|txt|md|markdown|json|xlsx|xlsm|ods|html?|(?:ros|cat|gst)z?)$/i;
/** A folder such as a home directory is searched only so far. */
const [DEEPEST, MOST_FOLDERS] = [4, 300];

export const versionOf = (contents: Uint8Array | string): string =>
  createHash("sha256").update(contents).digest("hex").slice(0, 24);

const versionAt = (path: string, kind: FileWanted["kind"]): string | null =>
  lstatSync(path, { throwIfNoEntry: false }) ? versionOf(readWhole(path, kind).bytes) : null;

/** A folder and those within it, nearest first. Links are not followed. */
function foldersIn(top: string): string[] {
  const folders = [top];
  for (const folder of folders) {
    if (folders.length >= MOST_FOLDERS || relative(top, folder).split(sep).length >= DEEPEST) break;
    for (const entry of entriesOf(folder))
      if (entry.isDirectory() && !/^(?:\.|node_modules$)/.test(entry.name)) folders.push(join(folder, entry.name));
  }
  return folders.slice(0, MOST_FOLDERS);
}

export function shippedCatalogue(): Omit<Catalogue, "folder" | "own"> {
  const all = shippedAnalyses();
  const entries = (prefix: string, cookbook: boolean): CatalogueEntry[] =>
    all
      .filter((each) => each.cookbook === cookbook)
      .map(({ path, title, question }) => ({ id: prefix + basename(path), name: basename(path), title, question }));
  return { shipped: entries(SHIPPED_ID, false), cookbook: entries(COOKBOOK_ID, true) };
}

export class Folder {
  private readonly path: string;
  private readonly roots: readonly (readonly [prefix: string, path: string])[];

  constructor(path: string) {
    this.path = realPath(path);
    const own = [OWN, this.path] as const;
    const shipped = [SHIPPED_ID, realPath(SHIPPED)] as const;
    // Where one lies inside the other, the inner one owns its files, so Save cannot change an installed copy.
    this.roots = isInside(this.path, shipped[1]) ? [own, shipped] : [shipped, own];
  }

  /** The id of a file, which after links must be of the right kind and in the served folder or the shipped one. */
  idOf(path: string, kind: FileWanted["kind"] = "rules"): string {
    const real = realPath(path);
    const root = this.roots.find(([, folder]) => isInside(real, folder));
    if (!root) throw fault(undefined, `${basename(path)} is outside the served folder.`, "Copy it there.");
    if (!(kind === "rules" ? isAnalysis(real) : SHEET.test(real))) {
      const wanted =
        kind === "rules"
          ? "an .odds file"
          : "a sheet (.csv, .tsv, .txt, .md, .json, .html, .xlsx, .ods, .ros, .rosz, .cat or .catz)";
      throw fault(undefined, `${basename(path)} is not ${wanted}.`);
    }
    return root[0] + relative(root[1], real).replaceAll(sep, "/");
  }

  catalogue(): Catalogue {
    return {
      folder: { name: basename(this.path), key: versionOf(this.path) },
      own: foldersIn(this.path).flatMap((folder) => this.listed(folder)),
      ...shippedCatalogue(),
    };
  }

  open(id: string): OpenedFile {
    const path = this.pathOf(id);
    const [realId, { bytes }] = [this.idOf(path), readWhole(path, "rules")];
    return { id: realId, text: makeSource(id, decode(bytes)).text, version: versionOf(bytes) };
  }

  read(wanted: Required<FileWanted>): PackedFile {
    const path = locate({ ...wanted, namedBy: this.pathOf(wanted.namedBy) }, [this.path]);
    const id = this.idOf(path, wanted.kind);
    if (!existsSync(path)) {
      const mend = "Drop it on the page, or put it beside the analysis, in the served folder.";
      throw fault(undefined, `Cannot read ${wanted.path}: there is no such file.`, mend);
    }
    const bytes = Buffer.from(readWhole(path, wanted.kind).bytes).toString("base64");
    return { id, name: id.replace(OWN, ""), bytes };
  }

  has(id: string): boolean {
    return existsSync(this.pathOf(id));
  }

  /** It never waits, so two saves cannot both pass the check. */
  save({ id, text, version, attached = {}, onClash }: SaveRequest): SaveResponse {
    const path = this.writable(id, "rules");
    if (!existsSync(dirname(path))) throw fault(undefined, `There is no folder called ${basename(dirname(path))}.`);
    if (Buffer.byteLength(text) > LIMITS.sourceBytes)
      throw fault(undefined, "This analysis is over 1 MB, which is the limit.");
    const onDisk = versionAt(path, "rules");
    if (onDisk !== version && onDisk !== versionOf(text)) return { conflict: onDisk };
    const files = Object.entries(attached).map(([name, packed]) => {
      const kind = isAnalysis(name) ? "rules" : "sheet";
      const [place, bytes] = [this.writable(beside(id, name), kind), Buffer.from(packed, "base64")];
      if (place === path)
        throw fault(undefined, `This analysis uses a file called ${name}.`, "Save it under another name.");
      return { name, place, bytes, there: versionAt(place, kind) };
    });
    const clashes = files.filter(({ there, bytes }) => there !== null && there !== versionOf(bytes));
    if (clashes.length > 0 && !onClash) return { clashes: clashes.map(({ name }) => name) };
    for (const file of files)
      if (file.there === null || (onClash === "replace" && clashes.includes(file))) writeWhole(file.place, file.bytes);
    writeWhole(path, text);
    return { version: versionOf(text) };
  }

  private writable(id: string, kind: FileWanted["kind"]): string {
    const refusal = nameFault(id);
    const path = refusal ? undefined : realPath(this.pathOf(id));
    if (path && this.idOf(path, kind).startsWith(OWN)) return path;
    throw fault(
      undefined,
      `${refusal ?? ""} A file is saved in the served folder, under a plain name such as melee.odds.`.trim(),
    );
  }

  private pathOf(id: string): string {
    const root = this.roots.find(([prefix]) => id.startsWith(prefix));
    const path = root && join(root[1], id.slice(root[0].length));
    if (path && !id.includes("\0") && isInside(path, root[1])) return path;
    throw fault(undefined, "That file is outside the served folder.");
  }

  private listed(folder: string): CatalogueEntry[] {
    return (entriesOf(folder).length > 0 ? analysesIn(folder) : []).flatMap((path) => {
      try {
        const { id, text } = this.open(this.idOf(path));
        return id.startsWith(OWN)
          ? [{ id, name: id.slice(OWN.length), title: titleIn(text) ?? analysisName(path) }]
          : [];
      } catch {
        // A link that leads outside, or a file that cannot be read, is not offered.
        return [];
      }
    });
  }
}
