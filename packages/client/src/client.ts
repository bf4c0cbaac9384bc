import { numberedEvents } from "./event-stream.ts";
import type { Topology } from "./topology.ts";
import type * as Api from "./types.ts";

const TIMEOUT_MS = 60_000;

/** A refusal by Tollway. `code` is stable; `message` is for people. */
export class TollwayApiError extends Error {
  override readonly name = "TollwayApiError";
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

interface ClientOptions {
  /** Where Tollway runs, such as `http://127.0.0.1:4100`. */
  url: string;
  /** The admin key, or for reading alone the read key. Left out, a page of Tollway's own uses its session. */
  key?: string;
  /** For each request. Left out: 60 s. */
  timeoutMs?: number;
  fetch?: typeof fetch;
}

/** Builds a path in which each value stays one segment. */
function at(parts: TemplateStringsArray, ...values: string[]): string {
  // A URL would drop these, and so reach another route.
  const odd = values.findIndex((value) => /^\.{0,2}$/.test(value ?? ""));
  if (odd >= 0) throw new TypeError(`${JSON.stringify(values[odd])} cannot be an id.`);
  return String.raw({ raw: parts }, ...values.map(encodeURIComponent));
}

/** A client of the admin API. It never retries; a request whose body has an `id` is safe to send again. */
export function createClient({ url, key, timeoutMs = TIMEOUT_MS, fetch: send = fetch }: ClientOptions) {
  const base = `${url.replace(/(\/admin)?(\/v1)?\/*$/, "")}/admin/v1`;
  let credential: Record<string, string> = key === undefined ? {} : { authorization: `Bearer ${key}` };

  async function call<Reply>(method: string, path: string, body?: object): Promise<Reply> {
    const response = await send(base + path, {
      method,
      headers: { ...credential, "content-type": "application/json" },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(timeoutMs),
    });
    return read(response);
  }

  async function read<Reply>(response: Response): Promise<Reply> {
    const isJson = response.headers.get("content-type")?.includes("json");
    const reply: unknown = await (isJson ? response.json() : response.text());
    if (response.ok) return reply as Reply;
    const { error } = reply as { error?: { code: string; message: string } };
    throw new TollwayApiError(
      response.status,
      error?.code ?? "unknown",
      error?.message ?? `The server answered ${response.status}.`,
    );
  }

  function get<Reply>(path: string, query: object = {}): Promise<Reply> {
    const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
      value === undefined ? [] : [[name, String(value)]],
    );
    return call("GET", `${path}?${new URLSearchParams(given).toString()}`);
  }

  function useSession(session: Api.Session): Api.Session {
    credential = { ...credential, "x-tollway-csrf": session.csrfToken };
    return session;
  }

