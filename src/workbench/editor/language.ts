// Colouring and completion. Both are guesses from the text alone; the real parser, in a worker, finds the faults.
import {
  snippetCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { FUNCTION_NAMES } from "../../compile/index.js";
import { CLAUSE_WORDS, STATEMENT_WORDS, RESERVED } from "../../syntax/keywords.js";
import { TOP_LEVEL } from "../../syntax/top-level.js";

const NAME = /[\p{L}_][\p{L}\p{M}\p{N}_]*/u;
const DICE = /^\d*d(?:\d+|%|f)(?:!(?!=)|(?:r[or]|xo?|cs)[<>]?=?\d*|(?:k[hl]?|d[hl]|min)\d*)*(?![\p{L}\p{N}_])/iu;
const DECLARED = new RegExp(
  `(?:\\b(?:input|output|ask|rule|table|data|for) +(${NAME.source}))|(${NAME.source}) *=(?!=)`,
  "giu",
);

/** Words that are offered along with what follows them. */
const PHRASES = [
  ["plays", 'plays "${Habit}"'],
  ["habit", "habit: ${option}"],
  ["seen", 'seen by "${Red}"'],
  ["least", "least(${item} in ${list} by ${measure})"],
  ["most", "most(${item} in ${list} by ${measure})"],
] as const;

const detailOf = (template: string): string => template.split("\n")[0]!.replace(/\$\{(.*?)\}/g, "$1");

export const namesIn = (text: string): string[] => text.match(new RegExp(NAME.source, "gu")) ?? [];

const odds = StreamLanguage.define<{ quoted: boolean; note: boolean; depth: number }>({
  startState: () => ({ quoted: false, note: false, depth: 0 }),
  indent: ({ quoted, note, depth }, after, { unit }) =>
    quoted && note ? 0 : unit * Math.max(0, depth - Number(/^\s*[}\])]/.test(after))),
  token(stream, state) {
    // Only a note's text runs over lines.
    if (stream.sol() && !(state.quoted && state.note)) [state.quoted, state.note] = [false, false];
    if (state.quoted || stream.match(/^["“]/)) {
      state.quoted = !stream.match(/^(?:\\.|[^"”\\])*["”]/);
      if (state.quoted) stream.skipToEnd();
      return "string";
    }
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^[{[(]/)) return (state.depth++, null);
    if (stream.match(/^[}\])]/)) return ((state.depth = Math.max(0, state.depth - 1)), null);
    if (stream.match(DICE)) return "atom";
    if (stream.match(/^\d+(?:\.\d+)?%?/)) return "number";
    if (!stream.match(NAME)) return (stream.next(), null);
    const [word, first] = [stream.current().toLowerCase(), stream.start <= stream.indentation()];
    const assigned = stream.match(/^\s*(?:[-+]?=|[,[])/, false);
    if (first && word === "note") state.note = true;
    if (FUNCTION_NAMES.includes(word) && stream.peek() === "(") return "macroName";
    // These are common names, so they are coloured only as a pair.
    if (word === "as" && stream.match(/^\s+percent\b/i)) return "keyword";
    const narrates = STATEMENT_WORDS.has(word) && /(?:^|\{)\s*$/.test(stream.string.slice(0, stream.start));
    const opens = narrates || (first && TOP_LEVEL.has(word));
    return RESERVED.has(word) || (!assigned && (opens || CLAUSE_WORDS.includes(word))) ? "keyword" : null;
  },
  languageData: {
    commentTokens: { line: "#" },
    indentOnInput: /^\s*[}\])]$/,
    autocomplete: complete,
  },
});

function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(NAME);
  const from = word?.from ?? context.pos;
  const before = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
  const inText = /string|comment|atom/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name);
  if (inText || /[\d)]$/.test(before) || (!context.explicit && (word?.text.length ?? 0) < 2)) return null;
  const code = (context.state.sliceDoc(0, from) + context.state.sliceDoc(context.pos)).replace(/"[^"]*"|#.*/g, "");
  const names = new Set([...code.matchAll(DECLARED)].map(([, declared, set]) => (declared ?? set)!));
  const statements = (before.trim() === "" ? [...TOP_LEVEL, ...STATEMENT_WORDS] : []).map(([label, rest]) =>
    snippetCompletion(`${label} ${rest}`, { label, detail: detailOf(rest) }),
  );
  const options: Completion[] = [
    ...[...names].map((label) => ({ label, boost: 1 })),
    ...statements,
    ...FUNCTION_NAMES.map((label) => snippetCompletion(`${label}(\${})`, { label, detail: "(…)" })),
    // After "wants", most and least stand alone.
    ...(/\bwants\s+$/i.test(before) ? [] : PHRASES).map(([label, template]) =>
      snippetCompletion(template, { label, detail: detailOf(template.slice(label.length)) }),
    ),
    ...[...RESERVED, ...CLAUSE_WORDS].map((label) => ({ label, boost: -1 })),
  ];
  // A word that is already whole needs no help.
  const whole = names.has(word?.text ?? "") || RESERVED.has(word?.text ?? "");
  return whole && !context.explicit ? null : { from, options };
}

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
  { tag: tags.string, color: "var(--text)" },
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
  { tag: tags.number, color: "var(--number)" },
  { tag: tags.atom, color: "var(--number)", fontWeight: "700" },
  { tag: tags.macroName, color: "var(--call)" },
]);

export const oddsLanguage: Extension = [odds, syntaxHighlighting(colours)];
