import { fault, OddsError } from "../source/fault.js";
import type { Span } from "../source/span.js";
import { fold, nearest, suggestion } from "../source/words.js";
import type { Data, Expression, File, Input, Rule, Table, Text, Track } from "../syntax/tree.js";
import type { Reading } from "../tables/extract.js";
import type { DataSheet } from "../tables/rosters/data-sheet.js";
import type { Labels } from "./labels.js";

/** A data sheet, with each cell read as a number, dice or a label. */
export interface Sheet {
  readonly name: string;
  readonly file: string;
  readonly fields: DataSheet["fields"];
  readonly rows: readonly {
    readonly line: number;
    readonly texts: readonly string[];
    readonly cells: readonly Expression[];
  }[];
}

/** A playtest log, with one play a row. */
export interface Log extends DataSheet {
  readonly file: string;
}

/** The sheet of records that come from none. */
export const NO_SHEET: Sheet = { name: "", file: "", fields: [], rows: [] };

const allDiffer = ({ rows }: Sheet, column: number): boolean =>
  new Set(rows.map(({ texts }) => fold(texts[column]!))).size === rows.length;
export const repeatsNames = (sheet: Sheet): boolean => !allDiffer(sheet, 0);

/** A mend that picks another column to name the records, where one has a different word in every row. */
export function betterNames(sheet: Sheet, wanted?: string): string | undefined {
  const field = sheet.fields.find(
    (_, at) =>
      at > 0 &&
      sheet.rows.every(({ cells, texts }) => cells[at]!.kind === "label" && texts[at] !== "") &&
      allDiffer(sheet, at) &&
      (wanted === undefined || sheet.rows.some(({ texts }) => fold(texts[at]!) === fold(wanted))),
  );
  return field && `To name them by "${field.heading}", write data ${sheet.name} from "…" by ${field.key}.`;
}

export function nameRepeated(sheet: Sheet, name: string, span: Span | undefined): OddsError {
  const mend = betterNames(sheet) ?? "Give each row its own name in the first column.";
  return fault(span, `${sheet.file} has more than one row called "${name}".`, mend);
}

export const nameless = (span: Span | undefined): OddsError =>
  fault(
    span,
    "A record that comes from no sheet has no name to be known by.",
    'Test one of its fields, as in [unit for unit in force if unit.name == "…"].',
  );

export function nameUnknown(sheet: Sheet, name: string, span: Span | undefined): OddsError {
  if (sheet === NO_SHEET) return nameless(span);
  const names = sheet.rows.map(({ texts }) => texts[0]!);
  return fault(
    span,
    `${sheet.name} has no record called "${name}".`,
    (nearest(name, names) ? undefined : betterNames(sheet, name)) ?? suggestion(name, names),
  );
}

/** A rule or table, with the file whose names it sees. */
export interface Callable {
  readonly item: Rule | Table;
  readonly module: Module;
}

export type Declared =
  | { readonly item: Rule | Table; readonly module: Module; readonly number: number }
  | { readonly item: Data; readonly module: Module; readonly sheet: Sheet }
  | DeclaredInput;

export interface DeclaredInput {
  readonly item: Input;
  readonly module: Module;
}

/** One `.odds` file and the names that it sees. */
export interface Module {
  readonly file: File;
  readonly declared: Map<string, Declared>;
  /** Top-level names that are set just once, which rules may read if they prove to have no chance in them. */
  readonly setOnce: ReadonlyMap<string, Expression>;
  readonly topLevel: ReadonlySet<string>;
  /** Names handed to `draw` or to a rule: if bags, they change. */
  readonly handed: ReadonlySet<string>;
}

/** An analysis with every file that it names read in. */
export interface Rulebook {
  readonly main: Module;
  readonly modules: readonly Module[];
  readonly callables: readonly Callable[];
  readonly inputs: ReadonlyMap<string, DeclaredInput>;
  /** Its `track` lines, by key. */
  readonly tracks: ReadonlyMap<string, Track>;
  /** What each `audit` reads, by the words that name its file. */
  readonly logs: ReadonlyMap<Text, Log>;
  readonly labels: Labels;
  /** The results in its tables that say to roll again, and are. */
  readonly rolledAgain: ReadonlySet<Expression>;
  /** Whether any record is made or has a field set, so that one may be more than its row number. */
  readonly hasOwnRecords: boolean;
  /** Whether any statement opens with `secret`. */
  readonly hasSecrets: boolean;
  /** All that it took from tables, sheets and logs. */
  readonly readings: readonly Reading[];
  readonly warnings: readonly string[];
}

export const isInput = (declared: Declared | undefined): declared is DeclaredInput => declared?.item.kind === "input";
