import { inSlot } from "../../ir/program.js";
import { isChance } from "../../ir/steps.js";
import { allSteps } from "../../ir/walk.js";
import { fault, type OddsError } from "../../source/fault.js";
import type { Expression, Name } from "../../syntax/tree.js";
import { expressionsWithin } from "../../syntax/walk.js";
import { onlyReads } from "../builtins.js";
import { unknownName } from "../check/names.js";
import { covering, listOf, shapeOf } from "../kinds.js";
import { isInput, type DeclaredInput, type Module } from "../rulebook.js";
import { everyRow } from "../sheet-facts.js";
import { display, nameSlot } from "./display.js";
import { doubtText, Flow, newVariable, type Known, type Variable } from "./flow.js";
import { operandOf, type Lowering, type Operand, type Settled } from "./lowering.js";
import { withEditedFields } from "./own-records.js";
import { armiesCall, asArmy } from "./rosters.js";

/** Thrown where something that must be known before any trial reads a name that is not. */
class Unsettled extends Error {
  constructor(readonly culprit?: Name) {
    super("unsettled");
  }
}

function workOut(cx: Lowering, node: Expression, module: Module): Settled {
  const { flow, certain, varied } = cx;
  [cx.flow, cx.certain, cx.varied] = [new Flow(), true, false as boolean];
  cx.settling++;
  try {
    const [{ term, kind }, steps] = cx.apart(() =>
      cx.inScope({ module, of: "file", variables: new Map() }, () => cx.lower(node)),
    );
    if (allSteps(steps).some(isChance)) throw new Unsettled();
    return { value: cx.evaluate(steps, term), kind, varies: cx.varied || undefined };
  } finally {
    [cx.flow, cx.certain, cx.varied] = [flow, certain, varied];
    cx.settling--;
  }
}

/** Works out something that must have no chance in it, and must be known as the program is made. */
export function settle(cx: Lowering, node: Expression, what: string, module = cx.book.main, mend?: string): Settled {
  const settled = settleForNow(cx, node, what, module, mend);
  if (!settled.varies) return settled;
  throw fault(
    node.span,
    `${what} cannot depend on an input that this question searches.`,
    "Give it an input of its own.",
  );
}

function settleForNow(cx: Lowering, node: Expression, what: string, module: Module, mend?: string): Settled {
  try {
    return workOut(cx, node, module);
  } catch (error) {
    if (!(error instanceof Unsettled)) throw error;
    const { culprit } = error;
    const cause = culprit ? `"${culprit.text}" changes or has chance in it` : "this has chance in it";

    throw fault(culprit?.span ?? node.span, `${what} must be the same in every trial, but ${cause}.`, mend);
  }
}

function once(cx: Lowering, definition: object, name: Name, work: () => Settled): Settled {
  const earlier = cx.settled.get(definition);
  if (earlier === null) throw fault(name.span, `"${name.text}" is worked out from itself.`);
  if (earlier) return earlier;
  cx.settled.set(definition, null);
  try {
    const settled = work();
    cx.settled.set(definition, settled);
    return settled;
  } catch (error) {
    cx.settled.delete(definition);
    throw error;
  }
}

/** An input's value in this set-up. Its kind covers all its choices, so that one set-up's faults are every set-up's. */
export function inputValue(cx: Lowering, { item, module }: DeclaredInput): Settled {
  return once(cx, item, item.name, () => {
    if (armiesCall({ item, module })) return listedArmy(cx, { item, module });
    const choices =
      item.choices && item.choices.kind !== "range" ? settleForNow(cx, item.choices, "An input", module) : undefined;
    const offered = choices?.kind.is === "list" ? choices.kind.item : undefined;
    let settled = cx.overrides.inputs.get(item.name.key);
    if (!settled) {
      const picksRecord = offered?.is === "record" && item.value.kind === "label";
      const node: Expression = picksRecord
        ? { kind: "index", of: item.choices!, index: item.value, span: item.value.span }
        : item.value;
      settled = (picksRecord ? settle : settleForNow)(cx, node, "An input", module);
    }
    const kind = (offered && covering(settled.kind, offered)) ?? settled.kind;
    return withEditedFields(cx, item.name, { ...settled, kind });
  });
}

function listedArmy(cx: Lowering, input: DeclaredInput): Settled {
  const { item, module } = input;
  const given = cx.overrides.inputs.get(item.name.key) ?? settleForNow(cx, item.value, "An input", module);
  return { ...given, ...asArmy(cx, input, given, item.value.span) };
}

/** A fixed value. One that differs from set-up to set-up, in a program for many, is worked out where it is read. */
function readFixed(cx: Lowering, settled: Settled, definition: Expression, module: Module): Operand {
  cx.varied ||= settled.varies === true;
  if (!settled.varies || cx.settling > 0) return operandOf(settled);
  return {
    ...cx.inScope({ module, of: "file", variables: new Map() }, () => cx.lower(definition)),
    kind: settled.kind,
  };
}

function readInput(cx: Lowering, input: DeclaredInput): Operand {
  const { item, module } = input;
  const settled = inputValue(cx, input);
  if (!cx.overrides.varying?.has(item.name.key)) return readFixed(cx, settled, item.value, module);
  cx.varied = true;
  return cx.settling > 0 ? operandOf(settled) : cx.parameters.get(item.name.key)!;
}

