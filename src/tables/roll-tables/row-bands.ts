// The roll that a table is made on, and the bands of each of its rows.
import { bandText, byStart, firstOverlap, joined, uncovered, type Band } from "../../math/band.js";
import { add, compare, fraction, gcd, multiply, toNumber, type Fraction } from "../../math/fraction.js";
import { LIMITS } from "../../source/limits.js";
import { readBands } from "../cells/band-text.js";
import { readNumber } from "../cells/cells.js";
import { bandReadings, DAMAGE_MEND, dateReadings, onlyReading } from "../cells/damage.js";
import { faultAt, type Diagnostics } from "../diagnostics.js";
import { cellAt } from "../grid.js";
import { notARoll } from "../locate/keys.js";
import type { NormalisedTable } from "../locate/normalise.js";
import { ownRoll, rollsNamed } from "./named-roll.js";
import { checkCover, dieOf, refuseOverlap, type PlacedBand, type TableRoll } from "./roll.js";

function bandsOfRows({ rows }: NormalisedTable, roll: TableRoll | undefined, diagnostics: Diagnostics): Band[][] {
  const keys = rows.map((row) => cellAt(row, 0));
  const fromZero = roll?.totals?.[0]!.from === 0;
  const percentile =
    !fromZero && (roll?.sides === 100 || /^d(100|%)/i.test(roll?.text ?? "") || keys.some((key) => key.endsWith("99")));
  // On a d10 or d100 the face marked 0 is the highest, when it stands last; a spreadsheet also turns 00 into 0.
  const top = roll?.sides === 1000 ? "1000" : percentile ? "100" : roll?.sides === 10 ? "10" : undefined;
  const texts = keys.map((key, at) =>
    top && at === keys.length - 1 && at > 0 && /^0*1\b/.test(keys[0]!) ? key.replace(/(?<!\d)0(?:00)?$/, top) : key,
  );
  const options = texts.map((text, at): Band[][] => {
    const readings = dateReadings(text)
      ? bandReadings(text)!.map((band) => [band])
      : [readBands(text, percentile)].filter((bands) => bands !== undefined);
    if (readings.length > 0 || dateReadings(text)) return readings;
    throw notARoll(rows[at], text);
  });
  const damaged = texts.flatMap((text, at) => (dateReadings(text) ? [at] : []));
  if (damaged.length === 0) return options.map(([only]) => only!);
  const mended = onlyReading(options, (chosen) => {
    const bands = chosen.flat().toSorted(byStart);
    const fits = roll?.totals
      ? uncovered(roll.totals, bands).length === 0 &&
        damaged.every((at) => chosen[at]![0]!.to <= roll.totals!.at(-1)!.to)
      : joined(bands).length === 1;
    return fits && !firstOverlap(bands);
  });
  const first = damaged[0]!;
  if (!mended)
    throw faultAt(
      rows[first],
      `"${texts[first]}" is a date that a spreadsheet made out of a band such as 1-5, and no one reading of it completes the table.`,
      DAMAGE_MEND,
    );
  for (const at of damaged)
    diagnostics.warn(
      rows[at],
      `A spreadsheet turned a band into the date "${texts[at]}". It is read as ${bandText(mended[at]![0]!)}, which alone completes the table.`,
    );
  return [...mended];
}

const [ONE, HUNDRED] = [fraction(1n), fraction(100n)];

