import { describe, expect, test } from "vitest";
import { chatCall, HELLO, sent, translate } from "./translation-support.ts";

const SCHEMA = { type: "object", properties: { city: { type: "string" } } };
const PNG = "data:image/png;base64,AAAA";
const PDF = "data:application/pdf;base64,JVBERi0=";
const PNG_BLOCK = { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } };
const PDF_SOURCE = { type: "base64", media_type: "application/pdf", data: "JVBERi0=" };
const CACHED = { cache_control: { type: "ephemeral", ttl: "1h" } };
const text = (words) => ({ type: "text", text: words });
const user = (content) => ({ role: "user", content });
const use = (id, input = {}) => ({ type: "tool_use", id, name: "look", input });
const chatTool = (name) => ({ type: "function", function: { name, parameters: SCHEMA } });

describe("Chat to Messages", () => {
  const toMessages = (fields, target = {}) => sent("chat>messages", fields, target);

  test("settings map, defaults and hints go, and unknown fields pass", () => {
    const fields = { max_completion_tokens: 50, stop: "END", temperature: 0.2, stream: true, top_k: 3 };
    const quiet = { n: 1, top_p: 1, presence_penalty: 0, logit_bias: {}, seed: null, user: "u", store: true };
    expect(toMessages({ ...fields, ...quiet, stream_options: { include_usage: true } })).toEqual({
      model: "claude-sonnet-4-5",
      messages: [user([text("Hello")])],
      max_tokens: 50,
      stop_sequences: ["END"],
      temperature: 0.2,
      stream: true,
      top_k: 3,
    });
  });

  test("leading instructions become the system prompt, and later ones stay in place", () => {
    const messages = [
      { role: "system", content: [{ ...text("A"), ...CACHED }] },
      { role: "developer", content: [{ ...text("B"), prompt_cache_breakpoint: { mode: "explicit" } }] },
      { ...user("Hi"), name: "Ann" },
      { role: "system", content: "C" },
    ];
    expect(toMessages({ messages })).toMatchObject({
      system: [
        { ...text("A"), ...CACHED },
        { ...text("B"), cache_control: { type: "ephemeral" } },
      ],
      messages: [user([text("Ann:"), text("Hi"), text("<system>\nC\n</system>")])],
    });
  });

  test("results in a row, one with an image and one empty, make one turn", () => {
    const messages = [
      ...HELLO,
      {
        role: "assistant",
        content: "",
        tool_calls: [chatCall("fn.a:0", "look", ""), chatCall("b", "look", "{")],
      },
      {
        role: "tool",
        tool_call_id: "fn.a:0",
        content: [{ type: "image_url", image_url: { url: PNG }, ...CACHED }],
      },
      user("And?"),
      { role: "tool", tool_call_id: "b", content: "" },
    ];
    expect(toMessages({ messages }).messages.slice(1)).toEqual([
      { role: "assistant", content: [use("fn_2ea_3a0"), use("b", { invalid_json: "{" })] },
      user([
        { type: "tool_result", tool_use_id: "fn_2ea_3a0", content: [PNG_BLOCK], ...CACHED },
        { type: "tool_result", tool_use_id: "b" },
        text("And?"),
      ]),
    ]);
  });

  test("empty messages leave no blank block, and a last assistant turn no trailing space", () => {
    const messages = [
      user(" "),
      { role: "assistant", content: null },
      user(""),
      { role: "assistant", content: "So " },
    ];
    expect(toMessages({ messages }).messages).toEqual([
      user([text("(empty)")]),
      { role: "assistant", content: [text("So")] },
    ]);
  });

  test("images and files, by URL and inline", () => {
    const url = "https://files.example/a";
    const content = [
      { type: "image_url", image_url: { url, detail: "low" } },
      { type: "file", file: { file_data: PDF, filename: "a.pdf" } },
      { type: "file", file: { file_data: "JVBERi0=" } },
      { type: "file", file: { file_data: url } },
      { type: "file", file: { file_data: "data:text/plain;charset=utf-8;base64,SGk=" } },
    ];
    expect(toMessages({ messages: [user(content)] }).messages[0].content).toEqual([
      { type: "image", source: { type: "url", url } },
      { type: "document", source: PDF_SOURCE, title: "a.pdf" },
      { type: "document", source: PDF_SOURCE },
      { type: "document", source: { type: "url", url } },
      { type: "document", source: { type: "text", media_type: "text/plain", data: "Hi" } },
    ]);
  });

  test.each([
    [{ tool_choice: "required" }, { type: "any" }, 2],
    [{ tool_choice: "none", parallel_tool_calls: false }, { type: "none" }, 2],
    [{ parallel_tool_calls: false }, { type: "auto", disable_parallel_tool_use: true }, 2],
    [{ tool_choice: chatTool("b") }, { type: "tool", name: "b" }, 2],
    [
      { tool_choice: { type: "allowed_tools", allowed_tools: { mode: "auto", tools: [chatTool("a")] } } },
      { type: "auto" },
      1,
    ],
  ])("tool choice %j", (fields, choice, count) => {
    const { tools, tool_choice } = toMessages({ tools: [chatTool("a"), chatTool("b")], ...fields });
    expect([tools[0], tools.length, tool_choice]).toEqual([
      { name: "a", input_schema: SCHEMA },
      count,
      choice,
    ]);
  });

  test.each([
    "claude-3-7-sonnet-latest",
    "claude-sonnet-4-20250514",
    "claude-opus-4-1",
    "us.anthropic.claude-haiku-4-5-20251001-v1:0",
    "qwen3",
  ])("%s thinks on a budget under the cap", (model) => {
    const budget = (fields, maxOutputTokens = 64_000) =>
      toMessages({ reasoning_effort: "high", ...fields }, { model, maxOutputTokens }).thinking.budget_tokens;
    expect([
      budget({}),
      budget({ max_tokens: 4000 }),
      budget({ max_tokens: 1025 }),
      budget({}, 8000),
    ]).toEqual([16_384, 3000, 1024, 6000]);
  });

  test.each([
    ["claude-sonnet-4-6", "xhigh", "high"],
    ["anthropic.claude-opus-4-7", "xhigh", "xhigh"],
    ["claude-fable-5", "minimal", "low"],
  ])("%s thinks adaptively, beside a schema", (model, asked, effort) => {
    const response_format = { type: "json_schema", json_schema: { name: "place", schema: SCHEMA } };
    expect(toMessages({ reasoning_effort: asked, response_format }, { model })).toMatchObject({
      thinking: { type: "adaptive" },
      output_config: { effort, format: { type: "json_schema", schema: SCHEMA } },
    });
  });

  test("thinking can be turned off, or asked for in the other spellings", () => {
    expect(toMessages({ reasoning_effort: "none" }).thinking).toEqual({ type: "disabled" });
    expect(toMessages({ reasoning: { effort: "low" } }).thinking.budget_tokens).toBe(2048);
    expect(toMessages({ thinking: { type: "adaptive" } }).thinking).toEqual({ type: "adaptive" });
  });
});

