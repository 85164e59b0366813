import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith, oddsmith, ROOT } from "../support/command.js";

describe("the table command", { timeout: 60_000 }, () => {
  const FOLDER = join(ROOT, "test", "cases", "tables");
  const QUICK = ["--engine", "exact", "--threads", "1"];
  type Expected = { tables?: Record<string, string>[]; warns?: boolean; fault?: string[] };
  type Output = { exact: { rows: { value: unknown; fraction: string }[] } };
  const cases = Object.entries<Expected>(JSON.parse(readFileSync(join(FOLDER, "expected.json"), "utf8")));

  it.each(cases.filter(([, { tables }]) => tables))("gives the chances in %s", (file, { tables, warns = false }) => {
    const result = oddsmith(["table", file, "--json", "--no-report", ...QUICK], FOLDER).json();
    const chances = Object.values<Output>(result.outputs).map(({ exact }) =>
      Object.fromEntries(exact.rows.map(({ value, fraction }) => [String(value), fraction])),
    );
    expect(chances).toEqual(tables);
    expect(result.warnings.length > 0).toBe(warns);
  });

  const saved = ["files", "rosters"].flatMap((name) => {
    const folder = join(ROOT, "test", "cases", name);
    const all = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));
    return Object.entries<Expected & { mayRefuse?: true }>(all).map(([file, each]) => [file, each, folder] as const);
  });

  it.each(saved)("reads %s as it was saved, or refuses it where it is in doubt", (file, expected, folder) => {
    const ran = oddsmith(["table", file, "--json", "--no-report", ...QUICK], folder);
    expect(ran.status).toBe(expected.mayRefuse ? 2 : 0);
    if (expected.mayRefuse) return;
    const { outputs, warnings } = ran.json();
    const chances = Object.values<Output>(outputs).map(({ exact }) =>
      Object.fromEntries(exact.rows.map(({ value, fraction }) => [String(value), fraction])),
    );
    expect(chances).toEqual(expected.tables);
    expect(warnings.length > 0).toBe(expected.warns ?? false);
  });

  const TRAPS = join(ROOT, "test", "cases", "traps");
  const traps = Object.entries<Expected>(JSON.parse(readFileSync(join(TRAPS, "expected.json"), "utf8")));

  it.each(traps)("is not misled by %s", (file, { tables, fault }) => {
    const ran = oddsmith(["table", file, "--json", "--no-report", ...QUICK], TRAPS);
    if (fault) return expect([ran.status, ran.stderr]).toEqual([2, expect.stringContaining(fault[0]!)]);
    const chances = Object.values<Output>(ran.json().outputs).map(({ exact }) =>
      Object.fromEntries(exact.rows.map(({ value, fraction }) => [String(value), fraction])),
    );
    expect(chances).toEqual(tables);
  });

  it.each(cases.filter(([, { fault }]) => fault))("refuses %s", (file, { fault = [] }) => {
    const { status, stderr } = oddsmith(["table", file, "--no-report", ...QUICK], FOLDER);
    expect(status).not.toBe(0);
    for (const words of [file, ...fault]) expect(stderr.toLowerCase()).toContain(words);
  });

  it("shows the die and bands as they were read, and writes a report", () => {
    const folder = folderWith({ "flat.csv": "1-4,0\n5-8,2", "bell.txt": "2d6\n2 to 7: 0\n8+: 2" });
    const { stdout } = oddsmith(["table", "flat.csv", "bell.txt", "--out", "out", ...QUICK], folder);
    for (const words of ["d8", "5–8", "2d6", "8 or more"]) expect(stdout).toContain(words);
    expect(readFileSync(join(folder, /Report: (.*)/.exec(stdout)![1]!), "utf8")).toContain("<svg");
  });
});
