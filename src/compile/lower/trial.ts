import {
  constant,
  inSlot,
  type Display,
  type Game,
  type Program,
  type Skill,
  type Tally,
  type Term,
} from "../../ir/program.js";
import { fault, guardDepth } from "../../source/fault.js";
import { placeText, startOf, textOf, words, type Span } from "../../source/span.js";
import type { Expression, Item, Output, Table } from "../../syntax/tree.js";
import { expressionsIn, expressionsWithin, isPlayed, keysReadBy } from "../../syntax/walk.js";
import { A_WHOLE, A_YESNO, asOnSheet, kindText, LABEL, listOf, may, UNSEEN } from "../kinds.js";
import { lookBacksIn } from "../tracks.js";
import { branch, choose, yesNo } from "./branches.js";
import { asOneStatement, lowerGame } from "./choices.js";
import { display } from "./display.js";
import { newVariable, type Condition, type Known, type Variable } from "./flow.js";
import type { Lowering, Operand } from "./lowering.js";
import { assign, mayDraw, variableFor } from "./names.js";
import { needList, needNumber, needYesNo } from "./needs.js";
import { lowerAll, lowerTest } from "./operands.js";
import { lowerParameters } from "./parameters.js";
import type { Measure, Recorded } from "./recorded.js";
import { asResult, byName } from "./results.js";
import { asAside } from "./secrets.js";
import { skillsOf } from "./skills.js";
import { lowerStatement } from "./statements.js";
import { Tracking } from "./tracking.js";

function variablesIn(cx: Lowering, nodes: readonly Expression[]): [key: string, Variable, Known][] {
  const tracked = lookBacksIn(cx.book, nodes).map(({ call }) => call.args[0]);
  const free = keysReadBy(nodes);
  return expressionsWithin(nodes).flatMap((node) => {
    const variable =
      node.kind === "name" && free.has(node.name.key) && !tracked.includes(node)
        ? cx.scope.variables.get(node.name.key)
        : undefined;
    const known = variable && cx.flow.known.get(variable);
    return node.kind === "name" && known ? [[node.name.key, variable, known]] : [];
  });
}

const hasCall = (nodes: readonly Expression[]): boolean =>
  expressionsWithin(nodes).some((node) => node.kind === "call");

const expressionsOf = (recorded: Output | Measure): Expression[] => [
  ...(recorded.kind === "output" ? [recorded.value] : recorded.values),
  ...(recorded.given ? [recorded.given] : []),
];

const joined = (texts: readonly string[]): string => [...new Set(texts)].filter(Boolean).join(" and ");

/** Each test is worked out only where those before it hold. */
function allOf(cx: Lowering, tests: readonly (() => Term)[], span: Span): Term {
  return tests.reduce<Term>(
    (all, next) =>
      choose(
        cx,
        all,
        () => ({ term: next(), kind: A_YESNO }),
        () => yesNo(false),
        span,
      ).term,
    constant(1),
  );
}

function displayOfParts(cx: Lowering, { kind, parts }: Operand): Display {
  return {
    ...display(cx, asOnSheet(kind.is === "bag" ? listOf(kind.item) : kind)),
    items: parts?.map((part) => displayOfParts(cx, part)),
  };
}

class Trial {
  readonly tallies: Tally[] = [];
  game?: Game;

  private readonly tracking: Tracking;

  constructor(
    private readonly cx: Lowering,
    private readonly wanted: readonly Recorded[],
  ) {
    const outputs = cx.book.main.file.items.filter((item) => item.kind === "output");
    const measures = wanted.filter((recorded) => recorded.kind === "measure");
    const turns = wanted.flatMap((recorded, tally) => (recorded.kind === "turns" ? [[recorded, tally] as const] : []));
    const lookBacks = lookBacksIn(cx.book, [...outputs, ...measures].flatMap(expressionsOf));
    this.tracking = cx.tracking = new Tracking(cx, lookBacks, new Map(turns));
  }

  play(items: readonly Item[]): void {
    const { tracking } = this;
    const played = items.filter(isPlayed);
    played.forEach((item, at) => {
      tracking.within = item.kind === "output" ? "output" : "trial";
      if (item.kind === "output")
        asAside(this.cx, () => asOneStatement(this.cx, item.span, () => this.output(item, played.slice(at + 1))));
      else lowerStatement(this.cx, item);
    });
    tracking.within = "figure";
    this.game = lowerGame(this.cx);
    for (const measure of this.wanted) if (measure.kind === "measure") this.measure(measure);
    tracking.finish(this.tallies);
  }

  private record(recorded: Output | Measure, operand: Operand, node: Expression, given: string | undefined): void {
    const { cx } = this;
    const [tally, whole] = [this.wanted.indexOf(recorded), asResult(cx, operand, node)];
    const parts = operand.parts?.map((part) => byName(cx, part, node.span).term);
    let value =
      parts && recorded.kind === "measure" && recorded.values.length > 1
        ? cx.apply("list", parts, node.span)
        : byName(cx, whole, node.span).term;
    if (tally < 0)
      return void cx.held({ term: value, kind: operand.kind.is === "bag" ? listOf(UNSEEN) : operand.kind });
    if (cx.watched) value = cx.apply("list", [value, ...cx.watched.counters.map(inSlot)], node.span);
    cx.emit({ do: "record", tally, value });
    const name = recorded.kind === "output" ? recorded.name.text : textOf(recorded.span);
    const { momentsOnly = false, averaged } = recorded.kind === "measure" ? recorded : {};
    const display = displayOfParts(cx, operand);
    this.tallies[tally] = { name, display, momentsOnly, averaged, given, span: recorded.span };
    if (recorded.kind === "measure" && recorded.grouped)
      this.tallies[tally] = { ...this.tallies[tally], groupedBy: recorded.values[0]!.span };
    this.wanted.forEach((ended, at) => {
      if (ended.kind !== "ended" || ended.of !== recorded) return;
      const over = this.tracking.endedBefore(ended.lookBack);
      cx.emit({ do: "record", tally: at, value: ended.grouped ? cx.apply("list", [value, over], node.span) : over });
      this.tallies[at] = {
        name: `trials that had ended, in ${name}`,
        display: {},
        momentsOnly: false,
        groupedBy: ended.grouped ? node.span : undefined,
        span: node.span,
      };
    });
  }

