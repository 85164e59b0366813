// A change to a copy either reaches the original or is refused.
import { describe, expect, test } from "vitest";
import { chancesIn, faultOf, run } from "../support/results.js";

const GAME = `
rule wound(unit) {
  unit.wounds -= 1
  return unit
}
rule kills(unit) {
  unit.wounds -= 1
  return unit.wounds <= 0
}
rule left_after_hit(unit) {
  unit.wounds -= 1
  return unit.wounds
}
rule first(units) { return units[1] }
force = [record(wounds: 2, gun: record(ammo: 3)), record(wounds: 1, gun: record(ammo: 5))]
knight = record(wounds: 2)
dead = 0
`;
const CLASH = "rule clash(a, b) { a.wounds -= 1; b.wounds -= 1; return a, b }";
const WOUNDS = "\noutput wounds = [unit.wounds for unit in force]";
const lines = (text: string) => text.replaceAll("; ", "\n");

describe("a change that would be lost", () => {
  test.each([
    ["v = force[d2]; v.wounds -= 1; if v.wounds == 0 { dead += 1 }", '"v", which is a copy from "force"'],
    ["rule pair(a) { return 1, a }; n, v = pair(force[1]); v.wounds -= n; dead += v.wounds", "force"],
    ...["a, b = b, a", "t = a; a = b; b = t", "b = if d2 == 1 then a else b"].map((swap) => [
      `rule order(a, b) { ${swap}; return a, b }; x, y = order(force[1], record(knight)); y.wounds -= 1; dead += y.wounds`,
      "force",
    ]),
    [`${CLASH}; force[1], v = clash(force[1], force[2]); dead += v.wounds`, "its own copy of force[2]"],
    [`${CLASH}; foes = [knight]; foes[1], v = clash(foes[1], force[2]); dead += v.wounds`, "its own copy of force[2]"],
    ["force[1], v = wound(force[1]), wound(force[2]); dead += v.wounds", "its own copy of force[2]"],
    ["foes = [knight]; foes[1], v = wound(foes[1]), wound(force[2]); dead += v.wounds", "its own copy of force[2]"],
    ["v = force[1]; v = wound(v); dead += v.wounds", "force"],
    ["v = wound(force[1]); dead += v.wounds", "force"],
    ["v = first(force); v.wounds -= 1; dead += v.wounds", "force"],
    ["v = if d2 == 1 then force[1] else force[2]; v.wounds -= 1; dead += v.wounds", "force"],
    ["a, b = force; a.wounds -= 1; dead += a.wounds + b.wounds", "force"],
    ["v = force[1]; v.wounds -= d2; if v.wounds > 0 { force[1] = v } else { dead += 1 }", "force"],
    ["v = force[1]; v.wounds -= 1; dead += v.wounds; force = [u for u in force if u.wounds > 0]", "force"],
    ["v = force[1]; v.wounds -= 1; dead += v.wounds; force[2].wounds = 0", "force"],
    ["alive = [u for u in force if u.wounds > 0]; alive[1].wounds -= 1; dead += len(alive)", "alive"],
    ["alive = [u for u in force if u.wounds > 0]; for u in alive { u.wounds -= 1 }; dead += len(alive)", "alive"],
    ["v = force[1]; gun = v.gun; gun.ammo -= 1; v.gun = gun; dead += v.gun.ammo", "force"],
    ["if kills(force[d2]) { dead += 1 }", '"kills" changes only its own copy'],
    ["for u in force { if kills(u) { dead += 1 } }", "force"],
    ["dead = count([kills(u) for u in force])", "force"],
    ["dead = count([kills(knight) for blow in 1..3])", "knight"],
    ["dead = kills(knight) + kills(knight)", "knight"],
    ["rule twice(u) { return kills(u) }; repeat 2 { dead += twice(knight) }", "knight"],
    ["for u in force { u = wound(u); dead += u.wounds }", "force"],
    ["for u in force { u = wound(u) }", "force"],
    ["grid = [[1, 2], [3, 4]]; row = grid[d2]; row[1] = 0; dead = sum(row) + sum(grid[1])", "grid"],
    ["hp = [2, 2]; for x in hp { x -= d2; if x == 0 { dead += 1 } }; dead += sum(hp)", "hp"],
    ["b = knight; b.wounds = 0", "never read again"],
  ])("%s", async (text, words) => {
    expect((await faultOf(GAME + lines(text) + WOUNDS)).message).toContain(words);
  });
});

