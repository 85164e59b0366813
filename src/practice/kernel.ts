// The arithmetic of a small neural network, in WebAssembly's SIMD. A position is a short list of entries, each naming a
// row of weights and how much of it to add. The sum is the hidden layer.
import { control, I32, i32, moduleOf, ORIGIN, v, V128, wide, type Bytes } from "../simulate/wasm/encode.js";
import { fault } from "../source/fault.js";
import { AT, ENTRY_BYTES, HIDDEN } from "./addresses.js";
import { FEATURE_LOCALS, features, tamed } from "./features.js";

const PARTS = Array.from({ length: HIDDEN / 4 }, (_, part) => part);

/** The function's argument and the features' locals come first. */
const CURSOR = 1 + FEATURE_LOCALS.length;
const [ROW, AMOUNT, FIRST_PART] = [CURSOR + 1, CURSOR + 2, CURSOR + 3];
const LOCALS = [...FEATURE_LOCALS, I32, I32, V128, ...PARTS.map(() => V128)];
const { get, set } = control;
const { floatAdd: add, floatMul: times } = wide;
const number = (address: number): Bytes => v.loadWideSplat(ORIGIN, address);
const vector = (address: number, part: number): Bytes => v.load(ORIGIN, address + 16 * part);

/** A leaky rectifier's slope at a sum. */
const slope = (sum: Bytes): Bytes => v.bitselect(number(AT.one), number(AT.leak), wide.floatAbove(sum, v.zero));

/** Goes through the entries as far as `AT.end`. There is always one. */
function forEntries(word: number, body: (part: number) => Bytes): Bytes {
  return [
    set(CURSOR, i32.of(AT.entries)),
    control.loop,
    set(ROW, i32.load(get(CURSOR), 0)),
    set(AMOUNT, v.loadWideSplat(get(CURSOR), 4 * word)),
    PARTS.map(body),
    set(CURSOR, i32.add(get(CURSOR), i32.of(ENTRY_BYTES))),
    control.branch(0, i32.lt(get(CURSOR), i32.load(ORIGIN, AT.end))),
    control.end,
  ];
}

/** Brings the sums to a new position, and works out the result. */
function forward(): Bytes {
  const sum = (part: number): Bytes => get(FIRST_PART + part);
  const outputs = PARTS.map((part) => times(times(sum(part), slope(sum(part))), vector(AT.output, part)));
  return [
    features(),
    PARTS.map((part) => set(FIRST_PART + part, vector(AT.sums, part))),
    forEntries(1, (part) => set(FIRST_PART + part, add(sum(part), times(v.load(get(ROW), 16 * part), get(AMOUNT))))),
    PARTS.map((part) => v.store(ORIGIN, AT.sums + 16 * part, sum(part))),
    v.store(
      ORIGIN,
      AT.result,
      outputs.reduce((a, b) => add(a, b)),
    ),
    ORIGIN,
  ];
}

/** One step of gradient descent, for the position that last went forward. */
function backward(): Bytes {
  return [
    PARTS.map((part) => {
      const [sum, output] = [vector(AT.sums, part), vector(AT.output, part)];
      const through = times(slope(sum), number(AT.error));
      return [
        set(FIRST_PART + part, times(through, output)),
        v.store(ORIGIN, AT.output + 16 * part, add(output, times(times(through, sum), number(AT.outputRate)))),
      ];
    }),
    forEntries(2, (part) =>
      v.store(get(ROW), 16 * part, add(v.load(get(ROW), 16 * part), times(get(FIRST_PART + part), get(AMOUNT)))),
    ),
    ORIGIN,
  ];
}

export interface Kernel {
  readonly words: Int32Array;
  readonly floats: Float32Array;
  readonly doubles: Float64Array;
  /** It takes the address of a position's first pair. */
  readonly forward: (first: number) => number;
  readonly backward: (unused: number) => number;
}

let modules: WebAssembly.Module[] | undefined;

export function newKernel(): Kernel {
  try {
    modules ??= [forward(), backward()].map((body) => new WebAssembly.Module(moduleOf(LOCALS, body)));
    const memory = new WebAssembly.Memory({ initial: Math.ceil(AT.top / 65_536) });
    const doubles = new Float64Array(memory.buffer);
    const tell = (): void => void (doubles[AT.size / 8] = tamed(doubles[AT.size / 8]!));
    const [ahead, back] = modules.map(
      (module) => new WebAssembly.Instance(module, { host: { memory, tell } }).exports.run as Kernel["forward"],
    );
    const floats = new Float32Array(memory.buffer);
    [floats[AT.leak / 4], floats[AT.one / 4]] = [0.05, 1];
    return { words: new Int32Array(memory.buffer), floats, doubles, forward: ahead!, backward: back! };
  } catch {
    throw fault(
      undefined,
      "Players cannot practise here, as that needs WebAssembly with SIMD and the memory for it.",
      'Use a newer browser or lift the limit on memory, or have the players play "Habit".',
    );
  }
}
