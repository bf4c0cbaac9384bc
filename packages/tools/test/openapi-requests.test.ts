import { expect, test } from "vitest";
import {
  array,
  body,
  documentOf,
  file,
  formOf,
  integer,
  long,
  object,
  parameter,
  serveDocument,
  string,
} from "./openapi-support.ts";

const VALUES = ["a b", ["x", "y"], { r: 1, g: 2 }];

test("writes a string, an array and an object in every parameter style", async () => {
  const cases = [
    ["path", "simple", false, "/a%20b", "/x,y", "/r,1,g,2"],
    ["path", "simple", true, "/a%20b", "/x,y", "/r=1,g=2"],
    ["path", "label", false, "/.a%20b", "/.x,y", "/.r,1,g,2"],
    ["path", "label", true, "/.a%20b", "/.x.y", "/.r=1.g=2"],
    ["path", "matrix", false, "/;v=a%20b", "/;v=x,y", "/;v=r,1,g,2"],
    ["path", "matrix", true, "/;v=a%20b", "/;v=x;v=y", "/;r=1;g=2"],
    ["query", undefined, undefined, "?v=a%20b", "?v=x&v=y", "?r=1&g=2"],
    ["query", "form", false, "?v=a%20b", "?v=x,y", "?v=r,1,g,2"],
    ["query", "spaceDelimited", false, "?v=a%20b", "?v=x%20y", "?v=r%201%20g%202"],
    ["query", "pipeDelimited", false, "?v=a%20b", "?v=x%7Cy", "?v=r%7C1%7Cg%7C2"],
    ["query", "deepObject", true, "?v=a%20b", "?v%5B0%5D=x&v%5B1%5D=y", "?v%5Br%5D=1&v%5Bg%5D=2"],
    ["header", "simple", false, "a b", "x,y", "r,1,g,2"],
    ["header", "simple", true, "a b", "x,y", "r=1,g=2"],
    ["cookie", "form", false, "v=a%20b", "v=x,y", "v=r,1,g,2"],
    ["cookie", "form", true, "v=a%20b", "v=x; v=y", "r=1; g=2"],
  ];
  const operations = cases.map(([location, style, explode], index) => [
    `GET /${index}${location === "path" ? "/{v}" : ""} op${index}`,
    { parameters: [parameter(location, "v", {}, { style, explode })] },
  ]);
  const { sent } = await serveDocument(documentOf(Object.fromEntries(operations)));
  for (const [index, [location, style, explode, ...expected]] of cases.entries()) {
    const written = [];
    for (const v of VALUES) {
      const { url, headers } = await sent(`op${index}`, { v });
      written.push({ header: headers.v, cookie: headers.cookie }[location] ?? url.replace(/^\/\d+/, ""));
    }
    expect(written, `${location} ${style} ${explode}`).toEqual(expected);
  }
});

test("keeps a path argument in its segment, and other text in its place", async () => {
  const filter = { in: "query", name: "filter", content: { "application/json": { schema: object({}) } } };
  const parameters = [
    parameter("path", "id"),
    parameter("query", "q"),
    parameter("header", "X-Note"),
    filter,
  ];
  const { sent, refusal } = await serveDocument(documentOf({ "GET /files/{id}/meta get": { parameters } }));
  for (const id of ["a b", "a/b", "a?b#c", "../admin", "%2e%2e", "a\\..\\b", "é", "{id}", "$&"]) {
    expect((await sent("get", { id })).url).toBe(`/files/${encodeURIComponent(id)}/meta`);
  }
  for (const id of [".", ".."]) expect(await refusal("get", { id })).toContain('cannot be "." or ".."');
  expect(await refusal("get", { id: "" })).toContain("cannot be empty");
  expect(await refusal("get", { id: "1", "X-Note": "a\r\nX-Org: globex" })).toContain("printable ASCII");
  expect(await refusal("get", { id: "1", misspelt: 1 })).toContain("misspelt");
  const { url } = await sent("get", { id: "1", q: "a&b=c+d", filter: { n: 1 } });
  expect([...new URL(url, "http://api.invalid").searchParams]).toEqual([
    ["q", "a&b=c+d"],
    ["filter", '{"n":1}'],
  ]);
});

