import { shippedAnalyses } from "../../node/shipped.js";
import type { Flags } from "../flags.js";
import { bold, columns, print, printJson } from "../terminal/console.js";

export function main(_: string[], flags: Flags): void {
  const all = shippedAnalyses().map(({ name, title, question, cookbook }) => ({ name, title, question, cookbook }));
  if (flags.json) return printJson(all);
  const rows = all.flatMap(({ name, title, question, cookbook }) => [
    { cookbook, cells: [name, title] },
    ...(question ? [{ cookbook, cells: ["", question] }] : []),
  ]);
  const lines = columns(rows.map(({ cells }) => cells));
  const shelf = (cookbook: boolean): string[] => lines.filter((_line, at) => rows[at]!.cookbook === cookbook);
  print([bold("Studies"), ...shelf(false), "", bold("Cookbook"), ...shelf(true), ""].join("\n"));
  print("Run one with oddsmith run NAME, or start from it with oddsmith new my-rule --from NAME.");
}
