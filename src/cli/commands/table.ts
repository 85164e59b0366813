import { basename, parse } from "node:path";
import { rowsOf } from "../../compile/index.js";
import { readWhole } from "../../node/files.js";
import { makeSource, startOf } from "../../source/span.js";
import { parseValue } from "../../syntax/parse.js";
import type { Item } from "../../syntax/tree.js";
import { splitPick } from "../../tables/pick.js";
import { readRollTables } from "../../tables/roll-tables/roll-table.js";
import { distinctHeadings, tableBlock } from "../../tables/roll-tables/table-block.js";
import type { Flags } from "../flags.js";
import { kindOfPath } from "../paths.js";
import { runSideBySide } from "../running.js";

export async function main(targets: string[], flags: Flags): Promise<number> {
  const die = flags.die === undefined ? undefined : parseValue(makeSource("--die", flags.die));
  const [items, blocks, warnings, taken] = [[] as Item[], [] as string[], [] as string[], new Set<string>()];
  const copies = new Map<string, number>();
  for (const target of targets) {
    const [path, pick] = kindOfPath(target) ? [target, undefined] : splitPick(target);
    const { name: file, bytes } = readWhole(path, "sheet");
    const read = await readRollTables({ file, bytes, pick, roll: flags.die });
    warnings.push(...read.warnings);
    for (const [number, found] of read.tables.entries()) {
      const byTitle = read.tables.length > 1 || pick !== undefined || found.copied;
      const own = byTitle ? (found.title ?? `table ${number + 1}`) : undefined;
      const on = die ?? parseValue(makeSource(file, found.roll));
      blocks.push(tableBlock(`table_${blocks.length + 1}`, found));
      distinctHeadings(found).forEach((heading, column) => {
        const parts = [own, found.headings.length > 1 ? heading : undefined].filter(Boolean);
        const wanted = [...(targets.length > 1 || parts.length === 0 ? [parse(path).name] : []), ...parts].join(": ");
        // JSON would put a key that is a whole number before all the others.
        const stem = /^\d+$/.test(wanted) ? `${parse(path).name}: ${wanted}` : wanted;
        let text = stem;
        for (let copy = copies.get(stem) ?? 2; taken.has(text); copy++) {
          text = `${stem} (${copy})`;
          copies.set(stem, copy);
        }
        taken.add(text);
        const span = startOf(makeSource(file, ""));
        const name = { text, key: `${taken.size}`, span };
        const rows = rowsOf(found, file, [column]);
        items.push({ kind: "table", name, parameters: [], on, clamp: false, rows, span });
        items.push({ kind: "output", name, value: { kind: "call", name, args: [], span }, sets: false, span });
      });
    }
  }
  const title = targets.map((target) => basename(target)).join(" against ");
  const tableArguments = [...targets, ...(flags.die === undefined ? [] : ["--die", flags.die])];
  const source = makeSource("tables", blocks.join("\n"));
  return runSideBySide({ source, items }, { madeBy: "table", title, warnings, tableArguments }, flags);
}
