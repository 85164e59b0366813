// `rating`: the number or dice after a keyword in a cell.
import { constant, type Term } from "../../ir/program.js";
import { fault } from "../../source/fault.js";
import { words, type Span } from "../../source/span.js";
import { fold } from "../../source/words.js";
import { parseValueAt } from "../../syntax/parse.js";
import type { Expression, ExpressionOf } from "../../syntax/tree.js";
import { entriesOf } from "../../tables/cells/entries.js";
import { amountOf, rated } from "../../tables/cells/ratings.js";
import { A_WHOLE, kindText, LABEL, may, onlyLabel } from "../kinds.js";
import { choose, chooseAmong } from "./branches.js";
import { bearersOf, knownLabel, labelsOf } from "./keywords.js";
import type { Lowering, Operand } from "./lowering.js";
import { insist } from "./needs.js";
import { lowerAll } from "./operands.js";

const EXAMPLE = 'Write rating(weapon.keywords, "Rapid Fire").';

/** Lowers one case for each group of labels, and another for a value that is in none. */
function byGroup(
  cx: Lowering,
  label: Term,
  groups: ReadonlyMap<string, readonly number[]>,
  make: (key: string) => Operand,
  otherwise: Operand,
  span: Span,
): Operand {
  if (groups.size === 0) return otherwise;
  const keys = [...groups.keys()];
  const labels = [...groups.values()].flatMap((group, at) => group.map((each) => [each, at] as const));
  const found = (): Operand => {
    const lookup = { bands: [], labels, clamp: false, part: "record" } as const;
    const place = cx.held({ term: cx.apply("lookup", [label], span, { lookup, subject: "this cell" }), kind: A_WHOLE });
    return chooseAmong(cx, place.term, [...keys.keys()], (at) => make(keys[at]!), span);
  };
  const listed = cx.apply("in", [label, constant(labels.map(([each]) => each))], span);
  return choose(cx, listed, found, () => otherwise, span, "A rating");
}

/** Where a label is written, for a fault. */
function placeOf(cx: Lowering, { kind }: Operand, label: number): string {
  const text = cx.book.labels.textOf(label);
  const column = kind.is === "single" ? kind.column : undefined;
  const row = column?.sheet.rows.find(({ texts }) => fold(texts[column.at]!) === fold(text));
  return row ? `in ${column!.sheet.file}, row ${row.line} (${row.texts[0]!}) has "${text}"` : `the cell is "${text}"`;
}

/** The rating in a cell's text, in the language's own notation. Nothing unless it has just one. */
function ratingIn(text: string, keyword: string): string | undefined {
  const entries = entriesOf(text).filter((entry) => fold(rated(entry).name) === fold(keyword));
  const amounts = new Set(entries.map(amountOf));
  return amounts.size === 1 ? [...amounts][0] : undefined;
}

function ratingOf(
  cx: Lowering,
  cell: Operand,
  keyword: string,
  bearers: readonly number[],
  absent: Operand,
  span: Span,
): Operand {
  // Cells with one rating share a case. One with none has its own, so that its fault can name its row.
  const groups = new Map<string, number[]>();
  for (const label of bearers) {
    const key = ratingIn(cx.book.labels.textOf(label), keyword) ?? `?${label}`;
    (groups.get(key) ?? groups.set(key, []).get(key)!).push(label);
  }
  const make = (key: string): Operand => {
    if (!key.startsWith("?")) return cx.lower(parseValueAt(span, key));
    const reason = `"${keyword}" needs one number or dice after it here, but ${placeOf(cx, cell, groups.get(key)![0]!)}.`;
    const mend = `Write it as ${keyword} 2 or ${keyword} (D3). To ask only whether it is there, write "${keyword}" in ….`;
    return { term: insist(cx, constant(0), span, [reason, mend]), kind: A_WHOLE };
  };
  return byGroup(cx, cell.term, groups, make, absent, span);
}

export function lowerRating(cx: Lowering, first: Expression, { args, span }: ExpressionOf<"call">): Operand {
  const operands = lowerAll(cx, args).map((operand) => cx.held(operand));
  const [cell, keyword, absent = { term: constant(0), kind: A_WHOLE }] = operands as [Operand, Operand, Operand?];
  if (!may(cell.kind, LABEL))
    throw fault(
      first.span,
      `rating needs a cell of keywords, but ${words(first.span)} is ${kindText(cell.kind)}.`,
      EXAMPLE,
    );
  const place = args[1]!.span;
  if (!onlyLabel(keyword.kind))
    throw fault(place, `rating needs a keyword in quotes, but ${words(place)} is ${kindText(keyword.kind)}.`, EXAMPLE);
  if (absent.kind.is !== "single")
    throw fault(args[2]!.span, `A missing rating cannot count as ${kindText(absent.kind)}.`, "Give a number, as 0.");
  const [{ labels }, known] = [cx.book, knownLabel(keyword)];
  if (known !== undefined) {
    const text = labels.textOf(known);
    const { name, rating } = rated(text);
    if (rating !== "") throw fault(place, `"${text}" has a rating in it already.`, `Write "${name}" alone.`);
    return ratingOf(cx, cell, text, bearersOf(cx, cell, text, place), absent, span);
  }
  // The keyword is only known in play, so each that the cell may have is a case.
  const names = labelsOf(cx, cell).flatMap((label) =>
    entriesOf(labels.textOf(label)).map((entry) => rated(entry).name),
  );
  const named = [...new Set(names.map((name) => labels.valueOf(name)))];
  const groups = new Map(named.map((label) => [labels.textOf(label), [label]]));
  const make = (name: string): Operand => ratingOf(cx, cell, name, bearersOf(cx, cell, name, place), absent, span);
  return byGroup(cx, keyword.term, groups, make, absent, span);
}
