import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { configFor, startProvider } from "./support/provider.ts";
import { logOf, nextCall } from "./support/reload.ts";
import { request, runCommand, serveFile, writeConfig } from "./support/tollway.ts";
import { chat, connectToBoth, TWO } from "./support/workers.ts";

test("a first start makes one admin key, a failed one says why once, and workers drain when the primary is killed", async () => {
  const provider = await startProvider();
  const made = { adminKey: undefined, secret: undefined, database: "tollway.db" };
  const file = await writeConfig({ ...configFor(provider), ...made });
  const tollway = await serveFile(file, { flags: TWO });
  const adminKey = readFileSync(join(dirname(file), ".tollway/admin-key"), "utf8").trim();
  const lines = await connectToBoth(tollway);
  for (const send of lines) expect((await send("/admin/v1/tenants", adminKey)).status).toBe(200);

  const taken = await writeConfig({ listen: new URL(tollway.url).host, database: "tollway.db" });
  const failed = await runCommand(["serve", "--config", taken, ...TWO]);
  expect([failed.code, failed.stderr]).toEqual([
    1,
    expect.stringMatching(/^Tollway cannot listen: .*EADDRINUSE.*\n$/),
  ]);

  const admin = (method, path) =>
    request(`${tollway.url}/admin/v1${path}`, { key: adminKey, method, body: {} });
  await admin("PUT", "/tenants/acme");
  const calling = nextCall(provider);
  const reply = chat(lines[0], (await admin("POST", "/tenants/acme/keys")).json.secret);
  const call = await calling;
  // It resolves when nothing is left that could write to the output.
  const ended = tollway.kill("SIGKILL");
  await tollway.printed(/"msg":"Stopped"/);
  await call.reply();
  expect((await reply).headers["x-tollway-charge"]).toBe("0.00005");
  await ended;
  expect(logOf(tollway, '"Stopped"')).toHaveLength(2);
});

test("the exit code is 1 if a worker does not finish its drain", async () => {
  const provider = await startProvider();
  const tollway = await serveFile(await writeConfig(configFor(provider)), { flags: ["--workers", "1"] });
  const calling = nextCall(provider);
  tollway.chat(await tollway.signUp()).catch(() => {});
  await calling;
  const ended = tollway.kill("SIGTERM");
  await tollway.printed(/Draining/);
  process.kill(logOf(tollway, "Draining")[0].pid, "SIGKILL");
  expect([(await ended).code, logOf(tollway, "did not stop cleanly").length]).toEqual([1, 1]);
});
