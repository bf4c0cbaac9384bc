// What a query can see, and what becomes of values on the way.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { onPostgres, tempFolder } from "./support/database.ts";
import { generatedQueries } from "./support/generated-queries.ts";
import { numbers, openSource, productDatabase } from "./support/product-database.ts";

const TENANTS = ["acme", "globex", "ACME"];
const SHOP = `
  CREATE TABLE currencies (code TEXT, cents INTEGER);
  CREATE TABLE secrets (org TEXT, token TEXT);
  CREATE TABLE customers (id INTEGER PRIMARY KEY, org TEXT, name TEXT, margin INTEGER);
  CREATE TABLE invoices (id INTEGER PRIMARY KEY, org TEXT, customer_id INTEGER REFERENCES customers,
    total DOUBLE PRECISION, currency TEXT, margin INTEGER);
  CREATE INDEX by_org ON invoices (org, margin);
  INSERT INTO currencies VALUES ('EUR', 100), ('JPY', 1);
  INSERT INTO secrets VALUES ('acme', 'hush');`;
const SHOP_TABLES = {
  currencies: { shared: true, columns: ["code", "cents"] },
  customers: { tenantColumn: "org", columns: ["id", "name"] },
  invoices: { tenantColumn: "org", columns: ["id", "customer_id", "total", "currency"] },
};

const ownerOf = (id) => (id % 11 === 0 ? null : TENANTS[id % 3]);
const upTo = (count, row) => Array.from({ length: count }, (_, at) => row(at + 1));
const customers = upTo(20, (id) => [id, "n".repeat(id % 7)]);
const invoices = upTo(60, (id) => [
  id,
  id % 5 ? 1 + ((id * 7) % 20) : null,
  id * 1.25,
  id % 2 ? "EUR" : "JPY",
]);
const literal = (value) => (typeof value === "string" ? `'${value}'` : String(value));
const insert = (into, rows) =>
  `INSERT INTO ${into} VALUES ${rows.map((row) => `(${row.map(literal).join()})`).join()};`;

function shop() {
  const withHidden = ([id, ...rest]) => [id, ownerOf(id), ...rest, (id * 37) % 11];
  return productDatabase(
    SHOP + insert("customers", customers.map(withHidden)) + insert("invoices", invoices.map(withHidden)),
  );
}

function databaseOf(tenant) {
  const isOwn = ([id]) => ownerOf(id) === tenant;
  const database = new DatabaseSync(":memory:", { returnArrays: true });
  database.exec(`
    CREATE TABLE currencies (code TEXT, cents INTEGER);
    CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT);
    CREATE TABLE invoices (id INTEGER PRIMARY KEY, customer_id INTEGER, total REAL, currency TEXT);
    INSERT INTO currencies VALUES ('EUR', 100), ('JPY', 1);
    ${insert("customers", customers.filter(isOwn))} ${insert("invoices", invoices.filter(isOwn))}`);
  return database;
}

const inAnyOrder = ({ columns, rows }) => ({
  columns,
  rows: rows.map((row) => JSON.stringify(row)).sort(),
});

function answerOf(database, sql) {
  try {
    const statement = database.prepare(sql);
    return inAnyOrder({ columns: statement.columns().map(({ name }) => name), rows: statement.all() });
  } catch (error) {
    return { error: error.message };
  }
}

test("generated queries return what they return on a database of only the caller's rows and the listed columns", async () => {
  const source = await openSource((await shop()).location, SHOP_TABLES);
  const seed = Number(process.env.TOLLWAY_TEST_SEED ?? 1);
  const counts = { rows: 0, errors: 0 };

  async function compare(tenant, at) {
    const alone = databaseOf(tenant);
    for (const sql of generatedQueries(seed + at, Number(process.env.TOLLWAY_TEST_QUERIES ?? 50))) {
      const expected = answerOf(alone, sql);
      const actual = await source.query(tenant, sql).then(inAnyOrder, String);
      // Tollway adds a hint to SQLite's message.
      const isSameError = expected.error && actual.includes?.(expected.error);
      expect(isSameError ? expected : actual, `${tenant}: ${sql}`).toEqual(expected);
      if (expected.error) counts.errors++;
      if (expected.rows?.length > 0) counts.rows++;
    }
  }
  await Promise.all(TENANTS.map(compare));
  expect(counts.rows).toBeGreaterThan(100);
  expect(counts.errors).toBeGreaterThan(3);
});

