// Installs the dependencies if they are missing or out of date, then builds dist/.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

process.chdir(import.meta.dirname);

// npm 10 runs `prepare` before every `npx oddsmith` in a clone. The types are the last thing that a build writes.
const { npm_command, npm_lifecycle_event } = process.env;
if (npm_command === "exec" && npm_lifecycle_event === "prepare" && existsSync("dist/types/index.d.ts")) process.exit(0);

const readText = (path) => readFileSync(path, "utf8");
const readJson = (path) => JSON.parse(readText(path));
const { dependencies, devDependencies, version } = readJson("package.json");

function node(...args) {
  // Standard output is kept clear for `npm pack --json` and for piped results.
  const { status } = spawnSync(process.execPath, args, { stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function installed([name, wanted]) {
  const manifest = join("node_modules", name, "package.json");
  return existsSync(manifest) && readJson(manifest).version === wanted;
}

if (!Object.entries({ ...dependencies, ...devDependencies }).every(installed)) {
  if (!process.env.npm_execpath) throw new Error("Run this with npm: npm run build");
  node(process.env.npm_execpath, "ci", "--ignore-scripts", "--include=dev", "--dry-run=false", "--global=false");
}

const FOR_BROWSERS = { outdir: "dist/workbench", bundle: true, minify: true, target: "es2023", logLevel: "warning" };

/** A package's licence files. One that has none says it at the end of its README, and at the head of a file. */
function licenceOf(folder, files) {
  const named = readdirSync(folder).filter((name) => /^(licen[cs]e|notice)/i.test(name));
  const texts =
    named.length > 0
      ? named.map((name) => readText(join(folder, name)))
      : [
          /^[# ]*licen[cs]e[^]*/im.exec(readText(join(folder, "README.md")))?.[0] ?? "",
          ...files.map((file) => /^(\/\/.*\n|\n)*/.exec(readText(file))[0]),
        ].filter((text) => /copyright/i.test(text));
  if (texts.length === 0) throw new Error(`Found no licence in ${folder}`);
  return `${folder.replace(/^.*node_modules\//, "")}\n${texts.join("\n")}`;
}

/** Our licence and those of the packages in a bundle, which must travel with it. */
function licences(inputs) {
  const files = Object.keys(inputs).filter((path) => existsSync(path));
  const folderOf = (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0];
  const theirs = [...new Set(files.flatMap((path) => folderOf(path) ?? []))].sort().map((folder) =>
    licenceOf(
      folder,
      files.filter((path) => folderOf(path) === folder),
    ),
  );
  return `/*\n${[`oddsmith\n${readText("LICENSE")}`, ...theirs].join("\n").replaceAll("*/", "* /")}*/\n`;
}

const { build } = await import("esbuild");

/** Bundles, and gives the paths of the files that it wrote. */
async function bundle(options, finished = (text) => text) {
  const { outputFiles, metafile } = await build({ ...options, metafile: true, write: false });
  mkdirSync(options.outdir, { recursive: true });
  for (const { path, text } of outputFiles)
    writeFileSync(path, finished(text) + licences(metafile.outputs[`${options.outdir}/${basename(path)}`].inputs));
  return Object.keys(metafile.outputs);
}

const FOR_NODE = {
  outdir: "dist",
  bundle: true,
  // The library's chunks serve oddsmith/browser too.
  platform: "neutral",
  mainFields: ["module", "main"],
  target: "node20",
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  logLevel: "warning",
};

// Loading these from their hundreds of files would add a fifth of a second to a report. They stay among the
// dependencies so that a user's audit sees them. jschardet must stay out: it has one build for Node and one for browsers.
const BUILT_IN = /^(vega|seedrandom|simple-statistics|yalps|@exodus)/;

const written = await bundle({
  ...FOR_NODE,
  entryPoints: {
    oddsmith: "src/cli/launch.ts",
    index: "src/index.ts",
    browser: "src/browser.ts",
    worker: "src/node/worker.ts",
    child: "src/node/child.ts",
    lookout: "src/node/lookout-thread.ts",
  },
  splitting: true,
  format: "esm",
  external: ["node:*", ...Object.keys(dependencies).filter((name) => !BUILT_IN.test(name))],
});

// The command is one script, as Node 20 can keep the bytecode of a script but not of a module. What is large and
// seldom needed stays out of it.
const leanCommand = {
  name: "lean command",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\.\/vega\.js$/ }, () => ({ path: "./charts.cjs", external: true }));
    // jschardet also guesses each text's language, which we never ask, and unpacks 50 MB of models to do so.
    onLoad({ filter: /jschardet.build.pipeline.language\.js$/ }, () => ({
      contents: "export const fillLanguages = (data, results) => results;",
    }));
  },
};
const AS_SCRIPT = { ...FOR_NODE, format: "cjs", supported: { "dynamic-import": false } };
const charts = { entryPoints: { charts: "src/report/charts/vega.ts" }, outExtension: { ".js": ".cjs" } };
const command = {
  entryPoints: { command: "src/cli/main.ts" },
  external: ["node:*", "@e965/xlsx", "@resvg/resvg-js", "fflate", "markdown-it", "papaparse", "piscina"],
  plugins: [leanCommand],
  define: { ODDSMITH_VERSION: JSON.stringify(version), "import.meta.url": "importMetaUrl" },
};
/** ASCII is read much faster than UTF-8, and esbuild escapes everything but regular expressions. */
const inAscii = (code) =>
  code.replace(/[\x80-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
written.push(
  ...(await bundle({ ...AS_SCRIPT, ...charts })),
  ...(await bundle({ ...AS_SCRIPT, ...command }, (code) => `(function (require, importMetaUrl) {${inAscii(code)}})\n`)),
);

// Functions are usually compiled at their first call. Here all of them are, for `src/cli/launch.ts` to load.
setFlagsFromString("--no-lazy");
const compiled = new Script(readFileSync("dist/command.js", "latin1"));
setFlagsFromString("--lazy");
written.push(`dist/command.js.${process.platform}-${process.arch}-${process.version}.bytecode`);
writeFileSync(written.at(-1), compiled.createCachedData());

// The workbench is bundled whole, so that users need none of its packages and no network.
await bundle({ entryPoints: { detector: "src/workbench/worker/detector.ts" }, ...FOR_BROWSERS });
await bundle({
  entryPoints: {
    page: "src/workbench/page.ts",
    offline: "src/workbench/offline.ts",
    worker: "src/workbench/worker/main.ts",
  },
  alias: { jschardet: "./src/workbench/worker/encodings.ts" },
  ...FOR_BROWSERS,
});
await bundle({ entryPoints: ["src/workbench/styles/page.css", "src/workbench/styles/live.css"], ...FOR_BROWSERS });

for (const name of readdirSync("dist"))
  if (name.includes(".") && !written.includes(`dist/${name}`)) rmSync(join("dist", name), { force: true });
chmodSync("dist/oddsmith.js", 0o755);
node(join("node_modules", "typescript", "bin", "tsc"), "--noCheck");
