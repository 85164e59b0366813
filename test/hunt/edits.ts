// Small edits to a program's text, found through its syntax tree: for shrinking a find, and for making one program from another.
import type { Span } from "../../src/source/span.js";
import { expressionsIn, itemsWithin, partsOf } from "../../src/syntax/walk.js";
import { treeOf } from "../support/agreement.js";
import { examined, type Specimen } from "./examine.js";

const textAt = ({ source, start, end }: Span): string => source.text.slice(start, end);
const replaced = ({ source, start, end }: Span, text: string): string =>
  source.text.slice(0, start) + text + source.text.slice(end);

/** The runs of lines that make a whole statement each, and the same less their first and last lines' block. */
function* statementCuts(text: string): Generator<string> {
  const lines = text.split("\n");
  const opens = (line: string): number => line.split("{").length - line.split("}").length;
  for (let first = lines.length - 1; first >= 0; first--) {
    let last = first;
    for (let depth = opens(lines[first]!); depth > 0 && last + 1 < lines.length;) depth += opens(lines[++last]!);
    yield lines.toSpliced(first, last - first + 1).join("\n");
    if (last > first) yield lines.toSpliced(last, 1).toSpliced(first, 1).join("\n");
  }
}

function* smaller(text: string): Generator<string> {
  yield* statementCuts(text);
  for (const node of expressionsIn(treeOf(text).items))
    for (const part of [...partsOf(node).map(({ span }) => textAt(span)), "1", "d2", "true", "[1]"])
      if (part.length < node.span.end - node.span.start) yield replaced(node.span, part);
}

/** The smallest program found that has a fault of the same sort. */
export async function shrunk(specimen: Specimen, seed: string, fault: string): Promise<Specimen> {
  // Internal errors start alike, and the reference has its own for a program that has been cut into nonsense.
  const sortOf = (words: string): string =>
    words.startsWith("an internal error") ? words : words.replace(/"[^"]*"|\d+/g, "").slice(0, 55);
  let best = specimen;
  for (let progress = true, tries = 0; progress && tries < 4000;) {
    progress = false;
    for (const text of smaller(best.text)) {
      const outcome = text.length < best.text.length && (tries++, await examined({ ...best, text }, seed));
      if (typeof outcome !== "object" || sortOf(outcome.fault) !== sortOf(fault)) continue;
      [best, progress] = [{ ...best, text }, true];
      break;
    }
  }
  return best;
}

