// Where each tool runs, as whom, and what it can change.
import { basename } from "node:path";
import type { TopologyHost, TopologySource, TopologyTool, TopologyWarning } from "@tollway/client";
import { isPostgresUrl } from "@tollway/store";
import type { Catalog, ToolSource } from "@tollway/tools";
import { type Config, resolvePath } from "../config/load.ts";
import type { SourceConfig } from "../tools/config.ts";
import { databaseAddress, originOf } from "./addresses.ts";
import { hasCredentialInUrl, isCredentialHeader, isProgramGivenCredential } from "./credentials.ts";
import { allows, reaches, type Scope } from "./scope.ts";
import { inBytes, inTime } from "./units.ts";
import { sharedCredential, silentSource, unapproved } from "./warnings.ts";

export type Tools = Pick<Catalog, "sources" | "tools">;
type Tool = Catalog["tools"][number];

interface Setting {
  kind: string;
  identity: string;
  isolation: string;
  hosts?: Pick<TopologyHost, "kind" | "address" | "gets">[];
  tables?: TopologySource["tables"];
  /** It is given a fixed credential, and no header tells it whose call it is. */
  isShared?: boolean;
}

export function describeSources(config: Config, scope: Scope, catalog: Tools) {
  const parts = catalog.sources.flatMap((source) => {
    const tools = catalog.tools.filter((tool) => tool.source === source.name);
    return describeSource(config, scope, source, tools) ?? [];
  });
  return {
    sources: parts.map(({ source }) => source),
    hosts: parts.flatMap(({ hosts }) => hosts),
    warnings: parts.flatMap(({ warnings }) => warnings),
  };
}

function describeSource(config: Config, scope: Scope, loaded: ToolSource, all: Tool[]) {
  const { name, library, location = "hosted" } = loaded;
  const terms = scope.terms.filter((each) => reaches(each, location));
  const plansWith = (tool: string) =>
    terms.filter(({ tools }) => allows(tools, tool)).map(({ plan }) => plan);
  const isShown = (tool: string) => scope.isWhole || plansWith(tool).length > 0;
  const tools = all.filter((tool) => isShown(tool.name));
  const answered = library ? library.hasAnswered() : !loaded.watch || all.length > 0;
  const serves = (["resources", "prompts"] as const).filter(
    (shelf) => answered && library?.serves(shelf) && isShown(`${name}.${shelf}`),
  );
  const isInReach =
    tools.length + serves.length > 0 || (!answered && terms.some((each) => each.tools?.length !== 0));
  if (!scope.isWhole && !isInReach) return undefined;

  const { kind, identity, isolation, isShared, ...setting } = settingOf(config, loaded, tools);
  const hosts = (setting.hosts ?? []).map((host, at): TopologyHost => ({
    id: `source:${name}:${at}`,
    name,
    ...host,
    ...(host.kind === "document"
      ? { location: null, identity: "none, or the API's fixed headers" }
      : { location, identity }),
  }));
  const source: TopologySource = {
    name,
    kind,
    location,
    hosts: hosts.map(({ id }) => id),
    identity,
    isolation,
    answered,
    serves,
    tables: setting.tables,
    tools: tools.map((tool) => describeTool(tool, plansWith(tool.name))),
  };

  const warnings: TopologyWarning[] = [];
  const isUsed = (tool: string) =>
    [...scope.terms, ...scope.exceptions].some((each) => reaches(each, location) && allows(each.tools, tool));
  const risky = tools.filter(
    (tool) => tool.effect === "destructive" && tool.approval === "none" && isUsed(tool.name),
  );
  if (risky.length > 0)
    warnings.push(
      unapproved(
        name,
        risky.map((tool) => tool.name),
      ),
    );
  const naming = Object.entries(loaded.bind ?? {}).flatMap(([key, value]) =>
    value.includes("{tenant}") ? key : [],
  );
  const isBound =
    tools.length > 0 && tools.every(({ binding }) => binding.used.some((key) => naming.includes(key)));
  if (isShared && !isBound) warnings.push(sharedCredential(name, hosts.length === 0));
  if (!answered) warnings.push(silentSource(name));
  return { source, hosts, warnings };
}

