import type { Band } from "../math/band.js";
import type { Comparison } from "../math/comparison.js";
import type { Fraction } from "../math/fraction.js";
import type { Source, Span } from "../source/span.js";

export interface Name {
  readonly text: string;
  /** The text with its case folded away. */
  readonly key: string;
  readonly span: Span;
}

export type Arithmetic = "+" | "-" | "*" | "/" | "mod";
export type BinaryOperator = Comparison | Arithmetic | "in" | "and" | "or";
export type Keeping = "kh" | "kl" | "dh" | "dl";

/** The faces on which a die is thrown again, and whether that can happen only once. */
export interface Again {
  readonly once: boolean;
  readonly test: Comparison;
  readonly target: Expression;
}

export interface DiceTerm {
  readonly kind: "dice";
  readonly count?: Expression;
  /** A number of sides or a list of faces. */
  readonly die: Expression | "d66";
  readonly reroll?: Again;
  readonly explode: boolean;
  /** The faces that add another die. With no target, the top one. */
  readonly adds?: Omit<Again, "target"> & Partial<Again>;
  /** The least that each die counts as. */
  readonly floor?: Expression;
  readonly keep?: { readonly how: Keeping; readonly count: Expression };
}

interface Comprehension {
  readonly kind: "comprehension";
  readonly item: Expression;
  readonly name: Name;
  readonly list: Expression;
  readonly filter?: Expression;
  /** Where another `for` follows, `item` is the comprehension that it opens, whose items are all taken. */
  readonly flattens?: boolean;
  readonly span: Span;
}

