// The steps of a program, written as one WebAssembly function that plays groups of eight trials.
import { RangeAnalysis } from "../../ir/bounds/range-analysis.js";
import { effectsOf, effectsOfAll } from "../../ir/liveness.js";
import { unsolved, type Draw, type Loop, type Program, type Step, type StepOf, type Term } from "../../ir/program.js";
import { countUses, visitTerms } from "../../ir/rewrite.js";
import { isChance, slotsWritten, termsOf, withBlocks } from "../../ir/steps.js";
import { allSteps, argsOf, endsOf, incrementOf, isSlot, slotsRead, splitAtCounter } from "../../ir/walk.js";
import { memoOf } from "../../source/memo.js";
import { assume } from "./assume.js";
import { sizeOfBag, type BagView } from "./bags.js";
import { control, i32, moduleOf, ORIGIN, Unfit, v } from "./encode.js";
import { checked, compareInts, denied, plusOne } from "./integers.js";
import { isConstant, Lanes, MOST, narrowedTo, type Int, type Local } from "./lanes.js";
import { concatenated, constantItems, placeIn, scratchFor } from "./lists.js";
import { LANES, LIVE, MESSAGES } from "./memory.js";
import { versionsOf } from "./passes/optimise.js";
import { Random } from "./random.js";
import { writeLaneFlip, writeLaneRoll } from "./rolls.js";
import { only } from "./shelves.js";
import { asWhole, encodingOf, MOST_LABELS, whole, type Single } from "./singles.js";
import { Slots, type Guess, type View } from "./slots.js";
import { writeLaneRecord, type TallyLayout } from "./tallies.js";
import { Terms } from "./terms.js";

export interface Generated {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** With the parameters as they now stand. */
  readonly constants: () => Int16Array;
  /** Where its memory ends. */
  readonly room: number;
  readonly tallies: readonly TallyLayout[];
  /** A copy that throws the same dice but counts nothing, and tells the host of each throw. */
  readonly telling: () => Generated;
}

/** Compiling a longer program would cost more than it saves. */
const MOST_STEPS = 4000;
const MOST_ATTEMPTS = 12;
const [MOST_UNROLLED, MOST_UNROLLED_STEPS] = [8, 48];
/** A branch of up to so many parts is cheaper to run with no lane active than to jump over. */
const LIGHT = 14;

/** Opens out the blocks that nothing leaves. */
function opened(steps: readonly Step[]): Step[] {
  return steps.flatMap((step) =>
    step.do === "block" && !effectsOfAll(step.body).escapes.has(step.label)
      ? opened(step.body)
      : [withBlocks(step, opened)],
  );
}

/** A program as its lanes are written from it. */
interface Form {
  readonly program: Program;
  readonly ranges: RangeAnalysis;
}

const formOf = memoOf((whole: Program): Form => {
  const program = { ...whole, steps: opened(whole.steps) };
  return { program, ranges: new RangeAnalysis(program) };
});

/** The steps that set a slot which lives only within their own block, so that lanes outside it can lose its value. */
function freeWrites(steps: readonly Step[]): Set<Step> {
  const homes = new Map<number, { block: readonly Step[]; writes: Step[] } | null>();
  const open = new Set<readonly Step[]>();
  const visit = (block: readonly Step[]): readonly Step[] => {
    open.add(block);
    for (const step of block) {
      for (const slot of slotsRead(termsOf(step))) if (!open.has(homes.get(slot)?.block ?? [])) homes.set(slot, null);
      for (const slot of slotsWritten(step)) {
        if (!homes.has(slot)) homes.set(slot, { block, writes: [] });
        const home = homes.get(slot);
        if (home?.block === block && "slot" in step && step.slot === slot) home.writes.push(step);
        else if (home && !open.has(home.block)) homes.set(slot, null);
      }
      withBlocks(step, visit);
    }
    open.delete(block);
    return block;
  };
  visit(steps);
  return new Set([...homes.values()].flatMap((home) => home?.writes ?? []));
}

