// What is wrong with a table's rows, in the screen's own words, and the changes that would mend it.
import { bandText, byStart, firstOverlap } from "../../math/band.js";
import { listed, plural, shortened } from "../../source/words.js";
import type { Die, Offer, Trouble, TypedTable } from "../protocol/worker-messages.js";
import { bandsOf, rollsIn, spanOf, stretchesOf, withClaims, withGapFilled, withGapRow, type Rows } from "./bands.js";
import { chanceOf, evened, refitted } from "./refit.js";

export const eachRoll = (die: Die): Rows => die.map(({ roll }) => ({ rolls: `${roll}`, result: `${roll}` }));

const called = (rows: Rows, at: number): string => `row ${at + 1} (${shortened(rows[at]!.result, 16)})`;

function unwritten(rows: Rows, die: Die): Trouble | undefined {
  const at = rows.findIndex(({ rolls, result }) => (rolls + result).trim() !== "" && bandsOf(rolls, die).length === 0);
  if (at < 0) return undefined;
  const text = rows[at]!.rolls.trim();
  if (text !== "") {
    const reason = `Row ${at + 1} has “${text}”, which is not a roll. Write it as 3, 1-4 or 5+, with the lower roll first.`;
    return { reason, rows: [at], offers: [] };
  }
  const written = rows.filter(({ result }) => result.trim() !== "");
  const offers =
    written.length > die.length ? [] : [{ label: "Share the rolls out evenly", rows: evened(written, die) }];
  return { reason: `Row ${at + 1} has a result but no rolls. Type them, or remove the row.`, rows: [at], offers };
}

function overlap(rows: Rows, die: Die): Trouble | undefined {
  const placed = rows.flatMap(({ rolls }, row) => bandsOf(rolls, die).map((band) => ({ ...band, row })));
  const [a, b] = firstOverlap(placed.sort(byStart)) ?? [];
  if (!a || !b) return undefined;
  const shared = bandText({ from: b.from, to: Math.min(a.to, b.to) });
  if (a.row === b.row) return { reason: `Row ${a.row + 1} has ${shared} twice.`, rows: [a.row], offers: [] };
  const both = [a.row, b.row].sort((one, other) => one - other);
  return {
    reason: `Rows ${listed(both.map((row) => `${row + 1}`))} both have ${shared}.`,
    rows: both,
    offers: both.map((row) => ({
      label: `Give ${shared} to ${called(rows, row)}`,
      rows: withClaims(rows, die, [rows[row]!]),
    })),
  };
}

function gap(roll: string, rows: Rows, die: Die): Trouble | undefined {
  const stretches = stretchesOf(rows, die);
  const at = stretches.findIndex(({ band }) => !band);
  const missed = stretches[at];
  if (!missed) return undefined;
  const rolls = bandText(spanOf(die, missed.first, missed.last));
  const sides = [stretches[at - 1], stretches[at + 1]].filter((side) => side !== undefined);
  const between = sides.length > 1 ? `: there is a gap between rows ${sides[0]!.row + 1} and ${sides[1]!.row + 1}` : "";
  const given = sides.map((side) => ({
    label: `Give ${rolls} to ${called(rows, side.row)}`,
    rows: withGapFilled(rows, die, missed, side),
  }));
  return {
    reason: `${roll} can roll ${rolls}, which has no row${between}.`,
    rows: sides.map(({ row }) => row),
    offers: [...given, { label: `Add a row for ${rolls}`, rows: withGapRow(rows, die, missed) }],
  };
}

function resultless(rows: Rows): Trouble | undefined {
  const at = rows.findIndex(({ rolls, result }) => rolls.trim() !== "" && result.trim() === "");
  return at < 0 ? undefined : { reason: `Row ${at + 1} needs a result.`, rows: [at], offers: [] };
}

export const troubleIn = (roll: string, rows: Rows, die: Die): Trouble | undefined =>
  unwritten(rows, die) ?? overlap(rows, die) ?? gap(roll, rows, die) ?? resultless(rows);

/** For a table whose bands were written for the `old` die. */
export function refitOffer(table: TypedTable, old: Die, die: Die): { words: string; offers: Offer[] } | undefined {
  const { rows, roll, fittedTo } = table;
  const fitted = refitted(rows, old, die);
  if (!fitted || JSON.stringify(old) === JSON.stringify(die)) return undefined;
  const chances = (some: Rows, on: Die): number[] => some.map(({ rolls }) => chanceOf(rollsIn(on, bandsOf(rolls, on))));
  const [before, after] = [chances(rows, old), chances(fitted, die)];
  const moved = Math.max(...before.map((chance, at) => Math.abs(chance - after[at]!)));
  const lost = fitted.filter(({ rolls, result }) => rolls === "" && result !== "").map(({ result }) => `“${result}”`);
  const points = (Math.ceil(moved * 1000 - 1e-6) / 10).toFixed(1);
  const words = [
    `These bands were made for ${fittedTo}. Refitted to ${roll},`,
    moved < 1e-9 ? "every row keeps its chance." : `no row's chance moves by more than ${points} percentage points.`,
    lost.length > 0 &&
      `That leaves no roll for ${plural(lost.length, "row")}, which would go: ${listed(lost, "and", 6)}.`,
  ];
  const offers: Offer[] = [{ label: "Refit the bands", rows: fitted.filter(({ rolls }) => rolls !== "") }];
  if (JSON.stringify(rows) === JSON.stringify(eachRoll(old))) offers.push({ label: `Show plain ${roll}`, rows: [] });
  return { words: words.filter(Boolean).join(" "), offers: [...offers, { label: "Keep the bands", rows }] };
}
