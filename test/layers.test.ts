import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { expect, test } from "vitest";

const ROWS = [
  ["source", "math"],
  ["syntax", "tables"],
  ["program"],
  ["exact", "simulate"],
  ["analysis"],
  ["report"],
  ["workbench"],
  ["node"],
  ["cli"],
];
const rowOf = (folder: string) => ROWS.findIndex((row) => row.includes(folder));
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

test("a folder imports only from itself and the rows above it", () => {
  const local = imports.filter(({ target }) => target.startsWith("."));
  const upward = local.filter(({ file, from, target }) => {
    const to = posix.join(posix.dirname(file), target).split("/")[0]!;
    return to !== from && !(rowOf(to) >= 0 && rowOf(to) < rowOf(from));
  });
  expect(local.length).toBeGreaterThan(300);
  expect(upward).toEqual([]);
});

test("everything above node/ can run in a browser", () => {
  expect(imports.filter(({ from, target }) => rowOf(from) < rowOf("node") && /^(node:|piscina)/.test(target))).toEqual(
    [],
  );
});
