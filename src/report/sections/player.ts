import type { PlayerResult } from "../../result/players.js";
import type { Result } from "../../result/result.js";
import { capitalised, shortened } from "../../source/words.js";
import { aside, code, escaped, heading, html, paragraph, type ReportBlock } from "../blocks.js";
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

function choiceBlocks({ title, place, written, cards, remarks }: ChoiceView): ReportBlock[] {
  const source = written === undefined ? "" : `: ${code(shortened(valueText(written), 160))}`;
  return [
    heading(title, 3),
    html(`<p class="aside place">${escaped(capitalised(place))}${source}</p>`),
    ...cards.flatMap(cardBlocks),
    ...(remarks.length > 0 ? [paragraph(remarks.join(" "))] : []),
  ];
}

export function playerBlocks(name: string, player: PlayerResult, result: Result): ReportBlock[] {
  const { play, answer, terms, goals, knowledge, worth, trust, habits, choices } = playerView(name, player, result);
  return [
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
}
