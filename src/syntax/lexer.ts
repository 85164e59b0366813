import { fault, type OddsError } from "../source/fault.js";
import type { Source, Span } from "../source/span.js";
import { fold } from "../source/words.js";
import { RESERVED } from "./keywords.js";
import type { Token } from "./token.js";

const SPACE = /(?:[^\S\n]|[\u200B\u2060\u00AD])+|#[^\n]*/y;
const WORD = /[\p{L}_][\p{L}\p{M}\p{N}_]*/uy;
const NUMBER = /(?:\d+(?:\.\d+)?|\.\d+)(?:[ \u00A0\u202F]?%(?![ ]*[\d(]))?/y;
const SIGN = /\.\.|[=!<>+-]=|[-+*/<>=(){}[\],:.]/y;
const DICE_HEAD = /\d*d(?:\d+|%|f|(?=\())/iy;
const MODIFIER = /(?:(?:r[or]?|xo?|cs)(?:<=|>=|==?|<|>|[≤≥])?|[kd][hl]?|min)\d*|!!?(?!=(?!=))/iy;
/** A word that spells dice is never a name. */
const DICE_WORD = /^d(?:\d+|f)(?:(?:r[or]?|[kd][hl]?|xo?|cs|min)\d*)*$/i;
/** The `+` of `>= 5+`, where no sum can go on from it. */
const OR_MORE = /\+(?=\s*(?:[)\],{]|(?:and|or|then|else|given|for)(?![\p{L}\p{M}\p{N}_])))/iuy;
const DICE_TAKE = "They take ro, rr, !, x, xo, min, kh, kl, dh, dl and cs.";
const GROUPED_DIGITS = /(?<![\d.]|\d,)[1-9]\d{0,2}(?:,\d{3})+(?![\dd]|,\d)/iy;

/** Each is one character for one, so that columns stay true. */
const PASTED_MINUS = /[‐‑‒–—−]/g;
const PASTED_SIGNS: ReadonlyMap<string, string> = new Map(
  Object.entries({ "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "…": ".." }),
);
const CONTINUES: ReadonlySet<string> = new Set(", + - * / == != < <= > >= .. = += -= and or mod in".split(" "));
const STRAY_SIGNS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "%": "Here % means hundredths, as in 30%. For a remainder write mod, as in x mod 2.",
    "!": "To deny something write not. To explode a die, put ! right after it, as in d6!.",
    "&": "Write and.",
    "|": "Write or.",
    ";": "Put each statement on its own line.",
    "^": "There are no powers: multiply instead.",
    "'": 'Labels take double quotes, as in "Red".',
    "‘": 'Labels take double quotes, as in "Red".',
    "\0": "This does not look like a text file.",
  }),
);

