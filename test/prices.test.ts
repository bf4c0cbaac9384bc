import { expect, test } from "vitest";
import { totalBudget } from "./support/gateway.ts";
import { completion, startProvider, usageOf } from "./support/provider.ts";
import { answerInKind, message, responseOf } from "./support/replies.ts";
import { chatBody, request, runCommand, serve, writeConfig } from "./support/tollway.ts";

const allow = ["serviceTiers", "providerTools"];
const configAt = (url) => ({
  providers: {
    openai: { type: "openai", url },
    anthropic: { type: "anthropic", url },
    gpu: { type: "vllm", url },
  },
  models: {
    "gpt-*": { provider: "openai", model: "gpt-*", allow },
    "claude-*": { provider: "anthropic", model: "claude-*", allow },
    smart: { provider: "anthropic", model: "claude-sonnet-4-5" },
    mystery: { provider: "openai" },
    // The name of a hosted model, for one that is free.
    "claude-haiku-4-5": { provider: "gpu" },
    own: {
      provider: "openai",
      allow,
      cost: {
        input: 1,
        output: 2,
        longContext: { above: 10_000, input: 3, output: 4 },
        tiers: { priority: { input: 5, output: 6 } },
      },
    },
  },
  plans: { default: {}, pro: { markup: "50%", charges: { own: { input: 10, output: 20 } } } },
});

async function startPriced() {
  const mock = await startProvider(answerInKind);
  const tollway = await serve(configAt(mock.url));
  const post = (key, path, body) => request(`${tollway.url}/v1/${path}`, { key, body });
  return { mock, tollway, post };
}

const chat = (model, usage, asked = {}, served = {}) => [
  "chat/completions",
  chatBody({ model, ...asked }),
  { ...completion(usage), ...served },
];
const claude = (usage) => [
  "messages",
  chatBody({ model: "claude-sonnet-4-5", max_tokens: 1000 }),
  message(usage),
];
const thousand = usageOf(1000, 1000);
const tier = (service_tier) => ({ service_tier });
const pass = { input_tokens: 1000, output_tokens: 1000 };

const COSTS = {
  "catalog rates": [chat("gpt-5", thousand), "0.01125"],
  "a dated name": [chat("gpt-5-2025-08-07", thousand), "0.01125"],
  "cache reads": [chat("gpt-5", { ...thousand, prompt_tokens_details: { cached_tokens: 800 } }), "0.01035"],
  priority: [chat("gpt-5", thousand, tier("priority"), tier("priority")), "0.0225"],
  flex: [chat("gpt-5", thousand, tier("flex")), "0.005625"],
  "priority asked, the usual served": [chat("gpt-5", thousand, tier("priority"), tier("default")), "0.01125"],
  "priority served unasked": [chat("gpt-5", thousand, {}, tier("priority")), "0.0225"],
  audio: [
    chat("gpt-audio", {
      ...thousand,
      prompt_tokens_details: { audio_tokens: 600 },
      completion_tokens_details: { audio_tokens: 500 },
    }),
    "0.0572",
  ],
  "five-minute cache writes": [
    claude({ input_tokens: 3, cache_creation_input_tokens: 12_304, output_tokens: 550 }),
    "0.054399",
  ],
  "both lifetimes": [
    claude({ cache_creation_input_tokens: 3000, cache_creation: { ephemeral_1h_input_tokens: 1000 } }),
    "0.01383",
  ],
  "just under long context": [claude({ input_tokens: 200_000 }), "0.6003"],
  "long context, by cached tokens": [
    claude({ input_tokens: 1, cache_read_input_tokens: 200_000 }),
    "0.120456",
  ],
  "Anthropic's searches": [claude({ server_tool_use: { web_search_requests: 3 } }), "0.03033"],
  "an advisor, at its provider's price": [
    claude({
      iterations: [
        { type: "message", ...pass },
        { type: "advisor_message", model: "claude-haiku-4-5", ...pass },
      ],
    }),
    "0.024",
  ],
  "OpenAI's searches": [
    [
      "responses",
      { model: "gpt-5", input: "Hi", tools: [{ type: "web_search" }] },
      responseOf("resp_1", { output: [{ type: "web_search_call" }, { type: "web_search_call" }] }),
    ],
    "0.0202125",
  ],
  "the config's cost": [chat("own", thousand), "0.003"],
  "cost.longContext": [chat("own", usageOf(20_000, 1000)), "0.064"],
  "cost.tiers": [chat("own", thousand, tier("priority")), "0.011"],
};

