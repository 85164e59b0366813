#!/usr/bin/env node
// Starts the command from the bytecode that the build made. Compiling it afresh takes longer than most short runs do.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";

type Command = (require: NodeJS.Require, url: string) => void;

function loaded(filename: string): Command {
  // Bytecode suits only the kind of Node that made it. Any other compiles the script as usual.
  const bytecode = `${filename}.${process.platform}-${process.arch}-${process.version}.bytecode`;
  const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
  return new Script(readFileSync(filename, "latin1"), { filename, cachedData }).runInThisContext() as Command;
}

loaded(join(import.meta.dirname, "command.js"))(createRequire(import.meta.url), import.meta.url);
