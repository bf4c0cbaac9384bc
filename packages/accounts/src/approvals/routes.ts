// How people see and decide approvals: an admin all of them, an approver its tenant's, any other caller its own.
import {
  integer,
  name,
  pageLimit,
  quote,
  type Route,
  route,
  text,
  TollwayError,
  toPage,
} from "@tollway/base";
import type { Reader, Value } from "@tollway/store";
import { z } from "zod";
import type { Caller } from "../caller.ts";
import type { Approvals } from "./approvals.ts";
import { type Approval, type ApprovalRow, STATUSES } from "./rows.ts";

type Condition = [sql: string, ...params: Value[]];

const params = z.strictObject({ id: name });
const decisionBody = z.strictObject({ decision: z.enum(["approve", "deny"]), reason: text(1000).optional() });
const listQuery = z.strictObject({
  status: z.enum(STATUSES).optional(),
  user: name.optional(),
  after: integer(0, Number.MAX_SAFE_INTEGER).default(0),
  limit: pageLimit,
});

/** A page ends early past this much of arguments. */
const MAX_PAGE_LENGTH = 8 * 2 ** 20;

function inStatus(status: (typeof STATUSES)[number]): Condition {
  if (status === "expired") return ["status IN ('pending', 'approved') AND expires_at <= ?", Date.now()];
  if (status === "denied" || status === "used") return ["status = ?", status];
  return ["status = ? AND expires_at > ?", status, Date.now()];
}

function select<Row = ApprovalRow>(reader: Reader, columns: string, conditions: Condition[], limit: number) {
  const where = conditions.map(([sql]) => ` AND ${sql}`).join("");
  return reader.all<Row>(
    `SELECT ${columns} FROM tollway_approvals WHERE kind = 'review'${where} ORDER BY seq LIMIT ?`,
    [...conditions.flatMap(([, ...values]) => values), limit],
  );
}

async function list(approvals: Approvals, scope: Condition[], query: z.output<typeof listQuery>) {
  const { status, user, after } = query;
  const conditions: Condition[] = [...scope, ["seq > ?", after]];
  if (status) conditions.push(inStatus(status));
  if (user !== undefined) conditions.push(["user_id = ?", user]);
  const { database, show } = approvals;
  const sizes = await select<{ size: bigint }>(
    database,
    "length(arguments) AS size",
    conditions,
    query.limit,
  );
  let total = 0;
  const tooLongAt = sizes.findIndex(({ size }) => (total += Number(size)) > MAX_PAGE_LENGTH);
  const limit = tooLongAt < 0 ? query.limit : tooLongAt;
  return toPage(await select(database, "*", conditions, limit + 1), limit, ({ seq }) => String(seq), show);
}

async function get(reader: Reader, scope: Condition[], id: string): Promise<ApprovalRow> {
  const [row] = await select(reader, "*", [...scope, ["id = ?", id]], 1);
  if (!row) throw new TollwayError("not_found", `There is no approval ${quote(id)}.`);
  return row;
}

/** The same decision again changes nothing. */
async function decide(
  approvals: Approvals,
  id: string,
  { decision, reason }: z.output<typeof decisionBody>,
  decidedBy: string,
): Promise<Approval> {
  const wanted = decision === "approve" ? "approved" : "denied";
  const approval = await approvals.database.transaction(async (transaction) => {
    await approvals.decide(transaction, id, wanted, { decidedBy, reason });
    return approvals.show(await get(transaction, [], id));
  });
  const { status } = approval;
  if (status === wanted || (status === "used" && wanted === "approved")) return approval;
  const state = status === "expired" ? "has expired" : `was already ${status}`;
  throw new TollwayError("conflict", `The approval ${quote(id)} ${state}.`);
}

export const approvalAdminRoutes = (approvals: Approvals): Route[] => [
  route({
    method: "get",
    path: "/approvals",
    query: listQuery.extend({ tenant: name.optional() }),
    handle: ({ query }) => list(approvals, query.tenant ? [["tenant = ?", query.tenant]] : [], query),
  }),
  route({
    method: "get",
    path: "/approvals/:id",
    params,
    handle: async ({ params }) => approvals.show(await get(approvals.database, [], params.id)),
  }),
  route({
    method: "post",
    path: "/approvals/:id",
    params,
    body: decisionBody,
    handle: ({ params, body }) => decide(approvals, params.id, body, "admin"),
  }),
];

function scopeOf({ tenant, user, credential, approver }: Caller): Condition[] {
  const ofTenant: Condition = ["tenant = ?", tenant];
  if (approver) return [ofTenant];
  return [
    ofTenant,
    ["credential = ?", credential],
    user === null ? ["user_id IS NULL"] : ["user_id = ?", user],
  ];
}

type Asked<Parts> = Parts & { caller: Caller };

export const approvalCallerRoutes = (approvals: Approvals): Route<Caller>[] => [
  route({
    method: "get",
    path: "/approvals",
    query: listQuery,
    handle: ({ query, caller }: Asked<{ query: z.output<typeof listQuery> }>) =>
      list(approvals, scopeOf(caller), query),
  }),
  route({
    method: "get",
    path: "/approvals/:id",
    params,
    handle: async ({ params, caller }: Asked<{ params: { id: string } }>) =>
      approvals.show(await get(approvals.database, scopeOf(caller), params.id)),
  }),
  route({
    method: "post",
    path: "/approvals/:id",
    params,
    body: decisionBody,
    async handle(request: Asked<{ params: { id: string }; body: z.output<typeof decisionBody> }>) {
      // The body may have been slow to arrive.
      const caller = await request.caller.refresh();
      const row = await get(approvals.database, scopeOf(caller), request.params.id);
      if (!caller.approver) {
        throw new TollwayError("not_allowed", "Only a key made with approver can decide an approval.");
      }
      if ([row.credential, ...(JSON.parse(row.makers) as string[])].includes(caller.credential)) {
        const message = "A call cannot be reviewed by its own credential, nor by one that it was made from.";
        throw new TollwayError("not_allowed", message);
      }
      return decide(approvals, row.id, request.body, caller.credential);
    },
  }),
];
