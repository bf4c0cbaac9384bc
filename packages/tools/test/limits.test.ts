import { expect, test } from "vitest";
import { serve, textOf, tool } from "./support.ts";

const MB = 1024 * 1024;
const work = tool("work", () => "Worked.");
const callOf = (args = "{}") =>
  `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"work","arguments":${args}}}`;
// The message, its params and its arguments are three levels.
const nested = (depth: number) => callOf(`{"a":${"[".repeat(depth - 3)}${"]".repeat(depth - 3)}}`);
const oversized = callOf(JSON.stringify({ a: "x".repeat(4 * MB) }));

function post(url: URL, body: RequestInit["body"], extraHeaders = {}) {
  const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  return fetch(url, { method: "POST", body, duplex: "half", headers: { ...headers, ...extraHeaders } });
}

test.each([
  ["malformed JSON", "{", 400, -32700],
  ["an empty body", "", 400, -32700],
  ["invalid UTF-8", Buffer.from([0x22, 0xff, 0x22]), 400, -32700],
  ["JSON that is no message", "null", 400, -32600],
  ["a batch", `[${callOf()},${callOf()}]`, 400, -32600],
  ["129 levels", nested(129), 400, -32600],
  ["a million levels", nested(1_000_000), 400, -32600],
  ["a declared 4 MB and more", oversized, 413, -32000],
  ["a streamed 4 MB and more", new Blob([oversized, oversized]).stream(), 413, -32000],
])("refuses %s, and goes on serving", async (_title, body, status, code) => {
  const { url, entries } = await serve([work]);
  const response = await post(url, body);
  expect(response.status).toBe(status);
  expect(await response.json()).toMatchObject({ jsonrpc: "2.0", error: { code } });
  expect(entries).toEqual([]);
  expect(await (await post(url, nested(128))).text()).toContain("Worked.");
});

test("allows only the listed origins", async () => {
  const { url, statuses } = await serve([work], { allowedOrigins: ["https://app.example.com"] });
  for (const origin of ["https://app.example.com.example.net", "http://app.example.com", "null"]) {
    expect((await post(url, callOf(), { origin })).status).toBe(403);
  }
  expect(await (await post(url, callOf(), { origin: "https://app.example.com" })).text()).toContain(
    "Worked.",
  );
  expect(statuses()).toEqual(["ok"]);
});

test("allows no origin by default, and only POST", async () => {
  const { url } = await serve([work]);
  expect((await post(url, callOf(), { origin: url.origin })).status).toBe(403);
  const response = await fetch(url);
  expect([response.status, response.headers.get("allow")]).toEqual([405, "POST"]);
});

test("meters the tool in the body, whatever the headers say", async () => {
  const { url, entries } = await serve([work, tool("free", () => "")], {
    overrides: { work: { charge: "1" } },
  });
  await (await post(url, callOf(), { "mcp-method": "tools/call", "mcp-name": "free" })).text();
  expect(entries).toMatchObject([{ name: "work", charge: "1", settled: ["ok"] }]);
});

test("runs nothing for a call sent as a notification", async () => {
  let runs = 0;
  const { url, entries } = await serve([tool("work", () => runs++)]);
  await (await post(url, callOf().replace('"id":1,', ""))).text();
  await (await post(url, callOf())).text();
  expect([runs, entries.length]).toEqual([1, 1]);
});

const bigImage = { type: "image", mimeType: "image/png", data: "AAAA".repeat(MB) };
test.each([
  ["text", "x".repeat(3 * MB), "xxxx"],
  ["emoji", "😀".repeat(MB), "😀😀"],
  ["escaped text", "\u0001".repeat(MB), "\u0001"],
  ["an object", { rows: "x".repeat(2 * MB) }, '{"rows":"xx'],
  ["an image", { content: [bigImage, { type: "text", text: "Caption" }] }, "Caption"],
])("cuts %s to 1 MB, and says so", async (_title, returned, start) => {
  const { connect, statuses } = await serve([tool("big", () => returned)]);
  const result = await (await connect("v2 modern")).call("big");
  const text = textOf(result);
  expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThanOrEqual(MB);
  expect(text.slice(0, start.length)).toBe(start);
  expect(text.slice(-100)).toContain("was cut");
  expect(/\p{Cs}/u.test(text)).toBe(false);
  expect(statuses()).toEqual(["ok"]);
});