test("the ways out of a view, a read-only connection or a row policy lead nowhere", async () => {
  const { location } = await shop();
  const ranked = { from: "invoices", tenantColumn: "org", columns: ["total"] };
  const { rows, refusal, schema, warnings } = await openSource(location, { ...SHOP_TABLES, ranked });
  const own = invoices.filter(([id]) => ownerOf(id) === "acme");
  const folder = tempFolder();

  const shadowing = "WITH invoices AS (SELECT * FROM main.invoices) SELECT * FROM invoices ORDER BY id";
  expect(await rows("acme", shadowing)).toEqual(own);
  // Neither the product's rowids, which count others' rows, nor its index's order, which ranks the margins.
  expect(await rows("acme", "SELECT rowid, total FROM ranked")).toEqual(
    own.map((row, at) => [at + 1, row[2]]),
  );
  const catalog = await rows(
    "acme",
    "SELECT * FROM sqlite_schema UNION ALL SELECT * FROM sqlite_temp_schema",
  );
  expect(JSON.stringify([catalog, await schema()])).not.toMatch(/org|margin|secrets/);
  expect(await rows("nobody", "SELECT count(*) FROM invoices")).toEqual([[0]]);

  for (const [sql, message] of [
    [`VACUUM INTO '${join(folder, "copy.db")}'`, "Only a SELECT"],
    [`ATTACH '${join(folder, "other.db")}' AS other`, "Only a SELECT"],
    ["PRAGMA hard_heap_limit = 0", "Only a SELECT"],
    ["SET ROLE globex", "Only a SELECT"],
    ["WITH x AS (SELECT 1) DELETE FROM invoices RETURNING id", "Only a SELECT"],
    ["SELECT * FROM pragma_database_list", "Only a SELECT"],
    ["SELECT load_extension('x')", "not authorized"],
    ["SELECT set_config('app.tenant', 'globex', false) FROM invoices", "no such function: set_config"],
    ["SELECT * FROM pg_catalog.pg_tables", "The tables are currencies, customers, invoices, ranked."],
    ["SELECT margin FROM customers", "no such column: margin\ncustomers has id, name."],
    ["COMMIT; DELETE FROM invoices", "one statement"],
    ["SELECT 1; SELECT 2", "one statement"],
    ["SELECT 1\0; SELECT 2", "NUL"],
    ["SELECT * FROM invoices WHERE id = $1", "Parameters"],
    ["SELECT id::text FROM invoices", "CAST(x AS type)"],
    ["SELECT cast((SELECT '2027-01-31') as date)", "no type DATE"],
    ["SELECT current_date - 30", "date('now', '-7 days')"],
    [`SELECT ${"[".repeat(99_000)}`, "unrecognized token"],
    [" -- nothing", "Only a SELECT"],
  ]) {
    expect(await refusal("acme", sql)).toContain(message);
  }
  expect(readdirSync(folder)).toEqual([]);
  expect(await rows("acme", "SELECT CAST((SELECT 1 AS date) AS TEXT) AS date")).toEqual([["1"]]);
  const decorated = `\uFEFF/* ; */ select 'it''s; ?' AS "a;" -- ;\r\n; ; -- done`;
  expect(await rows("acme", decorated)).toEqual([["it's; ?"]]);

  expect((await schema()).tables[2]).toMatchObject({
    name: "invoices",
    key: ["id"],
    references: [{ columns: ["customer_id"], table: "customers", to: ["id"] }],
  });
  expect((await schema()).tables[3]).toEqual({ name: "ranked", columns: [{ name: "total", type: "REAL" }] });
  expect(warnings).toEqual([expect.stringContaining('no index of "customers" starts with "org"')]);
});

