// A short list that is kept in another list, and read only at fixed positions, is a record in all but name. As one, it is
// split into a list for each position, which the lanes handle far better than a list of lists. Its row is its length.
//
//   places append [x, y]          →     places append withField(withField(2, first, x), second, y)
//   item(item(places, i), 1)      →     field(item(places, i), first)
import {
  constant,
  inSlot,
  ONE,
  pick,
  set,
  ZERO,
  type Apply,
  type Program,
  type Shape,
  type Step,
  type Term,
} from "../../../ir/program.js";
import { ROW, setField } from "../../../ir/records.js";
import { slotsWritten, termsOf, withBlocks, withTerms } from "../../../ir/steps.js";
import { isList, isWhole, type List, type Value } from "../../../ir/values.js";
import { allSteps } from "../../../ir/walk.js";
import type { Span } from "../../../source/span.js";
import { applying } from "./editor.js";
import { ListType, LONGEST_TUPLE } from "./list-types.js";

/** A test against a longer constant list is not worth writing out. */
const MOST_LISTED = 32;
const COLUMN: List = [0];

/** A term's type, and a way to write the term once all the types are known. */
interface Typed {
  readonly type: ListType;
  readonly written: () => Term;
}

const isPlain = ({ op }: Term): boolean => op === "slot" || op === "value";

/** Of the operations that the types do not follow, those that may give a list. */
function mayGiveList({ op, lookup }: Apply): boolean {
  if (lookup)
    return lookup.bands.some(({ result }) => isList(result)) || lookup.labels.some(([, result]) => isList(result));
  return ["range", "sorted", "sets", "without", "kept", "tokens", "field", "assemble", "policy", "masked"].includes(op);
}

class Tupling {
  readonly slots: Shape[];
  private readonly types: readonly ListType[];
  private readonly typed = new Map<Step, readonly Typed[]>();
  /** The steps that must come before the one being written. */
  private early: Step[] = [];
  /** Whether a term is worked out only on one way of a pick. */
  private lazy = false;

  /** The field for position 1 has the id after `lastId`. */
  constructor(
    private readonly program: Program,
    private readonly lastId: number,
  ) {
    this.types = program.slots.map((shape) => (shape === "list" ? ListType.list() : ListType.other()));
    for (const step of allSteps(program.steps)) this.note(step);
    this.slots = program.slots.map((shape, slot) => (this.types[slot]!.isTuple ? "single" : shape));
  }

  get findsAny(): boolean {
    return this.types.some((type) => type.holdsTuples);
  }

  steps(block = this.program.steps): Step[] {
    return block.flatMap((step) => {
      const [terms, early] = [
        new Map(termsOf(step).map((term, at) => [term, this.typed.get(step)![at]!])),
        (this.early = []),
      ];
      const written = withTerms(step, (term) => terms.get(term)?.written() ?? term);
      return [...early, withBlocks(written, (inner) => this.steps(inner))];
    });
  }

  private note(step: Step): void {
    const terms = termsOf(step).map((term) => this.term(term));
    this.typed.set(step, terms);
    if (step.do === "set") this.types[step.slot]!.unify(terms[0]!.type);
    else if (step.do === "append") this.types[step.slot]!.varied().item.unify(terms.at(-1)!.type);
    else
      for (const type of [...terms.map((term) => term.type), ...slotsWritten(step).map((slot) => this.types[slot]!)])
        type.seal();
  }

  private term(term: Term): Typed {
    if (term.op === "slot") return { type: this.types[term.slot]!, written: () => term };
    if (term.op === "value") {
      const type = ListType.of(term.value);
      return { type, written: () => constant(this.converted(term.value, type)) };
    }
    const { lazy } = this;
    this.lazy ||= term.op === "pick";
    const args = term.args.map((arg) => this.term(arg));
    this.lazy = lazy;
    const same = (): Term => ({ ...term, args: args.map(({ written }) => written()) }) as Term;
    if (term.op === "pick") return { type: args[1]!.type.unify(args[2]!.type), written: same };
    const [type, subject] = this.typesOf(
      term,
      args.map((arg) => arg.type),
    );
    return { type, written: () => (subject?.isTuple ? this.onRecord(same() as Apply) : same()) };
  }

