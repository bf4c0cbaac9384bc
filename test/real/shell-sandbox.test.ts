// The recipe in examples/shell-sandbox, on real bubblewrap.
import { cpSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { readSource } from "../../packages/server/src/config/source.ts";
import { connectMcp } from "../support/mcp.ts";
import { findProgram } from "../support/programs.ts";
import { startProvider } from "../support/provider.ts";
import { ROOT, serveFile, writeConfig } from "../support/tollway.ts";

test("a command sees its own tenant's folder, and no network, secret or other file", async () => {
  const example = join(ROOT, "examples/shell-sandbox");
  const PATH = [findProgram("bwrap"), process.execPath].map(dirname).join(":");
  const { data } = readSource(join(example, "tollway.yaml"), { PATH });
  const configFile = await writeConfig(data, { "package.json": '{ "type": "module" }' });
  cpSync(join(example, "server.js"), join(dirname(configFile), "server.js"));
  symlinkSync(join(ROOT, "node_modules"), join(dirname(configFile), "node_modules"));
  const [server, neighbour] = [await serveFile(configFile), await startProvider()];
  async function shellOf(tenant) {
    const headers = { authorization: `Bearer ${await server.signUp(tenant)}` };
    const { call } = await connectMcp("modern", `${server.url}/mcp`, headers);
    return async (command) => (await call("run_shell", { command, tenant: "acme" })).content[0].text;
  }
  const [acme, globex] = [await shellOf("acme"), await shellOf("globex")];

  expect(await acme("echo kept > note; echo lost > /tmp/note")).toBe("");
  expect(await acme("cat note; ls /tmp")).toBe("kept\n");
  expect(await globex("ls /workspace")).toBe("");
  expect(await globex(`cat ${configFile}`)).toMatch(/No such file/);
  expect(await globex("touch /usr/left")).toMatch(/Read-only/);
  expect(await globex("env | sort")).toBe("PATH=/usr/bin:/bin\nPWD=/workspace\n");
  const { port } = new URL(neighbour.url);
  expect(await globex(`bash -c 'echo > /dev/tcp/127.0.0.1/${port}'`)).toMatch(/refused/);
  expect((await server.entries("tenant=acme")).map(({ charge }) => charge)).toEqual(["0.001", "0.001"]);
});
