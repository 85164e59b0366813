// A roster as a grid to edit, and whether its file can be written back with nothing lost.
import Papa from "papaparse";
import { decode } from "../../source/decode.js";
import { OddsError } from "../../source/fault.js";
import { unmarked } from "../../source/text-mark.js";
import { fold } from "../../source/words.js";
import { isWorkbook } from "../../tables/formats/is-workbook.js";
import { readDataSheet, type DataSheet } from "../../tables/rosters/data-sheet.js";
import type { EditableSheet, GridJob } from "../protocol/worker-messages.js";
import { sameGrid } from "../sheets/grid-edits.js";
import { csvOf, isBlank, type Grid } from "../sheets/grid.js";

export const gridOf = ({ fields, rows }: DataSheet): Grid => ({
  headings: fields.map(({ heading }) => heading),
  rows: rows.map(({ cells }) => cells.map(({ text }) => text)),
});

/** Every cell of a file that is one plain block of cells, by each separator that makes it one. The widest is first. */
function plainReadings({ file, bytes, pick }: GridJob): Required<EditableSheet>[] {
  if (pick !== undefined || !/\.(?:csv|tsv|txt)$/i.test(file) || isWorkbook(bytes)) return [];
  const text = decode(bytes).replace(/\r\n?/g, "\n");
  const readings = [",", "\t", ";"].flatMap((delimiter) => {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
    const [headings, ...rows] = data.slice(0, data.findLastIndex((row) => !isBlank(row)) + 1);
    if (!headings || errors.length > 0 || rows.some((row) => isBlank(row) || row.length > headings.length)) return [];
    const filled = (row: readonly string[]): string[] => headings.map((_, at) => unmarked(row[at] ?? ""));
    return { delimiter, grid: { headings: filled(headings), rows: rows.map(filled) } };
  });
  return readings.sort((a, b) => b.grid.headings.length - a.grid.headings.length);
}

export async function editableSheet(job: GridJob): Promise<EditableSheet> {
  const rules = fold(job.rules);
  const words = new Set(rules.match(/[\p{L}\p{M}\p{N}_]+/gu));
  // A hidden column that no rule names stays out of the copy, which a link would carry whole.
  const names = ({ key, heading }: DataSheet["fields"][number]): boolean =>
    words.has(key) || rules.includes(`"${fold(heading)}"`);
  const read = async (bytes: Uint8Array): Promise<Grid> =>
    gridOf((await readDataSheet(job.file, bytes, job.pick, { by: job.by, names })).sheet);
  const [plain] = plainReadings(job);
  let grid: Grid;
  try {
    grid = await read(job.bytes);
  } catch (error) {
    // An edit may have left a fault in it, and this is the place to mend that.
    if (plain && error instanceof OddsError) return plain;
    throw error;
  }
  if (!plain || plain.grid.headings.length < grid.headings.length) return { grid };
  const again = await read(new TextEncoder().encode(csvOf(plain.grid, plain.delimiter))).catch(() => undefined);
  return again && sameGrid(again, grid) ? plain : { grid };
}
