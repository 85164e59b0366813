// Compares the tables that were typed on the comparing screen, by the same engines as `oddsmith table`.
import { analyse } from "../../analysis/in-memory.js";
import { reportSections } from "../../report/sections/index.js";
import type { Result } from "../../result/result.js";
import type { RollTable } from "../../tables/roll-tables/roll-table.js";
import { quoted, tableBlock } from "../../tables/roll-tables/table-block.js";
import type { Comparison, TypedTable } from "../protocol/worker-messages.js";
import { namer } from "./names.js";
import { copiesOf, printed, workedOut } from "./table-copies.js";
import { worked } from "./typed-table.js";
import { liveSection } from "./live-section.js";

/** Enough for the cross-check, and few enough to follow a drag. */
const TRIALS = 100_000;

const sourceOf = (tables: readonly (readonly [title: string, table: RollTable])[]): string => {
  const named = namer([]);
  const names = tables.map(([title]) => named(title, "table"));
  return [
    `title ${quoted(tables.map(([title]) => title).join(" against "))}\n`,
    ...tables.map(([, table], at) => tableBlock(names[at]!, table)),
    tables.map(([title], at) => `output ${named(`on ${names[at]}`, "")} = ${names[at]}() ${quoted(title)}\n`).join(""),
  ].join("\n");
};

export async function compared(typed: readonly TypedTable[]): Promise<Comparison> {
  const titles: string[] = [];
  for (const [at, title] of typed.map((table) => table.title.trim()).entries())
    titles.push(title === "" ? `Table ${at + 1}` : titles.includes(title) ? `${title} (${at + 1})` : title);
  const all = await Promise.all(typed.map((table, at) => worked(table, titles[at]!)));
  const blocks = all.map((each) => (each.table ? [printed(each, each.table)] : []));
  const tables = all.map(({ table, ...rest }, at) => ({ ...rest, copies: table && copiesOf(blocks[at]!) }));
  const sound = all.flatMap(({ title, table }) => (table ? [[title, table] as const] : []));

  if (sound.length === 0) return { tables, html: "", source: "", copies: copiesOf([]) };
  const source = sourceOf(sound);
  const result: Result = { ...(await analyse(source, { trials: TRIALS })), madeBy: "table" };
  const wanted = sound.length > 1 ? /^(?:side-by-side|cross-check)/ : /^(?:output|cross-check)/;
  const sections = reportSections(result).filter(({ id }) => wanted.test(id));
  const figures = sections[0]!.blocks.filter((block) => block.kind === "table").map(workedOut);
  return {
    tables,
    html: (await Promise.all(sections.map(liveSection))).join("\n"),
    result,
    source,
    copies: copiesOf([...blocks.flat(), ...figures]),
  };
}
