import { failedCheck } from "../../result/basis.js";
import type { Result } from "../../result/result.js";
import { shortened } from "../../source/words.js";
import { escaped, paragraph } from "../blocks.js";
import { figureCard, setUpHtml } from "../sections/figures.js";
import { crossCheckText } from "../text/cross-check.js";
import { noteOpening } from "./notes.js";
import { page } from "./page.js";

const HEADLINE_FIGURES = 3;
const MOST_SETTINGS = 12;

function indexEntry(file: string, result: Result): string {
  const note = result.sections.find((section) => section.kind === "note");
  const opening = note ? shortened(noteOpening(note.parts, result), 320).replace(/\s+\S*…$/, "…") : "";
  const cards = Object.entries(result.figures)
    .slice(0, HEADLINE_FIGURES)
    .map(([name, figure]) => figureCard(name, figure, result));
  const address = file.split(/[\\/]/).map(encodeURIComponent).join("/");
  return [
    `<section><h2><a href="${escaped(address)}">${escaped(result.title)}</a></h2>`,
    failedCheck(result) ? paragraph(crossCheckText(result), "alarm").html : "",
    opening === "" ? "" : `<p>${escaped(opening)}</p>`,
    cards.length > 0 ? `<dl class="figures">${cards.join("\n")}</dl>${setUpHtml(result, MOST_SETTINGS)}` : "",
    "</section>",
  ].join("\n");
}

const HEADING = "<h1>Oddsmith reports</h1>";

/** An index, with a link to the workbench's page under its heading. Any other page comes back as it was. */
export function withWorkbench(index: string, workbench: string): string {
  const link = `<p class="answer"><a href="${escaped(workbench)}">Open the workbench</a>`;
  const offer = `${link} to try other numbers, compare roll tables, or balance a roster of your own. It runs in your browser.</p>`;
  return index.includes(link) ? index : index.replace(HEADING, () => `${HEADING}\n${offer}`);
}

/** `file` is each report's path from the index, and `workbench` that of the workbench's page. */
export function renderIndex(
  entries: readonly { readonly file: string; readonly result: Result }[],
  workbench?: string,
): string {
  const index = page("Oddsmith reports", [HEADING, ...entries.map(({ file, result }) => indexEntry(file, result))]);
  return workbench ? withWorkbench(index, workbench) : index;
}
