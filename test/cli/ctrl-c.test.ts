import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { describe, expect, onTestFinished, test } from "vitest";
import { COMMAND, EARLIER_REPORT, folderWith } from "../support/command.js";

/** Its figure and first question are quick, and its second question would take days. */
const STUDY = `input n = 1 in 1..900000
x = 0
repeat n { x += d6 }
ask six = chance(x == 6) "A six"
compare n in [1, 2] "Short games"
sweep six over n in 800000..800030 "Endless games"`;

/** Starts a run, and waits until what it would print at Ctrl-C holds a `cue`. Then its main thread may `stick`. */
async function running(args: string[], files: Record<string, string>, cue: string, stick = false) {
  const preload = `const { Worker } = require("node:worker_threads"), real = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (words, ...rest) {
      real.call(this, words, ...rest);
      if (!Array.isArray(words) || !String(words).includes(${JSON.stringify(cue)})) return;
      require("node:fs").writeSync(3, "now");
      while (${stick});
    };`;
  const folder = folderWith({ ...files, "preload.cjs": preload, "reports/a.html": EARLIER_REPORT });
  const child = spawn(process.execPath, ["--require", "./preload.cjs", COMMAND, "run", ...args], {
    cwd: folder,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stdio[3] as Readable, "data");
  const stop = async () => {
    const printed = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const)
      child[name]!.setEncoding("utf8").on("data", (text: string) => (printed[name] += text));
    child.kill("SIGINT");
    const [code, signal] = await once(child, "close");
    // A shell shows both alike.
    return { ...printed, status: signal === "SIGINT" ? 130 : code };
  };
  return { folder, child, stop };
}

describe.skipIf(process.platform === "win32")("Ctrl-C", () => {
  test.each([
    ["is at work", false],
    ["never pauses", true],
  ])("prints what was finished and keeps the earlier report, while the main thread %s", async (_, stick) => {
    const { folder, stop } = await running(["a", "--trials", "1M"], { "a.odds": STUDY }, "finished\n  Endless", stick);
    const { status, stdout, stderr } = await stop();
    expect(status).toBe(130);
    expect(stdout).toMatch(/A six +16\.7%[^]*\nShort games\n[^]*\nNot finished\n {2}Endless games\n$/);
    expect(stderr).toBe("Stopped by Ctrl-C. Only part of a.odds was finished, and no report of it was written.\n");
    expect(readdirSync(join(folder, "reports"))).toEqual(["a.html"]);
    expect(readFileSync(join(folder, "reports", "a.html"), "utf8")).toBe(EARLIER_REPORT);
  });

  test("prints exact odds whose simulation is not over, and nothing of that simulation", async () => {
    const files = { "a.odds": "ask seven = chance(2d6 == 7)" };
    const { stop } = await running(["a", "--trials", "1e12"], files, "seven");
    const { status, stdout } = await stop();
    expect(status).toBe(130);
    expect(stdout).toMatch(/seven +16\.7%[^]*Not cross-checked[^]*Not finished\n {2}The simulation/);
  });

  test("with --json, keeps whole results apart from the part of one", async () => {
    const files = { "first.odds": "output d6", "a.odds": STUDY };
    const { stop } = await running(["first", "a", "--json", "--trials", "1M"], files, '"missing":["Endless');
    const { status, stdout } = await stop();
    const json = JSON.parse(stdout);
    expect([status, Object.keys(json)]).toEqual([130, ["interrupted", "finished", "unfinished"]]);
    expect(json).toMatchObject({
      finished: [{ title: "first" }],
      unfinished: {
        missing: ["Endless games"],
        result: { figures: { six: { exact: { fraction: "1/6" } } }, questions: [{ kind: "compare" }] },
      },
    });
  });

  test("a second time ends a command that is held up in printing", async () => {
    const files = { "a.odds": "output wide = d20000" };
    const { child } = await running(["a", "--json", "--trials", "1e12"], files, "wide");
    child.kill("SIGINT");
    // Nobody takes the output, which is far more than a pipe holds.
    await once(child.stdout!, "readable");
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
  });
});
