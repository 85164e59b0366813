import { fault } from "../source/fault.js";
import type { Data, Table } from "../syntax/tree.js";
import type { FileRead } from "./load.js";
import type { Sheet } from "./rulebook.js";

export function tableFromFile(
  table: Table,
  _file: FileRead,
  _pick: string | undefined,
  _warnings: string[],
): Promise<Table> {
  throw fault(table.span, "Tables cannot be read from files yet.");
}

export function sheetFromFile(
  data: Data,
  _file: FileRead,
  _pick: string | undefined,
  _warnings: string[],
): Promise<Sheet> {
  throw fault(data.span, "Sheets cannot be read from files yet.");
}
