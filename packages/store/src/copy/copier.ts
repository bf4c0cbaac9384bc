// Copies every table from one database to another, on either engine. The target stays sealed until its caller is done.
import type { Reader, Transaction } from "../database.ts";
import { applySteps, inspect, lockSchema, refuseIfNewer, type Schema, tableNames } from "../migrations.ts";
import { type Seal, SEAL_TABLE, writeSeal } from "../seal.ts";
import { quoted, type Shape, shapeOf } from "./engines.ts";
import { pagesOf, Tally } from "./pages.ts";
import type { Side } from "./sides.ts";

/** A lease is of a node of the source. Without it, the first node to start settles what that one left open. */
const NOT_COPIED = ["tollway_leases", "tollway_schema", SEAL_TABLE];

export interface Progress {
  doing: string;
  /** Rows so far, and in all. */
  count?: [number, number];
}

export interface Job {
  /** All that this Tollway knows. */
  schemas: Schema[];
  onProgress: (progress: Progress) => void;
}

export interface Copied {
  table: string;
  rows: number;
  checksum: string;
}

/** What a database has, as one of its snapshots sees it. */
export async function survey(reader: Reader, { engine, spelling }: Side, schemas: Schema[]) {
  const { tables, versions, seal } = await inspect(reader, spelling);
  if (versions.size === 0) throw new Error("it has no tables of Tollway's");
  refuseIfNewer(versions, schemas);
  const shapes: Shape[] = [];
  for (const name of tables) if (!NOT_COPIED.includes(name)) shapes.push(await shapeOf(reader, engine, name));
  return { shapes, versions, seal };
}

type Survey = Awaited<ReturnType<typeof survey>>;

async function refuseIfServed(reader: Reader, { spelling }: Side): Promise<void> {
  const live = await reader.all(`SELECT 1 FROM tollway_leases WHERE expires_at >= ${spelling.nowMs} LIMIT 1`);
  if (live.length > 0)
    throw new Error("a Tollway is serving it, or did in the last 30 seconds. Stop that first");
}

async function refuseIfItHoldsData(reader: Reader, tables: string[]): Promise<void> {
  // A table of revisions is made with its one row.
  for (const name of tables.filter((each) => !NOT_COPIED.includes(each) && !each.endsWith("_revision"))) {
    if ((await reader.all(`SELECT 1 FROM ${quoted(name)} LIMIT 1`)).length > 0)
      throw new Error(
        `it already holds data, in ${name}, and nothing is ever written over. Use an empty database`,
      );
  }
}

/** Seals the target and gives it the source's tables, empty. Returns the SQL of the indexes that it left for later. */
function prepare(target: Side, source: Survey, schemas: Schema[], seal: Seal): Promise<string[]> {
  const { engine, spelling } = target;
  return target.transaction(async (transaction) => {
    await lockSchema(transaction);
    const found = await inspect(transaction, spelling);
    if (found.tables.includes("tollway_leases")) await refuseIfServed(transaction, target);
    if (found.seal?.kind !== "unfinished") await refuseIfItHoldsData(transaction, found.tables);
    for (const name of found.tables) await transaction.run(`DROP TABLE ${quoted(name)}`);
    await writeSeal(transaction, seal);

    const asInSource = schemas.flatMap(({ part, steps }) => {
      const version = source.versions.get(part);
      return version === undefined ? [] : [{ part, steps: steps.slice(0, version) }];
    });
    await applySteps(transaction, spelling, asInSource, new Map());
    const made = (await tableNames(transaction, spelling)).filter((name) => !NOT_COPIED.includes(name));
    const lacking = made.find((name) => !source.shapes.some((shape) => shape.name === name));
    if (lacking) throw new Error(`it cannot be filled, since the source lacks the table ${lacking}`);

    const indexes: string[] = [];
    for (const { name, columns } of source.shapes) {
      if (
        !made.includes(name) ||
        (await shapeOf(transaction, engine, name)).columns.join() !== columns.join()
      )
        throw new Error(`it cannot be filled, since the source's ${name} is not a table as Tollway makes it`);
      await transaction.run(`DELETE FROM ${quoted(name)}`);
      for (const index of await transaction.all<{ name: string; sql: string }>(engine.indexes, [name])) {
        await transaction.run(`DROP INDEX ${quoted(index.name)}`);
        indexes.push(index.sql);
      }
    }
    return indexes;
  });
}

/** A transaction that fails if a later copy has started again in the same target. */
export function underSeal<Result>(
  target: Side,
  { id }: Seal,
  work: (transaction: Transaction) => Promise<Result>,
) {
  return target.transaction(async (transaction) => {
    await lockSchema(transaction);
    if ((await transaction.all(`SELECT 1 FROM ${SEAL_TABLE} WHERE id = ?`, [id])).length === 0)
      throw new Error("another move or restore has taken it over");
    return work(transaction);
  });
}

/** Reads every row, and hands each page to `use`. */
export async function readAll(
  reader: Reader,
  { engine }: Side,
  shapes: Shape[],
  options: {
    doing: string;
    onProgress: Job["onProgress"];
    checkText?: boolean;
    use?: (shape: Shape, lines: string[]) => Promise<unknown>;
  },
): Promise<Copied[]> {
  const read: Copied[] = [];
  for (const shape of shapes) {
    const { name } = shape;
    const [counted] = await reader.all<{ total: bigint }>(`SELECT COUNT(*) AS total FROM ${quoted(name)}`);
    const total = Number(counted?.total);
    const tally = new Tally();
    for await (const lines of pagesOf(reader, engine, shape, options)) {
      tally.add(lines);
      await options.use?.(shape, lines);
      options.onProgress({ doing: `${options.doing} ${name}`, count: [tally.rows, total] });
    }
    if (tally.rows !== total)
      throw new Error(`${name} has ${total} rows, of which ${tally.rows} could be read`);
    read.push({ table: name, rows: total, checksum: tally.checksum });
  }
  return read;
}

/** `reader` reads one snapshot of `source`. The copy has the source's versions of the tables. */
export async function copy(
  { reader, source, found }: { reader: Reader; source: Side; found: Survey },
  target: Side,
  seal: Seal,
  { schemas, onProgress }: Job,
): Promise<Copied[]> {
  const { shapes } = found;
  const write = (work: (transaction: Transaction) => Promise<unknown>) => underSeal(target, seal, work);
  const indexes = await prepare(target, found, schemas, seal);
  const copied = await readAll(reader, source, shapes, {
    doing: "Copying",
    onProgress,
    checkText: target.engine !== source.engine,
    use: (shape, lines) =>
      write((transaction) => transaction.run(target.engine.insert(shape), [`[${lines.join()}]`])),
  });

  for (const [at, sql] of indexes.entries()) {
    onProgress({ doing: "Building indexes", count: [at + 1, indexes.length] });
    await write((transaction) => transaction.run(sql));
  }
  await write(async (transaction) => {
    for (const shape of shapes) await target.engine.finish(transaction, shape);
  });

  await target.snapshot(async (written) => {
    const arrived = await readAll(written, target, shapes, { doing: "Checking", onProgress });
    const differing = copied.find(
      ({ rows, checksum }, at) => arrived[at]?.rows !== rows || arrived[at].checksum !== checksum,
    );
    if (differing) throw new Error(`its ${differing.table} differs from the source's after the copy`);
    // One that opened the target just before it was sealed.
    await refuseIfServed(written, target);
  });
  return copied;
}