export type Expression = { readonly span: Span; readonly bracketed?: boolean } & (
  | { readonly kind: "number"; readonly value: Fraction; readonly percent: boolean }
  | { readonly kind: "label"; readonly text: string }
  | { readonly kind: "yesno"; readonly value: boolean }
  | { readonly kind: "name"; readonly name: Name }
  | { readonly kind: "list"; readonly items: readonly Expression[] }
  | { readonly kind: "range"; readonly from: Expression; readonly to: Expression; readonly step?: Expression }
  | Comprehension
  | { readonly kind: "bag"; readonly entries: readonly (readonly [token: Expression, count: Expression])[] }
  | { readonly kind: "record"; readonly base?: Expression; readonly fields: readonly (readonly [Name, Expression])[] }
  | { readonly kind: "unary"; readonly operator: "+" | "-" | "not"; readonly operand: Expression }
  | {
      readonly kind: "binary";
      readonly operator: BinaryOperator;
      readonly left: Expression;
      readonly right: Expression;
    }
  | { readonly kind: "choice"; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
  /** `least(foe in foes by foe.wounds)`. The comprehension's item is the measure. */
  | { readonly kind: "extreme"; readonly wants: "most" | "least"; readonly among: Comprehension }
  | {
      readonly kind: "call";
      readonly name: Name;
      readonly args: readonly Expression[];
      readonly given?: Expression;
      /** In a `choose`, what a player takes who goes by habit. */
      readonly habit?: Expression;
    }
  /** One value of a `reveal` statement. `reveal(x)` is an ordinary call, which a file's own rule may hide. */
  | { readonly kind: "revealed"; readonly value: Expression }
  | { readonly kind: "index"; readonly of: Expression; readonly index: Expression }
  | { readonly kind: "field"; readonly of: Expression; readonly field: Name }
  /** `9d6cs>4`. Its test has the dice on the left. */
  | { readonly kind: "successes"; readonly test: Expression }
  | DiceTerm
);

export type ExpressionOf<K extends Expression["kind"]> = Extract<Expression, { kind: K }>;

/** A field on the left of an assignment. */
export interface Member {
  readonly kind: "member";
  readonly field: Name;
}

/** The left of an assignment: `x`, `cup["Red"]` or `force[2].wounds`. */
export interface Target {
  readonly name: Name;
  readonly path: readonly (Expression | Member)[];
  readonly span: Span;
}

export type Statement = { readonly span: Span } & (
  | {
      readonly kind: "assign";
      readonly operator: "=" | "+=" | "-=";
      readonly targets: readonly Target[];
      readonly values: readonly Expression[];
      /** Where it opens with `secret`. Each of `seenBy` is a player, or a list of them. */
      readonly secret?: { readonly seenBy: readonly Expression[] };
      /** `reveal a, b` is read as `a, b = reveal(a), reveal(b)`, with this mark. */
      readonly reveals?: true;
    }
  | { readonly kind: "do"; readonly call: ExpressionOf<"call"> }
  | { readonly kind: "if"; readonly test: Expression; readonly yes: Block; readonly no: Block }
  | { readonly kind: "while"; readonly test: Expression; readonly body: Block }
  | { readonly kind: "repeat"; readonly times: Expression; readonly body: Block }
  | { readonly kind: "until"; readonly body: Block; readonly test: Expression }
  | { readonly kind: "for"; readonly name: Name; readonly list: Expression; readonly body: Block }
  | { readonly kind: "break" }
  | { readonly kind: "continue" }
  | { readonly kind: "return"; readonly value?: Expression }
  | ({ readonly kind: "track" } & Omit<Output, "kind" | "given">)
  | { readonly kind: "say"; readonly parts: readonly (string | Insert)[] }
);

/** `{name}` in what is said, or `{name|one|many}`. */
export interface Insert {
  readonly value: Expression;
  readonly words?: readonly [one: string, many: string];
}

export type Track = StatementOf<"track">;
export type Say = StatementOf<"say">;

export type StatementOf<K extends Statement["kind"]> = Extract<Statement, { kind: K }>;
export type Block = readonly Statement[];

export interface Text {
  readonly text: string;
  readonly span: Span;
}

export interface Row {
  readonly bands: readonly Band[];
  readonly labels: readonly Text[];
  readonly results: readonly Expression[];
  readonly span: Span;
}

export interface Table {
  readonly kind: "table";
  readonly name: Name;
  readonly parameters: readonly Name[];
  readonly on?: Expression;
  readonly by?: Expression;
  readonly shift?: Expression;
  readonly clamp: boolean;
  readonly from?: Text;
  readonly columns?: readonly Text[];
  readonly rows: readonly Row[];
  readonly span: Span;
}

export interface Rule {
  readonly kind: "rule";
  readonly name: Name;
  readonly parameters: readonly Name[];
  readonly body: Block;
  readonly span: Span;
}

export interface Data {
  readonly kind: "data";
  readonly name: Name;
  readonly from: Text;
  /** The column that names the records, where that is not the first. */
  readonly by?: Text;
  readonly span: Span;
}

export interface Input {
  readonly kind: "input";
  readonly name: Name;
  readonly value: Expression;
  readonly choices?: Expression;
  readonly caption?: string;
  readonly span: Span;
}

export interface Output {
  readonly kind: "output";
  readonly name: Name;
  readonly value: Expression;
  /** Whether it was written `output name = …`, which sets the name too. */
  readonly sets: boolean;
  readonly given?: Expression;
  readonly caption?: string;
  readonly span: Span;
}

export interface PlayerItem {
  readonly kind: "player";
  readonly name: Text;
  /** Absent where the goal is a condition, whose chance is wanted. */
  readonly wants?: "most" | "least";
  readonly goal: Expression;
  /** The player's skill, as a label. */
  readonly plays?: Expression;
  readonly span: Span;
}

/** An input that a question varies. Its name may be a record's field, as `attacker.cost`. */
export interface Axis {
  readonly name: Name;
  readonly values?: Expression;
}

export interface Setting {
  readonly name: Name;
  readonly value: Expression;
}

/** One line of `compare { … }`. */
export interface Version {
  readonly name: Text;
  readonly settings: readonly Setting[];
}

export interface Clauses {
  readonly over: readonly Axis[];
  readonly given?: Expression;
  readonly with: readonly Setting[];
  readonly caption?: string;
  readonly span: Span;
}

export interface Ask extends Clauses {
  readonly kind: "ask";
  readonly name: Name;
  readonly value: Expression;
  /** Whether it was written `as percent`. */
  readonly percent: boolean;
}

export interface Note extends Text {
  readonly kind: "note";
  readonly condition?: Expression;
}

export type Question = Clauses &
  /** It has an axis or else versions. */
  (
    | { readonly kind: "compare"; readonly axis?: Axis; readonly versions: readonly Version[] }
    | { readonly kind: "split"; readonly figures: readonly Expression[]; readonly by: Expression }
    | { readonly kind: "sweep"; readonly figures: readonly Expression[] }
    | { readonly kind: "matrix"; readonly result: Expression; readonly row: Expression; readonly column: Expression }
    | { readonly kind: "find"; readonly end: "smallest" | "largest"; readonly axis: Axis; readonly where: Expression }
    /** `find best`, for a figure that is wanted high or low. */
    | {
        readonly kind: "find";
        readonly end: "most" | "least";
        readonly inputs: readonly Axis[];
        readonly figure: Expression;
      }
    | { readonly kind: "expect"; readonly where: Expression }
    | { readonly kind: "luck"; readonly result: Expression }
    | { readonly kind: "tabulate"; readonly result: Expression; readonly on: Expression }
    | { readonly kind: "fit"; readonly table: Name; readonly where: Expression }
    /** Its `inputs` are those after `over`, which may be any number. */
    | { readonly kind: "sensitivity"; readonly figures: readonly Expression[]; readonly inputs: readonly Axis[] }
    /** Its `column` is a sheet's name and a field, as `units.cost`. */
    | { readonly kind: "price"; readonly column: Axis; readonly keeping?: Text; readonly figure: Expression }
    | { readonly kind: "metagame"; readonly figure: Expression }
    | { readonly kind: "audit"; readonly outputs: readonly Name[]; readonly from: Text; readonly by?: Text }
  );

export type QuestionOf<K extends Question["kind"]> = Extract<Question, { kind: K }>;

export type Item =
  | Statement
  | Table
  | Rule
  | Data
  | Input
  | Output
  | Ask
  | PlayerItem
  | { readonly kind: "question"; readonly question: Question; readonly span: Span }
  | ({ readonly kind: "title" } & Text)
  | Note
  | ({ readonly kind: "use" } & Text);

export interface File {
  readonly source: Source;
  readonly items: readonly Item[];
}
