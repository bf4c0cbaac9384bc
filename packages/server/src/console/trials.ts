// A tried call reaches the handlers that every client's does, but from memory: there is no port, and no secret.
import { randomUUID } from "node:crypto";
import { createServer, type IncomingMessage, request } from "node:http";
import { duplexPair } from "node:stream";
import { text as readText } from "node:stream/consumers";
import type { Caller } from "@tollway/accounts";
import { type ErrorCode, TollwayError } from "@tollway/base";
import { findEntries, showEntry } from "@tollway/ledger";
import type { Rooms } from "../rooms.ts";

const CHAT_PATH = "/v1/chat/completions";

interface ChatReply {
  choices?: { message?: { content?: unknown } }[];
  error?: { message?: unknown };
}

interface ToolResult {
  content?: { text?: string }[];
  isError?: boolean;
  _meta?: { "tollway/callId"?: string; "tollway/error"?: ErrorCode; "tollway/approval"?: object };
}

/** Null if the database was away when the call ended. */
async function entryOf({ database }: Rooms, id: unknown) {
  const [entry] = await findEntries(database, typeof id === "string" ? [id] : []);
  return entry ? showEntry(entry) : null;
}

/** A provider's error page is relayed as it came. */
function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export async function tryModel(rooms: Rooms, caller: Caller, model: string, prompt: string) {
  const [near, far] = duplexPair();
  try {
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      createServer((...exchange) => {
        rooms.gateway
          .handlerFor("POST", CHAT_PATH)?.(caller, ...exchange)
          .catch(reject);
      }).emit("connection", far);
      far.on("close", () => near.push(null));
      request({ method: "POST", path: CHAT_PATH, createConnection: () => near }, resolve)
        .on("error", reject)
        .end(JSON.stringify({ model, messages: [{ role: "user", content: prompt }] }));
    });
    const result = jsonOrText(await readText(reply));
    const { choices, error } = (result ?? {}) as ChatReply;
    const said = choices?.[0]?.message?.content ?? error?.message ?? result;
    return {
      isError: reply.statusCode !== 200,
      text: typeof said === "string" ? said : "",
      result,
      entry: await entryOf(rooms, reply.headers["x-tollway-call-id"]),
      approval: null,
    };
  } finally {
    for (const end of [near, far]) end.destroy();
  }
}

/** As a client that cannot ask a person anything, so what needs a confirmation goes to review. */
export async function tryTool(rooms: Rooms, caller: Caller, name: string, args: object) {
  const call = new Request("http://tollway.invalid/mcp", {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({
      jsonrpc: "2.0",
      id: randomUUID(),
      method: "tools/call",
      params: { name, arguments: args },
    }),
  });
  const text = await (await (await rooms.mcp()).fetch(call, { ...caller, tags: {} })).text();
  const lastEvent = text.split("\n").findLast((line) => line.startsWith("data:"));
  const { result, error } = JSON.parse(lastEvent?.slice("data:".length) ?? text) as {
    result?: ToolResult;
    error?: { message: string };
  };
  if (!result) throw new TollwayError("invalid_request", error?.message ?? "The tool gave no result.");

  const { content = [], isError = false, _meta: meta = {} } = result;
  const said = content.flatMap((part) => part.text ?? []).join("\n");
  if (meta["tollway/error"] && !meta["tollway/callId"]) throw new TollwayError(meta["tollway/error"], said);
  const entry = await entryOf(rooms, meta["tollway/callId"]);
  return { isError, text: said, result, entry, approval: meta["tollway/approval"] ?? null };
}
