import type { InputDetails, Result } from "../../analysis/result.js";
import { listed, plural } from "../../source/words.js";
import { type Block, heading, html, paragraph } from "../blocks.js";
import { writtenText } from "../captions.js";
import { escaped } from "../escape.js";

const shellWord = (word: string): string =>
  /^[\w.,:=+/%@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

function subjectWords({ madeBy, outputs, sources, tables, title }: Result): string[] {
  if (madeBy === "dice") return Object.keys(outputs);
  if (madeBy === "run") return [sources[0]?.name ?? "FILE"];
  // The title is the files as they were named, with any pick of a sheet. One of them may have "against" in its name.
  const files = title
    .match(/(?=\S).*?\.\w+.*?(?= against |$)/g)
    ?.map((file, at) => (at > 0 ? file.replace(/^against /, "") : file)) ?? [title];
  const [die, ...others] = new Set(tables.map(({ on }) => on));
  return [...files, ...(die !== undefined && others.length === 0 ? ["--die", die] : [])];
}

export function repeatCommand(result: Result): string {
  const settings = [
    ...result.inputDetails.filter(({ changed }) => changed).map(({ name, text }) => `${name}=${text}`),
    ...Object.entries(result.otherFiles).map(([name, file]) => `${name}=${file}`),
  ];
  const words = [
    ...subjectWords(result),
    ...settings.flatMap((setting) => ["--set", setting]),
    ...(result.engine === "both" ? [] : ["--engine", result.engine]),
    ...(result.engine === "exact" ? [] : ["--seed", result.seed]),
    ...(result.trialsGiven ? ["--trials", String(result.trials)] : []),
  ];
  return `oddsmith ${result.madeBy} ${words.map(shellWord).join(" ")}`;
}

function allowedText({ range, choices, percent }: InputDetails): string {
  if (range) return `${writtenText(range.from, percent)} to ${writtenText(range.to, percent)}`;
  return choices ? listed(choices, "or", 8) : "";
}

function trialsText({ engine, trials, trialsGiven, questions, seed }: Result): string {
  if (engine === "exact") return "Worked out exactly, with no simulation.";
  const shared =
    questions.length > 0 && !trialsGiven ? " Each question shares out trials of its own among its cases." : "";
  return `Simulated with ${plural(trials, "trial")} from seed ${seed}.${shared}`;
}

export function repeatBlocks(result: Result): Block[] {
  const rows = result.inputDetails.map((input) => [
    input.name,
    input.changed ? `${input.text} (changed)` : input.text,
    input.caption ?? "",
    allowedText(input),
  ]);
  const inputs: Block = {
    kind: "table",
    name: "inputs",
    title: "Inputs",
    headings: ["Input", "Value", "Meaning", "May be"],
    rows,
  };
  return [
    heading("To repeat this"),
    ...(rows.length > 0 ? [inputs] : []),
    paragraph(`${trialsText(result)} This command gives the same results again:`),
    html(`<pre>${escaped(repeatCommand(result))}</pre>`),
    ...result.sources.map(({ name, text }) =>
      html(`<details><summary>Source: ${escaped(name)}</summary><pre>${escaped(text)}</pre></details>`),
    ),
  ];
}
