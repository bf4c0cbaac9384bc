import { describe, expect, test } from "vitest";
import { listed, text, upstreamOf } from "../../../test/support/upstream.ts";
import { ERAS, front } from "./upstream-support.ts";

/** Each tenant has one resource of its own under `scheme`. */
async function library(era, scheme = "doc") {
  const upstream = await upstreamOf(era, {
    "tools/list": () => ({ tools: [listed("chat")] }),
    async "tools/call"(_, { log }) {
      for (const level of ["debug", "info", "error"]) await log(level, level);
      return text("Said.");
    },
    "resources/list": ({ cursor }, { headers }) =>
      cursor
        ? { resources: [{ uri: `${scheme}://${headers["x-org"]}`, name: "own" }] }
        : { resources: [{ uri: `${scheme}://all`, name: "all" }], nextCursor: "2" },
    "resources/templates/list": () => ({
      resourceTemplates: [{ uriTemplate: `${scheme}://row/{id}`, name: "row" }],
    }),
    "resources/read"({ uri }, { headers }) {
      if (!uri.startsWith(scheme)) throw Object.assign(new Error("Not here"), { code: -32002 });
      const contents = [{ uri, text: `${scheme} for ${headers["x-org"]}` }];
      return { contents, ttlMs: 60_000, cacheScope: "public" };
    },
    "prompts/list": () => ({ prompts: [{ name: "greet" }, { name: scheme }] }),
    "prompts/get": ({ name, arguments: args }) => ({
      messages: [{ role: "user", content: { type: "text", text: `${scheme} ${name} ${args?.who}` } }],
    }),
    "completion/complete": ({ ref }) => ({ completion: { values: [`${scheme} ${ref.name ?? ref.uri}`] } }),
  });
  return { ...upstream, source: { name: scheme, mcp: upstream.url, headers: { "X-Org": "{tenant}" } } };
}

const read = async (client, uri) => (await client.readResource({ uri })).contents[0].text;
const urisOf = async (client) => (await client.listResources()).resources.map(({ uri }) => uri);
const promptsOf = async (client) => (await client.listPrompts()).prompts.map(({ name }) => name);

describe.each(ERAS)("from a %s server", (era) => {
  test("resources are each tenant's own, entered in the ledger, and hidden like a tool", async () => {
    const { connect, entries, denied } = await front((await library(era)).source);
    const [acme, globex] = [await connect("modern"), await connect("legacy", "globex")];
    expect(await urisOf(acme)).toEqual(["doc://all", "doc://acme"]);
    expect(await urisOf(globex)).toEqual(["doc://all", "doc://globex"]);
    expect(await acme.readResource({ uri: "doc://all" })).toMatchObject({ cacheScope: "private", ttlMs: 0 });
    expect(await read(globex, "doc://all")).toBe("doc for globex");
    await expect(read(acme, "other://x")).rejects.toMatchObject({ code: -32602, data: { uri: "other://x" } });
    expect(entries.slice(3)).toEqual(["globex doc.resources ok", "acme doc.resources error"]);

    denied.push("globex doc.resources");
    await expect(read(globex, "doc://all")).rejects.toThrow("Method not found");
    const argument = { name: "id", value: "" };
    const completing = globex.complete({ ref: { type: "ref/resource", uri: "doc://row/{id}" }, argument });
    await expect(completing).rejects.toThrow("Resource not found");
    expect(await promptsOf(globex)).toEqual(["greet", "doc"]);
  });

  test("updates reach only the clients that subscribed, until they unsubscribe", async () => {
    const upstream = await library(era);
    const { connect, denied } = await front(upstream.source);
    denied.push("globex doc.prompts");
    const [modern, legacy, twin] = [
      await connect("modern"),
      await connect("legacy"),
      await connect("legacy"),
    ];
    const other = await connect("modern", "globex");
    await other.listen({ promptsListChanged: true, resourcesListChanged: true });
    await modern.listen({ resourceSubscriptions: ["doc://acme"], promptsListChanged: true });
    for (const client of [legacy, twin]) await client.subscribeResource({ uri: "doc://acme" });
    const expectHeard = (client, send, notice) => expect.poll(() => (send(), client.heard)).toContain(notice);
    const expectUpdated = (client) =>
      expectHeard(client, () => upstream.update("doc://acme"), "resources/updated doc://acme");
    for (const client of [modern, legacy, twin]) await expectUpdated(client);

    const upstreamStreams = () => upstream.sessions?.size ?? upstream.bus.listenerCount;
    expect(upstreamStreams()).toBe(4);
    await legacy.unsubscribeResource({ uri: "doc://acme" });
    await expect.poll(upstreamStreams).toBe(3);
    twin.heard.length = 0;
    await expectUpdated(twin);

    await expectHeard(modern, () => upstream.announce("prompts"), "prompts/list_changed");
    await expectHeard(other, () => upstream.announce("resources"), "resources/list_changed");
    expect(new Set(other.heard)).toEqual(new Set(["resources/list_changed"]));
    await Promise.all([modern.close(), twin.close()]);
    await expect.poll(upstreamStreams).toBe(1);
  });

  test("a client of the old era gets the log level that it set", async () => {
    const { connect } = await front((await library(era)).source);
    const [quiet, chatty, modern] = [
      await connect("legacy"),
      await connect("legacy"),
      await connect("modern"),
    ];
    await quiet.setLoggingLevel("error");
    await chatty.setLoggingLevel("debug");
    for (const client of [quiet, chatty, modern]) await client.call("chat");
    expect([quiet, chatty, modern].map(({ heard }) => heard.length)).toEqual([1, 3, 0]);
  });
});

