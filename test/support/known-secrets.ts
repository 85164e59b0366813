// Small games with secrets, each with its first player's goal under best play, as published or worked out by hand.

/** Blue guesses, and Red, whose chance is given, wants the guess to be wrong. */
const duel = (lines: string, plays = ""): string =>
  `player "Red" wants not hit${plays}\nplayer "Blue" wants hit\n${lines}`;
const guessing = (lines: string, plays = ""): string => duel(`${lines}\nhit = choose("Blue", 1..3) == x`, plays);
const PICK = "rule pick(who) { return choose(who, 1..3) }";

export const KNOWN_SECRETS: readonly (readonly [name: string, value: number, text: string])[] = [
  [
    "Kuhn's poker",
    -1 / 18,
    `player "First" wants most won
player "Second" wants least won
deck = bag(1..3)
secret mine = draw(deck) seen by "First"
secret yours = draw(deck) seen by "Second"
pot, folder = 1, "Nobody"
if choose("First", ["Check", "Bet"]) == "Bet" {
  if choose("Second", ["Fold", "Call"]) == "Call" { pot = 2 } else { folder = "Second" }
} else if choose("Second", ["Check", "Bet"]) == "Bet" {
  if choose("First", ["Fold", "Call"]) == "Call" { pot = 2 } else { folder = "First" }
}
won = if folder == "Second" or (folder == "Nobody" and mine > yours) then pot else -pot`,
  ],
  [
    "two gates",
    5 / 12,
    `player "Attacker" wants breach
player "Defender" wants not breach
gate, guard = choose("Attacker", ["North", "South"]), choose("Defender", ["North", "South"])
breach = d6 >= (if guard == gate then 6 else 3)`,
  ],
  [
    "an ambush",
    2 / 3,
    `player "Scout" wants safe
secret ambush = d3
road = choose(1..3)
safe = road != ambush`,
  ],
  [
    "a rumour",
    7 / 9,
    `player "Hunter" wants found
secret lair = d([1, 1, 1, 2, 2, 3])
secret rumour = if d3 <= 2 then lair else d3
reveal rumour
search = choose(1..3)
found = search == lair`,
  ],
  ["an open die", 0, guessing("x = d3")],
  ["a die seen by the other player", 2 / 3, guessing('secret x = d3 seen by "Red"')],
  ["a die seen by a list of players", 0, guessing('secret x = d3 seen by ["Red", "Blue"]')],
  ["a viewer who is worked out", 1 / 3, guessing('turn = d2\nsecret x = d3 seen by ["Red", "Blue"][turn]')],
  ["a value that is seen without its dice", 1 / 3, guessing('secret x = d3\nsecret low = x == 1 seen by "Blue"')],
  ["a secret choice", 2 / 3, guessing('secret x = choose("Red", 1..3)')],
  ["a reveal of something about a secret", 1 / 3, guessing("secret x = d3\nlow = reveal(x == 1)")],
  ["the dice within a reveal", 1 / 3, guessing("secret x = d3\nlow = reveal(x + d2 >= 9 or x == 1)")],
  ["a reveal of one field", 2 / 3, guessing("secret u = record(a: d3, b: d3)\nreveal u.a\nsecret x = u.b")],
  [
    "a reveal in a rule called in secret",
    2 / 3,
    guessing("rule f() {\nsecret y = d3\nreveal y\nreturn y\n}\nsecret x = f()"),
  ],
  [
    "seen by in a rule called in secret",
    0,
    guessing('rule f() {\nsecret y = d3 seen by "Blue"\nreturn y\n}\nsecret x = f()'),
  ],
  ["an open draw after a secret one", 1 / 2, guessing("deck = bag(1..3)\nsecret x = draw(deck)\ny = draw(deck)")],
  ["the size of a bag", 0, guessing("deck = bag(1: 3)\nsecret x = d3\nsecret hand = draw(deck, x)")],
  [
    "the value of an option, and not its place",
    2 / 3,
    guessing('secret x = d3 seen by "Red"\ny = choose("Red", [[1, 2], [2, 1], [2, 1]][x])'),
  ],
  ["an option that gives a secret away", 0, guessing('secret x = d3 seen by "Red"\ny = choose("Red", [x])')],
  [
    "the dice of a habit",
    1 / 2,
    guessing(
      'secret x = d3 seen by "Red"\ny = choose("Red", 1..3, habit: if d2 == 1 then x else x mod 3 + 1)',
      ' plays "Habit"',
    ),
  ],
  ["choices in two statements", 0, guessing('x = choose("Red", 1..3)')],
  ["choices in one test", 2 / 3, duel('hit = false\nif choose("Red", 1..3) == choose("Blue", 1..3) { hit = true }')],
  ["a careless choice at once", 2 / 3, duel('hit = choose("Red", 1..3) == choose("Blue", 1..3)', ' plays "Careless"')],
  [
    "choices in a comprehension",
    2 / 3,
    duel('xs = [choose(who, 1..3) for who in ["Red", "Blue"]]\nhit = xs[1] == xs[2]'),
  ],
  ["choices in two calls", 2 / 3, duel(`${PICK}\nhit = pick("Red") == pick("Blue")`)],
  [
    "choices as arguments",
    2 / 3,
    duel('rule f(a, b) { return a == b }\nhit = f(choose("Red", 1..3), choose("Blue", 1..3))'),
  ],
  [
    "the dice of another player's part",
    2 / 3,
    duel('rule f() {\nx = d3\nreturn choose("Red", [x])\n}\nhit = f() == choose("Blue", 1..3)'),
  ],
  [
    "a part that takes another's result",
    0,
    duel('rule f(x) { return choose("Blue", 1..3) == x }\nhit = f(choose("Red", 1..3))'),
  ],
  [
    "a part that is reached by a test of another",
    0,
    duel(
      'rule f() { return choose("Red", 1..2) }\nhit = if f() == 1 then choose("Blue", 1..2) == 1 else choose("Blue", 1..2) == 2',
    ),
  ],
  [
    "a call in which both choose",
    0,
    duel(
      'rule f() {\nb = choose("Blue", 1..3)\nr = choose("Red", 1..2)\nreturn b\n}\nhit = choose("Red", 1..3) == f()',
    ),
  ],
];
