// Short ways to run some text and read what came of it.
import { expect } from "vitest";
import { analyse, OddsError, type AnalyseOptions, type Result } from "../../src/browser.js";

/** Runs both engines, which must agree. */
export async function run(text: string, options: AnalyseOptions = {}): Promise<Result> {
  const result = await analyse(text, { trials: 2000, ...options });
  expect(result.crossCheck.failed).toBe(0);
  return result;
}

/** The exact chances of the last output, as "1: 1/2, 2: 1/2", or just its value where that is certain. */
export function chancesIn({ outputs }: Result): string | undefined {
  const rows = Object.values(outputs).at(-1)!.exact?.rows;
  const shown = rows?.map(
    ({ value, text, fraction }) => `${text ?? JSON.stringify(value)}${rows.length > 1 ? `: ${fraction}` : ""}`,
  );
  return shown?.join(", ");
}

export async function faultOf(text: string, options: AnalyseOptions = {}): Promise<OddsError> {
  const outcome: unknown = await analyse(text, { trials: 2000, ...options }).catch((error: unknown) => error);
  if (outcome instanceof OddsError) return outcome;
  throw outcome instanceof Error ? outcome : new Error("This ran without a fault.");
}
