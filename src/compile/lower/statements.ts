import type { Term } from "../../ir/program.js";
import { fault } from "../../source/fault.js";
import { words } from "../../source/span.js";
import type { Block, Expression, Statement, StatementOf } from "../../syntax/tree.js";
import { expressionsIn, itemsWithin, namesSet, setsItemsOf, writesThrough } from "../../syntax/walk.js";
import { A_WHOLE, A_YESNO } from "../kinds.js";
import { WANTED } from "../secrets/leaks.js";
import { withCallees } from "../tracks.js";
import { lowerAssignment, presentItem } from "./assignment.js";
import { branch } from "./branches.js";
import { lowerCall } from "./calls.js";
import { asOneStatement } from "./choices.js";
import { Flow } from "./flow.js";
import { forEach, itemsOf, leave, lowerLoop, nameCounter, repeatTimes, type LoopPlan } from "./loops.js";
import type { Lowering } from "./lowering.js";
import { assign, mayDraw, variableFor } from "./names.js";
import { lowerAll, lowerNumber, lowerTest } from "./operands.js";
import { lowerSay } from "./say.js";
import { asAside, demandOpen, inSecret } from "./secrets.js";
import { lowerTrack } from "./tracking.js";

function headTest(cx: Lowering, node: Expression): Term {
  const term = asOneStatement(cx, node.span, () => lowerTest(cx, node));
  return demandOpen(cx, { term, kind: A_YESNO }, WANTED.test, node.span).term;
}

export function lowerBlock(cx: Lowering, block: Block): void {
  for (const statement of block) if (!cx.flow.ended) lowerStatement(cx, statement);
}

export function lowerStatement(cx: Lowering, statement: Statement): void {
  const { span } = statement;
  cx.spend(span);
  switch (statement.kind) {
    case "assign": {
      const assignment = (): void => asOneStatement(cx, span, () => lowerAssignment(cx, statement));
      return statement.secret ? inSecret(cx, span, assignment) : assignment();
    }
    case "do":
      return asOneStatement(cx, span, () => lowerAction(cx, statement));
    case "if":
      return branch(
        cx,
        headTest(cx, statement.test),
        () => lowerBlock(cx, statement.yes),
        () => lowerBlock(cx, statement.no),
      );
    case "break":
      return leave(cx, cx.scope.loop!);
    case "continue":
      return leave(cx, cx.scope.turn!);
    case "return":
      return asOneStatement(cx, span, () => lowerReturn(cx, statement));
    case "track":
      return asAside(cx, () => asOneStatement(cx, span, () => lowerTrack(cx, statement)));
    case "say":
      return lowerSay(cx, statement);
    case "while":
    case "repeat":
    case "until":
    case "for":
      return lowerAnyLoop(cx, statement);
    default:
      return statement satisfies never;
  }
}

function lowerAction(cx: Lowering, action: StatementOf<"do">): void {
  const { call } = action;
  const tells = (): boolean => {
    const items = withCallees([action], cx.scope.module);
    return (
      itemsWithin(items).some((item) => item.kind === "say" || item.kind === "track" || "secret" in item) ||
      expressionsIn(items).some(
        (node) => node.kind === "revealed" || (node.kind === "call" && node.name.key === "reveal"),
      )
    );
  };
  const { key } = call.name;
  const declared = cx.scope.module.declared.get(key)?.item.kind;
  const result = lowerCall(cx, call, "nothing");
  if (declared === "table" || (!declared && !cx.scope.variables.has(key) && key !== "draw" && key !== "reveal"))
    throw fault(call.span, "Nothing is done with this value.", `Give it a name, as in result = ${words(call.span)}.`);
  if (key !== "draw" && !mayDraw(cx, call) && !tells())
    throw fault(
      call.span,
      `This line changes nothing: a rule works on its own copies of numbers and lists.`,
      `Have the rule return what it works out, and keep that, as in result = ${words(call.span)}.`,
    );
  cx.held(result);
}