test("a row belongs to the one id that spells its column exactly", async () => {
  const UUID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";
  const columns = onPostgres
    ? { whole: "bigint", folded: "citext", padded: "char(6)", uuid: "uuid", loose: "org_id" }
    : {
        whole: "INTEGER",
        folded: "TEXT COLLATE NOCASE",
        padded: "TEXT COLLATE RTRIM",
        uuid: "UUID",
        loose: "",
      };
  const { location } = await productDatabase(`
    ${onPostgres ? "CREATE EXTENSION citext; CREATE DOMAIN org_id AS int;" : ""}
    CREATE TABLE t (n INTEGER, who TEXT, ${Object.entries(columns)
      .map((column) => column.join(" "))
      .join()});
    INSERT INTO t VALUES (1, 'ann', 7, 'acme', 'acme', '${UUID}', 7), (2, 'bob', 7, 'ACME', NULL, NULL, '7'),
      (3, NULL, NULL, NULL, NULL, NULL, NULL);`);
  const scoped = Object.keys(columns).map((name) => [
    name,
    { from: "t", tenantColumn: name, columns: ["n"] },
  ]);
  const mine = { from: "t", tenantColumn: "whole", userColumn: "who", columns: ["n", "folded"] };
  const { rows, refusal } = await openSource(location, { ...Object.fromEntries(scoped), mine });

  const everything = Object.keys(columns)
    .map((name) => `SELECT '${name}' || n FROM ${name}`)
    .join(" UNION ALL ");
  const expected = {
    7: ["whole1", "whole2", "loose1", "loose2"],
    "007": [],
    "7.0": [],
    acme: ["folded1", "padded1"],
    ACME: ["folded2"],
    "acme ": [],
    [UUID]: ["uuid1"],
    [UUID.toUpperCase()]: [],
  };
  for (const [tenant, seen] of Object.entries(expected)) {
    expect((await rows(tenant, everything)).flat(), tenant).toEqual(seen);
  }
  expect(await rows("7", "SELECT n FROM mine WHERE folded = 'Acme'", { user: "bob" })).toEqual([[2]]);
  expect(await refusal("7", "SELECT n FROM mine")).toContain("names no user");
  expect(await refusal("acme\0x", everything)).toContain("not valid text");
});

test("values arrive exact, through views and odd names too", async () => {
  const { location } = await productDatabase(`
    CREATE TABLE "it's ""odd""" ("o""rg" TEXT, "select" BIGINT, "$&" DOUBLE PRECISION, words TEXT, price NUMERIC(12, 2));
    INSERT INTO "it's ""odd""" VALUES ('o''neil', 9223372036854775807, 1e-20, 'a''); -- ü😀\\', 0.10),
      ('o''neil', -5, 0.30000000000000004, NULL, 0.20), ('other', 1, 1, 'no', 9);
    CREATE VIEW doubled AS SELECT "o""rg" AS org, price * 2 AS twice FROM "it's ""odd""";`);
  const { query, rows, refusal } = await openSource(location, {
    [`it's "odd"`]: { tenantColumn: 'o"rg', columns: ["select", "$&", "words", "price"] },
    doubled: { tenantColumn: "org", columns: ["twice"] },
  });
  const odd = `"it's ""odd"""`;

  expect(await query("o'neil", `SELECT *, "select" FROM ${odd} ORDER BY price`)).toEqual({
    columns: ["select", "$&", "words", "price", "select"],
    rows: [
      ["9223372036854775807", 1e-20, "a'); -- ü😀\\", 0.1, "9223372036854775807"],
      [-5, 0.30000000000000004, null, 0.2, -5],
    ],
  });
  const sums = `SELECT decimal_sum(price), decimal_sum("select"), decimal_sum(-"$&"), decimal_sum(NULL) FROM ${odd}`;
  expect(await rows("o'neil", sums)).toEqual([
    ["0.3", "9223372036854775802", "-0.30000000000000004001", null],
  ]);
  const moving = "SELECT decimal_sum(twice) OVER (ORDER BY twice ROWS CURRENT ROW) FROM doubled";
  expect(await rows("o'neil", moving)).toEqual([["0.2"], ["0.4"]]);
  expect(await rows("o'neil", "SELECT x'00ff', -9e999, decimal_sum('1.50')")).toEqual([
    ["x'00ff'", "-Infinity", "1.5"],
  ]);
  expect(await refusal("o'neil", `SELECT decimal_sum(words) FROM ${odd}`)).toContain("only finite numbers");
});

