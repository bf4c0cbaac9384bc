import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../../test/support/database.ts";
import {
  array,
  body,
  documentOf,
  integer,
  load,
  object,
  parameter,
  ref,
  serveDocument,
  startApi,
  string,
} from "./openapi-support.ts";

const taking = (properties, schemas) => documentOf({ "POST /a post": body(object(properties)) }, schemas);
const range = (length) => Array.from({ length }, (_item, index) => index);

function folderWith(files) {
  const folder = tempFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

test("inlines acyclic references, keeps cycles finite, and narrows no union", async () => {
  const schemas = {
    Name: { $ref: "#/components/schemas/Text" },
    Text: { type: "string", description: "Some text." },
    Node: object({ name: ref("Name"), next: ref("Node") }),
    Pet: { oneOf: [ref("Cat"), ref("Dog")], ...object({ id: { readOnly: true } }) },
    Cat: { allOf: [ref("Pet"), object({ lives: integer }, { required: ["id", "lives"] })] },
    Dog: { allOf: [ref("Pet"), object({ bark: string }, { required: ["bark"] })] },
    Ping: { oneOf: [ref("Pong"), string] },
    Pong: { oneOf: [ref("Ping"), integer] },
  };
  const { schemaOf, accepts } = await load(
    taking(
      {
        name: ref("Name"),
        node: ref("Node"),
        maybe: { allOf: [ref("Node")], nullable: true },
        colour: { type: "string", enum: ["red"], nullable: true },
        either: { type: ["string", "null"] },
        union: { oneOf: [string, { type: "null" }] },
        above: { type: "number", minimum: 0, exclusiveMinimum: true },
        pet: ref("Pet"),
        ping: ref("Ping"),
        created: { type: "string", readOnly: true },
      },
      schemas,
    ),
  );
  const { properties, $defs } = schemaOf("post");
  expect(properties.name).toEqual(schemas.Text);
  expect(properties).not.toHaveProperty("created");
  expect($defs).toEqual({ Node: object({ name: schemas.Text, next: { $ref: "#/$defs/Node" } }) });
  const good = [
    { maybe: null, colour: null, either: null, union: null },
    { colour: "red", either: "a", union: "a", above: 0.1, node: { next: { next: { name: "a" } } } },
    { pet: { lives: 9, bark: "both" }, ping: 1 },
  ];
  for (const args of good) expect(await accepts("post", args), JSON.stringify(args)).toBe(true);
  const bad = [
    { colour: "blue" },
    { above: 0 },
    { node: { next: { name: 1 } } },
    { node: null },
    { pet: {} },
  ];
  for (const args of bad) expect(await accepts("post", args), JSON.stringify(args)).toBe(false);
});

test("keeps a schema small when inlining would blow it up", async () => {
  const doubling = range(25).map((n) => [
    `S${n}`,
    n ? object({ a: ref(`S${n - 1}`), b: ref(`S${n - 1}`) }) : string,
  ]);
  const shared = await load(taking({ top: ref("S24") }, Object.fromEntries(doubling)));
  expect(JSON.stringify(shared.schemaOf("post")).length).toBeLessThan(5000);
  expect(shared.warnings).toEqual([]);

  const links = (n) =>
    Object.fromEntries(range(20).map((step) => [`p${step}`, ref(`S${(n * 7 + step) % 500}`)]));
  const web = await load(
    taking({ top: ref("S1") }, Object.fromEntries(range(500).map((n) => [`S${n}`, object(links(n))]))),
  );
  expect(JSON.stringify(web.schemaOf("post")).length).toBeLessThan(100_000);
  expect(web.warnings).toEqual([expect.stringContaining("too large")]);
});

test("gives valid, unique names that stay as the document grows", async () => {
  const long = "x".repeat(70);
  const first = {
    "GET /pets/{id}": {},
    "GET /b repos/get": {},
    [`GET /c ${long}1`]: {},
    "GET /d list_all": {},
  };
  const before = await load(documentOf(first), { prefix: "crm_" });
  expect(before.names).toEqual([
    "crm_get_pets_by_id",
    "crm_repos_get",
    expect.stringMatching(/^crm_x+_\w{6}$/),
    "crm_list_all",
  ]);

  const added = {
    "GET /e list/all": {},
    [`GET /f ${long}2`]: {},
    "GET /g twin": {},
    "DELETE /g twin": {},
    "GET /h 一覧": {},
  };
  const after = await load(documentOf({ ...added, ...first }), { prefix: "crm_" });
  expect(after.names.slice(5)).toEqual(before.names);
  expect(new Set(after.names).size).toBe(9);
  for (const name of after.names) expect(name).toMatch(/^[\w-]{1,64}$/);
  expect(after.warnings.filter((warning) => warning.includes("renamed"))).toHaveLength(3);
  expect((await load(documentOf(added), { exclude: ["twin"] })).names.join()).not.toContain("twin");
});

test("loads a sloppy document, with one warning for each operation that suffers", async () => {
  const sloppy = {
    typo: { type: "text" },
    pattern: { type: "string", pattern: "(?i)a" },
    lost: ref("Missing"),
    remote: { $ref: "https://schemas.invalid/a.json" },
    quoted: { type: "integer", enum: ["1"], minimum: "1", required: true },
    list: { type: "array" },
  };
  const broken = { parameters: [{ $ref: "#/nowhere" }] };
  const document = documentOf({
    "POST /a/{id} weak": body(object(sloppy)),
    "GET /b broken": broken,
    "GET /c unwanted": broken,
    "DELETE /d fine": { summary: "Deletes it.", description: "For good.", deprecated: true },
  });
  const { catalog, warnings, accepts } = await load(document, {
    exclude: ["unwanted"],
    overrides: { broken: { charge: "1" } },
  });
  expect(catalog.tools).toMatchObject([
    { name: "weak", effect: "write", description: "POST /a/{id}" },
    { name: "fine", effect: "destructive", description: "Deprecated. Deletes it.\n\nFor good." },
  ]);
  expect(warnings).toEqual([
    expect.stringMatching(
      /^weak \(POST \/a\/\{id\}\) is weakened: .*\{id\}.*"text".*\(\?i\)a.*Missing.*schemas\.invalid/,
    ),
    'broken (GET /b) is skipped: $ref "#/nowhere" is not followed: it points to nothing',
  ]);
  expect(await accepts("weak", { id: "1", typo: 1, pattern: "b", lost: {}, quoted: 1, list: [1] })).toBe(
    true,
  );
});

test("reads YAML and JSON as people save them, with the files beside them", async () => {
  const yaml = "openapi: 3.1\r\npaths:\r\n  /pets:\r\n    $ref: paths/pets.yaml\r\n";
  const json = JSON.stringify(documentOf({ "GET /a get": {} }));
  const folder = folderWith({
    "api.yaml": `\ufeff${yaml}`,
    "paths/pets.yaml":
      "post: { operationId: add, requestBody: { content: { application/json: { schema: { $ref: '../my pets.json#/Pet' } } } } }",
    "my pets.json": JSON.stringify({ Pet: object({ tag: { $ref: "#/Tag" } }), Tag: string }),
    "bom.json": `\ufeff${json}`,
    "wide.json": Buffer.from(`\ufeff${json}`, "utf16le"),
    "broken.yaml": "openapi: 3.1\npaths: [\n",
    "page.html": "<html></html>",
  });
  expect((await load(join(folder, "api.yaml"))).schemaOf("add").properties).toEqual({ tag: string });
  for (const name of ["bom.json", "wide.json"])
    expect((await load(join(folder, name))).names).toEqual(["get"]);
  await expect(load(join(folder, "broken.yaml"))).rejects.toThrow(/neither JSON nor YAML.*line 3/);
  await expect(load(join(folder, "page.html"))).rejects.toThrow("not an OpenAPI document");
  await expect(load(join(folder, "none.yaml"))).rejects.toThrow("there is no file");
  await expect(load(join(folder, "bom.json"), { url: undefined })).rejects.toThrow("Set `url`");
  await expect(load(join(folder, "bom.json"), { url: "localhost:3000" })).rejects.toThrow("http://");
  await expect(load(join(folder, "bom.json"), { headers: { a: "{org}" } })).rejects.toThrow("{org}");
});

test("fetches a document, calls the server that it names, and follows none of its references outside", async () => {
  const secret = join(folderWith({ "a.json": '{"description":"private"}' }), "a.json");
  const parameters = [
    parameter("query", "a", { $ref: `file://${secret}` }),
    parameter("query", "b", { $ref: "b.json" }),
  ];
  const servers = [{ url: "/{version}/", variables: { version: { default: "v2" } } }];
  const document = JSON.stringify(
    documentOf({ "GET /a get": { parameters } }, {}, { openapi: "3.0.0", servers }),
  );
  const host = await startApi(({ url }) =>
    url === "/openapi.json" ? [200, {}, document] : [url === "/gone" ? 404 : 204],
  );
  const headers = { "X-Key": "ours" };
  const { call, schemaOf, warnings } = await serveDocument(`${host.url}/openapi.json`, {
    url: undefined,
    headers,
  });
  await call("get");
  expect(host.requests.map(({ url, headers }) => [url, headers["x-key"]])).toEqual([
    ["/openapi.json", undefined],
    ["/v2/a", "ours"],
  ]);
  expect(schemaOf("get").properties).toEqual({ a: {}, b: {} });
  expect(warnings).toEqual([expect.stringContaining("Bundle the document")]);

  await load(`${host.url}/openapi.json`, { url: `${host.url}/v2`, headers });
  expect(host.requests.at(-1).headers["x-key"]).toBe("ours");
  await expect(load(`${host.url}/gone`)).rejects.toThrow("answered HTTP 404");
});

test("starts without a document whose server is down, and takes it up when it is back", async () => {
  const replies = [
    [503],
    [
      200,
      {},
      JSON.stringify(documentOf({ "GET /a get": { parameters: [parameter("query", "a", array(string))] } })),
    ],
  ];
  const host = await startApi(() => replies.shift());
  const { catalog, names, warnings } = await load(`${host.url}/openapi.json`, {
    overrides: { get: { charge: "1" } },
  });
  expect([names, warnings]).toEqual([[], [expect.stringContaining("answered HTTP 503")]]);
  await new Promise((resolve) => catalog.watch(resolve));
  expect(catalog).toMatchObject({ tools: [{ name: "get", charge: "1" }], warnings: [] });
});

test("serves nothing of a late document that a misspelt bind would leave open", async () => {
  const document = JSON.stringify(documentOf({ "GET /{orgId} get": {} }));
  const host = await startApi(() => (host.requests.length === 1 ? [503] : [200, {}, document]));
  const { catalog } = await load(`${host.url}/openapi.json`, { bind: { orgIdd: "{tenant}" } });
  await new Promise((resolve) => catalog.watch(resolve));
  expect(catalog).toMatchObject({ tools: [], warnings: [expect.stringContaining('bind names "orgIdd"')] });
});