test("delivers every value of JSON, form, multipart and raw bodies", async () => {
  const fields = { title: string, tags: array(string), meta: object({ n: integer }) };
  const values = { title: "a&b é", tags: ["x", "y"], meta: { n: 1 } };
  const { sent, refusal } = await serveDocument(
    documentOf({
      "POST /list list": body(array(integer)),
      "PUT /items/{id} clash": { parameters: [parameter("path", "id")], ...body(object({ id: integer })) },
      "POST /open open": body(object({ a: string }, { additionalProperties: true })),
      "POST /odd odd": body(object({ "$a b[]": string, constructor: string, none: { nullable: true } })),
      "POST /form form": body(object(fields), "application/x-www-form-urlencoded", {
        encoding: { meta: { style: "deepObject" } },
      }),
      "POST /parts parts": body(object({ ...fields, one: file, many: array(file) }), "multipart/form-data"),
      "POST /image image": body(file, "image/png"),
      "POST /xml xml": body(object({ a: string }), "application/xml"),
      "GET /search search": body(object({ q: string })),
    }),
  );
  expect(await sent("list", { body: [1, 2] })).toMatchObject({
    text: "[1,2]",
    headers: { "content-type": "application/json" },
  });
  expect(await sent("clash", { id: "a", body_id: 7 })).toMatchObject({ url: "/items/a", text: '{"id":7}' });
  expect(JSON.parse((await sent("open", { a: "1", b: 2 })).text)).toEqual({ a: "1", b: 2 });
  expect((await sent("odd", { a_b: "1", body_constructor: "2", none: null })).text).toBe(
    '{"$a b[]":"1","constructor":"2","none":null}',
  );
  expect((await sent("form", values)).text).toBe("title=a%26b%20%C3%A9&tags=x&tags=y&meta%5Bn%5D=1");
  expect((await sent("xml", { body: "<a>1</a>" })).text).toBe("<a>1</a>");
  expect((await sent("search", { q: "a" })).text).toBe('{"q":"a"}');
  expect([...(await sent("image", { body: { base64: "/wAB" } })).bytes]).toEqual([255, 0, 1]);
  expect(await refusal("image", { body: { base64: "not base64!" } })).toContain("not valid");

  const one = { filename: 'a"\r\n.bin', contentType: "image/png", base64: "/wAB" };
  const form = await formOf(await sent("parts", { ...values, one, many: ["first", { text: "second" }] }));
  expect([form.get("title"), form.getAll("tags"), form.get("meta")]).toEqual([
    "a&b é",
    ["x", "y"],
    '{"n":1}',
  ]);
  expect(form.get("one")).toMatchObject({ name: one.filename, type: "image/png" });
  expect([...new Uint8Array(await form.get("one").arrayBuffer())]).toEqual([255, 0, 1]);
  expect(await Promise.all(form.getAll("many").map((each) => each.text()))).toEqual(["first", "second"]);
});

test("reads Swagger 2.0's collections, bodies, forms and files", async () => {
  const list = (name, collectionFormat) => ({ in: "query", name, ...array(string), collectionFormat });
  const formats = [undefined, "ssv", "tsv", "pipes", "multi"];
  const field = { in: "formData", name: "note", type: "string", required: true };
  const operations = {
    "GET /lists lists": { parameters: formats.map((format, index) => list(`v${index}`, format)) },
    "POST /pets add": { parameters: [{ in: "body", name: "pet", schema: { $ref: "#/definitions/Pet" } }] },
    "POST /form form": { parameters: [field] },
    "POST /upload upload": { parameters: [field, { in: "formData", name: "photo", type: "file" }] },
  };
  const top = { swagger: "2.0", basePath: "/replaced", definitions: { Pet: object({ name: string }) } };
  const { sent, refusal } = await serveDocument(documentOf(operations, {}, top));
  const lists = Object.fromEntries(formats.map((_format, index) => [`v${index}`, ["x", "y"]]));
  expect((await sent("lists", lists)).url).toBe("/lists?v0=x,y&v1=x%20y&v2=x%09y&v3=x%7Cy&v4=x&v4=y");
  expect((await sent("add", { name: "Rex" })).text).toBe('{"name":"Rex"}');
  expect((await sent("form", { note: "a b" })).text).toBe("note=a%20b");
  expect(await refusal("form", {})).toContain("note");
  expect(await (await formOf(await sent("upload", { note: "n", photo: "pixels" }))).get("photo").text()).toBe(
    "pixels",
  );
});

