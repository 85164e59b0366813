// Rolls in lanes. Each lane throws its dice in the order that `throwDice` does, so that the general path can take over.
import { isFixedDie, isSoundDie } from "../../ir/dice.js";
import type { Again, Roll } from "../../ir/program.js";
import type { List } from "../../ir/values.js";
import { ITEMS_PER_STEP } from "../../source/limits.js";
import { inPoolOrder } from "../throws.js";
import { i32, ORIGIN, Unfit, v, type Bytes } from "./encode.js";
import {
  both,
  checked,
  compareInts,
  eitherOf,
  extremeOf,
  minus,
  oneIf,
  plus,
  plusOne,
  select,
  Total,
} from "./integers.js";
import { isConstant, Lanes, LEAST, MOST, type Int, type Mask } from "./lanes.js";
import {
  countItems,
  itemAtPosition,
  LARGEST_CAPACITY,
  Rows,
  sumOfItems,
  USUAL_CAPACITY,
  type Items,
  type ListView,
} from "./lists.js";
import { MESSAGES } from "./memory.js";
import { Random } from "./random.js";
import { asNumber, asWhole, encodingOf, heldSingle, whole, type Single } from "./singles.js";
import { readTable } from "./tables.js";
import { Terms } from "./terms.js";

interface Die {
  readonly sides: Int;
  readonly items: Items;
  /** The die that stands, given its first throw. */
  readonly from: (thrown: Int) => Int;
  /** Has `take` called for each die that one adds, in the lanes where it does. */
  readonly adding?: (face: Int, take: (added: Int) => void) => void;
  /** Where the dice are ranked by their place in pool order and not by value: the value at a rank. */
  readonly atRank?: (rank: Int) => Int;
}

function dieOf(lanes: Lanes, random: Random, terms: Terms, roll: Roll): Die {
  const { reroll, explode, adds, keep, read } = roll;
  const die = terms.value(roll.die);
  if (die.is !== "single" && die.is !== "list") throw new Unfit();
  const sides = lanes.held(
    checked(lanes, die.is === "list" ? die.length : asWhole(lanes, die), explode && die.is === "single" ? 2 : 1),
  );
  const plain = die.is === "list" ? die.items : { low: 1, high: sides.high, bottom: 1, label: false };
  const repeats = [reroll, adds].filter((again): again is Again => again?.once === false);
  const mayNotEnd =
    die.is === "list" ? explode || repeats.length > 0 : explode ? reroll !== undefined : repeats.length > 1;
  const ranked =
    explode ||
    adds !== undefined ||
    keep !== undefined ||
    read === "sum" ||
    (typeof read === "object" && !["==", "!=", "in"].includes(read.test));
  if ((isFixedDie(roll) ? !isSoundDie(roll) : mayNotEnd) || (plain.label && (ranked || reroll))) throw new Unfit();

  const faceOf = (thrown: Int): Int => {
    lanes.tell(MESSAGES.thrown, thrown.code);
    return die.is === "list" ? itemAtPosition(lanes, die, thrown).top : plusOne(lanes, thrown);
  };
  if (plain.label && read === "pool") {
    if (roll.die.op !== "value") throw new Unfit();
    const faces = roll.die.value as List;
    const order = inPoolOrder([...new Set(faces)], { faces }).toReversed();
    const from = (thrown: Int): Int => (
      faceOf(thrown),
      readTable(
        lanes,
        thrown,
        faces.map((face) => order.indexOf(face)),
      )
    );
    return { sides, items: plain, from, atRank: (rank) => readTable(lanes, rank, encodingOf(order).tops) };
  }
  const testOf = ({ test, target, once }: Again): ((face: Int) => Mask) => {
    const against = terms.testAgainst(test, target);
    const holds = (top: Int): Mask =>
      against({ is: "single", top, bottom: lanes.constant(plain.bottom), label: false });
    // A plain die can go on for ever only if both its lowest and its highest face do.
    if (!once && !isFixedDie(roll)) lanes.bailIf(both(holds(lanes.constant(1)), holds(sides)));
    return holds;
  };
  const again = reroll && testOf(reroll);
  /** Goes on throwing in the lanes for which `more` holds of the last face. */
  const throwWhile = (first: Int, more: (face: Int) => Mask, next: () => Int, once: boolean): Int => {
    const face = lanes.temporary(first.code);
    const last = lanes.int(face.get, plain.low, plain.high);
    const throwAgain = (): void => face.set(v.bitselect(next().code, face.get, lanes.active.get));
    lanes.within(more(last), () => {
      if (once) return throwAgain();
      lanes.block((leave) =>
        lanes.loop((round) => {
          leave(lanes.none);
          throwAgain();
          lanes.active.set(v.and(lanes.active.get, more(last).code));
          round();
        }),
      );
    });
    return last;
  };
  const rerolled = (thrown: Int): Int => {
    if (!again) return faceOf(thrown);
    return throwWhile(faceOf(thrown), again, () => faceOf(random.below(sides)), reroll.once);
  };
  if (adds && explode) throw new Unfit();
  const more = adds && testOf(adds);
  const adding: Die["adding"] =
    more &&
    ((face, take) => {
      const next = (): Int => {
        const added = lanes.held(rerolled(random.below(sides)));
        take(added);
        return added;
      };
      throwWhile(face, more, next, adds.once);
    });
  if (!explode) return { sides, items: plain, from: rerolled, adding };
  const top = die.is === "list" ? lanes.constant(plain.high) : sides;
  const from = (thrown: Int): Int => {
    const total = new Total(lanes, MOST);
    const added = (face: Int): Int => (total.add(face, { code: lanes.active.get }), face);
    const next = (first: Int): Int => added(lanes.held(rerolled(first)));
    throwWhile(
      next(thrown),
      (face) => compareInts(lanes, face, "==", top),
      () => next(random.below(sides)),
      false,
    );
    return total.value;
  };
  return { sides, from, items: { ...plain, low: plain.low < 0 ? LEAST : 0, high: MOST } };
}

