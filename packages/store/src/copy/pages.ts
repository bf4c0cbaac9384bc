// Rows travel as JSON that the databases write and read themselves, so no integer is rounded on the way.
import { isUtf8 } from "node:buffer";
import { hash } from "node:crypto";
import type { Reader, Value } from "../database.ts";
import { type Engine, listOf, quoted, type Shape, sqlite } from "./engines.ts";

const PAGE_ROWS = 2000;
/** A single row may be larger. */
const PAGE_BYTES = 4_000_000;

/** The rows after a key, in its order. */
interface Range {
  from: string;
  params: Value[];
}

async function rowsThatFit(reader: Reader, { textColumns }: Shape, { from, params }: Range): Promise<number> {
  const size = ["0", ...textColumns.map((name) => `COALESCE(octet_length(${quoted(name)}), 0)`)].join(" + ");
  const [{ total, largest }] = (await reader.all(
    `SELECT SUM(size) AS total, MAX(size) AS largest FROM (SELECT ${size} AS size ${from} LIMIT ${PAGE_ROWS}) AS sizes`,
    params,
  )) as [{ total: bigint | null; largest: bigint | null }];
  return Number(total) <= PAGE_BYTES ? PAGE_ROWS : Math.ceil(PAGE_BYTES / Number(largest));
}

/** Tollway writes no such text, but another program can, and SQLite keeps it. It would not arrive as it is. */
async function refuseBrokenText(reader: Reader, shape: Shape, { from, params }: Range, limit: number) {
  for (const column of shape.textColumns) {
    const rows = await reader.all<{ bytes: Uint8Array | null; key: string }>(
      `SELECT CAST(${quoted(column)} AS BLOB) AS bytes, json_array(${listOf(shape.key)}) AS key ${from} LIMIT ?`,
      [...params, limit],
    );
    const broken = rows.find(({ bytes }) => bytes?.length && (bytes.includes(0) || !isUtf8(bytes)));
    if (!broken) continue;
    throw new Error(
      `${shape.name}.${column} has a NUL, or bytes that are not UTF-8, in the row whose (${shape.key.join(", ")}) ` +
        `is ${broken.key}. PostgreSQL cannot store that. Mend the row, and run this again`,
    );
  }
}

/** Yields each row of a table once, as a line of JSON. */
export async function* pagesOf(reader: Reader, engine: Engine, shape: Shape, { checkText = false } = {}) {
  const { name, columns, key } = shape;
  const order = key.length > 0 ? `ORDER BY ${listOf(key)}` : "";
  const selected = [`${engine.json(shape)} AS tollway_line`, ...key.map(quoted)].join(", ");
  let range: Range = { from: `FROM ${quoted(name)} ${order}`, params: [] };
  for (;;) {
    const limit = key.length > 0 ? await rowsThatFit(reader, shape, range) : Number.MAX_SAFE_INTEGER;
    const rows = await reader.all<Record<string, Value>>(
      `SELECT ${selected} FROM (SELECT ${listOf(columns)} ${range.from} LIMIT ?) AS page ${order}`,
      [...range.params, BigInt(limit)],
    );
    const lines = rows.map((row) => row.tollway_line as string);
    if (checkText && engine === sqlite && lines.some((line) => /\\u0000|\uFFFD/.test(line)))
      await refuseBrokenText(reader, shape, range, limit);
    if (lines.length > 0) yield lines;

    const last = rows[limit - 1];
    if (!last) return;
    range = {
      from: `FROM ${quoted(name)} WHERE (${listOf(key)}) > (${key.map(() => "?").join(", ")}) ${order}`,
      params: key.map((column) => last[column] as Value),
    };
  }
}

/** A count and a checksum of rows. Their order is left out, since the engines may sort text differently. */
export class Tally {
  rows = 0;
  #sum = 0n;

  add(lines: string[]): void {
    this.rows += lines.length;
    for (const line of lines) this.#sum += BigInt(`0x${hash("sha256", line).slice(0, 16)}`);
  }

  get checksum(): string {
    return BigInt.asUintN(64, this.#sum).toString(16).padStart(16, "0");
  }
}
