// What a copy needs of each engine, beyond the one SQL that the rest of Tollway speaks.
import type { Reader, Transaction } from "../database.ts";

export interface Shape {
  name: string;
  columns: string[];
  textColumns: string[];
  /** Empty for a table that only ever has a row or two. */
  key: string[];
}

interface Column {
  name: string;
  type: string;
  /** Its place in the primary key, counted from 1, or 0. */
  place: bigint;
}

export interface Engine {
  /** Selects the `Column`s of the table that is its parameter. */
  columns: string;
  /** Selects the `name` and `sql` of that table's indexes, apart from those of its constraints. */
  indexes: string;
  /** A row of the subquery `page` as a JSON object. The engines write it alike, byte for byte. */
  json(shape: Shape): string;
  /** Inserts the JSON array of such objects that is its parameter. */
  insert(shape: Shape): string;
  /** Makes a table that has been filled ready for use. */
  finish(transaction: Transaction, shape: Shape): Promise<void>;
}

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;
export const listOf = (names: string[]): string => names.map(quoted).join(", ");

export const sqlite: Engine = {
  columns: "SELECT name, type, pk AS place FROM pragma_table_info(?) ORDER BY cid",
  indexes: "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND tbl_name = ? AND sql IS NOT NULL",
  json: ({ columns }) => `json_object(${columns.map((name) => `'${name}', ${quoted(name)}`).join(", ")})`,
  insert: ({ name, columns }) =>
    `INSERT INTO ${quoted(name)} (${listOf(columns)})
     SELECT ${columns.map((column) => `value ->> '${column}'`).join(", ")} FROM jsonb_each(?)`,
  async finish() {},
};

export const postgres: Engine = {
  columns: `SELECT attname AS name, format_type(atttypid, NULL) AS type,
      COALESCE(array_position(conkey, attnum), 0) AS place
    FROM pg_attribute LEFT JOIN pg_constraint ON conrelid = attrelid AND contype = 'p'
    WHERE attrelid = quote_ident(?)::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum`,
  indexes: `SELECT relname AS name, pg_get_indexdef(indexrelid) AS sql FROM pg_index JOIN pg_class ON oid = indexrelid
    WHERE indrelid = quote_ident(?)::regclass AND NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid)`,
  json: () => "row_to_json(page)::text",
  insert: ({ name, columns }) =>
    `INSERT INTO ${quoted(name)} (${listOf(columns)})
     SELECT ${listOf(columns)} FROM json_populate_recordset(NULL::${quoted(name)}, ?)`,
  async finish(transaction, { name }) {
    const identities = await transaction.all<{ column: string }>(
      "SELECT attname AS column FROM pg_attribute WHERE attrelid = quote_ident(?)::regclass AND attidentity <> ''",
      [name],
    );
    for (const { column } of identities) {
      await transaction.all(
        `SELECT setval(pg_get_serial_sequence(quote_ident(?), ?), MAX(${quoted(column)})) FROM ${quoted(name)}`,
        [name, column],
      );
    }
    // Statistics of a table that is small today would mislead the planner once it has grown.
    const [isLarge] = await transaction.all(`SELECT 1 FROM ${quoted(name)} OFFSET 10000 LIMIT 1`);
    if (isLarge) await transaction.run(`ANALYZE ${quoted(name)}`);
  },
};

export async function shapeOf(reader: Reader, engine: Engine, name: string): Promise<Shape> {
  const columns = await reader.all<Column>(engine.columns, [name]);
  const namesOf = (some: Column[]) => some.map((column) => column.name);
  return {
    name,
    columns: namesOf(columns).sort(),
    textColumns: namesOf(columns.filter(({ type }) => /^text$/i.test(type))),
    key: namesOf(columns.filter(({ place }) => place > 0).sort((a, b) => Number(a.place - b.place))),
  };
}
