// Takes items out of some lists in place. The fields of a list of records lose the same items, and so are done together.
import { i32, v, type Bytes } from "./encode.js";
import type { Int, Lanes } from "./lanes.js";
import { Rows, type ListView } from "./lists.js";
import type { Shelves } from "./shelves.js";

/** Closes the gap wherever a flag is not set, and gives the length that is left. */
export function closeGaps(lanes: Lanes, stores: readonly (Rows | Shelves)[], flags: ListView): Int {
  const given = lanes.held(flags.length);
  const most = Math.min(given.high, ...stores.map(({ capacity }) => capacity));
  const length = lanes.temporary(given.code);
  const placeOf = (at: Bytes): Int => ({ code: v.splat(at), low: 0, high: most, uniform: at });
  const moveDown = (store: Rows | Shelves, here: Int, next: Int, drops: Bytes): void => {
    if (store instanceof Rows) return store.overwrite(here, v.bitselect(store.read(next), store.read(here), drops));
    // Past a list's end a shelf may claim any length, so only the lanes that have another item take part.
    const moves = lanes.held({ code: v.and(drops, v.gt(length.get, here.code)) });
    lanes.within(moves, () => store.write(here, store.read(next)));
  };
  // From the last down, so that the places still to be looked at stay as they were.
  const gap = lanes.scalar(i32.of(most));
  if (most > 0)
    lanes.loop((again) => {
      gap.set(i32.sub(gap.get, i32.of(1)));
      const had = v.and(lanes.active.get, v.gt(given.code, v.splat(gap.get)));
      const drops = lanes.temporary(v.and(had, v.eq(flags.at(placeOf(gap.get)), v.zero))).get;
      lanes.when(v.any(drops), () => {
        length.set(v.add(length.get, drops));
        const at = lanes.scalar(gap.get);
        lanes.loop((onward) => {
          const [here, next] = [placeOf(at.get), placeOf(i32.add(at.get, i32.of(1)))];
          for (const store of stores) moveDown(store, here, next, drops);
          at.set(next.uniform!);
          onward(i32.lt(at.get, i32.of(most - 1)));
        });
      });
      again(gap.get);
    });
  return lanes.int(length.get, 0, most);
}
