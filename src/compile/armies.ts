// The lists that an `armies` input can be, in one set-up. A list is held as a count for each row of the sheet.
import { Interpreter } from "../ir/interpret.js";
import { inSlot, type Term } from "../ir/program.js";
import { isChance } from "../ir/steps.js";
import { isLabel, toFloat, type List, type Value } from "../ir/values.js";
import { allSteps } from "../ir/walk.js";
import { toNumber } from "../math/fraction.js";
import { fault, OddsError } from "../source/fault.js";
import { memo } from "../source/memo.js";
import { words, type Span } from "../source/span.js";
import { thousands } from "../source/words.js";
import type { Expression } from "../syntax/tree.js";
import { itemsWithin } from "../syntax/walk.js";
import type { Settable } from "./inputs.js";
import { kindText, listOf } from "./kinds.js";
import { inline } from "./lower/calls.js";
import type { Lowering, NewColumn, Settled } from "./lower/lowering.js";
import { settle } from "./lower/names.js";
import { needYesNo } from "./lower/needs.js";
import { armiesCall, armyText, pricesOf } from "./lower/rosters.js";
import { startLowering } from "./lower/set-up.js";
import { columnIndex, editOf } from "./lower/sheet-rows.js";
import type { Callable, DeclaredInput, Sheet } from "./rulebook.js";
import { rowsCalled } from "./sheet-facts.js";

export type UnitCounts = readonly number[];

/** Costs may be fractions, which floats add up only nearly. */
const ROUNDING = 1e-9;

export const withinLimit = (spent: number, limit: number): boolean => spent <= limit * (1 + ROUNDING);
const MOST_UNITS = 1000;
/** The most lists that are looked at to count the full ones under a rule, and the most amounts of points without one. */
const [MOST_LOOKED_AT, MOST_AMOUNTS] = [400_000, 200_000];

export class Armies {
  readonly sheet: Sheet;
  readonly column: number;
  readonly names: readonly string[];
  readonly costs: readonly number[];
  readonly limit: number;
  /** The most units that any list can have. */
  readonly longest: number;
  private readonly rule?: { readonly callable: Callable; readonly holds: (rows: List) => boolean };
  private readonly verdicts = new Map<string, boolean>();
  private listed?: UnitCounts[] | null;

  constructor(
    private readonly cx: Lowering,
    private readonly input: DeclaredInput,
  ) {
    const [prices, limit, legal] = armiesCall(input)!.args as [Expression, Expression, Expression?];
    const { sheet, at } = pricesOf(input);
    this.sheet = sheet;
    this.column = at;
    this.names = sheet.rows.map(({ texts }) => texts[0]!);
    const twice = this.names.find((name) => rowsCalled(sheet, name).length > 1);
    if (twice !== undefined)
      throw fault(
        prices.span,
        `${sheet.file} has more than one row called "${twice}".`,
        "Give each row its own name in the first column.",
      );
    this.costs = sheet.rows.map(({ cells, texts, line }, row) => {
      const tried = editOf(cx, sheet, row + 1, at);
      const cell = cells[at]!;
      const cost = tried
        ? isLabel(tried.value)
          ? NaN
          : toFloat(tried.value)
        : cell.kind === "number"
          ? toNumber(cell.value)
          : NaN;
      if (cost > 0) return cost;
      const holds = tried
        ? `is set to ${Number.isNaN(cost) ? "a label" : cost}`
        : texts[at] === ""
          ? "is empty"
          : `holds "${texts[at]!}"`;
      throw fault(
        prices.span,
        `Every unit needs a price above 0, but in ${sheet.file}, column "${sheet.fields[at]!.heading}", row ${line} ${holds}.`,
        `Give ${texts[0]!} a price, or take it off this sheet and add it to the army in the rules.`,
      );
    });
    const points = settle(cx, limit, "An army's limit", input.module);
    if (points.kind.is !== "single" || isLabel(points.value))
      throw fault(limit.span, `An army's limit is a number, but ${words(limit.span)} is ${kindText(points.kind)}.`);
    this.limit = toFloat(points.value);
    this.longest = Math.floor(this.limit / Math.min(...this.costs) + ROUNDING);
    if (this.longest < 1 || this.longest > MOST_UNITS)
      throw fault(
        limit.span,
        `${this.limit} points buy ${this.longest < 1 ? "no unit at all" : `up to ${thousands(this.longest)} units, and the limit is ${thousands(MOST_UNITS)}`}.`,
      );
    if (!legal) return;
    const { value, kind } = settle(cx, legal, "An army's rule", input.module);
    if (kind.is !== "rule")
      throw fault(
        legal.span,
        `After the limit comes the name of a rule, but ${words(legal.span)} is ${kindText(kind)}.`,
        'Write rule legal(force) { return count(force == "Walker") <= 1 }, and put legal here.',
      );
    const callable = cx.book.callables[(value as number) - 1]!;
    this.rule = { callable, holds: this.compiled(callable, legal.span) };
    const { key, text } = input.item.name;
    if (this.inputsReadBy((fresh) => this.lowered(fresh, callable, legal.span)).includes(key))
      throw fault(
        legal.span,
        `The rule "${callable.item.name.text}" reads ${text}, so it would not test the list that it is handed.`,
        "Use the name in the rule's brackets, as in rule legal(force) { return len(force) <= 6 }.",
      );
  }

