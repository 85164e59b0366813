// Type inference by unification, which learns just enough of a program's lists to tell which are tuples.
import { isList, type Value } from "../../../ir/values.js";

export const LONGEST_TUPLE = 4;

/** Stands for all the values that can come to the same place. */
export class ListType {
  /** The one that it was merged into, which then speaks for both. */
  private parent: ListType | undefined;
  private items: ListType | undefined;
  private isList = false;
  private isItem = false;
  /** Whether it is long, changes in length, or is read at a position that is worked out. */
  private varies = false;
  /** Whether it must stay as it is, with all that it holds. */
  private sealed = false;

  static list(): ListType {
    const type = new ListType();
    type.isList = true;
    return type;
  }

  /** A number, a label, a record or a bag. */
  static other(): ListType {
    return new ListType().seal();
  }

  static holding(items: readonly ListType[]): ListType {
    const list = ListType.list();
    for (const item of items) list.item.unify(item);
    return items.length > LONGEST_TUPLE ? list.varied() : list;
  }

  static of(value: Value): ListType {
    return isList(value) ? ListType.holding(value.map((item) => ListType.of(item))) : ListType.other();
  }

  get item(): ListType {
    const { root } = this;
    root.isList = true;
    if (!root.items) {
      root.items = new ListType();
      root.items.isItem = true;
      root.items.sealed = root.sealed;
    }
    return root.items;
  }

  get isTuple(): boolean {
    const { isList, isItem, varies, sealed, items } = this.root;
    return isList && isItem && !varies && !sealed && !items?.root.isList;
  }

  /** Whether it is a tuple, or a list of them. */
  get holdsTuples(): boolean {
    return this.isTuple || Boolean(this.root.items?.isTuple);
  }

  varied(): this {
    this.root.varies = true;
    return this;
  }

  seal(): this {
    for (let type: ListType | undefined = this.root; type && !type.sealed; type = type.items?.root) type.sealed = true;
    return this;
  }

  unify(other: ListType): this {
    const [ours, theirs] = [this.root, other.root];
    if (ours === theirs) return this;
    if (ours.sealed || theirs.sealed) for (const each of [ours, theirs]) each.seal();
    theirs.parent = ours;
    ours.isList ||= theirs.isList;
    ours.isItem ||= theirs.isItem;
    ours.varies ||= theirs.varies;
    if (theirs.items) (ours.items ??= theirs.items).unify(theirs.items);
    return this;
  }

  private get root(): ListType {
    let root: ListType = this.parent ?? this;
    while (root.parent) root = root.parent;
    if (this.parent) this.parent = root;
    return root;
  }
}