  private output(output: Output, later: readonly Item[]): void {
    const { cx } = this;
    const { name, value, given, sets } = output;
    const isOwnName = (node: Expression): boolean => node.kind === "name" && node.name.key === name.key;
    const workOut = (): Operand => {
      const operand = cx.lower(value);
      if (!sets) return operand;
      const variable = variableFor(cx, name);
      assign(cx, variable, operand, output.span);
      return { ...cx.flow.known.get(variable)!, parts: operand.parts };
    };
    if (!given) return this.record(output, workOut(), value, undefined);
    const readLater = sets ? expressionsIn(later).find(isOwnName) : undefined;
    if (readLater) {
      cx.warnings.add(
        `${placeText(readLater.span)} reads "${name.text}" in every trial: its given limits only the output itself and figures that name it.`,
      );
    }
    const drawsFromBag = mayDraw(cx, value);
    // Where nothing else needs the value, it is worked out only when counted, so that given can guard a division.
    const eager = !sets || readLater || drawsFromBag || expressionsWithin([given]).some(isOwnName);
    const early = eager && (value.kind === "name" || sets || drawsFromBag) ? cx.held(workOut()) : undefined;
    const term = cx.copied({ term: lowerTest(cx, given), kind: A_YESNO }).term;
    const condition: Condition = { term, text: textOf(given.span) };
    let known: Known | undefined;
    branch(cx, condition.term, () => {
      this.record(output, early ?? workOut(), value, condition.text);
      const variable = cx.scope.variables.get(name.key);
      known = variable && cx.flow.known.get(variable);
    });
    if (known) cx.flow.known.set(cx.scope.variables.get(name.key)!, { ...known, given: condition });
  }

  private measure(measure: Measure): void {
    const { cx } = this;
    const { values, given, span } = measure;
    const nodes = given ? [...values, given] : values;
    const named = variablesIn(cx, nodes);
    const inherited = [...new Set(named.flatMap(([, , known]) => known.given ?? []))];
    const [flow, variables] = [cx.flow, new Map(cx.scope.variables)];
    cx.flow = flow.fork();
    // Each figure has its own dice, and so its own copy of any bag that it may draw from.
    for (const [key, variable, known] of hasCall(nodes) ? named : []) {
      if (known.kind.is !== "bag" || known.doubt || variables.get(key) !== variable) continue;
      variables.set(key, newVariable(variable.name));
      assign(cx, variables.get(key)!, known);
    }
    cx.inScope({ ...cx.scope, variables }, () => {
      const tests: (() => Term)[] = [
        ...inherited.map(
          ({ term }) =>
            () =>
              term,
        ),
        ...(given ? [() => lowerTest(cx, given)] : []),
      ];
      const text = joined([...inherited.map((condition) => condition.text), given ? textOf(given.span) : ""]);
      branch(cx, allOf(cx, tests, span), () =>
        this.record(measure, this.measured(measure), values[0]!, text || undefined),
      );
    });
    cx.flow = flow;
  }

  private measured({ values, needs, grouped, span }: Measure): Operand {
    const { cx } = this;
    const parts = lowerAll(cx, values).map((operand, at): Operand => {
      const { span: place } = values[at]!;
      if (grouped && at === 0) return operand.kind.is === "bag" ? needList(cx, operand, values[0]!) : operand;
      if (needs === "yesno") return { term: needYesNo(operand, place), kind: A_YESNO };
      if (needs !== "any" && needs !== "number" && "item" in operand.kind)
        throw fault(place, `This needs a number or a label, but ${words(place)} is ${kindText(operand.kind)}.`);
      if (needs !== "number") return operand;
      const number = needNumber(cx, operand, place);
      return may(operand.kind, LABEL) ? { term: cx.apply("number", [number.term], place), kind: number.kind } : number;
    });
    return parts.length === 1
      ? parts[0]!
      : {
          term: cx.apply(
            "list",
            parts.map(({ term }) => term),
            span,
          ),
          kind: listOf(UNSEEN),
          parts,
        };
  }
}

/** The program that plays one trial and records what is wanted. With `watched`, each record also counts that table's rows. */
export function lowerTrial(
  cx: Lowering,
  wanted: readonly Recorded[],
  watched?: Table,
  skills?: readonly Skill[],
): Program {
  const { file } = cx.book.main;
  return guardDepth(startOf(file.source), () => {
    cx.skills = skills ?? skillsOf(cx);
    if (watched) cx.watched = { table: watched, counters: watched.rows.map(() => cx.newSlot(A_WHOLE)) };
    for (const slot of cx.watched?.counters ?? []) cx.emit({ do: "set", slot, value: constant(0) });
    const parameters = lowerParameters(cx);
    const trial = new Trial(cx, wanted);
    trial.play(file.items);
    return {
      steps: cx.steps,
      slots: [...cx.slots],
      tallies: trial.tallies,
      game: trial.game,
      parameters,
      labels: cx.book.labels.texts,
    };
  });
}