  /** Whether these lists may be different ones once another input, a field such as `unit.cost`, or a cell is changed. */
  hangOn({ key, sheet, field }: Settable): boolean {
    if (sheet === this.sheet && field === this.sheet.fields[this.column]!.key) return true;
    const limit = armiesCall(this.input)!.args[1]!;
    let readsColumn = false;
    const watched = sheet && {
      sheet,
      at: columnIndex(sheet, field!),
      key,
      cellAt: () => void (readsColumn = true),
      described: () => [],
    };
    const read = this.inputsReadBy((cx) => {
      settle(cx, limit, "An army's limit", this.input.module);
      if (this.rule) this.lowered(cx, this.rule.callable, limit.span);
    }, watched);
    return readsColumn || read.includes(key.split(".")[0]!);
  }

  sameAs({ sheet, column, limit, rule }: Armies): boolean {
    return (
      sheet === this.sheet && column === this.column && limit === this.limit && rule?.callable === this.rule?.callable
    );
  }

  spent(counts: UnitCounts): number {
    return counts.reduce((sum, count, row) => sum + count * this.costs[row]!, 0);
  }

  /** Whether one more of a unit can be paid for. */
  affords(spent: number, row: number): boolean {
    return withinLimit(spent + this.costs[row]!, this.limit);
  }

  /** Whether the file's rule allows a list, whatever it costs. */
  allows(counts: UnitCounts): boolean {
    if (!this.rule) return true;
    const key = counts.join();
    if (this.verdicts.size > MOST_LOOKED_AT) this.verdicts.clear();
    if (!this.verdicts.has(key)) this.verdicts.set(key, this.passes(this.settled(counts).value as List));
    return this.verdicts.get(key)!;
  }

  settled(counts: UnitCounts): Settled {
    const rows: number[] = [];
    counts.forEach((count, row) => {
      for (let left = count; left > 0; left--) rows.push(row + 1);
    });
    return { value: rows, kind: listOf({ is: "record", sheet: this.sheet }), army: true };
  }

  countsOf({ value }: Settled): UnitCounts {
    return this.costs.map((_, row) => (value as List).filter((each) => each === row + 1).length);
  }

  /** Refuses a list that costs too much or is not legal. */
  check(army: Settled, span: Span | undefined): void {
    const [counts, { name }] = [this.countsOf(army), this.input.item];
    const spent = Number(this.spent(counts).toPrecision(12));
    const opening = `${name.text} cannot be "${armyText(army)}":`;
    if (spent > this.limit * (1 + ROUNDING))
      throw fault(
        span,
        `${opening} it costs ${thousands(spent)}, and the limit is ${thousands(this.limit)}.`,
        "Take units out, or raise the limit.",
      );
    if (this.allows(counts)) return;
    const { item, module } = this.rule!.callable;
    const body = item.kind === "rule" ? item.body : [];
    const last = body.at(-1);
    // Where the rule ends with several demands, it names the first that is not met.
    const demands = (node: Expression): Expression[] =>
      node.kind === "binary" && node.operator === "and" ? [node.left, node.right].flatMap(demands) : [node];
    const onlyReturn = itemsWithin(body).filter(({ kind }) => kind === "return").length === 1;
    const unmet = (last?.kind === "return" && last.value && onlyReturn ? demands(last.value) : []).find((value) => {
      const part = { ...item, body: body.with(-1, { kind: "return", value, span: value.span }) };
      return !this.compiled({ item: part, module }, value.span)(army.value as List);
    });
    const because = unmet ? `, as it needs ${words(unmet.span)}` : "";
    throw fault(span, `${opening} the rule "${item.name.text}" does not allow it${because}.`);
  }

