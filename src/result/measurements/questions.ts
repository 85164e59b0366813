// The measurements of each kind of question.
import { sum } from "simple-statistics";
import { bandText, type Band } from "../../math/band.js";
import { Z_95 } from "../../math/intervals.js";
import type { AuditResult } from "../audit.js";
import { groupChance, reachOf, SIMULATED, UNPROVED } from "../basis.js";
import type {
  Case,
  CompareResult,
  ExpectResult,
  Inputs,
  Outputs,
  QuestionResult,
  Result,
  SplitResult,
  SweepResult,
  TabulateResult,
} from "../result.js";
import { ofFigure, ofFigures, ofOutputs } from "./figures.js";
import { ofArmyMetagame, ofArmyPrice, ofBest, ofMetagame, ofPrice } from "./games.js";
import { ofGrid } from "./matrix.js";
import {
  atSetting,
  inputPlace,
  inQuestion,
  phrase,
  plainName,
  valueName,
  type GridCell,
  type Measurement,
  type Name,
  type Wording,
} from "./measurement.js";

/** A rough standard error for a simulated share of luck, in a result that gives no interval for it. */
const SIMULATED_LUCK_ERROR = 0.005;

type NamedCase = Case & { readonly name?: string; readonly outputs?: Outputs };

/** The inputs that tell a question's cases apart, and those that it fixes. */
function inputsNamed(
  { over, with: fixed }: QuestionResult,
  cases: readonly { readonly inputs: Inputs }[] = [],
): string[] {
  // The input that a `compare` varies is not in `over`, but its cases show it.
  const differs = (name: string): boolean =>
    cases.some(({ inputs }) => JSON.stringify(inputs[name]) !== JSON.stringify(cases[0]!.inputs[name]));
  const varied = Object.keys(cases[0]?.inputs ?? {}).filter(differs);
  return [...new Set([...varied, ...over.map(({ name }) => name), ...Object.keys(fixed)])];
}

/** A version goes by its name, so that it is still itself when what it sets is edited. */
function versionNamer(words: Wording, question: QuestionResult, { questions }: Result): (name: string) => Name {
  const has = (other: QuestionResult, name: string): boolean =>
    other.kind === "compare" && other.cases.some((each) => each.name === name);
  return (name) => {
    const namesakes = questions.filter((other) => has(other, name));
    const count = namesakes.indexOf(question) > 0 ? ` (${namesakes.indexOf(question) + 1})` : "";
    const which = namesakes.length > 1 ? ` (${words.question(question)})` : "";
    return { what: ` in “${name}”${count}`, title: ` in “${name}”${which}` };
  };
}

function ofCases(words: Wording, question: CompareResult | SweepResult | ExpectResult, result: Result): Measurement[] {
  const cases: readonly NamedCase[] = question.cases;
  const versions = cases[0]?.name !== undefined;
  const named = inputsNamed(question, versions ? [] : cases);
  const inVersion = versionNamer(words, question, result);
  const compared = question.kind === "compare" && !versions && question.axis ? [question.axis] : [];
  // The last two things that vary make a grid, and any before them pick one grid among several.
  const axes = [...question.over, ...compared].map(({ name }) => name).slice(versions ? -1 : -2);
  const others = named.filter((name) => !axes.includes(name));
  const cellOf = ({ name, inputs }: NamedCase): GridCell | undefined => {
    const places = axes.map((axis) => inputPlace(words, axis, inputs[axis] ?? "?"));
    if (name !== undefined) places.push({ axis: { what: question.text, title: "Version" }, value: plainName(name) });
    const [down, across] = places;
    return down && across && { grid: atSetting(words, others, inputs), down, across };
  };
  return cases.flatMap((each) => {
    const where = phrase`${each.name === undefined ? "" : inVersion(each.name)}${atSetting(words, named, each.inputs)}`;
    return [...ofFigures(words, each.figures, where, cellOf(each)), ...ofOutputs(words, each.outputs ?? {}, where)];
  });
}

function ofSplit(words: Wording, question: SplitResult, trials: number): Measurement[] {
  const by = { what: question.by, title: words.subject(question.by) };
  return question.cases.flatMap(({ inputs, groups }) => {
    const at = atSetting(words, inputsNamed(question), inputs);
    return groups.flatMap((group) => {
      const name = phrase`${by} is ${valueName(words, group.value)}${at}`;
      const asRow = { rowOf: phrase`${by}${at}`, unseenError: group.margin ? 2 / trials : 0 };
      return [...ofFigure(name, groupChance(group), asRow), ...ofFigures(words, group.figures, phrase` when ${name}`)];
    });
  });
}

