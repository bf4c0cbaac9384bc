import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { emptyDatabase, onPostgres } from "../../../test/support/database.ts";
import { backUp, restore } from "../src/copy/index.ts";
import { openDatabase } from "../src/index.ts";
import {
  contentsOf,
  edit,
  filled,
  first,
  job,
  newFile,
  schemasOf,
  second,
  stopAt,
  TEXTS,
  using,
} from "./copy-support.ts";
import { lockSchema } from "../src/migrations.ts";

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
    await lockSchema(transaction);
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

test("a snapshot that has ended does not keep SQLite's log from being emptied", async () => {
  const file = newFile();
  const database = await openDatabase(file, schemasOf(first));
  onTestFinished(() => database.close());
  await database.snapshot((reader) => reader.all("SELECT * FROM tollway_notes"));
  edit(file, "PRAGMA wal_checkpoint(TRUNCATE)");
  expect(statSync(`${file}-wal`).size).toBe(0);
});
