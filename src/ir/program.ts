// The checked program: plain data, with inputs bound and rules, tables and records written out in place.
// It is all that the two engines have in common.
import type { Band } from "../math/band.js";
import type { Comparison } from "../math/comparison.js";
import type { Span } from "../source/span.js";
import type { Adviser, Asking } from "./adviser.js";
import type { Policy } from "./policy.js";
import type { Value } from "./values.js";

/** Keep the highest or lowest dice, or drop them. */
type Keeping = "kh" | "kl" | "dh" | "dl";

export type Test = Comparison | "in";

export type Operation =
  | Test
  | ("+" | "-" | "*" | "/" | "mod" | "floor" | "ceil" | "round" | "abs" | "min" | "max" | "clamp" | "not" | "between")
  | ("number" | "whole" | "times" | "reached" | "length" | "unpack" | "lookup" | "odds")
  | ("list" | "range" | "item" | "withItem" | "len" | "sum" | "least" | "greatest" | "sorted" | "count" | "pairs")
  | ("sets" | "longestRun" | "without" | "kept" | "butLast")
  | ("join" | "only" | "sure" | "field" | "withField" | "assemble" | "policy" | "masked" | "parameter")
  | ("bag" | "bagOf" | "tokens" | "countOf" | "withCount");

export interface Lookup {
  /** Sorted, and with no overlap. */
  readonly bands: readonly (Band & { readonly result: Value })[];
  readonly labels: readonly (readonly [label: number, result: Value])[];
  readonly clamp: boolean;
  readonly part: "row" | "column" | "record" | "player";
}

/** A whole number that is set before a program is run, so that one program serves many set-ups. */
export interface Parameter {
  readonly low: number;
  readonly high: number;
  now?: number;
}

export function setParameters({ parameters = [] }: Program, values: readonly number[] | undefined): void {
  parameters.forEach((parameter, at) => (parameter.now = values?.[at]));
}

export interface Apply {
  readonly op: Operation;
  readonly args: readonly Term[];
  readonly span: Span;
  /** What a fault here should name: a bag, a table, a sheet's cell. */
  readonly subject?: string;
  readonly test?: Test;
  readonly lookup?: Lookup;
  readonly policy?: Policy;
  readonly parameter?: Parameter;
  /** For "sure": the fault where its test fails. In the reason, `{}` stands for its value. */
  readonly refusal?: readonly [reason: string, mend: string];
  /** The ids of the fields that it reads or sets. */
  readonly fields?: readonly number[];
  /** For "item" and "withItem": that the position is sure to be in the list. */
  readonly inRange?: boolean;
}

/** A value worked out with no chance and no side effect, though it may fault. */
export type Term =
  | { readonly op: "value"; readonly value: Value }
  | { readonly op: "slot"; readonly slot: number }
  | { readonly op: "pick"; readonly args: readonly [test: Term, yes: Term, no: Term] }
  | Apply;

/** How values are shown: 1 and 0 as yes and no, or a row number as the name of its record. */
export interface Display {
  readonly yesno?: boolean;
  readonly names?: readonly string[];
  /** A record's own fields. `unset` is shown for one that is not listed, unless the sheet has it. */
  readonly fields?: readonly {
    readonly name: string;
    readonly id: number;
    readonly display: Display;
    readonly unset?: Value;
  }[];
  readonly item?: Display;
  readonly items?: readonly Display[];
}

/** The faces on which a die is thrown again, and whether that can happen only once. */
export interface Again {
  readonly once: boolean;
  readonly test: Comparison;
  readonly target: Term;
}

export interface Roll {
  readonly do: "roll";
  readonly slot: number;
  readonly count: Term;
  /** A number of sides, or a list of faces. */
  readonly die: Term;
  readonly reroll?: Again;
  /** Whether a top face is thrown again and added to the same die. */
  readonly explode: boolean;
  /** The faces that add another die to the pool. */
  readonly adds?: Again;
  readonly keep?: { readonly how: Keeping; readonly count: Term };
  /** "face" reads a lone die, which may show a label. A test counts the dice that meet it. */
  readonly read: "face" | "sum" | "pool" | { readonly test: Test; readonly target: Term };
  readonly face?: Display;
  /** It picks a careless player's option, and is told as that choice. */
  readonly picks?: true;
  /** It is how a player mixes its options, and is no throw of the game. */
  readonly mixes?: true;
  readonly span: Span;
}

