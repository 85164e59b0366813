// The number or dice after a keyword.
import { fault } from "../source/fault.js";
import type { Span } from "../source/span.js";
import { parseValueAt } from "../syntax/parse.js";
import type { Expression } from "../syntax/tree.js";
import { amountOf, rated } from "../tables/cells/ratings.js";
import type { Value } from "./values.js";

/** What to work out for a keyword among a cell's entries. Nothing where it is absent. */
export function ratingAmong(entries: readonly Value[], keyword: Value, at: Span): Expression | undefined {
  const amounts = (entries as readonly string[]).filter((entry) => rated(entry).name === keyword).map(amountOf);
  if (amounts.length === 0) return undefined;
  const [first] = amounts;
  if (first === undefined || amounts.some((amount) => amount !== first))
    throw fault(at, "This keyword has no one rating.");
  return parseValueAt(at, first);
}
