import { fault } from "../source/fault.js";
import { spanning, textOf } from "../source/span.js";
import { nearest } from "../source/words.js";
import type { Cursor } from "./cursor.js";
import { parseExpression, parseFieldName } from "./expressions.js";
import { RESERVED } from "./keywords.js";
import { parseSay, parseTrack, seesSay, seesTrack } from "./narration.js";
import { TOP_LEVEL, topLevelWord } from "./top-level.js";
import type { Block, Expression, Member, Statement, Target } from "./tree.js";

export function endLine(cursor: Cursor): void {
  if (!cursor.atLineEnd()) {
    const mend = cursor.peek().kind === "dice" ? "Dice are written with no space, as 3d6 or (n)d6." : undefined;
    throw cursor.unexpected("the end of the line", mend);
  }
  cursor.skipNewline();
}

/** Reads `{`, one thing a line, and `}`. `isStray` tells a line that belongs after the block. */
export function parseBraces(cursor: Cursor, line: () => void, isStray = (): boolean => false): void {
  if (cursor.sees("{", 1)) cursor.skipNewline();
  const opened = cursor.peek().span;
  cursor.expect("{", cursor.sees("then") ? "A statement takes braces: if x > 3 { … }." : undefined);
  cursor.skipNewline();
  while (!cursor.take("}")) {
    const word = cursor.sees("(", 1) ? undefined : topLevelWord(cursor);
    if (cursor.peek().kind === "end" || ((word ?? isStray()) && !closedLater(cursor)))
      throw fault(opened, 'This "{" is never closed.', 'Add a "}" where the block ends.');
    if (word)
      throw fault(
        cursor.peek().span,
        `"${word}" belongs at the top level, not inside a block.`,
        `Move it below the "}".`,
      );
    cursor.nested(line);
    endLine(cursor);
  }
}

function closedLater(cursor: Cursor): boolean {
  let open = 1;
  for (let ahead = 0; open > 0 && cursor.peek(ahead).kind !== "end"; ahead++)
    open += cursor.sees("{", ahead) ? 1 : cursor.sees("}", ahead) ? -1 : 0;
  return open === 0;
}

export function parseBlock(cursor: Cursor): Block {
  const body: Statement[] = [];
  parseBraces(cursor, () => body.push(parseStatement(cursor)));
  return body;
}

export function parseStatement(cursor: Cursor): Statement {
  const start = cursor.peek().span;
  if (cursor.sees("if")) return parseIf(cursor, 0);
  if (cursor.take("while")) {
    const test = parseExpression(cursor);
    return { kind: "while", test, span: cursor.since(start), body: parseBlock(cursor) };
  }
  if (cursor.take("repeat")) {
    if (!cursor.sees("{") && cursor.peek().kind !== "newline") {
      const times = parseExpression(cursor);
      return { kind: "repeat", times, span: cursor.since(start), body: parseBlock(cursor) };
    }
    const body = parseBlock(cursor);
    if (!cursor.takeOnEitherLine("until"))
      throw cursor.unexpected('"until"', "Write repeat 5 { … } or repeat { … } until ….");
    return { kind: "until", body, test: parseExpression(cursor), span: cursor.since(start) };
  }
  if (cursor.take("for")) {
    const name = cursor.name();
    cursor.expect("in");
    const list = parseExpression(cursor);
    return { kind: "for", name, list, span: cursor.since(start), body: parseBlock(cursor) };
  }
  if (seesTrack(cursor)) return parseTrack(cursor);
  if (seesSay(cursor)) return parseSay(cursor);
  if (opensWith(cursor, "secret")) return parseSecret(cursor);
  if (opensWith(cursor, "reveal")) return parseReveal(cursor);
  if (cursor.sees("reveal") && cursor.atLineEnd(1))
    throw fault(start, "This does not say what to reveal.", "Name the secret, as in reveal plan.");
  if (cursor.take("break")) return { kind: "break", span: start };
  if (cursor.sees("continue") && cursor.atLineEnd(1)) return { kind: "continue", span: cursor.next().span };
  if (cursor.take("return")) {
    const value = cursor.atLineEnd() ? undefined : asOneValue(cursor.separated(() => parseExpression(cursor)));
    return { kind: "return", value, span: cursor.since(start) };
  }
  const statement = parseAssignment(cursor);
  if (cursor.sees("seen") && cursor.sees("by", 1))
    throw fault(cursor.peek().span, "Only a secret is seen by some and not others.", "Start the line with secret.");
  return statement;
}

/** Such a word is a name like any other, unless another name follows it. */
const opensWith = (cursor: Cursor, word: string): boolean =>
  cursor.sees(word) && ["word", "dice"].includes(cursor.peek(1).kind);

/** Whether a word starts a value of its own, and does not carry on the one before it. */
const isOperand = (cursor: Cursor, ahead: number): boolean =>
  !RESERVED.has(cursor.peek(ahead).text) && !["seen", "step"].some((word) => cursor.sees(word, ahead));

function parseSecret(cursor: Cursor): Statement {
  const start = cursor.next().span;
  const sets = ["=", "+=", "-=", ",", "[", "."].some((sign) => cursor.sees(sign, 1)) || cursor.peek().kind === "dice";
  const statement = sets ? parseAssignment(cursor) : undefined;
  if (statement?.kind !== "assign")
    throw fault(
      start,
      "secret goes before a name that is being set.",
      "Write secret hand = draw(deck, 3). To keep several lines secret, put them in a rule, and call it so.",
    );
  const seen = cursor.take("seen");
  if (seen) cursor.expect("by", 'Write seen by "Red".');
  const seenBy = seen ? cursor.separated(() => parseExpression(cursor)) : [];
  const both = seenBy.find((node) => node.kind === "binary" && node.operator === "and");
  if (both) throw fault(both.span, "Players are listed with commas, and not with and.", 'Write seen by "Red", "Blue".');
  return { ...statement, secret: { seenBy }, span: cursor.since(start) };
}

