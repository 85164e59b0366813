// The values that a program works out, as a graph in which equal values are one node (hash consing), folded as it is built.
import { allWhole, boundsOfValue, either, within, type Bounds } from "../../../ir/bounds/bounds.js";
import { infer } from "../../../ir/bounds/term-bounds.js";
import { OPERATIONS, siteOf } from "../../../ir/operations.js";
import { constant, inSlot, type Apply, type Term } from "../../../ir/program.js";
import { isList, isRatio, labelValue, same, toFloat, type List, type Value } from "../../../ir/values.js";
import { OddsError } from "../../../source/fault.js";
import { leastCommon } from "../singles.js";

export interface Node {
  readonly id: number;
  /** A constant, a slot as it stood at some time, or an operation whose own `args` count for nothing. */
  readonly term: Term;
  readonly args: readonly Node[];
  readonly bounds: Bounds;
  /** Whether it cannot fault, and so may be worked out sooner, in more lanes, or not at all. */
  readonly free: boolean;
  /** When the last of the slots that it reads was written. */
  readonly born: number;
}

/** A table with more rows than this is not worth copying with an operation worked into it. */
const MOST_ROWS = 64;
/** The fractions of such a table share one bottom, and their tops must leave room in a lane. */
const [LARGEST_BOTTOM, LARGEST_TOP] = [840, 4096];

export const valueOf = ({ term }: Node): Value | undefined => (term.op === "value" ? term.value : undefined);
const isCollection = ({ bounds }: Node): boolean => bounds.item !== undefined;

/** Some value within some bounds, for lanes that work a node out though they will never use it. */
export function standIn({ few, low, high, label }: Bounds): number | undefined {
  const whole = Math.max(Math.ceil(low), Math.min(0, Math.floor(high)));
  return few?.[0] ?? (whole <= high ? whole : label ? labelValue(0) : undefined);
}

/** The column of a node that reads a constant table, at a position that is sure to be in it. */
function columnOf({ term, args, free }: Node): List | undefined {
  const list = term.op === "item" && free ? valueOf(args[0]!) : undefined;
  return list !== undefined && isList(list) && list.length <= MOST_ROWS ? list : undefined;
}

function fitsTable(column: List): boolean {
  if (!column.every((value) => typeof value === "number" || isRatio(value))) return false;
  const bottom = column.reduce<number>(
    (all, value) => (isRatio(value) && all <= LARGEST_BOTTOM ? leastCommon(all, value.bottom) : all),
    1,
  );
  return bottom <= LARGEST_BOTTOM && column.every((value) => Math.abs(toFloat(value)) * bottom <= LARGEST_TOP);
}

export class Nodes {
  readonly all: Node[] = [];
  private readonly known = new Map<string, Node>();
  /** The keys of the nodes that may fault. Each can be used again only where it is sure to have been worked out. */
  private readonly guarded: string[] = [];
  private readonly objects = new Map<unknown, number>();

  constructor(private readonly labels: readonly string[]) {}

  /** Gives a way to forget whatever may fault and is worked out from now on. */
  scope(): () => void {
    const { length } = this.guarded;
    return () => this.guarded.splice(length).forEach((key) => this.known.delete(key));
  }

  constant(value: Value): Node {
    const flat = typeof value === "number" || isRatio(value) || (isList(value) && value.length <= MOST_ROWS);
    const key = flat ? JSON.stringify(value) : `#${this.numberOf(value)}`;
    const node = this.known.get(key) ?? this.add(constant(value), [], boundsOfValue(value), true, 0);
    this.known.set(key, node);
    return node;
  }

  slot(slot: number, bounds: Bounds, born: number): Node {
    return this.add(inSlot(slot), [], bounds, true, born);
  }

  pick(test: Node, yes: Node, no: Node, lazy: boolean): Node {
    const known = valueOf(test);
    if (known !== undefined) return known === 0 ? no : yes;
    if (yes === no && test.free) return yes;
    const isTest = within(test.bounds, 0, 1);
    if (isTest && valueOf(yes) === 1 && valueOf(no) === 0) return test;
    if (isTest && yes.term.op === "+" && yes.free && yes.args[0] === no && valueOf(yes.args[1]!) === 1)
      return this.apply(yes.term, [no, test], lazy);
    const term: Term = { op: "pick", args: [test.term, yes.term, no.term] };
    return this.interned(term, [test, yes, no], either(yes.bounds, no.bounds), true, lazy);
  }

