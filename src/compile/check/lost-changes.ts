// Refuses a change to a copy that never gets back to the original:
//
//   victim = force[d2]
//   victim.wounds -= 1      # force still has the old wounds,
//   output force            # and is read again
//
// This is a forward data-flow analysis of each rule and of the trial. A change stays open until it is stored back or
// returned. One that is still open at the end, on a path that has read the original since, is the fault.
import { fault, type OddsError } from "../../source/fault.js";
import { placeOf, words, type Span } from "../../source/span.js";
import { fold } from "../../source/words.js";
import type { Expression, ExpressionOf, Item, Name, Rule, StatementOf, Target } from "../../syntax/tree.js";
import {
  expressionsWithin,
  indexesOf,
  isPlayed,
  itemsWithin,
  keysReadBy,
  namesSet,
  ownExpressions,
  partsOf,
  setsField,
  writesThrough,
} from "../../syntax/walk.js";
import { namesIn, outerNames } from "../load.js";
import type { Module, Rulebook } from "../rulebook.js";
import { withCallees } from "../tracks.js";
import {
  factCount,
  forgetting,
  meeting,
  meets,
  union,
  withOpened,
  withOrigins,
  type Change,
  type Open,
  type State,
} from "./open-changes.js";
import {
  atPlace,
  bagNames,
  givenElsewhere,
  insideComprehension,
  keptWhole,
  ofPart,
  originsOf,
  unlessWhole,
  type CopiedFrom,
  type Given,
  type Surroundings,
} from "./origins.js";

type Call = ExpressionOf<"call">;
type AnyLoop = StatementOf<"while" | "until" | "repeat" | "for">;

/** What a call of a rule does with what it is handed. */
interface Summary {
  readonly gives: Given[];
  /** `of` is an argument's position, or the key of a top-level name that the rule reads. */
  readonly changes: { readonly of: number | string; readonly depth: number; readonly returned: boolean }[];
}

/** Keys that no name can have: the value of the present statement, and the original of a parameter. */
const VALUE = "=";
const callerOf = (at: number): string => `#${at}`;
const argumentIn = (root: string): number | undefined => (root.startsWith("#") ? Number(root.slice(1)) : undefined);
/** The root of a change that must at least be read through its copy. */
const ITSELF = "?";

interface Context {
  /** The names read by the tests that decide whether a statement is played. */
  readonly tested: ReadonlySet<string>;
  /** For each enclosing loop's name, the list in which its fields are set, if they are. */
  readonly loops: ReadonlyMap<string, string | undefined>;
  readonly exits?: Record<"break" | "continue", State[]>;
}

class Analysis {
  private readonly summary: Summary = { gives: [], changes: [] };
  /** The changes whose copies are read afterwards, and those that have no point unless they are. */
  private readonly read = new Set<Span>();
  private readonly mustBeRead = new Map<Span, Change>();
  /** The names that are set straight from another, as by `b = a`. */
  private readonly plainCopies = new Set<string>();
  /** For each name, those whose values it may have taken over, as `a` takes that of `b` in a swap. */
  private readonly takenFrom = new Map<string, Set<string>>();
  /** These are read at the end, as a swap later in a loop can reach an earlier `return`. */
  private readonly returns: (readonly [Expression, State])[] = [];
  private readonly loopHeads = new Map<Item, State>();
  private readonly own: ReadonlySet<string>;
  private readonly bags: ReadonlySet<string>;

  constructor(
    private readonly book: Rulebook,
    private readonly items: readonly Item[],
    private readonly module: Module,
    private readonly rule?: Rule,
  ) {
    this.bags = bagNames(book);
    this.own = new Set([...namesSet(items), ...(rule?.parameters ?? [])].map(({ key }) => key));
  }

