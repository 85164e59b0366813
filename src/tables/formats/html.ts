// The tables of a web page, with its headings and paragraphs between them.
import { Parser } from "htmlparser2";
import { cleaned, withMerges, type GridRow, type Merge, type Page } from "../grid.js";
import { layoutTables } from "./html-layout.js";

const BLOCK = /^(?:h[1-6]|(?:fig)?caption|p|div|li|br|table)$/;
const UNSEEN = /^(?:script|style|title|template|su[pb]|s|del|strike)$/;
const HIDDEN_STYLE = /display: *none|visibility: *(?:hidden|collapse)/i;
const UNSEEN_STYLE = /line-through|vertical-align: *su(?:per|b)/i;
const MOST_SPANNED = 100;

const spanOf = (text = "1"): number => Math.max(1, Math.min(MOST_SPANNED, parseInt(text) || 1));

/** The styles that a page's own sheets give to its classes, as word processors and spreadsheets write them. */
function classStyles(html: string): Map<string, string> {
  const styles = new Map<string, string>();
  const sheets = html.split(/<style[^<>]*>/i).slice(1);
  // What holds only for some screens, or for print, is passed over.
  const css = sheets.map((sheet) => sheet.split("</")[0]!.replace(/@media[^{}]*\{(?:[^{}]*\{[^{}]*\})*\s*\}/g, ""));
  for (const [selectors = "", style] of css.flatMap((sheet) => sheet.split("}").map((rule) => rule.split("{"))))
    for (const [, name] of selectors.matchAll(/\.([\w-]+)\s*(?:,|$)/g))
      styles.set(name!, `${styles.get(name!)};${style}`);
  return styles;
}

/** Its rows are counted as a browser shows them, since a page may be all on one line. */
export function htmlPage(html: string): Page {
  const [rows, merges] = [[] as GridRow[], [] as Merge[]];
  let [text, depth, unseen, firstOfTable, itemEnd] = ["", 0, 0, false, -1];
  let row: { cells: string[]; headings: boolean; hidden: boolean } | undefined;
  let above: Merge[] = [];
  const styles = classStyles(html);
  /** For each open element, whether its text is out of sight or struck out. */
  const open: boolean[] = [];
  const layouts = layoutTables(html).values();
  /** A table that only lays the page out, and its rows and cells, are as any other block. */
  const isLayout = (name: string): boolean => depth === 0 && /^t(?:able|[rdh])$/.test(name);
  const add = (cells: string[], marked?: GridRow["marked"], hidden?: boolean): void =>
    void rows.push({ line: rows.length + 1, cells, marked, hidden });
  const taken = (): string => {
    const words = cleaned(text);
    [text, itemEnd] = ["", -1];
    return words;
  };
  const endProse = (marked?: "title"): void => {
    const words = taken();
    if (words !== "") add([words], marked);
  };
  const parser = new Parser({
    ontext: (words) => void (text += unseen > 0 ? "" : words),
    onopentag(name, { colspan, rowspan, style, class: classes = "", hidden: hiding }) {
      const look = [style, ...classes.split(" ").map((each) => styles.get(each))].join(";");
      const hidden = hiding !== undefined || HIDDEN_STYLE.test(look);
      // A whole table may be hidden only until its tab is picked, so that counts within a row alone.
      open.push(UNSEEN.test(name) || UNSEEN_STYLE.test(look) || (hidden && row !== undefined));
      if (open.at(-1)) unseen++;
      if (row && (name === "a" || name === "li") && text.trimEnd().length === itemEnd) text = `${text.trimEnd()}, `;
      if (name === "table" && (!layouts.next().value || depth > 0) && depth++ === 0) firstOfTable = true;
      if (row && depth === 1 && (name === "td" || name === "th")) {
        const [{ cells }, top] = [row, rows.length + 1];
        while (above.some(({ left, right }) => left <= cells.length && cells.length <= right)) cells.push("");
        const left = cells.length;
        const merge = { top, bottom: top + spanOf(rowspan) - 1, left, right: left + spanOf(colspan) - 1 };
        if (merge.bottom > top || merge.right > merge.left) above.push(merges[merges.push(merge) - 1]!);
        row.headings &&= name === "th";
        text = "";
      } else if (name === "tr" && depth === 1) {
        row = { cells: [], headings: firstOfTable, hidden };
        above = above.filter(({ bottom }) => bottom > rows.length);
      } else if (row) text += BLOCK.test(name) || name === "td" ? " " : "";
      else if (BLOCK.test(name) || isLayout(name)) endProse();
    },
    onclosetag(name) {
      if (open.pop()) unseen--;
      // Links or items side by side are a list.
      if ((name === "a" || name === "li") && /[^\s,;]\s*$/.test(text)) itemEnd = text.trimEnd().length;
      if (isLayout(name)) endProse();
      else if (row && depth === 1 && (name === "td" || name === "th")) row.cells.push(taken());
      else if (row && depth === 1 && name === "tr") {
        const width = Math.max(row.cells.length, ...above.map(({ right }) => right + 1));
        const cells = Array.from({ length: width }, (_, at) => row!.cells[at] ?? "");
        add(cells, row.headings && row.cells.length > 1 ? "header" : undefined, row.hidden);
        [row, firstOfTable] = [undefined, firstOfTable && row.cells.length < 2];
      } else if (name === "table" && --depth === 0) {
        add([]);
        above = [];
      } else if (!row && BLOCK.test(name)) endProse(/^h|caption/.test(name) ? "title" : undefined);
    },
  });
  parser.end(html);
  return { rows: withMerges(rows, merges) };
}
