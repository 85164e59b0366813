// What --export writes: a report's tables and charts, and its tables as files for spreadsheets and rulebooks.
import { decodeHTML } from "entities";
import type { Result, SweepResult } from "../result/result.js";
import type { Baseline } from "../result/same-study.js";
import { fold, printable } from "../source/words.js";
import {
  cellText,
  figureCell,
  inputCell,
  tableOf,
  type ChartBlock,
  type ReportSection,
  type TableBlock,
  type TableCell,
} from "./blocks.js";
import { sweptOf } from "./charts/sweep.js";
import { placesOf } from "./data/rows.js";
import { csvText, plainCells, plainText, tabbedText } from "./plain-cells.js";
import { namer, reportSections } from "./sections/index.js";
import { marked } from "./text/practice.js";
import { axisTexts, inputTitles, own } from "./text/values.js";

/** One for each figure, with the first input down the side and the second along the top. */
function sweepGrids(question: SweepResult, result: Result): TableBlock[] {
  const [down, across, third] = question.over;
  if (!down || !across || third) return [];
  const [rowOf, columnOf] = [placesOf(down.values), placesOf(across.values)];
  const corner = inputTitles(question.over, result).join(" \\ ");
  const headings = [corner, ...axisTexts(across, result).labels];
  return sweptOf(question).map(({ name, title, samples }) => {
    const rows = down.values.map((value): TableCell[] => [
      inputCell(down.name, value, result),
      ...across.values.map(() => ""),
    ]);
    for (const { inputs, figure } of samples)
      rows[rowOf(own(inputs, down.name))]![1 + columnOf(own(inputs, across.name))] = figureCell(figure);
    const note = samples.some(({ figure }) => !figure.exact) ? "Some values are simulated only." : undefined;
    return tableOf(`sweep ${name} grid`, marked(title, question), headings, rows, { note });
  });
}

/** A table or chart as it must be titled outside its section. A chart's title often leans on the heading above it. */
export function standingAlone<Block extends TableBlock | ChartBlock>(block: Block, section: ReportSection): Block {
  const markup = section.blocks.map((each) => (each.kind === "html" ? each.html : "")).join("");
  const heading = decodeHTML(/<h2[^>]*>(.*?)<\/h2>/s.exec(markup)?.[1]?.replace(/<[^>]*>/g, "") ?? "");
  const leans = block.kind === "chart" && !fold(block.title).includes(fold(heading));
  return { ...block, title: marked(leans ? `${heading} — ${block.title}` : block.title, section) };
}

export function exportedBlocks(result: Result, earlier?: Baseline): (TableBlock | ChartBlock)[] {
  const shown = reportSections(result, earlier).flatMap((section) =>
    section.blocks.flatMap((block) => (block.kind === "html" ? [] : standingAlone(block, section))),
  );
  const named = namer(shown.flatMap(({ kind, name }) => (kind === "table" ? [name] : [])));
  const grids = result.questions.flatMap((question) => (question.kind === "sweep" ? sweepGrids(question, result) : []));
  return [...shown, ...grids.map((grid) => ({ ...grid, name: named(grid.name) }))];
}

export const tableCsv = (table: TableBlock): string => csvText(plainCells(table));

/** As a spreadsheet takes it from the clipboard: its title, and then its cells as they are shown. */
export function tableTabbed({ title, headings, rows }: TableBlock): string {
  const shown = (cell: TableCell, column: number): string =>
    typeof cell !== "string" && cell.value !== undefined
      ? cell.text.replace("−", "-").replace(/^\+| pts$/g, "")
      : plainText(cell, column);
  return tabbedText([[title], headings, ...rows].map((row) => row.map(shown)));
}

function markdownText(text: string): string {
  return printable(text)
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>|&~!#]/g, "\\$&");
}

export function tableMarkdown({ title, headings, rows, note }: TableBlock): string {
  // A mark for thousands could be read back as a decimal comma.
  const text = (cell: TableCell): string =>
    typeof cell !== "string" && /^[-−]?[\d,]+(\.\d+)?$/.test(cell.text)
      ? cell.text.replaceAll(",", "")
      : cellText(cell);
  const line = (cells: readonly TableCell[]): string =>
    `| ${cells.map((cell) => markdownText(text(cell))).join(" | ")} |`;
  const grid = [line(headings), `|${" --- |".repeat(headings.length)}`, ...rows.map(line)].join("\n");
  return `## ${markdownText(title)}\n\n${grid}\n${note ? `\n${markdownText(note)}\n` : ""}`;
}
