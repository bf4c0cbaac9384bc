// Classifies each bill in a folder on a local model. Stop it at any time: the next run does only what is left.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runAgent } from "tollway/loop";
import { z } from "zod";

const [bills = "bills", results = "results"] = process.argv.slice(2);
const { TOLLWAY_URL: url = "http://127.0.0.1:4100", TOLLWAY_KEY: key } = process.env;

// Tollway enforces the rule. This only makes sure that the key is one that is under it.
const me = await (await fetch(`${url}/v1/me`, { headers: { authorization: `Bearer ${key}` } })).json();
if (String(me.locations) !== "self-hosted") {
  console.error(me.error?.message ?? "This key's tenant needs locations: [self-hosted].");
  process.exit(1);
}

const output = z.object({
  category: z.enum(["utilities", "rent", "software", "travel", "supplies", "other"]),
  total: z.number(),
  currency: z.string(),
});

mkdirSync(results, { recursive: true });
for (const name of readdirSync(bills).filter((file) => /\.txt$/i.test(file))) {
  const result = join(results, `${name}.json`);
  if (existsSync(result)) continue;
  const run = await runAgent({
    url,
    key,
    model: "local",
    instructions: "Classify this bill, and give the total that is due.",
    goal: readFileSync(join(bills, name), "utf8").trim() || "The bill is blank.",
    output,
    allow: { tools: [] },
    limits: { steps: 3 },
  });
  if (run.stopReason === "done") {
    // Renamed into place, so that a crash leaves no half of a result.
    writeFileSync(`${result}.part`, `${JSON.stringify(run.value)}\n`);
    renameSync(`${result}.part`, result);
    console.log(`${name}: ${run.value.category}`);
  } else {
    console.error(`${name} is left for the next run: ${run.error ?? run.stopReason}`);
    process.exitCode = 1;
  }
}
