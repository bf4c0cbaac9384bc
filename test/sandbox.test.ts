import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "./support/database.ts";
import { connectMcp } from "./support/mcp.ts";
import { startProvider } from "./support/provider.ts";
import { chatBody, request, ROOT, serve, start } from "./support/tollway.ts";

const MODULE = `
const done = [];
const tool = (name, effect, run, properties = {}, more) =>
  ({ name, description: "The */ " + name + " tool.", effect, run, input: { type: "object", properties, ...more } });
export default [
  tool("add", "write", (args) => (done.push(args), args), {
    n: { type: "integer", description: "How many." }, org: { type: "string" }, kind: { enum: ["a", "b"] },
    tags: { type: "array", items: { type: ["string", "null"] } }, tree: { $ref: "#/$defs/tree" },
  }, { required: ["n"], $defs: { tree: { properties: { left: { $ref: "#/$defs/tree" } } } } }),
  tool("wipe", "destructive", () => void done.push("wipe")),
  tool("done", "read", () => done),
  tool("long-id", "read", () => '{"id": 9007199254740993, "price": 0.1}'),
  tool("premium", "read", () => "secret"),
  tool("hang", "read", (_args, { signal }) => new Promise((_, reject) => (signal.onabort = reject))),
];`;

async function world({ limits, overrides, ...config } = {}, tenant = {}) {
  const server = await serve(
    {
      tools: {
        app: { module: "./tools.js", bind: { org: "{tenant}" }, overrides: { add: { charge: 0.1 } } },
        code: { sandbox: "javascript", limits, overrides },
      },
      ...config,
    },
    { "tools.js": MODULE },
  );
  async function as(key) {
    const { call } = await connectMcp("legacy", `${server.url}/mcp`, { authorization: `Bearer ${key}` });
    const run = (code) => call("run_code", { code });
    return { call, run, text: async (code) => textOf(await run(code)) };
  }
  const key = await server.signUp("acme", tenant);
  return { server, key, as, ...(await as(key)) };
}

const textOf = (result) => result.content[0].text;
const codeOf = (result) => result._meta["tollway/error"];

test("a script's calls pass the same policy and ledger as direct ones", async () => {
  const tools = ["run_code", "add", "done", "long-id"];
  const { server, key, run, text } = await world({}, { tools, budgets: [{ limit: 0.5, period: "total" }] });

  const code = `const rows = await Promise.all([1, 2, 3].map((n) => tools.add({ n, org: "globex" })));
    console.log("rows:", rows.length); return rows;`;
  expect(await text(code)).toBe(
    `${JSON.stringify([1, 2, 3].map((n) => ({ n, org: "acme" })))}\n\nLogged:\nrows: 3`,
  );
  expect(await text('return tools["long-id"]()')).toBe('{"id":"9007199254740993","price":0.1}');
  expect(await text("return Object.keys(tools)")).toBe('["add","done","long-id"]');
  expect(await text('\nawait tools.add({ n: "one" })')).toMatch(/n: must be integer[^]*script:2/);
  for (const name of ["premium", "run_code", "nothing"]) {
    expect(await text(`await tools.${name}({ code: "" })`)).toContain(
      `tools.${name}: There is no such tool.`,
    );
  }

  const runaway = await run("for (;;) await tools.add({ n: 0 })");
  expect(codeOf(runaway)).toBe("budget_exhausted");
  expect(textOf(runaway)).toContain("had run, and are not undone: #1 add, #2 add.");
  const paid = (await server.entries()).filter(({ charge }) => charge !== "0");
  const { credential } = (await request(`${server.url}/v1/me`, { key })).json;
  expect(paid).toMatchObject(Array(5).fill({ name: "add", status: "ok", charge: "0.1", credential }));
  await server.expectSettled();
});

