// These read the address as it is. The router's own hooks decode it once too often for ids that hold a %.
import { navigate, usePathname, useSearch } from "wouter/use-browser-location";

export const BASE = "/console";

type Query = Record<string, string | null | undefined>;

export function queryString(query: Query = {}): string {
  const given = Object.entries(query).filter((pair): pair is [string, string] => Boolean(pair[1]));
  return given.length > 0 ? `?${new URLSearchParams(given).toString()}` : "";
}

/** The parts of the path after the page's name. */
export const useSegments = () => usePathname().slice(BASE.length).split("/").slice(2).map(decodeURIComponent);

/** State that lives in the query string, so that a view can be shared and reloaded. */
export function useFilters<Name extends string>(names: readonly Name[]) {
  const query = new URLSearchParams(useSearch());
  const given = names.flatMap((name) => (query.get(name) ? [[name, query.get(name)]] : []));
  const filters = Object.fromEntries(given) as Partial<Record<Name, string>>;

  function change(changes: Partial<Record<Name, string | undefined>>) {
    const current = Object.fromEntries(new URLSearchParams(location.search));
    navigate(location.pathname + queryString({ ...current, ...changes }), { replace: true });
  }
  return [filters, change] as const;
}

const segment = encodeURIComponent;

export const to = {
  tenant: (id: string, tab?: string) => `/tenants/${segment(id)}${tab ? `/${tab}` : ""}`,
  ledger: (filters?: Query) => `/ledger${queryString(filters)}`,
  entry: (id: string) => `/ledger/${segment(id)}`,
  approval: (id: string) => `/approvals/${segment(id)}`,
  runs: (filters?: Query) => `/runs${queryString(filters)}`,
  run: (tenant: string, id: string) => `/runs/${segment(tenant)}/${segment(id)}`,
  catalog: (tenant: string) => `/catalog${queryString({ tenant })}`,
};
