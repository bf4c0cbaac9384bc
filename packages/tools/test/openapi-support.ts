import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { connectMcp } from "../../../test/support/mcp.ts";
import { listen } from "../../../test/support/network.ts";
import { createCatalog, createMcpEndpoint, openApiSource } from "../src/index.ts";

export const [string, integer, long] = [
  { type: "string" },
  { type: "integer" },
  { type: "integer", format: "int64" },
];
export const file = { type: "string", format: "binary" };
export const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
export const array = (items) => ({ type: "array", items });
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const parameter = (location, name, schema = string, rest = {}) => ({
  in: location,
  name,
  schema,
  ...rest,
});
export const body = (schema, type = "application/json", rest = {}) => ({
  requestBody: { content: { [type]: { schema, ...rest } } },
});

/** From `{ "GET /path name": operation }`. */
export function documentOf(operations, schemas = {}, top = { openapi: "3.0.3" }) {
  const paths = {};
  for (const [key, operation] of Object.entries(operations)) {
    const [method, path, operationId] = key.split(" ");
    paths[path] = { ...paths[path], [method.toLowerCase()]: { operationId, ...operation } };
  }
  return { ...top, paths, components: { schemas } };
}

/** An API that records each request. `answer` may return `[status, headers, body]`. */
export async function startApi(answer = () => {}) {
  const requests = [];
  async function handle(incoming, response) {
    const { method, url, headers } = incoming;
    const bytes = await buffer(incoming);
    const request = { method, url, headers, bytes, text: bytes.toString() };
    requests.push(request);
    const [status, replyHeaders, content] = answer(request, response) ?? [204];
    if (status) response.writeHead(status, replyHeaders).end(content);
  }
  const server = createServer((incoming, response) => void handle(incoming, response));
  return { url: `http://${await listen(server)}`, requests };
}

/** The catalog of a document that is never called. */
export async function load(openapi, options = {}) {
  const source = await openApiSource({ name: "api", openapi, url: "http://127.0.0.1:9", ...options });
  const catalog = createCatalog([source]);
  onTestFinished(() => catalog.close());
  return {
    catalog,
    warnings: source.warnings,
    names: catalog.tools.map(({ name }) => name),
    schemaOf: (name) => catalog.find(name).listing.inputSchema,
    accepts: async (name, args) => "args" in (await catalog.find(name).input.check(args)),
  };
}

/** A document's tools, between an MCP client and a recording API. */
export async function serveDocument(openapi, { answer, tenant = "acme", user = "ann", ...options } = {}) {
  const api = await startApi(answer);
  const loaded = await load(openapi, { url: api.url, ...options });
  let calls = 0;
  const endpoint = createMcpEndpoint({
    catalog: loaded.catalog,
    admit: async () => ({ id: `call_${++calls}`, async settle() {} }),
  });
  onTestFinished(() => endpoint.close());
  const caller = { tenant, user, mayUseTool: () => true };
  const host = await listen(createServer((req, res) => void endpoint.handle(req, res, caller)));
  const { call } = await connectMcp("modern", `http://${host}/mcp`);
  return {
    ...loaded,
    api,
    call,

    /** The request that a call makes. */
    sent: async (name, args) => {
      const result = await call(name, args);
      if (result.isError) throw new Error(result.content[0].text);
      return api.requests.at(-1);
    },

    /** Why a call is refused before it reaches the API. */
    refusal: async (name, args) => {
      const before = api.requests.length;
      const result = await call(name, args);
      if (api.requests.length > before) throw new Error(`It was sent: ${JSON.stringify(args)}`);
      return result.content[0].text;
    },
  };
}

export const formOf = ({ bytes, headers }) =>
  new Response(bytes, { headers: { "content-type": headers["content-type"] } }).formData();
