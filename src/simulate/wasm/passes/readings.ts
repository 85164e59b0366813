// A list that is built only to be counted, added up or searched for its first, least or greatest item need not be kept.
// One that is kept need not be gone through again for those.
//
//   %1 append %2                     %3 = pick(%4 == 0, %2, max(%3, %2))
//   record 0: greatest(%1)     →     %4 = %4 + 1
//                                    record 0: %3
import { inSlot, ONE, pick, set, ZERO, type Apply, type Program, type StepOf, type Term } from "../../../ir/program.js";
import { effectsOf } from "../../../ir/liveness.js";
import { allSteps } from "../../../ir/walk.js";
import { changedSteps, visitTerms } from "../../../ir/rewrite.js";
import { applying, Editor } from "./editor.js";

const READINGS = ["len", "sum", "least", "greatest", "item"] as const;

const isReading = (term: Term | undefined): term is Apply =>
  term !== undefined &&
  READINGS.some((op) => op === term.op) &&
  (term.op !== "item" || (term.args[1]!.op === "value" && term.args[1]!.value === 1));

interface Uses {
  readonly readings: Apply[];
  /** Whether the list itself is needed too. */
  whole: boolean;
}

function usesIn(editor: Editor): Map<number, Uses> {
  const found = new Map<number, Uses>();
  for (const step of editor.steps)
    visitTerms(step, (term, parent) => {
      if (term.op !== "slot" || !editor.isGathered(term.slot)) return;
      const uses = found.get(term.slot) ?? found.set(term.slot, { readings: [], whole: false }).get(term.slot)!;
      if (isReading(parent)) uses.readings.push(parent);
      else uses.whole ||= parent !== undefined || step.do !== "append" || step.slot !== term.slot;
    });
  return found;
}

/** The readings that go through a whole list in each turn of a loop that does not change it, as in `x == max(xs)`. */
function repeatedIn({ steps }: Editor): Set<Term> {
  const repeated = new Set<Term>();
  for (const loop of steps)
    for (const step of loop.do === "loop" ? allSteps(loop.body) : [])
      visitTerms(step, (term, parent) => {
        const walks = isReading(parent) && parent.op !== "len" && parent.op !== "item";
        if (walks && term.op === "slot" && !effectsOf(loop).writes.has(term.slot)) repeated.add(parent);
      });
  return repeated;
}

export function withRunningReadings(program: Program): Program {
  const editor = new Editor(program);
  const replacements = new Map<Term, Term>();
  const repeated = repeatedIn(editor);
  for (const [list, { readings: all, whole }] of usesIn(editor)) {
    const readings = all.filter((reading) => !whole || repeated.has(reading));
    if (readings.length === 0) continue;
    const [start, append] = editor.writersOf(list) as [StepOf<"set">, StepOf<"append">];
    const [count, item, apply] = [editor.newSlot("single"), editor.newSlot("single"), applying(readings[0]!.span)];
    const { op } = apply;
    const [size, added] = [inSlot(count), inSlot(item)];
    // An item is read back from a list that stays, as a fraction there is held in its narrow form.
    const last = apply.item(inSlot(list), op("len", inSlot(list)));
    if (whole) editor.addBefore(start, { ...start });
    editor.addBefore(append, ...(whole ? [{ ...append }, set(item, last)] : [set(item, append.value)]));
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
