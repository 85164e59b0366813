// Army lists in words, such as "6 Spears, 4 Bows, Elephant": reading them, and writing them so that they read back.
import { fault, OddsError } from "../source/fault.js";
import { LIMITS } from "../source/limits.js";
import { memoOf } from "../source/memo.js";
import type { Span } from "../source/span.js";
import { fold, nearest, thousands } from "../source/words.js";
import { entriesOf } from "../tables/cells/entries.js";
import { unitReadings } from "./labels.js";
import { nameRepeated, nameUnknown, type Sheet } from "./rulebook.js";
import { rowNames } from "./sheet-facts.js";

/** A name as a list gives it back, so that one with commas or brackets can be matched. */
const asListed = (name: string): string => fold(entriesOf(name).join(", "));

/** What else a name could be in the singular or the plural. */
const otherNumbers = (name: string): string[] => [
  `${name}s`,
  `${name}es`,
  name.replace(/y$/, "ies"),
  name.replace(/man$/, "men"),
  name.replace(/s$/, ""),
  name.replace(/es$/, ""),
  name.replace(/ies$/, "y"),
  name.replace(/men$/, "man"),
];

/** The units that a list can name. */
export class Muster<Unit> {
  private readonly named = new Map<string, Unit[]>();
  private readonly listed = new Map<string, Unit[]>();
  /** The most entries that one name looks like. */
  private readonly widest: number;

  constructor(
    private readonly sheet: Sheet,
    units: readonly (readonly [name: string, unit: Unit])[],
  ) {
    for (const [name, unit] of units) {
      this.named.set(fold(name), [...(this.named.get(fold(name)) ?? []), unit]);
      this.listed.set(asListed(name), [...(this.listed.get(asListed(name)) ?? []), unit]);
    }
    this.widest = units.reduce((most, [name]) => Math.max(most, entriesOf(name).length), 1);
  }

  /** The units of a list, or why it cannot be read. */
  read(text: string, span?: Span): Unit[] | OddsError {
    const [entries, units] = [entriesOf(text), [] as Unit[]];
    while (entries.length > 0) {
      let width = Math.min(this.widest, entries.length);
      while (width > 1 && !this.reading(entries.slice(0, width).join(", "))) width--;
      const entry = entries.splice(0, width).join(", ");
      const reading = this.reading(entry);
      if (!reading) return this.unknown(entry, span);
      const { name, count, found } = reading;
      if (found.length > 1) return nameRepeated(this.sheet, name, span);
      if (units.length + count > LIMITS.items)
        return fault(span, `This army has more than ${thousands(LIMITS.items)} units, which is the limit.`);
      for (let left = count; left > 0; left--) units.push(found[0]!);
    }
    return units;
  }

  private reading(entry: string): { name: string; count: number; found: Unit[] } | undefined {
    const exactly = (name: string): Unit[] | undefined => this.named.get(name) ?? this.listed.get(name);
    const loosely = (name: string): Unit[] | undefined => {
      const found = [...new Set(otherNumbers(name).flatMap((other) => exactly(other) ?? []))];
      return found.length === 1 ? found : undefined;
    };
    for (const find of [exactly, loosely]) {
      const readings = unitReadings(entry).flatMap(({ name, count = "1" }) => {
        const found = find(fold(name));
        return found ? [{ name, count: Number(count), found }] : [];
      });
      // With units called "2 Pounder" and "Pounder", "2 Pounders" could be either.
      if (readings.length > 0) return find === exactly || readings.length === 1 ? readings[0] : undefined;
    }
    return undefined;
  }

  private unknown(entry: string, span: Span | undefined): OddsError {
    const [{ sheet }, { name }] = [this, unitReadings(entry).at(-1)!];
    if (!/\d|\band\b/.test(name) || nearest(name, this.named.keys(), 1)) return nameUnknown(sheet, name, span);
    return fault(
      span,
      `"${entry}" is not a unit of ${sheet.name}, with or without a count.`,
      `Put commas between the units, and write a count as in "2 ${sheet.rows[0]!.texts[0]!}".`,
    );
  }
}

/** A whole sheet, with each unit as its row, counted from 1. */
export const musterOf = memoOf(
  (sheet: Sheet) =>
    new Muster(
      sheet,
      rowNames(sheet).map((name, at) => [name, at + 1] as const),
    ),
);

/** Only a name with a digit or a break in it can be taken for something else. */
const isPlain = memoOf((sheet: Sheet) => rowNames(sheet).every((name) => !/[\d,;\n[({]/.test(name)));

/** `rows` are in order. */
export function listInWords(sheet: Sheet, rows: readonly number[]): string {
  const units = [...new Set(rows)].map((row) => ({
    name: sheet.rows[row - 1]!.texts[0]!,
    count: rows.lastIndexOf(row) - rows.indexOf(row) + 1,
  }));
  const usual = units
    .map(({ name, count }) => (count === 1 ? name : `${count} ${/^\d/.test(name) ? "× " : ""}${name}`))
    .join(", ");
  if (isPlain(sheet)) return usual;
  const back = musterOf(sheet).read(usual);
  return !(back instanceof OddsError) && back.join() === rows.join()
    ? usual
    : units.map(({ name, count }) => `${count} × ${name}`).join(", ");
}
