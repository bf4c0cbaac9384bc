// Anthropic's count_tokens. It is free, so it leaves no entry, but it is permitted like a call.
import type { ServerResponse } from "node:http";
import type { Road } from "./call.ts";
import { forwardedHead } from "./dialects/messages.ts";
import { type Ask, permitFeatures } from "./leg.ts";
import { reachable } from "./models.ts";
import { forwardUnmetered, relayUnmetered } from "./relay/unmetered.ts";

export async function countTokensFor(
  { models, objects }: Road,
  ask: Ask,
  response: ServerResponse,
): Promise<void> {
  const { body, head, request } = ask;
  // The body may have been slow to arrive.
  const caller = await ask.caller.refresh();
  const { prompt } = request;
  const model = models.find(caller, request.model, ask.ownModels);
  permitFeatures(model, prompt.features);
  const stored = await objects.resolve(caller, model, prompt.references);
  const provider = model.replicas.pick(reachable(caller, model, stored.provider && [stored.provider]));

  if (provider.type.countsTokens) {
    const { query, headers } = forwardedHead(head);
    const outgoing = {
      path: `/messages/count_tokens${query}`,
      headers,
      body: body.with({ model: model.upstreamName }),
    };
    const reply = await forwardUnmetered(caller, provider, "messages", outgoing, response);
    return reply && relayUnmetered(provider, reply, response);
  }
  const { expected } = await prompt.size(model.contextWindow, stored.tokens).count();
  response.writeHead(200, { "content-type": "application/json", "x-tollway-estimated": "true" });
  response.end(JSON.stringify({ input_tokens: expected }));
}
