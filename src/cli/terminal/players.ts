import { shownText, type TableBlock } from "../../report/blocks.js";
import { playerView } from "../../report/players/view.js";
import type { PlayerResult } from "../../result/players.js";
import type { Result } from "../../result/result.js";
import { plural, printable } from "../../source/words.js";
import { bold, columns, dim } from "./console.js";

const MOST_ROWS = 20;

const indented = (text: string): string => `    ${printable(text)}`;

function tableLines({ title, headings, rows, note }: TableBlock): string[] {
  const rest = rows.length - MOST_ROWS;
  return [
    dim(indented(title)),
    ...columns([headings, ...rows.slice(0, MOST_ROWS).map((row) => row.map(shownText))]).map((line) => `    ${line}`),
    ...(rest > 0 ? [dim(indented(`  and ${plural(rest, "more row")}, in the report`))] : []),
    ...(note ? [dim(indented(note))] : []),
  ];
}

export function playerLines(name: string, player: PlayerResult, result: Result): string[] {
  const { play, answer, goals, knowledge, worth, trust, habits, choices } = playerView(name, player, result);
  return [
    `${bold(name)}  ${dim(play)}`,
    `  ${printable(answer)}`,
    ...goals.flatMap((block) => (block.kind === "table" && block.look !== "folded" ? tableLines(block) : [])),
    ...[knowledge, worth?.text, trust].flatMap((text) => (text ? `  ${printable(text)}` : [])),
    ...(habits ? tableLines(habits) : []),
    ...choices.flatMap(({ title, place, cards, remarks }) => [
      `  ${bold(title)}  ${dim(place)}`,
      ...cards.flatMap(({ use, sentences, tables, notes }) => [
        ...[...(use ? [`${use}:`] : []), ...sentences].map(indented),
        ...tables.filter(({ look }) => look !== "folded").flatMap(tableLines),
        ...notes.map((note) => dim(indented(note))),
      ]),
      ...remarks.map(indented),
    ]),
  ];
}
