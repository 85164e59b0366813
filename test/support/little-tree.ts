// A small part of the language as a tree, for programs made at random. It shares nothing with src/.

export type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=";
export type Operator = Comparison | "+" | "-" | "*" | "/" | "mod" | "and" | "or" | "in" | "..";
export type Builtin =
  "floor" | "ceil" | "round" | "abs" | "min" | "max" | "clamp" | "len" | "sum" | "sorted" | "flip" | "bag" | "not";

export interface Dice {
  readonly is: "dice";
  readonly count: Expression;
  /** A number of sides, or a list of faces. */
  readonly die: Expression | "66";
  readonly reroll?: {
    readonly how: "ro" | "rr";
    readonly test: "==" | "<" | "<=" | ">" | ">=";
    readonly target: Expression;
  };
  readonly keep?: { readonly how: "kh" | "kl" | "dh" | "dl"; readonly count: Expression };
}

export type Expression =
  | { readonly is: "literal"; readonly value: number | string | boolean }
  | { readonly is: "name"; readonly name: string }
  | { readonly is: "binary"; readonly operator: Operator; readonly left: Expression; readonly right: Expression }
  | { readonly is: "builtin"; readonly name: Builtin; readonly args: readonly Expression[] }
  | { readonly is: "choice"; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
  | { readonly is: "list"; readonly items: readonly Expression[] }
  | { readonly is: "bag"; readonly entries: readonly (readonly [token: number | string, count: Expression])[] }
  | { readonly is: "index"; readonly of: Expression; readonly index: Expression }
  | {
      readonly is: "each";
      readonly item: Expression;
      readonly name: string;
      readonly list: Expression;
      readonly filter?: Expression;
    }
  | Dice
  | { readonly is: "pool"; readonly dice: Dice; readonly modifier?: Expression }
  | {
      readonly is: "count";
      readonly of: Expression;
      readonly modifier?: Expression;
      readonly test: Comparison | "in";
      readonly target: Expression;
    }
  | { readonly is: "draw"; readonly bag: string; readonly count?: Expression }
  | { readonly is: "call"; readonly name: string; readonly args: readonly Expression[] };

export type Block = readonly Statement[];

export type Statement =
  | { readonly is: "set"; readonly names: readonly string[]; readonly values: readonly Expression[] }
  | {
      readonly is: "change";
      readonly name: string;
      readonly index?: Expression;
      readonly operator: "=" | "+=" | "-=";
      readonly value: Expression;
    }
  | { readonly is: "if"; readonly test: Expression; readonly yes: Block; readonly no: Block }
  | { readonly is: "while" | "until"; readonly test: Expression; readonly body: Block }
  | { readonly is: "repeat"; readonly times: Expression; readonly body: Block }
  | { readonly is: "for"; readonly name: string; readonly list: Expression; readonly body: Block }
  | { readonly is: "break" }
  | { readonly is: "return"; readonly values: readonly Expression[] }
  | { readonly is: "output"; readonly name: string; readonly value: Expression; readonly given?: Expression };

export interface Rule {
  readonly is: "rule";
  readonly name: string;
  readonly parameters: readonly string[];
  readonly body: Block;
}

export interface Table {
  readonly is: "table";
  readonly name: string;
  readonly parameters: readonly string[];
  readonly on: Expression;
  readonly clamp: boolean;
  /** Its columns are headed "1:2", "1:1" and "2:1". */
  readonly by?: { readonly odds: Expression; readonly shift?: Expression };
  readonly rows: readonly { readonly from: number; readonly to: number; readonly results: readonly Expression[] }[];
}

export interface LittleProgram {
  readonly callables: readonly (Rule | Table)[];
  readonly body: Block;
}