/** Bands for rows that have weights or percentages, on the roll given or else the smallest die that serves. */
function bandsFromWeights(
  { header, rows, delimiter }: NormalisedTable,
  given: TableRoll | undefined,
  diagnostics: Diagnostics,
): [TableRoll, Band[][]] {
  const title = cellAt(header, 0);
  const weights = rows.map((row): Fraction => {
    const text = cellAt(row, 0);
    const [, top, bottom] = /^(\d+) ?\/ ?([1-9]\d*)$/.exec(text) ?? [];
    const weight = top
      ? fraction(BigInt(top), BigInt(bottom!))
      : readNumber(text.replace(/ ?%$/, ""), delimiter, (readings) =>
          faultAt(row, `The weight "${text}" could be ${readings}.`),
        )?.value;
    if (!weight || weight.top < 0n) throw faultAt(row, `"${text}" is not a weight or a percentage.`);
    return weight;
  });
  if (/^count/i.test(title) && rows.every((row, at) => cellAt(row, 1) === `${at + 1}`))
    diagnostics.warn(header, `"${title}" is read as weights. If the other column is the rolls, head it with the die.`);
  const total = weights.reduce(add);
  const signed = rows.some((row) => cellAt(row, 0).endsWith("%"));
  // Odds of 1/2 are a chance, and no mere proportion.
  const chances = /^odds/i.test(title) && rows.some((row) => cellAt(row, 0).includes("/"));
  const percent = signed || chances || !/weight|freq|odds|count|copies/i.test(title);
  const whole = compare(total, HUNDRED) === 0 || (!signed && compare(total, ONE) === 0);
  if (total.top === 0n || (percent && !whole)) {
    const sum = Number((toNumber(total) * (!signed && toNumber(total) < 1.5 ? 100 : 1)).toPrecision(10));
    throw faultAt(
      rows.at(-1),
      `The percentages on lines ${rows[0]!.line} to ${rows.at(-1)!.line} total ${sum}, not 100.`,
      "Mend them, or head the column Weight if they are only proportions.",
    );
  }
  const shares = weights.map((weight) => multiply(weight, { top: total.bottom, bottom: total.top }));
  const least = shares.reduce((lcm, { bottom }) => (lcm / gcd(lcm, bottom)) * bottom, 1n);
  const natural = [total.bottom === 1n ? total.top : 0n, ...(percent ? [100n, 1000n] : [])].find(
    (sides) => sides > 1n && sides % least === 0n,
  );
  const sides = given ? BigInt(given.sides ?? 0) : (natural ?? least);
  if (given && (sides === 0n || sides % least !== 0n))
    throw faultAt(
      rows[0],
      `These weights cannot be shared out over the faces of ${given.text}.`,
      "Leave the roll out: weights need none.",
    );
  if (sides > LIMITS.sides) throw faultAt(rows[0], "These weights are too fine for any die.", "Round them.");
  let used = 0;
  const bands = shares.map(({ top, bottom }) =>
    top === 0n ? [] : [{ from: used + 1, to: (used += Number((top * sides) / bottom)) }],
  );
  return [dieOf(Number(sides)), bands];
}

/** `given` is the roll that was asked for, which overrides any that the file names. */
export function bandsAndRoll(
  table: NormalisedTable,
  given: TableRoll | undefined,
  { clamp, unchecked }: { readonly clamp?: boolean; readonly unchecked?: boolean },
  diagnostics: Diagnostics,
): [TableRoll, Band[][]] {
  const named = rollsNamed(table);
  const only = named?.rolls.length === 1 && !named.sidesAssumed ? named.rolls[0] : undefined;
  const stated = given ?? only;
  if (table.by === "labels") return [given!, table.rows.map(() => [])];
  if (table.by === "weights") return bandsFromWeights(table, given, diagnostics);
  if (table.by === "position") {
    const roll = stated ?? dieOf(table.rows.length);
    const totals = roll.totals?.flatMap(({ from, to }) =>
      Array.from({ length: Math.min(to - from + 1, 1e6) }, (_, at) => from + at),
    );
    if (totals && totals.length !== table.rows.length)
      throw faultAt(
        table.rows[0],
        `This list has ${table.rows.length} results, but ${roll.text} has ${totals.length} possible rolls.`,
        "Write the rolls beside the results.",
      );
    if (!roll.sides)
      diagnostics.warn(
        table.rows[0],
        `With no rolls given, the results are taken in order for the rolls of ${roll.text}.`,
      );
    return [roll, table.rows.map((_, at) => [{ from: totals?.[at] ?? at + 1, to: totals?.[at] ?? at + 1 }])];
  }
  const bands = bandsOfRows(table, stated, diagnostics);
  const placed = bands.flatMap((some, at) => some.map((band): PlacedBand => ({ ...band, row: table.rows[at]! })));
  if (!unchecked) refuseOverlap(placed);
  const roll = given ?? ownRoll(table, named, placed, diagnostics);
  if (given?.totals && only && only.text !== given.text && !/[-+]/.test(given.text))
    diagnostics.warn(table.header, `The file names ${only.text}, but the table is rolled on ${given.text}, as asked.`);
  if (!clamp && !unchecked) checkCover(roll, placed, diagnostics);
  return [roll, bands];
}
