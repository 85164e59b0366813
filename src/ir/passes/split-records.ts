// Scalar replacement: a record becomes a slot for each field, and a list of records a list for each. The engines then
// see plain numbers and lists, drop the fields that an answer does not need, and carry no field that never changes.
//
//   unit = withField(unit, wounds, unit.wounds - 1)      →      unit.wounds = unit.wounds - 1
import type { Span } from "../../source/span.js";
import { overlaps } from "../liveness.js";
import {
  constant,
  inSlot,
  ONE,
  pick,
  ZERO,
  type Apply,
  type Display,
  type Program,
  type Roll,
  type Shape,
  type SlotName,
  type Step,
  type StepOf,
  type Term,
} from "../program.js";
import { readField, ROW } from "../records.js";
import { changedSteps } from "../rewrite.js";
import { slotsWritten, withBlocks, withTerms } from "../steps.js";
import { isList, isOwnRecord, type List, type Value } from "../values.js";
import { allSteps, argsOf, slotsRead, sameTerm } from "../walk.js";
import type { Pass } from "./pass.js";

/** How many records deep the simulator splits. */
const DEEPEST = 3;

const isRecordWork = (term: Term): boolean =>
  term.op === "withField" || term.op === "assemble" || (term.op === "value" && holdsOwn(term.value));
const holdsOwn = (value: Value): boolean => (isList(value) ? value.some(holdsOwn) : isOwnRecord(value));

/** Whether the records in a term's own value are those of one of its arguments. */
function carries({ op }: Term, argument: number): boolean {
  if (op === "pick") return argument > 0;
  if (op === "withItem") return argument !== 1;
  return op === "list" || op === "join" || op === "butLast" || (op === "item" && argument === 0);
}

const setsPart = (term: Term): boolean =>
  term.op === "withField" || (term.op === "withItem" && setsPart(term.args[2]!));

function displayOfField({ item, names, fields }: Display, id: number): Display {
  if (item) return { item: displayOfField(item, id) };
  return id === ROW ? { names } : (fields?.find((field) => field.id === id)?.display ?? {});
}

class Splitter {
  readonly slots: Shape[];
  readonly names: Map<number, SlotName>;
  /** For each slot that is split, the slots of those of its fields that something reads. */
  private readonly parts = new Map<number, Map<number, number>>();

  constructor(
    private readonly program: Program,
    private readonly fields: ReadonlyMap<number, { readonly column: List; readonly name: string }>,
    private readonly span: Span,
    private readonly splitsDice: boolean,
  ) {
    this.slots = [...program.slots];
    this.names = new Map(program.game?.names);
    const setters = allSteps(program.steps).flatMap((step) =>
      step.do === "set" || step.do === "append" ? step : this.picksFace(step) ? { ...step, value: step.die } : [],
    );
    for (let known = -1; known < this.parts.size;) {
      known = this.parts.size;
      for (const { slot, value } of setters)
        if (!this.parts.has(slot) && this.slots[slot] !== "bag" && this.holdsRecords(value))
          this.parts.set(slot, new Map());
    }
    for (const slot of this.parts.keys()) this.part(slot, ROW);
  }

  /** Reading one field may call for another slot's, so the steps are rewritten until no more are asked for. */
  steps(): readonly Step[] {
    for (;;) {
      const before = this.partCount();
      const steps = this.block(this.program.steps);
      if (this.partCount() === before) return steps;
    }
  }

  private picksFace(step: Step): step is Roll {
    return this.splitsDice && step.do === "roll" && step.read === "face";
  }

  get splitsAny(): boolean {
    return this.parts.size > 0;
  }

  private partCount(): number {
    return [...this.parts.values()].reduce((count, { size }) => count + size, 0);
  }

  private holdsRecords(term: Term): boolean {
    return (
      isRecordWork(term) ||
      (term.op === "slot" && this.parts.has(term.slot)) ||
      argsOf(term).some((arg, at) => carries(term, at) && this.holdsRecords(arg))
    );
  }

