// A form's attack, written as a rule of the language.
import { fold } from "../../source/words.js";
import { quoted } from "../../tables/roll-tables/table-block.js";
import { fieldKey } from "../../tables/rosters/field-key.js";
import { namer } from "../worker/names.js";
import { DIFFERENCES, isCell, type Amount, type Cell, type Form, type Need, type Step, type Tweak } from "./form.js";
import { blanksIn, type Sheets } from "./sheets.js";

/** Beyond any roll, for a number that is not there. */
const OUT_OF_REACH = 9999;
const TAKEN =
  "attacker attackers target targets units attack shooters lost attacks dice roll need bonus damage again unit round points raised size ours theirs our_size their_size our_losses their_losses kills value wins average_damage average_kills";

type Of<Kind extends Tweak["is"]> = Extract<Tweak, { is: Kind }>;

const ofKind = <Kind extends Tweak["is"]>(tweaks: readonly Tweak[], kind: Kind): Of<Kind>[] =>
  tweaks.filter((tweak): tweak is Of<Kind> => tweak.is === kind);

/** Brackets round whatever is more than one term. */
export const term = (text: string): string => (/^(?:[\w.]+|\w*\([^()]*\))$/u.test(text) ? text : `(${text})`);
const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
export const block = (head: string, lines: readonly string[]): string[] =>
  lines.length === 1 && !lines[0]!.includes("{")
    ? [`${head} { ${lines[0]!} }`]
    : [`${head} {`, ...indented(lines), "}"];

/** A number as it was typed, such as 4+, or dice. */
export const literal = (text: string): string => fold(text).replace(/^\+|\+$/g, "");

export class AttackWriter {
  /** The lines that must stand outside the rule: switches and charts. */
  readonly inputs: string[] = [];
  readonly tables: string[] = [];
  private readonly named = namer(TAKEN.split(" "));
  private readonly switches = new Map<string, string>();

  constructor(
    private readonly form: Form,
    private readonly sheets: Sheets,
  ) {}

  /** `who` is the record to read, where that is not the rule's own attacker or target. */
  amount(amount: Amount, blank = 0, who?: string): string {
    if (!isCell(amount)) return literal(amount);
    const field = this.field(amount, who);
    if (amount.keyword) return `rating(${field}, ${quoted(amount.keyword)}${blank === 0 ? "" : `, ${blank}`})`;
    const tests = blanksIn(this.sheets, amount).map((text) => `${field} == ${quoted(text)}`);
    return tests.length === 0 ? field : `(if ${tests.join(" or ")} then ${blank} else ${field})`;
  }

  /** `most` is all the wounds that the target has, if it can run out. */
  rule(most: string | undefined): string[] {
    const { steps } = this.form;
    const counts = [
      "attacks",
      ...steps.map(({ name, by }) => this.named(`${by === "target" ? "failed" : "passed"} ${name}`, "passed")),
    ];
    // Attacks that skip a step wait here until it is over.
    const skipping = new Map<number, string>();
    const body = steps.flatMap((step, at) => {
      const skipTo = (last: number): string =>
        last <= at
          ? counts[at + 1]!
          : (skipping.get(last) ??
            skipping.set(last, this.named(`skipping ${steps[last]!.name}`, "skipping")).get(last)!);
      const before = new Set(skipping.values());
      const lines = this.step(step, counts[at]!, counts[at + 1]!, {
        next: () => skipTo(Math.min(at + 1, steps.length - 1)),
        all: () => skipTo(steps.length - 1),
      });
      return [
        `# ${step.name}`,
        ...[...skipping.values()].filter((name) => !before.has(name)).map((name) => `${name} = 0`),
        ...lines,
        ...(skipping.has(at) ? [`${counts[at + 1]!} += ${skipping.get(at)!}`] : []),
      ];
    });
    return [
      "# One attack by some models, on a target that has lost some wounds already. It gives all that the target has then lost.",
      ...block("rule attack(attacker, target, shooters, lost)", [
        ...this.dice(),
        ...body,
        ...this.damage(counts.at(-1)!, most),
        "return lost",
      ]),
    ];
  }

