// How each question is written.
import { fault } from "../source/fault.js";
import type { Span } from "../source/span.js";
import { parseAxis, parseClauses, takeMostOrLeast } from "./clauses.js";
import { Cursor } from "./cursor.js";
import { parseExpression } from "./expressions.js";
import type { Clauses, Expression, Question, QuestionOf } from "./tree.js";
import { parseVersions } from "./versions.js";

type OwnOf<Q> = Q extends Question ? Omit<Q, keyof Clauses | "kind"> : never;
type Own<K extends Question["kind"]> = OwnOf<QuestionOf<K>>;

interface Grammar<K extends Question["kind"]> {
  /** What the editor offers to follow its word. */
  readonly template: string;
  /** Reads what stands between its word and its clauses. */
  readonly parse: (cursor: Cursor) => Own<K>;
  /** The expressions in that, in the order written. */
  readonly parts: (question: QuestionOf<K>) => readonly (Expression | undefined)[];
}

function after(cursor: Cursor, lead: string, example: string): Expression {
  cursor.expect(lead, `Write it as ${example}.`);
  return parseExpression(cursor);
}

function parseBest(cursor: Cursor): Own<"find"> {
  const inputs = cursor.separated(() => parseAxis(cursor));
  cursor.expect("for", "Write it as find best red for wins, or for least losses.");
  const end = takeMostOrLeast(cursor) ?? "most";
  const figure = parseExpression(cursor);
  if (cursor.sees("over"))
    throw fault(
      cursor.peek().span,
      "find best takes no over.",
      "List every input to search after best, and fix the others with with.",
    );
  return { end, inputs, figure };
}

export const QUESTIONS: { readonly [K in Question["kind"]]: Grammar<K> } = {
  compare: {
    template: "${input}",
    parse(cursor) {
      if (cursor.sees("{", 1)) cursor.skipNewline();
      return cursor.sees("{") ? { versions: parseVersions(cursor) } : { axis: parseAxis(cursor), versions: [] };
    },
    parts: ({ axis, versions }) => [
      axis?.values,
      ...versions.flatMap(({ settings }) => settings.map(({ value }) => value)),
    ],
  },
  split: {
    template: "${figure} by ${result}",
    parse(cursor) {
      const figures = cursor.separated(() => parseExpression(cursor));
      const by = after(cursor, "by", "split wins by first_roll");
      if (cursor.sees(",")) throw cursor.unexpected("the end of the line", "To split by two things, write by [a, b].");
      return { figures, by };
    },
    parts: ({ figures, by }) => [...figures, by],
  },
  sweep: {
    template: "${figure} over ${input}",
    parse: (cursor) => ({ figures: cursor.separated(() => parseExpression(cursor)) }),
    parts: ({ figures }) => figures,
  },
  matrix: {
    template: "${result} by ${row}, ${column}",
    parse(cursor) {
      const [result, example] = [parseExpression(cursor), "matrix result by a_die, b_die"];
      return { result, row: after(cursor, "by", example), column: after(cursor, ",", example) };
    },
    parts: ({ result, row, column }) => [result, row, column],
  },
  find: {
    template: "smallest ${input} where ${figure} >= ${75%}",
    parse(cursor) {
      if (cursor.take("best")) return parseBest(cursor);
      const end = cursor.takeAny(["smallest", "largest"] as const);
      if (!end) throw cursor.unexpected('"smallest", "largest" or "best"');
      return { end, axis: parseAxis(cursor), where: after(cursor, "where", `find ${end} red where wins >= 75%`) };
    },
    parts: (question) =>
      "axis" in question
        ? [question.axis.values, question.where]
        : [...question.inputs.map(({ values }) => values), question.figure],
  },
  expect: {
    template: "${figure} >= ${50%}",
    parse: (cursor) => ({ where: parseExpression(cursor) }),
    parts: ({ where }) => [where],
  },
  luck: {
    template: "${result} over ${input}",
    parse: (cursor) => ({ result: parseExpression(cursor) }),
    parts: ({ result }) => [result],
  },
  tabulate: {
    template: "${result} on d100",
    parse: (cursor) => ({ result: parseExpression(cursor), on: after(cursor, "on", "tabulate winner on d100") }),
    parts: ({ result, on }) => [result, on],
  },
  fit: {
    template: "${table} where ${figure} >= ${50%}",
    parse: (cursor) => ({
      table: cursor.name("the name of a table"),
      where: after(cursor, "where", "fit losses where average >= 27"),
    }),
    parts: ({ where }) => [where],
  },
  sensitivity: {
    template: "${figure}",
    parse: (cursor) => ({
      figures: cursor.separated(() => parseExpression(cursor)),
      inputs: cursor.take("over") ? cursor.separated(() => parseAxis(cursor)) : [],
    }),
    parts: ({ figures, inputs }) => [...figures, ...inputs.map(({ values }) => values)],
  },
  price: {
    template: "${sheet}.${cost} in ${1}..${40} for ${figure} over ${ours}, ${theirs}",
    parse: (cursor) => ({
      column: parseAxis(cursor),
      keeping: cursor.take("keeping") ? cursor.quoted("a unit's name") : undefined,
      figure: after(cursor, "for", "price units.cost in 1..40 for wins over ours, theirs"),
    }),
    parts: ({ column, figure }) => [column.values, figure],
  },
  metagame: {
    template: "${figure} over ${ours}, ${theirs}",
    parse: (cursor) => ({ figure: parseExpression(cursor) }),
    parts: ({ figure }) => [figure],
  },
  audit: {
    template: '${output} from "${log.csv}"',
    parse(cursor) {
      const outputs = cursor.separated(() => cursor.name("the name of an output"));
      cursor.expect("from", 'Write it as audit lost from "log.csv".');
      const from = cursor.quoted("a file name");
      if (!cursor.take("by")) return { outputs, from };
      const by = cursor.peek().kind === "text" ? cursor.quoted("a column") : cursor.name("the name of a column");
      return { outputs, from, by };
    },
    parts: () => [],
  },
};

export const isQuestion = (word: string): word is Question["kind"] => Object.hasOwn(QUESTIONS, word);

/** Parses the rest of a question, whose opening word has been taken. */
export function parseQuestion(cursor: Cursor, kind: Question["kind"], start: Span): Question {
  return { kind, ...QUESTIONS[kind].parse(cursor), ...parseClauses(cursor, start) } as Question;
}

export function questionParts<K extends Question["kind"]>(
  question: QuestionOf<K> & { readonly kind: K },
): readonly (Expression | undefined)[] {
  return QUESTIONS[question.kind as K].parts(question);
}
