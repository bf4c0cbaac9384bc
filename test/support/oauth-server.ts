// The embedded authorization server, through the real command. The servers' clock is the test's to move.
import { LOGIN_URL } from "./oauth.ts";
import { NOTES_MODULE, scriptedConfig } from "./scripted.ts";
import { standingClock } from "./standing-clock.ts";
import { request, serveFile, writeConfig } from "./tollway.ts";
import { toolCall } from "./two-tenants.ts";

export const ADA = { tenant: "acme", user: "u_ada" };
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

export async function serveOAuth(config = {}, nodes = 1) {
  let now = Date.now();
  const { env, set } = standingClock(new Date(now).toISOString());
  const wait = (ms) => set(new Date((now += ms)).toISOString());
  const configFile = await writeConfig(
    scriptedConfig({
      auth: { oauth: { loginUrl: LOGIN_URL } },
      tools: { notes: { module: "./tools.js" } },
      ...config,
    }),
    { "tools.js": NOTES_MODULE },
  );
  const [server, other] = await Promise.all(
    Array.from({ length: nodes }, () => serveFile(configFile, { env })),
  );
  await server.adminOk("PUT", "/tenants/acme", { name: "Acme & Co" });
  const connections = async (query = "") =>
    (await server.adminOk("GET", `/tenants/acme/connections?${query}`)).data;
  return { server, other, wait, connections };
}

export const call = ({ url }, { access_token: key }, name = "list_notes", args = {}) =>
  request(`${url}/mcp`, { key, ...toolCall(name, args) });
export const statusAt = async (node, tokens) => (await call(node, tokens)).status;
export const refused = (error) => ({ status: 400, json: { error } });
