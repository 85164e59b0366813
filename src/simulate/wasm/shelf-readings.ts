// What is asked of a list on shelves.
import { Unfit, v } from "./encode.js";
import { both, checked, compareInts, denied, eitherOf, extremeOf, plusOne, Total } from "./integers.js";
import { LEAST, MOST, type Int, type Lanes, type Mask } from "./lanes.js";
import { entryAt, shelvedTogether, shelvesFor, type AnyList, type Entry, type Shelved } from "./shelves.js";
import { compareSingles, heldSingle, type Single } from "./singles.js";
import { widened, WideTotal, type Wide } from "./wide.js";

export function asFraction(entry: Entry): Single {
  if (entry.is !== "single") throw new Unfit();
  return entry;
}

const fractionAt = (list: Shelved, position: Int): Single => asFraction(list.entry(position));

export function extremeFraction(lanes: Lanes, list: Shelved, which: "min" | "max"): Single {
  const length = checked(lanes, list.length, 1);
  const first = fractionAt(list, lanes.constant(0));
  const [top, bottom] = [lanes.temporary(first.top.code), lanes.temporary(first.bottom.code)];
  const best: Single = { ...first, top: lanes.int(top.get, LEAST, MOST), bottom: lanes.int(bottom.get, 1, MOST) };
  lanes.positions(length, (at) => {
    const item = heldSingle(lanes, fractionAt(list, at));
    const beats = compareSingles(lanes, item, which === "min" ? "<" : ">", best);
    const { get } = lanes.temporary(v.and(beats.code, lanes.active.get));
    top.set(v.bitselect(item.top.code, top.get, get));
    bottom.set(v.bitselect(item.bottom.code, bottom.get, get));
  });
  return best;
}

export function countEntries(lanes: Lanes, list: AnyList, holds: (entry: Entry, position: Int) => Mask): Int {
  const total = new Total(lanes, list.length.high);
  lanes.positions(list.length, (at, inside) => total.count(both(inside, holds(entryAt(lanes, list, at), at))));
  return total.value;
}

export function areEqual(lanes: Lanes, a: Entry, b: Entry): Mask {
  if (a.is === "single" || b.is === "single") return compareSingles(lanes, asFraction(a), "==", asFraction(b));
  const shorter = { ...a, length: extremeOf(lanes, "min", a.length, b.length) };
  const unlike = countEntries(lanes, shorter, (entry, at) =>
    denied(lanes, areEqual(lanes, entry, entryAt(lanes, b, at))),
  );
  return both(compareInts(lanes, a.length, "==", b.length), compareInts(lanes, unlike, "==", lanes.constant(0)));
}

/** Takes out the first item that is equal to each of some others. */
export function shelvesWithout(lanes: Lanes, list: AnyList, others: AnyList): AnyList {
  if (list.length.high === 0) return list;
  const [shelves, copy] = shelvedTogether(lanes, [list]);
  const left = lanes.temporary(copy.length.code);
  const rest = shelves.view(lanes.int(left.get, 0, copy.length.high));
  lanes.positions(others.length, (which) => {
    const [other, found] = [entryAt(lanes, others, which), lanes.temporary(v.zero)];
    lanes.positions(rest.length, (at) => {
      const entry = rest.entry(at);
      if (at.high > 0) lanes.within({ code: found.get }, () => shelves.write(plusOne(lanes, at, -1), entry));
      found.set(v.or(found.get, v.and(lanes.active.get, areEqual(lanes, entry, other).code)));
    });
    left.set(v.add(left.get, found.get));
  });
  return rest;
}

export function sumOfFractions(lanes: Lanes, list: Shelved): Wide {
  const total = new WideTotal(lanes);
  lanes.positions(list.length, (at) => total.add(widened(lanes, fractionAt(list, at))));
  return total.value;
}

/** Lists are ranked by their first items that differ, and then by length. */
function isHigher(lanes: Lanes, a: Entry, b: Entry): Mask {
  if (a.is === "single" || b.is === "single") return compareSingles(lanes, asFraction(a), ">", asFraction(b));
  const [higher, tied] = [lanes.temporary(v.zero), lanes.temporary(lanes.all(-1))];
  lanes.positions(extremeOf(lanes, "min", a.length, b.length), (at) => {
    const [ours, theirs] = [entryAt(lanes, a, at), entryAt(lanes, b, at)];
    lanes.within(lanes.held({ code: v.andNot(tied.get, areEqual(lanes, ours, theirs).code) }), () => {
      const { code } = isHigher(lanes, ours, theirs);
      higher.set(v.or(higher.get, v.and(lanes.active.get, code)));
      tied.set(v.andNot(tied.get, lanes.active.get));
    });
  });
  return eitherOf({ code: higher.get }, both({ code: tied.get }, compareInts(lanes, a.length, ">", b.length)));
}

/** Each item goes to its place, which is the number of those that come before it. */
export function sortedShelves(lanes: Lanes, given: Shelved): Shelved {
  if (given.length.high === 0) return given;
  const shelves = shelvesFor(lanes, given.length.high, [given]);
  const list = { ...given, length: lanes.held(checked(lanes, given.length, 0, shelves.capacity)) };
  lanes.positions(list.length, (at) => {
    const item = list.entry(at);
    const { code, low, high } = countEntries(lanes, list, (other, its) =>
      eitherOf(isHigher(lanes, other, item), both(compareInts(lanes, its, "<", at), areEqual(lanes, other, item))),
    );
    shelves.write(lanes.int(code, low, high - 1), item);
  });
  return shelves.view(list.length);
}
