import { describe, expect, test } from "vitest";
import {
  accumulated,
  callChunk,
  chatCall,
  chunk,
  completion,
  gist,
  message,
  messageEvents,
  nextTurn,
  sent,
  streamed,
  translate,
  whole,
} from "./translation-support.ts";

const WITH_USAGE = { stream_options: { include_usage: true } };
const text = (words) => ({ type: "text", text: words });
const use = (id, input = {}) => ({ type: "tool_use", id, name: "look", input });
const thought = (thinking, signature) => ({ type: "thinking", thinking, signature });

describe.each(["chat>messages", "responses>messages"])("%s", (pair) => {
  const bothWays = async (reply) => [
    whole(pair, reply),
    await accumulated(pair, messageEvents(reply), WITH_USAGE),
  ];

  test("text, parallel calls, a call with no arguments, and cached tokens inside the input", async () => {
    const usage = {
      input_tokens: 10,
      cache_read_input_tokens: 200,
      cache_creation_input_tokens: 30,
      output_tokens: 5,
    };
    const content = [text("Looking"), use("a", { city: "Oslo" }), use("b")];
    for (const reply of await bothWays(message(content, "tool_use", usage))) {
      expect(gist(reply)).toEqual({
        text: "Looking",
        calls: [
          ["a", "look", { city: "Oslo" }],
          ["b", "look", {}],
        ],
        tokens: [240, 200, 5],
      });
    }
  });

  test("iterations are summed", async () => {
    const iterations = [
      { type: "compaction", input_tokens: 5000, output_tokens: 100 },
      { type: "message", input_tokens: 10, output_tokens: 5 },
    ];
    for (const reply of await bothWays(message([], "end_turn", { ...iterations[1], iterations }))) {
      expect(gist(reply).tokens).toEqual([5010, 0, 105]);
    }
  });

  test("thinking blocks come back whole and in their places", async () => {
    const content = [
      thought("First I think", "s1"),
      { type: "redacted_thinking", data: "d" },
      text("Looking"),
      thought("", "s2"),
      use("a"),
      thought("One more", "s3"),
      use("b"),
    ];
    for (const reply of await bothWays(message(content, "tool_use"))) {
      expect(sent(pair, nextTurn(reply)).messages[1]).toEqual({ role: "assistant", content });
    }
  });
});

describe("for a Chat client", () => {
  test.each([
    ["end_turn", [], "stop"],
    ["stop_sequence", [], "stop"],
    ["tool_use", [use("a")], "tool_calls"],
    ["max_tokens", [use("a")], "length"],
    ["refusal", [], "content_filter"],
  ])("%s is a finish reason", async (reason, content, finish) => {
    const reply = message(content, reason);
    expect(whole("chat>messages", reply).choices[0].finish_reason).toBe(finish);
    expect((await accumulated("chat>messages", messageEvents(reply))).choices[0].finish_reason).toBe(finish);
  });

  test("a refusal keeps its explanation", async () => {
    const reply = { ...message([], "refusal"), stop_details: { explanation: "No" } };
    expect(whole("chat>messages", reply).choices[0].message.refusal).toBe("No");
    expect((await accumulated("chat>messages", messageEvents(reply))).choices[0].message.refusal).toBe("No");
  });

  test("the usage chunk comes only if asked for", () => {
    const events = messageEvents(message([text("Hi")]));
    expect(streamed("chat>messages", events).every(({ choices }) => choices.length === 1)).toBe(true);
    expect(streamed("chat>messages", events, WITH_USAGE).at(-1)).toMatchObject({
      choices: [],
      usage: { total_tokens: 15 },
    });
  });

  test("a client may join the streamed lists of thinking blocks", () => {
    const content = [thought("A", "s1"), thought("B", "s2"), text("Hi")];
    const chunks = streamed("chat>messages", messageEvents(message(content)));
    const thinking_blocks = chunks.flatMap(({ choices }) => choices[0].delta.thinking_blocks ?? []);
    const request = sent("chat>messages", nextTurn(completion({ content: "Hi", thinking_blocks })));
    expect(request.messages[1].content).toEqual(content);
  });
});

