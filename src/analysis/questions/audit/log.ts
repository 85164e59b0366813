// What a log's columns stand for, and the set-up of each of its plays.
import { onlyLabel, spanAt, type Log, type Settable, type Settled } from "../../../compile/index.js";
import { toText } from "../../../math/fraction.js";
import { fault, OddsError } from "../../../source/fault.js";
import { LIMITS } from "../../../source/limits.js";
import { fold, listed, nearest, plural, suggestion, thousands } from "../../../source/words.js";
import type { Name, Output, QuestionOf } from "../../../syntax/tree.js";
import type { Scenario } from "../../scenario.js";
import type { Subject } from "../question.js";

export type Cell = Log["rows"][number]["cells"][number];

export interface Play {
  readonly line: number;
  readonly group: string;
  readonly scenario: Scenario;
  /** One for each audited output, unless it was left blank. */
  readonly cells: readonly (Cell | undefined)[];
}

export interface ReadLog {
  readonly file: string;
  readonly outputs: readonly Output[];
  readonly by?: string;
  /** The inputs that its columns set. */
  readonly set: readonly string[];
  readonly unusedColumns: readonly string[];
  /** Where a column that sets nothing could be an input: the fault to give before any blame is put on the playtest. */
  readonly doubt?: OddsError;
  readonly plays: readonly Play[];
  readonly warnings: readonly string[];
}

export const ALL_PLAYS = "All plays";
const MOST_TRIED = 200;

const isBlank = ({ text }: Cell): boolean => /^(?:|[-–—?]|n\/a)$/i.test(text.trim());

export const yesOrNo = (text: string): boolean | undefined =>
  /^(?:y|yes|true|1)$/i.test(text) ? true : /^(?:n|no|false|0)$/i.test(text) ? false : undefined;

const linesText = (lines: readonly number[]): string =>
  `${lines.length > 1 ? "lines" : "line"} ${listed(lines.map(String))}`;

/** A column goes by a name or by its caption. */
function columnOf({ fields }: Log, name: string, caption?: string): number {
  const named = fields.findIndex(({ key, heading }) => key === fold(name) || fold(heading) === fold(name));
  return named >= 0 || !caption ? named : fields.findIndex(({ heading }) => fold(heading) === fold(caption));
}

function outputNamed({ key, text, span }: Name, { outputs }: Subject): Output {
  const output = outputs.find(({ name }) => name.key === key);
  if (output) return output;
  const names = outputs.map(({ name }) => name.text);
  const mend = nearest(text, names) ? suggestion(text, names) : `Record it first, with output ${text}.`;
  throw fault(span, `There is no output called "${text}" to audit.`, mend);
}

/** The inputs, and fields such as `attacker.cost`, that have columns. */
function inputColumns(log: Log, { book, compiler }: Scenario): [Settable, number][] {
  const whole = [...book.inputs.values()].map(({ item: { name, caption } }): [Settable, number] => [
    compiler.settable(name.text),
    columnOf(log, name.text, caption),
  ]);
  const fields = log.fields.flatMap(({ heading }, at): [Settable, number][] =>
    /^\S+\.\S+$/.test(heading) && book.inputs.has(fold(heading.split(".")[0]!))
      ? [[compiler.settable(heading), at]]
      : [],
  );
  return [...whole.filter(([, at]) => at >= 0), ...fields];
}

function settingIn(cell: Cell, settable: Settable, { compiler }: Scenario): Settled {
  const kind = settable.input && compiler.valueOf(settable.input).kind;
  const isText = kind && (kind.is === "record" || onlyLabel(kind));
  if (isText) return compiler.readSetting(settable, cell.text);
  const [number, yes] = [cell.is === "number" ? toText(cell.value) : undefined, yesOrNo(cell.text)];
  return compiler.readSetting(settable, number ?? (yes === undefined ? cell.text : String(yes)));
}

const wordsOf = (text = ""): string[] =>
  fold(text)
    .split(/[^\p{L}]+/u)
    .filter((word) => word.length > 2 && !["the", "and", "for"].includes(word));

/**
 * Whether most of a column could be values of an input, and not all the one that it has.
 * One `named` like it may be ill spelt or out of range.
 */
function couldSet(cells: readonly Cell[], name: string, start: Scenario, named: boolean): boolean {
  const [settable, present] = [start.compiler.settable(name), start.inputs[name]];
  const filled = cells.filter((cell) => !isBlank(cell));
  const labels = new Set(start.book.labels.texts.map(fold));
  const isRecord = start.compiler.valueOf(settable.input!).kind.is === "record";
  const valueOf = (cell: Cell): unknown => {
    try {
      // Reading other words would add them to the rules' labels.
      if (cell.is === "number" || isRecord || yesOrNo(cell.text) !== undefined || labels.has(fold(cell.text)))
        return start.setInTurn([[settable, cell]], (at) => settingIn(cell, settable, at)).inputs[name];
    } catch (error) {
      if (!(error instanceof OddsError)) throw error;
    }
    return named && (cell.is === "number") === (typeof present === "number") ? cell.text : undefined;
  };
  const values = filled
    .slice(0, MOST_TRIED)
    .map(valueOf)
    .filter((value) => value !== undefined);
  return 2 * values.length >= Math.min(MOST_TRIED, filled.length) && values.some((value) => value !== present);
}

