// Several real ledgers on one database, under a seed that decides time, order and every fault.
import { expect, test } from "vitest";
import { CHOSEN_SEED, PATIENCE, SEED_COUNT } from "../../../test/support/seeds.ts";
import { COMMIT_FAULTS } from "./simulation/link.ts";
import { simulate } from "./simulation/simulate.ts";

const MUST_BE_REACHED = [
  Object.keys(COMMIT_FAULTS),
  [
    "connection fails",
    "read is slow",
    "waits for a lock",
    "ends an idle transaction",
    "goes down",
    "is cut off",
  ],
  ["crashes", "freezes", "stops", "stops with entries unwritten", "cannot start", "has its clock moved"],
  [
    "settles",
    "releases",
    "aborts",
    "parks",
    "lowers a cap",
    "is left by a caller",
    "grants",
    "voids",
    "refunds",
  ],
  ["enters interrupted", "finds its call taken over", "gives up waiting for"],
  ["absorbed", "paid_included", "paid_credit", "paid_overage"],
  ["budget_busy", "budget_exhausted", "funds_exhausted", "rate_limited", "unavailable"].map(
    (code) => `refuses ${code}`,
  ),
].flat();

/** Fewer may miss one of those by chance. */
const SEEDS_TO_REACH_ALL = 300;

test("no history breaks an invariant", PATIENCE, async () => {
  const seeds =
    CHOSEN_SEED === undefined ? Array.from({ length: SEED_COUNT }, (_, at) => at + 1) : [CHOSEN_SEED];
  const unreached = new Set(seeds.length >= SEEDS_TO_REACH_ALL ? MUST_BE_REACHED : []);
  const violations = [];
  for (const seed of seeds) {
    const { history, reached, violation } = await simulate(seed);
    if (seed === CHOSEN_SEED) console.log(history.join("\n"));
    for (const kind of reached) unreached.delete(kind);
    if (violation && violations.push(`TOLLWAY_TEST_SEED=${seed}: ${violation}`) === 10) break;
  }
  expect(violations).toEqual([]);
  expect([...unreached]).toEqual([]);
});

test("a seed replays its history, and no other's", async () => {
  const histories = [];
  for (const seed of [1, 2, 3, 4, 5, 1, 2, 3, 4, 5])
    histories.push((await simulate(seed)).history.join("\n"));
  expect(histories.slice(5)).toEqual(histories.slice(0, 5));
  expect(new Set(histories).size).toBe(5);
});
