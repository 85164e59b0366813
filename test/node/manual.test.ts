import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { manualPages } from "../../src/node/manual.js";
import { IN_FULL } from "../../src/workbench/editor/reference.js";
import { ROOT } from "../support/command.js";

const pages = manualPages();
const valuesOf = (html: string, attribute: string) =>
  [...html.matchAll(new RegExp(` data-${attribute}="([^"]*)"`, "g"))].map(([, value]) => value!);

test("the manual has every page of docs/ that is for users, with every example", () => {
  const files = readdirSync(join(ROOT, "docs")).filter((name) => /(?<!architecture|performance)\.md$/.test(name));
  const written = files.map((name) => [
    name,
    readFileSync(join(ROOT, "docs", name), "utf8").split("```odds").length - 1,
  ]);
  expect(Object.fromEntries(pages.map(({ name, examples }) => [`${name}.md`, examples.length]))).toEqual(
    Object.fromEntries(written),
  );
});

test("every link of the manual and of the reference leads to a heading", () => {
  const places = pages.flatMap(({ name, html }) => [
    name,
    ...valuesOf(html, "anchor").map((each) => `${name}#${each}`),
  ]);
  const links = [...pages.flatMap(({ html }) => valuesOf(html, "place")), ...Object.values(IN_FULL)];
  expect(links.length).toBeGreaterThan(80);
  expect(links.filter((link) => !places.includes(link))).toEqual([]);
});

test("every example brings the sheets that it reads", () => {
  const wanted = pages
    .flatMap(({ examples }) => examples)
    .flatMap(({ text, attached = {} }) =>
      [...text.matchAll(/from "([^"#]+)/g)].map(([, path]) => [path, path! in attached]),
    );
  expect(wanted.length).toBeGreaterThan(5);
  expect(wanted.filter(([, brought]) => !brought)).toEqual([]);
});
