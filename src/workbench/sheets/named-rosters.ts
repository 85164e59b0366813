// The rosters that an analysis reads, by its own `data` lines and those of the files that it uses.
import { strFromU8, strToU8 } from "fflate";
import { splitPick } from "../../tables/pick.js";
import type { Linked } from "../documents/link.js";
import { fromBase64, toBase64, type Attached, type PageReader } from "../protocol/analysis.js";
import type { GridJob } from "../protocol/worker-messages.js";
import { attachedOf, namedFiles, type Edit } from "../storage/named-files.js";
import { beside, isRules, SHIPPED_ID } from "../storage/storage.js";

interface DataLine {
  readonly name: string;
  /** What is between its quotes, and where that starts. */
  readonly written: string;
  readonly at: number;
  readonly by?: string;
}

export interface NamedRoster extends DataLine {
  /** The path of the used file that has the line, or "" for the analysis itself. */
  readonly naming: string;
  readonly path: string;
  readonly pick?: string;
  /** Its file, in base 64. */
  readonly bytes: string;
  /** The text of all the rules. */
  readonly rules: string;
  /** What must be attached along with it, as a used file that is in storage reads only what is in storage. */
  readonly brings: Attached;
}

const DATA =
  /^([ \t]*data[ \t]+([^\s"“]+)[ \t]+from[ \t]*["“])([^"”\n]+)["”](?:[ \t]*by[ \t]*(?:["“]([^"”\n]+)["”]|([^\s#]+)))?/gim;

/** Found in the text and not by the parser, as a fault in a rule must not close its sheets. */
export const dataLinesIn = (text: string): DataLine[] =>
  [...text.matchAll(DATA)].map(({ 1: lead, 2: name, 3: written, 4: heading, 5: field, index }) => ({
    name: name!,
    written: written!,
    at: index + lead!.length,
    by: heading ?? field,
  }));

const textOf = (bytes: string): string => strFromU8(fromBase64(bytes));

export async function namedRosters(contents: Linked, read: PageReader): Promise<NamedRoster[]> {
  const { found } = await namedFiles(contents, read, () => Promise.resolve(true));
  const used = [...found].flatMap(([path, { bytes }]) => (isRules(path) ? [[path, textOf(bytes)] as const] : []));
  const texts = [["", contents.text] as const, ...used];
  const rules = texts.map(([, text]) => text).join("\n");
  const brought = attachedOf([...found].filter(([path, { id }]) => isRules(path) || id.startsWith(SHIPPED_ID)));
  return texts.flatMap(([naming, text]) =>
    dataLinesIn(text).flatMap((line) => {
      const [file, pick] = splitPick(line.written);
      const [path, brings] = [beside(naming, file), naming === "" ? {} : brought];
      const bytes = found.get(path)?.bytes;
      return bytes === undefined ? [] : { ...line, naming, path, pick, bytes, rules, brings };
    }),
  );
}

export const gridJob = ({ path, bytes, pick, by, rules }: NamedRoster): GridJob => ({
  kind: "grid",
  file: path,
  bytes: fromBase64(bytes),
  pick,
  by,
  rules,
});

/** What makes a roster's line name another file: an edit to the analysis, or a changed copy of the file that it uses. */
export function redirection(
  { text, attached }: Linked,
  { name, naming, brings }: NamedRoster,
  written: string,
): { edit?: Edit; files: Attached } {
  const files = { ...brings, ...attached };
  const source = naming === "" ? text : textOf(files[naming]!);
  const line = dataLinesIn(source).find((each) => each.name === name);
  if (!line) throw new Error(`The analysis no longer has a roster called ${name}.`);
  const [from, to] = [line.at, line.at + line.written.length];
  if (naming === "") return { edit: { from, to, insert: written }, files };
  return { files: { ...files, [naming]: toBase64(strToU8(source.slice(0, from) + written + source.slice(to))) } };
}
