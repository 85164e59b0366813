import type { Parameter } from "../../ir/program.js";
import { control, i32, I32, ORIGIN, Unfit, v, V128, type Bytes } from "./encode.js";
import { CONSTANTS, LANES, ROOM, ROW_BYTES, TOLD } from "./memory.js";

export const [LEAST, MOST] = [-32_768, 32_767];

/** A whole number in each lane. What is known of it holds only for the lanes that are active. */
export interface Int {
  readonly code: Bytes;
  readonly low: number;
  readonly high: number;
  /** Where it is the same in all of them, as a loop's count is: that one number. */
  readonly uniform?: Bytes;
  /** Where it is 1 for yes and 0 for no: the test that it came from. */
  readonly mask?: Bytes;
}

/** All ones in the lanes where something holds. */
export interface Mask {
  readonly code: Bytes;
  readonly known?: boolean;
  readonly uniform?: Bytes;
  /** Its opposite, where that is the cheaper to work out: a processor has `>` and `==`, but no `<=` or `!=`. */
  readonly unless?: Bytes;
}

export const allBut = (unless: Bytes): Mask => ({ code: v.not(unless), unless });

/** Those of some lanes in which a mask holds. */
export const narrowedTo = (lanes: Bytes, { code, unless }: Mask): Bytes =>
  unless ? v.andNot(lanes, unless) : v.and(lanes, code);

export interface Local {
  readonly get: Bytes;
  readonly set: (value: Bytes) => void;
}

/** Jumps out of a block, or back to the head of a loop, if a test holds. */
export type Jump = (test?: Bytes) => void;

export const isConstant = ({ low, high }: Int): boolean => low === high;
export const magnitude = ({ low, high }: Int): number => Math.max(-low, high);

const MOST_LOCALS = 6000;
/** Constants past so many are loaded at each use, as every local makes the function slower to compile. */
const MOST_HELD = 400;
const MOST_ROOM = 2 ** 25;
const [MOST_UNROLLED, MOST_UNROLLED_MASKED] = [8, 4];
/** A group with more loop turns than this is left to the general path, which keeps the trial's own limit. */
const MOST_TURNS = 1_000_000;

/**
 * The function that is being written. It plays eight trials at once: a condition is a mask of the active lanes, a store
 * is a select, and a loop runs while any lane is in it. Whatever overflows or faults makes the whole group bail out.
 */
export class Lanes {
  private readonly opening: Bytes[] = [];
  readonly body: Bytes[] = [this.opening];
  readonly locals: number[] = [];
  readonly constants: number[] = [];
  /** Where among the constants each parameter's row is to be filled in. */
  readonly parameters: [at: number, Parameter][] = [];
  room = ROOM;
  readonly active = this.local(V128);
  readonly turns = this.local(I32);
  /** Whether every lane that holds a trial is active. */
  full = true;
  bail: Jump = () => {};
  /** The lanes that have failed a check since the last `emit`, if any check has been made. */
  private readonly failed = this.local(V128);
  private checking = false;
  private depth = 0;
  private readonly temporaries: Local[] = [];
  private inUse = 0;
  private readonly rows = new Map<string, Bytes>();

  /** With `shared`, equal constants are kept apart, so that the code is the same whatever they are, but for 0, 1 and −1. */
  constructor(
    private readonly shared: boolean,
    readonly tells: boolean,
  ) {}

  /** Writes a jump, a store or a call. None of those may follow a failed check. */
  emit(...code: Bytes[]): void {
    this.settleChecks();
    this.body.push(code);
  }

  private settleChecks(): void {
    if (!this.checking) return;
    this.checking = false;
    this.bail(v.any(this.failed.get));
  }

  local(type: number): Local {
    // Local 0 is the function's parameter.
    const index = this.locals.push(type);
    if (index > MOST_LOCALS) throw new Unfit();
    return { get: control.get(index), set: (value) => void this.body.push(control.set(index, value)) };
  }

  scalar(value: Bytes): Local {
    const local = this.local(I32);
    local.set(value);
    return local;
  }

  /** A vector that lasts until the end of the step. */
  temporary(value: Bytes): Local {
    const local = (this.temporaries[this.inUse++] ??= this.local(V128));
    local.set(value);
    return local;
  }

  held<T extends Int | Mask>(value: T): T {
    const known = "low" in value ? isConstant(value) : value.known !== undefined;
    if (known) return value;
    if ("unless" in value && value.unless) return { ...value, ...allBut(this.temporary(value.unless).get) };
    const mask = "mask" in value && value.mask ? this.temporary(value.mask).get : undefined;
    return { ...value, mask, code: mask ? v.neg(mask) : this.temporary(value.code).get };
  }

  scoped(work: () => void): void {
    const { inUse } = this;
    work();
    this.inUse = inUse;
  }

  /** Puts some numbers among the constants, and gives their address. */
  table(numbers: readonly number[]): number {
    const address = CONSTANTS + 2 * this.constants.length;
    if (address + 2 * numbers.length >= ROOM || numbers.some((each) => each < LEAST || each > 0xffff))
      throw new Unfit();
    for (let at = 0; at < numbers.length || at % LANES !== 0; at++) this.constants.push(numbers[at] ?? 0);
    return address;
  }

  /**
   * A constant vector, which is loaded once, as the function opens. The JavaScript engine will not move or merge a load,
   * as it might fault, so one at each use would also keep it from merging the sums that use it.
   */
  row(lane: (at: number) => number): Bytes {
    const numbers = Array.from({ length: LANES }, (_, at) => lane(at));
    const key = numbers.join();
    const apart = this.shared && numbers.some((each) => Math.abs(each) > 1);
    if (this.rows.has(key) && !apart) return this.rows.get(key)!;
    const load = v.load(ORIGIN, this.table(numbers));
    const local = this.opening.length < MOST_HELD ? this.locals.push(V128) : undefined;
    if (local) this.opening.push(control.set(local, load));
    return this.rows.set(key, local ? control.get(local) : load).get(key)!;
  }

