// When the turns of a counted loop can be taken as a fold's items come: one for each item, position or face.
import { allWhole, itemOf } from "../../ir/bounds/bounds.js";
import { EMPTY, inSlot, ONE, pick, ZERO, type Apply, type Step, type Term } from "../../ir/program.js";
import { changedSteps, changedTerm, visitTerms } from "../../ir/rewrite.js";
import { termsOf } from "../../ir/steps.js";
import { isList, isWhole } from "../../ir/values.js";
import { allSteps, isSlot, slotsRead } from "../../ir/walk.js";
import { holdsFor, isComparison } from "../../math/comparison.js";
import type { Fold, Stream } from "./fold.js";
import { wholeIn } from "./rewriting.js";
import type { Scope } from "./scope.js";

/** A counted loop, taken apart. */
export interface Counting {
  readonly counter: number;
  /** What the counter starts from and ends at, where these are known before the first face. */
  readonly first?: Term;
  readonly last?: Term;
  readonly turn: readonly Step[];
  /** Whether its turns can be taken in any order. */
  readonly commutes: boolean;
}

export interface Pace {
  /** The turn as it is taken at a face. */
  readonly turn: readonly Step[];
  /** How many are taken at each face or, for a loop that keeps its counter, whether another is due. */
  readonly times?: Term;
  readonly due?: Term;
  /** The turn as it is taken once there are no more faces, if any can be left by then. */
  readonly leftover?: readonly Step[];
}

interface Use {
  readonly term: Apply;
  readonly parent: Term | undefined;
  readonly stream: Stream;
  /** The position or the face that it asks for. */
  readonly asked: Term;
}

function usesIn({ turn, counter }: Counting, scope: Scope): Use[] {
  const uses: Use[] = [];
  for (const step of allSteps(turn))
    visitTerms(step, (term, parent) => {
      if (term.op !== "item" && term.op !== "count" && term.op !== "in") return;
      const [list, asked] = term.op === "in" ? term.args.toReversed() : term.args;
      const stream = slotsRead([asked!]).has(counter) && scope.streamOf(list!);
      if (stream) uses.push({ term, parent, stream, asked: asked! });
    });
  return uses;
}

function replaced(turn: readonly Step[], uses: readonly Use[], to: (use: Use) => Term): Step[] {
  const terms = new Map<Term, Term>(uses.map((use) => [use.term, to(use)]));
  return changedSteps(turn, (term) => terms.get(term));
}

function byItem(fold: Fold, loop: Counting, uses: readonly Use[], turn: readonly Step[]): Pace | undefined {
  const { stream } = uses[0]!;
  if (!loop.commutes && (!stream.inOrder || fold.way === "rising")) return undefined;
  fold.ranked ||= !loop.commutes;
  fold.needs(stream);
  return { turn, times: stream.shown };
}

function byPosition(fold: Fold, { counter, first, last, turn }: Counting, uses: readonly Use[]): Pace | undefined {
  const streams = [...new Map(uses.map(({ stream }) => [stream.shown, stream])).values()];
  if (!last || !((wholeIn(first) ?? -1) >= 0) || fold.way === "rising" || streams.some(({ inOrder }) => !inOrder))
    return undefined;
  const size = streams.length === 1 && fold.way === "as added" ? wholeIn(streams[0]!.size) : undefined;
  // A loop over every position of a list of known size takes just one turn as each item is added.
  if (size !== undefined && wholeIn(first) === 0 && wholeIn(last) === size)
    return { turn: replaced(turn, uses, () => inSlot(fold.face)), due: ONE };
  const reached = (stream: Stream): Term => fold.apply("+", fold.before(stream), stream.shown);
  let reach = reached(streams[0]!);
  let itemFor: (use: Use) => Term = () => inSlot(fold.face);
  if (streams.length > 1) {
    // Two dice that are only compared are told apart as soon as one of them has come.
    const isItem = (term: Term): boolean => uses.some((use) => use.term === term);
    const paired = ({ parent }: Use): boolean => isComparison(parent?.op ?? "") && (parent as Apply).args.every(isItem);
    const [a, b] = streams as [Stream, Stream];
    if (streams.length > 2 || !a.size || !b.size || !uses.every(paired)) return undefined;
    reach = fold.apply("min", fold.apply("max", reach, reached(b)), fold.held(fold.apply("min", a.size, b.size)));
    itemFor = ({ stream }) => fold.apply("<=", inSlot(counter), reached(stream));
    fold.byCount = true;
  }
  fold.ranked = true;
  for (const stream of streams) fold.needs(stream, wholeIn(last));
  return {
    turn: replaced(turn, uses, itemFor),
    due: fold.apply("<", inSlot(counter), reach),
    leftover: replaced(turn, uses, ({ term }) => ({ ...term, inRange: undefined, args: [EMPTY, ONE] })),
  };
}

