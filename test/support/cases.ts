// Checks a file in cases/ against the answers that it states. See cases/README.md.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { expect } from "vitest";
import { optionsOf } from "../../src/cli/flags.js";
import { statusOf } from "../../src/cli/status.js";
import { summaryOf } from "../../src/cli/terminal/summary.js";
import { analyseFile, OddsError } from "../../src/index.js";

const folder = join(import.meta.dirname, "../cases");
const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".odds"));
const isSlow = (name: string): boolean => /^#@ /m.test(readFileSync(join(folder, name), "utf8"));

export const QUICK_CASES = files.filter((name) => !isSlow(name)).toSorted();
export const SLOW_CASES = files.filter(isSlow).toSorted();

function toNumber(text: string) {
  const [top, bottom] = text.split("/");
  return bottom ? Number((BigInt(top!) * 10n ** 40n) / BigInt(bottom)) / 1e40 : Number(top);
}

function optionsFrom(args: string[]) {
  const text = { type: "string" } as const;
  const options = { set: { ...text, multiple: true }, trials: text, seed: text, threads: text, engine: text } as const;
  return optionsOf({ trials: "20000", threads: "1", ...parseArgs({ args, options }).values });
}

export async function checkCase(name: string): Promise<void> {
  const path = join(folder, name);
  const marks = [...readFileSync(path, "utf8").matchAll(/^#([=~?:!|>$^+-]) (\S+) ?(.*?)\r?$/gm)].map(
    (mark) => mark.slice(1) as [string, string, string],
  );
  expect(marks.length).toBeGreaterThan(0);
  const phrases = (wanted: string) =>
    marks.filter(([sign]) => sign === wanted).map(([, first, rest]) => `${first} ${rest}`.trim());
  const options = optionsFrom(phrases(">").flatMap((phrase) => phrase.split(" ")));
  const fault = marks.find(([sign]) => sign === "!");
  if (fault) {
    for (const engine of options.engine ? [options.engine] : (["exact", "simulate"] as const)) {
      const error = await analyseFile(path, { ...options, engine }).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(OddsError);
      if (fault[1] !== "-")
        expect(error.message).toContain(`${basename(name)}:${fault[1] === "*" ? "" : `${fault[1]}:`}`);
      for (const word of fault[2].split(" ")) expect(error.message.toLowerCase()).toContain(word.toLowerCase());
    }
    return;
  }
  const result = await analyseFile(path, options).catch((error) => {
    if (!(error instanceof OddsError) || phrases("|").length === 0) throw error;
    for (const word of phrases("|")[0]!.split(" ")) expect(error.message).toContain(word);
  });
  if (!result) return;
  expect(result.replayed!.agree).toBe(true);
  expect(await statusOf(result)).toBe(Number(phrases("$")[0] ?? 0));
  for (const phrase of phrases("^")) {
    const words = phrase.toLowerCase().split(" ");
    const found = result.warnings.filter((warning) => words.every((word) => warning.toLowerCase().includes(word)));
    if (phrase === "none") expect(result.warnings).toEqual([]);
    else expect(found, `a warning with: ${phrase}`).not.toEqual([]);
  }
  const summary = await summaryOf(result);
  for (const phrase of phrases("+")) expect(summary).toContain(phrase);
  for (const phrase of phrases("-")) expect(summary).not.toContain(phrase);
  for (const [sign, key, wanted] of marks.filter(([sign]) => "=~?:".includes(sign))) {
    if (sign === "?" || sign === ":") {
      const found = key.split(".").reduce((value, part) => value?.[part], JSON.parse(JSON.stringify(result)));
      if (sign === ":") {
        const [low, high] = wanted.split(" ").map(Number);
        expect(found, key).toBeGreaterThanOrEqual(low!);
        expect(found, key).toBeLessThanOrEqual(high!);
      } else if (typeof JSON.parse(wanted) === "number") expect(found).toBeCloseTo(JSON.parse(wanted), 9);
      else expect(found).toEqual(JSON.parse(wanted));
      continue;
    }
    const { exact, agree } = result.figures[key]!;
    expect(exact?.value).toBeCloseTo(toNumber(wanted), 8);
    if (sign === "=") expect(exact?.fraction).toBe(wanted);
    expect(agree).toBe(true);
  }
}
