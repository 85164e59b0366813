import { placeOf, type Span } from "./span.js";

/** The faults that some caller handles in its own way. Nothing tells faults apart by their wording. */
export type FaultCode = "overflow" | "needs practice" | "has no proof";

/** A fault as plain data, because errors lose their class between threads. */
export interface Fault {
  readonly code?: FaultCode;
  readonly reason: string;
  readonly mend?: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** How many characters of the line are at fault. */
  readonly length?: number;
  readonly lineText?: string;
}

/** A mistake in what the designer gave us. `message` holds its place, cause and likely mend. */
export class OddsError extends Error implements Fault {
  override readonly name = "OddsError";
  readonly code?: FaultCode;
  readonly reason: string;
  readonly mend?: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  readonly length?: number;
  readonly lineText?: string;

  constructor(details: Fault) {
    const place = [details.file, details.line, details.column].filter((part) => part !== undefined).join(":");
    super(`${place ? `${place}: ` : ""}${details.reason}${details.mend ? ` ${details.mend}` : ""}`);
    this.code = details.code;
    this.reason = details.reason;
    this.mend = details.mend;
    this.file = details.file;
    this.line = details.line;
    this.column = details.column;
    this.length = details.length;
    this.lineText = details.lineText;
  }
}

export const hasCode = (error: unknown, code: FaultCode): boolean => error instanceof OddsError && error.code === code;

export function faultData({ code, reason, mend, file, line, column, length, lineText }: Fault): Fault {
  return { code, reason, mend, file, line, column, length, lineText };
}

/** A fault at a place in a file, or, with no span, in an option. */
export function fault(span: Span | undefined, reason: string, mend?: string, code?: FaultCode): OddsError {
  if (!span) return new OddsError({ code, reason, mend });
  const place = placeOf(span);
  const length = Math.max(1, Math.min(span.end - span.start, place.lineText.length - place.column + 1));
  return new OddsError({ code, reason, mend, file: span.source.name, length, ...place });
}

/** The nesting limits hold one at a time, but several together can still fill the call stack. */
export function guardDepth<T>(span: Span, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const overflowed = error instanceof Error && /call stack|too much recursion/i.test(error.message);
    if (!overflowed || error instanceof OddsError) throw error;
    throw fault(span, "This is nested too deeply to work out.", "Split it into smaller steps.");
  }
}

/** How a mend names a page of the manual, and perhaps a heading. Each front end shows its own way there. */
export const DOC_PATH = /(?<=See )docs\/([\w-]+)\.md(#[\w-]+)?/;
