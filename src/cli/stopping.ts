// What `run` prints if Ctrl-C stops it. The text is made ahead, as the main thread may be too busy by then.
import type { Watching } from "../analysis/options.js";
import { addressSpaceLimited } from "../node/limits.js";
import { Lookout, type LastWords } from "../node/lookout.js";
import type { Result, Unfinished } from "../result/result.js";
import { printable } from "../source/words.js";
import type { File } from "../syntax/tree.js";
import type { Flags } from "./flags.js";
import { CTRL_C, STATUS } from "./status.js";
import { bold, CLEAR_LINE, jsonText, warningText } from "./terminal/console.js";
import { summaryOf } from "./terminal/summary.js";

/** Most runs are over sooner than this. They need no lookout, and their exact odds need not be written out twice. */
const LONG_MS = 250;

export interface Keeping extends Pick<Watching, "onPartial" | "onExactOdds"> {
  readonly keep: (soFar: Unfinished) => Promise<void>;
}

/** `earlier` are the whole results of the files before this one. */
function lastWords(path: string, flags: Flags, earlier: readonly Result[], soFar?: Unfinished, text = ""): LastWords {
  const lines = (all: readonly string[]): string => all.map((line) => `${line}\n`).join("");
  const missing = soFar?.missing.map((each) => `  ${printable(each)}`) ?? [];
  // It has none of a result's own fields, so that no program can take it for one.
  const shown = flags.json
    ? [jsonText({ interrupted: true, finished: earlier, unfinished: soFar ?? null })]
    : soFar && [...(earlier.length > 0 ? [""] : []), text, "", bold("Not finished"), ...missing];
  const state = soFar ? `Only part of ${path} was finished` : `No figure of ${path} was finished`;
  const notice = `Stopped by Ctrl-C. ${state}${flags.report ? ", and no report of it was written" : ""}.`;
  return [
    ["stderr", (process.stderr.isTTY ? CLEAR_LINE : "") + lines(soFar?.result.warnings.map(warningText) ?? [])],
    ["stdout", lines(shown ?? [])],
    ["stderr", lines([printable(notice)])],
  ];
}

/** Does the work for one file, which tells what it has finished as it goes. */
export async function keepingFigures<T>(
  { path, file }: { path: string; file: File },
  flags: Flags,
  earlier: readonly Result[],
  work: (keeping: Keeping) => Promise<T>,
): Promise<T> {
  if (addressSpaceLimited()) return work({ keep: async () => {} });
  let lookout: Lookout | undefined;
  const posted = (): Lookout =>
    (lookout ??= new Lookout(lastWords(path, flags, earlier), () => process.exit(STATUS.interrupted)));
  const posting = setTimeout(posted, LONG_MS);
  // The first question waits for it, and earlier results are there to be printed already.
  if (earlier.length > 0 || file.items.some(({ kind }) => kind === "question")) posted();
  let timer: NodeJS.Timeout | undefined;
  let latest: Unfinished | undefined;
  const keep = async (soFar: Unfinished): Promise<void> => {
    clearTimeout(timer);
    latest = soFar;
    const [text] = await Promise.all([flags.json ? "" : summaryOf(soFar.result), posted().ready]);
    if (latest === soFar) posted().leave(lastWords(path, flags, earlier, soFar, text));
  };
  const keepAny = async (soFar: () => Unfinished | undefined): Promise<void> => {
    const found = soFar();
    if (found) await keep(found);
  };
  CTRL_C.hasLookout = true;
  try {
    return await work({
      keep,
      onPartial: (result, missing) => keep({ result, missing }),
      // The run itself meets any fault in those figures, and reports it.
      onExactOdds: (soFar) => (timer = setTimeout(() => void keepAny(soFar).catch(() => {}), LONG_MS)),
    });
  } finally {
    clearTimeout(timer);
    clearTimeout(posting);
    await lookout?.release();
    CTRL_C.hasLookout = false;
  }
}