  private part(slot: number, id: number): number {
    const parts = this.parts.get(slot)!;
    if (!parts.has(id)) {
      const shape = this.slots[slot] === "list" || isList(this.columnOf(id)[0]!) ? "list" : "single";
      parts.set(id, this.slots.push(shape) - 1);
      const [whole, field] = [this.names.get(slot), this.fields.get(id)?.name];
      if (whole)
        this.names.set(parts.get(id)!, {
          name: field ? `${whole.name}.${field}` : whole.name,
          display: displayOfField(whole.display, id),
        });
    }
    return parts.get(id)!;
  }

  private columnOf(id: number): List {
    return this.fields.get(id)?.column ?? [0];
  }

  /** One field of whatever records a term gives. */
  private project(term: Term, id: number): Term {
    if (term.op === "value") return constant(readField(term.value, id, this.columnOf(id)));
    if (term.op === "slot" && this.parts.has(term.slot)) return inSlot(this.part(term.slot, id));
    if (term.op === "withField")
      return term.fields![0] === id ? this.whole(term.args[2]!) : this.project(term.args[0]!, id);
    if (term.op === "assemble") {
      if (id === ROW) return this.whole(term.args[0]!);
      // A field that a later pass added is not among its parts, and has the value that its row gives.
      const at = term.fields!.indexOf(id);
      return at < 0 ? this.project(term.args[0]!, id) : this.whole(term.args[2 * at + 2]!);
    }
    if (term.op === "slot" || !(carries(term, 0) || term.op === "pick"))
      return { op: "field", args: [this.whole(term), constant(this.columnOf(id))], fields: [id], span: this.span };
    const args = term.args.map((arg, at) => (carries(term, at) ? this.project(arg, id) : this.whole(arg)));
    // Where only another field of an item is set, this one is put back as it was.
    const putBack = term.op === "withItem" && sameTerm(args[2]!, { ...term, op: "item", args: args.slice(0, 2) });
    return putBack && setsPart(term.args[2]!) ? args[0]! : ({ ...term, args } as Term);
  }

  /** A term that gives the same value, from the split slots. */
  private whole(term: Term): Term {
    if (term.op === "value") return term;
    if (term.op === "field") return this.project(term.args[0]!, term.fields![0]!);
    if (term.op === "len" && this.holdsRecords(term.args[0]!))
      return { ...term, args: [this.project(term.args[0]!, ROW)] };
    if ((term.op === "==" || term.op === "!=") && term.args.some((arg) => this.holdsRecords(arg)))
      return this.compared(term);
    if (term.op !== "slot") return { ...term, args: term.args.map((arg) => this.whole(arg)) } as Term;
    if (!this.parts.has(term.slot)) return term;
    const ids = [...this.fields.keys()];
    const args = [
      this.project(term, ROW),
      ...ids.flatMap((id) => [constant(this.columnOf(id)), this.project(term, id)]),
    ];
    return { op: "assemble", args, fields: ids, span: this.span };
  }

  /** Records are equal where their rows and all their fields are. */
  private compared(term: Apply): Term {
    const tests = [ROW, ...this.fields.keys()].map((id): Term => ({
      ...term,
      args: term.args.map((arg) => this.project(arg, id)),
    }));
    return tests.reduceRight((rest, test) => (term.op === "==" ? pick(test, rest, ZERO) : pick(test, ONE, rest)));
  }

