import { constant } from "../../ir/program.js";
import { fault } from "../../source/fault.js";
import { LIMITS } from "../../source/limits.js";
import { listed, plural } from "../../source/words.js";
import type { ExpressionOf, Rule } from "../../syntax/tree.js";
import { itemsWithin, namesSet } from "../../syntax/walk.js";
import { FUNCTION_NAMES, isMeasure } from "../builtins.js";
import { kindText, listOf, UNSEEN } from "../kinds.js";
import { isInput, type Callable } from "../rulebook.js";
import { holdsChoice } from "./at-once.js";
import { chooseAmong } from "./branches.js";
import { lowerBuiltin } from "./builtins.js";
import { listFrom } from "./collections.js";
import { nameSlot } from "./display.js";
import { doubtText, Flow, newVariable, type Variable } from "./flow.js";
import type { Lowering, Operand, Scope } from "./lowering.js";
import { assign, namedBag, nothingCalled, readName } from "./names.js";
import { refuseBagInside } from "./needs.js";
import { inTurn } from "./operands.js";
import { mayHide, within } from "./secrets.js";
import { lowerTable } from "./tables.js";

type Call = ExpressionOf<"call">;

type Wanted = "nothing" | "value" | "unpacked";

/** A value handed to a rule. A named bag is handed over itself, so that it comes back as the rule left it. */
type Argument = Operand & { readonly bag?: Variable };

/** The rule or table that a call names. A variable counts only if it holds one: variables never hide functions. */
function calleeOf(cx: Lowering, { name }: Call): Operand | undefined {
  const { variables, module, of } = cx.scope;
  const variable = variables.get(name.key);
  const held = variable && cx.flow.known.get(variable);
  if (held?.kind.is === "rule") return readName(cx, name);
  const declared = module.declared.get(name.key);
  if (declared && "number" in declared)
    return { term: constant(declared.number), kind: { is: "rule", choices: [declared.number] } };
  const builtin = FUNCTION_NAMES.includes(name.key);
  if (builtin && !isInput(declared)) return undefined;
  const outer = !variable && (declared ?? (of !== "trial" && module.topLevel.has(name.key)));
  const operand = held ?? (outer ? readName(cx, name) : undefined);
  if (operand?.kind.is === "rule") return operand;
  if (builtin) return undefined;
  if (!operand) throw nothingCalled(cx, name);
  const mend = "item" in operand.kind ? "Pick an item with square brackets." : "To multiply, write *.";
  throw fault(name.span, `"${name.text}" is ${kindText(operand.kind)}, not a rule or table.`, mend);
}

function lowerArguments(cx: Lowering, { args }: Call): Argument[] {
  const bags = args.map((arg) => namedBag(cx, arg));
  const twice = bags.findIndex((bag, at) => bag && bags.indexOf(bag) < at);
  if (twice >= 0)
    throw fault(
      args[twice]!.span,
      `The bag "${bags[twice]!.name}" is handed over twice in one call.`,
      "Copy it to another name first.",
    );
  const unread = (operand: Operand): Operand => ({ term: constant(0), kind: operand.kind });
  const operands = inTurn(
    cx,
    args.map((arg, at) => () => (bags[at] ? unread(cx.lower(arg)) : cx.lower(arg))),
  );
  return operands.map((operand, at) => ({ ...(bags[at] ? operand : cx.held(operand)), bag: bags[at] }));
}

/** How many values every `return` of a rule lists, where they agree; else 1. */
function resultCount(rule: Rule): number {
  const counts = itemsWithin(rule.body).flatMap((item) =>
    item.kind === "return" ? [item.value?.kind === "list" ? item.value.items.length : 1] : [],
  );
  return counts.length > 0 && counts.every((count) => count === counts[0]) ? Math.max(1, counts[0]!) : 1;
}

function lowerRule(cx: Lowering, rule: Rule, scope: Scope, call: Call, wanted: Wanted): Operand {
  const count = resultCount(rule);
  const results = Array.from({ length: count }, () => newVariable(rule.name.text));
  const returns = { ...cx.newExit(), results, unpacked: count > 1 };
  const [, body] = cx.apart(() => cx.inScope({ ...scope, returns }, () => cx.lowerBlock(rule.body)));
  if (body.at(-1)?.do === "leave") body.pop();
  cx.emit({ do: "block", label: returns.label, body });
  cx.flow = Flow.meeting([...returns.arrivals, cx.flow]);
  cx.flow.ended = false;
  const values = results.map((result) => cx.flow.known.get(result));
  for (const result of results) cx.flow.known.delete(result);
  if (wanted === "nothing") return { term: constant(0), kind: UNSEEN };
  const operands = values.map((known) => {
    if (known && !known.doubt) return { term: known.term, kind: known.kind };
    const trouble =
      typeof known?.doubt === "object"
        ? `its result ${doubtText(known.doubt)}`
        : `it ${known ? "can end" : "ends"} without a return`;
    throw fault(
      call.span,
      `The rule "${rule.name.text}" has no one value to give here: ${trouble}.`,
      "Have every path through it return the same kind of value.",
    );
  });
  if (count === 1) return operands[0]!;
  // Values that are unpacked at once never form a list, so they may be of any kinds.
  if (wanted !== "unpacked") return listFrom(cx, operands, [], call.span);
  for (const { kind } of operands) refuseBagInside(kind, call.span);
  return {
    term: cx.apply(
      "list",
      operands.map(({ term }) => term),
      call.span,
    ),
    kind: listOf(UNSEEN),
    parts: operands,
  };
}

