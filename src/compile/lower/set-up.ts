import { namesCell } from "../cells.js";
import type { Rulebook } from "../rulebook.js";
import { lowerExpression } from "./expression.js";
import { Lowering, type Overrides, type Settled } from "./lowering.js";
import { inputValue } from "./names.js";
import { fieldsSetOn } from "./sheet-rows.js";
import { lowerBlock } from "./statements.js";

const RECURSION = { expression: lowerExpression, block: lowerBlock };

/** Some settings, less those such as `attacker.cost`. */
export const withoutInputFields = (inputs: Overrides["inputs"]): Overrides["inputs"] =>
  new Map([...inputs].filter(([key]) => namesCell(key) || !key.includes(".")));

/** Starts lowering a set-up. Inputs are settled first, as one with edited fields adds a record to its sheet. */
export function startLowering(book: Rulebook, overrides: Overrides): Lowering {
  const cx = new Lowering(book, overrides, RECURSION);
  const inputs = withoutInputFields(overrides.inputs);
  if (inputs.size === overrides.inputs.size) return cx;
  const unedited = new Lowering(book, { inputs, column: overrides.column }, RECURSION);
  for (const [key, input] of book.inputs) {
    const fields = fieldsSetOn(overrides, key);
    const { value, kind } = fields.size > 0 ? inputValue(unedited, input) : {};
    if (kind?.is !== "record" || kind.own) continue;
    const rows = cx.editedCells.get(kind.sheet) ?? new Map<number, ReadonlyMap<string, Settled>>();
    // Where two inputs set one cell, a look-up sees the first's.
    cx.editedCells.set(
      kind.sheet,
      rows.set(value as number, new Map([...fields, ...(rows.get(value as number) ?? [])])),
    );
  }
  for (const input of book.inputs.values()) inputValue(cx, input);
  return cx;
}
