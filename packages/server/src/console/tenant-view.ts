// What a tenant sees, and a call made as that tenant.
import { type Admin, callerAs, withAudit } from "@tollway/accounts";
import { name, pageLimit, type Route, route, text, toPage } from "@tollway/base";
import { z } from "zod";
import type { Rooms } from "../rooms.ts";

const params = z.strictObject({ id: name });
const whose = z.strictObject({ user: name.optional() });

const trial = whose
  .extend({
    model: name.optional(),
    prompt: text(100_000).optional(),
    tool: name.optional(),
    arguments: z.record(z.string(), z.unknown()).optional(),
  })
  .refine(
    ({ model, prompt, tool, arguments: args }) => (tool ? !model && !prompt : model && prompt && !args),
    "needs either model and prompt, or tool and its arguments",
  );

export function tenantViewRoutes(rooms: Rooms): Route<Admin>[] {
  const { accounts, database, gateway } = rooms;
  const viewer = (tenant: string, user: string | undefined) =>
    callerAs(accounts, tenant, user ?? null, "admin");

  const tryCall = route<{ id: string }, unknown, z.output<typeof trial>, Admin>({
    method: "post",
    path: "/tenants/:id/try",
    params,
    body: trial,
    async handle({
      params,
      body: { user = null, model = "", prompt = "", tool, arguments: args = {} },
      caller: admin,
    }) {
      // The same each time, since an approval covers only the credential that asked for it.
      const caller = await callerAs(accounts, params.id, user, `admin_${admin}`);
      const { tryModel, tryTool } = await import("./trials.ts");
      return tool ? tryTool(rooms, caller, tool, args) : tryModel(rooms, caller, model, prompt);
    },
  });

  return [
    route({
      method: "get",
      path: "/tenants/:id/models",
      params,
      query: whose,
      handle: async ({ params, query }) => ({
        data: await gateway.offersFor(await viewer(params.id, query.user)),
        next: null,
      }),
    }),
    route({
      method: "get",
      path: "/tenants/:id/tools",
      params,
      query: whose.extend({ q: text(200).default(""), after: name.optional(), limit: pageLimit }),
      async handle({ params, query: { user, q, after = "", limit } }) {
        const caller = await viewer(params.id, user);
        const sought = q.trim().toLowerCase();
        const found = (await rooms.catalog())
          .toolsFor(caller)
          .filter(
            (tool) => tool.name > after && `${tool.name}\n${tool.description}`.toLowerCase().includes(sought),
          )
          .sort((a, b) => (a.name < b.name ? -1 : 1));
        return toPage(
          found,
          limit,
          (tool) => tool.name,
          ({ name, description, source, location, effect, approval, charge, listing: { inputSchema } }) => ({
            name,
            description,
            source,
            location,
            effect,
            approval,
            charge,
            inputSchema,
          }),
        );
      },
    }),
    withAudit(database, tryCall),
  ];
}
