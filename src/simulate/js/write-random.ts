// Random numbers in generated code: the same generator as Stream's, with its state in local variables.
import type { Code } from "./code.js";
import { SMALL_DIE } from "../stream.js";

export const LOAD_STATE =
  "const state = stream.state;\nlet s0 = state[0], s1 = state[1], s2 = state[2], s3 = state[3];";
/** Code that is optimised in mid-call would otherwise add these as floats. */
export const STATE_IS_WHOLE = "s0 |= 0; s1 |= 0; s2 |= 0; s3 |= 0;";
export const SAVE_STATE = "state[0] = s0; state[1] = s1; state[2] = s2; state[3] = s3;";
export const RELOAD_STATE = "s0 = state[0]; s1 = state[1]; s2 = state[2]; s3 = state[3];";

/** Past this many inline words a function would be too long for the JavaScript engine to optimise. */
const MOST_WORDS = 160;
const LARGE_DIE = 2 ** 31 - 1;

const product = (bits: string, sides: string): string => `Math.imul(${bits}, ${sides})`;
const remainder = (bits: string, sides: string): string => `(${product(bits, sides)} & 65535)`;

/** Opens a loop that makes a new word. */
function openWord(code: Code): string {
  const word = code.hold("0");
  code.line(`do {\n${word} = (s0 + s3) | 0;\n${word} = (((${word} << 7) | (${word} >>> 25)) + s0) | 0;`);
  const shifted = code.hold("s1 << 9");
  code.line(`s2 ^= s0; s3 ^= s1; s1 ^= s2; s0 ^= s3; s2 ^= ${shifted}; s3 = (s3 << 11) | (s3 >>> 21);`);
  code.words++;
  return word;
}

/** Throws a large die on 31 bits, which are cut into equal runs. What is left over past the last is thrown again. */
function writeWholeWord(code: Code, sides: string): string {
  const [run, face] = [code.hold(`(${LARGE_DIE} / ${sides}) | 0`), code.hold("0")];
  code.line(`${face} = ((${openWord(code)} >>> 1) / ${run}) | 0;\n} while (${face} >= ${sides});`);
  return face;
}

/**
 * Throws a die on the high half of a new word, by multiplying and rejecting as `Stream.below` does. One loop makes the
 * word and remakes it, since code that seldom runs has the JavaScript engine compile again and spill its registers.
 */
function writeHighHalf(code: Code, sides: string, uneven: (rest: string) => string): string {
  const word = openWord(code);
  const { mark, fill } = code.blank();
  code.line(`} while (${uneven(remainder(`${word} >>> 16`, sides))}${mark});`);
  code.halfWord = { bits: `${word} & 65535`, alsoRemakeIf: (condition) => fill(` || ${condition}`) };
  return `${product(`${word} >>> 16`, sides)} >> 16`;
}

/** A whole number from 0 to below a limit that is known beforehand. Two of them share a word where they can. */
export function writeBelowFixed(code: Code, limit: number): string {
  const sides = code.number(limit);
  if (limit > LARGE_DIE || code.words >= MOST_WORDS) return code.hold(`spare.below(${sides})`);
  if (limit > SMALL_DIE) return writeWholeWord(code, sides);
  const [surplus, half] = [code.number(0x10000 % limit), code.halfWord];
  const uneven = (rest: string): string => `${rest} < ${surplus}`;
  if (!half) return code.hold(writeHighHalf(code, sides, uneven));
  // A word is kept only if both halves are, which leaves each of them even and apart from the other.
  code.halfWord = undefined;
  half.alsoRemakeIf(uneven(remainder(half.bits, sides)));
  return code.hold(`${product(half.bits, sides)} >> 16`);
}

/** The same for a limit that is only known in play, which `most` bounds. */
export function writeBelow(code: Code, limit: string, most: number): string {
  if (code.words >= MOST_WORDS) return code.hold(`spare.below(${limit})`);
  const write = (): string =>
    writeHighHalf(code, limit, (rest) => `(${rest} < ${limit} && ${rest} < 65536 % ${limit})`);
  if (most <= SMALL_DIE) return code.hold(write());
  const result = code.hold("0");
  if (most > LARGE_DIE) code.line(`if (${limit} > ${LARGE_DIE}) ${result} = spare.below(${limit});\nelse`);
  code.braces(`if (${limit} > ${SMALL_DIE})`, () => code.line(`${result} = ${writeWholeWord(code, limit)};`));
  code.braces("else", () => code.line(`${result} = ${write()};`));
  return result;
}