export interface Draw {
  readonly do: "draw";
  readonly slot: number;
  readonly bag: number;
  /** With a count, the tokens come as a list. */
  readonly count?: Term;
  readonly subject: string;
  readonly token?: Display;
  readonly span: Span;
}

export interface Flip {
  readonly do: "flip";
  readonly slot: number;
  readonly chance: Term;
  /** As for a roll. */
  readonly mixes?: true;
  readonly span: Span;
}

/** A player takes one of a list. The solver puts a policy in its place before either engine sees it. */
export interface Choose {
  readonly do: "choose";
  readonly slot: number;
  readonly options: Term;
  /** The player's place among the game's. */
  readonly player: Term;
  readonly display: Display;
  /** Where the choice is secret, or something else is as it is made. */
  readonly secrets?: KnownTo;
  /** For a practised player there: the names that it may go by, each as far as it can see that. */
  readonly views?: readonly Term[];
  readonly span: Span;
}

/** The slots that not every player is sure to know, each with a bit for each player who is. */
export type KnownTo = ReadonlyMap<number, number>;

/**
 * Some players see something. It changes no slot. In a game with secrets a player knows just what it has been shown,
 * and the solver goes by that.
 */
export interface Show {
  readonly do: "show";
  /** Tells it from every other, however the program is rewritten. */
  readonly id: number;
  readonly values: readonly Term[];
  /** Slots that open dice have just set. They are shown too, but only if something goes on to read them. */
  readonly fresh?: readonly number[];
  /** For each player, and last for the table, 1 or 0. What the table sees is open, if not until its statement ends. */
  readonly to: readonly Term[];
  /** The statement that it comes from. A "demand" shows nothing: it is a fault unless they know the values already. */
  readonly why: "secret" | "reveal" | "choice" | "dice" | "demand";
  /** What the values are called. For a demand, what they are wanted for. */
  readonly name: string;
  /** What `play` calls them, where they are only a change to that name. */
  readonly told?: string;
  readonly display: Display;
  /** As things stand afterwards. */
  readonly secrets?: KnownTo;
  readonly span: Span;
}

/** A question to the adviser that practised players go by. Its answer is a whole number. See `ir/adviser.ts`. */
export interface Consult {
  readonly do: "consult";
  readonly slot: number;
  readonly asks: Asking;
  readonly args: readonly Term[];
  /** What the adviser is shown first, each with the column that it goes in. */
  readonly shows: readonly { readonly column: number; readonly term: Term }[];
  readonly span: Span;
}

export const unsolved = (): Error => new Error("A choice must be solved before it is played.");

/** What the designer calls a slot. A `negated` one is shown with its sign turned round. */
export interface SlotName {
  readonly name: string;
  readonly display: Display;
  readonly negated?: boolean;
}

export type Skill = "careless" | "habit" | "practised" | "best";

export interface Game {
  readonly players: readonly {
    readonly name: string;
    /** The slot that holds the goal at the end, and whether more of it is better or less. */
    readonly goal: number;
    readonly sign: 1 | -1;
    readonly yesno: boolean;
    readonly plays: Skill;
    readonly span: Span;
  }[];
  readonly names: ReadonlyMap<number, SlotName>;
  /** Where the program has `show` steps: all that the file keeps from some player. */
  readonly secrets?: readonly Secret[];
}

export interface Secret {
  readonly name: string;
  /** The players who may know it, and those of them who are sure to. */
  readonly knownTo: readonly number[];
  readonly sure: readonly number[];
  /** "at once" is for a choice that is shown as its statement ends. */
  readonly shown: "at once" | "revealed" | "never";
  readonly span: Span;
}

/** What `play` says of a step. */
export interface Telling {
  readonly name: string;
  readonly display: Display;
  readonly span: Span;
  /** For `say`, whose step sets a list of values: its words, and where those values go in them. */
  readonly says?: readonly (string | Said)[];
  /** For a choice that is made carelessly or by habit, whose step sets a list of the player and the option. */
  readonly chosen?: true;
  /** For a `show`, whose step sets a list of its value and of who sees it. */
  readonly shown?: true;
  /** It tells nothing itself. Its value says whether the seated player sees what is told next: see `SIGHT`. */
  readonly curtain?: true;
}

/** What is "withheld" is told when its statement ends, which is when the withheld are "released". */
export const SIGHT = { hidden: 0, withheld: 1, seen: 2, released: 3 } as const;

export interface Said {
  readonly at: number;
  readonly display: Display;
  readonly percent: boolean;
  /** What to say in place of the value: the first if that is 1, and otherwise the second. */
  readonly words?: readonly [one: string, many: string];
}

