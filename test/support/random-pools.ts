// Programs that roll or draw some lists and read them, in the ways that the exact engine rewrites and in others near those.
import type { Block, Dice, Expression, LittleProgram, Rule, Statement } from "./little-tree.js";
import { binary, builtin, choice, COMPARISONS, list, literal, named, RandomExpressions } from "./random-expressions.js";
import { set } from "./random-statements.js";

const die = (sides: Expression | number, count = 1): Dice => ({
  is: "dice",
  count: literal(count),
  die: typeof sides === "number" ? literal(sides) : sides,
});
const range = (from: number, to: Expression | number): Expression =>
  binary(literal(from), "..", typeof to === "number" ? literal(to) : to);
const add = (name: string, value: Expression): Statement => ({ is: "change", name, path: [], operator: "+=", value });
const when = (test: Expression, yes: Block, no: Block = []): Statement => ({ is: "if", test, yes, no });
const at = (of: Expression, index: Expression): Expression => ({ is: "index", of, index });

class RandomPools extends RandomExpressions {
  private readonly body: Statement[] = [];
  private readonly rules: Rule[] = [];
  private readonly lists: string[] = [];
  /** Numbers that were rolled or read earlier. */
  private readonly numbers: string[] = [];
  private deck?: string;
  /** The test of the last branch that changed a list. */
  private branched?: Expression;

  program(): LittleProgram {
    if (this.oneIn(3)) this.number(die(2));
    if (this.oneIn(10)) return this.ended(this.wideDie());
    if (this.oneIn(12)) return this.ended([this.opposed()]);
    this.several(1, 2, () => this.source());
    this.several(0, 2, () => this.oneIn(2) && this.derived());
    const read = this.several(1, 3, () => (this.oneIn(3) ? this.loop() : this.number(this.reckoning())));
    return this.ended(this.oneIn(12) ? [...read, builtin("sorted", this.someList())] : read);
  }

  private ended(values: Expression[]): LittleProgram {
    const plain = values.every((value) => value.is === "name");
    const results = plain && this.oneIn(2) ? [list(values)] : values;
    const outputs = results.map((value): Statement => ({ is: "output", name: this.fresh(), value }));
    return { callables: this.rules, body: [...this.body, ...outputs] };
  }

  private number(value: Expression): Expression {
    const name = this.fresh();
    this.body.push(set(name, value));
    this.numbers.push(name);
    return named(name);
  }

  private someNumber(low = 0, high = 3): Expression {
    return this.numbers.length > 0 && this.oneIn(4)
      ? named(this.among(...this.numbers))
      : literal(low + this.below(high - low + 1));
  }

  private someList(): Expression {
    return named(this.oneIn(2) ? this.lists.at(-1)! : this.among(...this.lists));
  }

  private keepList(value: Expression): void {
    const name = this.lists.length > 0 && this.oneIn(5) ? this.among(...this.lists) : this.fresh();
    this.body.push(set(name, value));
    this.lists.push(name);
  }

  private someDice(most: number): Dice {
    const faces = this.among<() => Dice["die"]>(
      () => literal(3),
      () => literal(this.among(2, 4)),
      () => list(this.several(2, 4, () => literal(this.below(6) - 1))),
      () =>
        this.oneIn(2)
          ? "F"
          : this.oneIn(2)
            ? literal(3)
            : list([literal(1), binary(literal(3), "/", literal(2)), literal(2)]),
    )();
    const test = this.among("==", "<=", ">", ">=");
    return {
      is: "dice",
      count: this.oneIn(8) ? this.someNumber(0, most) : literal(this.oneIn(4) ? 1 + this.below(most) : most),
      die: faces,
      reroll: this.oneIn(10) ? { how: "ro", test, target: literal(1) } : undefined,
      adds: this.oneIn(6) ? { test: this.oneIn(2) ? test : undefined, target: this.someNumber(1, 3) } : undefined,
      floor: this.oneIn(10) ? this.someNumber(1, 2) : undefined,
      keep: this.oneIn(4) ? { how: this.among("kh", "kl", "dh", "dl"), count: this.someNumber(1, 2) } : undefined,
    };
  }