  return {
    /** The browser keeps the cookie. After `create` or `get`, this client sends the CSRF token. */
    session: {
      create: (proof: { key: string } | { link: string }) =>
        call<Api.Session>("POST", "/session", proof).then(useSession),
      get: () => get<Api.Session>("/session").then(useSession),
      delete: () => call<unknown>("DELETE", "/session"),
      createLink: () => call<{ url: string; expiresAt: string }>("POST", "/session/links"),
    },
    tenants: {
      /** Creates a tenant, or changes the fields given. */
      set: (id: string, changes: Api.TenantChanges = {}) =>
        call<Api.Tenant>("PUT", at`/tenants/${id}`, changes),
      get: (id: string, query?: { user?: string }) => get<Api.Tenant>(at`/tenants/${id}`, query),
      /** `q` is part of an id, a name or a billingId. */
      list: (query?: Api.Paging & { q?: string }) => get<Api.Page<Api.TenantSummary>>("/tenants", query),
      nearLimits: (query?: { limit?: number }) => get<Api.Page<Api.NearLimit>>("/near-limits", query),
      models: (id: string, query?: { user?: string }) =>
        get<Api.Page<Api.ModelOffer>>(at`/tenants/${id}/models`, query),
      tools: (id: string, query?: Api.Paging & { user?: string; q?: string }) =>
        get<Api.Page<Api.ToolOffer>>(at`/tenants/${id}/tools`, query),
      /** A real call, which the tenant is charged for. */
      try: (id: string, trial: Api.Trial) => call<Api.TrialResult>("POST", at`/tenants/${id}/try`, trial),
      erase: (id: string) => call<unknown>("DELETE", at`/tenants/${id}`),
      eraseUser: (id: string, user: string) => call<unknown>("DELETE", at`/tenants/${id}/users/${user}`),
      restoreUser: (id: string, user: string) =>
        call<unknown>("POST", at`/tenants/${id}/users/${user}/restore`),
    },
    plans: {
      list: () => get<Api.Page<Api.Plan>>("/plans"),
    },
    health: {
      get: () => get<Api.Health>("/health"),
    },
    keys: {
      create: (tenant: string, settings: Api.KeySettings = {}) =>
        call<Api.Key & { secret: string }>("POST", at`/tenants/${tenant}/keys`, settings),
      list: (tenant: string, paging?: Api.Paging) =>
        get<Api.Page<Api.Key>>(at`/tenants/${tenant}/keys`, paging),
      createService: (settings: Api.KeySettings = {}) =>
        call<Api.Key & { secret: string }>("POST", "/keys", settings),
      listService: (paging?: Api.Paging) => get<Api.Page<Api.Key>>("/keys", paging),
      revoke: (id: string) => call<Api.Key>("DELETE", at`/keys/${id}`),
    },
    oauth: {
      /** `id` is the `request` that your login page was opened with. */
      get: (id: string) => get<Api.SignInRequest>(at`/oauth/requests/${id}`),
      accept: (id: string, login: Api.Login) =>
        call<{ redirectTo: string }>("POST", at`/oauth/requests/${id}/accept`, login),
      deny: (id: string) => call<{ redirectTo: string }>("POST", at`/oauth/requests/${id}/deny`),
    },
    connections: {
      list: (tenant: string, query?: Api.Paging & { user?: string }) =>
        get<Api.Page<Api.Connection>>(at`/tenants/${tenant}/connections`, query),
      revoke: (id: string) => call<Api.Connection>("DELETE", at`/connections/${id}`),
    },
    credits: {
      grant: (tenant: string, grant: Api.GrantRequest) =>
        call<Api.Grant>("POST", at`/tenants/${tenant}/credits`, grant),
      list: (tenant: string, paging?: Api.Paging) =>
        get<Api.Page<Api.Grant>>(at`/tenants/${tenant}/credits`, paging),
      void: (tenant: string, id: string) =>
        call<Api.Grant>("POST", at`/tenants/${tenant}/credits/${id}/void`),
    },
    providers: {
      set: (tenant: string, name: string, settings: Api.ProviderSettings) =>
        call<Api.Provider>("PUT", at`/tenants/${tenant}/providers/${name}`, settings),
      list: (tenant: string) => get<Api.Page<Api.Provider>>(at`/tenants/${tenant}/providers`),
      delete: (tenant: string, name: string) =>
        call<unknown>("DELETE", at`/tenants/${tenant}/providers/${name}`),
    },
    ledger: {
      list: (filters?: Api.LedgerFilters) => get<Api.LedgerPage>("/ledger", filters),
      csv: (filters?: Omit<Api.LedgerFilters, keyof Api.Paging>) =>
        get<string>("/ledger", { ...filters, format: "csv" }),
      get: (id: string) => get<Api.Entry>(at`/ledger/${id}`),
      refund: (id: string, refund: Api.RefundRequest) =>
        call<Api.Entry>("POST", at`/ledger/${id}/refund`, refund),
      verify: () =>
        get<{ ok: boolean; entries: number; holds: number; problems: string[] }>("/ledger/verify"),
    },
    usage: {
      report: <Group extends Api.Grouping = never>(
        query?: Api.Filters & { groupBy?: Group[]; sort?: "charge" },
      ) => get<Api.Page<Api.UsageRow<Group>>>("/usage", query),
      csv: (query?: Omit<Api.Filters, keyof Api.Paging> & { groupBy?: Api.Grouping[] }) =>
        get<string>("/usage", { ...query, format: "csv" }),
    },
    approvals: {
      list: (query?: Api.Paging & { status?: Api.Approval["status"]; tenant?: string; user?: string }) =>
        get<Api.Page<Api.Approval>>("/approvals", query),
      get: (id: string) => get<Api.Approval>(at`/approvals/${id}`),
      decide: (id: string, decision: { decision: "approve" | "deny"; reason?: string }) =>
        call<Api.Approval>("POST", at`/approvals/${id}`, decision),
    },
    runs: {
      start: (tenant: string, run: Api.RunRequest) => call<Api.Run>("POST", at`/tenants/${tenant}/runs`, run),
      list: (query?: Api.Paging & { status?: Api.Run["status"]; tenant?: string; user?: string }) =>
        get<Api.Page<Api.RunSummary>>("/runs", query),
      get: (tenant: string, id: string) => get<Api.Run>(at`/tenants/${tenant}/runs/${id}`),
      /** Ends with the run, or sooner if the server stops. Then call it again, with the last `id` as `after`. */
      async events(
        tenant: string,
        id: string,
        { after = 0, signal }: { after?: number; signal?: AbortSignal } = {},
      ) {
        const path = at`/tenants/${tenant}/runs/${id}/events`;
        const response = await send(`${base}${path}?after=${after}`, {
          method: "GET",
          headers: credential,
          signal,
        });
        if (!response.ok) await read(response);
        return numberedEvents<Api.RunEvent>(response);
      },
      /** In the Agent Trajectory Interchange Format. */
      trajectory: (tenant: string, id: string) =>
        get<Record<string, unknown>>(at`/tenants/${tenant}/runs/${id}/trajectory`),
      cancel: (tenant: string, id: string) => call<Api.Run>("POST", at`/tenants/${tenant}/runs/${id}/cancel`),
      answer: (tenant: string, id: string, answer: { id?: string; answer: string }) =>
        call<Api.Run>("POST", at`/tenants/${tenant}/runs/${id}/answer`, answer),
    },
    memories: {
      list: (tenant: string, query?: Api.Paging & { user?: string; q?: string }) =>
        get<Api.Page<Api.Memory>>(at`/tenants/${tenant}/memories`, query),
      get: (tenant: string, id: string) => get<Api.Memory>(at`/tenants/${tenant}/memories/${id}`),
      correct: (tenant: string, id: string, memory: { text: string; expiresAt?: string | null }) =>
        call<Api.Memory>("PUT", at`/tenants/${tenant}/memories/${id}`, memory),
      delete: (tenant: string, id: string) => call<unknown>("DELETE", at`/tenants/${tenant}/memories/${id}`),
    },
    deliveries: {
      list: (query?: Api.Paging & { status?: string; tenant?: string; order?: "asc" | "desc" }) =>
        get<Api.Page<Api.Delivery>>("/deliveries", query),
      retry: (id: string, options?: { force?: boolean }) =>
        call<Api.Delivery>("POST", at`/deliveries/${id}/retry`, options),
      dismiss: (id: string) => call<Api.Delivery>("POST", at`/deliveries/${id}/dismiss`),
    },
    topology: {
      get: (scope?: { plan?: string; tenant?: string }) => get<Topology>("/topology", scope),
      render: (query: { format: "text" | "mermaid"; plan?: string; tenant?: string }) =>
        get<string>("/topology", query),
    },
    audit: {
      list: (query?: Api.Paging & { tenant?: string }) => get<Api.Page<Api.Listed>>("/audit", query),
    },
  };
}

export type Client = ReturnType<typeof createClient>;
