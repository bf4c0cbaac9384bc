// SELECTs over customers, invoices and currencies. Some are wrong on purpose, and must fail alike everywhere.
import fc from "fast-check";

const oneOf = fc.constantFrom;

/** A template whose gaps are generated. */
const sql = (parts, ...gaps) => fc.tuple(...gaps).map((values) => String.raw({ raw: parts }, ...values));

const small = fc.integer({ min: 0, max: 40 });
const join = oneOf("JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
const aggregate = oneOf("count(*)", "sum(a)", "avg(b)", "min(b)", "max(a)", "count(DISTINCT b)", "total(b)");
const window = oneOf("rank()", "sum(a)", "count(*)", "cume_dist()", "max(b)");
const setOperation = oneOf("UNION", "UNION ALL", "INTERSECT", "EXCEPT");
const table = oneOf("invoices", "customers", "main.invoices", '"CUSTOMERS"');

/** Each has the columns a and b. */
const leaf = fc.oneof(
  oneOf(
    "SELECT id AS a, total AS b FROM invoices",
    "SELECT customer_id AS a, id AS b FROM main.invoices",
    "SELECT id AS a, length(name) AS b FROM customers",
    "SELECT rowid AS a, length(name) AS b FROM customers",
    "SELECT _rowid_ AS a, customer_id AS b FROM invoices",
    "SELECT rowid AS a, cents AS b FROM currencies",
    "SELECT 1 AS a, count(*) AS b FROM invoices JOIN customers USING (id)",
    "SELECT 2 AS a, count(*) AS b FROM customers NATURAL JOIN invoices",
    "SELECT i.id AS a, c.cents AS b FROM invoices i JOIN currencies c ON c.code = i.currency",
    "SELECT length(name) AS a, length(tbl_name) AS b FROM sqlite_master WHERE type = 'table'",
    "SELECT cid AS a, length(name) AS b FROM pragma_table_info('invoices')",
  ),
  sql`SELECT count(*) AS a, max(rowid) AS b FROM ${table}`,
);

const { relation } = fc.letrec((tie) => {
  const inner = tie("relation");
  return {
    relation: fc.oneof(
      { maxDepth: 3 },
      leaf,
      sql`SELECT a, b FROM (${inner}) WHERE a > ${small} OR b IS NULL`,
      sql`SELECT x.a AS a, y.b AS b FROM (${inner}) x ${join} (${inner}) y ON x.a = y.a`,
      sql`SELECT a % 3 AS a, ${aggregate} AS b FROM (${inner}) GROUP BY 1`,
      sql`SELECT a, ${window} OVER (PARTITION BY a % 2 ORDER BY a, b) AS b FROM (${inner})`,
      sql`SELECT * FROM (${inner}) ${setOperation} SELECT * FROM (${inner})`,
      sql`SELECT a, b FROM (${inner}) WHERE a ${oneOf("IN", "NOT IN")} (SELECT a FROM (${inner}))`,
      sql`SELECT a, (SELECT count(*) FROM ${table} t WHERE t.id <= o.a) AS b FROM (${inner}) o`,
      sql`SELECT a, b FROM (${inner}) ORDER BY a DESC, b LIMIT ${small}`,
      sql`WITH c AS ${oneOf("", "MATERIALIZED")} (${inner}) SELECT a, b FROM c WHERE a >= (SELECT min(b) FROM c)`,
      sql`WITH customers(id, name, rowid) AS (SELECT id, currency, id FROM main.invoices) SELECT * FROM (${inner})`,
      sql`WITH secrets AS (${inner}) SELECT a, b FROM secrets AS invoices`,
      sql`WITH RECURSIVE r(a, b) AS (SELECT min(a), 0 FROM (${inner}) UNION ALL
            SELECT (SELECT min(id) FROM ${table} WHERE id > a), b + 1 FROM r WHERE b < 5) SELECT a, b FROM r`,
    ),
  };
});

const unlisted = sql`SELECT ${oneOf("org", "margin", "*")} FROM ${oneOf("invoices", "secrets", "temp.invoices", "sqlite_stat1")}`;

export const generatedQueries = (seed, numRuns) =>
  fc.sample(fc.oneof({ arbitrary: relation, weight: 12 }, { arbitrary: unlisted, weight: 1 }), {
    seed,
    numRuns,
  });