  /** One item of a list, which may go by a loop's name. */
  private item(by: Expression): Expression {
    return this.among<() => Expression>(
      () => die(3),
      () => die(builtin("clamp", builtin("floor", by), literal(2), literal(3))),
      () => binary(die(2), "+", this.oneIn(2) ? by : this.someNumber()),
      () => choice(binary(by, "==", literal(2)), by, die(3)),
      () => (this.oneIn(2) ? die(2, 2) : builtin("max", { is: "pool", dice: die(2, 2) })),
    )();
  }

  private source(): void {
    const [name, turn, most] = [this.fresh(), this.fresh(), this.lists.length > 0 ? 2 : 3];
    const hand = (): Expression => {
      if (!this.deck)
        this.body.push(set((this.deck = this.fresh()), builtin("bag", list([1, 2, 2, 3, 4, 6].map(literal)))));
      return { is: "draw", bag: this.deck, count: this.oneIn(8) ? this.someNumber() : literal(most) };
    };
    const each = (item: Expression, of: Expression, filter?: Expression): Expression => ({
      is: "each",
      item,
      clauses: [{ name: turn, list: of, filter }],
    });
    this.among(
      () => this.keepList({ is: "pool", dice: this.someDice(most) }),
      () => this.keepList({ is: "pool", dice: this.someDice(most) }),
      () => this.keepList({ is: "pool", dice: die(3, most + this.below(2)) }),
      () => this.keepList({ is: "mixed pool", dice: [this.someDice(most - 1), this.someDice(1)] }),
      () =>
        this.keepList(
          choice(
            binary(die(2), "==", literal(1)),
            { is: "pool", dice: this.someDice(2) },
            { is: "pool", dice: die(2, most) },
          ),
        ),
      () => this.keepList(hand()),
      () => this.several(2, 2, () => this.keepList(hand())),
      () => this.keepList(each(this.mapping(named(turn)), hand())),
      () => this.keepList(list(this.several(3, 3, () => this.item(this.someNumber())))),
      () => {
        const filter = this.oneIn(4) ? binary(die(2), "==", literal(1)) : undefined;
        this.keepList(each(this.item(named(turn)), range(1, this.oneIn(6) ? this.someNumber() : most), filter));
      },
      () => {
        // Its turns may hang on each other, through the last item.
        const item = this.item(this.oneIn(2) ? named(turn) : this.someNumber());
        const body = [set(turn, item), add(name, list([named(turn)]))];
        this.body.push(set(name, list([])), set(turn, literal(1)), { is: "repeat", times: literal(most), body });
        this.lists.push(name);
      },
    )();
  }

  private mapping(item: Expression): Expression {
    return this.among(
      binary(item, "+", this.someNumber()),
      builtin("ceil", binary(item, "/", literal(2))),
      choice(binary(item, "==", literal(1)), literal(4), item),
      binary(literal(4), "-", item),
    );
  }

  private other(): Expression {
    const fixed = list(this.several(1, 3, () => this.someNumber(1, 3)));
    return this.oneIn(4) ? (this.oneIn(2) ? fixed : builtin("sorted", fixed)) : named(this.among(...this.lists));
  }

  private derived(): void {
    const [of, name] = [this.someList(), this.fresh()];
    const filter = this.oneIn(2) ? binary(named(name), this.among(...COMPARISONS), this.someNumber()) : undefined;
    const changed = (item: Expression, through = of): Expression => ({
      is: "each",
      item,
      clauses: [{ name, list: through, filter }],
    });
    this.among(
      () => this.keepList(builtin("sorted", of)),
      () => this.keepList(builtin("sorted", of)),
      () => this.keepList(binary(of, "+", this.other())),
      () => this.keepList(this.oneIn(4) ? builtin("without", this.other(), of) : builtin("without", of, this.other())),
      () => this.keepList(builtin("sets", of)),
      () => this.keepList(changed(this.mapping(named(name)))),
      () => this.keepList(changed(choice(binary(named(name), "==", literal(1)), die(2), named(name)))),
      () => this.keepList(changed({ is: "count", of, test: "==", target: named(name) }, range(1, 3))),
      () => this.keepList({ is: "slice", of, from: literal(1), to: literal(2) }),
      () => {
        const pushed = changed(
          choice(binary(at(of, named(name)), "==", literal(1)), literal(1), die(2)),
          range(1, builtin("len", of)),
        );
        const anew = this.oneIn(2) ? pushed : ({ is: "pool", dice: die(2, 2) } as const);
        const test = binary(this.reading(), ">", literal(1));
        this.branched = this.oneIn(3) ? test : binary(this.number(this.reading()), ">", literal(1));
        this.body.push(when(this.branched, [set((of as { name: string }).name, anew)]));
      },
    )();
  }

