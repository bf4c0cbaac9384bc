import type { Page } from "@tollway/base";
import type { Command } from "commander";
import { adminCommand } from "./admin-command.ts";
import { table } from "./print.ts";

type Connection = {
  id: string;
  user: string;
  client: { id: string; name: string | null };
  readOnly: boolean;
  createdAt: string;
  refreshedAt: string;
};

export function addConnections(connections: Command): void {
  adminCommand<Page<Connection>>(connections, {
    usage: "list <tenant>",
    description: "list the agents that a tenant's users have connected",
    request: (id, { user }) => ({
      method: "get",
      path: "/tenants/:id/connections",
      id,
      query: { user: user as string | undefined },
    }),
    allPages: true,
    show: ({ data }) =>
      table(
        ["id", "user", "client", "access", "created", "refreshed"],
        data.map(({ id, user, client, readOnly, createdAt, refreshedAt }) => [
          id,
          user,
          client.name ?? client.id,
          readOnly ? "read" : "read, write",
          createdAt,
          refreshedAt,
        ]),
      ),
  }).option("--user <user>", "only this user's");
  adminCommand<Connection>(connections, {
    usage: "revoke <id>",
    description: "disconnect an agent, at once",
    request: (id) => ({ method: "delete", path: "/connections/:id", id }),
    show: ({ id }) => `Revoked ${id}.`,
  });
}
