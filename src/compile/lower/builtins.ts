// What each built-in function is lowered by. Their signatures are in ../builtins.ts.
import type { Expression, ExpressionOf } from "../../syntax/tree.js";
import { builtinNamed, checkArity, type BuiltinName } from "../builtins.js";
import { lowerChoose } from "./choices.js";
import { lowerCount, lowerPool } from "./count.js";
import {
  lowerBagOf,
  lowerDraw,
  lowerExtreme,
  lowerFlip,
  lowerLen,
  lowerNumeric,
  lowerRounding,
  lowerSorted,
  lowerSum,
} from "./functions.js";
import type { Lowering, Operand } from "./lowering.js";
import { lowerCopy } from "./own-records.js";
import { lowerLongestRun, lowerSets, lowerWithout } from "./pool-words.js";
import { lowerRating } from "./ratings.js";
import { lowerArmy, refuseArmies } from "./rosters.js";
import { lowerReveal } from "./secrets.js";
import { lowerLookBack } from "./tracking.js";

const LOWERINGS: Record<BuiltinName, (cx: Lowering, first: Expression, call: ExpressionOf<"call">) => Operand> = {
  floor: lowerRounding,
  ceil: lowerRounding,
  round: lowerRounding,
  abs: lowerNumeric,
  clamp: lowerNumeric,
  min: lowerExtreme,
  max: lowerExtreme,
  sum: lowerSum,
  len: lowerLen,
  sorted: lowerSorted,
  flip: lowerFlip,
  draw: lowerDraw,
  bag: lowerBagOf,
  pool: lowerPool,
  sets: lowerSets,
  longest_run: lowerLongestRun,
  without: lowerWithout,
  count: lowerCount,
  record: lowerCopy,
  rating: lowerRating,
  army: lowerArmy,
  armies: refuseArmies,
  choose: lowerChoose,
  reveal: lowerReveal,
  after: lowerLookBack,
  reached: lowerLookBack,
};

export function lowerBuiltin(cx: Lowering, call: ExpressionOf<"call">): Operand {
  checkArity(builtinNamed(call.name.key)!, call, call.args.length);
  return LOWERINGS[call.name.key as BuiltinName](cx, call.args[0]!, call);
}
