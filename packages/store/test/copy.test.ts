import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { emptyDatabase, onPostgres, tempFolder } from "../../../test/support/database.ts";
import { backUp, move, reopen, restore } from "../src/copy/index.ts";
import { openDatabase, renewLease } from "../src/index.ts";

const first = ({ keyText, serialKey }) => [
  `CREATE TABLE tollway_notes (seq ${serialKey}, amount BIGINT, text TEXT)`,
  "CREATE UNIQUE INDEX tollway_notes_by_amount ON tollway_notes (amount) WHERE amount IS NOT NULL",
  `CREATE TABLE tollway_pairs (b ${keyText} NOT NULL, a BIGINT NOT NULL, PRIMARY KEY (a, b))`,
  "CREATE TABLE tollway_notes_revision (revision BIGINT NOT NULL)",
  "INSERT INTO tollway_notes_revision VALUES (0)",
];
const second = () => ["ALTER TABLE tollway_notes ADD COLUMN added TEXT"];
const schemasOf = (...steps) => [{ part: "notes", steps }];

const CONTROLS = String.fromCharCode(...Array.from({ length: 160 }, (_, at) => at + 1));
const TEXTS = [
  CONTROLS,
  "",
  null,
  "null",
  "1.0",
  '{"a": "\\u0000\\ud800"}',
  "\uFEFF\uFFFD\uFFFF\u2028 e\u0301 😀 '?' $1",
];

const job = (fields) => ({ schemas: schemasOf(first), onProgress() {}, judge() {}, amend() {}, ...fields });
const stopAt = (step) => ({
  onProgress({ doing }) {
    if (doing.startsWith(step)) throw new Error("stopped");
  },
});
const newFile = () => join(tempFolder(), "copy.db");

/** The driver keeps a file open until it is collected, and a copy would find it in use. So tests open clones. */
function cloned(location) {
  if (location.startsWith("postgres:")) return location;
  const clone = newFile();
  edit(location, `VACUUM INTO '${clone}'`);
  return clone;
}

async function using(location, work, steps = [first]) {
  const database = await openDatabase(location, schemasOf(...steps));
  return database.transaction(work).finally(() => database.close());
}

const contentsOf = (location, steps) =>
  using(
    cloned(location),
    async (reader) => [
      await reader.all("SELECT seq, amount, text FROM tollway_notes ORDER BY seq"),
      await reader.all("SELECT * FROM tollway_pairs ORDER BY a, b"),
      await reader.all("SELECT * FROM tollway_notes_revision"),
    ],
    steps,
  );

async function filled(location, { texts = TEXTS, pairs = 3 } = {}) {
  await using(location, async (transaction) => {
    const notes = texts.map((text, at) => [(-1n) ** BigInt(at) * (2n ** 63n - 1n - BigInt(at)), text]);
    await transaction.insert({ name: "tollway_notes", columns: ["amount", "text"] }, notes);
    const rows = Array.from({ length: pairs }, (_, at) => [
      2n ** 60n + BigInt(at % 3),
      `${"aB"[at % 2]}${at}`,
    ]);
    await transaction.insert({ name: "tollway_pairs", columns: ["a", "b"] }, rows);
    await transaction.run("UPDATE tollway_notes_revision SET revision = 7");
  });
  return cloned(location);
}

function edit(file, sql) {
  const handle = new DatabaseSync(file);
  handle.exec(sql);
  handle.close();
}

test("a backup comes back exactly, page by page, and a later version migrates it", async () => {
  const texts = [...TEXTS, "é".repeat(2_100_000)];
  const [source, file, target] = [
    await filled(await emptyDatabase(), { texts, pairs: 2100 }),
    newFile(),
    await emptyDatabase(),
  ];
  const later = { schemas: schemasOf(first, second) };
  const { copied } = await backUp(source, file, job(later));
  expect(copied.map(({ rows }) => rows)).toEqual([8, 1, 2100]);
  expect([readdirSync(dirname(file)), statSync(file).mode & 0o777]).toEqual([["copy.db"], 0o600]);

  expect((await restore(file, target, job(later))).copied).toEqual(copied);
  expect(await contentsOf(target, [first, second])).toEqual(await contentsOf(source));
  const add = (amount) =>
    using(
      target,
      (writer) =>
        writer.all("INSERT INTO tollway_notes (amount, added) VALUES (?, 'x') RETURNING seq", [amount]),
      [first, second],
    );
  expect(await add(1)).toEqual([{ seq: 9n }]);
  await expect(add(1)).rejects.toThrow(/unique/i);
});