const describeTool = (
  { name, effect, approval, charge, operation }: Tool,
  plans: string[],
): TopologyTool => ({
  name,
  effect,
  approval,
  charge,
  operation: operation?.origin && `${operation.method} ${operation.path}`,
  plans,
});

function settingOf(config: Config, { name, limits = {} }: ToolSource, tools: Tool[]): Setting {
  const settings = Object.hasOwn(config.tools, name) ? config.tools[name] : undefined;
  if (!settings || "module" in settings) {
    const isolation = "none: it runs in Tollway's process, with its files, environment and network";
    return { kind: "module", identity: "it is told the tenant and user", isolation };
  }
  if ("sandbox" in settings) {
    const { compute = 0, memory = 0, calls } = limits;
    const bounds = `${inTime(compute)}, ${inBytes(memory)}, ${calls} tool calls`;
    const isolation = `QuickJS in a worker, with no network, files or environment; ${bounds}`;
    return {
      kind: "sandbox",
      identity: "the caller's own: each tool call passes the same policy",
      isolation,
    };
  }
  if ("openapi" in settings) return apiSetting(settings, tools);
  if ("sql" in settings) return sqlSetting(config, settings, limits);
  const { mcp } = settings;
  if (typeof mcp === "string") {
    const hosts = [
      { kind: "mcp", address: originOf(mcp), gets: "tool arguments, the tenant and user" } as const,
    ];
    return {
      kind: "mcp",
      ...identityAt(mcp, settings),
      isolation: "another server, with a session for each call",
      hosts,
    };
  }
  const isShared = isProgramGivenCredential(mcp.args ?? [], mcp.env ?? {});
  const program = basename(mcp.command.trim().split(/\s/)[0] ?? "");
  return {
    kind: "program",
    identity: `${isShared ? "a fixed credential; " : ""}it is told the tenant and user`,
    isolation: `one process (${program}) for all tenants, with only its own env, but Tollway's files and network`,
    isShared,
  };
}

function apiSetting(settings: SourceConfig<"openapi">, tools: Tool[]): Setting {
  const { url, openapi } = settings;
  const origins = url ? [originOf(url)] : new Set(tools.flatMap(({ operation }) => operation?.origin ?? []));
  const hosts: Setting["hosts"] = [...origins].map((address) => ({
    kind: "api",
    address,
    gets: "tool arguments",
  }));
  if (/^https?:\/\//i.test(openapi))
    hosts.push({ kind: "document", address: originOf(openapi), gets: "a request for the API's document" });
  const isolation = "another server; no redirect leaves its origin";
  return { kind: "openapi", ...identityAt(url, settings), isolation, hosts };
}

function sqlSetting(
  { directory }: Config,
  { sql, tables }: SourceConfig<"sql">,
  limits: Record<string, number>,
): Setting {
  const { time = 0, memory = 0, resultRows } = limits;
  const address = isPostgresUrl(sql) ? databaseAddress(sql) : resolvePath(directory, sql);
  return {
    kind: "sql",
    identity: `${isPostgresUrl(sql) ? "the operator's login" : "Tollway's process"}, read-only`,
    isolation: `a query runs in a process of its own, on a copy of the caller's rows; ${inTime(time)}, ${inBytes(memory)}, ${resultRows} rows`,
    hosts: [{ kind: "sql", address, gets: "the tenant and user, to select their rows" }],
    tables: Object.entries(tables).map(([name, { columns, tenantColumn, userColumn }]) => ({
      name,
      columns,
      rows: tenantColumn === undefined ? "all" : userColumn === undefined ? "tenant" : "user",
    })),
  };
}

function identityAt(
  url: string | undefined,
  { headers = {} }: { headers?: Record<string, string> | undefined },
) {
  const sent = Object.entries(headers);
  const isFixed = sent.some(isCredentialHeader) || hasCredentialInUrl(url ?? "");
  const naming = sent.filter(([, value]) => value.includes("{tenant}")).map(([header]) => header);
  const identity = [
    !sent.some(([header]) => /^authorization$/i.test(header)) && "a JWT for the tenant and user",
    isFixed && "a fixed credential",
    naming.length > 0 && `the tenant in ${naming.join(", ")}`,
  ];
  return { identity: identity.filter(Boolean).join("; "), isShared: isFixed && naming.length === 0 };
}
