// A list that is built only to be counted, added up or searched for its first, least or greatest item need not be kept.
//
//   %1 append %2                     %3 = pick(%4 == 0, %2, max(%3, %2))
//   record 0: greatest(%1)     →     %4 = %4 + 1
//                                    record 0: %3
import { inSlot, ONE, pick, set, ZERO, type Apply, type Program, type StepOf, type Term } from "../../../ir/program.js";
import { changedSteps, visitTerms } from "../../../ir/rewrite.js";
import { applying, Editor } from "./editor.js";

const READINGS = ["len", "sum", "least", "greatest", "item"] as const;

const isReading = (term: Term | undefined): term is Apply =>
  term !== undefined &&
  READINGS.some((op) => op === term.op) &&
  (term.op !== "item" || (term.args[1]!.op === "value" && term.args[1]!.value === 1));

/** For each list, the readings of it; null for one that is needed whole. */
function readingsIn(editor: Editor): Map<number, Apply[] | null> {
  const found = new Map<number, Apply[] | null>();
  for (const step of editor.steps)
    visitTerms(step, (term, parent) => {
      if (term.op !== "slot" || !editor.isGathered(term.slot) || found.get(term.slot) === null) return;
      if (isReading(parent)) found.set(term.slot, [...(found.get(term.slot) ?? []), parent]);
      else if (parent || step.do !== "append" || step.slot !== term.slot) found.set(term.slot, null);
    });
  return found;
}

export function withRunningReadings(program: Program): Program {
  const editor = new Editor(program);
  const replacements = new Map<Term, Term>();
  for (const [list, readings] of readingsIn(editor)) {
    if (!readings) continue;
    const [start, append] = editor.writersOf(list) as [StepOf<"set">, StepOf<"append">];
    const [count, item, { op }] = [editor.newSlot("single"), editor.newSlot("single"), applying(readings[0]!.span)];
    const [size, added] = [inSlot(count), inSlot(item)];
    editor.addBefore(append, set(item, append.value));
    for (const kind of new Set(readings.map((reading) => reading.op))) {
      const slot = kind === "len" ? count : editor.newSlot("single");
      const sofar = inSlot(slot);
      const later = kind === "item" ? sofar : op(kind === "least" ? "min" : "max", sofar, added);
      if (kind !== "len") {
        editor.addBefore(start, set(slot, ZERO));
        editor.addBefore(
          append,
          set(slot, kind === "sum" ? op("+", sofar, added) : pick(op("==", size, ZERO), added, later)),
        );
      }
      const some: Term = { ...(op("sure", op(">", size, ZERO), ZERO) as Apply), refusal: ["", ""] };
      for (const reading of readings.filter((each) => each.op === kind))
        replacements.set(reading, kind === "len" || kind === "sum" ? sofar : pick(some, sofar, sofar));
    }
    editor.change(start, () => set(count, ZERO));
    editor.change(append, () => set(count, op("+", size, ONE)));
  }
  const edited = editor.edited();
  return { ...edited, steps: changedSteps(edited.steps, (term) => replacements.get(term)) };
}
