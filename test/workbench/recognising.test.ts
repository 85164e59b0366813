import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { linkTo, readLink } from "../../src/workbench/documents/link.js";
import { recognised } from "../../src/workbench/screens/recognising.js";

const filesIn = (folder: string, ending: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(ending))
    .map((name) => readFileSync(`${folder}/${name}`, "utf8"));
const notTakenFor = (kind: string, texts: readonly string[]): string[] =>
  texts.filter((text) => recognised(text).is !== kind);

describe("rules", () => {
  test("every shipped analysis, and every program in the manual with or without its fence", () => {
    const fences = filesIn("docs", ".md").flatMap((page) => [...page.matchAll(/^```(?:odds|anydice)\n([^]*?)^```/gm)]);
    expect(fences.length).toBeGreaterThan(50);
    expect(notTakenFor("rules", [...filesIn("analyses", ".odds"), ...fences.flat()])).toEqual([]);
  });

  test.each([
    "output hits = count(4d6 >= ",
    'title "Unclosed\ninput dice = 4 in 1..\noutptu hits = 3d6',
    "table t on d6 {\n  1-3: Miss\n  4-5: Hit\n  6: Kill\n",
    "table t on d6 {\n\t1..3:\t0\n\t4..6:\t1\n}\noutput t()",
    "Output 3D6",
    "hits = 4\nmisses = 2",
    "Hi Sam,\nis this right?\noutput hits = count(4d6 >= 5)\nCheers,\nJo",
    "x = 2d6\ny = x + 1",
    "ask chance(2d6 > 7)",
    "\\ stats \\\nX: 4d6\nloop N over {1..3} {\n output N@X\n}",
    "# From https://example.org/oddsmith.html#v1=abc\noutput 2d6",
    "Try this one:\noutput total = 2d6",
  ])("%j opens as it is", (text) => expect(recognised(text)).toEqual({ is: "rules", text }));

  test.each([
    "Try this:\r\n\r\n```odds\r\noutput 2d6\r\n```\r\nIt should do.",
    "~~~\noutput 2d6\n~~~",
    "```text\noutput 2d6\n",
    "> > output 2d6\n",
  ])("%j loses what is round it", (text) => expect(recognised(text)).toEqual({ is: "rules", text: "output 2d6\n" }));

  test.each([
    ["2d6", ["2d6"]],
    [" `4d6kh3 + 1`\n", ["4d6kh3 + 1"]],
    ["/roll 2D6", ["2D6"]],
    ["2d6 vs d12", ["2d6", "d12"]],
    ["3d6\nmax(d8, d6)", ["3d6", "max(d8, d6)"]],
    ["4d6 drop lowest", ["4d6 drop lowest"]],
    ["[highest 3 of 4d6]", ["[highest 3 of 4d6]"]],
  ])("%j is rolled", (text, rolls) => expect(recognised(text)).toMatchObject({ is: "rolls", rolls }));
});

test("tables and rosters stay sheets, whatever words they have", () => {
  const sheets = [
    ...filesIn("analyses", ".csv"),
    ...filesIn("test/workbench/browser/clipboard", ".txt"),
    "1-3: Miss, 4-6: Hit",
    "d6: 1-3 Miss, 4-6 Hit",
    "d2 1 Miss, 2 Hit",
    "Weather\nRain\nSnow\nFog",
    "1-2 x\n3-6 2x\n\nx = 3 stands",
    'Unit Attack\nLevy 3\nOgre 5\nnote "old"',
    "1-3 d6\n4-6 2d6",
    "1\td6\n2\t2d6",
    "d6\n1\n2\n3",
    "Output 2d6\tResult\n2-7\tLow\n8-12\tHigh",
    "Output (d6),Result\n1-3,Low\n4-6,High",
    "Roll = 2d6\n2-7 Low\n8-12 High",
    "Table 3 on d6\n1-3 AR\n4-6 DR\n\nAR = Attacker retreats\nDR = d6 hexes back\nEX = Exchange\nNE = Nothing",
    'Title,Range,Note\nBow,24",Use "long" arrows\nSling,12",',
    "# Weather\n\n| d6 | Result |\n|--|--|\n| 1-6 | Rain |\n\n```odds\noutput 2d6\n```",
    "```\n1-3 Miss\n4-6 Hit\n```",
    ">3 Hit\n>=1 Miss",
    "Unit,Cost,Source\nLevy,4,http://a.b/#v1=abc\nOgre,9,http://a.b/#v1=abd",
    '{"formula":"1d6","results":[{"range":[1,6],"text":"x = d6"}]}',
    '[\n{"name": "Levy", "attack": "d6"}\n]',
  ];
  expect(notTakenFor("sheet", sheets)).toEqual([]);
  expect(["hello", "https://anydice.com/program/1a2b"].map((text) => recognised(text).is)).toEqual([
    "words",
    "address",
  ]);
});

describe("links", () => {
  const linked = {
    name: "a.odds",
    home: "folder/a.odds",
    text: readFileSync("analyses/melee.odds", "utf8"),
    inputs: {},
  };
  const link = `https://example.org/oddsmith.html${linkTo(linked)}`;
  const wrapped = (width: number, joint: string, text = link): string =>
    text.match(RegExp(`.{1,${width}}`, "g"))!.join(joint);

  test.each(
    Object.entries({
      "a full stop": `${link}.`,
      "brackets and quotes": `(“<${link}>”),`,
      "words round it": `Hi Sam,\n\nsee ${link} and tell me what you think\n\nCheers,\nJo`,
      "line breaks": wrapped(72, "\r\n"),
      "a break in its mark": wrapped(35, "\n  "),
      "a reply's marks": `On Monday, Jo wrote:\n> > ${wrapped(60, "\n> > ")}\n> Thanks`,
      "Markdown, shown shortened": `[${link.slice(0, 60)}…](${link.replace(/[_-]/g, "\\$&")})`,
      "a mail filter's wrapping": `https://safe.example/?url=${encodeURIComponent(link)}&data=05`,
      "a mail's source": wrapped(75, "=\r\n", link.replace("=", "=3D")),
      "unseen breaks": wrapped(20, "\u200B"),
      "escaped spaces": `${wrapped(70, "%20")}%3E`,
    }),
  )("one opens with %s", (_, text) => {
    expect(recognised(text).is).toBe("link");
    expect(readLink(text)).toEqual(linked);
  });

  test("one that has lost its end, a line or a letter never opens as other rules", () => {
    const start = link.indexOf("=") + 1;
    for (let at = start; at < link.length - 4; at += 41)
      for (const rest of [" see you", link.slice(at + 72), link.slice(at + 4)])
        expect(() => readLink(link.slice(0, at) + rest)).toThrow("cut short");
  });
});