/** Signs that a note lost its closing quote, and has swallowed the statements after it. */
const SWALLOWED = [
  /\n\s*(?:note\s+["“]|(?:input|output|ask)\s+\S+\s*=)/i,
  /\n\s*note\s+if\b(?:[^"“\n]|["“][^"“”\n]*["”])*\s["“][^"“”]*$/i,
];

function endsValue({ kind, text }: Token): boolean {
  if (kind === "sign") return text === ")" || text === "]";
  return kind !== "word" || !RESERVED.has(text) || text === "true" || text === "false";
}

class Lexer {
  private readonly tokens: Token[] = [];
  private readonly text: string;
  /** Open brackets; "dice" is a bracket within a dice term, after which modifiers may follow. */
  private readonly open: ("dice" | "plain")[] = [];
  private at = 0;
  /** Where in `tokens` the present statement starts. */
  private lineStart = 0;

  constructor(private readonly source: Source) {
    this.text = source.text.replace(PASTED_MINUS, "-");
  }

  read(): Token[] {
    while (this.at < this.text.length) this.token();
    this.push("end", "", 0);
    return this.tokens;
  }

  private token(): void {
    const space = this.peek(SPACE);
    if (space) this.at += space.length;
    else if (this.text[this.at] === "\n") this.newline();
    else if ('"“”„«'.includes(this.text[this.at]!)) this.quoted();
    else if (!this.dice() && !this.number() && !this.word()) this.sign();
  }

  private peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text)?.[0];
  }

  private span(length: number): Span {
    return { source: this.source, start: this.at, end: this.at + length };
  }

  private push(kind: Token["kind"], text: string, length = text.length): void {
    this.tokens.push({ kind, text, span: this.span(length) });
    this.at += length;
  }

  private fault(length: number, reason: string, mend?: string): OddsError {
    return fault(this.span(length), reason, mend);
  }

  /** Whether the line is a table's row whose last result is such as `4+`. */
  private endsInTarget(): boolean {
    const [before, number, plus] = this.tokens.slice(-3);
    if (plus?.text !== "+" || number!.kind !== "number" || number!.span.end !== plus.span.start) return false;
    return (
      [",", ":"].includes(before!.text) &&
      this.tokens.slice(this.lineStart).some(({ kind, text }) => kind !== "text" && text === ":")
    );
  }

  private newline(): void {
    const last = this.tokens.at(-1);
    const continues = last && last.kind !== "text" && CONTINUES.has(last.text) && !this.endsInTarget();
    const noteFollows = this.inNoteCondition() && this.peek(/\n[^\S\n]*["“„«]/y);
    if (this.open.length > 0 || continues || noteFollows || !last || last.kind === "newline") this.at++;
    else {
      this.push("newline", "\n");
      this.lineStart = this.tokens.length;
    }
  }

  private lineHas(at: number, word: string): boolean {
    const token = this.tokens[this.lineStart + at];
    return token?.kind === "word" && token.text === word;
  }

  private inNoteCondition(): boolean {
    return this.lineHas(0, "note") && this.lineHas(1, "if");
  }

  /** A note's condition may hold labels. Its text is the quote that follows a whole value. */
  private atNoteText(): boolean {
    if (this.inNoteCondition()) return this.open.length === 0 && endsValue(this.tokens.at(-1)!);
    return this.lineHas(0, "note") && this.tokens.length === this.lineStart + 1;
  }

  private quoted(): void {
    const isNote = this.atNoteText();
    const straight = this.text[this.at] === '"';
    // A note may hold curly quotes of its own, so its closing quote must also end the line.
    const patterns = isNote
      ? [...(straight ? [/"((?:\\.|[^"\\])*)"(?=[^\S\n]*(?:#|\n|$))/sy] : []), /.(.*?)["“”»](?=[^\S\n]*(?:#|\n|$))/sy]
      : [/.((?:\\.|[^"“”»\\\n])*)["“”»](?![\p{L}\p{N}])/uy, /.((?:\\.|[^"”\\\n])*)["”](?![\p{L}\p{N}])/uy];
    if (!isNote && straight) patterns.unshift(/"((?:\\.|[^"“”\\\n]|“[^"“”\n]*”)*)"/y);
    for (const pattern of patterns) {
      pattern.lastIndex = this.at;
      const match = pattern.exec(this.source.text);
      if (!match) continue;
      if (isNote && SWALLOWED.some((sign) => sign.test(match[1]!))) break;
      return this.push("text", match[1]!.replace(/\\(["\\])/g, "$1"), match[0].length);
    }
    if (isNote && this.peek(/.[^"”]*["”] +if\b/iy))
      throw this.fault(1, "Nothing can follow a note's text.", 'The condition comes first: note if … "…".');
    throw this.fault(1, "This quote is never closed.", `Add a " at the end of the ${isNote ? "note" : "label"}.`);
  }

  private dice(): boolean {
    const head = this.peek(DICE_HEAD);
    if (!head || this.tokens.at(-1)?.text === ".") return false;
    const word = this.peek(WORD);
    const named = word && word.length >= head.length && /[\df]$/i.test(head) && !DICE_WORD.test(word);
    if (named) return false;
    this.push("dice", head.toLowerCase());
    if (/d$/i.test(head)) this.diceBracket();
    else this.modifiers();
    return true;
  }

  private diceBracket(): void {
    this.open.push("dice");
    this.push("sign", "(");
  }

  private modifiers(): void {
    for (let text = this.peek(MODIFIER); text; text = this.peek(MODIFIER)) {
      if (text.endsWith("!") && /[<>=!\d≤≥]/.test(this.text[this.at + text.length] ?? "")) {
        const mend =
          "To test an exploding die, leave a space, as in d6! > 4. To explode on more faces than the top, write d6x>4.";
        throw this.fault(text.length + 1, "This is unclear without a space.", `${mend} For "not equal" write d6 != 3.`);
      }
      this.push(
        "modifier",
        text.toLowerCase().replace(/[≤≥]/, (sign) => PASTED_SIGNS.get(sign)!),
        text.length,
      );
      if (/[^\d!]$/.test(text) && this.text[this.at] === "(") return this.diceBracket();
    }
    const rest = this.peek(/[\p{L}\p{N}_]+/uy);
    if (rest) throw this.fault(rest.length, `Dice cannot end in "${rest}".`, DICE_TAKE);
  }

  private number(): boolean {
    const text = this.peek(NUMBER);
    if (
      !text ||
      (text.startsWith(".") && this.tokens.at(-1)?.span.end === this.at && this.tokens.at(-1)?.kind !== "sign")
    )
      return false;
    this.refuseGroupedDigits();
    if (text.length > 400) throw this.fault(text.length, "This number is too long.");
    this.push("number", text.replace(/\s/, ""), text.length);
    if (this.tokens.at(-2)?.text === ">=" && this.peek(OR_MORE)) return Boolean(++this.at);
    const rest = this.peek(WORD);
    if (rest === undefined) return true;
    const mend = /^e\d*$/i.test(rest)
      ? "Write the number out in full."
      : /^d/i.test(rest)
        ? "Dice are written 3d6, or 3d(sides)."
        : `To multiply, write ${text} * ${rest.replace(/^x(?=\d)/i, "")}.`;
    throw this.fault(rest.length, `"${rest}" cannot follow a number directly.`, mend);
  }

  private refuseGroupedDigits(): void {
    const run = this.peek(GROUPED_DIGITS);
    if (!run) return;
    const wholeList = this.text[this.at - 1] === "[" && this.text[this.at + run.length] === "]";
    if (wholeList && run.split(",").length > 2 && !run.includes(",0")) return;
    const mend = `Write ${run.replaceAll(",", "")} for one number, or ${run.replaceAll(",", ", ")} for several.`;
    throw this.fault(run.length, `${run} could be one number or several.`, mend);
  }

  private word(): boolean {
    const text = this.peek(WORD);
    if (text) this.push("word", fold(text), text.length);
    return text !== undefined;
  }

  private sign(): void {
    const character = String.fromCodePoint(this.text.codePointAt(this.at)!);
    const pasted = PASTED_SIGNS.get(character);
    if (pasted) return this.push("sign", pasted, 1);
    const text = this.peek(SIGN);
    if (!text) throw this.fault(character.length, `"${character}" has no meaning here.`, STRAY_SIGNS.get(character));
    this.refuseSlippedSign();
    this.push("sign", text);
    if (text === "(" || text === "[") this.open.push("plain");
    else if ((text === ")" || text === "]") && this.open.pop() === "dice") this.modifiers();
  }

  private refuseSlippedSign(): void {
    const slip = this.peek(/(?<=\s)=[+-]|=[+-](?=\s)|=[<>]|<>|[*/]=|\/\//y);
    if (!slip) return;
    const [first, second] = [slip.charAt(0), slip.charAt(1)];
    if (first === "=" && "+-".includes(second))
      throw this.fault(
        2,
        `${slip} could mean two things.`,
        `Write ${second}= to change a name, or = ${second} to set it.`,
      );
    const mend =
      slip === "//"
        ? "A comment starts with #. To round down, write floor(a / b)."
        : second === "="
          ? `Write it out, as in x = x ${first} 2.`
          : `Write ${slip === "<>" ? "!=" : `${second}=`}.`;
    throw this.fault(2, `"${slip}" has no meaning here.`, mend);
  }
}

export const tokenise = (source: Source): Token[] => new Lexer(source).read();
