// Reading and setting the fields of records. A field's `column` gives its value for each row, where none has been set.
import { isList, isOwnRecord, same, type List, type Value } from "./values.js";

/** The id by which a record's row number is read like a field. */
export const ROW = 0;

export const rowOf = (record: Value): Value => (isOwnRecord(record) ? record.row : record);

const onSheet = (row: Value, column: List): Value => column[(row as number) - 1] ?? column[0]!;

/** One field of a record or, item by item, of a list of them. It gives something for any value, and never faults. */
export function readField(record: Value, id: number, column: List): Value {
  if (isList(record)) return record.map((item) => readField(item, id, column));
  if (id === ROW) return rowOf(record);
  return (isOwnRecord(record) ? record.held[record.ids.indexOf(id)] : undefined) ?? onSheet(rowOf(record), column);
}

export function setField(record: Value, id: number, column: List, value: Value): Value {
  const row = rowOf(record);
  const own = isOwnRecord(record) ? record.ids.map((other, at) => [other, record.held[at]!] as const) : [];
  const fields = own.filter(([other]) => other !== id);
  if (!same(value, onSheet(row, column))) fields.push([id, value]);
  fields.sort(([a], [b]) => a - b);
  if (fields.length === 0) return row;
  return { row: row as number, ids: fields.map(([other]) => other), held: fields.map(([, held]) => held) };
}

/** Undoes `readField`. `parts` are the rows, and then for each id its column and its values. */
export function assemble(ids: readonly number[], [rows, ...parts]: List): Value {
  const places = ids.map((_, at) => at).sort((a, b) => ids[a]! - ids[b]!);
  const one = (row: Value, values: List): Value => {
    if (isList(row))
      return row.map((each, item) =>
        one(
          each,
          values.map((list) => (list as List)[item]!),
        ),
      );
    const own = places.filter((at) => !same(values[at]!, onSheet(row, parts[2 * at] as List)));
    return own.length === 0
      ? row
      : { row: row as number, ids: own.map((at) => ids[at]!), held: own.map((at) => values[at]!) };
  };
  return one(
    rows!,
    ids.map((_, at) => parts[2 * at + 1]!),
  );
}
