// What the language means. This plays the syntax tree itself, slowly and plainly, and shares no code with the compiler or
// the engines, which every run checks against it. It takes the file to have passed the compiler's checks of names and
// kinds, so its own faults are only those that arise in play. Who sees what has no bearing on one trial, and is in knowledge.ts.
import { isComparison, type Comparison } from "../math/comparison.js";
import { floor } from "../math/fraction.js";
import { fault } from "../source/fault.js";
import { memo, memoOf } from "../source/memo.js";
import { textOf, type Span } from "../source/span.js";
import { fold } from "../source/words.js";
import type {
  Arithmetic,
  Block,
  Expression,
  ExpressionOf,
  Input,
  Item,
  Name,
  PlayerItem,
  Rule,
  Statement,
  StatementOf,
  Table,
} from "../syntax/tree.js";
import { isPlayed, namesSet, setsItemsOf, writesThrough } from "../syntax/walk.js";
import { spellingsOf } from "../tables/cells/ratings.js";
import { army, bagOf, countOf, FUNCTIONS, highestFirst, itemsOf, placeIn, sizeOf, withCount } from "./collections.js";
import { roll } from "./dice.js";
import { NoAnswer, type Declared, type Game, type Luck, type Module } from "./game.js";
import { ratingAmong } from "./ratings.js";
import { columnOf, rowOf } from "./tables.js";
import {
  arithmetic,
  Bag,
  equal,
  exactly,
  fieldOf,
  FromCell,
  fromExact,
  holds,
  isCell,
  isList,
  isNumber,
  isRule,
  isUnit,
  order,
  same,
  toNum,
  toWhole,
  type Num,
  type Unit,
  type Value,
} from "./values.js";

type Call = ExpressionOf<"call">;

/** Where a name keeps its value. A bag that is handed to a rule, and a loop's record, share theirs with the original. */
export interface Variable {
  get(): Value;
  set(value: Value): void;
}

export interface Scope {
  readonly module: Module;
  readonly names: Map<string, Variable>;
}

/** How a statement ends, if not by going on to the next. */
type Jump = "break" | "continue" | { readonly returns: Value } | undefined;

export function variable(value: Value): Variable {
  return { get: () => value, set: (next) => void (value = next) };
}

/** Whether a loop's body sets items of its list, and whether the loop's name can then stand for its place there. */
const habitsOf = memoOf((loop: StatementOf<"for">) => {
  const { name, list, body } = loop;
  const through = writesThrough(loop);
  return {
    follows: list.kind === "name" && list.name.key !== name.key && (through || setsItemsOf(body, list.name)),
    shares: through || !namesSet(body).some(({ key }) => key === name.key),
  };
});

/** The inputs, sheets and constants of each file, which are the same in every trial of a game. */
const fixedValues = memo<Game, Module, Map<string, Value>>();

const labelOf = memoOf(({ text }: ExpressionOf<"label">): string => fold(text));
const numberOf = memoOf(({ value, span }: ExpressionOf<"number">): Num => fromExact(value, span));

export class Interpreter {
  /** For each `track` line, its value each time that it was reached. */
  readonly tracks = new Map<string, Value[]>();
  /** A figure's dice are its own, so the rules that it calls track nothing. */
  tracking = true;
  /** Called for every assignment to a plain name. */
  onSet?: (at: Span, name: Name, value: Value) => void;

  /** A step is a node of the tree, or a throw. */
  constructor(
    private readonly game: Game,
    protected luck: Luck,
    public stepsLeft: number,
  ) {}

  // Statements

  run(block: Block, scope: Scope): Jump {
    for (const statement of block) {
      const jump = this.statement(statement, scope);
      if (jump) return jump;
    }
    return undefined;
  }

