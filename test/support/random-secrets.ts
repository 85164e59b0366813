// Small, valid games with secrets, made at random. Every value runs from 1 to 3, so any can be an option or pick a payoff.
import { Stream } from "../../src/simulate/stream.js";

/** Who surely knows a name, field or item. An open one is known to `ALL` too. */
type Knowers = readonly string[];
type Form = () => string | undefined;

const [RED, BLUE, GREEN, ALL] = ['"Red"', '"Blue"', '"Green"', "all"];
const OPEN: Knowers = [RED, BLUE, GREEN, ALL];
const both = (a: Knowers, b: Knowers): Knowers => a.filter((who) => b.includes(who));

class Writer {
  private readonly heading: string[] = [];
  private readonly players: readonly string[];
  private readonly hasHabit: boolean;
  private known = new Map<string, Knowers>();
  /** For each name that was chosen, what was hidden then, and the choice before. The payoffs set these against it. */
  private readonly chosen = new Map<string, string[]>();
  private names = 0;
  private tokens = 0;
  /** A guess at the number of paths, and how often the line in hand may be played. */
  private paths = 1;
  private times = 1;
  private readonly yesno: boolean;

  constructor(
    private readonly below: (limit: number) => number,
    private readonly mostPaths: number,
  ) {
    this.players = this.among([[RED], [RED, BLUE], [RED, BLUE], [RED, BLUE], [RED, BLUE], [RED, BLUE, GREEN]]);
    this.yesno = below(5) === 0;
    const goals = this.yesno ? ["goal", "not goal"] : ["most goal", "least goal"];
    if (below(2) === 0 && !this.yesno) goals.reverse();
    const unskilled = this.players.length === 3 || (this.players.length === 2 && below(4) === 0);
    const [odd, skill] = [unskilled ? this.players.at(-1) : undefined, this.among(["Habit", "Habit", "Careless"])];
    this.hasHabit = unskilled && skill === "Habit";
    this.players.forEach((who, at) =>
      this.heading.push(`player ${who} wants ${goals[at % 2]}${who === odd ? ` plays "${skill}"` : ""}`),
    );
  }

  game(): string {
    const counts = [1, 2, 3].map(() => 1 + this.below(2));
    this.tokens = counts.reduce((a, b) => a + b);
    const lines = [this.form(this.below(4) > 0 ? this.hiding() : this.choosing())];
    while (this.paths * 5 < this.mostPaths && lines.length < 8) lines.push(this.statement(0));
    lines.push(this.form(this.choosing()));
    if (this.below(5) === 0) lines.push(`if ${this.test()} { score += ${this.payoff()} }`);
    const last = [...this.known.keys()].filter((name) => this.chosen.has(name)).slice(-3);
    const body = lines.join("\n");
    const terms = [...last.map((name) => this.payoff(name)), this.payoff(), "score"];
    const opening = Object.entries({
      sides: `sides = [${this.players.slice(0, 2).join(", ")}]`,
      deck: `deck = bag(${counts.map((count, at) => `${at + 1}: ${count}`).join(", ")})`,
      tally: "secret tally = 0",
    }).flatMap(([name, line]) => (body.includes(name) ? [line] : []));
    const sum = [...terms, ...(body.includes("tally") ? ["tally"] : [])].join(" + ");
    const goal = `goal = ${sum}${this.yesno ? " > 2" : ""}`;
    const ask = `ask average = ${this.yesno ? "chance" : "mean"}(goal)`;
    return [...this.heading, ...opening, "score = 0", body, goal, ask].join("\n");
  }

  // Pieces

  private among<T>(things: readonly T[]): T {
    return things[this.below(things.length)]!;
  }

  private form(forms: readonly Form[]): string {
    for (;;) {
      const text = this.among(forms)();
      if (text !== undefined) return text;
    }
  }

  private forks(ways: number, text: string): string {
    this.paths *= ways ** this.times;
    return text;
  }

  /** A value that this one knows, or any at all. Later ones are likelier, so that lines build on each other. */
  private read(who?: string): string {
    const names = [...this.known].filter(([, knowers]) => !who || knowers.includes(who)).map(([name]) => name);
    return names.length > 0 ? names[Math.max(this.below(names.length), this.below(names.length))]! : "2";
  }

