// All that reaches the terminal passes through here.
import picocolors from "picocolors";
import type { Progress } from "../../result/progress.js";
import { printable, shortened } from "../../source/words.js";

const [SHOW_AFTER_MS, REDRAW_MS, BAR_WIDTH] = [1000, 100, 20];

// picocolors would colour a pipe whenever CI is set.
const coloursFor = (stream: NodeJS.WriteStream): ReturnType<typeof picocolors.createColors> =>
  picocolors.createColors(Boolean(stream.isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb");

export const ink = coloursFor(process.stdout);
export const errorInk = coloursFor(process.stderr);

/** These two also make a designer's text safe to print. */
export const bold = (text: string): string => ink.bold(printable(text));
export const dim = (text: string): string => ink.dim(printable(text));

export const CLEAR_LINE = "\r\x1b[K";
let statusShown = false;

/** A passing line on standard error, such as a progress bar. An empty one clears it. */
export function showStatus(text: string): void {
  if (text === "" && !statusShown) return;
  process.stderr.write(CLEAR_LINE + text);
  statusShown = text !== "";
}

/** Text that is already safe to print. */
export function print(text: string): void {
  showStatus("");
  if (process.stdout.writable) process.stdout.write(`${text}\n`);
}

export function jsonText(value: unknown): string {
  // JSON leaves some control characters bare, and a terminal obeys them.
  const escaped = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const json = JSON.stringify(value, null, process.stdout.isTTY ? 2 : undefined);
  return json.replace(/[\u007F-\u009F\u202A-\u202E\u2066-\u2069]/g, escaped);
}

export const printJson = (value: unknown): void => print(jsonText(value));

export function remark(text: string): void {
  showStatus("");
  process.stderr.write(`${printable(text)}\n`);
}

export const warningText = (text: string): string => `${errorInk.yellow("Warning:")} ${printable(text)}`;

export function warn(text: string): void {
  showStatus("");
  process.stderr.write(`${warningText(text)}\n`);
}

let widthOf = (text: string): number => text.length;

/** Loads string-width, which is slow to start, only for text that may hold wide or combining characters. */
export async function prepareWidths(sample: string): Promise<void> {
  if (/[\u0300-\u2000\u2300-\uFFFF]/.test(sample)) widthOf = (await import("string-width")).default;
}

/** Lines up rows of text. Columns whose letter in `aligns` is "r" are set to the right. */
export function columns(rows: readonly (readonly string[])[], aligns = ""): string[] {
  const cells = rows.map((row) => row.map((cell) => shortened(printable(cell).replace(/\s/g, " "), 90)));
  const widths: number[] = [];
  for (const row of cells) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, widthOf(cell))));
  return cells.map((row) => {
    const padded = row.map((cell, at) => {
      const gap = " ".repeat(widths[at]! - widthOf(cell));
      return aligns[at] === "r" ? gap + cell : cell + gap;
    });
    return `  ${padded.join("  ")}`.trimEnd();
  });
}

export function bar(share: number, width: number): string {
  const eighths = Math.round(share * width * 8);
  return "█".repeat(eighths >> 3) + " ▏▎▍▌▋▊▉".charAt(eighths & 7).trim();
}

function timeText(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 90) return `${seconds} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

export function progressLine({ stage, done }: Progress, elapsedMs: number): string {
  const filled = Math.floor(done * BAR_WIDTH);
  const left = done > 0 ? `, about ${timeText((elapsedMs * (1 - done)) / done)} left` : "";
  return `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${Math.floor(done * 100)}%${left}: ${printable(stage)}`;
}

/** Does some work, with a progress bar on a terminal once it has taken a second. */
export async function withProgress<T>(work: (onProgress: (progress: Progress) => void) => Promise<T>): Promise<T> {
  const started = performance.now();
  let [latest, drawn]: [Progress, number] = [{ stage: "reading", done: 0 }, 0];
  const draw = (): void => {
    const now = performance.now();
    if (!process.stderr.isTTY || now - started < SHOW_AFTER_MS || now - drawn < REDRAW_MS) return;
    drawn = now;
    showStatus(shortened(progressLine(latest, now - started), (process.stderr.columns || 80) - 1));
  };
  const timer = setInterval(draw, REDRAW_MS);
  try {
    return await work((progress) => (latest = progress));
  } finally {
    clearInterval(timer);
    showStatus("");
  }
}
