// What becomes of a result: the terminal, the report and the exit status.
import { join } from "node:path";
import type { Result } from "../analysis/result.js";
import { writeWhole } from "../node/files.js";
import { shownPath } from "../node/paths.js";
import { printable } from "../source/words.js";
import { print, remark, STATUS, warn } from "./console.js";
import type { Flags } from "./flags.js";
import { summaryOf } from "./summary.js";

export const DEFAULT_OUT = "reports";

export function statusOf({ crossCheck, questions }: Result): number {
  if (crossCheck.failed > 0) return STATUS.broken;
  return questions.some((question) => question.kind === "expect" && !question.holds) ? STATUS.missed : STATUS.done;
}

export async function show(result: Result, flags: Flags): Promise<void> {
  for (const warning of result.warnings) warn(warning);
  if (!flags.json) print(await summaryOf(result));
}

export function save(what: string, path: string, contents: string, flags: Flags): void {
  writeWhole(path, contents);
  (flags.json ? remark : print)(printable(`${what}: ${shownPath(path)}`));
}

/** Writes the report, and gives its path. */
export async function writeReport(result: Result, name: string, flags: Flags): Promise<string> {
  const { renderReport } = await import("../report/render.js");
  const path = join(flags.out ?? DEFAULT_OUT, `${name}.html`);
  save("Report", path, await renderReport(result), flags);
  return path;
}
