import type { Span } from "../source/span.js";
import { questionParts } from "./questions.js";
import type { Axis, Block, Clauses, Expression, Item, Name, Output, Statement, StatementOf, Target } from "./tree.js";

type Maybe = Expression | undefined;

const present = (parts: readonly Maybe[]): Expression[] => parts.filter((part) => part !== undefined);

/** An expression's direct parts, in the order written. */
export function partsOf(node: Expression): readonly Expression[] {
  switch (node.kind) {
    case "list":
      return node.items;
    case "range":
      return present([node.from, node.to, node.step]);
    case "comprehension":
      return present([node.item, node.list, node.filter]);
    case "bag":
      return node.entries.flat();
    case "record":
      return present([node.base, ...node.fields.map(([, value]) => value)]);
    case "unary":
      return [node.operand];
    case "binary":
      return [node.left, node.right];
    case "choice":
      return [node.test, node.yes, node.no];
    case "call":
      return present([...node.args, node.habit, node.given]);
    case "extreme":
      return [node.among];
    case "revealed":
      return [node.value];
    case "index":
      return [node.of, node.index];
    case "field":
      return [node.of];
    case "successes":
      return [node.test];
    case "dice": {
      const { count, die, reroll, adds, floor, keep } = node;
      return present([count, die === "d66" ? undefined : die, reroll?.target, adds?.target, floor, keep?.count]);
    }
    case "number":
    case "label":
    case "yesno":
    case "name":
      return [];
  }
}

/** Every expression within some others, each before its parts. */
export function expressionsWithin(roots: readonly Expression[]): Expression[] {
  const found: Expression[] = [];
  const waiting = roots.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    found.push(node);
    for (const part of partsOf(node).toReversed()) waiting.push(part);
  }
  return found;
}

/** The keys of the names that some expressions read, leaving out those that a comprehension in them sets. */
export function keysReadBy(roots: readonly Expression[]): Set<string> {
  const [keys, waiting] = [new Set<string>(), roots.map((node) => ({ node, bound: [] as string[] }))];
  for (const { node, bound } of waiting) {
    if ((node.kind === "name" || node.kind === "call") && !bound.includes(node.name.key)) keys.add(node.name.key);
    for (const part of partsOf(node))
      waiting.push({
        node: part,
        bound: node.kind === "comprehension" && part !== node.list ? [...bound, node.name.key] : bound,
      });
  }
  return keys;
}

export function someExpression(root: Expression, test: (node: Expression) => boolean): boolean {
  return expressionsWithin([root]).some(test);
}

/** Each input that a figure or question varies or sets, with what it is given. */
function settingsOf(item: Item): readonly Axis[] {
  const clauses = item.kind === "question" ? item.question : item.kind === "ask" ? item : undefined;
  if (!clauses) return [];
  const ofVersions = "versions" in clauses ? clauses.versions.flatMap(({ settings }) => settings) : [];
  const fixed = [...ofVersions, ...clauses.with].map(({ name, value }) => ({ name, values: value }));
  const own =
    "axis" in clauses && clauses.axis ? [clauses.axis] : "end" in clauses && "inputs" in clauses ? clauses.inputs : [];
  return [...clauses.over, ...own, ...fixed];
}

export const settingsIn = (item: Item): Expression[] => present(settingsOf(item).map(({ values }) => values));
export const inputsSetBy = (item: Item): Name[] => settingsOf(item).map(({ name }) => name);

function clauseParts({ over, given, with: settings }: Clauses): Maybe[] {
  return [...over.map((axis) => axis.values), given, ...settings.map((setting) => setting.value)];
}

export const indexesOf = ({ path }: Target): Expression[] => path.filter((step) => step.kind !== "member");
export const setsField = ({ path }: Target): boolean => path.some((step) => step.kind === "member");

