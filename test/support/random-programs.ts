// Small valid programs for fast-check. Every loop is bounded, so that their paths can be listed.
import fc from "fast-check";
import type { Block, Expression, LittleProgram, Rule, Statement, Table } from "./little-tree.js";
import { binary, literal, named, RandomExpressions, type Sort } from "./random-expressions.js";

interface Place {
  readonly depth: number;
  readonly inLoop: boolean;
  /** What the rule being written returns. */
  readonly gives?: readonly Sort[];
}

const RESULTS: readonly Sort[] = ["whole", "whole", "whole", "list", "test", "number", "token", "tokens"];
const set = (name: string, value: Expression): Statement => ({ is: "set", names: [name], values: [value] });

class RandomProgram extends RandomExpressions {
  program(): LittleProgram {
    const callables = this.several(0, 2, () => (this.oneIn(3) ? this.table() : this.rule()));
    const body = [
      // A label that is only ever tested is refused as a misspelling.
      set("labels", { is: "list", items: ["A", "B", "C"].map(literal) }),
      this.opening(),
      ...this.several(0, 2, () => this.declaration()),
      ...this.several(0, 4, () =>
        this.oneIn(8) ? [this.output()] : this.statement({ depth: 2, inLoop: false }),
      ).flat(),
      ...this.several(1, 3, () => this.output()),
    ];
    // Some names go unrecorded, so that slicing has something to drop.
    const recorded = [...this.names].filter(([, sort]) => RESULTS.includes(sort) && this.oneIn(2));
    const outputs = recorded.map(([name]): Statement => ({ is: "output", name: this.fresh(), value: named(name) }));
    return { callables, body: [...body, ...outputs] };
  }

  /** A first roll, so that what follows is not all worked out before any trial. */
  private opening(): Statement {
    const dice = { is: "dice", count: literal(this.among(1, 2, 3)), die: literal(2) } as const;
    const pooled = this.oneIn(2);
    return set(this.target(pooled ? "list" : "whole"), pooled ? { is: "pool", dice } : dice);
  }

  private expression(sort: Sort): Expression {
    return this.make(sort, this.among(1, 1, 2, 2, 3));
  }

  private output(): Statement {
    const given = this.oneIn(5) ? this.make("test", 1) : undefined;
    const name = this.oneIn(2) ? undefined : this.nameOf(...RESULTS);
    const value = this.scoped([], () => {
      // A value is worked out only where its given holds, unless it draws from a bag.
      for (const [other, sort] of this.names)
        if (given && (sort === "deck" || sort === "chits")) this.names.delete(other);
      return name ? named(name) : this.expression(this.among(...RESULTS));
    });
    return { is: "output", name: this.fresh(), value, given };
  }

  /** A name to set: a new one, or one of that sort which is not among those taken. */
  private target(sort: Sort, taken: readonly string[] = []): string {
    const old = this.oneIn(2) ? this.nameOf(sort) : undefined;
    const name = old && !taken.includes(old) ? old : this.fresh();
    this.names.set(name, sort);
    return name;
  }

  private declaration(): Statement {
    const sort = this.among(...RESULTS, "list", "deck", "chits");
    const value = this.expression(sort);
    return set(this.target(sort), value);
  }

  private unpacking(): Statement {
    const rules = this.signatures.filter(({ gives }) => gives.length > 1);
    const rule = rules.length > 0 && !this.oneIn(3) ? this.among(...rules) : undefined;
    const listed = !rule && this.oneIn(8) ? this.nameOf("list") : undefined;
    const sorts: readonly Sort[] =
      rule?.gives ??
      (listed ? ["whole", "whole"] : this.several(2, 3, () => this.among("whole", "whole", "list", "deck")));
    const values = rule ? [this.call(rule, 1)] : listed ? [named(listed)] : sorts.map((sort) => this.make(sort, 1));
    return {
      is: "set",
      values,
      names: sorts.reduce<string[]>((taken, sort) => [...taken, this.target(sort, taken)], []),
    };
  }

  private change(): Statement {
    const name = this.nameOf("whole", "number", "list", "deck", "chits");
    if (!name) return this.declaration();
    const sort = this.names.get(name)!;
    if (sort === "whole" || sort === "number")
      return { is: "change", name, operator: this.among("+=", "-="), value: this.expression(sort) };
    if (sort === "list")
      return {
        is: "change",
        name,
        index: this.small(1, this.among(1, 2), 1),
        operator: this.among("=", "+=", "-="),
        value: this.expression("whole"),
      };
    return {
      is: "change",
      name,
      index: this.tokenOf(sort, 1),
      operator: this.among("+=", "=", "+=", "-="),
      value: this.small(0, 2, 1),
    };
  }