  private field({ of, column }: Cell, who: string = of): string {
    return `${who}.${fieldKey(column, this.sheets[of].headings.indexOf(column))}`;
  }

  private condition({ when, unless }: Tweak): string | undefined {
    if (when === null) return undefined;
    if (isCell(when)) return `${quoted(when.keyword!)} ${unless ? "not in" : "in"} ${this.field(when)}`;
    if (!this.switches.has(fold(when))) {
      this.switches.set(fold(when), this.named(when, "switch"));
      this.inputs.push(`input ${this.switches.get(fold(when))!} = false ${quoted(when)}`);
    }
    return `${unless ? "not " : ""}${this.switches.get(fold(when))!}`;
  }

  private provided(tweak: Tweak, test: string): string {
    return [this.condition(tweak), test].filter(Boolean).join(" and ");
  }

  /** What the modifiers add, as " + a - b". */
  private modifiers(tweaks: readonly Tweak[]): string {
    return ofKind(tweaks, "modifier")
      .map((tweak) => {
        const [when, amount] = [this.condition(tweak), term(this.amount(tweak.amount))];
        return ` ${tweak.sign} ${when ? `(if ${when} then ${amount} else 0)` : amount}`;
      })
      .join("");
  }

  /** The lines that roll an amount and reroll it, and then what it comes to. */
  private total(amount: Amount, tweaks: readonly Tweak[], least: string): [lines: string[], total: string] {
    const [rolled, more] = [this.amount(amount), this.modifiers(tweaks)];
    const again = ofKind(tweaks, "reroll").map((tweak) =>
      this.provided(tweak, `roll <= ${term(this.amount(tweak.amount))}`),
    );
    const lines = again.length > 0 ? [`roll = ${rolled}`, `if ${again.join(" or ")} { roll = ${rolled} }`] : [];
    const plain = again.length > 0 ? "roll" : rolled;
    return [lines, more ? `max(${least}, ${plain}${more})` : plain];
  }

  private dice(): string[] {
    const { amount, tweaks } = this.form.dice;
    const [lines, total] = this.total(amount, tweaks, "0");
    return ["attacks = 0", ...block("repeat shooters", [...lines, `attacks += ${total}`])];
  }

  private need({ name, die, way }: Step, need: Need): string {
    const never = way === ">=" ? OUT_OF_REACH : -OUT_OF_REACH;
    if (need.is === "amount") return this.amount(need.amount, need.blank === "fails" ? never : -never);
    const theirs = this.amount(need.theirs);
    if (need.is === "opposed")
      return `${this.amount(die)} + ${term(theirs)}${need.ties === "succeeds" ? "" : way === ">=" ? " + 1" : " - 1"}`;
    const chart = this.named(`${name} chart`, "chart");
    if (need.is === "chart") {
      const [[, ...columns] = [], ...rows] = need.cells.filter((row) => row.some(Boolean));
      const cell = (text: string): string => (/\d/.test(text) ? literal(text) : `${never}`);
      const lines = rows.map(([first = "", ...rest]) => `${first}: ${rest.map(cell).join(", ")}`);
      this.tables.push(
        ...block(`table ${chart}(ours, theirs) on ours by theirs clamp`, [
          `columns: ${columns.map(quoted).join(", ")}`,
          ...lines,
        ]),
      );
    } else if (need.is === "difference") {
      const lines = DIFFERENCES.map((lead, at) => `${lead}: ${literal(need.needs[at]!)}`).reverse();
      this.tables.push(...block(`table ${chart}(ours, theirs) on ours - theirs clamp`, lines));
    } else {
      const tests = ["ours >= 2 * theirs", "ours > theirs", "ours == theirs", "2 * ours > theirs"];
      const lines = need.needs.map((text, at) =>
        tests[at] ? `if ${tests[at]} { return ${literal(text)} }` : `return ${literal(text)}`,
      );
      this.tables.push(...block(`rule ${chart}(ours, theirs)`, lines));
    }
    return `${chart}(${this.amount(need.ours)}, ${theirs})`;
  }