function forEachDie(
  lanes: Lanes,
  random: Random,
  die: Die,
  count: Int,
  work: (face: Int, inside: Mask, at: Int) => void,
): void {
  const most = Random.diceAtOnce(die.sides);
  const atOnce = Math.min(most, Math.max(1, count.high));
  const some = (first: Int, inside: Mask): void => {
    const wanted = isConstant(first) ? Math.min(atOnce, count.high - first.low) : atOnce;
    random.several(die.sides, wanted).forEach((thrown, later) => {
      const at =
        later === 0
          ? first
          : {
              ...lanes.int(v.addSat(first.code, lanes.all(later)), first.low + later, first.high + later),
              uniform: i32.add(first.uniform!, i32.of(later)),
            };
      const has = later === 0 ? inside : lanes.held(compareInts(lanes, count, ">", at));
      lanes.within(has, () => {
        if (!die.adding) return work(die.from(thrown), has, at);
        const [face, take] = [
          lanes.held(die.from(thrown)),
          (each: Int): void => work(each, { code: lanes.active.get }, at),
        ];
        take(face);
        die.adding(face, take);
      });
    });
    if (count.high >= ITEMS_PER_STEP) lanes.countTurn();
  };
  lanes.positions(count, some, atOnce);
}

/** How many dice there are, and their faces from the highest down. */
type Ranked = readonly [count: Int, rows: Rows];

function rankedDice(lanes: Lanes, random: Random, die: Die, wanted: Int): Ranked {
  const most = wanted.high > LARGEST_CAPACITY ? Math.max(wanted.low, USUAL_CAPACITY) : wanted.high;
  const [count, rows] = [checked(lanes, wanted, 0, most), new Rows(lanes, most + Random.diceAtOnce(die.sides))];
  forEachDie(lanes, random, die, count, (face, inside, at) =>
    rows.insert(at, select(lanes, inside, face, lanes.constant(LEAST)).code),
  );
  return [count, rows];
}

/** Each throw in any lane takes a row, so that all the lanes can be sorted together. */
function rankedWithAdded(lanes: Lanes, random: Random, die: Die, wanted: Int): Ranked {
  const [rows, used, count] = [new Rows(lanes, USUAL_CAPACITY), lanes.scalar(ORIGIN), new Total(lanes, USUAL_CAPACITY)];
  forEachDie(lanes, random, die, wanted, (face, inside) => {
    lanes.bail(i32.ge(used.get, i32.of(USUAL_CAPACITY)));
    const at = lanes.int(v.splat(used.get), 0, USUAL_CAPACITY - 1, used.get);
    rows.insert(at, select(lanes, inside, face, lanes.constant(LEAST)).code);
    used.set(i32.add(used.get, i32.of(1)));
    count.count(inside);
  });
  return [count.value, rows];
}

export function writeLaneRoll(lanes: Lanes, random: Random, terms: Terms, roll: Roll): Single | ListView {
  const { read, keep } = roll;
  const die = dieOf(lanes, random, terms, roll);
  const single = (top: Int, label = die.items.label): Single => ({
    is: "single",
    top,
    bottom: lanes.constant(die.items.bottom),
    label,
  });
  if (read === "face") return single(die.from(random.below(die.sides)));
  const wanted = lanes.held(checked(lanes, terms.whole(roll.count), 0));
  if (wanted.low > MOST) throw new Unfit();
  const meets = typeof read === "object" ? terms.testAgainst(read.test, read.target) : undefined;
  if (read !== "pool" && !keep) {
    const total = new Total(lanes, die.adding ? MOST : wanted.high);
    forEachDie(lanes, random, die, wanted, (face, inside) => {
      if (!meets) total.add(face, inside);
      // Added dice have no bound, so their count must be checked.
      else if (die.adding) total.add(oneIf(lanes, meets(single(face))), inside);
      else total.count(both(inside, meets(single(face))));
    });
    return meets ? whole(lanes, total.value) : single(total.value);
  }
  const [count, rows] = (die.adding ? rankedWithAdded : rankedDice)(lanes, random, die, wanted);
  const named = keep ? lanes.held(extremeOf(lanes, "min", count, checked(lanes, terms.whole(keep.count), 0))) : count;
  const kept = keep?.how.startsWith("d")
    ? lanes.held(extremeOf(lanes, "max", minus(lanes, count, named), lanes.constant(0)))
    : named;
  const skipped =
    keep?.how === "kl" || keep?.how === "dh"
      ? lanes.held(extremeOf(lanes, "max", minus(lanes, count, kept), lanes.constant(0)))
      : undefined;
  const at = (position: Int): Bytes => {
    const stored = rows.read(skipped ? plus(lanes, position, skipped) : position);
    return die.atRank?.(lanes.int(stored, 0, die.sides.high)).code ?? stored;
  };
  const pool: ListView = { is: "list", length: kept, items: die.items, at };
  return read === "pool" ? pool : meets ? whole(lanes, countItems(lanes, pool, meets)) : sumOfItems(lanes, pool);
}

export function writeLaneFlip(lanes: Lanes, random: Random, chance: Single): Single {
  const { top, bottom } = heldSingle(lanes, asNumber(lanes, chance));
  lanes.bailIf(eitherOf(compareInts(lanes, top, "<", lanes.constant(0)), compareInts(lanes, top, ">", bottom)));
  const heads = lanes.held(oneIf(lanes, compareInts(lanes, random.below(bottom), "<", top)));
  lanes.tell(MESSAGES.thrown, heads.code);
  return whole(lanes, heads);
}
