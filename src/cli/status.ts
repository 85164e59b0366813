// How a command ends: with a result, a fault, Ctrl-C or a closed pipe, and the exit status of each.
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { DOCS, shownPath } from "../node/files.js";
import { failedCheck } from "../result/basis.js";
import type { Result } from "../result/result.js";
import { DOC_PATH, OddsError, type Fault } from "../source/fault.js";
import { printable } from "../source/words.js";
import { errorInk, remark, showStatus } from "./terminal/console.js";

const MOST_SHOWN = 110;

export const STATUS = { done: 0, missed: 1, fault: 2, broken: 3, interrupted: 130 } as const;

export async function statusOf(result: Result): Promise<number> {
  if (failedCheck(result)) return STATUS.broken;
  // A quick roll of dice need not load the questions' code.
  const missed = result.questions.length > 0 && (await import("../report/questions/index.js")).missesTarget(result);
  return missed ? STATUS.missed : STATUS.done;
}

function excerpt({ line, column = 1, length = 1, lineText = "" }: Fault): string[] {
  if (lineText.trim() === "") return [];
  const start = Math.max(0, Math.min(column - 1 - MOST_SHOWN / 2, lineText.length - MOST_SHOWN));
  const shown = printable(lineText.slice(start, start + MOST_SHOWN)).replaceAll("\t", " ");
  // A wide character takes two columns, and so does the wide space put under it.
  const lead = shown
    .slice(0, column - 1 - start)
    .replace(/\p{M}/gu, "")
    .replace(/[^\u1100-\u115F\u2E80-\uD7A3\uFF01-\uFF60]/gu, " ")
    .replace(/\S/gu, "\u3000");
  const marks = "^".repeat(Math.max(1, Math.min(length, MOST_SHOWN - lead.length)));
  return [
    `  ${errorInk.dim(`${line} |`)} ${shown}`,
    `  ${" ".repeat(String(line).length)} ${errorInk.dim("|")} ${lead}${errorInk.red(marks)}`,
  ];
}

/** Reports an error, and gives the exit status that it calls for. */
export function complain(error: unknown): number {
  showStatus("");
  if (!(error instanceof OddsError)) {
    remark(
      `Oddsmith hit an internal error: ${error instanceof Error ? error.message : String(error)}. Nothing was lost; please report it.`,
    );
    if (process.env.ODDSMITH_DEBUG) console.error(error);
    return STATUS.broken;
  }
  const place = [error.file, error.line, error.column].filter((part) => part !== undefined).join(":");
  const headline = `${place ? `${errorInk.bold(printable(place))}: ` : ""}${printable(error.reason)}`;
  const lines = excerpt(error);
  const mend = error.mend
    ? [printable(error.mend.replace(DOC_PATH, (_, page: string) => shownPath(join(DOCS, `${page}.md`))))]
    : [];
  process.stderr.write(`${[headline, ...lines, ...mend].join(lines.length > 0 ? "\n" : " ")}\n`);
  return STATUS.fault;
}

/** While a lookout waits for Ctrl-C, a handler here would take the signal from it. */
export const CTRL_C = { hasLookout: false };

/**
 * A JavaScript handler of Ctrl-C runs only between tasks, so usually there is none, and the system ends the process at
 * once. This adds one for work that is brief or often pauses, so that Ctrl-C cannot land in the middle of a write.
 */
export async function stoppingAtPauses<T>(work: () => T | Promise<T>): Promise<T> {
  const stop = (): void => {
    remark("Stopped. No file was left half-written.");
    process.exit(STATUS.interrupted);
  };
  if (!CTRL_C.hasLookout) process.on("SIGINT", stop);
  try {
    return await work();
  } finally {
    // A signal that is caught but not yet heard would go with the handler. Two turns are sure to include a poll.
    await setImmediate();
    await setImmediate();
    process.off("SIGINT", stop);
  }
}

/** Turns a closed pipe and the unforeseen into one line each. */
export function guardProcess(): void {
  let told = false;
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    const closed = error.code === "EPIPE";
    const cause = error.code === "ENOSPC" ? "the disk is full" : error.message;
    if (!told)
      remark(closed ? "The output was closed before all of it was read." : `Cannot write the output: ${cause}.`);
    told = true;
    if (!closed) process.once("exit", () => (process.exitCode = STATUS.fault));
  });
  process.stderr.on("error", () => {});
  process.on("uncaughtException", (error) => process.exit(complain(error)));
}
