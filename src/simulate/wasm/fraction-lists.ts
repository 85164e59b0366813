// Readings of a list of fractions that each have their own bottom.
import { Unfit, v } from "./encode.js";
import { both, checked, compareInts, eitherOf, Total } from "./integers.js";
import { LEAST, MOST, type Int, type Lanes, type Mask } from "./lanes.js";
import { shelvesFor, type Shelved } from "./shelves.js";
import { compareSingles, heldSingle, type Single } from "./singles.js";
import { widened, WideTotal, type Wide } from "./wide.js";

function fractionAt(list: Shelved, position: Int): Single {
  const entry = list.entry(position);
  if (entry.is === "list") throw new Unfit();
  return entry;
}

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

export function countFractions(lanes: Lanes, list: Shelved, holds: (item: Single, position: Int) => Mask): Int {
  const total = new Total(lanes, list.length.high);
  lanes.positions(list.length, (at, inside) => total.count(both(inside, holds(fractionAt(list, at), at))));
  return total.value;
}

export function sumOfFractions(lanes: Lanes, list: Shelved): Wide {
  const total = new WideTotal(lanes);
  lanes.positions(list.length, (at) => total.add(widened(lanes, fractionAt(list, at))));
  return total.value;
}

/** Each goes to its place, which is the number of those that come before it. */
export function sortedFractions(lanes: Lanes, given: Shelved): Shelved {
  const shelves = shelvesFor(lanes, given.length.high, [given]);
  const list = { ...given, length: lanes.held(checked(lanes, given.length, 0, shelves.capacity)) };
  lanes.positions(list.length, (at) => {
    const item = heldSingle(lanes, fractionAt(list, at));
    const { code, low, high } = countFractions(lanes, list, (other, its) =>
      eitherOf(
        compareSingles(lanes, other, ">", item),
        both(compareInts(lanes, its, "<", at), compareSingles(lanes, other, "==", item)),
      ),
    );
    shelves.write(lanes.int(code, low, high - 1), item);
  });
  return shelves.view(list.length);
}
