import type { RequestHandler } from "express";

const APPROVAL_ID = /^apr_[\da-z]{1,64}$/;

/** Where an approval's link leads when the config has no `approvalUrl`. Anyone may open it, so it reads no record. */
export const approvalPage: RequestHandler<{ id: string }> = ({ params: { id } }, response, next) => {
  if (!APPROVAL_ID.test(id)) return next();
  response.type("text").send(`An agent is waiting for a person to approve a tool call.

The operator of this service can read it, and decide:

  tollway approvals show ${id}
  tollway approvals approve ${id}
  tollway approvals deny ${id}

So can a key made with approver, at /v1/approvals/${id}. Afterwards, ask the agent to try again.
`);
};
