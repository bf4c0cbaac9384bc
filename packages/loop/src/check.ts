// What stands between a reply with no tool call and `done`.
import { withDeadline } from "./deadline.ts";
import type { ModelReply } from "./model.ts";
import type { OutputSchema } from "./options.ts";
import type { Run } from "./run.ts";
import { messageOf } from "./values.ts";

const MOST_ISSUES = 20;

export async function complaintAbout(run: Run, reply: ModelReply): Promise<string | undefined> {
  const { output: schema, verify } = run.options;
  // The caller's own cap is the caller's choice. A reply that the money cut short must not pass for a finished job.
  if (reply.truncated && (reply.capLowered || !reply.text)) {
    return "Your reply was cut off at the output limit. Give a shorter one.";
  }
  const read = schema ? await readOutput(schema, reply.text) : { value: undefined };
  if ("complaint" in read) return read.complaint;
  if (!verify) return undefined;

  const attempt = { output: reply.text, value: read.value, events: run.events };
  const deadline = { timeoutMs: run.limits.toolTime, late: "it did not return", signal: run.signal };
  const verdict = await withDeadline((signal) => verify({ ...attempt, signal }), deadline).catch(
    (cause: unknown) => {
      throw new Error(`verify failed: ${messageOf(cause)}`, { cause });
    },
  );
  if (verdict === false) return "It did not pass the check.";
  return typeof verdict === "string" && verdict ? verdict : undefined;
}

export async function readOutput<Value>(
  schema: OutputSchema<Value>,
  text: string,
): Promise<{ value: Value } | { complaint: string }> {
  const json = jsonIn(text);
  if (json === undefined) return { complaint: "Reply with only JSON that fits the schema." };
  const result = await schema["~standard"].validate(json);
  if (!result.issues) return { value: result.value };
  const issues = result.issues.slice(0, MOST_ISSUES).map(({ path = [], message }) => {
    const keys = path.map((part) => String(typeof part === "object" ? part.key : part));
    return `${keys.join(".") || "the value"}: ${message}`;
  });
  return { complaint: `The JSON does not fit the schema.\n${issues.join("\n")}` };
}

/** Models often put JSON in a code fence, or a sentence around it. */
function jsonIn(text: string): unknown {
  const fenced = text.split("```")[1]?.replace(/^json/i, "");
  for (const candidate of [text, fenced, text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1)]) {
    try {
      return JSON.parse(candidate ?? "");
    } catch {
      continue;
    }
  }
  return undefined;
}
