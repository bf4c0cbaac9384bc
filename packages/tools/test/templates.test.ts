import fc from "fast-check";
import { expect, test } from "vitest";
import { headersFor } from "../src/templates.ts";

const ann = { tenant: "acme", user: "ann" };
const token = async (caller, audience) => `${caller?.tenant ?? "nobody"}@${audience}`;

test("headers are filled from the caller, and the token is sent unless they have their own", async () => {
  expect(await headersFor({ headers: { "X-Who": "{user} of {tenant}" }, token }, ann, "api")).toEqual({
    "x-who": "ann of acme",
    authorization: "Bearer acme@api",
  });
  expect(await headersFor({ headers: { AUTHORIZATION: "Basic x" }, token }, ann, "api")).toEqual({
    authorization: "Basic x",
  });
});

test("a header that needs a user refuses a caller with none, and is left out where there is no caller", async () => {
  const credentials = { headers: { "X-User": "{user}", "X-Fixed": "1" }, token };
  await expect(headersFor(credentials, { tenant: "acme", user: null }, "api")).rejects.toThrow(/names none/);
  expect(await headersFor(credentials, null, "api")).toEqual({
    "x-fixed": "1",
    authorization: "Bearer nobody@api",
  });
});

test("any tenant's name survives a header, so no two look alike", async () => {
  const names = fc.oneof(
    fc.string({ unit: "grapheme", minLength: 1 }),
    fc.constantFrom(" acme", "acme ", "%20acme", "{user}", "$&"),
  );
  await fc.assert(
    fc.asyncProperty(names, async (tenant) => {
      const headers = await headersFor({ headers: { org: "{tenant}" } }, { tenant, user: "ann" }, "api");
      expect(decodeURIComponent(new Headers(headers).get("org"))).toBe(tenant);
    }),
    { seed: 1 },
  );
});
