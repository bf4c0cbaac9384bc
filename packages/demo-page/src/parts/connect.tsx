import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";
import type { Workspace } from "../backend.ts";

export function Connect({
  workspace,
  onDisconnect,
}: {
  workspace: Workspace;
  onDisconnect: (id: string) => void;
}) {
  const { tollwayUrl, agents } = workspace;
  const mcpUrl = `${tollwayUrl}/mcp`;
  return (
    <section className="connect card" aria-labelledby="connect">
      <div>
        <h2 id="connect">Connect your own agent</h2>
        <p className="note">It signs in by OAuth, draws here, and pays from this balance.</p>
        <Copyable name="MCP URL" text={mcpUrl} />
        <Copyable name="Claude Code" text={`claude mcp add --transport http diagrams ${mcpUrl}`} />
      </div>
      <div>
        <h3>Connected agents</h3>
        {agents.length === 0 && <p className="note">None yet. Each one that you allow is listed here.</p>}
        <ul className="agents">
          {agents.map(({ id, client, readOnly, createdAt }) => (
            <li key={id}>
              <div id={id}>
                <strong>{client.name ?? "Unnamed agent"}</strong>
                <p className="note">
                  {readOnly ? "Reads" : "Edits"}, since{" "}
                  {new Date(createdAt).toLocaleTimeString([], { timeStyle: "short" })}
                </p>
              </div>
              <button aria-describedby={id} onClick={() => onDisconnect(id)}>
                Disconnect
              </button>
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}

function Copyable({ name, text }: { name: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);
  // Where the browser refuses, the text is left selected for the person to copy.
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => setCopied(true),
      () => field.current?.select(),
    );
  return (
    <div className="copyable">
      <label>
        <span>{name}</span>
        <input ref={field} readOnly value={text} onFocus={({ target }) => target.select()} />
      </label>
      <button
        aria-label={`${isCopied ? "Copied" : "Copy"}: ${name}`}
        onClick={() => void copy()}
        onBlur={() => setCopied(false)}
      >
        {isCopied ? <Check /> : <Copy />}
      </button>
    </div>
  );
}
