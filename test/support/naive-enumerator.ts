// Follows every path of a little program to its end, one at a time, with no merging, slicing or remembering.
import type { LittleProgram } from "./little-tree.js";
import { NaiveTrial, TooLong } from "./naive-trial.js";
import { Faulted, plain, Rational } from "./naive-values.js";

export interface Enumerated {
  /** For each output, the chance of each value (as JSON) among all trials. */
  readonly outputs: ReadonlyMap<string, ReadonlyMap<string, Rational>>;
  readonly faultChance: number;
}

/** Gives nothing for a program with too many paths. */
export function enumerateNaively(program: LittleProgram, mostPaths: number): Enumerated | undefined {
  const outputs = new Map(
    program.body.flatMap((line) => (line.is === "output" ? [[line.name, new Map<string, Rational>()] as const] : [])),
  );
  const waiting: (readonly number[])[] = [[]];
  let faultChance = 0;
  for (let paths = 0; waiting.length > 0; paths++) {
    if (paths + waiting.length > mostPaths) return undefined;
    const path = [...waiting.pop()!];
    let [depth, top, bottom] = [0, 1n, 1n];
    const trial = new NaiveTrial(program, (weights) => {
      if (depth === path.length) {
        for (let other = 1; other < weights.length; other++) waiting.push([...path, other]);
        path.push(0);
      }
      if (waiting.length > mostPaths) throw new TooLong();
      top *= weights[path[depth]!]!;
      bottom *= weights.reduce((a, b) => a + b);
      return path[depth++]!;
    });
    try {
      trial.block(program.body, new Map());
    } catch (error) {
      if (error instanceof TooLong) return undefined;
      if (!(error instanceof Faulted)) throw error;
      faultChance += new Rational(top, bottom).float;
    }
    for (const [name, value] of trial.recorded) {
      const [chances, key] = [outputs.get(name)!, JSON.stringify(plain(value))];
      chances.set(key, new Rational(top, bottom).plus(chances.get(key) ?? new Rational(0)));
    }
  }
  return { outputs, faultChance };
}
