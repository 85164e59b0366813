// The name that a value is set to, as read from the line that it stands on.
import { placeOf, type Span } from "./span.js";

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const SETTING = new RegExp(
  String.raw`(?:^|\{)\s*(?:(?:output|secret)\s+)?(${NAME}(?:\s*,\s*${NAME})*)\s*=(?!=)([^{]*)$`,
  "u",
);
const LAST_VALUE_ENDS = /^\s*(?:$|[}#"]|seen\b)/;

/** The names being set, and the place among them of a value that starts just after `before`. */
function settingAfter(before: string): { names: string[]; at: number } | undefined {
  const [, names, earlier = ""] = SETTING.exec(before.replace(/"[^"]*"/g, '""')) ?? [];
  let [at, depth] = [0, 0];
  for (const mark of earlier) {
    depth += Number("([".includes(mark)) - Number(")]".includes(mark));
    if (mark === "," && depth === 0) at++;
  }
  return names && depth === 0 && /(?:^|,)\s*$/.test(earlier) ? { names: names.split(/\s*,\s*/), at } : undefined;
}

/** The name that takes just the value between two pieces of a line. */
function nameGivenBetween(before: string, after: string): string | undefined {
  const { names = [], at = 0 } = settingAfter(before) ?? {};
  return (at < names.length - 1 ? /^\s*,/ : LAST_VALUE_ENDS).test(after) ? names[at] : undefined;
}

/** The same, or else a lone name whose value starts with this one: `raised` for `raised = … == "Raise"`. */
export function nameSetBetween(before: string, after: string): string | undefined {
  const names = settingAfter(before)?.names;
  return names?.length === 1 ? names[0] : nameGivenBetween(before, after);
}

function around(span: Span): [before: string, after: string] {
  const { lineText, column } = placeOf(span);
  return [lineText.slice(0, column - 1), lineText.slice(column - 1 + span.end - span.start)];
}

export const nameGiven = (span: Span): string | undefined => nameGivenBetween(...around(span));
export const nameSetTo = (span: Span): string | undefined => nameSetBetween(...around(span));