function weightOf(steps: readonly Step[]): number {
  let weight = 0;
  for (const step of allSteps(steps)) {
    weight += step.do === "loop" || step.do === "record" ? Infinity : isChance(step) ? LIGHT / 2 : 1;
    visitTerms(step, ({ op }) => void (weight += op === "value" || op === "slot" ? 0 : 1));
  }
  return weight;
}

/** The slots that each turn of a loop moves by one fixed amount, in all the lanes that go on to the next. */
function steadySlots({ body }: Loop): number[] {
  const { writes } = countUses(body);
  const steady = body
    .filter((step) => step.do === "append" || incrementOf(step)?.amount.op === "value")
    .flatMap(slotsWritten);
  return steady.filter((slot) => writes[slot] === 1);
}

/** Where a step thins a list in place: the flags of the items that stay. */
function flagsIn(step: Step | undefined): Term | undefined {
  const thins = step?.do === "set" && step.value.op === "kept" && isSlot(step.value.args[0], step.slot);
  return thins ? argsOf(step.value)[1] : undefined;
}

class Writer {
  readonly tallies: TallyLayout[] = [];
  readonly slots: Slots;
  private readonly random: Random;
  private readonly terms: Terms;
  private readonly free: ReadonlySet<Step>;
  /** For each label, the lanes that have left by it, where that may be fewer than went in. */
  private readonly arrived = new Map<number, Local | undefined>();
  private readonly counters = new Set<number>();

  constructor(
    private readonly lanes: Lanes,
    private readonly program: Program,
    ranges: RangeAnalysis,
    guesses: Map<number, Guess>,
  ) {
    this.random = new Random(lanes);
    this.slots = new Slots(lanes, program, ranges, guesses);
    this.terms = new Terms(lanes, this.slots);
    this.free = freeWrites(program.steps);
  }

  /** `run(groups)` gives the number of groups left, which is 0 unless the first of those bailed out. */
  function(): void {
    const { lanes, random } = this;
    const groups = control.get(0);
    lanes.block((bail) => {
      lanes.bail = bail;
      lanes.loop((again) => {
        random.save();
        lanes.active.set(v.load(ORIGIN, LIVE));
        lanes.turns.set(ORIGIN);
        this.steps(this.program.steps);
        lanes.emit(control.set(0, i32.sub(groups, i32.of(1))));
        again(groups);
      });
      random.save();
    });
    if (lanes.tells) random.save();
    lanes.emit(groups);
  }

  private steps(steps: readonly Step[]): void {
    const { lanes, slots, terms } = this;
    for (let at = 0; at < steps.length;) {
      const [first, flags] = [at, flagsIn(steps[at])];
      for (at++; flags && flagsIn(steps[at]) === flags;) at++;
      lanes.scoped(() =>
        flags ? slots.keep(steps.slice(first, at).flatMap(slotsWritten), terms.list(flags)) : this.step(steps[first]!),
      );
    }
  }

  private step(step: Step): void {
    const { lanes, random, terms, slots } = this;
    const blends = !this.free.has(step);
    switch (step.do) {
      case "set":
        return this.set(step, blends);
      case "append":
        return slots.append(step.slot, only(lanes, terms.entry(step.value)));
      case "roll":
        return slots.write(step.slot, writeLaneRoll(lanes, random, terms, step), blends);
      case "flip":
        return slots.write(step.slot, writeLaneFlip(lanes, random, terms.single(step.chance)), blends);
      case "draw":
        return slots.write(step.slot, this.draw(step), blends);
      case "consult":
        throw new Unfit();
      case "choose":
      case "show":
        throw unsolved();
      case "if":
        return this.branch(step);
      case "block":
      case "loop":
        return this.labelled(step);
      case "leave": {
        const arrived = this.arrived.get(step.label);
        arrived?.set(v.or(arrived.get, lanes.active.get));
        // Steps may still follow, where a test that guarded this has been worked out, and they must change nothing.
        lanes.full = false;
        return lanes.active.set(v.zero);
      }
      case "record":
        return void this.tallies.push(writeLaneRecord(lanes, terms, step, this.tallies.length));
      default:
        return step satisfies never;
    }
  }