const OWN_TYPES = onPostgres
  ? {
      script: `CREATE SCHEMA "Billing"; CREATE TYPE mood AS ENUM ('calm');
        CREATE TABLE "Billing".things (org mood, a timestamptz, b date, c boolean, d jsonb, e int[], f bytea,
          g numeric, h numeric(19, 0), i interval, j money, k float8);
        INSERT INTO "Billing".things VALUES ('calm', '2027-01-31 09:00:00.123456+02', '2027-01-31', true,
          '{"id": 9007199254740993}', '{1,NULL}', '\\x00ff', 12345678901234567.89, 9007199254740993, '90 min', 10, 'Infinity');`,
      tables: { "Billing.things": { tenantColumn: "org", columns: "abcdefghijk".split("") } },
      sql: "SELECT a, date(a) = b, c, d ->> 'id', e, f, g, h, i, j / 4, k FROM things",
      expected: {
        rows: [
          [
            "2027-01-31 07:00:00.123456",
            1,
            1,
            "9007199254740993",
            "[1,null]",
            "x'00ff'",
            12345678901234568,
            "9007199254740993",
            "PT1H30M",
            2.5,
            "Infinity",
          ],
        ],
        warning: expect.stringContaining("Some values of things.g have too many digits"),
      },
    }
  : {
      script: `CREATE TABLE Things (org, a, b, c BLOB, d DATETIME, e AS (a * 2));
        INSERT INTO things VALUES ('calm', 3.0, 'a' || char(0) || '''b', x'00ff', '2027-01-31');`,
      tables: { things: { tenantColumn: "ORG", columns: "abcde".split("") } },
      sql: "SELECT a / 2, hex(b), c, d, e FROM things",
      expected: { rows: [[1.5, "61002762", "x'00ff'", "2027-01-31", 6]] },
    };

test("the engine's own types stay usable", async () => {
  const source = await openSource((await productDatabase(OWN_TYPES.script)).location, OWN_TYPES.tables);
  expect(await source.query("calm", OWN_TYPES.sql)).toMatchObject(OWN_TYPES.expected);
});

test("a query sees one moment of the database, however many batches it takes", async () => {
  const { location, run } = await productDatabase(`
    CREATE TABLE a (org TEXT, n INTEGER); CREATE TABLE b (org TEXT, n INTEGER);
    INSERT INTO a SELECT 'acme', n FROM ${numbers(20_000)};`);
  const listed = { tenantColumn: "org", columns: ["n"] };
  const source = await openSource(location, { a: listed, b: listed });
  await source.rows("acme", "SELECT 1");

  let isDone = false;
  const counted = source.rows("acme", "SELECT count(*) FROM (SELECT n FROM a UNION ALL SELECT n FROM b)");
  void counted.finally(() => (isDone = true));
  for (let n = 1; !isDone; n++) {
    await run(`BEGIN; INSERT INTO b SELECT * FROM a WHERE n = ${n}; DELETE FROM a WHERE n = ${n}; COMMIT`);
    await new Promise(setImmediate);
  }
  expect(await counted).toEqual([[20_000]]);
});
