import { uncovered } from "../../math/band.js";
import { holdsFor, type Comparison } from "../../math/comparison.js";
import { LIMITS } from "../../source/limits.js";
import type { Apply, Lookup, Roll, Test } from "../program.js";
import { ROW } from "../records.js";
import {
  allWhole,
  ANYTHING,
  boundsOfValue,
  either,
  holding,
  itemOf,
  LARGEST,
  NOTHING,
  numbers,
  within,
  YES_OR_NO,
  type Bounds,
} from "./bounds.js";

/** The bounds of a result, and whether working it out is sure not to fault. */
export interface Inferred {
  readonly bounds: Bounds;
  readonly safe: boolean;
}

const isEmpty = (bounds: Bounds): boolean => bounds.low > bounds.high;

/** A sum or product: safe where it is whole and cannot pass 2^53. */
function reckoned(low: number, high: number, ...args: Bounds[]): Inferred {
  const fraction = args.some((arg) => arg.fraction);
  // A result that always overflows keeps the limit as its bounds: empty ones would pass for small.
  const capped = (end: number): number => Math.max(-LARGEST, Math.min(end, LARGEST)) + 0;
  const bounds = args.some(isEmpty) ? NOTHING : numbers(capped(low), capped(high), fraction);
  return { bounds, safe: args.every(allWhole) && !(low < -LARGEST || high > LARGEST) };
}

function product(a: Bounds, b: Bounds): Inferred {
  const corners = [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high];
  return reckoned(Math.min(...corners), Math.max(...corners), a, b);
}

function quotient(a: Bounds, b: Bounds): Inferred {
  const safe = allWhole(a) && allWhole(b) && (b.low > 0 || b.high < 0);
  if (b.fraction && b.low < 1 && b.high > -1) return { bounds: numbers(-LARGEST, LARGEST, true), safe };
  const divisors = [b.low, b.high, -1, 1].filter((divisor) => divisor !== 0 && divisor >= b.low && divisor <= b.high);
  const corners = divisors.flatMap((divisor) => [a.low / divisor, a.high / divisor]);
  return { bounds: numbers(Math.floor(Math.min(...corners)) + 0, Math.ceil(Math.max(...corners)) + 0, true), safe };
}

const ranks = (test: Test | undefined): boolean => test !== "==" && test !== "!=" && test !== "in";
const comparable = (test: Test | undefined, a: Bounds, b: Bounds): boolean => !ranks(test) || (!a.label && !b.label);

function lookedUp({ bands, labels, clamp }: Lookup, roll: Bounds): Inferred {
  const results = [...bands.map((band) => band.result), ...labels.map(([, result]) => result)];
  const ends =
    clamp && bands.length > 0 ? { from: bands[0]!.from, to: bands.at(-1)!.to } : { from: -Infinity, to: Infinity };
  const span = { from: Math.max(roll.low, ends.from), to: Math.min(roll.high, ends.to) };
  const numbersSafe = !roll.fraction && (span.from > span.to || uncovered([span], bands).length === 0);
  const hasRow = (value: number): boolean => Number.isInteger(value) || labels.some(([label]) => label === value);
  const labelsSafe = !roll.label || (roll.few?.every(hasRow) ?? false);
  return { bounds: results.map(boundsOfValue).reduce(either, NOTHING), safe: numbersSafe && labelsSafe };
}

const totalOf = (item: Bounds, count: Bounds): Inferred =>
  isEmpty(item) ? { bounds: numbers(0, 0), safe: !item.label } : product(item, count);

/** A comparison of numbers, which comes out one way where their spans do not meet. */
function compared(test: Comparison, a: Bounds, b: Bounds): Bounds {
  const apart = a.high < b.low ? -1 : a.low > b.high ? 1 : 0;
  const touching = a.high === b.low ? -1 : a.low === b.high ? 1 : 0;
  const orders = apart ? [apart] : touching ? [touching, 0] : [-1, 0, 1];
  const answers = orders.map((order) => Number(holdsFor(test, order)));
  const numeric = [a, b].every((side) => !side.label && !side.item && !isEmpty(side));
  return numeric ? numbers(Math.min(...answers), Math.max(...answers)) : YES_OR_NO;
}

/** Applies a change to the single values of some bounds, however deep in lists they lie. */
function eachSingle(bounds: Bounds, change: (single: Bounds) => Bounds): Bounds {
  if (bounds === ANYTHING) return bounds;
  const single = isEmpty(bounds) && !bounds.label ? NOTHING : change({ ...bounds, item: undefined, length: 0 });
  return bounds.item ? either(single, holding(eachSingle(bounds.item, change), bounds.length)) : single;
}

