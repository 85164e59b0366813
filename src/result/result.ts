// The result of an analysis: plain JSON, and all that a report is made from. Fields may be added, never renamed or removed.

import type { Band } from "../math/band.js";
import type { Interval } from "../math/intervals.js";
import type { Against } from "./against.js";
import type { ArmyMetagameResult, ArmyPriceResult, BestResult } from "./armies.js";
import type { AuditResult } from "./audit.js";
import type { MetagameResult } from "./metagame.js";
import type { PlayerResult } from "./players.js";
import type { PriceResult } from "./price.js";
import type { SensitivityResult } from "./sensitivity.js";

/** A fraction is given as a float, and a record, rule or table by its name. */
export type PlainValue = number | string | boolean | readonly PlainValue[];

/** Input values by name as first spelt. A record's field has a name such as `attacker.cost`. */
export type Inputs = Readonly<Record<string, PlainValue>>;

export interface ResultRow {
  readonly value: PlainValue;
  /** The value as it should be shown, where it holds a fraction: "3/2". */
  readonly text?: string;
  readonly chance: number;
}

export interface ExactRow extends ResultRow {
  /** In lowest terms. Absent where the chance was enumerated in floating point. */
  readonly fraction?: string;
}

export interface SimulatedRow extends ResultRow {
  readonly count: number;
  /** The ends of a 95% interval. */
  readonly low: number;
  readonly high: number;
}

export interface OutputSummary {
  /** Null where the far tail still moves it, so that it may be infinite. */
  readonly mean: number | null;
  readonly sd: number | null;
  readonly median: number;
  /** The 5th and 95th percentiles. */
  readonly low: number;
  readonly high: number;
  /** Where it was simulated only, the 95% intervals that the sample gives. */
  readonly margins?: { readonly [Measure in "mean" | "sd" | "median"]?: Interval };
}

/** Of the trials counted under a `given` that uses `after`, the share that had ended before the turn that it asks for. */
export interface EndedShare {
  readonly track: string;
  readonly turn: number;
  /** The condition, as written. */
  readonly given: string;
  readonly share: number;
  readonly exact: boolean;
}

/** An engine's part is null where it did not run or gave up. No rows means that the `given` never held. */
export interface OutputResult {
  /** `counted` is the chance that the output's `given` holds. Rows are chances among those trials. */
  readonly exact: { readonly unresolved: number; readonly counted: number; readonly rows: readonly ExactRow[] } | null;
  readonly simulated: { readonly counted: number; readonly rows: readonly SimulatedRow[] } | null;
  readonly agree: boolean | null;
  /** As for a figure. */
  readonly roughness?: number;
  readonly shows: "number" | "yesno" | "label" | "mixed" | "pair" | "list";
  readonly caption?: string;
  /** Its condition, as written. */
  readonly given?: string;
  /** What the two halves of a pair are called. */
  readonly parts?: readonly [string, string];
  /** For numbers: from the exact rows, or else the simulated ones. */
  readonly summary?: OutputSummary;
  /** It rests on practised play, which is not proved best. */
  readonly practised?: true;
  readonly ended?: readonly EndedShare[];
}

/** A yes/no figure is 1 or 0, and a mode may be a label. Null means that it never happens, or was not seen. */
export type FigureValue = number | string | null;

export interface FigureResult {
  /**
   * A chance is proved to be 0 or 1 only where it has that `fraction`. With `cutOff`, the rarest trials were not
   * followed, so a null value means only that it was not met in those that were.
   */
  readonly exact: { readonly value: FigureValue; readonly fraction?: string; readonly cutOff?: true } | null;
  /** Where it rests on mixes that stop short of best play: by how much, as a share of the goal's range. */
  readonly roughness?: number;
  /** There is no interval for a mode, or where the sample does not bound the figure. A yes/no's may hold both 0 and 1. */
  readonly simulated: { readonly value: FigureValue; readonly low: number | null; readonly high: number | null } | null;
  readonly agree: boolean | null;
  /** "points" is a difference of two chances. "percent" is a share that is no chance, and may be any size. */
  readonly shows: "chance" | "points" | "percent" | "number" | "yesno" | "label";
  readonly caption?: string;
  /** How it is worked out, as written. */
  readonly formula: string;
  /** The condition that it inherits from an output. */
  readonly given?: string;
  /** It rests on practised play, which is not proved best. Its interval allows for the luck of practice. */
  readonly practised?: true;
  readonly ended?: readonly EndedShare[];
}

