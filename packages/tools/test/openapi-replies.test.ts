import { expect, test } from "vitest";
import { body, documentOf, object, serveDocument, startApi, string } from "./openapi-support.ts";

const responses = { 200: { content: { "application/json": { schema: object({ name: string }) } } } };
const document = documentOf({ "GET /a get": { responses }, "POST /a post": body(object({ name: string })) });
const typed = (type, rest = {}) => ({ "content-type": type, ...rest });
const JSON_TYPE = typed("application/json");
const textOf = ({ content }) => content.map(({ text }) => text).join("\n");

/** Makes one call, which the API answers with these replies in turn. */
async function caller(options = {}) {
  let replies;
  const answer = (...exchange) => {
    const reply = replies.length > 1 ? replies.shift() : replies[0];
    return typeof reply === "function" ? reply(...exchange) : reply;
  };
  const served = await serveDocument(document, { answer, ...options });
  const call = (name, ...next) => {
    replies = next;
    return served.call(name, name === "post" ? { name: "a" } : {});
  };
  return { call, requests: served.api.requests };
}

test("passes on JSON as it came, whatever the document declared", async () => {
  const { call } = await caller();
  const text = '{"name":null,"id":9007199254740993,"n":1.5,"content":[{"type":"text","text":"x"}]}';
  const result = await call("get", [200, JSON_TYPE, text]);
  expect(result.content).toEqual([{ type: "text", text }]);
  expect(result.structuredContent).toMatchObject({ name: null, id: "9007199254740993", n: 1.5 });
  expect(textOf(await call("get", [200, JSON_TYPE, "{broken"]))).toBe("{broken");
  expect(textOf(await call("post", [201, { location: "/a/1" }]))).toBe(
    "Done: HTTP 201 Created.\nlocation: /a/1",
  );
  const paged = await call("get", [
    200,
    { ...JSON_TYPE, link: '</a?page=2>; rel="next"', "x-total-count": 9 },
    "[]",
  ]);
  expect(textOf(paged)).toBe('[]\nThere are more pages.\nlink: </a?page=2>; rel="next"\nx-total-count: 9');
});

test("gives images as images, other files as resources, and text in its charset", async () => {
  const { call } = await caller();
  const blockFor = async (type, bytes) =>
    (await call("get", [200, typed(type), Buffer.from(bytes)])).content[0];
  expect(await blockFor("image/png", [255, 0, 1])).toEqual({
    type: "image",
    mimeType: "image/png",
    data: "/wAB",
  });
  expect(await blockFor("audio/wav", [255, 0, 1])).toMatchObject({ type: "audio" });
  expect(await blockFor("application/zip", [255, 0, 1])).toMatchObject({ resource: { blob: "/wAB" } });
  expect(await blockFor("text/plain; charset=iso-8859-1", [233])).toMatchObject({ text: "é" });
  expect(await blockFor("application/octet-stream", "plain")).toMatchObject({ text: "plain" });
  expect(await blockFor("image/png", Buffer.alloc(750 * 1024))).toMatchObject({ type: "image" });
  expect((await blockFor("image/png", Buffer.alloc(800_000))).text).toContain("over the limit");
});

test("stops reading a reply that never ends, and says that it is cut", async () => {
  const { call } = await caller();
  const result = await call("get", (_request, response) => {
    response.writeHead(200, JSON_TYPE).write("x".repeat(2_000_000));
    return [];
  });
  expect(result.isError).toBeFalsy();
  expect(result.content.at(-1).text).toContain("was cut");
});

test("reports the API's errors so that a model can act, without the credentials", async () => {
  const headers = {
    Authorization: `Basic ${btoa("tollway:pass/word-1")}`,
    "X-Custom": "a-plain-secret",
    "X-Auth-Org": "{tenant}",
  };
  const { call } = await caller({ headers, tenant: "acme-industries" });
  const invalid = await call("post", [422, JSON_TYPE, '{"error":"name is taken"}']);
  expect(invalid.isError).toBe(true);
  expect(textOf(invalid)).toBe('The API answered HTTP 422 Unprocessable Entity.\n{"error":"name is taken"}');
  expect(textOf(await call("get", [429, { "retry-after": 7 }]))).toContain("retry-after: 7");
  expect(textOf(await call("get", [500, {}, "x".repeat(50_000)]))).toMatch(
    /^.{8000}\n\[The rest is cut\.\]$/s,
  );

  const echo = (status) => (request) => [
    status,
    JSON_TYPE,
    `${JSON.stringify(request.headers)} pass\\/word-1`,
  ];
  const [failure, success] = [textOf(await call("get", echo(401))), textOf(await call("get", echo(200)))];
  expect(failure).not.toContain("a-plain-secret");
  for (const text of [failure, success]) {
    expect(text).toMatch(/"authorization":"Basic \[redacted\]".* \[redacted\]$/);
    expect(text).toContain("acme-industries");
  }
});

test("says that a broken write's outcome is unknown, and does not repeat it", async () => {
  const { call, requests } = await caller();
  const result = await call("post", (_request, response) => (response.destroy(), []));
  expect(result.isError).toBe(true);
  expect(textOf(result)).toContain("outcome is unknown");
  expect(requests).toHaveLength(1);
});

test("follows redirects within the API's origin only", async () => {
  const elsewhere = await startApi();
  const { call, requests } = await caller({ headers: { "X-Key": "our-secret-key" } });
  const to = (status, location = "/b") => [status, { location }];
  const done = [200, {}, "there"];
  expect(textOf(await call("get", to(301), done))).toBe("there");
  await call("post", to(307), done);
  expect(requests.at(-1)).toMatchObject({ method: "POST", url: "/b", text: '{"name":"a"}' });
  await call("post", to(303), done);
  expect(requests.at(-1)).toMatchObject({ method: "GET", url: "/b", text: "" });
  expect((await call("post", to(302), done)).isError).toBe(true);
  expect(textOf(await call("get", to(302)))).toContain("not followed");
  for (const status of [302, 303, 307]) {
    expect(textOf(await call("get", to(status, `${elsewhere.url}/c`)))).toContain(
      `location: ${elsewhere.url}/c`,
    );
  }
  expect(elsewhere.requests).toEqual([]);
});

test("a write that a 303 confirms is done, though its outcome cannot be fetched", async () => {
  const { call } = await serveDocument(documentOf({ "POST /{next} create": {} }), {
    answer({ method, url }, response) {
      if (method === "POST") return [303, { location: url }];
      return url === "/hidden" ? [403] : (response.destroy(), []);
    },
  });
  for (const next of ["hidden", "broken"]) {
    const { content, isError } = await call("create", { next });
    expect([content[0].text, isError]).toEqual([`Done: HTTP 303 See Other.\nlocation: /${next}`, undefined]);
  }
});
