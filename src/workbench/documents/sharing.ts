import { listed } from "../../source/words.js";
import { isWorkbook } from "../../tables/formats/is-workbook.js";
import { armyFileIn } from "../../tables/formats/zip.js";
import { JobRunner, type WorkerPool } from "../live/job-runner.js";
import { fromBase64 } from "../protocol/analysis.js";
import { attachedOf, namedFiles } from "../storage/named-files.js";
import { SHIPPED_ID } from "../storage/storage.js";
import { notice } from "../ui/dialogs.js";
import { copy } from "../ui/dom.js";
import type { AnalysisDocument } from "./document.js";
import { fitsLink, linkTo, markShared, withinLink } from "./link.js";

let runner: JobRunner | undefined;

/** Copies a link that carries the analysis's files, or says which it could not. */
export async function copyLink(doc: AnalysisDocument, pool: WorkerPool): Promise<void> {
  if (!fitsLink(doc.contents)) return notice("This analysis is too long for a link.");
  const { found, missing } = await namedFiles(doc.contents, pool.read);
  const named = [...found].filter(([, { id }]) => !id.startsWith(SHIPPED_ID));
  const isBook = (bytes: string): boolean =>
    isWorkbook(fromBase64(bytes.slice(0, 4))) && !armyFileIn(fromBase64(bytes));
  const books = named.filter(([, { bytes }]) => isBook(bytes)).map(([path]) => path);
  // Only a sound analysis can say which of a workbook's cells it reads.
  runner ??= new JobRunner(pool);
  const cut = books.length > 0 ? await runner.ask({ kind: "share", analysis: doc.contents }).catch(() => {}) : {};
  const unsure = books.filter((path) => !cut?.[found.get(path)!.id]);
  const own = named
    .filter(([path]) => !unsure.includes(path))
    .map(([path, file]) => [path, { ...file, bytes: cut?.[file.id] ?? file.bytes }] as const);
  const attached = withinLink(markShared(attachedOf(own)));
  doc.writeAddress(attached);
  const link = location.href.replace(/#.*/, "") + linkTo({ ...doc.contents, attached });
  const paths = own.map(([path]) => path);
  const carried = paths.filter((path) => path in attached);
  const large = paths.filter((path) => !(path in attached));
  const sentences = [
    copy({ "text/plain": link }) ? "Link copied." : "Copy the link from the browser's address bar.",
    carried.length > 0 && `It carries ${listed(carried)}.`,
    books.some((path) => path in attached) &&
      "Of a workbook it has only the sheets that are read, and nothing hidden that is not.",
    unsure.length > 0 && `It leaves out ${listed(unsure)} until the analysis's fault is mended.`,
    large.length > 0 && `It leaves out ${listed(large)}, too large for a link: send that with it.`,
    missing.length > 0 && `It leaves out ${listed(missing)}, which could not be read.`,
    (location.protocol === "file:" || /^(?:127\.0\.0\.1|localhost)$/.test(location.hostname)) &&
      "On another computer, paste it on the workbench's first screen.",
  ];
  notice(sentences.filter(Boolean).join(" "), { stays: large.length + missing.length + unsure.length > 0 });
}