export interface TrackTurn {
  /** The chance that a trial gets to the line this many times. */
  readonly reached: FigureResult;
  /** For a yes/no it is the chance of yes. Labels and lists have none. */
  readonly mean: FigureResult | null;
  /** Among all trials that reach the line at all. One that has ended keeps its last value. */
  readonly output: OutputResult;
  /** For numbers: the 25th and 75th percentiles. */
  readonly quartiles?: readonly [number, number];
}

export interface TrackResult {
  readonly caption?: string;
  readonly shows: OutputResult["shows"];
  /** From turn 1. There are none if the line is never reached, or if no engine could work them out. */
  readonly turns: readonly TrackTurn[];
  /** The chance of going on beyond the last of them; null if no engine could work them out. */
  readonly goesOn: FigureResult | null;
  /** Why the turns stop: under 0.1% of trials go on, or turn 100 has come. */
  readonly stops: "few" | "limit";
}

export type Tracks = Readonly<Record<string, TrackResult>>;
export type Outputs = Readonly<Record<string, OutputResult>>;
export type Figures = Readonly<Record<string, FigureResult>>;

/** One set-up of a question. `inputs` holds every input, whether varied or not. */
export interface Case {
  readonly inputs: Inputs;
  readonly figures: Figures;
}

export interface QuestionBase {
  /** The question as written. */
  readonly text: string;
  readonly caption?: string;
  /** The inputs after `over`, with the values that they take. */
  readonly over: readonly QuestionAxis[];
  /** The condition that picks among their combinations, as written. */
  readonly given?: string;
  /** The inputs fixed by `with`. */
  readonly with: Inputs;
  /** Some or all of its answer rests on practised play, which is not proved best. */
  readonly practised?: true;
}

export interface QuestionAxis {
  readonly name: string;
  readonly values: readonly PlainValue[];
}

export interface CompareResult extends QuestionBase {
  readonly kind: "compare";
  /** With named versions it is no input, and its values are their names. */
  readonly axis: QuestionAxis;
  /** Only with named versions: the inputs that any of them sets. */
  readonly versionsSet?: readonly string[];
  /** The compared input, or the version, varies fastest. A version has its `name`. */
  readonly cases: readonly (Case & { readonly name?: string; readonly outputs: Outputs })[];
}

/** The trials in which what a split goes by has one value. */
export interface SplitGroup extends ExactRow {
  /** For each `after` in what the split goes by, the share of this group that had ended before that turn. */
  readonly ended?: readonly EndedShare[];
  /** Where its chance was only simulated, a 95% interval. */
  readonly margin?: Interval;
  /** That of its chance, as for a figure. */
  readonly roughness?: number;
  readonly figures: Figures;
}

/** Its own `figures` are those of all the trials together. */
export interface SplitCase extends Case {
  /** Where the figures are all measured in one other set-up, what that changes. The groups are then those of its trials. */
  readonly with?: Inputs;
  /** In the order of an output's rows. */
  readonly groups: readonly SplitGroup[];
  /** False where the groups need a simulation, and none was run. */
  readonly known: boolean;
  /** The condition that the groups inherit from an output. Their chances are among those trials. */
  readonly among?: string;
  /** The chance of the groups that are too rare to be listed. */
  readonly leftOut: number;
}

/** `groups` are those of the first case. */
export interface SplitResult extends QuestionBase, Pick<SplitCase, "groups"> {
  readonly kind: "split";
  /** What it goes by, as written. */
  readonly by: string;
  readonly cases: readonly SplitCase[];
}

export interface SweepResult extends QuestionBase {
  readonly kind: "sweep";
  /** The last input varies fastest. */
  readonly cases: readonly Case[];
}

export interface MatrixGrid {
  readonly inputs: Inputs;
  /** `chance` is that of the box itself, and `rows` are the chances of each result within it. */
  readonly cells: readonly {
    readonly row: PlainValue;
    readonly column: PlainValue;
    readonly chance: number;
    readonly rows: readonly ExactRow[];
  }[];
  /** Whether there may be boxes besides these, which were too rare to be met. Then none are counted. */
  readonly partial?: boolean;
  /** As for a figure. */
  readonly roughness?: number;
  /** How many were counted, where the chances are simulated and that number gives their margins. */
  readonly trials?: number;
  /** A box with several results is shared out by their chances. */
  readonly boxes: Readonly<Record<string, number>>;
}

/** `cells` and `boxes` are those of the first grid. */
export interface MatrixResult extends QuestionBase, Pick<MatrixGrid, "cells" | "boxes"> {
  readonly kind: "matrix";
  readonly names: { readonly result: string; readonly row: string; readonly column: string };
  readonly grids: readonly MatrixGrid[];
  readonly exact: boolean;
}