  run(readAtEnd: readonly Expression[] = []): Summary {
    const origins = new Map(this.rule?.parameters.map(({ key }, at) => [key, [{ root: callerOf(at), depth: 0 }]]));
    const end = this.block(this.items, { origins, open: [] }, { tested: new Set(), loops: new Map() });
    if (end) this.finish(this.reading(end, readAtEnd), new Set());
    for (const change of this.mustBeRead.values()) if (!this.read.has(change.span)) throw neverRead(change, this.rule);
    for (const [value, state] of this.returns) this.summary.gives.push(...this.givenBy(value, state));
    return this.summary;
  }

  private ruleCalled({ name }: Call): Summary | undefined {
    const declared = this.module.declared.get(name.key);
    return declared?.item.kind === "rule" ? summaryOf(this.book, declared.item, declared.module) : undefined;
  }

  private around({ origins }: State): Surroundings {
    return {
      named: (root) => [{ root, depth: 0, whole: true }, ...(origins.get(root) ?? [])],
      gives: (call) => this.ruleCalled(call)?.gives,
    };
  }

  /** The originals that a change so deep is lost to. A sheet or an input never changes, so a copy of one is meant. */
  private losers(origins: readonly CopiedFrom[], depth: number): string[] {
    return origins.flatMap(({ root, depth: layers }) =>
      layers < depth && (this.own.has(root) || !this.module.declared.has(root)) ? [root] : [],
    );
  }

  private isCallers(root: string): boolean {
    return this.rule !== undefined && !this.own.has(root);
  }

  /** The keys of the names whose values some expressions keep whole. */
  private keptBy(nodes: readonly Expression[], around: Surroundings): Set<string> {
    const kept = nodes.flatMap((node) => keptWhole(node, around));
    return new Set([VALUE, ...namesIn(kept).map(({ key }) => key)]);
  }

  private finish({ open }: State, returned: ReadonlySet<string>): void {
    for (const { change, root, holders, staleAt } of open) {
      const kept = meets(holders, returned);
      if (root === ITSELF) continue;
      if (this.isCallers(root))
        this.summary.changes.push({ of: argumentIn(root) ?? root, depth: change.depth, returned: kept });
      else if (staleAt && !kept) throw lostChange(change, staleAt);
    }
  }

  private reading(state: State, nodes: readonly Expression[], also: readonly Name[] = []): State {
    if (state.open.length === 0) return state;
    const keys = keysReadBy(nodes);
    const names = [...namesIn(expressionsWithin(nodes)).filter(({ key }) => keys.has(key)), ...also];
    // A rule or table reads the top-level names in it whenever it is called.
    const called = this.rule ? [] : names.flatMap(({ key }) => this.module.declared.get(key)?.item ?? []);
    const all = [...names, ...withCallees(called, this.module).flatMap(outerNames)];
    const open = state.open.map((each) => {
      if (names.some(({ key }) => each.holders.has(key))) this.read.add(each.change.span);
      return each.staleAt ? each : { ...each, staleAt: all.find(({ key }) => key === each.root)?.span };
    });
    return { ...state, open };
  }

  /** Reads some expressions, and opens the changes that the rules called in them make to what they are handed. */
  private evaluate(before: State, nodes: readonly Expression[], targets: readonly Target[] = []): State {
    const kept = new Set(nodes.flatMap((node) => keptWhole(node, this.around(before))));
    const openedBy = (call: Call, around: Surroundings, repeated: boolean): Open[] =>
      (this.ruleCalled(call)?.changes ?? []).flatMap(({ of, depth, returned }) => {
        const argument = typeof of === "number" ? call.args[of] : undefined;
        if (argument?.kind === "name" && this.bags.has(argument.name.key) && depth === 1) return [];
        const origins = argument ? originsOf(argument, around) : [{ root: `${of}`, depth: 0 }];
        const change = {
          span: argument?.span ?? call.span,
          copy: argument ? words(argument.span) : `${of}`,
          depth,
          rule: call.name.text,
        };
        const holders = new Set(returned && kept.has(call) ? [VALUE] : []);
        const named = origins.find(({ whole }) => whole)?.root;
        // `hurt = wound(knight)` keeps the changed copy under a name of its own, as `b = a` does.
        const keptApart = holders.size > 0 && named && !targets.some(({ name }) => name.key === named);
        const readAgain = (root: string): Span | undefined =>
          namesIn(expressionsWithin(nodes)).find(
            ({ key, span }) =>
              key === root &&
              span.start >= (repeated && named ? call.span.start : call.span.end) &&
              (!repeated || named),
          )?.span;
        return this.losers(origins, depth)
          .filter((root) => !keptApart || this.isCallers(root))
          .map((root) => ({ change, root, holders, derived: new Set([VALUE]), staleAt: readAgain(root) }));
      });
    const visit = (node: Expression, around: Surroundings, repeated: boolean): Open[] => [
      ...partsOf(node).flatMap((part) =>
        node.kind === "comprehension" && part !== node.list
          ? visit(part, insideComprehension(node, around), true)
          : visit(part, around, repeated),
      ),
      ...(node.kind === "call" ? openedBy(node, around, repeated) : []),
    ];
    const opened = nodes.flatMap((node) => visit(node, this.around(before), false));
    return withOpened(this.reading(before, nodes), opened);
  }