/** Runs its body until a `leave` names it. */
export interface Loop {
  readonly do: "loop";
  readonly label: number;
  readonly body: readonly Step[];
  /** Where it counts off its turns, each of which opens by testing the count and moving it on. */
  readonly counter?: {
    readonly slot: number;
    /** The most that it can take; Infinity where that is only known in play. */
    readonly turns: number;
  };
  readonly span: Span;
}

/** Runs its body once, or until a `leave` names it. */
export interface Block {
  readonly do: "block";
  readonly label: number;
  readonly body: readonly Step[];
  /** It is left only to look at a trial in the middle, which is no part of the game. */
  readonly observes?: true;
  /** Only lowering makes such a block, and `compile/secrets/` takes it away again. */
  readonly veil?: Veil;
}

/**
 * Who sees what happens in a block. "secret": nobody. "aside": an output, which may read anything. "habit": only the player
 * who picks by it. "at once": it holds a "part" for each player, which the others see only when all have chosen. A "choice"
 * or a "call" hides nothing, and only marks how far one goes.
 */
export type Veil =
  | { readonly is: "secret" | "aside" | "call" }
  | { readonly is: "choice" | "habit" | "part"; readonly player: Term }
  | { readonly is: "at once"; readonly span: Span };

/** The label of a block that nothing leaves. */
export const NO_LABEL = -3;

export type Step =
  | {
      readonly do: "set";
      readonly slot: number;
      readonly value: Term;
      readonly tell?: Telling;
      /** Where it stands in for a choice, the place of that. Its value is then an `item` of the options. */
      readonly choice?: Span;
    }
  | { readonly do: "append"; readonly slot: number; readonly value: Term }
  | Roll
  | Draw
  | Flip
  | Choose
  | Consult
  | Show
  | { readonly do: "if"; readonly test: Term; readonly yes: readonly Step[]; readonly no: readonly Step[] }
  | Loop
  | Block
  | { readonly do: "leave"; readonly label: number }
  | { readonly do: "record"; readonly tally: number; readonly value: Term };

export type StepOf<K extends Step["do"]> = Extract<Step, { do: K }>;
export type Shape = "single" | "list" | "bag";

/** What a slot is given where something must read it before the rules have set it. */
export const UNSET: Readonly<Record<Shape, Value>> = { single: 0, list: [], bag: { tokens: [], counts: [] } };

export interface Tally {
  readonly name: string;
  readonly display: Display;
  /** Whether it may have any number of distinct values, past which a sample keeps only their mean and spread. */
  readonly momentsOnly: boolean;
  /** Whether nothing but its mean or spread is ever read. */
  readonly averaged?: boolean;
  /** Where each value is a pair of a group and what was measured in it: the words that name the group. */
  readonly groupedBy?: Span;
  /** Whether the exact engine leaves it alone. Only such a tally may be recorded more than once in a trial. */
  readonly simulatedOnly?: boolean;
  /** The condition under which it is counted, as written. */
  readonly given?: string;
  readonly span: Span;
}

export interface Program {
  readonly steps: readonly Step[];
  readonly slots: readonly Shape[];
  readonly tallies: readonly Tally[];
  readonly labels: readonly string[];
  readonly game?: Game;
  readonly parameters?: readonly Parameter[];
  /** Whether its exact odds are to have no fractions, as where some of its chances are the solver's mixes. */
  readonly inFloats?: true;
  /** Answers its `consult` steps. It is no plain data, so each thread is handed what was learnt and makes its own. */
  readonly adviser?: Adviser;
  /** Where it has records with fields of their own: by its id, each field's name and what it holds until it is set. */
  readonly records?: {
    readonly fields: ReadonlyMap<number, { readonly name: string; readonly column: readonly Value[] }>;
    readonly span: Span;
  };
}

export const set = (slot: number, value: Term): StepOf<"set"> => ({ do: "set", slot, value });
export const when = (test: Term, yes: readonly Step[], no: readonly Step[] = []): Step => ({ do: "if", test, yes, no });
export const grouped = (body: readonly Step[]): Step => ({ do: "block", label: NO_LABEL, body });

export const constant = (value: Value): Term => ({ op: "value", value });
export const inSlot = (slot: number): Term => ({ op: "slot", slot });
export const ZERO = constant(0);
export const ONE = constant(1);
export const EMPTY = constant([]);

export function pick(test: Term, yes: Term, no: Term): Term {
  return test.op === "value" ? (test.value === 0 ? no : yes) : { op: "pick", args: [test, yes, no] };
}