  /** How many lists are full: those to which no one unit can be added. `null` where there are too many to count. */
  get fullCount(): number | null {
    if (this.rule) return this.fullLists(Infinity)?.length ?? null;
    const cheapest = this.costs.indexOf(Math.min(...this.costs));
    const count = [...(this.amounts() ?? [[this.limit, NaN]])].reduce(
      (sum, [spent, ways]) => sum + (this.affords(spent, cheapest) ? 0 : ways),
      0,
    );
    return Number.isSafeInteger(count) ? count : null;
  }

  /** Every full list, unless there are more than `most`. */
  fullLists(most: number): readonly UnitCounts[] | undefined {
    if (!this.rule && (this.fullCount ?? Infinity) > most) return undefined;
    if (this.listed === undefined) {
      const affordable = this.rule ? [...(this.amounts()?.values() ?? [Infinity])].reduce((a, b) => a + b) : 0;
      this.listed = affordable <= MOST_LOOKED_AT ? this.listAll() : null;
    }
    return this.listed && this.listed.length <= most ? this.listed : undefined;
  }

  /** A search builds lists up from nothing, but a rule need not make sense of that, as one that divides by the length. */
  private passes(rows: List): boolean {
    try {
      return this.rule!.holds(rows);
    } catch (error) {
      if (rows.length === 0 && error instanceof OddsError) return false;
      throw error;
    }
  }

  /** The keys of the inputs that an expression or a rule reads, however indirectly. */
  private inputsReadBy(lower: (cx: Lowering) => void, column?: NewColumn): string[] {
    // Where a field is set, every input is settled at the start.
    const inputs = new Map([...this.cx.overrides.inputs].filter(([key]) => !key.includes(".")));
    const cx = startLowering(this.cx.book, { inputs, column });
    lower(cx);
    return [...cx.book.inputs].filter(([, { item }]) => cx.settled.has(item)).map(([key]) => key);
  }

  /** For each amount of points that can be spent, how many lists spend it. */
  private amounts(): Map<number, number> | undefined {
    let ways = new Map([[0, 1]]);
    for (const [row, cost] of this.costs.entries()) {
      const more = new Map<number, number>();
      for (const [before, count] of ways)
        for (let spent = before, fits = true; fits; spent += cost) {
          const amount = Math.round(spent * 1e6) / 1e6;
          more.set(amount, (more.get(amount) ?? 0) + count);
          fits = this.affords(spent, row);
        }
      if (more.size * this.longest > 20 * MOST_AMOUNTS || more.size > MOST_AMOUNTS) return undefined;
      ways = more;
    }
    return ways;
  }

  private listAll(): UnitCounts[] {
    const [found, counts] = [[] as UnitCounts[], this.costs.map(() => 0)];
    const takesMore = (spent: number): boolean =>
      counts.some((count, row) => this.affords(spent, row) && this.allows(counts.with(row, count + 1)));
    const visit = (from: number, spent: number): void => {
      if (spent > 0 && this.allows(counts) && !takesMore(spent)) found.push([...counts]);
      for (let row = from; row < counts.length; row++) {
        if (!this.affords(spent, row)) continue;
        counts[row]!++;
        visit(row, spent + this.costs[row]!);
        counts[row]!--;
      }
    };
    visit(0, 0);
    return found;
  }

  /** The rule's answer for whatever list is put in the slot `force`. */
  private lowered(cx: Lowering, callable: Callable, span: Span): { force: number; test: Term } {
    const { name } = callable.item;
    const kind = listOf({ is: "record", sheet: this.sheet });
    const force = cx.newSlot(kind);
    cx.settling++;
    cx.certain = false;
    const call = { kind: "call", name, args: [{ kind: "name", name, span }], span } as const;
    return { force, test: needYesNo(inline(cx, callable, [{ term: inSlot(force), kind }], call), span) };
  }

  /** The rule as a function, which is far quicker than settling a call for each list. */
  private compiled(callable: Callable, span: Span): (rows: List) => boolean {
    const cx = startLowering(this.cx.book, this.cx.overrides);
    const { name } = callable.item;
    const { force, test } = this.lowered(cx, callable, span);
    cx.refuseSuspects();
    if (allSteps(cx.steps).some(isChance))
      throw fault(span, `Whether a list is legal cannot hang on chance, but "${name.text}" rolls or draws.`);
    const interpreter = new Interpreter(cx.book.labels.texts);
    const [run, read, slots] = [interpreter.sequence(cx.steps), interpreter.term(test), [] as Value[]];
    return (rows) => {
      slots[force] = rows;
      interpreter.begin();
      run(slots);
      return read(slots) !== 0;
    };
  }
}

const made = memo<Lowering, DeclaredInput, Armies>();

export const armiesOf = (cx: Lowering, input: DeclaredInput): Armies | undefined =>
  armiesCall(input) && made(cx, input, () => new Armies(cx, input));