/** Whether the faces that a loop asks for rise from turn to turn, or `undefined` if they neither rise nor fall. */
function risesWith(counter: number, asked: Term): boolean | undefined {
  if (isSlot(asked, counter)) return true;
  const list = asked.op === "item" && asked.inRange && isSlot(asked.args[1], counter) ? asked.args[0]! : ZERO;
  if (list.op !== "value" || !isList(list.value) || !list.value.every(isWhole)) return undefined;
  const faces = list.value as readonly number[];
  return [true, false].find((rises) =>
    faces.every((face, at) => at === 0 || (rises ? 1 : -1) * (face - faces[at - 1]!) > 0),
  );
}

function byFace(fold: Fold, { counter, last, turn }: Counting, uses: readonly Use[]): Pace | undefined {
  const [{ asked }, face, rising] = [uses[0]!, inSlot(fold.face), fold.way === "rising"];
  const alike = (use: Use): boolean => use.asked === asked || (isSlot(use.asked, counter) && isSlot(asked, counter));
  const testOf = ({ term }: Use): string => term.test ?? "==";
  const sound = (use: Use): boolean =>
    alike(use) &&
    isComparison(testOf(use)) &&
    allWhole(itemOf(use.stream.bounds)) &&
    (testOf(use) === "==" || Boolean(use.stream.size));
  const numeric = allWhole(fold.cx.ranges.slots[fold.face]!);
  if (!last || !numeric || fold.way === "as added" || risesWith(counter, asked) !== rising || !uses.every(sound))
    return undefined;
  fold.byCount = fold.ranked = true;
  for (const { stream } of uses) fold.needs(stream);
  const count = (use: Use, ended: boolean): Term => {
    const { stream, term } = use;
    const here = ended ? ZERO : pick(fold.apply("==", asked, face), stream.shown, ZERO);
    if (testOf(use) === "==") return term.op === "in" ? fold.apply("<=", ONE, here) : here;
    const earlier = ended ? fold.held(stream.size!) : fold.before(stream);
    const later = fold.apply("-", fold.apply("-", fold.held(stream.size!), earlier), here);
    const parts = rising ? [earlier, here, later] : [later, here, earlier];
    return fold.sum(parts.filter((_, at) => holdsFor(term.test as "<", at - 1)));
  };
  const next = changedTerm(asked, (term) => (isSlot(term, counter) ? fold.apply("+", term, ONE) : undefined));
  return {
    turn: replaced(turn, uses, (use) => count(use, false)),
    due: fold.apply(rising ? "<=" : ">=", next, face),
    leftover: replaced(turn, uses, (use) => count(use, true)),
  };
}

/** Gives `undefined` unless the loop reads items or faces by its counter, in the order in which they are dealt. */
export function paceOf(fold: Fold, scope: Scope, loop: Counting): Pace | undefined {
  const all = usesIn(loop, scope);
  // A count of the item in hand is a count of the present face, which needs no pace of its own.
  const uses = all.filter(({ asked }) => !all.some(({ term }) => term === asked && term.op === "item"));
  if (uses.length === 0) return undefined;
  if (uses.every(({ term }) => term.op !== "item")) return byFace(fold, loop, uses);
  if (!uses.every(({ term, asked }) => term.op === "item" && isSlot(asked, loop.counter))) return undefined;
  // A list and its sorted copy show the same faces, but not at the same positions.
  if (uses.some(({ stream }) => stream !== uses[0]!.stream) && uses.some(({ stream }) => !stream.inOrder))
    return undefined;
  const turn = replaced(loop.turn, uses, () => inSlot(fold.face));
  const through = uses.every(({ term, stream }) => term.inRange && stream.shown === uses[0]!.stream.shown);
  const counts = allSteps(turn).some((step) => slotsRead(termsOf(step)).has(loop.counter));
  return through && !counts ? byItem(fold, loop, uses, turn) : byPosition(fold, loop, uses);
}
