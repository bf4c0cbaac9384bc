// The parties to a sign-in: a browser, an agent that speaks OAuth by hand, and the official SDKs' clients.
import { hash, randomUUID } from "node:crypto";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as LegacyClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as LegacyTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished } from "vitest";
import { request } from "./tollway.ts";

// Nothing is ever sent to these two: a browser stops at the redirect.
export const LOGIN_URL = "https://product.invalid/connect-agent?from=tollway";
export const CALLBACK = "https://agent.invalid/callback";

/** Keeps cookies by their paths. `reach` maps a URL to the loopback address that serves it, as a proxy would. */
export function newBrowser(reach = (url) => url) {
  const cookies = new Map();

  async function open(url, { headers, ...init } = {}) {
    const sent = [...cookies.values()].filter(({ path }) => new URL(url).pathname.startsWith(path));
    const response = await fetch(reach(url), {
      ...init,
      redirect: "manual",
      headers: { accept: "text/html", cookie: sent.map(({ pair }) => pair).join("; "), ...headers },
    });
    const setCookies = response.headers.getSetCookie();
    for (const line of setCookies) {
      const [pair] = line.split(";");
      const path = /path=([^;]+)/i.exec(line)[1];
      cookies.set(pair.split("=")[0] + path, { pair, path });
    }
    const { status } = response;
    return {
      url,
      status,
      setCookies,
      headers: Object.fromEntries(response.headers),
      text: await response.text(),
    };
  }

  /** Resolves with the last page, or with `{ url }` at a redirect that leaves the servers of the test. */
  async function follow(url, init) {
    const page = await open(url, init);
    const next = page.headers.location;
    if (!next) return page;
    return next.includes("/callback") || !reach(next).startsWith("http://127.0.0.1:")
      ? { ...page, url: next }
      : follow(next);
  }

  /** Sends a page's form as it stands, with these fields changed. */
  function submit(page, changes = {}, headers = {}) {
    const inputs = page.text.matchAll(/type="(?:hidden"|radio"(?=[^>]*checked)) name="(\w+)" value="(\w+)"/g);
    const fields = Object.fromEntries([...inputs].map(([, name, value]) => [name, value]));
    const action = /action="([^"]+)"/.exec(page.text)?.[1] ?? page.url;
    const body = new URLSearchParams({ ...fields, ...changes });
    return follow(action, {
      method: "POST",
      body,
      headers: { origin: new URL(page.url).origin, ...headers },
    });
  }

  return { open, follow, submit };
}

export const paramsOf = (url) => Object.fromEntries(new URL(url).searchParams);

/** Does the product's part and the person's, from the authorization URL to the client's callback. */
export async function approveAt(server, start, login, choices = {}, browser = newBrowser()) {
  const { request: id } = paramsOf((await browser.follow(start)).url);
  const { redirectTo } = await server.adminOk("POST", `/oauth/requests/${id}/accept`, login);
  return (await browser.submit(await browser.follow(redirectTo), { decision: "allow", ...choices })).url;
}

export const register = (server, metadata, headers) =>
  request(`${server.url}/oauth/register`, {
    headers,
    body: {
      client_name: "Agent",
      redirect_uris: [CALLBACK],
      token_endpoint_auth_method: "none",
      ...metadata,
    },
  });

/** A client that has registered with this metadata, unless that has its `client_id` already. */
export async function agentAt(server, metadata = {}) {
  const registered = metadata.client_id ? { status: 201, json: metadata } : await register(server, metadata);
  expect(registered.status, registered.text).toBe(201);
  const { client_id, client_secret } = registered.json;
  const verifier = randomUUID() + randomUUID();
  const given = (fields) =>
    new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));

  const startUrl = (params = {}) =>
    `${server.url}/oauth/authorize?${given({
      client_id,
      response_type: "code",
      redirect_uri: CALLBACK,
      state: "st&te",
      code_challenge: hash("sha256", verifier, "base64url"),
      code_challenge_method: "S256",
      ...params,
    }).toString()}`;

  const post = (path, fields, node = server) =>
    request(node.url + path, {
      headers: { "content-type": "application/x-www-form-urlencoded" },
      body: given({ client_id, client_secret, ...fields }).toString(),
    });

  const exchange = (callback, fields = {}) =>
    post("/oauth/token", {
      grant_type: "authorization_code",
      code: paramsOf(callback).code,
      code_verifier: verifier,
      redirect_uri: callback.split("?")[0],
      ...fields,
    });

  return {
    ...registered.json,
    startUrl,
    post,
    exchange,
    refresh: ({ refresh_token }, fields = {}, node = server) =>
      post("/oauth/token", { grant_type: "refresh_token", refresh_token, ...fields }, node),

    /** Goes as far as the product's login page. */
    async begin(params, browser = newBrowser()) {
      const page = await browser.follow(startUrl(params));
      return { browser, page, id: paramsOf(page.url).request };
    },

    /** Resolves with the tokens. */
    async signIn(login, { params, choices, fields } = {}) {
      const reply = await exchange(await approveAt(server, startUrl(params), login, choices), fields);
      expect(reply.status, reply.text).toBe(200);
      return reply.json;
    },
  };
}

/** An official client that is given only the URL. `visit` takes the authorization URL to the callback's. */
export async function signInWithSdk(era, url, visit, settings = {}) {
  const kept = {};
  const authProvider = {
    ...settings,
    redirectUrl: CALLBACK,
    clientMetadata: { client_name: era, redirect_uris: [CALLBACK], token_endpoint_auth_method: "none" },
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    redirectToAuthorization: (start) => void (kept.start = start.href),
  };
  const isLegacy = era === "legacy";
  const info = { name: "test", version: "1" };
  const newClient = () =>
    isLegacy ? new LegacyClient(info) : new Client(info, { versionNegotiation: { mode: "auto" } });
  const newTransport = () =>
    new (isLegacy ? LegacyTransport : StreamableHTTPClientTransport)(new URL(url), { authProvider });

  const first = newTransport();
  await expect(newClient().connect(first)).rejects.toThrow(/unauthorized/i);
  const callback = new URL(await visit(kept.start)).searchParams;
  await first.finishAuth(isLegacy ? callback.get("code") : callback);
  const client = newClient();
  onTestFinished(() => client.close());
  await client.connect(newTransport());
  return { client, kept };
}
