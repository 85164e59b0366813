// The report as one offline page with live inputs: the workbench's own worker, the analysis and what it reads of its files.
import { load, type Reader } from "../../compile/index.js";
import { withOnlyFindings } from "../../report/changes/packing.js";
import { withOnlyReadColumns } from "../../report/html/handout.js";
import { INDEX_LINK, pageHead } from "../../report/html/page.js";
import { REPORT_CSS } from "../../report/html/style.js";
import { reportSections } from "../../report/sections/index.js";
import type { Result } from "../../result/result.js";
import type { Baseline } from "../../result/same-study.js";
import { decode } from "../../source/decode.js";
import { baseName } from "../../source/span.js";
import { fold } from "../../source/words.js";
import type { File } from "../../syntax/tree.js";
import { extractOf, withColumns, type Reading } from "../../tables/extract.js";
import { splitPick } from "../../tables/pick.js";
import { toBase64, wantedKey, type Analysis, type PackedFile, type PackedFiles } from "../protocol/analysis.js";
import { packedScript, packing, POLICY, unpacking, type OfflineParts } from "../protocol/packed.js";
import { liveSection } from "./live-section.js";

/** An analysis, and how to read the files that it names. */
interface Opened {
  readonly file: File;
  readonly id: string;
  readonly reader: Reader;
}

/** A reading with only the columns that the analysis uses. For a log, those are the ones that an audit read. */
function cutDown(reading: Reading, { questions }: Result): Reading {
  const { found } = reading;
  if (!("sheet" in found)) return reading;
  const audits = questions.filter((question) => question.kind === "audit");
  const isAudited = (heading: string): boolean =>
    heading !== "" &&
    audits.some(
      ({ file, unusedColumns }) => baseName(file) === baseName(reading.file) && !unusedColumns.includes(heading),
    );
  const sheet = withColumns(found.sheet, ({ unread, heading }) => (reading.isLog ? isAudited(heading) : !unread));
  return { ...reading, found: { ...found, sheet } };
}

/** Files go by numbers and bare names, so that the page holds no path of its author's machine. */
async function pack(
  { file, id, reader: source }: Opened,
  result: Result,
): Promise<[Analysis & { files: PackedFiles }, Result]> {
  const ids = [id];
  const numbered = (real: string): string => String(ids.includes(real) ? ids.indexOf(real) : ids.push(real) - 1);
  // Two files of one name, from different folders, must still be told apart.
  const bare = new Map<string, string>();
  const otherFiles = Object.entries(result.otherFiles).map(([name, written]): [string, string] => {
    const [sheet] = splitPick(written);
    const clashes = [...bare.values()].includes(baseName(sheet));
    if (!bare.has(sheet)) bare.set(sheet, `${clashes ? `${name}-` : ""}${baseName(sheet)}`);
    return [name, bare.get(sheet)! + written.slice(sheet.length)];
  });
  const [files, names] = [{} as Record<string, PackedFile>, new Set([file.source.name])];
  const reader: Reader = async (wanted) => {
    const read = await source(wanted);
    names.add(read.name);
    const key = wantedKey(
      wanted.namedBy === undefined
        ? { ...wanted, path: bare.get(wanted.path) ?? baseName(wanted.path) }
        : { ...wanted, namedBy: numbered(wanted.namedBy) },
    );
    files[key] = {
      id: numbered(read.id),
      name: baseName(read.name),
      bytes: wanted.kind === "rules" ? toBase64(new TextEncoder().encode(decode(read.bytes))) : "",
    };
    return read;
  };
  // A field that was set, such as attacker.cost, has no control, but must hold when the others move.
  const fields = Object.entries(result.inputs).filter(([name]) => name.includes("."));
  const inputs = Object.fromEntries([
    ...result.inputDetails.filter(({ changed }) => changed).map(({ name, text }) => [name, text] as const),
    ...fields.map(([name, value]) => [name, JSON.stringify(value)] as const),
  ]);
  const settings = Object.entries({ ...result.otherFiles, ...inputs });
  const { readings } = await load(file, id, reader, new Map(settings.map(([name, text]) => [fold(name), text])));
  const withoutPaths = (text: string): string =>
    [...names].reduce(
      (rest, name) => rest.replaceAll(`${name}:`, `${baseName(name)}:`),
      names.has(text) ? baseName(text) : text,
    );
  for (const [key, packed] of Object.entries(files)) {
    const own = readings
      .filter((reading) => numbered(reading.id) === packed.id)
      .map((reading) => cutDown(reading, result))
      .map(({ found, ...rest }) => ({ ...rest, found: { ...found, warnings: found.warnings.map(withoutPaths) } }));
    if (own.length > 0) files[key] = { ...packed, bytes: toBase64(extractOf(own)) };
  }
  const analysis = {
    name: baseName(file.source.name),
    home: numbered(id),
    text: file.source.text,
    inputs,
    seed: result.seed,
    effort: result.effort,
    trials: result.trialsGiven ? result.trials : undefined,
    engine: result.engine,
    otherFiles: Object.fromEntries(otherFiles),
    files,
  };
  const unplaced = (_: string, value: unknown): unknown => (typeof value === "string" ? withoutPaths(value) : value);
  const shown = { ...withOnlyReadColumns(result), otherFiles: analysis.otherFiles };
  return [analysis, JSON.parse(JSON.stringify(shown, unplaced)) as Result];
}

export async function offlinePage(
  opened: Opened,
  found: Result,
  parts: OfflineParts,
  { indexed, earlier }: { readonly indexed?: boolean; readonly earlier?: Baseline },
): Promise<string> {
  const [analysis, result] = await pack(opened, found);
  const sections = await Promise.all(reportSections(result, earlier).map(liveSection));
  return `${pageHead(result.title, POLICY, REPORT_CSS + unpacking(parts["offline-style"]))}
<body>${indexed ? INDEX_LINK : ""}
<main class="offline"><div class="page"><article class="report">
<noscript><p class="aside">To change the inputs, open this page in a browser with JavaScript on.</p></noscript>
${sections.join("\n")}
</article></div></main>
${packedScript("analysis", packing(JSON.stringify(analysis)))}
${packedScript("result", packing(JSON.stringify(result)))}
${packedScript("earlier", packing(JSON.stringify(earlier ? withOnlyFindings(earlier) : null)))}
${packedScript("worker", parts.worker)}
<script>${unpacking(parts["offline-script"])}</script>
</body>
</html>
`;
}
