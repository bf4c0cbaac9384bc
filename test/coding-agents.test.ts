// Requests shaped as Claude Code and Codex CLI send them.
import { expect, test } from "vitest";
import { sdksFor } from "./support/clients.ts";
import { dialectOf, framed, replyIn, sendReply, USAGE } from "./support/dialect-replies.ts";
import { totalBudget } from "./support/gateway.ts";
import { PROVIDER_KEY, startProvider } from "./support/provider.ts";
import { request, serve } from "./support/tollway.ts";

async function start() {
  const provider = await startProvider((call) => sendReply(call));
  const types = ["anthropic", "openai", "openai-compatible"];
  const model = (type) => ({
    provider: type,
    model: "upstream",
    cost: { input: 1, output: 2 },
    maxOutputTokens: 32_000,
    retries: 0,
  });
  const tollway = await serve({
    providers: Object.fromEntries(
      types.map((type) => [type, { type, url: provider.url, apiKey: PROVIDER_KEY }]),
    ),
    models: {
      "claude-native": model("anthropic"),
      "claude-local": model("openai-compatible"),
      gpt: model("openai"),
    },
  });
  return { provider, tollway, key: await tollway.signUp() };
}

const schema = { type: "object", properties: { command: { type: "string" } } };
const cache_control = { type: "ephemeral" };

const CLAUDE_PROMPT = {
  model: "claude-native",
  system: [
    { type: "text", text: "A line that must stay first" },
    { type: "text", text: "You write code.", cache_control },
  ],
  messages: [{ role: "user", content: [{ type: "text", text: "Fix the test", cache_control }] }],
  tools: [{ name: "Bash", description: "Runs a command", input_schema: schema }],
};

const CLAUDE_BODY = {
  ...CLAUDE_PROMPT,
  metadata: { user_id: "someone" },
  max_tokens: 32_000,
  thinking: { type: "enabled", budget_tokens: 31_999 },
  context_management: { edits: [{ type: "clear_thinking_20251015", keep: "all" }] },
  next_years_field: { on: true },
  stream: true,
};

const CLAUDE_HEADERS = {
  "anthropic-version": "2023-06-01",
  "anthropic-beta": "first-beta,second-beta",
  "anthropic-next-year": "yes",
};

test("Claude Code's calls pass untouched, and its errors come back word for word", async () => {
  const { provider, tollway, key } = await start();
  const post = (headers, fields) =>
    request(`${tollway.url}/v1/messages?beta=true`, {
      headers: { ...CLAUDE_HEADERS, "anthropic-workspace-id": "another", ...headers },
      body: { ...CLAUDE_BODY, ...fields },
    });
  const bearer = { authorization: `Bearer ${key}` };

  for (const credential of [bearer, { "x-api-key": key }, { ...bearer, "x-api-key": key }]) {
    expect(await post(credential)).toMatchObject({ status: 200, text: framed(replyIn("messages").events) });
    const { path, headers, body } = provider.calls.at(-1);
    expect(path).toBe("/v1/messages?beta=true");
    expect(body).toEqual({ ...CLAUDE_BODY, model: "upstream" });
    expect(headers).toMatchObject({ ...CLAUDE_HEADERS, "x-api-key": PROVIDER_KEY });
    expect(headers).not.toHaveProperty("anthropic-workspace-id");
    expect(JSON.stringify(headers)).not.toContain(key);
  }
  expect((await post(bearer, { model: "claude-local" })).text).toMatch(
    /^event: message_start.*message_stop"\}\n\n$/s,
  );
  expect((await tollway.entries()).map(({ usage }) => usage)).toEqual([USAGE, USAGE, USAGE, USAGE]);

  const text =
    '{ "type":"error", "error":{"type":"overloaded_error","message":"prompt is too long: 9 > 8"}, "request_id":"r" }';
  const advice = { "content-type": "application/json", "request-id": "r", "x-should-retry": "false" };
  for (const status of [400, 529]) {
    provider.answer = ({ response }) => response.writeHead(status, advice).end(text);
    expect(await post(bearer)).toMatchObject({ status, text, headers: advice });
  }
});