  private set({ slot, value }: StepOf<"set">, blends: boolean): void {
    const { lanes, terms, slots } = this;
    const [first, second, third] = argsOf(value) as [Term?, Term?, Term?];
    const inPlace = isSlot(first, slot);
    if (isSlot(value, slot)) return;
    if (inPlace && value.op === "join") return slots.append(slot, terms.anyList(second!));
    if (inPlace && value.op === "butLast") return slots.shorten(slot);
    if (inPlace && value.op === "withItem") {
      const item = terms.heldEntry(third!);
      return slots.setItem(
        slot,
        placeIn(lanes, terms.anyList(first!).length, terms.single(second!), value.inRange),
        item,
      );
    }
    if (inPlace && this.counters.has(slot)) {
      // It has just been found to be below another number that fits a lane, so it cannot overflow.
      const count = terms.whole(first!);
      return slots.write(slot, whole(lanes, plusOne(lanes, { ...count, high: Math.min(count.high, MOST - 1) })), false);
    }
    const worked = terms.value(value);
    // A list that is worked out item by item may read the very rows that it is copied to.
    const aliased = (worked.is === "list" || worked.is === "deck") && slotsRead([value]).has(slot);
    const list = aliased ? concatenated(lanes, [worked.is === "list" ? worked : worked.tokens])[1] : undefined;
    slots.write(slot, !list ? worked : worked.is === "list" ? list : { is: "deck", tokens: list }, blends);
  }

  private draw({ bag, count }: Draw): View {
    const { lanes, slots } = this;
    const one = (): Single => {
      const token = slots.draw(bag, this.random);
      lanes.tell(MESSAGES.thrown, token.top.code);
      return token;
    };
    if (!count) return one();
    const [wanted, from] = [this.terms.whole(count), slots.read(bag) as BagView];
    const rows = scratchFor(lanes, wanted);
    const length = lanes.held(checked(lanes, wanted, 0, rows.capacity));
    lanes.bailIf(compareInts(lanes, length, ">", sizeOfBag(lanes, from)));
    lanes.positions(length, (at) => {
      slots.forget([bag]);
      rows.overwrite(at, one().top.code);
    });
    slots.forget([bag]);
    return rows.view(length, from.is === "deck" ? from.tokens.items : constantItems(encodingOf(from.kinds)));
  }

  private branch(step: StepOf<"if">): void {
    const { lanes, slots } = this;
    const test = lanes.held(this.terms.test(step.test));
    const { writes, escapes } = effectsOf(step);
    if (test.known !== undefined) {
      this.steps(test.known ? step.yes : step.no);
      lanes.full &&= escapes.size === 0;
      return;
    }
    const [outer, before, { full }] = [lanes.temporary(lanes.active.get).get, slots.facts, lanes];
    const onward = [step.yes, step.no].map((steps, way) => {
      const taken = narrowedTo(outer, way === 0 ? test : denied(lanes, test));
      if (steps.length === 0) return taken;
      lanes.active.set(taken);
      [lanes.full, slots.facts] = [false, new Map(before)];
      assume(slots, step.test, way === 0);
      if (weightOf(steps) > LIGHT) lanes.when(v.any(lanes.active.get), () => this.steps(steps));
      else this.steps(steps);
      return steps.at(-1)!.do === "leave" ? undefined : lanes.temporary(lanes.active.get).get;
    });
    const ways = onward.filter((way) => way !== undefined);
    lanes.active.set(escapes.size === 0 ? outer : ways.length > 1 ? v.or(...ways) : (ways[0] ?? v.zero));
    [lanes.full, slots.facts] = [full && escapes.size === 0, before];
    if (ways.length === 1) assume(slots, step.test, onward[0] !== undefined);
    slots.forget(writes);
  }

