// Times the requests that the console's pages make.
import { cpuSeconds } from "./cpu.js";
import { median } from "./statistics.js";

const ROUNDS = 3;

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
const month = `from=${daysAgo(29)}`;
const newest = "/ledger?order=desc&limit=50";

const PATHS = [
  `/usage?groupBy=day&${month}`,
  `/usage?groupBy=name&sort=charge&limit=5&${month}`,
  `/usage?groupBy=tenant&sort=charge&limit=5&${month}`,
  "/near-limits?limit=6",
  "/health",
  "/tenants?limit=50",
  "/tenants?q=nobody",
  "/tenants/acme-robotics",
  "/tenants/acme-robotics/models",
  "/tenants/acme-robotics/tools",
  `/usage?tenant=acme-robotics&${month}`,
  "/approvals?status=pending",
  "/topology",
  newest,
  `${newest}&tenant=acme-robotics`,
  `${newest}&name=deep&tag=env=staging&${month}`,
  `${newest}&status=interrupted&${month}`,
  `${newest}&kind=refund`,
  `${newest}&from=${daysAgo(20)}&to=${daysAgo(19)}`,
  `${newest}&from=${daysAgo(35)}&to=${daysAgo(5)}`,
  `${newest}&name=nothing`,
  `${newest}&tag=feature=nothing`,
  `${newest}&user=nobody`,
  "/ledger?format=csv&tenant=acme-robotics",
];

/** The CPU time is Tollway's alone, so it has SQLite's in it and not PostgreSQL's. */
export async function timeRoutes({ url, pid }, key) {
  console.log("| GET /admin/v1 | median ms | Tollway's CPU ms |\n|---|---|---|");
  for (const path of PATHS) {
    const [times, cpu] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const [cpuBefore, start] = [cpuSeconds(pid), performance.now()];
      const response = await fetch(`${url}/admin/v1${path}`, { headers: { authorization: `Bearer ${key}` } });
      const text = await response.text();
      if (!response.ok) throw new Error(`Tollway refused ${path}: ${text}`);
      times.push(performance.now() - start);
      cpu.push((cpuSeconds(pid) - cpuBefore) * 1000);
    }
    console.log(`| ${path} | ${median(times).toFixed(0)} | ${median(cpu).toFixed(0)} |`);
  }
}