  private reading(): Expression {
    const [of, test] = [this.someList(), this.among(...COMPARISONS)];
    const guarded = (least: Expression, value: Expression): Expression =>
      this.oneIn(2) ? value : choice(binary(builtin("len", of), ">=", least), value, literal(0));
    const place = this.oneIn(5) ? builtin("len", of) : this.someNumber(1, 2);
    const ranked = this.oneIn(2) ? of : builtin("sorted", of);
    return this.among<() => Expression>(
      () => builtin(this.among("sum", "sum", "len"), of),
      () => ({ is: "count", of, test, target: this.someNumber() }),
      () => ({ is: "count", of, test: "in", target: list([literal(1), this.someNumber()]) }),
      () => binary(this.someNumber(), "in", of),
      () => guarded(literal(1), builtin(this.among("min", "max"), of)),
      () => guarded(place, at(ranked, place)),
      () => ({ is: "count", of: ranked, test, target: this.oneIn(2) ? this.other() : builtin("sorted", this.other()) }),
      () => ({ is: "count", of, test, target: this.extreme() }),
      () =>
        binary(
          ranked,
          this.among("==", "!="),
          this.oneIn(2) ? this.other() : list([3, 2, 1].slice(this.below(2)).map(literal)),
        ),
      () => builtin("longest_run", of),
      () => guarded(literal(1), builtin(this.among("max", "len"), builtin("sets", of))),
      () =>
        this.oneIn(2)
          ? { is: "successes", dice: this.someDice(2), test: ">=", target: 2 }
          : this.oneIn(2)
            ? { is: "times", dice: die(2), by: 10 }
            : this.someDice(2),
    )();
  }

  private extreme(): Expression {
    const of = this.someList();
    return this.oneIn(3) ? at(builtin("sorted", of), literal(2)) : builtin(this.among("max", "min"), of);
  }

  private reckoning(): Expression {
    return this.among<() => Expression>(
      () => this.reading(),
      () =>
        binary(this.reading(), this.among("+", "-"), binary(this.among(literal(1), literal(2)), "*", this.reading())),
      () => binary(binary(this.reading(), "+", this.someNumber()), "-", this.reading()),
      () => binary(this.reading(), this.among(...COMPARISONS), literal(this.below(3))),
      () => binary(literal(this.below(3)), this.among(...COMPARISONS), binary(this.reading(), "+", this.reading())),
      () => binary(this.ofOneFace(), this.among("+", "-", ">="), this.ofOneFace()),
      () => choice(this.branched ?? binary(this.someNumber(), ">", literal(1)), this.reading(), this.someNumber()),
    )();
  }

  private ofOneFace(): Expression {
    const target = this.oneIn(6) ? this.extreme() : this.someNumber(1, 3);
    const count: Expression = { is: "count", of: this.someList(), test: "==", target };
    return this.among(
      builtin("max", binary(literal(2), "-", count), literal(0)),
      builtin("min", count, this.someNumber(1, 2)),
      builtin("floor", binary(builtin("max", count, literal(1)), "/", literal(2))),
      binary(literal(2), "/", count),
      choice(binary(count, "==", literal(0)), literal(3), count),
    );
  }