function ofField(id: number, records: Bounds, column: Bounds): Bounds {
  return eachSingle(records, (record) => {
    if (id === ROW) return { ...record, held: undefined };
    const [onSheet, { held = NOTHING }] = [itemOf(column), record];
    if (held === ANYTHING) return held;
    // The other fields are in `held` too, but one of another shape is not this one.
    const own = onSheet.item ? holding(itemOf(held), held.length) : { ...held, item: undefined, length: 0 };
    const opened = (inner: Bounds): Bounds => (inner.held ? { ...inner, held: either(inner.held, held) } : inner);
    return either(onSheet, eachSingle(own, opened));
  });
}

/**
 * Records nest only as deep as their kinds, but bounds that go round a loop would nest for ever. So what an inner record
 * holds is kept beside it, and `ofField` gives it back.
 */
function unnested(bounds: Bounds): Bounds {
  let all = eachSingle(bounds, (single) => (single.held ? { ...single, held: NOTHING } : single));
  for (let level: Bounds | undefined = bounds; level; level = level.item)
    if (level.held) all = either(all, unnested(level.held));
  return all;
}

const DEEPEST_LIST = 16;

/** Fields share their bounds, so a list put into a list of lists seems a level deeper each time round a loop. */
function noDeeper(bounds: Bounds, levels: number): Bounds {
  return levels === 0 || bounds === ANYTHING
    ? ANYTHING
    : bounds.item
      ? { ...bounds, item: noDeeper(bounds.item, levels - 1) }
      : bounds;
}

function withHeld(records: Bounds, values: readonly Bounds[]): Bounds {
  return eachSingle(records, (record) => {
    const held = noDeeper(unnested(values.reduce(either, record.held ?? NOTHING)), DEEPEST_LIST);
    return { ...record, fraction: true, few: undefined, held };
  });
}

/** What lies as deep in some bounds as the single values of others do. */
const asDeepAs = (rows: Bounds, part: Bounds): Bounds =>
  rows === ANYTHING
    ? rows
    : rows.item
      ? either(isEmpty(rows) ? NOTHING : part, asDeepAs(rows.item, itemOf(part)))
      : part;

export function inferDraw(bag: Bounds, count: Bounds | undefined): Bounds {
  return count ? holding(itemOf(bag), Math.min(LIMITS.items, Math.max(0, count.high))) : itemOf(bag);
}

