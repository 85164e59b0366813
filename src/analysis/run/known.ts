// What the engines have found so far. A file often asks for the same set-ups again, as a sweep and then as an expectation.
import type { Engine } from "../../result/result.js";
import { fileUnder } from "../../source/multimap.js";
import type { Entry, Observation } from "./workload.js";

/** How a set-up is run. */
export interface Manner {
  readonly engine: Engine;
  readonly trials: number;
  /** The exact engine's budget. */
  readonly work: number;
  /** How many set-ups share the time for practice. */
  readonly among: number;
}

interface Found extends Manner {
  readonly wanted: Entry["wanted"];
  readonly practised: boolean;
}

/** The values in all the odds and samples that are kept from questions with several set-ups: some tens of megabytes. */
const MOST_VALUES = 300_000;
/** An observation with no values takes about as much memory as this many. */
const OVERHEAD = 50;

const sizeOf = ({ exact, sample }: Observation): number => OVERHEAD + (exact?.values.length ?? 0) + (sample?.size ?? 0);

export class Known {
  /** By each set-up's key. */
  private readonly found = new Map<string, Found[]>();
  private values = 0;

  /** Keeps what has been found for an entry, if there is room. There always is for a set-up that was run alone. */
  keep({ scenario, wanted, practised }: Entry, manner: Manner): void {
    const size = manner.among > 1 ? [...wanted.values()].reduce((sum, each) => sum + sizeOf(each!), OVERHEAD) : 0;
    if (this.values + size > MOST_VALUES) return;
    this.values += size;
    fileUnder(this.found, scenario.key, { ...manner, wanted, practised: practised !== undefined });
  }

  /** Fills in an entry that asks nothing new, of a set-up that was run at least as thoroughly. Gives what it took that from. */
  fill(
    { scenario, wanted, explains }: Entry,
    { engine, trials, work, among }: Manner,
  ): Pick<Found, "practised"> | undefined {
    const asked = [...wanted.keys()];
    const serves = (found: Found): boolean =>
      found.engine === engine &&
      found.trials === trials &&
      found.work >= work &&
      (!found.practised || found.among <= among) &&
      asked.every((recorded) => found.wanted.get(recorded));
    const found = explains ? undefined : this.found.get(scenario.key)?.find(serves);
    if (found) for (const recorded of asked) wanted.set(recorded, { ...found.wanted.get(recorded)! });
    return found;
  }
}
