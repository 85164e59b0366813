#!/usr/bin/env node
// Starts the command from the bytecode that the build made. Compiling it afresh takes longer than most short runs do.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";

const filename = join(import.meta.dirname, "command.js");
// Bytecode suits only the kind of Node that made it. Any other compiles the script as usual.
const bytecode = `${filename}.${process.platform}-${process.arch}-${process.version}.bytecode`;
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;

const command = new Script(readFileSync(filename, "latin1"), { filename, cachedData }).runInThisContext() as (
  require: NodeJS.Require,
  url: string,
) => void;
command(createRequire(import.meta.url), import.meta.url);
