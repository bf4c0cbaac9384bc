import { type Authority, type Caller, getLiveTenant } from "@tollway/accounts";
import { integer, name, pageLimit, type Route, route, text } from "@tollway/base";
import { z } from "zod";
import { type MemoryTool, permitMemory } from "../access.ts";
import { noteBody, MAX_QUERY_LENGTH, type Memories, type Owner } from "./memories.ts";

type Note = z.output<typeof noteBody>;

const listQuery = z.strictObject({
  q: text(MAX_QUERY_LENGTH).optional(),
  after: integer(0, Number.MAX_SAFE_INTEGER).optional(),
  limit: pageLimit,
});

function routesOfOneMemory<Params, Who>(
  memories: Memories,
  path: string,
  params: z.ZodType<Params>,
  locate: (request: { params: Params; caller: Who }, tool: MemoryTool) => Promise<[Owner, string]>,
): Route<Who>[] {
  return [
    route<Params, unknown, unknown, Who>({
      method: "get",
      path,
      params,
      handle: async (request) => memories.get(...(await locate(request, "search_memory"))),
    }),
    route<Params, unknown, Note, Who>({
      method: "put",
      path,
      params,
      body: noteBody,
      handle: async (request) => memories.correct(...(await locate(request, "correct_memory")), request.body),
    }),
    route<Params, unknown, unknown, Who>({
      method: "delete",
      path,
      params,
      handle: async (request) => memories.remove(...(await locate(request, "forget"))),
    }),
  ];
}

async function permitted({ accounts }: Memories, caller: Caller, tool: MemoryTool): Promise<Authority> {
  // The body may have been slow to arrive.
  const holder = accounts.authorityOf(await caller.refresh());
  permitMemory(tool, holder);
  return holder;
}

export const memoryCallerRoutes = (memories: Memories): Route<Caller>[] => [
  route({
    method: "post",
    path: "/memories",
    status: 201,
    body: noteBody,
    handle: async ({ body, caller }: { body: Note; caller: Caller }) =>
      memories.add(await permitted(memories, caller, "remember"), body),
  }),
  route({
    method: "get",
    path: "/memories",
    query: listQuery,
    handle: async ({ query, caller }: { query: z.output<typeof listQuery>; caller: Caller }) =>
      memories.list(await permitted(memories, caller, "search_memory"), query),
  }),
  ...routesOfOneMemory<{ id: string }, Caller>(
    memories,
    "/memories/:id",
    z.strictObject({ id: name }),
    async ({ params, caller }, tool) => [await permitted(memories, caller, tool), params.id],
  ),
];

export const memoryAdminRoutes = (memories: Memories): Route[] => [
  route({
    method: "get",
    path: "/tenants/:id/memories",
    params: z.strictObject({ id: name }),
    query: listQuery.extend({ user: name.optional() }),
    async handle({ params, query }) {
      await getLiveTenant(memories.accounts.database, params.id);
      return memories.list({ tenant: params.id, user: query.user }, query);
    },
  }),
  ...routesOfOneMemory(
    memories,
    "/tenants/:id/memories/:memory",
    z.strictObject({ id: name, memory: name }),
    async ({ params }) => [{ tenant: params.id }, params.memory],
  ),
];