  private step(step: Step, from: string, to: string, skip: Record<"next" | "all", () => string>): string[] {
    const { by, way, need, tweaks } = step;
    const [die, more, needed] = [this.amount(step.die), this.modifiers(tweaks), this.need(step, need)];
    const bonus = more ? [`bonus = ${more.replace(/^ \+ |^ (-) /, "$1")}`] : [];
    const plus = more ? " + bonus" : "";
    if (/^d\d+$/.test(die) && need.is !== "opposed" && tweaks.every(({ is }) => is === "modifier")) {
      const test = by === "attacker" ? way : way === ">=" ? "<" : ">";
      return [...bonus, `${to} = count((${from})${die}${plus} ${test} ${needed})`];
    }
    const naturals = ofKind(tweaks, "natural");
    const shows = (tweak: Of<"natural">): string =>
      this.provided(
        tweak,
        `roll ${tweak.way} ${term(this.amount(tweak.face, tweak.way === ">=" ? OUT_OF_REACH : -OUT_OF_REACH))}`,
      );
    const tests = (effect: string): string[] => naturals.filter((tweak) => tweak.effect === effect).map(shows);
    const made = [`roll${plus} ${way} need`, ...tests("succeeds")].join(" or ");
    const passes =
      tests("fails").length > 0
        ? `${tests("succeeds").length > 0 ? `(${made})` : made} and not (${tests("fails").join(" or ")})`
        : made;
    const again = ofKind(tweaks, "reroll").map((tweak) =>
      this.provided(
        tweak,
        { failures: `not (${passes})`, successes: `(${passes})`, low: `roll <= ${term(this.amount(tweak.amount))}` }[
          tweak.what
        ],
      ),
    );
    const extras = naturals
      .filter(({ effect }) => effect === "scores more")
      .map((tweak) => `if ${shows(tweak)} { ${to} += ${this.amount(tweak.amount)} }`);
    const skips = (
      [
        ["skips every later step", skip.all],
        ["skips the next step", skip.next],
      ] as const
    ).flatMap(([effect, count]) =>
      tests(effect).length > 0 ? [`if ${tests(effect).join(" or ")} { ${count()} += 1 } else`] : [],
    );
    const onward = skips.length > 0 ? `${skips.join(" ")} { ${to} += 1 }` : `${to} += 1`;
    const each = [
      ...(need.is === "opposed" ? [`need = ${needed}`] : []),
      `roll = ${die}`,
      ...(again.length > 0 ? [`if ${again.join(" or ")} { roll = ${die} }`] : []),
      ...(by === "attacker" ? block(`if ${passes}`, [...extras, onward]) : block(`if not (${passes})`, [`${to} += 1`])),
    ];
    return [
      ...bonus,
      ...(need.is === "opposed" ? [] : [`need = ${needed}`]),
      `${to} = 0`,
      ...block(`repeat ${from}`, each),
    ];
  }

  private damage(through: string, most: string | undefined): string[] {
    const { amount, least, wounds, spills, tweaks } = this.form.damage;
    const [lines, total] = this.total(amount, tweaks, literal(least));
    const each = this.amount(wounds, 1);
    const caps = [...(spills ? [] : [`${each} - lost mod ${each}`]), ...(most ? [`${most} - lost`] : [])];
    return [
      "# Damage",
      ...block(`repeat ${through}`, [
        ...lines,
        `lost += ${caps.length > 0 ? `min(${[total, ...caps].join(", ")})` : total}`,
      ]),
    ];
  }
}
