// A `sweep` of one roster against itself.
import { mean } from "simple-statistics";
import {
  figureBasis,
  figureInterval,
  isProof,
  PROVED,
  reachOf,
  withinRounding,
  type Basis,
} from "../../../result/basis.js";
import type { FigureResult, Result, SweepResult } from "../../../result/result.js";
import { figureCell, tableOf, type ReportBlock, type TableCell } from "../../blocks.js";
import type { ChartSubject } from "../../charts/distributions.js";
import { sideCells } from "../../side-by-side.js";
import { shortFigureText } from "../../text/figures.js";
import { chanceMarginText, chanceText, finerText, heldOffEnds, toldApart } from "../../text/numbers.js";
import { bestValue, inputTitles, isUnknown, keyOf, own, titleOf, valueText } from "../../text/values.js";
import { BESIDE_PRICES, scoreGrid, sheetsOf } from "./grid.js";

interface Duel {
  readonly against: string;
  readonly chance: number;
  readonly figure: FigureResult;
}

interface Standing {
  readonly unit: string;
  readonly duels: readonly Duel[];
  /** Against every other unit; meeting itself says nothing of a unit's strength. */
  readonly average: number;
  /** How far out the average may be, at 95%; 0 where it is exact. */
  readonly margin: number;
  readonly basis: Basis;
}

interface MatchUps extends ChartSubject {
  readonly exact: boolean;
  /** Highest average first. */
  readonly standings: readonly Standing[];
}

const marginOf = ({ figure, chance }: Duel): number => (figure.exact ? 0 : reachOf(chance, figureInterval(figure)));

/** Each duel has trials of its own, so their errors partly cancel. */
function averageOf(field: readonly Duel[]): Pick<Standing, "average" | "margin" | "basis"> {
  const bases = field.map(({ figure }) => figureBasis(figure));
  const average = mean(field.map(({ chance }) => chance));
  return {
    average: field.every(({ chance }) => chance === average) || average > 1 ? average : heldOffEnds(average),
    margin: Math.hypot(...field.map(marginOf)) / field.length,
    basis: bases.find(({ simulated }) => simulated) ?? bases.find((basis) => !isProof(basis)) ?? PROVED,
  };
}

/** "67.5%", or "67.5% ± 0.4 pts". */
function averageText({ average, margin, basis }: Standing, unit?: string): string {
  const text = chanceText(average, basis, margin > 0.02 ? 0 : 1);
  if (!basis.simulated || average % 1 === 0) return text;
  return margin < Infinity ? `${text} ${chanceMarginText(average, margin, unit)}` : `about ${text}`;
}

/** For a sweep of one roster against itself: the match-ups of each chance in it. */
export function matchUpsOf({ over, cases }: SweepResult, result: Result): MatchUps[] {
  const [ours, theirs] = over;
  if (!ours || !theirs) return [];
  const sheets = sheetsOf(theirs, result);
  if (!sheetsOf(ours, result).some((sheet) => sheets.includes(sheet))) return [];
  // Records that share a name cannot be told apart in a grid.
  if (over.some(({ values }) => new Set(values.map(keyOf)).size < values.length)) return [];
  return Object.entries(cases[0]?.figures ?? {}).flatMap(([name, first]) => {
    // An average against only part of the field would mislead.
    if (cases.some(({ figures }) => isUnknown(own(figures, name) ?? first))) return [];
    const duels = new Map(ours.values.map((unit): [string, Duel[]] => [valueText(unit), []]));
    for (const { inputs, figures } of cases) {
      const figure = own(figures, name);
      const chance = figure?.shows === "chance" ? bestValue(figure) : null;
      const [unit = "", against = ""] = over.map((axis) => valueText(own(inputs, axis.name) ?? ""));
      if (figure && typeof chance === "number") duels.get(unit)?.push({ against, chance, figure });
    }
    const standings = [...duels].flatMap(([unit, all]) => {
      const field = all.filter(({ against }) => against !== unit);
      return field.length > 0 ? [{ unit, duels: all, ...averageOf(field) }] : [];
    });
    if (standings.length < 2) return [];
    const exact = standings.every((standing) => standing.duels.every(({ figure }) => figure.exact));
    return [{ name, title: titleOf(name, first), exact, standings: standings.sort((a, b) => b.average - a.average) }];
  });
}

