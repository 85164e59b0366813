import { checkCombinations, type Recorded } from "../../compile/index.js";
import type { ExactTally } from "../../exact/tally.js";
import type { Reach } from "../../ir/bounds/reach.js";
import type { Game, Program, Tally } from "../../ir/program.js";
import type { PracticeResult, SecrecyResult } from "../../result/players.js";
import { Sample } from "../../simulate/sample.js";
import type { Explained } from "../../solve/explain.js";
import type { Span } from "../../source/span.js";
import type { Practised } from "../practice/coach.js";
import { Scenario } from "../scenario.js";

/** What the engines found for one tally in one scenario. */
export interface Observation {
  readonly tally: Tally;
  readonly reach: Reach;
  /** How far the mixes behind it may be from best play, as a share of the goal's range. */
  readonly roughness?: number;
  exact: ExactTally | null;
  sample: Sample | null;
  agree: boolean | null;
}

export interface Entry {
  readonly scenario: Scenario;
  /** Whether an account of each player's choices is wanted too, and, once it has been run, that account. */
  explains?: boolean;
  explained?: Explained;
  /** Once it has been run: its players, and those of them who practised. */
  game?: Game;
  practised?: Pick<Practised, "layout" | "accounts"> & Pick<PracticeResult, "because">;
  /** Once it has been run: how many trials it was given. */
  trials?: number;
  /** For each player, in a game with secrets. */
  secrecy?: readonly SecrecyResult[];
  /** The program for all that is wanted, where it has been made already. */
  program?: Program;
  readonly wanted: Map<Recorded, Observation | undefined>;
}

/** Has the first entry for each set-up record what later ones want too, so that it is played only once. */
export function recordTogether(entries: readonly Entry[]): void {
  for (const entry of entries) {
    const first = entries.find(({ scenario }) => scenario.key === entry.scenario.key)!;
    for (const recorded of entry.wanted.keys()) first.wanted.set(recorded, undefined);
  }
}

/** What to record in which scenarios and, once it has been run, what was found. */
export class Workload {
  readonly entries = new Map<string, Entry>();

  constructor(readonly span: Span) {}

  /** Has a scenario played, even if nothing is recorded in it, so that its faults show. */
  open(scenario: Scenario): Entry {
    if (!this.entries.has(scenario.key))
      checkCombinations(this.entries.set(scenario.key, { scenario, wanted: new Map() }).size - 1, this.span);
    return this.entries.get(scenario.key)!;
  }

  want(scenario: Scenario, recorded: Recorded): void {
    this.open(scenario).wanted.set(recorded, undefined);
  }

  found(scenario: Scenario, recorded: Recorded): Observation {
    return this.entries.get(scenario.key)!.wanted.get(recorded)!;
  }
}
