// Which columns of its sheets an analysis names. It goes by the text alone, and in doubt counts a column as named.
import { fileUnder } from "../source/multimap.js";
import { fold } from "../source/words.js";
import type { Expression, File, Item } from "../syntax/tree.js";
import { expressionsWithin, inputsSetBy, itemsWithin, ownExpressions } from "../syntax/walk.js";
import type { Field } from "../tables/rosters/data-sheet.js";

/** A field, and what it is taken from: an expression, a name's key, or nothing where that is not known. */
type Use = readonly [field: string, of?: Expression | string];

/** The inputs and columns that an item names outside its expressions, as `attacker.cost`. */
function pathsIn(item: Item): string[] {
  const question = item.kind === "question" ? item.question : undefined;
  const axes = question?.kind === "price" ? [question.column] : question?.kind === "sensitivity" ? question.inputs : [];
  return [...inputsSetBy(item), ...axes.map(({ name }) => name)].map(({ text }) => text);
}

const usesInText = (text: string): Use[] =>
  Array.from(fold(text).matchAll(/(?:^([\p{L}\p{N}_]+))?\.([\p{L}_][\p{L}\p{M}\p{N}_]*)/gu), ([, of, field]) => [
    field!,
    of,
  ]);

export class NamedColumns {
  private readonly uses: Use[] = [];
  /** Everything that each name is set to or goes through, in any rule or file. Null stands for what cannot be told. */
  private readonly sources = new Map<string, (Expression | null)[]>();
  private readonly sheets = new Set<string>();
  private readonly ofLogs = new Set<string>();

  constructor(files: readonly File[]) {
    const items = itemsWithin(files.flatMap((file) => file.items));
    for (const item of items) this.noteItem(item);
    for (const node of expressionsWithin(items.flatMap(ownExpressions))) {
      if (node.kind === "field") this.uses.push([node.field.key, node.of]);
      if (node.kind === "record" && node.base) for (const [{ key }] of node.fields) this.uses.push([key, node.base]);
      if (node.kind === "comprehension") this.noteSource(node.name.key, node.list);
    }
  }

  /** Notes the fields in text from elsewhere: a setting, or the heading of a log. */
  noteText(text: string): void {
    this.uses.push(...usesInText(text));
  }

  inSheet(sheet: string, { key }: Field): boolean {
    return this.uses.some(([field, of]) => field === key && (this.sheetOf(of) ?? sheet) === sheet);
  }

  /** A log's column goes by an output, an input or one's caption. */
  inLog({ key, heading }: Field): boolean {
    return [key, fold(heading), fold(heading).split(".")[0]!].some((name) => this.ofLogs.has(name));
  }

  private noteSource(key: string, source: Expression | null): void {
    fileUnder(this.sources, key, source);
  }

  private noteItem(item: Item): void {
    for (const path of pathsIn(item)) this.noteText(path);
    if (item.kind === "data") this.sheets.add(item.name.key);
    if (item.kind === "for") this.noteSource(item.name.key, item.list);
    if (item.kind === "input") this.noteSource(item.name.key, item.choices ?? item.value);
    if ("sets" in item && item.sets) this.noteSource(item.name.key, item.value);
    if ("parameters" in item) for (const { key } of item.parameters) this.noteSource(key, null);
    if (item.kind === "assign")
      for (const [at, { name, path }] of item.targets.entries()) {
        const fields = path.filter((step) => step.kind === "member");
        for (const [depth, { field }] of fields.entries())
          this.uses.push([field.key, depth === 0 ? name.key : undefined]);
        if (fields.length === 0) this.noteSource(name.key, item.values[at] ?? null);
      }
    if (item.kind === "input" || item.kind === "output")
      this.ofLogs.add(item.name.key).add(fold(item.caption ?? item.name.text));
    if (item.kind === "question" && item.question.kind === "audit" && item.question.by)
      this.ofLogs.add(fold(item.question.by.text));
  }

  /** The sheet that some records surely come from. */
  private sheetOf(of: Expression | string | null | undefined, depth = 0): string | undefined {
    if (!of || depth > 8) return undefined;
    if (typeof of !== "string")
      return this.sheetOf(of.kind === "index" ? of.of : of.kind === "name" ? of.name.key : undefined, depth + 1);
    const found = new Set((this.sources.get(of) ?? []).map((source) => this.sheetOf(source, depth + 1)));
    if (this.sheets.has(of)) found.add(of);
    return found.size === 1 ? [...found][0] : undefined;
  }
}
