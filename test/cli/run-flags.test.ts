import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { COMMAND, folderWith, oddsmith } from "../support/command.js";

const VOLLEY =
  "input n = 2 in 1..9\nhits = count((n)d6 >= 4)\nask any = chance(hits > 0)\nask average = mean(hits)\nask six = chance(d6 == 6)\n";

function watching(args: string[], cwd: string) {
  const child = spawn(process.execPath, [COMMAND, "run", ...args, "--watch", "--trials", "100"], { cwd });
  onTestFinished(async () => {
    if (child.kill()) await once(child, "close");
  });
  const said = { text: "" };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (said.text += chunk));
  return said;
}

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
    expect(run().stdout).toMatch(/Any +75\.0% +87\.5% +\+12\.5/);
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

  test("gives a one-roll table's changes result by result, and marks those that noise may have tipped", () => {
    const folder = folderWith({ "a.odds": "input n = 2 in 1..9\nask p = chance(n > 0)\ntabulate d10 <= n on d100" });
    const changes = (before: string[], after: string[]) => {
      const run = (...more: string[]) =>
        oddsmith(["run", "a", "--json", "--no-report", "--trials", "500", ...more], folder);
      writeFileSync(join(folder, "old.json"), run(...before).stdout);
      return run("--against", "old.json", ...after).json().against.changes;
    };
    expect(changes([], ["--set", "n=3"])).toMatchObject([
      { before: 80, after: 70, size: 0.1, noise: false },
      { before: 20, after: 30, size: 0.1, noise: false },
    ]);
    expect(changes(["--engine", "simulate"], ["--engine", "simulate", "--seed", "3"])).toMatchObject([
      { noise: true },
      { noise: true },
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

  const coins = (dice: string, more = "") =>
    `input n = 2 in 1..9\n${more}ask any = chance(count((${dice})d2 == 1) > 0)\n`;
  const compare = (folder: string, ...words: string[]) =>
    oddsmith(["run", "--json", "--no-report", "--engine", "exact", ...words], folder);

  test("runs another file with the settings that it has, and a file against itself with none", () => {
    const folder = folderWith({ "old.odds": coins("n"), "new.odds": coins("n + extra", "input extra = 0\n") });
    const both = compare(folder, "new", "--against", "old.odds", "--set", "n=1", "--set", "extra=2");
    expect(both.json().against).toMatchObject({ changes: [{ before: 1 / 2, after: 7 / 8 }], inputs: [] });
    expect(both.stderr).toContain("old.odds is run without --set extra=2");
    const itself = compare(folder, "old", "--against", "old", "--set", "n=1");
    expect(itself.json().against.changes).toMatchObject([{ before: 3 / 4, after: 1 / 2 }]);
  });

  test("pairs a folder's files by name or title, and a faulty one stops only its own", () => {
    const folder = folderWith({
      "old/a.odds": coins("1"),
      "new/a.odds": coins("2"),
      "old/was.odds": coins("3", 'title "Renamed"\n'),
      "new/b.odds": coins("4", 'title "Renamed"\n'),
      "old/c.odds": "output x = d6 +",
      "new/c.odds": coins("1"),
      "new/d.odds": coins("1"),
    });
    const { json, status, stderr } = compare(folder, "new", "--against", "old");
    expect(json()).toMatchObject([
      { against: { changes: [{ before: 1 / 2, after: 3 / 4 }] } },
      { against: { changes: [{ before: 7 / 8, after: 15 / 16 }] } },
      { warnings: [expect.stringContaining("has no result titled")] },
    ]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/old.c\.odds:1/)]);
  });

  test("puts every change in the report and its exports, and says so in the terminal", () => {
    const sweep = (bonus: number) => `input n = 1 in 1..30\nask total = mean(d6 + n + ${bonus})\nsweep total over n`;
    const folder = folderWith({ "old.odds": sweep(0), "new.odds": sweep(1) });
    const { stdout } = oddsmith(["run", "new", "--against", "old", "--engine", "exact", "--export", "csv"], folder);
    expect(stdout).toContain("and 6 more. The report has them all.");
    expect(readFileSync(join(folder, "reports", "new.html"), "utf8")).toContain("Total (N = 30)");
    expect(readFileSync(join(folder, "reports", "new", "changes.csv"), "utf8")).toContain("(N = 30),33.5,34.5,1");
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
  expect(csv).toContain("\u200B=1+1");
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

test("--export spares a sheet that the run reads, and writes thousands that read back", () => {
  const sheet = "d2,Points\n1,1000\n2,2000\n";
  const source = 'table t from "army/losses.csv"\noutput losses = t()\ntabulate losses on d6';
  const folder = folderWith({ "army.odds": source, "army/losses.csv": sheet });
  const run = (format: string) =>
    oddsmith(["run", "army", "--out", ".", "--export", format, "--trials", "100"], folder);
  expect(run("csv")).toMatchObject({ status: 2, stderr: expect.stringContaining("a sheet that this run reads") });
  expect(readFileSync(join(folder, "army", "losses.csv"), "utf8")).toBe(sheet);
  expect(run("md").status).toBe(0);
  expect(oddsmith(["table", join("army", "tabulate-losses.md")], folder).stdout).toContain("mean 1,500");
});

test("--watch notices a new file in a folder", async () => {
  const folder = folderWith({ "a.odds": 'ask x = mean(d2) "First"' });
  const said = watching([".", "--out", "."], folder);
  await expect.poll(() => said.text, { timeout: 60_000 }).toContain("Watching");
  writeFileSync(join(folder, "b.odds"), 'ask x = mean(d4) "Second"');
  await expect.poll(() => said.text, { timeout: 60_000 }).toMatch(/Second +2\.5/);
});

test("--watch runs again when a sheet changes, and outlives a fault", async () => {
  const folder = folderWith({
    "a.odds": 'table t from "t.csv"\nask x = mean(t()) "Worth"',
    "t.csv": "d2,Worth\n1,10\n2,20\n",
  });
  const said = watching(["a", "--no-report"], folder);
  const after = async (contents: string | undefined, wanted: RegExp) => {
    said.text = "";
    if (contents) writeFileSync(join(folder, "t.csv"), contents);
    await expect.poll(() => said.text, { timeout: 60_000 }).toMatch(wanted);
    await expect.poll(() => said.text, { timeout: 60_000 }).toContain("Watching");
  };
  await after(undefined, /Worth +15/);
  await after("d4,Worth\n1,10\n2,20\n", /t\.csv:3/);
  await after("d2,Worth\n1,10\n2,400\n", /Worth +205/);
});
