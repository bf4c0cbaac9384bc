import { expect, onTestFinished, test } from "vitest";
import { move, reopen } from "../../packages/store/src/copy/index.ts";
import { openDatabase, renewLease } from "../../packages/store/src/index.ts";
import {
  contentsOf,
  edit,
  filled,
  first,
  job,
  newFile,
  schemasOf,
  stopAt,
} from "../../packages/store/test/copy-support.ts";
import { emptyDatabase } from "../support/database.ts";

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
