import { spawn } from "node:child_process";
import { onTestFinished } from "vitest";
import { COMMAND } from "./command.js";

/** Starts the built workbench in a folder, until the test ends, and gives the address that it prints. */
export function serve(folder: string, args = ["--port", "0"]): Promise<string> {
  const child = spawn(process.execPath, [COMMAND, "serve", ...args], { cwd: folder });
  const ended = new Promise((done) => child.once("close", done));
  onTestFinished(async () => {
    child.kill();
    await ended;
  });
  let said = "";
  return new Promise((done, fail) => {
    child.stderr.on("data", (chunk) => (said += chunk));
    child.stdout.on("data", (chunk) => {
      const address = /(http:\S+)\n/.exec((said += chunk))?.[1];
      if (address) done(address);
    });
    void ended.then(() => fail(new Error(said)));
  });
}
