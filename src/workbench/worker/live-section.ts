// A section for a page that has a script. Each table and chart carries what its buttons give, so that what is taken is
// always what is seen, even while a newer run is on its way.
import { escaped, type ChartBlock, type ReportSection, type TableBlock } from "../../report/blocks.js";
import { standingAlone } from "../../report/export.js";
import { renderSectionWith } from "../../report/html/render.js";
import { plainCells } from "../../report/plain-cells.js";
import type { Takeable } from "../protocol/worker-messages.js";

function carrying(html: string, block: TableBlock | ChartBlock, section: ReportSection): string {
  const { name, title, note } = standingAlone(block, section);
  const held: Takeable = { name, title, note, cells: block.kind === "table" ? plainCells(block) : undefined };
  return html.replace(/^<\w+/, (tag) => `${tag} data-takeable="${escaped(JSON.stringify(held))}"`);
}

export const liveSection = (section: ReportSection): Promise<string> => renderSectionWith(section, carrying);
