import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { progressLine } from "../../src/cli/terminal/console.js";
import { COMMAND, EARLIER_REPORT, folderWith, oddsmith } from "../support/command.js";

const VOLLEY = 'title "Volley"\ninput n = 2 in 1..9\noutput hits = count((n)d6 >= 4)\nask any = chance(hits > 0)\n';
const SLOW = "x = 0\nrepeat 40 { x += d6 * d6 mod 5 }\noutput x\nask average = mean(x)\nask spread = sd(x) / average\n";

describe("run", () => {
  test("prints a summary and writes a report", () => {
    const folder = folderWith({ "volley.odds": VOLLEY });
    const { status, stdout, stderr } = oddsmith(["run", "volley.odds", "--set", "N=3", "--trials", "1e4"], folder);
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toContain("87.5%, 7 in 8");
    expect(readFileSync(join(folder, "reports", "volley.html"), "utf8")).toContain("<svg");
  });

  test("gives one result for one seed on any number of threads, and another for another", () => {
    const folder = folderWith({ "slow.odds": SLOW });
    const run = (...args: string[]) => ({
      ...oddsmith(["run", "slow.odds", "--json", "--no-report", "--trials", "3M", ...args], folder).json(),
      timing: 0,
    });
    const alone = run("--threads", "1");
    expect(run("--threads", "3")).toEqual(alone);
    expect(run("--seed", "11").outputs).not.toEqual(alone.outputs);
  });

  test.each([
    ["5e3", 5000],
    ["2K", 2000],
    ["1,000", 1000],
    ["0.01M", 10_000],
  ])("reads --trials %s", (text, trials) => {
    const { outputs } = oddsmith(["dice", "d1", "--json", "--trials", text]).json();
    expect(outputs.d1.simulated.rows[0].count).toBe(trials);
  });

  test.each([
    [["--set", "n=10"], "its range is 1..9"],
    [["--set", "n=2.5"], "whole numbers"],
    [["--set", "n=lots"], "needs a number"],
    [["--set", "m=2"], 'no input called "m"'],
    [["--set", "n"], "--set red=12"],
    [["--trials", "1.000"], "--trials needs a whole number"],
    [["--engine", "fast"], "both, exact or simulate"],
    [["--colour"], "unknown option"],
  ])("refuses %j", (args, words) => {
    const { status, stdout, stderr } = oddsmith(["run", "volley.odds", ...args], folderWith({ "volley.odds": VOLLEY }));
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toContain(words);
  });

  test("underlines a fault, and prints no result", () => {
    const { status, stdout, stderr } = oddsmith(
      ["run", "a.odds"],
      folderWith({ "a.odds": "hits = d6\noutput x = hist\n" }),
    );
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toBe(
      'a.odds:2:12: Nothing is called "hist".\n  2 | output x = hist\n    |            ^^^^\nDid you mean "hits"?\n',
    );
  });

  test("keeps the reports of good files, and of files with one name, apart from a faulty one", () => {
    const folder = folderWith({
      "a/x.odds": VOLLEY,
      "a/bad.odds": "output",
      "b/X.odds": "output d4",
      "b/index.odds": "output d8",
    });
    const ran = oddsmith(["run", "a", "b", "--json", "--trials", "100"], folder);
    expect([ran.status, ran.json().length]).toEqual([2, 3]);
    expect(readdirSync(join(folder, "reports")).toSorted()).toEqual([
      "X-2.html",
      "index-2.html",
      "index.html",
      "x.html",
    ]);
  });

  test.skipIf(process.platform === "win32")("stops at Ctrl-C and leaves an earlier report whole", async () => {
    const folder = folderWith({
      "a.odds": "output 1",
      "slow.odds": `${SLOW}\ninput n = 1 in 1..10000\nsweep average over n`,
      "reports/slow.html": EARLIER_REPORT,
    });
    const child = spawn(process.execPath, [COMMAND, "run", "a.odds", "slow.odds", "--trials", "1M"], { cwd: folder });
    await once(child.stdout, "data");
    child.kill("SIGINT");
    // A shell shows both as 130.
    expect([
      [130, null],
      [null, "SIGINT"],
    ]).toContainEqual(await once(child, "close"));
    expect(readFileSync(join(folder, "reports", "slow.html"), "utf8")).toBe(EARLIER_REPORT);
    expect(readdirSync(join(folder, "reports")).filter((name) => !name.endsWith(".html"))).toEqual([]);
  });
});

