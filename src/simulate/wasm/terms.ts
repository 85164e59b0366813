// Terms in lanes.
import type { Term, Test } from "../../ir/program.js";
import { isBag, isList, type List } from "../../ir/values.js";
import { isComparison } from "../../math/comparison.js";
import { constantBag, countTokens, looseTokens, type BagView } from "./bags.js";
import { Unfit } from "./encode.js";
import { areEqual, asFraction, countEntries } from "./shelf-readings.js";
import { both, compareInts, denied, eitherOf, extremeOf, select } from "./integers.js";
import { Lanes, type Int, type Mask } from "./lanes.js";
import {
  constantListAmong,
  countItems,
  itemAtPosition,
  joinedItems,
  placeIn,
  scratchFor,
  type ListView,
} from "./lists.js";
import { asSingle, compareOf, heldNumber, pickOf, type Num } from "./numbers.js";
import { writeOperation } from "./operations.js";
import { anyConstantList, entryAt, shelvesFor, type AnyList, type Entry } from "./shelves.js";
import { asWhole, compareSingles, encodingOf, heldSingle, isLabelIn, singleOf, type Single } from "./singles.js";
import { isAnyList, isNumber, Slots, type View } from "./slots.js";
import { isAmong, readTable } from "./tables.js";

/** A list counts as a bag, for whatever takes no heed of order. */
export function asBag(value: View): BagView {
  if (isNumber(value) || value.is === "shelved") throw new Unfit();
  return value.is === "list" ? { is: "deck", tokens: value } : value;
}

export class Terms {
  constructor(
    readonly lanes: Lanes,
    readonly slots: Slots,
  ) {}

  value(term: Term): View {
    const { lanes } = this;
    if (term.op === "slot") return this.slots.read(term.slot);
    if (term.op === "pick") return this.pick(term.args);
    if (term.op !== "value") return writeOperation(this, term);
    const { value } = term;
    if (isList(value)) return anyConstantList(lanes, value);
    return isBag(value) ? constantBag(lanes, value) : singleOf(lanes, value);
  }

  number(term: Term): Num {
    const value = this.value(term);
    if (!isNumber(value)) throw new Unfit();
    return value;
  }

  single(term: Term): Single {
    return asSingle(this.lanes, this.number(term));
  }

  list(term: Term): ListView {
    const value = this.value(term);
    if (value.is !== "list") throw new Unfit();
    return value;
  }

  anyList(term: Term): AnyList {
    const value = this.value(term);
    if (!isAnyList(value)) throw new Unfit();
    return value;
  }

  /** Whatever a list can hold. */
  entry(term: Term): Entry {
    const value = this.value(term);
    if (isAnyList(value)) return value;
    if (!isNumber(value)) throw new Unfit();
    return asSingle(this.lanes, value);
  }

  heldEntry(term: Term): Entry {
    const entry = this.entry(term);
    return entry.is === "single" ? heldSingle(this.lanes, entry) : entry;
  }

  whole(term: Term): Int {
    return asWhole(this.lanes, this.single(term));
  }

  /** A yes/no term as a mask. */
  test(term: Term): Mask {
    const { lanes } = this;
    if (term.op === "not") return denied(lanes, this.test(term.args[0]!));
    if (term.op === "between") return this.between(term.args as [Term, Term, Term]);
    if (term.op === "pick") {
      const test = lanes.held(this.test(term.args[0]));
      const [yes, no] = [test, denied(lanes, test)].map((way, at) =>
        both(
          way,
          lanes.within(way, () => this.test(term.args[at + 1]!)),
        ),
      );
      return eitherOf(yes!, no!);
    }
    if (term.op === "value" || term.op === "slot" || !(term.op === "in" || isComparison(term.op)))
      return compareInts(lanes, this.single(term).top, "!=", lanes.constant(0));
    const [left, right] = term.args as [Term, Term];
    const value = this.value(left);
    if (isNumber(value)) return this.testAgainst(term.op as Test, right)(value);
    if (!isAnyList(value)) throw new Unfit();
    const other = this.anyList(right);
    if (term.op === "in")
      return compareInts(
        lanes,
        countEntries(lanes, other, (entry) => areEqual(lanes, value, entry)),
        ">",
        lanes.constant(0),
      );
    const equal = areEqual(lanes, value, other);
    return term.op === "==" ? equal : denied(lanes, equal);
  }

