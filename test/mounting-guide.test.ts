// Runs the two apps of docs/mounting.md.
import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { connectMcp } from "./support/mcp.ts";
import { pages, projectWith } from "./support/pages.ts";
import { request } from "./support/tollway.ts";
import { toolCall } from "./support/two-tenants.ts";

const AUTH = 'export const signedIn = async (header) => header === "Bearer good" && { tenant: "acme" };';

function importApp(title) {
  const blocks = pages
    .filter(({ path }) => /(tools|mounting)\.md$/.test(path))
    .flatMap((page) => page.blocks);
  return import(join(projectWith([...blocks, { title: "your-auth.js", code: AUTH }]), title));
}

test("the Express app serves whoever is signed in", async () => {
  const server = (await importApp("express-app.js")).default.listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/mcp`;

  const { call } = await connectMcp("legacy", url, { authorization: "Bearer good" });
  expect((await call("add_note", { text: "Hello" })).content).toEqual([
    { type: "text", text: "Saved note 1." },
  ]);
  expect((await request(url, toolCall("list_notes"))).status).toBe(401);
});

test("the fetch-style app serves whoever is signed in", async () => {
  const { default: post } = await importApp("fetch-app.js");
  const { body, headers } = toolCall("add_note", { text: "Hello" });
  const as = (authorization) =>
    post(
      new Request("http://127.0.0.1/mcp", {
        method: "POST",
        body: JSON.stringify(body),
        headers: { ...headers, authorization, "content-type": "application/json" },
      }),
    );
  expect(await (await as("Bearer good")).text()).toContain("Saved note 1.");
  expect((await as("Bearer bad")).status).toBe(401);
});
