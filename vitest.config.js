import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// Generous, since these only end a hung test: no test measures speed.
const patience = { testTimeout: 120_000, hookTimeout: 120_000, expect: { poll: { timeout: 20_000 } } };

export default defineConfig({
  test: {
    // On two cores vitest would use one worker, and these tests spend much of their time waiting.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    // Deleting PostgreSQL's folder of test databases can take longer than the usual 10 s.
    teardownTimeout: 60_000,
    projects: [
      {
        test: { ...patience, name: "quick", include: ["packages/*/test/*.test.ts", "test/*.test.ts"] },
      },
      {
        test: {
          ...patience,
          name: "real",
          // Whatever touches the database runs a second time, on PostgreSQL.
          include: [
            "test/real/*.test.ts",
            "test/sql-source*.test.ts",
            "packages/{store,accounts,ledger}/test/*.test.ts",
            "test/{admin,identity,passes,erasure,endings,limits,crash,stored}.test.ts",
            "test/{runs,runs-durable,memories}.test.ts",
            "test/{approvals,reports,billing-guide,own-providers,oauth,console-api}.test.ts",
          ],
          env: { TOLLWAY_TEST_ENGINE: "postgres" },
          globalSetup: ["test/support/postgres.ts"],
        },
      },
    ],
  },
});