/** "close" is too close to call, by simulation or under rough mixes. "unchecked" needs a simulation, and none was run. */
export type Verdict = "yes" | "no" | "close" | "unchecked";

/** One comparison in a condition between a figure and a fixed number, such as `red_wins >= 75%`. */
export interface Target {
  readonly figure: string;
  readonly test: "==" | "!=" | "<" | "<=" | ">" | ">=";
  readonly value: number;
}

/** A condition on figures. `targets` is empty unless it is just such comparisons joined by `and`. */
export interface ConditionResult {
  readonly where: string;
  readonly targets: readonly Target[];
}

export interface FindResult extends QuestionBase, ConditionResult {
  readonly kind: "find";
  readonly end: "smallest" | "largest";
  readonly axis: QuestionAxis;
  readonly answers: readonly {
    readonly inputs: Inputs;
    /** Null where none will do or, if it is not `certain`, where the search could not be worked out. */
    readonly value: PlainValue | null;
    readonly certain: boolean;
    /** Every value tried, rising. */
    readonly tried: readonly { readonly value: PlainValue; readonly verdict: Verdict; readonly figures: Figures }[];
  }[];
}

export interface ExpectResult extends QuestionBase, ConditionResult {
  readonly kind: "expect";
  /** False only for a clear miss. */
  readonly holds: boolean;
  readonly certain: boolean;
  readonly misses: readonly Case[];
  readonly cases: readonly (Case & { readonly verdict: Verdict })[];
}

export interface LuckResult extends QuestionBase {
  readonly kind: "luck";
  readonly result: string;
  readonly shows: "chance" | "number";
  /** The dice's share of the variance; null where the result did not vary, or its spread is not known. */
  readonly dice: number | null;
  /** The result did not vary in the trials that were played or followed, but is not proved to be constant. */
  readonly unseen?: true;
  /** Where it was simulated, a 95% interval for `dice`. */
  readonly margin?: Interval;
  readonly exact: boolean;
  readonly cases: readonly {
    readonly inputs: Inputs;
    readonly mean: number;
    readonly sd: number;
    /** The result is proved not to vary in this set-up. */
    readonly constant?: true;
    /** Where it was simulated, a 95% interval for `mean`. */
    readonly margin?: Interval;
  }[];
}

export interface TabulateResult extends QuestionBase {
  readonly kind: "tabulate";
  readonly result: string;
  /** The roll, as written. */
  readonly on: string;
  readonly exact: boolean;
  readonly columns: readonly {
    readonly inputs: Inputs;
    readonly rows: readonly (Band & { readonly value: PlainValue })[];
    /** Total variation distance from the whole procedure. */
    readonly distance: number;
    /** Every result, with its true chance and its chance on the table. */
    readonly results: readonly (ResultRow & { readonly tabled: number })[];
    readonly tooRare: readonly PlainValue[];
    /** The chance that the exact engine did not follow, where there is any. */
    readonly unresolved?: number;
    /** As for a figure. */
    readonly roughness?: number;
    /** As for a matrix's grid. */
    readonly trials?: number;
  }[];
}

export interface FitResult extends QuestionBase, ConditionResult {
  readonly kind: "fit";
  readonly table: string;
  readonly on: string;
  readonly met: boolean;
  /** False where the search was cut short. */
  readonly complete: boolean;
  readonly tried: number;
  /** Whether the first row also takes any lower roll, and the last any higher. */
  readonly openEnds?: readonly [boolean, boolean];
  readonly rows: readonly Band[];
  /** The figures of the condition with the new rows, at the first combination. */
  readonly figures: Figures;
  /** Each row's results as written, under `columns` where the table has them. */
  readonly results: readonly (readonly string[])[];
  readonly columns?: readonly string[];
  readonly before: { readonly rows: FitResult["rows"]; readonly figures: Figures };
}

export type QuestionResult =
  | CompareResult
  | BestResult
  | ArmyMetagameResult
  | ArmyPriceResult
  | SplitResult
  | SweepResult
  | MatrixResult
  | FindResult
  | ExpectResult
  | LuckResult
  | TabulateResult
  | FitResult
  | SensitivityResult
  | PriceResult
  | MetagameResult
  | AuditResult;

/** The parts of the file, in the order written. */
export type Section =
  /** `parts` are Markdown and, between its pieces, the names to insert. */
  | { readonly kind: "note"; readonly parts: readonly NotePart[] }
  | { readonly kind: "output" | "figure" | "track" | "player"; readonly name: string }
  | { readonly kind: "question"; readonly index: number };