  /** Works a test's target out once, and gives a way to put any number of items to it. */
  testAgainst(test: Test, target: Term): (item: Num) => Mask {
    const { lanes } = this;
    if (test !== "in") {
      const other = heldNumber(lanes, this.number(target));
      return (item) => compareOf(lanes, item, test, other);
    }
    const among = this.value(target);
    const known = target.op === "value" && isList(target.value) ? target.value : undefined;
    return (given) => {
      const item = asSingle(lanes, given);
      if (known && item.bottom.high === 1) return isAmong(lanes, item, known);
      const sought = heldSingle(lanes, item);
      const count = this.count(among, (other) => compareSingles(lanes, other, "==", sought));
      return compareInts(lanes, count, ">", lanes.constant(0));
    };
  }

  /** How many items of a list, or tokens of a bag, pass a test. */
  count(among: View, holds: (item: Single) => Mask): Int {
    const { lanes } = this;
    return among.is === "shelved"
      ? countEntries(lanes, among, (entry) => holds(asFraction(entry)))
      : countTokens(lanes, asBag(among), holds);
  }

  bag(term: Term): BagView {
    return asBag(this.value(term));
  }

  private between([value, from, to]: readonly [Term, Term, Term]): Mask {
    const { lanes } = this;
    const item = heldSingle(lanes, this.single(value));
    const number = item.label ? item.top : lanes.held(asWhole(lanes, item));
    const inside = both(
      compareInts(lanes, number, ">=", this.whole(from)),
      compareInts(lanes, number, "<=", this.whole(to)),
    );
    return both(denied(lanes, isLabelIn(lanes, item)), inside);
  }

  pairs(ours: ListView, test: Test, theirs: ListView): Int {
    const { lanes } = this;
    if (test === "in") throw new Unfit();
    const shorter = { ...ours, length: extremeOf(lanes, "min", ours.length, theirs.length) };
    return countItems(lanes, shorter, (item, at) =>
      compareSingles(lanes, item, test, itemAtPosition(lanes, theirs, at)),
    );
  }

  private pick([condition, first, second]: readonly [Term, Term, Term]): View {
    const { lanes } = this;
    const test = lanes.held(this.test(condition));
    if (test.known !== undefined) return this.value(test.known ? first : second);
    const ways = [test, denied(lanes, test)] as const;
    const [yes, no] = [lanes.within(ways[0], () => this.value(first)), lanes.within(ways[1], () => this.value(second))];
    if (isNumber(yes) && isNumber(no)) return pickOf(lanes, test, yes, no);
    if (isNumber(yes) || isNumber(no)) throw new Unfit();
    const lists = [yes, no].map((side, way) =>
      isAnyList(side) ? side : lanes.within(ways[way]!, () => looseTokens(lanes, side)),
    );
    const length = lanes.held(select(lanes, test, lists[0]!.length, lists[1]!.length));
    if (!lists.every((list) => list.is === "list")) {
      const shelves = shelvesFor(lanes, length.high, lists);
      lists.forEach((list, way) => lanes.within(ways[way]!, () => shelves.copy(list, lanes.constant(0))));
      return shelves.view(length);
    }
    const [items, rows] = [joinedItems(lists.map((list) => list.items)), scratchFor(lanes, length)];
    lists.forEach((list, way) => lanes.within(ways[way]!, () => rows.copy(list, items, lanes.constant(0))));
    const picked = rows.view(length, items);
    return yes.is === "list" ? picked : { is: "deck", tokens: picked };
  }

  /** One of some constants, which `find` picks by giving the number that stands for it. */
  among(values: List, find: (numbers: readonly number[]) => Int): View {
    const { lanes } = this;
    if (values.length > 0 && values.every(isList))
      return constantListAmong(lanes, values, find(values.map((_, at) => at)));
    const { tops, bottom, label } = encodingOf(values);
    return { is: "single", top: find(tops), bottom: lanes.constant(bottom), label };
  }

  item([list, position]: readonly Term[], inRange?: boolean): View {
    const { lanes } = this;
    const [known, at] = [list!.op === "value" && isList(list!.value) ? list!.value : undefined, this.single(position!)];
    if (known)
      return this.among(known, (numbers) =>
        readTable(lanes, placeIn(lanes, lanes.constant(known.length), at, inRange), numbers),
      );
    const view = this.anyList(list!);
    return entryAt(lanes, view, placeIn(lanes, view.length, at, inRange));
  }
}
