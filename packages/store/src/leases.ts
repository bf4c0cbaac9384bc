// A lease says that a node is alive, so that others leave its work alone.
import { readFileSync, readlinkSync } from "node:fs";
import { hostname, networkInterfaces } from "node:os";
import type { Database } from "./database.ts";
import type { Schema } from "./migrations.ts";

export const leaseSchema: Schema = {
  part: "store",
  steps: [
    ({ keyText }) => [
      `CREATE TABLE tollway_leases (
        node ${keyText} PRIMARY KEY, machine TEXT NOT NULL, pid BIGINT NOT NULL, expires_at BIGINT NOT NULL)`,
    ],
  ],
};

/** Two processes with the same answer can see each other's process ids. Containers get different answers. */
function thisMachine(): string {
  try {
    const boot = readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim();
    return `${hostname()} ${boot} ${readlinkSync("/proc/self/ns/pid")}`;
  } catch {
    // Two machines can have one name, and would each take the other's processes for dead.
    const cards = Object.values(networkInterfaces()).flatMap((addresses = []) => addresses);
    return [hostname(), ...new Set(cards.map(({ mac }) => mac).sort())].join(" ");
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

export async function renewLease(database: Database, node: string, lengthMs: number): Promise<void> {
  await database.transaction((transaction) =>
    transaction.run(
      `INSERT INTO tollway_leases (node, machine, pid, expires_at) VALUES (?, ?, ?, ${database.spelling.nowMs} + ?)
       ON CONFLICT (node) DO UPDATE SET expires_at = excluded.expires_at`,
      [node, thisMachine(), process.pid, lengthMs],
    ),
  );
}

export async function endLease(database: Database, node: string): Promise<void> {
  await database.transaction((transaction) =>
    transaction.run("DELETE FROM tollway_leases WHERE node = ?", [node]),
  );
}

/** Ends the leases that ran out and, so that a restart need not wait, those whose process is known to be gone. */
export async function endDeadLeases(database: Database): Promise<void> {
  const ranOut = `expires_at < ${database.spelling.nowMs}`;
  const leases = await database.all<{ node: string; machine: string; pid: bigint; ran_out: unknown }>(
    `SELECT node, machine, pid, ${ranOut} AS ran_out FROM tollway_leases`,
  );
  const machine = thisMachine();
  const gone = leases.filter((lease) => lease.machine === machine && !isRunning(Number(lease.pid)));
  if (gone.length === 0 && !leases.some((lease) => lease.ran_out)) return;
  await database.transaction((transaction) =>
    transaction.run(`DELETE FROM tollway_leases WHERE ${ranOut} OR node = ANY(?)`, [
      gone.map((lease) => lease.node),
    ]),
  );
}

/** A condition on rows whose `column` names a node that has no lease. */
export const hasNoLease = (column: string): string => `${column} NOT IN (SELECT node FROM tollway_leases)`;
