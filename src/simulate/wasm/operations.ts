// Each operation of the program, as the lanes work it out.
import { constant, type Apply, type Term } from "../../ir/program.js";
import { ROW } from "../../ir/records.js";
import { compareNumbers, inOrder, type List, type Value } from "../../ir/values.js";
import { countOfToken, kindsOf, orderedTokens, sizeOfBag, withCountOf, type Counts } from "./bags.js";
import { Unfit, type Bytes } from "./encode.js";
import { extremeFraction, shelvesWithout, sortedShelves, sumOfFractions } from "./shelf-readings.js";
import { checked, denied, extremeOf, minus, oneIf, plus, plusOne, select } from "./integers.js";
import type { Int, Mask } from "./lanes.js";
import {
  concatenated,
  constantItems,
  extremeItem,
  itemAtPosition,
  itemsOfSingle,
  joinedItems,
  listWithout,
  placeIn,
  sortedList,
  sumOfItems,
  type ListView,
} from "./lists.js";
import {
  compareOf,
  extremeNumber,
  heldNumber,
  productOf,
  quotientOf,
  roundedOf,
  sizeOf,
  sumOf,
  type Num,
} from "./numbers.js";
import { longestRunOf, setsOf } from "./patterns.js";
import { listOfEntries, only, shelvedTogether, type AnyList } from "./shelves.js";
import {
  asNumber,
  combined,
  encodingOf,
  heldSingle,
  product,
  reciprocal,
  remainderOf,
  roundedSingle,
  singleOf,
  storedAs,
  whole,
  type Single,
} from "./singles.js";
import { isAnyList, type View } from "./slots.js";
import { lookUpIn, piecesOf, readPieces } from "./tables.js";
import { asBag, type Terms } from "./terms.js";

function range(terms: Terms, [from, to, step]: readonly Term[]): ListView {
  const { lanes } = terms;
  const [start, end, stride] = [from, to, step].map((term) =>
    heldSingle(lanes, asNumber(lanes, terms.single(term!))),
  ) as [Single, Single, Single];
  const steps = roundedSingle(
    lanes,
    product(lanes, combined(lanes, end, start, minus), reciprocal(lanes, stride)),
    "floor",
  );
  const length = lanes.held(extremeOf(lanes, "max", plusOne(lanes, steps.top), lanes.constant(0)));
  const items = joinedItems([start, end, stride].map(itemsOfSingle));
  const at = (position: Int): Bytes =>
    storedAs(lanes, combined(lanes, start, product(lanes, stride, whole(lanes, position)), plus), items.bottom, false)
      .code;
  return { is: "list", length, items, at };
}

function odds(terms: Terms, ratio: Num, columns: Term): Int {
  const { lanes } = terms;
  if (columns.op !== "value") throw new Unfit();
  // Of two columns with the same odds the first is taken, so it must be met last.
  const rising = [...(columns.value as List).entries()].sort(([a, x], [b, y]) => compareNumbers(x, y) || b - a);
  const reaches = (odds: Value): Mask => compareOf(lanes, ratio, ">=", singleOf(lanes, odds));
  return checked(
    lanes,
    rising.reduce((sofar, [at, odds]) => select(lanes, reaches(odds), lanes.constant(at), sofar), lanes.constant(-1)),
    0,
  );
}

function counted(terms: Terms, args: readonly Term[]): Counts {
  const { lanes } = terms;
  const tokens = args.flatMap((arg, at) => (at % 2 === 0 && arg.op === "value" ? [arg.value as number] : []));
  if (2 * tokens.length < args.length || new Set(tokens).size < tokens.length || encodingOf(tokens).bottom > 1)
    throw new Unfit();
  const kinds = tokens.toSorted(inOrder);
  return {
    is: "counts",
    kinds,
    counts: kinds.map((kind) => lanes.held(checked(lanes, terms.whole(args[2 * tokens.indexOf(kind) + 1]!), 0))),
  };
}

function withItem(terms: Terms, { args: [from, position, to], inRange }: Apply): AnyList {
  const [{ lanes }, item, old] = [terms, terms.heldEntry(to!), terms.anyList(from!)];
  const [added, placeOf] = [
    only(lanes, item),
    ({ length }: AnyList): Int => placeIn(lanes, length, terms.single(position!), inRange),
  ];
  if (old.is === "list" && added.is === "list") {
    const [rows, list] = concatenated(lanes, [old], [added.items]);
    rows.write(placeOf(list), storedAs(lanes, item as Single, list.items.bottom, list.items.label).code);
    return list;
  }
  const [shelves, list] = shelvedTogether(lanes, [old], [added]);
  shelves.write(placeOf(list), item);
  return list;
}

