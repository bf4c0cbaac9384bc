import { connect } from "node:net";
import { text as readAll } from "node:stream/consumers";
import { expect, test } from "vitest";
import { configFor, startProvider } from "./support/provider.ts";
import { logOf, nextCall, RELOADED, reloaderOf } from "./support/reload.ts";
import { replyWith } from "./support/runs.ts";
import { ADMIN_KEY, request, serveFile, writeConfig } from "./support/tollway.ts";
import { isRunning } from "./support/upstream.ts";
import { chat, connectToBoth, TWO } from "./support/workers.ts";

test("workers share a port, a config and their figures, are replaced, and drain together", async () => {
  const provider = await startProvider();
  const onlyOneCan = `import { mkdirSync } from "node:fs"; mkdirSync(new URL("taken", import.meta.url)); export default [];`;
  const file = await writeConfig(configFor(provider), { "once.mjs": onlyOneCan });
  const tollway = await serveFile(file, { flags: TWO });
  const reload = reloaderOf(tollway);
  const [{ workers }] = logOf(tollway, "Listening at");
  const key = await tollway.signUp();
  let lines = await connectToBoth(tollway);
  const charges = () =>
    Promise.all(lines.map(async (send) => (await chat(send, key)).headers["x-tollway-charge"]));
  const figures = (name) =>
    Promise.all(
      lines.map(async (send) => {
        const { text } = await send("/metrics", ADMIN_KEY);
        return Number(new RegExp(`^tollway_${name}\\S* (.*)`, "m").exec(text)[1]);
      }),
    );
  const pricedAt = (output) => configFor(provider, { modelFields: { cost: { input: 0, output } } });

  expect(await reload(pricedAt(5))).toBe(RELOADED);
  expect(await reload({ ...pricedAt(7), tools: { own: { module: "once.mjs" } } })).toMatch(/EEXIST/);
  expect(await charges()).toEqual(["0.0001", "0.0001"]);
  expect([await figures("calls_total"), await figures("config_reload_ok")]).toEqual([
    [2, 2],
    [0, 0],
  ]);

  const cutOff = [];
  for (const send of lines) {
    const calling = nextCall(provider);
    cutOff.push(chat(send, key).catch(() => ({})));
    await calling;
  }
  const calls = provider.calls.slice(-2);
  expect((await request(`${tollway.url}/metrics`, { key: ADMIN_KEY })).text).toContain(
    "tollway_open_calls 2\n",
  );

  // One of these is on its way to the frozen worker when that dies, and must not be left hanging.
  process.kill(workers[0], "SIGSTOP");
  const probes = [0, 1].map(() => {
    const socket = connect(new URL(tollway.url).port, "127.0.0.1");
    socket.write("GET /healthz HTTP/1.0\r\n\r\n");
    return readAll(socket).catch(() => "");
  });
  await Promise.race(probes);
  process.kill(workers[0], "SIGKILL");
  await Promise.all(probes);
  await Promise.race(calls.map(async ({ closed }) => closed));
  await Promise.all(calls.map((call) => call.reply()));
  expect((await Promise.all(cutOff)).filter(({ status }) => status === 200)).toHaveLength(1);
  await tollway.printed(/A new worker is ready/);

  lines = await connectToBoth(tollway);
  expect(await charges()).toEqual(["0.0001", "0.0001"]);
  const scraped = (await lines[0]("/metrics", ADMIN_KEY)).text;
  expect(scraped).toMatch(/^tollway_calls_total.*status="ok"} 5$/m);
  expect((await tollway.entries()).filter(({ status }) => status === "interrupted")).toHaveLength(1);
  expect(await figures("config_reload_ok")).toEqual([0, 0]);

  // Each worker has a loopback port for its runs, which must be its own.
  provider.answer = (call) => (call.body.stream ? replyWith(call, { text: "Done" }) : call.reply());
  for (const [at, send] of [...lines, ...lines].entries()) {
    await send("/v1/runs", key, { id: `r${at}`, goal: "Go", model: "fast", tools: [] });
    await send(`/v1/runs/r${at}/events`, key);
    expect(JSON.parse((await send(`/v1/runs/r${at}`, key)).text).stopReason).toBe("done");
  }

  const calling = nextCall(provider);
  const last = chat(lines[0], key);
  const call = await calling;
  // As Ctrl-C does, it reaches every process.
  const all = [tollway.pid, workers[1], logOf(tollway, "A new worker is ready")[0].worker];
  for (const pid of all) process.kill(pid, "SIGINT");
  await tollway.printed(/"msg":"Stopped"/);
  await call.reply();
  expect([(await last).status, (await tollway.ended).code, all.some(isRunning)]).toEqual([200, 0, false]);
  expect([logOf(tollway, "Listening at").length, tollway.output.stderr]).toEqual([1, ""]);
});
