// The admin API from a shell.
import type { Page } from "@tollway/base";
import type { ShownEntry, Standing, Verification } from "@tollway/ledger";
import { type Command, Option } from "commander";
import { UserError } from "../user-error.ts";
import type { AdminRequest } from "./admin-client.ts";
import { adminCommand } from "./admin-command.ts";
import { addBudget, commaList } from "./options.ts";
import { budgetTable, counted, statusOf, table, tokensOf } from "./print.ts";

type Tenant = {
  id: string;
  name: string | null;
  plan: string;
  disabled: boolean;
  budgets: Standing["budgets"];
  billingId: string | null;
  periodAnchor: string | null;
  markup?: string;
  models?: string[];
  tools?: string[];
};
type Key = {
  id: string;
  name?: string;
  user?: string;
  hint: string;
  createdAt: string;
  expiresAt?: string;
  revokedAt: string | null;
};

const withRights = (command: Command) =>
  command
    .option("--budget <limit/period>", "such as 20/month; may be repeated", addBudget)
    .option("--models <names>", "the models allowed, separated by commas", commaList)
    .option("--tools <names>", "the tools allowed, separated by commas", commaList);

const tenantTable = (tenants: Tenant[]) =>
  table(
    ["id", "name", "plan", "state"],
    tenants.map(({ id, name, plan, disabled }) => [id, name, plan, disabled ? "disabled" : "active"]),
  );

function showTenant(tenant: Tenant): string {
  const { markup, models, tools, billingId, periodAnchor, budgets } = tenant;
  const listed = (names: string[] | undefined) => names && (names.join(", ") || "none");
  const terms = Object.entries({
    markup,
    models: listed(models),
    tools: listed(tools),
    billingId,
    periodAnchor,
  }).flatMap(([field, value]) => (value ? [`${field}: ${value}`] : []));
  const spend = budgets.length > 0 ? budgetTable(budgets) : "No budget limits it.";
  return [tenantTable([tenant]), terms.join("\n"), spend].filter(Boolean).join("\n\n");
}

function addTenants(tenants: Command): void {
  const set = adminCommand<Tenant>(tenants, {
    usage: "set <id>",
    description: "create a tenant, or change the fields given",
    request(id, { budget, disable, enable, reset = [], ...fields }) {
      const disabled = disable ?? (enable ? false : undefined);
      const body: Record<string, unknown> = { ...fields, budgets: budget, disabled };
      for (const field of reset as string[]) {
        if (body[field] != null) throw new UserError(`${field} is both given and in --reset. Choose one.`);
        body[field] = null;
      }
      return { method: "put", path: "/tenants/:id", id, body };
    },
    show: showTenant,
  });
  withRights(set.alias("create"))
    .option("--name <name>", "a name for people")
    .option("--plan <plan>", "a plan in the config")
    .option("--markup <percent>", "such as 30%")
    .option("--billing-id <id>", "its id in your billing system")
    .option("--period-anchor <time>", "where its periods start")
    .option("--disable", "stop all its keys")
    .addOption(new Option("--enable", "undo --disable").conflicts("disable"))
    .option("--reset <fields>", "go back to the plan's, such as budgets,markup", commaList);
  adminCommand<Tenant>(tenants, {
    usage: "get <id>",
    description: "show a tenant and what it has spent",
    request: (id, { user }) => ({ method: "get", path: "/tenants/:id", id, query: { user: user as string } }),
    show: showTenant,
  }).option("--user <user>", "whose spend to show under budgets for each user");
  adminCommand<Page<Tenant>>(tenants, {
    usage: "list",
    description: "list the tenants",
    request: () => ({ method: "get", path: "/tenants" }),
    allPages: true,
    show: ({ data }) => tenantTable(data),
  });
}