describe("Messages to Chat", () => {
  const toChat = (fields) => sent("messages>chat", fields);

  test("a request like Claude Code's", () => {
    const request = toChat({
      system: [text("A"), { ...text("B"), ...CACHED }],
      messages: [
        user([{ ...text("Go"), ...CACHED }]),
        {
          role: "assistant",
          content: [
            { type: "thinking", thinking: "Hm", signature: "claude's" },
            use("a"),
            use("b", { x: 1 }),
          ],
        },
        user([
          { type: "tool_result", tool_use_id: "a", content: [PNG_BLOCK] },
          { type: "tool_result", tool_use_id: "b", content: "No such file", is_error: true },
          text("Carry on"),
        ]),
        { role: "assistant", content: [] },
        user(""),
      ],
      tools: [{ name: "look", input_schema: SCHEMA, ...CACHED }],
      metadata: { user_id: "u" },
      thinking: { type: "adaptive" },
      output_config: { effort: "high" },
      context_management: { edits: [{ type: "clear_thinking_20251015", keep: "all" }] },
      stream: true,
    });
    expect(request).toEqual({
      model: "claude-sonnet-4-5",
      messages: [
        { role: "system", content: "A\n\nB" },
        user("Go"),
        {
          role: "assistant",
          content: null,
          tool_calls: [chatCall("a", "look"), chatCall("b", "look", '{"x":1}')],
        },
        { role: "tool", tool_call_id: "a", content: expect.stringContaining("next user message") },
        { role: "tool", tool_call_id: "b", content: "Error:\n\nNo such file" },
        user([
          text("Attachments of tool result a:"),
          { type: "image_url", image_url: { url: PNG } },
          text("Carry on"),
        ]),
      ],
      tools: [chatTool("look")],
      max_tokens: 100,
      reasoning_effort: "high",
      stream: true,
    });
  });

  test("documents, a schema, stop sequences, tool choice and a server's extras", () => {
    const content = [
      { type: "document", source: PDF_SOURCE },
      { type: "document", title: "Notes", source: { type: "text", data: "Hi" } },
    ];
    const request = toChat({
      messages: [user(content)],
      output_config: { format: { type: "json_schema", schema: SCHEMA } },
      stop_sequences: ["END"],
      tools: [{ name: "a", input_schema: SCHEMA }],
      tool_choice: { type: "tool", name: "a", disable_parallel_tool_use: true },
      min_p: 0.1,
    });
    expect(request).toMatchObject({
      messages: [user([{ type: "file", file: { file_data: PDF } }, text("Notes"), text("Hi")])],
      response_format: { type: "json_schema", json_schema: { schema: SCHEMA, strict: true } },
      stop: ["END"],
      tool_choice: { type: "function", function: { name: "a" } },
      parallel_tool_calls: false,
      min_p: 0.1,
    });
  });

  test.each([
    [{ type: "enabled", budget_tokens: 1024 }, "low"],
    [{ type: "enabled", budget_tokens: 10_000 }, "medium"],
    [{ type: "enabled", budget_tokens: 31_999 }, "high"],
    [{ type: "disabled" }, undefined],
  ])("thinking %j is effort %s", (thinking, effort) => {
    expect(toChat({ thinking }).reasoning_effort).toBe(effort);
  });
});