test("each kind of usage costs its own rate", async () => {
  const { mock, tollway, post } = await startPriced();
  const key = await tollway.signUp("acme", totalBudget(1000));
  for (const [what, [[path, body, reply], cost]] of Object.entries(COSTS)) {
    mock.answer = (call) => call.json(reply);
    expect((await post(key, path, body)).status, what).toBe(200);
    expect
      .soft((await tollway.entries()).at(-1), what)
      .toMatchObject({ cost, charge: cost, estimated: false });
    await tollway.expectSettled();
  }
});

test("names are strict, charges replace the markup, and a request with no cap gets the maximum", async () => {
  const { mock, tollway } = await startPriced();
  const key = await tollway.signUp("acme", { plan: "pro" });
  const unpriced = [
    { model: "mystery" },
    { model: "gpt-5-fake" },
    { model: "claude-sonnet-4-5-fake" },
    { model: "own", ...tier("flex") },
    { model: "gpt-4o", modalities: ["audio"] },
  ];
  for (const fields of unpriced) {
    expect(await tollway.chat(key, fields)).toMatchObject({
      status: 400,
      headers: { "x-tollway-error": "model_unpriced" },
    });
  }
  expect(mock.calls).toEqual([]);

  const special = await tollway.signUp("special", {
    plan: "pro",
    charges: { "gpt-*": { input: 100, output: 0 } },
  });
  for (const each of [key, special])
    for (const model of ["own", "gpt-5"]) await tollway.chat(each, { model });
  expect((await tollway.entries()).map(({ cost, charge }) => [cost, charge])).toEqual([
    ["0.00005", "0.0005"],
    ["0.0002125", "0.00031875"],
    ["0.00005", "0.000075"],
    ["0.0002125", "0.001"],
  ]);

  expect(mock.calls.slice(0, 2).map(({ body }) => body.max_completion_tokens)).toEqual([4096, 128_000]);
  await tollway.chat(key, { model: "smart" });
  expect(mock.calls.at(-1).body.max_tokens).toBe(64_000);
  await tollway.expectSettled();
});

test("a call is held at the dearest rates that it can reach", async () => {
  const { mock, tollway, post } = await startPriced();
  const key = await tollway.signUp("acme", totalBudget(1000));
  async function expectHeld(path, fields, input, output, fees = 0) {
    const body = chatBody({ max_tokens: 1000, ...fields });
    let held;
    mock.answer = async (call) => {
      [{ held }] = (await tollway.adminOk("GET", "/tenants/acme")).budgets;
      return answerInKind(call);
    };
    await post(key, path, body);
    const tokens = fees ? 400_000 : JSON.stringify(body).length + 2048;
    expect(Number(held), fields.model).toBeCloseTo((tokens * input + 1000 * output) / 1e6 + fees, 8);
  }
  await expectHeld("chat/completions", { model: "gpt-5", ...tier("priority") }, 2.5, 20);
  // The provider may serve the usual tier in place of flex.
  await expectHeld("chat/completions", { model: "gpt-5", ...tier("flex") }, 1.25, 10);
  await expectHeld("chat/completions", { model: "gpt-5", web_search_options: {} }, 1.25, 10, 0.01);
  await expectHeld("chat/completions", { model: "own", user: "x".repeat(10_000) }, 3, 4);
  await expectHeld("messages", { model: "smart" }, 3.75, 15);
  await expectHeld("messages", { model: "smart", cache_control: { type: "ephemeral", ttl: "1h" } }, 6, 15);
  await expectHeld("messages", { model: "smart", system: "x".repeat(300_000) }, 7.5, 22.5);
  await tollway.expectSettled();
});

test("check lists each model's rates and their source, and warns of a model with none", async () => {
  const config = configAt("http://127.0.0.1:9/v1");
  const { code, stdout, stderr } = await runCommand(["check", "--config", await writeConfig(config)]);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /smart +3 +15 +0\.3 +3\.75 .*genai-prices .*anthropic\/claude-sonnet-4-5\nsmart, above 200000 tokens +6 +22\.5/,
  );
  expect(stdout).toMatch(/own +1 +2 .*the config/);
  expect(stdout).toMatch(/gpt-\* .*the catalog's openai prices/);
  expect(stdout).toMatch(/mystery .*no price/);
  expect(stderr).toMatch(/^warning: .*mystery.* refused\W*$/);
});

test("check refuses a wildcard on an Azure deployment, whose one model would take any price", async () => {
  const providers = { azure: { type: "azure", url: "http://127.0.0.1:9/openai/deployments/d" } };
  const file = await writeConfig({ providers, models: { "*": { provider: "azure" } } });
  expect(await runCommand(["check", "--config", file])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("deployment"),
  });
});
