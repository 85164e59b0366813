import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { COMMAND, folderWith, oddsmith } from "./support/command.js";

const VOLLEY =
  "input n = 2 in 1..9\nhits = count((n)d6 >= 4)\nask any = chance(hits > 0)\nask average = mean(hits)\nask six = chance(d6 == 6)\n";

describe("--against", () => {
  function moved(before: string[], after: string[]) {
    const folder = folderWith({ "a.odds": VOLLEY });
    writeFileSync(join(folder, "old.json"), oddsmith(["run", "a", "--json", "--no-report", ...before], folder).stdout);
    return (...more: string[]) =>
      oddsmith(["run", "a", "--no-report", "--against", "old.json", ...after, ...more], folder);
  }

  test("lists what moved, largest first", () => {
    const run = moved([], ["--set", "n=3"]);
    expect(run("--json").json().against).toMatchObject({
      changes: [
        { what: "average", before: 1, after: 1.5, noise: false },
        { what: "any", before: 0.75, after: 0.875, noise: false },
      ],
      inputs: [{ name: "n", before: 2, after: 3 }],
      unchanged: 1,
    });
    expect(run().stdout).toMatch(/any +75\.0% +87\.5% +\+12\.5/);
  });

  test("marks what a simulation's noise accounts for", () => {
    const { changes } = moved(["--engine", "simulate"], ["--engine", "simulate", "--set", "n=3"])("--json").json()
      .against;
    expect(changes.map(({ what, noise }: { what: string; noise: boolean }) => [what, noise])).toEqual([
      ["average", false],
      ["any", false],
      ["six", true],
    ]);
  });

  test("pairs analyses with one title in order, and sees a change in a fit", () => {
    const fitted = (result: number) =>
      `table t on d6 {\n1..3: 0\n4..6: ${result}\n}\nask p = chance(d6 > 1)\nfit t where mean(t()) >= 0.6`;
    const folder = folderWith({ "a/f.odds": fitted(1), "b/f.odds": "ask p = chance(d6 > 5)" });
    const run = (...more: string[]) =>
      oddsmith(["run", "a", "b", "--json", "--no-report", "--engine", "exact", ...more], folder);
    writeFileSync(join(folder, "old.json"), run().stdout);
    writeFileSync(join(folder, "a", "f.odds"), fitted(2));
    const [first, second] = run("--against", "old.json").json();
    expect([first.against.changes, second.against.changes]).toMatchObject([
      [{ before: "1–2, 3–6", after: "1–3, 4–6" }],
      [],
    ]);
  });

  test.each([
    ["nonsense", "is not JSON"],
    ['{"format":1}', "is not an Oddsmith result"],
    ['{"format":2}', "newer"],
  ])("refuses %s", (text, words) => {
    const { status, stderr } = oddsmith(
      ["run", "a", "--against", "old.json"],
      folderWith({ "a.odds": VOLLEY, "old.json": text }),
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
  });
});

test("a missed target gives status 1, and the results too", () => {
  const ran = oddsmith(["run", "a", "--json", "--no-report"], folderWith({ "a.odds": `${VOLLEY}expect any > 90%` }));
  expect([ran.status, ran.json().figures.any.exact.fraction]).toEqual([1, "3/4"]);
});

test("--export writes tables that read back, and charts", () => {
  const source = 'x = d([-1, "=1+1", "a|b", "a|b"])\noutput x\ntabulate x on d100';
  const folder = folderWith({ "a.odds": source });
  expect(oddsmith(["run", "a", "--export", "csv,md,svg,png", "--trials", "1000"], folder).status).toBe(0);
  const paths = readdirSync(join(folder, "reports", "a")).map((name) => join(folder, "reports", "a", name));
  const tables = paths.filter((path) => /\.(csv|md)$/.test(path) && /^\W*d100[ ,]/m.test(readFileSync(path, "utf8")));
  expect(tables).toHaveLength(2);
  for (const path of tables) {
    const [output] = Object.values<{ exact: { rows: { value: unknown; fraction: string }[] } }>(
      oddsmith(["table", path, "--json", "--engine", "exact"]).json().outputs,
    );
    expect(output!.exact.rows.map(({ value, fraction }) => [String(value).replace("−", "-"), fraction])).toEqual([
      ["-1", "1/4"],
      ["=1+1", "1/4"],
      ["a|b", "1/2"],
    ]);
  }
  const csv = paths
    .filter((path) => path.endsWith(".csv"))
    .map((path) => readFileSync(path, "utf8"))
    .join("");
  expect(csv).toContain("'=1+1");
  expect(csv).not.toMatch(/(^|,)"?=/m);
  expect(csv).toMatch(/^-1,0\.25/m);
  expect(
    readFileSync(paths.find((path) => path.endsWith(".png"))!)
      .subarray(1, 4)
      .toString(),
  ).toBe("PNG");
  expect(
    readFileSync(
      paths.find((path) => path.endsWith(".svg"))!,
      "utf8",
    ),
  ).toMatch(/^<svg[^>]+xmlns=/);
});

test("--watch runs again when a sheet changes, and outlives a fault", async () => {
  const folder = folderWith({
    "a.odds": 'table t from "t.csv"\nask x = mean(t()) "Worth"',
    "t.csv": "d2,Worth\n1,10\n2,20\n",
  });
  const child = spawn(process.execPath, [COMMAND, "run", "a", "--watch", "--no-report", "--trials", "100"], {
    cwd: folder,
  });
  onTestFinished(async () => {
    if (child.kill()) await once(child, "close");
  });
  let said = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (said += chunk));
  const after = async (contents: string | undefined, wanted: RegExp) => {
    said = "";
    if (contents) writeFileSync(join(folder, "t.csv"), contents);
    await expect.poll(() => said, { timeout: 60_000 }).toMatch(wanted);
    await expect.poll(() => said, { timeout: 60_000 }).toContain("Watching");
  };
  await after(undefined, /Worth +15/);
  await after("d4,Worth\n1,10\n2,20\n", /t\.csv:3/);
  await after("d2,Worth\n1,10\n2,400\n", /Worth +205/);
});
