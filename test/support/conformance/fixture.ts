// The server that the suite's scenarios describe. Tollway stands between the two.
import { setImmediate } from "node:timers/promises";
import {
  CLIENT_CAPABILITIES_META_KEY,
  INVALID_PARAMS,
  ProtocolError,
  Server,
} from "@modelcontextprotocol/server";
import { modernUpstream, text } from "../upstream.ts";

const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const WAV = "UklGRiQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQAAAAA=";

const words = (text) => ({ type: "text", text });
const image = { type: "image", data: PNG, mimeType: "image/png" };
const embedded = (uri) => ({
  type: "resource",
  resource: { uri, mimeType: "text/plain", text: "Embedded." },
});
const said = (...blocks) => ({ messages: blocks.map((content) => ({ role: "user", content })) });

const form = (field, type = "string") => ({
  method: "elicitation/create",
  params: {
    message: `Give the ${field}.`,
    requestedSchema: { type: "object", properties: { [field]: { type } }, required: [field] },
  },
});
const sample = {
  method: "sampling/createMessage",
  params: { messages: [{ role: "user", content: words("Name a city.") }], maxTokens: 50 },
};
const roots = { method: "roots/list", params: {} };
const ask = (inputRequests, requestState) => ({ resultType: "input_required", inputRequests, requestState });

/** Asks until every question has an answer and the state has come back. */
const asking =
  (questions, state, finish = (answers) => text(`state-ok ${JSON.stringify(answers)}`)) =>
  ({ inputResponses = {}, requestState }) =>
    Object.keys(questions).every((key) => key in inputResponses) && requestState() === state
      ? finish(inputResponses)
      : ask(questions, state);

async function logThrice({ log }) {
  for (const step of ["started", "working", "done"]) await log("info", step);
  return text("Logged.");
}

const tools = {
  simple_text: () => text("Some text."),
  image_content: () => ({ content: [image] }),
  audio_content: () => ({ content: [{ type: "audio", data: WAV, mimeType: "audio/wav" }] }),
  embedded_resource: () => ({ content: [embedded("test://embedded-resource")] }),
  multiple_content_types: () => ({ content: [words("Three kinds."), image, embedded("test://mixed")] }),
  error_handling: () => ({ ...text("It failed, as it should."), isError: true }),
  tool_with_logging: logThrice,
  logging_tool: logThrice,
  async tool_with_progress({ _meta: { progressToken } = {}, notify }) {
    for (const progress of progressToken === undefined ? [] : [0, 50, 100]) {
      await notify({ method: "notifications/progress", params: { progressToken, progress, total: 100 } });
      await setImmediate();
    }
    return text("Done.");
  },
  sampling: asking({ reply: sample }),
  elicitation: asking({ reply: form("username") }),
  elicitation_sep1034_defaults: asking({ reply: form("name") }),
  elicitation_sep1330_enums: asking({ reply: form("choice") }),
  missing_capability: asking({ reply: sample }),
  streaming_elicitation: asking({ reply: form("name") }),
  input_required_result_elicitation: asking({ user_name: form("name") }, undefined, ({ user_name }) =>
    text(`Hello, ${user_name.content?.name}!`),
  ),
  input_required_result_sampling: asking({ capital_question: sample }),
  input_required_result_list_roots: asking({ client_roots: roots }),
  input_required_result_request_state: asking({ confirm: form("ok", "boolean") }, "asked"),
  // Its state is unsigned, so it is Tollway that must notice a change.
  input_required_result_tampered_state: asking({ confirm: form("ok", "boolean") }, "asked"),
  input_required_result_multiple_inputs: asking(
    { user_name: form("name"), greeting: sample, client_roots: roots },
    "asked",
  ),
  input_required_result_multi_round(request) {
    const second = asking({ step2: form("color") }, "second");
    return request.requestState() === "second"
      ? second(request)
      : asking({ step1: form("name") }, "first", () => second(request))(request);
  },
  input_required_result_capabilities(request) {
    const { sampling, elicitation } = request.envelope[CLIENT_CAPABILITIES_META_KEY];
    return asking({ ...(sampling && { sample }), ...(elicitation && { name: form("name") }) })(request);
  },
};

const prompts = {
  simple_prompt: () => said(words("A prompt.")),
  prompt_with_arguments: (_, { arg1, arg2 }) => said(words(`arg1='${arg1}', arg2='${arg2}'`)),
  prompt_with_embedded_resource: (_, { resourceUri }) => said(embedded(resourceUri), words("Read this.")),
  prompt_with_image: () => said(image, words("Look at this.")),
  input_required_result_prompt: asking({ user_context: form("context") }, undefined, (answers) =>
    said(words(JSON.stringify(answers))),
  ),
};

const resources = {
  "test://static-text": { mimeType: "text/plain", text: "Static text." },
  "test://static-binary": { mimeType: "image/png", blob: PNG },
  "test://watched-resource": { mimeType: "text/plain", text: "Watched." },
};

function read(uri) {
  const id = /^test:\/\/template\/(\w+)\/data$/.exec(uri)?.[1];
  const found = id ? { mimeType: "application/json", text: JSON.stringify({ id }) } : resources[uri];
  if (!found) throw new ProtocolError(INVALID_PARAMS, "Resource not found", { uri });
  return { contents: [{ uri, ...found }] };
}

const listed = (table, fields) =>
  Object.keys(table).map((name) => ({ name: `test_${name}`, description: name, ...fields }));
const ownName = ({ name }) => name.replace(/^test_/, "");

export async function startFixture() {
  const changing = { listChanged: true };
  const capabilities = {
    tools: changing,
    prompts: changing,
    resources: { ...changing, subscribe: true },
    completions: {},
    logging: {},
  };
  const handlers = {
    "tools/list": () => ({
      tools: listed(tools, { inputSchema: { type: "object" }, annotations: { readOnlyHint: true } }),
    }),
    "tools/call": ({ params }, { mcpReq }) => tools[ownName(params)](mcpReq),
    "prompts/list": () => ({ prompts: listed(prompts) }),
    "prompts/get": ({ params }, { mcpReq }) => prompts[ownName(params)](mcpReq, params.arguments),
    "resources/list": () => ({
      resources: Object.keys(resources).map((uri) => ({ uri, name: uri, description: uri })),
    }),
    "resources/templates/list": () => ({
      resourceTemplates: [{ uriTemplate: "test://template/{id}/data", name: "data" }],
    }),
    "resources/read": ({ params }) => read(params.uri),
    "completion/complete": ({ params }) => ({ completion: { values: [`${params.argument.value}is`] } }),
  };

  const adding = (table, notice) => () => {
    table[`added_${Object.keys(table).length}`] = Object.values(table)[0];
    upstream.notify[notice]();
    return text("Added.");
  };
  tools.trigger_tool_change = adding(tools, "toolsChanged");
  tools.trigger_prompt_change = adding(prompts, "promptsChanged");

  const upstream = await modernUpstream(() => {
    const server = new Server({ name: "fixture", version: "1" }, { capabilities });
    for (const [method, handler] of Object.entries(handlers)) server.setRequestHandler(method, handler);
    return server;
  });
  return upstream;
}
