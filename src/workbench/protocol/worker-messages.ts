// What the page and its workers say to one another.
import type { FileWanted } from "../../compile/index.js";
import type { Played } from "../../result/played.js";
import type { Progress } from "../../result/progress.js";
import type { Result } from "../../result/result.js";
import type { Fault } from "../../source/fault.js";
import type { Grid } from "../sheets/grid.js";
import type { Analysis, PackedFile, PackedFiles } from "./analysis.js";
import type { OfflineParts } from "./packed.js";

/** Past this many, a table has no edges to drag, and a die is not written out as rows. */
export const MOST_BANDS = 40;

/** The name of a worker that only does jobs for another. */
export const HELPER = "helper";

export interface TypedRow {
  readonly rolls: string;
  readonly result: string;
}

/** Every part is text, just as it was typed. With no rows, it is the die itself. */
export interface TypedTable {
  readonly title: string;
  readonly roll: string;
  readonly rows: readonly TypedRow[];
  /** The roll that its bands were written for, from a change of die until they are refitted or kept. */
  readonly fittedTo?: string;
}

/** What a die can roll, in order. */
export type Die = readonly { readonly roll: number; readonly chance: number }[];

/** A button, and the rows that it would give a table. */
export interface Offer {
  readonly label: string;
  readonly rows: readonly TypedRow[];
}

/** Why a table cannot be rolled on. */
export interface Trouble {
  readonly reason: string;
  /** The rows at fault, from 0. */
  readonly rows: readonly number[];
  readonly offers: readonly Offer[];
}

/** For the clipboard. */
export interface Copies {
  readonly cells: string;
  readonly markdown: string;
  readonly html: string;
}

export interface WorkedTable {
  /** As the comparison calls it: never blank, and unlike the others. */
  readonly title: string;
  /** Empty if its roll is at fault. */
  readonly die: Die;
  /** The rows that a die with none was given. */
  readonly rows?: readonly TypedRow[];
  readonly trouble?: Trouble;
  readonly refit?: { readonly words: string; readonly offers: readonly Offer[] };
  readonly warnings: readonly string[];
  /** For each row. */
  readonly chances: readonly string[];
  readonly summary?: string;
  readonly copies?: Copies;
}

export interface Comparison {
  readonly tables: readonly WorkedTable[];
  readonly html: string;
  /** Absent where no table is sound. */
  readonly result?: Result;
  /** An analysis that uses the tables. */
  readonly source: string;
  readonly copies: Copies;
}

/** Lines for an analysis, and a first thing to ask where it asks nothing yet. */
export interface Snippet {
  readonly source: string;
  readonly starter: string;
  readonly hint: string;
}

/** One roster of a file, as the roster reader sees it. */
export interface RosterSheet {
  /** Its tab or heading, or else the file's name. Empty for one that was pasted alone. */
  readonly title: string;
  /** What follows `#` in a `data` line, where the file has several. */
  readonly pick?: string;
  readonly grid: Grid;
  readonly warnings: readonly string[];
}

export type TablesRead = Snippet & { readonly typed: readonly TypedTable[]; readonly warnings: readonly string[] };
export type RostersRead = Snippet & { readonly sheets: readonly RosterSheet[]; readonly warnings: readonly string[] };

export interface Readings {
  /** Taken for roll tables, a file still gives the rosters `beside` them that can be nothing else. And the reverse. */
  readonly tables?: TablesRead & { readonly beside?: RostersRead };
  /** Why it is no roll table. */
  readonly fault?: Fault;
  readonly roster?: RostersRead & { readonly beside?: TablesRead };
  readonly likeliest: "tables" | "roster" | "either";
  /** Its contents. A workbook has them only if it is at fault. */
  readonly text?: string;
}

export interface RunJob {
  /**
   * "exact" stops at the exact outputs and figures, and "estimate" at an estimate of them. "full" is the whole run.
   * An estimate gives no result for a game that must first be solved or practised.
   */
  readonly kind: "exact" | "estimate" | "full";
  readonly analysis: Analysis;
  readonly pinned?: Result;
  /** Given when only inputs have changed since a run with no fault: the files that it read. */
  readonly known?: PackedFiles;
}

