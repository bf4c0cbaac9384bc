import { expect, test } from "vitest";
import { totalBudget } from "../support/gateway.ts";
import { configFor, startProvider } from "../support/provider.ts";
import { responseOf, unfinished } from "../support/replies.ts";
import { request, serve, serveFile } from "../support/tollway.ts";

test("two nodes that both see background responses end charge each once", async () => {
  let made = 0;
  const provider = await startProvider((call) =>
    call.json(unfinished(call.method === "POST" ? `resp_${++made}` : call.path.split("/").at(-1))),
  );
  const first = await serve(
    configFor(provider, { providerFields: { type: "vllm" }, modelFields: { allow: ["background"] } }),
  );
  const nodes = [first, await serveFile(first.configFile)];
  const key = await first.signUp("acme", totalBudget(10));
  const body = { model: "fast", input: "Hi", background: true };
  for (let at = 0; at < 10; at++) await request(`${nodes[at % 2].url}/v1/responses`, { key, body });

  provider.answer = (call) => call.json(responseOf(call.path.split("/").at(-1)));
  const looks = nodes.flatMap(({ url }) =>
    Array.from({ length: 10 }, (_, at) => request(`${url}/v1/responses/resp_${at + 1}`, { key })),
  );
  expect((await Promise.all(looks)).map(({ status }) => status)).toEqual(Array(20).fill(200));
  await first.expectSettled();
  expect((await first.entries()).map(({ charge }) => charge)).toEqual(Array(10).fill("0.00005"));
  expect((await first.adminOk("GET", "/tenants/acme")).budgets).toMatchObject([
    { spent: "0.0005", held: "0" },
  ]);
});
