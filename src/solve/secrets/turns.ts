// What some plans come to at one decision.
import { forBoth, otherThan, type Side } from "../../math/sides.js";
import { MixedPlay } from "./mixed-play.js";
import { bestReply, earnings, type Decision, type Plan } from "./stage.js";

/** How often each option is taken. At a decision that its own plan never leads to, it is the first. */
export function sharesAt({ parent, first, count }: Decision, plan: Plan): number[] {
  return Array.from({ length: count }, (_, at) =>
    plan[parent]! > 0 ? plan[first + at]! / plan[parent]! : Number(at === 0),
  );
}

/** For each of a side's sequences, the chance that a stage goes through it. */
export function flowsIn(play: MixedPlay, root: number, side: Side): Float64Array {
  const [stage, plans] = [play.stageAt(root), play.plans[root]!];
  const flows = earnings(
    stage,
    side,
    plans[otherThan(side)],
    stage.weights.map(() => 1),
  ).map((flow, at) => flow * plans[side][at]!);
  for (const { parent, first, count } of stage.decisions[side].toReversed())
    for (let option = first; option < first + count; option++) flows[parent]! += flows[option]!;
  return flows;
}

/** What each option is worth, counted from the root. A decision that the other side's plan never leads to has no worths. */
export function worthsIn(play: MixedPlay, root: number, side: Side): (decision: Decision) => number[] | undefined {
  const [stage, against] = [play.stageAt(root), play.plans[root]![otherThan(side)]];
  const { values } = bestReply(stage, side, against);
  const reach = bestReply({ ...stage, worths: forBoth(() => stage.weights.map(() => 1)) }, side, against).values;
  return ({ first, count }) =>
    reach[first]! > 0 ? Array.from({ length: count }, (_, at) => values[first + at]! / reach[first]!) : undefined;
}
