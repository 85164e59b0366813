// To drop the dead from a list, a comprehension packs the living into a new one, each lane at a place of its own. Few die at
// a time, so it is far quicker to close up the gaps where there are any:
//
//   units = [u for u in units if u.left > 0]     →     units = kept(units, [u.left > 0 for u in units])
import { RangeAnalysis } from "../../../ir/bounds/range-analysis.js";
import { effectsOfAll } from "../../../ir/liveness.js";
import { DEAD_STEPS } from "../../../ir/passes/dead-steps.js";
import { inSlot, set, type Loop, type Program, type Step, type StepOf } from "../../../ir/program.js";
import { countUses } from "../../../ir/rewrite.js";
import { isSlot, splitAtCounter } from "../../../ir/walk.js";
import { applying, Editor } from "./editor.js";

/** Closing gaps takes time by the square of a list's length. */
const LONGEST = 24;

export function withRemovalsInPlace(program: Program): Program {
  const [editor, { reads }] = [new Editor(program), countUses(program.steps)];
  const lists: number[] = [];

  /** Where a step adds a list's own item to a new list, which then only takes its place: the step that does that. */
  const replacement = (step: Step, loop: Loop): StepOf<"set"> | undefined => {
    // The append itself counts as one of the two reads.
    if (step.do !== "append" || !editor.isBuiltBy(step.slot, loop) || reads[step.slot] !== 2) return undefined;
    const value = editor.traced(step.value, loop);
    const [list, position] = value.op === "item" && value.inRange ? value.args : [];
    if (list?.op !== "slot" || !isSlot(position, loop.counter!.slot)) return undefined;
    const next = editor.from(loop).find((later) => effectsOfAll([later]).writes.has(list.slot));
    return next?.do === "set" && isSlot(next.value, step.slot) ? next : undefined;
  };

  for (const loop of editor.steps) {
    if (loop.do !== "loop" || !loop.counter || editor.startOf(loop) !== 0) continue;
    const [, rest] = splitAtCounter(loop);
    const test = rest.at(-1);
    if (test?.do !== "if" || effectsOfAll(rest).escapes.size > 0) continue;
    const replacements = test.yes.map((step) => replacement(step, loop));
    if (!replacements.some(Boolean)) continue;
    const flags = editor.flagsOf(test, loop);
    for (const step of replacements.filter((each) => each !== undefined)) {
      lists.push(step.slot);
      editor.change(step, () => set(step.slot, applying(loop.span).op("kept", inSlot(step.slot), flags)));
    }
  }
  if (lists.length === 0) return program;
  const edited = DEAD_STEPS.run(editor.edited());
  const { slots } = new RangeAnalysis(edited);
  return lists.every((slot) => (slots[slot]?.length ?? 0) <= LONGEST) ? edited : program;
}