/** Ways to wrap or replace a value. `$` is the value, and `@` another from the same program. */
const NUMBERS = [
  "$ + @",
  "$ - d2",
  "$ * 2",
  "$ / 2",
  "($ + 32766) mod 5",
  "if d9 == 1 then 99999 else $",
  "$ mod 3",
  "abs($)",
  "min($, @)",
  "max($, d3)",
  "clamp($, 0, 3)",
  "round($ / 3)",
  "ceil($ / 2)",
  "if d2 == 1 then $ else @",
  "if flip(1/3) then @ else $",
  "[$, @][d2]",
  "d([$, @])",
  "record(a: $).a",
  "record(a: record(b: $, c: d2)).a.b",
  "most(hunt in [[$, d2], [@, 1]] by hunt[2])[1]",
  "least(hunt in [$, @] by d2)",
  "most(hunt in $ by @)",
  "most(hunt in 1..3 if hunt != $ by hunt mod 2)",
  "draw(bag([$, @]))",
  "draw(bag([record(a: $, b: 1), record(a: @, b: d2)])).a",
  "draw(bag([[$, 1], [@, d2], [0, 0]]), 2)[d2][1]",
  "2d(bag([$, @, 1]))",
  'rating(d(["Blast D3, Heavy", "Blast (2)", "Heavy"]), "Blast", $)',
  "hunt_chart($, @)",
  "sum([$ for hunt in 1..d2])",
  "count(2d3 + $ > 3)",
  "count($ <= [1, 2, 3])",
  "(abs($) mod 3)d2",
  "d2!",
  "d3ro1",
  "d3rr<2",
  "2d3kh1",
  "3d2dl1",
  "2d2x",
  "count(2d3xo >= 2)",
  "d3min2",
  "dF",
  "d66",
  "d%",
  "2d3cs>1",
  "hunt_roll($)",
  "hunt_roll(d2) + $",
  "hunt_twice(hunt_roll, $)",
  "hunt_n",
  "hunt_pick($)",
  "hunt_xs[d2]",
  "hunt_unit.a",
  "sorted($)",
  "$ + $",
  "[x for x in $]",
  "without($, @)",
  "len($)",
  "not $",
  "$ and @",
  "$ or d2 == 1",
  "$ == @",
  "reveal($)",
  "hunt_hide($)",
  "@",
];
const STATEMENTS = [
  "if d2 == 1 { § }",
  "repeat d2 { § }",
  "for hunt_i in hunt_xs { § }",
  "while flip(1/4) { § }",
  "repeat { § } until d3 > 1",
  "§\n§",
  "secret §",
  'secret § seen by "Red"',
  "secret hunt_s = d2\n§\nreveal hunt_s",
  "secret hunt_s = d2\nif reveal(hunt_s == 1) { § }",
  "hunt_at = d2\nhunt_ys = [1, 2]\nfor hunt_y in hunt_ys {\nhunt_ys[hunt_at] += hunt_y\n§\n}",
];
/** What those may name. Each is added to a program that comes to use it. */
const EXTRAS = {
  hunt_roll: 'table hunt_roll(m) on d3 + m clamp {\n1 or less: 0\n2: "Roll again"\n3+: d2\n}',
  hunt_twice: "rule hunt_twice(f, m) { return f(m) + f(1) }",
  hunt_hide: "rule hunt_hide(x) {\nsecret y = x\nreveal y\nreturn y\n}",
  hunt_pick:
    'table hunt_pick(m) on d2 by m shift d2 - 1 clamp {\ncolumns: "0-1", "2-3", "4+"\n1: 1, 2, 3\n2: d2, 0, 1/2\n}',
  hunt_chart: "table hunt_chart(a, b) on a by b clamp {\ncolumns: 1, 2\n1: 4+, 5+\n2: 3+, 4+\n}",
  hunt_n: "input hunt_n = 1 in 0..3\ncompare hunt_n",
  hunt_xs: "input hunt_xs = [2, 1]",
  hunt_unit: "input hunt_unit = record(b: 1, a: 2) in [record(b: 1, a: 2), record(b: 4, a: 3)]\ncompare hunt_unit",
};

/** A program with one random change. Most are still valid, and the rest are refused at once. */
export function mutated(text: string, below: (limit: number) => number): string {
  const among = <T>(things: readonly T[]): T => things[below(things.length)]!;
  const items = treeOf(text).items.filter(({ kind }) => !["question", "note", "input"].includes(kind));
  const nodes = expressionsIn(items).filter(
    ({ span }) => !/[\w)]/.test(text[span.start - 1] ?? "") && span.end > span.start,
  );
  const statements = itemsWithin(items).filter(({ kind }) => kind === "assign" || kind === "do");
  if (nodes.length === 0) return text;
  const { span } = below(4) === 0 && statements.length > 0 ? among(statements) : among(nodes);
  const isStatement = statements.some((statement) => statement.span === span);
  const other = textAt(among(nodes).span);
  const changed = isStatement
    ? among(STATEMENTS).replaceAll("§", () => textAt(span))
    : `(${among(NUMBERS).replace(/[$@]/g, (mark) => `(${mark === "$" ? textAt(span) : other})`)})`;
  const extras = Object.entries(EXTRAS).filter(([name]) => changed.includes(name) && !text.includes(name));
  return [replaced(span, changed), ...extras.map(([, declaration]) => declaration)].join("\n");
}
