import type { QuestionResult, Result, Verdict } from "../../result/result.js";
import type { ReportBlock, TableBlock, TableCell } from "../blocks.js";
import type { Palette } from "../charts/colours.js";
import { MOST_DIGEST_ROWS } from "../data/bins.js";

/** A table short enough for the terminal. */
export interface BriefTable {
  readonly rows: readonly (readonly TableCell[])[];
  /** A letter for each column: "l" for left and "r" for right. */
  readonly aligns: string;
  readonly note?: string;
}

/** A question as a balance target. A miss heads the findings, and sets the exit status. */
interface TargetSummary {
  readonly verdict: Verdict;
  readonly wanted: string;
  readonly found: string;
}

/** Something that a designer would act on. */
export interface Finding {
  readonly title: string;
  readonly texts: readonly string[];
  /** Its line among the report's findings, where the texts are too long for that. */
  readonly gist?: string;
  /** How far to trust it. */
  readonly proviso?: string;
  readonly blocks?: readonly ReportBlock[];
  readonly brief?: BriefTable;
}

/** All that is shown of one kind of question. */
export interface QuestionView<Question extends QuestionResult> {
  /** The heading, where the designer gave no caption. */
  readonly title: (question: Question, result: Result) => string;
  /** One plain sentence that says what to conclude. */
  readonly answer: (question: Question, result: Result) => string;
  /** Its line among the report's findings, where the answer can run long. It must keep any proviso that the line needs. */
  readonly gist?: (question: Question, result: Result) => string;
  /** They follow the answer, unless the question leads: then they open the report. */
  readonly findings?: (question: Question, result: Result) => Finding[];
  /** The tables and charts of its section. Each is also a file of `--export`. */
  readonly blocks: (question: Question, result: Result, palette: Palette) => ReportBlock[];
  /** What the terminal prints under the answer. */
  readonly brief?: (question: Question, result: Result) => BriefTable | undefined;
  readonly target?: (question: Question, result: Result) => TargetSummary;
}

/** A table for the terminal, unless it is empty or longer than a screenful. */
export function briefOf({ headings, rows }: TableBlock, aligns: string): BriefTable | undefined {
  return rows.length > 0 && rows.length <= MOST_DIGEST_ROWS ? { rows: [headings, ...rows], aligns } : undefined;
}

/** The same for a table of bands and their results, which needs no headings. */
export function briefBands({ rows }: TableBlock): BriefTable | undefined {
  return rows.length <= MOST_DIGEST_ROWS ? { rows, aligns: "r" } : undefined;
}
