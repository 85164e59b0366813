import { effectsOfAll } from "../ir/liveness.js";
import { runPasses } from "../ir/passes/pass.js";
import { SPLIT_RECORDS } from "../ir/passes/split-records.js";
import type { Display, Program, Skill } from "../ir/program.js";
import { inPlainSight } from "../ir/rewrite.js";
import { plainValue, type Plain } from "../ir/shown.js";
import { startOf, type Span } from "../source/span.js";
import type { Expression, Table } from "../syntax/tree.js";
import { extentOf } from "../syntax/walk.js";
import { armiesOf, type Armies } from "./armies.js";
import {
  allowed,
  choicesOf,
  rangeOf,
  readSetting,
  settableNamed,
  valuesToTry,
  written,
  type InputRange,
  type Settable,
} from "./inputs.js";
import { listOf, UNSEEN, type Kind } from "./kinds.js";
import { inline } from "./lower/calls.js";
import { display } from "./lower/display.js";
import { type Lowering, operandOf, type Overrides, type Settled, type Varying } from "./lower/lowering.js";
import { inputValue, settle } from "./lower/names.js";
import { needYesNo } from "./lower/needs.js";
import type { Recorded } from "./lower/recorded.js";
import { armyText } from "./lower/rosters.js";
import { startLowering } from "./lower/set-up.js";
import { skillsOf } from "./lower/skills.js";
import { lowerTrial } from "./lower/trial.js";
import type { DeclaredInput, Rulebook } from "./rulebook.js";
import { reordered, type Exposure } from "./secrets/exposure.js";
import { hasSecrets, unveiled, type Unveiling } from "./secrets/unveil.js";

/** A rulebook with a value bound to each input, and all that can be asked of it before any trial. */
export class Compiler {
  private readonly cx: Lowering;
  private readonly fixedValues = new Map<Expression, Settled>();

  constructor(
    readonly book: Rulebook,
    readonly overrides: Overrides,
  ) {
    this.cx = startLowering(book, overrides);
  }

  /** Those met while working out fixed values. */
  get warnings(): readonly string[] {
    return [...this.cx.warnings];
  }

  valueOf(input: DeclaredInput): Settled {
    return inputValue(this.cx, input);
  }

  rangeOf(input: DeclaredInput): InputRange | undefined {
    return rangeOf(this.cx, input);
  }

  choicesOf(input: DeclaredInput): readonly Settled[] | undefined {
    return choicesOf(this.cx, input);
  }

  settable(name: string, span?: Span): Settable {
    return settableNamed(this.cx, name, span);
  }

  allowed(settable: Settable, given: Settled, span: Span | undefined): Settled {
    return allowed(this.cx, settable, given, span);
  }

  valuesToTry(settable: Settable, values: Expression | undefined, span: Span): Settled[] {
    return valuesToTry(this.cx, settable, values, span);
  }

  readSetting(settable: Settable, typed: string): Settled {
    return readSetting(this.cx, settable, typed);
  }

  written(settled: Settled): string {
    return written(this.cx, settled);
  }

  display(kind: Kind): Display {
    return display(this.cx, kind);
  }

  armiesOf(input: DeclaredInput): Armies | undefined {
    return armiesOf(this.cx, input);
  }

  plain(settled: Settled): Plain {
    return settled.army
      ? armyText(settled)
      : plainValue(settled.value, display(this.cx, settled.kind), this.book.labels.texts);
  }

  /** The value of something that must be the same in every trial. `what` opens the fault if it is not. */
  fixed(node: Expression, what: string, mend?: string): Settled {
    if (!this.fixedValues.has(node)) this.fixedValues.set(node, settle(this.cx, node, what, this.book.main, mend));
    return this.fixedValues.get(node)!;
  }

  /** Refuses a fixed value that is no yes/no. */
  needYesNo(settled: Settled, span: Span): void {
    needYesNo(operandOf(settled), span);
  }

  /** Refuses a test among the fixed values so far whose two sides could never match. */
  refuseSuspects(): void {
    this.cx.refuseSuspects();
  }

