import { defineConfig } from "vitest/config";

/** These take minutes between them, so `npm run test:slow` and CI run them, and `npm test` does not. */
const SLOW = [
  "test/{agreement,analyses,cookbook,docs,fuzz,platform,shipped-notes}.test.ts",
  "test/{jovian-campaign,retinue-battle}.test.ts",
  "test/analysis/{army-search,price,questions,search-honesty,trial-cost,verdicts}.test.ts",
  "test/cli/{commands,ctrl-c,files-written,mishaps,run-flags,table,turns}.test.ts",
  "test/exact/{means,random-pools,unlike-dice}.test.ts",
  "test/hunt/hunt.test.ts",
  "test/ir/passes.test.ts",
  "test/practice/{cases,honesty,strength}.test.ts",
  "test/report/{armies,cards-followed}.test.ts",
  "test/simulate/{lanes,randomness,whole-games}.test.ts",
  "test/workbench/table-copies.test.ts",
  "test/solve/{cycles,expectimax,generated,known-games,large-games,questions,secrets-random,secrets-unseen}.test.ts",
];

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === "slow" ? SLOW : ["test/**/*.test.ts"],
    exclude: ["test/workbench/browser/**", ...(mode === "slow" ? [] : SLOW)],
    setupFiles: process.env.ODDSMITH_LONG ? ["test/support/long-mode.ts"] : [],
    maxWorkers: "100%",
    // The limits only catch a hang: no test is about speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
