import { fault } from "../source/fault.js";
import { textOf, type Span } from "../source/span.js";
import type { Cursor } from "./cursor.js";
import { parseExpression, parseFieldName, parseRange } from "./expressions.js";
import type { Axis, Clauses, Expression, Name, Question } from "./tree.js";

function parseInputName(cursor: Cursor): Name {
  const name = cursor.name("the name of an input");
  if (!cursor.take(".")) return name;
  const field = parseFieldName(cursor);
  return { text: `${name.text}.${field.text}`, key: `${name.key}.${field.key}`, span: cursor.since(name.span) };
}

function parseAxis(cursor: Cursor): Axis {
  return { name: parseInputName(cursor), values: cursor.take("in") ? parseRange(cursor) : undefined };
}

function parseSetting(cursor: Cursor): Clauses["with"][number] {
  const name = parseInputName(cursor);
  cursor.expect("=");
  return { name, value: parseExpression(cursor) };
}

export function parseClauses(cursor: Cursor, start: Span): Clauses {
  const over = cursor.take("over") ? cursor.separated(() => parseAxis(cursor)) : [];
  if (over.length > 2) throw fault(over[2]!.name.span, "over takes one or two inputs.", "Fix the others with with.");
  const given = cursor.take("given") ? parseExpression(cursor) : undefined;
  const settings = cursor.take("with") ? cursor.separated(() => parseSetting(cursor)) : [];
  const span = cursor.since(start);
  const caption = cursor.caption();
  if (["over", "given", "with"].some((word) => cursor.sees(word)))
    throw fault(
      cursor.peek().span,
      `"${textOf(cursor.peek().span)}" is out of place.`,
      "The order is over, given, with, and then the caption.",
    );
  return { over, given, with: settings, caption, span };
}

/** Parses the rest of a question, whose opening word has been taken. */
export function parseQuestion(cursor: Cursor, word: string, start: Span): Question {
  const clauses = (): Clauses => parseClauses(cursor, start);
  const after = (lead: string, example: string): Expression => {
    cursor.expect(lead, `Write it as ${word} ${example}.`);
    return parseExpression(cursor);
  };
  switch (word) {
    case "compare":
      return { kind: word, axis: parseAxis(cursor), ...clauses() };
    case "sweep":
      return { kind: word, figures: cursor.separated(() => parseExpression(cursor)), ...clauses() };
    case "matrix": {
      const [result, example] = [parseExpression(cursor), "result by a_die, b_die"];
      return { kind: word, result, row: after("by", example), column: after(",", example), ...clauses() };
    }
    case "find": {
      const end = cursor.takeAny(["smallest", "largest"] as const);
      if (!end) throw cursor.unexpected('"smallest" or "largest"');
      return {
        kind: word,
        end,
        axis: parseAxis(cursor),
        where: after("where", `${end} red where wins >= 75%`),
        ...clauses(),
      };
    }
    case "expect":
      return { kind: word, where: parseExpression(cursor), ...clauses() };
    case "luck":
      return { kind: word, result: parseExpression(cursor), ...clauses() };
    case "tabulate":
      return { kind: word, result: parseExpression(cursor), on: after("on", "winner on d100"), ...clauses() };
    default:
      return {
        kind: "fit",
        table: cursor.name("the name of a table"),
        where: after("where", "losses where average >= 27"),
        ...clauses(),
      };
  }
}