  /** The type of an operation's result, and of the list that it would have to be rewritten for. */
  private typesOf(term: Apply, types: readonly ListType[]): [result: ListType, subject?: ListType] {
    const { op, args } = term;
    const [[a, b, c], second] = [types as [ListType, ListType, ListType], args[1]];
    const known = second?.op === "value" ? second.value : undefined;
    if (op === "list") {
      const list = ListType.holding(types);
      // Its items will be worked out beforehand, as a field that nothing reads is dropped with its faults.
      return [this.lazy && !args.every(isPlain) ? list.varied() : list, list];
    }
    if (op === "item") return [(known !== undefined && isWhole(known) ? a : a.varied()).item, a];
    if (op === "len") return [ListType.other(), a];
    if (op === "unpack") return [a, a];
    if (op === "==" || op === "!=") return [ListType.other(), a.unify(b)];
    if (op === "in" && known !== undefined && isList(known) && known.length <= MOST_LISTED)
      return [ListType.other(), b.varied().item.unify(a)];
    if (op === "join") return [a.unify(b).varied()];
    if (op === "butLast") return [a.varied()];
    if (op === "withItem") return [a.varied().unify(ListType.holding([c]))];
    for (const type of types) type.seal();
    return [mayGiveList(term) ? ListType.list().seal() : ListType.other()];
  }

  private converted(value: Value, type: ListType): Value {
    if (!isList(value)) return value;
    if (!type.isTuple) return value.map((item) => this.converted(item, type.item));
    return value.reduce<Value>(
      (record, item, at) => setField(record, this.lastId + 1 + at, COLUMN, item),
      value.length,
    );
  }

  /** The same operation, where its list is now a record. */
  private onRecord({ op, args, span }: Apply): Term {
    const [[a, b], apply] = [args as [Term, Term], applying(span).op];
    const field = (record: Term, id: number): Term => ({
      op: "field",
      args: [record, constant(COLUMN)],
      fields: [id],
      span,
    });
    const provided = (test: Term, term: Term): Term =>
      pick({ op: "sure", args: [test, ZERO], refusal: ["", ""], span }, term, term);
    const equal = (other: Term): Term =>
      [ROW, ...positionIds(this.lastId)].reduceRight<Term>(
        (rest, id) => pick(apply("==", field(a, id), field(other, id)), rest, ZERO),
        ONE,
      );
    const [length, known] = [field(a, ROW), b?.op === "value" ? b.value : 0];
    if (op === "list")
      return args.reduce((record, item, at) => this.withField(record, at, item, span), constant(args.length));
    if (op === "len") return length;
    if (op === "unpack") return provided(apply("==", length, b), a);
    if (op === "item") {
      // A position that no tuple has fails the check, so any field will do for it.
      const id = positionIds(this.lastId)[(known as number) - 1] ?? ROW;
      return provided(apply("between", b, ONE, length), field(a, id));
    }
    if (op !== "in") return op === "==" ? equal(b) : apply("not", equal(b));
    // Even against an empty list the tuple is worked out, as that may fault.
    const never = provided(apply(">=", length, ZERO), ZERO);
    return (known as List).reduceRight<Term>((rest, each) => pick(equal(constant(each)), ONE, rest), never);
  }

  private withField(record: Term, at: number, item: Term, span: Span): Term {
    if (!isPlain(item)) this.early.push(set(this.slots.push("single") - 1, item));
    const value = isPlain(item) ? item : inSlot(this.slots.length - 1);
    return { op: "withField", args: [record, constant(COLUMN), value], fields: [this.lastId + 1 + at], span };
  }
}

const positionIds = (lastId: number): number[] => Array.from({ length: LONGEST_TUPLE }, (_, at) => lastId + 1 + at);

export function withTuplesAsRecords(program: Program): Program {
  const fields = new Map(program.records?.fields);
  const lastId = Math.max(ROW, ...fields.keys());
  const tupling = new Tupling(program, lastId);
  const span = program.records?.span ?? program.tallies[0]?.span;
  if (!span || !tupling.findsAny) return program;
  for (const id of positionIds(lastId)) fields.set(id, { name: "", column: COLUMN });
  return { ...program, steps: tupling.steps(), slots: tupling.slots, records: { fields, span } };
}
