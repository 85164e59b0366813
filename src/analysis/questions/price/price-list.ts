// The prices that a question may set: whose they are, what they were, and what they may become.
import type { NewColumn, Settled, Sheet } from "../../../compile/index.js";
import { isLabel, toFloat } from "../../../ir/values.js";
import type { PriceResult } from "../../../result/price.js";
import { fault } from "../../../source/fault.js";
import { fold, suggestion } from "../../../source/words.js";
import type { QuestionOf } from "../../../syntax/tree.js";
import type { Figure } from "../../figures/formula.js";
import { Scenario } from "../../scenario.js";

/** A price for each unit, in order. */
export type Prices = readonly number[];

export const EXAMPLE = "price units.cost in 1..40 for wins over ours, theirs";

export function columnOf({ column: { name } }: QuestionOf<"price">, { book }: Scenario): [Sheet, number] {
  const [first = "", ...rest] = name.text.split(".");
  const declared = book.main.declared.get(fold(first));
  if (!declared || !("sheet" in declared)) {
    const sheets = [...book.main.declared.values()].flatMap((other) => ("sheet" in other ? [other.sheet.name] : []));
    const mend = sheets.length > 0 ? suggestion(first, sheets) : 'Read one with data units from "units.csv".';
    throw fault(name.span, `price needs a sheet and its column, such as units.cost, but "${first}" is no sheet.`, mend);
  }
  const { sheet } = declared;
  if (rest.length === 0)
    throw fault(name.span, `This does not say which column of ${first} holds the prices.`, `Write it as ${EXAMPLE}.`);
  const [field, keys] = [rest.join("."), sheet.fields.map(({ key }) => key)];
  if (!keys.includes(fold(field)))
    throw fault(name.span, `${sheet.file} has no column called "${field}".`, suggestion(field, keys));
  return [sheet, keys.indexOf(fold(field))];
}

export class PriceList {
  readonly sheet: Sheet;
  readonly column: number;
  readonly names: readonly string[];
  readonly was: Prices;
  /** The prices on offer, lowest first. */
  readonly offered: readonly number[];
  /** The unit that holds its price. */
  readonly kept: number;
  private readonly settled = new Map<number, Settled>();

  /** `rows` are those of the units, counted from 1. */
  constructor(
    protected readonly question: QuestionOf<"price">,
    start: Scenario,
    readonly rows: readonly number[],
  ) {
    [this.sheet, this.column] = columnOf(question, start);
    this.names = this.rows.map((row) => this.sheet.rows[row - 1]!.texts[0]!);
    const twice = this.names.find((name, at) => this.names.findIndex((other) => fold(other) === fold(name)) < at);
    if (twice !== undefined)
      throw fault(
        question.column.name.span,
        `${this.sheet.file} has more than one row called "${twice}".`,
        "Give each row its own name in the first column.",
      );
    this.was = this.rows.map((row) => this.presentPrice(row, start));
    this.offered = this.pricesOnOffer(start);
    this.kept = this.keptUnit();
  }

  /** What every price result opens with. */
  described(figure: Figure): Pick<PriceResult, "figure" | "units" | "keeping" | "range"> {
    const { names, kept, offered } = this;
    return {
      figure: figure.caption ?? figure.name.text,
      units: names,
      keeping: names[kept]!,
      range: { from: offered[0]!, to: offered.at(-1)! },
    };
  }

  /** A set-up at some prices. Each unit whose price is read is added to `read`. `use` keeps random throws apart. */
  priced({ book, overrides }: Scenario, prices: Prices, use: string, read = new Set<number>()): Scenario {
    const { sheet, rows, names } = this;
    const column: NewColumn = {
      sheet,
      at: this.column,
      key: `${use} ${prices.join()}`,
      cellAt: (row) => {
        const unit = rows.indexOf(row);
        if (unit < 0) return undefined;
        read.add(unit);
        return this.settled.get(prices[unit]!);
      },
      described: () => [...read].map((unit) => `${names[unit]!} priced at ${prices[unit]!}`),
    };
    return new Scenario(book, { ...overrides, column });
  }

  sheetAt(prices: Prices): PriceResult["roster"] {
    const { sheet, column, rows, was } = this;
    return {
      name: sheet.name,
      headings: sheet.fields.map(({ heading }) => heading),
      rows: sheet.rows.map(({ texts }, at) => {
        const unit = rows.indexOf(at + 1);
        if (unit < 0 || prices[unit] === was[unit]) return texts;
        // "12 pts" keeps its unit.
        const suffix = /\d(\s*\p{L}+\.?)$/u.exec(texts[column]!)?.[1] ?? "";
        return texts.with(column, `${prices[unit]!}${suffix}`);
      }),
    };
  }

  private numberOf(price: Settled): number {
    const number = toFloat(price.value);
    this.settled.set(number, price);
    return number;
  }

  private presentPrice(row: number, { compiler }: Scenario): number {
    const { line, texts, cells } = this.sheet.rows[row - 1]!;
    if (cells[this.column]!.kind === "number") return this.numberOf(compiler.fixed(cells[this.column]!, "A price"));
    const text = texts[this.column]!;
    throw fault(
      this.question.column.name.span,
      `A price is a number, but in ${this.sheet.file}, column "${this.sheet.fields[this.column]!.heading}", row ${line} ${text === "" ? "is empty" : `holds "${text}"`}.`,
      `Give ${texts[0]!} a first guess at a price.`,
    );
  }

  private pricesOnOffer({ compiler }: Scenario): number[] {
    const [{ name, values }, field] = [this.question.column, this.sheet.fields[this.column]!.key];
    const settable = { key: name.key, name: name.text, sheet: this.sheet, field };
    const prices = compiler.valuesToTry(settable, values, name.span);
    if (prices.some(({ value }) => isLabel(value)))
      throw fault(values!.span, "Prices are numbers.", `Write ${name.text} in 1..40.`);
    return prices.map((price) => this.numberOf(price)).sort((a, b) => a - b);
  }

  private keptUnit(): number {
    const { keeping } = this.question;
    if (!keeping) return 0;
    const kept = this.names.findIndex((name) => fold(name) === fold(keeping.text));
    if (kept >= 0) return kept;
    throw fault(keeping.span, `"${keeping.text}" is not among the units priced.`, suggestion(keeping.text, this.names));
  }
}