  private secretName(): string | undefined {
    const names = [...this.known].filter(([, knowers]) => !knowers.includes(ALL));
    return names.length > 0 ? this.among(names)[0] : undefined;
  }

  private knowersOf(...values: string[]): Knowers {
    return values.map((value) => this.known.get(value) ?? OPEN).reduce(both);
  }

  private fresh(stem: string): string {
    return `${stem}${++this.names}`;
  }

  /** A new name, or now and then an old one. Call it after the right-hand side is written. */
  private target(knowers: Knowers, chosen = false, mayBeOld = true): string {
    const old = [...this.known.keys()].filter((name) => !knowers.includes(ALL) || /^\w+$/.test(name));
    const name = mayBeOld && old.length > 0 && this.below(8) === 0 ? this.among(old) : this.fresh(chosen ? "c" : "x");
    this.known.set(name, knowers);
    if (chosen) this.noteChosen(name);
    return name;
  }

  private noteChosen(name: string): void {
    const hidden = [...this.known].flatMap(([other, knowers]) => (knowers.includes(ALL) ? [] : other));
    this.chosen.set(name, [...hidden, ...hidden, ...[...this.chosen.keys()].slice(-1)]);
  }

  private chosenInOpen(list: string): void {
    for (const name of [`${list}[1]`, `${list}[2]`]) {
      this.known.set(name, OPEN);
      this.noteChosen(name);
    }
  }

  private secret(value: string, knowers: Knowers = [], chosen = false): string {
    const [one, two] = [this.among(this.players), this.players.slice(0, 2)];
    const [clause, viewers] = this.among<readonly [string, Knowers]>([
      ["", knowers.filter((who) => who !== ALL)],
      ["", knowers.filter((who) => who !== ALL)],
      [` seen by ${one}`, [one]],
      [` seen by ${one}`, [one]],
      [` seen by ${one}`, [one]],
      this.among([
        [` seen by [${one}]`, [one]],
        [` seen by ${two.join(", ")}`, two],
        [" seen by sides", two],
      ]),
      [` seen by sides[min(${this.read(ALL)}, ${two.length})]`, []],
    ]);
    return `secret ${this.target(viewers, chosen)} = ${value}${clause}`;
  }

  private die(): string {
    const [ways, text] = this.among([
      [2, "d2"],
      [2, "d2"],
      [3, "d3"],
      [3, "d([1, 1, 2])"],
      [4, "2d2kh1"],
      [4, "2d2 - 1"],
      [2, "1 + flip(1/3)"],
    ] as const);
    return this.forks(ways, text);
  }

  private takes(tokens: number): boolean {
    if (this.tokens < tokens * this.times) return false;
    this.tokens -= tokens * this.times;
    this.forks(2.5 ** tokens, "");
    return true;
  }

  private test(who?: string): string {
    const [a, b] = [this.read(who), this.read(who)];
    return a !== b && this.below(2) === 0
      ? `${a} ${this.among(["==", ">"])} ${b}`
      : `${a} ${this.among(["== 1", "== 2"])}`;
  }

  /** Mostly a reward for a match or a miss, which is what makes a secret worth knowing. */
  private payoff(a = this.read(), who?: string): string {
    const rivals = (who ? [] : (this.chosen.get(a) ?? [])).filter((other) => other !== a && this.known.has(other));
    const b =
      [this.among(rivals.length > 0 ? rivals : [a]), this.read(who), this.read(who)].find((other) => other !== a) ??
      "1";
    const match = this.among([5, -5, 4, -4, 3, -3]);
    const rows = [0, 1, 2].map(
      (row) => `[${[0, 1, 2].map((at) => this.below(3) + (row === at ? match : 0)).join(", ")}]`,
    );
    return `[${rows.join(", ")}][${a}][${b}]`;
  }

