import type { PlayerResult } from "../../result/players.js";
import type { Result } from "../../result/result.js";
import { capitalised } from "../../source/words.js";
import { aside, escaped, heading, html, paragraph, type ReportBlock, type ReportSection } from "../blocks.js";
import type { CardView, ChoiceView } from "../players/cards.js";
import { playerView } from "../players/view.js";
import { joined, valueText } from "../text/values.js";

function cardBlocks({ use, sentences, tables, notes }: CardView): ReportBlock[] {
  const lines = [...(use ? [`<b>${escaped(use)}</b>`] : []), ...sentences.map(escaped)];
  // An export has only the tables, and the last of them takes the sentences with it.
  return [
    html(`<div class="strategy">${lines.map((line) => `<p>${line}</p>`).join("")}</div>`),
    ...tables.map((table) =>
      table.look === "folded"
        ? { ...table, note: joined(...sentences.filter((text) => !table.note?.includes(text)), table.note) }
        : table,
    ),
    ...notes.map(aside),
  ];
}

const choiceBlocks = ({ title, cards, remarks }: ChoiceView): ReportBlock[] => [
  heading(title, 3),
  ...cards.flatMap(cardBlocks),
  ...(remarks.length > 0 ? [paragraph(remarks.join(" "))] : []),
];

export function playerSection(name: string, player: PlayerResult, result: Result): Omit<ReportSection, "id"> {
  const { play, answer, terms, goals, knowledge, worth, trust, habits, choices } = playerView(name, player, result);
  const blocks = [
    heading(`${capitalised(play)} for ${valueText(name)}`),
    paragraph(answer, "answer"),
    ...(terms ? [aside(terms)] : []),
    ...goals,
    ...(knowledge ? [heading("What it knows", 3), paragraph(knowledge)] : []),
    ...(worth ? [heading("What is the secret worth?", 3), paragraph(worth.text), worth.table] : []),
    ...(trust ? [heading("How far to trust it", 3), paragraph(trust)] : []),
    ...(habits ? [habits] : []),
    ...choices.flatMap(choiceBlocks),
  ];
  return { blocks, finding: choices.length > 0 ? answer : undefined };
}