/** How many rolls each result of a one-roll table has. Noise in a simulation can tip a roll either way. */
function ofTable(words: Wording, question: TabulateResult, trials: number): Measurement[] {
  const rollsIn = ({ from, to }: Band): number => to - from + 1;
  return question.columns.flatMap(({ inputs, rows }) => {
    const [at, all] = [atSetting(words, inputsNamed(question), inputs), sum(rows.map(rollsIn))];
    const rowOf = phrase`${inQuestion(words, question, question.text)}${at}`;
    return rows.map((row) => {
      const title = `rolls that give ${words.value(row.value)}${at.title}`;
      const name = inQuestion(words, question, `rolls for ${String(row.value)} in ${rowOf.what}`, title);
      const error = question.exact ? 0 : 0.25 + all / (2 * Math.sqrt(trials));
      return { name, value: rollsIn(row), error, rowOf, outOf: all };
    });
  });
}

function ofAudit(words: Wording, question: AuditResult, trials: number): Measurement[] {
  const { text, groups, impossible } = question;
  const totals = groups.flatMap(({ name, outputs }) =>
    Object.entries(outputs).flatMap(([key, { output, label, observed, expected, exact, verdict, bands }]) => {
      const subject = `“${words.subject(output)}${label === undefined ? "" : ` is ${label}`}” for ${name}`;
      const called = (start: string): Name =>
        inQuestion(words, question, `${start} ${key} for ${name} in ${text}`, `${start} ${subject}`);
      const error = exact ? 0 : ((bands.at(-1)?.to ?? 0) - (bands[0]?.from ?? 0)) / Math.sqrt(trials);
      return [
        { name: called("total seen of"), value: observed, error: 0 },
        { name: called("total expected of"), value: expected, error },
        { name: called("verdict on"), value: verdict, error: 0 },
      ];
    }),
  );
  const name = inQuestion(words, question, `impossible lines in ${text}`, "rows of the log that the rules cannot give");
  return [...totals, { name, value: impossible.join(", ") || "none", error: 0 }];
}

export function ofQuestion(words: Wording, question: QuestionResult, result: Result): Measurement[] {
  const trials = result.trialsCut?.fewest ?? result.trials;
  // An error worked out from the count of trials alone would leave out the luck of practice, so that count is no guide.
  const telling = question.practised ? 0 : trials;
  const sure = (certain: boolean): number => (certain ? 0 : Infinity);
  const whole = (title?: string): Name => inQuestion(words, question, question.text, title);
  switch (question.kind) {
    case "compare":
    case "sweep":
      return ofCases(words, question, result);
    case "split":
      return ofSplit(words, question, trials);
    case "find": {
      const named = inputsNamed(question, question.answers);
      return question.answers.map(({ inputs, value, certain }) => ({
        name: phrase`${whole()}${atSetting(words, named, inputs)}`,
        value: value as number | null,
        text: value === null ? undefined : words.value(value, question.axis.name),
        error: sure(certain),
      }));
    }
    case "luck": {
      const { dice, exact, margin } = question;
      const error = exact ? 0 : dice === null ? Infinity : margin ? reachOf(dice, margin) / Z_95 : SIMULATED_LUCK_ERROR;
      const name = whole(`their share of “${words.subject(question.result)}”`);
      return [{ name, value: dice, shows: "chance", error, basis: exact ? UNPROVED : SIMULATED }];
    }
    case "expect":
      return [
        { name: whole(), value: question.holds ? "met" : "missed", error: sure(question.certain), headline: true },
        ...ofCases(words, question, result),
      ];
    case "fit":
      return [{ name: whole(), value: question.rows.map(bandText).join(", "), error: 0 }];
    case "tabulate":
      return ofTable(words, question, telling);
    case "sensitivity":
      return question.rows.flatMap(({ input, tried }) =>
        tried.flatMap(({ value, figures }) => {
          const inputs = { ...question.with, [input]: value };
          return ofFigures(words, figures, atSetting(words, Object.keys(inputs), inputs));
        }),
      );
    case "price":
      return "armies" in question ? ofArmyPrice(words, question) : ofPrice(words, question);
    case "metagame":
      return "armies" in question ? ofArmyMetagame(words, question) : ofMetagame(words, question);
    case "best":
      return ofBest(words, question);
    case "audit":
      return ofAudit(words, question, telling);
    case "matrix":
      return question.grids.flatMap((grid) =>
        ofGrid(words, question, grid, atSetting(words, inputsNamed(question), grid.inputs), telling),
      );
  }
}
