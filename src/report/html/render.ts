import type { Result } from "../../result/result.js";
import type { Baseline } from "../../result/same-study.js";
import { aside, escaped, type ChartBlock, type ReportBlock, type ReportSection, type TableBlock } from "../blocks.js";
import { CHART_WIDTH } from "../charts/plot.js";
import { chartSvg } from "../charts/svg.js";
import type { ReportOptions } from "../library.js";
import { reportSections } from "../sections/index.js";
import { handoutSections } from "./handout.js";
import { INDEX_LINK, page } from "./page.js";
import { tableHtml } from "./table.js";

const WIDEST_ABREAST = CHART_WIDTH * 1.15;

async function chartHtml(chart: ChartBlock): Promise<string> {
  const size = chart.width > CHART_WIDTH * 1.25 ? " vast" : "";
  const note = chart.note ? aside(chart.note).html : "";
  const svg = `<div class="scroll"><div>${await chartSvg(chart)}</div></div>`;
  return `<figure class="chart${size}"><figcaption>${escaped(chart.title)}</figcaption>\n${svg}\n${note}</figure>`;
}

function sharesLine(block: ReportBlock | undefined): boolean {
  if (block?.kind === "chart") return block.width <= WIDEST_ABREAST;
  if (block?.kind !== "table") return false;
  return (
    block.look === "beside" ||
    block.look === "small shaded" ||
    (block.look === "rulebook" && block.headings.length <= 5)
  );
}

/** `finish` may add to the markup of each table and chart. */
export async function renderSectionWith(
  section: ReportSection,
  finish: (html: string, block: TableBlock | ChartBlock, section: ReportSection) => string,
): Promise<string> {
  const { id, blocks } = section;
  const lines = [`<section id="${escaped(id)}">`];
  for (const [at, block] of blocks.entries()) {
    if (sharesLine(block) && !sharesLine(blocks[at - 1])) lines.push('<div class="abreast">');
    if (block.kind === "html") lines.push(block.html);
    else lines.push(finish(block.kind === "table" ? tableHtml(block) : await chartHtml(block), block, section));
    if (sharesLine(block) && !sharesLine(blocks[at + 1])) lines.push("</div>");
  }
  return `${lines.join("\n")}\n</section>`;
}

/** One section, to stand inside an element of the class `report`. */
export const renderSection = (section: ReportSection): Promise<string> => renderSectionWith(section, (html) => html);

interface PageOptions extends ReportOptions {
  /** Whether an index is written beside the page, for it to link back to. */
  readonly indexed?: boolean;
  /** A result to set this one against. */
  readonly earlier?: Baseline;
}

/** One self-contained page, the same for the same result. */
export async function renderReport(result: Result, { handout, indexed, earlier }: PageOptions = {}): Promise<string> {
  const sections = (handout ? handoutSections : reportSections)(result, earlier);
  return page(result.title, [...(indexed ? [INDEX_LINK] : []), ...(await Promise.all(sections.map(renderSection)))]);
}