  private assign(
    before: State,
    { targets, values, operator }: Omit<StatementOf<"assign">, "kind" | "span">,
    context: Context,
  ): State {
    const adds = operator !== "=";
    const updated = targets.filter(({ path }) => adds || path.length > 0).map(({ name }) => name);
    let state = this.evaluate(before, values, targets);
    const sources = union(keysReadBy(values), [VALUE, ...context.tested]);
    const [evaluated, outer] = [state.open, this.around(before)];
    const unpacks = values.length < targets.length;
    // Setting one field of a copy does not read the others.
    const unread = new Set(state.open.filter(({ root }) => root === ITSELF));
    const readers = this.reading({ ...state, open: state.open.filter((each) => !unread.has(each)) }, [], updated);
    state = this.reading({ ...state, open: [...readers.open, ...unread] }, targets.flatMap(indexesOf));
    targets.forEach((target, at) => {
      const value = values[at] ?? values[0]!;
      const { key } = target.name;
      const changed = namesChangedBy(target, context);
      const around = unpacks ? atPlace(at, value, outer) : outer;
      const kept = this.keptBy([value], around);
      // After `force[1], foe = clash(force[1], force[2])`, the change to the second unit has not been stored.
      const elsewhere = unpacks ? givenElsewhere(at, value, outer) : values.toSpliced(at, 1);
      const isHere = ({ start, end }: Span): boolean =>
        !elsewhere.some(({ span }) => span.start <= start && end <= span.end);
      const changesThat = (test: (open: Open) => boolean): Set<Span> =>
        new Set(
          evaluated
            .filter(test)
            .map(({ change }) => change.span)
            .filter(isHere),
        );
      const informing = changesThat(({ derived }) => meets(derived, sources));
      const carried = changesThat(({ holders }) => meets(holders, kept));
      const intoList =
        target.path.length > 0 || adds || ["list", "comprehension"].includes(value.kind) || value.kind === "binary";
      const isStored = ({ change, root, holders }: Open): boolean =>
        changed.includes(root)
          ? informing.has(change.span)
          : intoList && carried.has(change.span) && !holders.has(key) && !this.isCallers(root) && root !== ITSELF;
      const stored = new Set(state.open.filter(isStored).map(({ change }) => change.span));
      state = { ...state, open: state.open.filter((each) => !isStored(each)) };
      const onPurpose = value.kind === "record" || (value.kind === "call" && value.name.key === "record");
      if (target.path.length === 0) {
        const afresh = !adds && (onPurpose || !(context.loops.has(key) || keysReadBy([value]).has(key)));
        const origins = unpacks ? ofPart(originsOf(value, around)) : unlessWhole(originsOf(value, around));
        this.takenFrom.set(key, union(this.takenFrom.get(key) ?? [], kept));
        if (afresh) state = forgetting(state, key);
        state = withOrigins(state, key, origins);
        if (value.kind === "name") this.plainCopies.add(key);
      }
      const open = state.open.map(({ holders, derived, ...rest }): Open => {
        const { span } = rest.change;
        return {
          ...rest,
          holders: carried.has(span) || stored.has(span) ? union(holders, changed) : holders,
          derived: informing.has(span) ? union(derived, changed) : derived,
        };
      });
      state = withOpened({ ...state, open }, this.openedBySetting(target, changed, state, context));
    });
    return state;
  }

