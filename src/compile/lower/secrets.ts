import type { Expression } from "../../syntax/tree.js";
import { Lowering, type Operand } from "./lowering.js";

export const lowerReveal = (cx: Lowering, node: Expression): Operand => cx.lower(node);
