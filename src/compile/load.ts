import { decode } from "../source/decode.js";
import { fault, OddsError } from "../source/fault.js";
import { LIMITS } from "../source/limits.js";
import { makeSource, placeOf } from "../source/span.js";
import { parseFile } from "../syntax/parse.js";
import type { Data, Expression, File, Item, Name, Table, Text } from "../syntax/tree.js";
import {
  expressionsIn,
  expressionsWithin,
  itemsWithin,
  namesBound,
  namesSet,
  ownExpressions,
  setsField,
} from "../syntax/walk.js";
import type { Reading } from "../tables/extract.js";
import { onlyReads } from "./builtins.js";
import { Labels } from "./labels.js";
import { NamedColumns } from "./named-columns.js";
import { resultsRolledAgain } from "./roll-again.js";
import { isInput, type Callable, type Declared, type Log, type Module, type Rulebook } from "./rulebook.js";
import type { SheetFile } from "./sheets.js";
import { tracksOf } from "./tracks.js";

export interface FileRead {
  /** The same for one file, however it was named. */
  readonly id: string;
  /** What faults call it. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface FileWanted {
  readonly path: string;
  readonly kind: "rules" | "sheet";
  /** The id of the file that names it. Absent where the user named it, with `--set`. */
  readonly namedBy?: string;
}

/** Reads a file that an analysis names, or throws an OddsError that says why not. */
export type Reader = (wanted: FileWanted) => Promise<FileRead>;

function setOnce(items: readonly Item[], counts: ReadonlyMap<string, number>): Map<string, Expression> {
  const values = new Map<string, Expression>();
  for (const item of items) {
    if (item.kind === "output" && item.sets) values.set(item.name.key, item.value);
    if (item.kind !== "assign" || item.operator !== "=") continue;
    item.targets.forEach(({ name, span }, at) => {
      const index: Expression = { kind: "number", value: { top: BigInt(at + 1), bottom: 1n }, percent: false, span };
      const unpacked = item.values.length < item.targets.length;
      values.set(name.key, unpacked ? { kind: "index", of: item.values[0]!, index, span } : item.values[at]!);
    });
  }
  return new Map([...values].filter(([key]) => counts.get(key) === 1));
}

