// Records and lists are values, so `force[2]` is a copy. This works out from the text which name a value was copied from.
import { memoOf } from "../../source/memo.js";
import type { Expression, ExpressionOf, Name } from "../../syntax/tree.js";
import { expressionsIn, itemsWithin, partsOf } from "../../syntax/walk.js";
import { namesIn } from "../load.js";
import type { Rulebook } from "../rulebook.js";

export interface CopiedFrom {
  /** The key of the name that holds the original. */
  readonly root: string;
  /** How many layers of new list lie around the copies: 0 for `force[2]`, and 1 for `[unit for unit in force]`. */
  readonly depth: number;
  /** Whether the value is simply that name, as in `b = a`, which is a copy on purpose. */
  readonly whole?: boolean;
}

/** Keeps the number of distinct origins finite. */
const DEEPEST = 4;

export const distinct = (origins: readonly CopiedFrom[]): CopiedFrom[] => [
  ...new Map(origins.map((origin) => [`${origin.root} ${origin.depth} ${origin.whole}`, origin])).values(),
];

const moved = (origins: readonly CopiedFrom[], to: (depth: number) => number): CopiedFrom[] =>
  distinct(origins.map(({ root, depth }) => ({ root, depth: Math.min(DEEPEST, Math.max(0, to(depth))) })));

/** The origins of one item or field of a value. */
export const ofPart = (origins: readonly CopiedFrom[]): CopiedFrom[] => moved(origins, (depth) => depth - 1);
const ofRearranged = (origins: readonly CopiedFrom[]): CopiedFrom[] => moved(origins, (depth) => Math.max(1, depth));

/** `b = a` is a copy on purpose, even where `a` is itself a copy of something. */
export const unlessWhole = (origins: readonly CopiedFrom[]): readonly CopiedFrom[] =>
  origins.some(({ whole }) => whole) ? [] : origins;

/** That a rule's result is one of its arguments, or is made of that argument's items or fields. */
export interface Given {
  readonly argument: number;
  readonly depth: number;
  readonly whole: boolean;
  /** Where the rule returns several values: the places, from 0, of those that come from this argument. */
  readonly places?: readonly number[];
}

export interface Surroundings {
  /** What a name is known to be a copy of. */
  readonly named: (key: string) => readonly CopiedFrom[];
  /** What a call gives back of its arguments. `undefined` for a built-in. */
  readonly gives: (call: ExpressionOf<"call">) => readonly Given[] | undefined;
}

/** The surroundings inside a comprehension, whose name stands for each item of its list. */
export function insideComprehension({ name, list }: ExpressionOf<"comprehension">, outer: Surroundings): Surroundings {
  const item = ofPart(originsOf(list, outer));
  return { ...outer, named: (key) => (key === name.key ? item : outer.named(key)) };
}

function ofCall(call: ExpressionOf<"call">, around: Surroundings): readonly CopiedFrom[] {
  const argument = (at: number): readonly CopiedFrom[] => (call.args[at] ? originsOf(call.args[at], around) : []);
  const gives = around.gives(call);
  if (gives)
    return gives.flatMap(({ argument: at, depth, whole }) =>
      whole ? unlessWhole(argument(at)) : moved(ofPart(argument(at)), (own) => own + depth),
    );
  if (call.name.key === "reveal") return argument(0);
  if (call.name.key === "choose") return ofPart(argument(call.args.length - 1));
  return ["sorted", "without"].includes(call.name.key) ? ofRearranged(argument(0)) : [];
}

export function originsOf(node: Expression, around: Surroundings): readonly CopiedFrom[] {
  const of = (part: Expression): readonly CopiedFrom[] => originsOf(part, around);
  if (node.kind === "revealed") return of(node.value);
  if (node.kind === "name") return around.named(node.name.key);
  if (node.kind === "field") return ofPart(of(node.of));
  if (node.kind === "index")
    return ["range", "list"].includes(node.index.kind) ? ofRearranged(of(node.of)) : ofPart(of(node.of));
  if (node.kind === "choice") return distinct([node.yes, node.no].flatMap((way) => unlessWhole(of(way))));
  if (node.kind === "binary" && node.operator === "+") return ofRearranged([...of(node.left), ...of(node.right)]);
  if (node.kind === "list")
    return moved(
      node.items.flatMap((item) => unlessWhole(of(item))),
      (depth) => depth + 1,
    );
  if (node.kind === "dice") return node.die === "d66" ? [] : ofPart(of(node.die));
  if (node.kind === "call") return ofCall(node, around);
  if (node.kind === "extreme") return ofPart(of(node.among.list));
  if (node.kind !== "comprehension") return [];
  return moved(
    unlessWhole(originsOf(node.item, insideComprehension(node, around))),
    (depth) => depth + (node.flattens ? 0 : 1),
  );
}