function addKeys(keys: Command): void {
  const create = adminCommand<Key & { secret: string }>(keys, {
    usage: "create <tenant>",
    description: "make a key, and print its secret once",
    request: (id, { budget, ...fields }) => ({
      method: "post",
      path: "/tenants/:id/keys",
      id,
      body: { ...fields, budgets: budget },
    }),
    show({ id, secret }) {
      // Only the secret goes to stdout, so that a script can capture it.
      console.error(`Made ${id}. Its secret is not shown again:`);
      return secret;
    },
  });
  withRights(create)
    .option("--name <name>", "a name for people")
    .option("--user <user>", "the user that all its calls count against")
    .option("--act-as", "let it name the user in x-tollway-user")
    .option("--expires-at <time>", "such as 2027-01-31T09:00:00Z");
  adminCommand<Page<Key>>(keys, {
    usage: "list <tenant>",
    description: "list a tenant's keys",
    request: (id) => ({ method: "get", path: "/tenants/:id/keys", id }),
    allPages: true,
    show: ({ data }) =>
      table(
        ["id", "secret", "name", "user", "created", "expires", "revoked"],
        data.map((key) => [
          key.id,
          `…${key.hint}`,
          key.name,
          key.user,
          key.createdAt,
          key.expiresAt,
          key.revokedAt,
        ]),
      ),
  });
  adminCommand<Key>(keys, {
    usage: "revoke <id>",
    description: "revoke a key, for good",
    request(id) {
      if (!id.startsWith("tw_")) return { method: "delete", path: "/keys/:id", id };
      // It is not sent, since a URL ends up in logs.
      throw new UserError(
        `That is a key's secret. Give its id, which "tollway keys list" shows beside …${id.slice(-4)}.`,
      );
    },
    show: ({ id }) => `Revoked ${id}.`,
  });
}

function showEntries({ data, next }: Page<ShownEntry>): string {
  const rows = data.map((entry) => {
    const { id, startedAt, tenant, user, name, cost, charge } = entry;
    return [id, startedAt, tenant, user, name, statusOf(entry), ...tokensOf(entry), cost, charge];
  });
  const heading = ["id", "started", "tenant", "user", "name", "status", "input", "output", "cost", "charge"];
  return table(heading, rows) + (next ? `\nThere are more: add --after ${next}` : "");
}

function showVerification({ ok, entries, counters, holds, held, problems }: Verification): string {
  const checked = `${counted(entries, "entry", "entries")}, ${counted(counters, "counter")} and ${counted(holds, "open hold")} ($${held})`;
  return ok
    ? `The ledger is ok: ${checked} agree.`
    : [`The ledger is inconsistent. Of ${checked}:`, ...problems].join("\n");
}

function addLedger(ledger: Command): void {
  adminCommand<Page<ShownEntry>>(ledger, {
    usage: "list",
    description: "list entries, oldest first",
    request: (_id, filters) => ({ method: "get", path: "/ledger", query: filters as AdminRequest["query"] }),
    show: showEntries,
  })
    .option("--tenant <id>", "only this tenant's")
    .option("--user <user>", "only this user's")
    .option("--kind <kind>", "model or tool")
    .option("--from <time>", "only calls that started at or after this")
    .option("--to <time>", "only calls that started before this")
    .option("--after <cursor>", "where the last page ended")
    .option("--limit <n>", "up to 1000 (default: 100)");
  adminCommand<ShownEntry>(ledger, {
    usage: "get <id>",
    description: "show one entry",
    request: (id) => ({ method: "get", path: "/ledger/:id", id }),
    show: (entry) => JSON.stringify(entry, null, 2),
  });
  adminCommand<Verification>(ledger, {
    usage: "verify",
    description: "recompute every price and counter from the entries; exit 1 if any differs",
    request: () => ({ method: "get", path: "/ledger/verify" }),
    show: showVerification,
    succeeded: ({ ok }) => ok,
  });
}

export function addAdminCommands(program: Command): void {
  addTenants(program.command("tenants").description("create, change and show tenants"));
  addKeys(program.command("keys").description("make, list and revoke tenants' keys"));
  addLedger(program.command("ledger").description("read and verify the ledger"));
}
