import { STAY_EXACT } from "../../ir/arithmetic.js";
import { constant } from "../../ir/program.js";
import { fromFraction } from "../../ir/values.js";
import { fault } from "../../source/fault.js";
import { words } from "../../source/span.js";
import type { Expression, ExpressionOf } from "../../syntax/tree.js";
import { A_LABEL, A_WHOLE, A_YESNO, FRACTION, PERCENT, recordsIn, single, WHOLE, withRowsOf } from "../kinds.js";
import { choose, yesNo } from "./branches.js";
import { lowerCall } from "./calls.js";
import { lowerBag, lowerIndex, lowerList, lowerRange } from "./collections.js";
import { lowerComprehension, lowerLeastOrMost } from "./comprehension.js";
import { lowerCount } from "./count.js";
import { lowerDice } from "./dice.js";
import type { Lowering, Operand } from "./lowering.js";
import { readName } from "./names.js";
import { lowerNumber, lowerTest } from "./operands.js";
import { arithmetic, lowerBinary } from "./operators.js";
import { lowerField, lowerRecord } from "./own-records.js";
import { lowerReveal } from "./secrets.js";

export function lowerExpression(cx: Lowering, node: Expression): Operand {
  cx.spend(node.span);
  const operand = lowerNode(cx, node);
  const { term, kind } = operand;
  // An input's kind must cover whatever it may be set to.
  const narrows = term.op === "value" && cx.scope.of !== "file" && recordsIn(kind);
  return narrows ? { ...operand, kind: withRowsOf(kind, term.value) } : operand;
}

function lowerNode(cx: Lowering, node: Expression): Operand {
  switch (node.kind) {
    case "number": {
      const value = fromFraction(node.value);
      if (value === undefined) throw fault(node.span, `${words(node.span)} is too large to keep exact.`, STAY_EXACT);
      return {
        term: constant(value),
        kind: single((typeof value === "number" ? WHOLE : FRACTION) | (node.percent ? PERCENT : 0)),
      };
    }
    case "label":
      return { term: constant(cx.book.labels.valueOf(node.text)), kind: A_LABEL };
    case "yesno":
      return yesNo(node.value);
    case "name":
      return readName(cx, node.name);
    case "list":
      return lowerList(cx, node);
    case "range":
      return lowerRange(cx, node);
    case "comprehension":
      return lowerComprehension(cx, node);
    case "extreme":
      return lowerLeastOrMost(cx, node);
    case "bag":
      return lowerBag(cx, node);
    case "record":
      return lowerRecord(cx, node);
    case "unary":
      return cx.shallow(lowerUnary(cx, node));
    case "binary":
      return lowerBinary(cx, node);
    case "choice":
      return choose(
        cx,
        lowerTest(cx, node.test),
        () => cx.lower(node.yes),
        () => cx.lower(node.no),
        node.span,
      );
    case "call":
      return cx.shallow(lowerCall(cx, node));
    case "index":
      return cx.shallow(lowerIndex(cx, node));
    case "field":
      return lowerField(cx, node);
    case "revealed":
      return lowerReveal(cx, node.value);
    case "successes":
      return lowerCount(cx, node.test);
    case "dice":
      return lowerDice(cx, node, "sum");
  }
}

function lowerUnary(cx: Lowering, { operator, operand, span }: ExpressionOf<"unary">): Operand {
  if (operator === "not") return { term: cx.apply("not", [lowerTest(cx, operand)], span), kind: A_YESNO };
  return arithmetic(cx, operator, { term: constant(0), kind: A_WHOLE }, lowerNumber(cx, operand), span);
}
