import { plural, shortened } from "../source/words.js";
import { type Cell, cellText, type TableBlock } from "./blocks.js";
import { escaped } from "./escape.js";

const MOST_ROWS = 400;
const MOST_COLUMNS = 60;
const LONGEST_CELL = 300;

const isNumeric = (cell: Cell | undefined): boolean =>
  typeof cell === "string" ? /^[-−]?\d+\/\d+$/.test(cell) : cell?.value !== undefined;

function cellHtml(cell: Cell): string {
  const text = escaped(shortened(cellText(cell), LONGEST_CELL));
  if (typeof cell === "string") return isNumeric(cell) && cell.length > 9 ? text.replace("/", "/<wbr>") : text;
  if (cell.colour === undefined) return text;
  // An SVG needs no style attribute, which a content security policy may forbid.
  return `<svg class="swatch" viewBox="0 0 2 2" aria-hidden="true"><circle cx="1" cy="1" r="1" fill="${escaped(cell.colour)}"/></svg>${text}`;
}

export function tableHtml({ title, headings, rows, note, look }: TableBlock): string {
  const shown = rows.slice(0, MOST_ROWS);
  const columns = headings
    .slice(0, MOST_COLUMNS)
    .map((text, at) => ({ text, at, align: shown.some((row) => isNumeric(row[at])) ? ' class="n"' : "" }))
    .filter(({ at }) => shown.length === 0 || shown.some((row) => cellText(row[at] ?? "") !== ""));
  const head = columns.map(({ text, align }) => `<th scope="col"${align}>${escaped(text)}</th>`).join("");
  const body = shown.map(
    (row) => `<tr>${columns.map(({ at, align }) => `<td${align}>${cellHtml(row[at] ?? "")}</td>`).join("")}</tr>`,
  );
  const notes = [
    note ?? "",
    rows.length > MOST_ROWS
      ? `These are the first ${MOST_ROWS} of ${plural(rows.length, "row")}; all are in the --json result.`
      : "",
    headings.length > MOST_COLUMNS ? `Only the first ${MOST_COLUMNS} columns are shown.` : "",
  ].filter((text) => text !== "");
  const table = [
    `<div class="scroll"><table aria-label="${escaped(title)}">`,
    `<thead><tr>${head}</tr></thead>`,
    `<tbody>\n${body.join("\n")}\n</tbody></table></div>`,
    notes.length > 0 ? `<p class="aside">${escaped(notes.join(" "))}</p>` : "",
  ].join("\n");
  if (look === "folded") {
    return `<details><summary>${escaped(title)} <span class="aside">(${plural(rows.length, "row")})</span></summary>\n${table}</details>`;
  }
  return `<figure class="table${look ? ` ${look}` : ""}"><figcaption>${escaped(title)}</figcaption>\n${table}</figure>`;
}
