// What moved between two results, in words and in the cells of a table.
import { Z_95 } from "../../math/intervals.js";
import { wholeOf, type Change, type Comparison, type Moved } from "../../result/against.js";
import { isProof, PROVED } from "../../result/basis.js";
import type { Measurement } from "../../result/measurements/measurement.js";
import type { Result } from "../../result/result.js";
import { listed, plural, thousands } from "../../source/words.js";
import { tidied, type TableCell } from "../blocks.js";
import { isShare } from "../text/conditions.js";
import { shownAs } from "../text/figures.js";
import { chanceText, differenceText, finerText, toldApart } from "../text/numbers.js";
import { inputPhrase, inputText, joined, valueText } from "../text/values.js";

const MOST_NAMED = 6;
export const [BEFORE, NOW] = ["Before", "Now"];
export const WITHIN_NOISE = "within the simulation's noise";

export const realChanges = ({ moved }: Comparison): Moved[] => moved.filter(({ change }) => !change.noise);

export function sideText({ value, text, shows = "number", basis = PROVED }: Measurement): string {
  if (value === null) return isProof(basis) || shows === "number" ? "none" : "not seen";
  if (text !== undefined) return valueText(text);
  return shows === "chance" && typeof value === "number" ? chanceText(value, basis) : shownAs(shows, value);
}

/** Before and after, with as many digits as show that they differ. */
function sideTexts({ before, after, change }: Moved): string[] {
  const refined = differenceOf(change) !== undefined && !change.noise && change.shows !== "points";
  return toldApart(
    [before, after],
    sideText,
    ({ value }, digits) =>
      refined && Number(value) % 1 !== 0 ? finerText(Number(value), isShare(change.shows), digits) : undefined,
    (a, b) => a !== b,
  );
}

export const differenceOf = ({ before, after, shows }: Change): number | undefined =>
  typeof before === "number" && typeof after === "number" && shows !== "yesno" ? after - before : undefined;

/** What moved, before, after, and the difference. */
export function changeCells(moved: Moved): TableCell[] {
  const { before, after, change } = moved;
  const [difference, texts] = [differenceOf(change), sideTexts(moved)];
  const title = valueText(after.name.title);
  if (difference === undefined) return [title, ...texts, ""];
  const sides = [before, after].map(({ value, error }, at) => ({
    value: Number(value),
    text: texts[at]!,
    margin: marginOf(error),
  }));
  // A setting that is written as a percentage moves by points too.
  const ofShares = isShare(change.shows) || after.text?.endsWith("%") === true;
  const text = difference === 0 ? "too small to show" : differenceText(difference, ofShares);
  return [
    title,
    ...sides,
    { value: tidied(difference), text, margin: marginOf(Math.hypot(before.error, after.error)) },
  ];
}

const marginOf = (error: number): number | undefined => error * Z_95 || undefined;

/** Names what only one result has. A question stands for its own numbers, unless some of them are in both. */
function onlyText(opening: string, some: readonly Measurement[], { pairs }: Comparison): string | false {
  const shared = new Set(pairs.flatMap(({ before, after }) => [before.section, after.section]));
  const titles = some.map((each) => (each.section && !shared.has(each.section) ? each.section : wholeOf(each).title));
  const distinct = [...new Set(titles)].map(valueText);
  const more = distinct.length > MOST_NAMED ? `; and ${thousands(distinct.length - MOST_NAMED)} more` : "";
  return some.length > 0 && `${opening}: ${distinct.slice(0, MOST_NAMED).join("; ")}${more}.`;
}

function countText(comparison: Comparison): string {
  const { pairs, moved } = comparison;
  if (pairs.length === 0) return "The two have no figure in common, so nothing can be compared.";
  const real = realChanges(comparison).length;
  const [noisy, same] = [moved.length - real, pairs.length - moved.length];
  const counts = [
    noisy > 0 && `${thousands(noisy)} changed only ${WITHIN_NOISE}`,
    same > 0 && `${thousands(same)} stayed the same`,
  ].filter((part) => part !== false);
  const opening = real > 0 ? `${plural(real, "figure")} moved` : noisy > 0 ? "Nothing clearly moved" : "Nothing moved";
  return `${opening}${counts.length > 0 ? `; ${listed(counts)}` : ""}.`;
}

/** What the two results are, and how much moved. */
export function summaryText(comparison: Comparison, earlier: Result, now: Result): string {
  const inputs = comparison.inputs.map(
    ({ name, before, after }) =>
      `${inputPhrase(name, now)} from ${inputText(name, before, earlier)} to ${inputText(name, after, now)}`,
  );
  // The count goes first: after "from 5 to 7.", its number would read as a decimal.
  return joined(
    countText(comparison),
    earlier.title !== now.title && `This is set against “${valueText(earlier.title)}”.`,
    inputs.length > 0 && `The set-up changed: ${listed(inputs, "and", Infinity)}.`,
  );
}

export const unmatchedText = (comparison: Comparison): string =>
  joined(
    onlyText("Only in this result", comparison.added, comparison),
    onlyText("Only in the earlier one", comparison.removed, comparison),
  );

/** The largest change in a headline figure, or else the largest of all. */
export function findingText(comparison: Comparison): string {
  const real = realChanges(comparison);
  const first = real.find(({ after }) => after.headline) ?? real[0];
  if (!first) return countText(comparison);
  const [before, after] = sideTexts(first).map((text) => (first.after.rivals ? `“${text}”` : text));
  const others = real.length > 1 ? `, and ${plural(real.length - 1, "other figure")} moved` : "";
  return `${valueText(first.after.name.title)}: from ${before} to ${after}${others}.`;
}
