import type { Band } from "../math/band.js";
import { fraction } from "../math/fraction.js";
import { fault } from "../source/fault.js";
import { textOf, type Span } from "../source/span.js";
import type { Cursor } from "./cursor.js";
import { parseExpression } from "./expressions.js";
import { parseBraces } from "./statements.js";
import type { Expression, Name, Row, Table, Text } from "./tree.js";
import { someExpression } from "./walk.js";

export function parseParameters(cursor: Cursor): Name[] {
  const opened = cursor.peek().span;
  if (!cursor.take("(")) return [];
  const names = cursor.sees(")") ? [] : cursor.separated(() => cursor.name());
  cursor.close(")", opened);
  const twice = names.find((name, at) => names.findIndex((other) => other.key === name.key) < at);
  if (twice) throw fault(twice.span, `Two parameters are called "${twice.text}".`);
  return names;
}

export function parseTable(cursor: Cursor, start: Span): Table {
  const name = cursor.name("the table's name");
  const parameters = parseParameters(cursor);
  const parts = new Map<string, Expression>();
  let clamp = false;
  let from: Text | undefined;
  for (;;) {
    const word = cursor.takeAny(["on", "by", "shift"].filter((part) => !parts.has(part)));
    if (word) parts.set(word, parseExpression(cursor));
    else if (cursor.take("clamp")) clamp = true;
    else if (!from && cursor.take("from")) from = cursor.quoted("a file name");
    else break;
  }
  const [on, by, shift] = [parts.get("on"), parts.get("by"), parts.get("shift")];
  const head = { kind: "table", name, parameters, on, by, shift, clamp, from, span: cursor.since(start) } as const;
  if (shift && !by)
    throw fault(shift.span, "There are no columns to shift.", "Say which column to start from with by.");
  if (from) return { ...head, rows: [] };
  if (!on) throw cursor.unexpected('"on" and the roll', `Write table ${name.text} on d6 { … }.`);
  return { ...head, ...parseRows(cursor, on) };
}

function parseRows(cursor: Cursor, on: Expression): Pick<Table, "rows" | "columns"> {
  const rows: Row[] = [];
  let columns: Text[] | undefined;
  const percentile = someExpression(
    on,
    (part) => part.kind === "dice" && /d(100|%|\(100\))(?!\d)/i.test(textOf(part.span)),
  );
  parseBraces(
    cursor,
    () => {
      if (!columns && rows.length === 0 && cursor.take("columns")) {
        cursor.expect(":");
        columns = cursor.separated(() => parseHeading(cursor));
      } else {
        const afterNinetyNine = rows.at(-1)?.bands.at(-1)?.to === 99;
        rows.push(parseRow(cursor, percentile || afterNinetyNine));
      }
    },
    () => cursor.peek().kind === "word" && !["columns", "true", "false"].some((word) => cursor.sees(word)),
  );
  return { rows, columns };
}

/** A heading is quoted, or a bare band or odds, as `4..6` or `3:2`. */
function parseHeading(cursor: Cursor): Text {
  if (cursor.peek().kind === "text") return cursor.quoted("a heading");
  const start = cursor.peek().span;
  if (cursor.atLineEnd() || cursor.sees(",")) throw cursor.unexpected("a heading");
  while (!cursor.atLineEnd() && !cursor.sees(",")) cursor.next();
  const span = cursor.since(start);
  if (span.source.text.slice(span.start, span.end).includes("\n"))
    throw fault(start, "This heading runs on to the next line.", 'Put it in quotes, as in "7+".');
  return { text: textOf(span), span };
}

function parseRow(cursor: Cursor, percentile: boolean): Row {
  const start = cursor.peek().span;
  const bands: Band[] = [];
  const labels: Text[] = [];
  do {
    if (cursor.peek().kind === "text") labels.push(cursor.quoted("a label"));
    else bands.push(parseBand(cursor, percentile));
  } while (cursor.take(","));
  const span = cursor.since(start);
  cursor.expect(":", 'A row is written 1..3: "miss".');
  return { bands, labels, span, results: cursor.separated(() => parseResult(cursor)) };
}

/** A result such as `4+` is the number 4. */
function parseResult(cursor: Cursor): Expression {
  const { kind, text, span } = cursor.peek();
  const endsAt = (ahead: number): boolean => cursor.sees(",", ahead) || cursor.atLineEnd(ahead);
  if (cursor.sees("-") && /^\s*?[,}#\n]/.test(span.source.text.slice(span.end)))
    throw fault(span, "A result that is no number needs quotes.", 'Write "-".');
  if (kind !== "number" || !/^\d{1,15}$/.test(text) || !cursor.sees("+", 1) || !endsAt(2))
    return parseExpression(cursor);
  cursor.next();
  cursor.next();
  return { kind: "number", value: fraction(BigInt(text)), percent: false, span: cursor.since(span) };
}

function parseEdge(cursor: Cursor, percentile: boolean): number {
  if (cursor.take("true")) return 1;
  if (cursor.take("false")) return 0;
  const sign = cursor.takeAny(["-", "+"]) === "-" ? -1 : 1;
  const { kind, text } = cursor.peek();
  if (kind !== "number" || !/^\d{1,15}$/.test(text))
    throw cursor.unexpected(
      "a whole number or a quoted label",
      "A row starts with its rolls, as 1..3, 4+ or 2 or less.",
    );
  cursor.next();
  return text === "00" && percentile ? 100 : sign * Number(text) + 0;
}

function parseBand(cursor: Cursor, percentile: boolean): Band {
  const start = cursor.peek().span;
  const test = cursor.takeAny(["<=", ">=", "<", ">"]);
  const from = parseEdge(cursor, percentile);
  if (test?.startsWith("<")) return { from: -Infinity, to: test === "<" ? from - 1 : from };
  if (test) return { from: test === ">" ? from + 1 : from, to: Infinity };
  if (cursor.take("+")) return { from, to: Infinity };
  if (cursor.take("or")) {
    if (cursor.takeAny(["less", "lower", "fewer", "under", "below"])) return { from: -Infinity, to: from };
    if (cursor.takeAny(["more", "higher", "greater", "over", "above"])) return { from, to: Infinity };
    throw cursor.unexpected('"less" or "more"', "Separate single rolls with commas, as 1, 2.");
  }
  const to = cursor.takeAny(["-", "..", "to"]) ? parseEdge(cursor, percentile || from > 0) : from;
  if (to >= from) return { from, to };
  const mend = from === 100 ? "On a d100, 00 is 100: start the table at 01." : `Write ${to}..${from}.`;
  throw fault(cursor.since(start), `This row runs backwards, from ${from} down to ${to}.`, mend);
}
