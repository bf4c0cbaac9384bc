// `node bench/profile.js FILE…` says which parts of Tollway a CPU profile's time went to.
import { readFileSync } from "node:fs";

/** A sample belongs to the innermost frame that has a part, so what a part calls in V8, Node or `base` is its own. */
const PARTS = {
  "the store: SQLite, or the PostgreSQL client": /\/dist\/store\/|node_modules\/pg/,
  "the ledger": /\/dist\/ledger\//,
  "the gateway": /\/dist\/gateway\//,
  "accounts and the server": /\/dist\/(accounts|server)\//,
  undici: /node_modules\/undici\/|^wasm:/,
  "node:http and sockets": /^node:(_http|net$|internal\/(http|stream))/,
};

function sharesOf(file) {
  const { nodes, samples } = JSON.parse(readFileSync(file, "utf8"));
  const byId = new Map(nodes.map((node) => [node.id, node]));
  for (const node of nodes) for (const child of node.children ?? []) byId.get(child).parent = node;
  function partOf({ callFrame: { url, functionName }, parent }) {
    if (functionName === "(garbage collector)") return "garbage collection";
    const part = Object.keys(PARTS).find((name) => PARTS[name].test(url));
    return part ?? (parent ? partOf(parent) : "the event loop and promises");
  }

  const busy = samples
    .map((id) => byId.get(id))
    .filter(({ callFrame }) => callFrame.functionName !== "(idle)");
  // The first half has the start and the warm-up.
  const warm = busy.slice(busy.length / 2);
  const shares = {};
  for (const part of warm.map(partOf)) shares[part] = (shares[part] ?? 0) + 100 / warm.length;
  return Object.entries(shares).sort(([, a], [, b]) => b - a);
}

for (const file of process.argv.slice(2)) {
  console.log(file);
  for (const [part, share] of sharesOf(file)) console.log(`${share.toFixed(1).padStart(6)}%  ${part}`);
}
