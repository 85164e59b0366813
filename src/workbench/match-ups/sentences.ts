// A form as sentences with menus and boxes in them. The screen draws these, and the report quotes them.
import {
  DIFFERENCES,
  isCell,
  RATIOS,
  type Amount,
  type Cell,
  type Effect,
  type Form,
  type Need,
  type Role,
  type Step,
  type Tweak,
  type When,
} from "./form.js";
import { needOf } from "./guess.js";
import { blanksIn, keywordsOf, numberColumns, ROLES, type Sheets } from "./sheets.js";

export interface Menu {
  readonly label: string;
  readonly options: readonly { readonly text: string; readonly pick: () => void }[];
  readonly picked: number;
  /** What it reads as in the sentence. */
  readonly said: string;
}

export interface Box {
  readonly label: string;
  readonly said: string;
  readonly type: (text: string) => void;
  /** What is wrong with it. */
  readonly fault?: string;
}

export type Part = string | Menu | Box;
export type Sentence = readonly Part[];

export interface Section {
  readonly title: string;
  readonly sentence: Sentence;
  /** The form's own list, and a sentence for each. */
  readonly tweaks: Tweak[];
  readonly tweaked: readonly Sentence[];
  readonly step?: Step;
}

type Option<T> = readonly [value: T, text: string, said?: string];

/** Sets `holder[key]` to the option that is picked. */
export function menu<T, K extends keyof T>(label: string, holder: T, key: K, options: readonly Option<T[K]>[]): Menu {
  const picked = options.findIndex(([value]) => JSON.stringify(value) === JSON.stringify(holder[key]));
  return {
    label,
    options: options.map(([value, text]) => ({ text, pick: () => void (holder[key] = value) })),
    picked,
    said: options[picked]?.[2] ?? options[picked]?.[1] ?? "",
  };
}

const WHOLE = /^[-+]?\d{1,6}\+?$/;
const NUMBER_OR_DICE = /^[-+]?\d{1,6}\+?$|^\d{0,3}d\d{1,4}(?: ?[-+] ?(?:\d{0,3}d)?\d{1,4})*$/i;

function box<T, K extends keyof T>(label: string, holder: T, key: K, pattern = NUMBER_OR_DICE): Box {
  const said = String(holder[key]);
  const wanted =
    pattern === WHOLE
      ? "a whole number"
      : pattern === NUMBER_OR_DICE
        ? "a number or dice, such as 3 or 2D6+1"
        : "a name";
  return {
    label,
    said,
    type: (text) => void (holder[key] = text.trim().replace("−", "-") as T[K]),
    fault: pattern.test(said) ? undefined : `${label} needs ${wanted}${said ? `, not “${said}”` : ""}.`,
  };
}

const cellText = ({ of, column, keyword }: Cell): string => `the ${of}'s ${keyword ? `${keyword} rating` : column}`;
const bearerText = ({ of, keyword }: Cell): string => `the ${of} has ${keyword!}`;

/** A cell that is no longer on offer stays in its menu, so that nothing changes unseen. */
const withPresent = (cells: readonly Cell[], present: Amount | When): Cell[] =>
  isCell(present) && !cells.some((cell) => JSON.stringify(cell) === JSON.stringify(present))
    ? [...cells, present]
    : [...cells];

const WAYS: readonly Option<Step["way"]>[] = [
  [">=", "at least"],
  ["<=", "at most"],
];
const OUTCOMES: readonly Option<"succeeds" | "fails">[] = [
  ["fails", "fails"],
  ["succeeds", "succeeds"],
];
const NEEDS: readonly Option<Need["is"]>[] = [
  ["amount", "a number or column:", ""],
  ["ratio", "a chart by ratio:", "what a chart gives"],
  ["difference", "a chart by difference:", "what a chart gives"],
  ["chart", "a chart of my own:", "what a chart gives"],
  ["opposed", "an opposed roll:", ""],
];
const EFFECTS: readonly Effect[] = [
  "succeeds",
  "fails",
  "scores more",
  "skips the next step",
  "skips every later step",
];

export class Sentences {
  private readonly amounts: readonly Cell[];
  private readonly keywords: readonly Cell[];