  private statement(statement: Statement, scope: Scope): Jump {
    switch (statement.kind) {
      case "assign":
        this.assign(statement, scope);
        return undefined;
      case "do":
        return void this.value(statement.call, scope);
      case "if":
        return this.run(this.value(statement.test, scope) ? statement.yes : statement.no, scope);
      case "while":
        return this.loop(statement.body, scope, () => this.value(statement.test, scope) === 1);
      case "until":
        return this.loop(statement.body, scope, (turn) => turn === 0 || !this.value(statement.test, scope));
      case "repeat": {
        const times = toWhole(this.value(statement.times, scope), statement.span, 0);
        return this.loop(statement.body, scope, (turn) => turn < times);
      }
      case "for":
        return this.forEach(statement, scope);
      case "break":
      case "continue":
        return statement.kind;
      case "return":
        return { returns: statement.value ? this.value(statement.value, scope) : 0 };
      case "track": {
        const { name, value, sets, span } = statement;
        const now = this.value(value, scope);
        if (sets) this.set(name, now, scope, span);
        if (!this.tracks.has(name.key)) this.tracks.set(name.key, []);
        if (this.tracking) this.tracks.get(name.key)!.push(this.result(now, span));
        return undefined;
      }
      case "say":
        return undefined;
    }
  }

  private loop(body: Block, scope: Scope, takesTurn: (turn: number) => boolean): Jump {
    for (let turn = 0; takesTurn(turn); turn++) {
      this.spend(1);
      const jump = this.run(body, scope);
      if (jump === "break") break;
      if (jump !== "continue" && jump) return jump;
    }
    return undefined;
  }

  /** A loop whose body sets items of its list takes each as it then stands, and a record or list stays in its place. */
  private forEach(loop: StatementOf<"for">, scope: Scope): Jump {
    const { name, list, body } = loop;
    const { length, at } = this.sequence(list, scope);
    const { follows, shares } = habitsOf(loop);
    const holder = follows && list.kind === "name" ? scope.names.get(list.name.key) : undefined;
    const items = (): readonly Value[] => holder!.get() as readonly Value[];
    const before = scope.names.get(name.key);
    const jump = this.loop(body, scope, (turn) => {
      if (turn === length) return false;
      const inList = holder && isList(holder.get());
      const item = inList ? items()[turn]! : at(turn);
      const place = { get: () => items()[turn]!, set: (next: Value) => holder!.set(withItem(items(), turn, next)) };
      scope.names.set(name.key, inList && shares && (isUnit(item) || isList(item)) ? place : variable(item));
      return true;
    });
    // After the loop, its name is an ordinary one that holds the last item.
    const last = scope.names.get(name.key)?.get();
    if (last !== undefined)
      scope.names
        .set(name.key, before ?? variable(last))
        .get(name.key)!
        .set(last);
    return jump;
  }

  /** Every position on the left is worked out, then every value on the right, and only then is anything set. */
  protected assign(statement: StatementOf<"assign">, scope: Scope): void {
    const { targets, values, operator, span } = statement;
    const paths = targets.map(({ path }) =>
      path.map((step) => (step.kind === "member" ? step : { index: this.value(step, scope) })),
    );
    const written = this.rightOf(statement, scope);
    const given = values.length < targets.length ? (written[0] as readonly Value[]) : written;
    if (given.length !== targets.length) throw fault(span, "The list does not have an item for each name.");
    targets.forEach(({ name }, at) => {
      const changed = (old: () => Value, [step, ...rest]: (typeof paths)[number]): Value => {
        if (!step)
          return operator === "=" ? given[at]! : this.operate(operator === "+=" ? "+" : "-", old(), given[at]!, span);
        const outer = old();
        if ("field" in step)
          return withField(
            outer as Unit,
            step.field.key,
            changed(() => this.field(outer as Unit, step.field), rest),
          );
        if (outer instanceof Bag)
          return withCount(
            outer,
            step.index,
            toWhole(
              changed(() => countOf(outer, step.index), rest),
              span,
              0,
            ),
          );
        const list = outer as readonly Value[];
        const place = placeIn(list, step.index, span);
        return withItem(
          list,
          place,
          changed(() => list[place]!, rest),
        );
      };
      this.set(
        name,
        changed(() => this.read(name, scope), paths[at]!),
        scope,
        span,
      );
    });
  }

