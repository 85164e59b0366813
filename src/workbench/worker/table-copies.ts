// Compared tables for the clipboard, in the form that tables/locate/copies.ts reads back.
import { bandCell, cellText, escaped, tableOf, type TableBlock, type TableCell } from "../../report/blocks.js";
import { tableMarkdown, tableTabbed } from "../../report/export.js";
import { markedAsText } from "../../source/text-mark.js";
import { COPY_HEADINGS, WORKED_OUT } from "../../tables/locate/copies.js";
import type { RollTable } from "../../tables/roll-tables/roll-table.js";
import { rollHeading } from "../../tables/roll-tables/roll.js";
import type { Copies, WorkedTable } from "../protocol/worker-messages.js";

/** Bands are written out afresh, since a spreadsheet would take 2-4 for a date and 11+ for a number. */
export function printed({ title, chances, summary }: WorkedTable, { roll, rows }: RollTable): TableBlock {
  const cells = rows.map(({ line, bands, results }) => [
    bands.map(bandCell).map(cellText).join(", "),
    results[0]!.text,
    chances[line - 1]!,
  ]);
  return tableOf("", title, [rollHeading(roll), ...COPY_HEADINGS], cells, { note: summary });
}

export const workedOut = (block: TableBlock): TableBlock => ({
  ...block,
  title: WORKED_OUT + block.title.replace(/^Table: /, ""),
});

/** How LibreOffice and Excel are each told that a cell is text. */
const AS_TEXT = String.raw` sdnum="1033;0;@" style="mso-number-format:'\@'"`;

/** Whole, where a report's table is cut to fit a page, and ruled, as no style sheet goes with it. */
function pastedHtml({ title, headings, rows, note }: TableBlock): string {
  // With cells of unequal widths, LibreOffice merges columns to line the tables up.
  const cell = (text: string, tag: string): string =>
    `<${tag} width="130"${markedAsText(text) === text ? "" : AS_TEXT}>${escaped(text)}</${tag}>`;
  const line = (cells: readonly TableCell[], tag: string): string =>
    `<tr>${cells.map((each) => cell(cellText(each), tag)).join("")}</tr>`;
  return [
    `<h3>${escaped(title)}</h3>`,
    '<table border="1" cellpadding="4" style="border-collapse:collapse">',
    line(headings, "th"),
    ...rows.map((row) => line(row, "td")),
    `</table>${note ? `<p>${escaped(note)}</p>` : ""}`,
  ].join("\n");
}

export const copiesOf = (blocks: readonly TableBlock[]): Copies => ({
  cells: blocks.map(tableTabbed).join("\r\n"),
  markdown: blocks.map(tableMarkdown).join("\n"),
  html: `<meta charset="utf-8">${blocks.map(pastedHtml).join("\n")}`,
});
