// A condition on `after(lead, 3)` also picks trials that were over by then. This finds what share those are.
import { lookBacksIn, type Ended, type LookBack, type Rulebook } from "../../compile/index.js";
import type { EndedShare, Figures, Outputs } from "../../result/result.js";
import { textOf } from "../../source/span.js";
import type { Expression, Output } from "../../syntax/tree.js";
import { keysReadBy } from "../../syntax/walk.js";
import { measuresOf } from "../figures/evaluate.js";
import type { Figure } from "../figures/formula.js";
import { chanceOfYes } from "../figures/outputs.js";
import type { Workload } from "../run/workload.js";
import type { Scenario } from "../scenario.js";

/** The outputs that some expressions name, however indirectly. */
function outputsNamed(book: Rulebook, nodes: readonly Expression[]): Output[] {
  const outputs = book.main.file.items.filter((item) => item.kind === "output");
  const keys = keysReadBy(nodes);
  return outputs.toReversed().filter(({ name, value, sets }) => {
    if (!sets || !keys.has(name.key)) return false;
    for (const key of keysReadBy([value])) keys.add(key);
    return true;
  });
}

/** The calls of `after` that a condition rests on, each once, where they ask for one turn. */
export function aftersUnder(book: Rulebook, condition: Expression): LookBack[] {
  const found = lookBacksIn(book, [condition, ...outputsNamed(book, [condition]).map(({ value }) => value)]).filter(
    ({ call, within }) =>
      call.name.key === "after" && !within.some(({ name }) => keysReadBy([call.args[1]!]).has(name.key)),
  );
  return [...new Map(found.map((lookBack) => [textOf(lookBack.call.span), lookBack])).values()];
}

/** Which `after` a share is about. */
export function endedAbout({ lookBack, condition }: Ended, scenario: Scenario): Omit<EndedShare, "share" | "exact"> {
  return {
    track: lookBack.track.name.text,
    turn: scenario.compiler.fixed(lookBack.call.args[1]!, "A turn").value as number,
    given: textOf(condition.span),
  };
}

/** Of some trials, the share that had ended before the turn that an `after` in their condition asks for. */
export class EndedShares {
  private readonly asked = new Map<object, [Ended, Scenario][]>();

  constructor(private readonly workload: Workload) {}

  /** Asks, for the trials that something counts, about each `after` in the conditions. `owner` is what to file it under. */
  want(owner: object, of: Ended["of"], conditions: readonly Expression[], scenario: Scenario): void {
    for (const condition of conditions)
      for (const lookBack of aftersUnder(scenario.book, condition)) {
        const ended: Ended = { kind: "ended", of, lookBack, condition };
        this.workload.want(scenario, ended);
        this.asked.set(owner, [...(this.asked.get(owner) ?? []), [ended, scenario]]);
      }
  }

  wantAll(outputs: readonly Output[], figures: readonly Figure[], base: Scenario): void {
    if (base.book.tracks.size === 0) return;
    for (const output of outputs) this.want(output, output, output.given ? [output.given] : [], base);
    for (const figure of figures)
      for (const [{ measure }, at] of measuresOf([figure], base)) {
        const conditions = [measure, ...outputsNamed(base.book, measure.values)].flatMap(({ given }) => given ?? []);
        this.want(figure, measure, conditions, at);
      }
  }

  /** Once the workload has been run. Over several set-ups, it is the average, as the figure is. */
  endedShares(owner: object, workload = this.workload): EndedShare[] | undefined {
    const alike = new Map<string, EndedShare[]>();
    for (const [ended, scenario] of this.asked.get(owner) ?? []) {
      const observation = workload.found(scenario, ended);
      const share = chanceOfYes(observation);
      if (share === undefined) continue;
      const about = endedAbout(ended, scenario);
      const key = JSON.stringify(about);
      alike.set(key, [...(alike.get(key) ?? []), { ...about, share, exact: observation.exact !== null }]);
    }
    if (alike.size === 0) return undefined;
    return [...alike.values()].map((all) => ({
      ...all[0]!,
      share: all.reduce((sum, { share }) => sum + share, 0) / all.length,
      exact: all.every(({ exact }) => exact),
    }));
  }

  /** Results with their shares added. */
  added<T extends Outputs | Figures>(results: T, owners: readonly (Output | Figure)[], workload = this.workload): T {
    const entries = owners.map((owner) => {
      const [{ text }, ended] = [owner.name, this.endedShares(owner, workload)];
      return [text, ended ? { ...results[text], ended } : results[text]];
    });
    return Object.fromEntries(entries) as T;
  }
}