function averagesText(standings: readonly Standing[]): string {
  const [best, worst] = [standings[0]!, standings.at(-1)!];
  const differ = (a: Standing, b: Standing): boolean =>
    !withinRounding(a.average, b.average) && Math.abs(a.average - b.average) > a.margin + b.margin;
  const [low, high] = toldApart(
    [worst, best],
    (standing) => averageText(standing, BESIDE_PRICES),
    ({ average, margin }, digits) => (margin > 0 ? undefined : finerText(average, true, digits)),
    differ,
  );
  if (differ(best, worst)) return `from ${low} for ${worst.unit} to ${high} for ${best.unit}`;
  if (best.margin + worst.margin === 0) return `${high} for every unit`;
  return `${low === high ? low : `from ${low} to ${high}`}, with no unit clearly ahead`;
}

export function matchUpAnswer({ title, standings }: MatchUps): string {
  const widest = standings
    .flatMap(({ unit, duels }) => duels.filter(({ against }) => against !== unit).map((duel) => ({ unit, ...duel })))
    .reduce((most, next) => (Math.abs(next.chance - 0.5) > Math.abs(most.chance - 0.5) + 1e-9 ? next : most));
  // The most extreme of many estimates often passes its margin by luck, so the margin is doubled.
  const uneven = Math.abs(widest.chance - 0.5) > 1e-9 + 2 * marginOf(widest);
  const furthest = ` The least even match-up is ${widest.unit} against ${widest.against}, at ${shortFigureText(widest.figure)}.`;
  return `Against the other units, “${title}” averages ${averagesText(standings)}.${uneven ? furthest : ""}`;
}

const averageCell = (standing: Standing): TableCell => ({
  value: standing.average,
  text: averageText(standing),
  margin: standing.basis.simulated ? standing.margin : undefined,
});

export function matchUpBlocks(matchUps: MatchUps, { over }: SweepResult, result: Result): ReportBlock[] {
  const { name, title, exact, standings } = matchUps;
  const ranks = new Map(standings.map(({ unit }, at) => [unit, at]));
  const rank = (unit: string): number => ranks.get(unit) ?? ranks.size;
  const rivals = over[1]!.values.map(valueText).sort((a, b) => rank(a) - rank(b));
  const ranking = standings.map((standing) => {
    const { unit, duels } = standing;
    const worst = duels.filter(({ against }) => against !== unit).reduce((a, b) => (b.chance < a.chance ? b : a));
    const [, ...average] = sideCells([{ value: 0.5, text: "50.0%" }, averageCell(standing)], true);
    return [unit, ...average, worst.against];
  });
  const [chart, table] = scoreGrid({
    name: `match-ups ${name}`,
    title,
    alternative: `Match-up grid. ${matchUpAnswer(matchUps)}`,
    note: `The average leaves out a unit against itself.${exact ? "" : " Some values are simulated only."}`,
    sides: inputTitles(over, result),
    rivals,
    fieldTitle: "Average",
    tablesField: true,
    rows: standings.map((standing) => ({
      unit: standing.unit,
      scores: new Map(
        standing.duels.map(({ against, figure }) => [
          against,
          { cell: figureCell(figure), basis: figureBasis(figure) },
        ]),
      ),
      field: { cell: averageCell(standing), basis: standing.basis },
    })),
  });
  const headings = ["Unit", "Average", "From 50%", "Lowest against"];
  return [chart, tableOf(`field ${name}`, "Against the other units", headings, ranking, { look: "beside" }), table];
}
