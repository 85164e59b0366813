// A text file as rows of cells: Markdown, delimited, or one band a line.
import Papa from "papaparse";
import { faultAt } from "../diagnostics.js";
import { cleaned, filled, type GridRow, type Page } from "../grid.js";
import { isKey } from "../locate/keys.js";
import { aligned } from "./aligned.js";
import { asPipeTables, isMarkdown, markdownRows } from "./markdown.js";
import { bandLines, cutLines, prose } from "./plain-text.js";
import { withRunOnsCut } from "./run-on.js";

/** How many lines are tried in each way, before the whole file is cut in the best. */
const SAMPLE = 1000;
const MOST_QUOTED_TITLES = 20;

/** `most` rows, or all of them for 0. A quote that is never closed is handed back as a fault. */
function delimitedRows(whole: string, delimiter: string, most: number): GridRow[] | Error {
  // People type a space after a comma, which would make the quotes round the next cell part of it.
  const spaced = new RegExp(
    String.raw`(?<=[${delimiter.replace(/[\\\]^]/, "\\$&")}]) +(?="[^"\n]+" *(?:$|[,;|\t]))`,
    "gm",
  );
  for (let [text, mended] = [whole.replace(spaced, ""), 0]; ; mended++) {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n", preview: most });
    let line = 1;
    const rows = data.map((cells): GridRow => {
      const unquoted = (cell: string): string =>
        cleaned(cell.includes('"') ? cell.replace(/^\s+"(.*)"\s*$/s, "$1") : cell);
      const row = cells.length === 1 ? prose(cells[0]!, line) : { line, cells: cells.map(unquoted) };
      line += cells.join("").split("\n").length;
      return row;
    });
    // Two bare ditto marks read as the quotes round one cell, which holds all that lies between them.
    const isSwallowed = (cell: string): boolean =>
      cell.includes("\n") &&
      cell.includes(delimiter) &&
      [cell[0], cell.at(-1)].every((end) => end === "\n" || end === delimiter);
    const dittoed = rows[data.findIndex((cells) => cells.some(isSwallowed))];
    if (dittoed)
      return faultAt(
        dittoed,
        'A lone " in this row could be a ditto mark, or open a cell that runs on through the rows below.',
        'Write the word ditto in place of each ".',
      );
    const broken = errors.find(({ type }) => type === "Quotes");
    if (!broken) return rows;
    // A title that opens with a quoted word is no quoted cell. A cell that lost its closing quote swallows later rows.
    const [lines, at] = [text.split("\n"), rows[broken.row ?? 0]?.line ?? 1];
    if (mended === MOST_QUOTED_TITLES || !/^"[^"]*"[^"]+$/.test(lines[at - 1] ?? ""))
      return faultAt(
        { line: at },
        "A quote in this row is never closed.",
        'Close it, or double it ("") if it means inches.',
      );
    text = lines.with(at - 1, lines[at - 1]!.replaceAll('"', "")).join("\n");
  }
}

const isTyped = (cell: string): boolean => isKey(cell) || /^[+−][\d.,]+ ?%?$|^\d+d\d+(?:[-+]\d+)?$/i.test(cell);

/** How much some rows look like a table. A few commas in a list of prose count for nothing. */
function scoreOf(rows: readonly GridRow[]): number {
  const sample = rows.filter((row) => filled(row).length > 0).slice(0, SAMPLE / 2);
  const wide = sample.filter((row) => filled(row).length > 1);
  const typed = wide.filter((row) => row.cells.some(isTyped)).length;
  const split = sample.filter((row) => row.cells.length > 1).length;
  // A title and a note, set apart by blank lines, count for nothing against a short table.
  const isBlank = (row: GridRow | undefined): boolean => !row || filled(row).length === 0;
  const lines = rows.filter(
    (row, at) => !isBlank(row) && (row.cells.length > 1 || !isBlank(rows[at - 1]) || !isBlank(rows[at + 1])),
  ).length;
  const mayBeProse = typed === 0 && (split < 2 || split * 4 < Math.min(lines, sample.length) * 3);
  return mayBeProse ? 0 : wide.length + 2 * typed + split / 1000;
}

/** Sentences, one a line, are a list. They may have commas, and one may start with a number. */
function isSentences(lines: readonly string[]): boolean {
  const written = lines.filter((line) => line.trim() !== "").map((line) => line.replaceAll("\u00A0", " "));
  // With no full stop, it takes several words, and none that could start a cell after a comma.
  const isUnstopped = (line: string): boolean =>
    /^\W*\p{Lu}\S*(?: \S+){3}/u.test(line) && !/[,;](?! \p{Ll})/u.test(line);
  const isSentence = (line: string): boolean =>
    (/ .*[.!?]["”)]?\s*$/.test(line) || isUnstopped(line)) && !/[\t|]| {2}|[,;][^\s\d]/.test(line.trim());
  const others = written.filter((line) => !isSentence(line));
  const numbered = written.filter((line) => /^\W*\d|[,;] ?[\d.]+%?[,;]/.test(line));
  return (
    written.length - others.length > 2 && numbered.length < 2 && others.length < 2 && !/[,;|\t]/.test(others.join(""))
  );
}

const atGaps = (line: string): string[] => line.split(/ {2,}/);

interface Candidate {
  readonly score: number;
  readonly page: () => Page;
}

function delimitedCandidate(text: string, head: readonly string[], delimiter: string): Candidate {
  const sample = delimitedRows(text, delimiter, head.length);
  // Broken quotes must not lose to a way that only ignores them, nor beat one that is as good without them.
  const score =
    sample instanceof Error
      ? scoreOf(cutLines(head, (line) => line.replaceAll('"', "").split(delimiter))) - 1e-6
      : scoreOf(sample);
  const page = (): Page => {
    const rows = delimitedRows(text, delimiter, 0);
    if (rows instanceof Error) throw rows;
    return { delimiter, rows };
  };
  return { score, page };
}

/** The likeliest ways to cut a text into cells; several where they are equally likely. */
export function textPages(whole: string, rollTable: boolean): (() => Page)[] {
  const [hint, stated] = /^"?sep=(.)"?\n/i.exec(whole) ?? [];
  const text = hint ? whole.slice(hint.length - 1) : whole;
  const lines = text.split("\n");
  const piped = asPipeTables(lines);
  if (isMarkdown(piped)) return [() => ({ rows: markdownRows(piped, rollTable) })];

  const head = lines.slice(0, SAMPLE + lines.findIndex((line) => /\d/.test(line)));
  const byLine = (cut: (some: readonly string[]) => GridRow[]): Candidate => ({
    score: scoreOf(cut(head)),
    page: () => ({ delimiter: " ", rows: cut(lines) }),
  });
  const candidates = [
    ...(stated ? [stated] : ["\t", ";", "|", ","])
      .filter((delimiter) => text.includes(delimiter))
      .map((delimiter) => delimitedCandidate(text, head, delimiter)),
    byLine((some) => aligned(cutLines(some, atGaps), some)),
    ...(rollTable ? [byLine((some) => withRunOnsCut(bandLines(some), some))] : []),
  ];
  const best = Math.max(...candidates.map(({ score }) => score));
  if (best > 0 && !(rollTable && isSentences(head)))
    return candidates.filter(({ score }) => score === best).map(({ page }) => page);
  return [() => ({ rows: lines.map((line, at) => prose(line.replace(/^"(.*)"$/, "$1"), at + 1)) })];
}
