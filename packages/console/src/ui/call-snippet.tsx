import { shellWord } from "../lib/text.ts";
import { Code } from "./code.tsx";

/** A first call, ready for a shell. */
export function CallSnippet({ secret = "$KEY", model }: { secret?: string; model: string }) {
  const body = JSON.stringify({ model, messages: [{ role: "user", content: "Hello" }] });
  const lines = [
    `curl ${location.origin}/v1/chat/completions`,
    `-H "Authorization: Bearer ${secret}"`,
    `-d ${shellWord(body)}`,
  ];
  return <Code label="A call to try">{lines.join(" \\\n  ")}</Code>;
}
