// Random numbers in generated code: the same generator as Stream's, with its state in local variables.
import type { Code } from "./code.js";
import { SMALL_DIE } from "./stream.js";

export const LOAD_STATE =
  "const state = stream.state;\nlet s0 = state[0], s1 = state[1], s2 = state[2], s3 = state[3];";
export const SAVE_STATE = "state[0] = s0; state[1] = s1; state[2] = s2; state[3] = s3;";

/** Past this many inline words a function would be too long for the JavaScript engine to optimise. */
const MOST_WORDS = 120;

function writeWord(code: Code): string {
  const word = code.hold("(s0 + s3) | 0");
  code.line(`${word} = (((${word} << 7) | (${word} >>> 25)) + s0) | 0;`);
  const shifted = code.hold("s1 << 9");
  code.line(`s2 ^= s0; s3 ^= s1; s1 ^= s2; s0 ^= s3; s2 ^= ${shifted}; s3 = (s3 << 11) | (s3 >>> 21);`);
  code.words++;
  return word;
}

/** Sixteen random bits. One word serves two dice, where the second is sure to follow the first just once. */
function writeBits(code: Code): string {
  const half = code.halfWord;
  code.halfWord = half ? undefined : writeWord(code);
  return half ? `${half} & 65535` : `${code.halfWord} >>> 16`;
}

/** A whole number from 0 to below a limit, which `most` bounds. It multiplies and rejects, as `Stream.below` does. */
export function writeBelow(code: Code, limit: string, most: number): string {
  const known = Number(limit);
  if (known > SMALL_DIE || code.words >= MOST_WORDS) return code.hold(`spare.below(${limit})`);
  const result = code.hold(`Math.imul(${writeBits(code)}, ${limit})`);
  const low = `(${result} & 65535)`;
  const rejected = known > 0 ? `${low} < ${0x10000 % known}` : `${low} < ${limit} && ${low} < 65536 % ${limit}`;
  const settle = (): void => {
    // A call here, however seldom made, would push the generator's state out of the registers.
    code.braces(`if (${rejected})`, () => {
      code.braces("do", () => code.line(`${result} = Math.imul(${writeWord(code)} >>> 16, ${limit});`));
      code.line(`while (${rejected});`);
    });
    code.line(`${result} >>= 16;`);
  };
  if (most > SMALL_DIE) code.line(`if (${limit} > ${SMALL_DIE}) ${result} = spare.below(${limit});`);
  code.braces(most > SMALL_DIE ? "else" : "", settle);
  return result;
}