test("sends a 64-bit integer exactly, and refuses one that has lost digits", async () => {
  const either = { oneOf: [long, string] };
  const { sent, refusal } = await serveDocument(
    documentOf({
      "PUT /a/{id} put": {
        parameters: [parameter("path", "id", long)],
        ...body(object({ ids: array(long), either })),
      },
    }),
  );
  const id = "9007199254740993";
  expect(await sent("put", { id, ids: [id, 1], either: "12" })).toMatchObject({
    url: `/a/${id}`,
    text: `{"ids":[${id},1],"either":"12"}`,
  });
  expect(await refusal("put", { id: 2 ** 60 })).toContain("string of digits");
  expect(await refusal("put", { id: "seven" })).toContain("id");
});

test("sends the config's headers, a token and a key for each write, and no agent can replace them", async () => {
  const parameters = [
    ...["x_org", "Authorization", "Host", "Idempotency-Key", "X-HTTP-Method-Override"].map((name) =>
      parameter("header", name),
    ),
    parameter("cookie", "session"),
    parameter("cookie", "theme"),
  ];
  const document = documentOf({ "GET /a read": { parameters }, "POST /a write": { parameters } });
  const token = async ({ tenant, user }, audience) => `${tenant}/${user}/${audience}`;
  const headers = { "X-Org": "{tenant}:{user}", Cookie: "session=ours" };
  const { sent, schemaOf, api } = await serveDocument(document, { headers, token });
  expect(Object.keys(schemaOf("read").properties)).toEqual(["session", "theme"]);
  const read = await sent("read", { session: "theirs", theme: "dark" });
  expect(read.headers).toMatchObject({
    "x-org": "acme:ann",
    authorization: `Bearer acme/ann/${api.url}`,
    cookie: "session=ours; theme=dark",
  });
  expect(read.headers).not.toHaveProperty("idempotency-key");
  expect((await sent("write")).headers["idempotency-key"]).toBe("call_2");

  const own = await serveDocument(document, { headers: { authorization: "Token ours" }, token });
  expect((await own.sent("read")).headers.authorization).toBe("Token ours");
});

test("refuses a path argument that would reach another operation, served or not", async () => {
  const { sent, refusal } = await serveDocument(
    documentOf({
      "POST /contacts/{id} touch": {},
      "POST /contacts/purge/ purge": {},
      "POST /contacts/{id}/erase erase": {},
      "POST /contacts/{id}:merge merge": {},
      "GET /contacts/export export": {},
      "HEAD /contacts/{id} exists": {},
      "GET /files/{name}.{type} convert": {},
      "GET /files/{name}.pdf print": {},
    }),
    { exclude: ["purge"] },
  );
  for (const id of ["purge", "PuRGe", "purge.json", "purge/", "7/erase", "7:merge"]) {
    expect(await refusal("touch", { id })).toContain("another operation");
  }
  expect(await refusal("exists", { id: "export" })).toContain("another operation");
  expect(await refusal("convert", { name: "a", type: "pdf" })).toContain("another operation");

  for (const id of ["purged", "export", "a/b"]) {
    expect((await sent("touch", { id })).url).toBe(`/contacts/${encodeURIComponent(id)}`);
  }
  expect((await sent("erase", { id: "purge" })).url).toBe("/contacts/purge/erase");
  expect((await sent("merge", { id: "7" })).url).toBe("/contacts/7:merge");
  expect((await sent("print", { name: "a" })).url).toBe("/files/a.pdf");
});

test("reads a path written as Express has it, and warns where that would be a guess", async () => {
  const { sent, warnings } = await serveDocument(
    documentOf({
      "GET /orgs/:org/pets/:id declared": { parameters: [parameter("path", "org"), parameter("path", "id")] },
      "GET /toys/:id undeclared": {},
    }),
    { bind: { org: "{tenant}" } },
  );
  expect((await sent("declared", { id: "7" })).url).toBe("/orgs/acme/pets/7");
  expect(warnings).toEqual([expect.stringMatching(/^undeclared .* is sent as it stands. .* write {id}/)]);
});

test("refuses an argument that makes a pattern backtrack, and goes on serving", async () => {
  const name = { type: "string", pattern: "^([a-z]+ ?)*$" };
  const { sent, refusal } = await serveDocument(documentOf({ "POST /pets add": body(object({ name })) }));
  expect(await refusal("add", { name: `${"a".repeat(60)}!` })).toContain("too long to check");
  expect(await refusal("add", { name: "!" })).toContain("must match pattern");
  expect((await sent("add", { name: "rex" })).text).toBe('{"name":"rex"}');
});