  protected rightOf({ values }: StatementOf<"assign">, scope: Scope): Value[] {
    return values.map((node) => this.value(node, scope));
  }

  set(name: Name, value: Value, { names }: Scope, at: Span): void {
    if (names.has(name.key)) names.get(name.key)!.set(value);
    else names.set(name.key, variable(value));
    this.onSet?.(at, name, value);
  }

  // Expressions, which are worked out from left to right

  value(node: Expression, scope: Scope): Value {
    this.spend(1);
    const of = (part: Expression): Value => this.value(part, scope);
    switch (node.kind) {
      case "number":
        return numberOf(node);
      case "label":
        return labelOf(node);
      case "yesno":
        return Number(node.value);
      case "name":
        return this.read(node.name, scope);
      case "list":
        return node.items.map(of);
      case "range": {
        const { length, at } = this.sequence(node, scope);
        this.spend(length);
        return Array.from({ length }, (_, place) => at(place));
      }
      case "comprehension": {
        const { length, at } = this.sequence(node.list, scope);
        const inner = { ...scope, names: new Map(scope.names) };
        const items: Value[] = [];
        for (let place = 0; place < length; place++) {
          inner.names.set(node.name.key, variable(at(place)));
          if (!node.filter || this.value(node.filter, inner)) items.push(this.value(node.item, inner));
        }
        return node.flattens ? items.flat() : items;
      }
      case "extreme": {
        const { name, list, filter, item } = node.among;
        const { length, at } = this.sequence(list, scope);
        const inner = { ...scope, names: new Map(scope.names) };
        let best: { item: Value; measure: Value } | undefined;
        for (let place = 0; place < length; place++) {
          inner.names.set(name.key, variable(at(place)));
          if (filter && !this.value(filter, inner)) continue;
          const measure = toNum(this.value(item, inner), item.span);
          if (!best || holds(node.wants === "least" ? "<" : ">", measure, best.measure, node.span))
            best = { item: at(place), measure };
        }
        if (!best) throw fault(node.span, `There is no item to be the ${node.wants}.`);
        return best.item;
      }
      case "bag":
        return bagOf(node.entries.map(([token, count]) => [of(token), toWhole(of(count), count.span, 0)]));
      case "record":
        return node.fields.reduce(
          (unit, [{ key }, field]) => withField(unit, key, of(field)),
          node.base ? (of(node.base) as Unit) : { row: 0 },
        );
      case "unary":
        return node.operator === "not"
          ? Number(!of(node.operand))
          : arithmetic(node.operator, 0, of(node.operand), node.span);
      case "binary":
        if (node.operator === "and") return of(node.left) && of(node.right);
        if (node.operator === "or") return of(node.left) || of(node.right);
        if (node.operator === "in") {
          const sought = of(node.left);
          return Number(this.membership(node, scope)(sought));
        }
        return this.operate(node.operator, of(node.left), of(node.right), node.span);
      case "choice":
        return of(of(node.test) ? node.yes : node.no);
      case "call":
        return this.call(node, scope);
      case "index":
        return itemAt(of(node.of), of(node.index), node.span);
      case "field":
        return this.field(of(node.of) as Unit, node.field);
      case "revealed":
        return of(node.value);
      case "successes":
        return this.count(node.test, scope);
      case "dice": {
        const dice = this.pool(node, scope);
        // A lone die may show a label.
        return dice.length === 1 && !node.keep && !node.adds ? dice[0]! : total(dice, node.span);
      }
    }
  }

  private operate(operator: Arithmetic | Comparison, a: Value, b: Value, at: Span): Value {
    if (isComparison(operator)) return Number(holds(operator, a, b, at));
    if (!isList(a) || !isList(b)) return arithmetic(operator, a, b, at);
    this.spend(a.length + b.length);
    return [...a, ...b];
  }

