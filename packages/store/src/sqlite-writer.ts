// One transaction at a time. The driver blocks its thread, so whatever waits long for the disk is done on another.
// A quick commit is not: crossing over would cost more than the wait.
import type { Transaction } from "./database.ts";
import { Connection, type Link } from "./sqlite-connection.ts";
import { SqliteThread } from "./sqlite-thread.ts";

/** Four times the usual 4 MB of log between checkpoints, each of which syncs twice and copies the same hot pages. */
const CHECKPOINT_PAGES = 4000;
const COMMITS_BETWEEN_LOOKS = 16;
/** The latest commit's weight in the running mean. A disk that takes 20 ms shows in its second commit. */
const WEIGHT = 1 / 6;

/** A writing connection on a thread, opened when it is first wanted, and again if that has failed. */
class Remote {
  readonly #file: string;
  #thread: SqliteThread | undefined;
  #link: Link | undefined;

  constructor(file: string) {
    this.#file = file;
  }

  async link(): Promise<Link> {
    if (this.#link && !this.#thread?.hasEnded) return this.#link;
    await this.close();
    const link = (this.#thread = new SqliteThread(this.#file)).connect();
    await link.prepareToWrite();
    return (this.#link = link);
  }

  async close(): Promise<void> {
    await this.#link?.close().catch(() => {});
    this.#link = undefined;
    await this.#thread?.close();
  }
}

export class SqliteWriter {
  readonly #local: Connection;
  readonly #slowCommitMs: number;
  readonly #committer: Remote;
  readonly #checkpointer: Remote;
  #last: Promise<unknown> = Promise.resolve();
  #meanCommitMs = 0;
  #commits = 0;
  #checkpointAt = CHECKPOINT_PAGES;
  #checkpointing: Promise<unknown> | undefined;

  private constructor(file: string, slowCommitMs: number) {
    this.#local = new Connection(file);
    this.#slowCommitMs = slowCommitMs;
    this.#committer = new Remote(file);
    this.#checkpointer = new Remote(file);
  }

  /** With a `slowCommitMs` of Infinity it starts no thread. */
  static async open(file: string, slowCommitMs: number): Promise<SqliteWriter> {
    const writer = new SqliteWriter(file, slowCommitMs);
    await writer.#local.prepareToWrite();
    return writer;
  }

  transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      const link =
        this.#meanCommitMs >= this.#slowCommitMs ? await this.#orLocal(this.#committer) : this.#local;
      await link.whenUnlocked("BEGIN IMMEDIATE");
      try {
        const result = await work(link);
        const tookMs = await link.commit();
        if (tookMs !== undefined) this.#onCommit(tookMs);
        return result;
      } catch (error) {
        await link.rollBack();
        throw error;
      }
    });
  }

  async close(): Promise<void> {
    await this.#last;
    await this.#checkpointing;
    await Promise.all([this.#committer.close(), this.#checkpointer.close()]);
    // The driver's own close leaves the log as it is. If another process is in the way, the last to close does this.
    for (const mode of ["PASSIVE", "TRUNCATE"] as const) await checkpoint(this.#local, mode).catch(() => {});
    await this.#local.close();
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }

  /** If no thread can be had, a stalled stream is better than a ledger that takes nothing. */
  async #orLocal(remote: Remote): Promise<Link> {
    return this.#slowCommitMs === Infinity ? this.#local : remote.link().catch(() => this.#local);
  }

  #onCommit(tookMs: number): void {
    this.#meanCommitMs += (tookMs - this.#meanCommitMs) * WEIGHT;
    if (++this.#commits % COMMITS_BETWEEN_LOOKS !== 0) return;
    // A checkpoint that fails loses nothing, and the next look tries again.
    this.#checkpointing ??= this.#checkpointIfDue()
      .catch(() => {})
      .finally(() => (this.#checkpointing = undefined));
  }

  async #checkpointIfDue(): Promise<void> {
    const pages = await this.#inTurn(() => checkpoint(this.#local, "NOOP"));
    if (pages < this.#checkpointAt - CHECKPOINT_PAGES) this.#checkpointAt = CHECKPOINT_PAGES;
    if (pages < this.#checkpointAt) return;
    // A long snapshot keeps the log from starting over. Trying again at once would not help.
    this.#checkpointAt = pages + CHECKPOINT_PAGES;
    const link = await this.#orLocal(this.#checkpointer);
    // Most is copied while commits go on. They wait for the rest, since the log starts over only once it is all copied.
    if (link !== this.#local) await checkpoint(link, "PASSIVE");
    await this.#inTurn(() => checkpoint(link, "RESTART"));
  }
}

/** Resolves with the number of pages in the log. */
async function checkpoint(link: Link, mode: "NOOP" | "PASSIVE" | "RESTART" | "TRUNCATE"): Promise<number> {
  const [row] = await link.all<{ log: bigint }>(`PRAGMA wal_checkpoint(${mode})`);
  return Number(row?.log);
}
