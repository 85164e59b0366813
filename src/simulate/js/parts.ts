// The JavaScript engine never optimises a very long function, which then runs several times slower. So a long program's
// larger steps become inner functions, which share only those variables that they must.
import { inputsOf } from "../../ir/liveness.js";
import type { Step } from "../../ir/program.js";
import { LOAD_STATE, RELOAD_STATE, SAVE_STATE } from "./write-random.js";

/** In characters. The engine's limit comes to about ten times this. */
const LONG = 8000;

export class Parts {
  private readonly parts: { readonly step: Step; readonly text: string }[] = [];

  /** The text to stand for a step that nothing leaves: its own, or a call if that is long. */
  standIn(step: Step, text: string): string {
    if (text.length < LONG) return text;
    return `${SAVE_STATE}\nsteps = part${this.parts.push({ step, text }) - 1}(steps);\n${RELOAD_STATE}`;
  }

  /** The functions, and those of some variables, by their slots, that are left for the `main` text to declare. */
  declared(main: string, variables: ReadonlyMap<string, number>): { functions: string[]; shared: string[] } {
    const shared = new Set(variables.keys());
    if (this.parts.length === 0) return { functions: [], shared: [...shared] };
    const named = [...this.parts.map(({ text }) => text), main].map((text) => new Set(text.match(/\w+/g)));
    const users = new Map<string, number>();
    for (const names of named) for (const name of names) users.set(name, (users.get(name) ?? 0) + 1);
    const functions = this.parts.map(({ step, text }, at) => {
      const inputs = inputsOf([step]);
      const isOwn = (name: string): boolean =>
        variables.has(name) && !inputs.has(variables.get(name)!) && users.get(name) === 1;
      const own = [...named[at]!].filter(isOwn);
      for (const name of own) shared.delete(name);
      const locals = own.map((name) => `let ${name} = 0;`).join(" ");
      return [`function part${at}(steps) {`, LOAD_STATE, locals, text, SAVE_STATE, "return steps;", "}"].join("\n");
    });
    return { functions, shared: [...shared] };
  }
}
