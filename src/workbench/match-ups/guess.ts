// A first form for some sheets, from their headings.
import { fold } from "../../source/words.js";
import type { Grid } from "../sheets/grid.js";
import type { Amount, Cell, Form, Need, Role, Step, Tweak } from "./form.js";
import { blanksIn, numberColumns, textsOf, type Sheets } from "./sheets.js";

export const SEQUENCES = ["Hit", "Hit and save", "Hit, wound and save", "Opposed rolls"] as const;
export type Sequence = (typeof SEQUENCES)[number];

/** The usual headings for each part of an attack, likeliest first. */
const HEADINGS = {
  dice: "attacks|shots|attack dice|dice|a|atk|att|rof|rate of fire|burst|firepower|fp",
  hit: "to hit|hit|hits on|hit on|bs|skill|bs ws|ws bs|ws|accuracy|acc|quality|qua|q|shoot|melee|me|ra",
  wound: "to wound|wound on|wounds on",
  strength: "strength|s|str|power|pow",
  toughness: "toughness|t|tough|resilience",
  save: "save|sv|armour save|armor save|saves on|armour|armor|defence|defense|def|de",
  ward: "invulnerable|invulnerable save|invuln|invul|inv|ward|ward save",
  piercing: "ap|rend|penetration|pen|armour piercing|armor piercing|piercing|pierce|save modifier|save mod",
  damage: "damage|dmg|dam|d",
  wounds: "wounds|w|hp|hit points|health|hits|hull|structure",
  models: "models|model count|size|unit size|figures|stands|number|count|qty",
  cost: "cost|points|pts|price|pv",
  attack: "attack|attack bonus|combat|fight|melee|skill|bonus|ws",
  defence: "defence|defense|def|armour|armor|evasion|combat|fight|melee|skill|ws",
};
type Part = keyof typeof HEADINGS;

