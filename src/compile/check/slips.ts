// Likely slips that leave a file able to run: a misspelt name that is set to no purpose, and an input varied to none.
import { placeText } from "../../source/span.js";
import { fold, nearest } from "../../source/words.js";
import type { Expression, Item, Name, StatementOf } from "../../syntax/tree.js";
import {
  expressionsIn,
  expressionsWithin,
  inputsSetBy,
  itemsWithin,
  namesSet,
  ownExpressions,
  settingsIn,
} from "../../syntax/walk.js";
import { namesIn, outerNames } from "../load.js";
import type { Declared, Rulebook } from "../rulebook.js";

/** A long generated file is not worth comparing name by name. */
const MOST_CHECKED = 200;

function keysRead(items: readonly Item[]): Set<string> {
  const changed = itemsWithin(items).flatMap((item) =>
    item.kind === "assign" ? item.targets.filter(({ path }) => item.operator !== "=" || path.length > 0) : [],
  );
  return new Set([...namesIn(expressionsIn(items)), ...changed.map(({ name }) => name)].map(({ key }) => key));
}

/** `roll1` beside `roll2`, or `a_lost` beside `b_lost`, is a pair and no slip. */
const stem = (name: string): string => fold(name).replace(/\d+|(?<![^_])[^_](?![^_])/g, "#");

/** What is shown to a player has done its job, though nothing reads the name that it sets. */
const showsPlayers = ({ secret, values }: StatementOf<"assign">): boolean =>
  Boolean(secret?.seenBy.length) ||
  expressionsWithin(values).some((node) => node.kind === "call" && node.name.key === "reveal");

function misspeltIn(items: readonly Item[], read: ReadonlySet<string>, others: readonly Name[]): string[] {
  const set = itemsWithin(items).flatMap((item) =>
    item.kind === "assign" && !showsPlayers(item) ? item.targets.map(({ name }) => name) : [],
  );
  const meant = [...namesSet(items), ...others].filter(({ key }) => read.has(key));
  const unread = new Map(set.toReversed().flatMap((name) => (read.has(name.key) ? [] : [[name.key, name]])));
  const known = [...new Set(meant.map(({ text }) => text))];
  return [...unread.values()]
    .toReversed()
    .slice(0, MOST_CHECKED)
    .flatMap(({ text, span }) => {
      const near = nearest(
        text,
        known.filter((other) => stem(other) !== stem(text)),
        2,
      );
      return near ? [`${placeText(span)} sets "${text}", which nothing reads. Did you mean "${near}"?`] : [];
    });
}

/** Warnings of names that are set, never read, and all but spelt as another. */
export function misspeltSettings({ main, callables }: Rulebook): string[] {
  const { items } = main.file;
  const rules = callables.flatMap(({ item }) => (item.kind === "rule" ? [item] : []));
  const outside = items.filter((item) => item.kind !== "rule");
  const read = new Set([
    ...keysRead(outside),
    ...rules.flatMap(outerNames).map(({ key }) => key),
    ...items.flatMap((item) => (item.kind === "output" ? [item.name.key] : [])),
    ...items.flatMap((item) =>
      item.kind === "note" ? (item.text.match(/(?<=\{\s*)[^{}|.\s]+/g) ?? []).map(fold) : [],
    ),
  ]);
  const inputs = items.flatMap((item) => (item.kind === "input" ? [item.name] : []));
  return [
    ...misspeltIn(outside, read, inputs),
    ...rules.flatMap((rule) => misspeltIn(rule.body, keysRead(rule.body), rule.parameters)),
  ];
}

/** Warnings of fields that are added to a copy, never read, and all but spelt as one that is. */
export function misspeltFields({ main, modules }: Rulebook): string[] {
  const nodes = modules.flatMap(({ file }) => expressionsIn(file.items));
  const read = new Set(nodes.flatMap((node) => (node.kind === "field" ? [node.field.key] : [])));
  const added = expressionsIn(main.file.items).flatMap((node) =>
    node.kind === "record" && node.base ? node.fields : [],
  );
  return added.slice(0, MOST_CHECKED).flatMap(([{ key, text, span }]) => {
    const near = read.has(key)
      ? undefined
      : nearest(
          text,
          [...read].filter((other) => stem(other) !== stem(key)),
          2,
        );
    return near ? [`${placeText(span)} gives the field "${text}", which nothing reads. Did you mean "${near}"?`] : [];
  });
}

/** The names, and as `.cost` the fields, that a trial or a figure can come to read. */
function reached({ main }: Rulebook): Set<string> {
  const { items } = main.file;
  const asked = items.flatMap((item) => {
    if (item.kind === "ask") return [item.value, ...settingsIn(item)];
    if (item.kind === "note") return item.condition ? [item.condition] : [];
    if (item.kind !== "question") return [];
    return ownExpressions(item).filter((node) => node !== item.question.given);
  });
  const played = items.filter((item) => !["rule", "table", "input", "ask", "question", "note"].includes(item.kind));
  const nodes = [...expressionsWithin(asked), ...expressionsIn(played)];
  const [keys, waiting] = [new Set<string>(), namesIn(nodes).map(({ key }) => ({ key, module: main }))];
  const seen = new Set<Declared | Expression>();
  for (const { key, module } of waiting) {
    keys.add(key);
    const definition = module.declared.get(key) ?? (module === main ? undefined : module.setOnce.get(key));
    if (!definition || seen.size === seen.add(definition).size) continue;
    const inner = "item" in definition && "module" in definition ? definition : undefined;
    const parts = inner ? expressionsIn([inner.item]) : expressionsWithin([definition as Expression]);
    for (const part of parts) nodes.push(part);
    for (const name of inner ? outerNames(inner.item) : namesIn(parts))
      waiting.push({ key: name.key, module: inner?.module ?? module });
  }
  for (const node of nodes) if (node.kind === "field") keys.add(`.${node.field.key}`);
  return keys;
}

/** Warnings of inputs that a figure or question varies or sets, and that nothing reads. */
export function idleInputs(book: Rulebook): string[] {
  const varied = book.main.file.items.flatMap(inputsSetBy);
  const read = varied.length > 0 ? reached(book) : new Set<string>();
  return varied.flatMap(({ key, text, span }) => {
    // A field is also read by looking its record up, so its input need not be.
    const idle = !read.has(key.slice(Math.max(0, key.lastIndexOf("."))));
    return idle ? [`${placeText(span)} varies ${text}, but nothing reads it, so it cannot change any answer.`] : [];
  });
}