describe("Responses", () => {
  const codex = {
    instructions: "A",
    input: [
      { type: "message", role: "developer", content: [{ type: "input_text", text: "B" }] },
      user([{ type: "input_text", text: "Go" }]),
      { type: "reasoning", summary: [], content: null, encrypted_content: "openai's" },
      { type: "message", role: "assistant", content: [{ type: "output_text", text: "On it" }] },
      { type: "function_call", call_id: "a", namespace: "files", name: "read", arguments: "{}" },
      { type: "custom_tool_call", call_id: "b", name: "patch", input: "+x" },
      { type: "function_call_output", call_id: "a", output: [{ type: "input_image", image_url: PNG }] },
      { type: "custom_tool_call_output", call_id: "b", output: "ok" },
    ],
    tools: [
      {
        type: "namespace",
        name: "files",
        tools: [{ type: "function", name: "read", parameters: SCHEMA, strict: false }],
      },
      {
        type: "custom",
        name: "patch",
        format: { type: "grammar", syntax: "lark", definition: "start: LINE" },
      },
    ],
    tool_choice: "auto",
    parallel_tool_calls: false,
    reasoning: { effort: "medium", summary: "auto" },
    store: false,
    stream: true,
    include: ["reasoning.encrypted_content"],
    prompt_cache_key: "k",
    client_metadata: { window: "w" },
    text: { verbosity: "low" },
  };

  test("a request like Codex's, for Chat", () => {
    const { messages, tools, ...rest } = sent("responses>chat", codex);
    expect(messages).toMatchObject([
      { role: "system", content: "A\n\nB" },
      user("Go"),
      {
        content: "On it",
        tool_calls: [chatCall("a", "files__read"), chatCall("b", "patch", '{"input":"+x"}')],
      },
      { role: "tool", tool_call_id: "a" },
      { role: "tool", tool_call_id: "b", content: "ok" },
      user([{ type: "text" }, { image_url: { url: PNG } }]),
    ]);
    expect(tools).toMatchObject([
      chatTool("files__read"),
      {
        function: {
          description: expect.stringContaining("start: LINE"),
          parameters: { required: ["input"] },
        },
      },
    ]);
    expect(rest).toEqual({
      model: "claude-sonnet-4-5",
      tool_choice: "auto",
      parallel_tool_calls: false,
      reasoning_effort: "medium",
      stream: true,
    });
  });

  test("a request like Codex's, for Messages", () => {
    const { messages, tools, ...rest } = sent("responses>messages", codex);
    expect(messages.map(({ content }) => content.map(({ type }) => type))).toEqual([
      ["text"],
      ["text", "tool_use", "tool_use"],
      ["tool_result", "tool_result", "text", "image"],
    ]);
    expect(tools.map(({ name }) => name)).toEqual(["files__read", "patch"]);
    expect(rest).toEqual({
      model: "claude-sonnet-4-5",
      system: [text("A\n\nB")],
      tool_choice: { type: "auto", disable_parallel_tool_use: true },
      thinking: { type: "enabled", budget_tokens: 8192 },
      stream: true,
    });
  });

  test("a file, a cache mark, a schema and the cap reach Messages", () => {
    const url = "https://files.example/a.pdf";
    const request = sent("responses>messages", {
      input: [user([{ type: "input_file", file_url: url, ...CACHED }])],
      text: { format: { type: "json_schema", name: "place", schema: SCHEMA } },
      max_output_tokens: 20,
    });
    expect(request).toMatchObject({
      messages: [user([{ type: "document", source: { type: "url", url }, ...CACHED }])],
      output_config: { format: { schema: SCHEMA } },
      max_tokens: 20,
    });
  });
});

