import { join } from "node:path";
import { ExportRecord } from "../node/export-record.js";
import { shownPath, wasReadAsSheet, writeWhole } from "../node/files.js";
import type { ChartBlock, TableBlock } from "../report/blocks.js";
import { chartSvg } from "../report/charts/svg.js";
import { titledSvg } from "../report/charts/titled.js";
import { exportedBlocks, tableCsv, tableMarkdown } from "../report/export.js";
import type { Result } from "../result/result.js";
import type { Baseline } from "../result/same-study.js";
import { fault } from "../source/fault.js";
import { listed } from "../source/words.js";
import type { ExportFormat } from "./flags.js";
import { stoppingAtPauses } from "./status.js";
import { warn } from "./terminal/console.js";

async function contentsOf(
  block: TableBlock | ChartBlock,
  format: ExportFormat,
  noFont: Set<string>,
): Promise<Buffer | undefined> {
  if (block.kind === "table" && format === "csv") return Buffer.from(tableCsv(block));
  if (block.kind === "table") return format === "md" ? Buffer.from(tableMarkdown(block)) : undefined;
  if (format !== "svg" && format !== "png") return undefined;
  const svg = titledSvg(await chartSvg(block), block.title, block.note);
  if (format === "svg") return Buffer.from(svg);
  const { png, missing } = (await import("../node/png.js")).toPng(svg);
  for (const character of missing) noFont.add(character);
  return png;
}

/** Writes each table and chart of a report as a file of its own, and gives how many. One in the way stops them all. */
export async function exportFiles(
  result: Result,
  folder: string,
  formats: readonly ExportFormat[],
  earlier?: Baseline,
): Promise<number> {
  const [record, files, noFont] = [new ExportRecord(folder), new Map<string, Buffer>(), new Set<string>()];
  for (const block of exportedBlocks(result, earlier)) {
    for (const format of formats) {
      const contents = await contentsOf(block, format, noFont);
      if (contents === undefined) continue;
      const name = `${block.name}.${format}`;
      const path = join(folder, name);
      if (wasReadAsSheet(path))
        throw fault(
          undefined,
          `The export would replace ${shownPath(path)}, a sheet that this run reads.`,
          "Choose another folder with --out.",
        );
      record.claim(name, contents);
      files.set(path, contents);
    }
  }
  if (files.size > 0) await stoppingAtPauses(() => writeWhole(record.path, record.text));
  for (const [path, contents] of files) await stoppingAtPauses(() => writeWhole(path, contents));
  if (noFont.size > 0)
    warn(
      `The PNG charts lack ${listed([...noFont], "and", 20)}, for which no font on this machine would do. Install one, or use --export svg.`,
    );
  return files.size;
}
