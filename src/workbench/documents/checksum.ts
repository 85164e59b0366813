import { strToU8 } from "fflate";

/** FNV-1a, which stored links and forms rely on. Line ends are left out, as editors change them. */
export function checksumOf(text: string): number {
  return strToU8(text.replace(/[\r\n]/g, "")).reduce(
    (hash, byte) => Math.imul(hash ^ byte, 16_777_619) >>> 0,
    2_166_136_261,
  );
}