test.each([
  ["chat>messages", { n: 2 }, '"n"'],
  ["chat>messages", { logprobs: true }, '"logprobs"'],
  ["chat>messages", { seed: 0 }, '"seed"'],
  ["chat>messages", { temperature: 1.5 }, '"temperature"'],
  ["chat>messages", { web_search_options: {} }, '"web_search_options"'],
  ["chat>messages", { response_format: { type: "json_object" } }, '"response_format.type"'],
  ["chat>messages", { reasoning_effort: "low", max_tokens: 1024 }, '"reasoning_effort"'],
  ["chat>messages", { reasoning_effort: "low", thinking: { type: "disabled" } }, '"thinking"'],
  ["chat>messages", { tool_choice: "required" }, '"tool_choice"'],
  ["chat>messages", { messages: [user([{ type: "input_audio" }])] }, '"messages[0].content[0].type"'],
  ["chat>messages", { messages: [null] }, '"messages[0].role"'],
  ["messages>chat", { tools: [{ type: "web_search_20250305", name: "web_search" }] }, "web_search_20250305"],
  ["messages>chat", { mcp_servers: [{ name: "a" }] }, '"mcp_servers"'],
  ["messages>chat", { context_management: { edits: [{ type: "compact_20260112" }] } }, "context_management"],
  ["messages>chat", { output_config: { task_budget: { total: 5 } } }, '"output_config.task_budget"'],
  ["messages>chat", { messages: [user([{ type: "image", source: { type: "file" } }])] }, "source.type"],
  ["responses>chat", { previous_response_id: "resp_1" }, '"previous_response_id"'],
  ["responses>chat", { conversation: { id: "c" } }, '"conversation"'],
  ["responses>chat", { background: true }, '"background"'],
  ["responses>chat", { input: [{ type: "item_reference", id: "a" }] }, "store: false"],
  ["responses>chat", { input: [{ id: "a" }] }, "item_reference"],
  ["responses>chat", { tools: [{ type: "web_search" }] }, "web_search"],
  ["responses>chat", { messages: HELLO }, '"messages"'],
  ["responses>messages", { text: { format: { type: "json_object" } } }, '"text.format"'],
  ["responses>messages", { reasoning: { effort: "low" }, max_output_tokens: 20 }, '"reasoning.effort"'],
  ["responses>messages", { input: [user([{ type: "input_image", image_url: "x" }])] }, '"input"'],
])("%s refuses %j by name", (pair, fields, name) => {
  expect(() => translate(pair, fields)).toThrow(
    expect.objectContaining({ status: 400, message: expect.stringContaining(name) }),
  );
});