  /** `lazy` says that it stands in one way of a `pick`, and so may not be worked out at all. */
  apply(term: Apply, args: readonly Node[], lazy: boolean): Node {
    const folded = term.op === "parameter" ? undefined : (this.folded(term, args) ?? this.reduced(term, args, lazy));
    if (folded) return folded;
    const { bounds, safe } = infer(
      { ...term, args: args.map((arg) => arg.term) },
      args.map((arg) => arg.bounds),
    );
    if (safe && args.every(({ free }) => free) && allWhole(bounds) && bounds.low === bounds.high)
      return this.constant(bounds.low);
    return this.interned(term, args, bounds, safe, lazy);
  }

  /** The node for an operation, if that is sure to have been worked out already. */
  existing(term: Apply, args: readonly Node[]): Node | undefined {
    return this.known.get(this.keyOf(term, args));
  }

  /** Works out an operation on constants, or on constant tables that are all read at one position. */
  private folded(term: Apply, args: readonly Node[]): Node | undefined {
    const tables = args.filter((arg) => valueOf(arg) === undefined);
    const [position, rows] = [tables[0]?.args[1], tables[0] && columnOf(tables[0])?.length];
    if (!tables.every((table) => table.args[1] === position && rows && columnOf(table)?.length === rows))
      return undefined;
    const [{ work, variadic }, site] = [OPERATIONS[term.op], siteOf(term, this.labels)];
    try {
      const column = Array.from({ length: rows ?? 1 }, (_, row) => {
        const values = args.map((arg) => valueOf(arg) ?? columnOf(arg)![row]!);
        return variadic ? work(site, values, 0, 0) : work(site, values[0]!, values[1]!, values[2]!);
      });
      if (column.every((value) => same(value, column[0]!))) return this.constant(column[0]!);
      if (!fitsTable(column)) return undefined;
      const read: Apply = { op: "item", args: [], span: term.span, inRange: true };
      return this.apply(read, [this.constant(column), position!], false);
    } catch (error) {
      // The fault stays, to be met only if a trial comes to it.
      if (error instanceof OddsError) return undefined;
      throw error;
    }
  }

  private reduced(term: Apply, [a, b]: readonly Node[], lazy: boolean): Node | undefined {
    const isNumber = a !== undefined && !a.bounds.label && !isCollection(a);
    const right = b && valueOf(b);
    if (isNumber && right === (term.op === "*" ? 1 : term.op === "+" || term.op === "-" ? 0 : NaN)) return a;
    if (term.op === "+" && valueOf(a!) === 0 && !b!.bounds.label) return b;
    if (term.op === "whole" && within(a!.bounds, -Infinity, Infinity)) return a;
    // Dividing by a sheet's column is multiplying by a column of fractions, which have one bottom for all lanes.
    const inverse = term.op === "/" && columnOf(b!) && this.folded(term, [this.constant(1), b!]);
    return inverse ? this.apply({ ...term, op: "*" }, [a!, inverse], lazy) : undefined;
  }

  private interned(term: Term, args: readonly Node[], bounds: Bounds, safe: boolean, lazy: boolean): Node {
    const key = this.keyOf(term, args);
    const known = this.known.get(key);
    if (known) return known;
    // A list is built where it is used, so it is never shared or moved.
    const free = safe && !bounds.item && args.every((arg) => arg.free);
    const node = this.add(term, args, bounds, free, Math.max(0, ...args.map(({ born }) => born)));
    if (free || !(lazy || bounds.item)) this.known.set(key, node);
    if (!free) this.guarded.push(key);
    return node;
  }

  private keyOf(term: Term, args: readonly Node[]): string {
    const { test, fields, lookup, policy, parameter, inRange } = term as Partial<Apply>;
    const table = lookup ?? policy ?? parameter;
    return [term.op, test, fields, table && this.numberOf(table), inRange, ...args.map(({ id }) => id)].join();
  }

  private numberOf(object: unknown): number {
    return this.objects.get(object) ?? this.objects.set(object, this.objects.size).get(object)!;
  }

  private add(term: Term, args: readonly Node[], bounds: Bounds, free: boolean, born: number): Node {
    const node = { id: this.all.length, term, args, bounds, free, born };
    this.all.push(node);
    return node;
  }
}
