// The compiler's one entry point: nothing outside this folder imports any other file of it.
export { load, type FileRead, type FileWanted, type Reader } from "./load.js";
export { rowsOf, spanAt } from "./rows.js";

export {
  builtinNamed,
  checkArity,
  FUNCTION_NAMES,
  isFigureFunction,
  isMeasure,
  MEASURES,
  type FigureFunction,
  type MeasureName,
} from "./builtins.js";
export { Compiler } from "./compiler.js";
export { namesCell } from "./cells.js";
export { checkCombinations, type Settable } from "./inputs.js";
export { kindText, may, onlyLabel, onlyYesNo, PERCENT, type Kind } from "./kinds.js";
export { outerNames } from "./load.js";
export type { NewColumn, Overrides, Settled, Varying } from "./lower/lowering.js";
export { checkText } from "./check/check.js";
export { bandsOf, checkTable } from "./check/tables.js";
export { allPractised } from "./lower/skills.js";
export type { Turns } from "./lower/tracking.js";
export type { Ended, Measure, Recorded } from "./lower/recorded.js";
export { LAST_TURN, lookBacksIn, type LookBack } from "./tracks.js";
export { isInput, type Log, type Rulebook, type Sheet } from "./rulebook.js";

export { hasNamesakes } from "./sheet-facts.js";
export type { Exposure } from "./secrets/exposure.js";
export { withinLimit, type Armies, type UnitCounts } from "./armies.js";
export { parameterValues } from "./lower/parameters.js";
export { armiesCall } from "./lower/rosters.js";
export { withoutInputFields } from "./lower/set-up.js";
export { saysRollAgain } from "./roll-again.js";