test("a backup and a restore write over nothing, and neither a half nor a changed one passes for whole", async () => {
  const [source, file, target] = [await filled(await emptyDatabase()), newFile(), await emptyDatabase()];
  writeFileSync(file, "Something else, of about the length of a header. ".repeat(4));
  await expect(backUp(source, file, job())).rejects.toThrow(/copy.db: it exists/);
  await expect(backUp(source, file, job({ overwrite: true, ...stopAt("Checking") }))).rejects.toThrow(
    "stopped",
  );
  expect([readdirSync(dirname(file)), readFileSync(file, "utf8").slice(0, 9)]).toEqual([
    ["copy.db"],
    "Something",
  ]);
  await expect(restore(file, target, job())).rejects.toThrow(/copy.db: file is not a database/);
  await backUp(source, file, job({ overwrite: true }));
  await expect(backUp(file, file, job({ overwrite: true }))).rejects.toThrow("the database itself");

  await expect(restore(file, source, job())).rejects.toThrow("already holds data, in tollway_notes");
  await expect(restore(file, target, job({ schemas: [] }))).rejects.toThrow("newer Tollway");
  await expect(restore(file, target, job(stopAt("Copying tollway_pairs")))).rejects.toThrow("stopped");
  await expect(contentsOf(target)).rejects.toThrow("has not finished");
  await expect(backUp(target, newFile(), job())).rejects.toThrow("has not finished");
  await expect(contentsOf(file)).rejects.toThrow("it is a backup");

  edit(file, "UPDATE tollway_notes_revision SET revision = 8");
  const judge = vi.fn();
  await restore(file, target, job({ judge }));
  expect(judge.mock.calls[0][1]).toEqual(["The backup's rows have changed since it was taken."]);

  const putAside = newFile();
  writeFileSync(`${putAside}-wal`, "The last commits");
  await expect(restore(file, putAside, job())).rejects.toThrow("part of the database that was here");
});

test("a node waits for a migration far longer than for a query, and refuses a part that it does not know", async () => {
  const location = await emptyDatabase();
  const migrating = await openDatabase(location, schemasOf(first));
  onTestFinished(() => migrating.close());
  let starting = Promise.resolve();
  await migrating.transaction(async (transaction) => {
    await transaction.lock(["migrations"]);
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
    onTestFinished(() => vi.useRealTimers());
    starting = using(location, (reader) => reader.all("SELECT added FROM tollway_notes"), [first, second]);
    const waiting =
      "SELECT 1 FROM pg_locks JOIN pg_database ON oid = database WHERE datname = current_database() AND NOT granted";
    if (onPostgres) while ((await transaction.all(waiting)).length === 0);
    for (let turn = 0; turn < 20; turn++) await vi.advanceTimersByTimeAsync(3000);
    vi.useRealTimers();
  });
  expect(await starting).toEqual([]);
  await expect(openDatabase(location, [], { areAll: true })).rejects.toThrow(
    "notes tables, which this one does not know",
  );
});

if (!onPostgres) {
  test("a snapshot that has ended does not keep SQLite's log from being emptied", async () => {
    const file = await emptyDatabase();
    const database = await openDatabase(file, schemasOf(first));
    onTestFinished(() => database.close());
    await database.snapshot((reader) => reader.all("SELECT * FROM tollway_notes"));
    edit(file, "PRAGMA wal_checkpoint(TRUNCATE)");
    expect(statSync(`${file}-wal`).size).toBe(0);
  });
}

if (onPostgres) {
  test("wherever a move stops, only the file can be served, and running it again finishes it", async () => {
    const [file, url] = [await filled(newFile()), await emptyDatabase()];
    const contents = await contentsOf(file);
    const served = await openDatabase(url, schemasOf(first));
    onTestFinished(() => served.close());
    await renewLease(served, "node", 600_000);
    await expect(move(file, url, job())).rejects.toThrow("a Tollway is serving it");
    await renewLease(served, "node", -1000);

    const refusing = { judge: () => Promise.reject(new Error("stopped")) };
    for (const stop of [stopAt("Copying tollway_pairs"), stopAt("Building"), refusing]) {
      await expect(move(file, url, job(stop))).rejects.toThrow("stopped");
      await expect(contentsOf(url)).rejects.toThrow("has not finished");
      expect(await contentsOf(file)).toEqual(contents);
    }

    // As if it had died between sealing the file and unsealing the target.
    const [{ id }] = await served.all("SELECT id FROM tollway_seal");
    edit(file, `CREATE TABLE tollway_seal AS SELECT 'moved' AS kind, '${id}' AS id, 'noon' AS at`);
    await move(file, url, job());
    expect(await contentsOf(url)).toEqual(contents);
    await expect(move(file, await emptyDatabase(), job())).rejects.toThrow("was moved to PostgreSQL at noon");
    await reopen(file);
    await expect(move(file, url, job())).rejects.toThrow("already holds data");
  });

  test("a move names what cannot arrive as it is, and notices what has not", async () => {
    const [file, url] = [await filled(newFile()), await emptyDatabase()];
    for (const bytes of ["610062", "61EDA080"]) {
      edit(file, `UPDATE tollway_notes SET text = CAST(x'${bytes}' AS TEXT) WHERE seq = 2`);
      await expect(move(file, url, job())).rejects.toThrow(/tollway_notes.text has a NUL.*\(seq\) is \[2\]/);
    }
    edit(file, "UPDATE tollway_notes SET text = '' WHERE seq = 2; CREATE TABLE tollway_mine (a TEXT)");
    await expect(move(file, url, job())).rejects.toThrow("tollway_mine is not a table as Tollway makes it");
    edit(file, "DROP TABLE tollway_mine");

    const padding = (spelling) => [...first(spelling), "ALTER TABLE tollway_pairs ALTER b TYPE CHAR(5)"];
    await expect(move(file, url, job({ schemas: schemasOf(padding) }))).rejects.toThrow(
      "tollway_pairs differs",
    );
  });
}