  /** The items to go through. A range is not built, as a loop may leave a very long one early. */
  private sequence(node: Expression, scope: Scope): { length: number; at: (place: number) => Value } {
    if (node.kind !== "range") {
      const items = itemsOf(this.value(node, scope), this.game.labels, node.span);
      return { length: items.length, at: (place) => items[place]! };
    }
    const { span } = node;
    const end = (part: Expression): Num => (node.step ? toNum : toWhole)(this.value(part, scope), span);
    const [from, to, step] = [end(node.from), end(node.to), node.step ? end(node.step) : 1];
    const steps = floor(exactly(arithmetic("/", arithmetic("-", to, from, span), step, span)));
    return {
      length: Math.max(0, Number(steps.top) + 1),
      at: (place) => arithmetic("+", from, arithmetic("*", step, place, span), span),
    };
  }

  /** Works out the right side of an `in` once, and gives the test. */
  private membership({ right, span }: ExpressionOf<"binary">, scope: Scope): (value: Value) => boolean {
    if (right.kind === "range" && !right.step) {
      const [from, to] = [right.from, right.to].map((end) => toWhole(this.value(end, scope), span)) as [number, number];
      return (value) => typeof value !== "string" && toWhole(value, span) >= from && toWhole(value, span) <= to;
    }
    const among = this.value(right, scope);
    // A cell that holds a number has no keywords.
    const items =
      among instanceof Bag
        ? among.entries.map(([token]) => token)
        : isNumber(among)
          ? [among]
          : itemsOf(among, this.game.labels, span);
    // A keyword is in a cell whatever its rating.
    const all = typeof among === "string" ? (items as readonly string[]).flatMap(spellingsOf) : items;
    return (value) => all.some((item) => equal(value, item));
  }

  private pool(dice: ExpressionOf<"dice">, scope: Scope): Value[] {
    const throwDie = (sides: number): number => (this.spend(1), this.luck.die(dice.span, sides));
    // A bag gives a face for each token, and is left as it was.
    return roll(dice, (part) => this.result(this.value(part, scope), part.span), throwDie);
  }

  /** A sum as `count` and `pool` read it: several dice stay apart, lists are joined, and the rest is added to each item. */
  private spread(node: Expression, scope: Scope): Value {
    let items: readonly Value[] | undefined;
    const modifiers: [sign: "+" | "-", Value][] = [];
    const take = (part: Expression, sign: "+" | "-", opens: boolean): void => {
      if (opens && part.kind === "binary" && (part.operator === "+" || part.operator === "-")) {
        take(part.left, "+", true);
        return take(part.right, part.operator, false);
      }
      const field = part.kind === "field" ? this.cell(this.value(part.of, scope) as Unit, part.field) : undefined;
      if (isCell(field)) return take(field.cell, sign, sign === "+");
      const dice = part.kind === "dice" ? this.pool(part, scope) : undefined;
      const value = dice
        ? dice.length === 1 && !isList(dice[0]!)
          ? dice[0]!
          : dice
        : (field ?? this.value(part, scope));
      if (isList(value) || value instanceof Bag)
        items = [...(items ?? []), ...itemsOf(value, this.game.labels, part.span)];
      else modifiers.push([sign, value]);
    };
    take(node, "+", true);
    const modified = (item: Value): Value =>
      modifiers.reduce((sum, [sign, value]) => arithmetic(sign, sum, value, node.span), item);
    return items?.map(modified) ?? modified(modifiers.shift()![1]);
  }

  private count(node: Expression, scope: Scope): number {
    const listed = (value: Value): readonly Value[] => (isList(value) ? value : [value]);
    if (node.kind !== "binary") return listed(this.value(node, scope)).filter((item) => item === 1).length;
    const left = this.spread(node.left, scope);
    if (node.operator === "in") return listed(left).filter(this.membership(node, scope)).length;
    const right = this.spread(node.right, scope);
    const passes = (a: Value, b: Value): boolean => holds(node.operator as Comparison, a, b, node.span);
    if (!isList(right)) return listed(left).filter((item) => passes(item, right)).length;
    return right.filter((item, at) => (isList(left) ? at < left.length && passes(left[at]!, item) : passes(left, item)))
      .length;
  }

