// What secrets mean: a trial played as ever, with a note of who sees each thing that happens.
import type { Span } from "../source/span.js";
import type { Expression, ExpressionOf, Rule, StatementOf, Table } from "../syntax/tree.js";
import { sizeOf } from "./collections.js";
import type { Game, Luck } from "./game.js";
import { Interpreter, type Scope } from "./interpreter.js";
import { Bag, keyOf, type Value } from "./values.js";

/** A choice, or a call of a rule, once its arguments are worked out. `parts` are all those of its statement. */
interface Part {
  readonly parts: readonly Part[];
  readonly choosers: Set<string>;
  readonly dependent: boolean;
}

/** The expressions that decide whether the rest of one is reached. */
function testsOf(node: Expression): readonly (Expression | undefined)[] {
  if (node.kind === "binary") return node.operator === "and" || node.operator === "or" ? [node.left] : [];
  return node.kind === "choice" ? [node.test] : node.kind === "comprehension" ? [node.list, node.filter] : [];
}

/** A dependent part, or one with several choosers, has all before it shown. It is left open what a later part sees. */
function isAtOnce(earlier: Part, later: Part, player: string): boolean {
  if (earlier.parts !== later.parts || earlier.choosers.size === 0 || earlier.choosers.has(player)) return false;
  const between = later.parts.slice(later.parts.indexOf(earlier), later.parts.indexOf(later) + 1);
  return between.every(({ choosers, dependent }) => choosers.size === 0 || (choosers.size === 1 && !dependent));
}

export class Witness extends Interpreter {
  /** Whether a player may have had to choose without knowing all that had happened. */
  choseBlind = false;
  private hasSecrets = false;
  /** With no `to`, a thing is shown to everyone. */
  private readonly sightings: { what: string; to?: readonly Value[]; within: readonly Part[] }[] = [];
  private inSecret = false;
  private within: readonly Part[] = [];
  /** Of the statement in hand: its parts, the expressions being worked out, and those that held a choice. */
  private now?: { parts: Part[]; path: Expression[]; chosen: Set<Expression | undefined> };

  constructor(game: Game, luck: Luck, steps: number) {
    super(game, luck, steps);
    this.luck = {
      die: (at, sides) => this.show(at, luck.die(at, sides)),
      flip: (at, chance) => this.show(at, Number(luck.flip(at, chance))) === 1,
      draw: (at, bag) => {
        const kind = luck.draw(at, bag);
        this.show(at, bag.entries[kind]![0]);
        return kind;
      },
      choose: (at, player, options) => luck.choose(at, player, options, this.seenBy(player)),
    };
  }

  /** It is put off, as only the end of a call shows whether several players choose in it. */
  private seenBy(player: string): () => string {
    const ours = this.within;
    const isHeldBack = (part: Part): boolean => ours.some((own) => isAtOnce(part, own, player));
    this.choseBlind ||= this.hasSecrets || ours.some(({ parts }) => parts.some(isHeldBack));
    const shown = this.sightings.filter(({ to }) => !to || to.includes(player));
    return () => shown.flatMap(({ what, within }) => (within.some(isHeldBack) ? [] : what)).join("\n");
  }

  private show<T extends Value>({ source, start }: Span, value: T, to?: readonly Value[], within = this.within): T {
    const what = `${source.name}:${start} ${keyOf(value)}`;
    if (to || !this.inSecret) this.sightings.push({ what, to, within });
    return value;
  }

  /** The size of a bag that is drawn from stays open. `setting` are the names that are themselves made secret. */
  private secretly<T>(at: Span, { names }: Scope, work: () => T, setting: readonly string[] = []): T {
    const before = [...names].map(([key, held]) => ({ key, held, was: held.get() }));
    const outer = this.inSecret;
    this.inSecret = true;
    const result = work();
    this.inSecret = outer;
    for (const { key, held, was } of before)
      if (was instanceof Bag && held.get() !== was && !setting.includes(key))
        this.show(at, [key, sizeOf(held.get() as Bag)]);
    return result;
  }

  private asStatement<T>(work: () => T): T {
    this.now = { parts: [], path: [], chosen: new Set() };
    const result = work();
    this.now = undefined;
    return result;
  }

  private asPart(work: () => Value): Value {
    const [now, outer] = [this.now!, this.within];
    const { parts, path, chosen } = now;
    const needs = [...path.flatMap(testsOf), ...(path.at(-1) as ExpressionOf<"call">).args];
    const part = { parts, choosers: new Set<string>(), dependent: needs.some((node) => chosen.has(node)) };
    parts.push(part);
    [this.now, this.within] = [undefined, [...outer, part]];
    const result = work();
    [this.now, this.within] = [now, outer];
    return result;
  }

  override value(node: Expression, scope: Scope): Value {
    if (!this.now) return this.asStatement(() => this.value(node, scope));
    const { parts, path, chosen } = this.now;
    const before = parts.length;
    const work = (): Value => super.value(node, scope);
    chosen.delete(node);
    path.push(node);
    const value = node.kind === "revealed" ? this.show(node.span, this.secretly(node.span, scope, work)) : work();
    path.pop();
    if (parts.slice(before).some(({ choosers }) => choosers.size > 0)) chosen.add(node);
    return value;
  }

  protected override assign(statement: StatementOf<"assign">, scope: Scope): void {
    const work = (): void => this.asStatement(() => super.assign(statement, scope));
    const setting = statement.targets.map(({ name }) => name.key);
    this.hasSecrets ||= statement.secret !== undefined;
    return statement.secret ? this.secretly(statement.span, scope, work, setting) : work();
  }

  protected override rightOf(statement: StatementOf<"assign">, scope: Scope): Value[] {
    const values = super.rightOf(statement, scope);
    const viewers = statement.secret?.seenBy.flatMap((node) => this.value(node, scope));
    return viewers ? this.show(statement.span, values, viewers) : values;
  }

  protected override builtin(call: ExpressionOf<"call">, scope: Scope): Value {
    const work = (): Value => super.builtin(call, scope);
    this.hasSecrets ||= call.name.key === "reveal";
    if (call.name.key !== "reveal") return work();
    // A choice that is revealed is still held back from whoever chooses at the same time.
    const [{ parts }, before] = [this.now!, this.now!.parts.length];
    const value = this.secretly(call.span, scope, work);
    return this.show(call.span, value, undefined, [...this.within, ...parts.slice(before)]);
  }

  protected override enter(item: Rule | Table, scope: Scope, at: Span): Value {
    return this.asPart(() => super.enter(item, scope, at));
  }

  /** The dice of a habit or a careless pick are seen by nobody. */
  protected override choose(
    call: ExpressionOf<"call">,
    player: string,
    options: readonly Value[],
    scope: Scope,
  ): Value {
    return this.asPart(() => {
      for (const { choosers } of this.within) choosers.add(player);
      this.show(call.span, options, [player]);
      const taken = this.secretly(call.span, scope, () => super.choose(call, player, options, scope));
      return this.show(call.span, taken, this.inSecret ? [player] : undefined);
    });
  }
}
