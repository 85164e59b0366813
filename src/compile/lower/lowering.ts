import { Interpreter } from "../../ir/interpret.js";
import {
  constant,
  inSlot,
  type Apply,
  type Operation,
  type Shape,
  type Skill,
  type SlotName,
  type Step,
  type Term,
} from "../../ir/program.js";
import { isChance, slotsWritten, termsOf } from "../../ir/steps.js";
import type { List, Value } from "../../ir/values.js";
import { allSteps, argsOf, slotsRead } from "../../ir/walk.js";
import type { Band } from "../../math/band.js";
import type { Interval } from "../../math/intervals.js";
import { fault, OddsError } from "../../source/fault.js";
import { LIMITS } from "../../source/limits.js";
import type { Span } from "../../source/span.js";
import { thousands } from "../../source/words.js";
import type { Block, Expression, Name, PlayerItem, Table } from "../../syntax/tree.js";
import { cellNamed, namesCell } from "../cells.js";
import { shapeOf, type Kind } from "../kinds.js";
import type { Callable, Module, Rulebook, Sheet } from "../rulebook.js";
import { Flow, type Variable } from "./flow.js";
import type { FieldStorage } from "./sheet-rows.js";
import type { Tracking } from "./tracking.js";

/** A lowered expression. */
export interface Operand {
  readonly term: Term;
  readonly kind: Kind;
  /** The items of a list written out one by one, each with its own kind. */
  readonly parts?: readonly Operand[];
}

/** A value known before any trial. */
export interface Settled {
  readonly value: Value;
  readonly kind: Kind;
  /** It is the value of an `armies` input, which is written as text. */
  readonly army?: true;
  /** It was worked out from an input that is a parameter, and so holds for this set-up alone. */
  readonly varies?: true;
}

/** The inputs that differ from the file's, by key; a record's field has the key `attacker.cost`, and a cell `units[#3].cost`. */
export interface Overrides {
  readonly inputs: ReadonlyMap<string, Settled>;
  /** New bands for a table's rows, which `fit` tries out. */
  readonly refit?: { readonly table: Table; readonly bands: readonly Band[] };
  readonly column?: NewColumn;
  /** The inputs that the program is to take as parameters. */
  readonly varying?: Varying;
}

/** By each input's key: the span of a whole number, or how many rows an army is picked from and the most units in it. */
export type Varying = ReadonlyMap<string, Interval | { readonly rows: number; readonly longest: number }>;

/** New cells for one column of a sheet, which `price` tries out. They are seen however a row is reached. */
export interface NewColumn {
  readonly sheet: Sheet;
  readonly at: number;
  /** Tells one set of cells from another. */
  readonly key: string;
  /** Every reading of the column comes through here, with rows counted from 1. Nothing leaves the cell as it is. */
  cellAt(row: number): Settled | undefined;
  /** The cells that have been read, for a fault to name. */
  described(): string[];
}

/** Where `break` or `return` goes, and the flows that have arrived there. */
export interface Exit {
  readonly label: number;
  readonly arrivals: Flow[];
}

export interface Scope {
  readonly module: Module;
  /** "trial" is the top level. "file" is where inputs and constants are worked out, which sees no trial's names. */
  readonly of: "trial" | "rule" | "file";
  readonly variables: Map<string, Variable>;
  loop?: Exit;
  /** Where `continue` goes. */
  turn?: Exit;
  readonly returns?: Exit & { readonly results: readonly Variable[]; readonly unpacked: boolean };
}

/** Terms deeper than this are put in a slot, so that no later stage recurses far. */
const DEEPEST_TERM = 24;

const depthOf = (term: Term): number => argsOf(term).reduce((deepest, arg) => Math.max(deepest, depthOf(arg) + 1), 0);

export const operandOf = ({ value, kind }: Settled): Operand => ({ term: constant(value), kind });

/** Expressions and blocks hold one another. These two are handed in, so that the files that lower them import no circle. */
export interface Recursion {
  readonly expression: (cx: Lowering, node: Expression) => Operand;
  readonly block: (cx: Lowering, block: Block) => void;
}