export function infer(term: Apply, args: readonly Bounds[]): Inferred {
  const [a = NOTHING, b = NOTHING, c = NOTHING] = args;
  const noLabels = args.every((arg) => !arg.label);
  const fraction = args.some((arg) => arg.fraction);
  switch (term.op) {
    case "+":
      return reckoned(a.low + b.low, a.high + b.high, a, b);
    case "-":
      return reckoned(a.low - b.high, a.high - b.low, a, b);
    case "*":
      return product(a, b);
    case "/":
      return quotient(a, b);
    case "mod":
      return { bounds: numbers(Math.min(0, b.low), Math.max(0, b.high), fraction), safe: quotient(a, b).safe };
    case "floor":
    case "ceil":
    case "round":
      return { bounds: numbers(a.low, a.high), safe: noLabels };
    case "abs":
      return { bounds: numbers(Math.max(0, a.low, -a.high), Math.max(-a.low, a.high) + 0, fraction), safe: noLabels };
    case "min":
      return { bounds: numbers(Math.min(a.low, b.low), Math.min(a.high, b.high), fraction), safe: noLabels };
    case "max":
      return { bounds: numbers(Math.max(a.low, b.low), Math.max(a.high, b.high), fraction), safe: noLabels };
    case "clamp":
      return { bounds: numbers(b.low, c.high, fraction), safe: noLabels && b.high <= c.low };
    case "<":
    case "<=":
    case ">":
    case ">=":
      return { bounds: compared(term.op, a, b), safe: noLabels };
    case "==":
    case "!=":
      return { bounds: compared(term.op, a, b), safe: true };
    case "in":
    case "not":
      return { bounds: YES_OR_NO, safe: true };
    case "between":
      return { bounds: YES_OR_NO, safe: !a.fraction };
    case "number":
      return { bounds: a.label ? numbers(a.low, a.high, fraction) : a, safe: noLabels };
    case "whole":
      return { bounds: numbers(a.low, a.high), safe: allWhole(a) };
    case "times":
      return { bounds: numbers(Math.max(0, a.low), a.high), safe: within(a, 0, LARGEST) };
    case "reached":
      return { bounds: a, safe: a.low > 0 };
    case "length":
      return { bounds: a, safe: a.high <= LIMITS.items };
    case "unpack":
      return { bounds: a, safe: false };
    case "lookup":
      return lookedUp(term.lookup!, a);
    case "odds":
      return { bounds: numbers(0, b.length - 1), safe: false };
    case "list":
      return { bounds: holding(args.reduce(either, NOTHING), args.length), safe: true };
    case "range": {
      const items = numbers(Math.min(a.low, b.low), Math.max(a.high, b.high), fraction);
      const length = c.fraction ? LIMITS.items : Math.min(LIMITS.items, Math.max(0, items.high - items.low + 1));
      return { bounds: holding(items, length), safe: false };
    }
    case "item":
    case "least":
    case "greatest": {
      const known = term.inRange ?? (term.op === "item" && term.args[0]!.op === "value" && within(b, 1, a.length));
      return { bounds: itemOf(a), safe: known };
    }
    case "withItem":
      return { bounds: holding(either(itemOf(a), c), a.length), safe: term.inRange ?? false };
    case "join": {
      const length = a.length + b.length;
      return {
        bounds: holding(either(itemOf(a), itemOf(b)), Math.min(length, LIMITS.items)),
        safe: length <= LIMITS.items,
      };
    }
    case "policy":
      return { bounds: numbers(1, term.policy!.most), safe: true };
    case "parameter":
      return { bounds: numbers(term.parameter!.low, term.parameter!.high), safe: true };
    case "masked":
      return { bounds: ANYTHING, safe: true };
    case "sure":
      return { bounds: numbers(1, 1), safe: false };
    case "only":
      return { bounds: c, safe: false };
    case "field":
      return { bounds: ofField(term.fields![0]!, a, b), safe: true };
    case "withField":
      return { bounds: withHeld(a, [c]), safe: true };
    case "assemble":
      return {
        bounds: withHeld(
          a,
          args.filter((_, at) => at > 0 && at % 2 === 0).map((part) => asDeepAs(a, part)),
        ),
        safe: true,
      };
    case "len":
    case "countOf":
      return { bounds: numbers(0, a.length), safe: true };
    case "sum":
      return totalOf(itemOf(a), numbers(0, a.length));
    case "sets":
      return { bounds: holding(numbers(1, a.length), a.length), safe: true };
    case "longestRun":
      return { bounds: numbers(0, a.length), safe: allWhole(itemOf(a)) };
    case "sorted":
    case "without":
    case "kept":
    case "butLast":
    case "bagOf":
      return { bounds: a, safe: true };
    case "tokens":
      return { bounds: a, safe: a.length <= LIMITS.items };
    case "count":
      return { bounds: numbers(0, a.length), safe: comparable(term.test, itemOf(a), b) };
    case "pairs":
      return { bounds: numbers(0, Math.min(a.length, b.length)), safe: comparable(term.test, itemOf(a), itemOf(b)) };
    case "bag": {
      const [tokens, counts] = [args.filter((_, at) => at % 2 === 0), args.filter((_, at) => at % 2 === 1)];
      const size = counts.reduce((sum, count) => sum + Math.max(0, count.high), 0);
      const safe = size <= LIMITS.tokens && counts.every((count) => within(count, 0, LIMITS.tokens));
      return { bounds: holding(tokens.reduce(either, NOTHING), Math.min(size, LARGEST)), safe };
    }
    case "withCount":
      return {
        bounds: holding(either(itemOf(a), b), Math.min(LARGEST, a.length + Math.max(0, c.high))),
        safe: within(c, 0, LIMITS.tokens),
      };
  }
}

/** `args` are the bounds of `rollTerms`. No exploding die is ever thrown as often as the default `throws`. */
export function inferRoll(
  roll: Roll,
  [count = NOTHING, die = NOTHING, , , keep = NOTHING, target = NOTHING]: readonly Bounds[],
  throws = 1e9,
): Inferred {
  const plain = die.item ?? numbers(1, Math.min(die.high, LIMITS.sides));
  const reach = roll.explode ? product(plain, numbers(1, throws)).bounds : plain;
  const thrown = Math.max(0, Math.min(count.high, LIMITS.dice));
  const most = roll.adds ? Math.min(thrown * (roll.adds.once ? 2 : throws), throws * LIMITS.dice) : thrown;
  const dice = numbers(roll.keep ? 0 : Math.min(most, Math.max(0, count.low)), most);
  const sound =
    within(count, 0, LIMITS.dice) &&
    within(keep, 0, LARGEST) &&
    (die.item ? roll.die.op === "value" && die.length > 0 : within(die, 1, LIMITS.sides)) &&
    (roll.read === "face" || roll.read === "pool" || !plain.label) &&
    !(roll.keep && plain.label) &&
    !roll.reroll &&
    !roll.adds &&
    !roll.explode;
  if (roll.read === "face") return { bounds: reach, safe: sound };
  if (roll.read === "pool") return { bounds: holding(reach, Math.min(most, LIMITS.items)), safe: sound };
  if (roll.read !== "sum")
    return { bounds: numbers(0, most), safe: sound && comparable(roll.read.test, plain, target) };
  const total = totalOf(reach, dice);
  return { bounds: total.bounds, safe: sound && total.safe };
}
