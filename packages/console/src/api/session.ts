import { queryOptions, useQuery } from "@tanstack/react-query";
import { cache, nullIf, SESSION } from "./cache.ts";
import { api } from "./client.ts";

export const sessionQuery = queryOptions({
  queryKey: SESSION,
  queryFn: () => api.session.get().catch(nullIf(401)),
  staleTime: Infinity,
  // Another tab may have signed in again, which changes the CSRF token.
  refetchOnWindowFocus: "always",
});

export async function signIn(proof: { key: string } | { link: string }): Promise<void> {
  const session = await api.session.create(proof);
  await cache.cancelQueries({ queryKey: SESSION });
  cache.setQueryData(SESSION, session);
}

export async function signOut(): Promise<void> {
  await api.session.delete().catch(nullIf(401));
  // A fresh page keeps nothing of what the session read.
  location.reload();
}

export const useIsAdmin = () => useQuery(sessionQuery).data?.role === "admin";
