// `limits.spend` is a pass's total budget. The loop never counts money in order to stop: the ledger refuses.
import { callApi, type Endpoint } from "./http.ts";
import { type Duration, toMs } from "./limits.ts";
import { toAmount, toNanos } from "./money.ts";
import { listOf, messageOf, objectOf } from "./values.ts";

export interface PassOptions extends Endpoint {
  /** The most that the pass, and all passes made from it, can be charged. In US dollars. */
  spend?: string | number;
  /** The models and tools that it may use. Names may have `*`. Left out: all that `key` may. */
  allow?: { models?: string[]; tools?: string[] };
  /** 24 hours by default, which is the longest. */
  expiresIn?: Duration;
  signal?: AbortSignal;
}

function nanosOf(spend: string | number): bigint {
  const nanos = toNanos(spend);
  if (nanos === undefined) throw new RangeError('spend must be an amount of US dollars, such as "0.50".');
  return nanos;
}

/** Resolves to the token of a new pass made from `key`. */
export async function createPass(options: PassOptions): Promise<string> {
  const { spend, allow, expiresIn = "24h", signal } = options;
  const body = {
    models: allow?.models,
    tools: allow?.tools,
    budgets: spend === undefined ? undefined : [{ limit: toAmount(nanosOf(spend)), period: "total" }],
    expiresIn: `${toMs("expiresIn", expiresIn)}ms`,
  };
  const notTollway = "A pass, and so a limit on spend, needs Tollway. For another server, use runLoop.";
  const { token } = await callApi(options, "POST", "/passes", { body, signal }).catch((cause: unknown) => {
    const hint = [404, 405].includes(Number(objectOf(cause).status)) ? ` ${notTollway}` : "";
    throw new Error(`Could not make a pass. ${messageOf(cause)}${hint}`, { cause });
  });
  if (typeof token !== "string") throw new Error(notTollway);
  return token;
}

/** A pass that was made earlier keeps its own budget, so a limit that it does not keep must not be promised. */
export async function refuseUnlessBounded(endpoint: Endpoint, spend: string | number): Promise<void> {
  const most = nanosOf(spend);
  const budgets = listOf((await callApi(endpoint, "GET", "/me")).budgets).map(objectOf);
  const keepsIt = ({ period, enforce, limit }: Record<string, unknown>) =>
    period === "total" && enforce === true && (toNanos(limit) ?? most + 1n) <= most;
  if (budgets.some(keepsIt)) return;
  throw new Error(
    `The pass has no total budget of $${toAmount(most)} or less, so it cannot keep limits.spend.`,
  );
}
