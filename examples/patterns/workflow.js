// A fixed workflow: one run sorts a ticket, and code picks the run that deals with it.
import { workflow } from "tollway/loop";
import { z } from "zod";

const ticket = "I was charged twice in March.";

const result = await workflow(
  { url: process.env.TOLLWAY_URL, key: process.env.TOLLWAY_KEY, model: "fast", limits: { spend: "0.10" } },
  async (step) => {
    const { value } = await step({
      goal: `Sort this ticket: ${ticket}`,
      output: z.object({ topic: z.enum(["billing", "bug"]) }),
      allow: { tools: [] },
    });
    if (value.topic === "billing") await step({ goal: `Draft a reply about billing: ${ticket}` });
    else await step({ goal: `Write a bug report: ${ticket}` });
  },
);

console.log(result.output);
console.log(`${result.stopReason} after ${result.runs.length} runs, for $${result.charge}`);
