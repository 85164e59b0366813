// Inputs that are set as the program is run. An army is a parameter for each of its places: a row, or 0 for none.
import { EMPTY, inSlot, ONE, set, when, ZERO, type Parameter, type Term } from "../../ir/program.js";
import type { Value } from "../../ir/values.js";
import type { Interval } from "../../math/intervals.js";
import { A_WHOLE } from "../kinds.js";
import { nameSlot } from "./display.js";
import type { Lowering, Varying } from "./lowering.js";
import { inputValue } from "./names.js";

/** Emits the steps that read them. */
export function lowerParameters(cx: Lowering): Parameter[] | undefined {
  const { varying } = cx.overrides;
  const parameters: Parameter[] = [];
  for (const [key, variation] of varying ?? []) {
    const input = cx.book.inputs.get(key)!;
    const [{ kind }, { name, span }] = [inputValue(cx, input), input.item];
    const read = ({ low, high }: Interval): Term => {
      parameters.push({ low, high });
      return { op: "parameter", args: [], parameter: parameters.at(-1), span };
    };
    const slot = cx.newSlot(kind);
    nameSlot(cx, slot, name.text, kind);
    cx.parameters.set(key, { term: inSlot(slot), kind });
    cx.emit(set(slot, "rows" in variation ? EMPTY : read(variation)));
    if (!("rows" in variation)) continue;
    const row = cx.newSlot(A_WHOLE);
    for (let place = 0; place < variation.longest; place++) {
      const unit = cx.apply("max", [inSlot(row), ONE], span);
      cx.emit(set(row, read({ low: 0, high: variation.rows })));
      cx.emit(when(cx.apply(">", [inSlot(row), ZERO], span), [{ do: "append", slot, value: unit }]));
    }
  }
  return varying && parameters;
}

/** The parameters' values, where each input has some value. */
export function parameterValues(varying: Varying, valueOf: (key: string) => Value): number[] {
  return [...varying].flatMap(([key, variation]) => {
    const value = valueOf(key);
    if (!("rows" in variation)) return value as number;
    return Array.from({ length: variation.longest }, (_, place) => (value as readonly number[])[place] ?? 0);
  });
}
