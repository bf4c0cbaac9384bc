import { once } from "node:events";
import { request as httpRequest } from "node:http";
import OpenAI from "openai";
import { sharedByTests } from "./lifetime.ts";
import { configFor, startProvider } from "./provider.ts";
import { chatBody, serve } from "./tollway.ts";

/** A server in front of a mock provider, with the tenant `acme` and its key. */
export async function startGateway({ answer, tenant, ...config } = {}) {
  const provider = await startProvider(answer);
  const tollway = await serve(configFor(provider, config));
  return asTenant(provider, tollway, "acme", tenant);
}

/** One server for the file. Returns a `startGateway` that gives each test a new tenant, and no earlier call or entry. */
export function sharedGateway(config) {
  const shared = sharedByTests(async () => {
    const provider = await startProvider();
    return { provider, tollway: await serve(configFor(provider, config)) };
  });
  return async ({ answer = (call) => call.reply(), tenant } = {}) => {
    const { provider } = shared();
    const tollway = await shared().tollway.fromNow();
    Object.assign(provider, { answer, calls: [] });
    return asTenant(provider, tollway, tollway.newTenant(), tenant);
  };
}

async function asTenant(provider, tollway, tenant, fields) {
  const key = await tollway.signUp(tenant, fields);
  const openai = new OpenAI({ baseURL: `${tollway.url}/v1`, apiKey: key, maxRetries: 0 });

  /** Starts a call that the test can read at its own pace, or walk away from. */
  function begin(fields) {
    const headers = { authorization: `Bearer ${key}` };
    const outgoing = httpRequest(`${tollway.url}/v1/chat/completions`, {
      method: "POST",
      headers,
      agent: false,
    });
    const response = once(outgoing.end(JSON.stringify(chatBody(fields))), "response").then(
      ([incoming]) => incoming,
    );
    response.catch(() => {});
    return { response, leave: () => outgoing.on("error", () => {}).destroy() };
  }

  return {
    provider,
    tollway,
    tenant,
    key,
    openai,
    begin,
    chat: (fields, init) => tollway.chat(key, fields, init),
  };
}

/** Resolves once the stream has carried `text`, and leaves it open. */
export function readUntil(incoming, text) {
  let received = "";
  return new Promise((resolve) => {
    incoming
      .on("error", () => {})
      .on("data", (chunk) => (received += chunk).includes(text) && resolve(received));
  });
}

export const totalBudget = (limit) => ({ budgets: [{ limit, period: "total" }] });
