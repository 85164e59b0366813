// Terms as JavaScript. Numbers, lists and bags are worked on inline, where the range analysis shows that to be sound;
// everything else, and every fault, goes to the shared operations.
import { OPERATIONS, siteOf } from "../../ir/operations.js";
import type { Apply, Term } from "../../ir/program.js";
import { labelId, type Value } from "../../ir/values.js";
import { variable, type Code } from "./code.js";
import { slotBag } from "./write-bags.js";
import { isWorkedOut, writeBoxed, writeFraction, writeOdds } from "./write-fractions.js";
import { slotList, wholeList } from "./write-lists.js";
import { writeField, writeLookup } from "./write-lookups.js";
import { writeRounding, writeWholeSum } from "./write-numbers.js";
import { writeReading } from "./write-readings.js";
import { writeTest } from "./write-tests.js";

/** A call of the shared operation. */
export function operation(code: Code, term: Apply, args: readonly string[]): string {
  const [{ work, variadic }, site] = [OPERATIONS[term.op], siteOf(term, code.program.labels)];
  const bound = code.object((a: Value, b: Value, c: Value): Value => work(site, a, b, c));
  return `${bound}(${variadic ? `[${args.join(", ")}]` : args.join(", ")})`;
}

export const writeName = (code: Code, term: Term): string => code.name(writeValue(code, term));

/** The number of a term's label. */
export function writeLabel(code: Code, term: Term): string {
  if (term.op === "value") return `${labelId(term.value as number)}`;
  if (term.op === "slot" && code.holdsLabel(term.slot)) return variable(term.slot);
  return term.op === "pick" ? writePick(code, term.args, writeLabel) : `(${writeValue(code, term)} | 0)`;
}

export function writePick(code: Code, [test, yes, no]: readonly [Term, Term, Term], write: typeof writeValue): string {
  const condition = writeTest(code, test);
  const [[ifYes, yesLines], [ifNo, noLines]] = [code.apart(() => write(code, yes)), code.apart(() => write(code, no))];
  if (!yesLines.trim() && !noLines.trim()) return `(${condition} ? ${ifYes} : ${ifNo})`;
  const result = code.hold("0");
  code.line(`if (${condition}) {\n${yesLines}\n${result} = ${ifYes};\n} else {\n${noLines}\n${result} = ${ifNo};\n}`);
  return result;
}

export function writeGeneral(code: Code, term: Apply): string {
  const result = code.hold(
    operation(
      code,
      term,
      term.args.map((arg) => writeValue(code, arg)),
    ),
  );
  if (term.op === "range" || term.op === "tokens") code.charge(`${result}.length`, Infinity);
  return result;
}

function writeOnly(code: Code, term: Apply): string {
  const values = term.args.map((arg) => writeName(code, arg));
  code.line(`if (${values[0]} !== 1) ${operation(code, term, values)};`);
  return values[2]!;
}

function writeSlot(code: Code, slot: number): string {
  if (code.program.slots[slot] === "bag") return slotBag(code, slot).value();
  if (code.program.slots[slot] === "single")
    return code.holdsLabel(slot) ? `(${variable(slot)} + 0.5)` : variable(slot);
  const list = slotList(code, slot);
  code.charge(list.length, list.bounds.length);
  return wholeList(list);
}

/** An operation inline, where there is a sound way to write it so. */
function writeInline(code: Code, term: Apply): string | undefined {
  const { op } = term;
  switch (op) {
    case "==":
    case "!=":
    case "<":
    case "<=":
    case ">":
    case ">=":
    case "in":
    case "between":
    case "not":
      return `(+${writeTest(code, term)})`;
    case "+":
    case "-":
    case "*":
    case "mod":
    case "min":
    case "max":
    case "abs":
    case "clamp":
    case "times":
    case "length":
    case "number":
    case "whole":
      return writeWholeSum(code, term, op);
    case "floor":
    case "ceil":
    case "round":
      return writeRounding(code, term);
    case "len":
    case "item":
    case "count":
    case "pairs":
    case "sum":
    case "least":
    case "greatest":
    case "countOf":
      return writeReading(code, term);
    case "lookup":
      return writeLookup(code, term);
    case "field":
      return writeField(code, term);
    case "sure":
      code.braces(`if (!(${writeTest(code, term.args[0]!)}))`, () =>
        code.line(`${operation(code, term, ["0", writeValue(code, term.args[1]!)])};`),
      );
      return "1";
    case "only":
      return writeOnly(code, term);
    case "odds":
      return writeOdds(code, term);
    // A list or bag that is wanted as a value has to be made.
    case "join":
    case "sets":
    case "longestRun":
    case "without":
    case "kept":
    case "butLast":
    case "withField":
    case "assemble":
    case "policy":
    case "masked":
    case "parameter":
    case "/":
    case "unpack":
    case "reached":
    case "list":
    case "range":
    case "withItem":
    case "sorted":
    case "bag":
    case "bagOf":
    case "tokens":
    case "withCount":
      return undefined;
  }
}

/** Writes whatever must come first, and gives an expression for the term's value. */
export function writeValue(code: Code, term: Term): string {
  if (term.op === "value") return typeof term.value === "number" ? code.number(term.value) : code.object(term.value);
  if (term.op !== "pick" && isWorkedOut(code, term)) return writeBoxed(code, writeFraction(code, term));
  if (term.op === "slot") return writeSlot(code, term.slot);
  if (term.op === "pick") return writePick(code, term.args, writeValue);
  return writeInline(code, term) ?? writeGeneral(code, term);
}