/** The surroundings for one of the names into which a value is unpacked: a call gives it only what goes to that place. */
export const atPlace = (place: number, node: Expression, around: Surroundings): Surroundings => ({
  ...around,
  gives: (call) => around.gives(call)?.filter(({ places }) => call !== node || !places || places.includes(place)),
});

/** Where a call is unpacked and one place takes some of its arguments back: the arguments that go to the other places. */
export function givenElsewhere(place: number, node: Expression, around: Surroundings): Expression[] {
  if (node.kind !== "call") return [];
  const argumentsIn = ({ gives }: Surroundings): number[] => gives(node)?.map(({ argument }) => argument) ?? [];
  const [all, here] = [argumentsIn(around), argumentsIn(atPlace(place, node, around))];
  return here.length === 0 ? [] : node.args.filter((_, at) => all.includes(at) && !here.includes(at));
}

/** The names and calls whose values are kept whole in an expression's value, and not merely tested or added up. */
export function keptWhole(node: Expression, around: Surroundings): Expression[] {
  const inAny = (parts: readonly Expression[]): Expression[] => parts.flatMap((part) => keptWhole(part, around));
  if (node.kind === "name") return [node];
  if (node.kind === "choice") return inAny([node.yes, node.no]);
  if (node.kind === "comprehension") return inAny([node.item]).length > 0 ? inAny([node.item, node.list]) : [];
  if (node.kind === "call") {
    const gives = around.gives(node);
    const keeps = (at: number): boolean =>
      gives?.some(({ argument }) => argument === at) ?? ["sorted", "without", "record"].includes(node.name.key);
    return [node, ...inAny(node.args.filter((_, at) => keeps(at)))];
  }
  const joins = node.kind === "binary" && node.operator === "+";
  return joins || node.kind === "list" || node.kind === "record" ? inAny(partsOf(node)) : [];
}

/** The keys of the names that may hold a bag, and of the rules that may give one. A named bag is never copied by a call. */
export const bagNames = memoOf(({ modules, callables }: Rulebook): ReadonlySet<string> => {
  const roots = modules.flatMap(({ file }) => file.items);
  const calls = expressionsIn(roots).filter((node) => node.kind === "call");
  const flows = [
    ...itemsWithin(roots).flatMap((item): (readonly [Name, Expression | undefined])[] => {
      if (item.kind === "assign") return item.targets.map(({ name }, at) => [name, item.values[at]]);
      if (item.kind === "rule")
        return itemsWithin(item.body).map((line) => [item.name, line.kind === "return" ? line.value : undefined]);
      return item.kind === "input" || item.kind === "output" ? [[item.name, item.value]] : [];
    }),
    ...calls.flatMap(({ name, args }) => {
      const callee = callables.find(({ item }) => item.name.key === name.key)?.item;
      return callee?.kind === "rule" ? callee.parameters.map((parameter, at) => [parameter, args[at]] as const) : [];
    }),
  ];
  const bags = new Set([
    "bag",
    ...namesIn(calls.flatMap(({ name, args }) => (name.key === "draw" ? args.slice(0, 1) : []))).map(({ key }) => key),
  ]);
  const isBag = (node: Expression | undefined): boolean =>
    node?.kind === "bag" ||
    (node?.kind === "choice"
      ? isBag(node.yes)
      : (node?.kind === "name" || node?.kind === "call") && bags.has(node.name.key));
  for (let known = 0; known < bags.size;) {
    known = bags.size;
    for (const [{ key }, value] of flows) if (isBag(value)) bags.add(key);
  }
  return bags;
});