export interface PlayJob {
  readonly kind: "play";
  readonly analysis: Analysis;
  /** The same for as long as the rules are, so that their players are made ready only once. */
  readonly sitting: number;
  readonly seed: string;
  readonly rolls: readonly string[];
  readonly withSteps: boolean;
  /** The player whose seat is taken, and that player's choices so far. */
  readonly as?: string;
  readonly picks: readonly number[];
}

/** A file that was pasted, dropped or picked. */
export interface Incoming {
  readonly file: string;
  readonly bytes: Uint8Array;
  readonly pasted?: boolean;
  /** The one table of it that is meant. */
  readonly pick?: string;
}

export interface SortJob extends Incoming {
  readonly kind: "sort";
  readonly roll?: string;
  /** The names that the analysis already uses. */
  readonly taken: readonly string[];
  /** Whether all of the file is to be read as one kind of thing. */
  readonly whole?: boolean;
}

export interface GridJob extends Incoming {
  readonly kind: "grid";
  readonly by?: string;
  /** The text of the rules, as a hidden column is read only if they name it. */
  readonly rules: string;
}

export interface EditableSheet {
  readonly grid: Grid;
  /** Given only where the grid is all that the file holds, so that it can be written back. */
  readonly delimiter?: string;
}

/** Asks for a finished run as a page to keep. */
export type PageJob = {
  readonly kind: "page";
  readonly analysis: Analysis;
  readonly result: Result;
  readonly pinned?: Result;
} & ({ readonly form: "report" | "handout" } | { readonly form: "offline"; readonly parts: OfflineParts });

/** What a table or a chart of the live report carries for its buttons. */
export interface Takeable {
  readonly name: string;
  readonly title: string;
  readonly note?: string;
  /** A table's headings and rows, as a spreadsheet wants them. */
  readonly cells?: string[][];
}

export type WorkerJob =
  | RunJob
  | PlayJob
  | { readonly kind: "share"; readonly analysis: Analysis }
  | { readonly kind: "decode"; readonly bytes: Uint8Array }
  | SortJob
  | GridJob
  | { readonly kind: "compare"; readonly tables: readonly TypedTable[] }
  | PageJob;

/** What each job that is not a run gives when it is done. */
export interface Answers {
  play: Played;
  /** Workbooks in base 64, by their ids. */
  share: Readonly<Record<string, string>>;
  decode: string;
  sort: Readings;
  grid: EditableSheet;
  compare: Comparison;
  page: string;
}

export type Answer = Answers[keyof Answers] | void;

export interface SectionHtml {
  readonly id: string;
  /** Absent while it waits for its charts or for the simulation. */
  readonly html?: string;
}

export type JobEvent =
  | { readonly kind: "begun" }
  | { readonly kind: "read"; readonly wanted: FileWanted; readonly file?: PackedFile }
  | ({ readonly kind: "progress" } & Progress)
  | {
      readonly kind: "result";
      readonly result: Result;
      readonly whole: boolean;
      readonly parts: readonly SectionHtml[];
    }
  | { readonly kind: "drawn"; readonly id: string; readonly html: string }
  | { readonly kind: "dropped"; readonly name: string; readonly reason: string }
  | { readonly kind: "fault"; readonly fault: Fault }
  | { readonly kind: "done"; readonly answer?: Answer };

/** Any request stops the job before it. */
export interface WorkerRequest {
  readonly requestId: number;
  readonly job?: WorkerJob;
}

/** The page's answer to "want". */
export interface FileAnswer {
  readonly wanted: FileWanted;
  readonly file?: PackedFile;
  readonly fault?: Fault;
}

export interface WorkerResponse {
  readonly requestId: number;
  readonly event:
    | JobEvent
    | { readonly kind: "acknowledged" }
    | { readonly kind: "want"; readonly wanted: FileWanted }
    /** Asks for another worker, which is to be handed the port. */
    | { readonly kind: "helper"; readonly port: MessagePort };
}
