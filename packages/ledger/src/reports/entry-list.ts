// Lists entries in the order of settlement, so that a reader who follows `next` misses no call of a tenant,
// however long it ran.
import { integer, name, pageLimit, toPage } from "@tollway/base";
import type { Reader } from "@tollway/store";
import { z } from "zod";
import { type EntryRow, showEntry, toEntry } from "../entries.ts";
import { CsvFile } from "./csv.ts";
import { END_OF_TIME_MS, filters, refuseCursorInCsv } from "./filters.ts";
import { allOf, ENTRIES, given, stepsOver, tenantLists } from "./steps.ts";

const STEP_ROWS = 2000;
const ROWS_READ_AT_ONCE = 250;
const CSV_PAGE = 5000;

// prettier-ignore
const CSV_COLUMNS = [
  "id", "startedAt", "endedAt", "tenant", "user", "credential", "plan", "run", "kind", "name", "provider", "model",
  "status", "estimated", "tags", "usage.input", "usage.cacheRead", "usage.cacheWrite", "usage.output",
  "usage.reasoning", "charge", "paidFrom.included", "paidFrom.credit", "paidFrom.overage", "cost", "absorbed",
  "refundOf", "reason",
];

export const ledgerQuery = z.strictObject({
  ...filters,
  tenant: name.optional(),
  run: name.optional(),
  after: integer(0, Number.MAX_SAFE_INTEGER).default(0),
  limit: pageLimit,
});

type Query = z.output<typeof ledgerQuery>;

/** Reads on in order for one step. `end` is where it stopped, if there are entries past that. */
async function readOn(reader: Reader, query: Query, after: number, wanted: number) {
  const ahead = allOf([...given("tenant = ?", query.tenant), ...given("seq > ?", after)]);
  const step = `SELECT seq, user_id, kind, started_at FROM tollway_entries WHERE ${ahead.sql} ORDER BY seq`;
  const { sql, params } = allOf(conditionsOf(query));
  const found = await places(
    reader,
    `SELECT seq FROM (${step} LIMIT ${STEP_ROWS}) AS step WHERE ${sql} ORDER BY seq LIMIT ?`,
    [...ahead.params, ...params, wanted],
  );
  if (found.length === wanted) return { found };
  const [end] = await places(reader, `${step} LIMIT 1 OFFSET ${STEP_ROWS - 1}`, ahead.params);
  return { found, end };
}

const conditionsOf = ({ user, kind, from, to }: Query) => [
  ...given("user_id = ?", user),
  ...given("kind = ?", kind),
  ...given("started_at >= ?", from),
  ...given("started_at < ?", to),
];

const places = async (reader: Reader, ...query: Parameters<Reader["all"]>) =>
  (await reader.all<{ seq: bigint }>(...query)).map(({ seq }) => Number(seq));

// Here and below, `seq + 0` keeps the planner off the primary key, which would read every entry in turn.
async function searchByUserAndTime(reader: Reader, query: Query, after: number, wanted: number) {
  const stretch = { source: ENTRIES, fromMs: query.from, toMs: query.to };
  let found: number[] = [];
  for await (const tenants of tenantLists(reader, query.tenant)) {
    for await (const step of stepsOver(reader, stretch, { tenants, user: query.user, stepRows: STEP_ROWS })) {
      const { sql, params } = allOf([
        step,
        ...given("seq + 0 > ?", after),
        ...given("seq + 0 < ?", found[wanted - 1]),
        ...given("kind = ?", query.kind),
      ]);
      const select = `SELECT seq FROM tollway_entries WHERE ${sql} ORDER BY seq + 0 LIMIT ?`;
      const more = await places(reader, select, [...params, wanted]);
      found = [...found, ...more].sort((a, b) => a - b).slice(0, wanted);
    }
  }
  return found;
}

/** Refunds are few, and have an index of their own. `|| ''` keeps the planner off the tenant's. */
function searchRefunds(reader: Reader, query: Query, after: number, wanted: number) {
  const { sql, params } = allOf([
    ...given("seq + 0 > ?", after),
    ...given("tenant || '' = ?", query.tenant),
    ...conditionsOf(query),
  ]);
  const select = `SELECT seq FROM tollway_entries WHERE refund_of > '' AND ${sql} ORDER BY seq + 0 LIMIT ?`;
  return places(reader, select, [...params, wanted]);
}

function searchByRun(reader: Reader, query: Query, after: number, wanted: number) {
  const { sql, params } = allOf([
    ...given("run = ?", query.run),
    ...given("seq + 0 > ?", after),
    ...given("tenant || '' = ?", query.tenant),
    ...conditionsOf(query),
  ]);
  return places(reader, `SELECT seq FROM tollway_entries WHERE ${sql} ORDER BY seq + 0 LIMIT ?`, [
    ...params,
    wanted,
  ]);
}

/** Where matches are dense, reading on fills a page soonest. Where they are not, an index finds them. */
async function findPlaces(reader: Reader, query: Query, after: number, wanted: number): Promise<number[]> {
  if (query.run !== undefined) return searchByRun(reader, query, after, wanted);
  const isNarrowed = query.user !== undefined || query.from > 0 || query.to < END_OF_TIME_MS;
  const search = query.kind === "refund" ? searchRefunds : isNarrowed && searchByUserAndTime;
  const all: number[] = [];
  for (let start = after; ;) {
    const { found, end } = await readOn(reader, query, start, wanted - all.length);
    all.push(...found);
    if (end === undefined) return all;
    if (search && found.length < STEP_ROWS / 10)
      return all.concat(await search(reader, query, end, wanted - all.length));
    start = end;
  }
}

async function* rowsAt(reader: Reader, found: number[]): AsyncGenerator<EntryRow[]> {
  for (let at = 0; at < found.length; at += ROWS_READ_AT_ONCE) {
    const some = found.slice(at, at + ROWS_READ_AT_ONCE).map(String);
    yield await reader.all<EntryRow>("SELECT * FROM tollway_entries WHERE seq = ANY(?) ORDER BY seq", [some]);
  }
}

const show = (row: EntryRow) => showEntry(toEntry(row));

async function asPage(reader: Reader, query: Query) {
  const rows: EntryRow[] = [];
  for await (const some of rowsAt(reader, await findPlaces(reader, query, query.after, query.limit + 1)))
    rows.push(...some);
  return toPage(rows, query.limit, (row) => String(row.seq), show);
}

async function asCsv(reader: Reader, query: Query) {
  refuseCursorInCsv(query.after);
  const file = new CsvFile(CSV_COLUMNS);
  for (let after: number | undefined = 0; after !== undefined;) {
    const found = await findPlaces(reader, query, after, CSV_PAGE);
    for await (const rows of rowsAt(reader, found))
      await file.append(rows, (row) => ({ ...show(row), tags: row.tags }));
    after = found[CSV_PAGE - 1];
  }
  return file.download("ledger.csv");
}

export const listEntries = (reader: Reader, query: Query): Promise<unknown> =>
  query.format === "csv" ? asCsv(reader, query) : asPage(reader, query);
