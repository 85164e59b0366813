// What may follow a figure or question: over, given, with and a caption.
import { fault } from "../source/fault.js";
import { textOf, type Span } from "../source/span.js";
import { fold } from "../source/words.js";
import type { Cursor } from "./cursor.js";
import { parseExpression, parseFieldName, parseRange } from "./expressions.js";
import type { Axis, Clauses, Name, Setting } from "./tree.js";

/** The row of a cell, as `["Walker"]` or `[2]`. */
function parseRow(cursor: Cursor): string {
  const mend = 'Write a cell as units["Walker"].wounds.';
  const { kind, text } = cursor.peek();
  if (kind !== "text" && kind !== "number") throw cursor.unexpected("a record's name in quotes", mend);
  cursor.next();
  cursor.expect("]", mend);
  if (!cursor.sees(".")) throw cursor.unexpected("a dot and the name of a field", mend);
  return kind === "text" ? `["${text}"]` : `[${text}]`;
}

/** An input, a field of one, or a cell of a sheet. */
function parseInputName(cursor: Cursor): Name {
  const name = cursor.name("the name of an input");
  const row = cursor.take("[") ? parseRow(cursor) : "";
  if (!cursor.take(".")) return name;
  const field = parseFieldName(cursor);
  return {
    text: `${name.text}${row}.${field.text}`,
    key: `${name.key}${fold(row)}.${field.key}`,
    span: cursor.since(name.span),
  };
}

export function parseAxis(cursor: Cursor): Axis {
  return { name: parseInputName(cursor), values: cursor.take("in") ? parseRange(cursor) : undefined };
}

export function parseSetting(cursor: Cursor): Setting {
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

/** A name of the file's own may be called most or least, and then an operator or the end of the line follows it. */
export function takeMostOrLeast(cursor: Cursor): "most" | "least" | undefined {
  const signs = ["==", "!=", "<", "<=", ">", ">=", "in", "and", "or", "*", "/", ".", "given", "with"];
  const isName = cursor.atLineEnd(1) || signs.some((sign) => cursor.sees(sign, 1));
  return isName ? undefined : cursor.takeAny(["most", "least"] as const);
}