test("Claude Code can probe, list models and count tokens, all for free", async () => {
  const { provider, tollway, key } = await start();
  const { anthropic } = sdksFor(tollway.url, key);
  provider.answer = (call) => call.json({ input_tokens: 1234 });

  expect((await fetch(tollway.url, { method: "HEAD", redirect: "manual" })).status).toBe(200);
  const listed = await request(`${tollway.url}/v1/models?limit=1000`, {
    headers: { "x-api-key": key },
    redirect: "manual",
  });
  expect(listed.json.data).toContainEqual(
    expect.objectContaining({ id: "claude-native", display_name: "claude-native" }),
  );
  const names = [];
  for await (const { id } of anthropic.models.list({ limit: 1000 })) names.push(id);
  expect(names).toEqual(["claude-native", "claude-local", "gpt"]);

  expect(await anthropic.messages.countTokens(CLAUDE_PROMPT, { query: { beta: true } })).toEqual({
    input_tokens: 1234,
  });
  const { data, response } = await anthropic.messages
    .countTokens({ ...CLAUDE_PROMPT, model: "claude-local" })
    .withResponse();
  expect(response.headers.get("x-tollway-estimated")).toBe("true");
  expect(data.input_tokens).toSatisfy((tokens) => tokens > 20 && tokens < 200);
  expect(provider.calls).toMatchObject([
    { path: "/v1/messages/count_tokens?beta=true", headers: { "x-api-key": PROVIDER_KEY } },
  ]);
  expect(provider.calls[0].body).toEqual({ ...CLAUDE_PROMPT, model: "upstream" });

  const file = { type: "document", source: { type: "file", file_id: "file_1" } };
  for (const [fields, upstream, status] of [
    [{ model: "nothing" }, 200, 404],
    [{ messages: [{ role: "user", content: [file] }] }, 200, 403],
    [{}, 400, 400],
    [{}, 401, 502],
  ]) {
    provider.answer = (call) => call.json({ type: "error", error: { message: PROVIDER_KEY } }, upstream);
    const error = await anthropic.messages
      .countTokens({ ...CLAUDE_PROMPT, ...fields })
      .catch((thrown) => thrown);
    expect(error).toMatchObject({ status, error: { type: "error" } });
    expect(error.message).not.toContain(PROVIDER_KEY);
  }
  expect(await tollway.entries()).toEqual([]);
});

const CODEX_BODY = {
  instructions: "You write code.",
  input: [
    { type: "message", role: "developer", content: [{ type: "input_text", text: "The sandbox is on." }] },
    { type: "message", role: "user", content: [{ type: "input_text", text: "Fix the test" }] },
    { type: "reasoning", id: "rs_1", summary: [], content: null, encrypted_content: "opaque" },
    { type: "function_call", name: "shell", arguments: '{"command":"ls"}', call_id: "call_1" },
    { type: "function_call_output", call_id: "call_1", output: "a.js" },
    { type: "custom_tool_call", name: "apply_patch", input: "*** Begin Patch", call_id: "call_2" },
    { type: "custom_tool_call_output", call_id: "call_2", output: "Done" },
  ],
  tools: [
    { type: "function", name: "shell", strict: false, parameters: schema },
    {
      type: "custom",
      name: "apply_patch",
      format: { type: "grammar", syntax: "lark", definition: "start: /.+/" },
    },
  ],
  tool_choice: "auto",
  parallel_tool_calls: false,
  reasoning: { effort: "minimal", summary: "auto" },
  store: false,
  stream: true,
  include: ["reasoning.encrypted_content"],
  prompt_cache_key: "conversation-1",
};

test("Codex names no cap and is given one, and its stream ends in response.completed", async () => {
  const { provider, tollway, key } = await start();
  const post = (model, secret = key) =>
    request(`${tollway.url}/v1/responses`, { key: secret, body: { ...CODEX_BODY, model } });
  const sentCap = () => provider.calls.at(-1).body.max_output_tokens ?? provider.calls.at(-1).body.max_tokens;

  for (const model of ["gpt", "claude-native", "claude-local"]) {
    const reply = await post(model);
    expect(reply.text, model).toMatch(/event: response\.completed\ndata: .*\n\n$/);
    expect(sentCap()).toBe(32_000);
    expect(reply.headers).not.toHaveProperty("x-tollway-max-output");

    const lowered = await post(model, await tollway.signUp(model, totalBudget(0.01)));
    expect(sentCap()).toBe(Number(lowered.headers["x-tollway-max-output"]));
    expect(sentCap()).toBeLessThan(5000);
  }
  expect(provider.calls[0].body).toEqual({ ...CODEX_BODY, model: "upstream", max_output_tokens: 32_000 });
  expect(provider.calls.map(dialectOf)).toEqual([
    "responses",
    "responses",
    "messages",
    "messages",
    "chat",
    "chat",
  ]);
  expect(await tollway.entries()).toMatchObject(provider.calls.map(() => ({ status: "ok", usage: USAGE })));

  const error = { message: "Too long", code: "context_length_exceeded" };
  provider.answer = (call) => call.json({ error }, 400);
  expect(await post("claude-local")).toMatchObject({ status: 400, json: { error } });
});