/** A fault for the first of some columns that could be an input which nothing sets, among those that are `named` like it or not. */
function unmatched(
  question: QuestionOf<"audit">,
  log: Log,
  columns: readonly number[],
  idle: readonly string[],
  start: Scenario,
  named: boolean,
): OddsError | undefined {
  for (const at of columns) {
    const [{ key, heading }, cells] = [log.fields[at]!, log.rows.map((row) => row.cells[at]!)];
    const names = idle.filter((name) => {
      const own = [...wordsOf(name), ...wordsOf(start.book.inputs.get(fold(name))?.item.caption)];
      const alike = nearest(key, [name], 2) !== undefined || wordsOf(heading).some((word) => nearest(word, own, 1));
      return alike === named && couldSet(cells, name, start, named);
    });
    if (names.length > 0)
      return fault(
        question.from.span,
        `${log.file} has a column "${heading}" that sets nothing, but may hold the input ${listed(names, "or")}. As it is, every play would be judged with ${start.settings(names)}.`,
        `If it does, head the column "${names[0]}". If not, add with ${start.settings(names)} to this line.`,
      );
  }
  return undefined;
}

export function readLog(question: QuestionOf<"audit">, subject: Subject): ReadLog {
  const [start, log] = [subject.base.under(question), subject.base.book.logs.get(question.from)!];
  const { file, fields, rows } = log;
  if (rows.length > LIMITS.plays)
    throw fault(
      question.from.span,
      `${file} has ${thousands(rows.length)} plays, and the limit is ${thousands(LIMITS.plays)}.`,
      "Audit it in parts.",
    );
  const needed = ({ text, span }: Pick<Name, "text" | "span">, caption?: string): number => {
    const [at, headings] = [columnOf(log, text, caption), fields.map(({ heading }) => heading)];
    if (at < 0) throw fault(span, `${file} has no column called "${text}".`, suggestion(text, headings));
    return at;
  };
  const outputs = question.outputs.map((name) => outputNamed(name, subject));
  const twice = question.outputs.find((_, at) => outputs.indexOf(outputs[at]!) < at);
  if (twice) throw fault(twice.span, `${twice.text} is named twice here.`);
  const held = question.outputs.map((name, at) => needed(name, outputs[at]!.caption));
  const [by, inputs] = [question.by && needed(question.by), inputColumns(log, start)];
  const fixed = question.with.find(({ name }) => inputs.some(([{ key }]) => key === name.key))?.name;
  if (fixed) throw fault(fixed.span, `${fixed.text} is set here, and by a column of ${file} too.`, "Drop one of them.");

  const [scenarios, groups, unset] = [new Map<string, Scenario>(), new Map<string, string>(), [] as number[]];
  const scenarioOf = ({ line, cells }: Log["rows"][number]): Scenario => {
    const settings = inputs.map(([settable, at]) => [settable, cells[at]!] as const);
    const key = JSON.stringify(settings.map(([, { text }]) => text));
    try {
      if (!scenarios.has(key))
        scenarios.set(key, start.setInTurn(settings, (at, settable, cell) => settingIn(cell, settable, at)).checked());
    } catch (error) {
      if (!(error instanceof OddsError)) throw error;
      throw fault(spanAt(file, line, cells.map(({ text }) => text).join(", ")), error.reason, error.mend);
    }
    return scenarios.get(key)!;
  };
  const labelCount = start.book.labels.texts.length;
  const plays = rows.flatMap((row): Play[] => {
    if (inputs.some(([, at]) => isBlank(row.cells[at]!))) return (unset.push(row.line), []);
    const name = by === undefined ? ALL_PLAYS : row.cells[by]!.text || "(blank)";
    const group = groups.get(fold(name)) ?? groups.set(fold(name), name).get(fold(name))!;
    const cells = held.map((at) => (isBlank(row.cells[at]!) ? undefined : row.cells[at]));
    return [{ line: row.line, group, scenario: scenarioOf(row), cells }];
  });
  if (groups.size > LIMITS.groups)
    throw fault(question.by!.span, `This makes ${thousands(groups.size)} groups, and the limit is ${LIMITS.groups}.`);

  const set = inputs.map(([{ name }]) => name);
  const unused = fields.filter((_, at) => at !== by && !held.includes(at) && !inputs.some(([, other]) => other === at));
  const names = [...groups.values()];
  const letters = (name: string): string => fold(name.normalize("NFKC")).replace(/[^\p{L}\d+-]/gu, "");
  const warnings: string[] = [];
  const warn = (text: string): void => void warnings.push(`${file} ${text}`);
  for (const [at, name] of names.entries()) {
    const other = names.slice(0, at).find((earlier) => letters(earlier) === letters(name));
    if (other) warn(`has both "${other}" and "${name}", which count apart. If they are one, spell them alike.`);
  }
  if (unset.length > 0)
    warn(`leaves an input blank at ${linesText(unset)}, so ${plural(unset.length, "play is", "plays are")} left out.`);
  for (const [at, { name, given }] of outputs.entries()) {
    const lines = plays.filter(({ cells }) => !cells[at] && !given).map(({ line }) => line);
    if (lines.length > 0) warn(`leaves "${name.text}" blank at ${linesText(lines)}, so its totals go without.`);
  }
  for (const label of start.book.labels.texts.slice(labelCount))
    warn(`gives "${label}" as an input, but the rules never mention that label. Check its spelling.`);
  const idle = [...start.book.inputs.values()]
    .map(({ item }) => item.name)
    .filter(({ key, text }) => !set.includes(text) && !question.with.some(({ name }) => name.key === key))
    .map(({ text }) => text);
  const spare = [...unused.map((field) => fields.indexOf(field)), ...(by === undefined ? [] : [by])];
  const misnamed = unmatched(question, log, spare, idle, start, true);
  if (misnamed) throw misnamed;
  const doubt = unmatched(question, log, spare, idle, start, false);
  const unusedColumns = unused.map(({ heading }) => heading).filter(Boolean);
  const heading = by === undefined ? undefined : fields[by]!.heading;
  return { file, outputs, by: heading, set, unusedColumns, doubt, plays, warnings };
}