  /** `own` is a value that the chooser knows. */
  private choose(who: string, own = this.read(who)): string {
    const [ways, options, ...habits] = this.among([
      [2, "1..2", `min(${own}, 2)`, "d2"],
      [2, "1..2", `min(${own}, 2)`],
      [3, "1..3", own],
      [2, "[2, 1]", `1 + (${own} > 1)`],
      [3, "1..3", own, `if flip(2/3) then ${own} else d2`],
      [2, `[${own}, ${own} mod 3 + 1]`, own, `d([${own}, ${own}, ${own} mod 3 + 1])`],
      [2, `[m for m in 1..3 if m != ${own}]`, `${own} mod 3 + 1`],
      [2, `1..max(${own}, 2)`, own],
      [2, `1..${own}`, own],
    ] as const);
    const player = this.players.length === 1 && this.below(2) === 0 ? "" : `${who}, `;
    return this.forks(ways, `choose(${player}${options}${this.hasHabit ? `, habit: ${this.among(habits)}` : ""})`);
  }

  private rule(parameters: string, ...lines: string[]): string {
    const name = this.fresh("step");
    this.heading.push(`rule ${name}(${parameters}) {`, ...lines, "}");
    return name;
  }

  /** A rule in which the one player that it is handed chooses. */
  private orderRule(): string {
    const lines = this.among([
      () => [`return ${this.choose("who", "own")}`],
      () => [`roll = ${this.die()}`, `return ${this.choose("who", "roll")}`],
      () => [`secret roll = ${this.die()} seen by who`, `return ${this.choose("who", "roll")}`],
      () => [`order = ${this.choose("who", "own")}`, this.forks(2, "if flip(1/4) { return 1 }"), "return order"],
      () => [`first = ${this.choose("who", "own")}`, `return ${this.choose("who", "first")}`],
      () => [`secret roll = ${this.die()}`, "reveal roll", `return ${this.choose("who", "roll")}`],
    ])();
    return this.rule("who, own", ...lines);
  }

  // Statements

  private hiding(): Form[] {
    return [
      () => this.secret(this.die()),
      () => this.secret(this.die()),
      () => (this.takes(1) ? this.secret("draw(deck)") : undefined),
      () => {
        if (!this.takes(2)) return undefined;
        const [hand, who] = [this.fresh("hand"), this.among(this.players)];
        for (const at of [1, 2]) this.known.set(`${hand}[${at}]`, [who]);
        const dealt = `secret ${hand} = draw(deck, 2) seen by ${who}`;
        if (this.below(2) === 0) return dealt;
        const card = this.forks(2, `choose(${who}, ${hand}${this.hasHabit ? `, habit: max(${hand})` : ""})`);
        return `${dealt}\n${this.target(OPEN, true, false)} = ${card}`;
      },
      () => {
        const [unit, who] = [this.fresh("unit"), this.among(this.players)];
        this.known.set(`${unit}.front`, OPEN).set(`${unit}.rear`, [who]);
        const front = this.below(2) === 0 ? this.die() : "1";
        return `${unit} = record(front: ${front}, rear: 1)\nsecret ${unit}.rear = ${this.die()} seen by ${who}`;
      },
      () => {
        const unit = this.fresh("unit");
        this.known.set(`${unit}.front`, []).set(`${unit}.rear`, []);
        return `secret ${unit} = record(front: ${this.die()}, rear: ${this.die()})`;
      },
      () => {
        if (this.players.length === 1) return undefined;
        const hands = this.fresh("hands");
        this.times *= 2;
        const value = this.below(2) === 0 && this.takes(1) ? "draw(deck)" : this.forks(2, "d2");
        const bids = this.below(2) === 0 ? this.fresh("bids") : undefined;
        const bid = bids && `${bids}[turn] = ${this.choose("sides[turn]", `${hands}[turn]`)}`;
        this.times /= 2;
        this.known.set(`${hands}[1]`, [RED]).set(`${hands}[2]`, [BLUE]);
        const dealt = `${hands} = [1, 1]\nfor turn in 1..2 {\nsecret ${hands}[turn] = ${value} seen by sides[turn]\n}`;
        if (bids) this.chosenInOpen(bids);
        return bid ? `${dealt}\n${bids} = [1, 1]\nfor turn in 1..2 {\n${bid}\n}` : dealt;
      },
      () => {
        const lines = [
          `roll = ${this.die()}`,
          "if roll == mark { return 3 }",
          `return ${this.among(["roll", "mark"])}`,
        ];
        return this.secret(`${this.rule("mark", ...lines)}(${this.read()})`);
      },
      () => {
        const shown = this.among(["reveal roll", `secret glimpse = roll == 1 seen by ${this.among(this.players)}`]);
        return this.secret(`${this.rule("", `secret roll = ${this.die()}`, shown, "return roll")}()`);
      },
      () => {
        if (!this.takes(2)) return undefined;
        const lines = ["card = draw(cup)", "if card > 1 { return card }", "return draw(cup)"];
        return this.secret(`${this.rule("cup", ...lines)}(deck)`);
      },
      () => {
        const [value, who] = [this.die(), this.among(this.players)];
        const rule = this.rule("", `secret roll = ${value} seen by ${who}`, "return roll");
        return `secret ${this.target([who])} = ${rule}()`;
      },
    ];
  }