function checkCall(cx: Lowering, callable: Callable, call: Call): void {
  const { kind, name, parameters } = callable.item;
  if (cx.calling.includes(callable)) {
    const through = cx.calling.slice(cx.calling.indexOf(callable) + 1).map(({ item }) => item.name.text);
    const reason = `The ${kind} "${name.text}" calls itself${through.length > 0 ? `, through ${listed(through)}` : ""}, and recursion is not allowed.`;
    throw fault(call.span, reason, "Use a loop: repeat { … } until ….");
  }
  if (cx.calling.length >= LIMITS.nesting)
    throw fault(call.span, `Rules call one another more than ${LIMITS.nesting} deep, which is the limit.`);
  if (call.args.length === parameters.length) return;
  const reason = `The ${kind} "${name.text}" takes ${plural(parameters.length, "value")}, but is given ${call.args.length}.`;
  throw fault(call.span, reason, `Write ${name.text}(${parameters.map((parameter) => parameter.text).join(", ")}).`);
}

/** Writes a rule or table out in place. */
export function inline(
  cx: Lowering,
  callable: Callable,
  args: readonly Argument[],
  call: Call,
  wanted: Wanted = "value",
): Operand {
  checkCall(cx, callable, call);
  const { item, module } = callable;
  const assigned = namesSet([item]);
  const variables = new Map(assigned.toReversed().map((name) => [name.key, newVariable(name.text)]));
  const changed = new Set(variables.keys());
  const certain = cx.certain;
  cx.calling.push(callable);
  try {
    const result = cx.folded(() => {
      item.parameters.forEach(({ key, text }, at) => {
        const { term, kind, bag } = args[at]!;
        const variable = bag ?? newVariable(text);
        variables.set(key, variable);
        if (bag) return;
        if (term.op === "slot") nameSlot(cx, term.slot, text, kind);
        if (changed.has(key) || kind.is === "bag") assign(cx, variable, { term, kind });
        else cx.flow.known.set(variable, { term, kind });
      });
      const scope: Scope = { module, of: "rule", variables };
      return item.kind === "rule"
        ? lowerRule(cx, item, scope, call, wanted)
        : cx.inScope(scope, () => lowerTable(cx, item, call.span));
    });
    const lent = args.flatMap(({ bag }) => (bag ? [bag] : []));
    for (const variable of variables.values()) if (!lent.includes(variable)) cx.flow.known.delete(variable);
    const spoilt = lent.find((bag) => cx.flow.known.get(bag)?.kind.is !== "bag");
    if (spoilt)
      throw fault(
        call.span,
        `"${item.name.text}" turns the bag "${spoilt.name}" into something else.`,
        "Use another name inside the rule.",
      );
    cx.certain = certain;
    return result;
  } finally {
    cx.calling.pop();
  }
}

export function lowerCall(cx: Lowering, call: Call, wanted: Wanted = "value"): Operand {
  const callee = calleeOf(cx, call);
  const { name, given, span } = call;
  if (!callee && isMeasure(name.key)) {
    const mend = `Write ask result = ${name.text}(…) on a line of its own.`;
    throw fault(name.span, `${name.text} is about all trials, so it cannot be used within one.`, mend);
  }
  if (given)
    throw fault(given.span, "given belongs inside a measure, such as mean(x given y > 0), or after an output.");
  if (callee?.kind.is !== "rule") return lowerBuiltin(cx, call);
  if (call.habit)
    throw fault(
      call.habit.span,
      `This file has its own "${name.text}", which takes no habit.`,
      "Give that another name.",
    );
  const [args, before] = cx.apart(() => lowerArguments(cx, call));
  const choices = callee.kind.choices.toSorted((a, b) => a - b);
  const want = wanted === "unpacked" && callee.term.op !== "value" ? "value" : wanted;
  const one = (number: number): Operand => inline(cx, cx.book.callables[number - 1]!, args, call, want);
  const [result, body] = cx.apart(() => chooseAmong(cx, callee.term, choices, one, span));
  const whole = (): void => cx.emitAll([...before, ...body]);
  // Where choices are made at once, the dice that are handed to a player's rule are that player's.
  if (mayHide(cx) && holdsChoice(body) && !holdsChoice(before)) within(cx, { is: "call" }, whole);
  else whole();
  return result;
}
