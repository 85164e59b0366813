// Works out one table of the comparing screen. Its results are read as those of a file are.
import { analyse } from "../../analysis/in-memory.js";
import { saysRollAgain } from "../../compile/index.js";
import { momentText } from "../../report/text/figures.js";
import { chanceText } from "../../report/text/numbers.js";
import { outputBasis, PROVED } from "../../result/basis.js";
import { fault, OddsError } from "../../source/fault.js";
import { makeSource } from "../../source/span.js";
import { listed } from "../../source/words.js";
import { parseValue } from "../../syntax/parse.js";
import { DAMAGE_MEND } from "../../tables/cells/damage.js";
import { Diagnostics } from "../../tables/diagnostics.js";
import { cleaned } from "../../tables/grid.js";
import { resultsOf } from "../../tables/roll-tables/results.js";
import type { RollTable } from "../../tables/roll-tables/roll-table.js";
import { tableBlock } from "../../tables/roll-tables/table-block.js";
import type { Die, TypedTable, WorkedTable } from "../protocol/worker-messages.js";
import { bandsOf, rollsIn, type Rows } from "../tables/bands.js";
import { eachRoll, refitOffer, troubleIn } from "../tables/mends.js";
import { chanceOf } from "../tables/refit.js";

const MOST_ROLLS = 10_000;
/** Stands for the table in the analysis that tries it, and so in that one's faults. */
const NAME = "table_on_show";

/** `table` is absent if it has trouble. Its lines are its rows on the screen, from 1. */
export type Worked = WorkedTable & { readonly table?: RollTable };

/** Empty for what is no roll of whole numbers. */
async function dieOf(roll: string): Promise<Die> {
  try {
    // The brackets keep out a comment, which would swallow the rest of a table's first line.
    parseValue(makeSource("roll", `(${roll})`));
    const rows = (await analyse(`output roll = ${roll}`, { engine: "exact" })).outputs.roll!.exact?.rows ?? [];
    const fits = rows.length > 1 && rows.length <= MOST_ROLLS && rows.every(({ value }) => Number.isInteger(value));
    return fits ? rows.map(({ value, chance }) => ({ roll: value as number, chance })) : [];
  } catch (error) {
    if (error instanceof OddsError) return [];
    throw error;
  }
}

function rollTable(roll: string, typed: Rows, die: Die, diagnostics: Diagnostics): RollTable {
  const rows = typed
    .map(({ rolls, result }, at) => ({ line: at + 1, cells: [rolls.trim(), cleaned(result)] }))
    .filter(({ cells }) => cells[0] !== "");
  const results = resultsOf({ by: "rolls", rows, above: [], names: [] }, [1], diagnostics);
  const read = rows.map(({ line, cells }, at) => ({ line, bands: bandsOf(cells[0]!, die), results: results[at]! }));
  const reached = rows.filter((_, at) => rollsIn(die, read[at]!.bands).length > 0);
  if (reached.every(({ cells }) => saysRollAgain(cells[1]!)))
    throw fault(
      undefined,
      "Every roll says to roll again, so the table never gives a result.",
      "Give one row a result.",
    );
  const [lowest, highest] = [die[0]!.roll, die.at(-1)!.roll];
  const beyond = read.filter(({ bands }) =>
    bands.some((band) => {
      const overruns = [band.from, band.to].some((end) => Number.isFinite(end) && (end < lowest || end > highest));
      return overruns || rollsIn(die, [band]).length === 0;
    }),
  );
  const texts = beyond.map(({ line }) => typed[line - 1]!.rolls);
  if (beyond.length > 0)
    diagnostics.warn(
      undefined,
      `${roll} alone cannot roll all of ${listed(texts, "or", 8)}. If the table takes a modifier, add it to the roll.`,
    );
  return { roll, headings: ["Result"], rows: read };
}

/** An analysis's own advice is about its text, which this screen does not have. */
async function outputOf(
  table: RollTable,
  title: string,
): Promise<Awaited<ReturnType<typeof analyse>>["outputs"][string]> {
  const source = `${tableBlock(NAME, table)}output result = ${NAME}()`;
  try {
    return (await analyse(source, { engine: "exact" })).outputs.result!;
  } catch (error) {
    if (!(error instanceof OddsError)) throw error;
    const reason = error.reason.replace(new RegExp(`"?${NAME}"?`, "g"), () => `“${title}”`);
    throw fault(undefined, reason, "Change its rows or its roll.");
  }
}

export async function worked(typed: TypedTable, title: string): Promise<Worked> {
  const roll = typed.roll.trim();
  const die = await dieOf(roll);
  const left = { title, die, chances: [], warnings: [] };
  if (die.length === 0) {
    const what = roll === "" ? "Which dice is it rolled on?" : `“${roll}” is no roll for a table.`;
    const reason = `${what} Type dice such as d6, 2d6+1, d66 or d100, that give from 2 to 10,000 whole numbers.`;
    return { ...left, trouble: { reason, rows: [], offers: [] } };
  }
  const rows = typed.rows.length > 0 ? typed.rows : eachRoll(die);
  const old = typed.fittedTo && typed.rows.length > 0 ? await dieOf(typed.fittedTo) : [];
  const refit = old.length > 0 ? refitOffer(typed, old, die) : undefined;
  const trouble = troubleIn(roll, rows, die);
  const chancesOn = (basis: typeof PROVED): string[] =>
    rows.map(({ rolls }) => {
      const bands = bandsOf(rolls, die);
      return bands.length === 0 ? "" : chanceText(Math.min(1, chanceOf(rollsIn(die, bands))), basis);
    });
  if (trouble) return { ...left, chances: chancesOn(PROVED), refit, trouble };
  try {
    const diagnostics = new Diagnostics("");
    const table = rollTable(roll, rows, die, diagnostics);
    const output = await outputOf(table, title);
    return {
      ...left,
      table,
      refit,
      rows: rows === typed.rows ? undefined : rows,
      chances: chancesOn(outputBasis(output)),
      summary: output.summary && `Mean ${momentText(output, "mean")}, spread ${momentText(output, "sd")}`,
      warnings: diagnostics.warnings.map((text) => text.replace(/^:(\d+)/, "Row $1").replace(/^: /, "")),
    };
  } catch (error) {
    if (!(error instanceof OddsError)) throw error;
    const { line, reason, mend = "" } = error;
    const words = `${line ? `Row ${line}: ` : ""}${reason} ${mend === DAMAGE_MEND ? "Write it another way." : mend}`;
    return { ...left, refit, trouble: { reason: words.trim(), rows: line ? [line - 1] : [], offers: [] } };
  }
}
