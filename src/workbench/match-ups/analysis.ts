// The whole analysis that a form stands for: its sheets, its attack, and the questions about every pair.
import { listed } from "../../source/words.js";
import { quoted } from "../../tables/roll-tables/table-block.js";
import { isBlank } from "../sheets/grid.js";
import { AttackWriter, block, term } from "./attack.js";
import { isCell, type Amount, type Form } from "./form.js";
import { withHeadingsApart } from "./placing.js";
import { faultsIn, Sentences, spoken } from "./sentences.js";
import { missingColumns, textsOf, unusedKeywords, type Sheets } from "./sheets.js";

const ROUNDS = 12;
const MOST_LISTED = 40;

/** A designer's words in a note, where they must not be taken for Markdown or a figure's name. */
const asText = (text: string): string =>
  text
    .replace(/\{/g, "(")
    .replace(/\}/g, ")")
    .replace(/[\\`*_[\]<>|#]/g, "\\$&");
const note = (lines: readonly string[]): string => `note ${quoted(lines.join("\n"))}`;

/** What stands in the way of writing a form's rules, in the form's own words. */
export function troubleWith(form: Form, sheets: Sheets): string | undefined {
  const [missing] = missingColumns(form, sheets);
  if (missing) return `The ${missing.of}s have no column “${missing.column}” now. Pick another in its menu.`;
  for (const { headings } of [sheets.attacker, sheets.target]) {
    const twin = withHeadingsApart({ headings, rows: [] }).headings.findIndex(
      (heading, at) => heading !== headings[at],
    );
    if (twin >= 0) return `Two columns are both called “${headings[twin]!}”, or nearly so. Give each its own heading.`;
  }
  const charts = form.steps.flatMap(({ name, need }) => {
    const cells = need.is === "chart" ? need.cells.filter((row) => row.some(Boolean)) : [];
    const wrong = cells.flatMap((row, at) =>
      row.filter(
        (text, column) =>
          at + column > 0 && !(at * column > 0 ? /^(?:\d+\+?|[-–—]?)$/ : /^\d+(?: ?[-–] ?\d+|\+)?$/).test(text.trim()),
      ),
    );
    return wrong.length > 0
      ? `The chart for ${name} needs numbers, but has ${wrong[0] ? `“${wrong[0]}”` : "an empty heading"}.`
      : [];
  });
  const needsCosts = isFight(form) ? form.costs.attacker !== null : form.shows === "value";
  return [
    ...faultsIn(new Sentences(form, sheets).sections()),
    ...charts,
    needsCosts ? unpriced(form, sheets) : undefined,
  ][0];
}

/** Why nothing can be divided by the attacker's cost. */
function unpriced({ costs: { attacker } }: Form, sheets: Sheets): string | undefined {
  if (!attacker) return "Value for the points needs the attacker's cost. Pick its column.";
  const costs = textsOf(sheets, attacker);
  const free = sheets.attacker.rows.find((row, at) => !isBlank(row) && !/[1-9]/.test(costs[at]!));
  return free && `${free[0]!} has no cost under “${attacker.column}”. Give it one above 0.`;
}

export const isFight = ({ fight, files }: Form): boolean => fight && files.target === undefined;

function oneAttack(form: Form, sheets: Sheets, writer: AttackWriter, most: string | undefined): string[] {
  const { dice, damage, costs, shows } = form;
  const wounds = writer.amount(damage.wounds, 1);
  const cost = !unpriced(form, sheets) && writer.amount(costs.attacker!);
  const value = !cost
    ? []
    : costs.target
      ? `ask value = mean(100 * damage * ${writer.amount(costs.target)} / (${most ?? wounds} * ${cost})) "Points destroyed, for each 100 spent"`
      : `ask value = mean(100 * damage / ${cost}) "Wounds taken off, for each 100 points"`;
  const figure = { damage: "average_damage", kills: "average_kills", value: "value" }[shows];
  return [
    `sweep ${figure} over attacker, target "Every attacker against every target"`,
    "",
    'note "## {attacker} against {target}"',
    `output damage = attack(attacker, target, ${writer.amount(dice.shooters, 1)}, 0) "Wounds taken off"`,
    `output kills = floor(damage / ${wounds}) "Models killed"`,
    'ask average_damage = mean(damage) "Wounds taken off, on average"',
    'ask average_kills = mean(kills) "Models killed, on average"',
    value,
  ].flat();
}

/** The prices to try. Each costs many whole fights, so they are an eighth apart, and none is low enough to field a horde. */
function pricesAround(present: readonly number[], step: number): number[] {
  const offered = new Set(present);
  for (let price = 0.6 * Math.min(...present); price < 1.5 * Math.max(...present); price *= 9 / 8)
    offered.add(step * Math.max(1, Math.round(price / step)));
  return [...offered].sort((a, b) => a - b);
}

/** Each side's `size` is in rows of the sheet. */
function fight(form: Form, sheets: Sheets, writer: AttackWriter): string[] {
  const { dice, damage, costs } = form;
  const of = (amount: Amount | null, who: string): string => term(writer.amount(amount ?? "1", 1, who));
  const whole = (who: string): string =>
    [damage.models, damage.wounds].flatMap((each) => (each && each !== "1" ? of(each, who) : [])).join(" * ") || "1";
  const standing = `ceil((size * ${whole("unit")} - lost) / ${of(damage.wounds, "unit")})`;
  const sameColumn = isCell(dice.shooters) && isCell(damage.models) && dice.shooters.column === damage.models.column;
  const shooters = sameColumn
    ? standing
    : `ceil(${standing} * ${of(dice.shooters, "unit")} / ${of(damage.models, "unit")})`;
  const prices = costs.attacker
    ? textsOf(sheets, costs.attacker)
        .map((text) => Number(/\d+(?:\.\d+)?/.exec(text)?.[0] ?? 0))
        .filter((price) => price > 0)
    : [];
  const dearest = Math.ceil(Math.max(1, ...prices));
  const step = dearest >= 50 && prices.every((price) => price % 5 === 0) ? 5 : 1;
  const cost = costs.attacker && of(costs.attacker, "unit");
  return [
    note([
      `Both sides strike at once, with the models that they have left, until one is destroyed. If both are, or neither is after ${ROUNDS} rounds, a coin decides.`,
      cost
        ? "Each side spends the same points, and spare points buy a chance of one more unit, in proportion."
        : "Each side has one unit.",
    ]),
    'sweep wins over attacker, target "Every unit against every other"',
    ...(cost
      ? [
          `price ${writer.amount(costs.attacker!, 0, "units")} in [${pricesAround(prices, step).join(", ")}] for wins over attacker, target "Fair prices"`,
        ]
      : []),
    "",
    ...(cost
      ? [
          `input points = ${dearest} in ${dearest}..${4 * dearest} step ${step} "Points a side"`,
          `rule raised(unit) { return floor(points / ${cost}) + flip(points / ${cost} - floor(points / ${cost})) }`,
        ]
      : []),
    `rule shooters(unit, size, lost) { return ${shooters} }`,
    `our_size, their_size = ${cost ? "raised(attacker), raised(target)" : "1, 1"}`,
    "our_losses, their_losses = 0, 0",
    ...block(`repeat ${ROUNDS}`, [
      "ours, theirs = shooters(attacker, our_size, our_losses), shooters(target, their_size, their_losses)",
      "if ours == 0 or theirs == 0 { break }",
      `their_losses = min(attack(attacker, target, ours, their_losses), their_size * ${whole("target")})`,
      `our_losses = min(attack(target, attacker, theirs, our_losses), our_size * ${whole("attacker")})`,
    ]),
    "ours, theirs = shooters(attacker, our_size, our_losses), shooters(target, their_size, their_losses)",
    'note "## {attacker} against {target}"',
    'output our_losses "Wounds that the attacker loses"',
    'output their_losses "Wounds that the target loses"',
    'ask wins = chance(if (ours > 0) == (theirs > 0) then flip(50%) else ours > 0) "The attacker wins"',
  ];
}

/** The form must have no `troubleWith` it. */
export function rulesOf(form: Form, sheets: Sheets): string {
  const { files, damage } = form;
  const writer = new AttackWriter(form, sheets);
  const [attackers, targets] = files.target ? ["attackers", "targets"] : ["units", "units"];
  const most =
    damage.models === null || isFight(form)
      ? undefined
      : `${writer.amount(damage.models, 1)} * ${writer.amount(damage.wounds, 1)}`;
  const attack = writer.rule(most);
  const questions = isFight(form) ? fight(form, sheets, writer) : oneAttack(form, sheets, writer, most);
  const told = new Sentences(form, sheets).sections().map(({ title, sentence, tweaked, step }) => {
    const chart = step?.need.is === "chart" ? ["", "The chart is in the rules."] : [];
    return `1. **${asText(title)}.** ${asText([sentence, ...tweaked].map(spoken).join(" "))}${chart.join(" ")}`;
  });
  const unused = unusedKeywords(form, sheets, true);
  return [
    `title ${isFight(form) ? '"Fights to the finish"' : '"Match-ups"'}`,
    "",
    `data ${attackers} from ${quoted(files.attacker)}`,
    ...(files.target ? [`data ${targets} from ${quoted(files.target)}`] : []),
    `input attacker = ${attackers}[1] in ${attackers} "Attacker"`,
    `input target = ${targets}[${files.target || sheets.target.rows.length < 2 ? 1 : 2}] in ${targets} "Target"`,
    ...writer.inputs,
    "",
    ...(writer.tables.length > 0 ? [...writer.tables, ""] : []),
    ...attack,
    "",
    ...questions,
    "",
    note([
      "## How an attack is made",
      ...told,
      "",
      "Keywords that are not named above have no effect" +
        (unused.length > 0 ? `: ${asText(listed(unused, "and", MOST_LISTED))}.` : "."),
    ]),
    "",
  ].join("\n");
}