  private choosing(): Form[] {
    const who = this.among(this.players);
    const open = (value: string): string => `${this.target(OPEN, true)} = ${value}`;
    const atOnce = (write: (a: string, b: string) => string): Form => {
      const others = this.players.filter((other) => other !== who);
      return () => (others.length > 0 ? write(who, this.among(others)) : undefined);
    };
    const pair = (a: string, b: string, knowers = [OPEN, OPEN]): string =>
      `${knowers.map((each) => this.target(each, true, false)).join(", ")} = ${a}, ${b}`;
    return [
      () => open(this.choose(who)),
      () => open(this.choose(who)),
      () => open(this.choose(who)),
      () => open(this.choose(who)),
      () => this.secret(this.choose(who), [who], true),
      () => this.secret(this.choose(who), [who], true),
      () => open(`${this.orderRule()}(${who}, ${this.read(who)})`),
      () =>
        this.secret(
          `${this.rule("who, own", `return ${this.choose("who", "own")}`)}(${who}, ${this.read(who)})`,
          [],
          true,
        ),
      () => {
        if (this.players.length === 1) return undefined;
        const [turn, hint] = [this.fresh("turn"), this.fresh("hint")];
        const lines = `${turn} = ${this.forks(2, "d2")}\nsecret ${hint} = ${this.read()} seen by sides[${turn}]`;
        return `${lines}\n${open(this.choose(`sides[${turn}]`, hint))}`;
      },
      atOnce((a, b) => pair(this.choose(a), this.choose(b))),
      atOnce((a, b) => pair(this.choose(a), this.choose(b))),
      atOnce((a, b) => `secret ${pair(this.choose(a), this.choose(b), [[a], [b]])}`),
      atOnce((a, b) => open(`1 + (${this.choose(a)} == ${this.choose(b)})`)),
      atOnce((a, b) => pair(`${this.orderRule()}(${a}, ${this.read(a)})`, this.choose(b))),
      atOnce((a, b) => {
        this.times *= 2;
        const rule = this.orderRule();
        this.times /= 2;
        return pair(`${rule}(${a}, ${this.read(a)})`, `${rule}(${b}, ${this.read(b)})`);
      }),
      atOnce(() => {
        const [orders, own] = [this.fresh("orders"), this.read(ALL)];
        this.times *= 2;
        const order = this.below(2) === 0 ? this.choose("side", own) : `${this.orderRule()}(side, ${own})`;
        this.times /= 2;
        this.chosenInOpen(orders);
        return `${orders} = [${order} for side in sides]`;
      }),
      atOnce((a, b) => {
        const [first, second] = [this.choose(a, "own"), this.choose(b, "own")];
        const lines = this.among([
          [`return ${first}, ${second}`],
          [`first = ${first}`, `second = ${second}`, "return first, second"],
          [`secret first = ${first}`, `second = ${second}`, "reveal first", "return first, second"],
        ]);
        const call = `${this.rule("own", ...lines)}(${this.read(ALL)})`;
        return `${this.target(OPEN, true, false)}, ${this.target(OPEN, true, false)} = ${call}`;
      }),
    ];
  }

