// A backup is a sealed SQLite file, whichever engine it came from.
import { randomUUID } from "node:crypto";
import { closeSync, existsSync, fsyncSync, linkSync, openSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type { Database, Reader } from "../database.ts";
import { isCurrent } from "../migrations.ts";
import { refuseIfSealed, writeSeal } from "../seal.ts";
import { type Copied, copy, type Job, readAll, survey } from "./copier.ts";
import { sqlite } from "./engines.ts";
import { blaming, type Side, withSide } from "./sides.ts";
import { checksumOf, newSeal, withLeases } from "./transfers.ts";

export interface Backup extends Job {
  overwrite: boolean;
  /** Sees the backup before it gets its name, unless its tables are an older Tollway's. */
  judge(copy: Database): Promise<void>;
}

async function surveyUnsealed(reader: Reader, side: Side, { schemas }: Job) {
  const found = await survey(reader, side, schemas);
  refuseIfSealed(found.seal);
  return found;
}

/** SQLite copies a snapshot of itself many times faster, so a server's log has less time to grow. */
async function fromSqlite(source: Side, draft: string, job: Job): Promise<Copied[]> {
  const { onProgress } = job;
  await source.snapshot((reader) => surveyUnsealed(reader, source, job));
  onProgress({ doing: "Copying" });
  await blaming(draft, () => source.all("VACUUM INTO ?", [draft]));
  return withSide(draft, { alone: true }, (side) =>
    side.transaction(async (transaction) => {
      onProgress({ doing: "Checking the file" });
      const [checked] = await transaction.all<{ quick_check: string }>("PRAGMA quick_check(1)");
      if (checked?.quick_check !== "ok") throw new Error(`it is damaged: ${checked?.quick_check}`);
      await transaction.run("DELETE FROM tollway_leases");
      const { shapes } = await survey(transaction, side, job.schemas);
      return readAll(transaction, side, shapes, { doing: "Checking", onProgress });
    }),
  );
}

const fromPostgres = (source: Side, draft: string, job: Job): Promise<Copied[]> =>
  source.snapshot(async (reader) => {
    const found = await surveyUnsealed(reader, source, job);
    return withSide(draft, { alone: true }, (target) =>
      copy({ reader, source, found }, target, newSeal(), job),
    );
  });

function sync(path: string, flags: string): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function refuseToReplace(file: string, location: string, overwrite: boolean): void {
  const there = statSync(file, { throwIfNoEntry: false });
  if (!there) return;
  if (!there.isFile()) throw new Error("it is not a file. Give the backup a name of its own");
  const isThere = (path: string) =>
    existsSync(path) && statSync(path).ino === there.ino && statSync(path).dev === there.dev;
  if (["", "-wal", "-shm"].some((suffix) => isThere(location + suffix)))
    throw new Error("it is the database itself");
  if (!overwrite) throw new Error("it exists. Give another name, or add --overwrite");
}

function publish(draft: string, file: string, overwrite: boolean): void {
  sync(draft, "r+");
  try {
    // A link fails if the name has been taken meanwhile.
    (overwrite ? renameSync : linkSync)(draft, file);
  } catch (error) {
    // Some mounted stores have no links.
    if (existsSync(file)) throw error;
    renameSync(draft, file);
  }
  if (process.platform !== "win32") sync(dirname(file), "r");
}

export async function backUp(location: string, file: string, given: Backup) {
  const job = withLeases(given);
  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  await blaming(file, async () => {
    refuseToReplace(file, location, job.overwrite);
    if (!existsSync(dirname(file))) throw new Error("its folder does not exist");
    closeSync(openSync(draft, "wx", 0o600));
  });
  try {
    const takenAt = new Date().toISOString();
    const copied = await withSide(location, { alone: false }, (source) =>
      (source.engine === sqlite ? fromSqlite : fromPostgres)(source, draft, job),
    );
    await withSide(draft, { alone: true }, async (side) => {
      await side.transaction((transaction) =>
        writeSeal(transaction, { kind: "backup", id: checksumOf(copied), at: takenAt }),
      );
      if (isCurrent((await survey(side, side, job.schemas)).versions, job.schemas)) await job.judge(side);
    });
    await blaming(file, async () => publish(draft, file, job.overwrite));
    return { copied, takenAt };
  } finally {
    for (const suffix of ["", "-journal"]) rmSync(draft + suffix, { force: true });
  }
}
