// Each file in cases/ states its own answers, which come from separate exact programs. See cases/README.md.
import { test } from "vitest";
import { checkCase, QUICK_CASES } from "./support/cases.js";

test.each(QUICK_CASES)("%s", checkCase);
