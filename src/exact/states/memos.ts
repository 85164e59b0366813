// What regions came to in one set-up, kept for the next. A sweep's battles start apart, but pass through the same states.
import type { Step } from "../../ir/program.js";
import { termsOf } from "../../ir/steps.js";
import { ValueIndex } from "../../ir/value-index.js";
import { allSteps, hasParameter } from "../../ir/walk.js";
import { memoOf } from "../../source/memo.js";
import type { Outcomes } from "./states.js";

/** A region's outcomes, by the values that it was entered with. One that was given up midway leaves a gap. */
export interface Memo<W> {
  readonly index: ValueIndex;
  readonly known: (Outcomes<W> | undefined)[];
}

/** Gives the memo of a region that is one step. `layouts` says in which slots its outcomes are wanted. */
export type MemoSource<W> = (step: Step, layouts: string) => Memo<W>;

export const emptyMemo = <W>(): Memo<W> => ({ index: new ValueIndex(), known: [] });

const readsParameters = memoOf((step: Step) => allSteps([step]).some((inner) => termsOf(inner).some(hasParameter)));

export class SharedMemos {
  private readonly slices = new WeakMap<readonly Step[], WeakMap<Step, Map<string, Memo<unknown>>>>();

  /** `manner` tells apart the passes over one slice that would come to other outcomes, such as fractions and floats. */
  sourceFor<W>(slice: readonly Step[], manner: string): MemoSource<W> {
    const steps = this.slices.get(slice) ?? this.slices.set(slice, new WeakMap()).get(slice)!;
    return (step, layouts) => {
      if (readsParameters(step)) return emptyMemo();
      const memos = steps.get(step) ?? steps.set(step, new Map()).get(step)!;
      const key = `${manner} ${layouts}`;
      return (memos.get(key) ?? memos.set(key, emptyMemo()).get(key)) as Memo<W>;
    };
  }
}