function openModule(file: File): Module {
  const played = file.items.filter((item) => !["rule", "table", "ask", "question", "note"].includes(item.kind));
  const counts = new Map<string, number>();
  for (const { key } of namesSet(played)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const rules = new Set(file.items.flatMap((item) => (item.kind === "rule" ? [item.name.key] : [])));

  const handed = expressionsIn(played).flatMap((node) =>
    node.kind === "call" && (!onlyReads(node.name.key) || rules.has(node.name.key)) ? node.args : [],
  );
  return {
    file,
    declared: new Map(),
    setOnce: setOnce(played, counts),
    topLevel: new Set(counts.keys()),
    handed: new Set(handed.flatMap((arg) => (arg.kind === "name" ? [arg.name.key] : []))),
  };
}

/** The names that a rule, table or input reads from the file around it. */
export function outerNames(item: Item): Name[] {
  const nodes = expressionsIn([item]);
  const ownKeys = new Set(namesBound([item], nodes).map(({ key }) => key));
  return namesIn(nodes).filter(({ key }) => !ownKeys.has(key));
}

export function namesIn(nodes: readonly Expression[]): Name[] {
  return nodes.flatMap((node) => (node.kind === "name" || node.kind === "call" ? [node.name] : []));
}

/** What `use` brings in: rules, tables and data, and the inputs that they read. */
function exportsOf(module: Module): Declared[] {
  const own = [...module.declared.values()].filter((declared) => declared.module === module && !isInput(declared));
  const read = new Set(own.flatMap(({ item }) => outerNames(item)).map(({ key }) => key));
  for (const key of read) {
    const [declared, value] = [module.declared.get(key), module.setOnce.get(key)];
    const further = isInput(declared) ? outerNames(declared.item) : value ? namesIn(expressionsWithin([value])) : [];
    for (const name of further) read.add(name.key);
  }
  return [...module.declared].flatMap(([key, declared]) =>
    !isInput(declared) || declared.module !== module || read.has(key) ? [declared] : [],
  );
}

function declare(module: Module, declared: Declared, where: Text["span"]): void {
  const { name } = declared.item;
  const earlier = module.declared.get(name.key);
  if (earlier && earlier !== declared) {
    const { span } = earlier.item.name;
    const reason = `"${name.text}" is already the name of the ${earlier.item.kind} at ${span.source.name}, line ${placeOf(span).line}.`;
    throw fault(where, reason, "Rename one of them.");
  }
  module.declared.set(name.key, declared);
}

async function readAt(reader: Reader, wanted: FileWanted, { span }: Text): Promise<FileRead> {
  try {
    return await reader(wanted);
  } catch (error) {
    throw error instanceof OddsError ? fault(span, error.reason, error.mend) : error;
  }
}

/** The file that each `use` line brings in. */
type Used = Map<Text, { readonly id: string; readonly file: File }>;

/** Rules are read before any sheet, as they decide which of its columns are. `within` are the files that lead to this one. */
async function readRules(file: File, within: readonly string[], reader: Reader, used: Used): Promise<Used> {
  for (const path of file.items.filter((item) => item.kind === "use")) {
    const { id, name, bytes } = await readAt(reader, { path: path.text, kind: "rules", namedBy: within.at(-1) }, path);
    if (within.includes(id))
      throw fault(
        path.span,
        `These files use each other in a cycle, which comes back to ${name}.`,
        "Move the shared rules to a file of their own.",
      );
    if (within.length > LIMITS.uses)
      throw fault(path.span, `Files use one another more than ${LIMITS.uses} deep, which is the limit.`);
    const known = [...used.values()].find((other) => other.id === id);
    const rules = known ?? { id, file: parseFile(makeSource(name, decode(bytes))) };
    used.set(path, rules);
    if (!known) await readRules(rules.file, [...within, id], reader, used);
  }
  return used;
}

class Loader {
  readonly labels = new Labels();
  readonly callables: Callable[] = [];
  readonly modules = new Map<string, Module>();
  readonly warnings: string[] = [];
  readonly readings: Reading[] = [];

  constructor(
    private readonly reader: Reader,
    private readonly otherFiles: ReadonlyMap<string, string>,
    private readonly used: Used,
    private readonly named: NamedColumns,
  ) {}

  async load(file: File, id: string): Promise<Module> {
    const module = openModule(file);
    for (const written of file.items) {
      const item = written.kind === "table" && written.from ? await this.readTable(written, id) : written;
      this.labels.gather(item);
      if (item.kind === "use") {
        const rules = this.used.get(item)!;
        const other = this.modules.get(rules.id) ?? (await this.load(rules.file, rules.id));
        for (const declared of exportsOf(other)) declare(module, declared, item.span);
      } else if (item.kind === "rule" || item.kind === "table") {
        declare(module, { item, module, number: this.callables.push({ item, module }) }, item.name.span);
      } else if (item.kind === "data") {
        declare(module, { item, module, sheet: await this.readData(item, id) }, item.name.span);
      } else if (item.kind === "input") declare(module, { item, module }, item.name.span);
    }
    this.modules.set(id, module);
    return module;
  }

  private async readSheet(name: Name | undefined, from: Text, id: string): Promise<SheetFile> {
    const other = name && this.otherFiles.get(name.key);
    const { splitPick } = await import("../tables/pick.js");
    const [path, pick] = splitPick(other ?? from.text);
    const file = await readAt(
      this.reader,
      { path, kind: "sheet", namedBy: other === undefined ? id : undefined },
      from,
    );
    return { ...file, pick, readings: this.readings };
  }

  async readLogs({ items }: File, id: string): Promise<Map<Text, Log>> {
    const logs = new Map<Text, Log>();
    for (const item of items) {
      if (item.kind !== "question" || item.question.kind !== "audit") continue;
      const [{ logFromFile }, { from }] = [await import("./sheets.js"), item.question];
      const log = await logFromFile(
        await this.readSheet(undefined, from, id),
        (field) => this.named.inLog(field),
        this.warnings,
      );
      for (const { heading } of log.fields) this.named.noteText(heading);
      logs.set(from, log);
    }
    return logs;
  }

  private async readTable(table: Table, id: string): Promise<Table> {
    const { tableFromFile } = await import("./sheets.js");
    return tableFromFile(table, await this.readSheet(table.name, table.from!, id), this.warnings);
  }

  private async readData(data: Data, id: string): Promise<Extract<Declared, { item: Data }>["sheet"]> {
    const { sheetFromFile } = await import("./sheets.js");
    const sheet = await sheetFromFile(
      data,
      await this.readSheet(data.name, data.from, id),
      (field) => this.named.inSheet(data.name.key, field),
      this.warnings,
    );
    for (const { texts, cells } of sheet.rows) {
      this.labels.make(texts[0]!);
      for (const [at, cell] of cells.entries())
        if (cell.kind === "label" && !sheet.fields[at]!.unread) this.labels.makeCell(cell.text);
    }
    return sheet;
  }
}

/** Reads in everything that a file names. `otherFiles` swaps the file of a table or sheet, by its name. */
export async function load(
  file: File,
  id: string,
  reader: Reader,
  otherFiles: ReadonlyMap<string, string>,
): Promise<Rulebook> {
  const used = await readRules(file, [id], reader, new Map());
  const named = new NamedColumns([...new Set([file, ...[...used.values()].map((rules) => rules.file)])]);
  for (const text of [...otherFiles].flat()) named.noteText(text);
  const loader = new Loader(reader, otherFiles, used, named);
  // A log's headings may name fields of a sheet.
  const logs = await loader.readLogs(file, id);
  const main = await loader.load(file, id);
  const inputs = new Map(
    [...main.declared].flatMap(([key, declared]) => (isInput(declared) ? [[key, declared] as const] : [])),
  );
  const { callables, labels, warnings, readings } = loader;
  const modules = [...loader.modules.values()];
  const items = itemsWithin(modules.flatMap((module) => module.file.items));
  const hasOwnRecords =
    items.some((item) => item.kind === "assign" && item.targets.some(setsField)) ||
    expressionsWithin(items.flatMap(ownExpressions)).some(({ kind }) => kind === "record");
  const rolledAgain = resultsRolledAgain(modules, callables, warnings);
  return {
    main,
    modules,
    callables,
    rolledAgain,
    inputs,
    tracks: tracksOf(main, modules),
    logs,
    labels,
    hasOwnRecords,
    hasSecrets: items.some((item) => item.kind === "assign" && item.secret),
    readings,
    warnings,
  };
}
