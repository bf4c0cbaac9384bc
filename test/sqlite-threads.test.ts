// A thread runs compiled code, so these tests use the built store.
import { copyFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { tempFolder } from "./support/database.ts";

const { DatabaseError, openDatabase } = await import(
  new URL("../dist/store/src/index.js", import.meta.url).href
);

const ALWAYS = { slowCommitMs: 0, largeFileBytes: 0 };
const things = { name: "things", columns: ["id", "amount"] };
const schema = {
  part: "things",
  steps: [() => ["CREATE TABLE things (id TEXT PRIMARY KEY, amount BIGINT)"]],
};
const LONG_QUERY =
  "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300000) SELECT max(i) AS i FROM n";

async function open(threads) {
  const file = join(tempFolder(), "tollway.db");
  const database = await openDatabase(file, [schema], { threads });
  onTestFinished(() => database.close());
  const insert = (...rows) => database.transaction((transaction) => transaction.insert(things, rows));
  return { database, file, insert };
}

/** How many turns this thread had while the query ran. */
async function turnsDuring(reader) {
  let rows;
  let turns = 0;
  void reader.all(LONG_QUERY).then((result) => (rows = result));
  for (; !rows; turns++) await nextTurn();
  expect(rows).toEqual([{ i: 300_000n }]);
  return turns;
}

test("on a thread, transactions and snapshots mean what they do here, and leave this one free", async () => {
  const { database, insert } = await open(ALWAYS);
  await insert(["é😀", 2n ** 63n - 1n]);
  const failure = await insert(["a", 1], ["a", 2]).catch((error) => error);
  expect(failure).toBeInstanceOf(DatabaseError);
  expect(failure.message).toMatch(/unique/i);
  expect(await database.transaction((transaction) => transaction.all("PRAGMA synchronous"))).toEqual([
    { synchronous: 2n },
  ]);

  const seen = await database.snapshot(async (reader) => {
    await reader.all("SELECT * FROM things");
    await insert(["later", 1]);
    return reader.all("SELECT * FROM things WHERE id = ANY(?)", [["é😀", "a", "later"]]);
  });
  expect(seen).toEqual([{ id: "é😀", amount: 2n ** 63n - 1n }]);
  expect(await database.transaction(turnsDuring)).toBeGreaterThan(3);
  expect(await database.snapshot(turnsDuring)).toBeGreaterThan(3);
});

test("commits move to a thread once they are slow, and see all that came before", async () => {
  const { database, insert } = await open({ slowCommitMs: Number.MIN_VALUE, largeFileBytes: Infinity });
  await insert(["a", 1]);
  expect(await database.transaction(turnsDuring)).toBeGreaterThan(3);
  await insert(["b", 2]);
  expect(await database.all("SELECT sum(amount) AS sum FROM things")).toEqual([{ sum: 3n }]);
  expect(await database.snapshot(turnsDuring)).toBeLessThan(3);
});

test.each([
  ["here", undefined],
  ["on a thread", ALWAYS],
])("checkpoints %s start the log over, and lose nothing", async (_where, threads) => {
  const { database, file } = await open(threads);
  const logBytes = () => statSync(`${file}-wal`).size;
  let rows = 0;
  // The log's file stops growing once it is written from its start again.
  for (let before = -1; logBytes() > before && rows < 2000; rows++) {
    before = logBytes();
    await database.transaction((transaction) =>
      transaction.run("INSERT INTO things VALUES (?, zeroblob(250000))", [rows]),
    );
  }
  expect(rows).toBeLessThan(2000);
  expect(await database.all("SELECT count(*) AS rows FROM things")).toEqual([{ rows: BigInt(rows) }]);
});

test.each([
  ["here", undefined],
  ["on a thread", ALWAYS],
])("a file that was written %s and closed is whole without its log", async (_where, threads) => {
  const [file, copy] = ["tollway.db", "copy.db"].map((name) => join(tempFolder(), name));
  const database = await openDatabase(file, [schema], { threads });
  await database.transaction((transaction) => transaction.insert(things, [["a", 1]]));
  await database.snapshot((reader) => reader.all("SELECT * FROM things"));
  await database.close();
  copyFileSync(file, copy);
  const copied = await openDatabase(copy, [schema]);
  onTestFinished(() => copied.close());
  expect(await copied.all("SELECT id FROM things")).toEqual([{ id: "a" }]);
});