const plain = (heading: string): string =>
  fold(heading)
    .replace(/\(.*\)/, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

/** A heading that is the word outranks one that only ends in it, as "Melee attacks" does. */
function columnFor(sheets: Sheets, of: Role, part: Part): Cell | undefined {
  const [columns, words] = [numberColumns(sheets, of), HEADINGS[part].split("|")];
  const whole = words.flatMap((word) => columns.filter(({ column }) => plain(column) === word));
  const long = words.filter((word) => word.length > 3);
  return [...whole, ...long.flatMap((word) => columns.filter(({ column }) => plain(column).endsWith(` ${word}`)))][0];
}

/** How much more a sheet looks like attackers than targets. */
export function aggression(grid: Grid): number {
  const count = (parts: readonly Part[]): number =>
    parts.filter((part) => columnFor({ attacker: grid, target: grid }, "attacker", part)).length;
  return (
    count(["dice", "hit", "strength", "piercing", "damage", "attack"]) -
    count(["toughness", "save", "wounds", "defence"])
  );
}

export const ALWAYS = { when: null, unless: false };

export const NEW_TWEAKS: Readonly<Record<Tweak["is"], Tweak>> = {
  modifier: { ...ALWAYS, is: "modifier", sign: "+", amount: "1" },
  reroll: { ...ALWAYS, is: "reroll", what: "low", amount: "1" },
  natural: { ...ALWAYS, is: "natural", way: ">=", face: "6", effect: "succeeds", amount: "1" },
};

export function needOf(is: Need["is"], sheets: Sheets, by: Role): Need {
  const ours = columnFor(sheets, "attacker", "strength") ?? "4";
  const theirs = columnFor(sheets, "target", "toughness") ?? "4";
  if (is === "amount") return { is, amount: "4", blank: "fails" };
  if (is === "ratio") return { is, ours, theirs, needs: ["2", "3", "4", "5", "6"] };
  if (is === "difference") return { is, ours, theirs, needs: ["2", "2", "3", "4", "5", "6", "6"] };
  if (is === "opposed")
    return { is, theirs: (by === "attacker" && columnFor(sheets, "target", "defence")) || "0", ties: "fails" };
  const values = [1, 2, 3, 4, 5, 6];
  const rows = values.map((row) => [row, ...values.map((column) => Math.min(6, Math.max(2, 4 + column - row)))]);
  return { is, ours, theirs, cells: [["", ...values], ...rows].map((row) => row.map(String)) };
}

export const stepOf = (name: string, by: Role, need: Need, tweaks: Tweak[] = []): Step => ({
  name,
  by,
  die: "d6",
  way: ">=",
  need,
  tweaks,
});

/** A roll against a column, on the least die that its numbers fit. A percentage is rolled under. */
function against(name: string, by: Role, sheets: Sheets, cell: Cell | undefined, tweaks?: Tweak[]): Step {
  const automatic = cell && by === "attacker" && blanksIn(sheets, cell).some((text) => /^(?:n\/?a|auto)$/i.test(text));
  const step = stepOf(name, by, { is: "amount", amount: cell ?? "4", blank: automatic ? "succeeds" : "fails" }, tweaks);
  const most = Math.max(0, ...(cell ? textsOf(sheets, cell) : []).map((text) => parseInt(text, 10) || 0));
  const sides = [6, 10, 12, 20].find((each) => most <= each + 1) ?? 100;
  return { ...step, die: `d${sides}`, way: sides === 100 ? "<=" : ">=" };
}

function saveIn(sheets: Sheets): Step {
  const [piercing, ward] = [columnFor(sheets, "attacker", "piercing"), columnFor(sheets, "target", "ward")];
  // Some games write piercing as −2 and others as 2, and either way it makes the save harder.
  const signed = piercing && textsOf(sheets, piercing).some((text) => /^[-−–] ?\d/.test(text));
  const tweaks: Tweak[] = [];
  if (piercing) tweaks.push({ ...ALWAYS, is: "modifier", sign: signed ? "+" : "-", amount: piercing });
  if (ward) tweaks.push({ ...ALWAYS, is: "natural", way: ">=", face: ward, effect: "succeeds", amount: "1" });
  return against("Save", "target", sheets, columnFor(sheets, "target", "save"), tweaks);
}

export function stepsFor(sequence: Sequence, sheets: Sheets): Step[] {
  const ours = (part: Part): Cell | undefined => columnFor(sheets, "attacker", part);
  const hit = against("Hit", "attacker", sheets, ours("hit"));
  if (sequence === "Hit") return [hit];
  if (sequence === "Hit and save") return [hit, saveIn(sheets)];
  if (sequence === "Opposed rolls") {
    const bonus: Tweak = { ...ALWAYS, is: "modifier", sign: "+", amount: ours("attack") ?? "0" };
    return [stepOf("Hit", "attacker", needOf("opposed", sheets, "attacker"), [bonus])];
  }
  const wound = ours("wound")
    ? against("Wound", "attacker", sheets, ours("wound"))
    : stepOf("Wound", "attacker", needOf("ratio", sheets, "attacker"));
  return [hit, wound, saveIn(sheets)];
}

function likeliestSequence(sheets: Sheets): Sequence {
  const has = (of: Role, part: Part): Cell | undefined => columnFor(sheets, of, part);
  if (has("attacker", "wound") ?? (has("attacker", "strength") && has("target", "toughness")))
    return "Hit, wound and save";
  const [attack, defence] = [has("attacker", "attack"), has("target", "defence")];
  // A number to roll is written 4+, and a bonus is not.
  const areBonuses =
    attack && defence && ![attack, defence].some((cell) => /\d ?\+/.test(textsOf(sheets, cell).join()));
  const hit = has("attacker", "hit");
  if (areBonuses && (!hit || hit.column === attack.column)) return "Opposed rolls";
  return has("target", "save") ? "Hit and save" : "Hit";
}

export function guessed(files: Form["files"], sheets: Sheets): Form {
  const amount = (of: Role, part: Part): Amount => columnFor(sheets, of, part) ?? "1";
  return {
    files,
    dice: { shooters: amount("attacker", "models"), amount: amount("attacker", "dice"), tweaks: [] },
    steps: stepsFor(likeliestSequence(sheets), sheets),
    damage: {
      amount: amount("attacker", "damage"),
      least: "1",
      models: columnFor(sheets, "target", "models") ?? null,
      wounds: amount("target", "wounds"),
      spills: false,
      tweaks: [],
    },
    costs: {
      attacker: columnFor(sheets, "attacker", "cost") ?? null,
      target: columnFor(sheets, "target", "cost") ?? null,
    },
    shows: "damage",
    fight: false,
    guessed: true,
  };
}

export const EXAMPLE: Grid = {
  headings: ["Unit", "Cost", "Models", "Attacks", "To hit", "AP", "Damage", "Save", "Wounds", "Keywords"],
  rows: [
    ["Levy", "40", "8", "1", "5+", "0", "1", "6+", "1", ""],
    ["Spearmen", "60", "6", "1", "4+", "0", "1", "4+", "1", "Shield"],
    ["Knights", "90", "3", "2", "3+", "1", "1", "3+", "2", "Mounted, Charge 1"],
    ["Ogres", "100", "2", "3", "4+", "1", "D3", "5+", "4", "Large"],
  ],
};
