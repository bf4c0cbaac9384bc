import { queryOptions } from "@tanstack/react-query";
import { api } from "./client.ts";

/** Follows an approval for as long as it can still change. */
export const approvalQuery = (id: string) =>
  queryOptions({
    queryKey: ["approval", id],
    queryFn: () => api.approvals.get(id),
    refetchInterval: ({ state }) => ["pending", "approved"].includes(state.data?.status ?? "") && 3000,
  });
