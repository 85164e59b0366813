import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, oddsmith } from "../support/command.js";

const indexIn = (folder: string): string => readFileSync(join(folder, "index.html"), "utf8");

test("an index that was written before the workbench gains one link to it", () => {
  const folder = folderWith({ "a.odds": "output roll = d6", "b.odds": "output roll = d8" });
  oddsmith(["run", ".", "--out", ".", "--engine", "exact"], folder);
  expect(indexIn(folder)).not.toContain("oddsmith.html");
  for (let times = 0; times < 2; times++) oddsmith(["page", "--out", "."], folder);
  expect(indexIn(folder).match(/href="(?:oddsmith|a|b)\.html"/g)).toEqual([
    'href="oddsmith.html"',
    'href="a.html"',
    'href="b.html"',
  ]);
});

test("an index of the designer's own is left alone", () => {
  const own = "<h1>Oddsmith reports</h1>";
  const folder = folderWith({ "index.html": own });
  expect(oddsmith(["page", "--out", "."], folder).status).toBe(0);
  expect(indexIn(folder)).toBe(own);
});
