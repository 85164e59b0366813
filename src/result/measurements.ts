// A result flattened to named values, so that two can be compared. It may be from any release.
import { sum } from "simple-statistics";
import { bandText, type Band } from "../math/band.js";
import { Z_95 } from "../math/intervals.js";
import { fold } from "../source/words.js";
import type { ArmyPriceResult } from "./armies.js";
import type { AuditResult } from "./audit.js";
import {
  figureBasis,
  figureInterval,
  goalBlur,
  groupChance,
  outputBasis,
  PROVED,
  reachOf,
  SIMULATED,
  UNPROVED,
  type Basis,
} from "./basis.js";
import type { MetagameResult } from "./metagame.js";
import type { PlayerResult } from "./players.js";
import type { PriceResult } from "./price.js";
import type {
  Case,
  ExactRow,
  FigureResult,
  Figures,
  FigureValue,
  Inputs,
  OutputResult,
  Outputs,
  QuestionResult,
  Result,
  SimulatedRow,
  SplitGroup,
  TabulateResult,
  TrackResult,
} from "./result.js";
import type { SensitivityResult } from "./sensitivity.js";

export interface Measurement {
  readonly what: string;
  readonly value: FigureValue;
  readonly shows?: FigureResult["shows"];
  /** Its standard error; 0 where it is exact. */
  readonly error: number;
  /** Absent for a count or a verdict, which is what it says. */
  readonly basis?: Basis;
  readonly fraction?: string;
  /** The error that a row of the same output would have, had it not been seen. */
  readonly unseenError?: number;
  /** The output that it is a row of. A row that one side lacks has no chance there. */
  readonly rowOf?: string;
  /** The whole that it is a share of, by which a change is sized. */
  readonly outOf?: number;
}

/** A rough standard error for a simulated share of luck, in a result that gives no interval for it. */
const SIMULATED_LUCK_ERROR = 0.005;

