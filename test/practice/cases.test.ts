// The files in cases/ whose players must practise, or whose searches are long.
import { test } from "vitest";
import { checkCase, SLOW_CASES } from "../support/cases.js";

test.each(SLOW_CASES)("%s", { timeout: 900_000 }, checkCase);
