// What a pasted or dropped sheet is: roll tables, a roster, either, or some of each.
import Papa from "papaparse";
import { bandText } from "../../math/band.js";
import { decode } from "../../source/decode.js";
import { faultData, OddsError } from "../../source/fault.js";
import { listed } from "../../source/words.js";
import { readBands } from "../../tables/cells/band-text.js";
import { UNCALCULATED } from "../../tables/cells/damage.js";
import { pagesInSight, withColumnsHidden } from "../../tables/formats/hidden.js";
import { isWorkbook } from "../../tables/formats/is-workbook.js";
import { readPages } from "../../tables/formats/pages.js";
import { filled, filledIn, type Page } from "../../tables/grid.js";
import { areCopyHeadings } from "../../tables/locate/copies.js";
import { readRollTables, type RollTable } from "../../tables/roll-tables/roll-table.js";
import { distinctHeadings, quoted, tableBlock } from "../../tables/roll-tables/table-block.js";
import { dataSheetNames, readDataSheet, type DataSheet } from "../../tables/rosters/data-sheet.js";
import type { Readings, RostersRead, SortJob, TablesRead, TypedTable } from "../protocol/worker-messages.js";
import { namer } from "./names.js";
import { gridOf } from "./sheet-grid.js";

type Namer = ReturnType<typeof namer>;
type Rosters = (Awaited<ReturnType<typeof readDataSheet>> & { readonly pick?: string })[];
type Tables = Awaited<ReturnType<typeof readRollTables>>;

const caught = <T>(reading: Promise<T>): Promise<T | OddsError> =>
  reading.catch((error: unknown) => (error instanceof OddsError ? error : Promise.reject(error as Error)));

const stemOf = ({ file, pasted }: SortJob): string => (pasted ? "" : file.replace(/\.\w+$/, ""));

/** A heading such as Result says nothing of which table it is. */
const telling = (heading = ""): string => (/^(?:results?|effects?|outcomes?)$/i.test(heading) ? "" : heading);

function typedTables(table: RollTable, job: SortJob): TypedTable[] {
  return distinctHeadings(table).map((heading, column, all) => ({
    title:
      all.length > 1
        ? [table.title, heading].filter(Boolean).join(": ")
        : (table.title ?? (stemOf(job) || telling(table.headings[0]))),
    roll: table.roll,
    rows: table.rows.map(({ bands, results }) => ({
      rolls: bands.map(bandText).join(", "),
      result: results[column]!.text,
    })),
  }));
}

function tablesOffered(tables: readonly RollTable[], warnings: string[], job: SortJob, named: Namer): TablesRead {
  const names = tables.map(({ title }) => named(title ?? stemOf(job), "results"));
  const calls = tables.map((table, at) => {
    const columns = distinctHeadings(table);
    return `${names[at]}(${columns.length > 1 ? quoted(columns[0]!) : ""})`;
  });
  return {
    source: tables.map((table, at) => tableBlock(names[at]!, table)).join("\n"),
    starter: calls
      .map((call, at) => `output ${named(calls.length > 1 ? `${names[at]} result` : "", "result")} = ${call}\n`)
      .join(""),
    hint: `Added ${calls.length > 1 ? "tables. Roll on them" : "a table. Roll on it"} with ${listed(calls)}.`,
    typed: tables.flatMap((table) => typedTables(table, job)),
    warnings,
  };
}

async function rostersIn(job: SortJob): Promise<Rosters> {
  const names = job.pick === undefined ? await caught(dataSheetNames(job.file, job.bytes)) : [];
  const picks = names instanceof OddsError ? [] : names.length > 1 ? names : [job.pick];
  const read = await Promise.all(picks.map((pick) => caught(readDataSheet(job.file, job.bytes, pick))));
  return read.flatMap((each, at) =>
    each instanceof OddsError || each.sheet.fields.length < 2 ? [] : { ...each, pick: picks[at] },
  );
}

function rosterOffered(rosters: Rosters, job: SortJob, named: Namer): RostersRead | undefined {
  const sheets = rosters.map(({ pick, sheet: { fields, rows } }) => {
    const [name, first] = [named(pick ?? stemOf(job), "units"), quoted(rows[0]!.cells[0]!.text)];
    const field = fields.find((_, at) => at > 0 && rows.every(({ cells }) => cells[at]!.is !== "label")) ?? fields[1]!;
    const keys = fields.map(({ key }) => key);
    const hint = `The fields of ${name} are ${listed(keys, "and", 30)}. Read one as ${name}[${first}].${field.key}.`;
    const source = `data ${name} from ${quoted(pick === undefined ? job.file : `${job.file}#${pick}`)}\n# ${hint}\n`;
    return { name, first, field, hint, source };
  });
  if (!sheets[0]) return undefined;
  const [{ name, first, field }, unit] = [sheets[0], named("", "unit")];
  return {
    source: sheets.map(({ source }) => source).join(""),
    starter: `input ${unit} = ${first} in ${name}\noutput ${named(field.key, "value")} = ${unit}.${field.key}\n`,
    hint: `Added ${sheets.length > 1 ? "rosters" : "a roster"}. ${sheets[0].hint}`,
    sheets: rosters.map(({ pick, sheet, warnings }) => ({
      title: pick ?? stemOf(job),
      pick,
      grid: gridOf(sheet),
      warnings,
    })),
    warnings: rosters.flatMap(({ warnings }) => warnings),
  };
}

/** The columns that could be rolls, and whether they hold ranges. */
function bandColumns({ fields, rows }: DataSheet): { first: boolean; ranges: boolean; heading: string }[] {
  return fields.flatMap(({ heading }, at) => {
    const texts = rows.map(({ cells }) => cells[at]!.text);
    const ranges = texts.some((text) => /\d ?[-–] ?\d/.test(text));
    return texts.filter((text) => readBands(text)).length * 2 > texts.length
      ? { first: at === 0, ranges, heading }
      : [];
  });
}