  // Names, fields and calls

  private read({ key }: Name, { names, module }: Scope): Value {
    return names.get(key)?.get() ?? this.fileValue(key, module);
  }

  private fileValue(key: string, module: Module): Value {
    const declared = module.declared.get(key);
    if (isCallable(declared)) return declared!;
    const home = declared?.module ?? module;
    const definition = (): Item =>
      declared?.item ??
      module.file.items.filter(isPlayed).find((item) => namesSet([item]).some((name) => name.key === key))!;
    const known = fixedValues(this.game, home, () => new Map());
    if (!known.has(key)) known.set(key, this.fixedValue(key, definition(), home));
    return known.get(key)!;
  }

  /** A sheet, an input, or a top-level name that a rule reads, which never changes and owes nothing to chance. */
  private fixedValue(key: string, item: Item, module: Module): Value {
    const inner = new Interpreter(this.game, this.luck, this.stepsLeft);
    const scope: Scope = { module, names: new Map() };
    if (item.kind === "data") {
      const { sheet } = module.declared.get(key)!;
      return sheet!.rows.map((_, row): Unit => ({ sheet, row }));
    }
    if (item.kind === "output") return inner.value(item.value, scope);
    if (item.kind === "assign") {
      const at = item.targets.findIndex(({ name }) => name.key === key);
      const unpacks = item.values.length < item.targets.length;
      return unpacks
        ? itemAt(inner.value(item.values[0]!, scope), at + 1, item.span)
        : inner.value(item.values[at]!, scope);
    }
    const { value: written, choices, span } = item as Input;
    let value = this.game.inputs.get(key) ?? inner.value(written, scope);
    if (choices?.kind === "call" && choices.name.key === "armies" && !isCallable(module.declared.get("armies"))) {
      const roster = inner.value((choices.args[0] as ExpressionOf<"field">).of, scope) as readonly Value[];
      const listed = itemsOf(value, this.game.labels, span);
      const units = (listed.some(isUnit) ? listed : army(listed, roster, span)) as readonly Unit[];
      return units.toSorted((a, b) => a.row - b.row);
    }
    const offered =
      typeof value === "string" && choices && choices.kind !== "range"
        ? itemsOf(inner.value(choices, scope), [], span)
        : [];
    if (offered.some(isUnit)) value = itemAt(offered, value, span);
    if (!isUnit(value)) return value;
    const edits = new Map(
      [...this.game.inputs].flatMap(([name, set]) =>
        name.startsWith(`${key}.`) ? [[name.slice(key.length + 1), set]] : [],
      ),
    );
    return value.own ? { ...value, own: new Map([...value.own, ...edits]) } : { ...value, edits };
  }

  /** What a field holds, or else the dice in its cell. */
  private cell(unit: Unit, { key }: Name): NonNullable<ReturnType<typeof fieldOf>> {
    const found = unit.own?.get(key) ?? this.setFromOutside(unit, key);
    if (found === undefined) return fieldOf(unit, key)!;
    return !unit.own?.has(key) && isNumber(found) && !(found instanceof FromCell) ? new FromCell(found) : found;
  }

