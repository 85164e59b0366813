// The lanes rework a game's rules before they play them. Whole games, and the same with slips of the pen, are replayed by the
// reference from the lanes' own throws.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Simulator } from "../../src/simulate/simulator.js";
import { Stream } from "../../src/simulate/stream.js";
import { mutated } from "../hunt/edits.js";
import { examined } from "../hunt/examine.js";
import { compiled } from "../support/compile.js";

const read = (name: string) => readFileSync(join(import.meta.dirname, "..", "bench", "games", name), "utf8");
const game = (name: string, sheet = "") => ({
  text: read(`${name}.odds`).replace(/ask answer = chance\((.*)\)/, "output answer = $1"),
  sheet,
});

const warbands = game("warbands", read("warbands.csv"));
const reworded = (from: string | RegExp, to: string) => {
  const text = warbands.text.replace(from, to);
  if (text === warbands.text) throw new Error(`Warbands no longer says ${from}`);
  return { ...warbands, text };
};
const AIM = "j = most(k in near by score(unit, theirs[k]))";

const GAMES = {
  warbands,
  squadrons: game("squadrons", read("squadrons.csv")),
  front: game("front"),
  platoons: game("platoons", read("platoons.csv")),
  alleys: game("alleys"),
  brawl: game("brawl", read("warbands.csv")),
  cards: game("cards", read("warbands.csv")),
  patrols: game("patrols", read("warbands.csv")),
  troopers: game("troopers"),
  chits: game("chits", read("warbands.csv")),
  "units drawn from a cup": reworded(
    /for i in 1..len\(ours\) \{/,
    "cup = bag([record(ours[i], place: i) for i in 1..len(ours)])\nwhile len(cup) > 0 {\ni = draw(cup).place",
  ),
  "a list of scores": reworded(
    AIM,
    "scores = [score(unit, theirs[k]) for k in near]\nj = [near[k] for k in 1..len(near) if scores[k] == max(scores)][1]",
  ),
  "a unit found by comparing": reworded(
    AIM,
    "aim = most(foe in [theirs[k] for k in near] by score(unit, foe))\nj = [k for k in near if theirs[k] == aim][1]",
  ),
  "the nearest of the units that pass a test": reworded(
    "nearest = least(foe in foes by gap(unit, foe))",
    `steady = [foe for foe in foes if not foe.shaken and foe.left > 2]
    nearest = foes[1]
    foes = []
    for foe in steady { if gap(unit, foe) + foe.left < gap(unit, nearest) + nearest.left { nearest = foe } }`,
  ),
  "several units gone at once": reworded("if foe.left > 0]", "if foe.left > 0 and d6 > 1]"),
  "a list read before it is thinned": reworded(
    "theirs = [foe for foe in theirs if foe.left > 0]",
    "alive = [foe for foe in theirs if foe.left > 0]\nunit.at += len(theirs) mod 2\ntheirs = alive",
  ),
  "scores against their mean": reworded(
    AIM,
    "scores = [score(unit, theirs[k]) for k in near]\nj = [near[k] for k in 1..len(near) if scores[k] >= sum(scores) / len(scores)][1]",
  ),
  "targets paired with their scores": reworded(
    AIM,
    "rated = [[k, score(unit, theirs[k])] for k in near]\nj = most(pair in rated by pair[2])[1]",
  ),
  "scores in percentages": reworded(
    "+ target.attacks / 10",
    "* 85% + target.attacks * 0.033 - gap(attacker, target) * 1.5%",
  ),
  "a unit sought in a list": reworded(
    "theirs = [foe for foe in theirs if foe.left > 0]",
    "dead = [foe for foe in theirs if foe.left <= 0]\ntheirs = [foe for foe in theirs if foe not in dead]",
  ),
  "a unit rolled for, and taken out": reworded(
    /j = most.*?moved\)/s,
    "aim = d([theirs[k] for k in near])\ntheirs = without(theirs, [aim]) + [strike(unit, aim, moved)]",
  ),
  "a unit within a record": reworded(
    /return unit, step > 0(.*)unit, moved = advance\(ours\[i\], theirs\)/s,
    "return record(who: unit, moved: step > 0)$1done = advance(ours[i], theirs)\nunit, moved = done.who, done.moved",
  ),
  "sixes that add dice, and triples": reworded(
    "hits = count((dice)d6 >= attacker.hit)",
    "roll = pool((dice)d6x)\nhits = count(roll >= attacker.hit) + count(sets(roll) >= 3) + (longest_run(roll) > 3)",
  ),
  "a list of sides": reworded(
    /repeat 6 \{.*?\n\}/s,
    `sides = [red, blue]
    repeat 6 {
      for side in (if red_first then [1, 2] else [2, 1]) {
        a, b = turn(sides[side], sides[3 - side])
        sides[side] = a
        sides[3 - side] = b
      }
    }
    red, blue = sides[1], sides[2]`,
  ),
};

test.each(Object.entries(GAMES))("%s stays in the lanes, and plays as the reference does", async (_, specimen) => {
  const simulator = new Simulator(await compiled(specimen.text, specimen.sheet), false);
  simulator.seed("1");
  simulator.play(2000);
  simulator.take();
  expect([...simulator.used]).toEqual(["lanes"]);
  expect(await examined(specimen, "1")).toBe("replayed");
});

test.each(Object.entries(GAMES))("%s, with slips", { timeout: 3_600_000 }, async (name, specimen) => {
  const stream = Stream.seeded(name);
  for (let played = 0; played < (process.env.ODDSMITH_LONG ? 100 : 3);) {
    const text = mutated(specimen.text, (limit) => stream.below(limit));
    const outcome = await examined({ ...specimen, text }, `${played}`);
    expect(outcome.fault, text).toBeUndefined();
    if (outcome !== "refused") played++;
  }
});