export function writeOperation(terms: Terms, term: Apply): View {
  const [{ lanes }, { op, args }] = [terms, term];
  const [a, b, c] = args as [Term, Term, Term];
  const [single, int] = [(arg: Term): Single => terms.single(arg), (top: Int): Single => whole(lanes, top)];
  const number = (arg: Term): Num => terms.number(arg);
  switch (op) {
    case "parameter":
      return int(lanes.parameter(term.parameter!));
    case "==":
    case "!=":
    case "<":
    case "<=":
    case ">":
    case ">=":
    case "in":
    case "between":
    case "not":
      return int(oneIf(lanes, terms.test(term)));
    case "+":
    case "-":
      return sumOf(lanes, number(a), op === "+" ? "add" : "sub", number(b));
    case "*":
      return productOf(lanes, number(a), number(b));
    case "/":
      return quotientOf(lanes, number(a), number(b));
    case "mod":
      return remainderOf(lanes, single(a), single(b));
    case "floor":
    case "ceil":
    case "round":
      return roundedOf(lanes, number(a), op);
    case "abs":
      return sizeOf(lanes, number(a));
    case "min":
    case "max":
      return extremeNumber(lanes, op, number(a), number(b));
    case "clamp": {
      const [low, high] = [heldNumber(lanes, number(b)), heldNumber(lanes, number(c))];
      lanes.bailIf(compareOf(lanes, low, ">", high));
      return extremeNumber(lanes, "min", extremeNumber(lanes, "max", number(a), low), high);
    }
    case "number": {
      const value = number(a);
      return value.is === "wide" ? value : asNumber(lanes, value);
    }
    case "whole":
    case "length":
      return int(terms.whole(a));
    case "times":
      return int(checked(lanes, terms.whole(a), 0));
    case "reached":
      return int(checked(lanes, terms.whole(a), 1));
    case "sure":
      lanes.bailIf(denied(lanes, terms.test(a)));
      return single(constant(1));
    case "only":
      checked(lanes, terms.whole(a), 1, 1);
      return single(c);
    case "unpack": {
      const [list, { low: names }] = [terms.anyList(a), terms.whole(b)];
      return { ...list, length: checked(lanes, list.length, names, names) };
    }
    case "lookup": {
      const [lookup, key] = [term.lookup!, single(a)];
      const results = [...lookup.bands.map(({ result }) => result), ...lookup.labels.map(([, result]) => result)];
      return terms.among(results, (numbers) => lookUpIn(lanes, lookup, key, numbers));
    }
    case "odds":
      return int(odds(terms, heldNumber(lanes, number(a)), b));
    case "list":
      return listOfEntries(
        lanes,
        args.map((arg) => terms.entry(arg)),
      );
    case "range":
      return range(terms, args);
    case "item":
      return terms.item(args, term.inRange);
    case "withItem":
      return withItem(terms, term);
    case "join": {
      const lists = [terms.anyList(a), terms.anyList(b)];
      return (
        lists.every((list) => list.is === "list") ? concatenated(lanes, lists) : shelvedTogether(lanes, lists)
      )[1];
    }
    case "len": {
      const value = terms.value(a);
      return int(isAnyList(value) ? value.length : sizeOfBag(lanes, asBag(value)));
    }
    case "sum": {
      const list = terms.anyList(a);
      return list.is === "list" ? sumOfItems(lanes, list) : sumOfFractions(lanes, list);
    }
    case "least":
    case "greatest": {
      const [list, which] = [terms.anyList(a), op === "least" ? "min" : "max"] as const;
      return list.is === "list" ? extremeItem(lanes, list, which) : extremeFraction(lanes, list, which);
    }
    case "sorted": {
      const list = terms.anyList(a);
      return list.is === "list" ? sortedList(lanes, list) : sortedShelves(lanes, list);
    }
    case "sets":
      return setsOf(lanes, terms.list(a));
    case "longestRun":
      return int(longestRunOf(lanes, terms.list(a)));
    case "without": {
      const [list, others] = [terms.anyList(a), terms.anyList(b)];
      return list.is === "list" && others.is === "list"
        ? listWithout(lanes, list, others)
        : shelvesWithout(lanes, list, others);
    }
    case "count":
      return int(terms.count(terms.value(a), terms.testAgainst(term.test!, b)));
    case "pairs":
      return int(terms.pairs(terms.list(a), term.test!, terms.list(b)));
    case "bag":
      return counted(terms, args);
    case "bagOf":
      return { is: "deck", tokens: terms.list(a) };
    case "tokens":
      return orderedTokens(lanes, terms.bag(a));
    case "countOf":
      return int(countOfToken(lanes, terms.bag(a), single(b)));
    case "withCount":
      return withCountOf(lanes, terms.bag(a), kindsOf(terms.slots.ranges.bounds(term)), single(b), single(c));
    case "field":
      return field(terms, terms.value(a), term.fields![0]!, b);
    case "kept":
    case "butLast":
    case "withField":
    case "assemble":
    case "policy":
    case "masked":
      throw new Unfit();
  }
}

/** Only records with no fields of their own get this far, so a field is a look into its column. */
function field(terms: Terms, records: View, id: number, column: Term): View {
  const { lanes } = terms;
  if (id === ROW) return records;
  if (column.op !== "value" || (records.is !== "single" && records.is !== "list")) throw new Unfit();
  const values = column.value as List;
  const read = ({ top }: Single, numbers: readonly number[]): Int =>
    readPieces(
      lanes,
      top,
      piecesOf(
        numbers.map((result, at) => ({ from: at + 1, to: at + 1, result })),
        numbers[0]!,
      ),
    );
  if (records.is === "single") return terms.among(values, (numbers) => read(records, numbers));
  const encoding = encodingOf(values);
  return {
    ...records,
    items: constantItems(encoding),
    at: (position) => read(itemAtPosition(lanes, records, position), encoding.tops).code,
  };
}
