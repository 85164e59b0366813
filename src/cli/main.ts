// The commands and their flags. Each command's code is loaded only when it is run, to keep start-up quick.
import { setFlagsFromString } from "node:v8";
import { Command, CommanderError, Option } from "commander";
import { printable } from "../source/words.js";
import type { Flags } from "./flags.js";
import { complain, guardProcess, STATUS } from "./status.js";

declare const ODDSMITH_VERSION: string;

// Under Node 20, a short run takes up to a third less time if V8 waits longer before it optimises a function.
// Node 24 has no such flag.
if (process.versions.v8.startsWith("11.")) setFlagsFromString("--interrupt-budget=400000");

const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const OPTIONS = [
  new Option("--set <name=value>", "set an input, or the file of a table or sheet; repeatable").argParser(repeatable),
  new Option("--trials <n>", "trials for each set-up, as 5e7, 50M or 1,000,000"),
  new Option("--seed <seed>", "the simulation's seed (default: 1)"),
  new Option("--threads <n>", "threads to use (default: all cores)"),
  new Option("--engine <engine>", "both, exact or simulate (default: both)"),
  new Option("--effort <n>", "multiply the work allowed for exact odds, best play and practice (default: 1)"),
  new Option("--out <folder>", "where reports go"),
  new Option("--no-report", "write no report"),
  new Option("--json", "print the result as JSON"),
  new Option("--open", "open the page in a browser"),
  new Option("--export <formats>", "write tables and charts as files: csv,md,svg,png"),
  new Option("--against <earlier>", "show what changed from another analysis, a folder of them or a --json result"),
  new Option("--watch", "run again when a file changes"),
  new Option("--die <roll>", "the roll, as 2d6, where the file does not name it"),
  new Option("--rolls <list>", "fix the dice and draws in order, as Red,Red,Blue"),
  new Option("--as <player>", "take a seat, and make that player's choices yourself"),
  new Option("--steps", "tell every step too, where the file has say lines or players"),
  new Option("--from <name>", "the shipped analysis to start from"),
  new Option("--port <n>", "the port to listen on (default: 6336, or the next free one)"),
  new Option("--interactive", "make the report one offline page with live inputs").conflicts("report"),
  new Option("--handout", "make the report for playtesters: no cross-check, command or source").conflicts(
    "interactive",
  ),
];

/** A file of commands/. One that gives no exit status has succeeded. */
type Loader = () => Promise<{ main(args: string[], flags: Flags): Promise<number | void> | void }>;

const ENGINES = ["trials", "seed", "threads", "engine", "effort"] as const;
const RUNNING = [...ENGINES, "out", "report", "open", "json", "export", "handout"] as const;

const program = new Command("oddsmith")
  .description("Exact odds and a checked simulation for tabletop rules.")
  .version(ODDSMITH_VERSION)
  .addHelpText("after", "\nTry: oddsmith dice 2d6 d12\n     oddsmith run jovian-wars")
  .configureOutput({ outputError: (text, write) => write(printable(text)) })
  .exitOverride();

function command(usage: string, about: string, flags: readonly (keyof Flags)[], load: Loader): Command {
  const added = program.command(usage).description(about);
  for (const name of flags) added.addOption(OPTIONS.find((option) => option.attributeName() === name)!);
  return added.action(async () => {
    process.exitCode = (await (await load()).main(added.args, added.opts<Flags>())) ?? STATUS.done;
  });
}

command(
  "run <analyses...>",
  "run files, folders or shipped analyses, and write their reports",
  ["set", ...RUNNING, "against", "watch", "interactive"],
  () => import("./commands/run.js"),
);
// An expression such as -1+d6 looks like an option.
command(
  "dice <expressions...>",
  "show dice side by side, as 2d6 d12",
  RUNNING,
  () => import("./commands/dice.js"),
).allowUnknownOption();
command(
  "table <files...>",
  "read, check and compare roll tables",
  ["die", ...RUNNING],
  () => import("./commands/table.js"),
);
command(
  "play <analysis>",
  "tell one trial roll by roll, or take a seat in it",
  ["set", "as", "seed", "rolls", "threads", "effort", "steps", "json"],
  () => import("./commands/play.js"),
);
command("check <analyses...>", "look for faults, running nothing", ["set"], () => import("./commands/check.js"));
command("list", "show the shipped analyses", ["json"], () => import("./commands/list.js"));
command("new <name>", "start a file of your own", ["from"], () => import("./commands/new.js"));
command(
  "serve [file-or-folder]",
  "edit analyses in a browser, with live odds",
  ["port", "open"],
  () => import("./commands/serve.js"),
);
command(
  "page",
  "write the whole workbench as one file, oddsmith.html",
  ["out", "open"],
  () => import("./commands/page.js"),
);

guardProcess();
if (process.argv.length <= 2) program.outputHelp();
else
  program.parseAsync().catch((error: unknown) => {
    process.exitCode =
      error instanceof CommanderError ? (error.exitCode === 0 ? STATUS.done : STATUS.fault) : complain(error);
  });
