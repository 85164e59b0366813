// What a report says of the file itself: its inputs, tables and sheets.
import { bandsOf, may, onlyLabel, onlyYesNo, PERCENT, type Kind } from "../compile/index.js";
import { isLabel, toFloat } from "../ir/values.js";
import { bandBefore, bandText } from "../math/band.js";
import { toNumber } from "../math/fraction.js";
import type { InputDetails, PrintedSheet, PrintedTable } from "../result/result.js";
import { baseName, textOf } from "../source/span.js";
import type { Expression, Table } from "../syntax/tree.js";
import { rollChances } from "./roll-chances.js";
import type { Scenario } from "./scenario.js";

function holdsOf(kind: Kind): InputDetails["holds"] {
  if (kind.is !== "single") return kind.is === "bag" ? "list" : kind.is;
  return onlyYesNo(kind) ? "yesno" : onlyLabel(kind) ? "label" : "number";
}

export function inputDetails({ book, compiler }: Scenario, asWritten: Scenario): InputDetails[] {
  return [...book.inputs.values()].map((input) => {
    const { name, caption } = input.item;
    const [settled, range] = [compiler.valueOf(input), compiler.rangeOf(input)];
    const percent = may(settled.kind, PERCENT) && !isLabel(settled.value);
    const text = compiler.written(settled);
    const armies = compiler.armiesOf(input);
    return {
      name: name.text,
      caption,
      holds: armies ? "army" : holdsOf(settled.kind),
      percent,
      text: percent && !text.includes("/") ? `${Number((toFloat(settled.value) * 100).toPrecision(12))}%` : text,
      changed: text !== asWritten.compiler.written(asWritten.compiler.valueOf(input)),
      range: range && {
        from: toFloat(range.from.value),
        to: toFloat(range.to.value),
        step: toFloat(range.step?.value ?? 1),
      },
      choices: compiler.choicesOf(input)?.map((choice) => compiler.written(choice)),
      army: armies && {
        limit: armies.limit,
        units: armies
          .countsOf(settled)
          .map((count, row) => ({ name: armies.names[row]!, cost: armies.costs[row]!, count })),
      },
    };
  });
}

export const resultText = (result: Expression): string => (result.kind === "label" ? result.text : textOf(result.span));

function printedTable(table: Table, base: Scenario): PrintedTable {
  const rolls = table.parameters.length === 0 ? rollChances(table.on!, base) : undefined;
  const placed = bandsOf(table.rows);
  const chances = table.rows.map(() => 0);
  // A roll that falls off the table is clamped, as any other is refused.
  for (const { roll, chance } of placed.length > 0 ? (rolls ?? []) : [])
    chances[placed[Math.max(0, bandBefore(placed, roll))]!.row]! += chance;
  const rows = table.rows.map(({ bands, labels, results }, row) => {
    const chance = rolls && chances[row]!;
    const texts = [...bands.map(bandText), ...labels.map(({ text }) => text)];
    return {
      rolls: texts.join(", "),
      results: results.map(resultText),
      chance: chance && Number(chance.toPrecision(14)),
    };
  });
  const { name, on, parameters, by, clamp, from, columns } = table;
  return {
    name: name.text,
    on: textOf(on!.span),
    parameters: parameters.map(({ text }) => text),
    by: by && textOf(by.span),
    clamp,
    unresolved: rolls?.[0]?.unresolved || undefined,
    file: from?.text,
    columns: columns?.map(({ text }) => text),
    rows,
  };
}

export function printedTables(base: Scenario): PrintedTable[] {
  return base.book.callables.flatMap(({ item }) => (item.kind === "table" ? [printedTable(item, base)] : []));
}

export function printedSheets({ book }: Scenario): PrintedSheet[] {
  return [...book.main.declared.values()].flatMap((declared) => {
    if (!("sheet" in declared)) return [];
    const { name, file, fields, rows } = declared.sheet;
    const unread = fields.flatMap((field, at) => (field.unread ? [at] : []));
    return {
      name,
      file: baseName(file),
      headings: fields.map(({ heading }) => heading),
      unread: unread.length > 0 ? unread : undefined,
      rows: rows.map(({ texts }) => texts),
      numbers: rows.map(({ cells }) => cells.map((cell) => (cell.kind === "number" ? toNumber(cell.value) : null))),
    };
  });
}
