import { realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { expect, test } from "vitest";
import { isRunning, STDIO_SERVER } from "../../../test/support/upstream.ts";
import { textOf } from "./support.ts";
import { front } from "./upstream-support.ts";

const local = (era, fields) => ({ mcp: { command: "node", args: [STDIO_SERVER, era], ...fields } });

test.each(["modern", "legacy", "fragile"])("a %s program gets only its own environment", async (era) => {
  const cwd = realpathSync(tmpdir());
  const { connect } = await front(local(era, { env: { TOKEN: "given" }, cwd }));
  const about = (await (await connect()).call("about")).structuredContent;
  expect(about).toMatchObject({ cwd, _meta: { "tollway/tenant": "acme", "tollway/user": null } });
  // macOS adds one of its own.
  expect({ ...about.env, __CF_USER_TEXT_ENCODING: undefined }).toEqual({ TOKEN: "given" });
});

test("a program that dies is started again, logs to the operator alone, and leaves nothing behind", async () => {
  const { connect, catalog, logs, entries } = await front(local("legacy"));
  const client = await connect("legacy");
  const pidOf = async (tool) => (await client.call(tool)).structuredContent?.pid;
  const [first, orphan] = [await pidOf("about"), await pidOf("spawn")];
  expect(client.heard).toEqual([]);
  expect(logs).toEqual(
    expect.arrayContaining([`info: Tool source "up": pid ${first}`, 'info: Tool source "up": "a secret"']),
  );

  expect(textOf(await client.call("die"))).toContain("The outcome is unknown");
  expect(entries.at(-1)).toBe("acme die error");
  await expect.poll(() => pidOf("about")).toBeDefined();
  expect(logs).toContainEqual(expect.stringContaining("its server is down: it exited with 3"));

  const pids = [first, orphan, await pidOf("about"), await pidOf("spawn")];
  expect(pids.slice(2).map(isRunning)).toEqual([true, true]);
  await catalog.close();
  await expect.poll(() => pids.filter(isRunning)).toEqual([]);
});

test("a program that cannot start is a warning that says why", async () => {
  const { catalog } = await front(
    { mcp: { command: "/nowhere/server" } },
    { name: "two", mcp: { command: "node", args: ["-e", "console.error('No API key'); process.exit(2)"] } },
    { name: "three", ...local("legacy", { cwd: "/nowhere" }) },
  );
  expect(catalog.warnings).toEqual([
    expect.stringContaining("spawn /nowhere/server ENOENT"),
    expect.stringContaining("it exited with 2, after writing: No API key"),
    expect.stringContaining("there is no folder /nowhere"),
  ]);
});
