import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { COMMAND, folderWith } from "../support/command.js";

const game = (skill: string): string => `player "Red" wants most score plays "${skill}"
player "Blue" wants least score plays "Habit"
first = d6
say "It is {first}."
score = if choose("Red", ["Keep", "Throw"]) == "Keep" then first else d6
toll = choose("Blue", [0, 1], habit: 1)
score -= toll
`;

function play(text: string, input: string, ...more: string[]) {
  const options = { cwd: folderWith({ "a.odds": text }), encoding: "utf8", input } as const;
  return spawnSync(process.execPath, [COMMAND, "play", "a.odds", "--rolls", "2", ...more], options);
}

test("a seated player is asked, may have a hint, and hears what a choice cost", () => {
  const { status, stdout, stderr } = play(game("Best"), "fold\n?\nkeep\n", "--as", "red");
  expect(status).toBe(0);
  expect(stderr).toContain('"fold" is not on offer');
  expect(stdout).toMatch(/d6 → 2\n +It is 2\.\n\nRed, your choice:.*\n +1 +Keep\n +2 +Throw\n/);
  // Keeping a 2 leaves 1 after the toll, and a new throw 3.5 - 1.
  expect(stdout).toMatch(/Solved.*\n +1 +Keep +1\n +2 +Throw +2\.5\n/);
  expect(stdout).toContain("Red chooses Keep.\n  Blue chooses 1 for “toll”, by habit.");
  expect(stdout).toContain("Red wanted the most “score”, and it came to 1.");
  expect(stdout).toContain("you took Keep, and Throw was better by 1.5.");
  expect(stdout).not.toContain("first =");
});

test("a bare number is never taken for a place where the options are numbers", () => {
  const taken = (answer: string): string => play(game("Best"), answer, "--as", "Blue").stdout;
  expect(taken("1\n")).toContain("Blue chooses 1 for");
  expect(taken("#1\n")).toContain("Blue chooses 0 for");
  expect(taken("2\n")).not.toContain("Blue chooses");
});

test.each(["quit\n2\n", ""])("the answers %j leave the table", (input) => {
  const { status, stdout } = play(game("Best"), input, "--as", "Red");
  expect([status, stdout.trim().split("\n").at(-1)]).toEqual([0, "You left before the trial ended."]);
});

test("a practised hint is never called proved, and --json prints only the trial", () => {
  const quick = ["--as", "Red", "--effort", "0.002"];
  const { stdout } = play(game("Practised"), "hint\n2\n", ...quick);
  expect(stdout).toContain("A practised player's estimate, not proved");
  expect(stdout).not.toMatch(/best/i);
  expect(JSON.parse(play(game("Best"), "1\n", "--as", "Red", "--json").stdout).slips).toMatchObject([{ cost: 1.5 }]);
});
