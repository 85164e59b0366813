// A text file as rows of cells: Markdown, delimited, or one band a line.
import Papa from "papaparse";
import { readBands } from "./band-text.js";
import { dateReadings } from "./damage.js";
import { cleaned, filled, type GridRow, type Page, type Reading } from "./grid.js";
import { readOdds } from "./headings.js";

const RULE = /^[\s|:+=-]*(?:-|={3})[\s|:+=-]*$/;
const BULLET = /^\s*(?:[-*+]\s+|[•·▪◦‣]\s*)(?=\S)/;
const LONGEST_BAND = 48;

function prose(text: string, line: number): GridRow {
  const title = /^\s*#{1,6}\s+(.*?)[\s#]*$/.exec(text.slice(0, 500))?.[1];
  if (title) return { line, cells: [cleaned(title)], marked: "title" };
  if (RULE.test(text) && text.trim().length > 2) return { line, cells: [] };
  return { line, cells: [cleaned(text.replace(BULLET, ""))], marked: BULLET.test(text) ? "bullet" : undefined };
}

const isTableRule = (text: string | undefined): boolean =>
  text !== undefined && text.includes("|") && RULE.test(text) && /--|:-|-:|^\s*\|-\|/.test(text);

function markdownRows(lines: readonly string[]): GridRow[] {
  return lines.flatMap((text, at): GridRow[] => {
    const ruled = (index: number): boolean =>
      isTableRule(lines[index]) && !lines[index - 2]?.includes("|") === lines[index - 1]?.includes("|");
    if (ruled(at) || (isTableRule(text) && !/\s-\s/.test(text))) return [];
    if (!/(?<!\\)\|/.test(text)) return [prose(text, at + 1)];
    const cells = text
      .trim()
      .replace(/^\||(?<!\\)\|$/g, "")
      .split(/(?<!\\)\|/);
    return [
      {
        line: at + 1,
        cells: cells.map((cell) => cleaned(cell).replace(/\\([^\w\s]|_)/g, "$1")),
        marked: isTableRule(lines[at + 1]) ? "header" : undefined,
      },
    ];
  });
}

function delimitedRows(text: string, delimiter: string, reading: Reading): GridRow[] | Error {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  let line = 1;
  const rows = data.map((cells): GridRow => {
    const unquoted = cells.map((cell) => cleaned(cell.replace(/^\s+"(.*)"\s*$/s, "$1")));
    const row = cells.length === 1 ? prose(cells[0]!, line) : { line, cells: unquoted };
    line += cells.join("").split("\n").length;
    return row;
  });
  const broken = errors.find(({ type }) => type === "Quotes");
  if (!broken) return rows;
  // A title that opens with a quoted word is no quoted cell; a real cell that lost its closing quote swallows the rows after it.
  const lines = text.split("\n");
  const at = rows[broken.row ?? 0]?.line ?? 1;
  if (/^"[^"]*"[^"]+$/.test(lines[at - 1] ?? ""))
    return delimitedRows(lines.with(at - 1, lines[at - 1]!.replaceAll('"', "")).join("\n"), delimiter, reading);
  return reading.fault(
    { line: at, cells: [] },
    "A quote in this row is never closed.",
    'Close it, or double it ("") if it means inches.',
  );
}

/** Splits "01 - 40 Levy" after the longest start that is a band. */
function bandAndResult(text: string): [string, string] | undefined {
  for (let end = Math.min(text.length - 1, LONGEST_BAND); end > 0; end--) {
    if (
      !/\d/.test(text.slice(0, end)) ||
      /[\d\p{L}]{2}/u.test(text.slice(end - 1, end + 1)) ||
      /\s/.test(text.charAt(end - 1)) ||
      !readBands(text.slice(0, end))
    )
      continue;
    const [, gap, result] = /^(\s*(?:[:=→]|[.)]+(?=\s)|\.{2,}|[-–—](?=\s))\s*|\s+)(\S.*)$/.exec(text.slice(end)) ?? [];
    if (result) return gap && !/^[,;|]/.test(result) ? [text.slice(0, end), result] : undefined;
    if (/^[,;|\t]/.test(text.slice(end))) return undefined;
  }
  return undefined;
}

function splitRows(lines: readonly string[], split: (text: string) => string[] | undefined): GridRow[] {
  return lines.map((text, at) => {
    const row = prose(text, at + 1);
    const cells = row.marked === "title" || row.cells.length === 0 ? undefined : split(text.replace(BULLET, "").trim());
    return cells && cells.length > 1 ? { line: at + 1, cells: cells.map(cleaned) } : row;
  });
}

const isTyped = (cell: string): boolean =>
  cell.length < LONGEST_BAND && (/^[-+−]?[\d.,]+ ?%?$/.test(cell) || Boolean(readBands(cell) ?? dateReadings(cell)));

/** How much some rows look like a table. A few commas in a list of prose count for nothing. */
function scoreOf(rows: readonly GridRow[]): number {
  const sample = rows.filter((row) => filled(row).length > 0).slice(0, 500);
  const wide = sample.filter((row) => filled(row).length > 1);
  const typed = wide.filter((row) => row.cells.some(isTyped)).length;
  const split = sample.filter((row) => row.cells.length > 1).length;
  return typed === 0 && split * 4 < sample.length * 3 ? 0 : wide.length + 2 * typed + split / 1000;
}

/** The likeliest ways to cut a text into cells; several where they are equally likely. */
export function textPages(whole: string, reading: Reading, rollTable: boolean): Page[] {
  const [hint, stated] = /^"?sep=(.)"?\n/i.exec(whole) ?? [];
  const text = hint ? whole.slice(hint.length - 1) : whole;
  const lines = text.split("\n");
  if (
    lines.some(isTableRule) ||
    lines.filter((line) => /^\s*\|.*\|\s*$/.test(line) && !/^\|\||\|\|$/.test(line)).length >
      lines.filter((line) => line.includes("|")).length / 2
  )
    return [{ rows: markdownRows(lines) }];
  const delimited = (stated ? [stated] : ["\t", ";", "|", ","])
    .filter((delimiter) => text.includes(delimiter))
    .map((delimiter) => ({ delimiter, rows: delimitedRows(text, delimiter, reading) }));
  const pages: Page[] = delimited.flatMap(({ delimiter, rows }) =>
    rows instanceof Error ? [] : [{ delimiter, rows }],
  );
  pages.push({ rows: splitRows(lines, (line) => line.split(/ {2,}/)) });
  const oddsHeader = lines
    .slice(0, 50)
    .some((line) => line.split(" ").filter((word) => word.includes(":") && readOdds(word)).length > 1);
  if (rollTable)
    pages.push({
      rows: splitRows(lines, oddsHeader ? (line) => line.split(/\s+/) : (line) => bandAndResult(cleaned(line))),
    });
  const scores = pages.map(({ rows }) => scoreOf(rows));
  const best = Math.max(...scores);
  // Whichever way the quotes broke must not lose to a way that only ignores them.
  for (const { delimiter, rows } of delimited)
    if (rows instanceof Error && scoreOf(splitRows(lines, (line) => line.replaceAll('"', "").split(delimiter))) > best)
      throw rows;
  if (best > 0) return pages.filter((_, at) => scores[at] === best);
  return [{ rows: lines.map((line, at) => prose(line.replace(/^"(.*)"$/, "$1"), at + 1)) }];
}
