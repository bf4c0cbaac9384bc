import { queryOptions } from "@tanstack/react-query";
import { api } from "./client.ts";

export const modelsQuery = (tenant: string, user?: string) =>
  queryOptions({
    queryKey: ["models", tenant, user],
    queryFn: async () => (await api.tenants.models(tenant, { user })).data,
  });
