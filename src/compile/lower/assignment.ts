import { constant, type Term } from "../../ir/program.js";
import { slotsRead } from "../../ir/walk.js";
import { fault } from "../../source/fault.js";
import { textOf, words, type Span } from "../../source/span.js";
import { plural } from "../../source/words.js";
import type { Expression, Member, Name, StatementOf, Target } from "../../syntax/tree.js";
import { setsField } from "../../syntax/walk.js";
import { A_WHOLE, isUnseen, kindText } from "../kinds.js";
import { lowerCall } from "./calls.js";
import { itemAt, joinLists, joins } from "./collections.js";
import type { Variable } from "./flow.js";
import { Lowering, type Operand } from "./lowering.js";
import { assign, knownOf, readName, variableFor } from "./names.js";
import { needNumber, needOneKind, refuseBagInside, refuseBareDice } from "./needs.js";
import { lowerAll } from "./operands.js";
import { arithmetic } from "./operators.js";
import { fieldOf, needRecord, withFieldSet } from "./own-records.js";
import { asRecordName, namesRecord, positionNamed } from "./record-names.js";
import { demandOpen, refuseChanceIn, seenBy } from "./secrets.js";
import { rowsOfRecords } from "./sheet-rows.js";

/** One value for each name, from a list of values or from one value that is a list. */
function valuesFor(cx: Lowering, count: number, nodes: readonly Expression[], span: Target["span"]): Operand[] {
  if (nodes.length === count) return lowerAll(cx, nodes);
  const node = nodes[0]!;
  if (node.kind === "list" && node.items.length === count) return lowerAll(cx, node.items);
  refuseBareDice(node);
  const { term, kind, parts } = node.kind === "call" ? lowerCall(cx, node, "unpacked") : cx.lower(node);
  if (kind.is !== "list")
    throw fault(
      span,
      `There are ${count} names to set, but ${words(node.span)} is just ${kindText(kind)}.`,
      "Give each name a value.",
    );
  if (parts && parts.length !== count)
    throw fault(
      span,
      `There are ${count} names to set, but ${words(node.span)} gives ${plural(parts.length, "value")}.`,
    );
  if (parts) return [...parts];
  const list = cx.held({ term: cx.apply("unpack", [term, constant(count)], span), kind }).term;
  return Array.from({ length: count }, (_, at) => ({
    term: cx.apply("item", [list, constant(at + 1)], span),
    kind: kind.item,
  }));
}

/** One step of the way from a name to what is set: a field, or a position, token or name that has been worked out. */
type Access =
  Member | { readonly kind: "index"; readonly node: Expression; readonly at: Operand; readonly inRange?: true };

type Change = (old: () => Operand) => Operand;

/** A value with what lies at the end of a path replaced. */
function replaced(cx: Lowering, whole: Operand, target: Target, path: readonly Access[], change: Change): Operand {
  const [[access, ...rest], { kind }, { span }, subject] = [path, whole, target, target.name.text];
  if (!access) return change(() => whole);
  const inner = (old: () => Operand): Operand =>
    rest.length > 0 ? replaced(cx, old(), target, rest, change) : change(old);
  if (access.kind === "member") {
    if (isUnseen(kind)) return whole;
    const record = needRecord(whole, subject, access.field, span);
    return withFieldSet(
      cx,
      record,
      access.field,
      inner(() => fieldOf(cx, record, access.field, span)),
      span,
    );
  }
  const { node, inRange } = access;
  if (kind.is === "list" && access.at.kind.is === "list")
    throw fault(
      node.span,
      "Only one position can be set at a time.",
      `Go through them: for at in ${words(node.span)} { ${subject}[at] = … }.`,
    );
  const records = kind.is === "list" && kind.item.is === "record" ? kind.item : undefined;
  const picker = records ? asRecordName(cx, access.at, records, node.span) : access.at;
  const index = records && namesRecord(picker) ? positionNamed(cx, whole, picker, subject, span) : picker;
  const old = (): Operand =>
    inRange && kind.is === "list"
      ? { term: cx.apply("item", [whole.term, index.term], span, { inRange }), kind: kind.item }
      : itemAt(cx, whole, index, { index: node, span }, subject);
  if (kind.is !== "list" && kind.is !== "bag") return old();
  // A field that nothing goes on to read is dropped, and must not take the check of its position with it.
  if (!inRange && kind.is === "list" && rest.some((later) => later.kind === "member"))
    cx.held(rowsOfRecords(cx, old(), span));
  const value = inner(old);
  const op = kind.is === "bag" ? "withCount" : "withItem";
  const held = kind.is === "bag" ? index.kind : value.kind;
  refuseBagInside(held, span);
  const [at, to] = kind.is === "bag" ? [index, needNumber(cx, value, span)] : [needNumber(cx, index, node.span), value];
  // Setting the count of a number in a bag of labels is nearly always a label that lost its quotes.
  if (kind.is === "bag" && node.kind === "name" && cx.book.labels.mentions(node.name.text)) old();
  const item = needOneKind(kind.item, held, span, `A ${kind.is}`);
  return {
    term: cx.apply(op, [whole.term, at.term, to.term], span, { subject, inRange }),
    kind: { is: kind.is, item },
  };
}

