// What a practised player does at each choice, and where its habit goes wrong.
import type { ChoiceResult, HabitResult, PlayerResult } from "../../result/players.js";
import type { Result } from "../../result/result.js";
import { listed } from "../../source/words.js";
import { tableOf, valueCell, withInterval, type TableBlock } from "../blocks.js";
import { differenceText, numberText, shareText } from "../text/numbers.js";
import { joined } from "../text/values.js";
import { choiceSource, titleAmong, type ChoiceView } from "./cards.js";
import { compareValues } from "./positions.js";
import { optionsText, optionText } from "./sentences.js";
import { gapText, roughText } from "./skill.js";

/** Past this many, numbers are places or amounts, whose shares say little. */
const FEW_OPTIONS = 8;
const [MOST_IN_SENTENCE, LEAST_SWAP] = [4, 0.01];

const MIX_NOTE = "These shares are over all positions. The mix in any one position may differ from them.";

const roughly = (share: number): string => shareText(share, 0);

function habitText({ differs, loses, swaps }: HabitResult, player: PlayerResult): string {
  if (differs === 0) return "Practised play was never seen to differ from the habit.";
  const differ = `Practised play differs from the habit in about ${roughly(differs)} of these choices`;
  if (loses.high < 0) return `${differ}, and the habit does better here, by ${gapText(loses, player)}.`;
  if (loses.low <= 0)
    return `${differ}, but keeping to the habit here has no clear cost${loses.high > 0 ? `, though the margin allows up to ${roughText(loses.high, player)}` : ""}.`;
  const common = swaps
    .filter(({ share }) => share >= LEAST_SWAP)
    .map(
      ({ habit, practised, share }) => `${optionText(practised)} in place of ${optionText(habit)} (${roughly(share)})`,
    );
  return joined(
    `${differ}. Keeping to the habit here alone costs ${gapText(loses, player)}.`,
    common.length > 0 && `Practised play most often takes ${listed(common)}.`,
  );
}

function titleFor(choice: ChoiceResult, result: Result): string {
  const { sets } = choiceSource(choice, result);
  const values = choice.options.map(({ value }) => value).sort(compareValues);
  if (sets !== undefined) return `Choosing “${sets}”`;
  return `Choosing ${listed(values.map(optionText), "or", MOST_IN_SENTENCE)}`;
}

export function learntView(choice: ChoiceResult, name: string, player: PlayerResult, result: Result): ChoiceView {
  const { options, unused, habit, times = 0, line } = choice;
  const { place } = choiceSource(choice, result);
  const telling = options.length <= FEW_OPTIONS || options.every(({ value }) => typeof value === "string");
  const taken = (telling ? options : [])
    .map(({ value, times: own }) => ({ value, share: own / times }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share);
  const brief = taken.length <= MOST_IN_SENTENCE;
  const shares = taken.map(({ value, share }) => `${optionText(value)} (${roughly(share)})`);
  const rows = taken.map(({ value, share }) => [
    valueCell({ value }),
    { value: share, margin: Infinity, text: roughly(share) },
  ]);
  const table = tableOf(`${name} line ${line}`, "What practised play takes", ["Option", "Share of choices"], rows, {
    note: "An option that is seldom on offer is seldom taken, however good it is.",
    look: brief ? "folded" : "beside",
  });
  const often = numberText(Number(times.toPrecision(2)));
  const sentences = [
    `It comes up about ${often === "1" ? "once" : `${often} times`} in an average trial.`,
    brief && shares.length > 0 && `Practised play takes ${listed(shares, "or")}.`,
    unused.length > 0 &&
      `Never or hardly ever taken when on offer: ${optionsText(unused.toSorted(compareValues), "and")}.`,
  ];
  return {
    title: titleAmong(choice, player, (each) => titleFor(each, result)),
    place,
    cards: [
      {
        sentences: [joined(...sentences), ...(habit ? [habitText(habit, player)] : [])],
        tables: rows.length > 0 ? [table] : [],
        notes: player.practice?.mixes && rows.length > 1 ? [MIX_NOTE] : [],
      },
    ],
    remarks: [],
  };
}

/** The choices that have a habit, dearest first. One alone needs no table. */
export function habitTable(name: string, player: PlayerResult, result: Result): TableBlock | undefined {
  const tried = player.choices.flatMap((choice) => (choice.habit ? [{ choice, ...choice.habit }] : []));
  if (tried.length < 2) return undefined;
  const cell = (value: number): { value: number; text: string } => ({
    value,
    text: differenceText(Number(value.toPrecision(2)), player.shows === "chance", " pts").replace("+", ""),
  });
  const rows = tried
    .sort((a, b) => b.loses.value - a.loses.value)
    .map(({ choice, differs, loses: { value, low, high } }) => [
      titleAmong(choice, player, (each) => titleFor(each, result)),
      { value: differs, margin: Infinity, text: roughly(differs) },
      ...withInterval([value, low, high].map(cell)),
      low > 0 ? "The habit loses" : high < 0 ? "The habit is better" : "No clear cost",
    ]);
  const headings = ["Choice", "Differs", "Habit loses", "95% from", "95% to", "Verdict"];
  const note =
    "Each is the cost of keeping to the habit at that choice alone. Where intervals overlap, the order is not sure.";
  return tableOf(`${name} habits`, "Where the habit loses most", headings, rows, { note });
}
