// An MCP server that runs each command in a new bubblewrap sandbox. One process serves all tenants, so the
// sandbox is made for each call, and the only thing in it that lasts is the calling tenant's own folder.
import { execFile } from "node:child_process";
import { hash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const LIMITS = { timeout: 30_000, maxBuffer: 256 * 1024, killSignal: "SIGKILL" };
const SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives"];

const sandboxAround = (folder) =>
  [
    ["--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session"],
    ["--clearenv", "--setenv", "PATH", "/usr/bin:/bin"],
    SYSTEM.flatMap((path) => ["--ro-bind-try", path, path]),
    ["--dev", "/dev", "--size", String(64 * 2 ** 20), "--tmpfs", "/tmp"],
    ["--bind", folder, "/workspace", "--chdir", "/workspace", "--remount-ro", "/"],
  ].flat();

function runShell({ command, tenant }, { mcpReq: { signal } }) {
  // Hashed, since a tenant's id may have slashes and dots in it.
  const folder = resolve("workspaces", hash("sha256", tenant));
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const args = [...sandboxAround(folder), "sh", "-c", command];
  return new Promise((done) => {
    execFile("bwrap", args, { ...LIMITS, signal }, (error, stdout, stderr) => {
      const ending = error ? `\n[It failed: ${error.code ?? "it ran out of time"}]` : "";
      done({ content: [{ type: "text", text: stdout + stderr + ending }], isError: Boolean(error) });
    }).stdin.end();
  });
}

serveStdio(() => {
  const server = new McpServer({ name: "shell-sandbox", version: "1" });
  const about = {
    description: "Runs a shell command for up to 30 s, with no network. Files in /workspace are kept.",
    inputSchema: z.object({ command: z.string(), tenant: z.string() }),
    annotations: { destructiveHint: false },
  };
  server.registerTool("run_shell", about, runShell);
  return server;
});
