// Dice that have one meaning here, but were more likely typed with another in mind.
import type { Roll, Term, Test } from "../../ir/program.js";
import { isList, isWhole } from "../../ir/values.js";
import { holdsFor, MIRRORED, type Comparison } from "../../math/comparison.js";
import { placeText, textOf, words } from "../../source/span.js";
import type { Expression, ExpressionOf } from "../../syntax/tree.js";
import { COUNTED, FRACTION, may, ROLLED, WHOLE } from "../kinds.js";
import type { Lowering, Operand } from "./lowering.js";
import { diceCellsOf } from "./records.js";

/** A roll-under rule has its uses for a rare total, such as 3 on 3d6, so "never" must be nearer than "always". */
const [ALWAYS, NEVER] = [0.98, 0.002];
const MOST_SIDES = 100;

const wholeIn = (term: Term): number | undefined =>
  term.op === "value" && isWhole(term.value) ? (term.value as number) : undefined;

/** Up to the top face of one die, no die's own top is in the way, so the ways to roll a total are a binomial. */
function chanceOfAtMost(total: number, count: number, sides: number): number {
  let chance = total < count ? 0 : 1;
  for (let die = 1; die <= count && chance > 0; die++) chance *= (total - count + die) / die / sides;
  return chance;
}

export function warnOfSureTotal(
  cx: Lowering,
  node: ExpressionOf<"binary">,
  written: Comparison,
  ...sides: [Operand, Operand]
): void {
  const turned = node.left.kind !== "dice";
  const [dice, test] = turned ? [node.right, MIRRORED[written]] : [node.left, written];
  const [total, target] = turned ? [sides[1].term, wholeIn(sides[0].term)] : [sides[0].term, wholeIn(sides[1].term)];
  const roll = dice.kind === "dice" && total.op === "slot" && cx.steps.findLast((step) => step.do === "roll");
  if (!roll || roll.slot !== total.slot || roll.keep || target === undefined) return;
  const [count = 0, faces = 0] = [wholeIn(roll.count), wholeIn(roll.die)];
  if (count < 2 || target < 2 || target > faces || faces > MOST_SIDES) return;
  const [below, upTo] = [target - 1, target].map((most) => chanceOfAtMost(most, count, faces)) as [number, number];
  const chance = [below, upTo - below, 1 - upTo].reduce(
    (sum, part, at) => sum + (holdsFor(test, at - 1) ? part : 0),
    0,
  );
  if (chance < ALWAYS && chance > NEVER) return;
  const [text, how] = [words(dice.span), chance > NEVER ? "all but certain" : "all but impossible"];
  cx.warnings.add(
    `${placeText(node.span)} tests the total of ${text}, which makes it ${how}. To count the dice that pass, write count(${words(node.span)}); for the total with no warning, sum(${text}).`,
  );
}

export function warnOfIdleExplosion(
  cx: Lowering,
  dice: Expression,
  roll: Pick<Roll, "die" | "explode">,
  test: Test,
  target: Term,
): void {
  if (!roll.explode || roll.die.op !== "value") return;
  const faces = isList(roll.die.value) ? roll.die.value : [roll.die.value, 1];
  if (!faces.every((face) => isWhole(face) && (face as number) >= 0)) return;
  const [top, sought] = [(faces as number[]).reduce((a, b) => Math.max(a, b), 0), wholeIn(target) ?? Infinity];
  if (test === "in" || sought > (test === ">=" || test === "<" ? top : top - 1)) return;
  const text = words(dice.span);
  cx.warnings.add(
    `${placeText(dice.span)} counts the same without its !, which makes one die larger. For a top face that adds another die, write ${text.replace(/!+/, "x")}.`,
  );
}

export function warnOfRolledSides(cx: Lowering, { count, die, span }: ExpressionOf<"dice">): void {
  const isRoll = (node: Expression): boolean =>
    node.kind === "dice" || (node.kind === "binary" && [node.left, node.right].some(isRoll));
  if (die === "d66" || !isRoll(die)) return;
  const [inner, times] = [
    words(die.span).slice(1, -1),
    count?.kind === "number" ? `${count.value.top}` : count && words(count.span),
  ];
  const mend = times ? ` For ${times} rolls of ${inner}, write sum([${inner} for i in 1..${times}]).` : "";
  cx.warnings.add(
    `${placeText(span)} rolls ${inner} for the number of sides, and then dice with that many.${mend} If that is meant, give the sides a name first.`,
  );
}

/** One side of a product, and whether working it out throws any dice. A value that was rolled earlier throws none. */
type Factor = Operand & { readonly throws: boolean };

/** `hits * d3` rolls one die for all the hits, where a rulebook nearly always means one for each. */
export function warnOfOneRollForAll(cx: Lowering, node: ExpressionOf<"binary">, left: Factor, right: Factor): void {
  const isRoll = (side: Expression, { kind, throws }: Factor): boolean =>
    (side.kind === "field" && diceCellsOf(cx, side).length > 0) || (throws && may(kind, ROLLED));
  const rollsOnRight = isRoll(node.right, right);
  if (rollsOnRight === isRoll(node.left, left)) return;
  const [roll, times, { term, kind }] = rollsOnRight ? [node.right, node.left, left] : [node.left, node.right, right];
  const varies = term.op !== "value" || (roll.kind === "field" && times.kind !== "number");
  // "D10 × strength" is how rulebooks write one roll that is multiplied.
  const perHit = rollsOnRight || roll.kind !== "dice" || may(kind, COUNTED);
  if (!varies || !perHit || !may(kind, WHOLE) || may(kind, FRACTION)) return;
  const [dice, count] = [words(roll.span), words(times.span).replace(/^\((.*)\)$/, "$1")];
  const each = /^1?d\d+$/i.test(dice)
    ? `(${textOf(times.span).replace(/^\((.*)\)$/, "$1")})${dice.replace(/^1/, "").toLowerCase()}`
    : `sum([${textOf(roll.span)} for each in 1..${textOf(times.span)}])`;
  cx.warnings.add(
    `${placeText(node.span)} rolls ${dice} once, and multiplies that by ${count}. For a roll for each, write ${each}. If one roll is meant, give it a name first.`,
  );
}