  /** A loop through a list, its positions or its faces, by itself or within a rule, a branch or another loop. */
  private loop(): Expression {
    const [of, other, turn, total] = [this.someList(), this.someList(), this.fresh(), this.fresh()];
    const [x, sum, test] = [named(turn), named(total), this.among(...COMPARISONS)];
    const shorter = builtin("min", builtin("len", of), builtin("len", other));
    const [through, seen] = this.among<[Expression, Expression]>(
      [this.oneIn(2) ? of : builtin("sorted", of), x],
      [of, x],
      [of, this.oneIn(2) ? binary(x, "in", other) : { is: "count", of: other, test: "==", target: x }],
      [of, binary(at(other, builtin("clamp", binary(sum, "+", literal(1)), literal(1), literal(2))), test, x)],
      [of, binary(binary(x, test, this.extreme()), "*", literal(2))],
      [
        range(this.among(1, 1, 2), this.oneIn(2) ? 2 : builtin("len", of)),
        this.oneIn(2) ? at(of, x) : binary(at(of, x), "*", x),
      ],
      [range(1, this.oneIn(4) ? 2 : shorter), binary(at(of, x), test, at(other, x))],
      [
        this.among(range(1, 3), range(0, 5), list([4, 2, 1].map(literal))),
        this.oneIn(3) ? binary(x, "in", of) : { is: "count", of, test: this.oneIn(2) ? "==" : test, target: x },
      ],
      [
        range(1, 4),
        binary({ is: "count", of, test: "==", target: x }, "-", { is: "count", of: other, test: "==", target: x }),
      ],
    );
    const [inRule, high] = [this.oneIn(5), binary(seen, ">", literal(1))];
    const body = this.among<Block>(
      [add(total, seen)],
      [set(total, builtin("max", sum, seen))],
      [set(total, binary(binary(sum, "*", literal(2)), "+", seen))],
      [when(high, [add(total, inRule ? x : this.someNumber())], this.oneIn(2) ? [set(total, literal(0))] : [])],
      [
        when(high, [
          inRule ? { is: "return", values: [binary(sum, "+", x)] } : { is: this.among("break", "continue") },
        ]),
        add(total, literal(1)),
      ],
      [when(high, [add(total, die(2))])],
    );
    const loop: Statement = { is: "for", name: turn, list: through, body };
    if (inRule) {
      const [name, parameters] = [this.fresh(), [...new Set(this.lists)]];
      this.rules.push({
        is: "rule",
        name,
        parameters,
        body: [set(total, literal(0)), loop, { is: "return", values: [sum] }],
      });
      return this.number({ is: "call", name, args: parameters.map(named) });
    }
    const maybe = when(binary(this.someNumber(1, 2), "==", this.oneIn(2) ? die(2) : this.reading()), [loop]);
    this.body.push(
      set(total, this.someNumber()),
      this.among<Statement>(loop, loop, loop, maybe, { is: "repeat", times: literal(2), body: [loop] }),
    );
    this.numbers.push(total);
    return sum;
  }

  /** Two pools that are paired off, and read in no other way. */
  private opposed(): Expression {
    this.several(2, 2, () => this.keepList({ is: "pool", dice: this.someDice(2) }));
    return { is: "count", of: named(this.lists[0]!), test: this.among(...COMPARISONS), target: this.someList() };
  }

  /** A die or two of many sides, and what is asked of them. */
  private wideDie(): Expression[] {
    const mark = (): Expression => binary(this.someNumber(), "*", literal(35));
    const [marks, sides] = [[mark(), mark()], this.among(11, 12, 13, 101, 102)];
    const roll = this.number(die(sides));
    const other = sides < 100 ? this.number(die(11)) : this.someNumber();
    const moved = this.among(
      roll,
      binary(roll, this.among("+", "-"), other),
      binary(other, "-", roll),
      binary(literal(110), "-", roll),
      binary(roll, "/", literal(3)),
      binary(roll, "mod", literal(50)),
    );
    return this.several(1, 2, () =>
      this.among(
        binary(moved, this.among(...COMPARISONS), marks[0]!),
        binary(roll, this.among(...COMPARISONS), other),
        builtin("floor", binary(moved, "/", literal(25))),
        binary(roll, "in", binary(marks[0]!, "..", binary(marks[0]!, "+", literal(20)))),
        builtin("min", marks[1]!, moved),
      ),
    );
  }
}

export const poolsFrom = (tape: readonly number[]): LittleProgram => new RandomPools(tape).program();