/** With `words`, what is inserted is not the value but the first word if it is shown as 1, and otherwise the second. */
export type NotePart =
  | string
  | (({ readonly figure: string } | { readonly value: PlainValue; readonly percent: boolean }) & {
      readonly words?: readonly [one: string, many: string];
    });

export interface InputDetails {
  readonly name: string;
  readonly caption?: string;
  readonly holds: "number" | "yesno" | "label" | "record" | "rule" | "list" | "army";
  /** Whether its numbers are written as percentages. */
  readonly percent: boolean;
  /** Its value as `--set` would take it. */
  readonly text: string;
  /** Whether it differs from the file's own value. */
  readonly changed: boolean;
  readonly range?: { readonly from: number; readonly to: number; readonly step: number };
  /** Its choices, as `--set` would take them. */
  readonly choices?: readonly string[];
  /** For an `armies` input: every unit of its sheet, with how many the list has. */
  readonly army?: {
    readonly limit: number;
    readonly units: readonly { readonly name: string; readonly cost: number; readonly count: number }[];
  };
}

/** A table as a rulebook prints it. */
export interface PrintedTable {
  readonly name: string;
  /** The roll, as written. */
  readonly on: string;
  readonly parameters: readonly string[];
  readonly by?: string;
  readonly clamp: boolean;
  readonly file?: string;
  readonly columns?: readonly string[];
  /** The chance of the rolls that were not followed, where there is any. */
  readonly unresolved?: number;
  /** `chance` is given where the roll has no parameters. */
  readonly rows: readonly { readonly rolls: string; readonly results: readonly string[]; readonly chance?: number }[];
}

export interface PrintedSheet {
  readonly name: string;
  readonly file: string;
  readonly headings: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** The columns that the analysis never reads, counted from 0. */
  readonly unread?: readonly number[];
  /** The number that each cell of `rows` was read as, such as 12 for "12 pts", or null where it is no number. */
  readonly numbers?: readonly (readonly (number | null)[])[];
}

export type Engine = "both" | "exact" | "simulate";

export interface Result {
  readonly format: 1;
  readonly title: string;
  readonly inputs: Inputs;
  readonly seed: string;
  /** Those played with the inputs as they stand. */
  readonly trials: number;
  /** Where some set-ups had fewer trials than usual, for their cost: the fewest and most that any set-up had. */
  readonly trialsCut?: { readonly fewest: number; readonly most: number };
  readonly outputs: Outputs;
  readonly figures: Figures;
  /** Only where the file tracks something. */
  readonly tracks?: Tracks;
  /** Where the file has choices. */
  readonly players?: Readonly<Record<string, PlayerResult>>;
  readonly questions: readonly QuestionResult[];
  readonly warnings: readonly string[];
  /** Those of the warnings that say only that something was simulated. A page says that beside each figure instead. */
  readonly simulatedOnly?: readonly string[];
  /** The only part that differs between two runs. */
  readonly timing: { readonly exactMs: number; readonly simulateMs: number };

  /** With `--against`: what moved since the earlier result. */
  readonly against?: Against;
  /** "dice" and "table" results have only outputs, which are meant to be seen side by side. */
  readonly madeBy: "run" | "dice" | "table";
  /** For "table": the files and the `--die`, as they were typed. */
  readonly tableArguments?: readonly string[];
  /** For "dice": how each term with a modifier was read, in a sentence. */
  readonly readings?: readonly string[];
  readonly engine: Engine;
  /** Where it was not 1. */
  readonly effort?: number;
  /** Whether the number of trials was asked for. If not, questions share out their own. */
  readonly trialsGiven: boolean;
  /** How many distributions were tested against their exact chances, in how many tests, and how many failed. */
  readonly crossCheck: { readonly distributions: number; readonly tests: number; readonly failed: number };
  /** How many trials were replayed by the reference, and whether all came out alike. A stored result may lack it. */
  readonly replayed?: { readonly trials: number; readonly agree: boolean };
  readonly sections: readonly Section[];
  readonly inputDetails: readonly InputDetails[];
  /** Tables and sheets read from another file than the one written, by name. */
  readonly otherFiles: Readonly<Record<string, string>>;
  readonly tables: readonly PrintedTable[];
  readonly sheets: readonly PrintedSheet[];
  /** The analysis first, then the files that it uses. Names have no folders. */
  readonly sources: readonly { readonly name: string; readonly text: string }[];
}

/** What an analysis has found so far, and the names of the parts that it has not. */
export interface Unfinished {
  readonly result: Result;
  readonly missing: readonly string[];
}