  constructor(
    private readonly form: Form,
    private readonly sheets: Sheets,
  ) {
    const keywords = ROLES.flatMap((of) => keywordsOf(sheets, of));
    this.keywords = keywords.map(({ cell }) => cell);
    this.amounts = [
      ...ROLES.flatMap((of) => numberColumns(sheets, of)),
      ...keywords.flatMap(({ cell, rated }) => (rated ? [cell] : [])),
    ];
  }

  sections(): Section[] {
    const { dice, steps, damage } = this.form;
    const section = (title: string, sentence: Sentence, tweaks: Tweak[], step?: Step): Section => ({
      title,
      sentence,
      tweaks,
      tweaked: tweaks.map((tweak) => this.tweak(tweak, step)),
      step,
    });
    const models = this.amount("Models in the target", damage, "models", "target", [[null, "unlimited"]]);
    const spills = menu("Spill-over", damage, "spills", [
      [false, "is lost"],
      [true, "spills over to the next"],
    ]);
    const floor = damage.tweaks.some(({ is }) => is === "modifier")
      ? ["Modifiers never take it below", box("Least damage", damage, "least", WHOLE), "."]
      : [];
    return [
      section(
        "Dice",
        [
          "The number of attacks is",
          ...this.amount("Attacks", dice, "amount"),
          "for each attacking model. The number of those is",
          ...this.amount("Models that attack", dice, "shooters", "attacker"),
          ".",
        ],
        dice.tweaks,
      ),
      ...steps.map((step) => section(step.name, this.step(step), step.tweaks, step)),
      section(
        "Damage",
        [
          "For each attack that gets through, the damage is",
          ...this.amount("Damage", damage, "amount"),
          ". The number of models in the target is",
          ...models,
          ", and the wounds of each are",
          ...this.amount("Wounds of each model", damage, "wounds", "target"),
          ". Damage that is left when a model dies",
          spills,
          ".",
          ...floor,
        ],
        damage.tweaks,
      ),
    ];
  }

  cost(of: Role): Menu {
    const { costs } = this.form;
    const columns = withPresent(numberColumns(this.sheets, of), costs[of]);
    return menu(`The ${of}'s cost`, costs, of, [
      [null, "nothing"],
      ...columns.map((cell) => [cell, cell.column] as const),
    ]);
  }

  /** A menu of columns, with a box beside it for a number that is typed. `only` keeps to one side's columns. */
  private amount<K extends string, T extends Record<K, Amount | null>>(
    label: string,
    holder: T,
    key: K,
    only?: Role,
    more: readonly Option<null>[] = [],
  ): Part[] {
    const present: Amount | null = holder[key];
    const cells = withPresent(
      this.amounts.filter(({ of }) => of === (only ?? of)),
      present,
    );
    const typed = typeof present === "string";
    const options: Option<Amount | null>[] = [
      [typed ? present : "1", key === "die" ? "these dice:" : "this number:", ""],
      ...more,
      ...cells.map((cell) => [cell, cellText(cell)] as const),
    ];
    const source = menu<Record<K, Amount | null>, K>(`${label}: from`, holder, key, options);
    return typed ? [source, box(label, holder, key, only ? WHOLE : NUMBER_OR_DICE)] : [source];
  }

  private step(step: Step): Sentence {
    const { name, by, need } = step;
    const kind = menu(`${name}: compared with`, { is: need.is }, "is", NEEDS);
    const options = NEEDS.map(([is, text]) => ({ text, pick: () => void (step.need = needOf(is, this.sheets, by)) }));
    return [
      by === "attacker" ? "For each attack, the attacker rolls" : "To stop each attack, the target rolls",
      ...this.amount(`${name}: die`, step, "die"),
      "and needs",
      menu(`${name}: over or under`, step, "way", WAYS),
      { ...kind, options },
      ...this.need(name, need, by),
    ];
  }

