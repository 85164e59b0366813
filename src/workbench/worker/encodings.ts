// Stands in for jschardet's megabyte, which `detector.ts` supplies only where an encoding can be in doubt. A page has no
// need of it, nor has an offline page's worker, whose files are packed as UTF-8.
import type { chardet as real } from "jschardet";

export interface WithDetector {
  encodingDetector?: Pick<typeof real, "detectAll">;
}

export const chardet = (globalThis as WithDetector).encodingDetector ?? {
  detectAll: () => [{ encoding: "utf-8", confidence: 1 }],
};
