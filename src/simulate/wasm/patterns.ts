// Matching sets and straights in lanes. Each is one walk down the sorted list.
import { v } from "./encode.js";
import { plusOne } from "./integers.js";
import type { Int, Lanes } from "./lanes.js";
import { forEachItem, scratchFor, sortedList, type ListView } from "./lists.js";
import { asWhole } from "./singles.js";

export function setsOf(lanes: Lanes, list: ListView): ListView {
  const sorted = sortedList(lanes, list);
  const [rows, { code: length, high }] = [scratchFor(lanes, sorted.length), sorted.length];
  const [size, sets] = [lanes.temporary(v.zero), lanes.temporary(v.zero)];
  forEachItem(lanes, sorted, ({ top }, inside, at) => {
    const next = plusOne(lanes, at);
    const goesOn = v.and(v.lt(next.code, length), v.eq(top.code, sorted.at(next)));
    const ends = lanes.temporary(v.andNot(inside.code, goesOn)).get;
    size.set(v.add(size.get, lanes.all(1)));
    // Where no set ends, a zero goes in, and sinks below those that count.
    rows.insert(at, v.and(size.get, ends));
    size.set(v.andNot(size.get, ends));
    sets.set(v.sub(sets.get, ends));
  });
  const items = { low: 1, high: Math.max(1, high), bottom: 1, label: false };
  return rows.view(lanes.int(sets.get, Math.min(1, sorted.length.low), high), items);
}

export function longestRunOf(lanes: Lanes, list: ListView): Int {
  const [sorted, one] = [sortedList(lanes, list), lanes.all(1)];
  const [last, run, longest] = [lanes.temporary(v.zero), lanes.temporary(v.zero), lanes.temporary(v.zero)];
  forEachItem(lanes, sorted, (item, inside) => {
    const { code } = lanes.held(asWhole(lanes, item));
    const gap = lanes.temporary(v.sub(last.get, code)).get;
    // A gap of 0 keeps the run as it is, 1 adds to it, and any other starts a new one.
    run.set(v.max(one, v.and(v.add(run.get, gap), v.ltU(gap, lanes.all(2)))));
    last.set(code);
    longest.set(v.max(longest.get, v.and(run.get, inside.code)));
  });
  return lanes.int(longest.get, Math.min(1, sorted.length.low), sorted.length.high);
}
