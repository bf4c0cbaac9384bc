import { newId, type Page } from "@tollway/base";
import type { ShownEntry, Verification } from "@tollway/ledger";
import type { Command } from "commander";
import type { AdminRequest } from "./admin-client.ts";
import { adminCommand } from "./admin-command.ts";
import { counted, statusOf, table, tokensOf } from "./print.ts";

function showEntries({ data, next }: Page<ShownEntry>): string {
  const rows = data.map((entry) => {
    const { id, startedAt, tenant, user, name, cost, charge } = entry;
    return [id, startedAt, tenant, user, name, statusOf(entry), ...tokensOf(entry), cost, charge];
  });
  const heading = ["id", "started", "tenant", "user", "name", "status", "input", "output", "cost", "charge"];
  return table(heading, rows) + (next ? `\nThere are more: add --after ${next}` : "");
}

export function showVerification({ ok, entries, counters, holds, held, problems }: Verification): string {
  const checked = `${counted(entries, "entry", "entries")}, ${counted(counters, "counter")} and ${counted(holds, "open hold")} ($${held})`;
  return ok
    ? `The ledger is ok: ${checked} agree.`
    : [`The ledger is inconsistent. Of ${checked}:`, ...problems].join("\n");
}

export function addLedger(ledger: Command): void {
  adminCommand<Page<ShownEntry>>(ledger, {
    usage: "list",
    description: "list entries, oldest first unless --order says otherwise",
    request: (_id, filters) => ({ method: "get", path: "/ledger", query: filters as AdminRequest["query"] }),
    show: showEntries,
  })
    .option("--tenant <id>", "only this tenant's")
    .option("--user <user>", "only this user's")
    .option("--run <id>", "only this hosted run's")
    .option("--kind <kind>", "model, tool or refund")
    .option("--from <time>", "only calls that started at or after this")
    .option("--to <time>", "only calls that started before this")
    .option("--name <name>", "only this model's or tool's")
    .option("--provider <name>", "only this provider's or tool source's")
    .option("--plan <name>", "only those made on this plan")
    .option("--status <status>", "ok, error, cancelled or interrupted")
    .option("--tag <name=value>", "only those with these tags, separated by commas")
    .option("--order <asc|desc>", "oldest first or newest first (default: asc)")
    .option("--after <cursor>", "where the last page ended")
    .option("--limit <n>", "up to 1000 (default: 100)");
  adminCommand<ShownEntry>(ledger, {
    usage: "get <id>",
    description: "show one entry",
    request: (id) => ({ method: "get", path: "/ledger/:id", id }),
    show: (entry) => JSON.stringify(entry, null, 2),
  });
  adminCommand<ShownEntry>(ledger, {
    usage: "refund <entry>",
    description: "give a call's charge back to the funds that paid it",
    request: (entry, { id = newId("refund"), ...fields }) => ({
      method: "post",
      path: "/ledger/:id/refund",
      id: entry,
      body: { id, ...fields },
    }),
    show: ({ id, tenant, charge }) => `Refunded $${charge.replace("-", "")} to ${tenant}, as ${id}.`,
  })
    .requiredOption("--reason <text>", "why, for the ledger")
    .option("--amount <dollars>", "a part of the charge (default: all that is left)")
    .option("--id <id>", "the refund's id, which makes the command safe to repeat (default: a new one)");
  adminCommand<Verification>(ledger, {
    usage: "verify",
    description: "recompute every price and counter from the entries; exit 1 if any differs",
    request: () => ({ method: "get", path: "/ledger/verify" }),
    show: showVerification,
    succeeded: ({ ok }) => ok,
  });
}
