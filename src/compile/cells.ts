// Cells that are set with no input, as `units["Walker"].wounds`.
import { fault } from "../source/fault.js";
import { memo } from "../source/memo.js";
import type { Span } from "../source/span.js";
import { fold, suggestion } from "../source/words.js";
import { nameRepeated, nameUnknown, type Rulebook, type Sheet } from "./rulebook.js";
import { rowsCalled } from "./sheet-facts.js";

export interface Cell {
  /** It goes by the row's number, as `units[#3].wounds`, and so is the same however the row was named. */
  readonly key: string;
  readonly name: string;
  readonly sheet: Sheet;
  /** Counted from 1. */
  readonly row: number;
  readonly field: string;
}

export const namesCell = (text: string): boolean => text.includes("[");

export function rowCalled(sheet: Sheet, name: string, span: Span | undefined): number {
  const rows = rowsCalled(sheet, name);
  if (rows.length === 1) return rows[0]!;
  throw (rows.length > 1 ? nameRepeated : nameUnknown)(sheet, name, span);
}

/** A shell takes the quotes off a name, so it needs none. */
function rowIn(sheet: Sheet, index: string, span: Span | undefined): number {
  if (!/^#?\d+$/.test(index)) return rowCalled(sheet, index.replace(/^["'“](.*)["'”]$/s, "$1"), span);
  const place = Number(index.replace("#", ""));
  const [named] = index.startsWith("#") ? [] : rowsCalled(sheet, index);
  if (named !== undefined && named !== place)
    throw fault(
      span,
      `${sheet.name}[${index}] could be a place or a name.`,
      `For the name, write "${index}", in quotes.`,
    );
  if (place >= 1 && place <= sheet.rows.length) return place;
  throw fault(span, `${sheet.name} has no record at place ${place}: its places are 1 to ${sheet.rows.length}.`);
}

function findCell({ main }: Rulebook, text: string, span: Span | undefined): Cell {
  const [, first, index, written] = /^([^[]*)\[(.*)\]\s*\.([^\]]+)$/s.exec(text)?.map((part) => part.trim()) ?? [];
  if (first === undefined || index === undefined || written === undefined)
    throw fault(span, `${text} is not a cell of a sheet.`, 'Write one as units["Walker"].wounds.');
  const declared = main.declared.get(fold(first));
  if (!declared || !("sheet" in declared)) {
    const sheets = [...main.declared.values()].flatMap((other) => ("sheet" in other ? [other.sheet.name] : []));
    const mend = suggestion(first, sheets) ?? 'Read one with data units from "units.csv".';
    throw fault(span, `There is no data sheet called "${first}".`, mend);
  }
  const [{ sheet }, field] = [declared, fold(written)];
  const row = rowIn(sheet, index, span);
  const keys = sheet.fields.map(({ key }) => key);
  if (!keys.includes(field)) throw fault(span, `${sheet.name} has no field "${written}".`, suggestion(written, keys));
  if (field === keys[0])
    throw fault(
      span,
      `"${written}" names the records of ${sheet.name}, so it cannot be set.`,
      "Rename it in the sheet.",
    );
  const called = sheet.rows[row - 1]!.texts[0]!;
  const shown = rowsCalled(sheet, called).length > 1 || /["\\\n]/.test(called) ? row : `"${called}"`;
  return { key: `${fold(first)}[#${row}].${field}`, name: `${sheet.name}[${shown}].${field}`, sheet, row, field };
}

const found = memo<Rulebook, string, Cell>();

export const cellNamed = (book: Rulebook, text: string, span?: Span): Cell =>
  found(book, text, () => findCell(book, text, span));