test("the progress bar gives the time left", () => {
  expect(progressLine({ stage: "sweep", done: 0.25 }, 10_000)).toBe("█████░░░░░░░░░░░░░░░ 25%, about 30 s left: sweep");
});

test("check finds faults and runs nothing", () => {
  const folder = folderWith({ "late.odds": "output x = 1 / (d6 - 1)", "bad.odds": "output y" });
  expect(oddsmith(["check", "late.odds"], folder).status).toBe(0);
  expect(oddsmith(["check", "bad.odds"], folder).stderr).toContain("bad.odds:1:8");
});

test("list names the shipped analyses, and new starts from one without overwriting", () => {
  expect(oddsmith(["list"]).stdout).toMatch(/jovian-wars +Jovian Wars[^]*risk-battle +Risk.*\n +How many armies/);
  const folder = folderWith({ "mine.odds": "precious" });
  expect(oddsmith(["new", "mine"], folder).status).toBe(2);
  expect(readFileSync(join(folder, "mine.odds"), "utf8")).toBe("precious");
  oddsmith(["new", "fresh"], folder);
  oddsmith(["new", "copy", "--from", "jovian-wars"], folder);
  const [copy, fresh] = oddsmith(["run", "copy", "fresh", "--json", "--no-report", "--engine", "exact"], folder).json();
  expect([copy.figures.red_wins.exact.fraction, fresh.figures.any_hit.exact.fraction]).toEqual(["3/5", "65/81"]);
});

test("dice keys its outputs by their text, even one that looks like an option", () => {
  const { outputs } = oddsmith(["dice", "2d6", "-1+d6", "--json", "--trials", "1000"]).json();
  expect(outputs["2d6"].exact.rows[5]).toMatchObject({ value: 7, fraction: "1/6" });
  expect(outputs["-1+d6"].exact.rows[0]).toMatchObject({ value: 0, fraction: "1/6" });
});

describe("play", () => {
  test("follows the source's example of Jovian Wars", () => {
    const { outputs, warnings } = oddsmith([
      "play",
      "jovian-wars",
      "--rolls",
      "Red,Red,Red,Blue,Blue,Black",
      "--json",
    ]).json();
    expect(outputs.slice(0, 3).map(({ value }: { value: string }) => value)).toEqual(["Red", "3", "2"]);
    expect(warnings).toEqual([]);
  });

  test("tells each throw, and refuses one that cannot happen", () => {
    const folder = folderWith({ "a.odds": "output best = 3d6!kh1" });
    expect(oddsmith(["play", "a", "--rolls", "2,6,1,4"], folder).stdout).toContain("3d6!kh1: rolled 2, 6, 1, 4 → 7");
    expect(oddsmith(["play", "a", "--rolls", "7"], folder).stderr).toContain("can only be 1 to 6");
  });
});

test("play takes a label with a comma in it, and check names the file that lacks an input", () => {
  const folder = folderWith({
    "a.odds": 'input n = 1\noutput x = d(["Pinned, shaken", "Fine"])',
    "b.odds": "output x = d6",
  });
  expect(oddsmith(["play", "a", "--rolls", '"Pinned, shaken"'], folder).stdout).toMatch(/x +Pinned, shaken/);
  expect(oddsmith(["check", "a", "b", "--set", "n=2"], folder).stderr).toMatch(/^b\.odds: There is no input/);
});