  private block(steps: readonly Step[]): Step[] {
    return steps.flatMap((step): Step[] => {
      if (step.do === "set" && this.parts.has(step.slot)) return this.setParts(step);
      if (step.do === "append" && this.parts.has(step.slot))
        return [...this.parts.get(step.slot)!].map(([id, slot]) => ({
          ...step,
          slot,
          value: this.project(step.value, id),
        }));
      if (this.picksFace(step) && this.parts.has(step.slot)) return this.rolledByPlace(step);
      // One player's habit may set the slot for which another's choice gives a whole record.
      if (step.do === "choose" && this.parts.has(step.slot)) {
        const slot = this.slots.push(this.slots[step.slot]!) - 1;
        const taken = this.setParts({ do: "set", slot: step.slot, value: inSlot(slot) });
        return [...this.block([{ ...step, slot }]), ...taken];
      }
      return [
        withBlocks(
          withTerms(step, (term) => this.whole(term)),
          (inner) => this.block(inner),
        ),
      ];
    });
  }

  /** A die whose faces are records is thrown for a place among them, which takes the same throw. */
  private rolledByPlace(roll: Roll): Step[] {
    const [{ die, span }, slot] = [roll, this.slots.push("single") - 1];
    const places: Term = { op: "range", args: [ONE, { op: "len", args: [die], span }, ONE], span };
    const face: Term = { op: "item", args: [die, inSlot(slot)], span, inRange: true };
    return this.block([
      { ...roll, slot, die: places },
      { do: "set", slot: roll.slot, value: face },
    ]);
  }

  /** The fields are set at once, so one that reads another is worked out before any changes. */
  private setParts({ slot: whole, value, tell }: StepOf<"set">): Step[] {
    const [early, sets, changed] = [[] as Step[], [] as Step[], new Set<number>()];
    for (const [id, slot] of this.parts.get(whole)!) {
      let part = this.project(value, id);
      if (sameTerm(part, inSlot(slot))) continue;
      if (overlaps(slotsRead([part]), changed)) {
        early.push({ do: "set", slot: this.slots.push(this.slots[slot]!) - 1, value: part });
        part = inSlot(this.slots.length - 1);
      }
      changed.add(slot);
      const name = this.fields.get(id)?.name;
      sets.push({
        do: "set",
        slot,
        value: part,
        tell: tell && name ? { ...tell, name: `${tell.name}.${name}` } : undefined,
      });
    }
    return [...early, ...sets];
  }
}

/** Puts its value in the place of every slot, from `first` on, that only ever has one. */
function withoutConstants(steps: readonly Step[], first: number): readonly Step[] {
  const writers = allSteps(steps).filter((step) => slotsWritten(step).some((slot) => slot >= first));
  const values = new Map<number, Term | null>();
  for (let changed = true; changed;) {
    changed = false;
    for (const step of writers) {
      const [slot, term] = [slotsWritten(step)[0]!, step.do === "set" ? step.value : undefined];
      const given =
        term?.op === "value" ? term : term?.op === "slot" && term.slot >= first ? values.get(term.slot) : null;
      const known = values.get(slot);
      if (given === undefined || known === null || (known && given && sameTerm(known, given))) continue;
      values.set(slot, known ? null : given);
      changed = true;
    }
  }
  const drop = (block: readonly Step[]): Step[] =>
    block.filter((step) => step.do !== "set" || !values.get(step.slot)).map((step) => withBlocks(step, drop));
  return changedSteps(drop(steps), (term) => (term.op === "slot" ? (values.get(term.slot) ?? undefined) : undefined));
}

function split(program: Program, again: boolean): Program {
  if (!program.records) return program;
  const splitter = new Splitter(program, program.records.fields, program.records.span, again);
  if (again && !splitter.splitsAny) return program;
  return {
    ...program,
    steps: withoutConstants(splitter.steps(), program.slots.length),
    slots: splitter.slots,
    game: program.game && { ...program.game, names: splitter.names },
  };
}

export const SPLIT_RECORDS: Pass = { name: "split records", run: (program) => split(program, false) };

/**
 * For the simulator, which need not name what it holds: splits the records that are still whole, such as those in another's
 * field, on a die's faces or among a practised player's options.
 */
export const SPLIT_THE_REST: Pass = {
  name: "split the rest",
  run: (program) => Array.from({ length: DEEPEST }).reduce<Program>((sofar) => split(sofar, true), program),
};
