import type { AuditRecord } from "@tollway/accounts";
import type { Page } from "@tollway/base";
import type { Command } from "commander";
import type { AdminRequest } from "./admin-client.ts";
import { adminCommand } from "./admin-command.ts";
import { table } from "./print.ts";

export function addAudit(program: Command): void {
  adminCommand<Page<AuditRecord>>(program, {
    usage: "audit",
    description: "list admin changes, oldest first",
    request: (_id, filters) => ({ method: "get", path: "/audit", query: filters as AdminRequest["query"] }),
    show: ({ data, next }) =>
      table(
        ["at", "by", "route", "tenant", "target", "outcome"],
        data.map(({ at, adminKey, route, tenant, target, outcome }) => [
          at,
          adminKey ?? "database",
          route,
          tenant,
          target,
          outcome,
        ]),
      ) + (next ? `\nThere are more: add --after ${next}` : ""),
  })
    .option("--tenant <id>", "only this tenant's")
    .option("--after <cursor>", "where the last page ended")
    .option("--limit <n>", "up to 1000 (default: 100)");
}
