// Case is ignored, so a label without its quotes, such as Red, can be read as a name, such as red. If it is written so
// throughout, the kinds all agree, and the answer is wrong only when red happens to equal blue.
import { fault } from "../../source/fault.js";
import { fileUnder } from "../../source/multimap.js";
import type { Expression, ExpressionOf, Item, Name } from "../../syntax/tree.js";
import { expressionsIn, indexesOf, itemsWithin, namesBound } from "../../syntax/walk.js";
import type { Module } from "../rulebook.js";

type Read = ExpressionOf<"name">;

const isRead = (node: Expression): node is Read => node.kind === "name";
const armsOf = (node: Expression): Expression[] =>
  node.kind === "choice" ? [...armsOf(node.yes), ...armsOf(node.no)] : [node];

/** Each set of values that one thing can be: a bag's tokens, a list's items, a name's values, a rule's answers. */
function alternatives(items: readonly Item[], nodes: readonly Expression[]): Expression[][] {
  const assigned = new Map<string, Expression[]>();
  for (const item of items) {
    if (item.kind !== "assign" || item.values.length !== item.targets.length) continue;
    item.targets.forEach(({ name }, at) => fileUnder(assigned, name.key, item.values[at]!));
  }
  const returned = items
    .filter((item) => item.kind === "rule")
    .map(({ body }) => itemsWithin(body).flatMap((item) => (item.kind === "return" && item.value ? [item.value] : [])));
  const written = nodes.flatMap((node) => {
    if (node.kind === "bag") return [node.entries.map(([token]) => token)];
    return node.kind === "list" ? [node.items] : node.kind === "choice" ? [[node]] : [];
  });
  return [...written, ...assigned.values(), ...returned].map((values) => values.flatMap(armsOf));
}

/** The values that are only matched or looked up, as a label can be. */
function matched(items: readonly Item[], nodes: readonly Expression[]): Expression[] {
  return [
    ...items.flatMap((item) => (item.kind === "assign" ? item.targets.flatMap(indexesOf) : [])),
    ...nodes.flatMap((node) => {
      if (node.kind === "index") return [node.index];
      return node.kind === "binary" && ["==", "!=", "in"].includes(node.operator) ? [node.left, node.right] : [];
    }),
  ];
}

/** A spelling that no name is given, which is matched, is one of several labels, and is put to no other use. */
function labelLike({ file, declared }: Module, nodes: readonly Expression[]): Name | undefined {
  const given = [...namesBound(file.items, nodes), ...[...declared.values()].map(({ item }) => item.name)];
  const spellings = new Set(given.map(({ text }) => text));
  const odd = nodes.filter(isRead).filter(({ name }) => name.text !== name.key && !spellings.has(name.text));
  if (odd.length === 0) return undefined;

  const items = itemsWithin(file.items);
  const [groups, tests] = [alternatives(items, nodes), matched(items, nodes)];
  const asLabels = new Set([...groups.flat(), ...tests]);
  const asNames = new Set(odd.filter((node) => !asLabels.has(node)).map(({ name }) => name.text));
  const suspects = new Set<Expression>(odd.filter(({ name }) => !asNames.has(name.text)));
  const tested = new Set(tests.filter(isRead).map(({ name }) => name.text));
  return groups.flatMap((group) => {
    const names = group.filter(isRead).flatMap((node) => (suspects.has(node) ? [node.name] : []));
    const several = names.some(({ key }) => key !== names[0]!.key) || group.some(({ kind }) => kind === "label");
    return several ? names.filter(({ text }) => tested.has(text)) : [];
  })[0];
}

/** `bag(red: red, blue: blue)`, where each token is its own count. */
function ownCount(node: Expression): Name[] {
  if (node.kind !== "bag" || node.entries.length < 2) return [];
  return node.entries.flatMap(([token, count]) =>
    isRead(token) && isRead(count) && token.name.key === count.name.key ? [token.name] : [],
  );
}

export function refuseUnquotedLabels(module: Module): void {
  const nodes = expressionsIn(module.file.items);
  const [counted] = nodes.flatMap(ownCount);
  const name = counted ?? labelLike(module, nodes);
  if (!name) return;
  const otherwise = counted ? `${name.text} + 0` : "it with the same capitals as where it is set";
  throw fault(
    name.span,
    `${name.text} is used like a label, but without quotes it means whatever the name ${name.key} holds.`,
    `For the label, put it in quotes each time: "${name.text}". For the name, write ${otherwise}.`,
  );
}
