// CI checks that the committed reports are what the analyses now give.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { designerSpeak, linksOf } from "../support/pages.js";

const folder = join(import.meta.dirname, "..", "..", "reports");
const read = (name: string) => readFileSync(join(folder, name), "utf8");
const reports = readdirSync(folder).filter((name) => /(?<!index|oddsmith)\.html$/.test(name));

test.each(reports)("%s opens with its findings, in a playtester's words", (name) => {
  const page = read(name);
  expect(designerSpeak(page)).toEqual([]);
  expect(page).not.toContain('class="warnings"');
  const questions = [...page.matchAll(/<section id="(question-\d+)"/g)].map(([, id]) => id);
  expect(linksOf(/<ul class="findings">[^]*?<\/ul>/.exec(page)![0])).toEqual(expect.arrayContaining(questions));
});

test("the index links the workbench", () => expect(read("index.html")).toContain('href="oddsmith.html"'));
