import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { expect, test } from "vitest";

const BASE = ["source", "math"];
const SHOWN = [...BASE, "result", "report"];
const ANALYSED = [...SHOWN, "syntax", "tables", "compile", "analysis"];

/** What each folder may import. The engines see no compiler, and reports no analysis. */
const SEES: Record<string, string[]> = {
  source: [],
  math: [],
  syntax: BASE,
  tables: BASE,
  ir: BASE,
  result: BASE,
  reference: [...BASE, "syntax", "tables"],
  compile: [...BASE, "syntax", "tables", "ir"],
  exact: [...BASE, "ir"],
  simulate: [...BASE, "ir", "result"],
  solve: [...BASE, "ir", "result", "exact"],
  practice: [...BASE, "ir", "exact", "simulate", "solve"],
  analysis: [...BASE, "syntax", "ir", "result", "compile", "exact", "simulate", "solve", "practice", "reference"],
  report: [...BASE, "result", "syntax"],
  workbench: ANALYSED,
  node: [...ANALYSED, "workbench"],
  cli: [...ANALYSED, "node"],
};
const src = join(import.meta.dirname, "..", "src");

const imports = readdirSync(src, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".ts") && name.includes(sep))
  .flatMap((name) => {
    const file = name.replaceAll(sep, "/");
    const targets = [
      ...readFileSync(join(src, name), "utf8").matchAll(/(?:^} from |^(?:import|export) .*from |import\()"([^"]+)"/gm),
    ];
    return targets.map(([, target]) => ({ file, from: file.split("/")[0]!, target: target! }));
  });

const crossing = imports
  .filter(({ target }) => target.startsWith("."))
  .map(({ file, from, target }) => ({ file, from, path: posix.join(posix.dirname(file), target) }))
  .map((each) => ({ ...each, to: each.path.split("/")[0]! }))
  .filter(({ from, to }) => from !== to);

test("a folder imports only from those that it may see", () => {
  expect(crossing.length).toBeGreaterThan(300);
  expect(crossing.filter(({ from, to }) => !SEES[from]?.includes(to))).toEqual([]);
});

test("the compiler has one entry point", () => {
  expect(new Set(crossing.filter(({ to }) => to === "compile").map(({ path }) => path))).toEqual(
    new Set(["compile/index.js"]),
  );
});

test("no file of the compiler imports itself, however indirectly, other than for types", () => {
  const needs = (file: string) =>
    [...readFileSync(join(src, file), "utf8").matchAll(/^(?:import|export) \{[^}]*\} from "(\.[^"]+)\.js"/gm)]
      .map(([, target]) => posix.join(posix.dirname(file), `${target}.ts`))
      .filter((target) => target.startsWith("compile/"));
  const inCircle = (file: string) => {
    const reached = new Set(needs(file));
    for (const next of reached) for (const further of needs(next)) reached.add(further);
    return reached.has(file);
  };
  const files = new Set(imports.filter(({ from }) => from === "compile").map(({ file }) => file));
  expect(needs("compile/index.ts").length).toBeGreaterThan(5);
  expect([...files].filter(inCircle)).toEqual([]);
});

test("everything but node/ and cli/ can run in a browser", () => {
  const portable = imports.filter(({ from }) => from !== "node" && from !== "cli");
  expect(portable.filter(({ target }) => /^(node:|piscina)/.test(target))).toEqual([]);
});