/** The item that now stands at a loop's position in a named list. */
export function presentItem(cx: Lowering, list: Name, position: Term): Operand {
  const { term, kind } = readName(cx, list);
  return {
    term: cx.apply("item", [term, position], list.span, { inRange: true }),
    kind: "item" in kind ? kind.item : kind,
  };
}

/** A loop's name that stands for a record or a list sees the parts of it that are set in its list. */
function followChange(cx: Lowering, changed: Variable, path: readonly Access[]): void {
  for (const { variable, list, position } of cx.following) {
    const known = cx.flow.known.get(variable);
    if (
      cx.scope.variables.get(list.key) !== changed ||
      (known?.kind.is !== "record" && known?.kind.is !== "list") ||
      known.doubt
    )
      continue;
    if (path.length > 1) assign(cx, variable, presentItem(cx, list, position));
    else cx.flow.known.set(variable, { ...known, doubt: "replaced" });
  }
}

/** Sets part of a name's value. A field that is set on a loop's name is set in the loop's list too. */
function setPart(cx: Lowering, target: Target, path: readonly Access[], change: Change, told?: Span): void {
  const variable = variableFor(cx, target.name);
  const alias = setsField(target) ? cx.aliases.get(variable) : undefined;
  let value: Operand | undefined;
  const once: Change = (old) => (value ??= setsField(target) ? cx.held(change(old)) : change(old));
  assign(cx, variable, replaced(cx, knownOf(cx, variable, target.name), target, path, once), told);
  if (value) followChange(cx, variable, path);
  if (!alias || !value) return;
  const { list: name, position } = alias;
  const item: Access = {
    kind: "index",
    node: { kind: "name", name, span: name.span },
    at: { term: position, kind: A_WHOLE },
    inRange: true,
  };
  setPart(cx, { ...target, name }, [item, ...path], once);
}

export function lowerAssignment(cx: Lowering, statement: StatementOf<"assign">): void {
  const { operator, targets, values, secret, reveals, span } = statement;
  const several = targets.length > 1;
  const fixed = (index: Operand): Operand => (several && index.term.op !== "value" ? cx.copied(index) : cx.held(index));
  const open = (value: Operand, target: Target): Operand => demandOpen(cx, value, textOf(target.span), target.span);
  const lowerPaths = (): Access[][] =>
    targets.map((target) =>
      target.path.map((node): Access =>
        node.kind === "member" ? node : { kind: "index", node, at: open(fixed(cx.lower(node)), target) },
      ),
    );
  // What is revealed is read by the same path as it is set by, so dice in that would be thrown twice.
  const paths = reveals ? refuseChanceIn(cx, "What to reveal", lowerPaths) : lowerPaths();
  const written = valuesFor(cx, targets.length, values, span);
  const worked = secret ? seenBy(cx, statement, written) : written;
  const variables = targets.map(({ name }) => variableFor(cx, name));
  // Every value is worked out before any name changes, so one that reads an earlier target is copied first.
  const readsEarlier = ({ term }: Operand, at: number): boolean => {
    const read = slotsRead([term]);
    const isRead = (variable: Variable): boolean =>
      Object.values(variable.slots).some((slot) => read.has(slot)) || (cx.aliases.has(variable) && read.size > 0);
    return variables.slice(0, at).some(isRead);
  };
  const operands = worked.map((operand, at) => (readsEarlier(operand, at) ? cx.copied(operand) : operand));
  targets.forEach((target, at) => {
    const [value, node] = [operands[at]!, values[at] ?? values[0]!];
    if (operator === "=" && target.path.length === 0) return assign(cx, variables[at]!, open(value, target), span);
    const change: Change = (old) => {
      if (operator === "=") return value;
      const before = old();
      if (operator === "+=" && joins(before, value))
        return joinLists(cx, [before, target.span], [value, node.span], span);
      if (operator === "-=" && before.kind.is === "list")
        throw fault(
          span,
          "-= cannot take items out of a list.",
          `Keep the others: ${words(target.span)} = [x for x in ${words(target.span)} if …].`,
        );
      if (value.kind.is === "list" && before.kind.is === "single" && before.kind.column)
        throw fault(
          span,
          `${words(target.span)} is a cell of a sheet, so a list cannot be joined to it.`,
          "Make it a list first, as in record(unit, keywords: [word for word in unit.keywords]).",
        );
      const amount = needNumber(cx, value, node.span);
      return arithmetic(cx, operator === "+=" ? "+" : "-", needNumber(cx, before, target.span), amount, span);
    };
    setPart(cx, target, paths[at]!, (old) => open(change(old), target), span);
  });
}
