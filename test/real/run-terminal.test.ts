// The commands on a real pseudo-terminal, which util-linux's `script` provides.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startAgentStage } from "../support/agent.ts";
import { tempFolder } from "../support/database.ts";
import { BIN } from "../support/tollway.ts";

function onTerminal(line, env) {
  const child = spawn("script", ["-qefc", `exec node "${BIN}" ${line}`, "/dev/null"], {
    env: { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, TERM: "xterm", ...env },
  });
  const ended = once(child, "close").then(([code]) => code);
  onTestFinished(() => (child.kill("SIGTERM"), ended));
  let read = 0;
  const terminal = {
    ended,
    screen: "",
    type: (keys) => child.stdin.write(keys),
    /** Waits for this text, after the text that was last waited for. */
    async expectText(text) {
      await expect.poll(() => terminal.screen.slice(read), { interval: 10 }).toContain(text);
      read = terminal.screen.indexOf(text, read) + text.length;
    },
  };
  child.stdout.setEncoding("utf8").on("data", (text) => (terminal.screen += text));
  return terminal;
}

async function setUp(script) {
  const stage = await startAgentStage(script);
  return { ...stage, env: { TOLLWAY_KEY: await stage.tollway.signUp(), XDG_STATE_HOME: tempFolder() } };
}

test("asks to confirm, asks the model's question, waits for a review, and resumes after Ctrl-C", async () => {
  const long = `${"x".repeat(5000)}\u202e\x1b[2J`;
  const steps = [
    [["erase", { name: long }]],
    [["erase", { name: "drafts" }]],
    [["ask_person", { question: "Which name?" }]],
    [["publish", { name: "post" }]],
    [["history"]],
    "All is \x1b[2Jdone here.",
  ];
  const { tollway, provider, env } = await setUp(({ step }) => steps[step - 1]);
  const resultOf = (step) => provider.calls[step].body.messages.at(-1).content;

  const first = onTerminal(`run Tidy --url ${tollway.url}`, env);
  first.type("y\n");
  await first.expectText(`"name": "${"x".repeat(5000)}\\u202e\\u001b[2J"`);
  await first.expectText("Allow it? [y/N]");
  first.type("\r");
  await first.expectText('"name": "drafts"');
  await first.expectText("Allow it? [y/N]");
  first.type("\x03");
  await first.expectText("To go on: tollway run --resume");
  expect(await first.ended).toBe(130);
  expect(resultOf(1)).toContain("did not run");

  const second = onTerminal("run --resume", env);
  await second.expectText('"name": "drafts"');
  await second.expectText("Allow it? [y/N]");
  second.type("y\r");
  await second.expectText("│ Which name?");
  await second.expectText("Your answer:");
  second.type("Ada\r");
  await second.expectText("needs a review at http");
  await second.expectText("step 4 · $0.");
  const pending = (await tollway.adminOk("GET", "/approvals?status=pending")).data;
  const { id } = pending.find(({ tool }) => tool === "publish");
  await tollway.adminOk("POST", `/approvals/${id}`, { decision: "approve" });
  await second.expectText("Done after 6 steps");
  expect(await second.ended).toBe(0);

  expect([resultOf(3), resultOf(5)]).toEqual(["Ada", "erased drafts, published post"]);
  expect(second.screen.match(/All is \[2Jdone here\./g)).toHaveLength(1);
  expect(first.screen + second.screen).not.toContain("\x1b[2J");
});

test("fills in another server's form", async () => {
  const server = join(tempFolder(), "server.mjs");
  writeFileSync(
    server,
    `import { createInterface } from "node:readline";
    const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
    const properties = { seats: { type: "integer" }, note: { type: "string" } };
    const form = { message: "How many?", requestedSchema: { type: "object", properties, required: ["seats"] } };
    const serverInfo = { name: "booking", version: "1" };
    let callId;
    for await (const line of createInterface({ input: process.stdin })) {
      const { id, method, result } = JSON.parse(line);
      if (method === "initialize") send({ id, result: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo } });
      else if (method === "tools/list") send({ id, result: { tools: [{ name: "book", inputSchema: { type: "object" } }] } });
      else if (method === "tools/call") (callId = id), send({ id: "form", method: "elicitation/create", params: form });
      else if (result) send({ id: callId, result: { content: [{ type: "text", text: JSON.stringify(result) }] } });
      else if (id !== undefined) send({ id, error: { code: -32601, message: "Unknown." } });
    }`,
  );
  const { tollway, provider, env } = await setUp(({ step }) => (step === 1 ? [["book"]] : "Booked."));
  const terminal = onTerminal(`run Book --url ${tollway.url} --mcp "node ${server}"`, env);
  for (const [prompt, keys] of [
    ["Go on?", "y"],
    ["seats:", "many"],
    ["seats:", "2"],
    ["note:", ""],
  ]) {
    await terminal.expectText(prompt);
    terminal.type(`${keys}\r`);
  }
  expect(await terminal.ended).toBe(0);
  const result = JSON.parse(provider.calls[1].body.messages.at(-1).content);
  expect(result).toEqual({ action: "accept", content: { seats: 2 } });

  const file = join(tempFolder(), "cases.json");
  const cases = [{ name: "book", goal: "Book", expect: { output: { contains: "booked" } } }];
  writeFileSync(file, JSON.stringify({ repeat: 2, cases }));
  const scoring = onTerminal(`eval ${file} --url ${tollway.url}`, env);
  await scoring.expectText(`${"█".repeat(12)}${"░".repeat(12)} 1/2, 1 passed`);
  expect(await scoring.ended).toBe(0);
});