function readingOf({ name, path, span }: Target): Expression {
  return path.reduce<Expression>(
    (of, step) =>
      step.kind === "member"
        ? { kind: "field", of, field: step.field, span }
        : { kind: "index", of, index: step, span },
    { kind: "name", name, span: name.span },
  );
}

function parseReveal(cursor: Cursor): Statement {
  const start = cursor.next().span;
  const targets = cursor.separated(() => parseTarget(cursor));
  if (cursor.sees("to"))
    throw fault(
      cursor.peek().span,
      "reveal shows a secret to everyone.",
      'To show it to one player, write secret plan = plan seen by "Red".',
    );
  if (cursor.sees("and")) throw cursor.unexpected("a comma", "List the names with commas, as in reveal plan, hand.");
  if (!cursor.atLineEnd())
    throw cursor.unexpected(
      "the end of the line",
      "reveal takes names, and shows them to everyone. To show only something about them, write found = reveal(road == ambush).",
    );
  const values = targets.map((target): Expression => ({
    kind: "revealed",
    value: readingOf(target),
    span: target.span,
  }));
  return { kind: "assign", operator: "=", targets, values, reveals: true, span: cursor.since(start) };
}

function asOneValue(items: Expression[]): Expression {
  return items.length === 1 ? items[0]! : { kind: "list", items, span: spanning(items[0]!.span, items.at(-1)!.span) };
}

function parseIf(cursor: Cursor, links: number): Statement {
  cursor.checkChain(links);
  const start = cursor.next().span;
  const test = parseExpression(cursor);
  const span = cursor.since(start);
  const yes = parseBlock(cursor);
  if (!cursor.takeOnEitherLine("else")) return { kind: "if", test, yes, no: [], span };
  return { kind: "if", test, yes, no: cursor.sees("if") ? [parseIf(cursor, links + 1)] : parseBlock(cursor), span };
}

function parseTarget(cursor: Cursor): Target {
  const name = cursor.name();
  const path: (Expression | Member)[] = [];
  for (;;) {
    const opened = cursor.peek().span;
    if (cursor.take(".")) path.push({ kind: "member", field: parseFieldName(cursor) });
    else if (cursor.take("[")) {
      path.push(parseExpression(cursor));
      cursor.close("]", opened);
    } else return { name, path, span: cursor.since(name.span) };
    cursor.checkChain(path.length);
  }
}

/** `output [a, b]` looks like an output, but the bracket makes the word a list's name, as in `output[1] = 2`. */
function refuseWordBeforeList(cursor: Cursor): void {
  const { kind, text, span } = cursor.peek();
  if (kind !== "word" || !(TOP_LEVEL.has(text) || text === "track") || !cursor.sees("[", 1)) return;
  for (let ahead = 2; !["newline", "end"].includes(cursor.peek(ahead).kind); ahead++)
    if (["=", "+=", "-="].some((sign) => cursor.sees(sign, ahead))) return;
  const mend =
    text === "output" || text === "track"
      ? `Name it, as in ${text} both = [a, b].`
      : `Name the list first, then ${text} that name.`;
  throw fault(span, `A list cannot come straight after "${text}", which is then read as a name.`, mend);
}

function parseAssignment(cursor: Cursor): Statement {
  const { kind, span: start } = cursor.peek();
  refuseWordBeforeList(cursor);
  if (kind === "word" && cursor.sees("(", 1)) {
    const call = parseExpression(cursor);
    if (call.kind === "call") return { kind: "do", call, span: call.span };
    throw fault(call.span, "Nothing is done with this value.", "Give it a name, or put output before it.");
  }
  if (
    kind !== "word" &&
    !(kind === "dice" && ["=", "+=", "-=", ","].some((sign) => cursor.sees(sign, cursor.diceLength())))
  ) {
    const carriesOn = ["+", "-", "*", "/"].some((sign) => cursor.sees(sign));
    const mend = carriesOn
      ? "To carry a sum over, end the line above with the sign."
      : "To see its odds, put output before it.";
    throw cursor.unexpected("a statement", cursor.sees("}") ? 'There is no "{" for it to close.' : mend);
  }
  const targets = cursor.separated(() => parseTarget(cursor));
  const operator = cursor.takeAny(["=", "+=", "-="] as const);
  if (!operator) {
    const near = nearest(textOf(start), [
      ...TOP_LEVEL.keys(),
      "while",
      "repeat",
      "return",
      "break",
      "continue",
      "else if",
      "track",
    ]);
    if (near && !cursor.sees("=="))
      throw fault(start, `A line cannot start with "${textOf(start)}".`, `Did you mean "${near}"?`);
    throw cursor.unexpected('"="', "A name is set with one =, as in hits = d6.");
  }
  if (opensWith(cursor, "secret") && isOperand(cursor, 1))
    throw fault(cursor.peek().span, "secret goes at the start of the line.", "Write secret ambush = d3.");
  if (opensWith(cursor, "reveal") && isOperand(cursor, 1))
    throw fault(cursor.peek().span, "Within a line, reveal needs brackets.", "Write found = reveal(road == ambush).");
  const values = cursor.separated(() => parseExpression(cursor));
  return { kind: "assign", operator, targets, values, span: cursor.since(start) };
}
