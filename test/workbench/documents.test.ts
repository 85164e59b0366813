import { describe, expect, test } from "vitest";
import { Drafts } from "../../src/workbench/documents/drafts.js";
import { linkTo, readLink } from "../../src/workbench/documents/link.js";
import { placed } from "../../src/workbench/editor/placing.js";
import { BrowserFolder, type Shelves } from "../../src/workbench/storage/browser-folder.js";
import type { Store } from "../../src/workbench/storage/store.js";
import { storeOf } from "./store.js";

const RULE = "output total = 2d6\n";

describe("stored formats", () => {
  const linked = { name: "mêlée.odds", home: "folder/mêlée.odds", text: RULE, inputs: { red: "12" } };

  test("a version 1 link opens", () => {
    const stored =
      "#v1=q1bKS8xNVbJSyj28KufwylS9_JSUYiUdpYx8sGhafk5KapE-mmRJakWJkpVSfmlJQWmJQkl-SWKOgq2CUYpZTJ6SjlJmXkFpSbGSVbVSUWqKkpWSoZFSbS0A";
    expect(readLink(stored)).toEqual(linked);
    expect(readLink(linkTo(linked))).toEqual(linked);
    expect(() => readLink(stored.slice(0, 60))).toThrow("damaged");
    expect(() => readLink("#v2=AAAA")).toThrow("newer");
  });

  test("an analysis saved in the browser in format 1 opens, with its sheet", async () => {
    const stored =
      '{"format":1,"id":"folder/a.odds","text":"output total = 2d6\\n","version":"1-2-3","attached":{"units.csv":"QQ=="}}';
    const store = { getItem: (key: string) => (key === "oddsmith.file.folder/a.odds" ? stored : null) };
    const folder = new BrowserFolder({ files: {} } as Shelves, () => store as Store);
    expect((await folder.open("folder/a.odds")).text).toBe(RULE);
    expect((await folder.read({ path: "units.csv", kind: "sheet", namedBy: "folder/a.odds" })).bytes).toBe("QQ==");
  });

  test("a format 1 draft opens, and one that cannot be read is left alone", () => {
    const items = new Map([
      [
        "oddsmith.draft.a",
        '{"format":1,"id":"a","at":5,"name":"mêlée.odds","home":"folder/mêlée.odds","text":"output total = 2d6\\n","inputs":{"red":"12"},"file":{"folder":"f","version":"v"}}',
      ],
      ["oddsmith.draft.b", '{"format":2}'],
      ["oddsmith.draft.c", "{"],
    ]);
    const drafts = new Drafts(() => storeOf(items));
    expect(drafts.all()).toEqual([{ format: 1, id: "a", at: 5, ...linked, file: { folder: "f", version: "v" } }]);
    drafts.discard("b");
    expect(items.size).toBe(3);
  });
});

test.each([
  ["x = 1|", "x = 1\nNEW\n"],
  ["x = |1\ny = 2", "NEW\nx = 1\ny = 2"],
  ["x = 1\n|\ny = 2", "x = 1\nNEW\n\ny = 2"],
  ["x = 1\ny = 2 +|\n3", "x = 1\nNEW\ny = 2 +\n3"],
  ['if x {\n  y = "}"\n}|\nelse { y = 2 }', 'NEW\nif x {\n  y = "}"\n}\nelse { y = 2 }'],
  ['note "One\n|\ntwo"', 'NEW\nnote "One\n\ntwo"'],
  ["table t on d2 {\n  1: 0|", "NEW\ntable t on d2 {\n  1: 0"],
  ["|x = 1\ny = 2|", "NEW\n"],
  ["x = |1|", "NEW\nx = 1"],
])("lines pasted into %j go to the top level", (marked, wanted) => {
  const text = marked.replaceAll("|", "");
  const [from, to = from + 1] = [...marked.matchAll(/\|/g)].map(({ index }) => index) as [number, number?];
  const change = placed(text, from, to - 1, "NEW\n");
  expect(text.slice(0, change.from) + change.insert + text.slice(change.to)).toBe(wanted);
});
