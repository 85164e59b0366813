// Old pages and emails use tables to place things, the real tables among them.
import { Parser } from "htmlparser2";
import { isValue } from "../locate/find-sheets.js";
import { isKey } from "../locate/keys.js";

/** For each table of a page in turn, whether it holds another and has no headings or rows of numbers of its own. */
export function layoutTables(html: string): boolean[] {
  const tables: { holds: boolean; headings: number; row: number; numbered: Set<number> }[] = [];
  const open: typeof tables = [];
  let text = "";
  new Parser({
    ontext: (words) => void (text += words),
    onopentag(name) {
      const table = open.at(-1);
      if (name === "td" || name === "th") text = "";
      if (table && name === "tr") table.row++;
      if (name !== "table") return;
      if (table) table.holds = true;
      open.push(tables[tables.push({ holds: false, headings: 0, row: 0, numbered: new Set() }) - 1]!);
    },
    onclosetag(name) {
      const table = open.at(-1);
      if (name === "th" && table?.row === 1 && !table.holds) table.headings++;
      if (name === "td" && (isValue(text.trim()) || isKey(text.trim()))) table?.numbered.add(table.row);
      // The last cell of an inner table is not the text of the cell around it.
      if (name === "table" && open.pop()) text = "table";
    },
  }).end(html);
  return tables.map(({ holds, headings, numbered }) => holds && headings < 2 && numbered.size < 2);
}