  private showing(): Form[] {
    const name = this.secretName();
    if (name === undefined) return [() => undefined];
    const open = (value: string): string => `${this.target(OPEN)} = ${value}`;
    return [
      () => (this.known.set(name, OPEN), `reveal ${name}`),
      () => {
        this.known.set(name, OPEN);
        const other = this.secretName();
        if (other) this.known.set(other, OPEN);
        return `reveal ${name}${other ? `, ${other}` : ""}`;
      },
      () => open(`1 + reveal(${name} ${this.among(["==", ">"])} ${this.read()})`),
      () => open(`reveal(${this.forks(2, `if flip(2/3) then ${name} else 1`)})`),
      () => this.secret(this.forks(2, `if flip(2/3) then ${name} else ${name} mod 3 + 1`)),
      () => {
        const other = this.read();
        return this.secret(
          this.among([`max(${name}, ${other})`, `(${name} + ${other}) mod 3 + 1`]),
          this.knowersOf(name, other),
        );
      },
      () => `if ${this.test(ALL)} { reveal ${name} }`,
    ];
  }

  /** What is first set in a block is scored there and then forgotten. Afterwards a name is known only if it is so either way. */
  private block(depth: number): { text: string; hides: boolean } {
    const before = new Map(this.known);
    const lines = Array.from({ length: 1 + this.below(2) }, () => this.statement(depth + 1));
    const own = [...this.known].findLast(([name]) => !before.has(name));
    if (own?.[1].includes(ALL) && this.below(2) === 0) lines.push(`score += ${this.payoff(own[0], ALL)}`);
    else if (own) lines.push(`secret tally += ${this.payoff(own[0])}`);
    const after = new Map([...before].map(([name, knowers]) => [name, both(knowers, this.known.get(name)!)]));
    this.known = after;
    return {
      text: lines.join("\n"),
      hides: [...before].some(([name, { length }]) => after.get(name)!.length < length),
    };
  }

  private nesting(depth: number): Form[] {
    const who = this.among(this.players);
    const branch = (test: string): string =>
      `if ${test} {\n${this.block(depth).text}\n}${this.below(3) === 0 ? ` else {\n${this.block(depth).text}\n}` : ""}`;
    const loop: Form = () => {
      if (this.paths * 12 > this.mostPaths) return undefined;
      this.times *= 2;
      const { text, hides } = this.block(depth);
      this.times /= 2;
      // A second turn might read what the first has hidden.
      if (hides) return `if true {\n${text}\n}`;
      const round = this.fresh("round");
      return this.among([
        `repeat 2 {\n${text}\n}`,
        `for ${round} in 1..2 {\n${text}\nif ${this.test(ALL)} { break }\n}`,
        `${round} = 0\nwhile ${round} < 2 {\n${text}\n${round} += 1\n}`,
        `repeat 2 {\n${text}\nif reveal(${this.test()}) { break }\n}`,
      ]);
    };
    return [
      () => branch(this.test(ALL)),
      () => branch(`reveal(${this.test()})`),
      () => branch(`${this.choose(who)} == 1`),
      () => (this.players.length > 1 ? branch(`${this.choose(RED)} == ${this.choose(BLUE)}`) : undefined),
      loop,
      loop,
    ];
  }

  private statement(depth: number): string {
    const plain: Form[] = [
      () => `${this.target(OPEN)} = ${this.die()}`,
      () => (this.takes(1) ? `${this.target(OPEN)} = draw(deck)` : undefined),
      () => `score += ${this.payoff(this.read(ALL), ALL)}`,
      () => `secret tally += ${this.payoff()}`,
    ];
    const nesting = () => (depth < 2 - this.below(2) ? this.nesting(depth) : plain);
    const [hiding, choosing, showing] = [() => this.hiding(), () => this.choosing(), () => this.showing()];
    const sorts = [hiding, choosing, choosing, choosing, showing, showing, nesting, nesting, () => plain];
    return this.form(sorts.map((sort) => () => this.among(sort())()));
  }
}

/** Its goal is named `goal`, and the figure `average` is that goal's mean. Some games have well over `paths` paths. */
export function secretGameFor(seed: string, paths = 120): string {
  const stream = Stream.seeded(seed);
  return new Writer((limit) => stream.below(limit), paths).game();
}