/** One turn of a loop, which `continue` ends early. */
function lowerTurn(cx: Lowering, body: Block): void {
  if (!itemsWithin(body).some(({ kind }) => kind === "continue")) return lowerBlock(cx, body);
  const [outer, turn] = [cx.scope.turn, cx.newExit()];
  cx.scope.turn = turn;
  const [, steps] = cx.apart(() => lowerBlock(cx, body));
  cx.scope.turn = outer;
  cx.flow = Flow.meeting([...turn.arrivals, cx.flow]);
  if (turn.arrivals.length === 0) cx.emitAll(steps);
  else cx.emit({ do: "block", label: turn.label, body: steps });
}

function lowerFor(cx: Lowering, loop: StatementOf<"for">, plan: Pick<LoopPlan, "span" | "changes">): void {
  const variable = variableFor(cx, loop.name);
  const { list } = loop;
  const through = list.kind === "name" && writesThrough(loop) ? list.name : undefined;
  const live = through ?? (list.kind === "name" && setsItemsOf(loop.body, list.name) ? list.name : undefined);
  const holder = live && cx.scope.variables.get(live.key);
  // A list whose items the body sets is read as it stands at each turn, and so is not copied.
  const follows = holder !== variable && holder && cx.flow.known.get(holder)?.kind.is === "list" ? live : undefined;
  if (through && holder && cx.flow.known.get(holder)?.kind.is === "bag")
    throw fault(
      list.span,
      `This loop sets a field of "${loop.name.text}", but ${through.text} is a bag.`,
      "Draw a list of your own from it, and go through that.",
    );
  const setsName = namesSet(loop.body).some(({ key }) => key === loop.name.key);
  const shares = follows && !setsName;
  const items = asOneStatement(cx, list.span, () => itemsOf(cx, list, follows ? [] : plan.changes));
  for (const term of [items.from, items.to]) demandOpen(cx, { term, kind: A_WHOLE }, WANTED.turns, list.span);
  forEach(cx, items, plan, (item, position) => {
    demandOpen(cx, item, loop.name.text, list.span);
    if (cx.players.length > 0 && !setsName) nameCounter(cx, position, loop.name.text, items);
    assign(cx, variable, follows && !through ? presentItem(cx, follows, position) : item, loop.span);
    if (through) cx.aliases.set(variable, { list: through, position });
    else if (shares) cx.following.push({ variable, list: follows, position });
    lowerTurn(cx, loop.body);
    if (through) cx.aliases.delete(variable);
    else if (shares) cx.following.pop();
  });
}

function lowerAnyLoop(cx: Lowering, loop: StatementOf<"while" | "repeat" | "until" | "for">): void {
  const plan = { span: loop.span, changes: namesSet([loop]).map((name) => variableFor(cx, name)) };
  for (const { variable, list } of cx.following)
    if (plan.changes.includes(cx.scope.variables.get(list.key)!)) plan.changes.push(variable);
  const body = (): void => lowerTurn(cx, loop.body);
  if (loop.kind === "repeat") {
    const times = asOneStatement(cx, loop.span, () => lowerNumber(cx, loop.times));
    return repeatTimes(cx, demandOpen(cx, times, WANTED.turns, loop.times.span).term, plan, body);
  }
  if (loop.kind === "for") return lowerFor(cx, loop, plan);
  if (loop.kind === "until") {
    return lowerLoop(cx, {
      ...plan,
      body: (exit) => {
        body();
        if (!cx.flow.ended) branch(cx, headTest(cx, loop.test), () => leave(cx, exit));
      },
    });
  }
  const [first] = cx.apart(() => lowerTest(cx, loop.test));
  lowerLoop(cx, {
    ...plan,
    guard: { test: () => headTest(cx, loop.test), entered: first.op === "value" && first.value !== 0 },
    body,
  });
}

function lowerReturn(cx: Lowering, { value }: StatementOf<"return">): void {
  const returns = cx.scope.returns!;
  const nodes = !value ? [] : returns.unpacked && value.kind === "list" ? value.items : [value];
  lowerAll(cx, nodes).forEach((operand, at) => assign(cx, returns.results[at]!, operand));
  leave(cx, returns);
}
