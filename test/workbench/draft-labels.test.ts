import { expect, onTestFinished, test, vi } from "vitest";
import { AnalysisDocument } from "../../src/workbench/documents/document.js";
import { labelled } from "../../src/workbench/documents/draft-labels.js";
import { Drafts, type Draft } from "../../src/workbench/documents/drafts.js";
import { storeOf } from "./store.js";

const NOON = new Date(2030, 4, 10, 12).getTime();
const RULE = { name: "a.odds", home: "folder/a.odds", text: 'title "Volley"\nneed = 4\n', inputs: {} };
const labelsOf = (...versions: Partial<Draft>[]) =>
  labelled(
    versions.map((version, at) => ({ format: 1, id: `${at}`, at: NOON - 1000 * at, ...RULE, ...version })),
    new Date(NOON),
  );
const differences = (...versions: Partial<Draft>[]) => labelsOf(...versions).map(({ difference }) => difference);

test("versions are told apart by a line, a cell, a row or a control", () => {
  expect(differences({ text: `${RULE.text}cover = 1` }, {}, {})).toEqual([
    "Has “cover = 1”",
    "Lacks “cover = 1”",
    "It has the same lines as a newer one.",
  ]);
  const costing = (cost: number) => ({ attached: { "army.csv": btoa(`Unit,Cost\nLevy,${cost}`) } });
  expect(differences(costing(5), costing(4))).toEqual(["Has “Levy, 5”", "Has “Levy, 4”"]);
  expect(differences(costing(5), { attached: { "army.csv": "%" } })[1]).toContain("army.csv");
  const giving = (result: string) => ({ tables: [{ title: "Loss", roll: "d6", rows: [{ rolls: "1-6", result }] }] });
  expect(differences(giving("2"), giving("3"))).toEqual(["Has “Loss: 1-6 2”", "Has “Loss: 1-6 3”"]);
  const text = 'input n = 1 in 1..6 "Dice"\ninput side = "A" in ["A", "B"]';
  expect(differences({ text, inputs: { n: "2" } }, { text, inputs: { side: "B" } })).toEqual([
    "Has “Dice: 2”",
    "Has “side: B”",
  ]);
});

test("a long line is shown where it differs", () => {
  const ending = (word: string) => ({ text: `note "${"and so on ".repeat(20)}${word}"` });
  expect(differences(ending("red"), ending("blue"))).toEqual([
    expect.stringMatching(/^Has “….{20,40}red"”$/),
    expect.stringMatching(/^Has “….{20,40}blue"”$/),
  ]);
});

test("versions made in one minute show their seconds, and other analyses are no versions", () => {
  const [newest, older, other] = labelsOf({}, {}, { home: "folder/b.odds", at: NOON - 24 * 3_600_000 });
  expect([newest!.version, older!.version, other!.version]).toEqual([
    "Newest of 2 versions.",
    "Older version.",
    undefined,
  ]);
  expect(older!.edited).toMatch(/^today at 11.59.59/);
  expect(other!.edited).toMatch(/^yesterday at 12.00(?!.00)/);
});

test("only an edit makes a draft the newest", () => {
  vi.useFakeTimers({ now: NOON });
  onTestFinished(() => void vi.useRealTimers());
  const items = new Map<string, string>();
  const drafts = new Drafts(() => storeOf(items));
  const first = new AnalysisDocument(drafts, RULE);
  first.change({ text: "stale" });
  const second = new AnalysisDocument(drafts, first.contents, undefined, drafts.all()[0]);
  vi.setSystemTime(NOON + 1000);
  second.change({ text: "fresh" });
  vi.setSystemTime(NOON + 2000);
  first.holdOwn();
  first.change({ text: "stale" });
  expect(drafts.all().map(({ text, at }) => [text, at - NOON])).toEqual([
    ["fresh", 1000],
    ["stale", 0],
  ]);
});