  all(value: number): Bytes {
    return this.row(() => value);
  }

  /** One too large for a lane is refused only if it is used: a comparison with it may be settled beforehand. */
  constant(value: number): Int {
    const fits = value >= LEAST && value <= MOST;
    return {
      code: fits ? this.all(value) : [null],
      low: value,
      high: value,
      uniform: fits ? i32.of(value) : undefined,
    };
  }

  parameter(parameter: Parameter): Int {
    const { low, high } = parameter;
    if (low < LEAST || high > MOST) throw new Unfit();
    this.parameters.push([this.constants.length, parameter]);
    const address = this.table([0]);
    return this.int(v.load(ORIGIN, address), low, high, low < 0 ? undefined : i32.load16(ORIGIN, address));
  }

  int(code: Bytes, low: number, high: number, uniform?: Bytes): Int {
    const [from, to] = [Math.max(LEAST, low), Math.min(MOST, high)];
    return from >= to ? this.constant(Math.min(MOST, from)) : { code, low: from, high: to, uniform };
  }

  known(holds: boolean): Mask {
    return { code: holds ? this.all(-1) : v.zero, known: holds };
  }

  reserve(bytes: number): number {
    const address = this.room;
    this.room += Math.ceil(bytes / ROW_BYTES) * ROW_BYTES;
    if (this.room > MOST_ROOM) throw new Unfit();
    return address;
  }

  private nested(opening: Bytes, work: (jump: Jump) => void): void {
    this.emit(opening);
    const depth = ++this.depth;
    work((test) => this.emit(control.branch(this.depth - depth, test)));
    this.emit(control.end);
    this.depth--;
  }

  block(work: (leave: Jump) => void): void {
    this.nested(control.block, work);
  }

  /** Runs once more each time that it jumps. */
  loop(work: (again: Jump) => void): void {
    this.nested(control.loop, work);
  }

  when(test: Bytes, work: () => void): void {
    this.nested([test, control.if], work);
  }

  any(mask: Bytes): Bytes {
    return v.any(v.and(mask, this.active.get));
  }

  get none(): Bytes {
    return i32.isZero(v.any(this.active.get));
  }

  /** A test of the lanes costs more than most checks, so one test serves all that are made before the next `emit`. */
  bailIf(fails: Mask): void {
    if (fails.known === false) return;
    const failing = narrowedTo(this.active.get, fails);
    this.failed.set(this.checking ? v.or(this.failed.get, failing) : failing);
    this.checking = true;
  }

  countTurn(): void {
    this.turns.set(i32.add(this.turns.get, i32.of(1)));
    this.bail(i32.gt(this.turns.get, i32.of(MOST_TURNS)));
  }

  /** Writes some work for only the active lanes in which a mask holds. */
  within<T>(mask: Mask, work: () => T): T {
    if (mask.known) return work();
    const [outer, { full }] = [this.temporary(this.active.get), this];
    this.active.set(narrowedTo(outer.get, mask));
    this.full = false;
    const result = work();
    this.active.set(outer.get);
    this.full = full;
    return result;
  }

  /** A new value in the active lanes, and the old one in the rest. */
  blend(value: Bytes, old: Bytes): Bytes {
    return this.full ? value : v.bitselect(value, old, this.active.get);
  }

  /** Counts from 0 to below a number that is sure to be the same in every lane, whether active or not. */
  count(end: Int, work: (at: Int) => void, stride = 1): void {
    if (isConstant(end) && end.high <= MOST_UNROLLED * stride) {
      for (let at = 0; at < end.high; at += stride) this.scoped(() => work(this.constant(at)));
    } else this.countWhile(end, (at) => i32.lt(at.uniform!, end.uniform!), work, stride);
  }

  /** Goes through the positions below each lane's own length, with only those lanes active that have the position. */
  positions(length: Int, work: (at: Int, inside: Mask) => void, stride = 1): void {
    if (isConstant(length)) return this.count(length, (at) => work(at, this.known(true)), stride);
    const end = this.held(length);
    const visit = (at: Int): void => {
      const inside = at.high < end.low ? this.known(true) : this.held<Mask>({ code: v.gt(end.code, at.code) });
      this.within(inside, () => work(at, inside));
    };
    if (end.high <= MOST_UNROLLED_MASKED * stride) this.count(this.constant(Math.max(0, end.high)), visit, stride);
    else this.countWhile(end, (at) => this.any(v.gt(end.code, at.code)), visit, stride);
  }

  private countWhile(end: Int, test: (at: Int) => Bytes, work: (at: Int) => void, stride: number): void {
    const [count, vector] = [this.scalar(ORIGIN), this.temporary(v.zero)];
    const at: Int = { code: vector.get, low: 0, high: Math.max(1, end.high - 1), uniform: count.get };
    this.block((leave) =>
      this.loop((again) => {
        leave(i32.isZero(test(at)));
        this.scoped(() => work(at));
        count.set(i32.add(count.get, i32.of(stride)));
        vector.set(v.addSat(vector.get, this.all(stride)));
        again();
      }),
    );
  }

  /** Where the group is being gone over again for the general path, tells the host what the active lanes did. */
  tell(message: number, value: Bytes = v.zero): void {
    if (!this.tells) return;
    this.emit(
      v.store(ORIGIN, TOLD, value),
      v.store(ORIGIN, TOLD + ROW_BYTES, this.active.get),
      control.callHost(message),
    );
  }
}
