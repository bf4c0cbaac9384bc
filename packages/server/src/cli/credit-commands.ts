import { newId, type Page } from "@tollway/base";
import type { Command } from "commander";
import { adminCommand } from "./admin-command.ts";
import { table } from "./print.ts";

type Grant = {
  id: string;
  amount: string;
  left: string;
  createdAt: string;
  expiresAt: string | null;
  voidedAt: string | null;
};

const grantTable = (grants: Grant[]) =>
  table(
    ["id", "amount", "left", "granted", "expires", "voided"],
    grants.map(({ id, amount, left, createdAt, expiresAt, voidedAt }) => [
      id,
      `$${amount}`,
      `$${left}`,
      createdAt,
      expiresAt,
      voidedAt,
    ]),
  );

export function addCredits(credits: Command): void {
  adminCommand<Grant>(credits, {
    usage: "grant <tenant> <dollars>",
    description: "give a tenant credit",
    request: (tenant, { id = newId("grant"), expiresAt }, amount) => ({
      method: "post",
      path: "/tenants/:id/credits",
      id: tenant,
      body: { id, amount, expiresAt },
    }),
    show: (grant) => grantTable([grant]),
  })
    .option("--id <id>", "the grant's id, which makes the command safe to repeat (default: a new one)")
    .option("--expires-at <time>", "such as 2027-01-31T09:00:00Z");
  adminCommand<Page<Grant>>(credits, {
    usage: "list <tenant>",
    description: "list a tenant's grants, with what is left of each",
    request: (id) => ({ method: "get", path: "/tenants/:id/credits", id }),
    allPages: true,
    show: ({ data }) => grantTable(data),
  });
  adminCommand<Grant>(credits, {
    usage: "void <tenant> <grant>",
    description: "take back what is left of a grant",
    request: (id, _flags, grant) => ({
      method: "post",
      path: "/tenants/:id/credits/:grant/void",
      id,
      params: { grant },
    }),
    show: (grant) => grantTable([grant]),
  });
}