  /** Tables are checked where they are called. This finds what it can in those that never are. */
  checkTables(): void {
    for (const callable of this.book.callables) {
      const { item } = callable;
      if (item.kind !== "table" || item.parameters.length > 0) continue;
      const cx = this.fresh();
      cx.certain = false;
      // Whether a track in a rule that this calls stands in a loop depends on where this is called.
      cx.loops = 1;
      inline(cx, callable, [], { kind: "call", name: item.name, args: [], span: item.span }, "nothing");
    }
  }

  /** How each player plays, as the file has it. */
  get skills(): Skill[] {
    return skillsOf(this.cx);
  }

  /**
   * The program that plays one trial and records what is wanted. With `watched`, each record also counts that table's rows.
   * `skills` take the place of the file's.
   */
  trial(wanted: readonly Recorded[], watched?: Table, skills?: readonly Skill[]): Program {
    const cx = this.fresh();
    return this.finished(cx, lowerTrial(cx, wanted, watched, skills));
  }

  /** The same with some inputs as parameters, so that it serves every set-up that differs only in those. */
  template(wanted: readonly Recorded[], varying: Varying, skills?: readonly Skill[]): Program {
    const cx = startLowering(this.book, { ...this.overrides, varying });
    return this.finished(cx, lowerTrial(cx, wanted, undefined, skills));
  }

  /** The game with some of its secrets taken away, and nothing recorded. `undefined` if it cannot be made so. */
  exposed(exposure: Exposure, skills?: readonly Skill[]): Program | undefined {
    const cx = this.fresh();
    const program = lowerTrial(cx, [], undefined, skills);
    const steps = reordered(program.steps, exposure);
    if (!steps) return undefined;
    const open = exposure.is === "open";
    return this.finished(cx, { ...program, steps: open ? steps : inPlainSight(steps) }, { exposed: exposure.player });
  }

  /** The trial as `play` tells it, to whoever has a `seat`. */
  told(wanted: readonly Recorded[], skills: readonly Skill[] = this.skills, seat?: number): Program {
    const cx = this.fresh();
    const speech = (cx.speech = cx.newSlot(listOf(UNSEEN)));
    const program = lowerTrial(cx, wanted, undefined, skills);
    // Whole records are easier to follow, but practice and secrets need their fields apart.
    if (skills.includes("practised") || hasSecrets(program.steps)) return this.finished(cx, program, { speech, seat });
    return { ...program, steps: inPlainSight(program.steps) };
  }

  /** Checks a trial that records everything, which alone can show that a test never fits. Gives its warnings. */
  checkTrial(everything: readonly Recorded[]): string[] {
    const cx = this.fresh();
    const program = lowerTrial(cx, everything);
    cx.refuseSuspects();
    if (hasSecrets(program.steps)) this.finished(cx, program);
    return [...cx.warnings];
  }

  /** The program that records one roll, such as a table's, on its own. Nothing unless that is a single value. */
  roll(node: Expression): Program | undefined {
    const [cx, { book }] = [this.fresh(), this];
    const module = book.modules.find(({ file }) => file.source === node.span.source) ?? book.main;
    const { term, kind } = cx.inScope({ module, of: "rule", variables: new Map() }, () => cx.lower(node));
    cx.emit({ do: "record", tally: 0, value: term });
    const tallies = [{ name: "", display: {}, momentsOnly: false, span: node.span }];
    const steps = inPlainSight(cx.steps);
    return kind.is === "single" && !effectsOfAll(steps).chooses
      ? { steps, slots: cx.slots, tallies, labels: book.labels.texts }
      : undefined;
  }

  private finished(cx: Lowering, program: Program, unveiling: Unveiling = {}): Program {
    const stored = [...cx.storage.values()].flatMap((fields) => [...fields]);
    const fields = new Map(stored.map(([name, { id, column }]) => [id, { column, name: name.replace("[]", "") }]));
    const records = this.book.hasOwnRecords ? { fields, span: startOf(this.book.main.file.source) } : undefined;
    const hides = program.game && hasSecrets(program.steps);
    const steps = hides || !program.game ? program.steps : inPlainSight(program.steps);
    const split = runPasses<Program>({ ...program, steps, records }, [SPLIT_RECORDS]);
    const rules = this.book.callables.map(({ item }) => extentOf(item));
    return hides ? unveiled(split, unveiling, rules) : split;
  }

  private fresh(): Lowering {
    return startLowering(this.book, this.overrides);
  }
}
