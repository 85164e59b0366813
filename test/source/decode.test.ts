import { expect, test } from "vitest";
import { decode } from "../../src/source/decode.js";

const TEXTS = [
  "output x = “é”",
  "d6,Result\n1–3,Café",
  "£",
  "Dé;Résultat\r\n1-3;Raté\r\n4-6;Touché",
  "1-3 Miss\n4-6 Hit",
];
const IN_1252: Record<string, string> = { "“": "\x93", "”": "\x94", "–": "\x96" };

test.each<[string, (text: string) => Buffer]>([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-8 with a mark", (text) => Buffer.from(`\uFEFF${text}`)],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
  [
    "Windows-1252",
    (text) =>
      Buffer.from(
        text.replace(/[“”–]/g, (mark) => IN_1252[mark]!),
        "latin1",
      ),
  ],
])("a file in %s is read", (_, bytesOf) => {
  expect(TEXTS.map((text) => decode(bytesOf(text)))).toEqual(TEXTS);
});

test("UTF-16 needs no mark, and an accent may come late in a long file", () => {
  expect(decode(Buffer.from(TEXTS[1]!, "utf16le"))).toBe(TEXTS[1]);
  expect(decode(Buffer.from(TEXTS[1]!, "utf16le").swap16())).toBe(TEXTS[1]);
  for (const encoding of ["utf8", "latin1"] as const)
    expect(decode(Buffer.from(`${"Levy,4\n".repeat(50_000)}Café,5`, encoding)).slice(-6)).toBe("Café,5");
});

test.each(["£5", "Cost £12", "Mêlée", "Mêlée à cheval", "Chasseurs à pied", "½ move", "¼ range", "Señor", "1³"])(
  "one Western word or sign is not taken for Polish or Russian: %s",
  (words) => {
    for (const text of [`title "${words}"\noutput d6`, `Unit,Cost,Notes\nLevy,4,${words}\nKnights,12,Heavy horse\n`])
      expect(decode(Buffer.from(text, "latin1"))).toBe(text);
  },
);

// The bytes are from iconv.
test.each([
  [
    "k6;Wynik\n1-3;Piechota się wycofuje\n4-6;Działa otwierają ogień",
    "azY7V3luaWsKMS0zO1BpZWNob3RhIHNp6iB3eWNvZnVqZQo0LTY7RHppYbNhIG90d2llcmFquSBvZ2ll8Q==",
  ],
  [
    "k6;Výsledek\n1-3;Pěchota ustupuje\n4-6;Jízda drží řadu",
    "azY7Vv1zbGVkZWsKMS0zO1DsY2hvdGEgdXN0dXB1amUKNC02O0rtemRhIGRynu0g+GFkdQ==",
  ],
  ["d6;Результат\n1-3;Промах\n4-6;Попадание", "ZDY70OXn8+v88uDyCjEtMzvP8O7s4PUKNC02O8/u7+Dk4O3o5Q=="],
])("Windows-1250 and 1251 are read: %j", (text, bytes) => {
  expect(decode(Buffer.from(bytes, "base64"))).toBe(text);
});
