// One named value of a result, and how it comes by its names.
import type { Basis } from "../basis.js";
import type { FigureResult, FigureValue, Inputs, PlainValue, QuestionResult } from "../result.js";

/** `what` is as the file has it, and is how two results are matched. `title` is for a reader. */
export interface Name {
  readonly what: string;
  readonly title: string;
}

/** A reader's words for the parts of one result. */
export interface Wording {
  part(name: string, part?: { readonly caption?: string }): string;
  /** An expression, such as what a split goes by. */
  subject(written: string): string;
  question(question: QuestionResult): string;
  input(name: string): string;
  value(value: PlainValue, input?: string): string;
}

export const AS_WRITTEN: Wording = {
  part: (name) => name,
  subject: (written) => written,
  question: ({ text }) => text,
  input: (name) => name,
  value: String,
};

/** A place along one side of a grid. */
export interface Place {
  readonly axis: Name;
  readonly value: Name;
}

export interface GridCell {
  readonly grid: Name;
  readonly down: Place;
  readonly across: Place;
}

export interface Measurement {
  readonly name: Name;
  readonly value: FigureValue;
  /** A reader's words for a value that is text. */
  readonly text?: string;
  readonly shows?: FigureResult["shows"];
  /** Its standard error; 0 where it is exact. */
  readonly error: number;
  /** Absent for a count or a verdict, which is what it says. */
  readonly basis?: Basis;
  readonly fraction?: string;
  /** For a winner: the others that a simulation could not tell from it. */
  readonly rivals?: readonly string[];
  /** The error that a row of the same output would have, had it not been seen. */
  readonly unseenError?: number;
  /** The output that it is a row of. A row that one side lacks has no chance there. */
  readonly rowOf?: Name;
  /** The whole that it is a share of, by which a change is sized. */
  readonly outOf?: number;
  /** The share of trials that it speaks of, by which a change is sized too. */
  readonly weight?: number;
  /** The title of the question or track that it is from. */
  readonly section?: string;
  /** One of the file's own figures, or the winner of a search. */
  readonly headline?: boolean;
  /** It comes and goes with the answer, so its being in only one result is no news. */
  readonly incidental?: boolean;
  readonly cells?: readonly GridCell[];
}

export const plainName = (text: string): Name => ({ what: text, title: text });

/** Fills in a template twice over, once for each side of a name. */
export function phrase(words: TemplateStringsArray, ...parts: readonly (Name | string | number)[]): Name {
  const filled = (side: keyof Name): string =>
    String.raw({ raw: words }, ...parts.map((part) => (typeof part === "object" ? part[side] : part)));
  return { what: filled("what"), title: filled("title") };
}

export const partName = (words: Wording, what: string, part?: { readonly caption?: string }): Name => ({
  what,
  title: words.part(what, part),
});

/** `text` is how a fraction is written. */
export const valueName = (words: Wording, value: PlainValue, text?: string): Name => ({
  what: typeof value === "string" ? value : JSON.stringify(value),
  title: words.value(typeof value === "number" ? (text ?? value) : value),
});

export const inputPlace = (words: Wording, input: string, value: PlainValue): Place => ({
  axis: { what: input, title: words.input(input) },
  value: { what: String(value), title: words.value(value, input) },
});

/** "red = 3, blue = 2". */
export function settingName(words: Wording, names: readonly string[], inputs: Inputs): Name {
  const each = names
    .map((name) => inputPlace(words, name, inputs[name] ?? "?"))
    .map(({ axis, value }) => phrase`${axis} = ${value}`);
  return { what: each.map(({ what }) => what).join(", "), title: each.map(({ title }) => title).join("; ") };
}

/** " at red = 3", or nothing where no input is named. A caption may be a whole phrase, so a reader gets brackets. */
export function atSetting(words: Wording, names: readonly string[], inputs: Inputs): Name {
  const { what, title } = settingName(words, names, inputs);
  return names.length > 0 ? { what: ` at ${what}`, title: ` (${title})` } : plainName("");
}

/** Something in a question's answer. A reader is told the question first. */
export const inQuestion = (words: Wording, question: QuestionResult, what: string, title?: string): Name => ({
  what,
  title: words.question(question) + (title ? `: ${title}` : ""),
});
