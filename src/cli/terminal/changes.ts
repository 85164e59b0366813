// What moved since an earlier result, as the terminal shows it.
import { cellText } from "../../report/blocks.js";
import { compared } from "../../report/changes/comparison.js";
import { changeCells, summaryText, unmatchedText, WITHIN_NOISE } from "../../report/changes/sentences.js";
import type { Result } from "../../result/result.js";
import { printable, thousands } from "../../source/words.js";
import { bold, columns } from "./console.js";

const MOST_CHANGES = 25;

/** `reported` says whether a report is being written, in which the rest can be read. */
export function changeLines(earlier: Result, now: Result, reported: boolean): string[] {
  const comparison = compared(earlier, now);
  const { moved } = comparison;
  // A headline figure must not be crowded out by the corners of a sweep.
  const headline = moved.filter(({ after, change }) => after.headline && !change.noise);
  const shown = new Set([...new Set([...headline, ...moved])].slice(0, MOST_CHANGES));
  const rows = moved
    .filter((each) => shown.has(each))
    .map((each) => [...changeCells(each).map(cellText), each.change.noise ? WITHIN_NOISE : ""]);
  const where = reported ? "The report has them all." : "A report would have them all, as --json does.";
  const sentences = [summaryText(comparison, earlier, now), unmatchedText(comparison)].filter(Boolean);
  return [
    bold("What changed"),
    ...sentences.map((sentence) => `  ${printable(sentence)}`),
    ...(rows.length > 0 ? columns([["", "before", "now", "change"], ...rows], "lrrr") : []),
    ...(moved.length > rows.length ? [`  and ${thousands(moved.length - rows.length)} more. ${where}`] : []),
  ];
}
