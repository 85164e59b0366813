// Zip files: workbooks, and BattleScribe's .rosz and .catz.
import { unzipSync, type Unzipped } from "fflate";
import { LIMITS } from "../../source/limits.js";
import { faultAt } from "../diagnostics.js";

/** The library's own unzipping has no limit. */
export function partsOf(bytes: Uint8Array, kind: string): Unzipped {
  let size = 0;
  return unzipSync(bytes, {
    filter({ originalSize }) {
      if ((size += originalSize) <= LIMITS.unzippedBytes) return true;
      throw faultAt(undefined, `This ${kind} is over 100 MB unzipped, which is the limit.`);
    },
  });
}

/** The name of the BattleScribe file in a zip, if it holds that and nothing else. */
export function armyFileIn(bytes: Uint8Array): string | undefined {
  const names: string[] = [];
  try {
    unzipSync(bytes, { filter: ({ name }) => names.push(name) < 0 });
  } catch {
    return undefined;
  }
  const [only = "", other] = names.filter((name) => !/^__MACOSX\/|\/$/.test(name));
  return other === undefined && /\.(?:ros|cat|gst|xml)$/i.test(only) ? only : undefined;
}
