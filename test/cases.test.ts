// Each file in cases/ states its own answers, which come from separate exact programs. See cases/README.md.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { analyseFile, OddsError } from "../src/index.js";

const folder = join(import.meta.dirname, "cases");
const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".odds"));

function toNumber(text: string) {
  const [top, bottom] = text.split("/");
  return bottom ? Number((BigInt(top!) * 10n ** 40n) / BigInt(bottom)) / 1e40 : Number(top);
}

test.each(files.toSorted())("%s", async (name) => {
  const path = join(folder, name);
  const marks = [...readFileSync(path, "utf8").matchAll(/^#([=~?!]) (\S+) ?(.*?)\r?$/gm)].map(
    (mark) => mark.slice(1) as [string, string, string],
  );
  expect(marks.length).toBeGreaterThan(0);
  const fault = marks.find(([sign]) => sign === "!");
  if (fault) {
    for (const engine of ["exact", "simulate"] as const) {
      const error = await analyseFile(path, { engine, trials: 20_000, threads: 1 }).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(OddsError);
      expect(error.message).toContain(`${basename(name)}:${fault[1] === "*" ? "" : `${fault[1]}:`}`);
      for (const word of fault[2].split(" ")) expect(error.message.toLowerCase()).toContain(word.toLowerCase());
    }
    return;
  }
  const result = await analyseFile(path, { trials: 20_000, threads: 1 });
  for (const [sign, key, wanted] of marks) {
    if (sign === "?") {
      const found = key.split(".").reduce((value, part) => value?.[part], JSON.parse(JSON.stringify(result)));
      if (typeof JSON.parse(wanted) === "number") expect(found).toBeCloseTo(JSON.parse(wanted), 9);
      else expect(found).toEqual(JSON.parse(wanted));
      continue;
    }
    const { exact, agree } = result.figures[key]!;
    expect(exact?.value).toBeCloseTo(toNumber(wanted), 8);
    if (sign === "=") expect(exact?.fraction).toBe(wanted);
    expect(agree).toBe(true);
  }
});
