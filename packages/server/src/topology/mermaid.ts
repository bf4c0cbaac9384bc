// A flowchart with a node for each loop, host and tool source.
import type { Topology } from "@tollway/client";
import { labelOf, toolGroups, withFewOwn } from "./text.ts";
import { someOf } from "./units.ts";

/** All that Mermaid, Markdown or HTML could read as syntax becomes an entity. */
const escape = (text: string) =>
  text.replace(/[^\p{L}\p{N} .,/-]|^-|\.(?= )/gu, (char) => `#${char.codePointAt(0)};`);

const label = (...lines: string[]) => `"${lines.filter(Boolean).map(escape).join("<br/>")}"`;

export function toMermaid(topology: Topology): string {
  const [hosts, more] = withFewOwn(topology.hosts.filter(({ kind }) => kind !== "self"));
  const nodeOf = new Map(hosts.map(({ id }, at) => [id, `host${at}`]));
  const lines = [`tollway[[${label("Tollway")}]]`];
  const link = (from: string, to: string, text = "") =>
    lines.push(`${from} -->${text && `|${label(text)}|`} ${to}`);

  for (const [at, { name, identity }] of topology.loops.entries()) {
    lines.push(`loop${at}([${label(name)}])`);
    link(`loop${at}`, "tollway", identity);
  }

  const callerOf = new Map<string, string>();
  for (const [at, source] of topology.sources.entries()) {
    const groups = toolGroups(source).map((group) => group.label);
    lines.push(
      `source${at}[${label(`${source.kind} ${source.name}`, ...groups)}]:::${classOf(source.location)}`,
    );
    link("tollway", `source${at}`);
    for (const id of source.hosts) callerOf.set(id, `source${at}`);
  }

  for (const host of hosts) {
    const node = nodeOf.get(host.id) as string;
    const text = label(
      `${host.kind} ${labelOf(host)}`,
      host.address.replace(/^\w+:\/\//, ""),
      host.location ?? "",
    );
    const shape = host.kind === "database" || host.kind === "sql" ? `[(${text})]` : `[${text}]`;
    lines.push(`${node}${shape}${host.location ? `:::${classOf(host.location)}` : ""}`);
    const models = topology.models.filter(({ replicas }) =>
      replicas.some((replica) => replica.host === host.id),
    );
    const from = nodeOf.get(host.via ?? "") ?? callerOf.get(host.id) ?? "tollway";
    link(
      from,
      node,
      someOf(
        models.map(({ name }) => name),
        4,
      ),
    );
  }
  if (more > 0) link("tollway", `more[${label(`and ${more} more of tenants' own providers`)}]`);

  lines.push(
    "classDef hosted stroke:#c2410c,stroke-width:2px",
    "classDef selfHosted stroke:#15803d,stroke-width:2px",
  );
  return ["flowchart LR", ...lines].join("\n  ");
}

const classOf = (location: string) => (location === "hosted" ? "hosted" : "selfHosted");
