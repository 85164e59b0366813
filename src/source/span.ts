import { shortened } from "./words.js";

export interface Source {
  readonly name: string;
  readonly text: string;
  /** Where the text is a piece of a sheet, the line that it comes from. */
  readonly firstLine?: number;
}

export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

export interface Place {
  readonly line: number;
  readonly column: number;
  readonly lineText: string;
}

/** Line ends are made uniform once, so that every later stage counts lines alike. */
export function makeSource(name: string, text: string): Source {
  return { name, text: text.replace(/^\uFEFF/, "").replace(/\r\n?|[\u2028\u2029]/g, "\n") };
}

export function spanning(first: Span, last: Span): Span {
  return { source: first.source, start: first.start, end: last.end };
}

export function startOf(source: Source): Span {
  return { source, start: 0, end: 0 };
}

/** The words of a span, on one line. */
export function textOf(span: Span): string {
  return span.source.text.slice(span.start, span.end).replace(/\s+/g, " ");
}

export function placeOf({ source: { text, firstLine = 1 }, start }: Span): Place {
  const lineStart = start === 0 ? 0 : text.lastIndexOf("\n", start - 1) + 1;
  const lineEnd = text.indexOf("\n", start);
  return {
    line: text.slice(0, lineStart).split("\n").length + firstLine - 1,
    column: start - lineStart + 1,
    lineText: text.slice(lineStart, lineEnd < 0 ? undefined : lineEnd),
  };
}

/** A place as a warning gives it: `melee.odds:12`. */
export const placeText = (span: Span): string => `${span.source.name}:${placeOf(span).line}`;

/** The same, cut short for a message. */
export const words = (span: Span): string => shortened(textOf(span), 60);

export const baseName = (path: string): string => path.replace(/^.*[\\/]/, "");