  private openedBySetting(target: Target, changed: readonly string[], state: State, { loops }: Context): Open[] {
    const outermost = changed.at(-1)!;
    // A loop's name is itself an item of a list, so even setting it whole is a change.
    const isItem = loops.has(outermost);
    const depth = Math.max(target.path.length + changed.length - 1, isItem ? 1 : 0);
    const origins = state.origins.get(outermost) ?? [];
    const change = { span: target.span, copy: changed.length > 1 ? outermost : target.name.text, depth };
    const roots = this.losers(origins, depth);
    if (isItem || (setsField(target) && (origins.length > 0 || this.plainCopies.has(outermost)))) {
      this.mustBeRead.set(change.span, change);
      roots.push(ITSELF);
    }
    return roots.map((root) => ({ change, root, holders: new Set(changed), derived: new Set(changed) }));
  }

  private block(items: readonly Item[], before: State | undefined, context: Context): State | undefined {
    let state = before;
    for (const item of items) state &&= this.statement(item, forgetting(state, VALUE), context);
    return state && forgetting(state, VALUE);
  }

  private statement(item: Item, before: State, context: Context): State | undefined {
    if (item.kind === "assign") return this.assign(before, item, context);
    if ("sets" in item && item.sets) {
      const targets = [{ name: item.name, path: [], span: item.span }];
      const after = this.assign(before, { targets, values: [item.value], operator: "=" }, context);
      return this.reading(after, ownExpressions(item).slice(1), [item.name]);
    }
    if (item.kind === "break" || item.kind === "continue") return void context.exits?.[item.kind].push(before);
    if (item.kind === "while" || item.kind === "until") return this.loop(item, before, context);
    const state = this.evaluate(before, ownExpressions(item));
    if (item.kind === "repeat" || item.kind === "for") return this.loop(item, state, context);
    if (item.kind === "if") {
      const inner = { ...context, tested: union(context.tested, keysReadBy([item.test])) };
      return meeting(this.block(item.yes, state, inner), this.block(item.no, state, inner));
    }
    if (item.kind !== "return") return state;
    this.finish(state, this.keptBy(ownExpressions(item), this.around(state)));
    if (item.value) this.returns.push([item.value, state]);
    return undefined;
  }

  /** What a value that the rule returns holds of its arguments. */
  private givenBy(value: Expression, state: State): Given[] {
    const around = this.around(state);
    const [origins, kept] = [originsOf(value, around), this.keptBy([value], around)];
    return (this.rule?.parameters ?? []).flatMap(({ key }, argument): Given[] => {
      const whole = origins.some((origin) => origin.whole && origin.root === key);
      const parts = origins.filter(({ root }) => root === callerOf(argument));
      const comesFrom = (result: Expression): boolean => {
        const names = this.keptBy([result], around);
        for (const name of names) this.takenFrom.get(name)?.forEach((other) => names.add(other));
        return names.has(key) || originsOf(result, around).some(({ root }) => root === callerOf(argument));
      };
      const results = value.kind === "list" ? value.items : undefined;
      const given = { argument, places: results?.flatMap((result, at) => (comesFrom(result) ? at : [])) };
      if (whole || (parts.length === 0 && kept.has(key))) return [{ ...given, depth: 0, whole: true }];
      return parts.map(({ depth }) => ({ ...given, depth, whole: false }));
    });
  }

