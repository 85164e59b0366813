// The few parts of WebAssembly's binary format that the back end writes. An expression is its operands, then its opcode.

/** Bytes, nested so that expressions are put together with no copying. `null` stands for what cannot be written. */
export type Bytes = readonly (number | null | Bytes)[];

/** Thrown for a program that this back end does not take, which is then played by the other. */
export class Unfit extends Error {}

export const [I32, F64, V128] = [0x7f, 0x7c, 0x7b];

function unsigned(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...unsigned(value >>> 7)];
}

function signed(value: number): number[] {
  return value >= -64 && value < 64 ? [value & 127] : [(value & 127) | 128, ...signed(value >> 7)];
}

type Operator = (...operands: Bytes[]) => Bytes;

function operators<K extends string>(
  opcodes: Record<K, number>,
  encode: (opcode: number) => Bytes,
): Record<K, Operator> {
  const entries = Object.entries<number>(opcodes).map(([name, opcode]): [string, Operator] => {
    const bytes = encode(opcode);
    return [name, (...operands) => [operands, bytes]];
  });
  return Object.fromEntries(entries) as Record<K, Operator>;
}

const simd = (opcode: number): Bytes => [0xfd, unsigned(opcode)];
const at = (offset: number): Bytes => [0, unsigned(offset)];

/** Whole vectors, and their eight 16-bit lanes. */
// prettier-ignore
export const v = {
  ...operators({
    swizzle: 0x0e, splat: 0x10, eq: 0x2d, ne: 0x2e, lt: 0x2f, ltU: 0x30, gt: 0x31, le: 0x33, ge: 0x35,
    not: 0x4d, and: 0x4e, andNot: 0x4f, or: 0x50, xor: 0x51, bitselect: 0x52, any: 0x53,
    abs: 0x80, neg: 0x81, q15mulr: 0x82, bitmask: 0x84, narrow: 0x85, shl: 0x8b, shr: 0x8c, shrU: 0x8d,
    add: 0x8e, addSat: 0x8f, sub: 0x91, subSat: 0x92, mul: 0x95, min: 0x96, minU: 0x97, max: 0x98,
  }, simd),
  zero: [simd(0x0c), Array.from({ length: 16 }, () => 0)] as Bytes,
  load: (address: Bytes, offset: number): Bytes => [address, simd(0x00), at(offset)],
  loadSplat: (address: Bytes, offset: number): Bytes => [address, simd(0x08), at(offset)],
  loadWideSplat: (address: Bytes, offset: number): Bytes => [address, simd(0x09), at(offset)],
  store: (address: Bytes, offset: number, value: Bytes): Bytes => [address, value, simd(0x0b), at(offset)],
  lane: (vector: Bytes, lane: number): Bytes => [vector, simd(0x19), lane],
  loadLane: (address: Bytes, offset: number, into: Bytes, lane: number): Bytes => [address, into, simd(0x55), at(offset), lane],
  storeLane: (address: Bytes, offset: number, from: Bytes, lane: number): Bytes => [address, from, simd(0x59), at(offset), lane],
};

/** Four 32-bit lanes, of whole numbers or floats. */
// prettier-ignore
export const wide = operators({
  low: 0xa7, high: 0xa8, shl: 0xab, shrU: 0xad, add: 0xae, sub: 0xb1, eq: 0x37, ne: 0x38, lt: 0x39, gt: 0x3b, le: 0x3d, ge: 0x3f,
  mulLow: 0xbc, mulHigh: 0xbd,
  toFloat: 0xfa, floatFloor: 0x68, floatAdd: 0xe4, floatMul: 0xe6, floatDivide: 0xe7, floatAbove: 0x44,
}, simd);

const shuffled = (a: Bytes, b: Bytes, starts: readonly number[]): Bytes => [
  a,
  b,
  simd(0x0d),
  starts.map((start) => Array.from({ length: 8 }, (_, byte) => start + byte)),
];

/** Two 64-bit floats. */
// prettier-ignore
export const doubles = {
  ...operators({
    eq: 0x47, ne: 0x48, lt: 0x49, gt: 0x4a, le: 0x4b, ge: 0x4c, ceil: 0x74, floor: 0x75, lowMask: 0xc7, highMask: 0xc8,
    abs: 0xec, add: 0xf0, sub: 0xf1, mul: 0xf2, divide: 0xf3, toWhole: 0xfc, fromWhole: 0xfe,
  }, simd),
  /** The upper half of a vector, moved down. It reads its operand twice. */
  upper: (vector: Bytes): Bytes => shuffled(vector, vector, [8, 8]),
  /** The lower halves of two vectors. */
  lowers: (a: Bytes, b: Bytes): Bytes => shuffled(a, b, [0, 16]),
};

