import { labelId, labelValue, type Value } from "../ir/values.js";
import { fault } from "../source/fault.js";
import { placeText, type Span } from "../source/span.js";
import { fold, nearest } from "../source/words.js";
import type { Expression, Item } from "../syntax/tree.js";
import { expressionsWithin, indexesOf, itemsWithin, ownExpressions, settingsIn } from "../syntax/walk.js";
import { entriesOf } from "../tables/cells/entries.js";
import { rated, spellingsOf } from "../tables/cells/ratings.js";

const MOST_CHECKED = 200;

type Mention = { readonly text: string; readonly span: Span };

/** The labels that an expression only tests for, and so never makes. */
function testedFor(node: Expression): readonly Expression[] {
  if (node.kind === "index") return [node.index];
  if (node.kind !== "binary" || !["==", "!=", "in"].includes(node.operator)) return [];
  // With a label on both sides, each is as much a value as a test.
  const sides = [node.left, node.right].map((side) => (side.kind === "list" ? side.items : [side]));
  return sides.every((side) => side.some((part) => part.kind === "label")) ? [] : sides.flat();
}

/** Labels that are handed to a rule, a bag or an input. They may be new, but more often name one that is already there. */
function handedOn(items: readonly Item[], nodes: readonly Expression[]): Expression[] {
  return [
    ...nodes.flatMap((node) => (node.kind === "call" ? node.args : [])),
    ...items.flatMap((item) => (item.kind === "assign" ? item.targets.flatMap(indexesOf) : [])),
    ...expressionsWithin(items.flatMap(settingsIn)),
  ];
}

/** The ways to write how many there are of a unit. A name may itself start with a number, so that is tried first. */
const COUNTS = [
  /^(?<name>.+)$/,
  /^(?<count>\d+)\s+(?<name>.+)$/,
  /^(?<count>\d+)\s*[x×*]\s*(?<name>.+)$/i,
  /^(?<name>.+?)\s*\(?[x×*]\s*(?<count>\d+)\)?$/i,
];

/** Each way to read an entry of an army list. */
export const unitReadings = (entry: string): { name: string; count?: string }[] =>
  COUNTS.flatMap((pattern) => (pattern.exec(entry)?.groups as { name: string; count?: string } | undefined) ?? []);

/** Finds labels by their parts. It catches up as more labels are met. */
class LabelIndex {
  private indexed = 0;
  private readonly holders = new Map<string, number[]>();

  constructor(
    private readonly texts: readonly string[],
    private readonly partsOf: (text: string) => readonly string[],
  ) {}

  holding(part: string): readonly number[] {
    for (; this.indexed < this.texts.length; this.indexed++)
      for (const key of new Set(this.partsOf(this.texts[this.indexed]!).map(fold)))
        (this.holders.get(key) ?? this.holders.set(key, []).get(key)!).push(labelValue(this.indexed));
    return this.holders.get(fold(part)) ?? [];
  }
}

/** Every label of an analysis, numbered in order of first mention and shown as first spelt. */
export class Labels {
  readonly texts: string[] = [];
  /** Those that stand in the cells of sheets. */
  readonly inCells = new Set<string>();
  /** Those that the kinds show to be sought in something other than such a cell. */
  readonly soughtElsewhere = new Set<Mention | Expression>();
  private readonly ids = new Map<string, number>();
  private readonly made = new Map<string, string>();
  private readonly tested: Mention[] = [];
  /** Those of them that stand before `in`, and so may be keywords. */
  private readonly sought = new Set<Mention | Expression>();
  private readonly handed: Mention[] = [];
  private readonly listing = new LabelIndex(this.texts, entriesOf);
  private readonly bearing = new LabelIndex(this.texts, (text) => entriesOf(text).flatMap(spellingsOf));
  /** Those that are written somewhere besides where they are handed on. */
  private readonly established = new Map<string, string>();

  valueOf(text: string): number {
    const key = fold(text);
    if (!this.ids.has(key)) this.ids.set(key, this.texts.push(text) - 1);
    return labelValue(this.ids.get(key)!);
  }

  mentions(text: string): boolean {
    return this.ids.has(fold(text));
  }

  textOf(label: Value): string {
    return this.texts[labelId(label as number)]!;
  }

