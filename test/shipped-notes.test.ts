// The shipped analyses' prose, away from the settings that it was written at.
import { expect, test } from "vitest";
import { analyseFile, type Result } from "../src/index.js";
import { noteHtml } from "../src/report/html/notes.js";
import { SHIPPED, shippedText, withoutQuestions } from "./support/shipped.js";

type Inputs = Record<string, number | string | boolean>;

const SLOW = { timeout: 120_000 };
const pathOf = withoutQuestions();

function run(name: string, inputs: Inputs = {}): Promise<Result> {
  const engine = ["examples/skirmish", "retinue-battle"].includes(name) ? "simulate" : "exact";
  return analyseFile(pathOf(name), { inputs, engine, trials: name === "retinue-battle" ? 5000 : 500, threads: 1 });
}

const prose = (result: Result): string =>
  result.sections
    .map((section) => (section.kind === "note" ? noteHtml(section.parts, result) : ""))
    .join(" ")
    .replace(/<[^>]*>/g, "")
    .replace(/\s+/g, " ");

const NOUNS = "unit|stand|marker|point|bound|removal|player|element|card|shot|turn";
const BAD_GRAMMAR = new RegExp(
  `(?<![\\d.,]|to )\\b1 (?:\\w+ )?(?:(?:${NOUNS})s|dice|armies|casualties)\\b|(?<![\\d.,])\\b(?:0|[2-9]|[\\d.]{2,}) (?:${NOUNS})\\b`,
);

test.each(SHIPPED)("%s reads well, with no warning, at both ends of every input", SLOW, async (name) => {
  const { inputDetails } = await run(name);
  const ends = inputDetails.flatMap(({ name: input, range, choices }) =>
    (range ? [range.from, range.to] : (choices ?? []).filter((_, at, all) => at < 8 || at === all.length - 1)).map(
      (value) => ({ [input]: value }),
    ),
  );
  expect(ends.length).toBeGreaterThan(1);
  for (const inputs of ends) {
    const result = await run(name, inputs);
    const [text, where] = [prose(result), JSON.stringify(inputs)];
    expect(result.warnings, where).toEqual([]);
    expect(text, where).not.toMatch(BAD_GRAMMAR);
    expect(text, where).not.toMatch(/[{}|]|never happens|not worked out|not seen/);
  }
});

// Each row's truth is plain from the rule: 10 markers on the middle band are 40 points, which is four stands.
test.each<[string, Inputs, string, RegExp]>([
  ["jovian-wars", {}, "Often not.", /Seldom|Never worse|nowhere to retreat to, the/],
  ["jovian-wars", { red: 1, blue: 1 }, "Never worse.", /Often not|Seldom|in 0% of/],
  ["jovian-wars", { free_zone: false }, "the loser keeps nothing", /Often not|Seldom|in 0% of/],
  ["jovian-wars", { red: 60, blue: 1 }, "Seldom worse.", /Often not/],
  ["jovian-wars", { retreat: "until black" }, "only Black ends the loser's", /fills most of the bag/],
  ["jovian-campaign", {}, "the even split costs the most", /never attacks|An even split is as good/],
  ["jovian-campaign", { prize: 1 }, "Red never attacks", /Red leaves|little to gain/],
  ["jovian-campaign", { red: 3, europa: 1, ganymede: 1, prize: 20 }, "An even split is as good", /costs the most/],
  ["loss-points", {}, "Here only the top band", /Here (?:the middle|even|not even)/],
  ["loss-points", { markers: 10 }, "bell curve is the more dangerous table", /Choose it/],
  ["loss-points", { markers: 20 }, "Here even the lowest band", /Choose it|Keep the flat/],
  ["loss-points", { markers: 1 }, "Here not even the top band", /Choose it|Keep the flat/],
  ["loss-points", { stands: 1 }, "cannot befall a retinue of only 1", /rises in steps|Choose it/],
  ["loss-points", { stands: 12, disaster: 12, stand_points: 20 }, "No number of markers", /rises in steps/],
  ["melee", { a_lost: 7 }, "A has lost 2 of 2 stands", /lost 7 of|Rolling again/],
  ["melee", { b_lost: 12 }, "and B 2 of 2", /12 of 2/],
  ["ww2-losses", {}, "less often, 10.0% of the time against 34.0%", /deadlier|more often/],
  ["ww2-losses", { markers: 5 }, "more often, 90.0% of the time against 67.0%", /less often/],
  ["ww2-losses", { markers: 0 }, "unhurt whichever table", /gets away|less often|more often/],
  ["ww2-losses", { strength: 1 }, "has no lucky escape", /gets away|two steps|always there/],
  ["ww2-losses", { strength: 4 }, "one step: once the markers reach 2", /two steps/],
  ["fortunes-of-war", { refund: 0 }, "Here there is no refund", /With no refund/],
  ["mission-bid", {}, "To keep missions winnable", /cannot fall far|There is none/],
  ["mission-bid", { spread: 0 }, "There is none here", /someone rash|To keep missions/],
  ["mission-bid", { players: 1 }, "A lone player", /To keep missions/],
  ["mission-bid", { bid: 1 }, "bids cannot fall far", /To keep missions/],
  [
    "retinue-battle",
    { approach: 0, beaten: 0, breaks_at: 1, red_list: "Earl" },
    "still has something to play for",
    /one lead in five/,
  ],
  ["retinue-battle", { approach: 4, breaks_at: 0.25 }, "fewer than one lead in five", /something to play for/],
  ["stand-removal", { knights: 0 }, "has no knights", /shelters|still there/],
  ["stand-removal", { removals: 24 }, "Nothing is left", /shelters|still there/],
])("%s with %j says %j", SLOW, async (name, inputs, said, unsaid) => {
  const text = prose(await run(name, inputs));
  expect(text).toContain(said);
  expect(text).not.toMatch(unsaid);
});

test("a find searches the whole of its input's range", () => {
  const finds = SHIPPED.flatMap((name) => shippedText(name).match(/^find (?!best )\w+ \w+ .*/gm) ?? []);
  expect(finds.length).toBeGreaterThan(1);
  expect(finds.filter((line) => !/^find \w+ \w+ where /.test(line))).toEqual([]);
});
