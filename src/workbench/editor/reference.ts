import { button, make } from "../ui/dom.js";

/** Topics, each with examples and what they mean. */
const TOPICS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  "Inputs and results": {
    'input red = 9 in 1..30 "Red units"': "A slider. A list after in makes a menu; true or false, a switch.",
    'output hits = 2d6 "Hits"': "Chart every result.",
    "output left given won": "Only in those trials.",
    "ask win = chance(hits >= 7)": "One figure. Also mean, sd, median, mode, percentile(x, 90).",
    'note "Red wins {win} of the time."': "Words in the report, with live figures.",
    'note if win > 50% "{red} {red|unit is|units are} enough."': "Shown only when it is true. The number picks a word.",
    "ask lost = mean(hits / 12) as percent": "A share that is not a chance.",
  },
  Dice: {
    "d6   3d6   (n)d6   d%   d66": "The sum.",
    "count(5d6 >= 4)": "How many dice score 4 or more.",
    "4d6kh3   2d20kl1": "Keep the highest or lowest.",
    "d6ro1   d6rr1   d6!": "Reroll ones once, or always; explode.",
    "5d6x   6d10x>=9": "A top face, or one that matches, adds another die.",
    "pool(5d6)   pool(3d12, d8)": "The dice as a list, highest first.",
    "sets(dice)   longest_run(dice)": "How often each face occurs; the longest straight.",
    "without(ours, theirs)": "Each of theirs cancels an equal one of ours.",
    'd(["hit", "miss", "miss"])': "A die with those faces.",
    "3d(cup)": "Dice whose faces are a bag's tokens. Nothing is drawn.",
    "flip(30%)": "True with that chance.",
  },
  "Bags and tables": {
    'cup = bag("Red": 9, "Blue": 5)\ntoken = draw(cup)': "Draw without putting back.",
    "table losses on d6 {\n  1..4: 0\n  5+: 1\n}": "Roll with losses(). Paste cells from a spreadsheet to get one.",
    "table need(a, b) on a by b clamp {\n  columns: 1, 2\n  1: 4+, 5+\n  2: 3+, 4+\n}":
      "A chart of one value against another: d6 >= need(2, 1).",
  },
  Rosters: {
    'data units from "units.csv"': 'A roster: units["Knights"].cost.',
    '"Rapid Fire" in gun.keywords': "Whether it has that keyword, with any rating.",
    'rating(gun.keywords, "Rapid Fire")': "The number or dice after the keyword. If it is absent: 0, or a third value.",
    'input red = "6 Levy" in armies(units.cost, 60)': "An army list within a points limit.",
  },
  Procedure: {
    "if a > b { hits += 1 } else { hits = 0 }": "Compare with == != < <= > >=; join with and, or, not.",
    "while a > 0 { a -= d6 }": "Also repeat 3 { }, repeat { } until, for x in list { }.",
    "rule shot(n) { return d6 >= n }\nhits = shot(4) + shot(5)":
      "Write a rule once, and call it by name. Each call rolls afresh.",
    'use "melee.odds"': "Call the rules and tables of another file.",
    "least(foe in foes by foe.wounds)": "The item that is least by some measure. Also most(…).",
    "min max floor ceil round abs\nclamp sum len sorted": "Arithmetic. / never rounds.",
  },
  "Turn by turn": {
    'track lead = ours - theirs "Our lead"': "In a loop: chart it turn by turn.",
    "chance(won given after(lead, 1) < 0)": "Its value at a turn. reached(lead, 3) is whether a trial got that far.",
    'say "We have {ours} left."': "A line in the story of one trial.",
  },
  Players: {
    'player "Red" wants most score': "A player and a goal. Also wants least, or wants and a condition.",
    'move = choose(["Press on", "Break off"])':
      "The option that is best, knowing all that has happened but for secrets.",
    'sent = choose("Red", 1..9)': "With several players, say who chooses.",
    'player "Blue" wants least score plays "Habit"':
      'Its skill: "Careless", "Habit", "Practised" or "Best". A game too large to solve is practised.',
    'choose(["Roll", "Hold"], habit: "Hold")': 'What a player who plays "Habit" takes.',
  },
  Secrets: {
    'a, b = choose("Red", orders), choose("Blue", orders)':
      "Choices in one statement are made in secret, and shown together.",
    "secret ambush = d3": "Nobody sees a secret roll or draw. A secret choice is known to its chooser.",
    'secret hand = draw(deck, 3) seen by "Red"': "Only that player sees it. A list names several.",
    "reveal hand": "Everyone sees it from here on.",
    "found = reveal(road == ambush)": "Everyone sees this one value. The secrets behind it stay secret.",
  },
  Questions: {
    "sweep win over red, blue": "A figure at every value.",
    'sweep win over units["Knights"].cost in 20..30': "Any cell can be varied, or fixed after with, as an input can.",
    "compare red in [3, 7]": "Everything side by side.",
    'compare {\n  "As printed":\n  "Bigger": red = 12\n}': "Named versions side by side.",
    "split win by first_roll": "A figure for each value of something in the trial.",
    "find smallest red where win >= 75%": "The value that will do.",
    "find best red, blue for win": "The settings, or army lists, that make a figure highest.",
    "expect win >= 45% and win <= 55%": "A balance target.",
    "luck won over red": "How much the dice decide.",
    "matrix result by a_die, b_die": "A grid of two rolls.",
    "tabulate result on d100": "The closest one-roll table.",
    "fit losses where win >= 60%": "New bands that meet a target.",
  },
  Balance: {
    "sensitivity win": "Which input matters most.",
    "price units.cost in 1..40 for win over ours, theirs": "What every unit should cost.",
    "metagame win over ours, theirs": "What two sides should pick in secret.",
    'audit lost from "log.csv" by player': "A playtest log against the rules.",
  },
  Keys: {
    "Ctrl+S": "Save (⌘S on a Mac).",
    "Ctrl+Space": "Offer words.",
    "Ctrl+/": "Comment lines out, or back in.",
    F8: "Go to the fault.",
  },
};

/** Where the manual has the whole of each topic. */
export const IN_FULL: Readonly<Record<string, string>> = {
  "Inputs and results": "language#inputs",
  Dice: "language#dice",
  "Bags and tables": "language#bags",
  Rosters: "language#data",
  Procedure: "language#statements",
  "Turn by turn": "language#turn-by-turn",
  Players: "choices",
  Secrets: "secrets",
  Questions: "language#questions",
  Balance: "balance",
  Keys: "workbench#working-on-a-rule",
};

export function reference(lookUp: (place: string) => void): HTMLElement {
  const topics = Object.entries(TOPICS).flatMap(([title, entries]) => [
    make(
      "h3",
      {},
      title,
      button("In full", () => lookUp(IN_FULL[title]!), { class: "quiet", "aria-label": `${title} in the manual` }),
    ),
    make("dl", {}, ...Object.entries(entries).flatMap(([code, says]) => [make("dt", {}, code), make("dd", {}, says)])),
  ]);
  return make("div", { class: "reference", tabindex: "0" }, ...topics);
}
