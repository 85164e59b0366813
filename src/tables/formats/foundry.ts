import { faultAt, type Diagnostics } from "../diagnostics.js";
import { cleaned, type GridRow, type Page } from "../grid.js";
import { askFor } from "../roll-tables/roll.js";
import { foundryRoll } from "./foundry-formula.js";
import { withoutEntities, withoutLinks, withoutTags } from "./markup.js";

export const AS_ROSTER = 'To read it as a roster, write data units from "…" in an analysis.';

const field = (object: unknown, name: string): unknown =>
  typeof object === "object" && object ? (object as Record<string, unknown>)[name] : undefined;

function textOf(value: unknown): string {
  if (typeof value !== "string" && typeof value !== "number") return "";
  return cleaned(withoutEntities(withoutLinks(withoutTags(String(value)).replace(/<\/?[a-z][^<>]*>/gi, " "))));
}

/** Other JSON may keep its records under "results" too, but has no formula. */
export const isFoundry = (json: unknown): boolean =>
  [json].flat().every((table) => Array.isArray(field(table, "results")) && field(table, "formula") !== undefined);

/** Foundry VTT's RollTable export, one table or a list of them. As in Foundry, weights count only where there is no formula. */
export function foundryPages(json: unknown, text: string, diagnostics: Diagnostics): Page[] {
  let [line, passed] = [1, 0];
  const rangeLines = [...text.matchAll(/"range"\s*:/g)].map(
    ({ index }) => (line += text.slice(passed, (passed = index)).split("\n").length - 1),
  );
  let read = 0;
  return (Array.isArray(json) ? (json as unknown[]) : [json]).map((table): Page => {
    const results = field(table, "results");
    if (!Array.isArray(results))
      throw faultAt(undefined, 'This JSON has no "results", so it is not a Foundry VTT roll table.', AS_ROSTER);
    const written = field(table, "formula");
    const formula = typeof written === "string" ? written.trim() : "";
    const roll = foundryRoll(formula);
    const weighed = formula === "" && results.every((result) => typeof field(result, "weight") === "number");
    const rows = (results as unknown[]).map((result, at): GridRow => {
      const [range, row] = [field(result, "range"), { line: rangeLines[read++] ?? 1 }];
      const texts = ["name", "text", "description"].map((name) => textOf(field(result, name)));
      const words = [...new Set(texts.filter(Boolean))].join(": ");
      if (field(result, "drawn") === true)
        diagnostics.warn(row, `"${words}" is marked as drawn, so Foundry would not give it now. It counts here.`);
      if (weighed) return { ...row, cells: [textOf(field(result, "weight")), words] };
      if (!Array.isArray(range) || range.length !== 2 || !range.every(Number.isInteger))
        throw faultAt(row, `Result ${at + 1} has no range of two whole numbers.`);
      return { ...row, cells: [range.join(" to "), words] };
    });
    const unreadable = `Foundry's formula "${formula}" is not one that can be read.`;
    return {
      name: textOf(field(table, "name")) || undefined,
      rows: [{ line: 1, cells: [roll ?? (weighed ? "Weight" : "Roll"), "Result"], marked: "header" }, ...rows],
      unknownRoll: formula === "" || roll ? undefined : faultAt(undefined, unreadable, askFor(diagnostics)),
    };
  });
}
