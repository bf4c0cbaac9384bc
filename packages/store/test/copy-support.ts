import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { tempFolder } from "../../../test/support/database.ts";
import { openDatabase } from "../src/index.ts";

export const first = ({ keyText, serialKey }) => [
  `CREATE TABLE tollway_notes (seq ${serialKey}, amount BIGINT, text TEXT)`,
  "CREATE UNIQUE INDEX tollway_notes_by_amount ON tollway_notes (amount) WHERE amount IS NOT NULL",
  `CREATE TABLE tollway_pairs (b ${keyText} NOT NULL, a BIGINT NOT NULL, PRIMARY KEY (a, b))`,
  "CREATE TABLE tollway_notes_revision (revision BIGINT NOT NULL)",
  "INSERT INTO tollway_notes_revision VALUES (0)",
];
export const second = () => ["ALTER TABLE tollway_notes ADD COLUMN added TEXT"];
export const schemasOf = (...steps) => [{ part: "notes", steps }];

const CONTROLS = String.fromCharCode(...Array.from({ length: 160 }, (_, at) => at + 1));
export const TEXTS = [
  CONTROLS,
  "",
  null,
  "null",
  "1.0",
  '{"a": "\\u0000\\ud800"}',
  "\uFEFF\uFFFD\uFFFF\u2028 e\u0301 😀 '?' $1",
];

export const job = (fields) => ({
  schemas: schemasOf(first),
  onProgress() {},
  judge() {},
  amend() {},
  ...fields,
});
export const stopAt = (step) => ({
  onProgress({ doing }) {
    if (doing.startsWith(step)) throw new Error("stopped");
  },
});
export const newFile = () => join(tempFolder(), "copy.db");

/** The driver keeps a file open until it is collected, and a copy would find it in use. So tests open clones. */
function cloned(location) {
  if (location.startsWith("postgres:")) return location;
  const clone = newFile();
  edit(location, `VACUUM INTO '${clone}'`);
  return clone;
}

export async function using(location, work, steps = [first]) {
  const database = await openDatabase(location, schemasOf(...steps));
  return database.transaction(work).finally(() => database.close());
}

export const contentsOf = (location, steps) =>
  using(
    cloned(location),
    async (reader) => [
      await reader.all("SELECT seq, amount, text FROM tollway_notes ORDER BY seq"),
      await reader.all("SELECT * FROM tollway_pairs ORDER BY a, b"),
      await reader.all("SELECT * FROM tollway_notes_revision"),
    ],
    steps,
  );

export async function filled(location, { texts = TEXTS, pairs = 3 } = {}) {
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

export function edit(file, sql) {
  const handle = new DatabaseSync(file);
  handle.exec(sql);
  handle.close();
}
