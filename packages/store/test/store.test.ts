import { spawnSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { emptyDatabase, onPostgres } from "../../../test/support/database.ts";
import { endDeadLeases, openDatabase, renewLease } from "../src/index.ts";

const first = ({ keyText }) => [`CREATE TABLE things (id ${keyText} PRIMARY KEY, amount BIGINT)`];
const second = () => ["ALTER TABLE things ADD COLUMN note TEXT"];
const things = { name: "things", columns: ["id", "amount"] };

async function open(location, steps = [first]) {
  const database = await openDatabase(location, [{ part: "things", steps }]);
  onTestFinished(() => database.close());
  return database;
}

const insert = (database, ...rows) => database.transaction((transaction) => transaction.insert(things, rows));

test("keeps 64-bit integers and awkward text exact", async () => {
  const database = await open(await emptyDatabase());
  const id = `it's "a" {b,c} \\ ? $1 é😀`;
  await insert(database, [id, 2n ** 63n - 1n], ["NULL", null]);
  expect(await database.all("SELECT * FROM things WHERE id = ANY(?) ORDER BY id", [[id, "NULL"]])).toEqual([
    { id: "NULL", amount: null },
    { id, amount: 2n ** 63n - 1n },
  ]);
});

test("keeps a NUL or half a surrogate pair as U+FFFD, so it neither cuts text short nor fails a statement", async () => {
  const database = await open(await emptyDatabase());
  await insert(database, ["a", 1], ["a\0b", 2], ["c\uD83D", 3]);
  expect(await database.all("SELECT * FROM things WHERE id = ?", ["a\0"])).toEqual([]);
  expect(
    await database.all("SELECT id FROM things WHERE id = ANY(?) ORDER BY id", [["a\0b", "c\uD83D"]]),
  ).toEqual([{ id: "a\uFFFDb" }, { id: "c\uFFFD" }]);
});

test("syncs every commit to disk", async () => {
  const database = await open(await emptyDatabase());
  const [sql, expected] = onPostgres
    ? ["SHOW synchronous_commit", { synchronous_commit: "on" }]
    : ["PRAGMA synchronous", { synchronous: 2n }];
  expect(await database.transaction((transaction) => transaction.all(sql))).toEqual([expected]);
});

test("a failed transaction leaves nothing, and the next one works", async () => {
  const database = await open(await emptyDatabase());
  await expect(insert(database, ["a", 1], ["a", 2])).rejects.toThrow(/unique/i);
  await insert(database, ["b", 3]);
  expect(await database.all("SELECT id FROM things")).toEqual([{ id: "b" }]);
});

test("a lock keeps two nodes from losing each other's updates", async () => {
  const location = await emptyDatabase();
  const nodes = [await open(location), await open(location)];
  await insert(nodes[0], ["a", 0]);
  const increment = (database) =>
    database.transaction(async (transaction) => {
      await transaction.lock(["a"]);
      const [{ amount }] = await transaction.all("SELECT amount FROM things");
      await transaction.run("UPDATE things SET amount = ?", [amount + 1n]);
    });
  await Promise.all(Array.from({ length: 40 }, (_, at) => increment(nodes[at % 2])));
  expect(await nodes[0].all("SELECT amount FROM things")).toEqual([{ amount: 40n }]);
});

test("a snapshot does not see later writes, and does not hold them up", async () => {
  const database = await open(await emptyDatabase());
  const seen = await database.snapshot(async (reader) => {
    await reader.all("SELECT * FROM things");
    await insert(database, ["a", 1]);
    return reader.all("SELECT * FROM things");
  });
  expect(seen).toEqual([]);
});

test("a later version migrates the data, and an earlier one goes on but cannot start again", async () => {
  const location = await emptyDatabase();
  const earlier = await open(location);
  await insert(earlier, ["a", 1]);
  const upgraded = await open(location, [first, second]);
  expect(await upgraded.all("SELECT * FROM things")).toEqual([{ id: "a", amount: 1n, note: null }]);
  await insert(earlier, ["b", 2]);
  expect(await earlier.all("SELECT id FROM things ORDER BY id")).toEqual([{ id: "a" }, { id: "b" }]);
  await expect(open(location)).rejects.toThrow(/newer Tollway.*version 2.*up to 1/);
});

test("a migration that fails changes nothing", async () => {
  const location = await emptyDatabase();
  await open(location);
  await expect(open(location, [first, second, () => ["NONSENSE"]])).rejects.toThrow(/syntax/);
  expect(await (await open(location, [first, second])).all("SELECT note FROM things")).toEqual([]);
});

test("nodes that start together migrate once", async () => {
  const location = await emptyDatabase();
  const seed = () => ["INSERT INTO things (id) VALUES ('seed')"];
  const [database] = await Promise.all([1, 2, 3].map(() => open(location, [first, seed])));
  expect(await database.all("SELECT id FROM things")).toEqual([{ id: "seed" }]);
});

test("a lease ends when it runs out, or when its process on this machine is gone", async () => {
  const database = await open(await emptyDatabase());
  for (const node of ["alive", "exited", "elsewhere"]) await renewLease(database, node, 600_000);
  await renewLease(database, "late", -1000);
  const { pid } = spawnSync(process.execPath, ["--version"], { env: {} });
  await database.transaction(async (transaction) => {
    await transaction.run("UPDATE tollway_leases SET pid = ? WHERE node = ANY(?)", [
      pid,
      ["exited", "elsewhere"],
    ]);
    await transaction.run("UPDATE tollway_leases SET machine = 'another' WHERE node = 'elsewhere'");
  });
  await endDeadLeases(database);
  const leases = await database.all("SELECT node FROM tollway_leases ORDER BY node");
  expect(leases.map(({ node }) => node)).toEqual(["alive", "elsewhere"]);
});
