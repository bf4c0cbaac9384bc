// Preloaded into a process, it writes down each address that the process connects to or listens at, and goes
// into every Node process that this one starts. The URL that it is imported by names the file, as `?log=`.
import { ChildProcess } from "node:child_process";
import { Socket as DatagramSocket } from "node:dgram";
import { appendFileSync } from "node:fs";
import { Server, Socket } from "node:net";

const log = new URL(import.meta.url).searchParams.get("log");
const record = (event, address) =>
  appendFileSync(log, `${JSON.stringify({ pid: process.pid, event, address })}\n`);

function before(prototype, method, listener) {
  const original = prototype[method];
  prototype[method] = function (...args) {
    listener.apply(this, args);
    return original.apply(this, args);
  };
}

// TLS, fetch, undici and the PostgreSQL driver all come through here.
before(Socket.prototype, "connect", (...args) => {
  const [first, second] = args.flat();
  const { host, port, path } = typeof first === "object" ? first : { port: first, host: second };
  record("connect", path ?? `${typeof host === "string" ? host : "localhost"}:${port}`);
});
before(DatagramSocket.prototype, "send", () => record("connect", "a datagram"));
before(Server.prototype, "listen", function () {
  this.once("listening", () => record("listen", `${this.address().address}:${this.address().port}`));
});
before(ChildProcess.prototype, "spawn", (options) =>
  options.envPairs.push(`NODE_OPTIONS=--import=${import.meta.url}`),
);