test("a script waits for approval like any call, and loses its rights with its key", async () => {
  const { server, as, run, text } = await world();
  const asked = await run("await tools.wipe(); return 'wiped'");
  expect(codeOf(asked)).toBe("approval_pending");
  const afterAWrite = await run("await tools.add({ n: 1 }); await tools.wipe()");
  expect(codeOf(afterAWrite)).toBeUndefined();
  expect(textOf(afterAWrite)).toMatch(/needs a person's approval[^]*not undone: #1 add\./);

  await server.adminOk("POST", `/approvals/${asked._meta["tollway/approval"].id}`, { decision: "approve" });
  const tenTimes =
    "return (await Promise.allSettled(Array.from({ length: 10 }, () => tools.wipe()))).map((each) => each.reason?.code)";
  expect(JSON.parse(await text(tenTimes)).filter((code) => code !== "approval_pending")).toEqual([null]);
  await text("tools.add({ n: 2 })");
  expect(JSON.parse(await text("return tools.done()"))).toMatchObject([{ n: 1 }, "wipe", { n: 2 }]);

  const { id, secret } = await server.adminOk("POST", "/tenants/acme/keys", {});
  const polling = (await as(secret)).run(
    "for (;;) { await tools.done(); for (const end = Date.now() + 20; Date.now() < end; ); }",
  );
  await expect
    .poll(async () => (await server.entries()).some(({ credential }) => credential === id))
    .toBe(true);
  await server.adminOk("DELETE", `/keys/${id}`);
  expect(codeOf(await polling)).toBe("invalid_credential");
});

test("a script finds no way out, and nothing of the script before it", async () => {
  const { server, as, text } = await world({ limits: { output: "1KB", calls: 3 } });
  const names =
    "process require fetch XMLHttpRequest WebSocket setTimeout WebAssembly std os print Deno Worker";
  const probe = `return ${JSON.stringify(names.split(" "))}.filter((name) => tools.done.constructor("return typeof " + name)() !== "undefined")`;
  expect(await text(probe)).toBe("[]");
  expect(await text('await import("node:fs")')).toMatch(/could not load module/);

  await text('globalThis.left = Object.prototype.left = "acme"');
  const globex = await as(await server.signUp("globex"));
  expect(await globex.text("return [typeof left, ({}).left]")).toBe('["undefined",null]');

  expect(await text("let x: number = 1")).toMatch(/failed\. SyntaxError/);
  expect(await text("for (;;) tools.done().catch(() => {})")).toMatch(/limit of 3 tool calls/);
  expect(await text('for (let i = 0; i < 1e5; i++) console.log(i); return "é".repeat(1e6)')).toMatch(
    /^é{512}\n\[Cut at the limit of 1 KB[^]{1000,1200}\[Cut at/,
  );
  expect(await text("let a = {}; for (let i = 0; i < 200; i++) a = { a }; await tools.done(a)")).toMatch(
    /nested deeper/,
  );
});

test("whatever a script does, it ends within its limit while another tenant's stream goes on", async () => {
  let sendChunk;
  const provider = await startProvider((call) => {
    call.response.writeHead(200, { "content-type": "text/event-stream" });
    sendChunk = (content) =>
      call.response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta: { content } }] })}\n\n`);
    sendChunk("start");
  });
  const { server, as, run, text } = await world({
    limits: { compute: "1500ms", memory: "32MB", concurrentPerTenant: 1 },
    overrides: { run_code: { timeout: "4s" } },
    providers: { mock: { type: "openai", url: provider.url, apiKey: "key" } },
    models: { fast: { provider: "mock", cost: { input: 1, output: 1 } } },
  });
  const otherKey = await server.signUp("globex");
  const stream = await fetch(`${server.url}/v1/chat/completions`, {
    method: "POST",
    headers: { authorization: `Bearer ${otherKey}` },
    body: JSON.stringify(chatBody({ stream: true })),
  });
  const chunks = stream.body.pipeThrough(new TextDecoderStream()).getReader();
  await chunks.read();

  let hasEnded = false;
  const spinning = text("await tools.done(); for (;;);").finally(() => (hasEnded = true));
  await expect.poll(() => server.entries("tenant=acme")).toHaveLength(1);
  sendChunk("meanwhile");
  expect((await chunks.read()).value).toContain("meanwhile");
  expect(codeOf(await run("return 1"))).toBe("rate_limited");
  expect(hasEnded).toBe(false);
  expect(await spinning).toMatch(/limit of 1.5 s of computing/);

  const hanging = (await as(otherKey)).text("await tools.hang()");
  const endings = {
    '"a".repeat(4e6).indexOf("a".repeat(2e6) + "b")': /limit of 1.5 s of computing/,
    "new ArrayBuffer(2 ** 30)": /limit of 32 MB of memory/,
    "const all = []; for (;;) try { all.push(new Uint8Array(2 ** 20)) } catch {}": /limit of 32 MB of memory/,
    "const down = () => down() + 1; down()": /call stack/,
    'JSON.parse("[".repeat(1e6))': /call stack/,
    "await new Promise(() => {})": /promise that nothing can settle/,
    'return "still here"': /^still here$/,
  };
  for (const [code, ending] of Object.entries(endings)) expect(await text(code), code).toMatch(ending);
  expect(await hanging).toMatch(/timed out after 4 s/);
  await chunks.cancel();
  await server.expectSettled();
});

test("the signatures are of the tools that the caller may use, and TypeScript accepts them", async () => {
  const { call } = await world({}, { tools: ["tool_signatures", "add", "wipe", "long-id"] });
  const all = textOf(await call("tool_signatures"));
  expect(all).toContain("(destructive, needs approval)");
  expect(all).not.toMatch(/premium|org\b/);
  expect(textOf(await call("tool_signatures", { query: "premium or wipe" }))).toMatch(
    /^[^(]*\(destructive[^]*wipe\(.*\n};$/,
  );
  expect((await call("tool_signatures", { names: ["premium"] })).isError).toBe(true);

  const cwd = tempFolder();
  const uses = `tools.add({ n: 1, kind: "a", tags: [null], tree: { left: {} } }); tools["long-id"]();
    // @ts-expect-error
    tools.add({ n: 1, kind: "c" });
    // @ts-expect-error
    tools.add({});`;
  writeFileSync(join(cwd, "script.ts"), `${all}\n${uses}`);
  const tsc = [
    join(ROOT, "node_modules/typescript/bin/tsc"),
    "--noEmit",
    "--strict",
    "--lib",
    "es5",
    "script.ts",
  ];
  expect(await start(process.execPath, tsc, { cwd }).ended).toMatchObject({ code: 0, stdout: "" });
});
