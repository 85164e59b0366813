import { fault, guardDepth, OddsError } from "../source/fault.js";
import { LIMITS } from "../source/limits.js";
import { memo } from "../source/memo.js";
import { placeOf, startOf, type Source, type Span } from "../source/span.js";
import { pastedFunction } from "./anydice-function.js";
import { unclosedByIndentation } from "./braces.js";
import { parseClauses, takeMostOrLeast } from "./clauses.js";
import { Cursor } from "./cursor.js";
import { parseExpression, parseFieldName, parseNamed, parseRange } from "./expressions.js";
import { inOurSpelling } from "./other-tools.js";
import { isQuestion, parseQuestion } from "./questions.js";
import { endLine, parseBlock, parseStatement } from "./statements.js";
import { parseParameters, parseTable } from "./table-block.js";
import { topLevelWord } from "./top-level.js";
import type { Expression, File, Input, Item, PlayerItem } from "./tree.js";

/** What fails to parse because it is written as in a rulebook or another tool is told how to write it here. */
function parsing<T>(source: Source, parse: (cursor: Cursor) => T): T {
  let cursor: Cursor | undefined;
  try {
    return guardDepth(startOf(source), () => parse((cursor = new Cursor(source))));
  } catch (error) {
    if (!(error instanceof OddsError)) throw error;
    const plus = cursor?.runOnPlus();
    if (plus)
      throw fault(
        plus,
        "This + carries the sum on, past the end of the test.",
        'Drop the +: >= already means "or more".',
      );
    const unclosed = cursor && unclosedByIndentation(cursor.tokens);
    throw (
      pastedFunction(source) ??
      (unclosed && unclosed.line! <= placeOf(cursor!.peek().span).line ? unclosed : inOurSpelling(error))
    );
  }
}

export function parseFile(source: Source): File {
  if (source.text.length > LIMITS.sourceBytes)
    throw fault(
      startOf(source),
      "This file is over 1 MB, which is the limit.",
      "Keep long tables in sheets of their own.",
    );
  return parsing(source, (cursor) => {
    const items: Item[] = [];
    while (cursor.peek().kind !== "end") {
      items.push(parseItem(cursor));
      endLine(cursor);
    }
    return { source, items };
  });
}

/** Parses a text that is one expression, as `--set` is given. */
export function parseValue(source: Source): Expression {
  return parsing(source, (cursor) => {
    const value = parseExpression(cursor);
    endLine(cursor);
    if (cursor.peek().kind !== "end") throw cursor.unexpected("nothing more");
    return value;
  });
}

function parseInput(cursor: Cursor, start: Span): Input {
  const name = cursor.name("the input's name");
  cursor.expect("=", `An input needs a starting value, as in input ${name.text} = 3 in 1..10.`);
  const value = parseRange(cursor);
  const choices = cursor.take("in") ? parseRange(cursor) : undefined;
  return { kind: "input", name, value, choices, span: cursor.since(start), caption: cursor.caption() };
}

function parsePlayer(cursor: Cursor, start: Span): PlayerItem {
  const name = cursor.quoted("the player's name");
  cursor.expect("wants", `Write player "${name.text}" wants most score.`);
  const wants = takeMostOrLeast(cursor);
  const goal = parseExpression(cursor);
  if (cursor.sees("given"))
    throw fault(
      cursor.peek().span,
      "A goal takes no given: a player plays for every trial.",
      "Say what the other trials are worth, with if … then … else ….",
    );
  const plays = cursor.take("plays") ? parseExpression(cursor) : undefined;
  return { kind: "player", name, wants, goal, plays, span: cursor.since(start) };
}

function parseItem(cursor: Cursor): Item {
  const word = topLevelWord(cursor);
  if (!word) return parseStatement(cursor);
  const start = cursor.next().span;
  if (isQuestion(word)) {
    const question = parseQuestion(cursor, word, start);
    return { kind: "question", question, span: question.span };
  }
  switch (word) {
    case "note": {
      const condition = cursor.take("if") ? parseExpression(cursor) : undefined;
      return { kind: word, condition, ...cursor.quoted("the note") };
    }
    case "title":
    case "use":
      return { kind: word, ...cursor.quoted(word === "use" ? "a file name" : `the ${word}`) };
    case "input":
      return parseInput(cursor, start);
    case "output": {
      const named = parseNamed(cursor);
      const given = cursor.take("given") ? parseExpression(cursor) : undefined;
      const span = cursor.since(start);
      if (cursor.sees(","))
        throw cursor.unexpected("the end of the line", "Give each output a line, or pair two as output both = [a, b].");
      return { kind: word, ...named, given, span, caption: cursor.caption() };
    }
    case "ask": {
      const { name, value } = parseNamed(cursor);
      const percent = cursor.take("as");
      if (percent) cursor.expect("percent", "Write as percent.");
      const clauses = parseClauses(cursor, start);
      if (cursor.sees("as"))
        throw fault(cursor.peek().span, '"as" is out of place.', "Put as percent straight after the expression.");
      return { kind: word, name, value, percent, ...clauses };
    }
    case "player":
      return parsePlayer(cursor, start);
    case "rule": {
      const [name, parameters] = [cursor.name("the rule's name"), parseParameters(cursor)];
      if (name.key === "d") throw fault(name.span, "A rule cannot be called d, as d(…) is a die.");
      return { kind: word, name, parameters, span: cursor.since(start), body: parseBlock(cursor) };
    }
    case "table":
      return parseTable(cursor, start);
    case "data": {
      const name = cursor.name("a name for the sheet");
      cursor.expect("from", `Write data ${name.text} from "units.csv".`);
      const from = cursor.quoted("a file name");
      const by = !cursor.take("by")
        ? undefined
        : cursor.peek().kind === "text"
          ? cursor.quoted("a heading")
          : parseFieldName(cursor);
      return { kind: word, name, from, by, span: cursor.since(start) };
    }
  }
}

const placed = memo<Span, string, Expression>();

/** A value that is read at some place in a file. It is the same tree each time, as a replay knows dice by their places. */
export const parseValueAt = (at: Span, text: string): Expression =>
  placed(at, text, () => parseValue({ name: at.source.name, text, firstLine: placeOf(at).line }));