/** The state of turning one set-up of a rulebook into a program. */
export class Lowering {
  readonly slots: Shape[] = [];
  steps: Step[] = [];
  flow = new Flow();
  scope: Scope;
  /** Whether every trial comes this way, so that a fault met here can be reported with no trial run. */
  certain = true;
  readonly calling: Callable[] = [];
  /** Inputs and constants by their definitions; null while one is being worked out. */
  readonly settled = new Map<object, Settled | null>();
  /** Cells that are set with no input, by sheet, row and field. */
  readonly setCells = new Map<Sheet, Map<number, ReadonlyMap<string, Settled>>>();
  /** Fields that are set as inputs, by sheet and row. They are seen however the row is looked up. */
  readonly editedCells = new Map<Sheet, Map<number, ReadonlyMap<string, Settled>>>();
  /** An input on such a row has a record of its own, with only its own fields set. These are numbered after the rows. */
  readonly editedRows = new Map<Sheet, { row: number; fields: ReadonlyMap<string, Settled> }[]>();
  /** How each field that is added or set is stored, by sheet and name. */
  readonly storage = new Map<Sheet, Map<string, FieldStorage>>();
  /** The names of loops whose fields are set in their lists, and where in those they stand. */
  readonly aliases = new Map<Variable, { readonly list: Name; readonly position: Term }>();

  /** The `for` loops under way whose bodies set items of their own lists. */
  readonly following: { readonly variable: Variable; readonly list: Name; readonly position: Term }[] = [];
  readonly players: readonly PlayerItem[];
  /** How each player plays, once that is known. */
  skills: readonly Skill[] = [];
  /** The habit that is being lowered. */
  habit?: Span;
  /** In a "lenient" place, such as an output or a list of options, secrets may be read with no word said. */
  secrecy: "open" | "lenient" | "secret" = "open";
  /** How deep in calls the outermost `secret` statement stands, while one is being lowered. */
  secretAt?: number;
  shows = 0;
  readonly slotNames = new Map<number, SlotName>();
  /** Slots that count how often each row of a table comes up. */
  watched?: { readonly table: Table; readonly counters: readonly number[] };
  tracking?: Tracking;
  /** The slot that `say` sets, in the program that `play` tells. */
  speech?: number;
  /** How many loops, and how many values that must be known before any trial, are being lowered. */
  loops = 0;
  settling = 0;
  /** What each input that is a parameter is read from, and whether what is being settled has read one. */
  readonly parameters = new Map<string, Operand>();
  varied = false;
  readonly warnings = new Set<string>();
  private readonly suspects = new Map<Span, (() => OddsError) | null>();
  private readonly interpreter: Interpreter;
  private labelCount = 0;
  private parts = 0;

  constructor(
    readonly book: Rulebook,
    readonly overrides: Overrides,
    private readonly recursion: Recursion,
  ) {
    this.scope = { module: book.main, of: "trial", variables: new Map() };
    this.players = book.main.file.items.filter((item) => item.kind === "player");
    this.interpreter = new Interpreter(book.labels.texts);
    for (const [key, value] of overrides.inputs) {
      if (!namesCell(key)) continue;
      const { sheet, row, field } = cellNamed(book, key);
      const rows = this.setCells.get(sheet) ?? new Map<number, ReadonlyMap<string, Settled>>();
      this.setCells.set(sheet, rows.set(row, new Map(rows.get(row)).set(field, value)));
    }
  }

  /** Emits the steps that an expression needs, and gives the term that then holds its value. */
  lower(node: Expression): Operand {
    return this.recursion.expression(this, node);
  }

  lowerBlock(block: Block): void {
    this.recursion.block(this, block);
  }

  /** Counts a piece of work, since rules that call rules can grow without bound when written out. */
  spend(span: Span): void {
    // Each call that a part stands in goes over it again.
    this.parts += Math.max(1, this.calling.length);
    if (this.parts <= LIMITS.programParts) return;
    const reason = `With every rule written out where it is called, this has over ${thousands(LIMITS.programParts)} parts, which is the limit.`;
    throw fault(span, reason, "Use a loop in place of many calls.");
  }

