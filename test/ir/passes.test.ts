// Every pass leaves a sound program, and the odds are the reference's whether or not it runs.
import { expect, test, vi } from "vitest";
import { verify } from "../../src/ir/verify.js";
import { examined } from "../hunt/examine.js";
import { specimenFor } from "../hunt/specimens.js";
import { compiled } from "../support/compile.js";

const passes = vi.hoisted(() => ({ off: "", changed: new Set<string>() }));

vi.mock(import("../../src/ir/passes/pass.js"), async () => {
  const { verify } = await import("../../src/ir/verify.js");
  const { printProgram } = await import("../../src/ir/print.js");
  // A sweep sets the face, and how many of each list show it.
  const preset = ({ fused }) =>
    fused?.sweep ? [fused.sweep.face, ...fused.sweep.lists.map(({ shown }) => shown)] : [];
  return {
    runPasses: (program, all) =>
      all.reduce((before, { name, run }) => {
        const after = run(before);
        verify(after, preset);
        if (printProgram(after) !== printProgram(before)) passes.changed.add(name);
        return name === passes.off ? before : after;
      }, program),
  };
});

const PROGRAMS = process.env.ODDSMITH_LONG ? 1000 : 12;
const AIMING = `hp = [d2, 2, 2]
repeat 2 {
  up = [i for i in 1..3 if hp[i] > 0]
  hp[least(i in up by hp[i])] -= d2 - 1
}
output max([h * 2 for h in hp])`;
/** For each pass, a rule that it rewrites. */
const RULES = {
  "split records": "f = [record(hp: 2), record(hp: 3)]\nf[d2].hp -= 1\noutput f[1].hp",
  "split the rest": "f = record(gun: record(ammo: 2))\nif d2 == 1 { f.gun.ammo -= d2 }\noutput f.gun.ammo",
  copies: "rule more(xs) { return xs + [d2] }\na = [d2]\nrepeat 2 { a = more(a) }\noutput a",
  "dead steps": "a = d6\nb = a * 2\noutput a",
  decks: "deck = bag([record(n: 1), record(n: 2)])\noutput draw(deck).n + 2 * draw(deck).n",
  tuples: "ps = [[d2, 1], [0, d2]]\np = ps[d2]\noutput p[1] + p[2]",
  flags: AIMING,
  "running readings": AIMING,
  "value numbering": AIMING,
  "single copies": "a = d6\nb = a\noutput b + 1",
  "fold lists": "dice = pool(3d4)\noutput dice[1] + dice[2]",
  "range faces": "output d150 > 40",
  "merge alike": "deck = bag(1..6)\na = draw(deck)\nb = draw(deck)\noutput (a == 1) + (b == 1)",
  "hoist sums": "a = d4\nb = d4\nc = d4\noutput a + b + c",
  "update early": "t = 0\nu = 0\nrepeat 2 {\na = d2\nb = d3\nt = max(t, a)\nu = max(u, b)\n}\noutput t * u",
  "forget order": "xs = []\nrepeat d3 { xs += [d2] }\nwhile len(xs) < 3 { xs += [d2] }\noutput sorted(xs)",
};

test.each(Object.entries(RULES))("with %s turned off", { timeout: 3_600_000 }, async (name, text) => {
  for (const off of ["", name]) {
    passes.off = off;
    passes.changed.clear();
    expect(await examined({ text, sheet: "", valid: true }, "1")).toBe("enumerated");
    expect([...passes.changed]).toContain(name);
  }
  for (let at = 0; at < PROGRAMS; at++) {
    const specimen = specimenFor(`${name}/${at}`);
    expect((await examined(specimen, `${at}`)).fault, `${name}/${at}`).toBeUndefined();
  }
});

test.each([
  ["reads %0 before it is set", ({ steps }) => ({ steps: steps.slice(1) })],
  ["leaves a block that it is not in", ({ steps }) => ({ steps: [...steps, { do: "leave", label: 0 }] })],
  ["records a tally that it does not have", () => ({ tallies: [] })],
  ["keeps a list in", ({ slots }) => ({ slots: slots.map(() => "single") })],
  ["which it does not have", ({ slots }) => ({ slots: slots.slice(0, 1) })],
  ["has an unknown label", () => ({ labels: [] })],
])("the verifier finds a program that %s", async (words, spoil) => {
  const program = await compiled('a = d6\nxs = [a, "Miss"]\noutput xs');
  verify(program);
  expect(() => verify({ ...program, ...spoil(program) })).toThrow(words);
});
