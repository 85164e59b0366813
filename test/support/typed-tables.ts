// The Compare screen's rows as short text, such as "1–3=Miss; 4–6=Hit".
import type { TypedRow, TypedTable } from "../../src/workbench/protocol/worker-messages.js";

export const rowsIn = (text: string): TypedRow[] =>
  text.split("; ").map((row) => ({ rolls: row.slice(0, row.indexOf("=")), result: row.slice(row.indexOf("=") + 1) }));

export const rowsText = (rows: readonly TypedRow[] = []): string =>
  rows.map(({ rolls, result }) => `${rolls}=${result}`).join("; ");

export const typed = (title: string, roll: string, rows: string): TypedTable => ({ title, roll, rows: rowsIn(rows) });
