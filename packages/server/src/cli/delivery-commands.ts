// Billing events and webhooks, from a shell.
import type { Page } from "@tollway/base";
import type { Command } from "commander";
import { adminCommand } from "./admin-command.ts";
import { table } from "./print.ts";

type Delivery = Record<"id" | "destination" | "event" | "tenant" | "status", string> &
  Record<"entry" | "error", string | null> & { attempts: number };

const deliveryTable = (deliveries: Delivery[]) =>
  table(
    ["id", "destination", "event", "tenant", "entry", "status", "attempts", "error"],
    deliveries.map(({ id, destination, event, tenant, entry, status, attempts, error }) => [
      id,
      destination,
      event,
      tenant,
      entry,
      status,
      attempts,
      error,
    ]),
  );

export function addDeliveryCommands(program: Command): void {
  const deliveries = program.command("deliveries").description("billing events and webhooks");
  adminCommand<Page<Delivery>>(deliveries, {
    usage: "list",
    description: "list deliveries, oldest first",
    request: (_id, query) => ({ method: "get", path: "/deliveries", query: query as Record<string, string> }),
    allPages: true,
    show: ({ data }) => deliveryTable(data),
  })
    .option("--status <status>", "pending, delivered, failed or dismissed")
    .option("--tenant <id>", "only this tenant's");
  adminCommand<Delivery>(deliveries, {
    usage: "retry <id>",
    description: "send a delivery again",
    request: (id, body) => ({ method: "post", path: "/deliveries/:id/retry", id, body }),
    show: (delivery) => deliveryTable([delivery]),
  }).option("--force", "even if it may have been billed already");
  adminCommand<Delivery>(deliveries, {
    usage: "dismiss <id>",
    description: "close a failed delivery without sending it",
    request: (id) => ({ method: "post", path: "/deliveries/:id/dismiss", id }),
    show: (delivery) => deliveryTable([delivery]),
  });
}
