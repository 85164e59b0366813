// The programs that the hunt tries, one for each seed.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Stream } from "../../src/simulate/stream.js";
import { OddsError } from "../../src/source/fault.js";
import { sheetOf } from "../support/agreement.js";
import type { LittleProgram } from "../support/little-tree.js";
import { printProgram } from "../support/print-program.js";
import { gameFrom, skilledGameFrom } from "../support/random-games.js";
import { poolsFrom } from "../support/random-pools.js";
import { programFrom } from "../support/random-programs.js";
import { secretGameFor } from "../support/random-secrets.js";
import { mutated } from "./edits.js";
import type { Specimen } from "./examine.js";

const GENERATORS: readonly ((tape: readonly number[]) => LittleProgram)[] = [
  (tape) => programFrom(tape, false),
  (tape) => programFrom(tape, true),
  (tape) => programFrom(tape, true),
  (tape) => gameFrom(tape, false),
  (tape) => gameFrom(tape, true),
  (tape) => skilledGameFrom(tape, false),
  (tape) => skilledGameFrom(tape, true),
  poolsFrom,
];

/** Programs as people write them: the manual's examples, and the cases that name one file at most. */
function written(): Specimen[] {
  const under = (folder: string, ending: string): string[] =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(ending))
      .sort()
      .map((name) => join(folder, name));
  const examples = under("docs", ".md").flatMap((path) =>
    [...readFileSync(path, "utf8").matchAll(/```odds\n(.*?)```/gs)].map(([, text]) => ({ path, text: text! })),
  );
  const cases = under("test/cases", ".odds").map((path) => ({ path, text: readFileSync(path, "utf8") }));
  return [...examples, ...cases].flatMap(({ path, text }) => {
    const files = [...text.matchAll(/\b(?:from|use) "([^"#]*)/g)].map(([, name]) => name!);
    if (files.length > 1 || (files[0] && !(path.endsWith(".odds") && files[0].endsWith(".csv"))) || /^#!/m.test(text))
      return [];
    const plain = text
      .replace(/^#.*\n/gm, "")
      .replace(/^(?:sweep|find|fit|expect|luck|price|metagame|sensitivity) .*\n/gm, "");
    return [{ text: plain, sheet: files[0] ? readFileSync(join(dirname(path), files[0]), "utf8") : "" }];
  });
}

let corpus: Specimen[] | undefined;

export function specimenFor(seed: string): Specimen {
  const stream = Stream.seeded(seed);
  const below = (limit: number): number => stream.below(limit);
  const sort = below(GENERATORS.length + 2);
  const generate = GENERATORS[sort];
  const program = generate?.(Array.from({ length: 1200 }, () => below(2 ** 16)));
  corpus ??= written();
  const secrets = sort > GENERATORS.length ? { text: secretGameFor(seed, 30), sheet: "" } : undefined;
  const made = program ? { text: printProgram(program), sheet: sheetOf(program) } : secrets;
  const specimen = made ?? corpus[below(corpus.length)]!;
  if (made && below(3) > 0) return { ...specimen, valid: true };
  let { text } = specimen;
  try {
    for (let changes = 1 + below(2); changes > 0; changes--) text = mutated(text, below);
  } catch (error) {
    if (!(error instanceof OddsError)) throw error;
  }
  return { ...specimen, text };
}
