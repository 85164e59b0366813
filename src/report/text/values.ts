// The designer's values, names and settings as text.
import type {
  FigureResult,
  FigureValue,
  Inputs,
  OutputResult,
  PlainValue,
  PrintedTable,
  QuestionAxis,
  Result,
  ResultRow,
} from "../../result/result.js";
import { capitalised, fold, printable, thousands } from "../../source/words.js";
import { chanceText, heldOffEnds, minused, numberText, oneIn, SMALLEST_PERCENT } from "./numbers.js";

const LONGEST_IN_SETTING = 28;

export function valueText(value: PlainValue): string {
  if (typeof value === "string") return printable(value).replace(/[\n\t]/g, " ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return `[${value.map(valueText).join(", ")}]`;
  return /^-?\d+(\.\d{1,6})?$/.test(String(value)) ? minused(thousands(value)) : numberText(value);
}

export const rowText = (row: Pick<ResultRow, "value" | "text">): string =>
  typeof row.value === "number" ? minused(valueText(row.text ?? row.value)) : valueText(row.text ?? row.value);

/** Of several results none has a chance of 0 or 1, though a float may round it so. */
export function heldRows<Row extends ResultRow>(rows: readonly Row[]): readonly Row[] {
  if (rows.length < 2 || rows.every(({ chance }) => chance > 0 && chance < 1)) return rows;
  return rows.map((row) => ({ ...row, chance: heldOffEnds(row.chance) }));
}

export const bestRows = (output: OutputResult): readonly ResultRow[] =>
  heldRows<ResultRow>((output.exact ?? output.simulated)?.rows ?? []);

export const bestValue = (figure: FigureResult): FigureValue => (figure.exact ?? figure.simulated)?.value ?? null;

/** Too large to enumerate, and not simulated either. */
export function isUnknown({ exact, simulated }: FigureResult | OutputResult): boolean {
  return !exact && !simulated;
}

/** The chance of each row of a roll table, where it has one. */
export function tableChanceTexts({ rows, unresolved = 0 }: PrintedTable): (string | undefined)[] {
  const reached = rows.filter(({ chance }) => chance).length;
  return rows.map(({ chance }) =>
    chance === undefined
      ? undefined
      : chanceText(chance > 0 && reached > 1 ? heldOffEnds(chance) : chance, { simulated: false, unresolved }),
  );
}

/** Looks up a name, ignoring inherited properties: a designer may call something `constructor`. */
export function own<T>(record: Readonly<Record<string, T>>, name: string): T | undefined {
  return Object.hasOwn(record, name) ? record[name] : undefined;
}

/** The caption, or else the name made to read as one. The cell `units["Walker"].wounds` is "Walker wounds". */
export function titleOf(name: string, part?: { readonly caption?: string }): string {
  const [, record, field] = /^[^[]+\["(.*)"\]\.(.+)$/.exec(name) ?? [];
  if (field && !part?.caption) return valueText(`${record!} ${field.replaceAll("_", " ").trim()}`);
  return valueText(part?.caption ?? capitalised(name.replace(/(?<=[^_])[_.](?=[^_])/g, " ")));
}

export const detailsOf = (name: string, result: Result): Result["inputDetails"][number] | undefined =>
  result.inputDetails.find((input) => fold(input.name) === fold(name));

export const outputNamed = (name: string, { outputs }: Result): OutputResult | undefined =>
  Object.entries(outputs).find(([key]) => fold(key) === fold(name))?.[1];

export const inputTitle = (name: string, result: Result): string => titleOf(name, detailsOf(name, result));

/** What to call the subject of a question: an output by its caption, a name as a title, and anything else as written. */
export function resultTitle(written: string, result: Result): string {
  const [, name, label] = /^([\p{L}_][\p{L}\p{N}_]*)(?:\s*==\s*["“]([^"“”]*)["”])?$/u.exec(written) ?? [];
  if (name === undefined) return valueText(written);
  return label === undefined ? titleOf(name, outputNamed(name, result)) : `${titleOf(name)} is ${valueText(label)}`;
}

export const isPercentInput = (name: string, result: Result): boolean => detailsOf(name, result)?.percent === true;

export function writtenText(value: PlainValue, percent: boolean): string {
  if (!percent || typeof value !== "number") return valueText(value);
  if (value !== 0 && Math.abs(value) < SMALLEST_PERCENT) return (value < 0 ? "−" : "") + oneIn(Math.abs(value), 6);
  const [short, long] = [6, 14].map((digits) => Number((value * 100).toPrecision(digits)));
  return minused(`${Number.isInteger(short) ? long : short}%`);
}

export function inputText(name: string, value: PlainValue | undefined, result: Result): string {
  return value === undefined ? "?" : writtenText(value, isPercentInput(name, result));
}

/** "Red units = 9, Blue units = 5". A caption as long as a sentence gives way to the name. */
export function settingText(names: readonly string[], inputs: Inputs, result: Result): string {
  const called = (name: string): string => {
    const title = inputTitle(name, result);
    return title.length > LONGEST_IN_SETTING ? name : title;
  };
  return names.map((name) => `${called(name)} = ${inputText(name, own(inputs, name), result)}`).join(", ");
}

export const namesOf = (axes: readonly QuestionAxis[]): string[] => axes.map((axis) => axis.name);

/** Tells values apart, as 1 from "1". */
export const keyOf = (value: PlainValue | null | undefined): string => JSON.stringify(value ?? null);

/** A caption is free text, so a sentence always quotes it and never bends it into its own grammar. */
export const figurePhrase = (name: string, figure: FigureResult | undefined): string => `“${titleOf(name, figure)}”`;

export const inputPhrase = (name: string, result: Result): string => `“${inputTitle(name, result)}”`;

/** "Red units = 3 and Loss table = flat". */
export function settingPhrase(names: readonly string[], inputs: Inputs, result: Result): string {
  return names.map((name) => settingText([name], inputs, result)).join(" and ");
}

export const resultPhrase = (written: string, result: Result): string => `“${resultTitle(written, result)}”`;

export const inputTitles = (axes: readonly QuestionAxis[], result: Result): string[] =>
  axes.map(({ name }) => inputTitle(name, result));

/** An input's title and the text of each of its values, for the side of a grid or a chart. */
export function axisTexts({ name, values }: QuestionAxis, result: Result): { title: string; labels: string[] } {
  return { title: inputTitle(name, result), labels: values.map((value) => inputText(name, value, result)) };
}

/** Joins sentences, leaving out those that are false, undefined or empty. */
export const joined = (...sentences: (string | false | undefined)[]): string => sentences.filter(Boolean).join(" ");