describe.each(["messages>chat", "responses>chat"])("%s", (pair) => {
  const [A1, A2, B] = ['{"x":"}\\"', '"}', '{"y":2}'];
  const ANY_ID = expect.stringMatching(/^call_\w+$/);
  const name = "look";

  test.each([
    [
      "in order",
      ["a", "b"],
      [
        { index: 0, id: "a", name, json: A1 },
        { index: 0, json: A2 },
        { index: 1, id: "b", name, json: B },
      ],
    ],
    [
      "interleaved",
      ["a", "b"],
      [
        { index: 0, id: "a", name },
        { index: 1, id: "b", name },
        { index: 0, json: A1 },
        { index: 1, json: B },
        { index: 0, json: A2 },
      ],
    ],
    [
      "all at index 0",
      ["a", "b"],
      [
        { index: 0, id: "a", name, json: A1 },
        { index: 0, id: "b", name, json: B },
        { index: 0, id: "a", json: A2 },
      ],
    ],
    ["without indexes", ["a", "b"], [{ id: "a", name, json: A1 }, { json: A2 }, { id: "b", name, json: B }]],
    [
      "with neither",
      [ANY_ID, ANY_ID],
      [
        { name, json: A1 + A2 },
        { name, json: B },
      ],
    ],
    [
      "sharing an id",
      ["a", ANY_ID],
      [
        { index: 0, id: "a", name, json: A1 + A2 },
        { index: 1, id: "a", name },
        { index: 1, id: "a", json: B },
      ],
    ],
    [
      "repeated",
      ["a", "b"],
      [
        { index: 1, id: "a", name, json: A1 },
        { index: 1, id: "a", name, json: A2 },
        { index: 2, id: "b", name, json: B },
        { index: 2, id: "b", name, json: B },
      ],
    ],
    [
      "named late",
      ["a", "b"],
      [
        { index: 0, id: "a", json: A1 },
        { index: 0, name, json: A2 },
        { index: 1, id: "b", name, json: { y: 2 } },
      ],
    ],
  ])("text, then parallel calls %s", async (_, [first, second], fragments) => {
    const events = [chunk({ content: "Looking" }), ...fragments.map(callChunk), chunk({}, "stop")];
    expect(gist(await accumulated(pair, events))).toMatchObject({
      text: "Looking",
      calls: [
        [first, name, { x: '}"' }],
        [second, name, { y: 2 }],
      ],
    });
  });

  test("calls with no arguments have valid JSON", async () => {
    const calls = [chatCall("a", name, ""), chatCall("b", name, "null")];
    const events = calls.map((call, index) => chunk({ tool_calls: [{ ...call, index }] }));
    for (const reply of [whole(pair, completion({ tool_calls: calls })), await accumulated(pair, events)]) {
      expect(gist(reply).calls.map((call) => call[2])).toEqual([{}, {}]);
    }
  });

  test("a second call streams as soon as the first is complete", () => {
    const stream = translate(pair, { stream: true }).newStream();
    stream.push(callChunk({ index: 0, id: "a", name, json: B }));
    expect(JSON.stringify(stream.push(callChunk({ index: 1, id: "b", name, json: '{"early' })))).toContain(
      "early",
    );
  });

  test("usage is read from whichever chunk has it", async () => {
    const usage = { prompt_tokens: 240, completion_tokens: 5, prompt_tokens_details: { cached_tokens: 200 } };
    for (const last of [
      { choices: [], usage },
      { ...chunk({}, "stop"), x_groq: { usage } },
    ]) {
      const reply = await accumulated(pair, [{ choices: [] }, chunk({ content: "Hi" }), last, chunk({})]);
      expect(gist(reply).tokens).toEqual([240, 200, 5]);
      expect(reply.usage.input_tokens).toBe(pair === "messages>chat" ? 40 : 240);
      expect(reply.model).toBe("served");
    }
  });

  test.each(["reasoning_content", "reasoning"])(
    "%s and thought signatures go back as they came",
    async (field) => {
      const call = { ...chatCall("a", name), extra_content: { google: { thought_signature: "sig" } } };
      const detail = { type: "reasoning.text", index: 0 };
      const said = {
        [field]: "Hmm",
        reasoning_details: [{ ...detail, text: "Hmm", signature: "s" }],
        content: "Looking",
        tool_calls: [call],
      };
      const events = [
        chunk({ [field]: "Hm", reasoning_details: [{ ...detail, text: "Hm" }] }),
        chunk({ [field]: "m", reasoning_details: [{ ...detail, text: "m", signature: "s" }] }),
        chunk({ content: "Looking" }),
        chunk({ tool_calls: [call] }),
      ];
      for (const reply of [whole(pair, completion(said)), await accumulated(pair, events)]) {
        expect(sent(pair, nextTurn(reply)).messages[1]).toEqual({ role: "assistant", ...said });
      }
    },
  );
});

