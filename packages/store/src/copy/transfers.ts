// A move and a restore: the two ways of making a database that can be served from a SQLite file.
import { hash, randomUUID } from "node:crypto";
import { closeSync, existsSync, mkdirSync, openSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type { Database, Transaction } from "../database.ts";
import { leaseSchema } from "../leases.ts";
import { applySteps, inspect } from "../migrations.ts";
import { isPostgresUrl } from "../open.ts";
import { refuseIfSealed, removeSeal, type Seal, writeSeal } from "../seal.ts";
import { type Copied, copy, type Job, survey, underSeal } from "./copier.ts";
import { blaming, type Side, withSide } from "./sides.ts";

export interface Transfer extends Job {
  /** Sees the whole copy while it is still sealed, with what is wrong so far. If it throws, the seal stays. */
  judge(copy: Database, problems: string[]): Promise<void>;
}

export const newSeal = (): Seal => ({ kind: "unfinished", id: randomUUID(), at: new Date().toISOString() });

export const checksumOf = (copied: Copied[]): string =>
  hash("sha256", copied.map(({ table, rows, checksum }) => `${table} ${rows} ${checksum}`).join("\n"));

export const withLeases = <Given extends Job>(job: Given): Given => ({
  ...job,
  schemas: [leaseSchema, ...job.schemas],
});

/** Copies a file, and brings the copy up to this Tollway's version. */
async function fill(source: Side, target: Side, seal: Seal, job: Job): Promise<Copied[]> {
  return source.snapshot(async (reader) => {
    const found = await survey(reader, source, job.schemas);
    const copied = await copy({ reader, source, found }, target, seal, job);
    await underSeal(target, seal, (transaction) =>
      applySteps(transaction, target.spelling, job.schemas, found.versions),
    );
    return copied;
  });
}

const sealOf = (side: Side) => side.snapshot(async (reader) => (await inspect(reader, side.spelling)).seal);

/**
 * The file is sealed before the target's seal comes off, so at no moment can both be served.
 * Returns no tables if an earlier move had only that last step left.
 */
export function move(file: string, url: string, transfer: Transfer): Promise<Copied[]> {
  return withSide(file, { alone: true }, (source) =>
    withSide(url, { alone: true }, async (target) => {
      const earlier = await sealOf(source);
      if (earlier?.kind === "moved" && earlier.id === (await sealOf(target))?.id) {
        await underSeal(target, earlier, removeSeal);
        return [];
      }
      await blaming(file, async () => refuseIfSealed(earlier));

      const seal = newSeal();
      const copied = await fill(source, target, seal, withLeases(transfer));
      await transfer.judge(target, []);
      const moved: Seal = { kind: "moved", id: seal.id, at: new Date().toISOString() };
      await source.transaction((transaction) => writeSeal(transaction, moved));
      await underSeal(target, seal, removeSeal);
      return copied;
    }),
  );
}

/** Lets a file that was moved be served again. Returns when it was moved. */
export function reopen(file: string): Promise<string> {
  return withSide(file, { alone: true }, (side) =>
    side.transaction(async (transaction) => {
      const { seal } = await inspect(transaction, side.spelling);
      if (seal?.kind === "moved") return removeSeal(transaction).then(() => seal.at);
      refuseIfSealed(seal);
      throw new Error("it has not been moved, so it can be served as it is");
    }),
  );
}

function makeFile(file: string): void {
  if (existsSync(file)) return;
  // SQLite would delete it, and with it the last commits of the database that was put aside.
  if (statSync(`${file}-wal`, { throwIfNoEntry: false })?.size)
    throw new Error(
      `${file}-wal is part of the database that was here. Put it beside that file, under the same name with -wal`,
    );
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  closeSync(openSync(file, "wx", 0o600));
}

export interface Restore extends Transfer {
  /** Changes the copy as its seal comes off. The time is undefined for a file that is not one of our backups. */
  amend(transaction: Transaction, takenAt: string | undefined): Promise<void>;
}

export function restore(file: string, location: string, job: Restore) {
  return withSide(file, { alone: false }, async (source) => {
    const { seal: taken } = await source.snapshot(async (reader) => {
      const found = await survey(reader, source, withLeases(job).schemas);
      if (found.seal?.kind !== "backup") refuseIfSealed(found.seal);
      return found;
    });
    if (!isPostgresUrl(location)) await blaming(location, async () => makeFile(location));

    return withSide(location, { alone: true }, async (target) => {
      const seal = newSeal();
      const copied = await fill(source, target, seal, withLeases(job));
      const hasChanged = taken && taken.id !== checksumOf(copied);
      await job.judge(target, hasChanged ? ["The backup's rows have changed since it was taken."] : []);
      await underSeal(target, seal, async (transaction) => {
        await job.amend(transaction, taken?.at);
        await removeSeal(transaction);
      });
      return { copied, takenAt: taken?.at };
    });
  });
}
