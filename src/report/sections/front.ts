// What a report opens with: its findings and, if it is long, its contents.
import { escaped, heading, html, type ReportBlock, type ReportSection } from "../blocks.js";

/** A report with this many headed sections is long. */
const LONG = 8;

interface Entry {
  readonly id: string;
  /** As markup. */
  readonly title: string;
}

/** A note's headings come inside its markup, so every section's heading is read from there. */
function titlesOf({ blocks }: ReportSection): string[] {
  const markup = blocks.map((block) => (block.kind === "html" ? block.html : "")).join("");
  return [...markup.matchAll(/<h2>([^]*?)<\/h2>/g)].map(([, inner]) => inner!.replace(/<[^>]*>/g, ""));
}

const link = ({ id, title }: Entry): string => `<a href="#${escaped(id)}">${title}</a>`;

const standsAlone = ({ id }: Entry): boolean => /^(note|tables|cross-check|repeat|set-up)/.test(id);

function entriesOf(sections: readonly ReportSection[]): Entry[] {
  const all = sections.flatMap((section) =>
    titlesOf(section)
      .slice(0, 1)
      .map((title) => ({ id: section.id, title })),
  );
  // A note's heading stands for the section after it, if that is the only one that it introduces.
  return all.filter((entry, at) => {
    const [before, after] = [all[at - 1], all[at + 1]];
    return standsAlone(entry) || !before?.id.startsWith("note") || (after !== undefined && !standsAlone(after));
  });
}

const isLong = (sections: readonly ReportSection[]): boolean =>
  sections.filter((section) => titlesOf(section).length > 0).length >= LONG;

function findingBlocks(sections: readonly ReportSection[]): ReportBlock[] {
  const found = sections.filter(({ finding }) => finding).sort((a, b) => Number(b.missed ?? 0) - Number(a.missed ?? 0));
  const lines = found.map((section) => {
    const title = link({ id: section.id, title: titlesOf(section)[0] ?? "" });
    return `<li${section.missed ? ' class="missed"' : ""}>${title} ${escaped(section.finding!)}</li>`;
  });
  return lines.length > 0 ? [heading("Findings"), html(`<ul class="findings">\n${lines.join("\n")}\n</ul>`)] : [];
}

function contentsBlocks(sections: readonly ReportSection[]): ReportBlock[] {
  const items = entriesOf(sections).map((entry) => `<li>${link(entry)}</li>`);
  return [html(`<nav class="contents" aria-label="Contents"><b>Contents</b>\n<ol>\n${items.join("\n")}\n</ol></nav>`)];
}

/** Folds the tables that only give the numbers behind a chart or a sentence. */
const withTablesAway = (section: ReportSection): ReportSection => ({
  ...section,
  blocks: section.blocks.map((block) =>
    block.kind === "table" && block.title.startsWith("Table: ") && block.look !== "folded"
      ? { ...block, look: "folded on screen" }
      : block,
  ),
});

/** Puts the findings and the contents after the first section, which is the title. */
export function withFront([title, ...rest]: readonly ReportSection[]): ReportSection[] {
  const long = isLong(rest);
  const front = [
    { id: "findings", blocks: findingBlocks(rest) },
    { id: "contents", blocks: long ? contentsBlocks(rest) : [] },
  ];
  return [title!, ...front.filter(({ blocks }) => blocks.length > 0), ...(long ? rest.map(withTablesAway) : rest)];
}
