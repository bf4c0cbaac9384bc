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
  ref,
  serveDocument,
  string,
} from "./openapi-support.ts";

const bind = { orgId: "{tenant}" };
const FORM = "application/x-www-form-urlencoded";
const contact = object({ orgId: string, name: string }, { required: ["orgId"] });
const inPath = { parameters: [parameter("path", "orgId")] };

test("fills every place that has a bound name, however it is spelt, and shows none", async () => {
  const parameters = [
    parameter("path", "orgId"),
    parameter("query", "org_id"),
    parameter("query", "filter[orgId]"),
    parameter("query", "orgId[ne]"),
    parameter("header", "ORGID"),
    parameter("cookie", "orgId"),
  ];
  const { sent, catalog, warnings } = await serveDocument(
    documentOf(
      {
        "POST /{orgId} everywhere": { parameters, ...body(object({ orgId: string, boss: contact })) },
        "POST /bulk bulk": body(array(contact)),
        "POST /union union": body({ oneOf: [contact, object({ title: string })] }),
        "POST /tree tree": body(ref("Tree")),
        "POST /parts parts": body(object({ orgId: string, photo: file }), "multipart/form-data"),
        "GET /exploded exploded": { parameters: [parameter("query", "filter", contact)] },
        "GET /list list": { parameters: [parameter("query", "orgId", array(string))] },
      },
      { Tree: { allOf: [contact, object({ children: array(ref("Tree")) })] } },
    ),
    { bind },
  );
  expect(JSON.stringify(catalog.tools.map(({ listing }) => listing.inputSchema))).not.toMatch(/org_?id/i);
  expect(warnings).toEqual([expect.stringContaining('"orgId[ne]" is left out')]);

  expect(await sent("everywhere", { boss: {} })).toMatchObject({
    url: "/acme?org_id=acme&filter%5BorgId%5D=acme",
    headers: { orgid: "acme", cookie: "orgId=acme" },
    text: '{"orgId":"acme","boss":{"orgId":"acme"}}',
  });
  expect((await sent("bulk", { body: [{}, { name: "b" }] })).text).toBe(
    '[{"orgId":"acme"},{"name":"b","orgId":"acme"}]',
  );
  expect((await sent("union", { body: { name: "a" } })).text).toBe('{"name":"a","orgId":"acme"}');
  expect((await sent("tree", { children: [{ children: [{}] }] })).text.match(/"orgId":"acme"/g)).toHaveLength(
    3,
  );
  expect((await formOf(await sent("parts", { photo: "x" }))).get("orgId")).toBe("acme");
  expect((await sent("exploded", {})).url).toBe("/exploded?orgId=acme");
  expect((await sent("list", {})).url).toBe("/list?orgId=acme");
});

test("leaves an agent no way to name another tenant", async () => {
  const free = { type: "object" };
  const { refusal, sent, names, warnings } = await serveDocument(
    documentOf({
      "POST /{orgId}/closed closed": { ...inPath, ...body(object({ name: string, data: free })) },
      "POST /{orgId}/open open": {
        ...inPath,
        ...body(object({ name: string }, { additionalProperties: true })),
      },
      "POST /{orgId}/whole whole": { ...inPath, ...body({}) },
      "POST /{orgId}/form form": { ...inPath, ...body(free, FORM) },
      "POST /{orgId}/union union": { ...inPath, ...body({ oneOf: [contact, free] }) },
      "GET /exploded exploded": {
        parameters: [parameter("query", "orgId"), parameter("query", "more", free)],
      },
      "GET /joined joined": { parameters: [parameter("query", "filter", contact, { explode: false })] },
      "POST /search search": body(object({ filter: contact })),
      "POST /{orgId}/xml xml": { ...inPath, ...body(string, "application/xml") },
      "POST /{orgId}/file upload": { ...inPath, ...body(file, "application/octet-stream") },
    }),
    { bind },
  );
  for (const name of [
    "orgId",
    "ORGID",
    "org_id",
    "Org-Id",
    "orgId[]",
    "a[orgId]",
    "a.orgId",
    "orgId__in",
    " orgId",
    "orgıd",
  ]) {
    const theirs = { [name]: "globex" };
    const attempts = [
      ["closed", { data: { deep: [theirs] } }],
      ["whole", { body: theirs }],
      ["form", { body: theirs }],
      ["union", { body: theirs }],
      ["exploded", { more: theirs }],
    ];
    for (const [tool, args] of attempts) expect(await refusal(tool, args)).toMatch(/credential|can only be/);
  }
  for (const tool of ["closed", "open"]) {
    expect(await refusal(tool, { "a[orgId]": "globex" })).toContain("a[orgId]");
    expect(JSON.stringify(await sent(tool, { org_id: "globex" }))).not.toContain("globex");
  }
  expect(await refusal("whole", { body: [{ op: "replace", path: "/orgId", value: "globex" }] })).toContain(
    "credential",
  );
  expect(await refusal("form", { body: "orgId=globex" })).toContain("body");
  expect(await refusal("form", { body: { _method: "DELETE" } })).toContain("_method");
  expect(await refusal("joined", { filter: { name: "a,orgId,globex" } })).toContain('cannot contain ","');
  expect(await refusal("search", {})).toContain("Give filter");
  expect((await sent("search", { filter: {} })).text).toBe('{"filter":{"orgId":"acme"}}');
  expect((await sent("whole", { body: '{"orgId":"globex"}' })).text).toBe('"{\\"orgId\\":\\"globex\\"}"');

  const disguised = await sent("upload", { body: { contentType: FORM, text: "orgId=globex" } });
  expect(disguised.headers["content-type"]).toBe("application/octet-stream");
  expect(names).not.toContain("xml");
  expect(warnings).toEqual([
    expect.stringContaining("skipped: bind cannot be enforced in a body of application/xml"),
  ]);
});

test("gives each place the type that it wants, and never makes two tenants one", async () => {
  const document = documentOf({
    "POST /{orgId} both": { ...inPath, ...body(object({ orgId: long })) },
    "GET /{orgId} path": inPath,
    "GET /number number": { parameters: [parameter("query", "orgId", integer)] },
    "GET /list list": { parameters: [parameter("query", "orgId", array(string), { explode: false })] },
  });
  const as = (tenant) => serveDocument(document, { bind, tenant });
  const id = "9007199254740993";
  expect(await (await as(id)).sent("both")).toMatchObject({ url: `/${id}`, text: `{"orgId":${id}}` });
  expect(await (await as("007")).refusal("number")).toContain("takes a number");
  expect(await (await as("..")).refusal("path")).toContain("cannot be");
  expect(await (await as("acme,globex")).refusal("list")).toContain("one item of a list");
});
