import { expect, test } from "vitest";
import { readUntil, startGateway } from "./support/gateway.ts";
import { completion, textChunk } from "./support/provider.ts";

test("a large prompt is sent whole at each try, and is counted in full if its stream is left", async () => {
  const messages = Array.from({ length: 300 }, (_, at) => ({
    role: "user",
    content: 'Größe of the "toll".\n'.repeat(at < 150 ? 20 : 40),
  }));
  const gateway = await startGateway({
    modelFields: { retries: 1 },
    answer: (call) => call.json(completion(undefined, "one")),
  });
  const { provider, tollway } = gateway;
  await gateway.chat({ messages });

  provider.answer = (call) =>
    provider.calls.length === 2 ? call.json({}, 503, { "retry-after": "0" }) : call.events(textChunk("one"));
  const client = gateway.begin({ messages, stream: true });
  await readUntil(await client.response, "one");
  client.leave();

  await tollway.expectSettled();
  expect(provider.calls.map(({ body }) => body.messages)).toEqual([messages, messages, messages]);
  const [counted, left] = (await tollway.entries()).map(({ usage }) => usage.input);
  expect(counted).toBeGreaterThan(50_000);
  expect(left).toBe(counted);
});