const mayHaveRolls = (sheet: DataSheet): boolean => bandColumns(sheet).some(({ first, ranges }) => first || ranges);

/** Numbers that run 1, 2, 3 may as well be ids or dice to throw, and 1-6, 7-12 a weapon's reach. Two signs must agree. */
const surelyHasRolls = (sheet: DataSheet): boolean =>
  areCopyHeadings(sheet.fields.map(({ heading }) => heading)) ||
  bandColumns(sheet).some(({ first, ranges, heading }) => {
    const named = /(?:\b|\d)d[\d%]|\broll/i.test(heading);
    return first ? ranges || named || sheet.fields.length === 2 : ranges && named;
  });

/** Whether a table and a roster are two readings of the same lines. */
function overlap({ tables, used }: Tables, at: number, { sheet: { rows }, used: [page] }: Rosters[number]): boolean {
  const [first, last] = [rows[0]!.line - 1, rows.at(-1)!.line];
  return used[at]!.name === page!.name && tables[at]!.rows.some(({ line }) => first <= line && line <= last);
}

/** A roster can spoil the reading of a whole file as tables, so those beside it are asked for by name. */
async function tablesIn(job: SortJob, rolled: Rosters, apart: boolean, unchecked = false): Promise<Tables | OddsError> {
  const { file, bytes, roll } = job;
  const read = (pick?: string): Promise<Tables | OddsError> =>
    caught(readRollTables({ file, bytes, roll, pick, unchecked, rollGiven: "in the box for the roll" }));
  const all = await read(job.pick);
  if (!(all instanceof OddsError) || !apart) return all;
  const each = await Promise.all(rolled.map(({ pick }) => read(pick)));
  const sound = each.flatMap((some) => (some instanceof OddsError ? [] : some));
  if (sound.length < each.length) return all;
  return {
    tables: sound.flatMap(({ tables }) => tables),
    warnings: sound.flatMap(({ warnings }) => warnings),
    used: sound.flatMap(({ used }) => used),
  };
}

/** What is in sight in a workbook, as text that can be mended. */
async function cellsAsText({ file, bytes, pick }: SortJob): Promise<string | undefined> {
  const linesOf = (page: Page): (readonly string[])[] => [
    [`# ${page.name}`],
    ...withColumnsHidden(page, []).rows.map((row) => (filled(row).length > 0 ? filledIn(row).cells : [])),
    [],
  ];
  const read = await caught(readPages(file, bytes, true, (pages) => pagesInSight(pages, pick).flatMap(linesOf)));
  // A formula with no value can only be mended in the spreadsheet.
  if (read instanceof OddsError || read.found.flat().includes(UNCALCULATED)) return undefined;
  return Papa.unparse(read.found, { delimiter: "\t", newline: "\n" });
}

export async function readingsOf(job: SortJob): Promise<Readings> {
  const rosters = await rostersIn(job);
  const rolled = rosters.filter(({ sheet }) => surelyHasRolls(sheet));
  const others = rosters.filter((each) => !rolled.includes(each));
  const apart = rolled.length > 0 && others.length > 0;
  let read = await tablesIn(job, rolled, apart);
  const text = isWorkbook(job.bytes) ? undefined : decode(job.bytes);
  // A workbook's tables are taken in with their gaps and overlaps, which are easier to mend among their rows.
  if (read instanceof OddsError && text === undefined && (rolled.length > 0 || others.length === 0)) {
    const taken = await tablesIn(job, rolled, apart, true);
    const warning = `${job.file} has rows to mend here. The file itself is not changed.`;
    read = taken instanceof OddsError ? taken : { ...taken, warnings: [warning, ...taken.warnings] };
  }
  const roster = rosterOffered(rosters, job, namer(job.taken));
  if (read instanceof OddsError) {
    const likeliest = rosters.every(({ sheet }) => mayHaveRolls(sheet)) ? "tables" : "roster";
    const cells = text ?? (await cellsAsText(job));
    const again =
      text === undefined && cells
        ? await tablesIn({ ...job, bytes: new TextEncoder().encode(cells) }, [], false)
        : read;
    return { fault: faultData(again instanceof OddsError ? again : read), roster, text: cells, likeliest };
  }
  const among = (at: number, some: Rosters): boolean => some.some((each) => overlap(read, at, each));
  const sure = read.tables.filter((_, at) => among(at, rolled) || !among(at, others));
  const doubted = others.filter((each) =>
    read.tables.some((table, at) => !sure.includes(table) && overlap(read, at, each)),
  );
  const plain = others.filter((each) => !doubted.includes(each));
  if (job.whole || others.length === 0 || sure.length + plain.length === 0) {
    const tables = tablesOffered(read.tables, read.warnings, job, namer(job.taken));
    return { tables, roster, text, likeliest: others.length === 0 ? "tables" : "either" };
  }
  // What is left out of the tables is now a roster, and so needs no warning.
  const warnings = read.warnings.filter((warning) => !warning.endsWith("as it has no column of rolls."));
  const [forTables, forRoster] = [namer(job.taken), namer(job.taken)];
  const beside = sure.length > 0 ? tablesOffered(sure, warnings, job, forRoster) : undefined;
  return {
    tables: { ...tablesOffered(read.tables, warnings, job, forTables), beside: rosterOffered(plain, job, forTables) },
    roster: { ...rosterOffered(beside ? others : rosters, job, forRoster)!, beside },
    text,
    likeliest: doubted.length > 0 ? "either" : "roster",
  };
}