  private block(place: Place, names: [string, Sort][] = []): Block {
    return this.scoped(names, () =>
      this.several(1, 3, () => this.statement({ ...place, depth: place.depth - 1 })).flat(),
    );
  }

  private returning(gives: readonly Sort[]): Statement {
    return { is: "return", values: gives.map((sort) => this.expression(sort)) };
  }

  private leaving({ inLoop, gives }: Place): Statement {
    if (!inLoop && !gives) return this.change();
    const test = this.expression("test");
    return {
      is: "if",
      test,
      yes: [gives && (!inLoop || this.oneIn(2)) ? this.returning(gives) : { is: "break" }],
      no: [],
    };
  }

  /** A loop that runs on a test, with fuel that falls by at least one each turn. */
  private fuelled(place: Place): Statement[] {
    const [fuel, start] = [this.fresh(), this.small(1, 3, 1)];
    const burn: Statement = {
      is: "change",
      name: fuel,
      operator: "-=",
      value: this.oneIn(3) ? { is: "dice", count: literal(1), die: literal(2) } : literal(1),
    };
    const extra = this.oneIn(2) ? this.make("test", 1) : undefined;
    const body = [...this.block(place), burn];
    const [going, spent] = [binary(named(fuel), ">", literal(0)), binary(named(fuel), "<=", literal(0))];
    const loop: Statement = this.oneIn(2)
      ? { is: "until", body, test: extra ? binary(spent, "or", extra) : spent }
      : { is: "while", body, test: extra ? binary(going, "and", extra) : going };
    this.names.set(fuel, "whole");
    return [set(fuel, start), loop];
  }

  private statement(place: Place): Statement[] {
    const looping = { ...place, inLoop: true };
    const simple = [
      () => this.declaration(),
      () => this.change(),
      () => this.change(),
      () => this.unpacking(),
      () => this.leaving(place),
    ];
    const nested: (() => Statement | Statement[])[] = [
      () => ({
        is: "if",
        test: this.expression("test"),
        yes: this.block(place),
        no: this.oneIn(2) ? this.block(place) : [],
      }),
      () => ({ is: "repeat", times: this.small(1, 3, 1), body: this.block(looping) }),
      () => {
        const [name, sort] = [this.fresh(), this.among("list", "list", "tokens")];
        return {
          is: "for",
          name,
          list: this.make(sort, 1),
          body: this.block(looping, [[name, sort === "list" ? "whole" : "token"]]),
        };
      },
      () => this.fuelled(looping),
    ];
    return [this.among(...simple, ...(place.depth > 0 ? nested : []))()].flat();
  }

  private rule(): Rule {
    const takes = [
      ...this.several(0, 2, () => this.among<Sort>("whole", "whole", "list", "token")),
      ...(this.oneIn(2) ? [this.among<Sort>("deck", "chits")] : []),
    ];
    const gives = this.oneIn(3) ? this.several(2, 2, () => this.among(...RESULTS)) : [this.among(...RESULTS)];
    const [name, parameters] = [this.fresh(), takes.map(() => this.fresh())];
    const body = this.scoped(
      parameters.map((parameter, at) => [parameter, takes[at]!]),
      () => [
        ...this.several(0, 3, () => this.statement({ depth: 1, inLoop: false, gives })).flat(),
        this.returning(gives),
      ],
    );
    this.signatures.push({ name, takes, gives });
    return { is: "rule", name, parameters, body };
  }

  private table(): Table {
    const [name, modifier, sort] = [this.fresh(), this.fresh(), this.among(...RESULTS)];
    const table = this.scoped([[modifier, "whole"]], (): Table => {
      const die: Expression = { is: "dice", count: literal(1), die: literal(3) };
      const odds = this.oneIn(4) ? this.make("number", 1) : binary(this.small(1, 5, 1), "/", literal(2));
      const by = this.oneIn(3) ? { odds, shift: this.oneIn(2) ? this.make("whole", 1) : undefined } : undefined;
      const ends = this.among([1, 3], [0, 2, 3], [-1, 1, 2, 5]);
      const rows = ends.map((to, at) => ({
        from: (ends[at - 1] ?? to - 1) + 1,
        to,
        results: this.several(by ? 3 : 1, by ? 3 : 1, () => this.make(sort, this.among(0, 0, 1))),
      }));
      const on = this.among(die, binary(die, "+", named(modifier)), named(modifier));
      return { is: "table", name, parameters: [modifier], on, clamp: !this.oneIn(4), by, rows };
    });
    this.signatures.push({ name, takes: ["whole"], gives: [sort] });
    return table;
  }
}

export const programFrom = (tape: readonly number[]): LittleProgram => new RandomProgram(tape).program();

export const tapes: fc.Arbitrary<number[]> = fc.noBias(
  fc.array(fc.nat(2 ** 16), { minLength: 500, maxLength: 900, size: "max" }),
);
