import { sleep } from "../deadline.ts";
import { callApi, type Endpoint } from "../http.ts";
import type { Approval } from "../tools.ts";
import { objectOf } from "../values.ts";

const FIRST_POLL_MS = 100;
const LONGEST_POLL_MS = 2000;

/** Resolves when there is no more reason to wait. What was decided is learnt by repeating the call. */
export async function awaitApproval(
  endpoint: Endpoint,
  approval: Approval,
  signal: AbortSignal,
): Promise<void> {
  const path = `/approvals/${encodeURIComponent(approval.id)}`;
  const hasExpired = () => Date.parse(approval.expiresAt ?? "") <= Date.now();
  for (let pollMs = FIRST_POLL_MS; !hasExpired(); pollMs = Math.min(pollMs * 2, LONGEST_POLL_MS)) {
    // A person may take longer than a restart of the server does.
    const isPending = await callApi(endpoint, "GET", path, { signal }).then(
      ({ status }) => status === "pending",
      (error: unknown) => objectOf(error).retryable === true,
    );
    if (!isPending) return;
    await sleep(pollMs, signal);
  }
}