function constantValue(cx: Lowering, name: Name): Settled {
  const { module, of } = cx.scope;
  const definition = module.setOnce.get(name.key);
  try {
    if (!definition) throw new Unsettled();
    const settled = once(cx, definition, name, () => workOut(cx, definition, module));
    if (settled.kind.is === "bag" && module.handed.has(name.key)) throw new Unsettled();
    return settled;
  } catch (error) {
    if (!(error instanceof Unsettled)) throw error;
    if (of === "file") throw new Unsettled(name);
    const reason = `A rule or table cannot see "${name.text}", because it changes or has chance in it.`;
    throw fault(name.span, reason, "Hand it over as a parameter.");
  }
}

export const nothingCalled = (cx: Lowering, name: Name): OddsError =>
  unknownName(
    cx.book,
    cx.scope.module,
    name,
    [...cx.scope.variables.values()].map((each) => each.name),
  );

/** What is known of a variable, which must be safe to read. */
export function knownOf(cx: Lowering, variable: Variable, name: Name): Known {
  const known = cx.flow.known.get(variable);
  if (!known) {
    const { module, of } = cx.scope;
    const outer = of === "rule" && (module.declared.has(name.key) || module.topLevel.has(name.key));
    const mend = outer
      ? "What a rule assigns is its own: hand the value in as a parameter, and return the new one."
      : "Give it a value first.";
    throw fault(name.span, `"${name.text}" is read before it is set.`, mend);
  }
  if (!known.doubt) return known;
  if (known.doubt === "replaced")
    throw fault(
      name.span,
      `An item of the loop's list has just been replaced, so "${name.text}" could mean the old record or the new one.`,
      `For the old one, set another name to "${name.text}" first. For the new one, read it from the list by its position.`,
    );
  throw fault(
    name.span,
    `"${name.text}" ${doubtText(known.doubt)} by this point.`,
    "Give it a starting value before the block, and the same kind of value on every path.",
  );
}

export function readName(cx: Lowering, name: Name): Operand {
  const { module, variables, of } = cx.scope;
  const [variable, declared] = [variables.get(name.key), module.declared.get(name.key)];
  const callable = declared && "number" in declared ? declared : undefined;
  if (variable && (cx.flow.known.has(variable) || !callable)) return knownOf(cx, variable, name);
  if (isInput(declared)) return readInput(cx, declared);
  if (callable) return operandOf({ value: callable.number, kind: { is: "rule", choices: [callable.number] } });
  if (declared && "sheet" in declared) {
    const { sheet } = declared;
    return operandOf({ value: everyRow(sheet), kind: listOf({ is: "record", sheet }) });
  }
  if (!module.topLevel.has(name.key)) throw nothingCalled(cx, name);
  if (of === "trial") throw fault(name.span, `"${name.text}" is read before it is set.`, "Give it a value first.");
  return readFixed(cx, constantValue(cx, name), module.setOnce.get(name.key)!, module);
}

/** The variable that an assignment sets. */
export function variableFor(cx: Lowering, name: Name): Variable {
  const { module, variables } = cx.scope;
  let variable = variables.get(name.key);
  if (variable) return variable;
  const kind = module.declared.get(name.key)?.item.kind;
  if (kind === "input" || kind === "data") {
    const reason = `"${name.text}" is ${kind === "input" ? "an input" : "a data sheet"}, so it cannot be changed.`;
    throw fault(name.span, reason, `Copy it to another name first, as in ${name.text}_left = ${name.text}.`);
  }
  variable = newVariable(name.text);
  variables.set(name.key, variable);
  return variable;
}

export function assign(cx: Lowering, variable: Variable, { term, kind }: Operand, told?: Name["span"]): void {
  const slot = (variable.slots[shapeOf(kind)] ??= cx.newSlot(kind));
  nameSlot(cx, slot, variable.name, kind);
  // The solver reads a copy's original in its place.
  if (term.op === "slot") nameSlot(cx, term.slot, variable.name, kind);
  const tell = told && { name: variable.name, display: display(cx, kind), span: told };
  cx.emit({ do: "set", slot, value: term, tell });
  // A bag is never taken as known, since drawing changes it with no assignment.
  cx.flow.known.set(variable, { kind, term: term.op === "value" && kind.is !== "bag" ? term : inSlot(slot) });
}

export function namedBag(cx: Lowering, node: Expression): Variable | undefined {
  const variable = node.kind === "name" ? cx.scope.variables.get(node.name.key) : undefined;
  return variable && cx.flow.known.get(variable)?.kind.is === "bag" ? variable : undefined;
}

/** Whether an expression hands a named bag to `draw` or to a rule. */
export function mayDraw(cx: Lowering, node: Expression): boolean {
  return expressionsWithin([node]).some((call) => {
    if (call.kind !== "call") return false;
    const { key } = call.name;
    return (!onlyReads(key) || cx.scope.module.declared.has(key)) && call.args.some((arg) => namedBag(cx, arg));
  });
}
