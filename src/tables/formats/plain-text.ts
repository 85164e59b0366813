// Text as a rulebook prints it, with one band a line and nothing but spaces between the cells.
import { readBand, readBands } from "../cells/band-text.js";
import { readOdds } from "../cells/headings.js";
import { faultAt } from "../diagnostics.js";
import { cleaned, runsOf, type GridRow } from "../grid.js";
import { aligned } from "./aligned.js";

const BULLET = /^\s*(?:[-*+]\s+|[•·▪◦‣]\s*)(?=\S)/;
const BAND_START =
  /^[^\p{L}\d]{0,5}\d|^(?:up to|at most|at least|under|below|less than|over|above|more than) ?[-+]?\d/iu;
const GAP_AND_RESULT = /^(\s*(?:[:=→]|[.)]+(?=\s)|\.{2,}|[-–—](?=\s))\s*|\s+)(\S.*)$/;
const LONGEST_BAND = 48;

type Cut = (text: string) => string[] | undefined;

/** A line drawn with dashes or equals signs. */
export const isRule = (text: string): boolean => /^[\s|:+=-]*$/.test(text) && /-|===/.test(text);

export function prose(text: string, line: number): GridRow {
  const title = /^\s*#{1,6}\s+(.*?)(?:\s*|(?<!\\)[\s#]*)$/.exec(text.slice(0, 500))?.[1];
  if (title) return { line, cells: [cleaned(title)], marked: "title" };
  if (isRule(text) && text.trim().length > 2) return { line, cells: [] };
  return { line, cells: [cleaned(text.replace(BULLET, ""))], marked: BULLET.test(text) ? "bullet" : undefined };
}

export function cutLines(lines: readonly string[], cut: Cut): GridRow[] {
  return lines.map((text, at) => {
    const row = prose(text, at + 1);
    const cells = row.marked === "title" || row.cells.length === 0 ? undefined : cut(text.replace(BULLET, "").trim());
    return cells && cells.length > 1 ? { line: at + 1, cells: cells.map(cleaned) } : row;
  });
}

/** Splits "01 - 40 Levy" after the longest start that is a band. */
export function bandAndResult(line: string): [string, string] | undefined {
  const text = cleaned(line);
  // 1:2 with a separator after it is odds at the start of a row.
  if (!BAND_START.test(text) || /^\d+:\d+(?:[,;|]|\s+\d+:)/.test(text)) return undefined;
  for (let end = Math.min(text.length - 1, LONGEST_BAND); end > 0; end--) {
    const endsWord = text[end - 1] !== " " && !/[\d\p{L}]{2}/u.test(text.slice(end - 1, end + 1));
    // In "1 - Miss" the dash leads to the result, and does not mean "or less".
    if (!endsWord || / [-–—]$/.test(text.slice(0, end)) || !readBands(text.slice(0, end))) continue;
    const rest = text.slice(end);
    const result = GAP_AND_RESULT.exec(rest)?.[2];
    if (/^[,;|]/.test(result ?? rest)) return undefined;
    if (result) return [text.slice(0, end), result];
  }
  return undefined;
}

/** "1-2 Sun   5-6 Rain" is two bands and their results. */
function foldedPairs(text: string): string[] | undefined {
  const pieces = text.split(/\s{2,}|\t/);
  if (pieces.length < 2 || !pieces.every((piece) => /\s\p{L}/u.test(piece) && !readBands(piece))) return undefined;
  const pairs = pieces.map(bandAndResult);
  return pairs.every((pair) => pair !== undefined) ? pairs.flat() : undefined;
}

/** Whether a line heads a two-way table, as "Die 1:2 1:1 2:1", "Die 1-2 1-1 2-1" or "Die -1 0 +1". */
function isOddsHeader(line: string): boolean {
  const words = line.slice(0, 500).trim().split(/\s+/);
  const [corner = "", ...rest] = words;
  const modifiers = rest.length > 2 && rest.every((word) => /^(?:[-−+]\d+|0)$/.test(word));
  if (modifiers && /^(?:die|dice|roll|\d?d\d+)$/i.test(corner)) return true;
  const odds = words.filter((word) => /\d[-:]\d/.test(word) && readOdds(word));
  const noBand = (word: string): boolean => (readBand(word)?.from ?? Infinity) >= (readBand(word)?.to ?? 0);
  return odds.length > 1 && odds.length >= words.length - 3 && odds.some(noBand);
}

