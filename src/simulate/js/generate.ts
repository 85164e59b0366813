// The general back end: one JavaScript function for each program, which plays trials and counts what they record.
import { allPlain, itemOf, within } from "../../ir/bounds/bounds.js";
import { tooManySteps } from "../../ir/interpret.js";
import { effectsOf } from "../../ir/liveness.js";
import { inSlot, unsolved, type Loop, type Program, type Shape, type Step, type StepOf } from "../../ir/program.js";
import { stepsInside } from "../../ir/steps.js";
import type { Value } from "../../ir/values.js";
import { allSteps, incrementOf, splitAtCounter } from "../../ir/walk.js";
import { LIMITS } from "../../source/limits.js";
import { Counter, type Histogram } from "../counter.js";
import { preparedToSimulate } from "../prepare.js";
import { Stream } from "../stream.js";
import { bottomOf, Code, countOf, lengthOf, variable } from "./code.js";
import { Parts } from "./parts.js";
import { writeFlip, writeRoll } from "./write-chance.js";
import { writeConsult } from "./write-consult.js";
import { writeDraw } from "./write-draw.js";
import { isNumber, isWorkedOut } from "./write-fractions.js";
import { pushItem, slotList, writeItemFor } from "./write-lists.js";
import { LOAD_STATE, SAVE_STATE, STATE_IS_WHOLE } from "./write-random.js";
import { writeRecord } from "./write-record.js";
import { writeSet } from "./write-stores.js";
import { writeValue } from "./write-terms.js";
import { writeTest } from "./write-tests.js";

type Play = (trials: number, stream: Stream, spare: Stream, data: readonly unknown[]) => void;
type Maker = (data: readonly unknown[]) => Play;

const [MOST_UNROLLED, MOST_UNROLLED_STEPS] = [8, 80];
/** A longer program is written in parts. */
const MOST_STEPS_WHOLE = 600;

class Writer {
  readonly counters = new Map<number, Counter>();
  private readonly parts = new Parts();
  private readonly long: boolean;

  constructor(private readonly code: Code) {
    this.long = allSteps(code.program.steps).length > MOST_STEPS_WHOLE;
    for (const step of allSteps(code.program.steps))
      if (step.do === "set" && isNumber(code, inSlot(step.slot)) && isWorkedOut(code, step.value))
        code.fractions.add(step.slot);
  }

  function(): string {
    const { code } = this;
    this.steps(code.program.steps);
    const namesOf = (shape: Shape, slot: number): string[] => {
      if (shape === "list") code.opening.push(`let ${variable(slot)} = [];`);
      if (shape === "single") return code.holdsFraction(slot) ? [variable(slot), bottomOf(slot)] : [variable(slot)];
      return shape === "list" ? [lengthOf(slot)] : (code.tokensOf(slot)?.map((_, kind) => countOf(slot, kind)) ?? []);
    };
    const variables = code.program.slots.flatMap((shape, slot) =>
      namesOf(shape, slot).map((name) => [name, slot] as const),
    );
    const body = code.lines.join("\n");
    const { functions, shared } = this.parts.declared(body, new Map(variables));
    const cleared = ["steps", ...shared].map((name) => `${name} = 0`).join(", ");
    const lines = [
      '"use strict";',
      // Data held by a lone closure is built into its machine code. Shared code must read it afresh.
      ...(code.shared ? [] : code.constants),
      "return function (trials, stream, spare, data) {",
      ...(code.shared ? code.constants : []),
      ...code.opening,
      ...(functions.length > 0 ? [`let ${cleared};`, ...functions] : []),
      LOAD_STATE,
      "for (let left = trials | 0; left > 0; left = (left - 1) | 0) {",
      STATE_IS_WHOLE,
      functions.length > 0 ? `${cleared};` : `let ${cleared};`,
      body,
      "}",
      SAVE_STATE,
      "};",
    ];
    return code.filled(lines.join("\n"));
  }

  private steps(steps: readonly Step[]): void {
    const { code } = this;
    for (const step of steps)
      if (!this.long || stepsInside(step).length === 0 || effectsOf(step).escapes.size > 0) this.step(step);
      else code.line(this.parts.standIn(step, code.apart(() => this.step(step))[1]));
  }

  private step(step: Step): void {
    const { code } = this;
    switch (step.do) {
      case "set":
        return writeSet(code, step.slot, step.value);
      case "append": {
        const list = slotList(code, step.slot);
        return pushItem(code, list, writeItemFor(code, list, step.value));
      }
      case "roll":
        return writeRoll(code, step);
      case "flip":
        return writeFlip(code, step);
      case "draw":
        return writeDraw(code, step);
      case "consult":
        return writeConsult(code, step);
      case "choose":
      case "show":
        throw unsolved();
      case "if":
        return this.branch(step);
      case "block":
        return code.braces(`L${step.label}:`, () => this.steps(step.body));
      case "loop":
        return this.loop(step);
      case "leave":
        return code.line(`break L${step.label};`);
      case "record":
        return this.record(step);
      default:
        return step satisfies never;
    }
  }