/** The expressions written in an item itself, leaving out its blocks. */
export function ownExpressions(item: Item): Expression[] {
  switch (item.kind) {
    case "assign":
      return [...item.targets.flatMap(indexesOf), ...item.values, ...(item.secret?.seenBy ?? [])];
    case "do":
      return [item.call];
    case "if":
    case "while":
    case "until":
      return [item.test];
    case "repeat":
      return [item.times];
    case "for":
      return [item.list];
    case "return":
      return present([item.value]);
    case "track":
      return [item.value];
    case "say":
      return item.parts.flatMap((part) => (typeof part === "string" ? [] : [part.value]));
    case "table":
      return present([item.on, item.by, item.shift, ...item.rows.flatMap((row) => row.results)]);
    case "player":
      return present([item.goal, item.plays]);
    case "input":
      return present([item.value, item.choices]);
    case "output":
      return present([item.value, item.given]);
    case "ask":
      return present([item.value, ...clauseParts(item)]);
    case "question":
      return present([...questionParts(item.question), ...clauseParts(item.question)]);
    case "note":
      return present([item.condition]);
    case "break":
    case "continue":
    case "rule":
    case "data":
    case "title":
    case "use":
      return [];
  }
}

function blocksOf(item: Item): Block {
  if (item.kind === "if") return [...item.yes, ...item.no];
  return "body" in item ? item.body : [];
}

/** Every item within some others, each before the statements of its blocks. */
export function itemsWithin(roots: readonly Item[]): Item[] {
  const found: Item[] = [];
  const waiting = roots.toReversed();
  for (let item = waiting.pop(); item; item = waiting.pop()) {
    found.push(item);
    for (const part of blocksOf(item).toReversed()) waiting.push(part);
  }
  return found;
}

export function expressionsIn(items: readonly Item[]): Expression[] {
  return expressionsWithin(itemsWithin(items).flatMap(ownExpressions));
}

/** An item together with its blocks, as its own span may be only its head. */
export function extentOf(item: Item): Span {
  const parts = [...itemsWithin([item]), ...expressionsIn([item])];
  return { ...item.span, end: parts.reduce((end, { span }) => Math.max(end, span.end), 0) };
}

/** Whether a loop sets a field on its own name, and so in its list. */
export function writesThrough({ name, body }: StatementOf<"for">): boolean {
  const isOwn = (other: Name): boolean => other.key === name.key;
  return itemsWithin(body).some((item) =>
    item.kind === "assign"
      ? item.targets.some((target) => isOwn(target.name) && setsField(target))
      : item.kind === "for" && item.list.kind === "name" && isOwn(item.list.name) && writesThrough(item),
  );
}

/** The names that some items set, once for each time. */
export function namesSet(items: readonly Item[]): Name[] {
  return itemsWithin(items).flatMap((item) => {
    if (item.kind === "assign") return item.targets.map((target) => target.name);
    if (item.kind === "for" && item.list.kind === "name" && writesThrough(item)) return [item.name, item.list.name];
    return item.kind === "for" || ("sets" in item && item.sets) ? [item.name] : [];
  });
}

/** The names that some items set, take as parameters or bind in a comprehension. `nodes` are the items' expressions. */
export function namesBound(items: readonly Item[], nodes: readonly Expression[]): Name[] {
  return [
    ...items.flatMap((item) => ("parameters" in item ? item.parameters : [])),
    ...namesSet(items),
    ...nodes.flatMap((node) => (node.kind === "comprehension" ? [node.name] : [])),
  ];
}

/** Whether a block sets items of a list, and never the whole list, so that its length stays the same. */
export function setsItemsOf(body: Block, { key }: Name): boolean {
  const settings = namesSet(body).filter((name) => name.key === key);
  const ofItems = itemsWithin(body).flatMap((item) => {
    if (item.kind === "for") return item.list.kind === "name" ? [item.list.name] : [];
    return item.kind === "assign" ? item.targets.filter(({ path }) => path.length > 0).map(({ name }) => name) : [];
  });
  return settings.length > 0 && settings.every((name) => ofItems.includes(name));
}

const NOT_PLAYED = new Set("rule table data input ask question title note use player".split(" "));

/** Whether something at a file's top level is part of the trial. */
export const isPlayed = (item: Item): item is Statement | Output => !NOT_PLAYED.has(item.kind);
