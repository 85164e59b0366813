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
import { capitalised, fold, listed, printable, thousands } from "../../source/words.js";
import { inWords, spaced, type Captions } from "./formulas.js";
import { chanceText, heldOffEnds, minused, numberText, oneIn, SMALLEST_PERCENT } from "./numbers.js";

export function valueText(value: PlainValue): string {
  if (typeof value === "string") return printable(value).replace(/[\n\t]/g, " ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number")
    return value.map((item) => (Array.isArray(item) ? `(${valueText(item)})` : valueText(item))).join(", ") || "none";
  return /^-?\d+(\.\d{1,6})?$/.test(String(value)) ? minused(thousands(value)) : numberText(value);
}

export function rowText({ value, text }: Pick<ResultRow, "value" | "text">): string {
  if (typeof value === "number") return minused(valueText(text ?? value));
  return valueText((Array.isArray(value) ? text?.replace(/^\[|\]$/g, "") : text) ?? value);
}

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

const isName = (text: string): boolean => /^[\p{L}_][\p{L}\p{N}_.]*$/u.test(text);

/** The caption, or else the name or formula made to read as one. The cell `units["Walker"].wounds` is "Walker wounds". */
export function titleOf(name: string, part?: { readonly caption?: string }): string {
  const [, record, field] = /^[^[]+\["(.*)"\]\.(.+)$/.exec(name) ?? [];
  if (field && !part?.caption) return valueText(`${record!} ${field.replaceAll("_", " ").trim()}`);
  return valueText(part?.caption ?? capitalised(isName(name) ? spaced(name) : inWords(name)));
}

export const detailsOf = (name: string, result: Result): Result["inputDetails"][number] | undefined =>
  result.inputDetails.find((input) => fold(input.name) === fold(name));

export const outputNamed = (name: string, { outputs }: Result): OutputResult | undefined =>
  Object.entries(outputs).find(([key]) => fold(key) === fold(name))?.[1];

export const inputTitle = (name: string, result: Result): string => titleOf(name, detailsOf(name, result));

export const captionsOf =
  (result: Result): Captions =>
  (name) => {
    const parts = Object.entries({ ...result.tracks, ...result.figures, ...result.outputs });
    return parts.find(([key]) => fold(key) === fold(name))?.[1].caption ?? detailsOf(name, result)?.caption;
  };

/** A formula or a condition, to stand in a sentence. */
export const formulaText = (written: string, result: Result): string => valueText(inWords(written, captionsOf(result)));

/** What to call the subject of a question: by its caption, or else in words. */
export const resultTitle = (written: string, result: Result): string =>
  isName(written)
    ? titleOf(written, { caption: captionsOf(result)(written) })
    : capitalised(formulaText(written, result));

export const isPercentInput = (name: string, result: Result): boolean => detailsOf(name, result)?.percent === true;

export function writtenText(value: PlainValue, percent: boolean): string {
  if (!percent || typeof value !== "number") return valueText(value);
  if (value !== 0 && Math.abs(value) < SMALLEST_PERCENT) return (value < 0 ? "−" : "") + oneIn(Math.abs(value), 6);
  const [short, long] = [6, 14].map((digits) => Number((value * 100).toPrecision(digits)));
  return minused(`${Number.isInteger(short) ? long : short}%`);
}

export function inputText(name: string, value: PlainValue | undefined, result: Result): string {
  if (typeof value === "string" && detailsOf(name, result)?.holds === "rule") return spaced(value);
  return value === undefined ? "?" : writtenText(value, isPercentInput(name, result));
}

/** Where a setting has commas of its own, as an army list does, semicolons keep them apart. */
export const settingsJoined = (settings: readonly string[]): string =>
  settings.join(settings.some((setting) => setting.includes(", ")) ? "; " : ", ");

/** "Red units = 9, Blue units = 5". */
export function settingText(names: readonly string[], inputs: Inputs, result: Result): string {
  return settingsJoined(
    names.map((name) => `${inputTitle(name, result)} = ${inputText(name, own(inputs, name), result)}`),
  );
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

/** "“Red units” set to 3 and “Loss table” set to flat", to follow "with" in a sentence. */
export function settingClause(names: readonly string[], inputs: Inputs, result: Result): string {
  const settings = names.map((name) => {
    const text = inputText(name, own(inputs, name), result);
    return `${inputPhrase(name, result)} set to ${text.includes(", ") ? `“${text}”` : text}`;
  });
  return listed(settings, "and", Infinity);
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
