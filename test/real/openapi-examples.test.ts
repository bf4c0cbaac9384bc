// Public documents that were written to try OpenAPI tools: cycles, styles, uploads and odd schemas.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { load } from "../../packages/tools/test/openapi-support.ts";
import { sharedPath } from "../support/shared.ts";

const folder = sharedPath("openapi-examples");
const files = readdirSync(folder).filter((name) => name.endsWith(".json"));
const METHOD = /^(get|head|options|post|put|patch|delete)$/;
// Strict, so that a keyword left over from OpenAPI fails.
const ajv = new Ajv2020({ strictTypes: false, strictRequired: false, validateFormats: false });

test("the examples are there", () => expect(files.length).toBeGreaterThanOrEqual(40));

test.each(files)("%s gives a valid tool for each operation", async (file) => {
  const { paths = {} } = JSON.parse(readFileSync(join(folder, file), "utf8"));
  const itemOf = (item) =>
    item.$ref ? paths[decodeURIComponent(item.$ref.split("/").at(-1)).replaceAll("~1", "/")] : item;
  const operations = Object.values(paths).flatMap((item) =>
    Object.keys(itemOf(item)).filter((key) => METHOD.test(key)),
  );

  const { names, schemaOf } = await load(join(folder, file));
  expect(new Set(names).size).toBe(operations.length);
  for (const name of names) {
    const schema = schemaOf(name);
    expect(name).toMatch(/^[\w-]{1,64}$/);
    expect(Object.keys(schema).join(" ")).toMatch(
      /^type properties( required)? additionalProperties( \$defs)?$/,
    );
    for (const argument of Object.keys(schema.properties)) expect(argument).toMatch(/^[\w.-]{1,64}$/);
    expect(() => ajv.compile(schema)({}), name).not.toThrow();
  }
});
