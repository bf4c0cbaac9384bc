import { isLoopback } from "@tollway/base";
import type { Topology, TopologyHost, TopologyWarning } from "@tollway/client";
import type { Config } from "../config/load.ts";
import { isPlainOffLoopback, originOf } from "./addresses.ts";
import { describeModels } from "./models.ts";
import { faulty, type Scope } from "./scope.ts";
import { serviceHosts, storedRecords } from "./services.ts";
import { describeSources, type Tools } from "./sources.ts";
import { spendOf } from "./spend.ts";
import { inTime, someOf } from "./units.ts";
import { plainHttp, plainListener, unboundedPlan, unboundedTenants } from "./warnings.ts";

const LEFT_OUT = [
  "What providers, APIs, modules and programs do with data, or connect to themselves. A location is the config's word.",
  "Keys, passes and OAuth tokens, which can only narrow a tenant's rights.",
  "Spend is what one tenant is charged. Your cost differs by markup and charges, and includes absorbed overruns and interrupted calls.",
];

export function describeTopology(config: Config, scope: Scope, tools: Tools): Topology {
  const { plan, tenant, terms, isWhole } = scope;
  const models = describeModels(config, scope);
  const sources = describeSources(config, scope, tools);
  const hosts = [...models.hosts, ...sources.hosts, ...serviceHosts(config)];
  const spend = terms.map((each) => spendOf(each, tenant?.credit));
  const exceptions = scope.exceptions.map((each) => each.tenant);
  return {
    scope: {
      plan,
      tenant: tenant?.id ?? null,
      locations: (isWhole ? null : terms[0]?.locations) ?? null,
      disabled: terms.length === 0,
    },
    listen: listenAddress(config),
    publicUrl: config.publicUrl ? originOf(config.publicUrl) : null,
    credentials: [
      "keys",
      "passes",
      ...config.auth.jwt.map(
        ({ issuer }) =>
          `JWTs of ${/^https?:/.test(issuer) ? (URL.parse(issuer)?.origin ?? "an issuer") : issuer}`,
      ),
      ...(config.auth.oauth ? [`OAuth, with a login at ${originOf(config.auth.oauth.loginUrl)}`] : []),
    ],
    loops: [
      { name: "outside agents", runs: "wherever their owners run them", identity: "their own credential" },
      {
        name: "the reference loop",
        runs: "in the caller's process or browser",
        identity: "a pass of the caller's",
      },
      hostedRuns(config),
    ],
    hosts,
    models: models.models,
    sources: sources.sources,
    stored: storedRecords(config),
    spend,
    warnings: [...reviewSpend(scope), ...sources.warnings, ...models.warnings, ...reviewHttp(config, hosts)],
    leavesOut: [
      ...(exceptions.length > 0
        ? [`The terms of tenants that replace some of their plan's: ${someOf(exceptions)}.`]
        : []),
      ...LEFT_OUT,
    ],
  };
}

function hostedRuns({ runs: { ceilings } }: Config): Topology["loops"][number] {
  const most = `$${ceilings.spend}, ${ceilings.steps} steps and ${inTime(ceilings.time)}`;
  return {
    name: "hosted runs",
    runs: `in Tollway, each for at most ${most}`,
    identity: "a pass that cannot approve",
  };
}

const listenAddress = ({ listen: { host, port } }: Config) =>
  `${host.includes(":") ? `[${host}]` : host}:${port}`;

function reviewSpend(scope: Scope): TopologyWarning[] {
  const unbounded = faulty(scope, (terms) => spendOf(terms).perTenant.month === null);
  const tenants = unbounded.flatMap(({ tenant }) => scope.tenant?.id ?? tenant ?? []);
  return [
    ...unbounded.flatMap(({ plan, tenant }) => ((scope.tenant ?? tenant) ? [] : unboundedPlan(plan))),
    ...(tenants.length > 0 ? [unboundedTenants(tenants)] : []),
  ];
}

function reviewHttp(config: Config, hosts: TopologyHost[]): TopologyWarning[] {
  const { publicUrl, listen, auth, approvalUrl } = config;
  const isOpen = publicUrl ? isPlainOffLoopback(publicUrl) : false;
  const isBare = !isLoopback(listen.host) && !publicUrl?.startsWith("https:");
  const pages = Object.entries({ loginUrl: auth.oauth?.loginUrl, approvalUrl });
  return [
    ...(isOpen || isBare
      ? [plainListener(isOpen ? originOf(publicUrl as string) : listenAddress(config))]
      : []),
    ...hosts
      .filter(({ kind, address }) => kind !== "proxy" && isPlainOffLoopback(address))
      .map(({ kind, name, tenant, address }) =>
        plainHttp(`${kind} host`, tenant ? `${tenant}/${name}` : name, address),
      ),
    ...pages.flatMap(([key, url]) =>
      url && isPlainOffLoopback(url) ? plainHttp("page", key, originOf(url)) : [],
    ),
  ];
}
