// What becomes of a result: the terminal, the report, exported files and the exit status.
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { shownPath, writeWhole } from "../node/files.js";
import { refuseForeignPage } from "../node/own-files.js";
import type { Result } from "../result/result.js";
import type { Baseline } from "../result/same-study.js";
import { plural, printable } from "../source/words.js";
import { exportFormats, type Flags } from "./flags.js";
import { stoppingAtPauses } from "./status.js";
import { print, remark, warn } from "./terminal/console.js";
import { summaryOf } from "./terminal/summary.js";

const outFolder = ({ out }: Flags): string => out ?? "reports";

export async function show(result: Result, flags: Flags, earlier?: Baseline): Promise<void> {
  for (const warning of result.warnings) warn(warning);
  if (!flags.json) print(await summaryOf(result, earlier, flags.report));
}

/** With `--json`, standard output holds nothing else. */
const tell = (text: string, flags: Flags): void => (flags.json ? remark : print)(printable(text));

const pagePath = (name: string, flags: Flags): string => join(outFolder(flags), `${name}.html`);

export const WORKBENCH_PAGE = "oddsmith";

/** The workbench's page, if the output folder has one for the index to link to. */
export const workbenchBeside = (flags: Flags): string | undefined =>
  existsSync(pagePath(WORKBENCH_PAGE, flags)) ? `${WORKBENCH_PAGE}.html` : undefined;

/** Stops, before any time is spent on them, if some pages would replace what Oddsmith did not write. */
export function checkRoomFor(names: readonly string[], flags: Flags): void {
  for (const name of names) refuseForeignPage(pagePath(name, flags));
}

/** Writes a page to the output folder, and gives its path. */
export async function savePage(what: string, name: string, html: string, flags: Flags): Promise<string> {
  const path = pagePath(name, flags);
  refuseForeignPage(path);
  await stoppingAtPauses(() => writeWhole(path, html));
  tell(`${what}: ${shownPath(path)}`, flags);
  return path;
}

/** Links an index that is already in the output folder to the workbench, unless the index is not Oddsmith's own. */
export async function linkIndexToWorkbench(flags: Flags): Promise<void> {
  const path = pagePath("index", flags);
  let index: string;
  try {
    refuseForeignPage(path);
    index = readFileSync(path, "utf8");
  } catch {
    return;
  }
  const linked = (await import("../report/html/index-page.js")).withWorkbench(index, `${WORKBENCH_PAGE}.html`);
  if (linked !== index) await savePage("Index of the reports", "index", linked, flags);
}

/** With --interactive, `path` is that of the analysis, which the page carries inside it. */
export async function writeReport(
  result: Result,
  name: string,
  flags: Flags,
  { indexed = false, path = "", earlier }: { indexed?: boolean; path?: string; earlier?: Baseline } = {},
): Promise<string> {
  if (flags.interactive) {
    const page = await (await import("../node/interactive.js")).interactivePage(path, result, indexed, earlier);
    if (page.length > 2_000_000) warn("The page is over 2 MB, because of the sheets or the charts inside it.");
    return savePage("Interactive report", name, page, flags);
  }
  const { renderReport } = await import("../report/html/render.js");
  const html = await renderReport(result, { handout: flags.handout, indexed, earlier });
  return savePage(flags.handout ? "Handout" : "Report", name, html, flags);
}

export async function writeExports(result: Result, name: string, flags: Flags, earlier?: Baseline): Promise<void> {
  const formats = exportFormats(flags);
  if (formats.length === 0) return;
  const folder = join(outFolder(flags), name);
  const count = await (await import("./export.js")).exportFiles(result, folder, formats, earlier);
  tell(`Exported ${plural(count, "file")} to ${shownPath(folder)}`, flags);
}

export async function openPage(path: string | undefined): Promise<void> {
  if (path === undefined) return warn("There is no report to open.");
  const { openInBrowser } = await import("../node/open.js");
  if (!(await openInBrowser(pathToFileURL(resolve(path)).href)))
    warn(`No browser could be started. Open ${shownPath(path)} yourself.`);
}