  /** A field that is set on an input is seen however its row is looked up, except through another input. */
  private setFromOutside({ sheet, row, edits }: Unit, key: string): Value | undefined {
    const { inputs, main, cellTried } = this.game;
    // A cell that is set is as if written in the sheet, except for an input that has the field set for itself.
    for (const [name, declared] of !sheet || edits?.has(key) || inputs.size === 0 ? [] : main.declared) {
      const cell = declared.sheet === sheet ? inputs.get(`${name}[#${row + 1}].${key}`) : undefined;
      if (cell !== undefined) return cell;
    }
    for (const input of edits || inputs.size === 0 ? [] : main.declared.keys()) {
      const holder = inputs.has(`${input}.${key}`) && (this.fileValue(input, main) as Unit);
      if (holder && !holder.own && holder.sheet === sheet && holder.row === row) return holder.edits!.get(key);
    }
    return (
      edits?.get(key) ??
      (sheet &&
        cellTried?.(
          sheet,
          row,
          sheet.fields.findIndex((field) => field.key === key),
        ))
    );
  }

  /** A cell's dice are rolled at each reading. */
  private field(unit: Unit, name: Name): Value {
    const field = this.cell(unit, name);
    return isCell(field) ? this.value(field.cell, { module: this.game.main, names: new Map() }) : field;
  }

  /** A rule of one's own hides a built-in function, but a variable hides it only by holding a rule. */
  private call(call: Call, scope: Scope): Value {
    const { name, args, span } = call;
    const held = scope.names.get(name.key)?.get();
    const declared = scope.module.declared.get(name.key);
    const builtin = Object.hasOwn(FUNCTIONS, name.key) || SPECIAL.includes(name.key);
    const callee = isRule(held) ? held : declared || !builtin ? this.fileValue(name.key, scope.module) : undefined;
    if (!isRule(callee)) return this.builtin(call, scope);
    const item = callee.item as Rule | Table;
    // A named bag is handed over itself, and anything else as a copy.
    const handed = args.map((arg) => {
      const named = arg.kind === "name" ? scope.names.get(arg.name.key) : undefined;
      return named?.get() instanceof Bag ? named : variable(this.value(arg, scope));
    });
    const inner = { module: callee.module, names: new Map(item.parameters.map(({ key }, at) => [key, handed[at]!])) };
    return this.enter(item, inner, span);
  }

  protected enter(item: Rule | Table, scope: Scope, at: Span): Value {
    if (item.kind === "table") return this.rollOn(item, scope, at);
    const jump = this.run(item.body, scope);
    return typeof jump === "object" ? jump.returns : 0;
  }

  /** A row that says to roll again is rolled again in the same column, so such a table picks its column first. */
  private rollOn(table: Table, scope: Scope, at: Span): Value {
    const of = (node: Expression): Value => this.value(node, scope);
    const { rolledAgain } = this.game;
    const repeats =
      rolledAgain.size > 0 && table.rows.some(({ results }) => results.some((result) => rolledAgain.has(result)));
    const column = repeats ? columnOf(table, of, at) : undefined;
    for (;;) {
      const result = rowOf(table, of(table.on!), at).results[column ?? columnOf(table, of, at)]!;
      if (!rolledAgain.has(result)) return of(result);
    }
  }