describe("for a Messages client", () => {
  test.each([
    [{ content: "Hi" }, "stop", "end_turn"],
    [{ content: "Hi" }, "length", "max_tokens"],
    [{ tool_calls: [chatCall("a", "look")] }, "stop", "tool_use"],
    [{ refusal: "No" }, "stop", "refusal"],
    [{}, "content_filter", "refusal"],
  ])("%j with %s is %s", async (said, finish, reason) => {
    expect(whole("messages>chat", completion(said, finish)).stop_reason).toBe(reason);
    expect((await accumulated("messages>chat", [chunk(said, finish)])).stop_reason).toBe(reason);
  });

  test("a stop sequence is named if the provider names it", () => {
    const reply = { choices: [{ message: { content: "Hi" }, finish_reason: "stop", stop_reason: "END" }] };
    expect(whole("messages>chat", reply, { stop_sequences: ["END"] })).toMatchObject({
      stop_reason: "stop_sequence",
      stop_sequence: "END",
    });
  });
});

describe("for a Responses client", () => {
  test("events are numbered, and each item is announced, filled and finished", () => {
    const events = streamed("responses>chat", [chunk({ reasoning: "Hm" }), chunk({ content: "Hi" }, "stop")]);
    expect(events.map((event) => event.sequence_number)).toEqual([...events.keys()]);
    expect(events.map(({ type }) => type.replace("response.", ""))).toEqual(
      [
        ["created", "in_progress", "output_item.added", "reasoning_summary_part.added"],
        ["reasoning_summary_text.delta", "reasoning_summary_text.done", "reasoning_summary_part.done"],
        ["output_item.done", "output_item.added", "content_part.added", "output_text.delta"],
        ["output_text.done", "content_part.done", "output_item.done", "completed"],
      ].flat(),
    );
    const finished = events.filter(({ type }) => type === "response.output_item.done");
    expect(events.at(-1).response.output).toEqual(finished.map(({ item }) => item));
  });

  test("a reply that meets the cap is incomplete, and so is the call that it cuts", () => {
    const events = [
      chunk({ content: "Hi" }),
      callChunk({ id: "a", name: "look", json: "{" }),
      chunk({}, "length"),
    ];
    expect(streamed("responses>chat", events).at(-1)).toMatchObject({
      type: "response.incomplete",
      response: {
        incomplete_details: { reason: "max_output_tokens" },
        output: [{ status: "completed" }, { status: "incomplete" }],
      },
    });
  });

  test("a refusal is a refusal part", async () => {
    const { output } = await accumulated("responses>chat", [
      chunk({ refusal: "N" }),
      chunk({ refusal: "o" }),
    ]);
    expect(output[0].content).toMatchObject([{ type: "refusal", refusal: "No" }]);
  });

  test("freeform and namespaced tools get their own form back, however long the name", async () => {
    const namespace = `mcp.${"n".repeat(70)}`;
    const tools = [
      { type: "custom", name: "patch" },
      { type: "namespace", name: namespace, tools: [{ type: "function", name: "read" }] },
    ];
    const flat = sent("responses>chat", { tools }).tools[1].function.name;
    expect(flat).toMatch(/^[\w-]{1,64}$/);
    const events = [
      callChunk({ id: "a", name: "patch", json: '{"input":"+x\\n"}' }),
      callChunk({ id: "b", name: flat }),
    ];
    expect((await accumulated("responses>chat", events, { tools })).output).toMatchObject([
      { type: "custom_tool_call", call_id: "a", name: "patch", input: "+x\n" },
      { type: "function_call", call_id: "b", namespace, name: "read", arguments: "{}" },
    ]);
  });

  test("one provider's reasoning is not sent to another kind", () => {
    const fromClaude = whole("responses>messages", message([thought("Hm", "s"), text("Hi")]));
    const fromChat = whole("responses>chat", completion({ reasoning: "Hm", content: "Hi" }));
    expect(sent("responses>chat", nextTurn(fromClaude)).messages[1]).toEqual({
      role: "assistant",
      content: "Hi",
    });
    expect(sent("responses>messages", nextTurn(fromChat)).messages[1].content).toEqual([text("Hi")]);
  });
});
