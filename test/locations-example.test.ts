import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { tempFolder } from "./support/database.ts";
import { finishChunk, startProvider, textChunk } from "./support/provider.ts";
import { ROOT, serve, start } from "./support/tollway.ts";

const cwd = join(ROOT, "examples/overnight-bills");

test("the example classifies its bills on the local model, and a second run does only what failed", async () => {
  let unreadable = "Example Rail";
  const local = await startProvider(async (call) => {
    if (call.text.includes(unreadable)) return call.json({ error: { message: "Out of memory." } }, 400);
    const [, currency, total] = /(EUR|USD) ([\d.]+)/.exec(call.text);
    const answer = JSON.stringify({ category: "other", total: Number(total), currency });
    await call.events(textChunk(answer), finishChunk, "[DONE]");
    call.response.end();
  });
  const config = parse(readFileSync(join(cwd, "tollway.yaml"), "utf8"));
  config.providers.ollama.url = local.url;
  const tollway = await serve(config);
  const results = tempFolder();
  const classify = (key) =>
    start(process.execPath, ["classify.js", "bills", results], {
      cwd,
      env: { TOLLWAY_URL: tollway.url, TOLLWAY_KEY: key },
    }).ended;

  const unbound = await classify(await tollway.signUp("open", { locations: ["hosted", "self-hosted"] }));
  expect([unbound.code, local.calls]).toEqual([1, []]);

  const key = await tollway.signUp();
  expect(await classify(key)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^train.txt is left for the next run: .*Out of memory/),
  });
  unreadable = "nothing";
  expect(await classify(key)).toMatchObject({ code: 0, stdout: "train.txt: other\n" });
  const totals = readdirSync(results).map(
    (file) => JSON.parse(readFileSync(join(results, file), "utf8")).total,
  );
  expect(totals).toEqual([278.4, 216, 105]);
});
