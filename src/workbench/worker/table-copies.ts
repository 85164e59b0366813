// Compared tables for the clipboard, in the form that tables/locate/copies.ts reads back.
import { bandCell, cellText, tableOf, type TableBlock } from "../../report/blocks.js";
import { tableMarkdown, tableTabbed } from "../../report/export.js";
import { tableHtml } from "../../report/html/table.js";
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

export function copiesOf(given: readonly TableBlock[]): Copies {
  const blocks = given.map((block) => ({ ...block, look: undefined }));
  return {
    cells: blocks.map(tableTabbed).join("\r\n"),
    markdown: blocks.map(tableMarkdown).join("\n"),
    html: blocks.map(tableHtml).join("\n"),
  };
}