test("among several sources, a request finds the one that has it, and a dead one costs only its own", async () => {
  const [doc, wiki, mail] = await Promise.all(["doc", "wiki", "mail"].map((name) => library("modern", name)));
  const { connect, logs } = await front(doc.source, wiki.source, { ...mail.source, prefix: "mail_" });
  const client = await connect();
  const get = async (name) =>
    (await client.getPrompt({ name, arguments: { who: "Ann" } })).messages[0].content.text;
  expect(await promptsOf(client)).toEqual(["greet", "doc", "wiki", "mail_greet", "mail_mail"]);
  expect(logs).toEqual([expect.stringMatching(/"wiki": the prompt "greet" is already taken .* `prefix`/)]);
  expect([await get("wiki"), await get("mail_greet")]).toEqual(["wiki wiki Ann", "mail greet Ann"]);
  await expect(get("absent")).rejects.toThrow("Unknown prompt: absent");
  const ref = { type: "ref/prompt", name: "mail_greet" };
  const { completion } = await client.complete({ ref, argument: { name: "who", value: "" } });
  expect(completion.values).toEqual(["mail greet"]);

  await doc.stop();
  expect(await urisOf(client)).toEqual(["wiki://all", "wiki://acme", "mail://all", "mail://acme"]);
  for (const uri of ["mail://acme", "mail://row/7", "mail://unlisted"]) {
    expect(await read(client, uri)).toBe("mail for acme");
  }
});

test("a source that include narrows serves resources and prompts only when told to", async () => {
  const { source } = await library("modern");
  const { connect, catalog } = await front({ ...source, include: ["chat"], prompts: true });
  expect(catalog.warnings).toEqual([
    expect.stringMatching(/its resources are not served.*`resources: true`/),
  ]);
  const client = await connect("legacy");
  expect(await promptsOf(client)).toEqual(["greet", "doc"]);
  await expect(read(client, "doc://all")).rejects.toThrow("Method not found");
});

test("a tenant's streams are bounded, and draining ends them all", async () => {
  const { endpoint, url, connect } = await front((await library("modern")).source);
  const open = (tenant) => endpoint.fetch(new Request(url), { tenant });
  const streams = await Promise.all(Array.from({ length: 256 }, () => open("acme")));
  const refused = await open("acme");
  expect([refused.status, await refused.text()]).toEqual([405, expect.stringContaining("256 streams")]);
  const late = await connect("legacy", "acme");
  expect(await late.subscribeResource({ uri: "doc://all" })).toEqual({});
  const other = await connect("modern", "globex");
  const resourceSubscriptions = Array.from({ length: 101 }, (_, at) => `doc://row/${at}`);
  await expect(other.listen({ resourceSubscriptions })).rejects.toThrow("at most 100 resources");
  const { closed } = await other.listen({ toolsListChanged: true });
  await streams.pop().body.cancel();
  expect((await open("acme")).status).toBe(200);

  endpoint.drain();
  await Promise.all([closed, ...streams.map((stream) => stream.text())]);
  await expect(other.listen({ toolsListChanged: true })).rejects.toThrow("The server is stopping");
});