  private need(name: string, need: Need, by: Role): Sentence {
    if (need.is === "amount") {
      const { amount } = need;
      const gaps = isCell(amount) && (amount.keyword !== undefined || blanksIn(this.sheets, amount).length > 0);
      const blank = ["Where there is no number, it", menu(`${name}: with no number`, need, "blank", OUTCOMES), "."];
      return [...this.amount(`${name}: number needed`, need, "amount"), ".", ...(gaps ? blank : [])];
    }
    const theirs = this.amount(`${name}: against`, need, "theirs");
    if (need.is === "opposed") {
      const other = by === "attacker" ? "target" : "attacker";
      return [
        `the ${other}'s roll of the same die plus`,
        ...theirs,
        ". A tie",
        menu(`${name}: ties`, need, "ties", OUTCOMES),
        ".",
      ];
    }
    const pair = ["for", ...this.amount(`${name}: chart of`, need, "ours"), "against", ...theirs];
    if (need.is === "chart")
      return [...pair, ", with a row for each of the first and a column for each of the second."];
    const cases =
      need.is === "ratio"
        ? RATIOS
        : DIFFERENCES.map((lead, at) =>
            lead === 0
              ? "equal"
              : `${Math.abs(lead)}${at % (DIFFERENCES.length - 1) === 0 ? " or more" : ""} ${lead > 0 ? "higher" : "lower"}`,
          );
    const needs = cases.flatMap((text, at) => [
      box(`${name}: if ${text}`, need.needs, at, WHOLE),
      `if ${text}${at + 1 < cases.length ? "," : "."}`,
    ]);
    return [...pair, ":", ...needs];
  }

  private tweak(tweak: Tweak, step: Step | undefined): Sentence {
    return [...this.change(tweak, step), ...this.when(tweak), "."];
  }

  private change(tweak: Tweak, step: Step | undefined): Sentence {
    if (tweak.is === "modifier") {
      const sign = menu("Add or subtract", tweak, "sign", [
        ["+", "Add"],
        ["-", "Subtract"],
      ]);
      return [sign, ...this.amount("Modifier", tweak, "amount")];
    }
    if (tweak.is === "reroll") {
      const low = [...this.amount("Highest roll to reroll", tweak, "amount"), "or less"];
      if (!step) return ["Reroll once a total of", ...low];
      const what = menu("What to reroll", tweak, "what", [
        ["failures", "each failure"],
        ["low", "a natural"],
        ["successes", "each success"],
      ]);
      return ["Reroll once", what, ...(tweak.what === "low" ? low : [])];
    }
    const effects = step?.by === "attacker" ? EFFECTS : EFFECTS.slice(0, 2);
    const texts = effects.map(
      (effect) => [effect, effect.includes(" ") ? `if it succeeds, ${effect}` : `always ${effect}`] as const,
    );
    return [
      "A natural roll of",
      menu("Natural roll: over or under", tweak, "way", WAYS),
      ...this.amount("Natural roll", tweak, "face"),
      menu("Effect", tweak, "effect", texts),
      ...(tweak.effect === "scores more" ? [":", ...this.amount("Further successes", tweak, "amount")] : []),
    ];
  }

  private when(tweak: Tweak): Sentence {
    const { when } = tweak;
    const switched = typeof when === "string";
    const condition = menu("When", tweak, "when", [
      [null, "in every case", ""],
      [switched ? when : "In cover", "a switch is on:", "this is switched on:"],
      ...withPresent(this.keywords, when).map((cell) => [cell, bearerText(cell)] as const),
    ]);
    if (when === null) return [condition];
    const sense = menu("If or unless", tweak, "unless", [
      [false, "if"],
      [true, "unless"],
    ]);
    return [sense, condition, ...(switched ? [box("The switch", tweak, "when", /\p{L}/u)] : [])];
  }
}

export const spoken = (sentence: Sentence): string =>
  sentence
    .map((part) => (typeof part === "string" ? part : part.said))
    .filter(Boolean)
    .join(" ")
    .replace(/ ([.,:])/g, "$1");

export const faultsIn = (sections: readonly Section[]): string[] =>
  sections.flatMap(({ sentence, tweaked }) =>
    [sentence, ...tweaked].flat().flatMap((part) => (typeof part === "object" && "fault" in part && part.fault) || []),
  );
