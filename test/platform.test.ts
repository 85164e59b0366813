// What Oddsmith asks of the machine that it runs on, and of the programs that carry it.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import type { Result } from "../src/index.js";
import { COMMAND, folderWith, oddsmith, ROOT } from "./support/command.js";

const RULE = "x = 0\nrepeat 40 { x += d6 }\noutput x\n";
const SLOWER = /fast simulator cannot run here.*this seed gives other trials/;

function run(start: string, trials: number, threads = 1): Result {
  const flags = ["run", "rule.odds", "--json", "--trials", `${trials}`, "--threads", `${threads}`];
  const { stdout, stderr, status } = spawnSync("sh", ["-c", `${start} "$@"`, process.execPath, COMMAND, ...flags], {
    cwd: folderWith({ "rule.odds": RULE }),
    encoding: "utf8",
  });
  expect(status, stderr).toBe(0);
  const result = JSON.parse(stdout) as Result;
  expect(result.crossCheck).toMatchObject({ distributions: 1, failed: 0 });
  return result;
}

describe.runIf(process.platform === "linux")("where the lanes cannot run", () => {
  const limited = (gigabytes: number) => `ulimit -v ${gigabytes * 2 ** 20}; "$0"`;

  test("JavaScript plays the same trials whatever the cause, and says what that means for the seed", () => {
    const noSimd = process.arch === "x64" ? ['"$0" --no-enable-sse4-1'] : [];
    const [first, ...others] = ['"$0" --jitless', limited(4), ...noSimd].map((start) => run(start, 2000));
    for (const { warnings, outputs } of [first!, ...others]) {
      expect(warnings).toEqual([expect.stringMatching(SLOWER)]);
      expect(outputs).toEqual(first!.outputs);
    }
    expect(run('"$0"', 2000).warnings).toEqual([]);
  });

  // A memory takes about 10 GB of address space, so the larger limit has room for one but not for one a thread.
  test.each([
    ['"$0" --jitless', 200_000],
    [limited(3), 1e7],
    [limited(16), 5e7],
  ])("with %s, the number of threads changes nothing", (start, trials) => {
    expect(run(start, trials, 3).outputs).toEqual(run(start, trials).outputs);
  });
});

test("oddsmith/browser can be bundled for a browser, and the bundle reads a rule and draws a report", async () => {
  const contents = `import { analyse, renderReport } from "oddsmith/browser";
const result = await analyse("output roll = 2d6\\nask seven = chance(roll == 7)", { trials: 1000 });
console.log(result.figures.seven.exact.fraction, (await renderReport(result)).includes("<svg"));`;
  const outfile = join(folderWith(), "bundle.mjs");
  await build({ stdin: { contents, resolveDir: ROOT }, bundle: true, platform: "browser", format: "esm", outfile });
  const { stdout, stderr } = spawnSync(process.execPath, [outfile], { encoding: "utf8" });
  expect(stdout.trim(), stderr).toBe("1/6 true");
});

test("the build leaves bytecode that this Node accepts for the command", () => {
  const command = JSON.stringify(join(ROOT, "dist", "command.js"));
  const watch = `const vm = require("node:vm");
    vm.Script = class extends vm.Script {
      constructor(text, options) {
        super(text, options);
        if (options.filename === ${command}) console.log("rejected:", this.cachedDataRejected);
      }
    };
    require("node:module").syncBuiltinESMExports();`;
  const preload = join(folderWith({ "watch.cjs": watch }), "watch.cjs");
  const args = ["--require", preload, COMMAND, "--version"];
  const env = { ...process.env, NODE_OPTIONS: "", FORCE_COLOR: "0" };
  expect(spawnSync(process.execPath, args, { encoding: "utf8", env }).stdout).toContain("rejected: false");
});

// The command's copy of the detector is cut down. The bytes are from iconv.
test.each([
  ["Piechota się wycofuje, działa otwierają ogień", "Piechota si\xea wycofuje, dzia\xb3a otwieraj\xb9 ogie\xf1"],
  ["Пехота отступает", "\xcf\xe5\xf5\xee\xf2\xe0 \xee\xf2\xf1\xf2\xf3\xef\xe0\xe5\xf2"],
  ["Mêlée à cheval", "M\xeal\xe9e \xe0 cheval"],
])("the command reads a file that Windows saved with the title %s", (title, bytes) => {
  const folder = folderWith();
  writeFileSync(join(folder, "a.odds"), `title "${bytes}"\noutput d6`, "latin1");
  const { stdout } = oddsmith(["run", "a.odds", "--json", "--no-report", "--engine", "exact"], folder);
  expect(JSON.parse(stdout).title).toBe(title);
});

test("every bundle carries our licence, and each that holds seedrandom carries its notices", () => {
  const bundles = readdirSync(join(ROOT, "dist"), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(c?js|css)$/.test(name))
    .map((name) => readFileSync(join(ROOT, "dist", name), "utf8"));
  const ours = readFileSync(join(ROOT, "LICENSE"), "utf8");
  expect(bundles.filter((text) => !text.includes(ours)).length).toBe(0);
  // The multiplier of its generator, which the command and the workbench each hold.
  const seeded = bundles.filter((text) => text.includes("2091639"));
  expect(seeded.length).toBeGreaterThanOrEqual(2);
  expect(seeded.every((text) => text.includes("David Bau") && text.includes("Johannes Baagøe"))).toBe(true);
});