  private labelled(step: Loop | StepOf<"block">): void {
    const { lanes, slots } = this;
    const [{ writes, escapes }, { full }] = [effectsOf(step), lanes];
    const after = lanes.temporary(escapes.size > 0 ? v.zero : lanes.active.get);
    this.arrived.set(step.label, escapes.size > 0 ? after : undefined);
    // What is learnt inside does not hold for the lanes that left early, and come back at the end.
    const before = new Map(slots.facts);
    if (step.do === "loop") this.loop(step);
    else this.steps(step.body);
    slots.facts = before;
    if (escapes.size > 0) after.set(v.or(after.get, lanes.active.get));
    lanes.active.set(after.get);
    lanes.full = full && escapes.size === 0;
    slots.forget(writes);
  }

  /** How many turns a loop takes, where that is known here. The length of a list may be, though the program has it vary. */
  private turnsOf(ends: readonly Int[]): number {
    return ends.length === 2 && ends.every(isConstant) ? Math.max(0, ends[1]!.low - ends[0]!.low) : Infinity;
  }

  /** The lanes that are still active when it ends are those that left it all together. */
  private loop(loop: Loop): void {
    const { lanes, slots } = this;
    const [[counting, rest], { counter }] = [splitAtCounter(loop), loop];
    const [guard] = counting;
    const ends = endsOf(loop).map((end) => this.terms.value(end));
    // Every group would bail out of a loop that starts or ends beyond a lane, unless it left early.
    if (!ends.every((end) => end.is === "single" && end.top.high <= MOST)) throw new Unfit();
    if (counter) this.counters.add(counter.slot);
    const turns = this.turnsOf(ends.map((end) => asWhole(lanes, end as Single)));
    const inside = allSteps(rest);
    if (
      turns <= MOST_UNROLLED &&
      turns * inside.length <= MOST_UNROLLED_STEPS &&
      !inside.some((step) => step.do === "loop")
    ) {
      for (let turn = 0; turn < turns; turn++) this.steps(loop.body.slice(1));
      return;
    }
    const carried = steadySlots(loop).flatMap((slot) => slots.carry(slot) ?? []);
    slots.forget(effectsOf(loop).writes);
    lanes.block((leave) =>
      lanes.loop((again) => {
        for (const { atHead } of carried) atHead();
        const together = guard?.do === "if" && Number.isFinite(turns) ? this.terms.test(guard.test).uniform : undefined;
        if (together) leave(i32.isZero(together));
        lanes.full &&= together !== undefined && effectsOfAll(rest).escapes.size === 0;
        let from = together ? 1 : 0;
        loop.body.forEach((step, at) => {
          if (at < from || effectsOf(step).escapes.size === 0) return;
          this.steps(loop.body.slice(from, (from = at + 1)));
          leave(lanes.none);
        });
        this.steps(loop.body.slice(from));
        for (const { atEnd } of carried) atEnd();
        lanes.countTurn();
        again();
      }),
    );
  }
}

function written(form: Form, shared: boolean, tells: boolean): Generated | undefined {
  const guesses = new Map<number, Guess>();
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const lanes = new Lanes(shared, tells);
    const writer = new Writer(lanes, form.program, form.ranges, guesses);
    try {
      writer.function();
      if (writer.slots.stale) continue;
      const constants = Int16Array.from(lanes.constants);
      const { parameters } = lanes;
      return {
        bytes: moduleOf(lanes.locals, lanes.body),
        constants: () => parameters.reduce((all, [at, { now }]) => all.fill(now!, at, at + LANES), constants),
        room: lanes.room,
        tallies: writer.tallies,
        telling: () => written(form, false, true)!,
      };
    } catch (error) {
      if (!(error instanceof Unfit)) throw error;
      if (!writer.slots.stale) return undefined;
    }
  }
  return undefined;
}

/** Nothing for a program that does not fit the lanes. */
export function generateLanes(given: Program, shared: boolean): Generated | undefined {
  if (allSteps(given.steps).length > MOST_STEPS || given.labels.length > MOST_LABELS) return undefined;
  for (const version of versionsOf(given)) {
    const generated = written(formOf(version), shared, false);
    if (generated) return generated;
  }
  return undefined;
}
