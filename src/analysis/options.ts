import { simplest } from "../math/fraction.js";
import type { Progress } from "../result/progress.js";
import type { Engine, PlainValue, Result, Unfinished } from "../result/result.js";
import { fault } from "../source/fault.js";
import { thousands } from "../source/words.js";

export interface AnalyseOptions {
  /** Values for inputs, by name. A string is read as `--set` reads it. */
  readonly inputs?: Readonly<Record<string, PlainValue>>;
  /** For each set-up. By default 1,000,000, with 10,000,000 shared out within a question, or fewer of dear ones. */
  readonly trials?: number;
  readonly seed?: string | number;
  readonly engine?: Engine;
  /** Multiplies the work that the solver and the exact engine may do before giving up. */
  readonly effort?: number;
  /** What faults call the source, and the title if it has none. */
  readonly name?: string;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** For those who show a result while it is still being worked out. */
export interface Watching {
  /** Called before each question, with the result so far and the questions that are left. */
  readonly onPartial?: (result: Result, missing: readonly string[]) => void | Promise<void>;
  /** Called once the outputs and figures are enumerated, with a way to get any that are exact ahead of their simulation. */
  readonly onExactOdds?: (soFar: () => Unfinished | undefined) => void;
  /** A simulation is about to answer what the exact engine cannot, so that needs no warning. */
  readonly simulationFollows?: boolean;
}

export const ENGINES: readonly Engine[] = ["both", "exact", "simulate"];
const [MOST_TRIALS, MOST_EFFORT] = [1e12, 1e6];

export function checkOptions({ trials, engine, effort, inputs }: AnalyseOptions): void {
  if (effort !== undefined && !(typeof effort === "number" && effort > 0 && effort <= MOST_EFFORT))
    throw fault(
      undefined,
      `The effort must be a number above 0 and up to ${thousands(MOST_EFFORT)}, not ${typeof effort === "string" ? "text" : effort}.`,
    );
  // A Map would pass for an object with nothing in it, and the file's own inputs would quietly run.
  if (inputs instanceof Map) throw fault(undefined, "Inputs are given as a plain object, such as { red: 12 }.");
  if (trials !== undefined && !(Number.isInteger(trials) && trials >= 1 && trials <= MOST_TRIALS))
    throw fault(
      undefined,
      `The number of trials must be a whole number from 1 to 10^12, not ${typeof trials === "string" ? "text" : trials}.`,
    );
  if (engine !== undefined && !ENGINES.includes(engine))
    throw fault(undefined, `There is no engine called "${engine}".`, "Choose both, exact or simulate.");
}

function typed(value: PlainValue, inList: boolean): string {
  if (typeof value === "string") return inList ? JSON.stringify(value) : value;
  if (Array.isArray(value)) return `[${value.map((item: PlainValue) => typed(item, true)).join(", ")}]`;
  if (typeof value === "object")
    throw fault(
      undefined,
      "An input is given as a number, a boolean, a string or an array.",
      `Write a bag as the text 'bag("Red": 3)'.`,
    );
  if (typeof value !== "number" || !Number.isFinite(value) || Number.isInteger(value)) return String(value);
  // A float such as 1/3 is taken as the fraction that it stands for.
  return simplest(value, Math.abs(value) * Number.EPSILON).join("/");
}

export function settingsOf({ inputs }: AnalyseOptions): Map<string, string> {
  return new Map(
    Object.entries(inputs ?? {}).flatMap(([name, value]) => (value === undefined ? [] : [[name, typed(value, false)]])),
  );
}
