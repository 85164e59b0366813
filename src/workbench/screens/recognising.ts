// What some pasted or typed text is: a link, rules, bare rolls, or cells, which the worker then sorts.
import { OddsError } from "../../source/fault.js";
import { makeSource } from "../../source/span.js";
import { parseValue } from "../../syntax/parse.js";
import { TOP_LEVEL } from "../../syntax/top-level.js";
import { someExpression } from "../../syntax/walk.js";
import { hasLink } from "../documents/link.js";
import { looksLikeCells } from "../editor/placing.js";

export type Recognised =
  | { readonly is: "rules"; readonly text: string }
  /** `text` is the analysis that shows them. */
  | { readonly is: "rolls"; readonly text: string; readonly rolls: readonly string[] }
  /** An `address` is of a web page, or is a link that has lost all that it held. `words` are too few for a table. */
  | { readonly is: "link" | "address" | "sheet" | "words" };

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const DICE = String.raw`\d*d(?:\d|%|f\b|[({])`;
const anyOf = (flags: string, ...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join("|")})`, flags);

/** Lines of ours or AnyDice's that no table or roster has. Each is known by its start, so a fault further on is no matter. */
const SURELY_CODE = anyOf(
  "iu",
  String.raw`(?:title|note|use|player|set) +"`,
  String.raw`(?:${[...TOP_LEVEL.keys()].join("|")}|track|secret) +${NAME} *=`,
  String.raw`(?:output|ask) +(?:\[|.*\b${DICE}|(?:chance|mean)\()`,
  String.raw`(?:rule|table) +${NAME}(?:\(| on .*\{)`,
  String.raw`data +${NAME} +from `,
  String.raw`output +${NAME} *(?:$|[-+*@<>"]|named )`,
  String.raw`loop +${NAME} +over\b`,
  String.raw`function *:.*\{`,
  String.raw`${NAME} *= *(?:${NAME}\(|\(?${DICE}(?!.* \p{L}{3}))`,
);
/** With a capital, these could be a table's title or its key. */
const STATEMENT = /^(?:[a-z_]\w* *[-+]?= *[\d("[]|(?:if|for|while|repeat) .*\{$)/;
const ROW = /^\W*\d|[\t|]|[,;]\S|\S {2,}\S|\s\d+\+?$/;
/** A table's title or key may look like these, so they count only beside a sure one. */
const PERHAPS_CODE = anyOf(
  "u",
  String.raw`(?:${[...TOP_LEVEL.keys()].join("|")}|if|else|for|while|repeat|loop|return|track|say) `,
  String.raw`${NAME}(?:, *${NAME})* *[-+]?=`,
  String.raw`[A-Z_]+ *:`,
  String.raw`.*[{}]$`,
);
const FENCE = /^[ \t]*(`{3,}|~{3,})[ \t]*(\w*)[ \t]*\n([^]*?)(?:^[ \t]*\1|(?![^]))/gm;
/** Enough to tell by, and quick enough for every key that is typed. */
const MOST_READ = 20_000;
const [MOST_ROLLS, LONGEST_LINE] = [12, 500];

const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);

/** The lines outside every block, less comments and what is quoted. A block's rows could be any table's. */
function outlineOf(text: string): string[] {
  const bare = text
    .slice(0, MOST_READ)
    .replace(/^[ \t]*note\b[^"“\n]*["“][^"”]*["”]|["“][^"”\n]*["”]?|#.*|^[ \t]*\\[^\\]*\\/gim, (piece) =>
      /^\s*[#\\]/.test(piece) ? "" : `${/^[^"“]*/.exec(piece)![0].replace(/ if .*/, " ")}""`,
    );
  let depth = 0;
  return linesOf(bare).filter((line) => {
    const outside = depth === 0;
    depth = Math.max(0, depth + line.split(/[{[]/).length - line.split(/[}\]]/).length);
    return outside;
  });
}

/** Whether most of it is code, or else some is and the rest is no more than a message round it. */
function codeIn(text: string): "most" | "some" | undefined {
  const lines = outlineOf(text);
  const isCells = (line: string): boolean => /\S\t+\S/.test(line) && !/[="]/.test(line);
  const isSure = (line: string): boolean => !isCells(line) && (SURELY_CODE.test(line) || STATEMENT.test(line));
  const rest = lines.filter((line) => !isSure(line) && (isCells(line) || !PERHAPS_CODE.test(line)));
  if (!lines.some(isSure)) return undefined;
  if (2 * rest.length < lines.length) return "most";
  return rest.some((line) => ROW.test(line)) ? undefined : "some";
}

function isRoll(text: string): boolean {
  if (text.length > LONGEST_LINE || text.includes("\t")) return false;
  try {
    return someExpression(parseValue(makeSource("", text)), ({ kind }) => kind === "dice");
  } catch (error) {
    if (error instanceof OddsError) return false;
    throw error;
  }
}

/** A roll in another's notation, for which the editor can give ours. A table can be on one line too, but has bands. */
const isForeignRoll = (line: string): boolean =>
  new RegExp(String.raw`^(?:[/!]r(?:oll)? +|\[\w[\w {}.,]* |\{|\d+[@#])?(?:${DICE}|\d+w\d)`, "i").test(line) &&
  !/[:\t|]|\b\d+ ?[-–] ?\d+\b|[,;] *\d+\+? /.test(line);

function rollsIn(text: string): string[] | undefined {
  const lines = linesOf(text).map((line) => line.replace(/^`+|`+$/g, "").replace(/^[/!]?r(?:oll)? +/i, ""));
  const rolls = lines.flatMap((line) => line.split(/ +(?:vs\.?|versus|against) +/i));
  if (rolls.length > 0 && rolls.length <= MOST_ROLLS && rolls.every(isRoll)) return [...new Set(rolls)];
  return lines.length === 1 && isForeignRoll(lines[0]!) ? lines : undefined;
}

/** Whether it has rows of cells, so that a link in it is only one of them. */
function hasRows(text: string): boolean {
  const lines = linesOf(text);
  const widths = new Set(lines.map((line) => line.split(/[,;](?! |$)/).length));
  return looksLikeCells(text, "") || (lines.length > 2 && widths.size === 1 && !widths.has(1));
}

/** Without the marks that a reply puts before every line. */
function unquoted(text: string): string {
  const quoted = linesOf(text).every((line) => /^>(?![=\d])/.test(line));
  return quoted && text.includes(">") ? unquoted(text.replace(/^[ \t]*> ?/gm, "")) : text;
}

export function recognised(given: string): Recognised {
  const text = unquoted(makeSource("", given).text);
  const fences = [...text.matchAll(FENCE)].map(([, , language = "", body = ""]) => ({ language, body }));
  const ours = fences.filter(({ language }) => /^odds/i.test(language));
  const fenced =
    ours.length > 0 ? ours : fences.filter(({ language, body }) => /^anydice$/i.test(language) || codeIn(body));
  const outside = fenced.length > 0 ? text.replace(FENCE, "") : text;
  // A rulebook's chapter may have an example among its tables.
  const hasTables = /^[ \t|:]*-{2,}[ :]*\|/m.test(outside);
  if (fenced.length > 0 && !hasTables) return { is: "rules", text: fenced.map(({ body }) => body).join("\n") };
  const code = codeIn(text);
  if (code !== "most" && hasLink(text) && !hasRows(text)) return { is: "link" };
  if (code) return { is: "rules", text };
  const rolls = rollsIn(fences.length === 1 && !hasTables ? fences[0]!.body : text);
  if (rolls) return { is: "rolls", rolls, text: rolls.map((roll) => `output ${roll}\n`).join("") };
  if (linesOf(text).length > 1 || text.length > LONGEST_LINE) return { is: "sheet" };
  if (/^\W*(?:https?|file):\/\/\S*\s*$/i.test(text)) return { is: "address" };
  return { is: /^\s*[[{<]|\t|\|.*\||\d.*[,;:].*\d|\d ?[-–] ?\d/.test(text) ? "sheet" : "words" };
}