describe("a change that is kept, or a copy that is meant", () => {
  test.each([
    ["v = force[1]; v.wounds -= 1; force[1] = v", "[1,1]"],
    ["v = force[1]; v.wounds -= 1; force[1].wounds = v.wounds", "[1,1]"],
    ["v = force[1]; v = wound(v); if v.wounds > 0 { force[1] = v } else { force = force[2..2] }", "[1,1]"],
    ["v = force[2]; v = wound(v); if v.wounds > 0 { force[2] = v } else { force = force[1..1] }", "[2]"],
    ["force[1] = wound(force[1])", "[1,1]"],
    ["force[1], force[2] = wound(force[2]), wound(force[1])", "[0,1]"],
    ["force[1], v = wound(force[1]), wound(force[2]); force[2] = v", "[1,0]"],
    ["force[1].wounds = left_after_hit(force[1])", "[1,1]"],
    ["force = [wound(u) for u in force]", "[1,0]"],
    ["rest = []; for u in force { u = wound(u); rest += [u] }; force = rest", "[1,0]"],
    ["v = force[1]; gun = v.gun; gun.ammo -= 1; v.gun = gun; v.wounds = gun.ammo * 2; force[1] = v", "[4,1]"],
    ["for u in force { gun = u.gun; gun.ammo -= 1; u.wounds = gun.ammo }", "[2,4]"],
    ["v = record(force[1]); v.wounds -= 1; dead += v.wounds", "[2,1]"],
    ["spare = force; spare[1].wounds = 0; dead += spare[1].wounds", "[2,1]"],
    ["hurt = wound(knight); dead = hurt.wounds + knight.wounds", "[2,1]"],
    ["dead = kills(record(force[1]))", "[2,1]"],
    ["dead = kills(knight)", "[2,1]"],
    [
      "rule add(b) { b[1] += 1; return 0 }; rule twice(c) { x = add(c) + add(c); return len(c) }; cup = bag(); dead = twice(cup) + len(cup)",
      "[2,1]",
    ],
    ["repeat 2 { foe = record(wounds: d2); dead += kills(foe) }", "[2,1]"],
    ["rule hit(us, at) { v = us[at]; v.wounds -= 1; us[at] = v; return us }; force = hit(force, 2)", "[2,0]"],
    [`${CLASH}; force[1], force[2] = clash(force[1], force[2])`, "[1,0]"],
    [`${CLASH}; x, y = clash(force[1], force[2]); force[1] = x; force[2] = y`, "[1,0]"],
    [`${CLASH}; force[1], y = clash(force[1], force[2]); force[2] = y`, "[1,0]"],
    [`${CLASH}; x, y = clash(force[1], force[2]); force = [x, y]`, "[1,0]"],
    [`${CLASH}; x, y = force; x, y = clash(x, y); force = [y, x]`, "[0,1]"],
    [`${CLASH}; knight, force[1] = clash(knight, force[1]); dead += knight.wounds`, "[1,1]"],
    ["rule hit(u) { u.wounds -= 1; return u, 1 }; v, harm = hit(force[1]); force[1].wounds -= harm", "[1,1]"],
    [
      "rule act(me, foes) { me.wounds -= 1; return me, [f for f in foes if f.wounds > 0] }; others = [knight]; " +
        "force[1], others = act(force[1], others); others[1], force = act(others[1], force); dead += len(others)",
      "[1,1]",
    ],
  ])("%s", async (text, wounds) => {
    expect(chancesIn(await run(GAME + lines(text) + WOUNDS))).toBe(wounds);
  });
});

describe("a loop whose body sets its own list", () => {
  test.each([
    ["xs = [1, 2, 3]; for x in xs { dead += x; xs[3] = 10 }", "13"],
    ["xs = [1, 2]; at = 0; for x in xs { at += 1; xs[at] = 0; dead += x }", "3"],
    ["for u in force { force[2].wounds = 7; dead += u.wounds }", "9"],
    ["for u in force { repeat 2 { dead += u.wounds; force[1].wounds += 10 } }", "16"],
    ["for u in force { dead += u.wounds; force[2] = wound(force[2]) }", "2"],
    ["for u in force { dead += u.wounds; if u.wounds == 2 { force = without(force, [u]) } }", "3"],
    ["before = force; for u in before { force[2].wounds = 0; dead += u.wounds }", "3"],
  ])("sees it as it stands: %s", async (text, total) => {
    expect(chancesIn(await run(`${GAME}${lines(text)}\noutput dead`))).toBe(total);
  });

  test.each([
    ["for u in force { dead += u.wounds; force = [wound(v) for v in force] }", "out of date"],
    ["for u in [v for v in force if v.wounds > 0] { dead += u.wounds; force[2].wounds = 0 }", "out of date"],
    ["foes = force; for u in force + foes { dead += u.wounds; foes[1].wounds = 0 }; dead += len(foes)", "out of date"],
    ["for u in force { force[d2] = wound(force[1]); dead += u.wounds }", "the old record or the new one"],
  ])("is refused where it cannot: %s", async (text, words) => {
    expect((await faultOf(`${GAME}${lines(text)}\noutput dead`)).message).toContain(words);
  });
});