  protected builtin(call: Call, scope: Scope): Value {
    const { name, args, span } = call;
    const of = (node: Expression): Value => this.value(node, scope);
    const { labels, main } = this.game;
    const first = args[0]!;
    switch (name.key) {
      case "count":
        return this.count(first, scope);
      case "pool": {
        const dice = args.flatMap((arg) => this.spread(arg, scope));
        return args.length > 1 ? highestFirst(dice, labels, span) : dice;
      }
      case "flip": {
        const chance = of(first);
        if (order(chance, 0, span) < 0 || order(chance, 1, span) > 0) throw fault(span, "A chance runs from 0 to 1.");
        return Number(this.luck.flip(span, exactly(toNum(chance, span))));
      }
      case "draw": {
        const cup = (first.kind === "name" && scope.names.get(first.name.key)) || variable(of(first));
        const wanted = args[1] ? toWhole(of(args[1]), span, 0) : 1;
        if (wanted > sizeOf(cup.get() as Bag)) throw fault(span, "The bag does not hold so many tokens.");
        this.spend(wanted);
        const drawn = Array.from({ length: wanted }, () => {
          const bag = cup.get() as Bag;
          const [token, count] = bag.entries[this.luck.draw(span, bag)]!;
          cup.set(withCount(bag, token, count - 1));
          return token;
        });
        return args[1] ? drawn : drawn[0]!;
      }
      case "rating": {
        const [cell, keyword, absent = 0] = args.map(of);
        const rating = ratingAmong(isNumber(cell!) ? [] : itemsOf(cell!, labels, span), keyword!, span);
        return rating ? of(rating) : absent;
      }
      case "choose": {
        const player = args.length > 1 ? of(first) : fold(playersIn(main)[0]!.name.text);
        return this.choose(call, player as string, itemsOf(of(args.at(-1)!), labels, span), scope);
      }
      case "after":
      case "reached": {
        const turns = this.tracks.get(first.kind === "name" ? first.name.key : fold(textOf(first.span))) ?? [];
        const turn = toWhole(of(args[1]!), span);
        if (name.key === "reached") return Number(turns.length >= turn);
        if (turns.length === 0) throw fault(span, "This trial never reached the line.");
        return turns[Math.min(turn, turns.length) - 1]!;
      }
      default: {
        const values = args.map(of);
        const items = (): readonly Value[] => itemsOf(values[0]!, labels, span);
        this.spend(values.filter(isList).reduce((size, { length }) => size + length, 0));
        return FUNCTIONS[name.key]!({ args: values, items, labels, at: span });
      }
    }
  }

  protected choose({ habit, span }: Call, player: string, options: readonly Value[], scope: Scope): Value {
    const { luck, game } = this;
    const chooser = playersIn(game.main).find(({ name }) => fold(name.text) === player);
    if (!chooser) throw fault(span, "There is no such player.");
    const skill = chooser.plays && this.value(chooser.plays, { module: game.main, names: new Map() });
    if (skill === "habit") {
      const usual = habit && this.value(habit, scope);
      if (usual !== undefined && options.some((option) => same(option, usual))) return usual;
      throw fault(span, "This choice has no habit that is on offer.");
    }
    if (options.length === 0) throw fault(span, "There is nothing to choose from.");
    return options[skill === "careless" ? luck.die(span, options.length) : luck.choose(span, player, options)]!;
  }

  /** A bag is recorded as the list of its tokens. */
  result(value: Value, at: Span): Value {
    return value instanceof Bag ? itemsOf(value, this.game.labels, at) : value;
  }

  private spend(steps: number): void {
    this.stepsLeft -= steps;
    if (this.stepsLeft < 0) throw new NoAnswer("out of steps");
  }
}

/** The built-in functions that involve chance, or read their arguments in a way of their own. */
const SPECIAL = ["count", "pool", "flip", "draw", "rating", "choose", "after", "reached"];

const playersIn = ({ file }: Module): PlayerItem[] => file.items.filter((item) => item.kind === "player");

const isCallable = (declared: Declared | undefined): boolean => ["rule", "table"].includes(declared?.item.kind ?? "");

const total = (dice: readonly Value[], at: Span): Num =>
  dice.reduce<Num>((sum, die) => arithmetic("+", sum, die, at), 0);

const withField = (unit: Unit, key: string, value: Value): Unit => ({
  ...unit,
  own: new Map(unit.own).set(key, value),
});

/** Once one unit of a list is changed, they are all copies, and so go by their fields when they are compared. */
function withItem(list: readonly Value[], place: number, item: Value): Value[] {
  const copies: readonly Value[] =
    isUnit(item) && item.own ? list.map((unit) => ({ own: new Map(), ...(unit as Unit) })) : list;
  return copies.with(place, item);
}

function itemAt(whole: Value, index: Value, at: Span): Value {
  if (whole instanceof Bag) return countOf(whole, index);
  const list = whole as readonly Value[];
  return isList(index) ? index.map((each) => itemAt(list, each, at)) : list[placeIn(list, index, at)]!;
}
