// The steps that only make a choice's options follow from the position, so they can wait until it is expanded. They then run
// once for each position and not once for each move to it, and their lists are no part of it.
import { aheadOf, effectsOf, overlaps, withBlocksAhead, type Ahead } from "../ir/liveness.js";
import { grouped, type Step } from "../ir/program.js";

/** Where the prelude of a choice starts. */
function startOfPrelude(steps: readonly Step[], choice: number, ahead: Ahead): number {
  const { after } = aheadOf(steps.slice(choice + 1), ahead);
  const atChoice = aheadOf([steps[choice]!], { ...ahead, after }).after;
  const written = new Set<number>();
  let [start, live] = [choice, atChoice];
  for (let at = choice - 1; at >= 0; at--) {
    const { chance, chooses, escapes, writes } = effectsOf(steps[at]!);
    if (chance || chooses || escapes.size > 0 || overlaps(writes, after)) break;
    for (const slot of writes) written.add(slot);
    live = aheadOf([steps[at]!], { ...ahead, after: live }).after;
    // The policy reads the position as the choice is made, so it must still stand then.
    if ([...live].every((slot) => atChoice.has(slot) && !written.has(slot))) start = at;
  }
  return start;
}

/** Makes one block of each choice that has a prelude, with the choice last, and adds it to `made`. */
export function withPreludes(block: readonly Step[], ahead: Ahead, made: Set<Step>): readonly Step[] {
  const steps = [
    ...withBlocksAhead(
      block,
      ahead,
      (step) => effectsOf(step).chooses,
      (inner, within) => withPreludes(inner, within, made),
    ),
  ];
  for (let at = steps.length - 1; at > 0; at--) {
    const start = steps[at]!.do === "choose" ? startOfPrelude(steps, at, ahead) : at;
    if (start === at) continue;
    steps.splice(start, 0, grouped(steps.splice(start, at + 1 - start)));
    made.add(steps[(at = start)]!);
  }
  return steps;
}
