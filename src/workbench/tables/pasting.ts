// What a column or two of cells does when it is pasted into a table's rows.
import { bandAndResult } from "../../tables/formats/plain-text.js";
import { rollsNamedIn } from "../../tables/roll-tables/roll.js";
import type { Die, TypedRow } from "../protocol/worker-messages.js";
import { blockOf } from "../sheets/grid-edits.js";
import { bandsOf, inOrder, withClaims, type Rows } from "./bands.js";

const HEADING = /^(?:results?|effects?|outcomes?|rolls?)$/i;

/** The pasted lines, without their headings. Nothing, where they are a whole table with a title or a die of its own. */
function linesOf(text: string, column: keyof TypedRow, die: Die): Partial<TypedRow>[] | undefined {
  const isBand = (cell = ""): boolean => bandsOf(cell, die).length > 0;
  if (/^\s*(?:[|<]|#+ )/m.test(text) && /\||<t/i.test(text)) return undefined;
  const block = blockOf(text.replace(/^[\r\n]+|\s+$/g, "")).map((cells) => cells.map((cell) => cell.trim()));
  const [first = ""] = block[0]!;
  const wide = block.some((cells) => cells.slice(1).some(Boolean));
  if (wide && rollsNamedIn(first).length > 0) return undefined;
  const headed = block.length > 1 && (HEADING.test(first) || (wide && !isBand(first) && Boolean(block[0]![1])));
  const lines = block.slice(Number(headed));
  if (wide) {
    // A third column of chances is no loss, as they are worked out again.
    const plain = lines.every(([rolls, , ...rest]) => isBand(rolls) && rest.every((cell) => /^$|%$/.test(cell)));
    return plain ? lines.map(([rolls, result = ""]) => ({ rolls, result })) : undefined;
  }
  const cells = lines.map(([cell = ""]) => cell);
  if (column === "rolls" && cells.every((cell) => isBand(cell))) return cells.map((rolls) => ({ rolls }));
  const pairs = cells.map(bandAndResult);
  // Among results, "1 hit" is no roll and its result, but "1-3 Miss" is.
  const banded = column === "rolls" || pairs.some((pair) => /\d ?[-–] ?\d/.test(pair?.[0] ?? ""));
  if (banded && pairs.every((pair) => pair !== undefined)) return pairs.map(([rolls, result]) => ({ rolls, result }));
  return column === "rolls" && pairs.some(Boolean) ? undefined : cells.map((result) => ({ result }));
}

/** The rows with cells pasted into them from one row down, or nothing if the text is tables of its own. */
export function withPasted(rows: Rows, die: Die, at: number, column: keyof TypedRow, text: string): Rows | undefined {
  const lines = linesOf(text, column, die);
  if (!lines) return undefined;
  const { rolls, result } = lines[0]!;
  if (rolls === undefined && at === 0 && lines.length === die.length && lines.length > rows.length)
    return die.map(({ roll }, place) => ({ rolls: `${roll}`, result: lines[place]!.result! }));
  const whole = rolls !== undefined && result !== undefined;
  const pasted = lines.map((line, down) => ({ rolls: "", result: "", ...rows[at + down], ...line }));
  // Whole rows push out only the rolls that they cover.
  const kept = whole ? rows.filter((row) => row.rolls + row.result !== "") : rows;
  const laid = kept.toSpliced(at, whole ? 0 : pasted.length, ...pasted);
  return rolls === undefined ? laid : inOrder(withClaims(laid, die, pasted), rows, die);
}