  emit(step: Step): void {
    this.steps.push(step);
  }

  emitAll(steps: readonly Step[]): void {
    for (const step of steps) this.steps.push(step);
  }

  newSlot(kind: Kind): number {
    return this.slots.push(shapeOf(kind)) - 1;
  }

  newExit(): Exit {
    return { label: this.labelCount++, arrivals: [] };
  }

  /** Whether some path so far has gone by `break`, `continue` or `return`, and so skips what follows. */
  mayHaveLeft(): boolean {
    const { loop, turn, returns } = this.scope;
    return [loop, turn, returns].some((exit) => exit?.arrivals.length);
  }

  /** Lowers something into steps of its own. */
  apart<T>(work: () => T): [T, Step[]] {
    const outer = this.steps;
    this.steps = [];
    try {
      return [work(), this.steps];
    } finally {
      this.steps = outer;
    }
  }

  inScope<T>(scope: Scope, work: () => T): T {
    const outer = this.scope;
    this.scope = scope;
    try {
      return work();
    } finally {
      this.scope = outer;
    }
  }

  /** An operand that is cheap to repeat, and that later steps of the same expression cannot change. */
  held(operand: Operand): Operand {
    const { term, kind } = operand;
    return term.op === "value" || (term.op === "slot" && kind.is !== "bag") ? operand : this.copied(operand);
  }

  copied({ term, kind }: Operand): Operand {
    const slot = this.newSlot(kind);
    this.emit({ do: "set", slot, value: term });
    return { term: inSlot(slot), kind };
  }

  /** Applies an operation, at once if its arguments are known. */
  apply(op: Operation, args: readonly Term[], span: Span, more?: Partial<Apply>): Term {
    const term: Apply = { op, args, span, ...more };
    if (!args.every((arg) => arg.op === "value")) return term;
    const value = this.attempt([], term);
    return value === undefined ? term : constant(value);
  }

  shallow(operand: Operand): Operand {
    return depthOf(operand.term) > DEEPEST_TERM ? this.copied(operand) : operand;
  }

  /** Lowers something, and works it out at once where it has no chance in it and stands alone. */
  folded(work: () => Operand): Operand {
    const firstSlot = this.slots.length;
    const [operand, steps] = this.apart(work);
    const outer = (slot: number): boolean => slot < firstSlot;
    const depends = (step: Step): boolean =>
      isChance(step) || slotsWritten(step).some(outer) || [...slotsRead(termsOf(step))].some(outer);
    const alone = ![...slotsRead([operand.term])].some(outer) && !steps.some(depends) && !allSteps(steps).some(depends);
    const value = alone && this.flow.live ? this.attempt(steps, operand.term) : undefined;
    if (value !== undefined) {
      const parts = operand.parts?.map(({ kind }, at) => operandOf({ value: (value as List)[at]!, kind }));
      return { ...operandOf({ value, kind: operand.kind }), parts };
    }
    this.emitAll(steps);
    return operand;
  }

  /** Runs steps that have no chance in them. */
  evaluate(steps: readonly Step[], term: Term): Value {
    const slots: Value[] = [];
    if (steps.length > 0) this.interpreter.sequence(steps)(slots);
    return this.interpreter.term(term)(slots);
  }

  private attempt(steps: readonly Step[], term: Term): Value | undefined {
    try {
      return this.evaluate(steps, term);
    } catch (error) {
      // A fault on a path that trials may never take is left for the engines to meet.
      if (error instanceof OddsError && !(this.certain && this.flow.live)) return undefined;
      throw error;
    }
  }

  /**
   * Notes whether kinds fit at a place. A rule may take a number in one call and a label in another, and a loop may
   * change what a name holds, so a place is at fault only if they never fit.
   */
  suspect(place: Span, fits: boolean, otherwise: () => OddsError): void {
    if (fits) this.suspects.set(place, null);
    else if (!this.suspects.has(place)) this.suspects.set(place, otherwise);
  }

  refuseSuspects(): void {
    for (const makeFault of this.suspects.values()) if (makeFault) throw makeFault();
  }
}