  private loop(loop: AnyLoop, before: State, outer: Context): State | undefined {
    const loops = new Map(outer.loops);
    if (loop.kind === "for")
      loops.set(loop.name.key, loop.list.kind === "name" && writesThrough(loop) ? loop.list.name.key : undefined);
    const tested = (state: State | undefined): State | undefined =>
      state && "test" in loop ? this.evaluate(state, [loop.test]) : state;
    // Starting from what an earlier visit found keeps nested loops from taking exponential time.
    let head = meeting(this.loopHeads.get(loop), before)!;
    for (;;) {
      const exits = { break: [], continue: [] };
      const entry = loop.kind === "while" ? tested(head)! : head;
      const start =
        loop.kind === "for"
          ? withOrigins(
              forgetting(entry, loop.name.key),
              loop.name.key,
              ofPart(originsOf(loop.list, this.around(before))),
            )
          : entry;
      const turned = meeting(this.block(loop.body, start, { ...outer, loops, exits }), ...exits.continue);
      const end = loop.kind === "until" ? tested(turned) : turned;
      const next = meeting(head, end)!;
      this.loopHeads.set(loop, next);
      if (factCount(next) === factCount(head)) return meeting(loop.kind === "until" ? end : entry, ...exits.break);
      head = next;
    }
  }
}

/** A field that is set on a loop's name is set in the loop's list too, and in that list's, if it is a loop's name. */
function namesChangedBy(target: Target, { loops }: Context): string[] {
  const changed = [target.name.key];
  for (let list; setsField(target) && (list = loops.get(changed.at(-1)!)) && !changed.includes(list);)
    changed.push(list);
  return changed;
}

function neverRead({ span, copy }: Change, rule: Rule | undefined): OddsError {
  return fault(
    span,
    `This changes "${copy}", which is a copy and is never read again, so the change is lost.`,
    rule?.parameters.some(({ key }) => key === fold(copy))
      ? `Have the rule return it, and keep that: ${copy} = ${rule.name.text}(…).`
      : "Set it where it is kept, as in force[at] = …. A sheet or an input never changes.",
  );
}

function lostChange({ span, copy, rule }: Change, staleAt: Span): OddsError {
  const original = words(staleAt);
  const again = `"${original}" is read on line ${placeOf(staleAt).line} without the change`;
  if (rule === undefined)
    return fault(
      span,
      `This changes "${copy}", which is a copy from "${original}", and ${again}.`,
      `Store it back, as in ${original}[at] = ${copy}, or change ${original}[at] itself. If a copy is meant, make it with record(…), or set a new name to "${copy}" and change that.`,
    );
  return fault(
    span,
    `"${rule}" changes only its own copy of ${copy}, and ${again}.`,
    `Have the rule return the copy, and store that back where it is kept, as in ${original === copy ? copy : `${original}[at]`} = ${rule}(…). If a copy is meant, hand over record(${copy}).`,
  );
}

const summaries = new WeakMap<Rule, Summary>();

function summaryOf(book: Rulebook, rule: Rule, module: Module): Summary {
  if (!summaries.has(rule)) {
    // A rule that calls itself is refused elsewhere, and must not go round for ever here.
    summaries.set(rule, { gives: [], changes: [] });
    const { gives, changes } = new Analysis(book, rule.body, module, rule).run();
    const once = <T>(all: readonly T[]): T[] => [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
    summaries.set(rule, { gives: once(gives), changes: once(changes) });
  }
  return summaries.get(rule)!;
}

export function refuseLostChanges(book: Rulebook): void {
  const { main, modules, callables } = book;
  const mayChangeCopy = (item: Item): boolean =>
    item.kind === "for" || (item.kind === "assign" && item.targets.some(({ path }) => path.length > 0));
  if (!itemsWithin(modules.flatMap(({ file }) => file.items)).some(mayChangeCopy)) return;
  for (const { item, module } of callables) if (item.kind === "rule") summaryOf(book, item, module);
  const { items } = main.file;
  const later = items.filter(({ kind }) => ["ask", "question", "note", "player"].includes(kind));
  new Analysis(book, items.filter(isPlayed), main).run(later.flatMap(ownExpressions));
}