/** Single 32-bit numbers. */
// prettier-ignore
export const i32 = {
  ...operators({
    isZero: 0x45, eq: 0x46, ne: 0x47, lt: 0x48, gt: 0x4a, le: 0x4c, ge: 0x4e,
    trailingZeros: 0x68, popCount: 0x69, add: 0x6a, sub: 0x6b, mul: 0x6c, and: 0x71, or: 0x72, xor: 0x73, shl: 0x74, shrU: 0x76,
  }, (opcode) => [opcode]),
  of: (value: number): Bytes => [0x41, signed(value)],
  load: (address: Bytes, offset: number): Bytes => [address, 0x28, at(offset)],
  load16: (address: Bytes, offset: number): Bytes => [address, 0x2f, at(offset)],
  store: (address: Bytes, offset: number, value: Bytes): Bytes => [address, value, 0x36, at(offset)],
};

/** Single 64-bit floats. In memory, a "short" one has 32 bits. */
// prettier-ignore
export const f64 = {
  ...operators({
    eq: 0x61, lt: 0x63, gt: 0x64, abs: 0x99, floor: 0x9c, sub: 0xa1, mul: 0xa2,
  }, (opcode) => [opcode]),
  of: (value: number): Bytes => [0x44, [...new Uint8Array(Float64Array.of(value).buffer)]],
  /** As JavaScript's `| 0`. */
  toWhole: (value: Bytes): Bytes => [value, 0xfc, 0x06, 0xa7],
  load: (address: Bytes, offset: number): Bytes => [address, 0x2b, at(offset)],
  store: (address: Bytes, offset: number, value: Bytes): Bytes => [address, value, 0x39, at(offset)],
  loadShort: (address: Bytes, offset: number): Bytes => [address, 0x2a, at(offset), 0xbb],
  storeShort: (address: Bytes, offset: number, value: Bytes): Bytes => [address, value, 0xb6, 0x38, at(offset)],
};

export const ORIGIN = i32.of(0);

export const control = {
  get: (local: number): Bytes => [0x20, unsigned(local)],
  set: (local: number, value: Bytes): Bytes => [value, 0x21, unsigned(local)],
  block: [0x02, 0x40],
  loop: [0x03, 0x40],
  if: [0x04, 0x40],
  end: [0x0b],
  when: (test: Bytes, ...body: Bytes[]): Bytes => [test, 0x04, 0x40, body, 0x0b],
  select: (test: Bytes, yes: Bytes, no: Bytes): Bytes => [yes, no, test, 0x1b],
  branch: (depth: number, test?: Bytes): Bytes => (test ? [test, 0x0d, unsigned(depth)] : [0x0c, unsigned(depth)]),
  callHost: (message: number): Bytes => [i32.of(message), 0x10, 0],
};

function flattened(bytes: Bytes, into: number[] = []): number[] {
  for (const part of bytes) {
    if (part === null) throw new Unfit();
    if (typeof part === "number") into.push(part);
    else flattened(part, into);
  }
  return into;
}

function sized(bytes: Bytes): Bytes {
  const flat = flattened(bytes);
  return [unsigned(flat.length), flat];
}

const named = (name: string): Bytes => sized([...new TextEncoder().encode(name)]);

/** A module that imports `host.memory` and `host.tell(i32)`, and exports `run(i32): i32`. */
export function moduleOf(locals: readonly number[], body: Bytes): Uint8Array<ArrayBuffer> {
  const code = sized([unsigned(locals.length), locals.map((type) => [1, type]), body, control.end]);
  const sections: [id: number, Bytes][] = [
    [1, [2, 0x60, 1, I32, 0, 0x60, 1, I32, 1, I32]],
    [2, [2, named("host"), named("tell"), 0, 0, named("host"), named("memory"), 2, 0, 1]],
    [3, [1, 1]],
    [7, [1, named("run"), 0, 1]],
    [10, [1, code]],
  ];
  return Uint8Array.from(
    flattened([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, sections.map(([id, bytes]) => [id, sized(bytes)])]),
  );
}
