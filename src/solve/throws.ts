// Dice that are thrown only to be put together, as a side's hits are, make one throw. The exact engine then works it out
// once for each set of the values that it reads, whatever the rest of the position is.
import { aheadOf, effectsOf, inputsOf, withBlocksAhead, type Ahead, type Live } from "../ir/liveness.js";
import { grouped, type Step } from "../ir/program.js";

/** Bounds the search for where a throw ends. */
const MOST_STEPS = 100;

/** Where the longest throw from `start` ends: it has several rolls, leaves one value, and reads only part of the position. */
function endOfThrow(steps: readonly Step[], start: number, live: readonly Live[]): number | undefined {
  const written = new Set<number>();
  let [rolls, most, found]: [number, number, number?] = [0, 1];
  for (let end = start + 1; end <= Math.min(steps.length, start + MOST_STEPS); end++) {
    const { chance, chooses, escapes, writes } = effectsOf(steps[end - 1]!);
    if (chooses || escapes.size > 0) break;
    for (const slot of writes) written.add(slot);
    rolls += Number(chance);
    if (rolls <= most || [...written].filter((slot) => live[end]!.has(slot)).length > 1) continue;
    const read = inputsOf(steps.slice(start, end));
    // The players' rewards are live throughout, so they do not show that a part is left unread.
    if ([...live[start]!].some((slot) => !read.has(slot) && !written.has(slot) && !live.at(-1)!.has(slot)))
      [most, found] = [rolls, end];
  }
  return found;
}

/** `rewards` are the slots that are no part of a position. */
export function withThrowsJoined(block: readonly Step[], ahead: Ahead, rewards: Live): readonly Step[] {
  const steps = withBlocksAhead(
    block,
    ahead,
    (step) => effectsOf(step).chance && (step.do === "if" || effectsOf(step).chooses),
    (inner, within) => withThrowsJoined(inner, within, rewards),
  );
  const throws = (step: Step): boolean => effectsOf(step).chance && !effectsOf(step).chooses;
  if (steps.filter(throws).length < 2) return steps;
  const live = [ahead.after];
  for (const step of steps.toReversed()) live.push(aheadOf([step], { ...ahead, after: live.at(-1)! }).after);
  live.reverse().push(rewards);
  const joined: Step[] = [];
  for (let start = 0; start < steps.length;) {
    const end = throws(steps[start]!) ? endOfThrow(steps, start, live) : undefined;
    joined.push(end ? grouped(steps.slice(start, end)) : steps[start]!);
    start = end ?? start + 1;
  }
  return joined;
}
