// An analysis and its files as one zip. Unzipped, it runs as it is. It is a stored format: later releases must read format 1.
import { strFromU8, strToU8, zipSync, type Unzipped } from "fflate";
import { fault, OddsError } from "../../source/fault.js";
import { LIMITS } from "../../source/limits.js";
import { listed } from "../../source/words.js";
import { partsOf } from "../../tables/formats/zip.js";
import { fromBase64, toBase64, type Analysis, type PageReader } from "../protocol/analysis.js";
import type { Incoming } from "../protocol/worker-messages.js";
import { attachedOf, filesNamedIn, namedFiles } from "../storage/named-files.js";
import { beside, isRules, lastName } from "../storage/storage.js";
import { isLinked, type Linked } from "./link.js";

/** Says which file is the analysis, and where its controls stood. A zip that was made by hand has none. */
const INDEX = "oddsmith.json";

interface Index extends Pick<Linked, "inputs" | "effort"> {
  readonly format: number;
  readonly main: string;
  /** For Compare tables, with the rules that they made. If the file has other rules now, it is those that open. */
  readonly compared?: Pick<Linked, "tables" | "text">;
}

export async function bundleOf(
  analysis: Analysis & Pick<Linked, "tables">,
  read: PageReader,
): Promise<{ name: string; bytes: Uint8Array<ArrayBuffer>; missing: readonly string[] }> {
  const { name, text, inputs, effort, attached, tables } = analysis;
  // Shipped rules go too, as another release may have changed them.
  const { found, missing } = await namedFiles(analysis, read, async () => true);
  const files = Object.entries({ ...attached, ...attachedOf(found) });
  // A file in a folder above the analysis must still be inside the zip.
  const depth = Math.max(0, ...files.map(([path]) => path.split("/").lastIndexOf("..") + 1));
  const main = "analysis/".repeat(depth) + lastName(name);
  const index: Index = { format: 1, main, inputs, effort, compared: tables && { tables, text } };
  const bytes = zipSync({
    ...Object.fromEntries(files.map(([path, packed]) => [beside(main, path), fromBase64(packed)])),
    [main]: strToU8(text),
    [INDEX]: strToU8(JSON.stringify(index, undefined, 2)),
  });
  return { name: `${name.replace(/\.odds$/i, "")}.zip`, bytes, missing };
}

/** The path by which one file would name another. */
function pathFrom(naming: string, path: string): string {
  const [from, to] = [naming.split("/").slice(0, -1), path.split("/")];
  while (from.length > 0 && to.length > 1 && from[0] === to[0]) for (const parts of [from, to]) parts.shift();
  return "../".repeat(from.length) + to.join("/");
}

function partsIn({ file, bytes }: Incoming): Unzipped {
  try {
    const parts = Object.entries(partsOf(bytes, "file"));
    return Object.fromEntries(parts.filter(([path]) => !/(?:^|\/)(?:__MACOSX\/|\.DS_Store$)|\/$/.test(path)));
  } catch (error) {
    if (error instanceof OddsError) throw error;
    throw fault(undefined, `${file} is damaged, perhaps cut short.`, "Ask for the whole of it again.");
  }
}

function indexIn(bytes: Uint8Array | undefined): Partial<Index> {
  try {
    return { ...(JSON.parse(strFromU8(bytes!)) as Partial<Index>) };
  } catch {
    // The analysis opens without it, with its own values.
    return {};
  }
}

/** The analysis in a zip, or undefined if the file is anything else. `textOf` decodes a file of rules. */
export async function unbundled(
  given: Incoming,
  textOf: (file: Incoming) => Promise<string>,
): Promise<Partial<Linked> | undefined> {
  const parts = /\.zip$/i.test(given.file) ? partsIn(given) : {};
  const rules = Object.keys(parts).filter((path) => isRules(path));
  if (rules.length === 0) return undefined;
  // Zipped again by hand, it may all be within a folder.
  const indexPath = Object.keys(parts).find((path) => lastName(path) === INDEX) ?? INDEX;
  const { format = 1, main: named, inputs = {}, effort, compared } = indexIn(parts[indexPath]);
  if (format > 1) throw fault(undefined, `${given.file} is from a newer Oddsmith than this one.`);
  const used = rules.flatMap((naming) =>
    filesNamedIn(strFromU8(parts[naming]!)).map(({ path }) => beside(naming, path)),
  );
  const indexed = rules.filter((path) => path === beside(indexPath, String(named)));
  const [main = rules[0]!, ...others] = indexed.length > 0 ? indexed : rules.filter((path) => !used.includes(path));
  if (others.length > 0)
    throw fault(
      undefined,
      `${given.file} holds several analyses: ${listed([main, ...others], "and", 5)}.`,
      "Unzip it, and open one of them with its sheets.",
    );
  if (parts[main]!.length > LIMITS.sourceBytes)
    throw fault(undefined, `${main} is over ${LIMITS.sourceBytes / 2 ** 20} MB, which is the limit.`);
  const files = Object.entries(parts).filter(([path]) => path !== main && path !== indexPath);
  const attached = files.map(([path, bytes]) => [pathFrom(main, path), toBase64(bytes)] as const);
  const contents = {
    name: lastName(main),
    text: await textOf({ file: main, bytes: parts[main]! }),
    attached: attached.length > 0 ? Object.fromEntries(attached) : undefined,
  };
  const whole = { ...contents, inputs, effort, tables: compared?.text === contents.text ? compared.tables : undefined };
  return isLinked({ ...whole, home: "" }) ? whole : contents;
}
