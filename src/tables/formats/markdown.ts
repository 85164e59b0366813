import { cleaned, isWide, runsOf, type GridRow } from "../grid.js";
import { bandsIn, isSurelyBand, tiles } from "../locate/keys.js";
import { withoutEntities, withoutLinks } from "./markup.js";
import { bandLines, isRule, prose } from "./plain-text.js";

const PIPE = /(?<!\\)\|/;

const isTableRule = (text = ""): boolean => text.includes("|") && isRule(text) && /--|:-|-:|^\s*\|\s?-\s?\|/.test(text);

/** Lines with drawn boxes as pipes and dashes, and with no quote marks before a table, as in an Obsidian callout. */
export function asPipeTables(lines: readonly string[]): string[] {
  return lines.map((line) =>
    line
      .replace(/^[\s>]*>\s*(?=\|)/, "")
      .replace(/[│┃║]/g, "|")
      .replace(/[\u2500-\u257F]/g, "-"),
  );
}

/** Blanks out comments, keeping each line in its place. */
function uncommented(lines: readonly string[]): string[] {
  const [first = "", ...rest] = lines.join("\n").split("<!--");
  const blanked = rest.map((piece) => {
    const end = piece.indexOf("-->");
    return end < 0 ? `<!--${piece}` : piece.slice(0, end).replace(/[^\n]/g, "") + piece.slice(end + 3);
  });
  return [first, ...blanked].join("").split("\n");
}

export function isMarkdown(lines: readonly string[]): boolean {
  const piped = lines.filter((line) => line.includes("|"));
  const fenced = piped.filter((line) => /^\|(?!\|).*(?<!\|)\|$/.test(line.trim()));
  // Quoted cells mean a CSV with pipes and a blank column on each side.
  const quoted = piped.some((line) => /\|".*"\|/.test(line));
  return piped.some((line) => isTableRule(line)) || (2 * fenced.length > piped.length && !quoted);
}

const unescaped = (text: string): string => text.replace(/\\([^\w\s]|_)/g, "$1");

function tableRows(lines: readonly string[]): GridRow[] {
  // Further down a table, "| - | - |" is a row of results.
  const underHeader = (at: number): boolean => PIPE.test(lines[at - 1] ?? "") && !PIPE.test(lines[at - 2] ?? "");
  const rulesOff = (at: number): boolean => isTableRule(lines[at]) && (underHeader(at) || !/\s-\s/.test(lines[at]!));
  return lines.flatMap((text, at): GridRow[] => {
    if (rulesOff(at)) return [];
    if (!PIPE.test(text)) {
      const row = prose(text, at + 1);
      return [row.marked === "title" ? { ...row, cells: row.cells.map(unescaped) } : row];
    }
    const cells = text
      .trim()
      .replace(/^\||(?<!\\)\|$/g, "")
      .split(PIPE)
      .map((cell) => unescaped(cleaned(withoutEntities(cell))));
    return [{ line: at + 1, cells, marked: rulesOff(at + 1) ? "header" : undefined }];
  });
}

/** Tables written one band a line among the prose. A numbered list, having no band wider than one roll, is not one. */
function bandRowsInProse(lines: readonly string[]): Map<number, GridRow> {
  const proseLines = lines.map((text) => (PIPE.test(text) ? "" : text));
  const runs = runsOf(bandLines(proseLines), isWide);
  const isTable = (run: readonly GridRow[]): boolean => {
    const keys = run.map(({ cells }) => cells[0]!);
    return keys.length > 1 && keys.some(isSurelyBand) && (keys.length > 2 || tiles(bandsIn(keys)));
  };
  return new Map(runs.filter(isTable).flatMap((run) => run.map((row) => [row.line, row] as const)));
}

export function markdownRows(written: readonly string[], rollTable: boolean): GridRow[] {
  const lines = uncommented(written).map(withoutLinks);
  const banded = rollTable ? bandRowsInProse(lines) : undefined;
  return tableRows(lines).map((row) => banded?.get(row.line) ?? row);
}
