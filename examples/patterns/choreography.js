// Choreography: a writer and a critic react to each other, until the critic is content or the chain is too long.
import { choreograph } from "tollway/loop";

const chain = await choreograph({
  url: process.env.TOLLWAY_URL,
  key: process.env.TOLLWAY_KEY,
  model: "fast",
  limits: { spend: "0.10" },
  maxRuns: 6,
  start: { agent: "writer", goal: "Write a tagline for a diagram editor." },
  agents: {
    writer: {
      after: ({ agent, output }) =>
        agent === "critic" && output !== "OK" && `Write a better tagline. ${output}`,
    },
    critic: {
      instructions: 'Quote the tagline and say what is wrong with it, or reply "OK".',
      after: ({ agent, output }) => agent === "writer" && `Judge this tagline: ${output}`,
    },
  },
});

for (const { agent, output } of chain.runs) console.log(`${agent}: ${output}`);
console.log(`${chain.stopReason} after ${chain.runs.length} runs, for $${chain.charge}`);
