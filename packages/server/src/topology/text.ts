// For a person: the warnings first, and a few lines for a source however many tools it has.
import type { Bounds, Topology, TopologyHost, TopologySource, TopologySpend } from "@tollway/client";
import { counted, oneLine, table } from "../cli/print.ts";
import { PERIODS } from "./spend.ts";
import { someOf } from "./units.ts";

/** Of tenants' own providers and models, of which there can be thousands. */
const MAX_OWN_SHOWN = 20;

const line = (text: string) => oneLine(text, 2000);
const indent = (text: string) => text.replace(/^/gm, "  ");

export const labelOf = ({ tenant, name }: { tenant?: string; name: string }): string =>
  tenant === undefined ? name : `${name} (${tenant}'s own)`;

export function withFewOwn<Item extends { tenant?: string }>(items: Item[]): [shown: Item[], more: number] {
  const own = items.filter(({ tenant }) => tenant !== undefined);
  const hidden = new Set(own.slice(MAX_OWN_SHOWN));
  return [items.filter((item) => !hidden.has(item)), hidden.size];
}

function tableOf<Item extends { tenant?: string }>(
  items: Item[],
  heading: string[],
  toRow: (item: Item) => string[],
) {
  const [shown, more] = withFewOwn(items);
  return (
    table(heading, shown.map(toRow)) +
    (more > 0 ? `\nand ${more} more of tenants' own: see --tenant or --json` : "")
  );
}

export function toText(topology: Topology): string {
  const { warnings, loops, hosts, sources, stored, spend, leavesOut } = topology;
  const sections = {
    Warnings: warnings.map(({ message, cure }) => `! ${line(message)}\n  ${line(cure)}`).join("\n"),
    "Who runs the loop": table(
      ["loop", "runs", "acts under"],
      loops.map(({ name, runs, identity }) => [name, runs, identity]),
    ),
    Models: modelTable(topology),
    Tools: sources.map((source) => describeSource(source, hosts)).join("\n"),
    "Where data can go": tableOf(hosts, ["kind", "name", "address", "identity", "gets"], (host) => [
      host.kind,
      labelOf(host),
      host.address,
      host.identity,
      host.gets,
    ]),
    "What is stored": table(
      ["what", "kept"],
      stored.map(({ what, kept }) => [what, kept]),
    ),
    "The most that can be charged": table(["plan", "to", ...PERIODS, "from"], spend.flatMap(spendRows)),
    "Left out": leavesOut.map((text) => `- ${line(text)}`).join("\n"),
  };
  const body = Object.entries(sections).map(([title, text]) => `${title}\n${indent(text || "None.")}`);
  return [heading(topology), ...body].join("\n\n");
}

function heading({
  scope: { plan, tenant, locations, disabled },
  listen,
  publicUrl,
  credentials,
}: Topology): string {
  const ofPlan = plan === null ? "the deployment" : `the plan ${plan}`;
  return [
    `Topology of ${tenant === null ? ofPlan : `the tenant ${tenant}, on ${ofPlan}`}`,
    disabled && "It is disabled, or its plan is gone, so it can make no call.",
    locations && `Its data goes only to models and tools that are ${locations.join(" or ")}.`,
    `Tollway listens at ${listen}${publicUrl ? `, as ${publicUrl}` : ""}. It accepts ${credentials.join("; ")}.`,
  ]
    .flatMap((text) => (text ? line(text) : []))
    .join("\n");
}

function modelTable({ models, hosts }: Topology): string {
  const names = new Map(hosts.map(({ id, name }) => [id, name]));
  return tableOf(models, ["name", "model", "runs at", "falls back to", "plans"], (model) => [
    labelOf(model),
    model.model ?? "(pass-through)",
    model.replicas.map(({ host, location }) => `${names.get(host)} (${location})`).join(", "),
    model.fallbacks.join(", "),
    someOf(model.plans) || "none",
  ]);
}

const ROWS = { all: "every row, for every tenant", tenant: "the tenant's rows", user: "the user's rows" };
const APPROVALS = { none: "no approval", confirm: "confirmed at the client", review: "reviewed" };

/** The riskiest first. */
export function toolGroups({ tools }: TopologySource): { label: string; names: string[] }[] {
  return (["destructive", "write", "read"] as const).flatMap((effect) =>
    Object.entries(APPROVALS).flatMap(([approval, words]) => {
      const names = tools.flatMap((tool) =>
        tool.effect === effect && tool.approval === approval ? tool.name : [],
      );
      return names.length > 0 ? { label: `${names.length} ${effect}, ${words}`, names } : [];
    }),
  );
}

function describeSource(source: TopologySource, hosts: TopologyHost[]): string {
  const { name, kind, location, identity, isolation, answered, serves, tables = [], tools } = source;
  const addresses = hosts.filter((host) => source.hosts.includes(host.id) && host.kind !== "document");
  const where = addresses.length > 0 ? ` at ${someOf(addresses.map(({ address }) => address))}` : "";
  const offers = answered ? [counted(tools.length, "tool"), ...serves].join(", ") : "no answer";
  const details = [
    `identity: ${identity}`,
    `isolation: ${isolation}`,
    ...Object.entries(ROWS).flatMap(([whose, words]) => {
      const names = tables.flatMap((each) => (each.rows === whose ? each.name : []));
      return names.length > 0 ? `${words}: ${someOf(names)}` : [];
    }),
    ...toolGroups(source).map(({ label, names }) => `${label}: ${someOf(names, 4)}`),
  ];
  return `${line(`${name}: ${kind}${where}, ${location}; ${offers}`)}\n${indent(details.map(line).join("\n"))}`;
}

function spendRows(spend: TopologySpend): string[][] {
  const { plan, included, overage, period, credit, perTenant, perUser, withAnyCredit } = spend;
  const cells = (bounds: Bounds) =>
    PERIODS.map((each) => (bounds[each] === null ? "no limit" : `$${bounds[each]}`));
  const budgets = (whose: string) =>
    spend.budgets.flatMap((each) =>
      each.enforce && each.per === whose ? `budget $${each.limit}/${each.period}` : [],
    );
  const from = [
    ...(included === "0" ? [] : [`included $${included}/${period}`]),
    ...(credit === null || credit === "0" ? [] : [`credit $${credit}`]),
    overage === "unlimited"
      ? "unlimited overage"
      : overage === "0"
        ? "no overage"
        : `overage $${overage}/${period}`,
    ...budgets("tenant"),
  ];
  const rows = [[plan, "a tenant", ...cells(perTenant), from.join(", ")]];
  if (budgets("user").length > 0) rows.push(["", "one user", ...cells(perUser), budgets("user").join(", ")]);
  if (overage !== "unlimited")
    rows.push(["", "with more credit", ...cells(withAnyCredit), "as much as you grant"]);
  return rows;
}
