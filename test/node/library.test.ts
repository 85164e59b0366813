import { describe, expect, test } from "vitest";
import { analyse } from "../../src/index.js";

const SLOW = "x = 0\nrepeat 40 { x += d6 * d6 mod 5 }\noutput x\nask average = mean(x)\nask spread = sd(x) / average\n";

describe("the library", () => {
  test("takes inputs, and reports progress", async () => {
    const seen: number[] = [];
    const result = await analyse("input p = 50%\nask x = chance(flip(p))", {
      inputs: { p: 1 / 3 },
      threads: 1,
      onProgress: ({ done }) => void seen.push(done),
    });
    expect(result.figures.x!.exact!.fraction).toBe("1/3");
    expect(seen).toEqual(seen.toSorted((a, b) => a - b));
    expect(seen.at(-1)).toBeCloseTo(1);
  });

  test("stops when its signal is aborted", async () => {
    const controller = new AbortController();
    const onProgress = ({ done }: { done: number }) => (done > 0.1 ? controller.abort() : undefined);
    await expect(analyse(SLOW, { trials: 1e11, signal: controller.signal, onProgress })).rejects.toMatchObject({
      name: "AbortError",
    });
  });
});

test("progress names a question by its caption or its number, and never by its source", async () => {
  const stages = new Set<string>();
  const source = 'input n = 1 in 1..2\nask p = chance((n)d6 > 3)\nsweep p over n "More dice"\nsweep p over n';
  await analyse(source, { engine: "exact", onProgress: ({ stage }) => void stages.add(stage) });
  expect([...stages]).toEqual(["outputs and figures", "More dice", "question 2"]);
});
