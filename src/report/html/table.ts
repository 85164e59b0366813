// A table as HTML. One that is too wide for a printed page is cut into several, one under another.
import { sum } from "simple-statistics";
import { plural, shortened } from "../../source/words.js";
import { aside, cellText, escaped, shownText, type TableBlock, type TableCell } from "../blocks.js";
import { widestOf } from "../charts/text-width.js";
import { joined } from "../text/values.js";

/** In pixels: A4 within its margins, and a cell's type and padding as printed. */
const [PAGE_WIDTH, TYPE_SIZE, PADDING] = [660, 11, 12];
const MOST_ROWS = 400;
const MOST_COLUMNS = 60;
const MOST_UNCUT = 6;
const LONGEST_CELL = 300;
const LONGEST_UNWRAPPED = 22;

interface Column {
  readonly heading: string;
  readonly cells: readonly TableCell[];
}

/** Phrases wrap between words, but a figure stays on one line. */
function leastWidth({ heading, cells }: Column): number {
  const pieces = cells.flatMap((cell) =>
    typeof cell !== "string" && cell.value !== undefined ? [cell.text] : shownText(cell).split(" "),
  );
  return Math.max(widestOf(pieces, TYPE_SIZE), widestOf(heading.split(" "), TYPE_SIZE + 1.5)) + PADDING;
}

/** Each part repeats the first column, and a change stays with its figure. */
function tableParts(columns: readonly Column[]): Column[][] {
  const [first, ...rest] = columns;
  if (!first) return [[]];
  const room = Math.max(PAGE_WIDTH / 2, PAGE_WIDTH - leastWidth(first));
  const widths = rest.map(leastWidth);
  const total = sum(widths);
  const share = total / Math.ceil(total / room);
  const parts = [[first]];
  let used = 0;
  for (const [at, column] of rest.entries()) {
    const full = used >= share || used + widths[at]! > room;
    if (total > room && used > 0 && full && column.heading !== "Change") {
      parts.push([first]);
      used = 0;
    }
    parts.at(-1)!.push(column);
    used += widths[at]!;
  }
  return parts;
}

const isNumeric = (cell: TableCell | undefined): boolean =>
  typeof cell === "string" ? /^[-−]?\d+\/\d+$/.test(cell) : cell?.value !== undefined;

function cellHtml(cell: TableCell): string {
  const text = escaped(shortened(shownText(cell), LONGEST_CELL));
  if (typeof cell === "string") return isNumeric(cell) && cell.length > 9 ? text.replace("/", "/<wbr>") : text;
  if (cell.colour === undefined) return text;
  // An SVG needs no style attribute, which a content security policy may forbid.
  return `<span class="keyed"><svg class="swatch" viewBox="0 0 2 2" aria-hidden="true"><circle cx="1" cy="1" r="1" fill="${escaped(cell.colour)}"/></svg>${text}</span>`;
}

/** Numbers stand to the right. A column of phrases keeps some width, or a phone would give each word a line. */
function columnClass({ heading, cells }: Column): string {
  const long = (text: string): boolean => text.length > LONGEST_UNWRAPPED;
  if (cells.some(isNumeric)) return long(heading) ? ' class="n long"' : ' class="n"';
  return long(heading) || cells.map(cellText).some(long) ? ' class="long"' : "";
}

const shadeClass = (cell: TableCell): string | undefined =>
  typeof cell === "string" || cell.shade === undefined ? undefined : ` class="shade-${cell.shade}"`;

function gridHtml(title: string, columns: readonly Column[]): string {
  const classes = columns.map(columnClass);
  const head = columns.map(({ heading }, at) => `<th scope="col"${classes[at]}>${escaped(heading)}</th>`).join("");
  const body = (columns[0]?.cells ?? []).map(
    (_, row) =>
      `<tr>${columns.map(({ cells }, at) => `<td${shadeClass(cells[row]!) ?? classes[at]}>${cellHtml(cells[row]!)}</td>`).join("")}</tr>`,
  );
  return [
    `<div class="scroll"><div><table aria-label="${escaped(title)}">`,
    `<thead><tr>${head}</tr></thead>`,
    `<tbody>\n${body.join("\n")}\n</tbody></table></div></div>`,
  ].join("\n");
}

export function tableHtml({ title, headings, rows, note, look, whole }: TableBlock): string {
  const shown = whole ? rows : rows.slice(0, MOST_ROWS);
  const columns = headings
    .slice(0, MOST_COLUMNS)
    .map((heading, at) => ({ heading, cells: shown.map((row) => row[at] ?? "") }))
    .filter(({ cells }) => shown.length === 0 || cells.some((cell) => cellText(cell) !== ""));
  // A folded table is not printed, and a narrow one can only be wide through a word that cutting would not help.
  const parts = look === "folded" || columns.length <= MOST_UNCUT ? [columns] : tableParts(columns);
  const notes = joined(
    note,
    rows.length > shown.length &&
      `These are the first ${MOST_ROWS} of ${plural(rows.length, "row")}. Its CSV file has them all.`,
    headings.length > MOST_COLUMNS && `Only the first ${MOST_COLUMNS} columns are shown.`,
  );
  const table = [...parts.map((part) => gridHtml(title, part)), notes && aside(notes).html].join("\n");
  if (look === "folded" || look === "folded on screen") {
    return `<details${look === "folded" ? "" : ' class="printed"'}><summary>${escaped(title)} <span class="aside">(${plural(rows.length, "row")})</span></summary>\n${table}</details>`;
  }
  return `<figure class="table${look ? ` ${look}` : ""}"><figcaption>${escaped(title)}</figcaption>\n${table}</figure>`;
}
