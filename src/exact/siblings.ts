// What is shared by several set-ups of one program, when they are enumerated in a row.
import { constant, inSlot, ONE, type Program, type Step, type Term } from "../ir/program.js";
import { withBlocks, withTerms } from "../ir/steps.js";
import { OddsError } from "../source/fault.js";
import { Budget, TooLarge } from "./budget.js";
import type { Prepared } from "./passes/pipeline.js";
import { lookForFaults } from "./precision.js";
import type { Slice } from "./slices.js";
import { SharedMemos } from "./states/memos.js";

/** The most work whose outcomes are kept for later set-ups, which bounds the memory that they take. */
const MOST_REMEMBERED = 500_000;
/** For one search for faults in all the set-ups. */
const JOINT_WORK = 300_000;

export class Siblings {
  memos = new SharedMemos();
  private remembered = 0;
  private readonly cleared = new Map<Slice, boolean>();

  /** `values` has the parameters of each set-up. */
  constructor(private readonly values: readonly (readonly number[])[]) {}

  /** Notes the work of one set-up. */
  spent(work: number): void {
    if ((this.remembered += work) > MOST_REMEMBERED) [this.memos, this.remembered] = [new SharedMemos(), 0];
  }

  /** Whether one pass shows a slice to be faultless in every set-up. If not, each must look for itself. */
  areClear(program: Program, slice: Slice, prepare: (budget: Budget) => Prepared): boolean {
    if (!this.cleared.has(slice)) {
      this.cleared.set(slice, false);
      try {
        lookForFaults(this.anyOne(program, prepare(new Budget(JOINT_WORK))));
        this.cleared.set(slice, true);
      } catch (error) {
        if (!(error instanceof OddsError || error instanceof TooLarge)) throw error;
      }
    }
    return this.cleared.get(slice)!;
  }

  /** The slice, with its set-up picked by a die. */
  private anyOne({ parameters = [], tallies }: Program, prepared: Prepared): Prepared {
    const [slot, { span }] = [prepared.slotCount, tallies[0]!];
    const term = (old: Term): Term => {
      if (old.op === "value" || old.op === "slot") return old;
      if (old.op !== "parameter") return { ...old, args: old.args.map(term) } as Term;
      const column = this.values.map((each) => each[parameters.indexOf(old.parameter!)]!);
      return { op: "item", args: [constant(column), inSlot(slot)], span };
    };
    const steps = (old: readonly Step[]): Step[] => old.map((step) => withBlocks(withTerms(step, term), steps));
    const die = constant(this.values.length);
    const roll: Step = { do: "roll", slot, count: ONE, die, explode: false, read: "face", span };
    return { ...prepared, slotCount: slot + 1, steps: [roll, ...steps(prepared.steps)] };
  }
}