function figureError(figure: FigureResult, value: FigureValue): number {
  const interval = figureInterval(figure);
  if (figure.exact) return 0;
  if (interval) return reachOf(Number(value), interval) / Z_95;
  // A mode has no interval, so no change in it is put down to noise. Anything else without one is unbounded.
  return typeof value === "string" || /\bmode\s*\(/i.test(figure.formula) ? 0 : Infinity;
}

function measurementsOfOutput(output: OutputResult, name: string, where: string): Measurement[] {
  const rows: readonly (ExactRow | SimulatedRow)[] = (output.exact ?? output.simulated)?.rows ?? [];
  const unseenError = output.exact ? 0 : 2 / sum(output.simulated?.rows.map(({ count }) => count) ?? []);
  return rows.map((row) => ({
    what: `${name} is ${typeof row.value === "string" ? row.value : JSON.stringify(row.value)}${where}`,
    value: row.chance,
    shows: "chance",
    basis: output.exact && rows.length > 1 && row.chance % 1 === 0 ? UNPROVED : outputBasis(output),
    ...("low" in row ? { error: reachOf(row.chance, row) / Z_95 } : { error: 0, fraction: row.fraction }),
    unseenError,
    rowOf: name + where,
  }));
}

function measurementsOfFigures(figures: Figures, where = ""): Measurement[] {
  return Object.entries(figures).flatMap(([name, figure]) => {
    const { exact, simulated, shows } = figure;
    const value = (exact ?? simulated)?.value;
    if (value === undefined) return [];
    const error = figureError(figure, value);
    return { what: name + where, value, shows, error, basis: figureBasis(figure), fraction: exact?.fraction };
  });
}

function measurementsOfCase(figures: Figures, outputs: Outputs, where: string): Measurement[] {
  const ofOutputs = Object.entries(outputs).flatMap(([name, output]) => measurementsOfOutput(output, name, where));
  return [...measurementsOfFigures(figures, where), ...ofOutputs];
}

function measurementsOfGroup(group: SplitGroup, by: string, at: string, trials: number): Measurement[] {
  const what = `${by} is ${typeof group.value === "string" ? group.value : JSON.stringify(group.value)}${at}`;
  const [chance] = measurementsOfFigures({ [what]: groupChance(group) });
  return [
    { ...chance!, rowOf: by + at, unseenError: group.margin ? 2 / trials : 0 },
    ...measurementsOfFigures(group.figures, ` when ${what}`),
  ];
}

type TabledRows = TabulateResult["columns"][number]["rows"];

/** How many rolls each result of a one-roll table has. Noise in a simulation can tip a roll either way. */
function measurementsOfTable(rows: TabledRows, name: string, exact: boolean, trials: number): Measurement[] {
  const rollsIn = ({ from, to }: Band): number => to - from + 1;
  const all = sum(rows.map(rollsIn));
  return rows.map((row) => ({
    what: `rolls for ${String(row.value)} in ${name}`,
    value: rollsIn(row),
    error: exact ? 0 : 0.25 + all / (2 * Math.sqrt(trials)),
    rowOf: name,
    outOf: all,
  }));
}

/** Gives " at red = 3" for the inputs of one of a question's cases. */
function caseNamer(
  question: QuestionResult,
  cases: readonly { readonly inputs: Inputs }[],
): (inputs: Inputs) => string {
  // The input that a `compare` varies is not in `over`, but its cases show it.
  const differs = (name: string): boolean =>
    cases.some(({ inputs }) => JSON.stringify(inputs[name]) !== JSON.stringify(cases[0]!.inputs[name]));
  const varied = Object.keys(cases[0]?.inputs ?? {}).filter(differs);
  const { over, with: fixed } = question;
  const named = [...new Set([...varied, ...over.map(({ name }) => name), ...Object.keys(fixed)])];
  return (inputs) => {
    const settings = named.map((name) => `${name} = ${String(inputs[name])}`);
    return settings.length > 0 ? ` at ${settings.join(", ")}` : "";
  };
}

function measurementsOfAudit({ text, groups, impossible }: AuditResult, trials: number): Measurement[] {
  const totals = groups.flatMap(({ name, outputs }) =>
    Object.entries(outputs).flatMap(([key, { observed, expected, exact, verdict, bands }]): Measurement[] => {
      const where = `${key} for ${name} in ${text}`;
      const error = exact ? 0 : ((bands.at(-1)?.to ?? 0) - (bands[0]?.from ?? 0)) / Math.sqrt(trials);
      return [
        { what: `total seen of ${where}`, value: observed, error: 0 },
        { what: `total expected of ${where}`, value: expected, error },
        { what: `verdict on ${where}`, value: verdict, error: 0 },
      ];
    }),
  );
  return [...totals, { what: `impossible lines in ${text}`, value: impossible.join(", ") || "none", error: 0 }];
}
function measurementsOfMetagame({ text, figure, sides }: MetagameResult): Measurement[] {
  // A share is a measurement only where it is the one answer.
  const shares = sides
    .filter(({ several }) => several === false)
    .flatMap(({ input, mix }) =>
      mix.map(({ value, share }): Measurement => {
        const rowOf = `${input} in ${text}`;
        return { what: `share of ${String(value)} for ${rowOf}`, value: share, shows: "percent", error: 0, rowOf };
      }),
    );
  return [...measurementsOfFigures({ [text]: figure }), ...shares];
}
function measurementsOfPrice({ text, prices, known, exact }: PriceResult): Measurement[] {
  return Object.entries(known ? prices : {}).flatMap(([unit, price]): Measurement[] => {
    const field = (when: string, value: number | null, margin: number | undefined): Measurement => ({
      what: `field of ${unit} ${when} ${text}`,
      value,
      shows: "chance",
      // Noise can tip a price either way, and its field with it.
      error: when === "after" && !exact ? Infinity : (margin ?? 0) / Z_95,
      basis: margin === undefined ? UNPROVED : SIMULATED,
    });
    return [
      { what: `price of ${unit} in ${text}`, value: price.now, error: exact ? 0 : Infinity },
      field("before", price.fieldWas, price.marginWas),
      field("after", price.fieldNow, price.marginNow),
    ];
  });
}
function measurementsOfWorth({ text, prices }: ArmyPriceResult): Measurement[] {
  return Object.entries(prices).flatMap(([unit, { worth }]) =>
    worth ? { what: `worth of ${unit} in ${text}`, value: worth.value, error: reachOf(worth.value, worth) / Z_95 } : [],
  );
}
function measurementsOfSensitivity({ rows, with: fixed }: SensitivityResult): Measurement[] {
  return rows.flatMap(({ input, tried }) =>
    tried.flatMap(({ value, figures }) => {
      const settings = Object.entries({ ...fixed, [input]: value }).map(([name, each]) => `${name} = ${String(each)}`);
      return measurementsOfFigures(figures, ` at ${settings.join(", ")}`);
    }),
  );
}

function measurementsOfQuestion(question: QuestionResult, trials: number): Measurement[] {
  const { text } = question;
  // An error worked out from the count of trials alone would leave out the luck of practice, so that count is no guide.
  const telling = question.practised ? 0 : trials;
  const sure = (certain: boolean): number => (certain ? 0 : Infinity);
  switch (question.kind) {
    case "compare":
    case "sweep": {
      const cases: readonly (Case & { readonly name?: string; readonly outputs?: Outputs })[] = question.cases;
      // A version goes by its name, so that it is still itself when what it sets is edited.
      const at = caseNamer(question, cases[0]?.name === undefined ? cases : []);
      return cases.flatMap(({ name, figures, outputs = {}, inputs }) =>
        measurementsOfCase(figures, outputs, (name === undefined ? "" : ` in “${name}”`) + at(inputs)),
      );
    }
    case "split": {
      const at = caseNamer(question, []);
      return question.cases.flatMap(({ inputs, groups }) =>
        groups.flatMap((group) => measurementsOfGroup(group, question.by, at(inputs), trials)),
      );
    }
    case "find": {
      const at = caseNamer(question, question.answers);
      return question.answers.map(({ inputs, value, certain }) => ({
        what: text + at(inputs),
        value: value as number | null,
        error: sure(certain),
      }));
    }
    case "luck": {
      const { dice, exact, margin } = question;
      const error = exact ? 0 : dice === null ? Infinity : margin ? reachOf(dice, margin) / Z_95 : SIMULATED_LUCK_ERROR;
      return [{ what: text, value: dice, shows: "chance", error, basis: exact ? UNPROVED : SIMULATED }];
    }
    case "expect":
      return [{ what: text, value: question.holds ? "met" : "missed", error: sure(question.certain) }];
    case "fit":
      return [{ what: text, value: question.rows.map(bandText).join(", "), error: 0 }];
    case "tabulate": {
      const at = caseNamer(question, []);
      return question.columns.flatMap((column) =>
        measurementsOfTable(column.rows, text + at(column.inputs), question.exact, telling),
      );
    }
    case "sensitivity":
      return measurementsOfSensitivity(question);
    case "price":
      return "armies" in question ? measurementsOfWorth(question) : measurementsOfPrice(question);
    case "metagame":
      return "armies" in question
        ? measurementsOfFigures({ [text]: question.figure })
        : measurementsOfMetagame(question);
    case "best":
      return question.best
        .slice(0, 1)
        .flatMap(({ figures }) => measurementsOfFigures(figures, ` at its best in ${text}`));
    case "audit":
      return measurementsOfAudit(question, telling);
    case "matrix": {
      const at = caseNamer(question, []);
      return question.grids.flatMap(({ inputs, boxes, cells }) =>
        Object.entries(boxes).map(([name, value]) => ({
          what: `boxes for ${name} in ${text}${at(inputs)}`,
          value,
          // Each box is shared out by its own part of the trials.
          error: question.exact ? 0 : Math.sqrt(value * cells.length) / Math.sqrt(telling) || 0,
          rowOf: text + at(inputs),
        })),
      );
    }
  }
}

/** A mean stands for a turn's numbers, whose every row would swamp the list. */
function measurementsOfTrack(name: string, { turns }: TrackResult): Measurement[] {
  return turns.flatMap(({ reached, mean, output }, at) => {
    const figures = {
      [`${name} still going`]: reached,
      ...(mean && { [`${mean.shows === "chance" ? "" : "mean "}${name}`]: mean }),
    };
    return measurementsOfCase(figures, mean ? {} : { [name]: output }, ` at turn ${at + 1}`);
  });
}

function measurementsOfPlayer(name: string, player: PlayerResult, blur: number | undefined): Measurement[] {
  const top = player.ladder?.at(-1);
  if (top) {
    const [what, error] = [`${name}'s goal under practised play`, reachOf(top.value, top) / Z_95];
    return [{ what, value: top.value, shows: player.shows, error, basis: SIMULATED }];
  }
  if (!player.best) return [];
  const goals = (["best", "careless"] as const).flatMap((play): Measurement | [] => {
    if (!player[play]) return [];
    const { value, fraction } = player[play];
    const basis = fraction === undefined ? { ...UNPROVED, blur } : PROVED;
    return { what: `${name}'s goal under ${play} play`, value, shows: player.shows, error: 0, basis, fraction };
  });
  // Lines move as a file is edited, so the choices are taken together.
  const unused = player.choices.flatMap((choice) => choice.unused.map(String));
  const which = player.secrecy ? "never taken in the strategy found" : "never best";
  return [...goals, { what: `${name}'s options that are ${which}`, value: unused.join(", ") || "none", error: 0 }];
}

export function measurementsOf(result: Result): Map<string, Measurement> {
  const { figures, outputs, tracks = {}, players = {}, questions, trials } = result;
  const blur = goalBlur(result) || undefined;
  const ofPlayers = Object.entries(players).flatMap(([name, player]) => measurementsOfPlayer(name, player, blur));
  const inQuestions = questions.flatMap((question) => measurementsOfQuestion(question, trials));
  const inTracks = Object.entries(tracks).flatMap(([name, track]) => measurementsOfTrack(name, track));
  const all = [...inTracks, ...ofPlayers, ...inQuestions, ...measurementsOfCase(figures, outputs, "")];
  return new Map(all.map((measurement) => [fold(measurement.what), measurement]));
}
