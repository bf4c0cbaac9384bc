// A coordinator: the model hands parts of the job to a sub-agent, whose pass has less money and fewer tools.
import { coordinate } from "tollway/loop";

const run = await coordinate({
  url: process.env.TOLLWAY_URL,
  key: process.env.TOLLWAY_KEY,
  model: "fast",
  goal: "Compare the Basic and Pro plans.",
  limits: { spend: "0.10" },
  agents: {
    researcher: {
      description: "Finds out one thing, and reports it in a sentence.",
      effect: "read",
      allow: { tools: ["list_*", "get_*"] },
      limits: { spend: "0.03", steps: 5 },
    },
  },
  onEvent(event) {
    if (event.type === "tool.returned") console.log(`${event.name} ($${event.charge}): ${event.text}`);
  },
});

console.log(run.output);
console.log(`${run.stopReason}, for $${run.charge}`);
