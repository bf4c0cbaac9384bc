import { json } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { hostedMemory, localMemory, memoryTools, runLoop } from "../src/index.ts";
import { resultsOf, scripted, uses } from "./scripts.ts";
import { KEY, listen } from "./servers.ts";

/** The routes of `/v1/memories`, over a store in this process. */
async function overHttp() {
  const store = localMemory();
  const url = await listen(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const [, id] = /^\/v1\/memories(?:\/([^/]+))?$/.exec(pathname);
    const routes = {
      POST: async () => store.add(await json(request)),
      GET: async () => ({
        data: await store.search(searchParams.get("q") ?? "", Number(searchParams.get("limit"))),
      }),
      PUT: async () => store.update(decodeURIComponent(id), (await json(request)).text),
      DELETE: () => store.remove(decodeURIComponent(id)),
    };
    if (request.headers.authorization !== `Bearer ${KEY}`) return response.writeHead(401).end();
    return routes[request.method]().then(
      (body) => response.end(JSON.stringify(body)),
      ({ message }) => response.writeHead(404).end(JSON.stringify({ error: { message } })),
    );
  });
  return hostedMemory({ url: `${url}/v1/`, key: KEY });
}

describe.each([
  ["in process", localMemory],
  ["over HTTP", overHttp],
])("%s", (_name, open) => {
  async function setUp() {
    const tools = memoryTools(await open());
    // Each call is a run of its own, as notes are there to outlive one.
    const use = async (...call) =>
      resultsOf(await runLoop({ goal: "Go.", model: scripted(uses(call), "Done."), tools }))[0];
    const search = async (query) =>
      JSON.parse(await use("search_memory", { query })).notes.map(({ text }) => text);
    const remember = async (args) => /mem_\w+/.exec(await use("remember", args))[0];
    return { use, search, remember };
  }

  test("a note is found by a later run, best match first, and can be corrected", async () => {
    const { use, search, remember } = await setUp();
    const id = await remember({ text: "The Café & bar closes at 5." });
    await remember({ text: "The office closes at 6." });
    expect(await search("cafe & closes?")).toEqual([
      "The Café & bar closes at 5.",
      "The office closes at 6.",
    ]);
    await use("correct_memory", { id, text: "The bistro closes at 4." });
    expect(await search("café")).toEqual([]);
    expect(await search("BISTRO")).toEqual(["The bistro closes at 4."]);
  });

  test("a note that is deleted or has expired is found by no search", async () => {
    const { use, search, remember } = await setUp();
    const deleted = await remember({ text: "Code one." });
    const expired = await remember({ text: "Code two.", days: 1 });
    await remember({ text: "Code three." });
    await use("forget", { id: deleted });
    expect(await search("")).toEqual(["Code three.", "Code two."]);

    vi.setSystemTime(Date.now() + 86_400_001);
    onTestFinished(() => vi.useRealTimers());
    for (const query of ["", "code", "one two three"]) expect(await search(query)).toEqual(["Code three."]);
    for (const id of [deleted, expired, "..", "../passes"]) {
      expect(await use("correct_memory", { id, text: "Back." })).toContain("There is no note");
    }
  });
});