function twoWayCells(text: string): string[] | undefined {
  const words = text.split(/\s+/);
  if (isOddsHeader(text)) {
    const first = words.findIndex((word) => readOdds(word) ?? readBand(word));
    return [words.slice(0, first).join(" "), ...words.slice(first)];
  }
  const [band, results] = bandAndResult(text.replace(/^(\S+) - (?!\d+ )/, "$1: - ")) ?? [];
  return results === undefined ? undefined : [band!, ...results.split(" ")];
}

/** Whether the dash in lines such as "2 - 1 hit" parts a roll from its result, and so makes no band. */
function dashEndsRoll(lines: readonly string[]): boolean {
  const numbered = lines.flatMap((text, at) => {
    const [, roll, dash, next] = /^(\d+)( [-–—] )?(\d+(?= ))?/.exec(cleaned(text.replace(BULLET, ""))) ?? [];
    return roll ? [{ line: at + 1, text, roll: Number(roll), dash, next: next ? Number(next) : undefined }] : [];
  });
  const oneRollEach = numbered.every(({ roll, dash }, at) => dash && roll === numbered[0]!.roll + at);
  const doubtful = numbered.slice(0, -1).find(({ next }) => next !== undefined);
  if (!oneRollEach || !doubtful) return false;
  if (numbered.slice(0, -1).some(({ roll, next }) => next !== roll)) return true;
  throw faultAt(
    doubtful,
    `"${doubtful.text.trim()}" could start with a band, or with the roll ${doubtful.roll} and a result that has a number in it.`,
    "Put a colon after each roll or band.",
  );
}

/** In a list where few bullets start with a number, as "2 wolves" does, the numbers are not rolls. */
function withListsLeftWhole(rows: readonly GridRow[], lines: readonly string[]): GridRow[] {
  const lists = runsOf(rows, ({ line }) => BULLET.test(lines[line - 1]!));
  const isMostlyProse = (list: readonly GridRow[]): boolean =>
    2 * list.filter(({ cells }) => cells.length === 1).length >= list.length;
  const whole = new Set(lists.filter(isMostlyProse).flat());
  return rows.map((row) => (whole.has(row) ? prose(lines[row.line - 1]!, row.line) : row));
}

/** Joins a result that runs on to the next line, which is then indented or starts in lower case. */
function withWrapsJoined(rows: readonly GridRow[], lines: readonly string[]): GridRow[] {
  const indent = (line: number): number => lines[line - 1]!.search(/\S/);
  const joined: GridRow[] = [];
  for (const row of rows) {
    const [last, text = ""] = [joined.at(-1), row.cells[0]];
    const mayRunOn = last?.cells.length === 2 && row.cells.length === 1 && !row.marked && !/^(?:\d*d\d|$)/.test(text);
    if (mayRunOn && (/^\p{Ll}/u.test(text) || indent(row.line) > indent(last.line)))
      joined[joined.length - 1] = { ...last, cells: [last.cells[0]!, `${last.cells[1]} ${text}`] };
    else joined.push(row);
  }
  return joined;
}

/** Cuts each line that starts with a band into the band and its results. */
export function bandLines(lines: readonly string[]): GridRow[] {
  if (lines.slice(0, 50).some(isOddsHeader)) return aligned(cutLines(lines, twoWayCells), lines);
  const cut: Cut = dashEndsRoll(lines)
    ? (text) => /^(\d+) [-–—] (.+)$/.exec(cleaned(text))?.slice(1)
    : (text) => foldedPairs(text) ?? bandAndResult(text);
  return withWrapsJoined(withListsLeftWhole(cutLines(lines, cut), lines), lines);
}