  private branch({ test, yes, no }: StepOf<"if">): void {
    const { code } = this;
    const [condition, only] = [writeTest(code, test), yes.length === 1 && no.length === 0 ? yes[0] : undefined];
    // A filter's answers cannot be predicted, so each item is stored, and only the length depends on the test.
    if (only?.do === "append" && only.value.op === "slot" && allPlain(itemOf(code.ranges.slots[only.slot]!))) {
      const length = lengthOf(only.slot);
      code.line(`${variable(only.slot)}[${length}] = ${writeValue(code, only.value)};`);
      return code.line(`${length} = (${length} + ${condition}) | 0;`);
    }
    // The same goes for a count of the times that something holds.
    const increment = only?.do === "set" && incrementOf(only);
    if (
      increment &&
      increment.amount.op === "value" &&
      code.ranges.safe(only.value) &&
      within(code.ranges.slots[only.slot]!, -(2 ** 31), 2 ** 31 - 1)
    ) {
      const [count, amount] = [variable(only.slot), code.number(increment.sign * (increment.amount.value as number))];
      return code.line(`${count} = (${count} + (${amount} & (0 - ${condition}))) | 0;`);
    }
    code.braces(`if (${condition})`, () => this.steps(yes));
    if (no.length > 0) code.braces("else", () => this.steps(no));
  }

  private loop(loop: Loop): void {
    const [{ code }, { label, body, span }, turns] = [this, loop, loop.counter?.turns ?? Infinity];
    const inside = allSteps(body);
    if (
      turns <= MOST_UNROLLED &&
      turns * inside.length <= MOST_UNROLLED_STEPS &&
      !inside.some((step) => step.do === "loop")
    ) {
      // The counter needs no test once the turns are written out.
      const [counting, rest] = splitAtCounter(loop);
      return code.braces(`L${label}:`, () => {
        for (let turn = 0; turn < turns; turn++) this.steps([counting.at(-1)!, ...rest]);
      });
    }
    code.braces(`L${label}: for (;;)`, () => {
      this.steps(body);
      code.line(`if (++steps > ${LIMITS.steps}) throw ${code.object(() => tooManySteps(span))}();`);
    });
  }

  private record({ tally, value }: StepOf<"record">): void {
    // A loop that is written out has a track's line once for each turn.
    const counter = this.counters.get(tally) ?? new Counter(this.code.program.tallies[tally]!);
    this.counters.set(tally, counter);
    writeRecord(this.code, counter, value);
  }
}

/** Shared functions by their text. Reusing one keeps the machine code that the JavaScript engine has made for it. */
const compiled = new Map<string, Play>();
const MOST_COMPILED = 64;
let made = 0;

function compile(text: string, { shared, data }: Code): Play {
  const known = compiled.get(text);
  if (known) return known;
  // The number keeps the engine from taking this for an earlier function, which would make neither a lone closure.
  // oxlint-disable-next-line no-implied-eval -- the text holds only numbered names and numbers; see Code.
  const play = (new Function("data", `${text} // ${made++}`) as Maker)(data);
  if (compiled.size >= MOST_COMPILED) compiled.clear();
  if (shared) compiled.set(text, play);
  return play;
}

export class ScriptSimulator {
  readonly text: string;
  private readonly run: Play;
  private readonly data: readonly unknown[];
  private readonly counters: readonly (Counter | undefined)[];
  /** Inline dice use the first stream, and the general routines the second. */
  private readonly streams = [new Stream(), new Stream()] as const;

  /** `shared` suits one of many programs that differ only in their numbers. */
  constructor(program: Program, shared: boolean, throws?: Value[]) {
    const code = new Code(preparedToSimulate(program), shared, throws);
    const writer = new Writer(code);
    this.text = writer.function();
    this.run = compile(this.text, code);
    this.data = code.data;
    this.counters = program.tallies.map((_, tally) => writer.counters.get(tally));
  }

  seed(key: string): void {
    Stream.seed(key, this.streams);
  }

  /** Plays more trials. How a batch is cut up into calls makes no difference to it. */
  play(trials: number): void {
    this.run(trials, ...this.streams, this.data);
  }

  take(): Histogram[] {
    return this.counters.map((counter) => counter?.take() ?? { values: [], counts: [] });
  }
}
