// A formula put into words, for a reader who never saw the file: `chance(hits >= 3)` is "chance that hits is at least 3".
import { OddsError } from "../../source/fault.js";
import { makeSource, textOf } from "../../source/span.js";
import { listed } from "../../source/words.js";
import { parseFile } from "../../syntax/parse.js";
import type { Ask, BinaryOperator, Expression, ExpressionOf } from "../../syntax/tree.js";

/** Gives the caption of a name, where it has one. */
export type Captions = (name: string) => string | undefined;

/** `red_units` is "red units". */
export const spaced = (name: string): string => name.replace(/(?<=[^_])[_.](?=[^_])/g, " ");

/** Each operator's words, and how tightly it binds. */
const OPERATORS: Readonly<Record<BinaryOperator, readonly [words: string, binding: number]>> = {
  or: ["or", 1],
  and: ["and", 1],
  "==": ["is", 3],
  "!=": ["is not", 3],
  "<": ["is below", 3],
  "<=": ["is at most", 3],
  ">": ["is above", 3],
  ">=": ["is at least", 3],
  in: ["is among", 3],
  "+": ["+", 4],
  "-": ["−", 4],
  "*": ["×", 5],
  "/": ["÷", 5],
  mod: ["mod", 5],
};

/** What a function of one value is called, with `%` for the value. */
const FUNCTIONS = new Map(
  Object.entries({
    mean: "average of %",
    sd: "spread of %",
    median: "median of %",
    mode: "likeliest value of %",
    floor: "% rounded down",
    ceil: "% rounded up",
    round: "% rounded",
    abs: "size of %",
    len: "number of %",
    sum: "total of %",
    min: "lowest of %",
    max: "highest of %",
    count: "count where %",
    sorted: "% in order",
  }),
);

class Wording {
  constructor(private readonly captions: Captions) {}

  of(node: Expression): string {
    switch (node.kind) {
      case "label":
        return node.text;
      case "yesno":
        return node.value ? "yes" : "no";
      case "name":
        return this.name(node.name.text);
      case "list":
        return (
          listed(
            node.items.map((item) => this.part(item)),
            "and",
            Infinity,
          ) || "none"
        );
      case "range":
        return `${this.part(node.from)} to ${this.part(node.to)}${node.step ? ` in steps of ${this.part(node.step)}` : ""}`;
      case "unary":
        if (node.operator === "not" && node.operand.kind === "binary" && node.operand.operator === "in")
          return `${this.part(node.operand.left)} is not among ${this.of(node.operand.right)}`;
        return (node.operator === "not" ? "not " : node.operator.replace("-", "−")) + this.part(node.operand);
      case "binary":
        return this.binary(node);
      case "choice":
        return `${this.part(node.yes)} if ${this.of(node.test)}, or else ${this.of(node.no)}`;
      case "call":
        return this.call(node) + (node.given ? `, when ${this.of(node.given)}` : "");
      case "field":
        return `${this.part(node.of)} ${spaced(node.field.text)}`;
      case "index":
        return node.index.kind === "label" ? node.index.text : `item ${this.part(node.index)} of ${this.part(node.of)}`;
      case "comprehension": {
        const filter = node.filter ? ` where ${this.of(node.filter)}` : "";
        const item =
          node.item.kind === "name" && node.item.name.key === node.name.key ? "" : `${this.part(node.item)} for `;
        return `${item}each ${spaced(node.name.text)} in ${this.part(node.list)}${filter}`;
      }
      case "dice": {
        // Dice read well as they are written, apart from a count that is worked out.
        const { count, span } = node;
        if (!count || count.kind === "number") return textOf(span);
        return `(${this.of(count)})${span.source.text.slice(count.span.end, span.end).replace(/^\s*\)/, "")}`;
      }
      case "number":
      case "bag":
      case "record":
      case "extreme":
      case "revealed":
      case "successes":
        return textOf(node.span);
    }
  }

  name(name: string): string {
    const caption = this.captions(name);
    return caption === undefined ? spaced(name) : `‘${caption}’`;
  }

  /** In brackets, unless it is plain where it starts and ends. */
  private part(node: Expression): string {
    const loose = ["binary", "choice", "comprehension", "range", "list", "call"].includes(node.kind);
    return loose ? `(${this.of(node)})` : this.of(node);
  }

  private binary({ operator, left, right }: ExpressionOf<"binary">): string {
    const [words, binding] = OPERATORS[operator];
    const side = (node: Expression, first: boolean): string => {
      if (node.kind === "call" && !node.given) return binding <= 3 ? this.of(node) : this.part(node);
      if (node.kind === "unary" && node.operator === "not" && binding > 1) return `(${this.of(node)})`;
      if (node.kind !== "binary") return operator === "in" && !first ? this.of(node) : this.part(node);
      // Only a run of one kind of operator reads in one way.
      const inner = OPERATORS[node.operator][1];
      const runsOn = first && inner === binding && (binding > 3 || (binding === 1 && node.operator === operator));
      return inner > binding || runsOn ? this.of(node) : this.part(node);
    };
    return `${side(left, true)} ${words} ${side(right, false)}`;
  }

  private call({ name, args }: ExpressionOf<"call">): string {
    const [first, second] = args;
    if (!first) return `a roll of ${spaced(name.text)}`;
    if (name.key === "chance") return `chance that ${this.of(first)}`;
    if (second && name.key === "percentile") return `percentile ${this.part(second)} of ${this.part(first)}`;
    if (second && name.key === "after") return `${this.part(first)} after turn ${this.part(second)}`;
    if (second && name.key === "reached") return `${this.part(first)} reaches turn ${this.part(second)}`;
    const bare = args.length === 1 && (first.kind === "call" || first.kind === "comprehension" || name.key === "count");
    const values = listed(
      args.map((arg) => (bare ? this.of(arg) : this.part(arg))),
      "and",
      Infinity,
    );
    return FUNCTIONS.get(name.key)?.replace("%", () => values) ?? `${spaced(name.text)} for ${values}`;
  }

  /** What a figure's own `over`, `given` and `with` say. */
  clauses({ over, given, with: settings }: Ask): string {
    const axes = over.map(({ name, values }) =>
      values ? `${this.name(name.text)} at ${this.of(values)}` : `every ${this.name(name.text)}`,
    );
    const set = settings.map(({ name, value }) => `${this.name(name.text)} at ${this.part(value)}`);
    return [
      axes.length > 0 && `averaged over ${listed(axes)}`,
      given && `where ${this.of(given)}`,
      set.length > 0 && `with ${listed(set, "and", Infinity)}`,
    ]
      .filter(Boolean)
      .join(", ");
  }
}

/** Nothing where the text is no formula, as a heading from a sheet may not be. */
function parsed(written: string): Ask | undefined {
  try {
    const [item, another] = parseFile(makeSource("", `ask it = ${written}`)).items;
    return item?.kind === "ask" && !another && item.caption === undefined ? item : undefined;
  } catch (error) {
    if (error instanceof OddsError) return undefined;
    throw error;
  }
}

export function inWords(written: string, captions: Captions = () => undefined): string {
  const [ask, wording] = [parsed(written), new Wording(captions)];
  return ask ? [wording.of(ask.value), wording.clauses(ask)].filter(Boolean).join(", ") : written;
}

/** The inputs that a figure sets or varies for itself, as "with ‘Loss table’ at bell". Empty where it has none. */
export function clausesInWords(formula: string, captions: Captions): string {
  const ask = parsed(formula);
  return ask ? new Wording(captions).clauses(ask) : "";
}
