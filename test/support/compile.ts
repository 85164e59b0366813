import { check } from "../../src/analysis/analyse.js";
import { makeSource } from "../../src/source/span.js";
import { parseFile } from "../../src/syntax/parse.js";
import { hostWith } from "./agreement.js";

/** The program that plays a rule and records its outputs. Any file that it names holds `sheet`. */
export async function compiled(source: string, sheet = "") {
  const { base, outputs } = await check(parseFile(makeSource("rule.odds", source)), hostWith(sheet), {});
  return base.compiler.trial(outputs);
}
