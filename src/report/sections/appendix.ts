// The sections at the end of a report: the tables and sheets that were used, and how to repeat the run.
import type { InputDetails, PrintedSheet, PrintedTable, Result } from "../../result/result.js";
import { listed, plural } from "../../source/words.js";
import {
  escaped,
  heading,
  html,
  paragraph,
  resultCell,
  tableOf,
  writtenCell,
  type ReportBlock,
  type TableBlock,
} from "../blocks.js";
import { spaced } from "../text/formulas.js";
import { minused } from "../text/numbers.js";
import { cutText } from "../text/trials.js";
import { formulaText, joined, tableChanceTexts, titleOf, writtenText } from "../text/values.js";

/** A folded table is left off a printed page, and a handout needs its roster. */
const LONGEST_OPEN = 60;

/** Dice and sums of them are what a rulebook prints. What reads a name is put into words. */
function printedText(text: string, result: Result): string {
  const plain = /^["“][^"“”]*["”]$/.test(text) || !/[\p{L}_]{2}/u.test(text.replace(/\b\d*d\d\S*/gi, ""));
  return plain ? text : formulaText(text, result);
}

function printedTable(table: PrintedTable, result: Result): TableBlock {
  const { name, on, parameters, by, clamp, file, columns = ["Result"], rows } = table;
  // Chances stay out of the columns, so that the table can be pasted into a rulebook or read back as it is.
  const chances = tableChanceTexts(table).flatMap((text) => text?.replace(".0%", "%") ?? []);
  const note = joined(
    chances.length === rows.length && `Chances, from the top: ${listed(chances, "and", 24)}.`,
    by !== undefined && `The column is chosen by ${formulaText(by, result)}.`,
    clamp && "A roll off either end reads as the nearest row.",
    file !== undefined && `Read from ${file}.`,
  );
  const title = titleOf(name) + (parameters.length > 0 ? ` (${parameters.map(spaced).join(", ")})` : "");
  const cells = rows.map(({ rolls, results }) => [
    minused(rolls),
    ...results.map((text) => resultCell(printedText(text, result))),
  ]);
  return tableOf(`table ${name}`, title, [on.includes("_") ? formulaText(on, result) : on, ...columns], cells, {
    note,
    look: "rulebook",
    mostOpen: LONGEST_OPEN,
  });
}

function printedSheet({ name, file, headings, rows }: PrintedSheet): TableBlock {
  const cells = rows.map((row) => row.map(writtenCell));
  return tableOf(`sheet ${name}`, titleOf(name), headings, cells, {
    note: `Read from ${file}.`,
    mostOpen: LONGEST_OPEN,
  });
}

export function rulebookBlocks(result: Result): ReportBlock[] {
  const { tables, sheets } = result;
  const blocks = [...tables.map((table) => printedTable(table, result)), ...sheets.map(printedSheet)];
  const title = tables.length === 0 ? "The data" : blocks.length === 1 ? "The table" : "The tables";
  return blocks.length === 0 ? [] : [heading(title), ...blocks];
}

/** Double quotes are used where they will do, as they are the only kind that every shell reads. */
function shellWord(word: string): string {
  if (/^[\w.,:=+/%@-]+$/.test(word)) return word;
  return /["$`!\\]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

function subjectWords({ madeBy, outputs, sources, tableArguments }: Result): readonly string[] {
  return tableArguments ?? (madeBy === "dice" ? Object.keys(outputs) : [sources[0]?.name ?? "FILE"]);
}

export function repeatCommand(result: Result): string {
  const settings = [
    ...result.inputDetails.filter(({ changed }) => changed).map(({ name, text }) => `${name}=${text}`),
    ...Object.entries(result.otherFiles).map(([name, file]) => `${name}=${file}`),
  ];
  // Where set-ups had different numbers, no flag gives them all, and the same ones are chosen again without it.
  const cutAlike =
    result.trialsCut && result.trialsCut.fewest === result.trialsCut.most && result.questions.length === 0;
  const words = [
    ...subjectWords(result),
    ...settings.flatMap((setting) => ["--set", setting]),
    ...(result.engine === "both" ? [] : ["--engine", result.engine]),
    ...(result.engine === "exact" ? [] : ["--seed", result.seed]),
    ...(result.effort === undefined ? [] : ["--effort", String(result.effort)]),
    ...(result.trialsGiven || cutAlike ? ["--trials", String(result.trials)] : []),
  ];
  // Tables that were compared in the workbench have no file but the analysis that it wrote for them.
  const command = words[0]?.endsWith(".odds") ? "run" : result.madeBy;
  return `oddsmith ${command} ${words.map(shellWord).join(" ")}`;
}

function allowedText({ range, choices, percent }: InputDetails): string {
  if (range) return `${writtenText(range.from, percent)} to ${writtenText(range.to, percent)}`;
  return choices ? listed(choices, "or", 8) : "";
}

function trialsText(result: Result): string {
  const { engine, trials, trialsGiven, trialsCut, questions, seed } = result;
  if (engine === "exact") return "Worked out exactly, with no simulation.";
  const shared =
    questions.length > 0 && !trialsGiven ? " Each question shares out trials of its own among its cases." : "";
  const fewer = trialsCut ? ` ${cutText(result, trialsCut)}` : "";
  return `Simulated with ${plural(trials, "trial")} from seed ${seed}.${shared}${fewer}`;
}

export function repeatBlocks(result: Result): ReportBlock[] {
  const rows = result.inputDetails.map((input) => [
    titleOf(input.name, input),
    input.changed ? `${input.text} (changed)` : input.text,
    allowedText(input),
    input.name,
  ]);

  return [
    heading("To repeat this"),
    ...(rows.length > 0
      ? [
          tableOf("inputs", "Inputs", ["Input", "Value", "May be", "Name in the file"], rows, {
            look: "folded on screen",
          }),
        ]
      : []),
    paragraph(`${trialsText(result)} This command gives the same results again:`),
    html(`<pre>${escaped(repeatCommand(result))}</pre>`),
    ...result.sources.map(({ name, text }) =>
      html(`<details><summary>Source: ${escaped(name)}</summary><pre>${escaped(text)}</pre></details>`),
    ),
  ];
}