  /** The labels that have a keyword among their entries. */
  listingOf(keyword: string): readonly number[] {
    return this.listing.holding(keyword);
  }

  /** The same, whatever rating follows the keyword. */
  bearersOf(keyword: string): readonly number[] {
    return this.bearing.holding(keyword);
  }

  /** Whether a keyword is one of several in some label that a trial can hold. */
  private isListed(keyword: string): boolean {
    return this.bearersOf(keyword).some((label) => this.made.has(fold(this.textOf(label))));
  }

  /** Notes a label that a trial can hold. */
  make(text: string): number {
    this.made.set(fold(text), text);
    this.established.set(fold(text), text);
    return this.valueOf(text);
  }

  /** Notes a label in a sheet's cell. */
  makeCell(text: string): void {
    this.inCells.add(this.textOf(this.make(text)));
  }

  gather(root: Item): void {
    const items = itemsWithin([root]);
    const nodes = expressionsWithin(items.flatMap(ownExpressions));
    const tests = new Set<Mention | Expression>(nodes.flatMap(testedFor));
    for (const item of items)
      if (item.kind === "assign" && item.operator === "-=")
        for (const step of indexesOf(item.targets[0]!)) tests.add(step);
    for (const node of nodes) if (node.kind === "binary" && node.operator === "in") this.sought.add(node.left);
    if (root.kind === "player") this.make(root.name.text);
    const rowLabels = root.kind === "table" ? root.rows.flatMap((row) => row.labels) : [];
    const mentions: Mention[] = [...nodes.filter((node) => node.kind === "label"), ...rowLabels];
    const rows = new Set<Mention>(rowLabels);
    const handed = new Set<Mention | Expression>(handedOn(items, nodes));
    const fromFile = root.kind === "table" && root.from !== undefined;
    for (const mention of fromFile ? mentions : mentions.toSorted((a, b) => a.span.start - b.span.start)) {
      const [{ text }, key] = [mention, fold(mention.text)];
      this.valueOf(text);
      if (tests.has(mention)) this.tested.push(mention);
      else if (!rows.has(mention)) this.made.set(key, text);
      if (handed.has(mention)) this.handed.push(mention);
      else this.established.set(key, text);
    }
  }

  /** Warnings of labels that are only handed on, and are all but spelt as another. */
  likelySlips(): string[] {
    const lone = new Map(this.handed.toReversed().map((mention) => [fold(mention.text), mention]));
    return [...lone].slice(-MOST_CHECKED).flatMap(([key, { text, span }]) => {
      // A known label with a count, as in "2 Spearmen", is an army list.
      const isKnown =
        this.established.has(key) || unitReadings(text).some(({ name }) => this.established.has(fold(name)));
      const near =
        isKnown || entriesOf(text).length > 1 || this.bearersOf(rated(text).name).length > 1
          ? undefined
          : nearest(text, this.established.values());
      return near === undefined
        ? []
        : [`${placeText(span)} has "${text}", a label that nothing makes or tests for. Did you mean "${near}"?`];
    });
  }

  /** A test for a label that nothing makes could only ever say no. */
  refuseStrays(): void {
    // A keyword that is sought in a sheet's cell may be absent.
    const isExcused = (mention: Mention): boolean =>
      this.made.has(fold(mention.text)) ||
      (this.sought.has(mention) &&
        (this.isListed(mention.text) || (this.inCells.size > 0 && !this.soughtElsewhere.has(mention))));
    const stray = this.tested.find((mention) => mention.text !== "" && !isExcused(mention));
    if (!stray) return;
    if (this.isListed(stray.text))
      throw fault(
        stray.span,
        `Nothing is ever just "${stray.text}": that is only one of several keywords in a cell.`,
        `Write "${stray.text}" in, and then the field.`,
      );
    const near = nearest(
      stray.text,
      [...this.made.values()].flatMap((text) => [text, ...entriesOf(text)]),
    );
    const reason = `Nothing is ever "${stray.text}": that label is written nowhere as a value.`;
    throw fault(
      stray.span,
      reason,
      near ? `Did you mean "${near}"?` : "Check its spelling, or list it among an input's choices.",
    );
  }
}
